//! Connect 4 boards and games as other programs write them.

use serde_json::{Value, json};

use crate::support::{Folder, column, fixture, run};

fn sample(name: &str) -> String {
    format!("'{}'", fixture("connect4-input").join(name).display())
}

#[test]
fn each_file_that_is_easily_misread_gives_its_scores() {
    let mut list = csv::Reader::from_path(fixture("connect4-input/misread.csv")).unwrap();
    for row in list.deserialize() {
        let [file, kind, expected, _, flags, _]: [String; 6] = row.unwrap();
        for flags in ["", &flags] {
            let scores = if kind == "board" {
                let analysis =
                    run(&format!("connect4 analyse --json {flags} --board {}", sample(&file))).ok();
                serde_json::from_str::<Value>(&analysis).unwrap()["score"].to_string()
            } else {
                let finished = run(&format!("connect4 solve --exact {flags} {}", sample(&file)));
                if expected.is_empty() {
                    finished.refused("a game of 5 in a row");
                    continue;
                }
                column(&finished.ok(), "score").join(" ")
            };
            assert_eq!(scores, expected, "{file} {flags}");
        }
    }
}

#[test]
fn graphs_whose_ids_start_as_comments_do_are_all_solved() {
    let table = run(&format!("col table --keep name --input {}", sample("hash-ids.csv"))).ok();
    let found = ["name", "n", "p"].map(|name| column(&table, name).join(" "));
    assert_eq!(found, ["1 #2 #3", "8 10 9", "12 13 13"]);
}

#[test]
fn the_column_that_was_taken_is_named_on_standard_error() {
    let finished = run(&format!("connect4 solve {}", sample("move-count.csv")));
    assert!(finished.stderr.contains("the moves are those of 'sequence'"), "{finished:?}");
    let named = run(&format!("connect4 solve --moves-column sequence {}", sample("move-count.csv")));
    assert!(!named.stderr.contains("the moves are"), "{named:?}");
}

#[test]
fn the_advice_of_a_refusal_gives_the_right_position() {
    let folder = Folder::new();
    folder.write("board.txt", "....\n....\n....\nOXO.\n");
    folder.run("connect4 analyse --board board.txt").refused("pass --symbols o,x");
    let analyse = |start| folder.run(&format!("connect4 analyse {start}")).ok();
    assert_eq!(analyse("--board board.txt --symbols o,x"), analyse("123 --size 4x4"));
    assert_eq!(analyse("abc --size 4x4"), analyse("123 --size 4x4"));

    folder.write("signed.txt", "[[0,0,0,0], [0,0,0,0], [0,0,0,0], [-1,1,-1,0]]\n");
    folder.run("connect4 solve signed.txt").refused("pass --symbols='-1,1'");
    let table = folder.run("connect4 solve signed.txt --symbols=-1,1 --cells").ok();
    assert_eq!(["a1", "b1", "c1"].map(|cell| column(&table, cell).concat()), ["x", "o", "x"]);

    folder.write("short.csv", "id,moves\n1,12\n2,34\n");
    folder.run("connect4 solve --size 6x6 short.csv").refused("pass --moves-column 'moves'");
    let table = folder.run("connect4 solve --size 4x4 short.csv --moves-column 'moves'").ok();
    assert_eq!(column(&table, "moves"), ["12", "34"]);
}

#[test]
fn the_column_of_moves_is_a_study_key_and_is_recorded_only_if_it_is_given() {
    let folder = Folder::new();
    folder.write("log.csv", "moves,partie\n11,123\n");
    let table = "[[table]]\nname = 'games'\ncommand = 'connect4 solve'\nfile = 'log.csv'\nsize = '4x4'\n";
    folder.write("study.toml", format!("{table}moves-column = 'partie'\n"));
    folder.run("run study.toml --out out").ok();
    assert_eq!(column(&folder.read("out/games.csv"), "moves"), ["123"]);
    assert!(folder.read("out/games.csv.json").contains("moves-column"));

    folder.run_with_input("connect4 solve --size 4x4 -o plain.csv", "123\n").ok();
    let manifest: Value = serde_json::from_str(&folder.read("plain.csv.json")).unwrap();
    assert_eq!(manifest["request"]["options"], json!({"size": ["4x4"]}));
}
