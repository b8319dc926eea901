//! Graph Chomp on odd wheels, stated as a game of one's own.

use grundy::{Impartial, Moves, Parts, Plan, Result, Ruleset};

use super::Outcome;
use super::second::{Plain, compare, singles};

/// An even wheel has the nimber 1 by a half turn. The library's `GraphChomp` has the same theorems for any graph, and
/// pays for that by labelling each position.
pub fn run(last: usize) -> Outcome {
    let wheel = |n: usize| {
        let all = (1u64 << n) - 1;
        let at = Wheel { vertices: all, spokes: all, rim: all, has_hub: true };
        (format!("wheel({n})"), at, Words::word(&vec![SPOKE; n]))
    };
    compare(Wheels, Words, (3..=last).step_by(2).map(wheel))
}

/// A hub, and what is left of the rim. Bit v is about the vertex v of the rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Wheel {
    vertices: u64,
    spokes: u64,
    /// The edges to the next vertex. One from the last vertex closes the rim, and is there only while all others are.
    rim: u64,
    has_hub: bool,
}

struct Wheels;

fn reversed(spokes: u64, len: u32) -> u64 {
    spokes.reverse_bits() >> (64 - len)
}

impl Wheel {
    fn is_closed(self) -> bool {
        self.rim == self.vertices && self.rim != 0
    }

    /// A closed rim, turned so that it begins with this vertex.
    fn turned(self, first: u32) -> Self {
        let spokes = self.spokes >> first | self.spokes << (self.vertices.count_ones() - first);
        Self { spokes: spokes & self.vertices, ..self }
    }

    /// The nimber, if there is no odd cycle.
    fn parities(self) -> u64 {
        let vertices = self.vertices.count_ones() + u32::from(self.has_hub);
        u64::from(vertices % 2 + (self.spokes.count_ones() + self.rim.count_ones()) % 2 * 2)
    }
}

impl Ruleset for Wheels {
    type Position = Wheel;
    type Move = Wheel;

    fn moves(&self, &at: &Wheel, out: &mut Moves<Wheel>) -> Result<()> {
        out.extend(at.has_hub.then_some(Wheel { spokes: 0, has_hub: false, ..at }))?;
        out.extend(singles(at.spokes).map(|v| Wheel { spokes: at.spokes ^ v, ..at }))?;
        for v in singles(at.vertices) {
            let last = 1 << at.vertices.ilog2();
            let (at, v) = if at.is_closed() { (at.turned(v.ilog2() + 1), last) } else { (at, v) };
            let (vertices, spokes, rim) = (at.vertices ^ v, at.spokes & !v, at.rim & !v);
            out.push(Wheel { vertices, spokes, rim: rim & !(v >> 1), ..at })?;
            out.extend((rim != at.rim).then_some(Wheel { rim, ..at }))?;
        }
        Ok(())
    }

    fn play(&self, _: &Wheel, &to: &Wheel) -> Wheel {
        to
    }
}

impl Impartial for Wheels {
    // A symmetry of order 2 that swaps no neighbours leaves only its fixed vertices. So two equal paths of the rim
    // cancel, and a palindrome of odd length shrinks to its middle.
    fn reduce(&self, at: Wheel, out: &mut Parts<Wheel>) {
        const EVEN: u64 = u64::MAX / 3;
        if at.is_closed() {
            let len = at.vertices.count_ones();
            let both = [at, Wheel { spokes: reversed(at.spokes, len), ..at }];
            let images = both.into_iter().flat_map(|it| (0..len).map(move |v| it.turned(v)));
            return match at.spokes {
                0 => out.push_nim_heap(at.has_hub.into()),
                _ => out.extend(images.min_by_key(|image| image.spokes)),
            };
        }
        let (mut paths, mut count, mut rest, mut has_odd_cycle) = ([0; 64], 0, at.vertices, false);
        while rest != 0 {
            let first = rest.trailing_zeros();
            let mut len = (at.rim >> first).trailing_ones() + 1;
            let mut spokes = at.spokes >> first & ((1 << len) - 1);
            rest &= u64::MAX << (first + len);
            if len % 2 == 1 && spokes == reversed(spokes, len) {
                (spokes, len) = (spokes >> (len / 2) & 1, 1);
            }
            let path = 1 << len | spokes.min(reversed(spokes, len));
            if spokes == 0 {
                out.push_nim_heap(u64::from(2 - len % 2));
            } else if let Some(twin) = paths[..count].iter().position(|&it| it == path) {
                (paths[twin], count) = (paths[count - 1], count - 1);
            } else {
                (paths[count], count) = (path, count + 1);
            }
        }
        paths[..count].sort_unstable();
        let mut left = Wheel { vertices: 0, spokes: 0, rim: 0, ..at };
        for &path in &paths[..count] {
            let (len, spokes) = (path.ilog2(), path ^ 1 << path.ilog2());
            has_odd_cycle |= spokes & EVEN != 0 && spokes & !EVEN != 0;
            left.vertices = left.vertices << len | ((1 << len) - 1);
            left.spokes = left.spokes << len | spokes;
            left.rim = left.rim << len | ((1 << (len - 1)) - 1);
        }
        if has_odd_cycle { out.push(left) } else { out.push_nim_heap(left.parities()) }
    }

