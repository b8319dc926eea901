//! A scene as SVG or PNG.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::{BitMapBackend, Color, DrawingBackend, SVGBackend, TextStyle};
use plotters::style::FontTransform;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font;
use super::scene::{Anchor, INK, Pixel, Raster, Scene, Shape, Text};
use crate::{Error, Result};

/// Plotters does not smooth edges, so shapes are drawn this much larger and then averaged.
const ZOOM: i32 = 2;

pub(super) fn svg(scene: &Scene) -> Result<String> {
    let (mut document, (width, height)) = (String::new(), scene.size);
    let mut backend = SVGBackend::with_string(&mut document, (width as u32, height as u32));
    for shape in &scene.shapes {
        match shape {
            Shape::Dot { at, radius, colour } => backend.draw_circle(*at, *radius, colour, true),
            Shape::Box { corners: [a, b], colour } => backend.draw_rect(*a, *b, colour, true),
            Shape::Line { corners, thickness, colour } => {
                backend.draw_path(corners.iter().copied(), &colour.stroke_width(*thickness))
            }
            Shape::Text(text) => backend.draw_text(&text.text, &svg_style(text), text.at),
        }
        .map_err(failed)?;
    }
    drop(backend);
    // The opening tag is ours, to halve the size on a screen, and to put the raster first.
    let shapes = document.split_once('\n').map_or("", |(_, shapes)| shapes);
    let image = scene.raster.as_ref().map(svg_image).transpose()?.unwrap_or_default();
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">
<rect width="{width}" height="{height}" fill="white"/>
{image}{shapes}"#,
        f64::from(width) / 2.0,
        f64::from(height) / 2.0,
    ))
}

fn svg_style(text: &Text) -> TextStyle<'static> {
    let (along, turn) = match text.anchor {
        Anchor::Start => (HPos::Left, FontTransform::None),
        Anchor::Middle => (HPos::Center, FontTransform::None),
        Anchor::End => (HPos::Right, FontTransform::None),
        Anchor::Upright => (HPos::Center, FontTransform::Rotate270),
    };
    // Plotters takes the height of a line, and divides it by this.
    let style = TextStyle::from((font::FAMILY, f64::from(text.size) * 1.24));
    style.color(&INK).pos(Pos::new(along, VPos::Center)).transform(turn)
}

fn svg_image(raster: &Raster) -> Result<String> {
    let ((x, y), (width, height)) = (raster.corner, raster.size);
    let data = BASE64_STANDARD.encode(encode(raster)?);
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" xlink:href=\"data:image/png;base64,{data}\"/>\n"
    ))
}

pub(super) fn png(scene: &Scene) -> Result<Vec<u8>> {
    let mut large = Raster::white((0, 0), zoom(scene.size));
    if let Some(raster) = &scene.raster {
        enlarge(raster, &mut large);
    }
    let size = (large.size.0 as u32, large.size.1 as u32);
    let mut backend = BitMapBackend::with_buffer(&mut large.rgb, size);
    scene.shapes.iter().try_for_each(|shape| draw_large(shape, &mut backend))?;
    drop(backend);
    let mut picture = shrink(&large);
    for shape in &scene.shapes {
        if let Shape::Text(text) = shape {
            letter(text, &mut picture);
        }
    }
    encode(&picture)
}

fn zoom((x, y): Pixel) -> Pixel {
    (ZOOM * x, ZOOM * y)
}

fn draw_large(shape: &Shape, backend: &mut BitMapBackend) -> Result<()> {
    match shape {
        Shape::Dot { at, radius, colour } => {
            backend.draw_circle(zoom(*at), radius * ZOOM as u32, colour, true)
        }
        Shape::Box { corners: [a, b], colour } => {
            let (right, bottom) = zoom(*b);
            backend.draw_rect(zoom(*a), (right - 1, bottom - 1), colour, true)
        }
        // Piece by piece, as the joints of a path can shoot far out.
        Shape::Line { corners, thickness, colour } => corners.windows(2).try_for_each(|ends| {
            let ([from, to], radius) = ([ends[0], ends[1]].map(zoom), thickness * ZOOM as u32 / 2);
            if from.0 == to.0 || from.1 == to.1 {
                let reach = radius as i32;
                let first = (from.0.min(to.0) - reach, from.1.min(to.1) - reach);
                let last = (from.0.max(to.0) + reach - 1, from.1.max(to.1) + reach - 1);
                return backend.draw_rect(first, last, colour, true);
            }
            backend.draw_circle(to, radius, colour, true)?;
            backend.draw_line(from, to, &colour.stroke_width(2 * radius - 1))
        }),
        Shape::Text(_) => Ok(()),
    }
    .map_err(failed)
}

fn block((x, y): Pixel) -> impl Iterator<Item = Pixel> {
    (0..ZOOM * ZOOM).map(move |n| (ZOOM * x + n % ZOOM, ZOOM * y + n / ZOOM))
}

fn enlarge(raster: &Raster, large: &mut Raster) {
    let ((left, top), (width, _)) = (raster.corner, raster.size);
    for (n, rgb) in (0..).zip(raster.rgb.chunks_exact(3)) {
        for at in block((left + n % width, top + n / width)) {
            large.set(at, plotters::style::RGBColor(rgb[0], rgb[1], rgb[2]));
        }
    }
}

fn shrink(large: &Raster) -> Raster {
    let (width, height) = (large.size.0 / ZOOM, large.size.1 / ZOOM);
    let mut small = Raster::white((0, 0), (width, height));
    for (n, rgb) in (0..).zip(small.rgb.chunks_exact_mut(3)) {
        let mut sums = [0; 3];
        for (x, y) in block((n % width, n / width)) {
            let part = &large.rgb[3 * (y * large.size.0 + x) as usize..];
            sums = [0, 1, 2].map(|channel| sums[channel] + i32::from(part[channel]));
        }
        rgb.copy_from_slice(&sums.map(|sum| (sum / (ZOOM * ZOOM)) as u8));
    }
    small
}

fn letter(Text { text, at: (x, y), size, anchor }: &Text, picture: &mut Raster) {
    let start = match anchor {
        Anchor::Start => 0,
        Anchor::Middle | Anchor::Upright => -font::width(text, *size) / 2,
        Anchor::End => -font::width(text, *size),
    };
    font::rasterize(text, *size, |along, down, share| {
        let (along, down) = (along + start, down + size * 3 / 10);
        let at =
            if *anchor == Anchor::Upright { (x + down, y - along) } else { (x + along, y + down) };
        for channel in picture.get_mut(at).into_iter().flatten() {
            let paper = f32::from(*channel);
            *channel = (paper + (f32::from(INK.0) - paper) * share.min(1.0)).round() as u8;
        }
    });
}

fn encode(raster: &Raster) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, raster.size.0 as u32, raster.size.1 as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Differences between neighbours only hide how few colours there are.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&raster.rgb).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

fn failed(cause: impl Display) -> Error {
    Error::unsupported(format!("the picture cannot be drawn: {cause}"))
}
