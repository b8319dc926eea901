//! Rings given by addition and multiplication tables.

use crate::games::algebra::cayley::Cayley;
use crate::{Error, Result};

const MAX_ORDER: usize = 1024;

pub(super) struct Tables {
    sums: Cayley,
    products: Cayley,
    inverses: Vec<Option<u64>>,
    pub zero: u64,
    pub one: u64,
    pub minus_one: u64,
}

impl Tables {
    pub fn new(
        order: u64,
        add: impl Fn(u64, u64) -> u64,
        mul: impl Fn(u64, u64) -> u64,
    ) -> Result<Self> {
        if order > MAX_ORDER as u64 {
            return Err(Error::invalid_input(format!(
                "the ring has {order} elements, expected at most {MAX_ORDER}"
            )));
        }
        let table = |operation: &dyn Fn(u64, u64) -> u64| {
            Cayley::new(order as usize, |a, b| operation(a as u64, b as u64) as usize)
        };
        Self::checked(table(&add), table(&mul))
    }

    pub fn read(sums: &[impl AsRef<[usize]>], products: &[impl AsRef<[usize]>]) -> Result<Self> {
        let sums = Cayley::read("the addition table", sums, MAX_ORDER)?;
        Self::checked(sums, Cayley::read("the multiplication table", products, MAX_ORDER)?)
    }

    fn checked(sums: Cayley, products: Cayley) -> Result<Self> {
        let refusal =
            |problem: &str| Error::invalid_input(format!("the tables are no ring: {problem}"));
        check_laws(&sums, &products).map_err(|problem| refusal(&problem))?;
        let (zero, one) = (sums.identity().zip(products.identity()))
            .filter(|(zero, one)| zero != one)
            .ok_or_else(|| {
                refusal("no element other than zero is an identity of multiplication")
            })?;
        let solve = |table: &Cayley, a, c| {
            (0..table.order).find(|&b| table.get(a, b) == c).map(|b| b as u64)
        };
        let inverses = (0..sums.order).map(|a| solve(&products, a, one)).collect();
        let minus_one = solve(&sums, one, zero).ok_or_else(|| refusal("1 has no negative"))?;
        Ok(Self { sums, products, inverses, zero: zero as u64, one: one as u64, minus_one })
    }

    pub fn order(&self) -> u64 {
        self.sums.order as u64
    }

    #[inline]
    pub fn add(&self, a: u64, b: u64) -> u64 {
        self.sums.get(a as usize, b as usize) as u64
    }

    #[inline]
    pub fn mul(&self, a: u64, b: u64) -> u64 {
        self.products.get(a as usize, b as usize) as u64
    }

    pub fn inverse(&self, a: u64) -> Option<u64> {
        self.inverses[a as usize]
    }
}

/// Each law is additive in `c`, so generators of the additive group stand for every `c`.
fn check_laws(sums: &Cayley, products: &Cayley) -> Result<(), String> {
    if sums.order != products.order {
        return Err(format!("they have {} and {} rows", sums.order, products.order));
    }
    let generators = sums.group_generators(&|a| a.to_string());
    let (add, mul) = (|a, b| sums.get(a, b), |a, b| products.get(a, b));
    for c in generators.map_err(|problem| format!("under addition, {problem}"))? {
        for (a, b) in (0..sums.order).flat_map(|a| (0..sums.order).map(move |b| (a, b))) {
            if add(a, b) != add(b, a) {
                return Err(format!("addition is not commutative at {a}, {b}"));
            }
            if mul(a, add(b, c)) != add(mul(a, b), mul(a, c))
                || mul(add(b, c), a) != add(mul(b, a), mul(c, a))
            {
                return Err(format!("multiplication by {a} does not distribute over {b} + {c}"));
            }
            if mul(mul(a, b), c) != mul(a, mul(b, c)) {
                return Err(format!("multiplication is not associative at {a}, {b}, {c}"));
            }
        }
    }
    Ok(())
}
