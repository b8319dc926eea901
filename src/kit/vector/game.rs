//! The rules of a game on a fixed number of heaps.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::cone::{Cone, Vector, options};
use super::frame::Row;
use super::heaps::MAX_HEAPS;
use crate::budget::MeteredMap;
use crate::sort::StableSort;
use crate::structures::Heaps;
use crate::structures::Words;
use crate::{Error, GameId, Impartial, Moves, Plan, Result, Ruleset};

/// The most entries of all vectors, once they are put in every order. They take about 10 MB.
const MAX_ENTRIES: usize = 1 << 19;

/// Sets a bit for each cell of a row at which play has ended.
type Ends = dyn Fn(&Row, &mut [u64]) + Send + Sync;
type Extra = dyn Fn(&[u64], &mut Visit<'_>) + Send + Sync;
type Visit<'a> = dyn FnMut(&[u64]) + 'a;

/// An impartial game of your own on a fixed number of heaps, whose moves are vectors.
///
/// A vector says what a move takes from each heap. A negative entry adds tokens, but the total must
/// fall. A position is a [`Heaps`], and a move is the row that it leaves.
///
/// ```
/// use grundy::heap::{Heaps, VectorGame};
/// use grundy::{Outcome, Solver};
///
/// // Maharaja Nim: a queen that may also jump like a knight.
/// let maharaja = VectorGame::new().rays([[1, 0], [0, 1], [1, 1]]).steps([[1, 2], [2, 1]]);
/// let mut solver = Solver::new(maharaja);
/// assert_eq!(solver.outcome(&Heaps::from([7, 10]))?, Outcome::P);
///
/// let table = solver.nimber_table([100, 100])?;
/// assert_eq!(table.get([4, 5]), Some(0));
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Cost
///
/// Every position below the one asked about is solved, but no move is tried by itself: a ray or a set
/// costs about as much as a step. Outcomes and small nimbers are found for 64 positions at a time.
///
/// # Errors
///
/// The methods that state rules never fail. Every question refuses rules that do not agree on the
/// number of heaps, of which there may be 256, or that have a move which does not lower the total.
#[doc(alias = "Wythoff", alias = "vector subtraction game", alias = "invariant game")]
#[derive(Clone, Default)]
pub struct VectorGame {
    pub(super) stated: Vec<Cone>,
    /// The length of the vectors.
    heaps: Option<usize>,
    pub(super) is_unordered: bool,
    pub(super) has_pass: bool,
    pub(super) ends: Vec<Arc<Ends>>,
    extras: Vec<Arc<Extra>>,
    flaw: Option<Error>,
    id: Option<GameId>,
    cones: Arc<OnceLock<Result<Vec<Cone>>>>,
}

/// Where the closure of [`VectorGame::options`] puts the options of a position.
pub struct VectorOptions<'a, const N: usize>(&'a mut Visit<'a>);

impl<const N: usize> VectorOptions<'_, N> {
    /// Allows the move that leaves these heaps. It must lower one, and raise none.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// // Take the smaller heap from the larger, as Euclid does: five times from 5 8.
    /// let game = VectorGame::new().options(|[x, y], options| {
    ///     if x.min(y) > 0 { options.leave(if x > y { [x - y, y] } else { [x, y - x] }) }
    /// });
    /// assert_eq!(Solver::new(game).remoteness(&[5, 8].into())?, 5);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[inline]
    pub fn leave(&mut self, heaps: [u64; N]) {
        (self.0)(&heaps);
    }
}

