//! Node-Kayles.

use super::on_vertices::{built, check, checked, split};
use super::{Graph, VertexSet};
use crate::kit::graph::{self, Images, Inner, Piece, Removal, Shortcut, dawson};
use crate::plan::Context;
use crate::structures::{Adjacency, Family};
use crate::values::mex;
use crate::{Budget, Citation, GameId, Impartial, Moves, Parts, Period, Plan, Result, Ruleset};

const FEW_OPTIONS: Citation = Citation::ours(
    "The nimbers of stars, wheels, complete multipartite graphs and trees of two levels",
);
const CHORD_PATH: Citation = Citation::new(
    "Node-Kayles on chord-path(n,3) has the period 62 from n = 116",
    "Brown and others, J. Integer Seq. 23 (2020) 20.3.5",
);

/// Node-Kayles: a move picks a vertex, and deletes it with its neighbours.
///
/// A position is the set of vertices left. The game is PSPACE-complete (Schaefer, 1978), and search
/// reaches about 75 vertices of a grid, 120 of three rows, or 150 of a dense graph. A tree is searched up to
/// isomorphism, so it may have any size if its pieces are few. A long chain of vertices goes into
/// tables by its length, if it lies on no cycle or is most of the graph. These have closed forms, at any size:
/// paths, cycles, wheels, complete multipartite graphs, ladders, grids with even sides, hypercubes,
/// `generalized-petersen(n,k)` for even `n`, `chord-path(n,3)`, `level-tree(n,m)`, and
/// [linked](Self::linked_period) graphs. See Brown and others, "Nimber sequences of Node-Kayles
/// games" (2020), and Songsuwan, "Node-Kayles on trees" (arXiv:2512.24221).
///
/// ```
/// # use grundy::{Ruleset, Solver, graph::{Graph, NodeKayles}};
/// let game = NodeKayles::new(&Graph::grid(5, 6));
/// let start = game.start();
/// let mut solver = Solver::new(game);
/// assert_eq!(solver.nimber(&start)?, 3);
///
/// let vertex = solver.winning_move(&start)?.expect("the nimber is not 0");
/// let after = solver.game().play(&start, &vertex);
/// assert_eq!(solver.nimber(&after)?, 0);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "independent set game", alias = "node-kayles")]
#[derive(Clone, Debug)]
pub struct NodeKayles {
    graph: Graph,
    images: Images,
}

impl NodeKayles {
    /// The game on a graph.
    ///
    /// ```
    /// # use grundy::{Solver, graph::{Graph, NodeKayles}};
    /// // Non-attacking queens on 5x5.
    /// let game = NodeKayles::new(&Graph::queens(5));
    /// assert_eq!(Solver::new(game.clone()).nimber(&game.start())?, 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(graph: &Graph) -> Self {
        Self { graph: graph.clone(), images: Images::default() }
    }

    /// The position with every vertex.
    ///
    /// ```
    /// # use grundy::{Solver, graph::{Graph, NodeKayles}};
    /// let game = NodeKayles::new(&Graph::path(5));
    /// assert_eq!(Solver::new(game.clone()).winning_moves(&game.start())?, [2]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn start(&self) -> VertexSet {
        self.graph.vertices()
    }

    /// The proved period of the nimbers of [`Graph::linked(left, right, k)`](Graph::linked), for
    /// `k` from 1, where `left` is the graph of this game. Both ends need a vertex.
    ///
    /// Length `k` costs `k` steps for each pair of what can be left of the two ends. Unless the budget
    /// limits time, the search gives up after 2^35 steps, with [`Unsupported`](crate::ErrorKind::Unsupported).
    ///
    /// ```
    /// # use grundy::{Budget, graph::{Graph, NodeKayles}};
    /// let fork = Graph::star(2);
    /// let period = NodeKayles::new(&fork).linked_period(&fork, &Budget::new())?;
    /// assert_eq!((period.preperiod(), period.period()), (641, 34));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[inline]
    pub fn linked_period(&self, right: &Graph, budget: &Budget) -> Result<Period> {
        Graph::linked(&self.graph, right, 1)?;
        graph::linked_period(&Theorems, [&self.graph, right], budget)
    }
}

