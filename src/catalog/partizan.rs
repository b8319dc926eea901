//! Partizan values, and the partizan games on boards and graphs.

use super::{Answer, Entry, Request, Storable};
use crate::board::{Domineering, Grid, PlacementKind};
use crate::graph::{Col, Graph, PartizanDomination, Snort, VertexSet};
use crate::{Dyadic, Partizan, PartizanSolver, PartizanValue, Result, Side};

const GRAPH: &str = "a graph, as in grid(3,4) or DQc";
const OF_VALUE: &[&str] = &[
    "canonical",
    "value",
    "outcome",
    "temperature",
    "mean",
    "left-stop",
    "right-stop",
    "birthday",
    "atomic-weight",
    "cool(t)",
    "cgsuite",
];
const MISERE: &[&str] = &["misere-outcome"];

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "partizan",
        summary: "a short partizan game, given by its options",
        position: "a value as CGSuite writes it, as in {3|1||-1/2} or ^ + *",
        questions: &[OF_VALUE],
        answer: |request| request.of_value(&PartizanValue::read(request.position, request.budget)?),
    },
    Entry {
        signature: "domineering",
        summary: "Left places vertical dominoes, and Right horizontal ones",
        position: "a board, as in 4x5 or ..|.#",
        questions: &[OF_VALUE, MISERE, &["count(kind)", "polynomial(kind)"]],
        answer: domineering,
    },
    Entry {
        signature: "col(labels)",
        summary: "colour a vertex, not next to your own colour; optional labels l, r or . colour some first",
        position: GRAPH,
        questions: &[OF_VALUE, MISERE],
        answer: |request| {
            let (graph, [left, right]) = request.labelled_graph()?;
            let game = Col::new(&graph);
            request.partizan(&game.colored(&left, &right)?, game)
        },
    },
    Entry {
        signature: "snort(labels)",
        summary: "colour a vertex, not next to the other colour; optional labels l, r or . colour some first",
        position: GRAPH,
        questions: &[OF_VALUE, MISERE],
        answer: |request| {
            let (graph, [left, right]) = request.labelled_graph()?;
            let game = Snort::new(&graph);
            request.partizan(&game.colored(&left, &right)?, game)
        },
    },
    Entry {
        signature: "partizan-domination(labels)",
        summary: "pick a vertex that dominates a new one; labels l, r or . say who may pick each",
        position: GRAPH,
        questions: &[OF_VALUE, MISERE],
        answer: |request| {
            let (graph, [left, right]) = request.labelled_graph()?;
            if graph.vertex_count()? > 0 {
                request.ruleset.exactly::<1>()?;
            }
            let game = PartizanDomination::new(&graph, &left, &right)?;
            request.partizan(&game.start(), game)
        },
    },
];

fn domineering(request: &Request<'_>) -> Result<Answer> {
    const KINDS: [(&str, PlacementKind); 5] = [
        ("all", PlacementKind::All),
        ("play", PlacementKind::Play),
        ("maximal", PlacementKind::Maximal),
        ("left-ends", PlacementKind::LeftEnds),
        ("right-ends", PlacementKind::RightEnds),
    ];
    let board = Grid::read(request.position)?;
    let kind = || request.asked.exactly::<1>()?[0].choose("a kind of placement", KINDS);
    match request.question {
        "count" => Domineering.placement_count(&board, kind()?, request.budget).map(Answer::of),
        "polynomial" => {
            Domineering.placement_polynomial(&board, kind()?, request.budget).map(Answer::of)
        }
        _ => request.partizan(&board, Domineering),
    }
}

impl Request<'_> {
    fn of_value(&self, value: &PartizanValue) -> Result<Answer> {
        let text = |value: &PartizanValue| value.try_to_string(self.budget).map(Answer::of);
        match self.question {
            "canonical" | "value" => text(value),
            "outcome" => Ok(Answer::of(value.outcome())),
            "temperature" => Ok(Answer::of(value.temperature())),
            "mean" => Ok(Answer::of(value.mean())),
            "left-stop" => Ok(Answer::of(value.stop(Side::Left))),
            "right-stop" => Ok(Answer::of(value.stop(Side::Right))),
            "birthday" => Ok(Answer::of(value.birthday())),
            "atomic-weight" => text(&value.atomic_weight(self.budget)?),
            "cool" => text(&value.cooled(self.tax()?, self.budget)?),
            "cgsuite" => value.try_to_cgsuite(self.budget).map(Answer::of),
            _ => Err(self.unanswered()),
        }
    }

    /// The t of `cool(t)`.
    fn tax(&self) -> Result<Dyadic> {
        let [t] = self.asked.exactly()?;
        let tax = PartizanValue::read(t, self.budget)?.to_number();
        tax.filter(|tax| *tax > -Dyadic::ONE).ok_or_else(|| t.expected("a number above -1"))
    }

    fn partizan<R: Partizan<Position: Storable> + 'static>(
        &self,
        at: &R::Position,
        game: R,
    ) -> Result<Answer> {
        if self.question == "cool" {
            // A bad parameter is refused before the search.
            self.tax()?;
        }
        let mut solver = self.kept.for_game(game.id(), || {
            let journal = self.journal(&game)?;
            let solver = PartizanSolver::new(game).with_budget(self.budget.clone());
            Ok(solver.with_convention(self.convention).with_journal(journal))
        })?;
        if self.question == "outcome" {
            return solver.outcome(at).map(Answer::of);
        }
        let value = solver.value(at)?;
        // What is asked of the value has a budget of its own, so large tables make way for it.
        let meter = &solver.0.cx.meter;
        if meter.memory_held() > meter.memory_limit() / 8 {
            drop(solver);
            self.kept.clear();
        }
        self.of_value(&value)
    }

    /// The graph, and its vertices that the ruleset's parameter labels `l` and `r`.
    fn labelled_graph(&self) -> Result<(Graph, [VertexSet; 2])> {
        let graph = self.graph()?;
        if self.ruleset.arguments.is_empty() {
            return Ok((graph, Default::default()));
        }
        let [labels] = self.ruleset.exactly()?;
        let signs = labels.as_str().to_ascii_lowercase();
        if let Some((at, sign)) = signs.match_indices(|sign| !"lr.".contains(sign)).next() {
            return Err(labels.slice(at, at + sign.len()).expected("a label: l, r or ."));
        }
        let (found, count) = (signs.len(), graph.vertex_count()?);
        if found != count {
            return Err(labels.error(format!(
                "found {found} labels, expected one for each of {count} vertices"
            )));
        }
        Ok((graph, ['l', 'r'].map(|sign| signs.match_indices(sign).map(|(at, _)| at).collect())))
    }
}
