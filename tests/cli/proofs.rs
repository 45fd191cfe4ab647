//! `col prove`, `check`, and `--prove` on Col tables and studies.

use serde_json::Value as Json;

use crate::support::{ENDLESS, Finished, Folder, column, fixture, run};

fn claims(folder: &Folder, proof: &str) -> Vec<Json> {
    let lines = folder.run(&format!("check {proof} --json")).ok();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn texts(claims: &[Json], key: &str) -> Vec<String> {
    claims.iter().map(|claim| claim[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_proof_claims_what_the_table_says() {
    let (folder, graphs) =
        (Folder::new(), "random --n 14 --p 10..80:10 --samples 4 --only-p2 last --play 0 --value");
    folder.run(&format!("col prove {graphs} -o g.proof")).ok();
    let (claims, table) = (claims(&folder, "g.proof"), run(&format!("col table {graphs}")).ok());
    assert!(table.contains('\\'), "some graph must need an escape");
    for key in ["graph", "to_move", "winner", "value"] {
        assert_eq!(texts(&claims, key), column(&table, key));
    }
    assert_eq!([&claims[0]["p1_tokens"][0], &claims[0]["only_p2"][0]], [0, 13]);
}

#[test]
fn moves_get_a_claim_each() {
    let folder = Folder::new();
    folder.run("col prove star --n 4 --winning-moves -o w.proof").ok();
    assert_eq!(texts(&claims(&folder, "w.proof"), "winner"), ["P1", "P2", "P1", "P1", "P1"]);
    folder.run("col prove path --n 3 --move-values -o v.proof").ok();
    assert_eq!(texts(&claims(&folder, "v.proof"), "value"), ["0", "-1/2", "-2", "-1/2"]);
}

#[test]
fn a_stored_proof_of_version_1_is_still_verified() {
    let folder = Folder::new();
    std::fs::copy(fixture("proofs/col-1.proof"), folder.path("old.proof")).unwrap();
    assert_eq!(texts(&claims(&folder, "old.proof"), "winner"), ["P2", "P2", "P2", "P1"]);
}

/// It has every kind of step and of chunk, at each width of sets. It fixes the questions of the packed form.
#[test]
fn a_stored_proof_of_version_2_is_still_verified() {
    let (folder, proof) = (Folder::new(), std::fs::read(fixture("proofs/col-2.proof")).unwrap());
    std::fs::write(folder.path("old.proof"), &proof).unwrap();
    let claimed = folder.run("check old.proof --json").ok();
    assert_eq!(claimed, std::fs::read_to_string(fixture("proofs/col-2.jsonl")).unwrap());
    let cut = folder.run_with_input("check -", &proof[..proof.len() / 2]);
    assert!(
        cut.stderr.contains("rejected at unpacked byte") && cut.stderr.contains("ends too soon"),
        "{cut:?}"
    );
    cut.exits(1);
}

#[test]
fn a_proof_that_runs_out_of_time_goes_on_where_it_stopped() {
    let (folder, mut runs) = (Folder::new(), 0);
    while folder.run("col prove random --n 38 --p 70 --threads 1 --timeout 0.3 -o g.proof").code == 3 {
        runs += 1;
        assert!(runs < 400 && folder.path("g.proof.work/search").exists());
    }
    assert_eq!(claims(&folder, "g.proof").len(), 1);
    assert!(!folder.path("g.proof.work").exists());
}

#[test]
fn a_file_that_is_not_wholly_right_is_rejected_with_its_place() {
    let (folder, proof) = (Folder::new(), std::fs::read(fixture("proofs/col-1.proof")).unwrap());
    let newer = [&proof[..7], &[3], &proof[8..]].concat();
    let cases = [
        (&proof[..proof.len() - 1], "ends too soon"),
        (&[&proof[..], b"\n"].concat()[..], "follows the end"),
        (&newer[..], "version 3"),
        (b"id,family\n", "no proof"),
        (b"", "ends too soon"),
    ];
    for (bytes, cause) in cases {
        let finished = folder.run_with_input("check -", bytes);
        assert!(
            finished.stderr.contains("rejected at byte") && finished.stderr.contains(cause),
            "{finished:?}"
        );
        finished.exits(1);
    }
    assert!(folder.run_with_input("check -", "WTPROOF\x01\0").exits(1).is_empty());
    folder.run("check missing.proof").refused("missing.proof");
    folder.run("check .").refused("folder");
}

#[test]
fn a_proof_replaces_no_input_and_takes_no_other_formats_name() {
    let folder = Folder::new();
    folder.write("g", "Cl\n");
    folder.run("col prove --input g -o g").refused("input");
    folder.run("col prove --input g -o g.csv").refused(".proof");
    folder.run("col prove --input g").refused("-o");
    assert_eq!(folder.read("g"), "Cl\n");
}

#[test]
fn a_graph_that_runs_out_of_time_has_no_claim() {
    let folder = Folder::new();
    folder.write("g.g6", format!("Cl\n{ENDLESS}\nCs\n"));
    let has_easy_graphs = |finished: &Finished| finished.stderr.matches("so it has no claim").count() == 1;
    folder.run_until("col prove --input g.g6 --move-values -o g.proof", has_easy_graphs).exits(3);
    let mut graphs = texts(&claims(&folder, "g.proof"), "graph");
    graphs.dedup();
    assert_eq!(graphs, ["Cl", "Cs"]);
    folder.run(&format!("col prove --graph6 {ENDLESS} --move-values --timeout 0.1 -o g.proof")).exits(3);
    folder.run("check g.proof").ok();
}

#[test]
fn proving_a_table_changes_only_its_manifest() {
    for table in [
        "col table random --n 12 --p 10..40:10 --samples 5 --value --winning-moves --move-values",
        "col table cycle --n 6 --tokens 2 --check",
        "col verify star --n 4..9 --strategy leaves --player winner --value",
    ] {
        let folder = Folder::new();
        folder.run(&format!("{table} --prove -o t.csv")).ok();
        assert_eq!(folder.read("t.csv"), run(table).ok());
        assert!(folder.read("t.csv.json").contains("--prove"));
    }
    run("col table cycle --n 5 --prove --engine memo").refused("fast engine");
}

#[test]
fn the_report_says_what_a_study_has_proved() {
    let folder = Folder::new();
    let table =
        |name: &str, rest: &str| format!("[[table]]\nname = '{name}'\ncommand = 'col {rest}'\nn = '4..16'\n");
    let tables = [
        table("cycles", "table cycle") + "prove = true\n",
        table("stars", "table star"),
        table("nodes", "nodes path"),
    ];
    folder.write("s.toml", format!("version = 1\n{}", tables.concat()));
    let some = folder.run("run s.toml").ok();
    assert!(some.contains("Every answer in cycles.csv was proved and checked."), "{some}");
    assert_eq!(
        [some.matches("not proved beyond").count(), some.matches("not proved.").count()],
        [1, 1],
        "{some}"
    );
    let all = folder.run("run s.toml --prove").ok();
    assert!(all.contains("Every answer in cycles.csv and stars.csv was proved and checked."), "{all}");
}
