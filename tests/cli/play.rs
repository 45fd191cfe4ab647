//! `verify`, `nodes`, `analyse`, `play` and `tournament`.

use serde_json::{Value as Json, json};

use crate::support::{Folder, column, fixture, run};

fn objects(lines: &str) -> Vec<Json> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn object(line: &str) -> Json {
    let [object] = objects(&run(&format!("{line} --json")).ok()).try_into().unwrap();
    object
}

fn words(list: &Json, separator: &str) -> String {
    list.as_array().unwrap().iter().map(Json::to_string).collect::<Vec<_>>().join(separator)
}

#[test]
fn nearest_holds_where_an_independent_search_says() {
    let expected = std::fs::read_to_string(fixture("play/nearest.csv")).unwrap();
    let table = run("col verify connected --n 2..6 --strategy nearest --where winner=P2").ok();
    for name in ["graph", "holds"] {
        assert_eq!(column(&table, name), column(&expected, name));
    }
}

#[test]
fn a_counterexample_replays_as_a_lost_game() {
    for start in ["", "--play 0", "--state {1:1,0:2} --last 0"] {
        let table =
            run(&format!("col verify connected --n 4 --strategy nearest {start} --where holds=false")).ok();
        assert!(table.lines().count() > 1, "{start}");
        for (graph, moves) in column(&table, "graph").iter().zip(column(&table, "counterexample")) {
            let end = object(&format!("col analyse --graph6 {graph} --play '{moves}'"));
            assert_eq!((&end["terminal"], &end["winner"]), (&json!(true), &json!("P1")), "{graph} {moves}");
        }
    }
}

#[test]
fn perfect_holds_exactly_where_the_player_can_win_from_the_start() {
    for player in ["P1", "P2", "winner"] {
        let line = format!(
            "col verify random --n 8 --p 9 --samples 30 --play 0,1 --strategy perfect --player {player}"
        );
        let summary = run(&format!("{line} --summary")).ok();
        let winnable = column(&summary, "winnable");
        assert_eq!(column(&summary, "holds"), winnable);
        assert_eq!(winnable == column(&summary, "graphs"), player == "winner", "{summary}");
    }
}

#[test]
fn the_claims_on_cycles_and_stars_are_verified_to_a_thousand_vertices() {
    for (request, players) in [
        ("cycle --strategy successor", ["P2", "P2"]),
        ("star --strategy leaves --player winner", ["P2", "P1"]),
    ] {
        let table = run(&format!("col verify {request} --n 999,1000")).ok();
        assert_eq!(column(&table, "player"), players);
        assert_eq!(column(&table, "holds"), ["true", "true"]);
    }
}

#[test]
fn node_counts_depend_on_neither_threads_nor_memory() {
    let table = run("col nodes random --n 13 --p 16 --samples 4 --threads 1").ok();
    assert_eq!(run("col nodes random --n 13 --p 16 --samples 4 --threads 4 --memory 32M").ok(), table);
}

#[test]
fn the_best_line_of_col_ends_with_the_winners_move() {
    for analysis in objects(&run("col analyse random --n 9 --p 10 --samples 8 --play 0 --json").ok()) {
        let (graph, line) = (analysis["graph"].as_str().unwrap(), words(&analysis["line"], ","));
        let end = object(&format!("col analyse --graph6 {graph} --play 0,{line}"));
        assert_eq!((&end["terminal"], &end["winner"]), (&json!(true), &analysis["winner"]));
        let mover_wins = analysis["winner"] == analysis["to_move"];
        assert_eq!(analysis["best_move"], analysis[if mover_wins { "winning_moves" } else { "valid" }][0]);
    }
}

#[test]
fn vertices_go_by_the_users_names() {
    let analysis = object("col analyse --edges a-b,b-c --state {b:1} --last b --strategy nearest");
    assert_eq!(analysis["state"], json!({"b": 1}));
    assert_eq!((&analysis["valid"], &analysis["strategy_move"]), (&json!(["a", "c"]), &json!("a")));
    assert_eq!(
        column(&run("col verify --edges a-b,b-c --strategy nearest").ok(), "counterexample"),
        ["a b c"]
    );
    let game =
        Folder::new().run_with_input("col play --edges q-u,u-h --p1 human --p2 human --json", "q\nu\nh\n");
    assert_eq!(
        objects(&game.ok()),
        [json!({"moves": ["q", "u", "h"], "winner": "P1", "ending": "finished"})]
    );
}

#[test]
fn impossible_positions_are_refused_by_name() {
    for (start, cause) in [
        ("--state {0:1,1:1,3:2}", "both 0 and 1"),
        ("--state {0:1,2:1}", "P1 has 2 tokens and P2 has 0"),
        ("--state {7:1}", "vertex 7 does not exist"),
        ("--code 243", "vertex 5 does not exist"),
        ("--code -1", "no code"),
        ("--play 0,0", "move 2: vertex 0 already holds"),
        ("--play 0,1,2,3,4", "move 5: the game is over"),
        ("--state {0:1} --last 1", "vertex 1 cannot be the last move"),
    ] {
        for command in ["analyse", "verify --strategy leaves", "play --p1 leaves --p2 leaves"] {
            run(&format!("col {command} cycle --n 5 {start}")).refused(cause);
        }
    }
    run("col analyse --code 2").refused("P1 has 0 tokens");
    run("connect4 analyse 12121212").refused("move 8");
    run("connect4 play --board - --p1 human --p2 greedy").refused("standard input");
    run("connect4 tournament --players greedy").refused("at least two");
    run("connect4 tournament --players greedy,random --plies 30").refused("limit");
}

