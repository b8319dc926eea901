//! Rough totals of rewards in a large Markov chain that stops, in floating point.
//!
//! Sweeps damp the errors that differ between neighbours. What they leave is nearly constant on
//! small groups of states, so it is corrected in the chain of those groups, and so on down, with
//! Krylov steps between the levels (Notay, Electron. Trans. Numer. Anal. 37, 2010). Nothing rests
//! on the result: it only ever becomes a guess.

use crate::Result;
use crate::plan::Meter;
use crate::sort::StableSort;

/// One solution divides the residual by this, or ends after so many steps.
const REDUCTION: f64 = 1e2;
const MOST_STEPS: usize = 40;
/// How often a level is swept both ways, to guess how much time play spends in each state.
const WEIGHING_STEPS: usize = 4;
/// Keeps that guess finite where the chain all but never stops.
const MOST_VISITS: f64 = 1e18;

/// The equations `total * x[row] - sum of flow * x[column] = side`, where `total` is the sum of
/// the row's flows and its leak.
#[derive(Default)]
pub(super) struct Flows {
    ends: Vec<usize>,
    entries: Vec<(u32, f64)>,
    leaks: Vec<f64>,
    totals: Vec<f64>,
}

impl Flows {
    /// Adds the next row. A flow to no column is a leak.
    pub fn push_row(&mut self, flows: impl Iterator<Item = (Option<usize>, f64)>) {
        let (start, mut leak) = (self.entries.len(), 0.0);
        for (column, flow) in flows {
            match column {
                None => leak += flow,
                Some(column) if column != self.len() => self.entries.push((column as u32, flow)),
                Some(_) => {}
            }
        }
        self.entries[start..].sort_unstable_by_key(|entry| entry.0);
        let mut end = start;
        for at in start..self.entries.len() {
            let (column, flow) = self.entries[at];
            match self.entries[start..end].last_mut() {
                Some(last) if last.0 == column => last.1 += flow,
                _ => (self.entries[end], end) = ((column, flow), end + 1),
            }
        }
        self.entries.truncate(end);
        let total = leak + self.entries[start..].iter().map(|entry| entry.1).sum::<f64>();
        self.ends.push(end);
        self.leaks.push(leak);
        self.totals.push(total.max(f64::MIN_POSITIVE));
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    fn row(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let start = if row == 0 { 0 } else { self.ends[row - 1] };
        self.entries[start..self.ends[row]].iter().map(|&(column, flow)| (column as usize, flow))
    }

    #[inline]
    fn left_side(&self, row: usize, x: &[f64]) -> f64 {
        let own = x[row];
        self.row(row).fold(self.leaks[row] * own, |sum, (to, flow)| sum + flow * (own - x[to]))
    }

    fn sweep(&self, rows: impl Iterator<Item = usize>, x: &mut [f64], sides: &[f64]) {
        for row in rows {
            x[row] = self.row(row).fold(sides[row], |sum, (to, flow)| sum + flow * x[to])
                / self.totals[row];
        }
    }

    /// Brings `visits` closer to the time spent in each state by plays with these `starts`.
    fn refine_visits(&self, visits: &mut [f64], starts: &[f64]) {
        let mut inflows = starts.to_vec();
        for (row, visits) in visits.iter().enumerate() {
            self.row(row).for_each(|(to, flow)| inflows[to] += visits * flow);
        }
        for row in (0..WEIGHING_STEPS).flat_map(|_| (0..self.len()).rev().chain(0..self.len())) {
            let balanced = (inflows[row].max(starts[row]) / self.totals[row]).min(MOST_VISITS);
            let change = balanced - std::mem::replace(&mut visits[row], balanced);
            self.row(row).for_each(|(to, flow)| inflows[to] += change * flow);
        }
    }

    /// Pairs states along strong flows, and adds each state that is left to a pair. States that
    /// mostly leak need no correction, and join no group.
    fn groups(&self) -> (Vec<Option<usize>>, usize) {
        let (mut groups, mut count) = (vec![None; self.len()], 0);
        let is_slow = |row: usize| self.leaks[row] < 0.8 * self.totals[row];
        let strongest = |row, is_allowed: &dyn Fn(usize) -> bool| {
            self.row(row).filter(|&(to, _)| is_allowed(to)).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        for row in (0..self.len()).filter(|&row| is_slow(row)) {
            let most = self.row(row).map(|(_, flow)| flow).fold(0.0, f64::max);
            if groups[row].is_none()
                && let Some((to, flow)) = strongest(row, &|to| groups[to].is_none() && is_slow(to))
                && flow >= 0.25 * most
            {
                (groups[row], groups[to], count) = (Some(count), Some(count), count + 1);
            }
        }
        for row in (0..self.len()).filter(|&row| is_slow(row)) {
            groups[row] = groups[row].or_else(|| groups[strongest(row, &|_| true)?.0]);
        }
        (groups, count)
    }
}

struct Level {
    flows: Flows,
    weights: Vec<f64>,
    /// The state of the next level that each state belongs to.
    groups: Vec<Option<usize>>,
    /// Whether it is small enough to be visited twice for each visit to the levels above.
    is_repeated: bool,
}

impl Level {
    fn coarser(&self, count: usize) -> Flows {
        let mut members: Vec<_> =
            (0..self.flows.len()).filter(|&row| self.groups[row].is_some()).collect();
        members.stable_sort_by_key(|&row| self.groups[row]);
        let mut flows = Flows { ends: Vec::with_capacity(count), ..Flows::default() };
        for group in members.chunk_by(|&a, &b| self.groups[a] == self.groups[b]) {
            flows.push_row(group.iter().flat_map(|&row| {
                let steps = self.flows.row(row).map(|(to, flow)| (self.groups[to], flow));
                let all = steps.chain([(None, self.flows.leaks[row])]);
                all.map(move |(to, flow)| (to, self.weights[row] * flow))
            }));
        }
        flows
    }
}

pub(super) struct Multigrid(Vec<Level>);

/// A search direction, its left side, and the vector to which later residuals are orthogonal.
struct Direction {
    change: Vec<f64>,
    effect: Vec<f64>,
    test: Vec<f64>,
    pivot: f64,
}

impl Multigrid {
    /// The equations of a group are added up in proportion to `visits`, a guess at the time that
    /// play spends in each state.
    pub fn new(mut flows: Flows, mut visits: Vec<f64>) -> Self {
        let mut starts = vec![1.0; flows.len()];
        let (mut levels, mut last_repeated) = (Vec::new(), flows.entries.len());
        loop {
            // Two visits to a level of under 2/7 the size keep the work of a cycle linear.
            let is_repeated = 7 * flows.entries.len() < 2 * last_repeated;
            if is_repeated {
                last_repeated = flows.entries.len();
            }
            flows.refine_visits(&mut visits, &starts);
            let (groups, count) = flows.groups();
            let weights = std::mem::replace(&mut visits, vec![1.0; count]);
            let finer = std::mem::replace(&mut starts, vec![0.0; count]);
            groups
                .iter()
                .zip(finer)
                .filter_map(|(group, n)| Some(((*group)?, n)))
                .for_each(|(group, n)| starts[group] += n);
            let level = Level { flows, weights, groups, is_repeated };
            flows = level.coarser(count);
            levels.push(level);
            if count == 0 {
                return Self(levels);
            }
        }
    }

    /// A better guess at the visits: each level corrects the shares of the groups above it.
    pub fn visits(&self) -> Vec<f64> {
        self.0.iter().rev().fold(Vec::new(), |factors, Level { weights, groups, .. }| {
            let corrected = |(weight, group): (&f64, &Option<usize>)| {
                weight * group.map_or(1.0, |at| factors[at])
            };
            weights.iter().zip(groups).map(corrected).collect()
        })
    }

    /// A rough solution. It stops early once no equation is off by more than `enough`.
    pub fn solve(&self, sides: &[f64], enough: f64, meter: &Meter) -> Result<Vec<f64>> {
        let largest = |vector: &[f64]| vector.iter().fold(0.0, |most, x| x.abs().max(most));
        let goal = enough.max(largest(sides) / REDUCTION);
        let (mut x, mut residual, mut directions) =
            (vec![0.0; sides.len()], sides.to_vec(), vec![]);
        while directions.len() < MOST_STEPS && largest(&residual) > goal {
            meter.tick(sides.len() as u64)?;
            if !self.step(0, &mut x, &mut residual, &mut directions) {
                break;
            }
        }
        Ok(x)
    }

    /// One Krylov step, unless it breaks down. On the top level it minimises the residual.
    fn step(
        &self,
        depth: usize,
        x: &mut [f64],
        residual: &mut [f64],
        earlier: &mut Vec<Direction>,
    ) -> bool {
        let Level { flows, weights, .. } = &self.0[depth];
        let mut change = self.cycle(depth, residual);
        let mut effect: Vec<_> = (0..x.len()).map(|row| flows.left_side(row, &change)).collect();
        for direction in earlier.iter() {
            let overlap = dot(&direction.test, &effect) / direction.pivot;
            add(&mut change, -overlap, &direction.change);
            add(&mut effect, -overlap, &direction.effect);
        }
        let test = match depth {
            0 => effect.clone(),
            _ => change.iter().zip(weights).map(|(change, weight)| change * weight).collect(),
        };
        let pivot = dot(&test, &effect);
        let length = dot(&test, residual) / pivot;
        if !(pivot > 0.0 && length.is_finite()) {
            add(x, if earlier.is_empty() { 1.0 } else { 0.0 }, &change);
            return false;
        }
        add(x, length, &change);
        add(residual, -length, &effect);
        earlier.push(Direction { change, effect, test, pivot });
        true
    }

    /// A sweep, a correction from the next level, and a sweep back.
    fn cycle(&self, depth: usize, sides: &[f64]) -> Vec<f64> {
        let Level { flows, weights, groups, .. } = &self.0[depth];
        let mut x = vec![0.0; sides.len()];
        flows.sweep(0..x.len(), &mut x, sides);
        if let Some(next) = self.0.get(depth + 1) {
            let mut residual = vec![0.0; next.flows.len()];
            for (row, group) in groups.iter().enumerate() {
                if let &Some(group) = group {
                    residual[group] += weights[row] * (sides[row] - flows.left_side(row, &x));
                }
            }
            let change = self.correction(depth + 1, residual);
            x.iter_mut()
                .zip(groups)
                .for_each(|(x, group)| *x += group.map_or(0.0, |at| change[at]));
        }
        flows.sweep((0..x.len()).rev(), &mut x, sides);
        x
    }

    fn correction(&self, depth: usize, mut residual: Vec<f64>) -> Vec<f64> {
        if !self.0[depth].is_repeated {
            return self.cycle(depth, &residual);
        }
        let (mut x, mut directions) = (vec![0.0; residual.len()], Vec::new());
        if self.step(depth, &mut x, &mut residual, &mut directions) {
            self.step(depth, &mut x, &mut residual, &mut directions);
        }
        x
    }
}

/// Four sums side by side, as the compiler may not reorder one.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums = a
        .iter()
        .zip(b)
        .fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|at| sums[at] + a[at] * b[at]));
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += factor * entry);
}
