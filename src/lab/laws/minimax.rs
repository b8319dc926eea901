//! The laws of a game with payoffs.

use num_rational::BigRational;

use super::plain::{Rules, Trees};
use super::{Law, LawReport, Stop, report};
use crate::budget::{Meter, MeteredMap, MeteredVec};
use crate::engine::fold::fold_positions;
use crate::engine::minimax::Window;
use crate::{Minimax, Moves, Parts, Player, Result, Ruleset, Score, Turn, TurnBased};

impl<R: TurnBased> Minimax<R> {
    /// Tests all that the ruleset claims, on every position that play reaches from `starts`.
    ///
    /// It compares `canonical`, `known_bounds`, `candidate_moves` and `split` with a minimax that uses
    /// none of them, and names a smallest position where they differ. It visits every position, so
    /// keep the starts small.
    ///
    /// ```
    /// # use grundy::{Minimax, heap::{CandyNim, Heaps}};
    /// assert!(Minimax::new(CandyNim).check_laws([Heaps::from([1, 4, 5])])?.holds());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn check_laws(
        &mut self,
        starts: impl IntoIterator<Item = R::Position>,
    ) -> Result<LawReport<R::Position>> {
        let starts = Vec::from_iter(starts);
        starts.iter().try_for_each(|at| self.game().check(at))?;
        self.search(|search| {
            let (game, meter) = (search.game(), search.meter());
            let positions = Trees::new(&Played(game), meter).reachable(&starts)?;
            let (rules, mut plain) =
                (Rules::new(game, &positions, meter)?, Plain::new(game, meter));
            report(positions, |at| {
                let value = plain.value(at)?;
                rules.test(at, "value", |image| Ok(plain.value(image)? == value))?;
                if !matches!(game.turn(at), Turn::Over(_)) {
                    plain.test_moves(at, &value)?;
                    plain.test_parts(at, &value)?;
                    test_bounds(game, at, &value)?;
                }
                let found = Law::Plan.blame("the solver", search.value(at))?;
                Law::Plan.compare("the solver", found, value)
            })
        })
    }
}

fn test_bounds<R: TurnBased>(game: &R, at: &R::Position, value: &Score) -> Result<(), Stop> {
    let known = game.known_bounds(at);
    let Window { low, high } = Window::of(known.clone());
    let details = || format!("`known_bounds` gives {known:?}, but plain search finds {value}");
    Law::Theorem.require((low..=high).contains(value), details)
}

/// A game with only the moves that can be played: none after the end, and none without a chance.
struct Played<'a, R>(&'a R);

impl<R: TurnBased> Ruleset for Played<'_, R> {
    type Position = R::Position;
    type Move = R::Move;

    fn moves(&self, at: &R::Position, out: &mut Moves<R::Move>) -> Result<()> {
        match self.0.turn(at) {
            Turn::Over(_) => Ok(()),
            Turn::Chance => {
                let all = Moves::list(self.0, at, out.meter())?.into_vec();
                out.extend(all.into_iter().filter(|mv| self.0.weight(at, mv) > 0))
            }
            Turn::Max | Turn::Min => self.0.moves(at, out),
        }
    }

    fn play(&self, at: &R::Position, mv: &R::Move) -> R::Position {
        self.0.play(at, mv)
    }

    fn heap_bytes(&self, at: &R::Position) -> usize {
        self.0.heap_bytes(at)
    }
}

/// Minimax with no pruning.
struct Plain<'a, R: TurnBased> {
    game: &'a R,
    meter: &'a Meter,
    places: MeteredMap<R::Position, usize>,
    values: MeteredVec<Score>,
}

impl<'a, R: TurnBased> Plain<'a, R> {
    fn new(game: &'a R, meter: &'a Meter) -> Self {
        Self {
            game,
            meter,
            places: MeteredMap::new(meter),
            values: MeteredVec::new(meter, "the values"),
        }
    }

    fn value(&mut self, at: &R::Position) -> Result<Score> {
        let Self { game, meter, places, values } = self;
        let played = Played(*game);
        let place = |at: &R::Position, options: &mut [usize]| {
            let moves = Moves::list(&played, at, meter)?;
            let options = options.iter().rev().map(|&option| values[option].clone());
            let value = combine(*game, at, moves.as_slice(), options.collect());
            values.push(value).map(|()| values.len() - 1)
        };
        fold_positions(&played, at, places, meter, |at| at, place)
            .map(|place| self.values[place].clone())
    }

    fn test_moves(&mut self, at: &R::Position, value: &Score) -> Result<(), Stop> {
        let (game, turn) = (self.game, self.game.turn(at));
        let moves = Moves::list(&Played(game), at, self.meter)?.into_vec();
        Law::Turn.require(!moves.is_empty(), || {
            format!("`turn` gives {turn:?}, but there is no move")
        })?;
        if turn == Turn::Chance {
            return Ok(());
        }
        let (law, mut out) = (Law::CandidateMoves, Moves::new(self.meter));
        law.blame("`candidate_moves`", game.candidate_moves(at, &mut out))?;
        let candidates = out.as_slice();
        Law::require_legal(candidates, &moves)?;
        law.require(!candidates.is_empty(), || "`candidate_moves` lists no move".into())?;
        let options = candidates.iter().map(|mv| self.value(&game.play(at, mv)));
        let best = combine(game, at, candidates, options.collect::<Result<_>>()?);
        law.compare(&format!("the best of `candidate_moves` {candidates:?}"), &best, value)
    }

    fn test_parts(&mut self, at: &R::Position, value: &Score) -> Result<(), Stop> {
        let (mut parts, mut sum) = (Parts::new(), Score::ZERO);
        self.game.split(at, &mut parts);
        let parts = parts.into_vec();
        if parts.is_empty() {
            return Ok(());
        }
        for part in &parts {
            sum += Law::Split.blame("play from `split`", self.value(part))?;
        }
        Law::Split.compare(&format!("the sum of `split` into {parts:?}"), &sum, value)
    }
}

/// The value of a position, from those of the options that these moves lead to.
fn combine<R: TurnBased>(
    game: &R,
    at: &R::Position,
    moves: &[R::Move],
    options: Vec<Score>,
) -> Score {
    let totals =
        moves.iter().zip(options).map(|(mv, option)| &option + &game.reward(at, mv).into());
    let turn = game.turn(at);
    match (turn, turn.player()) {
        (Turn::Over(payoff), _) => payoff.into(),
        (_, Some(Player::Max)) => totals.max().unwrap_or(Score::ZERO),
        (_, Some(Player::Min)) => totals.min().unwrap_or(Score::ZERO),
        (_, None) => {
            let weight = |mv| BigRational::from_integer(game.weight(at, mv).into());
            let all: BigRational = moves.iter().map(weight).sum();
            let shares =
                moves.iter().zip(totals).map(|(mv, total)| total.to_rational() * weight(mv) / &all);
            shares.sum::<BigRational>().into()
        }
    }
}
