//! Typeset mathematics: RaTeX lays out the glyphs and rules, and egui paints them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bevy_egui::egui::{
    self, Color32, FontFamily, FontId, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2,
};
use ratex_layout::{LayoutOptions, layout, to_display_list};
use ratex_types::{Color as TexColor, DisplayItem, DisplayList, MathStyle, PathCommand};

use super::convert::color;
use super::math_text::spell;
use super::page::Page;
use super::style::MATH_FONTS;
use crate::figure::{ColorRole, Symbol};

/// A typeset formula, measured in ems.
#[derive(Clone)]
pub struct Math(Arc<DisplayList>);

impl Math {
    /// Typesets TeX with its fractions at full size. `None` if the TeX is invalid or too large.
    pub fn display(tex: &str) -> Option<Self> {
        static CACHE: LazyLock<Mutex<HashMap<String, Option<Math>>>> =
            LazyLock::new(Mutex::default);
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() > 2_000 {
            cache.clear();
        }
        cache.entry(tex.to_owned()).or_insert_with(|| Self::typeset(tex)).clone()
    }

    /// Typesets TeX at the height of a line of text.
    pub fn inline(tex: &str) -> Option<Self> {
        Self::display(&format!(r"\textstyle {tex}"))
    }

    fn typeset(tex: &str) -> Option<Self> {
        if !is_safe_to_parse(tex) {
            return None;
        }
        let nodes = ratex_parser::parse(tex).ok()?;
        let list = to_display_list(&layout(
            &nodes,
            &LayoutOptions { style: MathStyle::Display, ..LayoutOptions::default() },
        ));
        (list.width < 500.0 && list.height + list.depth < 50.0).then(|| Self(Arc::new(list)))
    }

    pub fn size(&self, em: f32) -> Vec2 {
        vec2(self.0.width as f32, (self.0.height + self.0.depth) as f32) * em
    }

    /// From the top to the baseline.
    pub fn ascent(&self, em: f32) -> f32 {
        self.0.height as f32 * em
    }

    /// A formula as a line of plain text. One that has no such form stays as TeX.
    pub fn spelled(tex: &str) -> String {
        let nodes = Self::display(tex).and_then(|_| ratex_parser::parse(tex).ok());
        nodes.and_then(|nodes| spell(&nodes)).unwrap_or_else(|| Symbol::unmarked(tex))
    }

    /// Each character, with the font that it is set in.
    #[cfg(test)]
    pub fn glyphs(&self) -> impl Iterator<Item = (FontFamily, char)> {
        self.0.items.iter().filter_map(|item| match item {
            DisplayItem::GlyphPath { font, char_code, .. } => Some(glyph(font, *char_code)),
            _ => None,
        })
    }

    /// Paints the formula with its top left at `corner`, and notes on the page which of its symbols
    /// the pointer is on. `plain` is the color of whatever is no symbol.
    pub fn paint(&self, painter: &Painter, corner: Pos2, em: f32, plain: Color32, page: &mut Page) {
        let backdrop = painter.add(Shape::Noop);
        let runs = self.paint_items(painter, corner, em, plain, page);
        if let Some(pointer) = painter.ctx().pointer_hover_pos()
            && painter.clip_rect().contains(pointer)
            && !painter.ctx().any_popup_open()
            && let Some(run) = runs.iter().find(|run| run.area.expand(2.0).contains(pointer))
        {
            page.pointed = Some(run.symbol);
        }
        let mut highlights = Vec::new();
        for SymbolRun { symbol, area } in runs {
            if Some(symbol) == page.picture.view_state.hovered {
                page.hovered_at.push(area.center());
                highlights.push(Shape::rect_filled(
                    area.expand(2.0),
                    4.0,
                    color(page.palette.chosen),
                ));
            }
        }
        painter.set(backdrop, Shape::Vec(highlights));
    }

    /// Paints the glyphs, rules and outlines, and returns where the symbols are.
    fn paint_items(
        &self,
        painter: &Painter,
        corner: Pos2,
        em: f32,
        plain: Color32,
        page: &Page,
    ) -> Vec<SymbolRun> {
        let place = |x: f64, y: f64| corner + vec2(x as f32, y as f32) * em;
        let color_of = |marker: &TexColor| {
            color_role_of(marker, page).map_or(plain, |color_role| page.color_role(color_role))
        };
        let mut runs = SymbolRuns::default();
        for item in &self.0.items {
            match item {
                DisplayItem::GlyphPath { x, y, scale, font, char_code, color } => {
                    let (family, character) = glyph(font, *char_code);
                    let size = (em * *scale as f32).clamp(1.0, 120.0);
                    // Each size costs a place in the font atlas, so sizes are rounded.
                    let font = FontId::new((size * 4.0).round() / 4.0, family);
                    let galley =
                        painter.layout_no_wrap(character.to_string(), font, color_of(color));
                    let at = place(*x, *y);
                    let top_left = at - vec2(0.0, 0.8 * size);
                    let area =
                        Rect::from_min_max(top_left, at + vec2(galley.size().x, 0.25 * size));
                    runs.add_glyph(decode(color).and_then(|(_, symbol)| symbol), area, size);
                    painter.galley(at - vec2(0.0, baseline(&galley)), galley, plain);
                }
                DisplayItem::Line { x, y, width, thickness, color, .. } => {
                    let stroke = ((*thickness as f32 * em).max(1.0), color_of(color));
                    painter.line_segment([place(*x, *y), place(x + width, *y)], stroke);
                }
                DisplayItem::Rect { x, y, width, height, color } => {
                    let rect = Rect::from_min_max(place(*x, *y), place(x + width, y + height));
                    painter.rect_filled(rect, 0.0, color_of(color));
                }
                DisplayItem::Path { x, y, commands, fill, color } => {
                    for outline in outlines(commands) {
                        let placed = |p: &Pos2| place(x + f64::from(p.x), y + f64::from(p.y));
                        let points = outline.iter().map(placed).collect();
                        paint_outline(painter, points, *fill, color_of(color));
                    }
                }
            }
        }
        runs.all
    }
}

