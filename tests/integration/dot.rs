//! Game graphs in DOT.

use std::fmt::{self, Debug};
use std::time::Duration;

use grundy::{Budget, Convention, ErrorKind, FnGame, Impartial, Moves, Partizan, PartizanSolver};
use grundy::{Result, Ruleset, Side, Solver};

/// Take a token from one of two heaps. Left moves in the larger, or in the first if they are equal.
struct TwoHeaps;

impl Ruleset for TwoHeaps {
    type Position = [u8; 2];
    type Move = usize;

    fn moves(&self, at: &[u8; 2], out: &mut Moves<usize>) -> Result<()> {
        out.extend((0..2).filter(|&heap| at[heap] > 0))
    }

    fn play(&self, at: &[u8; 2], &heap: &usize) -> [u8; 2] {
        [0, 1].map(|other| at[other] - u8::from(other == heap))
    }

    fn canonical(&self, [a, b]: [u8; 2]) -> [u8; 2] {
        [a.min(b), a.max(b)]
    }
}

impl Impartial for TwoHeaps {}

impl Partizan for TwoHeaps {
    fn owner(&self, &[a, b]: &[u8; 2], &heap: &usize) -> Side {
        if heap == usize::from(b > a) { Side::Left } else { Side::Right }
    }
}

fn statements(dot: &str) -> Vec<&str> {
    dot.lines().skip(3).map(str::trim).collect()
}

#[test]
fn symmetric_positions_merge_and_winning_moves_are_marked() -> Result<()> {
    let p = r##"style="rounded,filled", fillcolor="#ffe9a8", peripheries=2"##;
    assert_eq!(
        statements(&Solver::new(TwoHeaps).to_dot(&[1, 1])?),
        [
            &format!(r#"n0 [label="[1, 1]\nnimber 0", {p}];"#),
            r#"n1 [label="[0, 1]\nnimber 1"];"#,
            &format!(r#"n2 [label="[0, 0]\nnimber 0", {p}];"#),
            r#"n0 -> n1 [label=" 0 \n 1 ", color=gray60, fontcolor=gray40];"#,
            r#"n1 -> n2 [label=" 1 ", penwidth=2.2];"#,
            "}",
        ]
    );
    let misere = Solver::new(TwoHeaps).with_convention(Convention::Misere).to_dot(&[1, 0])?;
    assert!(misere.contains(r"[1, 0]\nnimber 0"));
    Ok(())
}

#[test]
fn left_and_right_keep_their_own_arrows() -> Result<()> {
    let dot = PartizanSolver::new(TwoHeaps).to_dot(&[1, 1])?;
    assert!(dot.contains(r#"n0 [label="[1, 1]\n1*"]"#), "{dot}");
    assert!(dot.contains(r#"n0 -> n1 [label=" 0 ", color=blue, fontcolor=blue, style=solid]"#));
    assert!(dot.contains(r#"n0 -> n1 [label=" 1 ", color=red, fontcolor=red, style=dashed]"#));
    let misere =
        PartizanSolver::new(TwoHeaps).with_convention(Convention::Misere).to_dot(&[0, 0])?;
    assert!(misere.contains("outcome N"));
    Ok(())
}

#[test]
fn a_move_is_labelled_without_the_name_of_its_type() -> Result<()> {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Pile {
        size: u8,
    }
    let game = FnGame::new(|at: &Pile| (0..at.size).map(|size| Pile { size }));
    assert!(Solver::new(game).to_dot(&Pile { size: 1 })?.contains(r#"n1 [label=" size: 0 ""#));
    Ok(())
}

#[test]
fn labels_stay_text() -> Result<()> {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Raw(String);
    impl Debug for Raw {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(&self.0)
        }
    }
    let mut solver = Solver::new(FnGame::new(|_: &Raw| None));
    let dot = solver.to_dot(&Raw("=\"];<b>&lt;%\\N\0\n\\".into()))?;
    assert!(dot.contains(r#"[label="=\"];<b>&amp;lt;%\\N�\n\\\nnimber 0""#), "{dot}");
    assert!(solver.to_dot(&Raw("x".repeat(1 << 20)))?.len() < 2000);
    Ok(())
}

#[test]
fn limits_cycles_and_budgets_end_the_call() {
    let game = |options: fn(&u64) -> std::ops::Range<u64>| Solver::new(FnGame::new(options));
    let mut path = game(|&n| n.saturating_sub(1)..n);
    assert!(path.to_dot(&4999).is_ok());
    assert!(path.to_dot(&5000).unwrap_err().to_string().contains("5000 positions"));
    assert!(game(|&n| 0..n).to_dot(&u64::MAX).unwrap_err().to_string().contains("50000 moves"));
    assert_eq!(game(|_| 0..2).to_dot(&0).unwrap_err().kind(), ErrorKind::Cycle);
    for budget in [Budget::new().memory(10_000), Budget::new().time(Duration::ZERO)] {
        assert!(game(|&n| 0..n).with_budget(budget).to_dot(&100).unwrap_err().is_budget());
    }
}
