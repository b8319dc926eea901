//! Any number of points, in bounded memory.

use std::mem::replace;

use plotters::style::RGBColor;

use super::axis::Frame;
use super::bins::{Bins, Extent};
use super::scene::{Pixel, Raster, Scene, Shape};

/// The data fill at least half of each, which is still more than the pixels.
const COLUMNS: usize = 4096;
const ROWS: usize = 2048;
/// So many points are drawn one by one.
const MAX_LISTED: usize = 1000;

#[derive(Clone)]
pub(super) struct Cloud {
    /// The first points, and one more if there are too many to list.
    listed: Vec<[f64; 2]>,
    columns: Bins<COLUMNS>,
    rows: Bins<ROWS>,
    /// One bit for each cell, set if a point lies there.
    cells: Vec<u64>,
}

impl Cloud {
    pub fn new() -> Self {
        let cells = vec![0; COLUMNS * ROWS / 64];
        Self { listed: Vec::new(), columns: Bins::new(), rows: Bins::new(), cells }
    }

    #[inline]
    pub fn add(&mut self, [x, y]: [f64; 2]) {
        if self.listed.len() <= MAX_LISTED {
            self.listed.push([x, y]);
        }
        let (mut columns, mut rows) = (self.columns, self.rows);
        if columns.include(Extent::of(x)) | rows.include(Extent::of(y)) {
            self.rebin(columns, rows);
        }
        (self.columns, self.rows) = (columns, rows);
        self.mark([x, y]);
    }

    #[inline]
    fn mark(&mut self, [x, y]: [f64; 2]) {
        let cell = self.rows.slot(y) * COLUMNS + self.columns.slot(x);
        self.cells[cell / 64] |= 1 << (cell % 64);
    }

    #[cold]
    fn rebin(&mut self, columns: Bins<COLUMNS>, rows: Bins<ROWS>) {
        let mut wider = Self { columns, rows, ..Self::new() };
        self.occupied().for_each(|point| wider.mark(point));
        self.cells = wider.cells;
    }

    /// A point in each cell that has one.
    fn occupied(&self) -> impl Iterator<Item = [f64; 2]> {
        let words = self.cells.iter().enumerate().filter(|(_, word)| **word != 0);
        let cells = words.flat_map(|(index, word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit)
        });
        cells.map(|cell| [self.columns.value(cell % COLUMNS), self.rows.value(cell / COLUMNS)])
    }

    pub fn extents(&self) -> [Extent; 2] {
        [self.columns.extent, self.rows.extent]
    }

    pub fn draw(&self, colour: RGBColor, frame: &Frame, scene: &mut Scene) {
        if self.listed.len() > MAX_LISTED {
            return self.paint(colour, frame, scene.raster(frame));
        }
        let radius = if self.listed.len() > 250 { 4 } else { 6 };
        let dots = self.listed.iter().map(|&at| Shape::Dot { at: frame.pixel(at), radius, colour });
        scene.shapes.extend(dots);
    }

    /// The more of the frame the points cover, the smaller their dots.
    fn paint(&self, colour: RGBColor, frame: &Frame, raster: &mut Raster) {
        let width = frame.right() + 1;
        let mut is_hit = vec![false; (width * (frame.bottom() + 1)) as usize];
        let is_new = |&(x, y): &Pixel| !replace(&mut is_hit[(y * width + x) as usize], true);
        let pixels: Vec<_> = self.occupied().map(|at| frame.pixel(at)).filter(is_new).collect();
        let squared_radius = match pixels.len() {
            ..8_000 => 6,
            8_000..40_000 => 2,
            40_000..150_000 => 1,
            _ => 0,
        };
        let square = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)));
        for (dx, dy) in square.filter(|(dx, dy)| dx * dx + dy * dy <= squared_radius) {
            pixels.iter().for_each(|(x, y)| raster.set((x + dx, y + dy), colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn streaming_marks_the_cells_that_a_known_range_would() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (offset, growth) in [(0.0, 1.01f64), (-7e15, 1.02), (0.1, 0.99), (0.0, 1.5)] {
            let mut value = |n| offset + f64::from(random.next_u32() as i32) * growth.powi(n);
            let points: Vec<_> = (0..300).map(|n| [value(n), value(n / 2)]).collect();
            let mut cloud = Cloud::new();
            points.iter().for_each(|&point| cloud.add(point));
            let mut known = Cloud { columns: cloud.columns, rows: cloud.rows, ..Cloud::new() };
            points.iter().for_each(|&point| known.mark(point));
            assert!(cloud.cells == known.cells);
        }
    }
}
