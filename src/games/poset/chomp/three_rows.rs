//! Three-row Chomp, by the recurrence for the losing top row f(q, r) over rows q and r.
//!
//! f(q, r) is the least positive number that is no f(a, r) with a < q and no f(q, b) with b < r,
//! where f(a, r) means f(a, a) for a < r. Once it equals q it stays there, and the column is finite.
//!
//! So f(0, 0) = 1 and f(1, 0) = 2. Then f(1, 1) may be neither, and is 3: the hook 3 1 1 is a P-position.

use num_integer::Integer;

use super::long_rows::least_missing;
use crate::kit::heap::Repeat;
use crate::plan::{Charge, Meter};
use crate::{Period, Result};

const WHAT: &str = "the table of three-row Chomp";

/// The values of f for one third row.
struct Column {
    third_row: usize,
    /// f(q, r) - q, from q = r on.
    excess: Vec<u32>,
    /// `None` if the last excess is 0.
    repeat: Option<Repeat>,
}

impl Column {
    fn top(&self, second_row: usize) -> usize {
        let index = second_row - self.third_row;
        match (self.excess.get(index), self.repeat) {
            (Some(&excess), _) => second_row + excess as usize,
            (None, Some(Repeat { preperiod, period })) => {
                second_row + self.excess[preperiod + (index - preperiod) % period] as usize
            }
            (None, None) => self.third_row + self.excess.len() - 1,
        }
    }
}

#[derive(Clone, Default)]
struct Numbers(Vec<u64>);

impl Numbers {
    fn insert(&mut self, number: usize) {
        self.0.resize(self.0.len().max(number / 64 + 1), 0);
        self.0[number / 64] |= 1 << (number % 64);
    }

    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// The members from `floor` on, measured from it.
    fn above(&self, floor: usize) -> Vec<usize> {
        (floor..64 * self.0.len())
            .filter(|&n| self.0[n / 64] >> (n % 64) & 1 == 1)
            .map(|n| n - floor)
            .collect()
    }
}

struct Table<'a> {
    columns: Vec<Column>,
    /// For each second row, the values of all the columns.
    rows: Vec<Numbers>,
    diagonal: Numbers,
    /// From this second row on, all the columns repeat with this period.
    all_repeat: Repeat,
    charge: Charge,
    meter: &'a Meter,
}

impl Table<'_> {
    fn row(&mut self, second_row: usize) -> Result<&Numbers> {
        while self.rows.len() <= second_row {
            self.charge.add((self.rows.len() + self.columns.len()) / 4 + 64, WHAT)?;
            let mut row = Numbers::default();
            self.columns.iter().for_each(|column| row.insert(column.top(self.rows.len())));
            self.rows.push(row);
        }
        Ok(&self.rows[second_row])
    }

    /// Every number below q is used by the time that f(q, r) is sought. So the future depends on the
    /// used numbers from q up and on the other columns, and a repeat of both proves a period.
    fn next_column(&mut self) -> Result<Column> {
        let (third_row, mut used, mut excess) =
            (self.columns.len(), self.diagonal.clone(), Vec::new());
        let (start, stride) = (self.all_repeat.preperiod.max(third_row), self.all_repeat.period);
        let mut mark: Option<(usize, Vec<usize>)> = None;
        for second_row in third_row.. {
            self.meter.tick(second_row as u64 / 64 + 1)?;
            if second_row >= start && (second_row - start).is_multiple_of(stride) {
                let state = used.above(second_row);
                match &mark {
                    Some((first, earlier)) if *earlier == state => {
                        let repeat =
                            Repeat { preperiod: first - third_row, period: second_row - first };
                        return Ok(Column {
                            third_row,
                            repeat: Some(repeat.least(|n| u64::from(excess[n]))),
                            excess,
                        });
                    }
                    // Brent's method: the mark moves on at doubling distances.
                    Some((first, _)) if second_row - start <= 2 * (first - start) => {}
                    _ => mark = Some((second_row, state)),
                }
            }
            let row = self.row(second_row)?;
            let top = least_missing(second_row.max(1) as u64, usize::MAX, |word| {
                used.word(word) | row.word(word)
            });
            let top = top.unwrap_or(0) as usize;
            excess.push((top - second_row) as u32);
            if top == second_row {
                break;
            }
            used.insert(top);
        }
        Ok(Column { third_row, excess, repeat: None })
    }

    fn add(&mut self, column: Column) -> Result<()> {
        self.charge.add(8 * column.excess.len() + 64, WHAT)?;
        let own = column.repeat.unwrap_or(Repeat { preperiod: column.excess.len(), period: 1 });
        self.all_repeat.preperiod = self.all_repeat.preperiod.max(column.third_row + own.preperiod);
        self.all_repeat.period = self.all_repeat.period.lcm(&own.period);
        self.diagonal.insert(column.top(column.third_row));
        for (second_row, row) in self.rows.iter_mut().enumerate().skip(column.third_row) {
            row.insert(column.top(second_row));
        }
        self.columns.push(column);
        Ok(())
    }
}

pub(super) fn period(third_row: u64, meter: &Meter) -> Result<Option<Period>> {
    meter.charge().set(third_row.saturating_mul(third_row), WHAT)?;
    let mut table = Table {
        columns: Vec::new(),
        rows: Vec::new(),
        diagonal: Numbers::default(),
        all_repeat: Repeat { preperiod: 1, period: 1 },
        charge: meter.charge(),
        meter,
    };
    for _ in 0..third_row {
        let column = table.next_column()?;
        table.add(column)?;
    }
    Ok(table.next_column()?.repeat.map(Period::from))
}
