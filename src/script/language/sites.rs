//! The places in a syntax tree at which something is worth showing.
//!
//! The debugger says only that a node is about to run. So nodes are numbered as they are written,
//! and one has finished as soon as a node that is not among its own begins.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt, StmtBlock};

/// A longer expression than this is not worth a label.
const MOST_LETTERS: usize = 28;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// Part of a statement.
    Part,
    Let(Arc<str>),
    Assign(Arc<str>),
    /// The nodes that run next if it has the value `leads_in`.
    Condition {
        body: Range<usize>,
        leads_in: bool,
    },
    /// The variable of a `for`, and the node with which each round begins.
    Loop(Option<(Arc<str>, usize)>),
    Return,
    /// A call, or the value that a block ends with.
    Expression,
    Jump,
}

#[derive(Clone, Debug)]
pub struct Site {
    pub line: usize,
    /// One past its last descendant.
    pub end: usize,
    pub role: Role,
    /// Whether its value is that of the last call, variable or constant in it.
    pub is_plain: bool,
}

pub struct Sites {
    pub all: Vec<Site>,
    numbers: HashMap<usize, usize>,
    /// How each call or operator is written.
    texts: HashMap<Position, Arc<str>>,
    pub parameters: HashMap<(String, usize), Vec<Arc<str>>>,
}

fn address(node: ASTNode) -> usize {
    match node {
        ASTNode::Stmt(statement) => std::ptr::from_ref(statement).addr(),
        ASTNode::Expr(expression) => std::ptr::from_ref(expression).addr(),
        _ => 0,
    }
}

impl Sites {
    pub fn of(ast: &AST) -> Self {
        let heading = |function: rhai::ScriptFnMetadata| {
            (
                (function.name.to_owned(), function.params.len()),
                function.params.into_iter().map(Arc::from).collect(),
            )
        };
        let parameters = ast.iter_functions().map(heading).collect();
        let mut sites =
            Self { all: Vec::new(), numbers: HashMap::new(), texts: HashMap::new(), parameters };
        ast.walk(&mut |path| {
            let node = path[path.len() - 1];
            let number = sites.all.len();
            sites.numbers.insert(address(node), number);
            sites.all.push(Site {
                line: node.position().line().unwrap_or(1),
                end: 0,
                role: Role::Part,
                is_plain: false,
            });
            for &ancestor in path {
                sites.all[sites.numbers[&address(ancestor)]].end = number + 1;
            }
            if let ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) =
                node
            {
                sites.texts.extend(text_of_call(call).map(|text| (*at, text.into())));
            }
            true
        });
        ast.walk(&mut |path| {
            // The blocks in a text such as `${x}` are no statements to the eye.
            let is_in_a_text =
                path.iter().any(|node| matches!(node, ASTNode::Expr(Expr::InterpolatedString(..))));
            if let (ASTNode::Stmt(statement), false) = (path[path.len() - 1], is_in_a_text) {
                sites.give_roles(statement);
            }
            true
        });
        sites
    }

    pub fn number(&self, node: ASTNode) -> Option<usize> {
        self.numbers.get(&address(node)).copied()
    }

    pub fn text_at(&self, at: Position) -> Option<Arc<str>> {
        self.texts.get(&at).cloned()
    }

    fn give_roles(&mut self, statement: &Stmt) {
        let node = ASTNode::Stmt(statement);
        match statement {
            // A second `let` in one block takes the place of the first.
            Stmt::Var(variable, ..) if variable.2.is_some() => {
                self.give(node, Role::Assign(variable.0.name.as_str().into()), Some(&variable.1))
            }
            Stmt::Var(variable, ..) => {
                self.give(node, Role::Let(variable.0.name.as_str().into()), Some(&variable.1))
            }
            Stmt::Assignment(assignment) => {
                let mut target = &assignment.1.lhs;
                while let Expr::Dot(pair, ..) | Expr::Index(pair, ..) = target {
                    target = &pair.lhs;
                }
                if let Expr::Variable(variable, ..) = target {
                    self.give(node, Role::Assign(variable.1.as_str().into()), None);
                }
            }
            Stmt::If(flow, _) => self.give_condition(&flow.expr, &flow.body, true),
            Stmt::While(flow, _) => {
                self.give(node, Role::Loop(None), None);
                self.give_condition(&flow.expr, &flow.body, true);
            }
            Stmt::Do(flow, flags, _) => {
                self.give(node, Role::Loop(None), None);
                self.give_condition(
                    &flow.expr,
                    &flow.body,
                    !flags.contains(rhai::ASTFlags::NEGATED),
                );
            }
            Stmt::For(parts, _) => {
                // The debugger passes over the statement that wraps an expression.
                let skipped =
                    usize::from(matches!(parts.2.body.statements().first(), Some(Stmt::Expr(_))));
                let first = self
                    .nodes(&parts.2.body)
                    .next()
                    .map(|first| (parts.0.name.as_str().into(), first + skipped));
                self.give(node, Role::Loop(first), None);
            }
            Stmt::Return(..) => self.give(node, Role::Return, None),
            Stmt::BreakLoop(..) => self.give(node, Role::Jump, None),
            Stmt::FnCall(..) => self.give(node, Role::Expression, None),
            Stmt::Expr(expression) => {
                self.give(ASTNode::Expr(expression), Role::Expression, Some(expression))
            }
            _ => {}
        }
    }

    fn give_condition(&mut self, condition: &Expr, body: &StmtBlock, leads_in: bool) {
        self.give(
            ASTNode::Expr(condition),
            Role::Condition { body: self.nodes(body), leads_in },
            Some(condition),
        );
    }

    fn give(&mut self, node: ASTNode, role: Role, value: Option<&Expr>) {
        let Some(number) = self.number(node) else { return };
        let site = &mut self.all[number];
        site.is_plain =
            value.is_some_and(is_plain) || matches!(node, ASTNode::Stmt(Stmt::FnCall(..)));
        if let ASTNode::Expr(expression) = node {
            site.line = expression.start_position().line().unwrap_or(site.line);
        }
        site.role = role;
    }

    fn nodes(&self, block: &StmtBlock) -> Range<usize> {
        let number = |statement: Option<&Stmt>| self.number(ASTNode::Stmt(statement?));
        match number(block.statements().first()).zip(number(block.statements().last())) {
            Some((first, last)) => first..self.all[last].end,
            None => 0..0,
        }
    }
}

