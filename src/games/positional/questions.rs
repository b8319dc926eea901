//! Who wins from the empty board, how soon, and by how much.

use super::game::{Method, check_aim};
use super::{
    Bias, ClaimedElements, Hypergraph, PositionalAim, PositionalGame, PositionalRules, Winner,
    theorems,
};
use crate::journal::Journals;
use crate::plan::Meter;
use crate::{Budget, Minimax, Result, Score, Verdict};

impl PositionalRules {
    /// Who wins under best play.
    ///
    /// The potential, Lehman's theorem on spanning trees, the theorems on Hamiltonian cycles and on
    /// building K4, and the ranges of [`AvoidanceRule`](super::AvoidanceRule) and [`WaiterRule`](super::WaiterRule)
    /// are tried first, and need no list of sets where those can be counted.
    /// On the infinite board search cannot prove a draw: it goes on until the budget is spent.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// let board = Hypergraph::mnk(3, 4, 3)?;
    /// assert_eq!(PositionalRules::MakerMaker.winner(&board, &Budget::new())?, Winner::First);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winner(&self, board: &Hypergraph, budget: &Budget) -> Result<Winner> {
        self.resume_winner(board, budget, &|_| Ok(None))
    }

    pub(crate) fn resume_winner(
        self,
        board: &Hypergraph,
        budget: &Budget,
        journals: &Journals<'_, PositionalGame>,
    ) -> Result<Winner> {
        let mut searches = Searches::new(self, board, budget, journals);
        Ok(self.name_winner(match self {
            Self::Avoidance if theorems::max_wins(self, board, &searches.meter)? == Some(true) => {
                Verdict::MaxWins
            }
            Self::Avoidance => searches.search(self, PositionalAim::Win, Minimax::outcome)?,
            Self::MakerMaker if !budget.uses_theorems() && !searches.is_unbounded() => {
                searches.search(self, PositionalAim::Win, Minimax::outcome)?
            }
            _ if searches.max_wins()? => Verdict::MaxWins,
            Self::MakerMaker => theorems::STEALING.gives(Verdict::Draw),
            _ => Verdict::MinWins,
        }))
    }

    /// The turns that Maker, the first player of Maker-Maker, or the Waiter of Waiter-Client needs
    /// against the longest defence. `None` if that player does not win. It fails under other rules.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// // Maker builds a spanning tree with no wasted move.
    /// let trees = "connected(1,complete(100))".parse()?;
    /// assert_eq!(PositionalRules::MakerBreaker(Bias::FAIR).round_count(&trees, &Budget::new())?, Some(99));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "rounds")]
    pub fn round_count(&self, board: &Hypergraph, budget: &Budget) -> Result<Option<usize>> {
        self.resume_rounds(board, budget, &|_| Ok(None))
    }

    pub(crate) fn resume_rounds(
        self,
        board: &Hypergraph,
        budget: &Budget,
        journals: &Journals<'_, PositionalGame>,
    ) -> Result<Option<usize>> {
        check_aim(self, PositionalAim::WinWithin(0))?;
        let mut searches = Searches::new(self, board, budget, journals);
        if let Some(wins) = theorems::lehman(self, board, &searches.meter)? {
            return Ok(wins.then(|| board.size_bound()));
        }
        if searches.is_unbounded() || searches.max_wins()? {
            return Ok(searches.wins_within(usize::MAX)?.then_some(searches.least_rounds));
        }
        Ok(None)
    }

    /// The number of sets that Client owns at the end of Waiter-Client or Client-Waiter. It fails
    /// under other rules.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// // Client keeps one of each two elements, and each is a set.
    /// assert_eq!(PositionalRules::WaiterClient(1).score(&"4:0/1/2/3".parse()?, &Budget::new())?, 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn score(&self, board: &Hypergraph, budget: &Budget) -> Result<Score> {
        self.resume_score(board, budget, &|_| Ok(None))
    }

    pub(crate) fn resume_score(
        self,
        board: &Hypergraph,
        budget: &Budget,
        journals: &Journals<'_, PositionalGame>,
    ) -> Result<Score> {
        check_aim(self, PositionalAim::Score)?;
        let mut searches = Searches::new(self, board, budget, journals);
        if theorems::max_wins(self, board, &searches.meter)? == Some(false) {
            return Ok(Score::ZERO);
        }
        searches.search(self, PositionalAim::Score, Minimax::value)
    }
}

