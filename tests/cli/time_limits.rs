//! `--timeout` costs no answer that was found, and bounds the searches that lie outside a row, too.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value as Json;

use crate::support::{ENDLESS, Folder, column, run};

/// P2's win is instant, and neither `leaves` nor the values after a move can be followed to the end.
const EASY_WINNER: &str = "grid --rows 12 --cols 12";

#[test]
fn a_row_keeps_each_answer_that_was_found() {
    let verify = "col verify cycle --n 100 --strategy leaves";
    for (request, ending) in [
        (verify.to_owned(), ",P2,leaves,P2,,"),
        (format!("{verify} --player winner --where holds=false"), ",P2,leaves,P2,,"),
        (format!("col table {EASY_WINNER} --value --winning-moves --move-values"), ",P2,0,0,false,,unknown"),
        (format!("col table --graph6 {ENDLESS} --engine minimax --features pairing"), ",unknown,false"),
        // A win at once. The other columns are out of reach, and one empty score would mean a full column.
        (
            "c4 openings --size 12x9 --from 112233 --plies 6 --exact --best-moves --move-scores".to_owned(),
            ",P1,51,1,unknown,,,,,,,,,,,,",
        ),
        ("c4 tournament --size 12x9 --players greedy,greedy --blunders".to_owned(), ",,"),
    ] {
        let table = Folder::new()
            .run_until(&request, |finished| finished.stdout.trim_end().ends_with(ending))
            .exits(3);
        assert_eq!(column(&table, "winner") == ["unknown"], ending.starts_with(",unknown"), "{table}");
    }
}

#[test]
fn a_winner_is_kept_whose_score_runs_out_of_time() {
    let folder = Folder::new();
    folder.write("t.csv", "board_size,moves,to_move,winner\n9x6,-,P1,P1\n");
    folder.run("c4 book t.csv -o b.book").ok();
    let table = folder.run("c4 openings --size 9x6 --plies 0 --exact --book b.book --timeout 0.1").exits(3);
    assert!(table.ends_with("\n9x6,-,0,P1,false,P1,,\n"), "{table}");
}

#[test]
fn an_unfinished_row_never_passes_for_a_finished_one() {
    let (folder, verify) = (Folder::new(), "col verify cycle --n 4,100 --strategy leaves --timeout 0.2");
    let hidden = run(&format!("col table {EASY_WINNER} --where move_values=0 --timeout 0.1")).exits(3);
    assert_eq!(column(&hidden, "winner"), ["unknown"]);
    assert_eq!(column(&run(&format!("{verify} --summary")).exits(3), "unknown"), ["0", "1"]);

    for shard in 0..2 {
        folder.run(&format!("{verify} --first 2 --shard {shard}/2 -o {shard}.parquet")).exits(3 * shard);
    }
    assert_eq!(column(&folder.run("merge 0.parquet 1.parquet").exits(3), "winner"), ["P2", "P2"]);

    let table = "[[table]]\nname = 't'\ncommand = 'col verify cycle'\nn = '4,100'\nstrategy = 'leaves'\n";
    folder.write("s.toml", format!("{table}expect = 'holds!='\n"));
    let finished = folder.run("run s.toml --timeout 0.2");
    assert!(format!("{finished:?}").contains("n = 4..4; left out as unknown: 1"), "{finished:?}");
    finished.exits(3);
}

#[test]
fn a_search_for_states_ends_with_its_cause() {
    // Its independent sets reach about 200, and the bounds cannot show that. On the grid, a fast machine
    // lists each state in time, and there is no end of them.
    let stateless = "random --n 1000 --p 10000";
    for graph in [stateless, &format!("{stateless} --states 1"), "grid --rows 31 --cols 33 --states 1"] {
        let finished = run(&format!("col table {graph} --tokens 600 --timeout 0.2 --summary"));
        assert!(finished.code == 1 && finished.stderr.contains("600 tokens ran out of time"), "{finished:?}");
    }
}

#[test]
fn a_key_for_unique_ends_with_its_cause() {
    let finished = run("col table hypercube --dim 10 --unique --timeout 0.000000001");
    assert!(finished.code == 1 && finished.stderr.contains("key of item 0 ran out of time"), "{finished:?}");
}