#[test]
fn a_handout_shows_no_answer_and_spares_the_input() {
    let folder = Folder::new();
    let rings = |line: &str| {
        let text = folder.run(&format!("{line} --svg out.svg")).ok();
        let svg = folder.read("out.svg");
        assert_eq!([svg.contains("wins"), text.contains("Winner")], [!line.contains("--blank"); 2], "{line}");
        svg.matches("stroke-dasharray").count()
    };
    // Three leaves of one star and five of the other, and the legend.
    assert_eq!(rings("col analyse star --n 4,6"), 9);
    assert_eq!(rings("col analyse star --n 4,6 --blank"), 0);
    assert_eq!(rings("connect4 analyse 212343644557"), 8);
    assert_eq!(rings("connect4 analyse 212343644557 --blank"), 0);
    folder.write("g.g6", "Cr\n");
    folder.run("col analyse --input g.g6 --svg g.g6").refused("both the input and --svg");
    assert_eq!(folder.read("g.g6"), "Cr\n");
}

#[test]
fn the_best_line_of_connect4_keeps_the_score() {
    for start in ["-", "1", "1111", "2233", "223344"] {
        let analysis = object(&format!("connect4 analyse {start} --size 5x4"));
        let scores: Vec<_> = analysis["move_scores"].as_array().unwrap().iter().map(Json::as_i64).collect();
        let best = scores.iter().position(|&score| score == analysis["score"].as_i64()).unwrap();
        assert_eq!((scores.iter().max(), &analysis["best_move"]), (Some(&scores[best]), &json!(best + 1)));
        assert_eq!(scores[0].is_none(), start == "1111");
        let end = object(&format!(
            "connect4 analyse {}{} --size 5x4",
            start.trim_matches('-'),
            words(&analysis["line"], "")
        ));
        assert_eq!((&end["terminal"], &end["winner"]), (&json!(true), &analysis["winner"]));
        assert_eq!(end["score"].as_i64().map(i64::abs), scores[best].map(i64::abs));
    }
    assert_eq!(object("connect4 analyse 12121232")["heuristics"]["cells"], "-inf");
}

#[test]
fn a_human_can_err_undo_ask_and_leave() {
    let play = |input: &[u8]| {
        let game =
            Folder::new().run_with_input("connect4 play --size 5x4 --p1 human --p2 greedy --json", input);
        (game.stderr.clone(), objects(&game.ok()).remove(0))
    };
    let (dialogue, game) = play(b"undo\n9\n\xff\n\n1\nundo\nhint\n2\r\n");
    assert_eq!(game, play(b"2\nquit\n3\n").1);
    assert_eq!((&game["winner"], &game["ending"]), (&Json::Null, &json!("quit")));
    assert!(game["moves"].as_str().is_some_and(|moves| moves.len() == 2 && moves.starts_with('2')));
    assert_eq!(dialogue.matches("Try again").count(), 2);
    assert!(dialogue.contains("Hint: 2 (it keeps the draw)") && !dialogue.contains('\x1b'), "{dialogue}");
}

#[test]
fn play_says_why_it_stopped() {
    let finished = object("col play path --n 4 --play 1,2 --p1 leaves --p2 successor");
    assert_eq!(finished, json!({"moves": [1, 2, 3, 0], "winner": "P2", "ending": "finished"}));
    let failed = object("col play path --n 4 --play 1,0 --p1 successor --p2 leaves");
    assert_eq!(failed, json!({"moves": [1, 0], "winner": "P2", "ending": "strategy_failed"}));
    let stopped = object("connect4 play 0 --zero-based --p1 greedy --p2 greedy --max-moves 1");
    assert_eq!(stopped, json!({"moves": "03", "winner": null, "ending": "max_moves"}));
    let random = |seed| object(&format!("connect4 play --p1 random --p2 random --play-seed {seed}"));
    assert!(random(1) == random(1) && random(1) != random(2));
}

#[test]
fn pairing_holds_just_on_the_graphs_that_have_one() {
    let table =
        run("col verify connected --n 1..7 --strategy pairing --features pairing --where strategy=pairing")
            .ok();
    assert_eq!(column(&table, "holds"), column(&table, "pairing"));
    assert_eq!(column(&table, "holds").len(), 996);
    // No search could find the winner after these moves.
    for (start, winner) in
        [("", "P2"), ("--play 0,19,42", "P2"), ("--only-p1 0 --only-p2 159 --to-move P2", "P1")]
    {
        let table =
            run(&format!("col verify grid --rows 8 --cols 20 --strategy pairing --player winner {start}"))
                .ok();
        assert_eq!([column(&table, "winner"), column(&table, "holds")], [[winner], ["true"]]);
    }
    let winners =
        |line: &str| column(&run(&format!("col {line} connected --n 3..6 --play 2")).ok(), "winner");
    assert_eq!(winners("verify --strategy pairing"), winners("table"));
}

