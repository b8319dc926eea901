//! The embedded font.
//!
//! Text is set here and not by plotters, which keeps its fonts in a table that the whole process shares,
//! and ignores the space to the left of each glyph.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

/// Sizes, in pixels to the em.
pub(super) const SMALL: i32 = 24;
pub(super) const MEDIUM: i32 = 27;
pub(super) const LARGE: i32 = 31;

/// What a viewer of SVG is asked for. Verdana has much the same widths.
pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("DejaVuSans-subset.ttf")).expect("the font is valid")
});

/// Each glyph at its place on the baseline, with the width of the text up to its end.
fn set(text: &str, size: i32) -> impl Iterator<Item = (Glyph, f32)> {
    let height = FONT.height_unscaled() / FONT.units_per_em().unwrap_or(1.0);
    let font = FONT.as_scaled(size as f32 * height);
    let (mut pen, mut previous) = (0.0, None);
    text.chars().map(move |c| {
        let id = font.glyph_id(c);
        let start = pen + previous.replace(id).map_or(0.0, |previous| font.kern(previous, id));
        // A viewer of SVG takes a missing glyph from another font, where it may be a full square.
        pen = start + if id.0 == 0 { size as f32 } else { font.h_advance(id) };
        (id.with_scale_and_position(font.scale, point(start, 0.0)), pen)
    })
}

pub(super) fn width(text: &str, size: i32) -> i32 {
    set(text, size).last().map_or(0, |(_, end)| end.ceil() as i32)
}

/// The text, cut short if it is wider than `room`.
pub(super) fn fit(text: &str, size: i32, room: i32) -> String {
    if width(text, size) <= room {
        return text.into();
    }
    let kept = set(text, size).take_while(|(_, end)| *end <= (room - size) as f32).count();
    text.chars().take(kept).chain(['…']).collect()
}

/// Passes on how far the text covers each pixel, counted from the start of its baseline.
pub(super) fn rasterize(text: &str, size: i32, mut cover: impl FnMut(i32, i32, f32)) {
    for outline in set(text, size).filter_map(|(glyph, _)| FONT.outline_glyph(glyph)) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, share| {
            cover(corner.x as i32 + x as i32, corner.y as i32 + y as i32, share)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_has_the_symbols_of_games() {
        for c in "Aéőφω↑↓⇑⇓∗±⊕∞≤‖−×…⁰⁹⁻₀₉½\u{fffd}".chars() {
            assert_ne!(FONT.glyph_id(c).0, 0, "{c}");
        }
    }
}
