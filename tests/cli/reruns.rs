//! A run never leaves less than it found: not after a timeout, a failed producer, an edit or a closed pipe.

use std::fs;

use crate::support::{AT_ONCE, ENDLESS, Folder, column, run};

const CYCLES: &str = "col table cycle --engine minimax";

fn bytes(folder: &Folder, name: &str) -> [Vec<u8>; 2] {
    [name.to_owned(), format!("{name}.json")].map(|name| fs::read(folder.path(&name)).unwrap())
}

#[test]
fn a_short_timeout_leaves_a_finished_table_as_it_is() {
    for request in [
        format!("{CYCLES} --n 3,13,4"),
        format!("{CYCLES} --n 3,13,4 --summary"),
        format!("{CYCLES} --n 3,13,4 --where winner=P1"),
        format!("{CYCLES} --n 3,13,4 --first 2"),
        format!("{CYCLES} --n 3,13,4 --stats --shard 1/2"),
        "col nodes cycle --n 13".to_owned(),
        "c4 openings --size 5x5 --plies 0..1 --move-scores".to_owned(),
        "c4 tournament --size 5x5 --players perfect,greedy".to_owned(),
    ] {
        for name in ["t.csv", "t.csv.gz", "t.parquet"] {
            let (folder, line) = (Folder::new(), format!("{request} -o {name}"));
            folder.run(&line).ok();
            let before = bytes(&folder, name);
            let finished = folder.run(&format!("{line} {AT_ONCE}"));
            assert!(finished.code == 0 && finished.stderr.contains("stays as it is"), "{line}: {finished:?}");
            assert!(
                bytes(&folder, name) == before && !folder.path(&format!("{name}.work")).exists(),
                "{line}"
            );
            folder.run(&format!("{line} {AT_ONCE} --restart")).exits(3);
            assert!(bytes(&folder, name) != before, "{line}");
        }
    }
}

#[test]
fn the_answers_of_another_input_or_request_are_not_kept() {
    let (folder, line) = (Folder::new(), "col table --input - --engine minimax -o t.csv");
    folder.run_with_input(line, "Cs\n").ok();
    folder.run_with_input(&format!("{line} {AT_ONCE}"), format!("{ENDLESS}\n")).exits(3);
    assert_eq!(column(&folder.read("t.csv"), "winner"), ["unknown"]);

    folder.run(&format!("{CYCLES} --n 12 -o u.csv")).ok();
    folder.run(&format!("{CYCLES} --n 13 -o u.csv {AT_ONCE}")).exits(3);
    assert_eq!(column(&folder.read("u.csv"), "n"), ["13"]);

    let line = "col table --input - --engine minimax --first 1 -o v.csv";
    folder.run_with_input(line, "Cs\n").ok();
    folder
        .run_with_input(&format!("{line} {AT_ONCE}"), format!("{ENDLESS}\n"))
        .refused("may be from another input");
}

/// A book answers its positions at once, and nothing else on this board is ever found.
fn know(folder: &Folder, rows: &[&str]) {
    let rows: String = rows.iter().map(|row| format!("10x8,{row}\n")).collect();
    folder.write("known.csv", format!("board_size,moves,to_move,winner\n{rows}"));
    folder.run("c4 book known.csv -o b.book").ok();
}

