//! Typeset mathematics: RaTeX lays out the glyphs and rules, and egui paints them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bevy_egui::egui::{
    self, Color32, FontFamily, FontId, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2,
};
use ratex_layout::{LayoutOptions, layout, to_display_list};
use ratex_types::{DisplayItem, DisplayList, MathStyle, PathCommand};

use super::convert::color;
use super::math_text::spell;
use super::page::Page;
use super::style::MATH_FONTS;
use crate::figure::{Ink, Symbol};

#[derive(Clone)]
pub struct Math(Arc<DisplayList>);

impl Math {
    /// With fractions at full size. `None` if it is not TeX that can be set.
    pub fn display(tex: &str) -> Option<Self> {
        static CACHE: LazyLock<Mutex<HashMap<String, Option<Math>>>> =
            LazyLock::new(Mutex::default);
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() > 2_000 {
            cache.clear();
        }
        cache.entry(tex.to_owned()).or_insert_with(|| Self::typeset(tex)).clone()
    }

    /// At the height of a line of text.
    pub fn inline(tex: &str) -> Option<Self> {
        Self::display(&format!(r"\textstyle {tex}"))
    }

    /// A lesson from elsewhere must not be able to hang the window with macros, or overflow its
    /// stack with nesting.
    fn typeset(tex: &str) -> Option<Self> {
        let defines_macros = ["def", r"\let", "command", r"\futurelet"]
            .iter()
            .any(|word| tex.contains(word) && tex.contains('\\'));
        let depths = tex.chars().scan(0, |depth: &mut i32, c| {
            *depth += i32::from(c == '{') - i32::from(c == '}');
            Some(*depth)
        });
        let is_tame =
            !defines_macros && depths.max().unwrap_or(0) <= 24 && tex.matches('\\').count() <= 300;
        if !is_tame {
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

    /// As a line of plain text. What cannot be said so stays as its TeX.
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

    /// Paints it with its top left at `corner`. Pointing at a symbol in it is noted on the page.
    pub fn paint(&self, painter: &Painter, corner: Pos2, em: f32, plain: Color32, page: &mut Page) {
        let place = |x: f64, y: f64| corner + vec2(x as f32, y as f32) * em;
        let meaning = |c: &ratex_types::Color| {
            Ink::unmark([c.r, c.g, c.b].map(|part| (part * 255.0).round() as u8))
        };
        let palette = page.palette;
        let signed = [Symbol::Before, Symbol::After].map(|symbol| {
            page.explanation
                .pair_test
                .as_ref()
                .map_or(Ink::Text, |pair_test| pair_test.trace.ink(symbol))
        });
        let paint_of = |c: &ratex_types::Color| match meaning(c) {
            Some((_, Some(Symbol::Before))) => color(palette.ink(signed[0])),
            Some((_, Some(Symbol::After))) => color(palette.ink(signed[1])),
            other => other.map_or(plain, |(ink, _)| color(palette.ink(ink))),
        };
        let glow = painter.add(Shape::Noop);
        let mut runs = Vec::<(Symbol, Rect)>::new();
        let mut previous = None;
        for item in &self.0.items {
            match item {
                DisplayItem::GlyphPath { x, y, scale, font, char_code, color } => {
                    let (family, character) = glyph(font, *char_code);
                    let size = (em * *scale as f32).clamp(1.0, 120.0);
                    // Each size costs a place in the font atlas, so sizes are rounded.
                    let galley = painter.layout_no_wrap(
                        character.to_string(),
                        FontId::new((size * 4.0).round() / 4.0, family),
                        paint_of(color),
                    );
                    let at = place(*x, *y);
                    let area = Rect::from_min_max(
                        at - vec2(0.0, 0.8 * size),
                        at + vec2(galley.size().x, 0.25 * size),
                    );
                    let symbol = meaning(color).and_then(|(_, symbol)| symbol);
                    match (symbol, runs.last_mut()) {
                        // A fraction's denominator starts farther back, and is another thing though
                        // it may be the same symbol.
                        (Some(_), Some((_, run)))
                            if symbol == previous && area.min.x > run.max.x - 0.3 * size =>
                        {
                            *run = run.union(area)
                        }
                        _ => runs.extend(symbol.map(|symbol| (symbol, area))),
                    }
                    previous = symbol;
                    painter.galley(at - vec2(0.0, baseline(&galley)), galley, plain);
                }
                DisplayItem::Line { x, y, width, thickness, color, .. } => {
                    let stroke = ((*thickness as f32 * em).max(1.0), paint_of(color));
                    painter.line_segment([place(*x, *y), place(x + width, *y)], stroke);
                }
                DisplayItem::Rect { x, y, width, height, color } => {
                    painter.rect_filled(
                        Rect::from_min_max(place(*x, *y), place(x + width, y + height)),
                        0.0,
                        paint_of(color),
                    );
                }
                DisplayItem::Path { x, y, commands, fill, color } => {
                    for outline in outlines(commands) {
                        paint_outline(
                            painter,
                            outline
                                .iter()
                                .map(|p| place(x + f64::from(p.x), y + f64::from(p.y)))
                                .collect(),
                            *fill,
                            paint_of(color),
                        );
                    }
                }
            }
        }
        let pointer = painter
            .ctx()
            .pointer_hover_pos()
            .filter(|&at| painter.clip_rect().contains(at) && !painter.ctx().any_popup_open());
        page.pointed = runs
            .iter()
            .find(|(_, run)| pointer.is_some_and(|at| run.expand(2.0).contains(at)))
            .map(|(symbol, _)| *symbol)
            .or(page.pointed);
        let wanted = page.picture.view_state.hovered;
        let lit = runs.iter().filter(|(symbol, _)| Some(*symbol) == wanted);
        page.lit_at.extend(lit.clone().map(|(_, run)| run.center()));
        painter.set(
            glow,
            Shape::Vec(
                lit.map(|(_, run)| Shape::rect_filled(run.expand(2.0), 4.0, color(palette.chosen)))
                    .collect(),
            ),
        );
    }
}

pub fn baseline(galley: &egui::Galley) -> f32 {
    galley.rows.first().and_then(|row| Some(row.pos.y + row.glyphs.first()?.pos.y)).unwrap_or(0.0)
}

fn glyph(font: &str, code: u32) -> (FontFamily, char) {
    let character = ratex_font::FontId::parse(font)
        .map_or(char::from_u32(code).unwrap_or('?'), |id| {
            ratex_font::katex_ttf_glyph_char(id, code)
        });
    (
        MATH_FONTS
            .iter()
            .find(|name| **name == font)
            .map_or(FontFamily::Proportional, |name| FontFamily::Name((*name).into())),
        character,
    )
}

/// Tall brackets and roots come as outlines, with their curves here cut into short lines.
fn outlines(commands: &[PathCommand]) -> Vec<Vec<Pos2>> {
    let (mut outlines, point) =
        (Vec::<Vec<Pos2>>::new(), |x: f64, y: f64| pos2(x as f32, y as f32));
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
        let Some((start, outline)) =
            outlines.last_mut().and_then(|outline| Some((*outline.last()?, outline)))
        else {
            continue;
        };
        let pieces = if controls.len() == 1 { 1_u8 } else { 8 };
        outline.extend((1..=pieces).map(|i| {
            let mut points = [vec![start], controls.clone()].concat();
            while points.len() > 1 {
                points = points
                    .windows(2)
                    .map(|pair| pair[0].lerp(pair[1], f32::from(i) / f32::from(pieces)))
                    .collect();
            }
            points[0]
        }));
    }
    outlines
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
