//! Small nimbers as sets, for inner loops in which a load is cheaper than a wide shift.

/// Each byte as a set of nimbers below 128. Larger ones give the empty set.
pub(crate) static SINGLETONS: [u128; 256] = {
    let (mut sets, mut value) = ([0; 256], 0);
    while value < 128 {
        sets[value] = 1 << value;
        value += 1;
    }
    sets
};
