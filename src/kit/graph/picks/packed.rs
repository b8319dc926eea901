//! The inner game on bit sets.
//!
//! A position is a set of *points*. In an impartial game those are some vertices, numbered afresh. In a partizan
//! game, vertex v has the point 2v while it is open to Left, and 2v + 1 while it is open to Right. So Left's pick
//! of an end of a path in Col needs the point 0, and removes 0, 1 and 2.
//!
//! Two points are *linked* if a pick needs one and names the other, or needs nothing and removes both. No move
//! reaches from one component of the links into another.

use std::ops::RangeInclusive;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::endgame::Endgame;
use super::list::{Open, PickList, WHAT};
use super::symmetries::Symmetries;
use crate::budget::{Charge, Meter};
use crate::engine::theory::Theory;
use crate::kit::graph::width::Width;
use crate::plan::Forms;
use crate::rules::Refuted;
use crate::sort::StableSort;
use crate::structures::{Adjacency, Bits, VertexSet};
use crate::{Citation, Impartial, Moves, Partizan, Parts, Plan, Result, Ruleset, Side};

const SAFE_MOVES: Citation =
    Citation::ours("A value lies between one player's safe moves and all the moves of the other");
const DOMINATED: Citation = Citation::ours(
    "A move that costs its owner nothing else dominates one whose targets it takes as well",
);

/// A graph is dense if a vertex has on average one in this many others as neighbours, and four at least.
const DENSE: usize = 8;
/// While symmetries are sought, a link takes 4 bytes in the lists of a graph, and twice 8 in the search for twins.
const LINK_BYTES: u64 = 4 + 2 * 8;

/// A pick of one player, on points.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Mask<B> {
    pub needs: B,
    pub removes: B,
    pub side: Side,
}

impl<B: Bits> Mask<B> {
    #[inline]
    fn fits(&self, at: &B) -> bool {
        self.needs.is_subset(at) && self.removes.intersects(at)
    }
}

/// A pick of one point that is linked to no other point of its owner, as every pick is in Snort.
///
/// If one attack takes all that is near another, it dominates that one. For it leaves the other as a move that
/// nobody can take away, and is itself worth no more than that once the opponent has lost those points.
struct Attack<B> {
    pick: u32,
    /// The opponent's points that it removes, and all that are linked to it.
    takes: B,
    near: B,
}

pub(super) struct Packed<B> {
    /// The vertices, in increasing order.
    names: Vec<usize>,
    sides: &'static [Side],
    /// In the order of the last point that they need, and then those that need none.
    masks: Vec<Mask<B>>,
    /// Where those of each point begin, and where the rest do.
    starts: Vec<u32>,
    /// Whether each point has one pick, which needs only that point, and removes it.
    is_pick_by_point: bool,
    /// Whether some pick needs three points or more. Its links would then outlast it, and hide parts.
    has_large_picks: bool,
    links: Vec<B>,
    /// Left's points, and Right's.
    points_of: [B; 2],
    /// The points that have a move when they are alone.
    playable_alone: B,
    symmetries: Symmetries<B>,
    endgame: Option<Endgame>,
    _charge: Charge,
}

