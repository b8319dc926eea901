//! The P-positions of small circles. The letters are those of the papers, from some heap onwards.

use num_bigint::BigUint;

use super::conditions::Condition::{self, Cancel, Even};
use super::conditions::{Form, solve};
use crate::plan::Meter;
use crate::{Citation, Result};

const CIRCULAR: Citation = Citation::new(
    "The P-positions of Circular Nim on up to 6 heaps, and of CN(8,6)",
    "Dufour and Heubach, arXiv:1211.0091",
);
const SEVEN_FOUR: Citation =
    Citation::new("The P-positions of CN(7,4)", "Dufour, Heubach and Vo, arXiv:2103.09920");
const EXTENDED: Citation = Citation::new(
    "The P-positions of Extended Circular Nim on 6 and 8 heaps",
    "Suetsugu, preprint arXiv:2501.12045",
);
pub(super) const SHRINKING: Citation = Citation::new(
    "The P-positions of Shrinking Circular Nim",
    "Oginuma and Shinoda, preprint arXiv:2411.07497",
);

/// A circle is P when some rotation or reflection of it meets all the conditions of some case.
pub(super) struct PPositions {
    cases: Vec<Vec<Condition>>,
    /// The least heap allowed. The conditions are on what each heap has beyond that.
    least: u8,
    source: Citation,
}

fn all_equal(heaps: &[Form]) -> Vec<Condition> {
    heaps.windows(2).map(|pair| pair[0].equals(pair[1])).collect()
}

/// Each of the cases, with some more conditions.
fn with(common: &[Condition], cases: Vec<Vec<Condition>>) -> Vec<Vec<Condition>> {
    cases.into_iter().map(|case| [&case, common].concat()).collect()
}

/// What CN(8, 6) and its shrinking form share, where `a` is the smallest heap allowed.
fn eight_six([a, b, c, d, e, f, g, h]: [Form; 8]) -> Vec<Vec<Condition>> {
    let least_of = |x: Form, y| vec![(e + a).equals(x), x.at_most(y)];
    let cases = vec![least_of(a + b, c + g), least_of(c + g, a + b)];
    with(&[b.equals(h), (c + d).equals(a + b), (f + g).equals(a + b)], cases)
}

impl PPositions {
    /// For CN(n, k), where 1 < k < n - 1. `None` if the case is not solved.
    pub fn circular(n: usize, k: usize) -> Option<Self> {
        let heaps @ [a, b, c, d, e, f, g, _] = Form::heaps();
        let a_is_least = || Vec::from_iter(heaps[1..n].iter().map(|&other| a.at_most(other)));
        let opposite_sums = [(a + b).equals(d + e), (b + c).equals(e + f)];
        let cases = match (n, k) {
            (4, 2) => vec![vec![a.equals(c), b.equals(d)]],
            (5, 2) => {
                let a_is_most = [b, c, d].map(|other| other.at_most(a));
                with(&a_is_most, vec![vec![b.equals(e), (a + b).equals(c + d)]])
            }
            (5, 3) => vec![vec![a.equals(0), b.equals(e), b.equals(c + d)]],
            (6, 3) => vec![opposite_sums.into()],
            (6, 4) => vec![[&[Cancel(a + c + e)], &opposite_sums[..], &a_is_least()].concat()],
            (7, 4) => {
                let third = [a.equals(b), c.equals(g), d.equals(f), (a + c).equals(d + e)];
                let fourth = [a.equals(f), (b + c).equals(d + e), (d + e).equals(g + a)];
                let cases = vec![
                    vec![a.equals(0), b.equals(0), c.equals(g), c.equals(d + e + f)],
                    all_equal(&heaps[..7]),
                    [&third[..], &[a.exceeds(0), e.exceeds(a)]].concat(),
                    [&fourth[..], &[b.exceeds(a), e.exceeds(a), c.exceeds(a)]].concat(),
                    [&fourth[..], &[b.exceeds(a), e.exceeds(a), d.exceeds(a)]].concat(),
                ];
                return Some(Self {
                    cases: with(&a_is_least(), cases),
                    least: 0,
                    source: SEVEN_FOUR,
                });
            }
            (8, 6) => with(&[a.equals(0)], eight_six(heaps)),
            _ => return None,
        };
        Some(Self { cases, least: 0, source: CIRCULAR })
    }

