//! Reduces a frame to a GIF's palette.
//!
//! The pictures are a few flat colors with smoothed edges. The `gif` crate's neural quantizer
//! shifts the flat colors a little in every frame, which flickers; here the commonest stay exact.

use std::collections::HashMap;

/// The index of a see-through pixel.
pub const CLEAR: u8 = 0;

/// The palette as RGB bytes, and each pixel's index in it.
pub fn reduce(pixels: &[Option<[u8; 4]>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || {
        pixels
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0].map(|[red, green, blue, _]| [red, green, blue]), run.len()))
    };
    let mut counts: HashMap<[u8; 3], usize> = HashMap::new();
    for (color, length) in runs() {
        if let Some(color) = color {
            *counts.entry(color).or_default() += length;
        }
    }
    let mut colors: Vec<([u8; 3], usize)> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));

    // Each new entry is the color that the palette so far serves worst, weighed by how common it
    // is.
    let mut palette = vec![0; 3];
    let mut nearest = vec![(u32::MAX, CLEAR); colors.len()];
    let weights: Vec<f64> = colors.iter().map(|(_, count)| *count as f64).collect();
    for index in 1..=u8::MAX {
        let harm = |i: &usize| f64::from(nearest[*i].0) * weights[*i];
        let Some(worst) = (0..colors.len())
            .max_by(|a, b| harm(a).total_cmp(&harm(b)))
            .filter(|worst| harm(worst) > 0.0)
        else {
            break;
        };
        palette.extend(colors[worst].0);
        for ((color, _), best) in colors.iter().zip(&mut nearest) {
            *best = (*best).min((
                color
                    .iter()
                    .zip(colors[worst].0)
                    .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                    .sum(),
                index,
            ));
        }
    }
    let indices: HashMap<[u8; 3], u8> =
        colors.iter().zip(nearest).map(|((color, _), (_, index))| (*color, index)).collect();
    (
        palette,
        runs()
            .flat_map(|(color, length)| {
                std::iter::repeat_n(color.map_or(CLEAR, |color| indices[&color]), length)
            })
            .collect(),
    )
}
