//! Linear programs with exact answers.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::euclid::fraction;
use super::standard::{Solved, Standard, Vertex};
use super::vector::{Fractions, sum_of_products};
use crate::Result;
use crate::budget::Meter;

/// The sum of the terms is at least the bound.
#[derive(Clone, Debug)]
struct Constraint {
    terms: Vec<(usize, BigRational)>,
    bound: BigRational,
}

/// A linear function to be maximised under linear constraints. The tableau is dense.
#[derive(Clone, Debug)]
pub(crate) struct LinearProgram {
    gains: Vec<BigRational>,
    constraints: Vec<Constraint>,
    /// The variables that may be negative.
    free: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Optimum {
    pub value: BigRational,
    /// A value for each variable.
    pub primal: Vec<BigRational>,
    /// For each constraint, what a unit more of its bound is worth.
    pub dual: Vec<BigRational>,
}

impl LinearProgram {
    /// A program with one variable for each gain. Variables are at least 0 unless they are freed.
    pub fn maximize(gains: Vec<BigRational>) -> Self {
        Self { gains, constraints: Vec::new(), free: Vec::new() }
    }

    /// Lets a variable be negative.
    pub fn free(&mut self, variable: usize) {
        self.free.push(variable);
    }

    /// Requires a sum to be at least `bound`. The terms may come in any order, and those of one
    /// variable add up.
    pub fn at_least(&mut self, terms: Vec<(usize, BigRational)>, bound: BigRational) {
        self.constraints.push(Constraint { terms, bound });
    }

    pub fn solve(&self, meter: &Meter) -> Result<Solved<Optimum>> {
        let gains = Fractions::common(&self.gains, meter)?;
        let mut standard =
            Standard::new(self.dense(gains.numerators.into_iter().enumerate()), meter);
        let mut scales = Vec::new();
        for Constraint { terms, bound } in &self.constraints {
            let numbers = terms.iter().map(|term| &term.1).chain([bound]);
            let Fractions { mut numerators, denominator } = Fractions::common(numbers, meter)?;
            let bound = numerators.pop();
            let mut row = self.dense(terms.iter().map(|term| term.0).zip(numerators));
            row.extend(bound);
            standard.constrain(row.into_iter().map(|entry| -entry).collect())?;
            scales.push(denominator);
        }
        let Vertex { primal, mut dual } = match standard.solve()? {
            Solved::Optimal(vertex) => vertex,
            Solved::Infeasible => return Ok(Solved::Infeasible),
            Solved::Unbounded => return Ok(Solved::Unbounded),
        };
        dual.denominator *= gains.denominator;
        let primal = self.primal(primal, meter)?;
        let value = sum_of_products(self.gains.iter().zip(&primal), meter)?;
        let price = |(cost, scale): (&BigInt, &BigInt)| {
            fraction(&(-cost * scale), &dual.denominator, meter)
        };
        let dual = dual.numerators.iter().zip(&scales).map(price).collect::<Result<_>>()?;
        Ok(Solved::Optimal(Optimum { value, primal, dual }))
    }

    /// A coefficient for each variable, and then one for the negative part of each free variable.
    fn dense(&self, terms: impl Iterator<Item = (usize, BigInt)>) -> Vec<BigInt> {
        let mut row = vec![BigInt::zero(); self.gains.len()];
        terms.for_each(|(variable, coefficient)| row[variable] += coefficient);
        self.free.iter().for_each(|&variable| row.push(-&row[variable]));
        row
    }

    fn primal(&self, mut vertex: Fractions, meter: &Meter) -> Result<Vec<BigRational>> {
        let negative_parts = vertex.numerators.split_off(self.gains.len());
        for (&variable, part) in self.free.iter().zip(negative_parts) {
            vertex.numerators[variable] -= part;
        }
        vertex.reduced(meter)
    }
}

#[cfg(test)]
mod tests {
    use num_traits::Signed;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::Budget;

    fn random_program(seed: u64) -> LinearProgram {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |limit: u32| (random.next_u32() % limit) as usize;
        let (variables, constraints) = (1 + below(4), below(6));
        let mut number = || BigRational::new((below(5) as i32 - 2).into(), (1 + below(2)).into());
        let mut program = LinearProgram::maximize((0..variables).map(|_| number()).collect());
        for _ in 0..constraints {
            program.at_least((0..variables).map(|at| (at, number())).collect(), number());
        }
        if seed.is_multiple_of(3) {
            program.free(0);
        }
        program
    }

    fn check_certificate(program: &LinearProgram, Optimum { value, primal, dual }: &Optimum) {
        let mut costs: Vec<_> = program.gains.iter().map(|gain| -gain).collect();
        let mut dual_value = BigRational::zero();
        for (Constraint { terms, bound }, price) in program.constraints.iter().zip(dual) {
            let slack = bound - terms.iter().map(|(at, a)| a * &primal[*at]).sum::<BigRational>();
            assert!(!slack.is_positive() && !price.is_positive());
            terms.iter().for_each(|(at, a)| costs[*at] += a * price);
            dual_value += bound * price;
        }
        for (at, cost) in costs.iter().enumerate() {
            let is_bounded = !cost.is_negative() && !primal[at].is_negative();
            assert!(if program.free.contains(&at) { cost.is_zero() } else { is_bounded });
        }
        assert_eq!(&dual_value, value);
    }

    #[test]
    fn every_optimum_is_proved_by_its_dual() {
        let (meter, mut seen) = (Meter::new(&Budget::new()), [0; 3]);
        for program in (0..1000).map(random_program) {
            match program.solve(&meter).unwrap() {
                Solved::Optimal(optimum) => {
                    check_certificate(&program, &optimum);
                    seen[0] += 1;
                }
                Solved::Infeasible => seen[1] += 1,
                Solved::Unbounded => seen[2] += 1,
            }
        }
        assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
    }
}
