//! `wintable report`: its findings, its files and its data package. `.ci/report` opens them in real programs.

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{ENDLESS, Folder, column};

/// A folder with the tables of these commands.
fn folder_with(commands: &[&str]) -> Folder {
    let folder = Folder::new();
    for command in commands {
        let table = folder.path(command.rsplit(' ').next().unwrap());
        fs::create_dir_all(table.parent().unwrap()).unwrap();
        folder.run(command).ok();
    }
    folder
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected '{part}' in:\n{text}");
}

/// The texts of a figure, in the order in which they are drawn. It must be sound XML.
fn texts(folder: &Folder, name: &str) -> String {
    use quick_xml::events::Event;
    let svg = folder.read(&format!("figures/{name}.svg"));
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(&svg), String::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Text(text) => texts += &format!(" {}", &*text),
            Event::Eof => return texts.split_whitespace().collect::<Vec<_>>().join(" "),
            _ => {}
        }
    }
}

fn resources(folder: &Folder) -> Vec<Value> {
    let package: Value = serde_json::from_str(&folder.read("datapackage.json")).unwrap();
    package["resources"].as_array().unwrap().clone()
}

const HEADER: &str = "id,family,params,n,p,seed,sample,graph,winner\n";

#[test]
fn patterns_are_named_as_observed_with_their_range() {
    let folder = folder_with(&["col table cycle --n 3..9 -o c.csv", "col table star --n 4..9 -o s.csv.gz"]);
    assert_eq!(
        folder.run("report .").ok(),
        "P2 wins every cycle solved: observed on n = 3 to 9, not proved.\n\
         P1 wins every star with even n, and P2 every one with odd n: observed on n = 4 to 9, not proved.\n"
    );
    assert_has(&texts(&folder, "family-star"), "4 P1 5 P2 6 P1 7 P2 8 P1 9 P2");
    assert_has(&folder.read("tables/families.md"), "| Star | n = 4 to 9 | 3 | 3 |");
    assert_has(&folder.read("tables/families.tex"), "Star & n = 4 to 9 & 3 & 3 \\\\\n\\bottomrule");
}

#[test]
fn a_family_without_a_pattern_is_counted_and_mapped() {
    let folder = folder_with(&["col table bipartite --left 1..4 --right 1..4 -o t.csv"]);
    assert_has(
        &folder.run("report .").ok(),
        "P1 wins 4 of the 16 complete bipartite graphs solved, with no pattern by the parity of n: left = 1 to 4 with right = 1 to 4.",
    );
    assert_has(&texts(&folder, "family-complete-bipartite-graph"), "2 P2 P2 P1 P2 3 P1 P1 P2 P2");
}

#[test]
fn findings_come_from_the_rows_and_not_from_what_is_known() {
    let folder = Folder::new();
    let winner = |n| match n {
        7 => "P2",
        9 => "unknown",
        _ => "P1",
    };
    let rows: String = (3..=200).map(|n| format!("0,cycle,,{n},{n},,,?,{}\n", winner(n))).collect();
    folder.write("made-up.csv", HEADER.to_owned() + &rows);
    assert_eq!(
        folder.run("report .").ok(),
        "P1 wins every cycle solved, except n = 7: observed on n = 3 to 8 and 10 to 200, not proved. \
         Unknown: n = 9.\n"
    );
    assert_has(&texts(&folder, "family-cycle"), "P1, even n P1, odd n P2, odd n unknown, odd n");
}

#[test]
fn the_claims_are_judged_and_a_counterexample_is_drawn_move_by_move() {
    let folder = folder_with(&[
        "col verify cycle --n 4..8 --strategy successor -o a.csv",
        "col verify star --n 4..7 --strategy leaves --player winner -o b.csv",
        "col verify connected --n 2..4 --strategy nearest -o c.csv",
    ]);
    let findings = folder.run("report .").ok();
    assert_has(&findings, "I.4 holds where checked");
    assert_has(&findings, "I.5 holds where checked");
    assert_has(&findings, "III.1 is false: “nearest” loses 3 (42.9%) of the 7 graphs that P2 can win");
    assert_has(
        &texts(&folder, "claim-iii1-n3"),
        "1. P1 takes 0 0 1 2 2. P2 takes 2 The losing move. Better: vertex 1 0 1 2 3. P1 takes 1 Now P2 cannot move, and has lost.",
    );

    folder.write("a.csv", folder.read("a.csv").replacen("true", "false", 1));
    assert_has(
        &folder.run("report .").ok(),
        "I.4 is false: “successor” loses for P2 on the cycles with n = 4.",
    );
}