#[test]
fn a_certificate_out_of_time_costs_only_its_own_row() {
    let folder = Folder::new();
    // No larger graph gets a certificate, and this one's winner alone takes far longer than any try.
    let hard = run("col graphs random --n 64 --p 160").ok();
    folder.write("g.g6", format!("Cs\n{hard}Ds_\n"));
    let line = "col verify --input g.g6 --strategy perfect --certificate c.jsonl -o v.csv --restart";
    let finished =
        folder.run_until(line, |finished| finished.stderr.contains("rows that ran out of time: 1;"));
    assert!(finished.stderr.contains("graph 1 ran out of time, so it has no certificate"), "{finished:?}");
    finished.exits(3);
    assert_eq!(column(&folder.read("v.csv"), "winner"), ["P1", "unknown", "P2"]);
    assert_eq!(folder.read("c.jsonl").lines().count(), 2);
}

#[test]
fn an_analysis_gives_the_answers_that_it_found() {
    let (folder, parse) = (Folder::new(), |line: &str| serde_json::from_str::<Json>(line).unwrap());
    folder.write("g.g6", format!("{ENDLESS}\nCs\n"));
    let request = "col analyse --input g.g6 --engine minimax --strategy leaves --timeout 0.3";
    let lines: Vec<_> = folder.run(&format!("{request} --json")).exits(3).lines().map(parse).collect();
    assert!(lines[0]["winner"].is_null() && lines[0]["valid"].is_array() && lines[0]["strategy"] == "leaves");
    assert_eq!(lines[1]["value"], "*");
    assert!(folder.run(request).exits(3).contains("Winner          unknown"));

    let board = parse(&run("connect4 analyse --size 10x7 --timeout 0.2 --json").exits(3));
    assert!(board["winner"].is_null() && board["score"].is_null() && board["valid"].is_array());
    // The win is at once, but the other columns are out of reach.
    let board = parse(&run("connect4 analyse --size 12x9 112233 --timeout 1 --json").exits(3));
    assert!(board["winner"] == "P1" && board["score"].is_number() && board["move_scores"].is_null());
    assert_eq!(
        run("connect4 analyse --size 4x4 --timeout 600").ok(),
        run("connect4 analyse --size 4x4").ok()
    );
}

#[test]
fn a_plan_that_takes_a_long_search_ends_with_its_cause() {
    let folder = Folder::new();
    let finished = folder.run("col divide tree --n 1000 --timeout 0.2 -o d");
    assert!(finished.code == 3 && finished.stderr.contains("planning ran out of time"), "{finished:?}");
    assert!(!folder.path("d").exists());
}

#[test]
fn a_game_stops_at_a_move_that_is_not_found_in_time() {
    for game in ["col play random --n 100 --p 250", "c4 play --size 10x8"] {
        let line = run(&format!("{game} --p1 perfect --p2 random --timeout 0.1 --json")).exits(3);
        let game: Json = serde_json::from_str(&line).unwrap();
        assert!(game["ending"] == "out_of_time" && game["winner"].is_null(), "{line}");
    }
}

#[test]
fn a_book_whose_positions_run_out_of_time_is_not_written() {
    let (folder, line) = (Folder::new(), "c4 book --size 5x5 --plies 1 -o b.book");
    folder.run(&format!("{line} --timeout 1e-9")).exits(3);
    assert!(!folder.path("b.book").exists());
    assert!(folder.run(line).stderr.contains("resuming") && folder.path("b.book").exists());
}

#[test]
fn a_policy_that_runs_out_of_time_ends_the_sample_with_its_cause() {
    let finished =
        run("c4 sample --size 10x8 --plies 4 --count 50 --policy perfect --noise 0.1 --timeout 0.1");
    assert!(
        finished.code == 1 && finished.stderr.contains("a move of perfect ran out of time"),
        "{finished:?}"
    );
}

#[test]
fn a_slow_analysis_tells_what_it_knows_while_it_works() {
    let folder = Folder::new();
    let mut command =
        folder.command(&format!("col analyse {EASY_WINNER} --threads 1 --memory 256M --timeout 100"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let is_told =
        lines.any(|line| line.ends_with("P2 wins, and the value is 0; looking for the best play after 0"));
    child.kill().unwrap();
    assert!(is_told && child.wait().is_ok());
}