#[test]
fn a_table_without_its_saved_work_keeps_its_answers_and_gains_new_ones() {
    let request = "c4 solve in.txt --size 10x8 --book b.book --timeout 0.01";
    for (options, moves, winners) in [
        ("", &["1", "2", "3", "4"][..], &["P1", "P2", "unknown", "P1"][..]),
        ("--exact", &["1", "2", "3", "4"], &["P1", "P2", "unknown", "P1"]),
        ("--where winner=P1", &["1", "3", "4"], &["P1", "unknown", "P1"]),
    ] {
        for ending in ["csv", "csv.gz", "parquet"] {
            let folder = Folder::new();
            folder.write("in.txt", "1\n2\n3\n4\n");
            for known in [&["1,P2,P1", "2,P2,P2"][..], &["4,P2,P1"]] {
                know(&folder, known);
                for (name, shard) in [("t", ""), ("0", "--shard 0/2"), ("1", "--shard 1/2")] {
                    folder.run(&format!("{request} {options} {shard} -o {name}.{ending}"));
                    let _ = fs::remove_dir_all(folder.path(&format!("{name}.{ending}.work")));
                }
            }
            for parts in [format!("t.{ending}"), format!("0.{ending} 1.{ending}")] {
                let table = folder.run(&format!("merge {parts}")).exits(3);
                assert_eq!(column(&table, "moves"), moves, "{options} {parts}");
                assert_eq!(column(&table, "winner"), winners, "{options} {parts}");
            }
            let unknown = if options == "--exact" { 4 } else { 1 };
            assert!(folder.read(&format!("t.{ending}.json")).contains(&format!("\"unknown\": {unknown},")));
        }
    }
}

#[test]
fn a_summary_without_its_saved_work_is_replaced_only_by_a_better_one() {
    let (folder, line) = (
        Folder::new(),
        "c4 openings --size 10x8 --plies 0..1 --book b.book --summary --timeout 0.01 -o t.csv",
    );
    for (known, p1_wins) in
        [(&["-,P1,P1"][..], ["1", "0"]), (&["1,P2,P1"], ["1", "0"]), (&["-,P1,P1", "1,P2,P1"], ["1", "2"])]
    {
        know(&folder, known);
        folder.run(line).exits(3);
        assert_eq!(column(&folder.read("t.csv"), "p1_wins"), p1_wins, "{known:?}");
        fs::remove_dir_all(folder.path("t.csv.work")).unwrap();
    }
}

#[test]
fn a_retry_keeps_the_winner_of_a_partly_answered_row() {
    // The winner takes a short search, and the values of the moves have no end.
    let line = "col table grid --rows 12 --cols 12 --move-values -o t.csv";
    for removed in [&[][..], &["t.csv", "t.csv.json"]] {
        let folder = Folder::new();
        folder.run_until(line, |_| column(&folder.read("t.csv"), "winner") == ["P2"]).exits(3);
        let before = folder.read("t.csv");
        removed
            .iter()
            .chain(&["t.csv.work/search"])
            .for_each(|name| drop(fs::remove_file(folder.path(name))));
        let finished = folder.run(&format!("{line} {AT_ONCE}"));
        assert!(finished.stderr.contains(" 0 rows are already done"), "{finished:?}");
        assert_eq!(folder.read("t.csv"), before);
    }
    let unhelped = run(&format!("col table grid --rows 12 --cols 12 --move-values {AT_ONCE}")).exits(3);
    assert_eq!(column(&unhelped, "winner"), ["unknown"]);
}

#[test]
fn a_merge_of_unfinished_parts_leaves_a_finished_table_as_it_is() {
    for summary in ["", "--summary"] {
        let (folder, request) = (Folder::new(), format!("{CYCLES} --n 12,13 {summary}"));
        folder.run(&format!("{request} -o t.csv")).ok();
        let before = bytes(&folder, "t.csv");
        for index in 0..2 {
            folder.run(&format!("{request} --shard {index}/2 -o {index}.csv {AT_ONCE}")).exits(3);
        }
        folder.run("merge 0.csv 1.csv -o t.csv").ok();
        folder.run(&format!("{request} --shard 0/2 -o t.csv")).refused("t.csv holds the whole table");
        folder.run(&format!("{request} --shard 0/2 -o 1.csv")).refused("1.csv holds shard 1/2");
        assert!(bytes(&folder, "t.csv") == before);
        folder.run("merge 0.csv 1.csv -o t.csv --restart").exits(3);
    }
}

