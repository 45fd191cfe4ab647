//! Lists and tables of positions.

use std::io::{Cursor, Read};

use super::*;

fn open(text: &str, options: PositionOptions, notices: &Notices) -> Result<Records<Position>> {
    position_records(Text::new("file", Cursor::new(text.to_owned()), notices)?, options)
}

fn records(text: &str, options: PositionOptions) -> Records<Position> {
    open(text, options, &Default::default()).unwrap()
}

/// Each text gives these move strings, or after `!` an error that holds those words.
#[track_caller]
fn check_positions(options: PositionOptions, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let positions = open(text, options.clone(), &Default::default()).map(Records::without_rows);
        let found = positions.and_then(|all| all.map(|position| Ok(position?.0)).collect::<Result<Vec<_>>>());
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
        plain.clone(),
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
            ("My games, 2024\n44\n", "44"),
            ("My moves\n44\n", "44"),
            ("44\nMy games\n", "!a note starts with #"),
            ("Columns count from 0\n44\n", "!line 1"),
            ("Games, moves, results\nid,moves\n1,44\n", "44"),
            ("4-4-5\n\"445\",\"-2\"\n\"4,4\",2\n", "445|445|44"),
            ("4453.0,−2\n4.453E+03,(2)\n4.453;2-\n(4, 4)\n", "4453|4453|4453|44"),
            ("4453,2\n,4\n", "!line 2: the row's position is empty"),
            ("Game 4453\n44\n", "!line 1"),
            ("12345671234567100\n", "!a spreadsheet has rounded"),
            ("4,,5\n", "!move 2"),
            ("moves\n2.12344E+11\n", "!a spreadsheet has rounded"),
        ],
    );
    check_positions(
        PositionOptions { spaced: true, ..plain.clone() },
        &[("4 4\n4 4 5 3\n", "44|4453"), ("4453 2\n", "!move 1")],
    );
    check_positions(PositionOptions { pons: true, ..plain.clone() }, &[("\n4 4\n44 1 2 3\n", "|4|44")]);
    let size = Some(Size::new(12, 4).unwrap());
    check_positions(
        PositionOptions { size, ..plain.clone() },
        &[("aC\n10,12\n", "ac|ac"), ("board_size,moves\n7x6,4\n", "!--size is 12x4")],
    );
    let zero_based = PositionOptions { zero_based: true, ..plain.clone() };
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
            format!("game 7,{uci},a win,4"),
            format!("[{}]", dress(["-1", "0", "1"], ["", ",", ""], ["", ",", ""])),
            dress([".", "R", "J"], ["", "", ""], ["", "/", ""]),
            dress([".", "X", "#"], ["", "", ""], ["", "", ""]),
            dress(["0", "1", "2"], ["[", ", ", "]"], ["[", ",\n", "]"]),
            format!("[{matrix}]"),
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
            (
                "moves\n\"4,453\"\n4.453\n4.453E+03\n'4453\n=\"4453\"\n４４５３\n",
                "4453|4453|4453|4453|4453|4453",
            ),
            ("moves\n\"1,234,567,123,456,700\"\n", "!in thousands"),
            ("moves\n\"555,515,326,735,211,373,263\"\n", "555515326735211373263"),
            ("moves\n1.234567123456712448e+18\n", "!a spreadsheet has rounded"),
            ("12,345\n", "!grouped '12,345' in thousands"),
            ("moves,note\n44,\"two\nlines\"\n45,a\n", "44|45"),
            ("moves,note\n44,\"a\n45,b\n46,c\"\n", "!line 2: a quote is never closed"),
            ("moves\n44\n\"\"\n", "!line 3: the row's position is empty"),
            ("name,a1,a2,b1,b2\nx,,,,\n", "!position is empty"),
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
    check_positions(wide.clone(), &[("11\n[11]\n", "11|b")]);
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

fn notices_of(text: &str) -> String {
    with_notices(|notices| open(text, PositionOptions::default(), notices).unwrap().items.count()).1
}

#[test]
fn columns_may_be_letters() {
    check_positions(
        PositionOptions::default(),
        &[
            ("ddec\nDDEC 2\nd d e c\nd,d,e,c\n['d', 'd', 'e', 'c']\n", "4453|4453|4453|4453|4453"),
            ("d1 d2 e1 c1\n1. d1 d2 2. e1 c1\nd1d2e1c1,-2\n", "4453|4453|4453"),
            ("id,moves\n1,-\n2,ddec\n", "|4453"),
            ("{\"moves\": [\"d\", \"e\"]}", "45"),
            ("d1 d3\n", "!line 1"),
            ("4453\nddec\n", "!line 2: 'ddec' is no game on 7x6"),
            ("ddec\n4453\n", "!line 1: 'ddec' is no game on 7x6"),
            ("dd\nddddddd\n", "!line 2: move 7 (column 4): the column is full"),
        ],
    );
    let nine_wide = PositionOptions { size: Size::new(9, 6).ok(), zero_based: true, ..Default::default() };
    check_positions(nine_wide, &[("aih\n", "198")]);
    assert!(notices_of("ddec\n").contains("a is column 1"));
}

