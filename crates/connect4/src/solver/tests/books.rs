//! Opening books: their format, and a search that leans on one.

use std::collections::BTreeSet;

use wintable_base::Result;
use wintable_base::testing::assert_refused;
use wintable_base::workers::Context;

use super::super::bounds::Bounds;
use super::super::{Book, BookBuilder, Solver};
use super::{Plain, late_positions};
use crate::openings::Level;
use crate::{Bitboard, Board, Size};

const SAMPLE: &[u8] = include_bytes!("../../../../../tests/data/connect4-solver/5x4-v1.book");
const RANKED: &[u8] = include_bytes!("../../../../../tests/data/connect4-solver/5x4-v2.book");

#[test]
fn a_book_of_later_positions_saves_nodes_and_changes_no_score() {
    for size in ["7x6", "6x7", "12x9"].map(|size| size.parse::<Size>().unwrap()) {
        let mut builder = BookBuilder::new(size, usize::MAX);
        let mut plain = Plain::default();
        let roots: Vec<_> =
            late_positions(size, 14, 5).take(12).map(|root| (root, plain.score(root))).collect();
        for (board, score) in plain.unfinished() {
            match size.cells() - board.ply() {
                13 => builder.add(&board, score - 1..=score + 1).unwrap(),
                12 => builder.add(&board.mirrored(), score..=score).unwrap(),
                _ => {}
            }
        }
        let nodes =
            [Solver::with_book(4 << 20, builder.finish().unwrap()), Solver::new(4 << 20)].map(|solver| {
                let context = Context::alone();
                for (root, score) in &roots {
                    assert_eq!(solver.score(root, &context), Ok(*score), "{root:?}");
                }
                context.nodes()
            });
        assert!(nodes[0] < nodes[1], "{size}: {nodes:?}");
    }
}

#[test]
fn the_sample_of_version_1_is_read_and_written_unchanged() {
    let (size, context) = (Size::new(5, 4).unwrap(), Context::alone());
    let (book, solver, mut builder) =
        (Book::new(SAMPLE.into()).unwrap(), Solver::new(1 << 20), BookBuilder::new(size, usize::MAX));
    let with_children =
        |board: Board| board.valid_moves().map(move |column| board.after(column)).chain([board]);
    for board in with_children(Board::new(size)).flat_map(with_children) {
        let score = solver.score(&board, &context).unwrap();
        assert_eq!(book.get(&board), (score..=score).into());
        builder.add(&board, score..=score).unwrap();
    }
    assert_eq!(builder.finish().unwrap().bytes(), SAMPLE);
}

/// A builder with the scores of one ply, and all positions up to it.
fn with_last_ply(size: Size, ply: usize, plain: &mut Plain) -> (BookBuilder, Vec<Board>) {
    let level = |ply| Level { start: Board::new(size), ply }.openings().map(|opening| opening.board);
    let mut builder = BookBuilder::new(size, usize::MAX);
    for board in level(ply) {
        builder.add(&board, plain.score(board)..=plain.score(board)).unwrap();
    }
    (builder, (0..=ply).flat_map(level).collect())
}

#[test]
fn the_last_ply_gives_a_book_of_every_score_without_keys() {
    for (size, ply, version) in [("4x4", 9, 2), ("5x3", 8, 2), ("3x5", 11, 2), ("7x2", 7, 2), ("2x9", 17, 1)]
    {
        let mut plain = Plain::default();
        let (builder, boards) = with_last_ply(size.parse().unwrap(), ply, &mut plain);
        let book = Book::new(builder.finish().unwrap().bytes().to_vec()).unwrap();
        assert_eq!(book.bytes()[8], version, "{size}");
        assert_eq!(
            book.positions(),
            boards.iter().map(Board::key_up_to_mirrors).collect::<BTreeSet<_>>().len()
        );
        for board in boards.into_iter().filter(|board| board.result().is_none()) {
            assert_eq!(book.get(&board), Bounds::exactly(plain.score(board)), "{board:?}");
            let next = board.after(board.valid_moves().next().unwrap());
            assert!(board.ply() < ply || book.get(&next) == Bounds::UNKNOWN);
        }
    }
}

