//! How a line or a mark looks.

use glam::DVec2;

use super::symbol::{ColorRole, Symbol};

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
    pub color_role: ColorRole,
    pub weight: Weight,
    pub opacity: f32,
    /// The lengths of a dash and a gap, in points.
    pub dash: Option<(f64, f64)>,
    /// The symbol that the line stands for. Pointing at either highlights both.
    pub symbol: Option<Symbol>,
}

impl Pen {
    pub fn hair(color_role: ColorRole) -> Self {
        Self { color_role, weight: Weight::Hair, opacity: 1.0, dash: None, symbol: None }
    }

    pub fn thin(color_role: ColorRole) -> Self {
        Self { weight: Weight::Thin, ..Self::hair(color_role) }
    }

    pub fn bold(color_role: ColorRole) -> Self {
        Self { weight: Weight::Bold, ..Self::hair(color_role) }
    }

    /// The bold pen of a symbol, in its own color.
    pub fn of(symbol: Symbol) -> Self {
        Self::bold(symbol.color_role()).standing_for(symbol)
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
        match ColorRole::of_sign(x) {
            ColorRole::Negative => Self::Dot,
            ColorRole::Positive => Self::Square,
            _ => Self::Diamond,
        }
    }
}
