//! How a line or a mark looks.

use glam::DVec2;

use super::symbol::{Ink, Symbol};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    Hair,
    Thin,
    Bold,
    /// Highlighted, because the pointer is on its symbol.
    Lit,
}

impl Weight {
    /// The line width, in points.
    pub fn width(self) -> f32 {
        match self {
            Self::Hair => 1.0,
            Self::Thin => 1.8,
            Self::Bold => 3.0,
            Self::Lit => 5.5,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    pub weight: Weight,
    pub opacity: f32,
    /// The lengths of a dash and a gap, in points.
    pub dash: Option<(f64, f64)>,
    /// The symbol that the line stands for. Pointing at either highlights both.
    pub symbol: Option<Symbol>,
}

impl Pen {
    pub fn hair(ink: Ink) -> Self {
        Self { ink, weight: Weight::Hair, opacity: 1.0, dash: None, symbol: None }
    }

    pub fn thin(ink: Ink) -> Self {
        Self { weight: Weight::Thin, ..Self::hair(ink) }
    }

    pub fn bold(ink: Ink) -> Self {
        Self { weight: Weight::Bold, ..Self::hair(ink) }
    }

    /// The bold pen of a symbol, in its own color.
    pub fn of(symbol: Symbol) -> Self {
        Self::bold(symbol.ink()).standing_for(symbol)
    }

    pub fn standing_for(self, symbol: Symbol) -> Self {
        Self { symbol: Some(symbol), ..self }
    }

    /// The pen with its opacity multiplied by `share`.
    pub fn faded(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }

    /// Dots are for what has not happened, or is only a guide. Dashes are kept for what is behind a
    /// wall.
    pub fn dotted(self) -> Self {
        Self { dash: Some((2.0, 4.0)), ..self }
    }

    /// The dashed and dimmed pen, for the part of a line that a wall hides.
    pub fn behind(self) -> Self {
        Self { dash: self.dash.or(Some((7.0, 5.0))), ..self.faded(0.7) }
    }
}

/// A mark that keeps its size on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glyph {
    Dot,
    Square,
    Diamond,
    /// A circle, with its radius in points.
    Ring(f32),
    Target,
    /// A star of rays, with their length in points.
    Burst(f32),
    /// An arrowhead, with its length and direction on screen.
    Head(DVec2),
}

impl Glyph {
    /// The glyph for the sign of `x`, so that a sign never shows by color alone.
    pub fn of_sign(x: f64) -> Self {
        match Ink::of_sign(x) {
            Ink::Negative => Self::Dot,
            Ink::Positive => Self::Square,
            _ => Self::Diamond,
        }
    }
}
