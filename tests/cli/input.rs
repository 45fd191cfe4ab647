//! Graphs, positions and boards from files and pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use flate2::write::GzEncoder;

use crate::support::{Folder, column, fixture, run};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The rows of a list of samples: the file, what it gives, and why it is refused.
fn samples(list: &str) -> Vec<[String; 3]> {
    let mut reader = csv::Reader::from_path(fixture("input").join(list)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// Our words for a refusal that a list gives in its own.
fn our_words(file: &str) -> &'static str {
    match file.split_once('/').unwrap().1 {
        "cut-short.g6" => "line 2: too few characters",
        "size-only.g6" => "line 1: the size field is cut short",
        "directed.d6" => "line 1: this is a directed graph",
        "loop.edgelist" => "line 3: vertex 2 is joined to itself",
        "one-way-dict.txt" => "line 1: 0 lists 2, but 2 does not list 0",
        "huge.col" => "line 1: more vertices than the limit",
        "bad-character.g6" => "line 3: 'C 5' has the character ' ', which graph6 does not allow",
        "floating.txt" => "a token floats in column 1",
        "too-many.txt" => "P1 has 4 tokens and P2 has 1",
        "ragged.txt" => "line 4: this row has 6 cells and the others have 7",
        other => panic!("no words for {other}"),
    }
}

fn answers(table: &str) -> String {
    let [n, p, winner] = ["n", "p", "winner"].map(|name| column(table, name));
    (0..n.len()).map(|row| format!("{}:{}:{}", n[row], p[row], winner[row])).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_sample_graph_is_read_from_its_file_and_from_a_gzipped_pipe() {
    for [file, expected, refusal] in samples("graphs.csv") {
        let path = fixture("input").join(&file);
        let bytes = std::fs::read(&path).unwrap();
        let packed = if file.ends_with(".gz") { bytes } else { gzip(&bytes) };
        let by_name = run(&format!("col table --input '{}'", path.display()));
        let by_pipe = Folder::new().run_with_input("col table --input -", packed);
        for finished in [by_name, by_pipe] {
            if refusal.is_empty() {
                assert_eq!(answers(&finished.ok()), expected, "{file}");
            } else {
                finished.refused(our_words(&file));
            }
        }
    }
}

#[test]
fn each_sample_board_gives_its_score() {
    for [file, score, refusal] in samples("boards.csv") {
        let finished =
            run(&format!("connect4 analyse --json --board '{}'", fixture("input").join(&file).display()));
        if refusal.is_empty() {
            let analysis: serde_json::Value = serde_json::from_str(&finished.ok()).unwrap();
            assert_eq!(analysis["score"].to_string(), score, "{file}");
        } else {
            finished.refused(our_words(&file));
        }
    }
}

fn sizes(table: &str) -> String {
    let sizes = column(table, "n").into_iter().zip(column(table, "p"));
    sizes.map(|(n, p)| format!("{n}:{p}")).collect::<Vec<_>>().join(" ")
}

/// What a file of `misread.csv` is asked without its flags. All the others must be read.
fn question(file: &str) -> Option<&'static str> {
    Some(match file {
        "ends-not-first.csv" | "borders.csv" => "name the two with --ends",
        "all-pairs.csv" | "flagged-pairs.csv" => "pass --edge-if contig!=0",
        "weight-zero.txt" => "pass --edge-if 3!=0",
        "self-pairs.csv" => "pass --drop-loops",
        "vertex-table.csv" | "node-table.csv" => "a table of vertices",
        "title.txt" => "a title (pass --header-lines 1)",
        _ => return None,
    })
}

#[test]
fn each_layout_of_a_public_data_set_gives_its_graph_or_a_question() {
    let mut list = csv::Reader::from_path(fixture("input").join("misread.csv")).unwrap();
    for row in list.deserialize() {
        let (file, _, expected, may_refuse, flags): (String, String, String, bool, String) = row.unwrap();
        let path = fixture("input/misread").join(&file);
        let read = |flags: &str| run(&format!("col table --input '{}' {flags}", path.display()));
        let Some(question) = question(&file) else {
            assert_eq!([read(""), read(&flags)].map(|it| sizes(&it.ok())), [&*expected; 2], "{file}");
            continue;
        };
        assert!(may_refuse, "{file}");
        read("").refused(question);
        let advice = question.split_once("pass ").map(|(_, advice)| advice.trim_end_matches(')'));
        for flags in advice.into_iter().chain([&*flags]).filter(|flags| !flags.is_empty()) {
            assert_eq!(sizes(&read(flags).ok()), expected, "{file} {flags}");
        }
    }
}

#[test]
fn the_columns_that_were_taken_are_named_and_a_study_can_name_them() {
    let folder = Folder::new();
    folder.write("roads.csv", "km,here,there,open\n5,Ada,Bob,1\n7,Bob,Eve,0\n");
    let finished = folder.run("col table --input roads.csv --ends here,there --edge-if open=1");
    let notice = "the ends are the columns 'here' and 'there'; 1 of 2 rows meet --edge-if; passed over: 'km'";
    assert!(finished.stderr.contains(notice), "{finished:?}");
    let keys = "input = 'roads.csv'\nends = ['here', 'there']\nedge-if = 'open=1'\ndrop-loops = true";
    folder.write("s.toml", format!("[[table]]\nname = 'a'\ncommand = 'col table'\n{keys}\n"));
    folder.run("run s.toml").ok();
    assert_eq!(folder.read("results/a.csv"), finished.ok());
    assert_eq!(sizes(&folder.read("results/a.csv")), "3:1");
}

#[test]
fn our_parquet_tables_are_read_back_from_a_file_and_from_a_pipe() {
    let folder = Folder::new();
    for (write, read) in [
        ("col table cycle --n 3,70 --play 0", "col table --value --input"),
        ("col table cycle --n 3 --where n=4", "col table --input"),
        ("connect4 openings --size 4x4,5x4 --plies 0..2", "connect4 solve --exact"),
    ] {
        folder.run(&format!("{write} -o t.parquet --restart")).ok();
        let expected = folder.run_with_input(&format!("{read} -"), folder.run(write).ok()).ok();
        assert_eq!(folder.run(&format!("{read} t.parquet")).ok(), expected);
        let bytes = std::fs::read(folder.path("t.parquet")).unwrap();
        assert_eq!(folder.run_with_input(&format!("{read} -"), bytes.clone()).ok(), expected);
        folder.run_with_input(&format!("{read} -"), &bytes[..bytes.len() - 9]).refused("cannot read");
    }
    assert_eq!(folder.run_with_input("col graphs --input -", "PAR1\tPAR2\n").ok(), "A_\n");
}

/// Why a file of `faults.csv` is refused. All the others must be read.
fn cause_of_refusal(file: &str) -> Option<&'static str> {
    Some(match file {
        "counts-then-e-lines.col" => "line 1: DIMACS starts with 'p edge VERTICES EDGES'",
        "hash-names.txt" => "line 1: '#sun' can be a name, or start a comment",
        "other-way-up.txt" => "bottom row first",
        "planes.json" => "planes",
        "blank-moves-cell.csv" => "line 3: the row's position is empty",
        _ => return None,
    })
}

