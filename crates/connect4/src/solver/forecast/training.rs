//! Makes `weights.bin`, the same on every machine. docs/connect4-solver.md has the command.
//!
//! The networks learn from nothing but the rules. They follow many games the way a search goes down
//! its tree, and each position is taught what its children's forecasts add up to (temporal differences).

use std::ops::RangeInclusive;

use wintable_base::Random;

use super::features::{FEATURES, features};
use super::learner::{Learner, Scales};
use super::network::KINDS;
use super::{Forecast, Question, exp2, log2};
use crate::bits::{Bits, is_wide};
use crate::solver::grid::Grid;
use crate::solver::position::Position;
use crate::{Board, Size};

const WIDTHS: RangeInclusive<usize> = 5..=12;
const HEIGHTS: RangeInclusive<usize> = 4..=9;
/// Smaller boards need no forecasts.
const LEAST_CELLS: usize = 35;
/// The trees of a node's children overlap, so their sizes are added as a p-norm with this p.
const OVERLAP: f32 = 1.6;
const GAMES: usize = 2048;
const LESSONS_PER_STEP: usize = 1024;
const FIRST_RATE: f32 = 0.004;
/// The shares of games that ask for a score, of moves that are random, and of positions of which a
/// random child is taught too.
const SCORE_SHARE: f64 = 0.3;
const RANDOM_SHARE: f64 = 0.15;
const ASIDE_SHARE: f64 = 0.4;

/// The weights after so many positions.
pub fn train(positions: usize) -> Vec<u8> {
    let mut trainer = Trainer::new();
    let mut games: Vec<_> = (0..GAMES).map(|_| trainer.start()).collect();
    let steps = positions / LESSONS_PER_STEP;
    let mut turns = (0..GAMES).cycle();
    for step in 0..steps {
        while trainer.lessons < (step + 1) * LESSONS_PER_STEP {
            let game = &mut games[turns.next().unwrap_or_default()];
            *game = trainer.go_on(*game).unwrap_or_else(|| trainer.start());
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32) * ((step + 1) as f32 / 100.0).min(1.0);
        trainer.learners.iter_mut().for_each(|learner| learner.step(rate));
    }
    trainer.learners.iter().flat_map(|learner| learner.bytes(&trainer.scales)).collect()
}

#[derive(Clone, Copy)]
struct Game {
    grid: usize,
    question: Question<u64>,
}

struct Trainer {
    random: Random,
    grids: Vec<(Size, Grid<u64>)>,
    scales: Scales,
    learners: Vec<Learner>,
    lessons: usize,
}

impl Trainer {
    fn new() -> Self {
        let sizes = WIDTHS.flat_map(|width| HEIGHTS.filter_map(move |height| Size::new(width, height).ok()));
        let sizes = sizes.filter(|size| size.cells() >= LEAST_CELLS && !is_wide(*size));
        let grids = sizes.map(|size| (size, Grid::<u64>::new(size.width(), size.height()))).collect();
        let mut random = Random::new("connect4 forecasts");
        let learners = (0..KINDS).map(|_| Learner::new(&mut random)).collect();
        let mut trainer = Self { random, grids, scales: [(0.0, 1.0); _], learners, lessons: 0 };

        let games =
            std::iter::repeat_with(|| trainer.random_game(2)).flatten().take(10_000).collect::<Vec<_>>();
        let sample: Vec<_> = games.iter().map(|game| trainer.inputs(game)).collect();
        trainer.scales = std::array::from_fn(|feature| {
            let mean =
                |of: &dyn Fn(f32) -> f32| sample.iter().map(|inputs| of(inputs[feature])).sum::<f32>() / 1e4;
            let middle = mean(&|value| value);
            (middle, 1.0 / (mean(&|value| (value - middle) * (value - middle)).sqrt() + 0.3))
        });
        trainer
    }

