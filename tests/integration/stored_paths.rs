//! Where checkpoints and sweeps write: only to the file that was meant, and one run at a time.

use std::fs;
use std::path::Path;
use std::process::Command;

use grundy::board::{Cram, Grid};
use grundy::{Checkpoint, Convention, Solver, Sweep};
use tempfile::tempdir;

fn solve(checkpoint: &Checkpoint, board: Grid) {
    Solver::new(Cram).with_checkpoint(checkpoint).unwrap().nimber(&board).unwrap();
}

fn solved_count(path: &Path) -> usize {
    Checkpoint::open(path).unwrap().solved(&Cram, Convention::Normal).unwrap().len()
}

/// Runs one of the ignored tests below in a process of its own, which starts in `folder`.
fn run_alone(name: &str, folder: &Path) {
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--ignored", "--exact", &format!("stored_paths::{name}")]).env("IS_ALONE", "yes");
    let output = child.current_dir(folder).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.contains("1 passed"), "{text}");
}

fn is_alone() -> bool {
    std::env::var_os("IS_ALONE").is_some()
}

#[test]
#[ignore = "is started by the next test"]
fn changes_folder() {
    if is_alone() {
        let checkpoint = Checkpoint::open("mine").unwrap();
        let wander = |n, _| Ok(std::env::set_current_dir("other").map(|()| n)?);
        let report = Sweep::new("wander", [7]).run("out.csv", wander).unwrap();
        assert_eq!(report.to_table().unwrap().to_csv(), "job,answer,error\n7,7,\n");
        solve(&checkpoint, Grid::new(3, 4));
    }
}

#[test]
fn a_path_is_resolved_once() {
    let folder = tempdir().unwrap();
    let (here, other) = (folder.path(), folder.path().join("other"));
    fs::create_dir(&other).unwrap();
    let names = ["mine", "out.csv", "out.csv.journal"];
    names.iter().for_each(|name| fs::write(other.join(name), "my thesis").unwrap());
    run_alone("changes_folder", here);
    names.iter().for_each(|name| assert_eq!(fs::read(other.join(name)).unwrap(), b"my thesis"));
    assert!(solved_count(&here.join("mine")) > 0 && here.join("out.csv").exists());
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_yet_to_be_written_is_followed() {
    use std::os::unix::fs::symlink;

    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("big")).unwrap();
    for (target, link) in
        [("big/run", "hop"), ("hop", "mine"), ("big/rows", "out.csv"), ("loop", "loop")]
    {
        symlink(target, at(link)).unwrap();
    }
    solve(&Checkpoint::open(at("mine")).unwrap(), Grid::new(3, 4));
    Sweep::new("same", [7]).run(at("out.csv"), |n, _| Ok(n)).unwrap();
    let proof = Solver::new(Cram).certify_nimber(&Grid::new(2, 2)).unwrap();
    assert!(proof.save(at("loop")).is_err() && Checkpoint::open(at("loop")).is_err());
    assert!(["mine", "hop", "out.csv", "loop"].iter().all(|link| at(link).is_symlink()));
    assert!(solved_count(&at("big/run")) > 0 && at("big/rows").exists());
}

#[test]
fn a_file_that_appears_during_the_run_is_left_alone() {
    let folder = tempdir().unwrap();
    let [path, csv] = ["mine", "out.csv"].map(|name| folder.path().join(name));
    let checkpoint = Checkpoint::open(&path).unwrap();
    fs::write(&path, "my thesis").unwrap();
    solve(&checkpoint, Grid::new(3, 4));
    assert!(checkpoint.save().unwrap_err().to_string().contains("is now another file"));
    fs::rename(&path, folder.path().join("thesis")).unwrap();
    drop(checkpoint);
    assert_eq!(fs::read(folder.path().join("thesis")).unwrap(), b"my thesis");
    assert!(solved_count(&path) > 0);

    let meddle = |n, _| Ok(fs::write(&csv, "my thesis").map(|()| n)?);
    let error = Sweep::new("meddle", [7]).run(&csv, meddle).unwrap_err();
    assert!(error.to_string().contains("not written by this sweep"), "{error}");
    assert_eq!(fs::read(&csv).unwrap(), b"my thesis");
}

#[test]
#[ignore = "is started by the next test"]
fn second_process() {
    if is_alone() {
        assert!(
            Checkpoint::open("mine").unwrap_err().to_string().contains("in use by another run")
        );
        Checkpoint::open("copy").unwrap().merge("mine").unwrap();
    }
}

#[test]
fn a_second_handle_shares_the_work_and_a_second_process_is_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine");
    let [first, second] =
        [&path, &folder.path().join("./mine")].map(|it| Checkpoint::open(it).unwrap());
    solve(&first, Grid::new(3, 4));
    first.save().unwrap();
    run_alone("second_process", folder.path());
    solve(&second, Grid::new(2, 7));
    let count = second.solved(&Cram, Convention::Normal).unwrap().len();
    drop((second, first));
    assert_eq!(solved_count(&path), count);
    assert!((1..count).contains(&solved_count(&folder.path().join("copy"))));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
