//! What is left of a board: the sets that can still be completed, less what is already owned.
//!
//! A set is *live* for a player while the other has none of it, and he has the turns to finish it. Its *need*
//! is what he lacks of it, and a need of one element is a *threat*. In tic-tac-toe, after x at 0 and o at 4,
//! the first player's needs are {1, 2}, {3, 6}, {2, 5, 8} and {6, 7, 8}.

use super::claims::{Layers, Seat, UNLIMITED};
use super::sparse::Sparse;
use super::{ClaimedElements, PositionalGame, PositionalRules, unbounded};
use crate::Result;
use crate::games::positional::hypergraph::Pattern;
use crate::plan::{Charge, Meter};
use crate::structures::{Bits, Wide};

const WHAT: &str = "the sets of the board";
/// On a board of more elements, a dense set no longer fits in place.
const MOST_DENSE: usize = 256;
/// Potentials are summed in floating point, and then raised by far more than any rounding error.
pub(super) const ROUNDING: f64 = 1.0 + 1e-6;

/// The sets of a board, in the narrowest words that hold them.
pub(super) enum Sets {
    Word(Vec<u64>),
    Double(Vec<u128>),
    Wide(Vec<Wide>),
    Sparse(Vec<Sparse>),
    /// The copies of a pattern in the infinite complete graph, which are found when needed.
    Unbounded(Pattern),
}

impl Sets {
    pub fn pack(list: &[Vec<usize>], elements: usize, meter: &Meter) -> Result<Self> {
        fn pack<B: Bits>(list: &[Vec<usize>], meter: &Meter) -> Result<Vec<B>> {
            list.iter().map(|set| meter.tick(1).map(|()| B::of(set.iter().copied()))).collect()
        }
        meter
            .charge()
            .set(Self::bytes(list.len(), list.iter().map(Vec::len).max(), elements), WHAT)?;
        Ok(match elements {
            0..=64 => Self::Word(pack(list, meter)?),
            65..=128 => Self::Double(pack(list, meter)?),
            129..=MOST_DENSE => Self::Wide(pack(list, meter)?),
            _ => Self::Sparse(pack(list, meter)?),
        })
    }

    /// What a search needs for the board, the live sets of two players, and two rows for each element.
    fn bytes(sets: usize, largest: Option<usize>, elements: usize) -> u64 {
        let row_bytes = match elements {
            0..=128 => 16,
            129..=MOST_DENSE => 56 + elements as u64 / 8,
            _ => Sparse::bytes(largest.unwrap_or(0), elements),
        };
        (3 * sets as u64 + 2 * elements as u64) * row_bytes
    }

    /// The charge to hold while the board is searched.
    pub fn charge(&self, elements: usize, meter: &Meter) -> Result<Charge> {
        let bytes = match self {
            Self::Word(sets) => Self::bytes(sets.len(), None, elements),
            Self::Double(sets) => Self::bytes(sets.len(), None, elements),
            Self::Wide(sets) => Self::bytes(sets.len(), None, elements),
            Self::Sparse(sets) => {
                Self::bytes(sets.len(), sets.iter().map(Bits::len).max(), elements)
            }
            Self::Unbounded(_) => 0,
        };
        let mut charge = meter.charge();
        charge.set(bytes, WHAT).map(|()| charge)
    }

    /// How many sets the mover completes by claiming an element.
    pub fn completed(&self, at: &ClaimedElements, element: usize) -> usize {
        fn count<B: Bits>(sets: &[B], at: &ClaimedElements, element: usize) -> usize {
            let [mine, theirs] = [at.mover, !at.mover].map(|seat| held::<B>(at, seat));
            let (mine, last) = (mine.minus(&theirs), B::single(element));
            sets.iter().filter(|set| set.contains(element) && set.minus(&mine) == last).count()
        }
        match self {
            Self::Word(sets) => count(sets, at, element),
            Self::Double(sets) => count(sets, at, element),
            Self::Wide(sets) => count(sets, at, element),
            Self::Sparse(sets) => count(sets, at, element),
            Self::Unbounded(pattern) => {
                let mut after = at.clone();
                after.layers.insert(at.mover as usize, element);
                unbounded::needs::<u64>(pattern, &after, at.mover, 0).len()
            }
        }
    }
}

