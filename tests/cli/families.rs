//! Users' own families, and parameters as numbers.

use serde_json::Value;

use crate::support::{Folder, column, fixture, run};

fn edges(family: &str) -> String {
    let list = run(&format!("col graphs {family} --to edges")).ok();
    Vec::from_iter(list.lines().skip(1).map(|edge| edge.replace(' ', "-"))).join(" ")
}

#[test]
fn strips_have_their_reference_winners() {
    let mut strips = csv::Reader::from_path(fixture("col/strips.csv")).unwrap();
    for row in strips.records().map(Result::unwrap) {
        let flags = ["width", "inside", "next", "first", "last", "every"].into_iter().zip(row.iter().skip(1));
        let flags: String = flags.map(|(flag, value)| format!(" --{flag} '{value}'")).collect();
        let (ring, from, winners) = (if &row[7] == "true" { "--ring" } else { "" }, &row[9], &row[10]);
        let last = from.parse::<usize>().unwrap() + winners.len() - 1;
        let table = run(&format!("col table strip{flags} {ring} --length {from}..{last}")).ok();
        assert_eq!(column(&table, "winner").concat().replace('P', ""), winners, "{}", &row[0]);
    }
}

#[test]
fn each_family_has_its_promised_numbering() {
    for (family, expected) in [
        (
            "strip --width 2 --inside 0-1 --next 1-0 --length 2 --first z-0 --last=b-1,b-c",
            "0-1 0-6 1-2 2-3 3-4 4-5",
        ),
        (
            "strip --width 1 --next 0-0,0-0 --ring --every c-0 --first 0-c --length 3",
            "0-1 0-2 0-3 1-2 1-3 2-3",
        ),
        ("spider --legs 2/1/2", "0-1 0-3 0-4 1-2 4-5"),
        ("circulant --n 4 --jumps 2/6", "0-2 1-3"),
        ("grid --rows 2 --cols 2 --lattice triangular", "0-1 0-2 0-3 1-3 2-3"),
        ("grid --rows 2 --cols 2 --lattice king", "0-1 0-2 0-3 1-2 1-3 2-3"),
        ("grid --rows 3 --cols 2 --lattice hexagonal", "0-1 0-2 2-3 3-5 4-5"),
    ] {
        assert_eq!(edges(family), expected, "{family}");
    }
    let params = |family: &str| column(&run(&format!("col table {family}")).ok(), "params").join("; ");
    assert_eq!(
        params("spider --legs 1,2/3..4"),
        "leg1=1 leg2=3; leg1=1 leg2=4; leg1=2 leg2=3; leg1=2 leg2=4"
    );
    assert_eq!(params("circulant --n 3 --jumps 1/2..4"), "jump1=1 jump2=2; jump1=1 jump2=4");
    assert_eq!(
        params("grid --n 2 --lattice hexagonal"),
        "rows=1 cols=2 lattice=hexagonal; rows=2 cols=1 lattice=hexagonal"
    );
}

#[test]
fn a_wrong_description_names_the_edge_and_the_cause() {
    for (flags, cause) in [
        ("--inside 0-1,1-2", "--inside 1-2: a unit of width 2 has no vertex 2"),
        ("--inside 1-1", "--inside 1-1: it joins a vertex to itself"),
        ("--first a-a", "--first a-a: it joins a vertex to itself"),
        ("--next 0-a", "--next 0-a: a letter may stand only in"),
        ("--last hub-0", "in 'hub-0', 'hub' is no vertex's number and no letter"),
        ("--every 0-1-c", "'0-1-c' is no edge"),
        ("--ring", "a ring has at least 3 units"),
    ] {
        run(&format!("col table strip --width 2 --length 2 {flags}")).refused(cause);
    }
    run("col table strip --width 2 --length 512 --every c-0").refused("1025 vertices");
    run("col table spider --legs 1000/24").refused("1025 vertices");
    run("col table spider --legs 1//2").refused("a number is missing");
    run(&format!("col table spider --legs {}1", "1..9/".repeat(99))).refused("more than the limit");
}

