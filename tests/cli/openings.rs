//! Connect 4 tables against independent results.

use std::fs::read_to_string;

use crate::rules::run_watched;
use crate::support::{Folder, column, fixture, run};

fn reference(name: &str) -> String {
    read_to_string(fixture("connect4-solver").join(name)).unwrap()
}

/// The number of rows of a table, which is given no time to solve them.
fn unsolved(request: &str) -> usize {
    let summary = run(&format!("c4 openings {request} --summary --by ply --timeout 1e-9 --memory 64M"));
    column(&summary.stdout, "positions").iter().map(|count| count.parse::<usize>().unwrap()).sum()
}

#[test]
fn each_ply_has_the_published_number_of_positions() {
    for (ply, positions) in column(&reference("ply-counts.csv"), "positions").iter().enumerate().take(6) {
        assert_eq!(unsolved(&format!("--plies {ply}")).to_string(), *positions);
    }
    assert_eq!(unsolved("--plies 4 --fold-mirrors"), 568);
}

#[test]
fn a_swept_table_has_the_bytes_of_a_searched_one_with_any_threads_and_memory() {
    for (request, is_swept) in [
        ("--size 4x4,3x4 --plies 9,13..16 --exact", true),
        ("--size 5x4 --from 3324115 --plies 12..14 --fold-mirrors --best-moves --move-scores", true),
        ("--size 4x4 --plies 8 --first 20 --exact", false),
    ] {
        let searched = run_watched(&format!("c4 openings {request}"), "connect4.sweep").ok();
        for resources in ["--threads 1 --memory 25M", "--threads 5"] {
            let table = run(&format!("c4 openings {request} {resources} --stats")).ok();
            let without_stats = table.lines().map(|row| row.rsplitn(3, ',').last().unwrap());
            assert!(without_stats.eq(searched.lines()), "{request} {resources}");
            assert_eq!(column(&table, "nodes").iter().all(|nodes| nodes == "0"), is_swept, "{request}");
        }
    }
}

#[test]
fn small_boards_end_as_published() {
    let table = run("c4 openings --plies 0 --size 6x4,4x4,5x4,4x5,5x5,4x6,7x4 --exact").ok();
    assert_eq!(column(&table, "board_size"), ["4x4", "4x5", "4x6", "5x4", "5x5", "6x4", "7x4"]);
    let published = reference("board-sizes.csv");
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        assert!(published.lines().any(|line| line == [cells[0], cells[5], cells[7]].join(",")), "{row}");
    }
}

#[test]
fn positions_after_a_start_keep_their_smallest_names() {
    let table = run("c4 openings --size 4x4 --from 21 --plies 2..3").ok();
    assert_eq!(column(&table, "moves"), ["21", "211", "212", "213", "214"]);
    let table = run("c4 openings --size 4x4 --from 32 --plies 3").ok();
    assert_eq!(column(&table, "moves"), ["123", "322", "323", "324"]);
}

#[test]
fn a_solved_list_has_the_promised_columns() {
    let table =
        Folder::new().run_with_input("c4 solve --size 4x4 --exact --best-moves --cells", "121212\n1212121\n");
    assert_eq!(
        table.ok(),
        "board_size,moves,ply,to_move,terminal,winner,score,plies_to_end,best_moves,\
         a1,a2,a3,a4,b1,b2,b3,b4,c1,c2,c3,c4,d1,d2,d3,d4\n\
         4x4,121212,6,P1,false,P1,5,1,1,x,x,x,b,o,o,o,b,b,b,b,b,b,b,b,b\n\
         4x4,1212121,7,P2,true,P1,-5,0,,x,x,x,x,o,o,o,b,b,b,b,b,b,b,b,b\n"
    );
}

#[test]
fn mirror_images_share_a_canonical_key() {
    let folder = Folder::new();
    let table =
        folder.run_with_input("c4 solve --size 4x4 --canonical --unique", "321\n11\n234\n123\n44\n").ok();
    assert_eq!(column(&table, "moves"), ["321", "11"]);
    assert_eq!(column(&table, "canonical"), ["4x4:123", "4x4:11"]);
    let request = "c4 openings --size 5x4 --plies 0..4";
    assert_eq!(run(&format!("{request} --unique")).ok(), run(&format!("{request} --fold-mirrors")).ok());
}

#[test]
fn sixteen_columns_are_named_up_to_g_and_proved() {
    let moves = |start: &str| {
        column(
            &run(&format!(
                "connect4 openings --size 16x3 --from {start} --plies 5 --exact --prove --first 1"
            ))
            .ok(),
            "moves",
        )
    };
    assert_eq!(moves("ddeef"), ["ddeef"]);
    assert_eq!(moves("13,13,14,14,15"), ["ddeef"]);
    let table = run("connect4 openings --size 16x3 --from ddeeffg --plies 7 --cells").ok();
    assert_eq!([column(&table, "winner"), column(&table, "p1")], [["P1"], ["x"]]);
    run("connect4 analyse h --size 16x3").refused("columns 10 to 16 are a to g");
}