#[test]
fn each_file_that_is_easily_misread_gives_its_right_value_or_its_cause() {
    let mut list = csv::Reader::from_path(fixture("input").join("faults.csv")).unwrap();
    for row in list.deserialize() {
        let (file, kind, expected, may_refuse): (String, String, String, bool) = row.unwrap();
        let command = match &*kind {
            "graph" => "col table --input",
            "board" => "connect4 analyse --json --board",
            _ => "connect4 solve --exact",
        };
        let finished = run(&format!("{command} '{}'", fixture("input/faults").join(&file).display()));
        if let Some(cause) = cause_of_refusal(&file) {
            assert!(may_refuse, "{file}");
            finished.refused(cause);
            continue;
        }
        let output = finished.ok();
        let found = match &*kind {
            "graph" => sizes(&output),
            "board" => serde_json::from_str::<serde_json::Value>(&output).unwrap()["score"].to_string(),
            _ => column(&output, "score").join(" "),
        };
        assert_eq!(found, expected, "{file}");
    }
}

#[test]
fn a_list_that_counts_from_zero_is_not_solved_one_column_off() {
    let solve =
        |flags| Folder::new().run_with_input(&format!("connect4 solve --size 4x4 {flags}"), "101\n12\n");
    solve("--skip-invalid").refused("add --zero-based");
    assert_eq!(column(&solve("--zero-based").ok(), "moves"), ["212", "23"]);
}

#[test]
fn the_cells_of_our_own_table_give_the_same_positions() {
    let table = run("connect4 openings --size 4x4 --plies 3 --cells --exact").ok();
    let without_moves = table.replacen("moves", "name", 1);
    let again = Folder::new().run_with_input("connect4 solve --size 4x4 --cells --exact", without_moves).ok();
    for name in ["a1", "a2", "b1", "c3", "d1", "score"] {
        assert_eq!(column(&again, name), column(&table, name));
    }
}

#[test]
fn a_study_that_was_copied_from_a_page_is_read() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "```toml\nversion = '1'\n[[table]]\nname\u{a0}= 'a'\ncommand = 'col table path'\nn = 3\n```\n",
    );
    folder.run("run s.toml").ok();
    assert_eq!(folder.read("results/a.csv"), run("col table path --n 3").ok());
    folder.write("s.toml", "[[table]]\nname = ''\n");
    folder.run("run s.toml").refused("'name' is empty");
}

#[test]
fn several_files_are_read_in_order_and_a_missing_one_is_named_first() {
    let folder = Folder::new();
    folder.write("a.g6", "A_\n");
    folder.write("b.txt", "0 1\n1 2\n");
    assert_eq!(folder.run("col graphs --input a.g6 b.txt --input a.g6").ok(), "A_\nBg\nA_\n");
    let finished = folder.run("col graphs --input a.g6 missing.g6");
    assert_eq!(finished.stdout, "");
    finished.refused("cannot read missing.g6");
}

