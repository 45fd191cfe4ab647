//! Shards merge to the bytes of the unsharded table, and nothing else merges.

use crate::support::{Folder, column, fixture, run};

/// Writes `PREFIX0.csv`, `PREFIX1.csv`, ...
fn write_shards(folder: &Folder, request: &str, prefix: &str, count: usize) {
    for index in 0..count {
        folder.run(&format!("{request} --shard {index}/{count} -o {prefix}{index}.csv")).ok();
    }
}

#[test]
fn merged_shards_equal_the_whole_table() {
    let folder = Folder::new();
    let positions = column(&run("c4 openings --size 4x4 --plies 5..6").ok(), "moves");
    folder.write("moves.txt", positions.iter().rev().map(|moves| format!("{moves}\n")).collect::<String>());
    for request in [
        "col table random --n 7..9 --p all --samples 5",
        "col table random --n 7..9 --p all --samples 5 --summary",
        "col table random --n 7..9 --p all --samples 5 --where winner=P1 --first 17",
        "col table cycle --n 3..4",
        "c4 openings --size 4x4,10x2 --plies 0..3 --exact",
        "c4 openings --size 5x4 --plies 3..5 --from 32 --where winner!=draw",
        "c4 openings --size 5x4 --plies 0..4 --fold-mirrors --summary",
        "c4 solve moves.txt --size 4x4 --where winner=P2 --unique",
        "c4 solve moves.txt --size 4x4 --format pons",
    ] {
        folder.run(&format!("{request} -o whole.csv")).ok();
        write_shards(&folder, request, "p", 3);
        folder.run("merge p2.csv p0.csv p0.csv.json p1.csv -o merged.csv").ok();
        assert!(folder.read("merged.csv") == folder.read("whole.csv"), "{request}");
        assert_eq!(folder.read("merged.csv.json"), folder.read("whole.csv.json"));
    }
}

/// Writes the two shards of a table, each with its own spelling, and merges them.
fn merge_spellings(command: &str, spellings: [&str; 2]) -> (Folder, crate::support::Finished) {
    let folder = Folder::new();
    folder.write("g.g6", "Cs\nCr\nBw\n");
    for (index, options) in spellings.into_iter().enumerate() {
        folder.run(&format!("{command} {options} --shard {index}/2 -o {index}.csv")).ok();
    }
    let finished = folder.run("merge 0.csv 1.csv -o whole.csv");
    (folder, finished)
}

#[test]
fn shards_merge_however_their_request_is_spelt() {
    for (command, one, other) in [
        ("col table cycle", "--n 4..6", "--n 4,5,6"),
        ("col table cycle", "--n 4..9:2", "--n '4, 6,08'"),
        ("col table random --n 6 --samples 3", "--prob 0.5 --seed 0", "--prob .50"),
        ("col table random --n 6", "--p 3..4 --samples 01", "--p 3,4 --sample 0"),
        ("col table star --n 4..9", "--where winner=P1,n>4", "--where 'N > 4' --where Winner==p1"),
        ("col table star --n 4..9", "--summary --by n", "--summary --by N"),
        ("col table star --n 4..9", "--features girth,leaves", "--features LEAVES,girth"),
        ("col table path --n 4..9", "--state {0:1,2:2}", "--state '{2: 2, 0: 1}'"),
        ("col table path --n 4..9", "--state {0:1}", "--code 1"),
        ("col table path --n 4..9", "--only-p1 0,last --to-move P2", "--only-p1 last,0 --to-move p2"),
        ("col table path --n 4..9", "--engine memo", "--check"),
        ("col table", "--input g.g6", "--input ./g.g6 --input-format graph6"),
        ("c4 openings", "--size 4x4,5x4 --plies 0..2", "--size 5X4,4x4 --plies 2,1,0"),
        ("c4 openings --size 4x4 --plies 3", "--from 12", "--from 0,1 --zero-based"),
        ("c4 tournament --size 4x4 --plies 1", "--players greedy,minimax:2", "--players Greedy,minimax:02"),
    ] {
        let (folder, finished) = merge_spellings(command, [one, other]);
        assert_eq!(finished.code, 0, "{one}: {finished:?}");
        assert_eq!(folder.read("whole.csv"), folder.run(&format!("{command} {one}")).ok(), "{one}");
    }
}

#[test]
fn shards_that_mean_something_else_do_not_merge() {
    for (command, one, other) in [
        ("col table cycle", "--n 4..6", "--n 6,5,4"),
        ("col table random --n 6 --p 4", "--seed 0", "--seed 1"),
        ("col table path --n 6,7", "--play 0,2", "--play 2,0"),
        ("col table path --n 6,7", "--code 1", "--code 3"),
        ("col table --input g.g6", "--where graph=Cs", "--where graph=CS"),
        ("col table path --n 4,5 --stats", "--engine memo", "--engine fast"),
    ] {
        merge_spellings(command, [one, other]).1.refused("1.csv is foreign to 0.csv: it was made with");
    }
}

