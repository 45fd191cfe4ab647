//! `connect4 book`, `--book` and `--no-book`.

use crate::support::{Folder, column, fixture, run};

fn nodes(table: &str) -> u64 {
    column(table, "nodes").iter().map(|nodes| nodes.parse::<u64>().unwrap()).sum()
}

fn folder_with_book() -> Folder {
    let folder = Folder::new();
    folder.run("connect4 book --size 5x4 --plies 2 -o a.book").ok();
    folder
}

#[test]
fn solving_and_compiling_give_the_same_book() {
    let folder = folder_with_book();
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    folder.run("connect4 openings --size 5x4 --plies 0..2 -o winners.csv").ok();
    folder.run("connect4 openings --size 5x4 --plies 0..2 --exact -o scores.csv.gz").ok();
    folder.run("connect4 book winners.csv scores.csv.gz -o b.book").ok();
    let sample = std::fs::read(fixture("connect4-solver/5x4-v1.book")).unwrap();
    assert_eq!(std::fs::read(folder.path("a.book")).unwrap(), sample);
    assert_eq!(std::fs::read(folder.path("b.book")).unwrap(), sample);
}

#[test]
fn making_a_book_keeps_the_ceiling_and_the_solved_work() {
    let (folder, small) = (Folder::new(), "--threads 1 --memory 25M");
    let cause = "too many positions to fit";
    folder.run("connect4 openings --size 5x4 --plies 0..12 --fold-mirrors -o many.csv").ok();
    folder.run(&format!("connect4 book many.csv {small} -o a.book")).refused(cause);
    // The last ply is small, and the plies that follow from it are not.
    let stopped = folder.run(&format!("connect4 book --size 4x5 --plies 20 {small} -o b.book"));
    assert!(stopped.stderr.contains("4x5-ply-20.csv in place of"), "{stopped:?}");
    stopped.refused(cause);
    assert!(!folder.path("a.book").exists() && !folder.path("b.book").exists());
    folder.run("connect4 book b.book.work/4x5-ply-20.csv --memory 128M -o b.book").ok();
}

#[test]
fn a_book_spares_the_search_and_changes_no_row() {
    let (folder, request) = (folder_with_book(), "connect4 openings --size 5x4 --exact --plies");
    let table = |rest: &str| folder.run(&format!("{request} {rest}")).ok();
    assert_eq!(table("0..3 --book a.book"), table("0..3"));
    assert_eq!(nodes(&table("0..2 --stats --book a.book")), 0);
    assert!(nodes(&table("0..2 --stats --no-book")) > 0);
}

#[test]
fn tables_use_the_built_in_book_only_on_request() {
    let solve = |flag: &str| {
        nodes(&Folder::new().run_with_input(&format!("connect4 solve --stats {flag}"), "444444").ok())
    };
    assert_eq!(solve("--book"), 0);
    assert!(solve("") > 0);
}

#[test]
fn run_hands_its_book_to_the_connect4_tables() {
    let folder = folder_with_book();
    folder.write(
        "study.toml",
        "version = 1\n\
         [[table]]\nname = 'a'\ncommand = 'connect4 openings'\nsize = '5x4'\nplies = 1\nstats = true\n\
         [[table]]\nname = 'b'\ncommand = 'col table'\nfamily = 'cycle'\nn = 3\n",
    );
    folder.run("run study.toml --book a.book").ok();
    assert_eq!(nodes(&folder.read("results/a.csv")), 0);
}

#[test]
fn the_built_in_book_has_the_published_counts() {
    let published = std::fs::read_to_string(fixture("connect4-solver/ply-counts.csv")).unwrap();
    let summary = run("connect4 openings --plies 0..8 --summary --book").ok();
    for name in ["positions", "p1_wins", "draws", "p2_wins"] {
        assert_eq!(column(&summary, name), column(&published, name)[..9]);
    }
}

#[test]
fn the_built_in_book_is_whole_and_has_the_scores_of_a_search() {
    let book = concat!(env!("CARGO_MANIFEST_DIR"), "/data/7x6.book");
    let folder = Folder::new();
    folder.write("copy.book", std::fs::read(book).unwrap());
    let scores =
        |flag: &str| folder.run(&format!("connect4 sample --plies 9..12 --count 120 --exact {flag}")).ok();
    assert_eq!(nodes(&scores("--book --stats")), 0);
    assert_eq!(scores("--book"), scores("--no-book"));
    assert_eq!(scores("--book"), scores("--book copy.book"));
}

#[test]
fn analysis_has_the_built_in_book_unless_it_is_turned_off() {
    let analysis = |moves: &str| run(&format!("connect4 analyse {moves} --json")).ok();
    assert!(analysis("-").contains(r#""move_scores":[-2,-1,0,1,0,-1,-2]"#));
    assert_eq!(analysis("212343644557 --no-book"), analysis("212343644557"));
}

#[test]
fn wrong_books_are_refused() {
    let folder = folder_with_book();
    let mut bytes = std::fs::read(folder.path("a.book")).unwrap();
    bytes[20] ^= 1;
    folder.write("damaged.book", bytes);
    folder.write("list.txt", "4453\n");
    let commands = [
        "analyse",
        "play --p1 perfect --p2 perfect",
        "openings --plies 0",
        "solve",
        "tournament --players perfect,greedy",
    ];
    for command in commands {
        let with = |book: &str| folder.run(&format!("connect4 {command} --book {book}"));
        with("a.book").refused("a.book is a book for 5x4, but the board is 7x6");
        with("damaged.book --size 5x4").refused("damaged.book: the book is damaged");
        with("list.txt").refused("list.txt: this is no opening book");
        with("missing.book").refused("cannot read missing.book");
        with("a.book --no-book").refused("cannot be used with");
    }
    folder.run("connect4 openings --size 5x4 --plies 0 --book a.book -o a.book").refused("both an input");
}

#[test]
fn tables_that_make_no_book_are_refused() {
    let (folder, header) = (Folder::new(), "board_size,moves,to_move,winner,score\n");
    for (rows, cause) in [
        ("5x4,1,P2,draw,0\n5x4,5,P2,P1,-1\n", "t.csv, line 3: this result is impossible, or contradicts"),
        ("5x4,1,P2,draw,1\n", "contradicts"),
        ("5x4,1,P2,P2,99\n", "impossible"),
        ("5x4,1,P2,P2,x\n", "'x' is no score"),
        ("5x4,1,P2,me,\n", "'me' is no winner"),
        ("5x4,1,P2,draw,0\n4x4,1,P2,draw,0\n", "one board size"),
        ("5x4,1,P2,unknown,\n", "no solved position"),
    ] {
        folder.write("t.csv", format!("{header}{rows}"));
        folder.run("connect4 book t.csv -o a.book").refused(cause);
    }
    folder.run("connect4 tournament --size 5x4 --players greedy,random -o t.csv").ok();
    folder.run("connect4 book t.csv -o a.book").refused("needs the rows of");
    assert!(!folder.path("a.book").exists());
}

#[test]
fn the_built_in_scores_follow_from_each_other() {
    // A book of ply 6 alone makes the search derive every earlier score.
    let folder = Folder::new();
    folder.run("connect4 openings --plies 6 --exact --book -o last.csv").ok();
    folder.run("connect4 book last.csv -o last.book").ok();
    let scores =
        |book: &str| folder.run(&format!("connect4 openings --plies 0..5 --exact --book {book}")).ok();
    assert!(scores("last.book") == scores(""));
}
