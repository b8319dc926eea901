//! The inner game of graph Chomp, whose positions are graphs up to isomorphism.

use super::Deletion;
use super::theorems::{bipartite, by_name, fixed};
use crate::journal::{InnerGames, Journal};
use crate::kit::graph::{Embedding, Inner, embed};
use crate::plan::{Context, Meter};
use crate::structures::{Adjacency, Graph, Labelling};
use crate::{Impartial, Moves, Parts, Plan, Result, Ruleset};

/// A stored shape that claims more vertices than any search could handle is ignored.
const MOST_STORED: u32 = 1 << 20;

#[inline]
pub(super) fn inner(cx: &Context) -> Box<dyn Inner> {
    embed(Shapes, Shapes, cx)
}

struct Shapes;

impl Embedding<Shape> for Shapes {
    fn place(&self, graph: &Graph, part: &[usize], _: &Meter) -> Result<Option<Shape>> {
        Ok(Some(Shape::raw(graph.adjacency()?.induced(part))))
    }

    fn own_journal(&self, inner_games: &InnerGames) -> Option<Journal<Shape>> {
        inner_games.journal("graph-chomp-shapes", Shape::write, Shape::read)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Shape {
    graph: Adjacency,
    /// Saves labelling again a graph that was labelled to find its symmetries.
    is_canonical: bool,
}

impl Shape {
    fn raw(graph: Adjacency) -> Self {
        Self { graph, is_canonical: false }
    }

    /// Whether it is canonical, the number of vertices, and then the ends of each edge.
    fn write(&self) -> Vec<u32> {
        let ends = self.graph.edges().flat_map(<[usize; 2]>::from);
        [self.is_canonical.into(), self.graph.len()]
            .into_iter()
            .chain(ends)
            .map(|n| n as u32)
            .collect()
    }

    /// A shape that was labelled otherwise than it would be now is merely never looked up.
    fn read(list: &[u32]) -> Option<Self> {
        let (&[[is_canonical, len], ref edges @ ..], []) = list.as_chunks() else { return None };
        let edges = edges.iter().map(|&[u, v]| (u != v && u.max(v) < len).then_some((u, v)));
        let edges = edges.collect::<Option<Vec<_>>>().filter(|_| len <= MOST_STORED)?;
        let graph = Adjacency::new(len as usize, &edges);
        Some(Self { graph, is_canonical: is_canonical == 1 })
    }

    fn labelled(graph: Adjacency, labelling: Option<Labelling>) -> Self {
        let renamed = labelling.map(|labelling| graph.renamed(&labelling.new_names()));
        Self { graph: renamed.unwrap_or(graph), is_canonical: true }
    }
}

fn components(graph: &Adjacency) -> impl Iterator<Item = Adjacency> {
    graph.components(0..graph.len()).into_iter().map(|part| graph.induced(&part))
}

impl Ruleset for Shapes {
    type Position = Shape;
    type Move = Deletion;

    fn moves(&self, Shape { graph, .. }: &Shape, out: &mut Moves<Deletion>) -> Result<()> {
        out.extend((0..graph.len()).map(Deletion::Vertex))?;
        out.extend(graph.edges().map(|(u, v)| Deletion::Edge(u, v)))
    }

    fn play(&self, Shape { graph, .. }: &Shape, deletion: &Deletion) -> Shape {
        Shape::raw(match *deletion {
            Deletion::Vertex(gone) => {
                graph.induced(&Vec::from_iter((0..graph.len()).filter(|&v| v != gone)))
            }
            Deletion::Edge(a, b) => {
                let kept = graph.edges().filter(|&edge| edge != (a, b));
                let kept: Vec<_> = kept.map(|(u, v)| (u as u32, v as u32)).collect();
                Adjacency::new(graph.len(), &kept)
            }
        })
    }

    fn canonical(&self, at: Shape) -> Shape {
        if at.is_canonical {
            return at;
        }
        let labelling = Labelling::if_cheap(&at.graph);
        Shape::labelled(at.graph, labelling)
    }

    fn heap_bytes(&self, Shape { graph, .. }: &Shape) -> usize {
        48 + 4 * graph.len() + 8 * graph.edge_count()
    }
}

impl Impartial for Shapes {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, at: Shape, out: &mut Parts<Shape>) {
        out.extend(components(&at.graph).map(Shape::raw));
    }

    fn reduce(&self, at: Shape, out: &mut Parts<Shape>) {
        let mut waiting = Vec::from_iter(components(&at.graph));
        while let Some(graph) = waiting.pop() {
            if let Some(nimber) = bipartite(&graph).or_else(|| by_name(&graph.recognize()?)) {
                out.push_nim_heap(nimber);
                continue;
            }
            let labelling = Labelling::if_cheap(&graph);
            match labelling.as_ref().and_then(|labelling| fixed(&graph, labelling, 16)) {
                Some(smaller) => waiting.extend(components(&smaller)),
                None => out.push(Shape::labelled(graph, labelling)),
            }
        }
    }

    fn effort(&self, Shape { graph, .. }: &Shape) -> u64 {
        (graph.edge_count() as u64).pow(2)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::hashed().threads().pruned()
    }
}
