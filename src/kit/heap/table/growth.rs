//! Making the table longer: from a checkpoint, by a kernel, or heap by heap.

use super::HeapTable;
use crate::engine::journal::Column;
use crate::kit::heap::game::Rule;
use crate::kit::heap::nimbers::Cells;
use crate::kit::heap::{Description, lanes, sieve};
use crate::{Convention, Result};

/// The checkpoint is offered the new heaps after this many, or a thousandth of the table.
const STRIDE: u64 = 1024;

impl HeapTable {
    /// Takes over the heaps that the checkpoint holds.
    fn restore(&mut self) -> Result<()> {
        let Self { game, journal, stored, nimbers, greatest, cx, .. } = self;
        let Some(journal) = journal.take() else { return Ok(()) };
        *stored = journal.table(Column::HeapNimbers, [(1, 1.into())])?;
        let Some(stored) = stored else { return Ok(()) };
        let mut put =
            |_, nimber: u32| nimbers.push(nimber).map(|()| *greatest = nimber.max(*greatest));
        stored.restore(&cx.meter, &mut put)?;
        let rules = Description(game.clone());
        stored.check(&cx.meter, &|heap| format!("heap {heap}"), &|heap, meter| {
            let mut options = Vec::new();
            rules.options(heap, meter, |parts| {
                options.push(parts.iter().fold(0, |sum, &part| sum ^ nimbers.get(part as usize)));
            })?;
            Ok(Some((nimbers.get(heap as usize), options)))
        })
    }

    /// Makes the table hold the first `terms` nimbers.
    pub(in crate::kit::heap) fn extend(&mut self, terms: u64) -> Result<()> {
        self.restore()?;
        let Self { game, nimbers, cx, .. } = self;
        let (len, meter) = (nimbers.len() as u64, &cx.meter);
        if terms <= len {
            return Ok(());
        }
        if let Rule::Amounts(amounts) = &game.0 {
            nimbers.cells = Cells::Words(sieve::nimbers(amounts, terms.max(len + len / 2), meter)?);
            return Ok(());
        }
        // Some room to spare, lest a user's loop over the heaps move the table each time.
        nimbers
            .reserve_total(terms.max(len + len / 8))
            .or_else(|_| nimbers.reserve_total(terms))?;
        while let len = self.nimbers.len() as u64
            && len < terms
        {
            let stride = if self.stored.is_some() { STRIDE.max(len / 1024) } else { terms };
            let result = self.compute(terms.min(len.saturating_add(stride)));
            let Self { stored, nimbers, .. } = self;
            if let Some(stored) = stored {
                stored.extend_to(nimbers.len() as u64, &|heap| nimbers.get(heap as usize));
            }
            result?;
        }
        Ok(())
    }

    /// Computes the nimbers up to `terms` one by one.
    fn compute(&mut self, terms: u64) -> Result<()> {
        let Self { game, nimbers, greatest, marks, tally, kernel, lanes, cx, .. } = self;
        let meter = &cx.meter;
        while (nimbers.len() as u64) < terms {
            let before = marks.work;
            match &game.0 {
                Rule::Code(code)
                    if let Some(amounts) = lanes
                        && lanes::fill(amounts, code.reach(), nimbers, terms as usize, meter)? =>
                {
                    *greatest = (amounts.len() as u32).max(*greatest);
                    continue;
                }
                Rule::Code(code) if kernel.fill(code, nimbers, greatest, terms as usize)? => {
                    continue;
                }
                Rule::Code(code) => {
                    marks.clear(*greatest)?;
                    marks.mark_options(code, nimbers, meter)?;
                }
                Rule::Closure(closure) => {
                    marks.clear(*greatest)?;
                    closure.mark_options(nimbers, marks, meter)?;
                }
                Rule::AllBut(barred) => {
                    meter.tick(barred.len() as u64 + 1)?;
                    tally.push_next(barred, nimbers)?;
                    continue;
                }
                Rule::Amounts(_) => break,
            }
            let is_misere_end = marks.work == before && cx.convention == Convention::Misere;
            let nimber = if is_misere_end { 1 } else { marks.mex() };
            nimbers.push(nimber)?;
            *greatest = nimber.max(*greatest);
        }
        Ok(())
    }
}
