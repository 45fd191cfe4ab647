use std::collections::HashSet;
use std::io::Cursor;

use wintable_base::{Player, Random};
use wintable_connect4::notation::{format_moves, parse_moves};

use super::*;

fn read(text: &str) -> Result<Board> {
    board(&Document::new("file", text.into(), Some(1), &Default::default()), None)
}

fn random_game(random: &mut Random, size: Size) -> (Vec<usize>, Board) {
    let (mut moves, mut board) = (Vec::new(), Board::new(size));
    for _ in 0..random.below(size.cells() + 1) {
        let open: Vec<_> = board.valid_moves().collect();
        // Games that end only when they must are the longest, and the hardest to retrace.
        let quiet: Vec<_> =
            open.iter().copied().filter(|&column| board.after(column).result().is_none()).collect();
        let choices = if quiet.is_empty() { open } else { quiet };
        let Some(&column) = choices.get(random.below(choices.len().max(1))) else { break };
        moves.push(column);
        board = board.after(column);
    }
    (moves, board)
}

/// A way to write a board: the symbols of empty, P1 and P2, and what stands around them.
struct Dress {
    symbols: [&'static str; 3],
    row: [&'static str; 3],
    whole: [&'static str; 3],
}

impl Dress {
    fn of(&self, board: &Board) -> String {
        let wrap = |[before, between, after]: [&str; 3], parts: Vec<String>| {
            format!("{before}{}{after}", parts.join(between))
        };
        let cell =
            |column, row| self.symbols[board.cell(column, row).map_or(0, |owner| owner as usize + 1)].into();
        let row = |row| wrap(self.row, (0..board.size().width()).map(|column| cell(column, row)).collect());
        wrap(self.whole, (0..board.size().height()).rev().map(row).collect())
    }
}

#[test]
fn a_board_is_read_in_every_dress() {
    const LINES: [&str; 3] = ["", "\n", "\n"];
    let dresses = [
        (["0", "1", "2"], ["[", ", ", "]"], ["board = np.array([", ",\n", "])"]),
        (["0.", "1.", "-1."], ["[", " ", "]"], ["[", "\n ", "]"]),
        (["null", "\"X\"", "\"O\""], ["[", ",", "]"], ["{\"board\": [", ",", "]}"]),
        (["0", "1", "2"], ["[", ", ", "]"], ["The board:\n```\n[", ",\n", "]\n```"]),
        (["0E+00", "1E+00", "2E+00"], ["", ",", ""], LINES),
        ([" ", "X", "O"], ["[", "][", "]"], LINES),
        (["' '", "'x'", "'o'"], ["[", ", ", "]"], LINES),
        ([".", "X", "O"], ["\"", "", "\""], ["[", ",", "]"]),
        (["0", "1", "2"], ["", ",", ""], LINES),
        (["0", "1", "2"], ["", "", ""], ["Position 12\n\n", "\n", "\nP1 to move\n"]),
        (["0", "1", "2"], ["", ";", ""], ["Title;;;\n", "\n", "\n;;;"]),
        (["\"0\"", "\"1\"", "\"2\""], ["", "\t", ""], LINES),
        (["", "X", "O"], ["", ",", ""], LINES),
        (["-", "R", "Y"], ["", " ", " "], LINES),
        ([".", "x", "o"], ["  ", "", ""], ["", "\n\n", ""]),
        ([".", "X", "O"], ["| ", " ", " |"], ["+-----+\n", "\n", "\n+-----+"]),
        ([" ", "X", "O"], ["│ ", " │ ", " │"], ["┌───┬───┐\n", "\n├───┼───┤\n", "\n└───┴───┘"]),
        ([" ", "X", "O"], ["|", "|", "|"], ["", "\n", "\n---------"]),
        (["⚪\u{fe0f}", "🔴", "🟡"], ["", "", ""], LINES),
    ];
    let mut random = Random::new("dresses");
    for (symbols, row, whole) in dresses {
        for (width, height) in [(7, 6), (4, 4), (5, 9), (12, 4), (8, 7)].repeat(12) {
            let (_, board) = random_game(&mut random, Size::new(width, height).unwrap());
            let text = Dress { symbols, row, whole }.of(&board);
            assert_eq!(read(&text).map_err(|error| error.to_string()), Ok(board), "in\n{text}");
        }
    }
}

#[test]
fn our_own_drawings_are_read_back() {
    let mut random = Random::new("drawings");
    for (width, zero_based) in [(7, false), (7, true), (12, false), (4, true)] {
        let (_, board) = random_game(&mut random, Size::new(width, 6).unwrap());
        assert_eq!(read(&wintable_drawing::connect4::text(&board, zero_based, false)).unwrap(), board);
    }
}

#[test]
fn labels_are_no_cells() {
    let expected = Board::from_moves(Size::new(4, 4).unwrap(), "223").unwrap();
    for text in [
        ",0,1,2,3\n0,0,0,0,0\n1,0,0,0,0\n2,0,2,0,0\n3,0,1,1,0\n",
        "4 . . . .\n3 . . . .\n2 . O . .\n1 . X X .\n  a b c d\n",
        "4 |   |   |   |   |\n3 |   |   |   |   |\n2 |   | O |   |   |\n1 |   | X | X |   |\n",
        "1\u{fe0f}\u{20e3}2\u{fe0f}\u{20e3}3\u{fe0f}\u{20e3}4\u{fe0f}\u{20e3}\n⚫⚫⚫⚫\n⚫⚫⚫⚫\n⚫🟡⚫⚫\n⚫🔴🔴⚫\n",
        "c1,c2,c3,c4\n0,0,0,0\n0,0,0,0\n0,2,0,0\n0,1,1,0\n",
    ] {
        assert_eq!(read(text).map_err(|error| error.to_string()), Ok(expected), "in\n{text}");
    }
    let uci = format!("a1,a2,a3\n{}x,o{},win\n", "b,".repeat(18), ",b".repeat(22));
    assert_eq!(read(&uci).unwrap(), Board::from_moves(Size::default(), "44").unwrap());
}

#[test]
fn a_faulty_board_is_refused_with_its_reason() {
    for (text, words) in [
        ("", "no board"),
        ("..q.\n....\n.XO.\n", "line 1: 'q' is no cell"),
        ("#REF!,0,0,0\n0,0,0,0\n0,1,2,0\n", "line 1: '#ref!' is no cell"),
        ("....\nwhat\n.XO.\n", "line 2"),
        ("....\n.X0.\n", "both '.' and '0'"),
        ("....\n.RB.\n", "both '.' and 'b'"),
        ("....\n....\n....\n....\n\n....\n....\n....\n.X..\n", "line 6: a second board"),
        (&["0"; 41].join(","), "has 42 cells, and this one has 41"),
        (".XO.\n....\n....\n", "bottom row first"),
        ("....\nXO..\n....\n", "column by column"),
        ("[[[0,0],[0,0]],[[1,0],[0,1]]]", "planes"),
        ("X...\n....\n", "floats in column 1"),
        ("....\nO...\n", "P1 has 0 tokens and P2 has 1"),
        ("X...\nO...\n", "P2 moved last, but has no token on top"),
        ("O...\nX...\nX...\nO...\n", "in no order"),
        ("OOOO\nXXXX\n", "both players"),
        ("OOO..\nXXXXO\n", "P2 moved after P1 had won"),
        ("OOOX.\nXXXXO\n", "went on after P1"),
    ] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.contains(words), "{error} in\n{text}");
    }
    let document = Document::new("file", "....\n.X..\n".into(), Some(1), &Default::default());
    assert!(
        board(&document, Some(Size::default()))
            .unwrap_err()
            .to_string()
            .contains("is 4x2, but --size is 7x6")
    );
}

#[test]
fn exactly_the_boards_that_games_reach_are_accepted() {
    for size in [Size::new(4, 3).unwrap(), Size::new(2, 6).unwrap(), Size::new(5, 2).unwrap()] {
        let (mut reached, mut open) = (HashSet::new(), vec![Board::new(size)]);
        while let Some(board) = open.pop() {
            if reached.insert(board) {
                open.extend(board.valid_moves().map(|column| board.after(column)));
            }
        }
        // A column is a number whose top bit marks its height, with its tokens in the bits below.
        let kinds = (2usize << size.height()) - 1;
        for code in 0..kinds.pow(size.width() as u32) {
            let mut tokens = [0; 2];
            for column in 0..size.width() {
                let stack = code / kinds.pow(column as u32) % kinds + 1;
                (0..stack.ilog2() as usize).for_each(|row| tokens[stack >> row & 1] |= size.bit(column, row));
            }
            let board = Board::from_bits(size, tokens);
            assert_eq!(reach::legal_board(size, tokens).is_ok(), reached.contains(&board), "{board:?}");
        }
    }
}

#[test]
fn long_games_on_the_largest_boards_are_retraced_within_the_limit() {
    let mut random = Random::new("large boards");
    for (width, height) in [(12, 9), (8, 15), (10, 11)].repeat(100) {
        let (moves, board) = random_game(&mut random, Size::new(width, height).unwrap());
        let tokens = [Player::P1, Player::P2].map(|player| board.bits(player));
        assert!(reach::legal_board(board.size(), tokens).is_ok(), "{}", format_moves(&moves, false));
        for zero_based in [false, true] {
            assert_eq!(parse_moves(&format_moves(&moves, zero_based), zero_based).unwrap(), moves);
        }
    }
}

fn records(text: &str, options: PositionOptions) -> Records<Position> {
    let text = Text::new("file", Cursor::new(text.to_owned()), &Default::default()).unwrap();
    position_records(text, options).unwrap()
}

/// Each text gives these move strings, or after `!` an error that holds those words.
#[track_caller]
fn check_positions(options: PositionOptions, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let positions = records(text, options).without_rows();
        let found = positions.map(|position| position.map(|(moves, _)| moves)).collect::<Result<Vec<_>>>();
        match (found, expected.strip_prefix('!')) {
            (Ok(found), None) => assert_eq!(found.join("|"), expected, "in {text:?}"),
            (Err(error), Some(words)) => assert!(error.to_string().contains(words), "{error} in {text:?}"),
            (found, _) => panic!("{found:?} in {text:?}"),
        }
    }
}

