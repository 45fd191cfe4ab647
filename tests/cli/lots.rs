//! Long tables, whose lines the workers decode and whose blocks they compress.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::support::{ENDLESS, Folder, column, run};

const REQUEST: &str = "col table --input g.g6";

/// So many lines of graph6.
fn graphs(count: usize) -> Vec<String> {
    let table = run(&format!("col table random --n 7 --p 9 --samples {count}")).ok();
    column(&table, "graph").into_iter().map(|graph| graph + "\n").collect()
}

fn input_record(folder: &Folder, table: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&folder.read(&format!("{table}.json"))).unwrap()["input"].take()
}

#[test]
fn threads_memory_and_shards_change_no_byte() {
    let (folder, lines) = (Folder::new(), graphs(50_000));
    // Lines in quotes are read one by one.
    folder.write("g.g6", lines.iter().map(|line| format!("\"{}\"\n", line.trim())).collect::<String>());
    folder.run(&format!("{REQUEST} --threads 1 -o singly.csv")).ok();
    let table = folder.read("singly.csv");
    assert!(table.len() > 1 << 20);
    folder.write("g.g6", lines.concat());
    for shard in 0..3 {
        folder.run(&format!("{REQUEST} --threads 3 --shard {shard}/3 -o {shard}.csv")).ok();
        assert_eq!(input_record(&folder, &format!("{shard}.csv")), input_record(&folder, "singly.csv"));
    }
    for ending in ["csv", "csv.gz", "parquet"] {
        folder.run(&format!("merge 0.csv 1.csv 2.csv -o merged.{ending}")).ok();
        assert!(folder.run(&format!("merge merged.{ending}")).ok() == table);
        for (name, resources) in [("many", "--threads 9"), ("tight", "--threads 9 --memory 70M")] {
            folder.run(&format!("{REQUEST} {resources} -o {name}.{ending}")).ok();
            let bytes = |name| fs::read(folder.path(&format!("{name}.{ending}"))).unwrap();
            assert!(bytes(name) == bytes("merged"), "{name}.{ending}");
            // This checks the manifest's checksum.
            folder.run(&format!("merge {name}.{ending} -o again.csv")).ok();
        }
    }
    // This decoder stops after the first member.
    let mut text = String::new();
    flate2::read::GzDecoder::new(fs::File::open(folder.path("many.csv.gz")).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    assert!(text == table);
}

#[test]
fn nothing_after_a_bad_line_is_written_or_saved() {
    let (folder, lines) = (Folder::new(), graphs(20_000));
    for shard in ["0/1", "0/2", "1/2"] {
        let request = format!("{REQUEST} --threads 8 --shard {shard}");
        folder.write("g.g6", lines[..9000].concat());
        let start = folder.run(&request).ok();
        folder.write(
            "g.g6",
            [&lines[..9000], &lines[9000..9900], &lines[9900..]].map(<[_]>::concat).join("Css\n"),
        );
        let stopped = folder.run(&request);
        assert!(stopped.stdout == start);
        stopped.refused("g.g6, line 9001: too many characters");
        folder.run(&format!("{request} --restart -o t.csv")).refused("line 9001");
        folder.write("g.g6", lines.concat());
        folder.run(&format!("{request} --restart -o whole.csv")).ok();
        let resumed = folder.run(&format!("{request} -o t.csv"));
        assert!(
            resumed.stderr.contains(if shard == "0/1" { "9,000 rows" } else { "4,500 rows" }),
            "{resumed:?}"
        );
        resumed.ok();
        assert!(folder.read("t.csv") == folder.read("whole.csv"));
        assert_eq!(input_record(&folder, "t.csv"), input_record(&folder, "whole.csv"));
        ["t.csv", "t.csv.json"].into_iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    }
}

#[test]
fn skipped_lines_are_named_in_order() {
    let (folder, mut lines) = (Folder::new(), graphs(20_000));
    let bad: Vec<_> = (500..lines.len()).step_by(333).collect();
    // The first kind is found in a lot, and the second by the reader.
    bad.iter().for_each(|&index| lines[index] = ["Css\n", "C!\n"][index % 2].to_owned());
    folder.write("g.g6", lines.concat());
    let finished = folder.run(&format!("{REQUEST} --threads 8 --skip-invalid"));
    let number =
        |notice: &str| notice.strip_prefix("skipped: g.g6, line ")?.split_once(':')?.0.parse::<usize>().ok();
    assert!(
        finished.stderr.lines().filter_map(number).eq(bad.iter().map(|index| index + 1)),
        "{}",
        finished.stderr
    );
    let ids = (0..lines.len()).filter(|id| !bad.contains(id)).map(|id| id.to_string());
    assert!(column(&finished.stdout, "id").into_iter().eq(ids));
}

#[test]
fn the_first_rows_do_not_wait_for_a_hard_one_in_their_lot() {
    let (folder, mut lines) = (Folder::new(), graphs(6000));
    lines[5003] = format!("{ENDLESS}\n");
    folder.write("g.g6", lines.concat());
    for threads in [1, 3] {
        let table = folder.run(&format!("{REQUEST} --threads {threads} --first 5002")).ok();
        assert_eq!(table.lines().count(), 1 + 5002);
    }
}

#[test]
fn unique_keeps_the_first_of_each_class_whoever_finds_the_keys() {
    let (folder, mut lines) = (Folder::new(), graphs(30_000));
    (700..lines.len()).step_by(4001).for_each(|index| lines[index] = "Css\n".to_owned());
    folder.write("g.g6", lines.concat());
    // Large graphs, and those that outgrow their lot, are left to the feeder.
    let families = ["col table complete --n 1..140,1..140", "col table random --n 120 --p 3 --samples 900"];
    for request in [&format!("{REQUEST} --skip-invalid")[..], families[0], families[1]] {
        let all = folder.run(&format!("{request} --canonical")).stdout;
        let mut seen = HashSet::new();
        let firsts = all.lines().filter(|row| seen.insert(row.rsplit(',').next())).collect::<Vec<_>>();
        assert!(firsts.len() > 2, "{request}");
        for threads in [1, 7] {
            let unique = folder.run(&format!("{request} --canonical --unique --threads {threads}")).stdout;
            assert!(unique.lines().eq(firsts.iter().copied()), "{request} on {threads} threads");
        }
    }
    let stopped = folder.run(&format!("{REQUEST} --unique --threads 7"));
    folder.write("g.g6", lines[..700].concat());
    assert!(stopped.stdout == folder.run(&format!("{REQUEST} --unique")).ok());
    stopped.refused("g.g6, line 701");
}

#[test]
fn unique_rows_do_not_wait_for_the_end_of_a_pipe() {
    let (folder, text) = (Folder::new(), graphs(3000).concat() + "Cl\n");
    let mut command = folder.command("col table --input - --unique --threads 7 --quiet");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap()).lines().any(|row| row.unwrap().starts_with("3000,"))
    );
    assert!(child.wait().unwrap().success());
}