impl<B: Bits> Packed<B> {
    pub fn new(list: &PickList, names: Vec<usize>, meter: &Meter) -> Result<Self> {
        let (sides, points, mut charge) =
            (list.sides, names.len() * list.sides.len(), meter.charge());
        let mut picks = HashSet::new();
        for &vertex in &names {
            picks.extend(list.naming(vertex));
            meter.tick(1)?;
        }
        let mut picks = Vec::from_iter(picks);
        picks.sort_unstable();
        // Each mask is two sets, and is held again while symmetries are tested. Each point has its links.
        let set_bytes = size_of::<B>() + B::below(points).heap_bytes();
        let sets = 5 * picks.len() * sides.len() + points;
        charge.add(sets * set_bytes, WHAT)?;

        let mut masks = Vec::new();
        for pick in picks {
            masks.extend(sides.iter().filter_map(|&side| mask(list, &names, pick, side)));
            meter.tick(points as u64 / 16)?;
        }
        let last_need = |mask: &Mask<B>| mask.needs.members().last().unwrap_or(points);
        masks.stable_sort_by_word(&|mask| last_need(mask) as u64);
        let starts =
            (0..=points).map(|point| masks.partition_point(|it| last_need(it) < point) as u32);
        let is_of = |(point, it): (usize, &Mask<B>)| {
            it.needs == B::single(point) && it.removes.contains(point)
        };
        let is_pick_by_point = masks.len() == points && masks.iter().enumerate().all(is_of);

        let links = links(&masks, points, meter)?;
        let mut scratch = meter.charge();
        scratch.set(links.iter().map(|linked| LINK_BYTES * linked.len() as u64).sum(), WHAT)?;
        let graph = on_vertices(&links, sides.len());
        meter.check()?;
        let is_dense = 2 * graph.edge_count() >= graph.len() * (graph.len() / DENSE).max(4);
        let is_node_kayles = sides.len() == 1
            && is_pick_by_point
            && masks.iter().zip(&links).all(|(mask, links)| mask.removes == *links);
        let alone = |mask: &Mask<B>| match mask.needs.len() {
            0 => mask.removes.clone(),
            1 => mask.needs.and(&mask.removes),
            _ => B::default(),
        };
        Ok(Self {
            starts: starts.collect(),
            points_of: [0, 1].map(|side| B::of((side..points).step_by(sides.len()))),
            has_large_picks: masks.iter().any(|mask| mask.needs.len() > 2),
            playable_alone: masks.iter().fold(B::default(), |all, mask| all.or(&alone(mask))),
            symmetries: Symmetries::new(&masks, &graph, sides.len(), is_dense, meter)?,
            endgame: (is_dense && is_node_kayles)
                .then(|| Endgame::new(&graph, meter))
                .transpose()?,
            names,
            sides,
            masks,
            is_pick_by_point,
            links,
            _charge: charge,
        })
    }

    pub fn pack(&self, list: &PickList, open: Open<'_>) -> Option<B> {
        let mut at = B::default();
        for vertex in list.in_play(open) {
            let first = self.names.binary_search(&vertex).ok()? * self.sides.len();
            let open_to = (0..self.sides.len()).filter(|&side| open[side].contains(vertex));
            open_to.for_each(|side| at.insert(first + side));
        }
        Some(at)
    }

    /// The vertices that are open to one player.
    pub fn unpack(&self, at: &B, side: Side) -> VertexSet {
        let stride = self.sides.len();
        let own = at.members().filter(|point| point % stride == side as usize);
        VertexSet::from_increasing(own.map(|point| self.names[point / stride]))
    }

    /// Visits the legal picks of both players, by their numbers.
    #[inline(always)]
    fn each_pick(&self, at: &B, mut visit: impl FnMut(u32) -> Result<()>) -> Result<()> {
        if self.is_pick_by_point {
            return at.members().try_for_each(|point| visit(point as u32));
        }
        let mut try_all = |picks: std::ops::Range<u32>| {
            picks.filter(|&pick| self.masks[pick as usize].fits(at)).try_for_each(&mut visit)
        };
        at.members().try_for_each(|point| try_all(self.starts[point]..self.starts[point + 1]))?;
        try_all(self.starts[self.links.len()]..self.masks.len() as u32)
    }

    /// The same, but where it is easy only one for all twins that are in one state.
    #[inline(always)]
    fn each_distinct_pick(&self, at: &B, visit: impl FnMut(u32) -> Result<()>) -> Result<()> {
        let distinct = self.is_pick_by_point.then(|| self.symmetries.without_repeats(at)).flatten();
        self.each_pick(distinct.as_ref().unwrap_or(at), visit)
    }