    /// Safe random moves that fill up to so many `thirds` of a board, and a random goal.
    fn random_game(&mut self, thirds: usize) -> Option<Game> {
        let index = self.random.below(self.grids.len());
        let (size, grid) = &self.grids[index];
        let mut position = Position::new(grid, &Board::new(*size));
        for _ in 0..self.random.below(size.cells() * thirds / 3) {
            let moves = position.safe_moves(grid);
            position =
                position.play(grid, moves.each().nth(self.random.below(moves.count().max(1) as usize))?);
        }
        let most = if self.random.chance(SCORE_SHARE) { grid.win_score(position.ply + 4) } else { 1 };
        let goal = 1 - most + self.random.below(2 * most as usize) as i32;
        Some(Game { grid: index, question: Question::new(grid, &position, goal).ok()? })
    }

    fn start(&mut self) -> Game {
        let mut game =
            std::iter::repeat_with(|| self.random_game(1)).flatten().next().expect("it has no end");
        // Most of the work for a score is on the goals next to it.
        for _ in 0..if matches!(game.question.goal, 0 | 1) { 0 } else { self.random.below(24) } {
            let change = if self.random.chance(self.forecast(&game).chance.into()) { 1 } else { -1 };
            let Question { position, goal, .. } = game.question;
            game.question =
                Question::new(&self.grids[game.grid].1, &position, goal + change).unwrap_or(game.question);
        }
        game
    }

    fn inputs(&self, game: &Game) -> [f32; FEATURES] {
        let features = features(&self.grids[game.grid].1, &game.question);
        std::array::from_fn(|index| {
            (f32::from(features[index]) - self.scales[index].0) * self.scales[index].1
        })
    }

    fn forecast(&self, game: &Game) -> Forecast {
        self.learners[game.question.kind(&self.grids[game.grid].1)].forecast(&self.inputs(game))
    }

    /// Teaches a position what its children say. Returns that, and the children that need a search.
    fn teach(&mut self, game: Game) -> (Forecast, Vec<(Game, Forecast)>) {
        let (grid, mut open) = (&self.grids[game.grid].1, Vec::new());
        let target = backed_up(game.question.moves.each().map(|cell| {
            let child = game.question.position.play(grid, cell);
            Question::new(grid, &child, 1 - game.question.goal).map_or_else(Forecast::certain, |question| {
                let child = Game { question, ..game };
                open.push((child, self.forecast(&child)));
                open[open.len() - 1].1
            })
        }));
        let inputs = self.inputs(&game);
        self.learners[game.question.kind(grid)].learn(&inputs, target);
        self.lessons += 1;
        open.retain(|_| target.chance < 1.0);
        (target, open)
    }

    /// Teaches a position and makes a move. That is the best one if the mover is expected to reach the
    /// goal. Otherwise it is random, with chances in proportion to the sizes of the moves' trees.
    fn go_on(&mut self, game: Game) -> Option<Game> {
        let (target, open) = self.teach(game);
        let best = open.iter().max_by_key(|child| child.1.rating())?.0;
        if self.random.chance(ASIDE_SHARE) {
            let aside = open[self.random.below(open.len())].0;
            self.teach(aside);
        }
        if self.random.chance(RANDOM_SHARE) {
            return Some(open[self.random.below(open.len())].0);
        } else if self.random.chance(target.chance.into()) {
            return Some(best);
        }
        let size = |child: &(Game, Forecast)| exp2(child.1.work_to_reach);
        let mut left = self.random.below(1000) as f32 / 1000.0 * open.iter().map(size).sum::<f32>();
        Some(open.iter().find(|child| (left -= size(child), left <= 0.0).1).map_or(best, |child| child.0))
    }
}

/// To reach the goal takes one child that misses its own, and to miss it takes them all.
fn backed_up(children: impl Iterator<Item = Forecast>) -> Forecast {
    let (mut best, mut chance, mut sum) = (Forecast::certain(true), 0.0, 0.0);
    for child in children {
        if child.chance == 0.0 {
            return Forecast::certain(true);
        } else if child.chance < 1.0 {
            best = std::cmp::max_by_key(best, child, |forecast| forecast.rating());
            chance = f32::max(chance, 1.0 - child.chance);
            sum += exp2(OVERLAP * child.work_to_reach);
        }
    }
    if chance == 0.0 {
        return Forecast::certain(false);
    }
    let with_this_node = |work| log2(exp2(work) + 1.0);
    let (work_to_reach, work_to_miss) =
        (with_this_node(best.work_to_miss), with_this_node(log2(sum) / OVERLAP));
    Forecast { chance, work_to_reach, work_to_miss }
}
