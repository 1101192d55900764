//! Each method's few lines of code, in C and Rust, from `assets/listings`.
//!
//! There, `//= name` starts a listing. A line that ends in `//@` is shown, and the words after it
//! name the recorded steps that the line performs.

use super::number::Number;
use super::{Ink, Probe, Symbol};
use crate::collision::response::Response;
use crate::collision::{Entry, Method, Var};
use crate::geometry::{Extent, Piece};
use crate::keyword::{Keyword, keywords};

keywords! {
    #[derive(Default)]
    pub enum Dialect {
        #[default]
        C = "c",
        Rust = "rust",
    }
}

keywords! {
    pub enum Listing {
        Axis = "axis",
        Parametric = "parametric",
        PlaneSign = "plane-sign",
        Overlap = "overlap",
        Swept = "swept",
        SweptPoint = "swept-point",
        SweptRound = "swept-round",
        CTrap = "c-trap",
    }
}

/// One line that ran.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub tag: &'static str,
    /// How much of the record exists once it has run.
    pub entries: usize,
}

impl Stage {
    pub const RESPONSE: &str = "response";
}

/// A line as it is shown.
pub struct Line {
    pub code: String,
    pub value: String,
    pub ink: Ink,
    pub has_run: bool,
    pub is_current: bool,
    /// The stage at which it runs, counting from 1.
    pub stage: Option<u32>,
    /// The response is another function, so it stands apart.
    pub is_response: bool,
    /// It records nothing itself, and leads into the next line.
    pub is_opener: bool,
}

impl Dialect {
    /// The vectors and planes, the other shapes, and the methods.
    pub fn files(self) -> [&'static str; 3] {
        macro_rules! files {
            ($extension:literal: $($name:literal)+) => { [$(include_str!(concat!("../../assets/listings/", $name, $extension))),+] };
        }
        match self {
            Self::C => files!(".c": "prelude" "shapes" "methods"),
            Self::Rust => files!(".rs": "prelude" "shapes" "methods"),
        }
    }

    fn section(self, name: &str) -> impl Iterator<Item = &'static str> {
        let from_heading = self.files()[2].lines().skip_while(move |line| line.strip_prefix("//= ") != Some(name));
        from_heading.skip(1).take_while(|line| !line.starts_with("//="))
    }

    /// The lines to show, without the function's indent, and their tags.
    fn shown(self, name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let indent = if self == Self::C { 2 } else { 4 };
        self.section(name).filter_map(move |line| line[indent.min(line.len())..].split_once(" //@"))
    }
}

fn has_tag(tags: &str, tag: &str) -> bool {
    tags.split_whitespace().any(|each| each.trim_end_matches('?') == tag)
}

fn tag_of(entry: &Entry) -> &'static str {
    match entry {
        Entry::Number(var, _) | Entry::Vector(var, _) => var.name(),
        Entry::Check(check, _) => check.name(),
    }
}

impl Listing {
    pub fn of(method: Method, piece: Piece, radius: f64) -> Self {
        match (method, piece) {
            (Method::Axis, _) => Self::Axis,
            (Method::Parametric, _) => Self::Parametric,
            (Method::PlaneSign, _) => Self::PlaneSign,
            (Method::Overlap, _) => Self::Overlap,
            (Method::Swept, Piece::Solid(_)) => Self::SweptRound,
            (Method::Swept, Piece::Flat(_)) => {
                if radius == 0.0 {
                    Self::SweptPoint
                } else {
                    Self::Swept
                }
            }
        }
    }

    /// Rust refuses to compile a chained comparison, so the trap exists only in C.
    pub fn dialect(self, preferred: Dialect) -> Dialect {
        if self == Self::CTrap { Dialect::C } else { preferred }
    }

    /// Groups a record by the lines that made it.
    pub fn stages(self, trace: &[Entry], is_true: bool, responds: bool) -> Vec<Stage> {
        let line_of = |tag: &str| Dialect::C.shown(self.name()).position(|(_, tags)| has_tag(tags, tag));
        let mut stages: Vec<Stage> = Vec::new();
        for (index, entry) in trace.iter().enumerate() {
            stages.pop_if(|last| line_of(last.tag) == line_of(tag_of(entry)));
            stages.push(Stage { tag: tag_of(entry), entries: index + 1 });
        }
        let has_returned = matches!(trace.last(), Some(Entry::Check(crate::collision::Check::Parallel, true)));
        let ending = Some(if is_true { "hit" } else { "miss" }).filter(|tag| !has_returned && line_of(tag).is_some());
        let rest = ending.into_iter().chain(responds.then_some(Stage::RESPONSE));
        stages.extend(rest.map(|tag| Stage { tag, entries: trace.len() }));
        stages
    }

