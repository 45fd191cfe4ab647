//! The Rust API builds the same requests as the command line and a study.

use std::fs;
use std::time::Duration;

use wintable::connect4::{self, Board, Book, Size};
use wintable::tables::{
    ColNodes, ColVerification, ColWinners, Connect4Openings, Connect4Positions, Connect4Tournament, Graphs,
    TableRequest,
};
use wintable::{Cancellation, ErrorKind, Family, Graph, Resources, col};

use crate::support::{ENDLESS, Folder, column};

fn manifest(folder: &Folder, table: &str) -> serde_json::Value {
    serde_json::from_str(&folder.read(&format!("{table}.json"))).unwrap()
}

#[test]
fn a_typed_request_writes_the_table_and_the_manifest_of_its_command() {
    let (folder, size) = (Folder::new(), Size::new(4, 4).unwrap());
    folder.write("moves.txt", "11\n23\n");
    let moves = folder.path("moves.txt");
    let mut positions = Connect4Positions::new(&moves);
    positions.size = Some(size);
    let mut tournament = Connect4Tournament::new(["greedy", "minimax:2"].map(|name| name.parse().unwrap()));
    tournament.size = size;
    let mut counted = TableRequest::new(ColWinners::new(Family::star(4..=9)));
    counted.rows.summary = true;
    let verification = ColVerification::new(Family::cycle(3..=8), col::Strategy::Successor);
    for (request, line, kind) in [
        (counted, "col table star --n 4..9 --summary".to_owned(), "winners"),
        (
            TableRequest::new(verification),
            "col verify cycle --n 3..8 --strategy successor".into(),
            "verification",
        ),
        (TableRequest::new(ColNodes::new(Family::cycle(3..=6))), "col nodes cycle --n 3..6".into(), "nodes"),
        (
            TableRequest::new(Connect4Openings::new(size, 0..=2)),
            "connect4 openings --size 4x4 --plies 0..2".into(),
            "openings",
        ),
        (
            TableRequest::new(positions),
            format!("connect4 solve '{}' --size 4x4", moves.display()),
            "positions",
        ),
        (
            TableRequest::new(tournament),
            "connect4 tournament --players greedy,minimax:2 --size 4x4".into(),
            "tournament",
        ),
    ] {
        request.write(folder.path("typed.csv")).unwrap();
        folder.run(&format!("{line} -o spelt.csv")).ok();
        assert_eq!(folder.read("typed.csv"), folder.read("spelt.csv"));
        let typed = manifest(&folder, "typed.csv");
        assert_eq!(typed, manifest(&folder, "spelt.csv"));
        assert!(line.starts_with(typed["game"].as_str().unwrap()) && typed["kind"] == kind, "{typed}");
    }
}

#[test]
fn a_studys_summary_is_the_same_whether_solved_or_counted_from_its_rows() {
    let folder = Folder::new();
    let request = "command = 'col table random'\nn = '5..7'\np = 'all'\nsamples = 4\n";
    let study =
        format!("[[table]]\nname = 'rows'\n{request}[[table]]\nname = 'sum'\n{request}summary = true\n");
    folder.write("s.toml", study);
    folder.run("run s.toml --out counted").ok();
    folder.run("run s.toml --out solved --only sum").ok();
    for file in ["sum.csv", "sum.csv.json"] {
        assert_eq!(folder.read(&format!("counted/{file}")), folder.read(&format!("solved/{file}")));
    }
}

/// Cancels from another thread until `search` has ended.
fn cancelled<T: std::fmt::Debug>(cancellation: &Cancellation, search: impl FnOnce() -> wintable::Result<T>) {
    let error = std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(100));
            cancellation.cancel();
        });
        search().unwrap_err()
    });
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    cancellation.reset();
}

#[test]
fn another_thread_cancels_a_search_and_the_solver_stays_right() {
    let (cancellation, resources) = (Cancellation::new(), Resources::default().threads(2).memory(64 << 20));
    let solver = col::Solver::new(resources).unwrap().cancelled_by(&cancellation);
    let [hard, easy] = [ENDLESS, "Cs"].map(|text| Graph::from_graph6(text).unwrap());
    cancelled(&cancellation, || solver.value(&col::Position::new(&hard)));
    assert_eq!(solver.value(&col::Position::new(&easy)).unwrap().to_string(), "*");

    let solver = connect4::Solver::new(resources).unwrap().cancelled_by(&cancellation);
    cancelled(&cancellation, || solver.score(&Board::new(Size::new(10, 7).unwrap())));
    assert_eq!(solver.score(&Board::new(Size::new(4, 4).unwrap())).unwrap(), 0);
}

#[test]
fn another_thread_cancels_a_table_which_then_leaves_no_file() {
    let (folder, cancellation) = (Folder::new(), Cancellation::new());
    folder.write("g.g6", format!("{ENDLESS}\n"));
    let mut winners = ColWinners::new(Graphs::files([folder.path("g.g6")]));
    winners.engine = col::Engine::Minimax;
    cancelled(&cancellation, || TableRequest::new(winners).write_until(folder.path("t.csv"), &cancellation));
    assert!(!folder.path("t.csv").exists());
}

#[test]
fn a_book_from_the_library_is_the_commands() {
    let folder = Folder::new();
    folder.run("connect4 openings --size 5x4 --plies 0..2 --exact -o t.csv").ok();
    folder.run("connect4 book t.csv -o spelt.book").ok();
    Book::from_tables([folder.path("t.csv")]).unwrap().save(folder.path("typed.book")).unwrap();
    assert_eq!(fs::read(folder.path("typed.book")).unwrap(), fs::read(folder.path("spelt.book")).unwrap());

    let book = Book::open(folder.path("typed.book")).unwrap();
    let (size, table) = (book.size(), folder.read("t.csv"));
    let solver = connect4::Solver::with_book(Resources::default(), book).unwrap();
    for (moves, score) in column(&table, "moves").iter().zip(column(&table, "score")) {
        assert_eq!(solver.score(&Board::from_moves(size, moves).unwrap()).unwrap().to_string(), score);
    }
}

#[test]
fn a_small_stack_is_enough_for_any_question() {
    let ask = || {
        let solver = col::Solver::new(Resources::default().threads(1)).unwrap();
        for n in [31, 32, 33, 1000] {
            let (star, tree) = (Graph::star(n).unwrap(), Family::tree(n.min(60)).graph().unwrap());
            let value = solver.value(&col::Position::new(&star)).unwrap();
            assert_eq!(value.to_string(), if n % 2 == 0 { "*" } else { "0" });
            let start = col::Position::new(&tree);
            let moves = solver.winning_moves(&start).unwrap();
            assert_eq!(moves.is_empty(), solver.winner(&start).unwrap() != start.to_move());
        }
        let solver = connect4::Solver::new(Resources::default().threads(1)).unwrap();
        assert_eq!(solver.score(&Board::new(Size::new(5, 4).unwrap())).unwrap(), 0);
        let hurried = connect4::Solver::new(Resources::default().timeout(Duration::from_millis(5))).unwrap();
        assert!(hurried.score(&Board::new(Size::new(10, 10).unwrap())).is_err());
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(ask).unwrap().join().unwrap();
}
