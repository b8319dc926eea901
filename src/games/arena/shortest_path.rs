//! Two-person shortest path games.

mod distances;
mod equilibria;

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::graph::Numbers;
use super::{Arena, Payoff, StrategyProfile};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Player, Result};
use distances::{Network, Rival};

const CONSTRUCTION: Citation = Citation::new(
    "A shortest path game has an equilibrium that two runs of Dijkstra's algorithm give",
    "after Boros, Elbassioni, Gurvich and Vyalyi, arXiv:2410.09257",
);
const PLAYERS: [Player; 2] = [Player::Max, Player::Min];

/// A game that is not zero-sum: each arc has a positive cost for each player, and both want to pay
/// little on the way from vertex 0 to a terminal. A play that cycles costs both infinity.
///
/// The labels are `a`, `b` and `t`. The players are [`A`](Self::A) and [`B`](Self::B).
/// Boros, Elbassioni, Gurvich and Vyalyi, "Two-person Positive Shortest
/// Path Games Have Nash Equilibria in Pure Stationary Strategies", arXiv:2410.09257.
///
/// A guarantee, a test of one profile, and one [`equilibrium`](Self::equilibrium) each take a few runs
/// of Dijkstra's algorithm. [All equilibria](Self::equilibria) are found by searching the paths from
/// which no player can be sure to gain by leaving, so their cost can be exponential. The paper's
/// interdiction games are left out.
///
/// ```
/// # use grundy::{Budget, arena::ShortestPathGame};
/// let budget = Budget::new();
/// let game = ShortestPathGame::new(&"a:1@1;1,2@5;1 b:0@1;1,2@1;5 t".parse()?)?;
/// assert_eq!(game.guarantee(ShortestPathGame::A, &budget)?.to_string(), "5");
/// let equilibria = game.equilibria(&budget)?;
/// assert_eq!([equilibria[0].to_string(), equilibria[1].to_string()], ["2;6", "5;1"]);
/// assert!(game.is_equilibrium(equilibria[0].strategies(), &budget)?);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Nash equilibrium")]
#[derive(Clone, Debug)]
pub struct ShortestPathGame {
    arena: Arena,
}

/// A Nash equilibrium of a [`ShortestPathGame`]. It prints as its two costs: `2;6` or `inf;inf`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShortestPathEquilibrium {
    costs: [Payoff; 2],
    strategies: StrategyProfile,
}

impl ShortestPathGame {
    /// The player of the vertices `a`, who minimises the first cost.
    pub const A: Player = Player::Max;
    /// The player of the vertices `b`, who minimises the second cost.
    pub const B: Player = Player::Min;

    /// The game on an arena.
    pub fn new(arena: &Arena) -> Result<Self> {
        Ok(Self { arena: arena.require(&["a", "b", "t"], Numbers::Costs)? })
    }