#[test]
fn move_lists_in_their_usual_forms() {
    let plain = PositionOptions::default();
    check_positions(
        plain,
        &[
            (
                "4453\n\n# note\n4,4,5,3\n4, 4, 5, 3\n[4, 4, 5, 3]\n\"4453\";\n-\n",
                "4453|4453|4453|4453|4453|",
            ),
            (
                "4453 -2\n4453\t18\n4453,-2\n44,-2\n4 0\n4 -1\n12 3\n4,4,5 2\n4453 # note",
                "4453|4453|4453|44|4|4|12|445|4453",
            ),
            ("Our games\nName;Moves\na;44\nb;4453.0\nc;-\n", "44|4453|"),
            ("moves score\n44 1\n", "44"),
            ("44\n4 4\n", "!line 2: '4 4' can be two moves"),
            ("4 4 5\n", "!--spaced"),
            ("4403\n", "!--zero-based"),
            ("48\n", "!move 2 (column 8): the board has only 7 columns"),
            ("4444444\n", "!move 7 (column 4): the column is full"),
            ("12121212\n", "!move 8 (column 2): the game is over"),
            ("44x\n", "!move 3"),
            ("My games\n44\n", "!start a title with #"),
            ("12345671234567100\n", "!a spreadsheet has rounded"),
            ("4,,5\n", "!move 2"),
            ("moves\n2.12344E+11\n", "!a spreadsheet has rounded"),
        ],
    );
    check_positions(
        PositionOptions { spaced: true, ..plain },
        &[("4 4\n4 4 5 3\n", "44|4453"), ("4453 2\n", "!move 1")],
    );
    check_positions(PositionOptions { pons: true, ..plain }, &[("\n4 4\n44 1 2 3\n", "|4|44")]);
    let size = Some(Size::new(12, 4).unwrap());
    check_positions(
        PositionOptions { size, ..plain },
        &[("aC\n10,12\n", "ac|ac"), ("board_size,moves\n7x6,4\n", "!--size is 12x4")],
    );
    let zero_based = PositionOptions { zero_based: true, ..plain };
    check_positions(
        zero_based,
        &[("306\n", "417"), ("moves\n30\n", "41"), ("board_size,moves\n7x6,4\n", "4"), ("7\n", "!from 0")],
    );
}

