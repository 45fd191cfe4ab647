//! Tables as Parquet. `.ci/parquet` loads them with other programs.

use std::fs;

use crate::support::{ENDLESS, Folder, column, fixture};

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    let bytes = fs::read(folder.path(name)).unwrap();
    assert!(bytes.starts_with(b"PAR1") && bytes.ends_with(b"PAR1"));
    bytes
}

#[test]
fn parquet_holds_the_cells_of_the_csv_table() {
    let folder = Folder::new();
    for request in [
        "col table random --n 5 --p 4 --samples 3 --seed 18446744073709551615 --winning-moves --features",
        "col table random --n 5 --p 4 --sample 9223372036854775808",
        "col table random --n 5 --p 4 --sample 18446744073709551614 --summary --by sample",
        "col table path --n 50 --tokens 4 --states 4",
        "col table cycle --n 3..9 --summary",
        "col verify cycle --n 3..8 --strategy successor",
        "connect4 openings --size 4x4 --plies 0..2 --exact",
        "col table cycle --n 3..9 --where n=20",
    ] {
        folder.run(&format!("{request} -o t.parquet")).ok();
        bytes(&folder, "t.parquet");
        assert_eq!(folder.run("merge t.parquet").ok(), folder.run(request).ok(), "{request}");
    }
}

#[test]
fn threads_and_shards_change_no_byte_of_several_row_groups() {
    let (folder, request) = (Folder::new(), "col table complete --n 1000..1024");
    folder.run(&format!("{request} --threads 1 --memory 25M -o whole.parquet")).ok();
    folder.run(&format!("{request} --threads 3 --shard 0/2 -o 0.parquet")).ok();
    folder.run(&format!("{request} --shard 1/2 -o 1.csv")).ok();
    folder.run("merge 0.parquet 1.csv -o merged.parquet").ok();
    assert!(bytes(&folder, "merged.parquet") == bytes(&folder, "whole.parquet"));
    assert!(folder.run("merge whole.parquet").ok().len() > 2 << 20);
}

#[test]
fn a_row_out_of_time_stays_unknown_and_the_others_resume() {
    let folder = Folder::new();
    folder.write("g.g6", format!("Cs\n{ENDLESS}\nCr\n"));
    let request = "col table --input g.g6 --engine minimax --winning-moves --timeout 0.2";
    folder.run(&format!("{request} -o t.parquet")).exits(3);
    let first = bytes(&folder, "t.parquet");
    assert_eq!(folder.run("merge t.parquet").exits(3), folder.run(request).exits(3));
    let again = folder.run(&format!("{request} -o t.parquet"));
    assert!(again.stderr.contains("2 rows are already done"), "{again:?}");
    assert!(bytes(&folder, "t.parquet") == first);
}

#[test]
fn a_study_a_report_and_a_book_read_parquet() {
    let folder = Folder::new();
    let study = |ending: &str| {
        let cycles = "command = 'col table cycle'\nn = '3..9'\n";
        format!(
            "[[table]]\nname = 'rows{ending}'\n{cycles}claim = 'P2 wins'\nexpect = ['winner=P2']\n\
             [[table]]\nname = 'counts{ending}'\n{cycles}summary = true\n\
             [[table]]\nname = 'openings{ending}'\ncommand = 'connect4 openings'\nsize = '4x4'\nplies = '0..2'\n"
        )
    };
    let [csv, parquet] = ["csv", "parquet"].map(|format| {
        folder.write("s.toml", study(&format!(".{format}")));
        let findings = folder.run(&format!("run s.toml --out {format}")).ok().replace(format, "");
        folder.run(&format!("connect4 book {format}/openings.{format} -o b.book")).ok();
        (findings, fs::read(folder.path("b.book")).unwrap())
    });
    assert!(csv.0.contains("Rows checked: 7"), "{}", csv.0);
    assert_eq!(csv, parquet);
    bytes(&folder, "parquet/counts.parquet");
    assert!(folder.read("parquet/datapackage.json").contains(r#""format": "parquet""#));

    let cut = bytes(&folder, "parquet/rows.parquet")[..100].to_vec();
    folder.write("parquet/rows.parquet", cut);
    folder.run("report parquet").refused("cannot read parquet/rows.parquet");
}

#[test]
fn a_table_of_the_first_release_opens_whole() {
    let folder = Folder::new();
    for name in ["kept.parquet", "kept.parquet.json"] {
        fs::copy(fixture(&format!("formats/v1/{name}")), folder.path(name)).unwrap();
    }
    let table = "id,family,params,n,p,seed,sample,graph,winner,winning_moves,label,'@id'\n\
                 0,input,,4,3,,,Cs,P1,1 2 3,'=x',1\n\
                 1,input,,4,4,,,Cr,P2,,plain,\n";
    assert_eq!(folder.run("merge kept.parquet").ok(), table);
    folder.run("merge kept.parquet -o again.parquet").ok();
    assert_eq!(folder.run("merge again.parquet").ok(), table);
}

#[test]
fn kept_cells_get_their_quotes_back_in_csv() {
    let (folder, request) = (Folder::new(), "col table --input in.csv --keep @id");
    folder.write("in.csv", "graph,@id\nCs,=x\nCr,'=x'\nCs,a;=b\nCr,'a b'\n");
    folder.run(&format!("{request} -o whole.parquet")).ok();
    folder.run(&format!("{request} --shard 0/2 -o 0.csv")).ok();
    folder.run(&format!("{request} --shard 1/2 -o 1.parquet")).ok();
    folder.run("merge 0.csv 1.parquet -o merged.parquet").ok();
    assert!(bytes(&folder, "merged.parquet") == bytes(&folder, "whole.parquet"));
    let table = folder.run("merge whole.parquet").ok();
    assert_eq!(table, folder.run(request).ok());
    assert_eq!(column(&table, "'@id'"), ["'=x'", r"''\''=x'\'''", "'a;''=b'", "'a b'"]);
}

/// Each file is the table of this request, read and written again by the program in its name.
#[test]
fn a_table_that_another_program_wrote_back_gives_the_same_report_and_book() {
    let outputs = |folder: Folder, table: &str| {
        folder.run(&format!("connect4 book {table} -o b.book")).ok();
        (folder.run("report .").ok().replace(table, ""), fs::read(folder.path("b.book")).unwrap())
    };
    let folder = Folder::new();
    folder.run("connect4 openings --size 4x4 --plies 0..5 --exact --move-scores -o t.csv").ok();
    let expected = outputs(folder, "t.csv");
    for name in ["pandas-snappy.parquet", "polars-zstd.parquet"] {
        let folder = Folder::new();
        fs::copy(fixture(&format!("parquet/{name}")), folder.path("t.pq")).unwrap();
        assert_eq!(outputs(folder, "t.pq"), expected, "{name}");
    }
}