/// # Stating the moves
impl VectorGame {
    /// The game with no move yet.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let nim = VectorGame::new().rays([[1, 0], [0, 1]]);
    /// assert_eq!(Solver::new(nim).nimber(&[3, 5].into())?, 6);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows taking just one of these vectors.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let game = VectorGame::new().steps([[1, 3], [2, -1]]);
    /// assert_eq!(Solver::new(game).nimber(&[20, 31].into())?, 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn steps<V: AsRef<[i64]>>(self, vectors: impl IntoIterator<Item = V>) -> Self {
        vectors.into_iter().fold(self, |game, step| game.with_cone(step.as_ref(), &[]))
    }

    /// Allows taking any positive multiple of one of these vectors.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let wythoff = VectorGame::new().rays([[1, 0], [0, 1], [1, 1]]);
    /// assert_eq!(Solver::new(wythoff).nimber(&[11, 8].into())?, 17);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn rays<V: AsRef<[i64]>>(self, vectors: impl IntoIterator<Item = V>) -> Self {
        vectors.into_iter().fold(self, |game, ray| game.with_cone(ray.as_ref(), &[ray.as_ref()]))
    }

    /// Allows taking `first`, and with it any multiples, 0 included, of the `directions`. No heap may
    /// gain by one of these vectors and lose by another.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, heap::VectorGame};
    /// // Yama Nim: take two or more from one heap, and add one to the other.
    /// let yama = VectorGame::new().cone([2, -1], [[1, 0]]).in_any_order();
    /// assert_eq!(Solver::new(yama).outcome(&[40, 41].into())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn cone<V: AsRef<[i64]>>(self, first: V, directions: impl IntoIterator<Item = V>) -> Self {
        let directions = Vec::from_iter(directions);
        self.with_cone(first.as_ref(), &Vec::from_iter(directions.iter().map(V::as_ref)))
    }

    /// Allows taking any amounts, not all 0, from the heaps of one set. A set has a 1 for each heap
    /// that is in it, and a 0 for each that is not.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, heap::VectorGame};
    /// // Take from two neighbours in a row of four.
    /// let path = VectorGame::new().sets([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 1]]);
    /// assert_eq!(Solver::new(path).outcome(&[9, 0, 4, 5].into())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn sets<V: AsRef<[i64]>>(self, sets: impl IntoIterator<Item = V>) -> Self {
        sets.into_iter().fold(self, |game, set| game.with_set(set.as_ref()))
    }

    /// Allows the moves that a closure lists, for those that depend on the position. Each costs a look
    /// at the table, so state as many as you can by vectors.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// // Nim, and halve both heaps.
    /// let game = VectorGame::new().rays([[1, 0], [0, 1]]).options(|[x, y], options| {
    ///     if x + y > 0 { options.leave([x / 2, y / 2]) }
    /// });
    /// assert_eq!(Solver::new(game).nimber(&[1, 1].into())?, 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn options<const N: usize>(
        self,
        rule: impl Fn([u64; N], &mut VectorOptions<'_, N>) + Send + Sync + 'static,
    ) -> Self {
        let mut game = self.on_heaps(N, &"the closure of `options`");
        game.extras.push(Arc::new(move |at, visit| {
            rule(std::array::from_fn(|heap| at[heap]), &mut VectorOptions(visit));
        }));
        game
    }

    /// Allows no move from the positions at which `has_ended` holds. Moves may pass over them.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let queen = VectorGame::new().rays([[1, 0], [0, 1], [1, 1]]).ends_at(|[x, y]| x + y <= 2);
    /// assert_eq!(Solver::new(queen).nimber(&[40, 40].into())?, 29);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "terminal set")]
    pub fn ends_at<const N: usize>(
        self,
        has_ended: impl Fn([u64; N]) -> bool + Send + Sync + 'static,
    ) -> Self {
        let mut game = self.on_heaps(N, &"the closure of `ends_at`");
        game.ends.push(Arc::new(move |row, words| {
            let mut at: [u64; N] = std::array::from_fn(|heap| row.first[heap]);
            let step: [u64; N] = std::array::from_fn(|heap| row.step(heap));
            for (word, start) in words.iter_mut().zip((0..row.len).step_by(64)) {
                for bit in 0..64.min(row.len - start) {
                    *word |= u64::from(has_ended(at)) << bit;
                    at = std::array::from_fn(|heap| at[heap].wrapping_add(step[heap]));
                }
            }
        }));
        game
    }

    /// Allows each vector and set with its entries in any order, so that one stands for all its images.
    /// Closures are left as they are.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// // Take one token from each of two or three heaps of four.
    /// let slow = VectorGame::new().steps([[1, 1, 0, 0], [1, 1, 1, 0]]).in_any_order();
    /// assert_eq!(Solver::new(slow).nimber(&[4, 6, 7, 9].into())?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn in_any_order(self) -> Self {
        Self { is_unordered: true, cones: Arc::default(), ..self }
    }

    /// Gives positions one more heap, the last, which counts the passes that are left. Either player
    /// may use one, though not when there is no other move. Vectors and closures do not see that heap.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let mut solver = Solver::new(VectorGame::new().rays([[1, 0], [0, 1]]).with_pass());
    /// assert_eq!(solver.nimber(&[2, 2, 1].into())?, 2);
    /// assert_eq!(solver.nimber(&[2, 2, 0].into())?, 0);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn with_pass(self) -> Self {
        Self { has_pass: true, ..self }
    }

    /// Gives the game an [id](Ruleset::id), for checkpoints and certificates.
    #[must_use]
    pub fn named(self, id: impl fmt::Display) -> Self {
        Self { id: Some(GameId::new(id)), ..self }
    }
}

