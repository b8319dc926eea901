//! The named families: Ernst and Sieben (arXiv:1407.0784), and with Benesh (arXiv:1508.03419).

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Goal;
use crate::Result;
use crate::algebra::Group;
use crate::games::algebra::group::GroupKind;
use crate::plan::Meter;
use crate::values::factors;

pub(super) fn nimber(group: &Group, goal: Goal) -> Option<u64> {
    let [avoid, achieve] = match *group.kind() {
        GroupKind::Abelian(ref orders) => abelian(orders),
        GroupKind::Dihedral(n) if n % 2 == 1 => [3, 3],
        GroupKind::Dihedral(n) => [0, u64::from(n % 4 == 2)],
        // The group is not cyclic, and its Frattini subgroup has even order.
        GroupKind::Dicyclic(_) | GroupKind::Symmetric(4) => [0, 0],
        GroupKind::Symmetric(3) | GroupKind::Alternating(4) => [3, 3],
        GroupKind::Alternating(n) if is_exceptional(n) => [3, 4],
        GroupKind::Symmetric(_) | GroupKind::Alternating(_) => [0, 1],
        // With two factors of even order, proper subgroups of even order cover the group.
        GroupKind::Product(ref all) if goal == Goal::Avoid => {
            return all.iter().filter(|factor| is_known_even(factor)).nth(1).map(|_| 0);
        }
        _ => return None,
    };
    Some(if goal == Goal::Avoid { avoid } else { achieve })
}

fn is_known_even(group: &Group) -> bool {
    match group.kind() {
        GroupKind::Abelian(orders) => orders.iter().any(|order| order % 2 == 0),
        GroupKind::Permutations(_) | GroupKind::Table(_) | GroupKind::Product(_) => false,
        _ => true,
    }
}

/// For each prime, how many of the cyclic factors it divides.
fn ranks(orders: &[u64]) -> BTreeMap<u64, usize> {
    let mut ranks = BTreeMap::new();
    orders
        .iter()
        .flat_map(|&order| factors(order))
        .for_each(|f| *ranks.entry(f.prime).or_insert(0) += 1);
    ranks
}

/// The nimbers of DNG and GEN.
fn abelian(orders: &[u64]) -> [u64; 2] {
    let mut ranks = ranks(orders);
    let even_rank = ranks.remove(&2).unwrap_or(0);
    let odd_rank = ranks.into_values().max().unwrap_or(0);
    match (even_rank, orders.iter().any(|order| order % 4 == 0), odd_rank) {
        (0, _, 0) => [0, 0],
        (0, _, 1..=2) | (1, false, 0) => [1, 2],
        (0, ..) => [1, 1],
        (1, false, 1) => [3, 4],
        (1, true, 0..=1) | (2, false, 0..=2) => [0, 1],
        _ => [0, 0],
    }
}

/// Whether the alternating group of this degree has a maximal subgroup of odd order that no others cover.
fn is_exceptional(n: u64) -> bool {
    // Whether n = 1 + q + ... + q^top for a prime power q, which is then the whole part of the root.
    let is_projective = |top: u32| {
        let q = num_integer::Roots::nth_root(&n, top);
        (0..=top).map(|k| u128::from(q).pow(k)).sum::<u128>() == n.into() && factors(q).len() == 1
    };
    n % 4 == 3
        && factors(n)[0].prime == n
        && n != 11
        && n != 23
        && !(2..=n.ilog2()).any(is_projective)
}

/// The number of classes in GEN.
pub(super) fn class_count(group: &Group, meter: &Meter) -> Result<Option<BigUint>> {
    Ok(Some(match group.kind() {
        // Every subgroup of the Frattini quotient, which is a product of vector spaces.
        GroupKind::Abelian(orders) => ranks(orders)
            .into_iter()
            .map(|(prime, rank)| subspaces(prime, rank, meter))
            .product::<Result<_>>()?,
        // For each square-free divisor m of n, one group of rotations and m dihedral groups.
        &GroupKind::Dihedral(n) | &GroupKind::Dicyclic(n) => {
            let primes = factors(n);
            primes.iter().map(|f| BigUint::from(f.prime) + 1u32).product::<BigUint>()
                + (1u32 << primes.len())
        }
        _ => return Ok(None),
    }))
}

/// The Galois numbers, by G(n + 1) = 2 G(n) + (p^n - 1) G(n - 1).
fn subspaces(prime: u64, dimension: usize, meter: &Meter) -> Result<BigUint> {
    let [mut before, mut count, mut power] = [0u32, 1, 1].map(BigUint::from);
    for _ in 0..dimension {
        meter.tick(count.bits())?;
        let next = &count * 2u32 + (&power - 1u32) * before;
        (before, count, power) = (count, next, power * prime);
    }
    Ok(count)
}