#[test]
fn a_counterexample_on_a_users_graph_keeps_the_users_names() {
    // The names 1 to 3 could pass for the numbers of vertices, which are 0 to 2.
    for (edges, drawn) in [
        (
            "1,2\n2,3\n",
            "1 2 3 1. P1 takes 1 1 2 3 2. P2 takes 2 The losing move. Better: vertex 3 1 2 3 3. P1 takes 3",
        ),
        ("Ann Lee,Bo\nBo,Cy\n", "Ann Lee Bo Cy 3. P1 takes Cy"),
    ] {
        let folder = Folder::new();
        folder.write("edges.txt", edges);
        folder.run("col verify --input edges.txt --input-format edges --strategy nearest -o t.csv").ok();
        folder.run("report .").ok();
        assert_has(&texts(&folder, "claim-iii1-n3"), drawn);
    }
}

#[test]
fn a_random_graph_counts_once_however_many_tables_hold_it() {
    let table = "col table random --n 7 --p all --samples 10";
    let folder = folder_with(&[&format!("{table} -o rows.csv")]);
    let winners = column(&folder.read("rows.csv"), "winner");
    let wins = winners.iter().filter(|winner| *winner == "P1").count();
    let alone = folder.run("report .").ok();
    assert_eq!(alone, format!("P1 wins {:.1}% of 220 random graphs (n = 7, every p).\n", wins as f64 / 2.2));
    assert_has(&texts(&folder, "random-graphs-n7"), "95% interval");
    // The first tenth of 21 edges is p = 0, 1 and 2.
    let sparse = winners[..30].iter().filter(|winner| *winner == "P1").count();
    assert_has(&texts(&folder, "random-graphs-heat-map"), &format!("100 7 {:.0} ", sparse as f64 / 0.3));

    for copy in ["-o again.csv.gz", "--summary -o summary.csv", "--shard 1/2 -o part.csv"] {
        folder.run(&format!("{table} {copy}")).ok();
    }
    assert_eq!(folder.run("report .").ok(), alone);
    folder.run(&format!("{table} --seed 1 -o other.csv")).ok();
    assert_has(&folder.run("report .").ok(), "of 440 random graphs");
}

#[test]
fn shards_are_joined_and_a_missing_one_is_named() {
    let shard = |index| format!("col table connected --n 2..6 --shard {index}/2 -o {index}/t.csv");
    let folder = folder_with(&[&shard(0)]);
    assert_has(&folder.run("report .").ok(), "0/t.csv (1 of 2 shards)");
    let folder = folder_with(&[&shard(0), &shard(1)]);
    assert_has(&folder.run("report .").ok(), "P1 wins 37 (26.1%) of the 142 graphs");
}

#[test]
fn rows_picked_by_a_condition_do_not_pass_for_a_family() {
    let folder = folder_with(&["col table star --n 4..12 --where winner=P1 -o t.csv"]);
    let findings = folder.run("report .").ok();
    assert!(findings.contains("t.csv (--where winner=P1)") && !findings.contains("every star"), "{findings}");
}

#[test]
fn unknown_rows_show_as_unknown() {
    let folder = Folder::new();
    folder.write("mine.g6", format!("Cs\n{ENDLESS}\n"));
    folder.run("col table --input mine.g6 --engine minimax --timeout 0.5 -o mine.csv").exits(3);
    folder.run("connect4 openings --size 10x10 --plies 0..1 --timeout 0.01 -o big.csv").exits(3);
    let findings = folder.run("report .").ok();
    assert_has(&findings, "of the 1 graph solved in mine.csv, with n = 4 and 100. One more is unknown.");
    assert_has(&findings, "The winner of Connect 4 on the 10x10 board is unknown.");
    assert_has(&folder.read("tables/mine-by-n.md"), "| 100 | 1 | 0 | 0 | 1 | unknown |");
    assert_has(&texts(&folder, "mine-graphs"), "id 0: P1 wins");
    assert_has(&texts(&folder, "connect4-10x10-first-moves"), "? ? ? ? ? ? ? ? ? ?");
}

