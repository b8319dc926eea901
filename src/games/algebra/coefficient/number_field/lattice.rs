//! Recovering a small element of Z\[t\] from its residue modulo a large number q.
//!
//! The elements that vanish when t is sent to a residue r form a lattice of determinant q. With an
//! LLL-reduced basis, Babai's nearest-plane method finds the one short element of any class.
//! For t = i, q = 25 and r = 7 the basis is 3 - 4i and 4 + 3i, and the residue 9 comes from 2 + i.
//!
//! Gram-Schmidt coefficients are kept as integers, after de Weger.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::order::Element;
use crate::Result;
use crate::plan::{Charge, Meter};

pub(super) struct Lattice<'a> {
    basis: Vec<Row>,
    /// Entry k is the Gram determinant of the first k rows.
    volumes: Vec<BigInt>,
    meter: &'a Meter,
    _charge: Charge,
}

struct Row {
    vector: Element,
    /// Entry k is the Gram-Schmidt coefficient on row k of the basis, times `volumes[k + 1]`.
    parts: Vec<BigInt>,
}

impl<'a> Lattice<'a> {
    /// The polynomials of degree below `n` that vanish at `r` modulo `q`.
    pub fn reduced(n: usize, r: &BigInt, q: &BigInt, meter: &'a Meter) -> Result<Self> {
        let mut charge = meter.charge();
        // An entry may be as long as q, and a part twice as long.
        charge.set((n * n) as u64 * (64 + 3 * q.bits() / 8), "a lattice")?;
        let mut lattice =
            Self { basis: Vec::new(), volumes: vec![BigInt::one()], meter, _charge: charge };
        let (mut waiting, mut power) = (vec![Row::constant(n, q.clone())], BigInt::one());
        for k in 1..n {
            power = power * r % q;
            waiting.insert(0, Row::constant(n, -&power));
            waiting[0].vector[k] = BigInt::one();
        }
        while let Some(mut row) = waiting.pop() {
            lattice.shorten(&mut row)?;
            let volume = lattice.part(&row, &row);
            // Lovász's condition with 3/4. If it fails, the row goes before the last one.
            if let ([.., before, last], [.., part]) = (&lattice.volumes[..], &row.parts[..])
                && (&volume * before + part * part) * 4u8 < last * last * 3u8
            {
                lattice.volumes.pop();
                waiting.extend(lattice.basis.pop().into_iter().chain([row]));
                waiting.iter_mut().for_each(|row| row.parts.truncate(lattice.basis.len()));
            } else {
                lattice.basis.push(row);
                lattice.volumes.push(volume);
            }
        }
        Ok(lattice)
    }

    /// The next part of `row`, on `other`, which must have as many parts.
    fn part(&self, row: &Row, other: &Row) -> BigInt {
        let dot = row.vector.iter().zip(&other.vector).map(|(a, b)| a * b).sum();
        let steps = row.parts.iter().zip(&other.parts).zip(self.volumes.windows(2));
        steps.fold(dot, |sum: BigInt, ((a, b), volume)| (sum * &volume[1] - a * b) / &volume[0])
    }

    /// Subtracts rows of the basis until no Gram-Schmidt coefficient exceeds a half.
    fn shorten(&self, row: &mut Row) -> Result<()> {
        self.meter.tick(1 + self.volumes.iter().map(BigInt::bits).sum::<u64>() / 64)?;
        for other in &self.basis[row.parts.len()..] {
            let part = self.part(row, other);
            row.parts.push(part);
        }
        for (k, (other, volume)) in self.basis.iter().zip(&self.volumes[1..]).enumerate().rev() {
            let times = (&row.parts[k] + (volume >> 1u8)).div_floor(volume);
            if !times.is_zero() {
                row.vector.iter_mut().zip(&other.vector).for_each(|(a, b)| *a -= &times * b);
                let parts = other.parts.iter().chain([volume]);
                row.parts.iter_mut().zip(parts).for_each(|(a, b)| *a -= &times * b);
            }
        }
        Ok(())
    }

    /// Whether every Gram-Schmidt vector is longer than 2^(`bits` + 1). Then so is every element of
    /// the lattice but 0, and [`shortest_with`](Self::shortest_with) misses none of length 2^`bits` or less.
    pub fn separates(&self, bits: u64) -> bool {
        self.volumes.windows(2).all(|pair| pair[1] > &pair[0] << (2 * bits + 2))
    }

    /// A short element of the lattice.
    pub fn first(&self) -> &Element {
        &self.basis[0].vector
    }

    /// A short element with this residue.
    pub fn shortest_with(&self, residue: BigInt) -> Result<Element> {
        let mut row = Row::constant(self.basis.len(), residue);
        self.shorten(&mut row).map(|()| row.vector)
    }
}

impl Row {
    fn constant(n: usize, value: BigInt) -> Self {
        let mut vector = vec![BigInt::zero(); n];
        vector[0] = value;
        Self { vector, parts: Vec::new() }
    }
}