#[test]
fn with_a_number_first_and_last_keep_their_meaning_beside_a_strip() {
    let (folder, strip) = (Folder::new(), "strip --width 1 --next 0-0 --first a-0 --last b-0");
    folder.run(&format!("col table {strip} --length 1..9 --first 2 -o a.csv")).ok();
    assert_eq!(column(&folder.read("a.csv"), "n"), ["3", "4"]);
    let manifest: Value = serde_json::from_str(&folder.read("a.csv.json")).unwrap();
    let again = manifest["command"].as_str().unwrap().strip_prefix("wintable ").unwrap();
    assert_eq!(run(again).ok(), folder.read("a.csv"));
    let analysis = run(&format!("col analyse {strip} --length 1 --state {{0:1}} --last 0 --json")).ok();
    assert_eq!(serde_json::from_str::<Value>(&analysis).unwrap()["valid"].to_string(), "[1,2]");
}

#[test]
fn parameters_are_numbers_in_conditions_groups_and_claims() {
    let grids = "col table grid --rows 1 --cols 2,9..11";
    assert_eq!(
        column(&run(&format!("{grids} --where cols>9,cols>rows --parameters")).ok(), "cols"),
        ["10", "11"]
    );
    assert_eq!(
        column(&run("col table spider --legs 1..2/10,9 --summary --by leg2").ok(), "leg2"),
        ["9", "10"]
    );
    assert_eq!(
        column(&run("col table random --n 3 --prob 1,0.25 --where prob<0.5").ok(), "params"),
        ["prob=0.25"]
    );
    let folder = Folder::new();
    let study = |expect: &str| {
        let strip = "width = 1\nevery = 'c-0'\nfirst = 'c-0'\nlength = '3..8'";
        folder.write(
            "s.toml",
            format!("[[table]]\nname = 'a'\ncommand = 'col table strip'\n{strip}\nexpect = '{expect}'\n"),
        );
        folder.run("run s.toml")
    };
    assert!(study("length%2=1 -> winner=P1").ok().contains("Rows checked: 3"));
    assert!(study("length>4 -> winner=P1").exits(1).contains("length=6"));
}

#[test]
fn kept_columns_that_hold_numbers_are_numbers() {
    let folder = Folder::new();
    let table = "graph,size,share,tag,gaps\n@,10,0.5,007,NA\nA_,-9,2,8,3\nBw,,1e-05,9,12\n";
    folder.write("in.csv", table);
    let keep = "--keep size,share,tag,gaps";
    for name in ["t.csv", "t.parquet"] {
        folder.run(&format!("col table --input in.csv {keep} -o {name}")).ok();
        let manifest: Value = serde_json::from_str(&folder.read(&format!("{name}.json"))).unwrap();
        let kept = manifest["columns"].as_array().unwrap().iter().filter(|column| column["kept"] == true);
        assert_eq!(Vec::from_iter(kept.map(|column| &column["type"])), ["integer", "number", "text", "text"]);
    }
    assert_eq!(column(&folder.run("col table --input t.parquet --keep size").ok(), "size"), ["10", "-9", ""]);
    let groups = folder.run(&format!("col table --input in.csv {keep} --summary --by share")).ok();
    assert_eq!(column(&groups, "share"), ["1e-05", "0.5", "2"]);
    for input in ["in.csv", "-"] {
        for (condition, ids) in
            [("size>2", "0"), ("share<1", "02"), ("gaps<20", "12"), ("size%2=1", "1"), ("gaps>n", "12")]
        {
            let found = folder
                .run_with_input(&format!("col table --input {input} {keep} --where {condition}"), table);
            assert_eq!(column(&found.ok(), "id").concat(), ids, "{input} {condition}");
        }
    }
}