/// The steps that a search for a quick win may take, where the search for any win is a strong one.
const QUICK_STEPS: u64 = 2000;

/// Searches that share one list of sets and one clock.
struct Searches<'a> {
    rules: PositionalRules,
    board: &'a Hypergraph,
    meter: Meter,
    journals: &'a Journals<'a, PositionalGame>,
    game: Option<PositionalGame>,
    /// Max cannot win in fewer rounds than this.
    least_rounds: usize,
    /// Whether that many are known to be enough.
    is_enough: bool,
}

impl<'a> Searches<'a> {
    fn new(
        rules: PositionalRules,
        board: &'a Hypergraph,
        budget: &Budget,
        journals: &'a Journals<'a, PositionalGame>,
    ) -> Self {
        let least_rounds = board.size_bound().div_ceil(rules.bias().claims[0]);
        Self {
            rules,
            board,
            meter: Meter::new(budget),
            journals,
            game: None,
            least_rounds,
            is_enough: false,
        }
    }

    fn is_unbounded(&self) -> bool {
        self.board.element_count().is_err()
    }

    fn search<T>(
        &mut self,
        rules: PositionalRules,
        aim: PositionalAim,
        question: fn(&mut Minimax<PositionalGame>, &ClaimedElements) -> Result<T>,
    ) -> Result<T> {
        let game = self.game(rules, aim)?;
        let (start, journal) = (game.start(), (self.journals)(&game)?);
        let _sets = game.board.sets.charge(game.board.elements, &self.meter)?;
        question(
            &mut Minimax::new(game).with_budget(self.meter.remaining()).with_journal(journal),
            &start,
        )
    }

    fn game(&mut self, rules: PositionalRules, aim: PositionalAim) -> Result<PositionalGame> {
        let game = match self.game.take() {
            Some(game) => PositionalGame { rules, aim, ..game },
            None => PositionalGame::new(rules, self.board, aim, &self.meter.remaining())?,
        };
        Ok(self.game.insert(PositionalGame { tries_breaking: false, ..game }).clone())
    }

    fn wins(&mut self, rules: PositionalRules, aim: PositionalAim) -> Result<bool> {
        Ok(self.search(rules, aim, Minimax::outcome)? == Verdict::MaxWins)
    }

    fn max_wins(&mut self) -> Result<bool> {
        if let Some(wins) = theorems::max_wins(self.rules, self.board, &self.meter)? {
            return Ok(wins);
        }
        if self.is_unbounded() {
            return self.wins_within(usize::MAX);
        }
        // A quick win is far cheaper to find under a limit, which kills most sets.
        // The limit is one round above the least possible, and at least 5.
        let quick = self.least_rounds.saturating_add(1).max(5);
        let game = self.game(self.rules, PositionalAim::Win)?;
        let is_plain = game.method() == Method::Plain || !self.meter.uses_theorems();
        let wins_quickly = if is_plain {
            check_aim(self.rules, PositionalAim::WinWithin(quick)).is_ok()
                && self.wins_within(quick)?
        } else {
            let game = PositionalGame { aim: PositionalAim::WinWithin(quick), ..game };
            game.brief_outcome(&game.start(), QUICK_STEPS, &self.meter)? == Some(Verdict::MaxWins)
        };
        if wins_quickly {
            return Ok(true);
        }
        let strong_aim =
            if is_plain { PositionalAim::WinWithin(usize::MAX) } else { PositionalAim::Win };
        match self.rules {
            PositionalRules::MakerMaker if self.meter.uses_theorems() => Ok(self
                .wins(PositionalRules::MakerBreaker(Bias::FAIR), PositionalAim::Win)?
                && self.wins(self.rules, strong_aim)?),
            _ => self.wins(self.rules, PositionalAim::Win),
        }
    }

    /// Raises the limit on rounds, as far as `most`, until Max wins.
    fn wins_within(&mut self, most: usize) -> Result<bool> {
        while !self.is_enough && self.least_rounds <= most {
            self.is_enough = self.wins(self.rules, PositionalAim::WinWithin(self.least_rounds))?;
            self.least_rounds += usize::from(!self.is_enough);
        }
        Ok(self.is_enough)
    }
}
