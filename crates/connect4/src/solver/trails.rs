//! Where long searches stand. A *trail* is the moves from a position down to the node that a worker is at.
//!
//! A table holds only finished nodes, and the order of moves depends on a worker's history. So a
//! resumed search would try other first moves, and leave the half-proved ones behind. A trail leads it
//! back there. It orders the work, and decides nothing.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::thread::{self, ThreadId};

use wintable_base::Player;
use wintable_base::checkpoint::{WordReader, WordWriter, malformed};
use wintable_base::workers::lock;

use super::bounds::Bounds;
use super::history::History;
use crate::{Bitboard, Board, Size};

/// Past this many, the oldest is dropped.
const MOST_TRAILS: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub board: Board,
    pub goal: i32,
    pub columns: Vec<u8>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Running(ThreadId),
    /// Its search was stopped, here or in an earlier process.
    Stopped,
    Resumed,
}

#[derive(Default)]
pub(super) struct Trails {
    all: Mutex<Vec<Trail>>,
    /// Lets short searches pass without the lock.
    count: AtomicUsize,
    /// The move history of the last worker that noted a trail. It is saved too, since with another history
    /// a search would prefer other moves, of which the table knows nothing.
    history: Mutex<Option<History>>,
    /// The move history that an earlier process has saved.
    saved_history: OnceLock<History>,
}

impl Trails {
    fn edit<T>(&self, change: impl FnOnce(&mut Vec<Trail>) -> T) -> T {
        let mut all = lock(&self.all);
        let result = change(&mut all);
        if all.len() > MOST_TRAILS {
            all.remove(0);
        }
        self.count.store(all.len(), Relaxed);
        result
    }

    fn is_empty(&self) -> bool {
        self.count.load(Relaxed) == 0
    }

    /// Notes where this thread is in its search of `board`.
    pub fn note(&self, board: &Board, goal: i32, columns: &[u8]) {
        let state = State::Running(thread::current().id());
        let trail = Trail { board: *board, goal, columns: columns.to_vec(), state };
        self.edit(|all| match all.iter_mut().find(|old| old.state == state && old.board == *board) {
            Some(old) => *old = trail,
            None => all.push(trail),
        });
    }

    /// Workers that divide a search pool their histories, or each would prove a strategy of its own.
    pub fn note_history(&self, history: &mut History, is_pooled: bool) {
        if let Ok(mut latest) = self.history.try_lock() {
            latest.iter().filter(|_| is_pooled).for_each(|latest| history.blend(latest));
            *latest = Some(history.clone());
        }
    }

    pub fn set_saved_history(&self, history: History) {
        *lock(&self.history) = Some(self.saved_history.get_or_init(|| history).clone());
    }

    pub fn latest_history(&self) -> Option<History> {
        lock(&self.history).clone()
    }

    /// Starts a worker off with the history that was saved.
    pub fn start_from_saved(&self, history: &mut History) {
        self.saved_history.get().into_iter().for_each(|saved_history| history.clone_from(saved_history));
    }

    /// The trails of stopped searches of `board` whose goal `open` does not decide. They count as resumed.
    pub fn take_stopped(&self, board: &Board, open: Bounds) -> Vec<Trail> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut all = lock(&self.all);
        let stopped = all.iter_mut().filter(|trail| trail.state == State::Stopped && trail.board == *board);
        let wanted = stopped.filter(|trail| open.decide(trail.goal).is_none());
        wanted.map(|trail| (trail.state = State::Resumed, trail.clone()).1).collect()
    }

    /// Ends a search of `board`, which has `proved` these bounds or was stopped.
    pub fn end(&self, board: &Board, proved: Option<Bounds>) {
        if self.is_empty() {
            return;
        }
        self.edit(|all| {
            let is_settled = |trail: &Trail| proved.is_some_and(|bounds| bounds.decide(trail.goal).is_some());
            all.retain(|trail| trail.board != *board || !is_settled(trail));
            for trail in all.iter_mut().filter(|trail| proved.is_none() && trail.board == *board) {
                trail.state = State::Stopped;
            }
        });
    }

    /// Forgets the trails of `board` that have been resumed and finished.
    pub fn drop_resumed(&self, board: &Board) {
        self.edit(|all| all.retain(|trail| trail.state != State::Resumed || trail.board != *board));
    }

    /// The moves of a trail on `board`. All trails are then forgotten.
    pub fn take_line(&self, board: &Board) -> Vec<u8> {
        let trail = self.edit(std::mem::take).into_iter().find(|trail| trail.board == *board);
        trail.map(|trail| trail.columns).unwrap_or_default()
    }

    /// Those of the searches in progress, the oldest first.
    pub fn in_use(&self) -> Vec<Trail> {
        lock(&self.all).iter().filter(|trail| trail.state != State::Stopped).cloned().collect()
    }

    pub fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        let all = lock(&self.all).clone();
        for Trail { board, goal, columns, .. } in all {
            words.put([size_word(board.size()), goal as u64])?;
            words.put(token_words(&board))?;
            words.put(columns.into_iter().map(|column| u64::from(column) + 1))?;
            words.end_list()?;
        }
        words.end_list()?;
        let history = self.latest_history();
        words.put([history.is_some().into()])?;
        history.map_or(Ok(()), |history| history.save(words))
    }

    /// A board that is read here is only ever compared with others, and a move is checked when it is played.
    pub fn load(&self, words: &mut WordReader) -> io::Result<()> {
        while let Some(size) = words.next_item()? {
            let (size, goal) = (size_of_word(size)?, words.word()? as i32);
            let (board, mut columns) = (board_of_words(size, &words.words(4)?), Vec::new());
            while let Some(number) = words.next_item()? {
                if columns.len() == size.cells() {
                    return Err(malformed());
                }
                columns.push((number - 1) as u8);
            }
            self.edit(|all| all.push(Trail { board, goal, columns, state: State::Stopped }));
        }
        if words.word()? != 0 {
            self.set_saved_history(History::load(words)?);
        }
        Ok(())
    }
}

/// Each player's tokens, in two words.
pub(super) fn token_words(board: &Board) -> impl Iterator<Item = u64> + use<> {
    let tokens = [Player::P1, Player::P2].map(|player| board.bits(player));
    tokens.into_iter().flat_map(|bits| [bits as u64, (bits >> 64) as u64])
}

pub(super) fn board_of_words(size: Size, words: &[u64]) -> Board {
    Board::from_bits(size, [0, 2].map(|first| u128::from(words[first]) | u128::from(words[first + 1]) << 64))
}

pub(super) fn size_word(size: Size) -> u64 {
    (size.width() << 8 | size.height()) as u64
}

pub(super) fn size_of_word(word: u64) -> io::Result<Size> {
    Size::new((word >> 8 & 255) as usize, (word & 255) as usize).map_err(|_| malformed())
}