#[test]
fn the_column_of_moves_is_the_one_that_holds_them_or_is_asked_for() {
    let three_tokens = format!("[{}1,2,1]", "0,".repeat(39));
    check_positions(
        PositionOptions::default(),
        &[
            ("moves,sequence\n4,4453\n3,445\n", "4453|445"),
            ("moves,log\n7,4453211\n", "4453211"),
            ("{\"moves\": 4, \"history\": [4, 4, 5, 3]}", "4453"),
            (&format!("{{\"moves\": 3, \"board\": {three_tokens}}}"), "765"),
            ("position,moves\n1,4453\n", "4453"),
            ("id,moves,rating\n1,4,1234\n2,34,1234\n", "4|34"),
            ("board_size,moves,ply\n7x6,12,2\n", "12"),
            ("moves,position\n4,4453\n5,445\n", "!which of the columns 'moves', 'position'"),
            ("position,moves\n4453,1 2 3 4 5 6 7\n", "!which of the columns 'moves', 'position'"),
            ("moves,log\nquick,4453211\n", "!which of the columns 'moves', 'log'"),
            ("Test moves\n4453 2\n", "!which of the columns 'moves', 'Test'"),
            ("game,moves,winner\n1,13,red\n2,20,red\n", "!can hold the lengths of games"),
            ("game,moves\n1,13\n2,5\n3,25\n", "!can hold the lengths of games"),
            ("moves,pos\n1234567,4453211\n23,4453212\n", "!which of the columns 'moves', 'pos'"),
            ("moves,columns\n7,4453211\n", "4453211"),
            ("id,partie\n123,44\n", "!--moves-column"),
        ],
    );
    assert!(
        notices_of("moves,sequence\n4,4453\n").contains("those of 'sequence', since 'moves' only counts")
    );
    assert!(notices_of("position,moves\n1,4453\n").contains("those of 'moves', not 'position'"));
    assert_eq!(notices_of("id,moves\n1,4453\n"), "");
    check_positions(
        PositionOptions { moves_column: Some("Partie".into()), ..Default::default() },
        &[
            ("Ma partie\n\nmoves;partie\n13;12\n", "12"),
            ("partie\n44\n", "44"),
            ("{\"moves\": 1, \"jeu\": {\"partie\": 44}}", "44"),
            ("{\"partie\": 44}\n{\"moves\": 45}", "!line 2: --moves-column: there is no column"),
            ("id,moves\n1,44\n", "!no column 'Partie', only 'id', 'moves'"),
            ("44\n", "!no column 'Partie'"),
        ],
    );
}

