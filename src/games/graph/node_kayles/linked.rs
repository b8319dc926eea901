//! Node-Kayles on two graphs joined by a long path.
//!
//! Every piece that still holds some of the path is a stump of each end, with a length between
//! them. So there is one sequence of nimbers for each pair of stumps, and they are filled together.
//!
//! A checkpoint holds a tape of every stump number and nimber, so their order is part of its format.

use hashbrown::HashMap;
use num_integer::lcm;

use super::NodeKayles;
use crate::budget::{Charge, MeteredVec};
use crate::engine::journal::{InnerGames, StoredTable, Tape};
use crate::engine::{Context, Engine};
use crate::kit::graph::Forest;
use crate::kit::heap::Repeat;
use crate::sort::StableSort;
use crate::structures::{Adjacency, Graph, Labelling, VertexSet};
use crate::{Citation, Error, Period, Result, Ruleset};

const PERIODIC: Citation = Citation::ours(
    "If the nimbers of all pairs of stumps repeat for long enough, they repeat for ever",
);

const WHAT: &str = "the table of linked graphs";
/// A shorter path is left to search, and so is one under `LONG` whose ends have `MANY` stumps.
const SHORT: u64 = 16;
const LONG: u64 = 1000;
const MANY: usize = 200;
/// The steps spent in looking for a period, unless the table can reach the length asked for.
const PATIENCE: u64 = 1 << 35;
const REACHABLE: u64 = 1 << 20;

/// A move in a stump: the nimber of what falls off, and what stays on the path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    fallen: u32,
    stump: usize,
    /// The root was picked, so the next vertex along goes too.
    shortens: bool,
}

/// What is left of an end that hangs together with its root. Stump 0 is nothing at all.
#[derive(Default)]
struct Stump {
    vertices: VertexSet,
    /// The nimber once the root is gone.
    rootless: u32,
    cuts: Vec<Cut>,
}

/// A rooted graph, as far as possible up to isomorphism.
#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Tree(Forest),
    Other(Adjacency),
}

struct End<'a> {
    game: NodeKayles,
    engine: Engine<NodeKayles>,
    stumps: Vec<Stump>,
    numbers: HashMap<Shape, usize>,
    /// The nimber of the components that the root is not in.
    apart: u32,
    charge: Charge,
    cx: &'a Context,
}

impl<'a> End<'a> {
    /// `None` if there are more than `most` stumps. Stump 1 is the one that play starts with.
    fn explore(
        graph: &Graph,
        most: usize,
        inner_games: &InnerGames,
        tape: &mut Tape,
        cx: &'a Context,
    ) -> Result<Option<Self>> {
        graph.adjacency_within(&cx.meter)?;
        let game = NodeKayles::new(graph);
        let journal = inner_games.journal(
            format_args!("node-kayles({graph})"),
            |left: &VertexSet| left.iter().map(|v| v as u32).collect(),
            |list| Some(list.iter().map(|&v| v as usize).collect()),
        );
        let (engine, charge) = (Engine::new(&game, journal, cx), cx.meter.charge());
        let stumps = vec![Stump::default()];
        let mut end = Self { game, engine, stumps, numbers: HashMap::new(), apart: 0, charge, cx };
        end.apart = end.cut(&graph.vertices(), false, tape)?.fallen;
        let mut done = 1;
        while let Some(Stump { vertices, .. }) = end.stumps.get(done) {
            if end.stumps.len() > most {
                return Ok(None);
            }
            let (vertices, mut cuts) = (vertices.clone(), Vec::new());
            for v in vertices.iter() {
                cuts.push(end.cut(&end.game.play(&vertices, &v), v == 0, tape)?);
            }
            cuts.stable_sort_by(Ord::cmp);
            cuts.dedup();
            let rootless = tape.step(|| end.nimber(&vertices.without([0])))?;
            tape.offer();
            end.stumps[done] = Stump { vertices, rootless, cuts };
            done += 1;
        }
        Ok(Some(end))
    }

    fn nimber(&mut self, at: &VertexSet) -> Result<u32> {
        let nimber = self.engine.nimber(&self.game, at, self.cx)?;
        Ok(nimber.to_u64().expect("a nimber is at most the number of vertices") as u32)
    }

