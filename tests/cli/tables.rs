//! What holds for every table.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::support::{ENDLESS, Folder, column, run};

#[test]
fn a_col_table_has_the_promised_columns() {
    assert_eq!(
        run("col table star --n 4..5 --winning-moves").ok(),
        "id,family,params,n,p,seed,sample,graph,winner,winning_moves\n\
         0,star,,4,3,,,Cs,P1,1 2 3\n\
         1,star,,5,4,,,Ds_,P2,\n"
    );
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_memory() {
    for request in [
        "col table random --n 6..13 --p all --samples 10 --winning-moves",
        "col table random --n 9,16 --prob 0.2,0.5 --samples 50 --summary",
        "connect4 openings --size 4x4,5x4 --plies 0..4 --exact --best-moves",
    ] {
        let expected = run(&format!("{request} --threads 1")).ok();
        for flags in ["--threads 2", "--threads 8", "--threads 8 --memory 32M"] {
            assert!(run(&format!("{request} {flags}")).ok() == expected, "{request} {flags}");
        }
    }
}

#[test]
fn the_engines_write_the_same_table() {
    let table = |engine| {
        run(&format!(
            "col table random --n 7 --p all --samples 3 --winning-moves --move-values --engine {engine}"
        ))
        .ok()
    };
    assert_eq!(table("fast"), table("minimax"));
    assert_eq!(table("memo"), table("minimax"));
}

#[test]
fn a_summary_counts_the_rows() {
    let request = "col table random --n 10 --prob 0.3 --samples 40";
    let wins = column(&run(request).ok(), "winner").iter().filter(|winner| *winner == "P1").count();
    let summary = run(&format!("{request} --summary")).ok();
    let expected = format!("random,prob=0.3,10,,40,{wins},{},0,{:.6},0.", 40 - wins, wins as f64 / 40.0);
    assert!(summary.lines().nth(1).unwrap().starts_with(&expected), "{summary}");
    let no_sample = run("col table cycle --n 5 --summary").ok();
    assert_eq!(no_sample.lines().nth(1), Some("cycle,,5,5,1,0,1,0,0.000000,,"));
}

#[test]
fn conditions_filter_rows_and_first_stops_early() {
    let stars = run("col table star --n 4..1000 --where winner=P1,n>6 --first 3").ok();
    assert_eq!(column(&stars, "n"), ["8", "10", "12"]);
    assert_eq!(column(&stars, "id"), ["4", "6", "8"]);
    let groups = run("c4 openings --size 4x4 --plies 0..2 --where moves!=1 --summary --by to_move").ok();
    assert_eq!(column(&groups, "to_move"), ["P1", "P2"]);
    assert_eq!(column(&groups, "positions"), ["17", "3"]);
}

#[test]
fn a_condition_that_needs_no_solving_is_tested_first() {
    let input = format!("{ENDLESS}\nCs\n");
    let table =
        Folder::new().run_with_input("col table --input - --engine minimax --where winner=P1,n<9", input);
    assert_eq!(column(&table.ok(), "id"), ["1"]);
}

#[test]
fn a_row_past_its_timeout_is_unknown() {
    let line = "col table --input - --engine minimax --winning-moves --timeout 0.05";
    let table = Folder::new().run_with_input(line, format!("Cs\n{ENDLESS}\nCs\n")).exits(3);
    assert_eq!(column(&table, "winner"), ["P1", "unknown", "P1"]);
    assert_eq!(column(&table, "winning_moves"), ["1 2 3", "", "1 2 3"]);
    let table = run("c4 openings --size 9x7 --plies 0 --exact --timeout 0.05 --memory 64M").exits(3);
    assert!(table.ends_with("\n9x7,-,0,P1,false,unknown,,\n"), "{table}");
}

#[test]
fn bad_calls_are_refused_and_overwrite_nothing() {
    let folder = Folder::new();
    folder.write("old.csv", "precious");
    folder.write("full.txt", "1111111\n");
    folder.write("won.txt", "12121213\n");
    for (line, cause) in [
        ("col table cycle --n 9..3", "reversed"),
        ("col table cycle --n ''", "missing"),
        ("col table cycle --n 1..4000000000", "1024"),
        ("col table random --n 5 --p 11", "10"),
        ("col table random --n 5 --p 0.3", "--prob"),
        ("col table", "no graphs"),
        ("col table cycle --n 5 --graph6 Cs", "not both"),
        ("col table cycle --n 5 --wining-moves", "--winning-moves"),
        ("col table cycle --n 5 --where colour=red", "the columns are id, family"),
        ("col table cycle --n 5 --by n", "--summary"),
        ("col table cycle --n 5 --summary --by n,n", "two columns"),
        ("col table cycle --n 5 --memory 1M", "the minimum is 25M"),
        ("col table cycle --n 5 --threads 0", "--threads"),
        ("col table cycle --n 5 --shard 2/2", "I/N"),
        ("col table cycle --n 5 --timeout 0", "positive"),
        ("col table --input absent.g6", "absent.g6"),
        ("col table --input old.csv", "both an input and the output"),
        ("c4 openings --plies 30", "the limit is"),
        ("c4 openings --plies 1 --from 44", "from 2 to 42"),
        ("c4 openings --plies 1 --size 17x4", "16 columns"),
        ("c4 openings --plies 1 --size 4x4,5x4 --cells", "single board size"),
        ("c4 solve full.txt", "move 7"),
        ("c4 solve won.txt", "move 8"),
    ] {
        folder.run(&format!("{line} -o old.csv")).refused(cause);
        assert_eq!(folder.read("old.csv"), "precious", "{line}");
        assert!(!folder.path("old.csv.work").exists(), "{line}");
    }
}

#[test]
fn an_unwritable_output_is_reported_before_any_solving() {
    for output in ["absent/table.csv", ".", "table/"] {
        let finished = run(&format!("col table --engine minimax --graph6 {ENDLESS} -o {output}"));
        assert!(finished.code == 1 && finished.stderr.contains("cannot write"), "{finished:?}");
    }
}

#[test]
fn bad_lines_are_skipped_on_request_and_use_up_their_id() {
    let finished = Folder::new().run_with_input("col table --input - --skip-invalid", "Cs\nC\nCs\n");
    assert!(finished.stderr.contains("line 2"), "{finished:?}");
    assert_eq!(column(&finished.exits(3), "id"), ["0", "2"]);
}

#[test]
fn a_gz_name_is_compressed() {
    let (folder, request) = (Folder::new(), "col table random --n 9 --p all --samples 200");
    folder.run(&format!("{request} -o one.csv.gz --threads 1")).ok();
    folder.run(&format!("{request} -o many.csv.gz --threads 4")).ok();
    let bytes = std::fs::read(folder.path("one.csv.gz")).unwrap();
    assert!(bytes == std::fs::read(folder.path("many.csv.gz")).unwrap());
    let mut text = String::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    assert!(text == run(request).ok());
}

#[cfg(unix)]
#[test]
fn devices_pipes_and_links_are_written_through() {
    let (folder, request) = (Folder::new(), "col table cycle --n 3..9");
    let expected = run(request).ok();
    assert_eq!(folder.run(&format!("{request} -o /dev/stdout")).ok(), expected);

    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut child = folder.command(&format!("{request} -o pipe")).spawn().unwrap();
    assert_eq!(folder.read("pipe"), expected);
    assert!(child.wait().unwrap().success() && !folder.path("pipe.json").exists());

    folder.write("real.csv", "old");
    std::os::unix::fs::symlink("real.csv", folder.path("link.csv")).unwrap();
    folder.run(&format!("{request} -o link.csv")).ok();
    assert_eq!(folder.read("real.csv"), expected);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut command = Folder::new().command("col table random --n 8 --p all --samples 1000000000 --quiet");
    let mut child = command.current_dir(".").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_pons_format_answers_each_line_as_it_arrives() {
    let folder = Folder::new();
    let mut child = folder
        .command("c4 solve --format pons")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (moves, score) in [("212343644557", 13), ("121212", 18), ("1212121", -18)] {
        writeln!(questions, "{moves}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), format!("{moves} {score}"));
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}
