//! Alpha-beta with a null window: does the mover's score reach a goal?
//!
//! A result of at least the goal is a lower bound on the score, and any other is an upper bound.
//!
//! Workers on one position, or on positions that share a subtree, divide it as in ABDADA: near the
//! root, each puts off a later move that another is searching, and leaves a node that another has
//! finished.

use std::mem::take;

use wintable_base::busy::BusyMarks;
use wintable_base::cpu::{Cpu, Level};
use wintable_base::workers::{Context, Stopped};
use wintable_base::{rule, stage, with_cpu};

use super::book::Book;
use super::bounds::Bounds;
use super::children::{Children, KeyFindings, SpareChildren};
use super::forecast::Forecast;
use super::freezing::{SmallerGame, active_columns};
use super::grid::{GridSource, MAX_COLUMNS};
use super::history::{History, MeritSlots};
use super::key::{asks_for_winner, drops_idle_columns};
use super::known_children::{drop_misses, drop_misses_in_groups};
use super::node::{Expectation, Node};
use super::ordering::{MoveOrder, rate_by_lines};
use super::position::Position;
use super::recent::Recent;
use super::rules::*;
use super::table::{TranspositionTable, View};
use super::tactics::wins_in_three;
use crate::bits::Bits;

/// About 100 microseconds.
const NODES_PER_POLL: u64 = 1024;
/// About 20 milliseconds.
const NODES_PER_TRAIL: u64 = 1 << 16;
/// Deeper nodes are too small to be worth dividing.
const SHARED_PLIES: i32 = 16;
/// The shared table is worth its wait for memory only if the winner has this many moves to spare,
const TABLE_FROM_SPARE_MOVES: i32 = 4;
/// and for a result that took this many nodes.
const TABLE_FROM_NODES: u64 = 12;
/// From here on, it pays to look up all children in it before searching any.
const CHILDREN_FROM_SPARE_MOVES: i32 = 10;
/// Below this, a better order saves less than the history costs.
const HISTORY_FROM_SPARE_MOVES: i32 = 4;

/// A root with less is solved sooner than its forecast pays.
pub(super) const FORECAST_FROM_SPARE_MOVES: i32 = 6;
/// Forecasts of all moves take as long as five nodes, so they are made where a few hundred are expected.
const FORECAST_FROM_WORK: f32 = 5.0;
/// A node without a forecast is taken to be this much less work than its parent.
const WORK_PER_PLY: f32 = 0.7;

/// Is called now and then with the goal, the moves that lead to the current node, and the history.
type NoteTrail<'a> = dyn Fn(i32, &[u8], &mut History) + 'a;

/// What all workers on one board size have in common.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub book: Option<&'a Book>,
    /// Whether results from a book may be in the tables. A book is taken on trust, so they may be wrong.
    pub has_trusted_results: bool,
    /// Present if the search is divided with other workers.
    pub marks: Option<&'a BusyMarks>,
    pub level: Level,
}

/// Why a search unwinds.
#[derive(Clone, Copy)]
enum Halt {
    Stopped,
    /// Another worker has found the result of the node at this ply.
    Overtaken {
        ply: i16,
        result: i16,
    },
}

/// One worker's search.
pub(super) struct Search<'a, S: GridSource, C> {
    source: S,
    cpu: C,
    level: Level,
    table: &'a TranspositionTable,
    view: View<'a>,
    recent: &'a mut Recent,
    book: Option<&'a Book>,
    has_trusted_results: bool,
    /// Nodes before this ply may be in the book.
    book_until: i32,
    context: &'a Context<'a>,
    marks: Option<&'a BusyMarks>,
    /// Nodes before this ply are divided with other workers.
    shared_until: i32,
    /// The divided nodes above the current one, with their goals.
    path: Vec<(Node<S::Bits>, i32)>,
    /// Kept for reuse, since clearing new ones would take a twentieth of a node's time.
    spare_children: SpareChildren<S::Bits>,
    /// By ply, the cell of the move that is being searched.
    line: [S::Bits; 128],
    /// The ply and the goal of the position that is being tested.
    root: (usize, i32),
    pub note_trail: Option<&'a NoteTrail<'a>>,
    next_trail: u64,
    pub nodes: u64,
    /// The search stops when `nodes` gets here.
    pub node_limit: u64,
    next_poll: u64,
    /// A node at this ply is searched even if the table has its result. See [`Search::reopen`].
    reopened_ply: i32,
    stores: usize,
}

impl<S: GridSource, C> Drop for Search<'_, S, C> {
    fn drop(&mut self) {
        self.context.count_nodes(self.nodes);
        *self.recent.spare_children() = take(&mut self.spare_children);
        self.table.grow::<S::Bits>(self.stores);
    }
}