    fn effort(&self, at: &Wheel) -> u64 {
        let runs = std::iter::successors(Some(at.rim), |rim| Some(rim & rim >> 1));
        let longest = runs.take_while(|&rim| rim != 0).count() as u32;
        let size =
            4 * at.vertices.count_ones() + at.rim.count_ones() + longest - at.spokes.count_ones();
        size.into()
    }

    fn plan(&self) -> Plan<Self> {
        Plan::packed(|_, at: &Wheel| [at.vertices << 1 | u64::from(at.has_hub), at.spokes, at.rim])
            .pruned()
            .threads()
    }
}

/// The second method. A part is the hub with its rim, as a word of letters of two bits after a leading 1. A path is
/// its vertices, with or without a spoke, of which the last is marked. With no mark the rim is closed.
struct Words;

const SPOKE: u8 = 1;
const LAST: u8 = 2;

impl Words {
    fn word(letters: &[u8]) -> u128 {
        letters.iter().fold(1, |word, &letter| word << 2 | u128::from(letter))
    }

    fn letters(word: u128) -> Vec<u8> {
        (0..word.ilog2() / 2).rev().map(|place| (word >> (2 * place)) as u8 & 3).collect()
    }

    /// The nimber of a bipartite graph (Khandhawit and Ye).
    fn bipartite(vertices: usize, edges: usize) -> u32 {
        (vertices % 2 + edges % 2 * 2) as u32
    }

    /// A Nim heap and a part, if any, that play as the hub with these paths does.
    fn simplified(letters: &[u8]) -> (u32, Option<u128>) {
        let (mut heap, mut paths) = (0, Vec::<(u128, usize)>::with_capacity(16));
        let (mut vertices, mut edges, mut is_bipartite) = (1, 0, true);
        for mut path in letters.split_inclusive(|letter| letter & LAST != 0) {
            let spell = |word: u128, letter: &u8| word << 2 | u128::from(letter & SPOKE);
            let mut word = path.iter().fold(0, spell);
            let backwards = path.iter().rfold(0, spell);
            if word == backwards && path.len() % 2 == 1 {
                path = &path[path.len() / 2..][..1];
                word = spell(0, &path[0]);
            } else {
                word = word.max(backwards);
            }
            match paths.binary_search(&(word, path.len())) {
                _ if word == 0 => heap ^= Self::bipartite(path.len(), path.len() - 1),
                Ok(twin) => drop(paths.remove(twin)),
                Err(place) => paths.insert(place, (word, path.len())),
            }
        }
        let mut part = 1;
        for (word, len) in paths {
            let alternate = u128::MAX / 15;
            is_bipartite &= word & alternate == 0 || word & !alternate == 0;
            (vertices, edges) = (vertices + len, edges + len - 1 + word.count_ones() as usize);
            part = part << (2 * len) | word | u128::from(LAST);
        }
        if is_bipartite {
            (heap ^ Self::bipartite(vertices, edges), None)
        } else {
            (heap, Some(part))
        }
    }
}

impl Plain for Words {
    type Part = u128;

    fn any_option(&self, part: u128, mut visit: impl FnMut(u32, &[u128]) -> bool) -> bool {
        let letters = Self::letters(part);
        let (n, paths) = (letters.len(), letters.iter().filter(|&it| it & LAST != 0).count());
        // Without the hub, a cycle has the nimber 0.
        if visit(if paths == 0 { 0 } else { Self::bipartite(n, n - paths) }, &[]) {
            return true;
        }
        let mut after = Vec::new();
        (0..n).flat_map(|v| [(v, 0), (v, SPOKE), (v, LAST)]).any(|(v, change)| {
            after.clone_from(&letters);
            // A closed rim is turned so that the change comes at its end.
            let v = if paths == 0 {
                after.rotate_left(v + 1);
                n - 1
            } else {
                v
            };
            match change {
                SPOKE if after[v] & SPOKE != 0 => after[v] ^= SPOKE,
                LAST if after[v] & LAST == 0 => after[v] |= LAST,
                0 => {
                    after.remove(v);
                    after[..v].last_mut().into_iter().for_each(|before| *before |= LAST);
                }
                _ => return false,
            }
            match (paths, change) {
                (0, SPOKE) if !after.contains(&SPOKE) => visit(1, &[]),
                (0, SPOKE) => visit(0, &[Self::word(&after)]),
                _ => {
                    let (heap, part) = Self::simplified(&after);
                    visit(heap, part.as_slice())
                }
            }
        })
    }

    fn size(&self, part: u128) -> f32 {
        let letters = Self::letters(part);
        let count = |mark: u8| letters.iter().filter(|&it| it & mark != 0).count();
        let longest = letters.split_inclusive(|it| it & LAST != 0).map(<[u8]>::len).max();
        (5 * letters.len() + longest.unwrap_or(0) - count(LAST) - count(SPOKE)) as f32
    }
}
