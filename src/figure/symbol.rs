//! The symbols of the formulas, and their colors. A symbol has one color in the 3D view, the
//! formula, the code and the plot.

use crate::collision::broad::BroadPhase;
use crate::text::keyword::{Keyword, keywords};

keywords! {
    /// What a color is for. The theme says which color it is.
    pub enum ColorRole {
        Text = "text",
        Faint = "faint",
        Sphere = "sphere",
        Wall = "wall",
        Negative = "negative",
        Positive = "positive",
        Hit = "hit",
        U = "u",
        W = "w",
        Orange = "orange",
        Rose = "rose",
        Lime = "lime",
        Sand = "sand",
        Coral = "coral",
        Sky = "sky",
        Teal = "teal",
        Violet = "violet",
        Slate = "slate",
        Green = "green",
        Olive = "olive",
    }
}

impl ColorRole {
    /// The colors of the first and the second of two shapes that are tested against each other.
    pub const PAIR: [Self; 2] = [Self::Wall, Self::Sphere];

    /// The colors that tell several spheres apart. The first looks like [`Self::Sphere`].
    pub const SPHERES: [Self; 5] = [Self::Orange, Self::Rose, Self::Lime, Self::Sand, Self::Coral];
    /// The colors that tell several walls apart. The first looks like [`Self::Wall`], and those
    /// that are nearest to the color of a sign come last.
    pub const WALLS: [Self; 6] =
        [Self::Sky, Self::Slate, Self::Violet, Self::Teal, Self::Green, Self::Olive];

    pub fn of_sign(x: f64) -> Self {
        if x < 0.0 {
            Self::Negative
        } else if x > 0.0 {
            Self::Positive
        } else {
            Self::Text
        }
    }

    pub fn of_phase(phase: BroadPhase) -> Self {
        match phase {
            BroadPhase::AllPairs => Self::Faint,
            BroadPhase::SweepAndPrune => Self::Positive,
            BroadPhase::Grid => Self::Negative,
        }
    }
}

/// A variable that appears in the formula, the code and the 3D view. Pointing at it in one
/// highlights it in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    P0,
    P1,
    V,
    R,
    Plane,
    N,
    Origin,
    U,
    W,
    S,
    T,
    L,
    Before,
    After,
    Nearest,
    Distance,
    /// One of the variables in a learner's script, by its index among them.
    ScriptVariable(usize),
}

impl Keyword for Symbol {
    const ALL: &'static [Self] = &[
        Self::P0,
        Self::P1,
        Self::V,
        Self::R,
        Self::Plane,
        Self::N,
        Self::Origin,
        Self::U,
        Self::W,
        Self::S,
        Self::T,
        Self::L,
        Self::Before,
        Self::After,
        Self::Nearest,
        Self::Distance,
    ];

    /// The symbol's name in the code listings.
    fn name(self) -> &'static str {
        match self {
            Self::P0 => "p0",
            Self::P1 => "p1",
            Self::V => "v",
            Self::R => "r",
            Self::Plane => "plane",
            Self::N => "n",
            Self::Origin => "P",
            Self::U => "u",
            Self::W => "w",
            Self::S => "s",
            Self::T => "t",
            Self::L => "l",
            Self::Before => "before",
            Self::After => "after",
            Self::Nearest => "q",
            Self::Distance => "dist",
            Self::ScriptVariable(_) => "own",
        }
    }
}

impl Symbol {
    /// The symbol that a word of a listing stands for.
    pub fn in_code(word: &str) -> Option<Self> {
        if word == "origin" {
            return Some(Self::Origin);
        }
        Self::ALL.iter().copied().find(|symbol| symbol.name() == word)
    }

    /// The symbol as a recording stores it. [`Self::from_text`] reads it back.
    pub fn text(self) -> String {
        if let Self::ScriptVariable(index) = self {
            index.to_string()
        } else {
            self.name().to_owned()
        }
    }

    pub fn from_text(text: &str) -> Option<Self> {
        text.parse().map(Self::ScriptVariable).ok().or(Self::in_code(text))
    }

    /// The symbols that a caption mentions as `@p0` and the like.
    pub fn in_caption(text: &str) -> impl Iterator<Item = Self> {
        text.split('@').skip(1).filter_map(|rest| {
            Self::in_code(rest.split(|c: char| !c.is_ascii_alphanumeric()).next()?)
        })
    }

    /// The symbol's color. `before` and `after` take the color of their sign instead, once that is
    /// known.
    pub fn color_role(self) -> ColorRole {
        match self {
            Self::P0 | Self::P1 | Self::R => ColorRole::Sphere,
            Self::Plane | Self::N | Self::Origin | Self::Nearest => ColorRole::Wall,
            Self::U | Self::S => ColorRole::U,
            Self::W | Self::T => ColorRole::W,
            Self::L => ColorRole::Hit,
            Self::V | Self::Before | Self::After | Self::ScriptVariable(_) => ColorRole::Text,
            Self::Distance => ColorRole::W,
        }
    }

    /// The symbol itself, as TeX.
    pub fn tex(self) -> String {
        self.tex_in(self.color_role())
    }

    pub fn tex_in(self, color_role: ColorRole) -> String {
        let tex = match self {
            Self::P0 => "p_0",
            Self::P1 => "p_1",
            Self::Plane => r"\mathrm{plane}",
            Self::Before => r"\mathrm{before}",
            Self::After => r"\mathrm{after}",
            Self::Distance => r"\mathrm{dist}",
            _ => self.name(),
        };
        self.mark_in(color_role, tex)
    }

    /// TeX with the colors that stand for symbols taken out again.
    pub fn unmarked(tex: &str) -> String {
        let mut parts = tex.split(r"\textcolor{#01");
        let mut plain = parts.next().unwrap_or("").to_owned();
        for part in parts {
            plain += part.split_once('}').map_or(part, |(_color, rest)| rest);
        }
        plain
    }

    /// Colors any TeX, and marks it as standing for this symbol.
    pub fn mark(self, tex: &str) -> String {
        self.mark_in(self.color_role(), tex)
    }

    pub fn mark_in(self, color_role: ColorRole, tex: &str) -> String {
        let index = Self::ALL.iter().position(|&other| other == self);
        colored(color_role, index.map_or(0, |index| index + 1), tex)
    }
}

impl ColorRole {
    pub fn mark(self, tex: &str) -> String {
        colored(self, 0, tex)
    }

    /// Decodes a color that [`Symbol::mark`] wrote. `None` for an ordinary color.
    pub fn unmark([red, green, blue]: [u8; 3]) -> Option<(Self, Option<Symbol>)> {
        let symbol =
            usize::from(blue).checked_sub(1).and_then(|index| Symbol::ALL.get(index).copied());
        let color_role = *Self::ALL.get(usize::from(green))?;
        (red == 1).then_some((color_role, symbol))
    }
}

/// Wraps TeX in a fake color. The typesetter passes nothing but a color on to each glyph, so the
/// color carries the meaning: red is 1, green is the [`ColorRole`], and blue is the symbol's index
/// plus 1, or 0 for none.
fn colored(color_role: ColorRole, symbol: usize, tex: &str) -> String {
    format!(r"\textcolor{{#01{:02x}{symbol:02x}}}{{{tex}}}", color_role as usize)
}