    fn cut(&mut self, left: &VertexSet, shortens: bool, tape: &mut Tape) -> Result<Cut> {
        // A stump that is new must be entered, whatever the tape says.
        let (stump, fallen) = match tape.peek() {
            Some(known) if (known as usize) < self.stumps.len() => (known as usize, None),
            _ => self.stump(left).map(|(stump, rest)| (stump, Some(rest)))?,
        };
        tape.step(|| Ok(stump as u32))?;
        let fallen = tape.step(|| {
            let fallen = fallen.map_or_else(|| self.stump(left).map(|(_, rest)| rest), Ok)?;
            self.nimber(&fallen)
        })?;
        Ok(Cut { fallen, stump, shortens })
    }

    /// The number of the stump among some vertices, and the other vertices.
    fn stump(&mut self, left: &VertexSet) -> Result<(usize, VertexSet)> {
        let graph = self.game.graph.adjacency()?;
        if !left.contains(0) {
            return Ok((0, left.clone()));
        }
        let held = graph.components(left.iter()).swap_remove(0);
        let own = graph.induced(&held);
        let bytes = 256 + 64 * own.len() + 8 * own.edge_count();
        let next = self.stumps.len();
        let stump = *self.numbers.entry(shape(own, self.cx)?).or_insert(next);
        if stump == next {
            self.charge.add(bytes, WHAT)?;
            self.stumps
                .push(Stump { vertices: held.iter().copied().collect(), ..Stump::default() });
        }
        Ok((stump, left.without(held)))
    }

    /// The numbers of the stumps, each after all that it can be cut to.
    fn upwards(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.stumps.len());
        order.stable_sort_by_key(|&stump| self.stumps[stump].vertices.len());
        order
    }
}

/// For a connected graph with root 0.
fn shape(graph: Adjacency, cx: &Context) -> Result<Shape> {
    if graph.edge_count() < graph.len() {
        return Forest::rooted(&graph, &[0], &cx.meter).map(Shape::Tree);
    }
    cx.meter.check()?;
    let colors: Vec<_> = (0..graph.len()).map(|v| u32::from(v > 0)).collect();
    if graph.len() > Labelling::MAX_VERTICES {
        return Ok(Shape::Other(graph));
    }
    let labelling = Labelling::metered(&colors, graph.edges(), &cx.meter)?;
    Ok(Shape::Other(graph.renamed(&labelling.new_names())))
}

struct Table<'a> {
    ends: [End<'a>; 2],
    /// For each pair of stumps, the nimber by the number of edges between their roots. A stump
    /// at length 0 from nothing stands for that stump without its root.
    rows: MeteredVec<MeteredVec<u32>>,
    /// The pairs, each after all that it depends on.
    order: Vec<[usize; 2]>,
    terms: usize,
}

impl<'a> Table<'a> {
    fn new(
        left: &Graph,
        right: &Graph,
        most: usize,
        inner_games: &InnerGames,
        tape: &mut Tape,
        cx: &'a Context,
    ) -> Result<Option<Self>> {
        let Some(left) = End::explore(left, most, inner_games, tape, cx)? else { return Ok(None) };
        let Some(mut right) = End::explore(right, most, inner_games, tape, cx)? else {
            return Ok(None);
        };
        let pairs = left.stumps.len().saturating_mul(right.stumps.len());
        right.charge.add(pairs.saturating_mul(size_of::<[usize; 2]>()), WHAT)?;
        let mut rows = MeteredVec::new(&cx.meter, WHAT);
        rows.reserve_total(pairs as u64)?;
        for (a, b) in left.stumps.iter().flat_map(|a| right.stumps.iter().map(move |b| (a, b))) {
            rows.push(MeteredVec::filled(&cx.meter, WHAT, 1, a.rootless ^ b.rootless)?)?;
        }
        let inner = right.upwards();
        let order = left.upwards().into_iter().flat_map(|a| inner.iter().map(move |&b| [a, b]));
        Ok(Some(Self { order: order.collect(), ends: [left, right], rows, terms: 1 }))
    }

    fn index(&self, [a, b]: [usize; 2]) -> usize {
        a * self.ends[1].stumps.len() + b
    }

    fn row(&self, pair: [usize; 2]) -> &[u32] {
        &self.rows[self.index(pair)]
    }

    /// The nimber of the whole graph, at a length that the table has.
    fn whole(&self, length: usize) -> u64 {
        (self.row([1, 1])[length] ^ self.ends[0].apart ^ self.ends[1].apart).into()
    }