#[test]
fn the_figures_of_connect4_show_the_table_with_its_mirror_images() {
    let folder = folder_with(&[
        "connect4 openings --size 5x4 --plies 0..2 --fold-mirrors -o t.csv",
        "connect4 openings --size 4x4 --plies 0 -o small.csv",
    ]);
    assert_has(
        &folder.run("report .").ok(),
        "P1's first move draws in columns 2, 3 and 4; loses in columns 1 and 5.",
    );
    assert_has(&texts(&folder, "connect4-5x4-first-moves"), "P2 draw draw draw P2");
    assert_has(&texts(&folder, "connect4-sizes"), "4 5 4 draw draw");
    let winners = column(&folder.run("connect4 openings --size 5x4 --plies 2").ok(), "winner");
    let rows: Vec<_> =
        winners.chunks(5).zip(1..).map(|(row, first)| format!("{first} {}", row.join(" "))).collect();
    assert_has(&texts(&folder, "connect4-5x4-two-moves"), &rows.join(" "));
}

#[test]
fn a_tournament_reads_the_same_from_its_games_and_from_its_summary() {
    let tournament = "connect4 tournament --players greedy,minimax:1,minimax:2 --plies 1";
    let [games, summary] =
        ["", "--summary"].map(|flag| folder_with(&[&format!("{tournament} {flag} -o t.csv")]));
    assert_eq!(games.run("report .").ok(), summary.run("report .").ok());
    assert_eq!(games.read("tables/t-cross-table.md"), summary.read("tables/t-cross-table.md"));
    let table = summary.read("t.csv");
    for (rating, error) in column(&table, "rating").iter().zip(column(&table, "rating_error")) {
        assert_has(&games.read("tables/t-standings.md"), &format!("| {rating} ± {error} |"));
    }
}

#[test]
fn the_data_package_and_the_index_cover_subfolders() {
    let folder = folder_with(&[
        "col table random --n 6 --p 5 --seed 9 --samples 3 -o t.csv",
        "connect4 openings --size 4x4 --plies 1 -o more/deeper/t.csv.gz",
        "col table cycle --n 3 -o more/deeper/too-deep/t.csv",
        "col table cycle --n 3 -o .hidden/t.csv",
    ]);
    folder.write("more/deeper/README.md", "Mine");
    folder.run("report .").ok();
    let [random, openings] = &resources(&folder)[..] else { panic!("{}", folder.read("datapackage.json")) };
    for (resource, path, rows) in [(random, "t.csv", 3), (openings, "more/deeper/t.csv.gz", 4)] {
        assert_eq!((&resource["path"], &resource["rows"]), (&path.into(), &rows.into()));
        let digest = Sha256::digest(fs::read(folder.path(path)).unwrap());
        assert_eq!(resource["hash"], format!("sha256:{digest:x}"));
        assert_has(&folder.read("README.md"), &format!("]({path}) | {rows} |"));
    }
    assert_has(&folder.read("README.md"), "(more/deeper/README.md)");
    let made = &random["wintable"];
    assert_eq!((&made["seed"], &made["version"]), (&9.into(), &env!("CARGO_PKG_VERSION").into()));
    let command = made["command"].as_str().unwrap().strip_prefix("wintable ").unwrap();
    assert_eq!(folder.run(command).ok(), folder.read("t.csv"));
    let fields = openings["schema"]["fields"].as_array().unwrap();
    let types: Vec<_> = fields.iter().map(|field| field["type"].as_str().unwrap()).collect();
    assert_eq!(types, ["string", "string", "integer", "string", "boolean", "string"]);
}

