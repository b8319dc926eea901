//! The genus of an impartial game.

use std::fmt;

use crate::values::mex;
use crate::{Nimber, Outcome};

/// The nimber of an impartial game, with the misère nimbers that it has beside 0, 1, 2, ... Nim
/// heaps of size 2.
///
/// Berlekamp, Conway and Guy, *Winning Ways*, chapter 13. The misère nimbers end by alternating, and
/// are printed until they do: `4^146` stands for 1, 4, 6, 4, 6, ...
///
/// ```
/// # use grundy::{Solver, heap::{Heaps, Octal}};
/// let genus = Solver::new(Octal::new("0.77")?).genus(&Heaps::from(5))?;
/// assert_eq!(genus.to_string(), "4^146");
/// assert_eq!(genus.misere_nimber(1001), 4);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    normal: u64,
    /// The last two alternate for ever, and no shorter list says the same.
    misere: Vec<u64>,
}

crate::stored::stored_as! {
    Genus => (u64, Vec<u64>),
    |genus| (genus.normal, genus.misere.clone()),
    |(normal, misere)| {
        let is_shortest = misere.len() >= 2 && !matches!(misere[..], [.., a, _, b] if a == b);
        crate::stored::expect(is_shortest, "misère nimbers up to the first two that alternate")?;
        Ok(Self { normal, misere })
    },
}

impl Genus {
    pub(super) fn from_options(options: &[&Self]) -> Self {
        let normal = mex(options.iter().map(|option| option.normal));
        let beside = |twos| options.iter().map(move |option| option.term(twos));
        let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let mut misere = vec![if options.is_empty() { 1 } else { mex(beside(0)) }];
        let repeats = |terms: &[u64]| matches!(terms, [.., a, _, b] if a == b);
        while misere.len() <= settled || !repeats(&misere) {
            // A heap of 2 can become 0 or 1, and a heap of 1 changes the low bit.
            let last = misere[misere.len() - 1];
            misere.push(mex(beside(misere.len()).chain([last, last ^ 1])));
        }
        while repeats(&misere) {
            misere.pop();
        }
        Self { normal, misere }
    }

    fn term(&self, twos: usize) -> u64 {
        let tail = self.misere.len() - 2;
        self.misere[twos.checked_sub(tail).map_or(twos, |past| tail + past % 2)]
    }

    /// The nimber in normal play.
    pub fn nimber(&self) -> Nimber {
        self.normal.into()
    }

    /// The misère nimber of the game beside this many Nim heaps of size 2.
    ///
    /// ```
    /// # use grundy::{Solver, heap::{Heaps, Nim}};
    /// let genus = Solver::new(Nim).genus(&Heaps::from(1))?;
    /// assert_eq!([0, 1, 2, 3].map(|twos| genus.misere_nimber(twos)), [0, 3, 1, 3]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn misere_nimber(&self, twos: usize) -> Nimber {
        self.term(twos).into()
    }

    /// Who wins the game alone in misère play.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, heap::{Heaps, Nim}};
    /// // Two heaps of 1 are P in normal play.
    /// assert_eq!(Solver::new(Nim).genus(&Heaps::from([1, 1]))?.outcome(), Outcome::N);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn outcome(&self) -> Outcome {
        Outcome::p_if(self.misere[0] == 0)
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<_> = self.misere.iter().map(u64::to_string).collect();
        f.pad(&match self.misere.iter().all(|&term| term < 10) {
            true => format!("{}^{}", self.normal, terms.concat()),
            false => format!("{}^({})", self.normal, terms.join(",")),
        })
    }
}