#[test]
fn a_sum_is_not_replaced_by_some_of_its_parts() {
    let folder = Folder::new();
    for (name, graph) in [("a", "Cs"), ("b", "Cr"), ("c", "Bw")] {
        folder.run_with_input(&format!("col table --input - --summary -o {name}.csv"), graph).ok();
    }
    folder.run("merge --add a.csv b.csv -o sum.csv").ok();
    folder.run("merge --add a.csv b.csv c.csv -o sum.csv").ok();
    folder.run("merge --add a.csv c.csv -o sum.csv").refused("sum.csv adds up these parts and more");
    assert_eq!(column(&folder.read("sum.csv"), "graphs").len(), 3);
}

#[test]
fn a_pipe_that_is_empty_or_ends_too_soon_replaces_nothing() {
    let (graphs, moves) = (["Cs\nCr\nDs_\n", "Cs\nCr\n", "Bw\n"], ["1\n2\n3\n", "1\n2\n", "4\n"]);
    for (line, name, [whole, cut, other]) in [
        ("col table --input - -o", "t.csv", graphs),
        ("col table --input - -o", "t.csv.gz", graphs),
        ("col table --input - -o", "t.parquet", graphs),
        ("col table --input - --summary -o", "t.csv", graphs),
        ("col table --input - --first 3 -o", "t.csv", graphs),
        ("c4 solve --size 4x4 -o", "t.csv", moves),
        ("c4 solve --size 4x4 --format pons -o", "t.txt", moves),
        ("col graphs --input - -o", "g.g6.gz", graphs),
        ("col graphs --input - -o", "g.dot", graphs),
        ("col verify --input - --strategy perfect --certificate", "c.jsonl", graphs),
        ("col verify --input - --strategy perfect -o t.csv --certificate", "c.jsonl", graphs),
        ("col prove --input - -o", "p.proof", graphs),
        ("col analyse --input - --svg", "p.svg", graphs),
    ] {
        let (folder, line) = (Folder::new(), format!("{line} {name}"));
        folder.run_with_input(&line, whole).ok();
        let (before, files) =
            (fs::read(folder.path(name)).unwrap(), folder.path("").read_dir().unwrap().count());
        for input in ["", cut] {
            let finished = folder.run_with_input(&line, input);
            let is_told =
                finished.stderr.contains("stays as it is") || finished.stderr.contains("no proof is written");
            assert!(finished.code > 1 && is_told, "{line}: {input}: {finished:?}");
            assert!(fs::read(folder.path(name)).unwrap() == before, "{line}: {input}");
            assert_eq!(folder.path("").read_dir().unwrap().count(), files, "{line}: {input}");
        }
        folder.run_with_input(&line, other).ok();
        assert!(fs::read(folder.path(name)).unwrap() != before, "{line}");
    }
}

#[test]
fn an_input_without_a_good_item_replaces_a_table_only_on_request() {
    let (folder, line) = (Folder::new(), "col table --input in.g6 --skip-invalid -o t.csv");
    folder.write("in.g6", "Cs\nCr\n");
    folder.run(line).ok();
    for input in ["", "C\n"] {
        folder.write("in.g6", input);
        folder.run(line).refused("the input is empty, so t.csv stays as it is");
    }
    // A file that was shortened is no pipe that broke off.
    folder.write("in.g6", "Cs\n");
    folder.run(line).ok();
    assert_eq!(column(&folder.read("t.csv"), "graph"), ["Cs"]);
    folder.write("in.g6", "");
    folder.run(&format!("{line} --restart")).ok();
    folder.run(line).ok();
    assert_eq!(folder.read("t.csv").lines().count(), 1);
}

#[test]
fn an_empty_pipe_leaves_the_saved_work() {
    let (folder, line) = (Folder::new(), "col table --input - --engine minimax --timeout 0.01 -o t.csv");
    folder.run_with_input(line, ENDLESS).exits(3);
    fs::remove_file(folder.path("t.csv")).unwrap();
    folder.run(line).refused("the saved work on t.csv stays");
    assert!(folder.path("t.csv.work/journal").exists());
}

const STUDY: &str = "[[table]]\nname = 'a'\ncommand = 'col table grid'\nrows = 5\ncols = '3,5'\n\
                     [[table]]\nname = 'b'\ncommand = 'col table grid'\nrows = 5\ncols = '3,5'\nsummary = true\n";