impl<'a, B: Bits, S: GridSource<Bits = B>, C: Cpu> Search<'a, S, C> {
    pub fn new(source: S, cpu: C, shared: Shared<'a>, recent: &'a mut Recent, context: &'a Context) -> Self {
        let Shared { table, book, has_trusted_results, marks, level } = shared;
        Self {
            source,
            cpu,
            level,
            table,
            view: table.view(),
            spare_children: take(recent.spare_children()),
            recent,
            book,
            has_trusted_results,
            book_until: book.map_or(0, |book| book.deepest_ply() as i32 + 1),
            context,
            marks,
            shared_until: 0,
            path: Vec::new(),
            line: [B::NONE; _],
            root: (0, 0),
            note_trail: None,
            next_trail: NODES_PER_TRAIL,
            nodes: 0,
            node_limit: u64::MAX,
            next_poll: 0,
            reopened_ply: -1,
            stores: 0,
        }
    }

    /// Tests `goal` on a game that is not over.
    pub fn test(&mut self, position: &Position<B>, goal: i32) -> Result<i32, Stopped> {
        let (grid, ply) = (self.source.grid(), position.ply);
        let mut node = match Node::new(grid, position, goal) {
            Ok(node) => node,
            Err(score) => return Ok(score),
        };
        if let Some(result) = self.known(&node).and(node.possible(grid)).decide(goal) {
            return Ok(result);
        }
        self.next_poll = self.node_limit.min(self.nodes + NODES_PER_POLL / 4);
        if node.spare_moves(grid, goal) >= FORECAST_FROM_SPARE_MOVES
            && let Some(forecast) = rule!(FORECAST, Some(Forecast::new(self.level, grid, position, goal)))
        {
            node.expectation.work = forecast.work();
        }
        self.root = (ply as usize, goal);
        let result = if self.marks.is_some() {
            self.shared_until = ply + SHARED_PLIES;
            self.visit_shared(&node, goal)
        } else {
            self.visit(&node, goal)
        };
        debug_assert!(self.path.is_empty() && !matches!(result, Err(Halt::Overtaken { .. })));
        result.map_err(|_| Stopped)
    }

    #[inline(always)]
    pub fn known(&self, node: &Node<B>) -> Bounds {
        self.view.bucket::<B>(node.hash).get(node.key)
    }

    /// Searches a node, and stores its result.
    #[inline(always)]
    fn visit(&mut self, node: &Node<B>, goal: i32) -> Result<i32, Halt> {
        with_cpu!(self.cpu, move || stage!(NODE, {
            if self.nodes >= self.next_poll {
                self.poll()?;
                self.leave_trail(node.position.ply);
            }
            let first_node = self.nodes;
            self.nodes += 1;
            let mut children = self.spare_children.pop().unwrap_or_else(Children::boxed);
            let result = self.search(node, goal, &mut children);
            self.spare_children.push(children);
            Ok(stage!(STORE, self.store(node, goal, result?, self.nodes - first_node)))
        }))
    }

