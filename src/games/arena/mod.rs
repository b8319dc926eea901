//! Games in which one token moves on a directed graph, often for ever.
//!
//! An [`Arena`] is the graph, and each game takes the kinds of vertex that it knows. The token
//! starts on vertex 0. Every game gives optimal strategies with its values.
//!
//! | Game | Who moves the token | The aim |
//! |---|---|---|
//! | [`ReachabilityGame`] | the owner of its vertex | to reach a target |
//! | [`StochasticGame`] | the owner, or chance | the probability of reaching a target |
//! | [`TotalRewardGame`] | the owner, or chance | the mean payoff, total reward or k-total reward |
//! | [`BiddingGame`] | the higher bidder | a target, a parity condition or a positive mean payoff |
//! | [`PawnGame`] | whoever holds a pawn that owns its vertex | to reach a target |
//! | [`ShortestPathGame`] | the owner | each player's own cost of the path |
//!
//! ```
//! use grundy::{Budget, arena::StochasticGame};
//!
//! let game = StochasticGame::new(&"a:1,2 b:0,3 r:4*1/3,5*2/3 r:4,5 t z".parse()?)?;
//! let solution = game.solve(&Budget::new())?;
//! assert_eq!(solution.values()[0].to_string(), "1/3");
//! assert_eq!(solution.strategies().head(0), Some(2));
//! # Ok::<(), grundy::Error>(())
//! ```

mod bidding;
mod graph;
mod notation;
mod pawns;
mod payoff;
mod profile;
mod reachability;
mod shortest_path;
mod stochastic;
mod token;
mod total_reward;
mod vertex;

pub use bidding::{BiddingGame, BiddingObjective, BiddingSolution};
pub use graph::Arena;
pub use pawns::{Grabbing, PawnExchange, PawnGame, PawnPosition, PawnSolution};
pub use payoff::Payoff;
pub use profile::StrategyProfile;
pub use reachability::{ReachabilityGame, ReachabilitySolution};
pub use shortest_path::{ShortestPathEquilibrium, ShortestPathGame};
pub use stochastic::{StochasticGame, StochasticMethod, StochasticSolution, ValueBounds};
pub use total_reward::{TotalRewardGame, TotalRewardSolution};
pub use vertex::{Arrow, Vertex, VertexLabel};
