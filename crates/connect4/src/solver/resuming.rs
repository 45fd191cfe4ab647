//! Saving the tables and the trails, and going on from them.

use std::collections::BTreeSet;
use std::io;

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter, describe_line};
use wintable_base::workers::{Context, Stopped};

use super::Solver;
use super::bounds::Bounds;
use super::grid::Grid;
use super::key::{Keyed, drops_idle_columns};
use super::position::Position;
use super::table::{TranspositionTable as Table, hash};
use super::trails::{size_of_word, size_word};
use crate::Board;
use crate::bits::{Bits, is_wide};

impl Resumable for Solver {
    /// It covers the keys of `key.rs`, the packing of `bounds.rs`, and the questions of `division.rs`.
    fn version(&self) -> &'static str {
        "connect4 1"
    }

    fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        // The trails come first, so that the tables have every node that was finished before them.
        self.trails.save(words)?;
        let tables = self.memory.tables();
        for (size, table) in &tables {
            let save = if is_wide(*size) { Table::save::<u128> } else { Table::save::<u64> };
            words.put([size_word(*size)])?;
            save(table, words, most_bytes / tables.len())?;
        }
        words.end_list()
    }

    fn load(&self, words: &mut WordReader) -> io::Result<()> {
        self.trails.load(words)?;
        while let Some(size) = words.next_item()? {
            match size_of_word(size)? {
                size if is_wide(size) => self.memory.table::<u128>(size).load::<u128>(words)?,
                size => self.memory.table::<u64>(size).load::<u64>(words)?,
            }
        }
        Ok(())
    }

    fn progress(&self) -> Option<String> {
        let trails = self.trails.in_use();
        let oldest = &trails.first()?.board;
        let root = trails.iter().rfind(|trail| trail.board == *oldest)?;
        let (mut node, mut columns) = (Some((root.board, root.goal)), &[][..]);
        let depths = std::iter::from_fn(|| {
            let (board, goal) = node.take()?;
            // A search that resumes a trail goes on from deeper boards, which get trails of their own.
            if let Some(own) = trails.iter().rfind(|trail| trail.board == board && trail.goal == goal) {
                columns = &own.columns;
            }
            let is_refuted = |&column: &usize| self.reaches(&board.after(column), 1 - goal) == Some(true);
            let next = columns.split_off_first().map(|&column| usize::from(column));
            let next =
                next.filter(|next| board.valid_moves().any(|valid| valid == *next) && !is_refuted(next));
            node = next.map(|column| (board.after(column), 1 - goal));
            Some([board.valid_moves().filter(is_refuted).count(), board.valid_moves().count()])
        });
        Some(format!("score >= {} at ply {}? {}", root.goal, root.board.ply(), describe_line(depths)?))
    }
}

impl Solver {
    /// Finishes the nodes along the trails that a stopped search of `board` left, the deepest first.
    pub(super) fn resume_trails(
        &self,
        board: &Board,
        open: Bounds,
        context: &Context,
    ) -> Result<(), Stopped> {
        let trails = self.trails.take_stopped(board, open);
        for goal in trails.iter().map(|trail| trail.goal).collect::<BTreeSet<_>>() {
            let lines = trails.iter().filter(|trail| trail.goal == goal).map(|trail| &trail.columns[..]);
            self.finish_along(board, goal, &lines.collect::<Vec<_>>(), context)?;
        }
        if !trails.is_empty() {
            self.trails.drop_resumed(board);
        }
        Ok(())
    }

    /// Settles each child that one of `lines` leads through, until one reaches the goal.
    fn finish_along(
        &self,
        board: &Board,
        goal: i32,
        lines: &[&[u8]],
        context: &Context,
    ) -> Result<(), Stopped> {
        if self.reaches(board, goal).is_some() {
            return Ok(());
        }
        let mut open: Vec<_> = board.valid_moves().collect();
        for &first in lines.iter().filter_map(|line| line.first()) {
            let Some(index) = open.iter().position(|&column| column == usize::from(first)) else { continue };
            let (child, its_goal) = (board.after(open.swap_remove(index)), 1 - goal);
            let onward: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix(&[first])).collect();
            self.finish_along(&child, its_goal, &onward, context)?;
            let result = self.score_within(&child, its_goal - 1..=its_goal, context)?;
            // This last search was cheap, but its result sums up all the work before the stop, so keep it.
            self.update_table(&child, its_goal, Some(Bounds::proved(result, its_goal)));
            if result < its_goal {
                break;
            }
        }
        Ok(())
    }

    /// Whether the score is at least `goal`, if that is known without a search.
    fn reaches(&self, board: &Board, goal: i32) -> Option<bool> {
        let at_once = board.result().is_none() && board.winning_column().is_some();
        let known = match at_once {
            true => Bounds::exactly(Board::win_score(board.size(), board.ply())),
            false => self.update_table(board, goal, None),
        };
        known.decide(goal).map(|result| result >= goal)
    }

    /// Stores any `news` of `board` as the costliest kind of entry. Returns what the table then knows of it.
    fn update_table(&self, board: &Board, goal: i32, news: Option<Bounds>) -> Bounds {
        let (width, height) = (board.size().width(), board.size().height());
        match board.result().is_some() || board.winning_column().is_some() {
            true => Bounds::UNKNOWN,
            false if is_wide(board.size()) => {
                self.update_table_on(&Grid::<u128>::new(width, height), board, goal, news)
            }
            false => self.update_table_on(&Grid::<u64>::new(width, height), board, goal, news),
        }
    }

    fn update_table_on<B: Bits>(
        &self,
        grid: &Grid<B>,
        board: &Board,
        goal: i32,
        news: Option<Bounds>,
    ) -> Bounds {
        let table = self.memory.table::<B>(board.size());
        let key = Keyed::new(grid, &Position::new(grid, board), drops_idle_columns(goal)).key;
        let bucket = table.view().bucket::<B>(hash(key));
        news.into_iter().for_each(|bounds| bucket.put(key, bounds, u32::MAX.into()));
        bucket.get(key)
    }
}
