//! The one form of all linear moves.

use smallvec::SmallVec;

use crate::sort::StableSort;
use crate::structures::Words;

/// What is taken from some heaps, in the order of the heaps. A negative amount is added, and none is 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vector(pub SmallVec<[(usize, i64); 2]>);

impl Vector {
    pub fn new(amounts: &[i64]) -> Self {
        Self(amounts.iter().copied().enumerate().filter(|&(_, amount)| amount != 0).collect())
    }

    pub fn unit(heap: usize) -> Self {
        Self(SmallVec::from_slice(&[(heap, 1)]))
    }

    pub fn at(&self, heap: usize) -> i64 {
        self.0.iter().find(|entry| entry.0 == heap).map_or(0, |entry| entry.1)
    }

    /// Takes it from these heaps, if they have enough.
    #[inline]
    fn take_from(&self, heaps: &mut [u64]) -> bool {
        let fits = self.0.iter().all(|&(heap, amount)| amount < 0 || heaps[heap] >= amount as u64);
        if fits {
            self.give_back(u64::MAX, heaps);
        }
        fits
    }

    /// No heap overflows, as the total falls. `u64::MAX` times is -1 times.
    #[inline]
    fn give_back(&self, times: u64, heaps: &mut [u64]) {
        for &(heap, amount) in &self.0 {
            heaps[heap] = heaps[heap].wrapping_add(times.wrapping_mul(amount as u64));
        }
    }
}

/// The moves that take one of the `firsts`, and then any multiples of the `directions`.
///
/// A step has no direction, and a ray has its first as its direction. A set of heaps has their unit
/// vectors as both, and nothing else has several firsts. No heap both gains and loses within a cone, so
/// the vectors of a move may be taken in any order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cone {
    pub firsts: Vec<Vector>,
    pub directions: Vec<Vector>,
}

impl Cone {
    pub fn vectors(&self) -> impl Iterator<Item = &Vector> {
        self.firsts.iter().chain(&self.directions)
    }

    /// The same moves on other heaps, with their vectors in order.
    pub fn renamed(&self, name: &dyn Fn(usize) -> usize) -> Self {
        let [firsts, directions] = [&self.firsts, &self.directions].map(|vectors| {
            let mut vectors = vectors.clone();
            for Vector(entries) in &mut vectors {
                entries.iter_mut().for_each(|entry| entry.0 = name(entry.0));
                entries.stable_sort_by(Ord::cmp);
            }
            vectors.stable_sort_by(Ord::cmp);
            vectors
        });
        Self { firsts, directions }
    }

    /// Its images under all orders of the heaps. Heaps that it treats alike are never exchanged.
    pub fn images(&self, heaps: usize) -> impl Iterator<Item = Self> {
        let (own, mut classes) = (self.renamed(&|heap| heap), Vec::<Vec<usize>>::new());
        for heap in 0..heaps {
            let is_alike = |other: usize| {
                let swap = |it| if it == heap || it == other { heap + other - it } else { it };
                own == self.renamed(&swap)
            };
            match classes.iter_mut().find(|class| is_alike(class[0])) {
                Some(class) => class.push(heap),
                None => classes.push(vec![heap]),
            }
        }
        let first =
            classes.iter().enumerate().flat_map(|(number, class)| vec![number; class.len()]);
        let arrangements = std::iter::successors(Some(Vec::from_iter(first)), |it| next_order(it));
        arrangements.map(move |class_at| {
            let (mut names, mut used) = (vec![0; heaps], vec![0; classes.len()]);
            for (place, class) in class_at.into_iter().enumerate() {
                names[classes[class][used[class]]] = place;
                used[class] += 1;
            }
            self.renamed(&|heap| names[heap])
        })
    }
}

/// The same items in the next lexicographic order.
fn next_order(items: &[usize]) -> Option<Vec<usize>> {
    let rise = items.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = items.to_vec();
    next.swap(rise, items.iter().rposition(|&item| item > items[rise])?);
    next[rise + 1..].reverse();
    Some(next)
}

/// The rows that the moves of some cones leave. One row may come up several times.
pub(super) fn options<'a>(cones: &'a [Cone], at: &'a [u64]) -> impl Iterator<Item = Words> + 'a {
    // Of a set, the first heap that is lowered settles which may follow.
    let starts = cones.iter().flat_map(|cone| {
        let directions = |first: usize| cone.directions.get(first..).unwrap_or_default();
        cone.firsts.iter().enumerate().map(move |(number, first)| (first, directions(number)))
    });
    starts.flat_map(move |(first, directions)| {
        let (mut row, mut times) = (Words::from_slice(at), Words::from_elem(0, directions.len()));
        let mut is_left = first.take_from(&mut row);
        std::iter::from_fn(move || {
            let option = is_left.then(|| Words::from_slice(&row))?;
            // The multiples count up like the digits of a number.
            is_left = directions.iter().zip(&mut times).any(|(direction, times)| {
                let fits = direction.take_from(&mut row);
                if fits {
                    *times += 1;
                } else {
                    direction.give_back(std::mem::take(times), &mut row);
                }
                fits
            });
            Some(option)
        })
    })
}
