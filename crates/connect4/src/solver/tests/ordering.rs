//! The order of moves: none is lost, and the history follows what it is taught.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use wintable_base::cpu::Portable;

use super::super::children::{Children, Lanes};
use super::super::grid::{Grid, MAX_COLUMNS};
use super::super::history::{History, MeritSlots};
use super::super::ordering::MoveOrder;
use super::super::position::Position;
use crate::{Board, Size};

#[test]
fn every_open_move_is_searched_once_whichever_are_put_off() {
    let (mut random, mut put_off) = (ChaCha8Rng::seed_from_u64(5), 0);
    for _ in 0..2000 {
        let open = Lanes(random.next_u32() % (1 << MAX_COLUMNS));
        let ratings: [i32; MAX_COLUMNS] = std::array::from_fn(|_| (random.next_u32() % 400) as i32 - 200);
        let (mut turns, mut searched) = (MoveOrder::new(open), Vec::new());
        while let Some(lane) = turns.next::<Portable>(&ratings) {
            if turns.may_put_off() && random.next_u32() % 2 == 0 {
                turns.put_off.0 |= 1 << lane;
                put_off += 1;
            } else {
                turns.failed.0 |= 1 << lane;
                searched.push(lane);
            }
        }
        assert_eq!(searched.first().map(|&first| ratings[first]), open.map(|lane| ratings[lane]).max());
        searched.sort_unstable();
        assert_eq!(searched, open.collect::<Vec<_>>());
    }
    assert!(put_off > 1000, "{put_off}");
}

#[test]
fn the_history_prefers_the_move_that_was_enough_of_late() {
    let grid = Grid::<u64>::new(7, 6);
    let position = Position::new(&grid, &Board::new(Size::default()).after(3).after(2));
    let (moves, mut children) = (position.safe_moves(&grid), Children::new());
    children.expand::<Portable>(&grid, &position, moves);
    let open = children.all();
    let (places, mut history) =
        (MeritSlots::new::<_, Portable>(&grid, &position, 0, &children), History::new());
    for enough in open {
        let turns = MoveOrder { failed: Lanes(open.0 & !(1 << enough)), ..MoveOrder::new(Lanes(0)) };
        // Enough lessons for a merit to overflow, if it could.
        (0..100).for_each(|_| history.learn(&places, enough, &turns, u64::MAX));
        let mut ratings = [0; _];
        history.add_to_ratings::<Portable>(&places, children.count, &mut ratings);
        assert!(open.into_iter().all(|lane| (ratings[lane] > 0) == (lane == enough)), "{ratings:?}");
    }
}