/// A lesson from elsewhere must not be able to hang the window with macros, or overflow its stack
/// with nesting.
fn is_safe_to_parse(tex: &str) -> bool {
    let commands = tex.matches('\\').count();
    let macro_words = ["def", r"\let", "command", r"\futurelet"];
    let defines_macros = commands > 0 && macro_words.iter().any(|word| tex.contains(word));
    let mut depth = 0;
    let mut deepest = 0;
    for c in tex.chars() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        deepest = deepest.max(depth);
    }
    !defines_macros && deepest <= 24 && commands <= 300
}

/// A formula's TeX colors are codes, each for a color role and perhaps a symbol.
fn decode(marker: &TexColor) -> Option<(ColorRole, Option<Symbol>)> {
    ColorRole::unmark([marker.r, marker.g, marker.b].map(|channel| (channel * 255.0).round() as u8))
}

/// The signed distances before and after the move take the color of their sign.
fn color_role_of(marker: &TexColor, page: &Page) -> Option<ColorRole> {
    Some(match decode(marker)? {
        (_, Some(symbol @ (Symbol::Before | Symbol::After))) => page
            .explanation
            .pair_test
            .as_ref()
            .map_or(ColorRole::Text, |test| test.trace.color_role(symbol)),
        (color_role, _) => page.explanation.own_color_role(color_role),
    })
}

/// Neighbouring glyphs that stand for one symbol, such as the digits of its value.
struct SymbolRun {
    symbol: Symbol,
    area: Rect,
}

#[derive(Default)]
struct SymbolRuns {
    all: Vec<SymbolRun>,
    last_glyph: Option<Symbol>,
}

impl SymbolRuns {
    fn add_glyph(&mut self, symbol: Option<Symbol>, area: Rect, size: f32) {
        let is_same_symbol = std::mem::replace(&mut self.last_glyph, symbol) == symbol;
        let Some(symbol) = symbol else { return };
        match self.all.last_mut() {
            // A fraction's denominator starts farther back, so it begins a new run.
            Some(run) if is_same_symbol && area.min.x > run.area.max.x - 0.3 * size => {
                run.area = run.area.union(area);
            }
            _ => self.all.push(SymbolRun { symbol, area }),
        }
    }
}

/// The distance from the top of a laid-out text to the baseline of its first row.
pub fn baseline(galley: &egui::Galley) -> f32 {
    galley.rows.first().and_then(|row| Some(row.pos.y + row.glyphs.first()?.pos.y)).unwrap_or(0.0)
}

fn glyph(font: &str, code: u32) -> (FontFamily, char) {
    let character = ratex_font::FontId::parse(font)
        .map_or(char::from_u32(code).unwrap_or('?'), |id| {
            ratex_font::katex_ttf_glyph_char(id, code)
        });
    let family = if MATH_FONTS.contains(&font) {
        FontFamily::Name(font.into())
    } else {
        FontFamily::Proportional
    };
    (family, character)
}

/// Tall brackets and roots come as outlines, with their curves here cut into short lines.
fn outlines(commands: &[PathCommand]) -> Vec<Vec<Pos2>> {
    let point = |x: f64, y: f64| pos2(x as f32, y as f32);
    let mut outlines: Vec<Vec<Pos2>> = Vec::new();
    for command in commands {
        let controls = match *command {
            PathCommand::MoveTo { x, y } => {
                outlines.push(vec![point(x, y)]);
                continue;
            }
            PathCommand::Close => continue,
            PathCommand::LineTo { x, y } => vec![point(x, y)],
            PathCommand::QuadTo { x1, y1, x, y } => vec![point(x1, y1), point(x, y)],
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                vec![point(x1, y1), point(x2, y2), point(x, y)]
            }
        };
        let Some(outline) = outlines.last_mut() else { continue };
        let pieces = if controls.len() == 1 { 1_u8 } else { 8 };
        let curve = [&outline[outline.len() - 1..], &controls[..]].concat();
        for piece in 1..=pieces {
            outline.push(bezier_point(&curve, f32::from(piece) / f32::from(pieces)));
        }
    }
    outlines
}

/// De Casteljau's algorithm.
fn bezier_point(controls: &[Pos2], t: f32) -> Pos2 {
    let mut points = controls.to_vec();
    while points.len() > 1 {
        points = points.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect();
    }
    points[0]
}

fn paint_outline(painter: &Painter, points: Vec<Pos2>, is_filled: bool, paint: Color32) {
    if is_filled {
        let mut mesh = egui::Mesh::default();
        earcut::Earcut::new().earcut(
            points.iter().map(|p| [p.x, p.y]),
            &[] as &[u32],
            &mut mesh.indices,
        );
        for &point in &points {
            mesh.colored_vertex(point, paint);
        }
        painter.add(mesh);
    }
    painter.add(Shape::line(points, (if is_filled { 0.3 } else { 1.0 }, paint)));
}