#[test]
fn a_board_a_line_is_read_in_every_form() {
    let mut random = Random::new("board a line");
    let size = Size::default();
    let named =
        Vec::from_iter(('a'..='g').flat_map(|c| (1..=6).map(move |row| format!("{c}{row}")))).join(",");
    let numbered = Vec::from_iter((1..=42).map(|cell| format!("pos_{cell:02}"))).join(",");
    for _ in 0..40 {
        let (_, board) = random_game(&mut random, size);
        let dress = |symbols, row, whole| Dress { symbols, row, whole }.of(&board);
        let flat = dress(["0", "1", "2"], ["", ",", ""], ["", ",", ""]);
        let signed = dress(["0.0", "1.0", "-1.0"], ["", ",", ""], ["", ",", ""]);
        let matrix = dress(["0", "1", "2"], ["[", ", ", "]"], ["[", ", ", "]"]);
        let letter =
            |cell: usize| board.cell(cell / 6, cell % 6).map_or("b", |owner| ["x", "o"][owner as usize]);
        let uci = Vec::from_iter((0..42).map(letter)).join(",");
        for text in [
            format!("[{flat}]"),
            format!("{flat},-1"),
            format!("[{flat}] 4"),
            format!("{},-4", flat.replace(',', "")),
            flat.replace(',', ""),
            flat.replace(',', " "),
            matrix.clone(),
            dress([".", "X", "O"], ["", "", ""], ["", "/", ""]),
            format!("{uci},win"),
            format!("id,{named},class\n7,{uci},win"),
            format!("{numbered},winner\n{signed},1.0"),
            format!("id,board\n7,\"[{flat}]\""),
            format!("{{\"board\": [{flat}], \"score\": 3}}"),
            format!("{{\"id\": 7, \"board\": {matrix}}}"),
        ] {
            let found = records(&text, PositionOptions::default()).without_rows().collect::<Result<Vec<_>>>();
            let found = found.unwrap_or_else(|error| panic!("{error} in {text}"));
            assert_eq!(Vec::from_iter(found.iter().map(|position| position.1)), [board], "{text}");
            assert_eq!(Board::from_moves(size, &found[0].0).unwrap(), board, "{text}");
        }
    }
}

