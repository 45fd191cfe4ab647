//! Features, canonical keys, states in play, `--check` and certificates.

use serde_json::{Value, json};

use crate::support::{ENDLESS, Folder, column, fixture, run};

fn cells(request: &str, name: &str) -> String {
    column(&run(request).ok(), name).join(" ")
}

/// Users store seeds and keys, so these may never change.
#[test]
fn seeded_graphs_states_and_keys_stay_the_same() {
    let pinned = std::fs::read_to_string(fixture("families/pinned.txt")).unwrap();
    assert!(pinned.lines().count() > 10);
    for line in pinned.lines() {
        let (request, rest) = line.split_once(" => ").unwrap();
        let (name, expected) = rest.split_once(' ').unwrap();
        assert_eq!(cells(&format!("col table {request}"), name), expected, "{request}");
    }
}

#[test]
fn features_are_shown_on_request_and_can_be_read_without() {
    let header = |request: &str| run(request).ok().lines().next().unwrap().to_owned();
    assert!(header("col table petersen --features girth,min-degree").ends_with(",winner,min_degree,girth"));
    assert_eq!(header("col table petersen --features"), header("col table petersen --features all"));
    assert!(header("col verify petersen --strategy nearest --features leaves").ends_with(",leaves"));
    assert!(header("col table path --n 1..7 --where diameter=4").ends_with(",winner"));
    assert_eq!(cells("col table path --n 1..7 --where diameter=4", "n"), "5");
    run("col table petersen --features grith").refused("girth");
}

#[test]
fn a_condition_on_a_feature_spares_the_solving() {
    assert_eq!(cells(&format!("col table --graph6 {ENDLESS} --where pairing=true"), "id"), "");
}

#[test]
fn a_costly_feature_obeys_the_timeout() {
    let table = run("col table regular --n 1000 --degree 4 --where independence=1 --timeout 0.05").exits(3);
    assert_eq!(column(&table, "winner"), ["unknown"]);
}

#[test]
fn a_pairing_proves_the_win_of_p2() {
    let winners = cells("col table connected --n 1..7 --where pairing=true --engine minimax", "winner");
    assert!(winners.matches("P2").count() > 30 && !winners.contains("P1"));
}

#[test]
fn unique_keeps_one_graph_of_each_class() {
    assert_eq!(cells("col table tree --n 4..7 --samples 6000 --unique --summary", "graphs"), "2 3 6 11");
    assert_eq!(cells("col table tree --n 5 --samples 9 --unique --summary", "ci_low"), "");
    assert_eq!(cells("col verify grid --rows 2,3 --cols 2,3 --strategy nearest --unique", "id"), "0 1 3");
    // Two tokens on a cycle differ by their distance alone.
    assert_eq!(cells("col table cycle --n 8 --tokens 2 --unique", "code"), "5 11 29 83");
}

#[test]
fn states_have_the_answers_that_analyse_gives() {
    let graph = "--edges 0-1,1-2,2-3,3-1,3-4";
    let table = run(&format!("col table {graph} --tokens 1..5 --states 4 --seed 2 --winning-moves")).ok();
    let codes = column(&table, "code");
    assert!(codes.len() > 12);
    for (row, code) in codes.iter().enumerate() {
        let analysis = run(&format!("col analyse {graph} --code {code} --json")).ok();
        let analysis: Value = serde_json::from_str(&analysis).unwrap();
        for name in ["to_move", "winner", "value"] {
            assert_eq!(analysis[name], column(&table, name)[row], "{name} of {code}");
        }
        let moves: Vec<_> =
            analysis["winning_moves"].as_array().unwrap().iter().map(Value::to_string).collect();
        assert_eq!(moves.join(" "), column(&table, "winning_moves")[row]);
    }
}

#[test]
fn flags_for_states_are_checked() {
    run("col table cycle --n 5 --states 3").refused("--tokens");
    run("col table cycle --n 5 --tokens 2 --states 0").refused("from 1");
    run("col table cycle --n 5 --tokens 2 --seed 1").refused("--states");
    let codes = |seed| cells(&format!("col table cycle --n 9 --tokens 4 --states 5 --seed {seed}"), "code");
    assert_ne!(codes(1), codes(2));
}

#[test]
fn check_changes_no_answer() {
    let request = "col table random --n 9 --p 5..20:5 --tokens 0..3 --states 3 --winning-moves --move-values";
    assert_eq!(run(&format!("{request} --check")).ok(), run(request).ok());
}

