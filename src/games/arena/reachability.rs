//! Turn-based reachability games.

use super::graph::Numbers;
use super::{Arena, StrategyProfile};
use crate::plan::Meter;
use crate::{Budget, Player, Result};

/// Max wants the token to reach a target, and Min wants it never to. The labels are `a`, `b`, `t`
/// and `z`.
///
/// One backward pass finds the attractor of the targets, in time linear in the arcs.
///
/// ```
/// # use grundy::{Budget, Player, arena::ReachabilityGame};
/// let regions = ReachabilityGame::new(&"a:1,2 b:1,3 b:3 t".parse()?)?.solve(&Budget::new())?;
/// assert_eq!(regions.winner(1), Some(Player::Min));
/// assert_eq!((regions.distance(0), regions.strategies().head(0)), (Some(2), Some(2)));
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "attractor", alias = "safety game")]
#[derive(Clone, Debug)]
pub struct ReachabilityGame {
    arena: Arena,
}

/// Who wins a [`ReachabilityGame`] from each vertex, and how.
#[derive(Clone, Debug)]
pub struct ReachabilitySolution {
    distances: Vec<Option<u32>>,
    strategies: StrategyProfile,
}

impl ReachabilityGame {
    /// The game on an arena.
    pub fn new(arena: &Arena) -> Result<Self> {
        let arena = arena.require(&["a", "b", "t", "z"], Numbers::None)?;
        Ok(Self { arena })
    }

    /// Solves the game from every vertex.
    ///
    /// ```
    /// # use grundy::{Budget, Player, arena::*};
    /// // Min escapes from vertex 1, and Max avoids it.
    /// let solution = ReachabilityGame::new(&"a:1,2 b:2,3 t z".parse()?)?.solve(&Budget::new())?;
    /// assert_eq!([0, 1].map(|vertex| solution.winner(vertex)), [Some(Player::Max), Some(Player::Min)]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve(&self, budget: &Budget) -> Result<ReachabilitySolution> {
        let meter = Meter::new(budget);
        let board = self.arena.board(&meter)?;
        let region = board.attractor(&meter)?;
        let distances = (0..board.len()).map(|vertex| region.distance(vertex)).collect();
        Ok(ReachabilitySolution {
            distances,
            strategies: StrategyProfile::of(&self.arena, &board.choices(&region))?,
        })
    }
}

impl ReachabilitySolution {
    /// Who wins from a vertex, or `None` if there is no such vertex.
    pub fn winner(&self, vertex: usize) -> Option<Player> {
        self.distances.get(vertex).map(|distance| distance.map_or(Player::Min, |_| Player::Max))
    }

    /// If Max wins from a vertex, the number of moves when he hurries and Min stalls.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let solution = ReachabilityGame::new(&"b:1,3 a:2 b:3 t".parse()?)?.solve(&Budget::new())?;
    /// assert_eq!(solution.distance(0), Some(3));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "rank")]
    pub fn distance(&self, vertex: usize) -> Option<u64> {
        self.distances.get(vertex)?.map(u64::from)
    }

    /// Strategies that win wherever their player can.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let solution = ReachabilityGame::new(&"a:0,1,2 b:2,1 t".parse()?)?.solve(&Budget::new())?;
    /// assert_eq!([0, 1].map(|vertex| solution.strategies().head(vertex)), [Some(2), Some(1)]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn strategies(&self) -> &StrategyProfile {
        &self.strategies
    }
}
