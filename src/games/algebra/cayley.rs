//! The table of one binary operation, and the axioms of a group.

use crate::{Error, Result};

/// A square table over `0..order`.
#[derive(Clone, Debug)]
pub(crate) struct Cayley {
    pub order: usize,
    pub entries: Vec<u16>,
}

impl Cayley {
    /// The order must be at most 2^16.
    pub fn new(order: usize, operation: impl Fn(usize, usize) -> usize) -> Self {
        let entries = (0..order * order).map(|at| operation(at / order, at % order) as u16);
        Self { order, entries: entries.collect() }
    }

    /// `what` names the table in errors.
    pub fn read(what: &str, rows: &[impl AsRef<[usize]>], most: usize) -> Result<Self> {
        let order = rows.len();
        let refuse = |problem: String| Err(Error::invalid_input(format!("{what} {problem}")));
        if !(1..=most).contains(&order) {
            return refuse(format!("has {order} rows, expected 1 to {most}"));
        }
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != order {
                return refuse(format!(
                    "has {} entries in row {index}, expected {order}",
                    row.len()
                ));
            }
            if let Some(entry) = row.iter().find(|&&entry| entry >= order) {
                return refuse(format!("has {entry} in row {index}, expected 0 to {}", order - 1));
            }
        }
        Ok(Self::new(order, |a, b| rows[a].as_ref()[b]))
    }

    #[inline]
    pub fn get(&self, a: usize, b: usize) -> usize {
        self.entries[a * self.order + b].into()
    }

    pub fn identity(&self) -> Option<usize> {
        (0..self.order)
            .find(|&e| (0..self.order).all(|a| self.get(e, a) == a && self.get(a, e) == a))
    }

    /// Checks the axioms of a group, and gives generators. The error is the axiom that fails.
    pub fn group_generators(&self, name: &dyn Fn(usize) -> String) -> Result<Vec<usize>, String> {
        let identity = self.identity().ok_or("no element is an identity")?;
        let all = 0..self.order;
        if let Some(a) = all.clone().find(|&a| all.clone().all(|b| self.get(a, b) != identity)) {
            return Err(format!("{} has no inverse", name(a)));
        }
        let mut generators = Vec::new();
        for b in self.generators(identity) {
            // Light's test: the elements that associate in the middle are closed under products.
            for a in all.clone() {
                let differs =
                    |&c: &usize| self.get(self.get(a, b), c) != self.get(a, self.get(b, c));
                if let Some(c) = all.clone().find(differs) {
                    return Err(format!(
                        "it is not associative at {}, {}, {}",
                        name(a),
                        name(b),
                        name(c)
                    ));
                }
            }
            generators.push(b);
        }
        Ok(generators)
    }

    /// Each is the first element that is no product of those before it.
    pub fn generators(&self, identity: usize) -> impl Iterator<Item = usize> {
        let (mut generators, mut reached, mut seen) =
            (Vec::new(), vec![identity], vec![false; self.order]);
        seen[identity] = true;
        std::iter::from_fn(move || {
            generators.push(seen.iter().position(|seen| !seen)?);
            let mut done = 0;
            while let Some(&a) = reached.get(done) {
                let products = generators.iter().map(|&b| self.get(a, b));
                reached.extend(products.filter(|&c| !std::mem::replace(&mut seen[c], true)));
                done += 1;
            }
            generators.last().copied()
        })
    }
}
