//! What Node-Kayles, Arc-Kayles and Cram share.

use super::picks::{Pick, PickGame};
use super::symmetry::LEAST_VERTICES;
use super::{Inner, Removal, Shortcut, Support, dawson, forest, grid};
use crate::engine::Context;
use crate::structures::{Adjacency, Family, Graph, Labelling};
use crate::{Citation, Convention, Result};

pub(crate) const MIRROR: Citation = Citation::ours(
    "The second player answers each move with its image under a symmetry of order 2",
);
const LADDER: Citation = Citation::ours("A ladder of n rungs has the nimber n mod 2");
const MATCHINGS: Citation =
    Citation::ours("Where all maximal matchings have one size, so have all games of Arc-Kayles");

/// With fewer vertices, a tree is searched faster as a bit set.
const LEAST_TREE: usize = 33;

/// What a move picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// A vertex, which goes with its neighbours.
    Vertex,
    /// An edge, which goes with its two ends.
    Edge,
}

impl Piece {
    /// The nimber of one vertex.
    pub fn lone_nimber(self) -> u64 {
        u64::from(self == Self::Vertex)
    }

    fn picks(self, graph: &Adjacency, cx: &Context) -> Result<PickGame> {
        let vertex = |v| Pick::new().taking([v]).removing(graph.neighbors(v));
        match self {
            Self::Vertex => PickGame::within((0..graph.len()).map(vertex), &cx.meter),
            Self::Edge => {
                PickGame::within(graph.edges().map(|(u, v)| Pick::new().taking([u, v])), &cx.meter)
            }
        }
    }

    /// The nimber of a path with `n` vertices.
    pub fn path_nimber(self, n: u64) -> u64 {
        dawson(n.saturating_sub(u64::from(self == Self::Edge)))
    }

    /// The closed forms that hold for both pieces.
    pub fn by_name(self, family: &Family) -> Option<u64> {
        Some(match *family {
            Family::Path(n) => self.path_nimber(n),
            Family::Cycle(n) => u64::from(dawson(n - 3) == 0),
            Family::Empty(n) => n % 2 * self.lone_nimber(),
            Family::Grid(2, n) => LADDER.gives(n % 2),
            Family::Grid(rows, columns) if rows % 2 == 0 && columns % 2 == 0 => MIRROR.gives(0),
            Family::Petersen(n, _) if n % 2 == 0 => MIRROR.gives(0),
            Family::Hypercube(2..) => MIRROR.gives(0),
            _ => return None,
        })
    }

    /// Looks for a mirror: an automorphism of order 2 that moves every vertex to one that is not its
    /// neighbour. The second player then answers each move with its image.
    ///
    /// Where all vertices are alike, so are the moves of Node-Kayles, and one that leaves a mirror gives the nimber 1.
    pub fn by_mirror(self, graph: &Adjacency) -> Option<Shortcut> {
        let n = graph.len();
        let is_regular = || (1..n).all(|v| graph.degree(v) == graph.degree(0));
        if n < LEAST_VERTICES || graph.edge_count() < n || n % 2 == 1 && !is_regular() {
            return None;
        }
        let labelling = Labelling::if_cheap(graph)?;
        let moves_are_alike = self == Self::Vertex && labelling.orbits.iter().all(|&it| it == 0);
        labelling.involutions(1024).iter().find_map(|image| {
            let is_unmirrored = |&v: &usize| graph.closed(v).any(|u| u == image[v] as usize);
            let unmirrored = || (0..n).filter(is_unmirrored);
            let clears = |v: usize| {
                image[v] as usize == v && unmirrored().all(|u| u == v || graph.has_edge(u, v))
            };
            let is_won = moves_are_alike && (0..n).any(clears);
            let is_settled = is_won || unmirrored().next().is_none();
            is_settled.then(|| MIRROR.gives(Shortcut::Nimber(is_won.into())))
        })
    }

    /// The fastest inner game for a part.
    #[inline]
    pub fn inner(self, graph: &Graph, part: &[usize], cx: &Context) -> Result<Box<dyn Inner>> {
        let may_be_forest = part.len() >= LEAST_TREE || cx.convention == Convention::Misere;
        if may_be_forest && graph.adjacency()?.induced(part).is_forest() {
            return Ok(forest::inner(self, cx));
        }
        if let Some(grid) = grid::inner(self, graph, part, cx)? {
            return Ok(grid);
        }
        // A wide grid is numbered by columns, so that sliding a region along it is a shift.
        let rank = |v| match *graph.family() {
            Family::Grid(rows, columns) if rows < columns => v % columns as usize,
            _ => v,
        };
        Support::new(graph, part.to_vec(), rank).picking(|edges| self.picks(edges, cx), cx)
    }
}

/// The rules of Arc-Kayles, and of Cram as Arc-Kayles on a grid.
pub(crate) struct Dominoes;

impl Removal for Dominoes {
    fn piece(&self) -> Option<Piece> {
        Some(Piece::Edge)
    }

    fn by_name(&self, family: &Family, _: &Context) -> Result<Option<Shortcut>> {
        let nimber = match *family {
            Family::Complete(n) => Some(MATCHINGS.gives(n / 2 % 2)),
            Family::Star(_) => Some(MATCHINGS.gives(1)),
            Family::Multipartite(ref parts) if parts.len() == 2 => {
                Some(MATCHINGS.gives(parts[0] % 2))
            }
            _ => Piece::Edge.by_name(family),
        };
        Ok(nimber.map(Shortcut::Nimber))
    }

    fn by_edges(&self, graph: &Adjacency) -> Option<Shortcut> {
        Piece::Edge.by_mirror(graph)
    }

    #[inline]
    fn inner(&self, graph: &Graph, part: &[usize], cx: &Context) -> Result<Box<dyn Inner>> {
        Piece::Edge.inner(graph, part, cx)
    }
}