#[test]
fn a_list_that_states_its_game_is_obeyed_or_refused() {
    let flat = format!("[{}1, 2]", "0, ".repeat(40));
    let cells = Vec::from_iter((0..20).map(|cell| format!("cell_{cell}"))).join(",");
    check_positions(
        PositionOptions::default(),
        &[
            (&format!(r#"{{"board": {flat}, "rows": 7, "columns": 6}}"#), "56"),
            (
                &format!(r#"{{"obs": {{"board": {flat}}}, "configuration": {{"rows": 7, "columns": 6}}}}"#),
                "56",
            ),
            (&format!("{{'rows': 7, 'columns': 6}}\n{{'board': {flat}}}\n"), "56"),
            (&format!("{{'rows': 7, 'columns': 6, 'games': [{{'board': {flat}}}]}}"), "56"),
            (&format!("board,rows,columns\n\"{flat}\",7,6\n\"{flat}\",6,7\n"), "56|67"),
            (&format!("board,config.rows,config_columns\n\"{flat}\",7.0,6.0\n"), "56"),
            (&format!("observation;config\n{{'board': {flat}}};{{'rows': 7, 'columns': 6}}\n"), "56"),
            (&format!("# rows: 7, columns: 6\n{flat}\n"), "56"),
            (&format!("rows,columns,{cells}\n4,5,{}1\n", "0,".repeat(19)), "5"),
            ("moves,n_cols,n_rows\n889,9,7\n", "889"),
            ("# rows: 1000\nmoves,height,size\n447,180,6x7\n", "447"),
            ("moves,size\n445,8x7\n", "!a board of 8 by 7, not 7x6"),
            ("moves,inarow\n445,4\n445,5\n", "!line 3: this is a game of 5 in a row"),
            ("inarow,5\n\nid,moves\n1,445\n", "!a game of 5 in a row"),
            ("Games on 8x7\n445\n", "!a board of 8 by 7, not 7x6"),
            ("{'rows': 6, 'columns': 7, 'steps': [[1]]}", "!neither"),
            ("a1,a2,b1,b2\nx,b,b,b\n", "1"),
            ("# inarow=3\n445\n", "!a game of 3 in a row"),
            ("{\"inarow\": 5}\n{\"moves\": 445}\n", "!line 2: this is a game of 5 in a row"),
            ("moves,board_size,rows\n445,7x6,7\n", "!both 6 and 7 are stated"),
        ],
    );
    let asked = PositionOptions { size: Some(Size::default()), ..Default::default() };
    check_positions(asked, &[("moves,rows,columns\n445,7,6\n", "!states a board of 6x7, but --size is 7x6")]);
}

#[test]
fn the_boards_of_a_list_never_decide_who_starts() {
    let board = |row: &str| format!("{}{row}\n", ".".repeat(35));
    let yellow_first = board("YRY....") + &board("YR.....");
    check_positions(
        PositionOptions::default(),
        &[(&yellow_first, "!pass --symbols y,r"), (&board("WKW...."), "!which symbol starts?")],
    );
    let named = PositionOptions { symbols: vec!["y".into(), "r".into()], ..Default::default() };
    let boards = records(&yellow_first, named).without_rows().map(|position| position.unwrap().1);
    assert_eq!(
        Vec::from_iter(boards),
        ["123", "12"].map(|moves| Board::from_moves(Size::default(), moves).unwrap())
    );
}

#[test]
fn json_may_list_its_positions() {
    check_positions(
        PositionOptions::default(),
        &[
            ("[{\"moves\": 44}, {\"moves\": \"445\"}]", "44|445"),
            ("[\n {\n  \"moves\": [\n4,\n4\n]\n },\n {\"moves\": \"445\"}\n]\n", "44|445"),
            ("{\n \"games\": [{\"moves\": 44}, {\"moves\": 445}]\n}", "44|445"),
            ("[\"4453\", \"\", \"44\"]", "4453||44"),
            ("[[4, 4], [4, 5, 3]]", "44|453"),
            ("[\n4,\n4\n]", "44"),
            ("[\"4\", \"4\"]\n[4, 5]\n", "44|45"),
            ("[{\"moves\": 44}, {\"moves\": 448}]", "!file, position 2: move 3"),
        ],
    );
}

#[test]
fn no_row_vanishes_for_its_first_cell() {
    check_positions(
        PositionOptions::default(),
        &[
            ("id,moves\n#1,44\n%2,45\n// 3,46\n# 4, 47\n\"# 5\",43\n", "44|45|46|47|43"),
            ("id,moves\n>A team,44\n,\n```\n", "44"),
            ("#,moves\n123,44\n", "44"),
            ("# id,moves\n123,44\n", "44"),
            ("# games, moves\n4453,2\n", "4453"),
            ("id,moves\n# note\n#note\n# so far, so good\n# note,\n# a \"quote\n1,44\n", "44"),
            ("id,moves\n#1,48\n", "!line 2: move 2"),
            ("id,moves,note\n#1,44\n", "!line 2: the row is cut off"),
            ("id,moves\n1,44\nTotal,\n", "44"),
            ("id,moves\nTotal,44\n", "44"),
            ("\tmoves\tscore\n0\t44\t1\n", "44"),
            ("id,\"a;b\",moves\n0,1,44\n", "44"),
            ("| id | moves |\n|:-:|:-:|\n| #1 | `44` |\n", "44"),
            ("┌──┬─────┐\n│id│moves│\n├──┼─────┤\n│ 1│   44│\n└──┴─────┘\n", "44"),
        ],
    );
}

#[test]
fn a_first_row_without_a_doubt_is_answered_before_the_next_is_read() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("the next line was waited for")
        }
    }
    for (start, moves) in
        [("4453\n", "4453"), ("id,moves\n1,4\n", "4"), ("{\"id\": 1, \"moves\": 44}\n", "44")]
    {
        let text = Text::new("pipe", Cursor::new(start).chain(Silent), &Default::default()).unwrap();
        let first = position_records(text, PositionOptions::default()).unwrap().without_rows().next();
        assert_eq!(first.unwrap().unwrap().0, moves);
    }
}
