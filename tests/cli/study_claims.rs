//! A study's claims on the page, and in the folder.

use std::fs;

use crate::patterns::{assert_has, centres, texts};
use crate::support::{AT_ONCE, Folder, fixture};

const COMBS: &str = "[[table]]\nname = 'combs'\ncommand = 'col table strip'\nwidth = 2\ninside = '0-1'\nnext = '0-0'\n\
                     length = '1..8'\n";

fn with_study(study: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", study);
    folder
}

#[test]
fn a_claim_is_on_the_page_in_the_users_words_which_stay_text() {
    let folder = with_study(&format!(
        "{COMBS}claim = 'P2 wins <b>long</b> combs & {{{{ more }}}}'\nexpect = 'length>3 -> winner=P2'"
    ));
    assert_eq!(folder.run("run s.toml --prove").ok().matches("long</b>").count(), 1);
    let page = folder.read("results/report.html");
    assert_has(&page, "P2 wins &lt;b&gt;long&lt;");
    assert_has(&page, "combs &amp; {{ more }}</p>");
    assert_has(&page, "Proved</span> Tested as <code>length&gt;3 -&gt; winner=P2</code>");
    assert!(!page.contains("<b>long"));

    fs::remove_file(folder.path("s.toml")).unwrap();
    fs::remove_file(folder.path("results/report.html")).unwrap();
    assert_has(
        &folder.run("report results").ok(),
        "Holds where checked: “P2 wins <b>long</b> combs & {{ more }}”. In combs.csv, it holds on 5 rows, with \
         length = 4 to 8; n = 8, 10, 12, 14 and 16. This is proved and checked.\n",
    );
    assert_eq!(folder.read("results/report.html"), page);
}

#[test]
fn a_counterexample_is_drawn_in_its_familys_shape() {
    let folder = with_study(&format!("{COMBS}claim = 'P2 wins every comb'\nexpect = 'winner=P2'"));
    folder.run("run s.toml").exits(1);
    assert_has(
        &folder.run("report results").ok(),
        "Refuted: “P2 wins every comb”. In combs.csv, it fails on 1 of 8 rows. The first breaks the rule \
         winner=P2. It was checked with length = 1 to 8;",
    );
    assert_has(&folder.read("results/report.html"), "next=0-0 length=3, n=6");
    let figure = "results/figures/counterexample-combs";
    assert_has(&texts(&folder, figure), "A counterexample: P1 wins");
    let at = centres(&folder, figure, 6);
    assert!(
        at[0].0 < at[2].0 && at[2].0 < at[4].0 && (0..6).all(|v| at[v] == (at[v / 2 * 2].0, at[v % 2].1))
    );
}

#[test]
fn positions_and_boards_are_drawn_and_a_count_is_told() {
    let folder = with_study(
        "table = [
            { name = 'tinted', command = 'col table path', n = 3, only-p1 = '1', expect = 'n=4' },
            { name = 'board', command = 'c4 openings', size = '5x4', plies = 1, expect = 'winner=draw' },
            { name = 'count', command = 'c4 openings', size = '5x4', plies = 0, summary = true, expect = 'draws=0' },
        ]",
    );
    folder.run("run s.toml").exits(1);
    assert_has(&texts(&folder, "results/figures/counterexample-tinted"), "only P1");
    assert_has(&texts(&folder, "results/figures/counterexample-board"), "P2 wins");
    assert!(!folder.path("results/figures/counterexample-count.svg").exists());
    assert_has(&folder.read("results/report.html"), "That row is not drawn. It has board_size=5x4, ply=0");
}

#[test]
fn no_verdict_outlives_its_rows_or_its_claim() {
    let folder = with_study(&format!("{COMBS}claim = 'Mine'\nexpect = 'length>3 -> winner=P2'"));
    let (run, report) = (|| folder.run("run s.toml").ok(), || folder.run("report results").ok());
    run();
    let table = folder.read("results/combs.csv");
    folder.write("results/combs.csv", table.replace(",P2", ",P1"));
    assert_has(&report(), "Not checked: “Mine”. It is about combs.csv. Its table has changed");
    assert!(!folder.read("results/report.html").contains("Holds"));
    folder.write("results/combs.csv", table);
    assert_has(&report(), "Holds where checked: “Mine”");

    let command = "col table strip --width 2 --inside 0-1 --next 0-0 --length 1..8 -o results/combs.csv";
    folder.run(command).ok();
    let plain = folder.read("results/combs.csv.json");
    assert!(!report().contains("Mine") && !plain.contains("claims"));
    run();
    folder.write("s.toml", COMBS);
    run();
    assert_eq!(folder.read("results/combs.csv.json"), plain);
}

#[test]
fn unknown_rows_settle_nothing() {
    let folder = with_study(
        "[[table]]\nname = 't'\ncommand = 'c4 openings'\nsize = '10x10'\nplies = 1\nexpect = 'winner=P1'",
    );
    folder.run(&format!("run s.toml {AT_ONCE}")).exits(3);
    assert_has(
        &folder.run("report results").ok(),
        "No solved row bears on it. Left out as unknown: 10 rows.",
    );
}

#[test]
fn shards_keep_their_claims_and_are_judged_together() {
    let counted = "[[table]]\nname = 'count'\ncommand = 'col table connected'\nn = 6\nsummary = true\nby = 'n'\n\
                   expect = 'graphs=112'";
    let folder = with_study(&format!("{COMBS}claim = 'Mine'\nexpect = 'winner=P1'\n{counted}"));
    folder.run("run s.toml --out whole").exits(1);
    for shard in 0..2 {
        let finished = folder.run(&format!("run s.toml --out parts/{shard} --shard {shard}/2"));
        assert_has(&finished.stdout, "Not checked: graphs=112. Its table's rows are not final");
    }
    assert_has(&folder.run("report parts").ok(), "(2 of 2 shards), it fails on 7 of 8 rows");
    assert_has(&folder.read("parts/report.html"), "next=0-0 length=1, n=2");
    folder.run("merge parts/1 parts/0 -o merged").ok();
    assert_has(&folder.run("report merged").ok(), "Holds where checked: “graphs=112”");
    for name in ["combs.csv.json", "count.csv.json", "report.html"] {
        assert_eq!(folder.read(&format!("merged/{name}")), folder.read(&format!("whole/{name}")));
    }
}

#[test]
fn a_sum_drops_the_claim_of_one_part() {
    let table = |name, rest| {
        format!(
            "[[table]]\nname = '{name}'\ncommand = 'col table'\ninput = '{name}.g6'\nsummary = true\n{rest}\n"
        )
    };
    let folder = with_study(&(table("a", "expect = 'graphs=1'") + &table("b", "")));
    folder.write("a.g6", "Cs\n");
    folder.write("b.g6", "Ch\n");
    folder.run("run s.toml").ok();
    folder.run("merge --add results/a.csv results/b.csv -o sum.csv").ok();
    assert!(
        folder.read("results/a.csv.json").contains("claims")
            && !folder.read("sum.csv.json").contains("claims")
    );
}

#[test]
fn stored_claims_of_version_1_are_judged() {
    let folder = Folder::new();
    for entry in fixture("formats/v1/claims").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
    }
    let findings = folder.run("report .").ok();
    assert_has(&findings, "Holds where checked: “P2 wins from length 4”. In combs.csv, it holds on 2 rows");
    // Here P1 is a winner, and not the column p1.
    assert_has(&findings, "Refuted: “P1 never wins”. In games.csv, it fails on 1 of 2 rows");
}
