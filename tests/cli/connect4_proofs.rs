//! `connect4 prove`, and `--prove` on the tables of Connect 4.

use serde_json::{Value as Json, json};

use crate::support::{Folder, column, run};

/// The only claim of a file, once the checker has verified it.
fn checked(path: impl AsRef<std::path::Path>) -> Json {
    let mut claims = Vec::new();
    let mut file = std::fs::File::open(path).unwrap();
    wintable_check::check(&mut file, &mut |claim| claims.push(claim.json())).unwrap();
    serde_json::from_str(&claims.concat()).unwrap()
}

fn proved(folder: &Folder, flags: &str) -> Json {
    assert_eq!(folder.run(&format!("connect4 prove {flags} -o p.proof")).ok(), "");
    checked(folder.path("p.proof"))
}

#[test]
fn a_proof_shows_the_winner_or_the_score_of_any_position() {
    let folder = Folder::new();
    let claim = json!({"game": "connect4", "winner": "P2", "board_size": "6x4", "moves": "-"});
    assert_eq!(proved(&folder, "--size 6x4"), claim);
    assert_eq!(proved(&folder, "--size 6x4 --exact --threads 3")["score"], -1);
    assert_eq!(proved(&folder, "212343644557 --exact")["score"], 13);
    assert_eq!(proved(&folder, "0101010 --zero-based")["moves"], "1212121");
    assert_eq!(proved(&folder, "1212121 --exact")["score"], -18);
    assert_eq!(proved(&folder, "1122 --size 2x2")["winner"], "draw");
    assert_eq!(proved(&folder, "aabb9 --size 12x9")["winner"], "P1");

    folder.write("board.txt", ".....\n.....\n.....\n.o.x.\n");
    let claim = proved(&folder, "33 --board board.txt");
    assert_eq!((&claim["board_size"], &claim["moves"]), (&json!("5x4"), &json!("4233")));
}

#[test]
fn a_proof_that_cannot_be_made_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("p.proof", "old");
    folder.run("connect4 prove 4444444 -o p.proof").refused("the column is full");
    folder.run("connect4 prove -o p.csv").refused("a proof is written as .proof");
    folder.run("connect4 prove").refused("--output");
    let finished = folder.run("connect4 prove --size 10x7 --timeout 0.1 -o p.proof");
    assert!(finished.code == 3 && finished.stderr.contains("the time ran out"), "{finished:?}");
    assert_eq!(folder.read("p.proof"), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn proving_changes_no_byte_of_a_table_and_is_recorded() {
    let folder = Folder::new();
    folder.write("list.txt", "212343644557\n1212121\n");
    for request in [
        "openings --size 5x4,6x4 --plies 0..2 --best-moves",
        "openings --size 4x4 --plies 15..16 --from 11112222 --exact --best-moves --move-scores",
        "sample --plies 22..40 --count 38 --exact --move-scores --best-moves",
        "solve list.txt --format pons",
    ] {
        folder.run(&format!("connect4 {request} -o plain.txt")).ok();
        folder.run(&format!("connect4 {request} -o proved.txt --prove --threads 3")).ok();
        assert_eq!(folder.read("plain.txt"), folder.read("proved.txt"));
        let records =
            ["plain.txt.json", "proved.txt.json"].map(|name| folder.read(name).contains("\"prove\""));
        assert_eq!(records, [false, true], "{request}");
    }
}

#[test]
fn a_study_has_the_key() {
    let folder = Folder::new();
    let table = "name = 't'\ncommand = 'connect4 openings'\nsize = '4x4'\nplies = '1'\nprove = true";
    folder.write("study.toml", format!("[[table]]\n{table}\n"));
    folder.run("run study.toml --out out").ok();
    assert!(folder.read("out/t.csv.json").contains("--prove"));
}

/// A book is taken on trust, so a false one plants a wrong answer in the solver.
#[test]
fn each_kind_of_wrong_answer_fails_its_proof() {
    for (lie, flags) in [
        ("-,P1,P1,", ""),
        ("-,P1,draw,", "--format pons"),
        ("-,P1,P2,-2", "--exact"),
        ("1,P2,P2,5", "--move-scores"),
        ("3,P2,P2,2", "--move-scores"),
    ] {
        assert_caught("6x4", lie, flags);
    }
    assert_caught("5x4", "1,P2,draw,", "--best-moves");
    assert_caught("5x4", "2,P2,P2,", "--best-moves");
}

#[track_caller]
fn assert_caught(size: &str, lie: &str, flags: &str) {
    let folder = Folder::new();
    folder.write("lie.csv", format!("board_size,moves,to_move,winner,score\n{size},{lie}\n"));
    folder.write("list.txt", "-\n");
    folder.run("connect4 book lie.csv -o lie.book").ok();
    let request = format!("connect4 solve list.txt --size {size} {flags}");
    assert_ne!(folder.run(&format!("{request} --book lie.book")).ok(), folder.run(&request).ok(), "{lie}");
    let finished = folder.run(&format!("{request} --book lie.book --prove -o t.txt"));
    assert!(
        finished.code == 1 && finished.stderr.contains(&format!("of {size}: the ")),
        "{lie}: {finished:?}"
    );
    assert!(!folder.path("t.txt").exists());
}

#[test]
fn a_row_whose_proof_runs_out_of_time_is_unknown() {
    // The book gives the winner at once, and no proof on this board could be found in a day.
    let (folder, request) =
        (Folder::new(), "connect4 openings --size 10x8 --plies 0 --book b.book --timeout 0.05");
    folder.write("t.csv", "board_size,moves,to_move,winner\n10x8,-,P1,P2\n");
    folder.run("connect4 book t.csv -o b.book").ok();
    assert_eq!(column(&folder.run(request).ok(), "winner"), ["P2"]);
    assert_eq!(column(&folder.run(&format!("{request} --prove")).exits(3), "winner"), ["unknown"]);
}

#[test]
fn a_proof_that_is_larger_than_the_memory_is_still_checked() {
    let request = "connect4 openings --size 6x5 --plies 0 --prove";
    assert_eq!(column(&run(&format!("{request} --threads 40 --memory 70M")).ok(), "winner"), ["draw"]);
    let request = "connect4 openings --size 7x5 --plies 0 --prove --threads 1 --memory 25M";
    assert_eq!(column(&run(request).ok(), "winner"), ["draw"]);
}