#[test]
fn a_merged_table_is_proved_only_if_all_its_parts_are() {
    for (second, is_proved) in [("--prove", true), ("", false)] {
        let (folder, finished) = merge_spellings("col table cycle --n 4..6", ["--prove", second]);
        finished.ok();
        assert_eq!(folder.read("whole.csv.json").contains("prove"), is_proved);
    }
}

#[test]
fn a_sample_is_added_once_however_it_is_spelt() {
    let folder = Folder::new();
    for (name, options) in
        [("a", "5..6"), ("b", "5,6 --seed 1"), ("c", "5,6 --seed 00"), ("d", "5,6 --seed 2")]
    {
        folder.run(&format!("col table tree --samples 3 --summary -o {name}.csv --n {options}")).ok();
    }
    folder.run("merge --add a.csv c.csv").refused("repeated");
    folder.run("merge --add a.csv b.csv -o ab.csv").ok();
    for part in ["a", "b", "c"] {
        folder.run(&format!("merge --add ab.csv {part}.csv")).refused("already added");
    }
    assert_eq!(column(&folder.run("merge --add d.csv ab.csv").ok(), "graphs"), ["9", "9"]);
}

#[test]
fn shards_are_balanced_and_keep_mirror_images_together() {
    let shard = |index| {
        column(
            &run(&format!("c4 openings --size 5x4 --plies 4 --shard {index}/4 --canonical")).ok(),
            "canonical",
        )
    };
    let shards: Vec<_> = (0..4).map(shard).collect();
    let sizes = || shards.iter().map(Vec::len);
    assert!(sizes().max().unwrap() * 10 <= sizes().min().unwrap() * 11, "{:?}", sizes().collect::<Vec<_>>());
    assert!(shards[0].iter().all(|key| !shards[1..].iter().any(|other| other.contains(key))));
}

#[test]
fn a_missing_repeated_unfinished_or_foreign_part_is_named() {
    let folder = Folder::new();
    write_shards(&folder, "col table cycle --n 3..20", "p", 3);
    write_shards(&folder, "col table cycle --n 3..21", "other", 3);
    write_shards(&folder, "col table cycle --n 3..20", "half", 2);
    for (index, input) in ["Cs\nCr\n", "Cs\nBw\n"].into_iter().enumerate() {
        folder
            .run_with_input(&format!("col table --input - --shard {index}/2 -o piped{index}.csv"), input)
            .ok();
    }
    std::fs::create_dir(folder.path("begun.csv.work")).unwrap();
    folder.write("bare.csv", folder.read("p2.csv"));
    folder.write("cut.csv", &folder.read("p2.csv")[..80]);
    folder.write("cut.csv.json", folder.read("p2.csv.json"));
    for (parts, cause) in [
        ("p0.csv p2.csv", "part 1/3"),
        ("p0.csv p1.csv p2.csv p1.csv", "part 1/3 is repeated"),
        ("p0.csv p1.csv other2.csv", "other2.csv is foreign to p0.csv: it was made with --n 3..21"),
        ("p0.csv half1.csv p2.csv", "half1.csv is foreign"),
        ("piped0.csv piped1.csv", "another input"),
        ("p0.csv p1.csv begun.csv", "begun.csv is unfinished"),
        ("p0.csv p1.csv bare.csv", "no bare.csv.json"),
        ("p0.csv p1.csv cut.csv", "cut.csv is cut short"),
        ("p0.csv p1.csv p2.csv --add", "summaries only"),
    ] {
        folder.run(&format!("merge {parts} -o merged.csv")).refused(cause);
        assert!(!folder.path("merged.csv").exists());
    }
}

#[test]
fn summaries_of_different_inputs_add_up_once() {
    let (folder, request) = (Folder::new(), "col table --input - --summary");
    let inputs = ["Cs\nDs_\n", "Bw\nCs\nCr\n", "Cr\n"];
    for (index, input) in inputs.into_iter().enumerate() {
        folder.run_with_input(&format!("{request} -o s{index}.csv"), input).ok();
    }
    folder.run("merge s0.csv s1.csv").refused("--add");
    folder.run("merge --add s1.csv s0.csv -o sum.csv").ok();
    assert_eq!(
        folder.run("merge --add sum.csv s2.csv").ok(),
        folder.run_with_input(request, inputs.concat()).ok()
    );
    folder.run("merge --add s0.csv s0.csv").refused("repeated");
    folder.run("merge --add sum.csv s1.csv").refused("already added");
}

#[test]
fn parts_of_version_1_merge() {
    let parts =
        [0, 1].map(|index| format!("'{}'", fixture(&format!("formats/v1/part-{index}.csv")).display()));
    assert_eq!(run(&format!("merge {}", parts.join(" "))).ok(), run("col table star --n 4..8").ok());
}

#[test]
fn a_report_joins_shards_however_their_request_is_spelt() {
    let (folder, _) =
        merge_spellings("col table random --p 7 --samples 10 --summary", ["--n 6..8", "--n 6,7,8"]);
    std::fs::remove_file(folder.path("whole.csv")).unwrap();
    assert!(folder.run("report .").ok().contains("of 30 random graphs"));
}