    fn extend(&mut self, terms: usize, tape: &mut Tape) -> Result<()> {
        let mut seen = Vec::new();
        for length in self.terms..terms {
            for at in 0..self.order.len() {
                let (pair, index) = (self.order[at], self.index(self.order[at]));
                let nimber = tape.step(|| {
                    self.ends[0].cx.meter.tick(length as u64)?;
                    Ok(self.mex(pair, length, &mut seen))
                })?;
                self.rows[index].push(nimber)?;
            }
            self.terms = length + 1;
            tape.offer();
        }
        Ok(())
    }

    fn mex(&self, pair @ [a, b]: [usize; 2], length: usize, seen: &mut Vec<bool>) -> u32 {
        let cuts = [&self.ends[0].stumps[a].cuts, &self.ends[1].stumps[b].cuts];
        seen.clear();
        seen.resize(length + cuts[0].len() + cuts[1].len(), false);
        let mut mark = |nimber: u32| seen.get_mut(nimber as usize).map(|seen| *seen = true);
        let (left, right) = (&self.row([a, 0])[..length - 1], &self.row([0, b])[..length - 1]);
        for (left, right) in left.iter().zip(right.iter().rev()) {
            mark(left ^ right);
        }
        for (side, cut) in (0..2).flat_map(|side| cuts[side].iter().map(move |cut| (side, cut))) {
            let mut after = pair;
            after[side] = cut.stump;
            mark(cut.fallen ^ self.row(after)[length - usize::from(cut.shortens)]);
        }
        seen.iter().take_while(|&&seen| seen).count() as u32
    }

    /// As for octal games: if every sequence repeats up to twice the preperiod and period, and a
    /// margin for what a move takes, each longer piece has the options of one a period shorter.
    fn proved(&self) -> Option<Repeat> {
        let mut all = Repeat { preperiod: 1, period: 1 };
        for row in self.rows.iter() {
            let one = Repeat::find(self.terms / 2, self.terms, |length| row[length].into())?;
            all = Repeat {
                preperiod: all.preperiod.max(one.preperiod),
                period: lcm(all.period, one.period),
            };
            if 2 * (all.preperiod + all.period) + 8 >= self.terms {
                return None;
            }
        }
        Some(all.least(|length| self.whole(length)))
    }

    /// Extends the table until it proves a period or holds `length`.
    fn seek(&mut self, length: u64, tape: &mut Tape) -> Result<Option<Repeat>> {
        while self.terms as u64 <= length {
            let steps = (self.terms as u64).pow(2).saturating_mul(self.rows.len() as u64) / 2;
            if steps > PATIENCE && length > REACHABLE {
                let terms = self.terms;
                return Err(Error::unsupported(format!("lengths below {terms} prove no period")));
            }
            let terms = (self.terms + self.terms / 4 + 64) as u64;
            self.extend(terms.min(length.saturating_add(1)) as usize, tape)?;
            if let Some(repeat) = self.proved() {
                return Ok(Some(repeat));
            }
        }
        Ok(None)
    }
}

/// The nimber of `linked(left, right, length)`, unless search is the better way.
pub(super) fn nimber(
    left: &Graph,
    right: &Graph,
    length: u64,
    inner_games: &InnerGames,
    cx: &Context,
) -> Result<Option<u64>> {
    let most = match length {
        ..SHORT => return Ok(None),
        SHORT..LONG => MANY,
        _ => usize::MAX,
    };
    let mut tape = Tape::new(inner_games.table(format_args!("linked({left},{right})")), &cx.meter)?;
    let nimber = Table::new(left, right, most, inner_games, &mut tape, cx).and_then(|table| {
        let Some(mut table) = table else { return Ok(None) };
        let length = match table.seek(length, &mut tape)? {
            Some(repeat) => from_one(repeat).reduce(&length.into()),
            None => length,
        };
        Ok(Some(table.whole(length as usize)))
    });
    tape.settle(nimber)
}

pub(super) fn period(left: &Graph, right: &Graph, cx: &Context) -> Result<Period> {
    let tape = &mut Tape::new(StoredTable::default(), &cx.meter)?;
    let table = Table::new(left, right, usize::MAX, &InnerGames::default(), tape, cx)?;
    let repeat = table.expect("stumps are not limited").seek(u64::MAX, tape)?;
    Ok(from_one(repeat.expect("no table holds every length")))
}

fn from_one(repeat: Repeat) -> Period {
    PERIODIC.cite();
    Repeat { preperiod: repeat.preperiod.max(1), ..repeat }.into()
}