    /// The goal is one that the number of empty cells does not decide.
    #[inline(always)]
    fn search(&mut self, node: &Node<B>, goal: i32, children: &mut Children<B>) -> Result<i32, Halt> {
        let (source, nodes_before) = (self.source, self.nodes - 1);
        let (grid, position) = (source.grid(), &node.position);
        node.debug_check(grid, goal);
        debug_assert!(node.possible(grid).decide(goal).is_none() || !TOO_FEW_CELLS.is_on());

        // Step 1. Ask the book.
        if position.ply < self.book_until
            && let Some(result) = rule!(BOOK, self.consult_book(position, goal))
        {
            return Ok(result);
        }

        // Step 2. If only a win within three moves reaches the goal, look for it without the tables.
        if goal > 0
            && goal == grid.win_score(position.ply + 4)
            && let Some(wins) = rule!(WIN_IN_THREE, Some(wins_in_three::<B, C>(grid, position, node.moves)))
        {
            return Ok(goal - i32::from(!wins));
        }

        // Step 3. Play all moves. One that leaves no safe reply wins. Otherwise a win takes two more moves.
        let cutoffs = stage!(SAFE_MOVES, children.expand::<C>(grid, position, node.moves));
        if cutoffs.winning.0 != 0 {
            SAFE_MOVES.count_firing();
            return Ok(grid.win_score(position.ply + 2));
        }
        let most = grid.win_score(position.ply + 4);
        if rule!(TOO_FEW_CELLS, most < goal) {
            return Ok(most);
        }

        // Step 4. Look for a move after which the follow-up strategy reaches the goal.
        if let Some((_, score)) =
            rule!(FOLLOW_UP, children.follow_up(grid, position, cutoffs.following_up, goal))
        {
            return Ok(score);
        }

        // Step 5. Compute the keys. A move after which the mover has no line left cannot win.
        // A safe move puts off the loss, so unsafe ones need no place in `best`.
        let (mut open, mut best) = (children.all(), -grid.win_score(position.ply + 3));
        let KeyFindings { with_line_left, idle } =
            stage!(KEYS, children.find_keys::<C>(grid, position, drops_idle_columns(goal)));
        if asks_for_winner(goal) {
            rule!(IDLE_COLUMNS, open.0 & idle.0 != 0);
        }
        if goal > 0 && rule!(NO_LINE_LEFT, open.0 & !with_line_left.0 != 0) {
            open.0 &= with_line_left.0;
            best = 0;
        }

        // Step 6. Look up the children in this worker's table.
        let recall = |lane| self.recent.get(children.key(lane), children.hashes[lane]);
        rule!(LOCAL_TABLE, drop_misses_in_groups::<C>(&mut open, &mut best, children.count, goal, recall));
        if best >= goal || open.0 == 0 {
            return Ok(best);
        }

        // Step 7. Rate the moves, while their entries in the shared table arrive from memory.
        let (view, spare_moves) = (self.view, node.spare_moves(grid, goal));
        let bucket = |lane: usize| view.bucket::<B>(children.hashes[lane]);
        if spare_moves >= CHILDREN_FROM_SPARE_MOVES {
            open.for_each(|lane| bucket(lane).prefetch());
        }
        let (mut ratings, mut slots) = ([0; _], None);
        if open.0.count_ones() > 1 {
            if spare_moves >= HISTORY_FROM_SPARE_MOVES && HISTORY.is_on() {
                slots = stage!(
                    HISTORY_UPKEEP,
                    Some(MeritSlots::new::<B, C>(grid, position, node.last, children))
                );
            }
            rule!(LINE_RATINGS, rate_by_lines::<B, C>(grid, position, children, &mut ratings));
        }

        // Step 8. Look up the node in the shared table, and near the root its children too.
        if spare_moves >= TABLE_FROM_SPARE_MOVES
            && let Some(result) = rule!(SHARED_TABLE, self.known(node).decide(goal))
            && position.ply != self.reopened_ply
        {
            return Ok(result);
        }
        if spare_moves >= CHILDREN_FROM_SPARE_MOVES {
            let look_up = |lane| bucket(lane).get(children.key(lane));
            rule!(CHILDREN_IN_TABLE, drop_misses(&mut open, &mut best, goal, look_up));
        }
        if best >= goal {
            return Ok(best);
        }

        // Step 9. If the mover is expected to miss the goal, try to show that in a smaller game.
        if node.expectation.likely_misses
            && asks_for_winner(goal)
            && open.0.count_ones() > 1
            && position.ply + 1 >= self.book_until
            && rule!(FROZEN_COLUMNS, self.fails_in_smaller_game(node, goal)?)
        {
            return Ok(goal - 1);
        }

        // Step 10. Add the forecasts and the history to the ratings.
        let mut works = [node.expectation.work - WORK_PER_PLY; MAX_COLUMNS];
        if node.expectation.work >= FORECAST_FROM_WORK && open.0.count_ones() > 1 {
            for lane in open {
                let child = children.position(position, lane);
                if let Some(forecast) =
                    rule!(FORECAST, Some(Forecast::new(self.level, grid, &child, 1 - goal)))
                {
                    ratings[lane] += forecast.rating();
                    works[lane] = forecast.work();
                }
            }
        }
        if let Some(slots) = &slots {
            rule!(HISTORY, self.recent.history.add_to_ratings::<C>(slots, children.count, &mut ratings));
        }

        // Step 11. Search the moves until one reaches the goal.
        let mut order = MoveOrder::new(open);
        while let Some(lane) = order.next::<C>(&ratings) {
            if spare_moves >= TABLE_FROM_SPARE_MOVES {
                bucket(lane).prefetch();
            }
            // The first move is expected to reach the goal, unless this node is expected to miss it.
            let likely_misses = !node.expectation.likely_misses && order.failed.0 == 0;
            let child =
                Node::child(position, children, lane, idle, Expectation { likely_misses, work: works[lane] });
            self.line[position.ply as usize % 128] = child.last;
            let reply = if position.ply >= self.shared_until {
                self.visit(&child, 1 - goal)?
            } else if order.may_put_off() && self.is_marked(&child) {
                order.put_off.0 |= 1 << lane;
                continue;
            } else {
                self.visit_shared(&child, 1 - goal)?
            };
            best = best.max(-reply);
            if best >= goal {
                if let Some(slots) = &slots {
                    stage!(
                        HISTORY_UPKEEP,
                        self.recent.history.learn(slots, lane, &order, self.nodes - nodes_before)
                    );
                }
                break;
            }
            order.failed.0 |= 1 << lane;
        }
        debug_assert!(best >= goal || order.failed == open, "a move was never searched");
        Ok(best)
    }

