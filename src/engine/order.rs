//! A stable sort that is cheap to compile.
//!
//! The solvers are compiled afresh for each ruleset, and each use of the standard sort in them would
//! add several kilobytes of code every time.

/// Sorts by a key that is cheap to compute, and keeps equal items in order.
#[inline]
pub(crate) fn sort_by_word<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.len() > 32 {
        return sort_by_costly_word(items, key);
    }
    for next in 1..items.len() {
        let (word, mut place) = (key(&items[next]), next);
        while place > 0 && key(&items[place - 1]) > word {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// The same, with one call of `key` for each item.
pub(crate) fn sort_by_costly_word<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    sort_by_any_word(items, &key);
}

#[inline(never)]
fn sort_by_any_word<T>(items: &mut [T], key: &dyn Fn(&T) -> u64) {
    let mut order = Vec::with_capacity(items.len());
    for item in items.iter() {
        order.push((key(item), order.len()));
    }
    sort_into_swaps(&mut order);
    for (place, &(_, source)) in order.iter().enumerate() {
        items.swap(place, source);
    }
}

/// Sorts, and turns each index into the place where that item will be when its turn comes.
#[inline(never)]
fn sort_into_swaps(order: &mut [(u64, usize)]) {
    order.sort_unstable();
    for place in 0..order.len() {
        while order[place].1 < place {
            order[place].1 = order[order[place].1].1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for len in 0..100u64 {
            let mut items: Vec<_> = (0..len).map(|n| (n * n * 31 % 17, n)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_word(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
