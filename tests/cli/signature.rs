//! The signature of the solvers: the nodes that a few fixed searches visit on one thread.
//!
//! A change that leaves the searches alone leaves these alone. One that means to change a search
//! brings the new numbers, and says in its commit why they differ.

use crate::support::{column, run};

/// Between them they use every rule, and sets of every width.
pub const COL_SEARCHES: [(&str, &str); 17] = [
    ("grid --rows 4 --cols 7", "2055"),
    ("grid --rows 5 --cols 5 --value", "3709"),
    ("grid --rows 5 --cols 7", "78136"),
    ("grid --rows 3 --cols 15", "56928"),
    ("tree --n 60 --samples 3 --seed 1 --value", "784 1269 2245"),
    ("tree --n 140 --samples 2 --seed 1", "260256 99861"),
    ("random --n 40 --p 60 --samples 1 --seed 1", "54741"),
    ("random --n 90 --p 70 --samples 2 --seed 1 --value", "5522 340"),
    ("random --n 24 --p 36 --samples 2 --seed 1 --move-values", "83970 30292"),
    ("random --n 24 --p 36 --samples 2 --seed 1 --value --prove", "13485 1927"),
    ("random --n 12 --p 18 --samples 4 --seed 1", "80 134 218 126"),
    ("random --n 28 --p 42 --samples 4 --seed 1", "373 3680 5766 2174"),
    ("random --n 24 --p 72 --samples 4 --seed 1", "341 519 560 475"),
    ("random --n 9 --p 9 --samples 4 --seed 1 --move-values", "620 889 303 562"),
    ("random --n 70 --prob 0.8 --samples 1 --seed 1", "4737"),
    ("random --n 130 --prob 0.95 --samples 1 --seed 1", "542"),
    ("random --n 14 --p 20 --samples 2 --seed 1 --engine memo", "12290 12203"),
];

#[test]
fn fixed_col_searches_visit_the_same_nodes() {
    for (search, nodes) in COL_SEARCHES {
        let table = run(&format!("col table {search} --stats --threads 1 --memory 256M")).ok();
        assert_eq!(column(&table, "nodes").join(" "), nodes, "{search}");
    }
}

/// Searches on the standard board, and on others of one word and of two.
pub const CONNECT4_SEARCHES: [(&str, &str); 8] = [
    ("--size 5x5 --plies 0 --exact", "18189"),
    ("--size 7x4 --plies 0", "110020"),
    ("--size 6x4 --plies 1", "761 1653 3077 0 0 0"),
    ("--from 4453 --plies 4", "159574"),
    ("--from 4444443332 --plies 10 --exact", "21478"),
    ("--from 444444333222 --plies 12..13 --book", "0 1660 8710 46 5635 16 7703"),
    ("--size 9x7 --from 1111111999999922222228888888 --plies 28", "35729"),
    ("--size 4x17 --from 11111111112222222222233333333334444444444 --plies 41", "12563"),
];

#[test]
fn fixed_connect4_searches_visit_the_same_nodes() {
    for (search, nodes) in CONNECT4_SEARCHES {
        let table = run(&format!("connect4 openings {search} --stats --threads 1 --memory 256M")).ok();
        assert_eq!(column(&table, "nodes").join(" "), nodes, "{search}");
    }
}