#[test]
fn a_table_without_its_json_file_is_described_with_the_same_types() {
    let folder = folder_with(&[
        "col table random --n 5 --p 4 --winning-moves --move-values --features --canonical --stats -o a.csv",
        "col table cycle --n 4 --tokens 1 -o b.csv",
        "col table cycle --n 4 --summary -o c.csv",
        "col verify cycle --n 4 --strategy nearest -o d.csv",
        "col verify cycle --n 4 --strategy nearest --summary -o e.csv",
        "col nodes cycle --n 4 -o f.csv",
        "connect4 openings --size 4x4 --plies 1 --exact --best-moves --cells -o g.csv",
        "connect4 openings --size 4x4 --plies 1 --summary -o h.csv",
        "connect4 tournament --players greedy,random -o i.csv",
        "connect4 tournament --players greedy,random --summary -o j.csv",
    ]);
    let types = || {
        folder.run("report .").ok();
        let resources = resources(&folder);
        let fields = resources.iter().flat_map(|resource| resource["schema"]["fields"].as_array().unwrap());
        fields.map(|field| format!("{} {}", field["name"], field["type"])).collect::<Vec<_>>()
    };
    let described = types();
    ('a'..='j').for_each(|name| fs::remove_file(folder.path(&format!("{name}.csv.json"))).unwrap());
    assert_eq!(types(), described);
    assert!(!folder.read("datapackage.json").contains("Not described"));
}

#[test]
fn a_tables_kind_is_the_one_that_its_manifest_states() {
    // These keys give a summary the header of a table of positions.
    let folder = folder_with(&[
        "c4 openings --size 4x4 --plies 1 --summary --by board_size,moves,ply,winner -o t.csv",
    ]);
    folder.run("report .").ok();
    assert_eq!(resources(&folder)[0]["description"], "Connect 4: positions counted by winner");
}

#[test]
fn an_edited_table_is_not_credited_to_the_command() {
    let folder = folder_with(&["col table cycle --n 3..5 -o t.csv"]);
    folder.write("t.csv", "\u{feff}".to_owned() + &folder.read("t.csv").replace('\n', "\r\n"));
    let finished = folder.run("report .");
    assert_has(&finished.stderr, "t.csv.json does not describe t.csv");
    assert_has(&finished.ok(), "n = 3 to 5");
    assert_eq!(resources(&folder)[0]["wintable"], Value::Null);
}

#[test]
fn the_users_files_stay_and_outdated_figures_go() {
    let folder = folder_with(&["col table cycle --n 3..5 -o c.csv", "col table star --n 4..6 -o s.csv"]);
    let own = [("README.md", "Mine"), ("grades.csv", "name,winner\nAnn,yes\n"), ("empty.csv", "")];
    own.iter().for_each(|(name, text)| folder.write(name, text));
    assert_has(&folder.run("report .").stderr, "grades.csv is left out");
    assert_has(&folder.read("INDEX.md"), "[s.csv](s.csv)");
    fs::copy(folder.path("figures/family-star.svg"), folder.path("figures/kept.svg")).unwrap();
    fs::remove_file(folder.path("s.csv")).unwrap();
    folder.run("report .").ok();
    assert!(folder.path("figures/kept.svg").exists() && !folder.path("figures/family-star.svg").exists());
    own.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));

    folder.write("report.html", "Mine");
    folder.run("report .").refused("report.html was not written by wintable");
    assert_eq!(folder.read("report.html"), "Mine");
}

#[test]
fn bad_tables_are_refused_with_their_place() {
    Folder::new().run("report .").refused("holds no table");
    Folder::new().run("report nowhere").refused("nowhere");
    for (rows, cause) in [
        ("0,cycle,,3,3,,,Bw,P3\n", "t.csv, line 2: 'P3' cannot stand in the column winner"),
        ("0,cycle,,3,3,,,Bw,P2\n0,cycle,,3,3,,,Bw,P1\n", "t.csv, line 3: the winner is P1, but P2"),
        ("0,cycle,,3\n", "t.csv"),
    ] {
        let folder = Folder::new();
        folder.write("t.csv", HEADER.to_owned() + rows);
        folder.run("report .").refused(cause);
        assert!(!folder.path("report.html").exists());
    }
}