    /// Whether the mover misses the goal even if the waiter freezes some columns.
    #[inline(always)]
    fn fails_in_smaller_game(&mut self, node: &Node<B>, goal: i32) -> Result<bool, Halt> {
        let source = self.source;
        let (grid, position, mut tried) = (source.grid(), &node.position, B::NONE);
        for active in active_columns(grid, position, goal).into_iter().flatten() {
            if std::mem::replace(&mut tried, active) == active {
                continue;
            }
            let Some(SmallerGame { position, goal }) = SmallerGame::new(grid, position, goal, active) else {
                continue;
            };
            let result = match Node::new(grid, &position, goal) {
                Err(score) => score,
                Ok(smaller) => match self.known_locally(&smaller).decide(goal) {
                    Some(result) => result,
                    None => {
                        self.prefetch(smaller.hash);
                        // No moves lead to the smaller game, so a trail must end here.
                        self.line[node.position.ply as usize % 128] = B::NONE;
                        self.visit(&Node { last: node.last, expectation: node.expectation, ..smaller }, goal)?
                    }
                },
            };
            if result < goal {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn store(&mut self, node: &Node<B>, goal: i32, result: i32, nodes: u64) -> i32 {
        // With idle cells only the winner is proved: moves that delay the end were left out, and the
        // positions that share this key end after different numbers of moves.
        let result = if node.has_idle_cells { result.clamp(-1, 1) } else { result };
        let bounds = Bounds::proved(result, goal);
        debug_assert!(
            self.has_trusted_results || !bounds.and(self.known(node)).is_empty(),
            "the table disagrees"
        );
        debug_assert!(
            self.has_trusted_results || !bounds.and(self.recent.get(node.key, node.hash)).is_empty()
        );
        self.recent.put(node.key, node.hash, bounds);
        if nodes >= TABLE_FROM_NODES && node.spare_moves(self.source.grid(), goal) >= TABLE_FROM_SPARE_MOVES {
            self.stores += 1;
            self.view.bucket::<B>(node.hash).put(node.key, bounds, nodes);
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn consult_book(&self, position: &Position<B>, goal: i32) -> Option<i32> {
        self.book.and_then(|book| book.get(&position.board(book.size())).decide(goal))
    }

    #[cold]
    #[inline(never)]
    fn leave_trail(&mut self, ply: i32) {
        if let Some(note) = self.note_trail.filter(|_| self.nodes >= self.next_trail) {
            self.next_trail = self.nodes + NODES_PER_TRAIL;
            let cells = self.line[self.root.0..ply as usize].iter().take_while(|cell| cell.any());
            let columns: Vec<_> = cells.map(|&cell| self.source.grid().column_of(cell) as u8).collect();
            note(self.root.1, &columns, &mut self.recent.history);
        }
    }

    fn is_marked(&self, node: &Node<B>) -> bool {
        self.marks.is_some_and(|marks| marks.is_marked(node.hash))
    }

    #[inline(never)]
    fn visit_shared(&mut self, node: &Node<B>, goal: i32) -> Result<i32, Halt> {
        if let Some(result) = self.known(node).decide(goal) {
            return Ok(result);
        }
        let _mark = self.marks.and_then(|marks| marks.claim(node.hash));
        self.path.push((*node, goal));
        let result = self.visit(node, goal);
        self.path.pop();
        match result {
            Err(Halt::Overtaken { ply, result }) if node.position.ply == i32::from(ply) => Ok(result.into()),
            _ => result,
        }
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.node_limit || self.context.check().is_err() {
            return Err(Halt::Stopped);
        }
        self.next_poll = self.node_limit.min(self.nodes + NODES_PER_POLL);
        self.table.grow::<B>(take(&mut self.stores));
        self.view = self.table.view();
        for (node, goal) in &self.path {
            if let Some(result) = self.known(node).decide(*goal) {
                return Err(Halt::Overtaken { ply: node.position.ply as i16, result: result as i16 });
            }
        }
        Ok(())
    }
}

/// What the prover asks of a search.
impl<B: Bits, S: GridSource<Bits = B>, C: Cpu> Search<'_, S, C> {
    /// What the number of empty cells and this worker's latest results say.
    #[inline(always)]
    pub fn known_locally(&self, node: &Node<B>) -> Bounds {
        self.recent.get(node.key, node.hash).and(node.possible(self.source.grid()))
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.view.bucket::<B>(hash).prefetch();
    }

    /// Searches the node even if its result is known, which leaves its children's in the local table.
    pub fn reopen(&mut self, node: &Node<B>, goal: i32) -> Result<i32, Stopped> {
        self.reopened_ply = node.position.ply;
        self.visit(node, goal).map_err(|_| Stopped)
    }
}
