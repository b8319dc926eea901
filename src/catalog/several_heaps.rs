//! Games in which a move takes from several heaps at once.

use super::impartial::{IMPARTIAL, P_COUNTS};
use super::{Answer, Entry, Request};
use crate::heap::{
    ExactNim, ExactSlowNim, KHeapWythoff, MooreNim, SetNim, ShrinkingCircularNim, SlowNim,
};
use crate::{Error, Result};

const COUNT: &str = "a number of heaps";

const fn entry(
    signature: &'static str,
    summary: &'static str,
    answer: fn(&Request<'_>) -> Result<Answer>,
) -> Entry {
    let position = "heap sizes, as in 3 4 5";
    Entry { signature, summary, position, questions: &[IMPARTIAL, P_COUNTS], answer }
}

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        questions: &[IMPARTIAL, P_COUNTS, &["m-rule-move"]],
        ..entry("exact-slow-nim(k)", "take one token from each of exactly k heaps", exact_slow)
    },
    entry("slow-moore-nim(k)", "take one token from each of 1 to k heaps", |request| {
        request.on_heaps(SlowNim::moore(k(request)?)?)
    }),
    entry("slow-nim(a,...)", "take one token from each of a listed number of heaps", |request| {
        request.on_heaps(SlowNim::new(request.ruleset.integers(COUNT)?)?)
    }),
    entry("moore-nim(k)", "lower from 1 to k heaps", |request| {
        request.on_heaps(MooreNim::new(k(request)?)?)
    }),
    entry("exact-nim(k)", "lower exactly k heaps", |request| {
        request.on_heaps(ExactNim::new(k(request)?)?)
    }),
    entry("k-heap-wythoff", "take from all heaps but one, or equally from all", |request| {
        request.on_heaps(KHeapWythoff)
    }),
    entry("set-nim(i:j:...,...)", "take from the heaps of one set, numbered from 0", set_nim),
    entry("circular-nim(k)", "take from k neighbours on a circle", |request| {
        request.on_heaps(SetNim::circular(k(request)?)?)
    }),
    entry("extended-circular-nim(k,s,...)", "take from k heaps of a circle, s apart", |request| {
        let numbers = request.ruleset.integers("a number of heaps or a step")?;
        request.on_heaps(SetNim::extended_circular(numbers[0], numbers[1..].iter().copied())?)
    }),
    entry("shrinking-circular-nim(k)", "Circular Nim in which empty heaps vanish", |request| {
        request.on_heaps(ShrinkingCircularNim::new(k(request)?)?)
    }),
    entry("path-nim(k)", "take from k neighbours in a row", |request| {
        request.on_heaps(SetNim::path(k(request)?)?)
    }),
    entry("necklace-nim(k)", "take from k neighbours in a row, or from its ends", |request| {
        request.on_heaps(SetNim::necklace(k(request)?)?)
    }),
];

fn k(request: &Request<'_>) -> Result<usize> {
    request.ruleset.exactly::<1>()?[0].integer(COUNT)
}

fn exact_slow(request: &Request<'_>) -> Result<Answer> {
    let game = ExactSlowNim::new(k(request)?)?;
    if request.question != "m-rule-move" {
        return request.on_heaps(game);
    }
    let left = game.m_rule_move(&request.heaps()?)?;
    let left = left.ok_or_else(|| Error::invalid_input("the position has no move"))?;
    Ok(Answer::of(left.sorted()))
}

fn set_nim(request: &Request<'_>) -> Result<Answer> {
    let sets = request.ruleset.arguments.iter().map(|set| {
        set.split(':').iter().map(|index| index.integer("a heap number, from 0")).collect()
    });
    request.on_heaps(SetNim::new(sets.collect::<Result<Vec<Vec<usize>>>>()?)?)
}
