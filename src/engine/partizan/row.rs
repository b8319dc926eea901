//! Several positions of one game side by side, for the sums that do not split.

use crate::{Moves, Partizan, Result, Ruleset, Side};

pub(super) struct Row<'a, R>(pub &'a R);

impl<R: Partizan> Ruleset for Row<'_, R> {
    type Position = Vec<R::Position>;
    type Move = (usize, R::Move);

    fn moves(&self, row: &Self::Position, out: &mut Moves<Self::Move>) -> Result<()> {
        row.iter()
            .enumerate()
            .try_for_each(|(index, at)| out.extend_from(self.0, at, |mv| (index, mv)))
    }

    fn play(&self, row: &Self::Position, (index, mv): &Self::Move) -> Self::Position {
        let mut row = row.clone();
        row[*index] = self.0.canonical(self.0.play(&row[*index], mv));
        row
    }

    fn heap_bytes(&self, row: &Self::Position) -> usize {
        size_of_val(row.as_slice()) + row.iter().map(|at| self.0.heap_bytes(at)).sum::<usize>()
    }
}

impl<R: Partizan> Partizan for Row<'_, R> {
    const CLAIMS_ARE_TESTED: bool = R::CLAIMS_ARE_TESTED;

    fn owner(&self, row: &Self::Position, (index, mv): &Self::Move) -> Side {
        self.0.owner(&row[*index], mv)
    }
}