#[test]
fn a_bad_line_keeps_the_rows_before_it_and_can_be_skipped() {
    let folder = Folder::new();
    folder.write("list.g6", "A_\nC\nBg\n");
    let stopped = folder.run("col table --input list.g6");
    assert_eq!(column(&stopped.stdout, "graph"), ["A_"]);
    stopped.refused("list.g6, line 2");
    assert_eq!(column(&folder.run("col table --input list.g6 --skip-invalid").exits(3), "id"), ["0", "2"]);
    assert_eq!(folder.run("col graphs --input list.g6").exits(2), "A_\n");
    assert_eq!(folder.run("col graphs --input list.g6 --skip-invalid").exits(3), "A_\nBg\n");
}

#[test]
fn a_gzip_that_is_cut_short_cannot_be_skipped() {
    let packed = gzip("Cr\n".repeat(100).as_bytes());
    let finished =
        Folder::new().run_with_input("col table --input - --skip-invalid", &packed[..packed.len() - 6]);
    finished.refused("the compressed data is cut short");
}

#[test]
fn an_empty_input_gives_an_empty_table_and_a_notice() {
    for (command, input) in [("col table --input -", "\u{feff}# none\n"), ("connect4 solve", "")] {
        let finished = Folder::new().run_with_input(command, input);
        assert!(finished.stderr.contains("empty"), "{finished:?}");
        assert_eq!(finished.ok().lines().count(), 1);
    }
}

#[test]
fn a_gap_in_the_numbering_gets_a_notice() {
    let finished = run("col graphs --edges 0-1,1-3");
    assert!(
        finished.stderr.contains("no vertex 2") && finished.stderr.contains("--vertices 4"),
        "{finished:?}"
    );
    for quiet in ["--vertices 4", "--quiet"] {
        assert_eq!(run(&format!("col graphs --edges 0-1,1-3 {quiet}")).stderr, "");
    }
}

#[test]
fn one_line_that_may_be_one_edge_or_two_gets_a_notice() {
    let read = |text| Folder::new().run_with_input("col graphs --input -", text);
    for text in ["n-0,n-1\n", "n-0 n-1\n", "# a comment\n\"n-0\",\"n-1\"\n"] {
        let finished = read(text);
        assert!(finished.stderr.contains("write 'n-0 -- n-1'"), "{finished:?}");
    }
    assert_eq!(read("n-0 -- n-1\n").ok(), "A_\n");
    for text in ["n-0 -- n-1\n", "0-1,1-2\n", "a-b\nb-c\n", "a-b,b-c,c-d\n", "a -- b, b -- c\n"] {
        assert_eq!(read(text).stderr, "", "{text}");
    }
}

#[test]
fn our_own_tables_are_read_back() {
    let folder = Folder::new();
    folder.run("col table cycle --n 3,70 -o col.csv.gz").ok();
    assert_eq!(folder.run("col graphs --input col.csv.gz").ok(), run("col graphs cycle --n 3,70").ok());
    let openings = run("connect4 openings --size 4x4,5x4 --plies 0..1").ok();
    assert_eq!(folder.run_with_input("connect4 solve --zero-based", openings.clone()).ok(), openings);
}

#[test]
fn names_come_back_in_the_answers_and_never_as_a_formula() {
    let table = Folder::new()
        .run_with_input("col table --input - --winning-moves", "from,to\nhub,=1+1\nhub,Le Havre\nhub,@x\n");
    assert_eq!(column(&table.ok(), "winning_moves"), ["'=1+1' 'Le Havre' '@x'"]);
    assert!(run("col graphs --edges =A1-hub --to edges").ok().ends_with("\n\" =A1\" hub\n"));
}

#[test]
fn a_graph_in_a_pipe_is_answered_before_the_next_arrives() {
    let folder = Folder::new();
    let mut command = folder.command("col table --input -");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"@\n").unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(rows.nth(1).unwrap().unwrap().ends_with(",@,P1"));
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_name_of_the_output_picks_its_format() {
    let folder = Folder::new();
    folder.run("col graphs star --n 3 -o star.DOT").ok();
    assert_eq!(folder.read("star.DOT"), "graph G0 {\n  0;\n  1;\n  2;\n  0 -- 1;\n  0 -- 2;\n}\n");
    folder.run("col graphs --input star.DOT -o star.DOT").refused("both an input and the output");
}

#[test]
fn flags_that_would_be_ignored_are_refused() {
    run("col graphs --graph6 Cr --edges 0-1").refused("only one of");
    run("col graphs --graph6 Cr --vertices 5").refused("--vertices is 5");
    run("col graphs --graph6 Cr --input-format dot").refused("add --input");
    run("col graphs cycle --n 4 --vertices 5").refused("not both");
}
