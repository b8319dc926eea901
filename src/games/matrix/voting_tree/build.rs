//! Making voting trees, from parts and from text.

use std::str::FromStr;

use hashbrown::HashMap;

use super::{Node, VotingTree, check_candidates};
use crate::plan::{Charge, Meter};
use crate::structures::each_subset;
use crate::text::Text;
use crate::{Budget, Error, Result};

#[derive(Default)]
pub(super) struct Builder {
    nodes: Vec<Node>,
    places: HashMap<Node, usize>,
    /// The root of the omega tree for a guarantee on a list of candidates.
    omegas: HashMap<(usize, Vec<usize>), usize>,
}

impl Builder {
    pub fn add(&mut self, node: Node) -> usize {
        *self.places.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub fn add_tree(&mut self, tree: &VotingTree) -> usize {
        let mut places = Vec::new();
        for &node in &tree.nodes {
            places.push(self.add(match node {
                Node::Pair(left, right) => Node::Pair(places[left], places[right]),
                leaf => leaf,
            }));
        }
        places[places.len() - 1]
    }

    pub fn add_omega(&mut self, wins: usize, candidates: usize, meter: &Meter) -> Result<usize> {
        check_candidates(candidates)?;
        let least = wins.saturating_mul(wins.saturating_add(1)) / 2 + 1;
        if candidates < least {
            let message =
                format!("omega({wins}) needs at least {least} candidates, found {candidates}");
            return Err(Error::invalid_input(message));
        }
        self.omega((wins, (0..candidates).collect()), meter, &mut meter.charge())
    }

    fn omega(
        &mut self,
        key: (usize, Vec<usize>),
        meter: &Meter,
        charge: &mut Charge,
    ) -> Result<usize> {
        let (wins, list) = (key.0, &key.1);
        meter.tick(list.len() as u64)?;
        if let Some(&known) = self.omegas.get(&key) {
            return Ok(known);
        }
        charge.add(8 * list.len() + 128, "a voting tree")?;
        let (first, mut root) = (self.add(Node::Leaf(list[0])), None);
        each_subset(list.len() - 1, list.len() - wins, |subset| {
            charge.add(256, "a voting tree")?;
            let others = subset.iter().map(|at| list[at + 1]).collect();
            let rival = self.omega((wins - 1, others), meter, charge)?;
            let branch = self.add(Node::Pair(first, rival));
            root = Some(root.map_or(branch, |root| self.add(Node::Pair(root, branch))));
            Ok::<_, Error>(())
        })?;
        Ok(*self.omegas.entry(key).or_insert(root.unwrap_or(first)))
    }

    pub fn finish(self) -> VotingTree {
        VotingTree { nodes: self.nodes }
    }
}

/// What is left of a text. Trees may nest to any depth, so they are read without recursion.
struct Rest<'a>(Text<'a>);

impl<'a> Rest<'a> {
    fn take(&mut self, bytes: usize) -> Text<'a> {
        let (taken, rest) = (self.0.slice(0, bytes), self.0.slice(bytes, self.0.as_str().len()));
        self.0 = rest;
        taken
    }

    fn skip(&mut self, mark: &str) -> bool {
        let head = self.0.as_str().get(..mark.len());
        head.is_some_and(|head| head.eq_ignore_ascii_case(mark))
            && !self.take(mark.len()).is_empty()
    }

    fn expect(&mut self, mark: &str) -> Result<()> {
        if self.skip(mark) { Ok(()) } else { Err(self.0.expected(format_args!("\"{mark}\""))) }
    }

    fn number(&mut self) -> Text<'a> {
        let text = self.0.as_str();
        self.take(text.find([',', '(', ')']).unwrap_or(text.len()))
    }
}

impl VotingTree {
    /// Without a number of `candidates`, `omega(k)` has the fewest that it can.
    pub(crate) fn read(text: Text<'_>, candidates: Option<usize>, budget: &Budget) -> Result<Self> {
        candidates.map(check_candidates).transpose()?;
        let (mut rest, mut builder, meter) = (Rest(text), Builder::default(), Meter::new(budget));
        // The left child of each open pair, once it is known.
        let mut open = Vec::new();
        loop {
            while rest.skip("(") {
                open.push(None);
            }
            let mut root = read_atom(&mut rest, &mut builder, candidates, &meter)?;
            while let Some(&Some(left)) = open.last() {
                rest.expect(")")?;
                open.pop();
                root = builder.add(Node::Pair(left, root));
            }
            match open.last_mut() {
                Some(left) => *left = Some(root),
                None if rest.0.is_empty() => return Ok(builder.finish()),
                None => return Err(rest.0.expected("nothing after the tree")),
            }
            rest.expect(",")?;
        }
    }
}

fn read_atom(
    rest: &mut Rest<'_>,
    builder: &mut Builder,
    candidates: Option<usize>,
    meter: &Meter,
) -> Result<usize> {
    if rest.skip("omega") {
        rest.expect("(")?;
        let wins = usize::from(rest.number().integer::<u16>("a guarantee")?);
        rest.expect(")")?;
        return builder.add_omega(wins, candidates.unwrap_or(wins * (wins + 1) / 2 + 1), meter);
    }
    let word = rest.number();
    match (word.integer::<usize>("a candidate")?, candidates) {
        (0, _) => Err(word.expected("a candidate from 1")),
        (found, Some(last)) if found > last => {
            Err(word.expected(format_args!("a candidate from 1 to {last}")))
        }
        (found, _) => Ok(builder.add(Node::Leaf(found - 1))),
    }
}

impl FromStr for VotingTree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Budget::for_parsing(text, |budget| Self::read(Text::new("voting tree", text), None, budget))
    }
}
