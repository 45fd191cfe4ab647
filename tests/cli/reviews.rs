//! `connect4 review`, and the review at the end of `connect4 play`.

use serde_json::Value as Json;
use wintable::Resources;
use wintable::connect4::{Book, Size, Solver, Verdict};
use wintable::tables::{Connect4Review, TableRequest};

use crate::support::{AT_ONCE, Finished, Folder, column, run};

fn review(flags: &str, games: &str) -> Finished {
    Folder::new().run_with_input(&format!("connect4 review {flags}"), games)
}

/// A folder with `games.csv`, a tournament on 5x4.
fn tournament() -> Folder {
    let folder = Folder::new();
    folder.run("connect4 tournament --size 5x4 --players perfect,random,greedy --plies 1 --blunders -o games.csv").ok();
    folder
}

#[test]
fn each_row_agrees_with_solving_its_position_and_the_mistakes_are_a_tournaments_blunders() {
    let folder = tournament();
    let (games, table) = (folder.read("games.csv"), folder.run("connect4 review games.csv --positions").ok());
    let solved =
        folder.run_with_input("connect4 solve --exact --best-moves --move-scores", table.clone()).ok();
    assert_eq!(column(&table, "best_score"), column(&solved, "score"));
    assert_eq!(column(&table, "best_moves"), column(&solved, "best_moves"));
    assert_eq!(column(&table, "player"), column(&solved, "to_move"));
    let (played, scores) =
        (column(&table, "move"), [1, 2, 3, 4, 5].map(|c| column(&solved, &format!("score_{c}"))));
    let expected =
        played.iter().enumerate().map(|(row, c)| scores[c.parse::<usize>().unwrap() - 1][row].clone());
    assert_eq!(column(&table, "move_score"), expected.collect::<Vec<_>>());
    assert_eq!(played.concat(), column(&games, "moves").concat());

    // The blunders leave out the opening move, which is given.
    let mistakes = column(&folder.run("connect4 review games.csv --summary --where ply>0").ok(), "mistakes");
    let blunders = column(&games, "p1_blunders").into_iter().zip(column(&games, "p2_blunders"));
    assert_eq!(mistakes, blunders.flat_map(<[_; 2]>::from).collect::<Vec<_>>());
    assert!(mistakes.iter().any(|count| count != "0"));
}

#[test]
fn a_review_is_the_same_from_shards_threads_proofs_a_study_and_the_library() {
    let folder = tournament();
    for flags in ["--keep p1,p2", "--summary --by player,verdict --smallest", "--where verdict=mistake"] {
        let line = format!("connect4 review games.csv {flags}");
        for shard in 0..3 {
            folder.run(&format!("{line} --shard {shard}/3 -o {shard}.csv --restart")).ok();
        }
        assert_eq!(
            folder.run("merge 2.csv 0.csv 1.csv").ok(),
            folder.run(&format!("{line} --threads 1")).ok()
        );
    }
    let table = folder.run("connect4 review games.csv").ok();
    assert_eq!(folder.run("connect4 review games.csv --prove").ok(), table);
    TableRequest::new(Connect4Review::new(folder.path("games.csv")))
        .write(folder.path("library.csv"))
        .unwrap();
    assert_eq!(folder.read("library.csv"), table);

    let study = "[[table]]\nname = 'r'\ncommand = 'connect4 review'\nfile = 'games.csv'\npositions = true\n\
                 claim = 'Nobody errs'\nexpect = ['verdict!=mistake']\n";
    folder.write("study.toml", study);
    let finished = folder.run("run study.toml --out out");
    assert!((finished.stdout + &finished.stderr).contains("CONTRADICTED: Nobody errs"));
    assert_eq!(column(&folder.read("out/r.csv"), "verdict"), column(&table, "verdict"));
}

