//! The statistics and switches of the solvers' rules, which debug builds have.

use crate::signature::{COL_SEARCHES, CONNECT4_SEARCHES};
use crate::support::{Finished, Folder, column};

/// Runs a command with statistics, and without the rules that `off` lists.
pub fn run_watched(line: &str, off: &str) -> Finished {
    let folder = Folder::new();
    let mut command = folder.command(line);
    command.env("WINTABLE_RULE_STATS", "1").env("WINTABLE_RULES_OFF", off);
    Finished::of(command.output().unwrap())
}

/// The cells of each row of the statistics: rule, tried, fired, time.
pub fn statistics(finished: &Finished) -> Vec<Vec<&str>> {
    let lines = finished.stderr.lines().skip_while(|line| !line.starts_with("rule ")).skip(1);
    lines.map(|line| line.split_whitespace().collect()).collect()
}

#[test]
fn the_col_signature_uses_every_rule() {
    let mut unused: Vec<_> = wintable_col::solver::RULES.iter().map(|rule| rule.full_name()).collect();
    for (search, nodes) in COL_SEARCHES {
        let finished = run_watched(&format!("col table {search} --stats --threads 1 --memory 256M"), "");
        assert_eq!(column(&finished.stdout, "nodes").join(" "), nodes, "counting has changed {search}");
        for row in statistics(&finished).iter().filter(|row| row[1] != "0" && row[2] != "0") {
            unused.retain(|name| name != row[0]);
        }
    }
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn each_col_rule_can_be_switched_off_and_changes_only_the_nodes() {
    let searches = [
        "random --n 12 --p 18 --samples 2",
        "random --n 20 --p 28 --samples 4 --prove",
        "tree --n 28 --samples 3",
        "grid --rows 3 --cols 11",
        "grid --rows 5 --cols 5",
        "grid --rows 4 --cols 7",
        "cycle --n 9",
        "random --n 20 --p 50",
        "star --n 8 --winning-moves",
    ];
    let solve = |off: &str| {
        let (mut answers, mut nodes) = (Vec::new(), Vec::new());
        for search in searches {
            let table =
                run_watched(&format!("col table {search} --value --stats --threads 1 --memory 256M"), off)
                    .ok();
            answers.extend(["winner", "value"].map(|name| column(&table, name)));
            nodes.extend(column(&table, "nodes"));
        }
        (answers, nodes)
    };
    let (answers, nodes) = solve("");
    for name in wintable_col::solver::RULES.iter().filter(|rule| !rule.is_stage).map(|rule| rule.full_name())
    {
        let without = solve(&name);
        assert_eq!(without.0, answers, "{name}");
        assert!(without.1 != nodes, "{name} changes nothing");
    }
}

#[test]
fn the_connect4_signature_uses_every_rule() {
    let mut unused: Vec<_> = wintable_connect4::solver::RULES.iter().map(|rule| rule.full_name()).collect();
    for (search, nodes) in CONNECT4_SEARCHES {
        let finished =
            run_watched(&format!("connect4 openings {search} --stats --threads 1 --memory 256M"), "");
        assert_eq!(column(&finished.stdout, "nodes").join(" "), nodes, "counting has changed {search}");
        for row in statistics(&finished).iter().filter(|row| row[1] != "0" && row[2] != "0") {
            unused.retain(|name| name != row[0]);
        }
    }
    assert_eq!(unused, ["connect4.sweep"], "a sweep visits no nodes");
}

#[test]
fn each_connect4_rule_can_be_switched_off_and_changes_only_the_nodes() {
    let searches = [
        "--size 5x5 --plies 0..1 --exact",
        "--size 6x4 --plies 0..2",
        "--from 4444443332 --plies 10 --book",
        "--from 4444443332221 --plies 13",
        "--size 4x4 --plies 8 --exact",
    ];
    let solve = |off: &str| {
        let (mut answers, mut nodes) = (Vec::new(), Vec::new());
        for search in searches {
            let line = format!("connect4 openings {search} --stats --threads 1 --memory 256M");
            let table = run_watched(&line, off).ok();
            answers.extend(column(&table, if search.contains("--exact") { "score" } else { "winner" }));
            nodes.extend(column(&table, "nodes"));
        }
        (answers, nodes)
    };
    let (answers, nodes) = solve("");
    let mut names = Vec::new();
    for name in
        wintable_connect4::solver::RULES.iter().filter(|rule| !rule.is_stage).map(|rule| rule.full_name())
    {
        let without = solve(&name);
        assert_eq!(without.0, answers, "{name}");
        assert!(without.1 != nodes || name == "connect4.solved_before", "{name} changes nothing");
        names.push(name);
    }
    let plain = run_watched("connect4 openings --size 4x4 --plies 0..2 --exact", &names.join(","));
    assert_eq!(statistics(&plain).iter().filter(|row| row[1..3] == ["0", "off"]).count(), names.len());
    assert_eq!(plain.ok(), run_watched("connect4 openings --size 4x4 --plies 0..2 --exact", "").ok());
}

#[test]
fn the_statistics_count_the_nodes_of_all_threads_and_share_out_all_the_time() {
    let finished = run_watched("connect4 openings --size 6x5 --plies 1 --stats --threads 3", "");
    let rows = statistics(&finished);
    let nodes: u64 = column(&finished.stdout, "nodes").iter().map(|cell| cell.parse::<u64>().unwrap()).sum();
    assert_eq!(rows.iter().find(|row| row[0] == "connect4.store").unwrap()[2], "-");
    let visits: u64 = rows.iter().find(|row| row[0] == "connect4.safe_moves").unwrap()[1].parse().unwrap();
    let in_three: u64 =
        rows.iter().find(|row| row[0] == "connect4.win_in_three").unwrap()[1].parse().unwrap();
    assert_eq!(visits + in_three, nodes);
    let shares: f64 = rows.iter().map(|row| row[3].trim_end_matches('%').parse::<f64>().unwrap()).sum();
    assert!((shares - 100.0).abs() < 2.0, "{rows:?}");
}

#[test]
fn only_a_rule_can_be_switched_off() {
    for name in ["connect4.folow_up", "connect4.node"] {
        let finished = run_watched("connect4 openings --size 4x4 --plies 0", name);
        assert!(finished.stderr.contains("connect4.follow_up, "), "{finished:?}");
        finished.refused(&format!("no rule is called {name:?}"));
    }
}
