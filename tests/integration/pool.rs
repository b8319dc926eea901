//! What threads ask of rayon. Each case has a process of its own, as pools outlive a test.

use std::process::Command;

use grundy::board::{Cram, Grid};
use grundy::heap::Wythoff;
use grundy::{Solver, Sweep};

#[test]
#[ignore = "is started by the next test"]
fn alone() {
    let Some(folder) = std::env::var_os("POOL_FOLDER") else { return };
    assert_eq!(Solver::new(Cram).nimber(&Grid::new(5, 7)).unwrap(), 1);
    assert_eq!(Solver::new(Wythoff).without_theorems().nimber(&[618, 1000].into()).unwrap(), 0);
    let csv = std::path::Path::new(&folder).join("out.csv");
    assert_eq!(Sweep::new("same", 0..9).run(csv, |n, _| Ok(n)).unwrap().failed_count(), 0);
    let global = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(1 << 20);
    global.build_global().unwrap();
}

#[test]
fn the_global_pool_is_left_alone_and_no_pool_is_needed() {
    // No system can start a thread with the second stack.
    for stack in [1u64 << 21, 1 << 62] {
        let (folder, mut child) =
            (tempfile::tempdir().unwrap(), Command::new(std::env::current_exe().unwrap()));
        child.args(["--ignored", "--exact", "--test-threads=1", "pool::alone"]);
        child.env("POOL_FOLDER", folder.path()).env("RUST_MIN_STACK", stack.to_string());
        let output = child.env("RAYON_NUM_THREADS", "2").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
}