impl VectorGame {
    fn refuse(&mut self, rule: &dyn fmt::Display, problem: &dyn fmt::Display) {
        self.flaw.get_or_insert_with(|| Error::invalid_input(format!("{rule} {problem}")));
    }

    fn on_heaps(mut self, count: usize, rule: &dyn fmt::Display) -> Self {
        let expected = *self.heaps.get_or_insert(count);
        if count != expected {
            self.refuse(
                rule,
                &format_args!("is for {count} heaps, and the first rule for {expected}"),
            );
        } else if !(1..=MAX_HEAPS).contains(&count) {
            self.refuse(rule, &format_args!("is for {count} heaps, expected 1 to {MAX_HEAPS}"));
        }
        Self { cones: Arc::default(), ..self }
    }

    fn with_cone(mut self, first: &[i64], directions: &[&[i64]]) -> Self {
        let all = || [first].into_iter().chain(directions.iter().copied());
        for vector in all() {
            let rule = format_args!("the vector {vector:?}");
            self = self.on_heaps(vector.len(), &rule);
            let opposes = |other: &[i64]| vector.iter().zip(other).any(|(&a, &b)| a < 0 && b > 0);
            if vector.iter().map(|&amount| i128::from(amount)).sum::<i128>() <= 0 {
                let from = Heaps::from_iter(vector.iter().map(|&amount| amount.max(0) as u64));
                let to =
                    Heaps::from_iter(vector.iter().map(|&amount| amount.min(0).unsigned_abs()));
                let problem = format_args!(
                    "leads from {from:?} to {to:?}; expected a lower total, so that play ends"
                );
                self.refuse(&rule, &problem);
            } else if let Some(other) = all().find(|other| opposes(other)) {
                self.refuse(&rule, &format_args!("adds to a heap that {other:?} takes from"));
            }
        }
        let directions = directions.iter().map(|direction| Vector::new(direction)).collect();
        self.stated.push(Cone { firsts: vec![Vector::new(first)], directions });
        self
    }

    fn with_set(self, set: &[i64]) -> Self {
        let rule = format_args!("the set {set:?}");
        let mut game = self.on_heaps(set.len(), &rule);
        if !set.contains(&1) || set.iter().any(|&entry| entry != 0 && entry != 1) {
            game.refuse(&rule, &"should have a 1 for each of its heaps, and a 0 for each other");
        }
        let units = Vec::from_iter((0..set.len()).filter(|&heap| set[heap] == 1).map(Vector::unit));
        game.stated.push(Cone { firsts: units.clone(), directions: units });
        game
    }

    /// The number of heaps, without that of the passes.
    pub(super) fn plain_heaps(&self) -> usize {
        self.heaps.unwrap_or(0)
    }

    pub(super) fn has_extras(&self) -> bool {
        !self.extras.is_empty()
    }

    /// Whether a move can make a heap larger.
    pub(super) fn adds(&self) -> bool {
        self.stated.iter().flat_map(Cone::vectors).any(|it| it.0.iter().any(|entry| entry.1 < 0))
    }

    /// All the linear moves but the pass, each cone once and in order.
    pub(super) fn cones(&self) -> Result<&[Cone]> {
        let expand = || {
            let (mut cones, mut entries) = (Vec::<Cone>::new(), 0);
            for stated in &self.stated {
                let images = self.is_unordered.then(|| stated.images(self.plain_heaps()));
                let own = images.is_none().then(|| stated.renamed(&|heap| heap));
                for cone in images.into_iter().flatten().chain(own) {
                    entries +=
                        cones.push_mut(cone).vectors().map(|it| 1 + it.0.len()).sum::<usize>();
                    if entries > MAX_ENTRIES {
                        let problem =
                            format!("in every order, the vectors have over {MAX_ENTRIES} entries");
                        return Err(Error::invalid_input(problem));
                    }
                }
            }
            cones.stable_sort_by(Ord::cmp);
            cones.dedup();
            Ok(cones)
        };
        self.cones.get_or_init(expand).as_deref().map_err(Error::clone)
    }