    #[inline(always)]
    fn each_mask(&self, at: &B, mut visit: impl FnMut(&Mask<B>)) {
        let visit = |pick: u32| {
            visit(&self.masks[pick as usize]);
            Ok(())
        };
        self.each_pick(at, visit).expect("no visit fails");
    }

    #[inline(always)]
    fn each_part(&self, at: &B, visit: impl FnMut(B)) {
        if self.has_large_picks {
            self.parts_by_picks(at).into_iter().for_each(visit);
        } else {
            at.components(&self.links).for_each(visit);
        }
    }

    fn parts_by_picks(&self, at: &B) -> SmallVec<[B; 8]> {
        let mut parts = SmallVec::<[B; 8]>::new();
        self.each_mask(at, |mask| {
            let mut joined = mask.removes.and(at).or(&mask.needs);
            parts.retain(|part| {
                let is_apart = !part.intersects(&joined);
                (!is_apart).then(|| joined.insert_all(part));
                is_apart
            });
            parts.push(joined);
        });
        parts
    }

    /// The pick as an attack, if that is what it is now.
    #[inline(always)]
    fn attack(&self, at: &B, pick: u32, side: Side) -> Option<Attack<B>> {
        let point = Some(pick as usize).filter(|_| self.is_pick_by_point)?;
        let mut near = self.links[point].and(at);
        near.remove(point);
        let takes = self.masks[point].removes.and(&near);
        (!near.intersects(&self.points_of[side as usize])).then_some(Attack { pick, takes, near })
    }

    /// Whether no two picks rule each other out, as in a poset. Nimbers are then large, and most positions needed.
    fn is_one_way(&self) -> bool {
        let answers = |point: usize, other: usize| {
            other != point && self.masks[other].removes.contains(point)
        };
        self.is_pick_by_point
            && (0..)
                .zip(&self.masks)
                .all(|(point, it)| !it.removes.members().any(|other| answers(point, other)))
    }
}

/// A pick of one player on the points of these vertices, if it can be made there.
fn mask<B: Bits>(list: &PickList, names: &[usize], pick: usize, side: Side) -> Option<Mask<B>> {
    let point = |vertex, side: Side| {
        Some(names.binary_search(&vertex).ok()? * list.sides.len() + side as usize)
    };
    let mut needs = B::default();
    for vertex in list.needs(pick) {
        needs.insert(point(vertex, side)?);
    }
    let closed = |&to: &Side| list.closes(pick, to).filter_map(move |vertex| point(vertex, to));
    let removes = B::of(list.sides.iter().flat_map(closed));
    (list.is_for(pick, side) && !removes.is_empty()).then_some(Mask { needs, removes, side })
}

/// What each point is linked to. A point that a pick takes is linked to itself.
fn links<B: Bits>(masks: &[Mask<B>], points: usize, meter: &Meter) -> Result<Vec<B>> {
    let mut links = vec![B::default(); points];
    for Mask { needs, removes, .. } in masks {
        let (hubs, named) = (if needs.is_empty() { removes } else { needs }, needs.or(removes));
        hubs.members().for_each(|hub| links[hub].insert_all(&named));
        named.members().for_each(|point| links[point].insert_all(hubs));
        meter.tick(named.len() as u64)?;
    }
    Ok(links)
}

/// The graph in which two vertices are neighbours if any of their points are linked.
fn on_vertices<B: Bits>(links: &[B], stride: usize) -> Adjacency {
    let mut edges = Vec::new();
    for (point, linked) in links.iter().enumerate() {
        let (vertex, others) = (point / stride, linked.members().map(|other| other / stride));
        edges.extend(
            others.take_while(|&other| other < vertex).map(|other| (other as u32, vertex as u32)),
        );
    }
    Adjacency::new(links.len() / stride, &edges)
}

impl<B: Bits> Ruleset for Packed<B> {
    type Position = B;
    /// The number of a mask.
    type Move = u32;

    #[inline]
    fn moves(&self, at: &B, out: &mut Moves<u32>) -> Result<()> {
        self.each_distinct_pick(at, |pick| out.push(pick))
    }

