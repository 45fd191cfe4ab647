//! `col prove` with an open range, alone, in a study and in the report.

use serde_json::Value as Json;
use wintable::{Family, Player, Progression, Range, Resources, col};

use crate::support::{AT_ONCE, Folder, column, fixture, run};

const STARS: &str = "[[table]]\nname = 'stars'\ncommand = 'col prove'\nfamily = 'star'\nn = '4..'\n";
const BY_PARITY: &str = "claim = 'Parity decides'\nexpect = ['n%2=0 -> winner=P1', 'n%2=1 -> winner=P2']\n";
const STAR_THEOREM: &str = "P1 wins star for every even n from 4; P2 wins for every odd n from 5.";
const BADGE: &str = "Proved for every n<";

fn study(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("study.toml", text);
    folder
}

#[test]
fn a_theorem_is_told_in_the_familys_parameter() {
    for (family, told) in [
        ("cycle --n 3..", "P2 wins cycle for every n from 3.\n"),
        (
            "star --n 1..",
            "P1 wins star for n = 1 and every even n from 4; P2 wins for n = 2 and every odd n from 3.\n",
        ),
        ("star --n 7..:6", "P2 wins star for every n from 7 in steps of 6.\n"),
        (
            "grid --cols 1..2 --rows 2..",
            "P2 wins grid (cols=1) for every rows from 2.\nP2 wins grid (cols=2) for every rows from 2.\n",
        ),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("col prove {family} -o t.proof")).ok(), told);
        folder.run("check t.proof").ok();
        assert!(!folder.path("t.proof.work").exists());
    }
}

#[test]
fn check_states_the_strip_as_typed_and_agrees_with_the_table() {
    let (folder, strip) = (Folder::new(), "strip --width 2 --inside 1-0 --next 1-0,0-0");
    folder.run(&format!("col prove {strip} --length 1.. -o t.proof")).ok();
    let lines = folder.run("check t.proof --json").ok();
    let claims: Vec<Json> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(claims.iter().all(|claim| claim["strip"]["next"] == "1-0,0-0" && claim["strip"]["first"] == ""));
    let table = run(&format!("col table {strip} --length 1..16")).ok();
    for (length, winner) in (1..).zip(column(&table, "winner")) {
        let has_length = |claim: &&Json| {
            let number = |key: &str| claim[key].as_u64().map(|number| number as usize);
            let from = number("length").or(number("from")).unwrap();
            Progression { from, step: number("step").unwrap_or(0) }.contains(length)
        };
        assert_eq!(claims.iter().find(has_length).unwrap()["winner"], *winner, "{length}");
    }
}

#[test]
fn the_library_agrees_with_the_solver_on_each_kind_of_family() {
    let families: [fn(Range) -> Family; 5] = [
        Family::path,
        Family::star,
        |cols| Family::grid(2, cols),
        |rows| Family::lattice(wintable::Lattice::Hexagonal, rows, 1),
        |leg| Family::spider([1.into(), leg]),
    ];
    let solver = col::Solver::new(Resources::default()).unwrap();
    for family in families {
        let proof = col::prove(&family((1..).into()), Resources::default()).unwrap();
        assert!(proof.is_complete(), "{proof:?}");
        for (value, graph) in (1..).zip(family((1..=20).into()).graphs().unwrap()) {
            let winner: Player = solver.winner(&col::Position::new(&graph)).unwrap();
            assert_eq!(proof.theorems()[0].winner(value), Some(winner), "{proof:?} at {value}");
        }
    }
}

#[test]
fn what_is_left_is_named_and_exits_3() {
    let folder = Folder::new();
    let told = folder.run(&format!("col prove grid --rows 9 --cols 9..:2 {AT_ONCE} -o t.proof")).exits(3);
    assert_eq!(told, "No winner of grid (rows=9) is proved; left to prove: every odd cols from 9.\n");
    assert!(!folder.path("t.proof").exists() && !folder.path("t.proof.json").exists());
}

#[test]
fn a_timeout_keeps_the_theorems_that_are_done() {
    let folder = Folder::new();
    let line = "col prove grid --rows 1,9 --cols 9..:2 -o t.proof";
    let told = folder.run_until(line, |finished| {
        let is_saved = finished.stdout.starts_with("P2 wins grid (rows=1) for every odd cols from 9.\n")
            && folder.path("t.proof.work/search").exists();
        if !is_saved {
            let _ = std::fs::remove_dir_all(folder.path("t.proof.work"));
        }
        is_saved
    });
    assert!(told.stderr.contains("all is proved but grid (rows=9) with every odd cols from 9"), "{told:?}");
    assert!(told.exits(3).contains("left to prove"));
    let claims = folder.run("check t.proof").ok();
    assert!(folder.run(&format!("{line} {AT_ONCE}")).exits(3).starts_with("P2 wins grid (rows=1)"));
    assert_eq!(folder.run("check t.proof").ok(), claims);
}

