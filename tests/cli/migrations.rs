//! What earlier releases stored, with a sample for each function in `wintable_store::migrations`.

use std::fs;

use serde_json::Value as Json;

use crate::support::{AT_ONCE, Folder, column, fixture};

/// A folder with these tables of `tests/data/formats/v1`, and their manifests.
fn folder_with(tables: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in tables.iter().flat_map(|table| [table.to_string(), format!("{table}.json")]) {
        let copy = folder.path(name.rsplit('/').next().unwrap());
        fs::copy(fixture(&format!("formats/v1/{name}")), copy).unwrap();
    }
    folder
}

fn manifest(folder: &Folder, table: &str) -> Json {
    serde_json::from_str(&folder.read(&format!("{table}.json"))).unwrap()
}

#[test]
fn a_manifest_gains_its_game_and_kind() {
    let folder = folder_with(&["part-0.csv", "part-1.csv"]);
    assert!(manifest(&folder, "part-0.csv")["game"].is_null());
    folder.run("merge part-0.csv part-1.csv -o merged.csv").ok();
    let merged = manifest(&folder, "merged.csv");
    assert!(merged["game"] == "col" && merged["kind"] == "winners", "{merged}");
}

#[test]
fn a_manifest_gains_its_gaps_and_the_right_meaning_of_moves() {
    let folder = folder_with(&["boards.csv"]);
    let old = folder.read("boards.csv.json");
    assert!(old.contains("10 to 12") && !old.contains("\"gap\""));
    folder.run("merge boards.csv -o merged.csv").ok();
    folder
        .run("c4 openings --size 4x4 --plies 0..1 --exact --best-moves --move-scores --canonical -o new.csv")
        .ok();
    assert_eq!(manifest(&folder, "merged.csv")["columns"], manifest(&folder, "new.csv")["columns"]);
    assert!(folder.read("merged.csv.json").contains("a to g are 10 to 16"));
}

#[test]
fn every_column_gains_the_gap_that_it_has_today() {
    for request in [
        "col table cycle --n 4 --value --winning-moves --move-values --features --canonical --split 50/50 --stats",
        "col table cycle --n 4 --tokens 1 --move-values",
        "col table cycle --n 4 --summary --by value,pairing,winner --smallest",
        "col verify cycle --n 4 --strategy nearest --player winner",
        "col verify cycle --n 4 --strategy nearest --summary",
        "col nodes cycle --n 4",
        "c4 tournament --size 4x4 --players greedy,random --blunders --move-scores",
    ] {
        let folder = Folder::new();
        folder.run(&format!("{request} -o t.csv")).ok();
        let (new, mut old) = (manifest(&folder, "t.csv"), manifest(&folder, "t.csv"));
        for column in old["columns"].as_array_mut().unwrap() {
            column.as_object_mut().unwrap().remove("gap");
        }
        folder.write("t.csv.json", old.to_string());
        folder.run("merge t.csv -o merged.csv").ok();
        assert_eq!(manifest(&folder, "merged.csv"), new, "{request}");
    }
}

#[test]
fn an_unknown_row_in_parquet_stays_unknown_with_its_manifest_and_without() {
    let folder = folder_with(&["unknown/t.parquet"]);
    folder.run("merge t.parquet -o again.parquet").exits(3);
    for table in ["t.parquet", "again.parquet"] {
        assert_eq!(column(&folder.run(&format!("merge {table}")).exits(3), "winner"), ["P2", "unknown"]);
    }
    ["t.parquet.json", "again.parquet"].iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    assert!(folder.run("report .").ok().contains("Unknown: n = 60"));
    assert_eq!(
        column(&folder.run("col table --input t.parquet --keep winner").ok(), "input_winner"),
        ["P2", "unknown"]
    );
}

#[test]
fn saved_work_that_has_written_its_table_tries_its_unknown_rows_again() {
    // The sample's row had 0.05 s, so only the end of its run makes it due for a shorter try.
    let line =
        format!("col table cycle --n 4,60 --engine minimax --winning-moves --value -o t.parquet {AT_ONCE}");
    for (tables, done) in [(&["unknown/t.parquet"][..], "1 rows are"), (&[], "2 rows are")] {
        let folder = folder_with(tables);
        fs::create_dir(folder.path("t.parquet.work")).unwrap();
        fs::copy(fixture("formats/v1/unknown/journal"), folder.path("t.parquet.work/journal")).unwrap();
        let finished = folder.run(&line);
        assert!(finished.code == 3 && finished.stderr.contains(done), "{finished:?}");
    }
}

#[test]
fn a_sum_knows_a_part_that_it_lists_as_it_was_typed() {
    let folder = folder_with(&["sum/a.csv", "sum/sum.csv"]);
    folder.run("merge --add sum.csv a.csv").refused("already added");
    folder.run_with_input("col table --input - --summary -o c.csv", "Bw").ok();
    assert_eq!(column(&folder.run("merge --add sum.csv c.csv").ok(), "graphs"), ["1"; 3]);
}

#[test]
fn saved_work_without_the_lists_of_moves_is_finished_without_them() {
    let (folder, request) = (Folder::new(), "col table --input - --tokens 1 --move-values");
    fs::create_dir(folder.path("t.csv.work")).unwrap();
    fs::copy(fixture("formats/v1/move-values.journal"), folder.path("t.csv.work/journal")).unwrap();
    let finished = folder.run_with_input(&format!("{request} -o t.csv"), "Cs\nBw\n");
    assert!(finished.stderr.contains("4 rows are already done"), "{finished:?}");
    let whole = folder.run_with_input(request, "Cs\nBw\n").ok();
    let shorter = whole.lines().map(|line| line.rsplitn(3, ',').last().unwrap());
    assert!(folder.read("t.csv").lines().eq(shorter));
}

#[test]
fn a_book_that_was_begun_with_every_ply_is_finished_as_a_new_one() {
    let folder = Folder::new();
    folder.run("connect4 book --size 5x4 --plies 4 -o new.book").ok();
    // The sample is a table of every ply, under the name that such a run gave it.
    fs::create_dir(folder.path("old.book.work")).unwrap();
    folder.run("connect4 openings --size 5x4 --plies 0..4 --fold-mirrors --exact -o old.book.work/5x4-to-ply-4.csv").ok();
    folder.run("connect4 book --size 5x4 --plies 4 -o old.book").ok();
    assert!(!folder.path("old.book.work").exists());
    assert_eq!(fs::read(folder.path("new.book")).unwrap()[8], 2);
    assert_eq!(fs::read(folder.path("old.book")).unwrap(), fs::read(folder.path("new.book")).unwrap());
}
