//! `col explain`: its JSON, its pictures and its refusals. The reasons themselves are tested in their crate.

use quick_xml::events::Event;
use serde_json::{Value as Json, json};

use crate::support::{AT_ONCE, ENDLESS, Folder, run};

fn reason(line: &str) -> Json {
    serde_json::from_str::<Json>(&run(&format!("col explain {line} --json")).ok()).unwrap()["reason"].take()
}

#[test]
fn each_kind_of_reason_has_its_keys() {
    let whole: Json = serde_json::from_str(&run("col explain path --n 2 --json").ok()).unwrap();
    let pairing = json!({"kind": "pairing", "image": {"0": 1, "1": 0}});
    assert_eq!(whole, json!({"graph": "A_", "winner": "P2", "to_move": "P1", "reason": pairing}));
    let over = json!({"kind": "replies", "replies": []});
    assert_eq!(reason("path --n 1"), json!({"kind": "move", "move": 0, "alike": [], "then": over}));
    let lone = |v| json!({"vertices": [v], "value": "*"});
    let pieces = json!({"kind": "pieces", "given_up": [], "pieces": [lone(3), lone(4)], "total": "0"});
    let lines = json!([
        {"moves": [1, 2, 3, 4], "no_better": [], "reply": 2, "then": pieces},
        {"moves": [0], "no_better": [], "reply": 1, "then": over},
    ]);
    assert_eq!(reason("star --n 5"), json!({"kind": "replies", "replies": lines}));
    let lines = reason("grid --rows 5 --cols 5 --depth 1")["replies"].take();
    let searched = lines.as_array().unwrap().iter().find(|line| line["then"]["kind"] == "search").unwrap();
    assert!(searched["then"]["steps"].as_u64() > Some(10));
}

#[test]
fn it_starts_from_any_position_in_the_users_names() {
    assert_eq!(reason("--edges a-b,b-c,c-d")["image"], json!({"a": "d", "b": "c", "c": "b", "d": "a"}));
    assert_eq!(reason("--edges a-b,b-c,c-d --play a")["move"], "d");
    assert_eq!(reason("--edges a-b --only-p2 a,b --to-move P2")["kind"], "move");
}

#[test]
fn names_stay_text_in_both_pictures() {
    let folder = Folder::new();
    folder.write("g.csv", "from,to\n<b>&,\\input{x}\n<b>&,50%\n<b>&,a_1\n");
    folder.run("col explain --input g.csv --svg g.svg --tikz g.tex").ok();
    let (svg, tikz) = (folder.read("g.svg"), folder.read("g.tex"));
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != Event::Eof {}
    assert!(svg.contains(">&lt;b&gt;&amp;</text>") && !svg.contains("<b>"));
    assert!(tikz.contains(r"\textbackslash{}input\{x\}") && tikz.contains(r"50\%") && tikz.contains(r"a\_1"));
    assert!(!tikz.contains(r"\input") && !tikz.contains('\0') && !svg.contains('\0'));
}

#[test]
fn a_timeout_gives_no_reason_and_keeps_an_earlier_picture() {
    let folder = Folder::new();
    folder.write("old.svg", "earlier");
    let line = folder.run(&format!("col explain --graph6 {ENDLESS} --json --svg old.svg {AT_ONCE}")).exits(3);
    assert!(serde_json::from_str::<Json>(&line).unwrap()["reason"].is_null());
    assert_eq!(folder.read("old.svg"), "earlier");
}

#[test]
fn bad_requests_are_refused() {
    run("col explain star --n 5 --depth 0").refused("--depth");
    run("col explain star --n 5 --svg star.png").refused("not as .png");
    run("col explain star --n 5 --tikz star.svg").refused("not as .svg");
    run("col explain star --n 5 --svg both --tikz both").refused("the same file");
    run("col explain star --n 5.. --play 1").refused("leave out --play");
    run("col explain star --n 1..101 --svg stars.svg").refused("at most 100 graphs");
}

#[test]
fn a_theorem_shows_its_classes_also_in_a_report() {
    let folder = Folder::new();
    let line: Json =
        serde_json::from_str(&folder.run("col explain path --n 2.. --json --svg paths.svg").ok()).unwrap();
    assert_eq!(line["theorem"], "P2 wins path for every n from 2");
    assert!(line["classes"].as_array().unwrap().iter().any(|class| class["at_least"] == "1/2"));
    assert!(folder.read("paths.svg").contains("At least 1/2"));
    folder.run("col prove path --n 2.. -o paths.proof").ok();
    folder.run("report .").ok();
    assert!(folder.read("figures/idea-path.svg").contains("At least 1/2"));
    assert!(folder.read("report.html").contains("paths.proof, made by"));
}
