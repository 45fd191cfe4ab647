//! `connect4 sample`, and the scores of moves.

use serde_json::Value;

use crate::positions::{cells, same_in_shards};
use crate::support::{Folder, column, fixture, run};

/// Users store seeds, so these may never change.
#[test]
fn seeded_samples_stay_the_same() {
    let pinned = std::fs::read_to_string(fixture("connect4-solver/samples.txt")).unwrap();
    assert_eq!(pinned.lines().count(), 5);
    for (request, expected) in pinned.lines().map(|line| line.split_once(" => ").unwrap()) {
        assert_eq!(
            cells(&format!("connect4 sample {request}"), "moves"),
            expected.replace(' ', "|"),
            "{request}"
        );
    }
}

#[test]
fn a_sample_has_the_rows_that_solve_gives_on_any_threads_and_shards() {
    let (folder, flags) =
        (Folder::new(), "--exact --best-moves --move-scores --cells --canonical --split 80/10/10");
    let sample = same_in_shards(
        &folder,
        &format!("connect4 sample --plies 26..35 --count 40 --policy greedy --noise 0.5 {flags}"),
    );
    assert_eq!(column(&sample, "ply"), (0..40).map(|row| (26 + row / 4).to_string()).collect::<Vec<_>>());
    assert_eq!(folder.run(&format!("connect4 solve whole.csv --unique {flags}")).ok(), sample);
    let manifest: Value = serde_json::from_str(&folder.read("whole.csv.json")).unwrap();
    assert_eq!((&manifest["kind"], &manifest["seed"]), (&"sample".into(), &0.into()));
}

#[test]
fn a_study_samples_and_the_report_says_so() {
    let folder = Folder::new();
    folder.write("s.toml", "[[table]]\nname = 's'\ncommand = 'connect4 sample'\nsize = '5x4'\nplies = '8..9'\ncount = 10\npolicy = 'greedy'\nnoise = 0.5\nseed = 3\nunforced = true\nmove-scores = true\nsplit = '80/20'\n");
    let findings = folder.run("run s.toml --out out").ok();
    assert!(findings.contains("s.csv (--unforced --count 10"), "{findings}");
    let alone = "connect4 sample --size 5x4 --plies 8..9 --count 10 --policy greedy --noise 0.5 --seed 3 --unforced --move-scores --split 80/20";
    assert_eq!(folder.read("out/s.csv"), run(alone).ok());
}

#[test]
fn a_sample_that_cannot_be_had_is_refused_before_any_row() {
    for (request, cause) in [
        ("--plies 0..3 --count 152", "have only 151 unfinished positions"),
        ("--plies 8 --count 1000000", "have at most"),
        ("--plies 30 --count 100000000 --memory 1G", "raise --memory"),
        ("--plies 20..30 --count 12 --policy minimax:2", "add --noise"),
        ("--plies 42 --count 1", "from 0 to 41 plies"),
        ("--plies 20 --count 0", "at least 1"),
        ("--plies 20 --count 1 --noise -0.1", "from 0 to 1"),
        ("--plies 20 --count 1 --noise nan", "from 0 to 1"),
    ] {
        let finished = run(&format!("connect4 sample {request}"));
        assert_eq!(finished.stdout, "");
        finished.refused(cause);
    }
    let uneven = run("connect4 sample --size 4x4 --plies 0,6 --count 10");
    assert!(uneven.stderr.contains("ply 0 gives 1"), "{uneven:?}");
}

#[test]
fn the_memory_that_a_refusal_asks_for_is_enough() {
    let request = "connect4 sample --plies 9 --count 15000 --threads 2 --where terminal=true --memory";
    let refusal = run(&format!("{request} 26M")).stderr;
    let more: usize =
        refusal.split_once("--memory by ").unwrap().1.split('M').next().unwrap().parse().unwrap();
    assert_eq!(run(&format!("{request} {}M", 26 + more)).ok().lines().count(), 1);
}

#[test]
fn move_scores_are_those_of_the_reference() {
    let reference = std::fs::read_to_string(fixture("connect4-solver/move-scores.csv")).unwrap();
    let table = Folder::new().run_with_input("connect4 solve --move-scores", &*reference).ok();
    for name in (1..=7).map(|column| format!("score_{column}")) {
        assert_eq!(column(&table, &name), column(&reference, &name));
    }
}

#[test]
fn every_table_of_connect4_scores_moves() {
    let folder = Folder::new();
    let openings = run("connect4 openings --size 3x4,5x4 --plies 0 --move-scores").ok();
    assert!(
        openings.ends_with("3x4,-,0,P1,false,draw,0,0,0,,\n5x4,-,0,P1,false,draw,-1,0,0,0,-1\n"),
        "{openings}"
    );
    let games = run("connect4 tournament --size 5x4 --players greedy,random --move-scores").ok();
    assert!(games.ends_with(",-1,0,0,0,-1\n"), "{games}");
    folder.run_with_input("connect4 solve --move-scores", openings).refused("put the widest first");
    assert!(
        folder.run_with_input("connect4 solve --move-scores", "1212121").ok().ends_with("true,P1,,,,,,,\n")
    );
    folder
        .run_with_input("connect4 solve --move-scores --format pons", "1")
        .refused("takes no --move-scores");
}

#[test]
fn a_zero_based_sample_lowers_every_column_and_is_read_back_as_the_same_boards() {
    let (folder, flags) = (Folder::new(), "--exact --best-moves --move-scores --canonical");
    let request = format!("connect4 sample --size 5x4 --plies 0..9 --count 30 {flags}");
    let (usual, from_zero) = (run(&request).ok(), run(&format!("{request} --zero-based")).ok());
    let lower = |c: char| if c.is_ascii_digit() { (c as u8 - 1) as char } else { c };
    for name in ["moves", "best_moves"] {
        let lowered: Vec<String> =
            column(&usual, name).iter().map(|cell| cell.chars().map(lower).collect()).collect();
        assert_eq!(column(&from_zero, name), lowered);
    }
    for number in 0..5 {
        let scores = |table, number| column(table, &format!("score_{number}"));
        assert_eq!(scores(&from_zero, number), scores(&usual, number + 1));
    }
    assert_eq!(column(&from_zero, "canonical"), column(&usual, "canonical"));
    assert_eq!(column(&from_zero, "zero_based"), ["true"; 30]);

    for flag in ["", "--zero-based"] {
        let solved = folder.run_with_input(&format!("connect4 solve {flags} {flag}"), from_zero.clone());
        assert_eq!(solved.ok(), usual);
    }
    let kept = folder.run_with_input("connect4 solve --keep zero_based", from_zero).ok();
    assert_eq!(column(&folder.run_with_input("connect4 solve", kept).ok(), "moves"), column(&usual, "moves"));
}

#[test]
fn a_zero_based_sample_gives_the_same_book_and_findings() {
    let made = ["", "--zero-based"].map(|flag| {
        let folder = tempfile::tempdir().unwrap();
        let (table, book) = (folder.path().join("t.csv"), folder.path().join("t.book"));
        let request = format!("connect4 sample --size 5x4 --plies 1..4 --count 20 --exact {flag}");
        wintable::write_table(request.split_whitespace(), &table).unwrap();
        wintable::connect4::Book::from_tables([table]).unwrap().save(&book).unwrap();
        (std::fs::read(book).unwrap(), wintable::write_report(folder.path()).unwrap())
    });
    assert_eq!(made[0], made[1]);
}