pub(super) fn union<'a, B: Bits>(sets: impl IntoIterator<Item = &'a B>) -> B {
    let mut all = B::default();
    sets.into_iter().for_each(|set| all.insert_all(set));
    all
}

pub(super) fn held<B: Bits>(at: &ClaimedElements, seat: Seat) -> B {
    B::of(at.layers.members(seat as usize))
}

/// A set of elements on a board of up to 128.
pub(super) trait Word: Bits + Copy + Into<u128> {
    fn without_first(self) -> Self;
}

impl Word for u64 {
    #[inline]
    fn without_first(self) -> Self {
        self & self.wrapping_sub(1)
    }
}

impl Word for u128 {
    #[inline]
    fn without_first(self) -> Self {
        self & self.wrapping_sub(1)
    }
}

/// Evaluates an expression on the sets of a board, if they are [`Word`]s.
macro_rules! with_words {
    ($game:expr, $sets:ident => $body:expr) => {
        match &$game.board.sets {
            $crate::games::positional::live::Sets::Word($sets) => Some($body),
            $crate::games::positional::live::Sets::Double($sets) => Some($body),
            _ => None,
        }
    };
}
pub(super) use with_words;

/// Evaluates an expression on the [`Live`] sets of a position, whatever their width.
macro_rules! with_live {
    ($game:expr, $at:expr, $live:ident => $body:expr) => {{
        use $crate::games::positional::live::{Live, Sets};
        match &$game.board.sets {
            Sets::Word(sets) => Live::listed($game, $at, sets).apply(|$live| $body),
            Sets::Double(sets) => Live::listed($game, $at, sets).apply(|$live| $body),
            Sets::Wide(sets) => Live::listed($game, $at, sets).apply(|$live| $body),
            Sets::Sparse(sets) => Live::listed($game, $at, sets).apply(|$live| $body),
            Sets::Unbounded(pattern) => {
                let end = $crate::games::positional::unbounded::horizon(pattern, $at);
                $crate::structures::by_width!(end, B => {
                    Live::<B>::unbounded($game, $at, pattern, end).apply(|$live| $body)
                })
            }
        }
    }};
}
pub(super) use with_live;

pub(super) struct Live<'a, B> {
    pub game: &'a PositionalGame,
    pub at: &'a ClaimedElements,
    /// For each seat, what it lacks of each set that it can still complete in time.
    pub needs: [Vec<B>; 2],
    /// For each seat, the union of those sets, with the elements that it owns. Only [`listed`](Self::listed) fills it.
    useful: [B; 2],
    /// Every element in `needs` is below this.
    pub end: usize,
    /// Whether `needs` has every live set, and not just one of each kind.
    pub is_complete: bool,
}

impl PositionalGame {
    /// The most elements that each seat can still add to a set.
    pub(super) fn reach(&self, at: &ClaimedElements) -> [usize; 2] {
        let (free, bias) = (self.free_count(at), self.rules.bias());
        let [mut owner, mut rival] = match self.rules {
            PositionalRules::WaiterClient(q) => [free / q.saturating_add(1), 0],
            PositionalRules::ClientWaiter(_) => [free, 0],
            _ => bias.shares(at.mover, at.left as usize, free),
        };
        if at.turns != UNLIMITED {
            let is_under_way = at.mover == Seat::Owner;
            let whole_turns = at.turns.saturating_sub(is_under_way.into()) as usize;
            let now = if is_under_way { at.left as usize } else { 0 };
            owner = owner.min(whole_turns.saturating_mul(bias.claims[0]).saturating_add(now));
            rival = rival.min(whole_turns);
        }
        [owner, if self.rules.is_symmetric() { rival } else { 0 }]
    }
}