    /// A whole file that compiles.
    pub fn source(self, dialect: Dialect, response: Response) -> String {
        let [prelude, shapes, _] = dialect.files();
        let needs_shapes = !matches!(self, Self::Axis | Self::Parametric | Self::PlaneSign | Self::CTrap);
        let function = |name: &str| {
            dialect.section(name).map(|line| format!("{}\n", line.split(" //@").next().unwrap_or(line))).collect()
        };
        let parts = [
            prelude.to_owned(),
            if needs_shapes { shapes } else { "" }.to_owned(),
            function(self.name()),
            function(response.name()),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

pub fn lines(probe: &Probe, dialect: Dialect, response: Response) -> Vec<Line> {
    let is_triangle = probe.flat().is_some_and(|flat| flat.extent == Extent::Triangle);
    // A bounce between two spheres shares the change, which the wall's line would get wrong.
    let responds = probe.listing != Listing::CTrap && matches!(probe.pair.target, crate::sim::Target::Wall(_));
    let shown = dialect.shown(probe.listing.name()).chain(dialect.shown(response.name()).filter(|_| responds));
    let line = |(code, tags): (&str, &str)| {
        let stage = probe.stages.iter().position(|stage| has_tag(tags, stage.tag));
        let has_run = stage.is_some_and(|stage| stage < probe.reached);
        let is_response = has_tag(tags, Stage::RESPONSE);
        let (value, ink) = match probe.seen().iter().rfind(|entry| has_tag(tags, tag_of(entry))) {
            Some(&Entry::Number(var, x)) => (probe.shown(var, x).marked(), ink_of(var, x)),
            Some(&Entry::Vector(var, v)) => (Number::vector(v).marked(), ink_of(var, 0.0)),
            Some(Entry::Check(_, holds)) => (holds.to_string(), Ink::Text),
            None => match probe.hit.filter(|_| is_response && has_run) {
                Some(hit) => (Number::direction(hit.rebound).marked(), Ink::Text),
                None => (String::new(), Ink::Text),
            },
        };
        let is_current = stage.is_some_and(|stage| stage + 1 == probe.reached);
        let depth = code.len() - code.trim_start().len();
        let code = if dialect == Dialect::Rust && depth % 4 == 0 { &code[depth / 2..] } else { code }.to_owned();
        Line {
            code,
            value,
            ink,
            has_run,
            is_current,
            stage: stage.map(|stage| stage as u32 + 1),
            is_response,
            is_opener: tags.is_empty(),
        }
    };
    shown.filter(|(_, tags)| is_triangle || !tags.ends_with('?')).map(line).collect()
}

fn ink_of(var: Var, x: f64) -> Ink {
    match var {
        Var::Before | Var::After => Ink::of_sign(x),
        Var::FaceL | Var::EdgeL | Var::CornerL | Var::SideL | Var::EndL => Ink::Hit,
        Var::Nearest => Symbol::Nearest.ink(),
        Var::Distance => Symbol::Distance.ink(),
        _ => Symbol::in_code(var.name()).map_or(Ink::Text, Symbol::ink),
    }
}

impl Probe {
    /// A recorded number as it appears everywhere: in the formula, beside the code and in the picture.
    pub fn shown(&self, var: Var, x: f64) -> Number {
        let number = Number::beside(x, &self.bounds(var));
        if matches!(var, Var::Before | Var::After) { number.signed() } else { number }
    }

    pub fn ink(&self, symbol: Symbol) -> Ink {
        match symbol {
            Symbol::Before => self.number(Var::Before).map_or(Ink::Text, Ink::of_sign),
            Symbol::After => self.number(Var::After).map_or(Ink::Text, Ink::of_sign),
            _ => symbol.ink(),
        }
    }
}