#[test]
fn a_proof_is_not_replaced_by_one_that_shows_less() {
    let folder = Folder::new();
    folder.run("col prove star --n 4.. -o t.proof").ok();
    let claims = folder.run("check t.proof").ok();
    let again = folder.run(&format!("col prove star --n 4.. -o t.proof {AT_ONCE}"));
    assert!(again.stderr.contains("t.proof proves some of what is left now"), "{again:?}");
    assert_eq!(folder.run("check t.proof").ok(), claims);
}

#[test]
fn an_open_range_is_refused_where_no_theorem_can_be_had() {
    for (line, cause) in [
        ("col prove grid --rows 1.. --cols 1.. -o t.proof", "only one range may be open"),
        ("col prove complete --n 1.. -o t.proof", "does not repeat one unit"),
        ("col prove cycle --n 3,5.. -o t.proof", "stands alone"),
        ("col prove cycle --n 3.. --value -o t.proof", "leave out --value"),
        ("col prove cycle --n 3.. --winning-moves -o t.proof", "leave out --winning-moves"),
        ("col prove cycle --n 3.. --play 0 -o t.proof", "leave out --play"),
        ("col prove cycle --n 3.. --only-p2 last -o t.proof", "leave out --only-p2"),
        ("col prove cycle --n 3.. --graph6 Cr -o t.proof", "not both"),
        ("col prove cycle --n 3..", "name its file"),
        ("col table cycle --n 3..", "has no end"),
        ("col table path --n 3 --tokens 1..", "has no end"),
        ("col verify cycle --n 3.. --strategy successor", "has no end"),
        ("col graphs cycle --n 3..", "has no end"),
        ("col analyse cycle --n 3..", "has no end"),
        ("col play cycle --n 3.. --p1 perfect --p2 perfect", "has no end"),
        ("c4 openings --size 4x4 --plies 0..", "has no end"),
        ("c4 sample --plies 3.. --count 1", "has no end"),
        ("c4 book --size 4x4 --plies 2.. -o t.book", "has no end"),
    ] {
        run(line).refused(cause);
    }
}

#[test]
fn no_file_of_the_users_is_replaced() {
    let folder = study(STARS);
    folder.write("stars.proof.json", "{}");
    folder.run("col prove star --n 4.. -o stars.proof").refused("no record of a theorem");
    folder.run("run study.toml --out .").refused("no record of a theorem");
    std::fs::rename(folder.path("stars.proof.json"), folder.path("stars.proof")).unwrap();
    folder.run("run study.toml --out .").refused("holds no theorem");
    assert_eq!(folder.read("stars.proof"), "{}");
}

#[test]
fn a_study_proves_its_claim_and_the_report_checks_the_file_again() {
    let folder = study(&format!("{STARS}{BY_PARITY}"));
    assert_eq!(
        folder.run("run study.toml").ok(),
        format!("{STAR_THEOREM}\nProved for every n from 4: Parity decides.\n")
    );
    assert!(folder.read("results/report.html").contains(BADGE));
    assert!(folder.run("run study.toml").stderr.contains("already proved"));

    let proof = std::fs::read(folder.path("results/stars.proof")).unwrap();
    folder.run("col prove cycle --n 3.. -o cycles.proof").ok();
    let of_cycles = std::fs::read(folder.path("cycles.proof")).unwrap();
    // All claims come before the last byte.
    for wrong in [&proof[..proof.len() - 1], &of_cycles] {
        folder.write("results/stars.proof", wrong);
        assert!(folder.run("report results").ok().starts_with("Not settled"));
        assert!(!folder.read("results/report.html").contains(BADGE));
    }
    assert!(folder.run("run study.toml").ok().contains("Proved for every n from 4"));
}

#[test]
fn a_claim_on_some_members_is_not_proved_for_every_n() {
    for (expect, scope) in
        [("n<7,n%2=0 -> winner=P1", "n = 4 and 6"), ("n%14=7 -> winner=P2", "every n from 7 in steps of 14")]
    {
        let folder = study(&format!("{STARS}claim = 'C'\nexpect = '{expect}'"));
        assert!(folder.run("run study.toml").ok().ends_with(&format!("Proved for {scope}: C.\n")));
        assert!(!folder.read("results/report.html").contains(BADGE));
    }
}

