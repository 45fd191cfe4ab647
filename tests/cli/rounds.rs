//! One position, divided into rounds of jobs.

use std::fs;

use crate::support::{Folder, column, fixture, run};

const GRID: &str = "col divide grid --rows 5 --cols 7 --jobs 3 --seconds 0.04 -o d";

fn join(folder: &Folder) -> usize {
    folder.run("join d").ok().trim().parse().unwrap()
}

/// The winner, after rounds in which the jobs run that `is_done` picks by round and number.
fn finish(folder: &Folder, is_done: impl Fn(usize, usize) -> bool) -> Vec<String> {
    for round in 0.. {
        let jobs = join(folder);
        if jobs == 0 {
            break;
        }
        for job in (0..jobs).filter(|&job| is_done(round, job)) {
            folder.run(&format!("work d --job {job} --threads {}", 1 + job % 2)).ok();
        }
    }
    column(&folder.read("d/winner.csv"), "winner")
}

#[test]
fn rounds_find_the_winner_that_one_process_finds() {
    for (divide, again) in [
        ("col divide random --n 30 --p 60 --seed 3", "col table --input"),
        ("col divide grid --rows 5 --cols 7 --only-p1 0 --only-p2 1,last --play 17 ", "col table --input"),
        ("col divide grid --rows 10 --cols 10", "col table --input"),
        ("col divide path --n 1", "col table --input"),
        ("connect4 divide 4444", "connect4 solve"),
        ("connect4 divide --size 6x5", "connect4 solve"),
        ("connect4 divide 1212121", "connect4 solve"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{divide} --jobs 4 --seconds 0.03 -o d")).ok();
        let winner = finish(&folder, |_, _| true);
        assert_eq!(winner, column(&folder.run(&format!("{again} d/winner.csv")).ok(), "winner"), "{divide}");
        assert_eq!(folder.path("d").read_dir().unwrap().count(), 2, "{divide}");
    }
}

#[test]
fn jobs_that_fail_or_run_twice_and_a_new_pace_change_no_answer() {
    let folder = Folder::new();
    folder.run(GRID).ok();
    assert_eq!([join(&folder), join(&folder)], [1, 1]);
    folder.run("work d --job 0").ok();
    let report = fs::read(folder.path("d/round-1-job-0")).unwrap();
    folder.run("work d --job 0").ok();
    assert_eq!(fs::read(folder.path("d/round-1-job-0")).unwrap(), report);

    folder.write("d/round-1-job-0", &report[..report.len() - 1]);
    let finished = folder.run("join d");
    assert!(
        finished.stderr.contains("round-1-job-0: it is damaged") && finished.stderr.contains("round 1 has"),
        "{finished:?}"
    );
    folder.run("work d --job 0").ok();
    assert!(folder.run(&GRID.replace("--jobs 3", "--jobs 5")).stderr.contains("resuming d in round 1"));
    assert_eq!(finish(&folder, |round, job| (round + job) % 3 > 0), ["P2"]);
}

#[test]
fn a_folder_serves_one_position() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    folder.run("connect4 divide -o .").refused("holds other files");
    folder.run("join .").refused("has no plan");
    folder.run(GRID).ok();
    folder.run(&GRID.replace("-o", "--play 0 -o")).refused("another position");
    folder.run("connect4 divide -o d").refused("another position");
    folder.run("work d --job 3").refused("the jobs of d are 0 to 2");
    let mut plan = fs::read(folder.path("d/plan")).unwrap();
    *plan.last_mut().unwrap() ^= 1;
    folder.write("d/plan", plan);
    for line in ["work d --job 0", "join d", GRID] {
        folder.run(line).refused("plan: it is damaged");
    }
    run("col divide cycle --n 4,5 -o d").refused("exactly one graph");
    run("col divide cycle --n 4").refused("name the jobs' folder");
}

#[test]
fn a_search_of_version_1_goes_on_from_its_plan_and_its_report() {
    for (game, winner) in [("col", "P2"), ("connect4", "draw")] {
        let folder = Folder::new();
        fs::create_dir(folder.path("d")).unwrap();
        for file in fixture(&format!("formats/v1/rounds/{game}")).read_dir().unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path("d").join(file.file_name())).unwrap();
        }
        let finished = folder.run("join d");
        assert!(
            finished.stderr.contains("round 3 has") && !finished.stderr.contains("leaving out"),
            "{finished:?}"
        );
        assert_eq!(finish(&folder, |_, _| true), [winner]);
    }
}

#[test]
fn another_order_of_the_moves_is_the_same_position() {
    let folder = Folder::new();
    folder.run("connect4 divide 1234 --size 5x4 -o d").ok();
    folder.run("work d --job 0").ok();
    folder.run("connect4 divide 2143 --size 5x4 -o d").refused("another position");
    assert!(folder.run("connect4 divide 3214 --size 5x4 --jobs 2 -o d").stderr.contains("resuming d"));
    let whole = folder.run_with_input("connect4 solve --size 5x4", "1234\n").ok();
    assert_eq!(finish(&folder, |_, _| true), column(&whole, "winner"));
}
