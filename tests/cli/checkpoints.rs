//! A search resumes inside its row, from a checkpoint that can be believed and from no other.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use wintable_batch::table::{Item, Table};
use wintable_batch::{Budget, Bytes, Job, Replacing, Settings};
use wintable_connect4::Board;
use wintable_connect4::solver::Solver;
use wintable_store::{Column, Cost, Target};

use crate::resuming::{start, stop, wait_until};
use crate::support::{AT_ONCE, Folder, column, fixture};

const SEARCH: &str = "t.csv.work/search";
const RESUMING: &str = "resuming the search that is saved in t.csv.work/search";
/// Neither row could be solved in a day.
const ENDLESS: [&str; 2] = ["col table random --n 100 --p 250", "connect4 openings --size 10x8 --plies 0"];

#[test]
fn a_search_is_saved_at_intervals_and_on_a_signal() {
    let folders = ENDLESS.map(|request| (Folder::new(), format!("{request} -o t.csv --threads 1")));
    let children = folders.each_ref().map(|(folder, line)| start(folder, line, &[]));
    for ((folder, line), (child, signal)) in folders.iter().zip(children.into_iter().zip(["INT", "TERM"])) {
        wait_until("no search was saved", || folder.path(SEARCH).exists());
        let unasked = fs::read(folder.path(SEARCH)).unwrap();
        fs::remove_file(folder.path(SEARCH)).unwrap();
        assert_eq!(stop(child, signal), Some(130));
        for saved in [fs::read(folder.path(SEARCH)).unwrap(), unasked] {
            fs::write(folder.path(SEARCH), saved).unwrap();
            let finished = folder.run(&format!("{line} --timeout 0.01"));
            assert!(finished.stderr.contains(RESUMING), "{finished:?}");
        }
        let finished = folder.run(&format!("{line} --timeout 0.01 --restart"));
        assert!(!finished.stderr.contains("search") && !folder.path(SEARCH).exists(), "{finished:?}");
    }
}

/// A folder with the sample's input and its checkpoint, in which the first row is solved and the second is not.
fn sample(game: &str) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("t.csv.work")).unwrap();
    folder.write("t.csv.work/lock", "");
    for (from, to) in [("txt", "in.txt"), ("search", SEARCH)] {
        fs::copy(fixture(&format!("formats/v1/search/{game}.{from}")), folder.path(to)).unwrap();
    }
    folder
}

/// If this fails after a change to a solver's keys or entries, give the solver a new version and a new sample.
#[test]
fn a_checkpoint_of_version_1_answers_what_took_a_long_search() {
    for (game, request, winner) in [("col", "col table --input", "P2"), ("connect4", "connect4 solve", "P1")]
    {
        let folder = sample(game);
        let saved = fs::read(folder.path(SEARCH)).unwrap();
        let finished = folder.run_until(&format!("{request} in.txt --stats -o t.csv --threads 1"), |_| {
            // So that the next try, too, has only the sample to go by.
            folder.write(SEARCH, &saved);
            column(&folder.read("t.csv"), "winner")[0] != "unknown"
        });
        assert!(finished.stderr.contains(RESUMING), "{finished:?}");
        let table = folder.read("t.csv");
        assert_eq!(column(&table, "winner"), [winner, "unknown"]);
        assert!(column(&table, "nodes")[0].parse::<u64>().unwrap() < 10_000, "{table}");
    }
}

#[test]
fn a_checkpoint_that_cannot_be_believed_is_named_and_dropped() {
    let request = "connect4 solve in.txt --stats -o t.csv --timeout 0.001";
    let check = |folder: Folder, more: &str, why: &str| {
        let finished = folder.run(&format!("{request} {more}"));
        assert!(
            finished.stderr.contains(&format!("searching again without {SEARCH}: {why}")),
            "{finished:?}"
        );
        finished.exits(3);
        assert!(!folder.path(SEARCH).exists());
    };
    check(sample("connect4"), "--exact", "it is for other options (the default for --exact, not --exact)");
    let folder = sample("connect4");
    folder.write("in.txt", "4\n");
    check(folder, "", "it is for another input");
    let folder = sample("connect4");
    let mut bytes = fs::read(folder.path(SEARCH)).unwrap();
    bytes[1000] ^= 4;
    folder.write(SEARCH, bytes);
    check(folder, "", "it is damaged");
}

