//! Reduces a frame to a GIF's palette of 256 colors.
//!
//! The pictures are a few flat colors with smoothed edges. The `gif` crate's neural quantizer
//! shifts the flat colors a little in every frame, which flickers; here the commonest stay exact.

use std::cmp::Reverse;
use std::collections::HashMap;

/// The palette index of a transparent pixel.
pub const TRANSPARENT: u8 = 0;

type Rgb = [u8; 3];

pub struct IndexedImage {
    /// Three bytes to a color.
    pub palette: Vec<u8>,
    /// Each pixel's index in the palette.
    pub indices: Vec<u8>,
}

/// A color of the frame, and the nearest entry of the palette so far.
struct ColorUse {
    color: Rgb,
    count: usize,
    nearest: u8,
    squared_distance: u32,
}

impl ColorUse {
    /// How badly the palette serves the color, weighted by how common the color is.
    fn error(&self) -> f64 {
        f64::from(self.squared_distance) * self.count as f64
    }
}

/// `pixels` are RGBA, or `None` where transparent.
pub fn reduce(pixels: &[Option<[u8; 4]>]) -> IndexedImage {
    // Going by runs of equal pixels saves most of the hashing.
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for run in runs() {
        if let Some([red, green, blue, _]) = run[0] {
            *counts.entry([red, green, blue]).or_default() += run.len();
        }
    }
    let mut uses = Vec::new();
    for (color, count) in counts {
        uses.push(ColorUse { color, count, nearest: TRANSPARENT, squared_distance: u32::MAX });
    }
    uses.sort_unstable_by_key(|used| (Reverse(used.count), used.color));
    let palette = choose_palette(&mut uses);

    let index_of: HashMap<Rgb, u8> = uses.iter().map(|used| (used.color, used.nearest)).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        let index = match run[0] {
            Some([red, green, blue, _]) => index_of[&[red, green, blue]],
            None => TRANSPARENT,
        };
        indices.resize(indices.len() + run.len(), index);
    }
    IndexedImage { palette, indices }
}

/// Each new entry is the color with the greatest error so far. Also sets each color's `nearest`.
fn choose_palette(uses: &mut [ColorUse]) -> Vec<u8> {
    let mut palette = vec![0; 3];
    for index in 1..=u8::MAX {
        let entry = match uses.iter().max_by(|a, b| a.error().total_cmp(&b.error())) {
            Some(worst) if worst.error() > 0.0 => worst.color,
            _ => break,
        };
        palette.extend(entry);
        for used in uses.iter_mut() {
            let distance = squared_distance(used.color, entry);
            if distance < used.squared_distance {
                used.squared_distance = distance;
                used.nearest = index;
            }
        }
    }
    palette
}

fn squared_distance(a: Rgb, b: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
