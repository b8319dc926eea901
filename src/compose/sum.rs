//! The disjunctive sum of two different games.

use crate::engine::impartial::{Context, Dispatch, Route};
use crate::{Convention, GameId, Impartial, Listed, Moves, Nimber, Plan, Result, Ruleset};

/// Two games side by side: a move is made in one of them. Nest it for more.
///
/// In normal play each game is solved alone, by its own theorems and plan.
///
/// ```
/// # use grundy::{FnGame, Solver, Sum, SumMove, heap::{HeapMove, Heaps, Nim}};
/// let countdown = FnGame::new(|&n: &u32| n.checked_sub(1));
/// let mut solver = Solver::new(Sum::new(Nim, countdown));
/// let start = (Heaps::from(1_000_000), 7);
/// assert_eq!(solver.nimber(&start)?, 1_000_001);
/// assert_eq!(solver.winning_moves(&start)?, [SumMove::First(HeapMove::new(0, 1))]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "disjunctive sum")]
#[derive(Clone, Debug)]
pub struct Sum<A, B> {
    first: A,
    second: B,
}

/// A move in one of the two games of a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SumMove<A, B> {
    /// A move in the first game.
    First(A),
    /// A move in the second game.
    Second(B),
}

impl<A, B> Sum<A, B> {
    /// The sum, whose positions are pairs.
    pub fn new(first: A, second: B) -> Self {
        Self { first, second }
    }
}

impl<A: Ruleset, B: Ruleset> Ruleset for Sum<A, B> {
    type Position = (A::Position, B::Position);
    type Move = SumMove<A::Move, B::Move>;

    fn moves(&self, (a, b): &Self::Position, out: &mut Moves<Self::Move>) -> Result<()> {
        out.extend_from(&self.first, a, SumMove::First)?;
        out.extend_from(&self.second, b, SumMove::Second)
    }

    fn play(&self, (a, b): &Self::Position, mv: &Self::Move) -> Self::Position {
        match mv {
            SumMove::First(mv) => (self.first.play(a, mv), b.clone()),
            SumMove::Second(mv) => (a.clone(), self.second.play(b, mv)),
        }
    }

    fn check(&self, (a, b): &Self::Position) -> Result<()> {
        self.first.check(a).and_then(|()| self.second.check(b))
    }

    fn canonical(&self, (a, b): Self::Position) -> Self::Position {
        (self.first.canonical(a), self.second.canonical(b))
    }

    fn is_legal(&self, at @ (a, b): &Self::Position, mv: &Self::Move) -> Result<bool> {
        self.check(at)?;
        match mv {
            SumMove::First(mv) => self.first.is_legal(a, mv),
            SumMove::Second(mv) => self.second.is_legal(b, mv),
        }
    }

    fn heap_bytes(&self, (a, b): &Self::Position) -> usize {
        self.first.heap_bytes(a) + self.second.heap_bytes(b)
    }

    fn id(&self) -> Option<GameId> {
        GameId::of_parts("sum", [self.first.id(), self.second.id()])
    }
}

impl<A, B> Impartial for Sum<A, B>
where
    A: Impartial<Position: Send> + 'static,
    B: Impartial<Position: Send> + 'static,
{
    fn plan(&self) -> Plan<Self> {
        Plan::route(Summands(None))
    }
}

/// The tables of the two games.
struct Summands<A: Impartial, B: Impartial>(Option<(Dispatch<A>, Dispatch<B>)>);

impl<A: Impartial, B: Impartial> Summands<A, B> {
    /// `None` in misère play, where the games cannot be solved apart.
    fn tables(
        &mut self,
        game: &Sum<A, B>,
        cx: &Context,
    ) -> Option<&mut (Dispatch<A>, Dispatch<B>)> {
        let empty = || (Dispatch::new(&game.first, cx), Dispatch::new(&game.second, cx));
        (cx.convention == Convention::Normal).then(|| self.0.get_or_insert_with(empty))
    }
}

impl<A, B> Route<Sum<A, B>> for Summands<A, B>
where
    A: Impartial<Position: Send>,
    B: Impartial<Position: Send>,
{
    fn nimber(
        &mut self,
        game: &Sum<A, B>,
        (a, b): &(A::Position, B::Position),
        cx: &Context,
    ) -> Result<Option<Nimber>> {
        let Some((first, second)) = self.tables(game, cx) else { return Ok(None) };
        Ok(Some(first.nimber(&game.first, a, cx)? ^ second.nimber(&game.second, b, cx)?))
    }

    fn moves_to(
        &mut self,
        game: &Sum<A, B>,
        (a, b): &(A::Position, B::Position),
        value: &Nimber,
        out: &mut Moves<SumMove<A::Move, B::Move>>,
        cx: &Context,
    ) -> Result<Listed> {
        let Some((first, second)) = self.tables(game, cx) else { return Ok(Listed::Partly) };
        let target = value ^ &second.nimber(&game.second, b, cx)?;
        let moves = first.moves_to(&game.first, a, &target, out.room(), cx)?;
        out.extend(moves.into_iter().map(SumMove::First))?;
        if !out.is_satisfied() {
            let target = value ^ &first.nimber(&game.first, a, cx)?;
            let moves = second.moves_to(&game.second, b, &target, out.room(), cx)?;
            out.extend(moves.into_iter().map(SumMove::Second))?;
        }
        Ok(Listed::All)
    }
}