    pub fn extended(n: usize, k: usize, steps: &[usize]) -> Option<Self> {
        let x @ [a, b, c, d, e, f, g, h] = Form::heaps();
        let case = match (n, steps, k) {
            (6, [1, 2], 2) => vec![Cancel(a + d + b + e), Cancel(a + d + c + f)],
            (6, [1, 2], 3) | (8, [1, 3], 4) => {
                (0..n / 2).map(|i| x[i].equals(x[i + n / 2])).collect()
            }
            (6, [1, 3], 2) => vec![Cancel(a + c + e), Cancel(b + d + f)],
            (8, [1, 3], 2) => vec![Cancel(a + c + e + g), Cancel(b + d + f + h)],
            (8, [1, 3], 6) => [all_equal(&[a, c, e, g]), all_equal(&[b, d, f, h])].concat(),
            _ => return None,
        };
        Some(Self { cases: vec![case], least: 0, source: EXTENDED })
    }

    /// For `n` heaps, none of them empty.
    pub fn shrinking(n: usize, k: usize) -> Option<Self> {
        let heaps @ [a, b, c, d, e, f, g, _] = Form::heaps().map(|beyond| beyond + 1);
        let cases = match (n, k) {
            (3..=8, _) if n - 1 == k => vec![all_equal(&heaps[..n])],
            (4, 2) => vec![vec![a.equals(c), b.equals(d), a.differs(b)]],
            (5, 2) => vec![
                vec![b.exceeds(a), c.exceeds(a), d.equals(a), (e + a).equals(b + c)],
                vec![b.equals(a), d.equals(a + 1), c.equals(e), c.exceeds(a + 2)],
                vec![b.equals(a), d.equals(a + 1), c.equals(e), c.equals(a + 2), Even(a)],
                vec![b.equals(a), c.equals(a + 1), d.equals(a + 1), e.equals(a + 2), Even(a + 1)],
                vec![b.equals(a), c.equals(a + 1), d.equals(a + 2), e.equals(a + 1), Even(a + 1)],
            ],
            (5, 3) => vec![
                vec![a.equals(1), b.equals(e), (c + d).equals(b + 1), c.differs(d)],
                vec![a.equals(2), e.equals(b + 1), e.equals(c + c), d.equals(c + 1), c.exceeds(1)],
            ],
            // As c + d = f + g, the four are not all equal unless both pairs are.
            (8, 6) => [c.differs(d), f.differs(g)]
                .map(|some| with(&[a.equals(1), some], eight_six(heaps)))
                .concat(),
            _ => return None,
        };
        Some(Self { cases, least: 1, source: SHRINKING })
    }

    pub fn contain(&self, circle: &[BigUint]) -> bool {
        let circle = Vec::from_iter(circle.iter().map(|size| size - self.least));
        self.source.gives(readings(circle.len()).any(|reading| {
            let sizes = Vec::from_iter(reading.iter().map(|&heap| &circle[heap]));
            self.cases.iter().any(|case| case.iter().all(|condition| condition.holds(&sizes)))
        }))
    }

    /// A P-position that lowering some of the heaps in `free` leaves, if there is one.
    pub fn reach(
        &self,
        circle: &[BigUint],
        free: &[usize],
        meter: &Meter,
    ) -> Result<Option<Vec<BigUint>>> {
        let circle = Vec::from_iter(circle.iter().map(|size| size - self.least));
        for reading in readings(circle.len()) {
            let sizes = Vec::from_iter(reading.iter().map(|&heap| &circle[heap]));
            let free =
                reading.iter().rfold(0, |bits, heap| bits << 1 | u8::from(free.contains(heap)));
            for case in &self.cases {
                if let Some(lowered) = solve(case, &sizes, free, meter)? {
                    let mut left = circle.clone();
                    reading
                        .iter()
                        .zip(lowered)
                        .for_each(|(&heap, size)| left[heap] = size + self.least);
                    return Ok(Some(self.source.gives(left)));
                }
            }
        }
        Ok(None)
    }
}

/// The heaps of a circle in order, from each one and in each direction.
fn readings(n: usize) -> impl Iterator<Item = Vec<usize>> {
    let reading = move |first, step| (0..n).map(|place| (first + place * step) % n).collect();
    (0..n).flat_map(move |first| [reading(first, 1), reading(first, n - 1)])
}