fn is_plain(expression: &Expr) -> bool {
    match expression {
        Expr::And(sides, _) | Expr::Or(sides, _) => sides.iter().all(is_plain),
        Expr::Dot(pair, ..) => matches!(&pair.rhs, Expr::MethodCall(..)),
        _ => matches!(
            expression,
            Expr::FnCall(..)
                | Expr::Variable(..)
                | Expr::BoolConstant(..)
                | Expr::IntegerConstant(..)
                | Expr::FloatConstant(..)
        ),
    }
}

/// Rhai keeps no spans, so a short expression is written out again.
fn text_of_call(call: &FnCallExpr) -> Option<String> {
    let is_sum = |name: &str| ["+", "-"].contains(&name);
    let mut parts = Vec::new();
    for (index, argument) in call.args.iter().enumerate() {
        let needs_brackets = matches!(argument, Expr::FnCall(inner, _) if inner.is_operator_call() && inner.args.len() == 2
            && call.is_operator_call()
            && if is_sum(&call.name) && call.args.len() == 2 { index == 1 && is_sum(&inner.name) } else { index == 1 || is_sum(&inner.name) });
        let text = text_of(argument)?;
        parts.push(if needs_brackets { format!("({text})") } else { text });
    }
    let text = match &parts[..] {
        [only] if call.is_operator_call() => format!("{}{only}", call.name),
        _ if call.is_operator_call() => parts.join(&format!(" {} ", call.name)),
        _ => format!("{}({})", call.name, parts.join(", ")),
    };
    (text.len() <= MOST_LETTERS).then_some(text)
}

fn text_of(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Variable(variable, ..) => Some(variable.1.to_string()),
        Expr::IntegerConstant(whole, _) => Some(whole.to_string()),
        Expr::FloatConstant(x, _) => Some(x.to_string()),
        Expr::Property(property, _) => Some(property.2.to_string()),
        Expr::Dot(pair, ..) => Some(format!("{}.{}", text_of(&pair.lhs)?, text_of(&pair.rhs)?)),
        Expr::FnCall(call, _) => text_of_call(call),
        _ => None,
    }
}