#[test]
fn a_plain_run_solves_a_proved_table_again_and_leaves_it_proved() {
    let folder = Folder::new();
    folder.write("s.toml", STUDY);
    folder.run("run s.toml --prove").ok();
    let read =
        || ["a.csv.json", "b.csv.json", "report.html"].map(|name| folder.read(&format!("results/{name}")));
    let proved = read();
    assert!(proved[..2].iter().all(|manifest| manifest.contains("--prove")));
    let finished = folder.run("run s.toml");
    assert!(finished.stderr.contains("a.csv: 2 rows in") && read() == proved, "{finished:?}");
    folder.run("run s.toml --out part").ok();
    folder.run("merge part -o results").ok();
    assert!(read() == proved);

    folder.write("s.toml", STUDY.replace("3,5", "3,4"));
    folder.run("run s.toml").ok();
    assert!(read()[..2].iter().all(|manifest| !manifest.contains("prove\"")));
}

#[test]
fn a_proof_that_runs_out_of_time_marks_nothing_as_proved() {
    let folder = Folder::new();
    folder.write("s.toml", STUDY);
    folder.run("run s.toml").ok();
    let read = || ["a.csv", "b.csv"].map(|name| bytes(&folder, &format!("results/{name}")));
    let before = read();
    folder.run(&format!("run s.toml --prove {AT_ONCE}")).exits(3);
    assert!(read() == before);
    folder.run("run s.toml --prove").ok();
    assert!(folder.read("results/b.csv.json").contains("--prove"));
}

#[test]
fn an_edited_table_is_replaced_only_on_request() {
    let folder = Folder::new();
    folder.write("s.toml", STUDY);
    folder.run("run s.toml --out part").ok();
    folder.run("run s.toml --out out").ok();
    let original = folder.read("out/b.csv");
    let edited = format!("{original}my note\n");
    for line in [
        "run s.toml --out out",
        "merge part -o out",
        "merge part/b.csv -o out/b.csv",
        "col table grid --rows 5 --cols 3,5 --summary -o out/b.csv",
    ] {
        folder.write("out/b.csv", &edited);
        folder.run(line).refused("b.csv was changed after wintable wrote it");
        assert_eq!(folder.read("out/b.csv"), edited);
        folder.run(&format!("{line} --restart")).ok();
        assert_eq!(folder.read("out/b.csv"), original);
    }
    folder.write("out/b.csv", &edited);
    fs::remove_file(folder.path("out/b.csv.json")).unwrap();
    for line in ["run s.toml --out out", "merge part -o out"] {
        folder.run(line).refused("b.csv has no manifest");
    }
    assert_eq!(folder.read("out/b.csv"), edited);
}

#[test]
fn a_kill_between_a_table_and_its_manifest_is_no_edit() {
    let folder = Folder::new();
    folder.run("col table cycle --n 3 -o t.csv").ok();
    folder.run("col table cycle --n 4 -o new.csv").ok();
    fs::create_dir(folder.path("t.csv.work")).unwrap();
    for (name, text) in [
        ("t.csv", folder.read("new.csv")),
        ("t.csv.work/manifest", folder.read("new.csv.json")),
        ("t.csv.work/lock", String::new()),
    ] {
        folder.write(name, text);
    }
    folder.run("col table cycle --n 4 -o t.csv").ok();
    assert!(bytes(&folder, "t.csv") == bytes(&folder, "new.csv") && !folder.path("t.csv.work").exists());
}

#[test]
fn join_replaces_an_edited_answer_only_on_request() {
    let folder = Folder::new();
    folder.run("connect4 divide 1212121 -o d").ok();
    assert_eq!([folder.run("join d").ok(), folder.run("join d").ok()], ["0\n"; 2]);
    let answer = folder.read("d/winner.csv");
    folder.write("d/winner.csv", "mine");
    folder.run("join d").refused("winner.csv is not as `join` writes it, with the winner P1");
    assert_eq!(folder.read("d/winner.csv"), "mine");
    folder.run("join d --restart").ok();
    assert_eq!(folder.read("d/winner.csv"), answer);
}