#[test]
fn a_row_keeps_its_other_cells() {
    let uci = format!("x{},draw", ",b".repeat(41));
    for (text, column, cell) in [
        ("Game ID,moves\n\"a,1\",44\n", "game_id", "a,1"),
        ("{\"moves\": [4, 4], \"note\": null}\n", "note", ""),
        (&uci, "class", "draw"),
    ] {
        let mut records = records(text, PositionOptions::default());
        assert!(records.has_column(column), "{text}");
        assert_eq!(records.items.next().unwrap().unwrap().1.unwrap().get(column), Some(cell));
    }
}

#[test]
fn a_row_is_one_position_or_is_refused() {
    let one_token = format!("[{}1]", "0,".repeat(41));
    check_positions(
        PositionOptions::default(),
        &[
            ("game,moves\n1,44\n2,\n", "!line 3: the row's position is empty"),
            ("game,moves,note\n-,-,\n", "!a row of units"),
            ("moves,note\n\"4,453\",a\n", "!grouped '4,453' in thousands"),
            ("moves,note\n44,\"two\nlines\"\n45,a\n", "44|45"),
            ("moves,note\n44,\"a\n45,b\n46,c\"\n", "!line 2: a quote is never closed"),
            ("moves\n44\n\"\"\n", "!line 3: the row's position is empty"),
            ("name,a1,a2,b1,b2\nx,,,,\n", "!position is empty"),
            ("[{\"moves\": 44}]", "!an object a line"),
            ("{\"moves\": null}", "!position is empty"),
            ("{\"id\": 1}", "!neither \"moves\" nor \"board\""),
            ("{\"moves\": \"44\"", "!cut off"),
            (&format!("44\no{}", ",b".repeat(41)), "!line 2: no legal game reaches this board"),
            (&format!("x{}", ",b".repeat(40)), "!has 42 cells, and this one has 41"),
            (&format!("{{\"board\": {one_token}, \"moves\": 1}}"), "!do not lead to the row's board"),
            (&format!("{{\"board\": {one_token}, \"mark\": 1}}"), "!P2 is to move"),
        ],
    );
}

#[test]
fn a_lone_move_may_have_two_digits() {
    let wide = PositionOptions { size: Size::new(12, 4).ok(), ..Default::default() };
    check_positions(wide, &[("11\n[11]\n", "11|b")]);
    check_positions(
        PositionOptions { spaced: true, ..wide },
        &[("11\n11 1\n", "b|b1"), ("moves\n12\n", "c")],
    );
}

#[test]
fn a_game_with_a_zero_is_skipped_only_in_a_list_that_counts_from_one() {
    for (text, skippable) in
        [("33\n303\n45\n", false), ("37\n303\n", true), ("303\n37\n", true), ("33\n3x\n", true)]
    {
        let error = records(text, PositionOptions::default()).items.find_map(Result::err).unwrap();
        assert_eq!(error.is_skippable(), skippable, "{error} in {text:?}");
    }
}