    fn network(&self, budget: &Budget) -> Result<Network<'_>> {
        Network::new(&self.arena, Meter::new(budget))
    }

    /// The least cost that a player can ensure against an opponent who wants it high.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let budget = Budget::new();
    /// // A may stay in her loop, so B can ensure nothing.
    /// let game = ShortestPathGame::new(&"a:0@1;1,1@3;2 t".parse()?)?;
    /// assert_eq!(game.guarantee(ShortestPathGame::A, &budget)?.to_string(), "3");
    /// assert_eq!(game.guarantee(ShortestPathGame::B, &budget)?, Payoff::Infinity);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn guarantee(&self, player: Player, budget: &Budget) -> Result<Payoff> {
        Ok(self.network(budget)?.distances(player, Rival::Hostile)?.cost)
    }

    /// What a player pays under these strategies.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let arena = "a:1@1;2 b:2@3;4 t".parse()?;
    /// let (game, only) = (ShortestPathGame::new(&arena)?, StrategyProfile::new(&arena, |_| 0)?);
    /// assert_eq!(game.cost(&only, ShortestPathGame::B, &Budget::new())?.to_string(), "6");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn cost(
        &self,
        strategies: &StrategyProfile,
        player: Player,
        budget: &Budget,
    ) -> Result<Payoff> {
        Ok(self.network(budget)?.cost(strategies.choices_on(&self.arena)?, player))
    }

    /// Whether no player can pay less by a change of their own strategy.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let budget = Budget::new();
    /// let arena = "a:1@1;9,1@2;1 t".parse()?;
    /// let game = ShortestPathGame::new(&arena)?;
    /// assert!(game.is_equilibrium(&StrategyProfile::new(&arena, |_| 0)?, &budget)?);
    /// assert!(!game.is_equilibrium(&StrategyProfile::new(&arena, |_| 1)?, &budget)?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn is_equilibrium(&self, strategies: &StrategyProfile, budget: &Budget) -> Result<bool> {
        let (mut network, choices) = (self.network(budget)?, strategies.choices_on(&self.arena)?);
        network.fixed = choices.iter().copied().map(Some).collect();
        let is_content = |player| {
            Ok::<_, Error>(
                network.distances(player, Rival::Hostile)?.cost == network.cost(choices, player),
            )
        };
        Ok(is_content(Player::Max)? && is_content(Player::Min)?)
    }

    /// One equilibrium, in time nearly linear in the arcs. Its play ends if either guarantee is finite.
    ///
    /// If A's guarantee is finite, she plays to keep it. B takes his shortest path against that, and
    /// off that path makes her pay most. Otherwise they swap roles, and if neither guarantee is
    /// finite, each keeps the other from a terminal.
    ///
    /// ```
    /// # use grundy::{Budget, arena::ShortestPathGame};
    /// let game = ShortestPathGame::new(&"a:1@1;1,2@5;1 b:0@1;1,2@1;5 t".parse()?)?;
    /// let equilibrium = game.equilibrium(&Budget::new())?;
    /// assert_eq!(equilibrium.to_string(), "5;1");
    /// assert_eq!(equilibrium.strategies().to_string(), "1 0 -");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn equilibrium(&self, budget: &Budget) -> Result<ShortestPathEquilibrium> {
        CONSTRUCTION.cite();
        let mut network = self.network(budget)?;
        match network.guaranteed_equilibrium()? {
            Some(found) => Ok(found),
            None => network.equilibrium(&[Payoff::Infinity, Payoff::Infinity]),
        }
    }

    /// An equilibrium whose play ends, if there is one. The paper proves that there is if either
    /// guarantee is finite, and conjectures it whenever a terminal can be reached. Only that
    /// last case takes a search.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let budget = Budget::new();
    /// let game = ShortestPathGame::new(&"a:0@1;1,1@3;2 t".parse()?)?;
    /// assert_eq!(game.terminal_equilibrium(&budget)?.unwrap().to_string(), "3;2");
    /// let endless = ShortestPathGame::new(&"a:0@1;1 t".parse()?)?;
    /// assert_eq!(endless.terminal_equilibrium(&budget)?, None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn terminal_equilibrium(&self, budget: &Budget) -> Result<Option<ShortestPathEquilibrium>> {
        let mut network = self.network(budget)?;
        if budget.uses_theorems()
            && let Some(found) = network.guaranteed_equilibrium()?
        {
            return Ok(Some(CONSTRUCTION.gives(found)));
        }
        let mut found = None;
        network.each_stable_path(&mut |network, costs| {
            found = Some(network.equilibrium(costs)?);
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    /// One equilibrium for each pair of costs that equilibria have, in increasing order of the pairs.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // A pays 1 on either arc.
    /// let equilibria = ShortestPathGame::new(&"a:1@1;7,1@1;2 t".parse()?)?.equilibria(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(equilibria.iter().map(ToString::to_string)), ["1;2", "1;7"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn equilibria(&self, budget: &Budget) -> Result<Vec<ShortestPathEquilibrium>> {
        let (mut network, mut found) = (self.network(budget)?, BTreeMap::new());
        let mut charge = network.meter.charge();
        network.each_stable_play(&mut |network, costs| {
            if !found.contains_key(costs) {
                charge.add(256 + 8 * network.fixed.len(), "the equilibria")?;
                found.insert(costs.clone(), network.equilibrium(costs)?);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(found.into_values().collect())
    }

    /// The number of pairs of stationary strategies that are equilibria. Those that differ only off
    /// the play count separately.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // A goes straight to the end, whichever of his two arcs B would take.
    /// let game = ShortestPathGame::new(&"a:2@1;1,1@5;5 b:2@1;1,2@2;2 t".parse()?)?;
    /// assert_eq!(game.equilibrium_count(&Budget::new())?, 2u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn equilibrium_count(&self, budget: &Budget) -> Result<BigUint> {
        let mut count = BigUint::ZERO;
        self.network(budget)?.each_stable_play(&mut |network, [max, min]| {
            count +=
                network.deterrents(Player::Max, max)? * network.deterrents(Player::Min, min)?;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(count)
    }
}

impl ShortestPathEquilibrium {
    /// What a player pays.
    pub fn cost(&self, player: Player) -> &Payoff {
        &self.costs[player as usize]
    }

    /// The strategies.
    pub fn strategies(&self) -> &StrategyProfile {
        &self.strategies
    }
}

impl Display for ShortestPathEquilibrium {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};{}", self.costs[0], self.costs[1])
    }
}
