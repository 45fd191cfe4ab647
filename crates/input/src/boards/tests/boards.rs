//! One board in a file.

use std::collections::HashSet;

use wintable_base::Player;
use wintable_connect4::notation::parse_moves;
use wintable_connect4::{BitLayout, Bitboard};

use super::*;

fn read(text: &str) -> Result<Board> {
    board(&Document::new("file", text.into(), Some(1), &Default::default()), Default::default())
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
        ([".", "\x1b[31mX\x1b[0m", "\x1b[1;33mO\x1b[0m"], ["", " ", ""], LINES),
        (["0", "1", "2"], ["", " ", ""], ["B = [", "; ", "];"]),
        (["0", "1", "2"], ["{", ", ", "}"], ["int[][] board = {\n", ",\n", "\n};"]),
        (["( )", "(X)", "(O)"], ["", " ", ""], LINES),
        (["_", "X", "O"], ["|", "|", "|"], [" _ _ _ _\n", "\n", ""]),
        ([".", "X", "O"], ["", " ", ""], ["", "\n", "\n*************\n"]),
        (["⚪", "🔴", "🔵"], ["", "", ""], LINES),
        (["-1", "0", "1"], ["[", ", ", "]"], ["[", ", ", "]"]),
        (["-1", "0", "1"], ["", " ", ""], LINES),
        (["-1", "1", "2"], ["", ",", ""], LINES),
        (["2", "0", "1"], ["", ",", ""], LINES),
        (["None", "0", "1"], ["[", ", ", "]"], ["[", ", ", "]"]),
        (["nan", "1.", "-1."], ["[", " ", "]"], ["[", "\n ", "]"]),
        ([".", "0", "1"], ["", ",", ""], LINES),
        (["-", "0", "1"], ["", " ", ""], LINES),
        ([" ", "0", "1"], ["| ", " | ", " |"], LINES),
        ([".", "R", "J"], ["", " ", ""], ["Partie du 3 mars\n", "\n", "\nÀ rouge de jouer"]),
        ([".", "R", "G"], ["", "", ""], LINES),
        (["0", "R", "A"], ["", ";", ""], LINES),
        (["O", "R", "B"], ["", " ", ""], LINES),
        (["*", "A", "B"], ["", " ", ""], LINES),
        ([".", "X", "#"], ["", "", ""], ["# A game\n", "\n", "\n# The end"]),
        (["vide", "rouge", "jaune"], ["", " ", ""], LINES),
        (["\"leer\"", "\"rot\"", "\"gelb\""], ["[", ",", "]"], ["[", ",", "]"]),
        (["", "player0", "player1"], ["", ",", ""], LINES),
        ([" ", "**X**", "`O`"], ["| ", " | ", " |"], LINES),
        (
            [" ", "X", "O"],
            ["", " & ", " \\\\ \\hline"],
            ["\\begin{tabular}{|c|c|c|c|}\n", "\n", "\n\\end{tabular}"],
        ),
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
        ("....\nOX0X\n", "is no cell"),
        ("....\n....\n.<b>X</b><i>O</i>.\n", "line 3: '.<b>X</b><i>O</i>.' is no row of cells"),
        (". . . .\n. R J .\nR J ,R J\n", "line 3: this row has 2 cells"),
        ("..-.\n.XO.\n", "both '.' and '-'"),
        ("....\n.WK.\n", "which symbol starts? Pass --symbols w,k or --symbols k,w"),
        ("....\nOXO.\n", "if 'o' always starts in this file, pass --symbols o,x"),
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
        board(&document, BoardOptions { size: Some(Size::default()), ..Default::default() })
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
            assert_eq!(retrace(size, tokens).is_ok(), reached.contains(&board), "{board:?}");
        }
    }
}

#[test]
fn long_games_on_the_largest_boards_are_retraced_within_the_limit() {
    let mut random = Random::new("large boards");
    for (width, height) in [(12, 9), (8, 15), (10, 11)].repeat(100) {
        let (moves, board) = random_game(&mut random, Size::new(width, height).unwrap());
        let tokens = [Player::P1, Player::P2].map(|player| board.bits(player));
        assert!(retrace(board.size(), tokens).is_ok(), "{}", format_moves(&moves, false));
        for zero_based in [false, true] {
            assert_eq!(parse_moves(&format_moves(&moves, zero_based), zero_based).unwrap(), moves);
        }
    }
}

/// The rows of the game 4453, between bars.
fn barred(label: impl Fn(usize) -> String) -> Vec<String> {
    let rows = ["       ", "       ", "       ", "       ", "   O   ", "  OXX  "];
    let cells = |row: &str| String::from_iter(row.chars().map(|cell| format!(" {cell} |")));
    rows.iter().enumerate().map(|(index, row)| format!("|{}{}\n", label(index), cells(row))).collect()
}