    #[inline]
    fn play(&self, at: &B, &pick: &u32) -> B {
        at.minus(&self.masks[pick as usize].removes)
    }

    #[inline]
    fn canonical(&self, at: B) -> B {
        self.symmetries.least(at)
    }

    #[inline]
    fn heap_bytes(&self, at: &B) -> usize {
        at.heap_bytes()
    }
}

impl<B: Width> Impartial for Packed<B> {
    const CLAIMS_ARE_TESTED: bool = true;

    #[inline]
    fn split(&self, at: B, out: &mut Parts<B>) {
        self.each_part(&at, |part| out.push(part));
    }

    #[inline]
    fn reduce(&self, at: B, out: &mut Parts<B>) {
        self.each_part(&at, |part| {
            let second = part.members().nth(1);
            match second {
                None => out.push_nim_heap(part.intersects(&self.playable_alone).into()),
                Some(_) => out.push(part),
            }
        });
    }

    #[inline]
    fn effort(&self, part: &B) -> u64 {
        (part.len() as u64).saturating_pow(4)
    }

    #[inline]
    fn endgame(&self, part: &B, nimber: Option<u32>, refuted: u32) -> Option<Refuted> {
        self.endgame.as_ref()?.search(part, nimber, refuted)
    }

    fn plan(&self) -> Plan<Self> {
        if self.is_one_way() { plan() } else { plan().pruned() }
    }
}

fn plan<B: Width, T: Theory<Packed<B>>>() -> Plan<Packed<B>, T> {
    B::plan().threads()
}

impl<B: Width> Partizan for Packed<B> {
    const CLAIMS_ARE_TESTED: bool = true;

    #[inline]
    fn owner(&self, _: &B, &pick: &u32) -> Side {
        self.masks[pick as usize].side
    }

    #[inline]
    fn candidate_moves(&self, at: &B, side: Side, out: &mut Moves<u32>) -> Result<()> {
        let mut attacks = SmallVec::<[Attack<B>; 32]>::new();
        self.each_distinct_pick(at, |pick| {
            if self.owner(at, &pick) != side {
                return Ok(());
            }
            let Some(attack) = self.attack(at, pick, side) else { return out.push(pick) };
            if !attacks.iter().any(|it| attack.near.is_subset(&it.takes)) {
                attacks.retain(|it| !it.near.is_subset(&attack.takes));
                attacks.push(attack);
            }
            out.meter().tick(attacks.len() as u64 / 16)
        })?;
        DOMINATED.cite();
        out.extend(attacks.iter().map(|attack| attack.pick))
    }

    #[inline]
    fn split(&self, at: B, out: &mut Parts<B>) {
        self.each_part(&at, |part| out.push(part));
    }

    #[inline]
    fn negative(&self, at: &B) -> Option<B> {
        self.symmetries.negative(at)
    }

    // No pick is made twice, and none becomes legal again. So a player can count on those picks, taken
    // one after another, that no present pick of the other disturbs.
    #[inline]
    fn known_bounds(&self, at: &B) -> RangeInclusive<i64> {
        SAFE_MOVES.cite();
        let (mut most, mut safe, mut undisturbed) = ([0; 2], [0; 2], [at.clone(), at.clone()]);
        self.each_mask(at, |Mask { removes, side, .. }| {
            most[*side as usize] += 1;
            undisturbed[!*side as usize] = undisturbed[!*side as usize].minus(removes);
        });
        self.each_mask(&undisturbed[0].or(&undisturbed[1]), |mask| {
            let left = &mut undisturbed[mask.side as usize];
            if mask.fits(left) {
                *left = left.minus(&mask.removes);
                safe[mask.side as usize] += 1;
            }
        });
        safe[0] - most[1]..=most[0] - safe[1]
    }

    #[inline]
    fn effort(&self, part: &B) -> u64 {
        part.len() as u64
    }

    fn plan(&self) -> Plan<Self, Forms> {
        plan()
    }
}