impl Ruleset for NodeKayles {
    type Position = VertexSet;
    /// The vertex that is picked.
    type Move = usize;

    fn moves(&self, at: &VertexSet, out: &mut Moves<usize>) -> Result<()> {
        self.graph.adjacency()?;
        out.extend(at.iter())
    }

    fn play(&self, at: &VertexSet, &vertex: &usize) -> VertexSet {
        at.without(built(&self.graph).closed(vertex))
    }

    fn check(&self, at: &VertexSet) -> Result<()> {
        check(&self.graph, at)
    }

    fn canonical(&self, at: VertexSet) -> VertexSet {
        self.images.least(&self.graph, at)
    }

    fn is_legal(&self, at: &VertexSet, &vertex: &usize) -> Result<bool> {
        checked(self, &self.graph, at).map(|_| at.contains(vertex))
    }

    fn heap_bytes(&self, at: &VertexSet) -> usize {
        at.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("node-kayles", [self.graph.without_loops()]))
    }
}

impl Impartial for NodeKayles {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, at: VertexSet, out: &mut Parts<VertexSet>) {
        split(&self.graph, at, out);
    }

    // The plan finds the parts itself, and faster.
    fn reduce(&self, at: VertexSet, out: &mut Parts<VertexSet>) {
        out.push(at);
    }

    fn effort(&self, at: &VertexSet) -> u64 {
        (at.len() as u64).saturating_pow(4)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        graph::plan_picking(&Theorems, self.graph.clone(), |&vertex| [vertex; 2])
    }
}

struct Theorems;

impl Removal for Theorems {
    fn by_name(&self, family: &Family, _: &Context) -> Result<Option<Shortcut>> {
        let nimber = match *family {
            Family::Complete(_) => Some(FEW_OPTIONS.gives(1)),
            Family::Star(leaves) => Some(FEW_OPTIONS.gives(star(leaves))),
            // The hub leaves nothing, and a vertex of the rim leaves a path.
            Family::Wheel(n) => Some(FEW_OPTIONS.gives(mex([0, dawson(n - 3)]))),
            // A move leaves the rest of its own part, as isolated vertices.
            Family::Multipartite(ref parts) => {
                FEW_OPTIONS.cite();
                Some(mex(parts.iter().map(|part| (part - 1) % 2)))
            }
            Family::LevelTree(ref children) if children.len() == 2 => {
                Some(FEW_OPTIONS.gives(two_levels(children[0], children[1])))
            }
            Family::ChordPath(n @ 178.., 3) => {
                CHORD_PATH.cite();
                return Ok(Some(Shortcut::Like(Graph::chord_path(116 + (n - 116) % 62, 3)?)));
            }
            _ => Piece::Vertex.by_name(family),
        };
        Ok(nimber.map(Shortcut::Nimber))
    }

    fn piece(&self) -> Option<Piece> {
        Some(Piece::Vertex)
    }

    fn by_edges(&self, graph: &Adjacency) -> Option<Shortcut> {
        Piece::Vertex.by_mirror(graph)
    }

    #[inline]
    fn inner(&self, graph: &Graph, part: &[usize], cx: &Context) -> Result<Box<dyn Inner>> {
        Piece::Vertex.inner(graph, part, cx)
    }
}

/// For at least one leaf.
fn star(leaves: u64) -> u64 {
    2 - leaves % 2
}

/// The root has `n` children, and each of those has `m`.
fn two_levels(n: u64, m: u64) -> u64 {
    // A step depends on a nimber below 4 and a parity, so the steps cycle within 8, evenly.
    let steps = n.min(24 + n % 24);
    (1..=steps).fold(1, |fewer, n| {
        let by_child = if n % 2 == 0 { star(m) } else { 0 };
        mex([n & m & 1, by_child, fewer ^ ((m - 1) % 2)])
    })
}