#[test]
fn a_book_gives_the_same_scores_however_many_blocks_it_may_keep() {
    let mut plain = Plain::default();
    let (builder, boards) = with_last_ply(Size::new(4, 4).unwrap(), 9, &mut plain);
    let bytes = builder.finish().unwrap().bytes().to_vec();
    for most_bytes in [0, 1000, 16_000, 20_000, 1 << 30] {
        let mut book = Book::new(bytes.clone()).unwrap();
        assert!(book.use_cache(most_bytes) <= most_bytes.min(1 << 20));
        for board in boards.iter().filter(|board| board.result().is_none()) {
            assert_eq!(book.get(board), Bounds::exactly(plain.score(*board)), "{board:?}");
        }
    }
}

#[test]
fn an_earlier_result_must_follow_from_the_last_ply() {
    let size = Size::new(4, 4).unwrap();
    let (mut builder, _) = with_last_ply(size, 5, &mut Plain::default());
    builder.add(&Board::from_moves(size, "22").unwrap(), 3..=3).unwrap();
    assert_refused(builder.finish(), "or of its mirror image, contradicts the scores of ply 5");
}

#[test]
fn the_sample_of_version_2_is_read_whole() {
    let (book, solver) = (Book::new(RANKED.into()).unwrap(), Solver::new(1 << 22));
    assert_eq!((RANKED[8], book.positions()), (2, 243));
    for opening in (0..=4).flat_map(|ply| Level { start: Board::new(book.size()), ply }.openings()) {
        let score = solver.score(&opening.board, &Context::alone()).unwrap();
        assert_eq!(book.get(&opening.board), Bounds::exactly(score));
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for (sample, index) in
        [SAMPLE, RANKED].into_iter().flat_map(|sample| (0..sample.len()).map(move |index| (sample, index)))
    {
        assert_refused(
            Book::new(sample[..index].into()),
            if index < 8 { "no opening book" } else { "damaged" },
        );
        for bit in 0..8 {
            let mut bytes = sample.to_vec();
            bytes[index] ^= 1 << bit;
            let cause = match index {
                ..8 => "no opening book",
                8 => "format version",
                _ => "checksum does not match",
            };
            assert_refused(Book::new(bytes), cause);
        }
    }
}

fn changed(sample: &[u8], change: impl Fn(&mut Vec<u8>)) -> Result<Book> {
    let mut bytes = sample[..sample.len() - 4].to_vec();
    change(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Book::new(bytes)
}

#[test]
fn any_blocks_under_a_right_checksum_are_refused_or_give_possible_scores() {
    assert_refused(changed(RANKED, |bytes| bytes[11] = 17), "cannot reach ply 17");
    assert_refused(changed(RANKED, |bytes| bytes.truncate(bytes.len() - 3)), "damaged");
    assert_refused(changed(RANKED, |bytes| bytes[9..12].copy_from_slice(&[16, 7, 16])), "damaged");
    let mut refused = 0;
    for (index, flip) in (9..RANKED.len() - 4).flat_map(|index| [(index, 1), (index, 0x90)]) {
        let Ok(book) = changed(RANKED, |bytes| bytes[index] ^= flip) else {
            refused += 1;
            continue;
        };
        for opening in (Level { start: Board::new(book.size()), ply: book.deepest_ply() }).openings() {
            assert!(book.get(&opening.board).lower.abs() <= Board::win_score(book.size(), 0));
        }
    }
    assert!(refused > RANKED.len() / 2, "{refused}");
}

#[test]
fn nonsense_is_refused_under_a_right_checksum_too() {
    let refusal = |change: fn(&mut Vec<u8>)| changed(SAMPLE, change).err().unwrap().to_string();
    assert!(refusal(|bytes| bytes[8] = 3).contains("version 3"));
    assert!(refusal(|bytes| bytes[9] = 17).contains("past the limits"));
    assert!(refusal(|bytes| bytes.push(0)).contains("damaged"));
    assert!(refusal(|bytes| *bytes.last_mut().unwrap() = 0x80).contains("damaged"));
}
