//! The report's charts of families by their own parameters, and the patterns that it observes in them.

use crate::support::{Folder, column, run};

const HEADER: &str = "id,family,params,n,p,seed,sample,graph,winner\n";
const TAILED: &str = "col table strip --width 2 --inside 0-1 --next 0-0,1-1 --first a-0";

/// The folder after these commands and a report, and the report's findings.
fn reported(commands: &[&str]) -> (Folder, String) {
    let folder = Folder::new();
    for (number, command) in commands.iter().enumerate() {
        folder.run(&format!("{command} -o t{number}.csv")).ok();
    }
    let findings = folder.run("report .").ok();
    (folder, findings)
}

/// The same for made-up rows of a family: their `params` and winners.
fn made_up(family: &str, rows: impl Iterator<Item = (String, &'static str)>) -> (Folder, String) {
    let folder = Folder::new();
    let rows: String =
        rows.map(|(params, winner)| format!("0,{family},{params},20,20,,,?,{winner}\n")).collect();
    folder.write("t.csv", HEADER.to_owned() + &rows);
    let findings = folder.run("report .").ok();
    (folder, findings)
}

/// The findings on a strip with these winners from length 1 on. A space is a row that is missing.
fn strip_with(winners: &str) -> String {
    let known = winners.chars().zip(1..).filter_map(|(winner, length)| {
        Some((format!("width=1 length={length}"), ["P1", "P2", "unknown"]["12?".find(winner)?]))
    });
    made_up("strip", known).1.replace(" (width=1)", "")
}

/// The texts of a figure, in the order in which they are drawn.
pub fn texts(folder: &Folder, figure: &str) -> String {
    let svg = folder.read(&format!("{figure}.svg"));
    let texts = svg.split("<text").skip(1).filter_map(|text| text.split_once('>')?.1.split_once("</text>"));
    texts.map(|text| text.0.trim()).collect::<Vec<_>>().join(" ")
}

/// Where a drawing has the vertices 0 to `n - 1`.
pub fn centres(folder: &Folder, figure: &str, n: usize) -> Vec<(f64, f64)> {
    let svg = folder.read(&format!("{figure}.svg"));
    let centre = |vertex| {
        let element = svg.split_once(&format!(">{vertex}</text>")).unwrap().0.rsplit('<').next().unwrap();
        let number = |name| element.split_once(name).unwrap().1.split('"').next().unwrap().parse().unwrap();
        (number(" x=\""), number(" y=\""))
    };
    (0..n).map(centre).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected '{part}' in:\n{text}");
}

#[test]
fn a_late_pattern_has_its_start_its_range_and_its_exceptions() {
    assert_eq!(
        strip_with("2222121212"),
        "From length = 4, P2 wins every strip with even length, and P1 every one with odd length: \
         observed on length = 4 to 10, not proved. Before that, it fails at length = 1 and 3.\n"
    );
    assert_eq!(
        strip_with("122122?22 22122"),
        "P2 wins every strip with length mod 3 = 0 or 2, and P1 every one with length mod 3 = 1: \
             observed on length = 1 to 6, 8, 9 and 11 to 15, not proved. Unknown: length = 7.\n"
    );
}

#[test]
fn too_few_solved_rows_show_no_pattern() {
    assert_eq!(strip_with("1212"), "On the strip, P1 wins length = 1 and 3; P2 wins length = 2 and 4.\n");
    for winners in ["12?2?2?212", "122?22?22122", "11222?????", "??"] {
        assert!(!strip_with(winners).contains("every"), "{winners}");
    }
}

#[test]
fn strips_and_lattices_are_never_pooled() {
    let (folder, _) = reported(&[
        &format!("{TAILED} --length 1..4"),
        &format!("{TAILED} --length 3..8 --summary"),
        "col table strip --width 2 --inside 0-1 --next 0-0,1-1 --every a-0 --length 1..3",
        "col table grid --rows 3 --cols 1..3",
        "col table grid --rows 3 --cols 1..3 --lattice king",
        "col table spider --legs 1/1/1..3",
        "col table spider --legs 1/1/1/1..3",
    ]);
    let table = folder.read("tables/families.md");
    for row in [
        "first=a-0) | length = 1 to 8 | 4 | 4 |",
        "every=a-0) | length = 1 to 3 |",
        "| Grid (rows = 3) | cols = 1 to 3 | 0 | 3 |",
        "| King grid (rows = 3) | cols = 1 to 3 |",
        "| Spider (3 legs, leg1 = 1, leg2 = 1) | leg3 = 1 to 3 |",
        "| leg4 = 1 to 3 |",
    ] {
        assert_has(&table, row);
    }
    let chart = texts(&folder, "figures/family-strip-width-2-inside-0-1-next-0-0-1-1-first-a-0");
    assert_has(&chart, "1 P2 2 P1 3 P2 4 P1 5 P2 6 P1 7 P2 8 P1 length, and the winner");
}

#[test]
fn two_parameters_give_a_grid_and_three_give_small_grids() {
    let grid = |command: &str, columns: usize, first: usize| {
        let winners = column(&run(command).ok(), "winner");
        let rows =
            winners.chunks(columns).zip(first..).map(|(row, name)| format!("{name} {}", row.join(" ")));
        rows.collect::<Vec<_>>().join(" ")
    };
    let (folder, _) =
        reported(&["col table spider --legs 1..2/2..3/1..4", "col table circulant --n 7..9 --jumps 2..3"]);
    let chart = texts(&folder, "figures/family-spider-3-legs");
    for leg in [1, 2] {
        let cells = grid(&format!("col table spider --legs {leg}/2..3/1..4"), 4, 2);
        assert_has(&chart, &format!("leg1 = {leg} leg3 leg2 1 2 3 4 {cells}"));
    }
    let cells = grid("col table circulant --n 7..9 --jumps 3", 3, 3);
    let chart = texts(&folder, "figures/family-circulant-1-jump");
    assert_has(&chart, "n jump1 7 8 9 2");
    assert_has(&chart, &cells);

    let (folder, _) = reported(&["col table spider --legs 1..2/1..2/1..2/1..2"]);
    assert_has(&folder.read("tables/families.md"), "| Spider (4 legs, leg1 = 2) | leg2 = 1 and 2 with leg3");
}

#[test]
fn a_family_with_many_parameters_gets_a_bounded_number_of_charts() {
    let legs =
        |bits: u32| (0..8).map(|leg| format!("leg{leg}={}", 1 + (bits >> leg & 1))).collect::<Vec<_>>();
    let (folder, _) = made_up("spider", (0..256).map(|bits| (legs(bits).join(" "), "P2")));
    assert_eq!(folder.path("figures").read_dir().unwrap().count(), 16);
    assert_eq!(folder.read("tables/families.md").matches("| 0 | 8 |").count(), 32);
    assert_has(&folder.read("report.html"), "The other spider graphs are only counted");
}

#[test]
fn a_grid_has_patterns_in_both_parameters_or_along_its_lines() {
    let grid = |rows: u32, winner: fn(u32, u32) -> bool| {
        let places = (1..=rows).flat_map(|a| (1..=40).map(move |b| (a, b)));
        made_up(
            "spider",
            places.map(|(a, b)| (format!("leg1={a} leg2={b}"), if winner(a, b) { "P1" } else { "P2" })),
        )
    };
    let (folder, findings) = grid(7, |a, b| (a, b) == (1, 1) || (a % 2 == 0 && b % 3 == 1));
    assert_has(
        &findings,
        "From leg2 = 2, P1 wins every spider (2 legs) with even leg1 and leg2 mod 3 = 1, and P2 every other one \
         solved: observed on leg1 = 1 to 7 with leg2 = 2 to 40, not proved. Before that, it fails at \
         (leg1, leg2) = (1, 1).",
    );
    assert_eq!(texts(&folder, "figures/family-spider-2-legs").matches(" P").count(), 7 * 40 + 2);

    let (folder, findings) = grid(2, |a, b| b > 3 && b % (a + 4) == 0);
    assert_has(&findings, "With leg1 = 1, P1 wins every spider with leg2 mod 5 = 0, and P2");
    assert_has(
        &folder.read("tables/patterns-spider-2-legs.md"),
        "| leg1 = 2 | P1 wins every spider with leg2 mod 6 = 0,",
    );
}

#[test]
fn only_rows_picked_by_their_parameters_show_a_pattern() {
    let (_, findings) = reported(&[&format!("{TAILED} --length 1..9 --where length>2")]);
    assert_has(&findings, "with odd length: observed on length = 3 to 9, not proved.");
    let (folder, findings) = reported(&[&format!("{TAILED} --length 1..9 --where winner=P1")]);
    assert!(findings.contains("t0.csv (--where winner=P1)") && !findings.contains("every"), "{findings}");
    assert_has(&texts(&folder, "figures/family-of-t0"), "2 P1 4 P1 6 P1 8 P1 length");
}

/// The report on stars, whose numbers of vertices and kept cells are given.
fn kept(header: &str, rows: impl Iterator<Item = (usize, String)>) -> (Folder, String) {
    let stars = run("col graphs star --n 1..30").ok();
    let stars: Vec<_> = stars.lines().collect();
    let rows: String = rows.map(|(n, cells)| format!("{cells},{}\n", stars[n - 1])).collect();
    let folder = Folder::new();
    let command = format!("col table --input - --keep {header} -o t.csv");
    folder.run_with_input(&command, format!("{header},graph\n{rows}")).ok();
    let findings = folder.run("report .").ok();
    (folder, findings)
}

#[test]
fn a_kept_column_of_numbers_is_a_parameter() {
    let rows = (4..=13).rev().map(|n| (n, format!("star {n},{}.0", n as i32 - 6)));
    let (folder, findings) = kept("name,k", rows.chain([(20, "odd one,NA".to_owned())]));
    assert_has(
        &findings,
        "P1 wins every graph of t.csv with even k, and P2 every one with odd k: observed on k = ",
    );
    assert_has(&findings, "Left out for want of a value: 1 row.");
    assert_has(&texts(&folder, "figures/family-of-t"), "-2 P1 -1 P2 0 P1 1 P2");
}

#[test]
fn the_kept_columns_that_behave_like_parameters_are_the_axes() {
    let places = (2..=4).flat_map(|a| (8..=11).map(move |b| (a, b)));
    let (folder, _) =
        kept("label,total,a,b", places.zip(1..).map(|((a, b), i)| (a + b, format!("{i},{},{a},{b}", a + b))));
    assert_has(&texts(&folder, "figures/family-of-t"), "b a 8 9 10 11 2 P1 P2 P1 P2 3 P2 P1 P2 P1");

    let rows = (4..=9).map(|n| (n, format!("{},{}", ["<even>", "odd"][n % 2], n / 2)));
    assert_has(
        &texts(&kept("kind,k", rows).0, "figures/family-of-t"),
        "2 3 4 &lt;even&gt; P1 P1 P1 odd P2 P2 P2",
    );

    let (folder, findings) = kept("k", (4..=21).map(|n| (n, (n / 3).to_string())));
    assert_has(&texts(&folder, "figures/family-of-t"), "1 1/2 2 2/3 3 1/3");
    assert!(!findings.contains("every"), "{findings}");
}

#[test]
fn a_drawing_from_a_row_follows_its_family() {
    let (folder, _) = reported(&[
        "col table grid --lattice king --rows 3 --cols 2..4",
        "col verify strip --width 3 --inside 0-1,1-2 --next 0-0 --length 2 --strategy nearest",
    ]);
    let king = centres(&folder, "figures/drawing-king-grid", 12);
    assert!((0..12).all(|v| king[v] == (king[v % 4].0, king[v / 4 * 4].1)), "{king:?}");
    let strip = centres(&folder, "figures/claim-iii1-n6", 6);
    assert!(
        strip[0].0 < strip[3].0 && (0..3).all(|v| strip[v].0 == strip[0].0 && strip[v].1 == strip[v + 3].1)
    );
}