#[test]
fn pairing_takes_up_a_start_for_either_player() {
    let verdict = |flags: &str| {
        let table = run(&format!("col verify --strategy pairing grid --rows 4 --cols 4 {flags}")).ok();
        (column(&table, "holds")[0] == "true", column(&table, "counterexample").remove(0))
    };
    for start in [
        "--play 0,3",
        "--play 0,12",
        "--play 0,15",
        "--play 5",
        "--state {0:1,15:2,6:1}",
        "--only-p1 1 --only-p2 14",
        "--to-move P2 --player P1",
        "--only-p1 0 --only-p2 3 --to-move P2 --player P1",
    ] {
        assert_eq!(verdict(start), (true, String::new()), "{start}");
    }
    for (flags, players) in
        [("--play 0,6", "--p1 leaves --p2 pairing"), ("--player P1", "--p1 pairing --p2 leaves")]
    {
        let (holds, moves) = verdict(flags);
        let game =
            object(&format!("col play grid --rows 4 --cols 4 --play {} {players}", moves.replace(' ', ",")));
        assert!(
            !holds && game["ending"] == "strategy_failed" && words(&game["moves"], " ") == moves,
            "{game}"
        );
    }
    let game = object("col play grid --rows 8 --cols 20 --p1 random --p2 pairing");
    assert_eq!((&game["winner"], &game["ending"]), (&json!("P2"), &json!("finished")));
    let advice = object("col analyse path --n 4 --play 1 --strategy pairing");
    assert_eq!((&advice["strategy_move"], &advice["strategy_scores"]["2"]), (&json!(2), &json!(1)));
    assert_eq!(object("col analyse path --n 3 --play 0 --strategy pairing")["strategy_move"], Json::Null);
}

#[test]
fn a_study_verifies_pairing_and_its_report_draws_where_it_fails() {
    let folder = Folder::new();
    let study = "[[table]]\nname = 'p'\ncommand = 'col verify'\nfamily = 'path'\nn = '1..6'\nstrategy = 'pairing'\n\
                 player = 'winner'\n";
    folder.write("study.toml", study);
    folder.run("run study.toml --out out").ok();
    folder.run("report out").ok();
    let page = folder.read("out/report.html");
    assert!(page.contains("“pairing” holds for the winner on 3 of the 6 graphs"));
    assert!(page.contains("“pairing” loses a graph with n = 3 that P2 can win"));
}

#[test]
fn threats_beats_both_other_heuristics_at_equal_depth() {
    for depth in 0..=3 {
        let players = format!("minimax:{depth},minimax:{depth}:cells,minimax:{depth}:threats");
        let summary = run(&format!("connect4 tournament --players {players} --plies 2 --summary")).ok();
        assert_eq!(column(&summary, "games"), ["98"; 6]);
        for row in summary.lines().skip(5).map(|row| row.split(',').collect::<Vec<_>>()) {
            assert!(row[1].ends_with("threats") && row[4].parse::<u32>().unwrap() > row[6].parse().unwrap());
        }
    }
}

#[test]
fn blunders_are_the_moves_that_change_the_solvers_winner() {
    let table =
        run("connect4 tournament --size 5x4 --players perfect,random,greedy --plies 1 --blunders").ok();
    let [games, p1, p2] = ["moves", "p1_blunders", "p2_blunders"].map(|name| column(&table, name));
    let prefixes = games.iter().flat_map(|moves| (1..=moves.len()).map(|ply| format!("{}\n", &moves[..ply])));
    let solved = Folder::new().run_with_input("connect4 solve --size 5x4", prefixes.collect::<String>()).ok();
    let mut winners = column(&solved, "winner").into_iter();
    for (index, moves) in games.iter().enumerate() {
        let winners: Vec<_> = winners.by_ref().take(moves.len()).collect();
        let changes =
            |side| (1..moves.len()).filter(|&k| k % 2 == side && winners[k] != winners[k - 1]).count();
        assert_eq!([&p1[index], &p2[index]], [&changes(0).to_string(), &changes(1).to_string()], "{moves}");
    }
    assert!(p1.iter().chain(&p2).any(|count| count != "0"));
}

#[test]
fn a_tournaments_shards_merge_into_the_same_ratings() {
    let folder = Folder::new();
    for summary in ["", "--summary"] {
        let line = format!("connect4 tournament --players greedy,random,minimax:1 --plies 2 {summary}");
        for shard in 0..2 {
            folder.run(&format!("{line} --shard {shard}/2 -o {shard}.csv")).ok();
        }
        assert_eq!(folder.run("merge 0.csv 1.csv").ok(), folder.run(&format!("{line} --threads 1")).ok());
    }
}