    pub(super) fn check_heaps(&self, count: usize) -> Result<()> {
        let expected = self.plain_heaps() + usize::from(self.has_pass);
        let passes = if self.has_pass { ", of which the last counts the passes" } else { "" };
        match (&self.flaw, self.heaps) {
            (Some(flaw), _) => Err(flaw.clone()),
            (_, None) => Err(Error::invalid_input("the game has no rules yet")),
            _ if count == expected => Ok(()),
            _ => Err(Error::invalid_input(format!(
                "found {count} heaps, expected {expected}{passes}"
            ))),
        }
    }

    /// Visits the options that closures give, without the heap of passes.
    #[inline]
    pub(super) fn extra_options(&self, at: &[u64], mut visit: impl FnMut(&[u64])) -> Result<()> {
        let (at, mut stray) = (&at[..self.plain_heaps()], None);
        for extra in &self.extras {
            extra(at, &mut |left| match left != at && left.iter().zip(at).all(|(a, b)| a <= b) {
                true => visit(left),
                false => stray = Some(left.to_vec()),
            });
        }
        stray.map_or(Ok(()), |left| {
            Err(Error::invalid_input(format!(
                "the closure of `options` moves from {at:?} to {left:?}; expected a lower heap and \
                 no higher one, so that play ends"
            )))
        })
    }

    /// The rows that the moves leave, some perhaps several times.
    pub(super) fn rows_after<'a>(&'a self, at: &'a [u64]) -> Result<impl Iterator<Item = Words>> {
        let (mut has_ended, mut others) = ([0], Vec::new());
        self.ends.iter().for_each(|ends| ends(&Row::single(at), &mut has_ended));
        let cones = if has_ended == [0] { self.cones()? } else { &[] };
        let passes = &at[self.plain_heaps()..];
        if has_ended == [0] {
            self.extra_options(at, |left| {
                others.push(left.iter().chain(passes).copied().collect())
            })?;
        }
        if let &[left @ 1..=u64::MAX] = passes
            && (!others.is_empty() || options(cones, at).next().is_some())
        {
            others.push(at[..self.plain_heaps()].iter().copied().chain([left - 1]).collect());
        }
        Ok(options(cones, at).chain(others))
    }
}

impl Ruleset for VectorGame {
    type Position = Heaps;
    /// The row that the move leaves.
    type Move = Heaps;

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        self.check(at)?;
        let row =
            at.as_words().filter(|row| row.iter().try_fold(0, |a, &b| b.checked_add(a)).is_some());
        let row = row
            .ok_or_else(|| Error::unsupported("the moves of 2^64 tokens or more are not listed"))?;
        let mut listed = MeteredMap::new(out.meter());
        for left in self.rows_after(row)? {
            out.meter().tick(1)?;
            let left = Heaps::from(left.as_slice());
            if listed.get(&left).is_none() {
                listed.insert(left.clone(), (), at.heap_bytes())?;
                out.push_owning(left, at.heap_bytes())?;
            }
        }
        Ok(())
    }

    fn play(&self, _: &Heaps, left: &Heaps) -> Heaps {
        left.clone()
    }

    fn check(&self, at: &Heaps) -> Result<()> {
        self.check_heaps(at.len())
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        if self.is_symmetric() { at.sorted() } else { at }
    }

    fn heap_bytes(&self, at: &Heaps) -> usize {
        at.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        self.id.clone()
    }
}

impl Impartial for VectorGame {
    const CLAIMS_ARE_TESTED: bool = true;

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::vectors(|game: &Self, _| game.clone())
    }
}

impl fmt::Debug for VectorGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VectorGame").field("heaps", &self.plain_heaps()).finish_non_exhaustive()
    }
}

impl<const N: usize> fmt::Debug for VectorOptions<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VectorOptions").finish_non_exhaustive()
    }
}