#[test]
fn games_are_read_as_positions_are_but_boards_are_refused() {
    let table = review("--size 5x4", "3324\n").ok();
    assert!(table.starts_with("game,ply,player,move,best_score,move_score,best_moves,verdict\n0,0,P1,3,"));
    for (flags, games) in [
        ("--size 5x4 --zero-based", "2213\n"),
        ("--size 5x4 --spaced", "3 3 2 4\n"),
        ("", "board_size,moves\r\n5x4,3324\r\n"),
        ("--size 5x4 --moves-column partie", "{\"partie\": [3, 3, 2, 4]}\n"),
    ] {
        assert_eq!(review(flags, games).ok(), table, "{games}");
    }
    assert_eq!(column(&review("--size 11x1", "ab\n").ok(), "move"), ["10", "11"]);
    assert_eq!(
        column(&review("--size 5x4 --skip-invalid", "3\n-\n9\n33\n").exits(3), "game"),
        ["0", "3", "3"]
    );

    assert!(review("--size 5x4", "3\n-\n").stderr.contains("game 1 has no moves"));

    let board = "[[0,0,0,0],[0,0,0,0],[0,0,0,0],[1,2,1,0]]";
    for games in
        [format!("{board}\n"), format!("{{\"board\": {board}}}\n"), format!("id,board\n7,\"{board}\"\n")]
    {
        Folder::new().run_with_input("connect4 solve --size 4x4", games.clone()).ok();
        review("--size 4x4", &games).refused("in which order");
    }
    review("", "4\n12121212\n").refused("line 2: move 8");
    review("", "4 3\n").refused("or remove the score");
}

#[test]
fn a_changed_game_is_reviewed_again() {
    let folder = Folder::new();
    for (games, numbers) in [("33\n", ["0", "0"]), ("3\n3\n", ["0", "1"]), ("-\n33\n", ["1", "1"])] {
        folder.write("games.txt", games);
        folder.run("connect4 review games.txt --size 5x4 -o r.csv").ok();
        assert_eq!(column(&folder.read("r.csv"), "game"), numbers);
    }
}

#[test]
fn a_move_out_of_time_is_unknown_in_any_format() {
    let folder = Folder::new();
    folder.write("game.txt", "1212121\n");
    let line = format!("connect4 review game.txt --size 9x7 {AT_ONCE}");
    let table = folder.run(&line).exits(3);
    assert!(table.contains("\n0,0,P1,1,,,,unknown\n"), "{table}");
    folder.run(&format!("{line} -o r.parquet")).exits(3);
    assert!(folder.run("merge r.parquet").stdout.contains("\n0,0,P1,1,,,,unknown\n"));
    assert_ne!(column(&folder.run(&format!("{line} --summary")).exits(3), "unknown")[0], "0");
}

#[test]
fn the_library_judges_a_game_as_the_command_does() {
    let (solver, game) =
        (Solver::with_book(Resources::default(), Book::built_in().unwrap()).unwrap(), "4455673");
    let (moves, table) = (solver.review(Size::default(), game).unwrap(), review("--book", game).ok());
    assert_eq!(column(&table, "verdict"), moves.iter().map(|it| it.verdict().name()).collect::<Vec<_>>());
    assert_eq!(
        column(&table, "move_score"),
        moves.iter().map(|it| it.move_score.to_string()).collect::<Vec<_>>()
    );
    assert!(moves.iter().any(|it| it.verdict() == Verdict::Mistake));
    assert!(solver.review(Size::default(), "4444444").unwrap_err().to_string().contains("move 7"));
}

#[test]
fn play_offers_a_review_and_gives_one_on_request() {
    let line = "connect4 play --size 5x4 --p1 random --p2 greedy";
    let plain = run(&format!("{line} --zero-based"));
    let offer = plain.stderr.trim_end().strip_prefix("To review the game: echo ").unwrap();
    let (moves, flags) = offer.split_once(" | wintable connect4 review").unwrap();
    let table = review(flags, moves).ok();
    let mistakes = column(&table, "verdict").iter().filter(|&verdict| verdict == "mistake").count();

    let text = run(&format!("{line} --zero-based --review")).ok();
    assert!(mistakes > 0 && text.starts_with(&plain.stdout));
    assert_eq!(text.matches(" becomes a ").count(), mistakes);

    let game: Json = serde_json::from_str(&run(&format!("{line} --review --json")).ok()).unwrap();
    for key in ["ply", "player", "move", "best_score", "move_score", "verdict"] {
        let cells =
            game["review"].as_array().unwrap().iter().map(|row| row[key].to_string().replace('"', ""));
        assert_eq!(cells.collect::<Vec<_>>(), column(&table, key));
    }
    assert_eq!(run(&format!("{line} --json")).stderr, "");
}

#[test]
fn the_review_of_a_game_out_of_reach_says_so() {
    let line = format!("connect4 play --size 9x7 --p1 human --p2 human --review {AT_ONCE}");
    let text = Folder::new().run_with_input(&line, "5\n5\n").exits(3);
    assert!(text.contains("Up to move 2, the game was too hard to solve in time"), "{text}");
}