#[test]
fn a_counterexample_past_every_table_exits_1_and_a_timeout_3() {
    let found = study(&format!("{STARS}expect = 'n>5000 -> winner=P2'")).run("run study.toml").exits(1);
    assert!(found.contains("CONTRADICTED") && found.contains("n=5002, p=5001, winner=P1"), "{found}");
    let grids =
        "[[table]]\nname = 'g'\ncommand = 'col prove grid'\nrows = 9\ncols = '9..:2'\nexpect = 'winner=P2'";
    let found = study(grids).run(&format!("run study.toml {AT_ONCE}")).exits(3);
    assert!(found.contains("Not settled: winner=P2. Left to prove: every odd cols from 9."), "{found}");
}

#[test]
fn a_faulty_theorem_in_a_study_is_refused_before_anything_is_written() {
    for (text, cause) in [
        (STARS.replace("4..", "4..9"), "needs a range without an end"),
        (STARS.replace("family = 'star'\n", ""), "needs one 'family'"),
        (STARS.replace("col prove", "col table"), "has no end"),
        (STARS.replace("col prove", "col proof"), "did you mean 'col prove'"),
        (format!("{STARS}value = true"), "unknown key 'value'"),
        (format!("{STARS}expect = 'graph=Cs'"), "no column 'graph'"),
        (format!("{STARS}expect = 'n<1000000000 -> winner=P1'"), "numbers are too large"),
    ] {
        let folder = study(&text);
        folder.run("run study.toml").refused(cause);
        assert!(!folder.path("results").exists());
    }
}

#[test]
fn a_merged_study_has_the_first_shards_theorems() {
    let folder =
        study(&format!("{STARS}{BY_PARITY}[[table]]\nname = 'few'\ncommand = 'col table star'\nn = '4..9'"));
    folder.run("run study.toml --shard 0/2 --out a").ok();
    folder.run("run study.toml --shard 1/2 --out b").ok();
    assert!(!folder.path("b/stars.proof").exists());
    folder.run("merge b a -o merged").ok();
    assert!(folder.run("report merged").ok().contains("It is proved for every n from 4."));
}

#[test]
fn the_report_gives_a_command_that_proves_its_pattern() {
    for family in [
        "star --n 4..20:2",
        "grid --rows 2 --cols 1..9",
        "grid --rows 1..2 --cols 2..9",
        "spider --legs 1/2..12",
        "strip --width 1 --next 0-0 --first a-0 --length 1..12",
    ] {
        let folder = Folder::new();
        folder.run(&format!("col table {family} -o t.csv")).ok();
        folder.run("report .").ok();
        let page = folder.read("report.html").replace("&#x2f;", "/");
        let command = page.split("<code>wintable col prove").nth(1).unwrap().split_once("</code>").unwrap().0;
        let theorem = folder.run(&format!("col prove{command}")).ok();
        let findings = folder.run("report .").ok();
        assert!(theorem.lines().all(|line| findings.contains(line)), "{theorem}{findings}");
        let page = folder.read("report.html");
        assert!(page.contains("A theorem goes further") && !page.contains("To seek a proof"), "{family}");
    }
    let folder = Folder::new();
    folder.run("col table complete --n 1..12 -o t.csv").ok();
    folder.run("report .").ok();
    assert!(!folder.read("report.html").contains("col prove"));
}

#[test]
fn a_theorem_of_version_1_is_read_and_a_newer_or_damaged_one_is_named() {
    let folder = Folder::new();
    for name in ["stars.proof", "stars.proof.json"] {
        std::fs::copy(fixture(&format!("formats/v1/theorem/{name}")), folder.path(name)).unwrap();
    }
    assert!(
        folder.run("report .").ok().starts_with("Proved: “Parity decides”. It is proved for every n from 4.")
    );
    let record = folder.read("stars.proof.json");
    folder.write("stars.proof.json", format!("\u{feff}{record}"));
    folder.run("report .").ok();
    for (changed, cause) in [
        (record.replace("version\": 1", "version\": 2"), "newer wintable"),
        (record.replace("}", ""), "cannot read"),
        (record.replace("prove star", "prove moon"), "no family 'moon'"),
    ] {
        folder.write("stars.proof.json", changed);
        let told = folder.run("report .").stderr;
        assert!(told.contains("stars.proof is left out of the report") && told.contains(cause), "{told}");
    }
}

#[test]
fn a_strategys_record_is_not_proved_with_its_winners() {
    let strategy = "[[table]]\nname = 'v'\ncommand = 'col verify star'\nn = '4..9'\nstrategy = 'leaves'\n\
                    player = 'winner'\nprove = true\nexpect = 'holds=true'";
    let folder = study(&format!("{STARS}{strategy}"));
    folder.run("run study.toml").ok();
    let page = folder.read("results/report.html");
    assert!(
        page.contains("No proof</span> Tested as <code>holds=true")
            && page.contains("That is the winner alone")
    );
}