#[test]
fn names_from_a_table_stay_text() {
    let folder = Folder::new();
    folder.write("a&b.csv", "board_size,opening,p1,p2,moves,winner\n7x6,-,<i>x,y,1,P1\n");
    folder.run("report .").ok();
    let page = folder.read("report.html");
    assert!(page.contains("&lt;i&gt;x") && !page.contains("<i>x") && !page.contains("a&b"));
    assert_has(&texts(&folder, "a-b-ratings"), "Elo");
}

#[test]
fn a_run_ends_with_its_report() {
    let folder = Folder::new();
    folder.write("s.toml", "[[table]]\nname = 't'\ncommand = 'col table'\nfamily = 'path'\nn = '2..6'\n");
    assert_has(&folder.run("run s.toml").ok(), "P2 wins every path solved");
    assert_has(&folder.read("results/report.html"), "P2 wins every path solved");
    assert_has(&folder.read("results/datapackage.json"), "wintable col table path --n 2..6");
}

#[test]
fn a_piped_table_gives_the_command_that_fed_it_or_says_that_it_cannot() {
    let folder = Folder::new();
    let census = "col table --input - --summary";
    folder.run_with_input(&format!("{census} --piped-from 'geng -q 2' -o a.csv"), "A?\nA_\n").ok();
    folder.run_with_input(&format!("{census} --piped-from 'echo Bg; echo Bw' -o b.csv"), "Bg\nBw\n").ok();
    folder.run_with_input(&format!("{census} -o c.csv"), "Cs\n").ok();
    folder.run_with_input("connect4 solve --size 4x4 -o d.csv", "11\n12\n").ok();
    folder.run_with_input("connect4 solve --size 4x4 --piped-from 'echo 13' -o e.csv", "13\n").ok();
    folder.run("merge --add a.csv b.csv -o sum.csv").ok();
    folder.run("merge --add sum.csv b.csv -o twice.csv").refused("repeats an input");
    folder.run("report .").ok();
    let commands: Vec<_> =
        resources(&folder).iter().map(|table| table["wintable"]["command"].clone()).collect();
    let second = format!("( echo Bg; echo Bw ) | wintable {census}");
    let expected = [
        format!("geng -q 2 | wintable {census}"),
        second.clone(),
        format!("wintable {census} # the source of its piped input of 1 item is not recorded"),
        "wintable connect4 solve --size 4x4 # the source of its piped input of 2 items is not recorded"
            .into(),
        "echo 13 | wintable connect4 solve --size 4x4".into(),
        second + " # this is one of 2 tables, which wintable merge --add summed",
    ];
    assert_eq!(commands, expected);
    folder.run("col table cycle --n 3 --piped-from geng").refused("which this table does not read");
}

#[test]
fn sizes_on_which_a_strategy_fares_alike_share_a_row() {
    let folder = folder_with(&[
        "col verify cycle --n 4..10,12 --strategy successor -o a.csv",
        "col verify star --n 4..14 --strategy leaves --player winner -o b.csv",
    ]);
    folder.run("report .").ok();
    let cycles = "--:|\n| 4 to 10 | P2 | 7 | 7 | 7 | 0 |\n| 12 | P2 | 1 | 1 | 1 | 0 |\n";
    assert!(folder.read("tables/claim-i4.md").ends_with(cycles));
    let stars =
        "--:|\n| 4 to 14 in steps of 2 | P1 | 6 | 6 | 6 | 0 |\n| 5, 7, 9, 11 and 13 | P2 | 5 | 5 | 5 | 0 |\n";
    assert!(folder.read("tables/claim-i5.md").ends_with(stars));
}

#[test]
fn a_first_move_that_no_table_has_is_unknown_and_not_blank() {
    let folder = folder_with(&[
        "connect4 openings --size 4x4,5x4 --plies 0 -o sizes.csv",
        "connect4 openings --size 4x4 --from 1 --plies 1..2 --first 2 -o corner.csv",
    ]);
    assert_has(&folder.run("report .").ok(), "is unknown in columns 2 and 3");
    assert_has(&texts(&folder, "connect4-4x4-first-moves"), "draw ? ? draw");
    assert_has(&texts(&folder, "connect4-4x4-two-moves"), "? ? ?");
    assert_has(
        &folder.read("tables/connect4-sizes.md"),
        "| 4x4 | draw | 1 4 | 2 3 |\n| 5x4 | draw |  | all |",
    );
}