#[test]
fn a_row_that_ran_out_of_time_is_resumed_inside_by_a_longer_try() {
    let (folder, line) = (Folder::new(), format!("{} -o t.csv", ENDLESS[1]));
    folder.run(&format!("{line} --timeout 0.2")).exits(3);
    let finished = folder.run(&format!("{line} --timeout 0.21"));
    assert!(finished.stderr.contains(RESUMING), "{finished:?}");
}

#[test]
fn a_stopped_proof_keeps_its_finished_graphs_unless_they_are_damaged() {
    let folder = Folder::new();
    folder.write("in.g6", format!("Cl\nCs\n{}\nDhc\n", crate::support::ENDLESS));
    let line = "col prove --input in.g6 --move-values -o p.proof --threads 1";
    let child = start(&folder, line, &[]);
    wait_until("no search was saved", || folder.path("p.proof.work/search").exists());
    assert_eq!(stop(child, "INT"), Some(130));
    assert!(!folder.path("p.proof").exists());

    let resume_without_time = |notice: &str| {
        let finished = folder.run(&format!("{line} {AT_ONCE}"));
        assert!(finished.stderr.contains(notice) && finished.code == 3, "{finished:?}");
    };
    let claims = || folder.run("check p.proof").stdout;
    let prove_the_easy_graphs = || {
        folder.run_until(line, |_| claims().lines().count() == 5 + 5 + 6).exits(3);
        folder.run("check p.proof").ok()
    };
    resume_without_time("resuming the search");
    assert_eq!(claims().lines().count(), 5 + 5);
    let all = prove_the_easy_graphs();
    let mut spool = fs::read(folder.path("p.proof.work/spool")).unwrap();
    spool[20] ^= 1;
    folder.write("p.proof.work/spool", spool);
    fs::remove_file(folder.path("p.proof")).unwrap();
    resume_without_time("spool is damaged");
    assert!(!folder.path("p.proof").exists());
    assert_eq!(prove_the_easy_graphs(), all);
}

#[test]
fn a_proof_for_connect_4_that_ran_out_of_time_is_resumed() {
    let folder = Folder::new();
    let line = "connect4 prove --size 10x8 --timeout 0.2 -o p.proof";
    folder.run(line).exits(3);
    let finished = folder.run(line);
    assert!(finished.code == 3 && finished.stderr.contains("resuming the search"), "{finished:?}");
}

/// Runs a table of one row, the winner of Connect 4 on 6x6, with a new solver. In place of a timer, the search
/// is stopped once it has looked at the clock `most_polls` times. Returns the unknown rows, and the polls.
fn try_row(path: &Path, most_polls: usize) -> (u64, usize) {
    struct Row;
    impl Item for Row {}
    let (solver, polls) = (Arc::new(Solver::new(64 << 20)), Arc::new(AtomicUsize::new(0)));
    let (mut table, counter) = (Table::new([Ok(Row)].into_iter()), polls.clone());
    table.solvers.push(solver.clone());
    table.add(Column::one_of("winner", &["unknown"], ""), Cost::Solved, move |_, context, cell| {
        let (board, is_over) = (Board::new("6x6".parse()?), || counter.fetch_add(1, Relaxed) >= most_polls);
        cell.push_str(context.until(is_over, |context| solver.outcome(&board, context))?.name());
        Ok(())
    });
    let settings = Settings {
        request: Default::default(),
        subject: Default::default(),
        target: Target::File(path.into()),
        budget: Budget::new(Some(1), Some(Bytes(256 << 20))).unwrap(),
        timeout: Some(Duration::from_secs(86_400)),
        shard: None,
        first: None,
        skip_invalid: false,
        replacing: Replacing { normalise: Clone::clone, restart: false, is_named: true },
        console: Default::default(),
        interrupt: Default::default(),
    };
    let totals = Job::new(table.into(), &Default::default(), settings).and_then(Job::run).unwrap();
    (totals.unknown, polls.load(Relaxed))
}

#[test]
fn tries_with_the_same_timeout_finish_a_row() {
    let folder = Folder::new();
    let (_, polls) = try_row(&folder.path("whole.csv"), usize::MAX);
    let tries = (0..30).take_while(|_| try_row(&folder.path("t.csv"), polls / 4).0 == 1).count();
    assert!((2..30).contains(&tries) && !folder.path("t.csv.work").exists(), "{tries}");
    assert_eq!(column(&folder.read("t.csv"), "winner"), ["P2"]);
}