#[test]
fn a_short_timeout_takes_nothing_from_a_side_file() {
    for (line, name, code) in [
        ("col verify grid --rows 1,4 --cols 3..4 --strategy perfect --certificate", "c.jsonl", 3),
        ("col verify grid --rows 1,4 --cols 3..4 --strategy perfect -o t.csv --certificate", "c.jsonl.gz", 0),
        ("col prove grid --rows 1,5 --cols 5 --only-p1 0 -o", "p.proof", 3),
        ("col analyse cycle --n 3,7 --engine minimax --svg", "p.svg", 3),
        ("c4 analyse --size 5x5 --svg", "p.svg.gz", 3),
    ] {
        let (folder, line) = (Folder::new(), format!("{line} {name}"));
        folder.run(&line).ok();
        let before = fs::read(folder.path(name)).unwrap();
        let finished = folder.run(&format!("{line} {AT_ONCE}"));
        assert!(finished.code == code && finished.stderr.contains("ran out of time"), "{line}: {finished:?}");
        assert!(fs::read(folder.path(name)).unwrap() == before, "{line}");
    }
    let folder = Folder::new();
    folder.run("c4 analyse --size 4x4 --svg p.svg").ok();
    folder.run(&format!("c4 analyse --size 5x5 --svg p.svg {AT_ONCE}")).exits(3);
    assert!(folder.read("p.svg").contains("board of 5x5"));
}

#[test]
fn a_reader_who_leaves_costs_no_file_and_hides_no_exit_code() {
    let run_unread = |folder: &Folder, line: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        folder.command(line).stdout(writer).output().unwrap().status.code()
    };
    let verify = "col verify connected --n 1..6 --strategy perfect";
    for line in [
        "col analyse cycle --n 3..9 --svg f".to_owned(),
        "c4 analyse --size 4x4 --svg f".to_owned(),
        format!("{verify} --certificate f"),
        format!("{verify} --certificate - -o f"),
    ] {
        let [read, unread] = [Folder::new(), Folder::new()];
        read.run(&line).ok();
        assert_eq!(run_unread(&unread, &line), Some(0), "{line}");
        assert!(unread.read("f") == read.read("f"), "{line}");
    }
    let folder = Folder::new();
    folder.write("s.toml", format!("{STUDY}expect = 'n=0'"));
    assert_eq!(run_unread(&folder, "run s.toml"), Some(1));
}

#[cfg(unix)]
#[test]
fn a_pipe_that_ends_too_soon_replaces_no_book() {
    let (folder, line) = (Folder::new(), "c4 book /dev/stdin -o b.book");
    let rows = "board_size,moves,to_move,winner\n10x8,1,P2,P1\n";
    folder.run_with_input(line, format!("{rows}10x8,2,P2,P2\n")).ok();
    folder.run_with_input(line, rows).refused("fewer positions than b.book has");
}

#[test]
fn a_report_leaves_the_files_that_were_edited() {
    let folder = Folder::new();
    folder.run("col table star --n 4..9 -o t.csv").ok();
    folder.run("report .").ok();
    let figure = folder.path("figures").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let names = [format!("figures/{}", figure.display()), "README.md".to_owned(), "report.html".to_owned()];
    let edit = |name: &String| folder.write(name, folder.read(name) + "mine");
    names[..2].iter().for_each(edit);
    let page = folder.read("report.html");
    folder.write("report.html", page.replace('\n', "\r\n"));
    folder.run("col table star --n 4..10 -o t.csv").ok();
    folder.run("report .").ok();
    assert!(folder.read("report.html").contains("4 to 10") && !page.contains("4 to 10"));
    edit(&names[2]);
    folder.run("report .").refused("report.html was not written by wintable, or was edited");
    assert!(names.iter().all(|name| folder.read(name).ends_with("mine")));
}
