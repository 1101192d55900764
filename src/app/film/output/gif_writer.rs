//! Writes frames as an animated GIF. Each frame holds only the rectangle that changed, and the
//! unchanged pixels in that rectangle are transparent.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::offscreen::Pixels;
use super::quantize::{self, IndexedImage, TRANSPARENT};

pub fn write(
    file: &File,
    frames: impl IntoIterator<Item = Pixels>,
    [width, height]: [u32; 2],
    fps: u32,
) -> io::Result<()> {
    let mut encoder =
        Encoder::new(BufWriter::new(file), width as u16, height as u16, &[]).map_err(io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
    // A GIF counts in hundredths of a second, so the delays vary to keep the total right.
    let start_of = |frame: u64| (frame * 100 + u64::from(fps) / 2) / u64::from(fps);
    let mut previous: Option<Pixels> = None;
    for (number, pixels) in (0_u64..).zip(frames) {
        let mut frame = match &previous {
            // A repeated frame needs no search for changes: one pixel stands for it.
            Some(previous) if Arc::ptr_eq(previous, &pixels) => changed_part(&pixels[..4], None, 1),
            Some(previous) => changed_part(&pixels, Some(previous), width as usize),
            None => changed_part(&pixels, None, width as usize),
        };
        frame.delay = (start_of(number + 1) - start_of(number)) as u16;
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame).map_err(io_error)?;
        previous = Some(pixels);
    }
    encoder.into_inner().map_err(io_error)?.flush()
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The smallest rectangle that holds every pixel that differs from `previous`.
fn changed_part(pixels: &[u8], previous: Option<&[u8]>, width: usize) -> Frame<'static> {
    let now = pixels.as_chunks::<4>().0;
    let before = previous.map(|previous| previous.as_chunks::<4>().0);
    let differs = |index: usize| before.is_none_or(|before| before[index] != now[index]);

    let first = (0..now.len()).find(|&index| differs(index)).unwrap_or(0);
    let top = first / width;
    let mut bottom = top;
    let mut left = first % width;
    let mut right = left;
    for index in (first..now.len()).filter(|&index| differs(index)) {
        left = left.min(index % width);
        right = right.max(index % width);
        bottom = index / width;
    }

    let mut colors = Vec::new();
    for y in top..=bottom {
        for x in left..=right {
            let index = y * width + x;
            // The first pixel is always kept: some decoders skip a frame that has nothing in it.
            let is_kept = colors.is_empty() || differs(index);
            colors.push(is_kept.then_some(now[index]));
        }
    }
    let IndexedImage { palette, indices } = quantize::reduce(&colors);
    let columns = (right - left + 1) as u16;
    let rows = (bottom - top + 1) as u16;
    let frame = Frame::from_palette_pixels(columns, rows, indices, palette, Some(TRANSPARENT));
    Frame { left: left as u16, top: top as u16, ..frame }
}