#[test]
fn a_drawn_table_may_have_any_header_or_none() {
    let (plain, labelled) = (barred(|_| String::new()), barred(|row| format!(" Row {} |", 6 - row)));
    let (rule, rows) = (format!("|{}\n", ":-:|".repeat(7)), plain.concat());
    for text in [
        format!("| A | B | C | D | E | F | G |\n{rule}{rows}"),
        format!("## Game 3\n\n| Col 1 | Col 2 | Col 3 | Col 4 | Col 5 | Col 6 | Col 7 |\n{rule}{rows}"),
        format!("{}{rule}{rows}", plain[0]),
        format!("{}{rule}{}", plain[0], plain[1..].concat()),
        format!("| row | 1 | 2 | 3 | 4 | 5 | 6 | 7 |\n|---{rule}{}", labelled.concat()),
        format!("| | c1 | c2 | c3 | c4 | c5 | c6 | c7 |\n|---{rule}{}", labelled.concat()),
        format!("+-----------+\n| Connect 4 |\n+-----------+\n{rows}"),
        "|       |\n".repeat(4) + "|   O   |\n|  OXX  |\n+-------+\n",
        "|               |\n".repeat(4) + "|       O       |\n|     O X X     |\n  1 2 3 4 5 6 7\n",
        format!("X: Ann\nO: Bob\n{rows}X to move\n"),
        String::from_iter((0..4).map(|row| format!("Row {row}: . . . . . . .\n")))
            + "Row 4: . . . O . . .\nRow 5: . . O X X . .",
        String::from_iter((1..5).map(|row| format!("[{row},] 0 0 0 0 0 0 0\n")))
            + "[5,] 0 0 0 2 0 0 0\n[6,] 0 0 2 1 1 0 0",
        ",,,,,,\n".repeat(4) + ",,,1,,,\n,,1,0,0,,\n",
    ] {
        let expected = Board::from_moves(Size::default(), "4453").unwrap();
        assert_eq!(read(&text).map_err(|error| error.to_string()), Ok(expected), "in\n{text}");
    }
}

#[test]
fn who_starts_is_shown_by_the_board_or_named_and_is_told() {
    let size = Size::new(4, 2).unwrap();
    for (text, symbols, moves, notice) in [
        ("....\nYRY.\n", "", "123", "'y' is P1 and 'r' is P2"),
        ("....\n●○●.\n", "", "123", "'●' is P1 and '○' is P2"),
        ("R...\nJ...\n", "", "11", "'j' is P1 and 'r' is P2"),
        ("....\nJR..\n", "", "21", "'r' is P1 and 'j' is P2"),
        ("....\n.X0.\n", "", "23", "'x' is P1 and '0' is P2"),
        ("....\nJR..\n", "J,R", "12", "4x2\n"),
        ("....\nOXO.\n", "o,x", "123", "4x2\n"),
    ] {
        let symbols = Vec::from_iter(symbols.split_terminator(',').map(String::from));
        let options = BoardOptions { symbols: &symbols, ..Default::default() };
        let (found, told) =
            with_notices(|to| board(&Document::new("file", text.into(), Some(1), to), options));
        assert_eq!(found.unwrap(), Board::from_moves(size, moves).unwrap(), "in\n{text}");
        assert!(told.contains(notice) && told.contains("is P1") == symbols.is_empty(), "{told} in\n{text}");
    }
}

#[test]
fn a_board_that_states_its_game_is_obeyed_or_refused() {
    let flat = format!("[{}1, 2]", "0, ".repeat(40));
    let expected = Board::from_moves(Size::new(6, 7).unwrap(), "56").unwrap();
    for text in [
        format!(r#"{{"board": {flat}, "rows": 7, "columns": 6, "inarow": 4, "mark": 1}}"#),
        format!("{{\n'observation': {{'board': {flat}}},\n'configuration': {{'rows': 7, 'columns': 6}}\n}}"),
        format!(r#"{{"width": 6, "height": 7, "cells": {flat}}}"#),
        format!("# rows=7, columns=6\n{flat}"),
        format!("rows,columns,board\n7,6,\"{flat}\"\n"),
        format!("rows = 7\ncolumns = 6\nboard = {flat}"),
    ] {
        assert_eq!(read(&text).map_err(|error| error.to_string()), Ok(expected), "in\n{text}");
    }
    for (text, words) in [
        (format!(r#"{{"board": {flat}, "config": {{"inarow": 5}}}}"#), "a game of 5 in a row"),
        (format!(r#"{{"board": {flat}, "mark": 2}}"#), "P1 is to move"),
        (format!(r#"{{"board": {flat}, "shape": [3, 14]}}"#), "a board of 3 by 14, not 7x6"),
        (r#"{"board": [[0, 0], [1, 2]], "rows": 6, "columns": 7}"#.into(), "is 2x2, but the file states 7x6"),
        (format!("board,inarow\n\"{flat}\",5\n"), "a game of 5 in a row"),
        ("Connect 5\n....\n.XO.\n".into(), "a game of 5 in a row"),
        ("....\n.XO.\nO to move.".into(), "P1 is to move on this board; if 'o' always starts"),
        ("Yellow starts\n....\n.RY.\n".into(), "pass --symbols y,r"),
        ("inarow: 3\n....\n.XO.\n".into(), "a game of 3 in a row"),
    ] {
        let error = read(&text).expect_err(&text).to_string();
        assert!(error.contains(words), "{error} in\n{text}");
    }
}
