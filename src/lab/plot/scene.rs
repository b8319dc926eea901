//! A picture as plain shapes, the same for every format.

use plotters::style::RGBColor;

use super::axis::Frame;

/// From the top left corner.
pub(super) type Pixel = (i32, i32);

pub(super) const INK: RGBColor = RGBColor(32, 32, 32);
/// Colours that the colour-blind can tell apart, after Okabe and Ito, with grey for their yellow.
pub(super) const PALETTE: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(140, 140, 140),
];

pub(super) enum Shape {
    Dot { at: Pixel, radius: u32, colour: RGBColor },
    Line { corners: Vec<Pixel>, thickness: u32, colour: RGBColor },
    Box { corners: [Pixel; 2], colour: RGBColor },
    Text(Text),
}

pub(super) struct Text {
    pub text: String,
    /// Halfway up the small letters.
    pub at: Pixel,
    pub size: i32,
    pub anchor: Anchor,
}

/// Which part of a text stands at its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a text that is read upwards.
    Upright,
}

pub(super) struct Scene {
    pub size: Pixel,
    /// Lies under the shapes.
    pub raster: Option<Raster>,
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// The pixels of the frame, which are white at first.
    pub fn raster(&mut self, frame: &Frame) -> &mut Raster {
        let size = (frame.x.pixels, frame.y.pixels);
        self.raster.get_or_insert_with(|| Raster::white((frame.left, frame.top), size))
    }

    pub fn line(
        &mut self,
        corners: impl IntoIterator<Item = Pixel>,
        thickness: u32,
        colour: RGBColor,
    ) {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.dedup();
        self.shapes.push(match corners[..] {
            [at] => Shape::Dot { at, radius: thickness, colour },
            _ => Shape::Line { corners, thickness, colour },
        });
    }

    pub fn text(&mut self, text: String, at: Pixel, size: i32, anchor: Anchor) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text(Text { text, at, size, anchor }));
        }
    }
}

pub(super) struct Raster {
    pub corner: Pixel,
    pub size: Pixel,
    pub rgb: Vec<u8>,
}

impl Raster {
    pub fn white(corner: Pixel, size: Pixel) -> Self {
        Self { corner, size, rgb: vec![255; (3 * size.0 * size.1) as usize] }
    }

    /// The three bytes of a pixel, unless it lies outside.
    pub fn get_mut(&mut self, (x, y): Pixel) -> Option<&mut [u8]> {
        let (x, y) = (x - self.corner.0, y - self.corner.1);
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        is_inside.then(|| &mut self.rgb[3 * (y * self.size.0 + x) as usize..][..3])
    }

    pub fn set(&mut self, at: Pixel, RGBColor(red, green, blue): RGBColor) {
        if let Some(pixel) = self.get_mut(at) {
            pixel.copy_from_slice(&[red, green, blue]);
        }
    }
}
