//! What every ruleset of the crate must do: keep its laws, have an id, and store its positions.

mod samples;

use std::collections::HashSet;
use std::time::Duration;

use grundy::{Budget, FnGame, Ruleset, Sum};

use crate::support::check_frozen;

/// A game with a small start, whatever its type.
trait Sample {
    fn id(&self) -> String;
    /// The law that is broken, if one is.
    fn broken_law(&self) -> Option<String>;
    /// The id with the stored forms of a position and a move. Others are read back as well.
    fn stored_row(&self) -> String;
    /// Asks about each position that a damaged file could give.
    fn solve_damaged(&self, budget: &Budget);
}

#[test]
fn every_ruleset_keeps_its_laws() {
    let broken = |sample: &dyn Sample| Some(format!("{}: {}", sample.id(), sample.broken_law()?));
    let broken =
        Vec::from_iter(samples::all().unwrap().iter().filter_map(|sample| broken(&**sample)));
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn ids_and_the_forms_of_positions_and_moves_never_change() {
    let samples = samples::all().unwrap();
    check_frozen("rulesets.tsv", &Vec::from_iter(samples.iter().map(|sample| sample.stored_row())));
    assert_eq!(
        HashSet::<_>::from_iter(samples.iter().map(|sample| sample.id())).len(),
        samples.len()
    );
}

#[test]
fn no_stored_position_makes_a_solver_panic() {
    let budget = Budget::new().threads(1).memory(1 << 22).time(Duration::from_millis(2));
    samples::all().unwrap().iter().for_each(|sample| sample.solve_damaged(&budget));
}

#[test]
fn a_sum_has_an_id_that_tells_its_parts_apart_if_they_have_one() {
    let game = || FnGame::new(|&n: &u32| 0..n);
    let id = |a, b| Sum::new(game().named(a), game().named(b)).id().unwrap().to_string();
    assert_eq!(id("f(1,2)", "g"), "sum(f(1,2),g)");
    assert_eq!(id("a,b", "c"), r#"sum("a,b",c)"#);
    assert_eq!(id("a", r#"b","c"#), r#"sum(a,"b"",""c")"#);
    assert_eq!(Sum::new(game().named("a"), game()).id(), None);
}
