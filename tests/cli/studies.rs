//! `wintable run`

use crate::support::{Folder, fixture, run};

const STARS: &str = "[[table]]\nname = 'stars'\ncommand = 'col table'\nfamily = 'star'\nn = '4..9'\n";

fn run_study(study: &str) -> (Folder, crate::support::Finished) {
    let folder = Folder::new();
    folder.write("study.toml", study);
    let finished = folder.run("run study.toml");
    (folder, finished)
}

#[test]
fn a_study_of_version_1_writes_what_its_commands_write() {
    let folder = Folder::new();
    let found = folder.run(&format!("run '{}' --out out", fixture("formats/v1/study.toml").display())).ok();
    assert!(found.contains("Holds: P1 wins just the even stars. Rows checked: 6, n = 4..9."), "{found}");
    assert_eq!(folder.read("out/stars.csv"), run("col table star --n 4..9 --winning-moves").ok());
    assert_eq!(folder.read("out/boards.csv"), run("c4 openings --size 4x4,5x4 --plies 0,1 --summary").ok());
    assert_eq!(folder.read("out/mine.csv"), folder.run_with_input("col table --input -", "Cs\nCr\n").ok());
    assert!(!folder.path("out/study.work").exists());
}

#[test]
fn a_keyword_is_read_as_it_is_typed() {
    for (word, typed) in [("'star'", "'Star. '"), ("'star'", "'ｓｔａｒ'"), ("col table", "ＣＯＬ　table.")]
    {
        let (folder, finished) = run_study(&STARS.replace(word, typed));
        finished.ok();
        assert_eq!(folder.read("results/stars.csv"), run("col table star --n 4..9").ok());
    }
}

#[test]
fn a_contradicted_claim_prints_its_counterexample_and_exits_1() {
    let (folder, finished) = run_study(&format!("{STARS}claim = 'P1 always wins'\nexpect = 'winner=P1'"));
    let found = finished.exits(1);
    assert!(
        found.contains("CONTRADICTED: P1 always wins") && found.contains("n=5, p=4, graph=Ds_, winner=P2"),
        "{found}"
    );
    assert!(folder.path("results/stars.csv").exists());
}

#[test]
fn a_run_tells_only_what_it_found_itself() {
    let folder = Folder::new();
    assert!(folder.run("run --only col-cycles").ok().contains("cycle"));
    let found = folder.run("run --only col-stars").ok();
    assert!(found.contains("star") && !found.contains("cycle"), "{found}");
    assert!(folder.read("results/report.html").contains("every cycle"));
}

#[test]
fn a_claim_that_no_row_bears_on_is_not_said_to_hold() {
    let found = run_study(&format!("{STARS}expect = 'n>9 -> winner=P1'")).1.ok();
    assert!(found.contains("Not checked") && !found.contains("Holds"), "{found}");
}

#[test]
fn a_faulty_study_is_refused_before_anything_is_written() {
    let second = STARS.replace("stars", "more");
    for (rest, cause) in [
        (
            format!("{second}wining_moves = true"),
            "table 'more': unknown key 'wining-moves': did you mean 'winning-moves'?",
        ),
        (format!("{second}sumary = false"), "did you mean 'summary'"),
        (format!("{second}summary = 'yes'"), "true or false"),
        (format!("{second}expect = 'victor=P1'"), "no column 'victor'"),
        (format!("{second}claim = 'x'"), "expect"),
        (second.replace("star", "stra"), "did you mean 'star'"),
        (second.replace("4..9", "9..4"), "reversed"),
        (second.replace("more", "../more"), "cannot name a file"),
        (second.replace("name", "nmae"), "'name' is missing"),
        (STARS.to_owned(), "two tables"),
        ("[[table]]\nname = 'x'\ncommand = 'merge'".to_owned(), "writes no table"),
        ("[[tabel]]".to_owned(), "unknown key 'tabel'"),
        ("claim = “P1 wins”".to_owned(), "curled its quotes"),
        (r#"input = "data\graphs.g6""#.to_owned(), "goes in single quotes"),
        ("n = ".to_owned(), "study.toml, line 6"),
    ] {
        let (folder, finished) = run_study(&format!("{STARS}{rest}"));
        finished.refused(cause);
        assert!(!folder.path("results").exists(), "{rest}");
    }
    run("run --only nothing").refused("col-cycles");
}

#[test]
fn an_unfinished_study_skips_its_finished_tables() {
    let folder = Folder::new();
    let slow = "[[table]]\nname = 'slow'\ncommand = 'col table cycle'\nn = 13\nengine = 'minimax'\n";
    folder.write("study.toml", format!("{STARS}{slow}"));
    folder.run("run study.toml --timeout 1e-6 --only slow").exits(3);
    folder.write("study.toml", format!("{}{slow}", STARS.replace("4..9", "4")));
    folder.run("run study.toml --timeout 1e-6").exits(3);
    let finished = folder.run("run study.toml");
    assert!(finished.stderr.contains("stars.csv: already finished"), "{finished:?}");
    finished.ok();
    assert!(!folder.run("run study.toml").stderr.contains("already finished"));
}

#[test]
fn a_studys_shards_merge_to_the_whole() {
    let folder = Folder::new();
    let study = format!("run '{}'", fixture("formats/v1/study.toml").display());
    for flags in ["--out whole", "--out a --shard 0/2", "--out b --shard 1/2"] {
        folder.run(&format!("{study} {flags}")).ok();
    }
    folder.run(&format!("{study} --out a --shard 1/2")).refused("holds shard 0/2");
    folder.run("merge b a -o merged").ok();
    for name in ["stars.csv", "boards.csv", "mine.csv", "mine.csv.json"] {
        assert_eq!(folder.read(&format!("merged/{name}")), folder.read(&format!("whole/{name}")));
    }
}