#[test]
fn shards_merge_to_the_whole_table() {
    let folder = Folder::new();
    for request in [
        "col table tree --n 7 --samples 60 --features --canonical --unique --check",
        "col table tree --n 8 --samples 60 --summary --by leaves,pairing",
        "col table wheel --n 5..7 --tokens 0..4 --states 9 --seed 5 --unique",
        "col table wheel --n 5..7 --tokens 0..4 --summary",
    ] {
        folder.run(&format!("{request} -o whole.csv")).ok();
        for index in 0..3 {
            folder.run(&format!("{request} --shard {index}/3 -o p{index}.csv")).ok();
        }
        folder.run("merge p0.csv p1.csv p2.csv -o merged.csv").ok();
        assert!(folder.read("merged.csv") == folder.read("whole.csv"), "{request}");
    }
}

#[test]
fn a_run_resumes_among_the_states_of_a_graph() {
    let folder = Folder::new();
    let request = "col table --input - --tokens 1..3 --states 7 --features --canonical";
    let (good, whole) = ("Dhc\nE?bw\n", "Dhc\nE?bw\nCr\n");
    folder.run_with_input(&format!("{request} -o t.csv"), format!("{good}C!!\n")).refused("line 3");
    let resumed = folder.run_with_input(&format!("{request} -o t.csv"), whole);
    assert!(resumed.stderr.contains("resuming"), "{resumed:?}");
    assert_eq!(folder.read("t.csv"), folder.run_with_input(request, whole).ok());
}

#[test]
fn a_study_takes_all_of_it() {
    let folder = Folder::new();
    folder.write(
        "study.toml",
        r#"
        [[table]]
        name = "states"
        command = "col table"
        family = "cycle"
        n = 7
        tokens = "2..3"
        states = 4
        seed = 3
        features = ["girth", "pairing"]
        check = true

        [[table]]
        name = "proofs"
        command = "col verify"
        family = "star"
        n = "3..4"
        strategy = "perfect"
        features = true
        certificate = "stars.jsonl"
        "#,
    );
    folder.run("run study.toml --out out").ok();
    let alone = run("col table cycle --n 7 --tokens 2..3 --states 4 --seed 3 --features girth,pairing").ok();
    assert_eq!(folder.read("out/states.csv"), alone);
    assert_eq!(column(&folder.read("out/proofs.csv"), "leaves"), ["2", "3"]);
    let certificates = std::fs::read_to_string(fixture("certificate/v1.jsonl")).unwrap();
    assert_eq!(folder.read("out/stars.jsonl"), certificates);

    for index in 0..2 {
        folder.run(&format!("run study.toml --shard {index}/2 --out part{index}")).ok();
    }
    folder.run("merge part0 part1 -o merged").ok();
    for file in ["states.csv", "proofs.csv", "stars.jsonl"] {
        assert_eq!(folder.read(&format!("merged/{file}")), folder.read(&format!("out/{file}")));
    }
}

#[test]
fn a_certificate_starts_where_the_game_does() {
    let folder = Folder::new();
    folder.run("col verify path --n 3 --strategy perfect --play 1 --certificate c.json").ok();
    let certificate: Value = serde_json::from_str(&folder.read("c.json")).unwrap();
    let found = ["start", "winner", "first_move", "positions"].map(|key| certificate[key].clone());
    assert_eq!(found, [json!([1]), json!("P2"), json!(0), json!([[]])]);
}

#[test]
fn a_refused_certificate_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("c.json", "Cr\n");
    for (rest, cause) in [
        ("cycle --n 4 --strategy nearest", "--strategy perfect"),
        ("cycle --n 4 --strategy perfect --first 1", "--first"),
        ("cycle --n 4 --strategy perfect -o ./c.json", "another file"),
        ("cycle --n 4 --strategy perfect -o c", "another file"),
        ("--input c.json --strategy perfect", "both an input"),
        ("complete --n 4,65 --strategy perfect", "limit of 64"),
    ] {
        folder.run(&format!("col verify {rest} --certificate c.json")).refused(cause);
        assert_eq!(folder.read("c.json"), "Cr\n");
    }
}

#[test]
fn a_condition_can_compare_two_columns() {
    let folder = Folder::new();
    folder.write("guesses.csv", "graph,guess\n@,P1\nA_,P1\nBw,p2\n");
    let wrong = folder.run("col table --input guesses.csv --keep guess --where guess!=winner").ok();
    assert_eq!(column(&wrong, "graph"), ["A_"]);
    assert_eq!(
        column(&run("col table star --n 2..4 --where leaves<n,leaves=max_degree").ok(), "n"),
        ["3", "4"]
    );
    for line in [
        "col table bipartite --left 1 --right 2 --where family=bipartite",
        "col verify star --n 4 --strategy leaves --where strategy=leaves",
    ] {
        assert_eq!(column(&run(line).ok(), "id"), ["0"], "{line}");
    }
}
