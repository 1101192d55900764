//! Numbers the nodes of a script's syntax tree, and marks those at which stepping stops.
//!
//! Rhai's debugger says only that a node is about to run, and not that one has finished. So nodes
//! are numbered in the order in which they are written, and a statement has finished as soon as a
//! node that is not its descendant begins.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, Position, Stmt, StmtBlock};

use super::unparse::text_of_call;

/// What a node is to someone who steps through the script.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// A part of a statement, at which stepping does not stop.
    Part,
    Let(Arc<str>),
    Assign(Arc<str>),
    /// The condition of an `if` or a loop. The nodes of `body` run next if its value is
    /// `enters_when`.
    Condition {
        body: Range<usize>,
        enters_when: bool,
    },
    /// A loop. A `for` has its variable, and the node with which each iteration begins.
    Loop(Option<(Arc<str>, usize)>),
    Return,
    /// A call, or the value that a block ends with.
    Expression,
    /// `break` or `continue`.
    Jump,
}

/// One node of the syntax tree.
#[derive(Clone, Debug)]
pub struct Site {
    pub line: usize,
    /// One more than the number of the node's last descendant.
    pub end: usize,
    pub role: Role,
    /// Whether the node's value is that of the last call, variable or constant that runs in it.
    pub ends_in_its_value: bool,
}

#[derive(Default)]
pub struct Sites {
    pub all: Vec<Site>,
    /// The number of the node at each address.
    numbers: HashMap<usize, usize>,
    /// How each call or operator is written.
    texts: HashMap<Position, Arc<str>>,
    /// The parameters of each function, by its name and how many it has.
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
        let mut sites = Self::default();
        for function in ast.iter_functions() {
            let signature = (function.name.to_owned(), function.params.len());
            let names = function.params.into_iter().map(Arc::from).collect();
            sites.parameters.insert(signature, names);
        }
        ast.walk(&mut |path| {
            sites.add_node(path);
            true
        });
        // Roles refer to the numbers of later nodes, so they need a second walk.
        ast.walk(&mut |path| {
            // To Rhai, the `${x}` in a string is a block, but a reader sees no statement there.
            let is_in_a_string =
                path.iter().any(|node| matches!(node, ASTNode::Expr(Expr::InterpolatedString(..))));
            if !is_in_a_string && let ASTNode::Stmt(statement) = path[path.len() - 1] {
                sites.give_roles(statement);
            }
            true
        });
        sites
    }

    /// Numbers the last node of `path`, whose other nodes are its ancestors.
    fn add_node(&mut self, path: &[ASTNode]) {
        let node = path[path.len() - 1];
        let number = self.all.len();
        let line = node.position().line().unwrap_or(1);
        self.numbers.insert(address(node), number);
        self.all.push(Site { line, end: 0, role: Role::Part, ends_in_its_value: false });
        for &ancestor in path {
            self.all[self.numbers[&address(ancestor)]].end = number + 1;
        }
        if let ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) = node
            && let Some(text) = text_of_call(call)
        {
            self.texts.insert(*at, text.into());
        }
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
            Stmt::Var(declaration, ..) => {
                let (variable, value, reused_slot) = &**declaration;
                let name = variable.name.as_str().into();
                // A second `let` of a name in one block takes the place of the first.
                let role = if reused_slot.is_some() { Role::Assign(name) } else { Role::Let(name) };
                self.give(node, role, Some(value));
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
                let is_until = flags.contains(rhai::ASTFlags::NEGATED);
                self.give_condition(&flow.expr, &flow.body, !is_until);
            }
            Stmt::For(parts, _) => {
                let (variable, _, flow) = &**parts;
                // The debugger passes over the statement that wraps an expression.
                let is_wrapped = matches!(flow.body.statements().first(), Some(Stmt::Expr(_)));
                let first =
                    self.nodes(&flow.body).next().map(|first| first + usize::from(is_wrapped));
                let name = variable.name.as_str().into();
                self.give(node, Role::Loop(first.map(|first| (name, first))), None);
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

    fn give_condition(&mut self, condition: &Expr, body: &StmtBlock, enters_when: bool) {
        self.give(
            ASTNode::Expr(condition),
            Role::Condition { body: self.nodes(body), enters_when },
            Some(condition),
        );
    }

    /// Sets a node's role. `value` is the expression whose value the step shows, if there is one.
    fn give(&mut self, node: ASTNode, role: Role, value: Option<&Expr>) {
        let Some(number) = self.number(node) else { return };
        let site = &mut self.all[number];
        site.ends_in_its_value =
            value.is_some_and(ends_in_its_value) || matches!(node, ASTNode::Stmt(Stmt::FnCall(..)));
        if let ASTNode::Expr(expression) = node {
            site.line = expression.start_position().line().unwrap_or(site.line);
        }
        site.role = role;
    }

    /// The numbers of all the nodes in a block.
    fn nodes(&self, block: &StmtBlock) -> Range<usize> {
        let number = |statement: Option<&Stmt>| self.number(ASTNode::Stmt(statement?));
        match number(block.statements().first()).zip(number(block.statements().last())) {
            Some((first, last)) => first..self.all[last].end,
            None => 0..0,
        }
    }
}

fn ends_in_its_value(expression: &Expr) -> bool {
    match expression {
        Expr::And(sides, _) | Expr::Or(sides, _) => sides.iter().all(ends_in_its_value),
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
