//! In what order moves are tried. A good order costs time, which pays only where the bound falls far
//! short, since the search is long there.

use smallvec::SmallVec;
use wintable_base::{stage, with_cpu};

use super::Search;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::rules::{ORDERING, fired};
use crate::solver::score::{HALF, Number, ONE};

/// The fewest shared vertices at which the network orders the moves.
const RATE_FROM: usize = 6;
/// The least shortfall at which it does so where no move is likely to win.
const RATE_UNLIKELY_SHORTFALL: Number = 5 * HALF;
/// The least shortfall at which it also guesses the value after each of the best moves.
const GUESS_SHORTFALL: Number = 2 * ONE;
const GUESSED_MOVES: usize = 16;
/// The weight of that guessed value, beside the network's rating of the move itself. Each is within
/// 2^60, so a larger weight could overflow.
const GUESS_WEIGHT: Number = 6;

pub type Moves = SmallVec<[u16; 64]>;

/// What is expected of a position before its moves are tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Whether some move is likely to win.
    pub likely: bool,
    /// By how much the likely winner's bound falls short.
    pub shortfall: Number,
}

/// A move as one number that sorts the best first: minus the rating, with the vertex in the low 16 bits.
#[inline(always)]
fn rated(rating: Number, v: usize) -> Number {
    -rating & !0xffff | v as Number
}

impl<const W: usize> Search<'_, W> {
    /// The most promising move first.
    pub fn ordered(&mut self, view: View<W>, moves: Bits<W>, outlook: Outlook) -> Moves {
        let ordered = stage!(ORDERING, self.sort(view, moves, outlook));
        fired(&ORDERING, ordered.first().map(|&v| v.into()) != moves.first());
        debug_assert_eq!(ordered.iter().map(|&v| v.into()).collect::<Bits<W>>(), moves);
        ordered
    }

    #[inline(always)]
    fn sort(&mut self, view: View<W>, moves: Bits<W>, Outlook { likely, shortfall }: Outlook) -> Moves {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (board, mut list) = (self.board, SmallVec::<[Number; 64]>::new());
            if moves.len() < 2 || !ORDERING.is_on() || (!likely && shortfall < RATE_UNLIKELY_SHORTFALL) {
                moves.each(
                    #[inline(always)]
                    |v| list.push(v as Number),
                );
            } else if view.shared().len() >= RATE_FROM && moves.within(view.theirs) {
                self.network.rate(board, view, moves, |v, promise| list.push(rated(promise, v)));
                list.sort_unstable();
                if likely && shortfall >= GUESS_SHORTFALL && !self.is_thin(view) {
                    let best = &mut list[..GUESSED_MOVES.min(moves.len())];
                    for entry in &mut *best {
                        let guess = self.network.guess(board, board.play(view, (*entry as u16).into()));
                        *entry += rated(GUESS_WEIGHT * guess, 0);
                    }
                    best.sort_unstable();
                }
            } else {
                for v in moves {
                    let count = |set: Bits<W>| (board.neighbours(v) & set).len() as Number;
                    list.push(rated(
                        -(2 * count(view.mine) + count(view.vertices() - view.shared())) << 16,
                        v,
                    ));
                }
                list.sort_unstable();
            }
            list.iter().map(|&entry| entry as u16).collect()
        })
    }
}