impl<'a, B: Bits> Live<'a, B> {
    pub fn listed(game: &'a PositionalGame, at: &'a ClaimedElements, sets: &[B]) -> Self {
        let (held, reach) = (Seat::BOTH.map(|seat| held::<B>(at, seat)), game.reach(at));
        let mut useful = [B::default(), B::default()];
        let needs = [0, 1].map(|seat| {
            let sets = if reach[seat] == 0 { &[] } else { sets };
            let mut needs = Vec::with_capacity(sets.len().min(256));
            for set in sets.iter().filter(|set| !set.intersects(&held[1 - seat])) {
                let need = set.minus(&held[seat]);
                if !need.is_empty() && need.len() <= reach[seat] {
                    useful[seat].insert_all(set);
                    needs.push(need);
                }
            }
            needs
        });
        Self { game, at, needs, useful, end: game.board.elements, is_complete: true }
    }

    /// Maker's live sets, even those that he has too few turns for, as a zone gives him elements without turns.
    pub fn ignoring_turns(game: &'a PositionalGame, at: &'a ClaimedElements, sets: &[B]) -> Self
    where
        B: Word,
    {
        let [maker, breaker] = Seat::BOTH.map(|seat| held::<B>(at, seat));
        let (mut needs, mut count) = (sets.to_vec(), 0);
        // A branch here would be guessed wrong half of the time.
        for set in sets {
            needs[count] = set.minus(&maker);
            count += usize::from(!set.intersects(&breaker));
        }
        needs.truncate(count);
        let (needs, end) = ([needs, Vec::new()], game.board.elements);
        Self { game, at, needs, useful: Default::default(), end, is_complete: true }
    }

    pub fn unbounded(
        game: &'a PositionalGame,
        at: &'a ClaimedElements,
        of: &Pattern,
        end: usize,
    ) -> Self {
        let reach = game.reach(at);
        let needs = Seat::BOTH.map(|seat| unbounded::needs(of, at, seat, reach[seat as usize]));
        Self { game, at, needs, useful: Default::default(), end, is_complete: false }
    }

    #[inline]
    pub fn apply<T>(self, question: impl FnOnce(&Self) -> T) -> T {
        question(&self)
    }

    pub fn of(&self, seat: Seat) -> &[B] {
        &self.needs[seat as usize]
    }

    /// The elements that would each complete a set.
    pub fn threats(&self, seat: Seat) -> B {
        self.in_needs_of_size(seat, 1)
    }

    pub fn in_needs_of_size(&self, seat: Seat, size: usize) -> B {
        union(self.of(seat).iter().filter(|need| need.len() == size))
    }

    /// At least the sum of (1 + `bias`)^-size over the needs of a seat.
    pub fn potential(&self, seat: Seat, bias: usize) -> f64 {
        super::theorems::POTENTIAL.cite();
        let weights = Weights::new(bias);
        self.of(seat).iter().map(|need| weights.of(need)).sum::<f64>() * ROUNDING
    }

    /// The position with one owner for all the elements whose owner no longer matters.
    pub fn without_dead_elements(&self) -> Layers {
        let (mut layers, rules) = (self.at.layers.clone(), self.game.rules);
        // A player who must move is glad of a spare element.
        let keeps_spares =
            matches!(rules, PositionalRules::Avoidance | PositionalRules::AvoiderEnforcer(_));
        let useful = self.useful[0].or(&self.useful[1]);
        for element in (0..self.end).filter(|&element| !useful.contains(element)) {
            if keeps_spares && layers.is_free(element) {
                continue;
            }
            layers.forfeit(element);
            if rules.is_symmetric() {
                layers.insert(Seat::Owner as usize, element);
            }
        }
        layers
    }
}

/// The powers of a ratio, which in a potential is 1 / (1 + bias).
pub(super) struct Weights {
    powers: [f64; 16],
}

impl Weights {
    pub fn new(bias: usize) -> Self {
        Self::powers_of(1.0 / (bias as f64 + 1.0))
    }

    pub fn powers_of(ratio: f64) -> Self {
        let mut powers = [1.0; 16];
        (1..powers.len()).for_each(|size| powers[size] = powers[size - 1] * ratio);
        Self { powers }
    }

    #[inline]
    pub fn of(&self, need: &impl Bits) -> f64 {
        let size = need.len();
        self.powers.get(size).copied().unwrap_or_else(|| self.powers[1].powi(size as i32))
    }
}
