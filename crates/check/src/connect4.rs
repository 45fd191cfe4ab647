//! The rules for Connect 4. docs/connect4-proofs.md in wintable gives the format.
//!
//! A proof is a strategy for one player, the prover, who must score at least a goal. The checker
//! plays it out. The *mover* of a position is the player to move, and the *waiter* is the other.
//!
//! Each step reads a byte and tries at most one move in each column, so the time and the memory are
//! linear in the file, and steps nest no deeper than the board has cells.

use std::fmt;
use std::io::Read;

use crate::input::{Input, Result, require};

/// The byte that begins a section.
pub const GAME: u8 = 2;
/// No score on any board is further from 0.
const MOST: i64 = 64;
const COLUMN_NAMES: &[u8; 16] = b"123456789abcdefg";

/// After `moves`, the player to move scores from `lower` to `upper`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub width: usize,
    pub height: usize,
    /// A character for each column played, from `1` to `g`; `-` if there is none.
    pub moves: String,
    pub lower: i32,
    pub upper: i32,
}

impl Claim {
    /// `P1`, `P2` or `draw`. Only [`check_with`] accepts a claim that leaves it `unknown`.
    pub fn winner(&self) -> &'static str {
        let mover = self.moves.trim_matches('-').len() % 2;
        match (self.lower, self.upper) {
            (1.., _) => ["P1", "P2"][mover],
            (_, ..0) => ["P2", "P1"][mover],
            (0, 0) => "draw",
            _ => "unknown",
        }
    }

    /// The claim as a JSON object.
    pub fn json(&self) -> String {
        let (Self { width, height, moves, lower, upper }, winner) = (self, self.winner());
        let score = if lower == upper { format!(r#","score":{lower}"#) } else { String::new() };
        let position = format!(r#""board_size":"{width}x{height}","moves":"{moves}""#);
        format!(r#"{{"game":"connect4","winner":"{winner}",{position}{score}}}"#)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, moves, lower, upper } = self;
        match moves.as_str() {
            "-" => write!(f, "Connect 4 on the empty {width}x{height} board: ")?,
            _ => write!(f, "Connect 4 on {width}x{height} after {moves}: ")?,
        }
        match self.winner() {
            "draw" => write!(f, "a draw"),
            "unknown" => write!(f, "the player to move scores from {lower} to {upper}"),
            winner if lower == upper => write!(f, "{winner} wins, and the player to move scores {lower}"),
            winner => write!(f, "{winner} wins"),
        }
    }
}

/// The waiter scores at least `goal` in each position of this size and future. Only a checked step makes one.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Fact {
    future: [u128; 2],
    size: [u8; 2],
    goal: i8,
}

/// Where facts are kept. One that is lost or mixed up can only make the checker refuse a proof.
pub trait Facts {
    /// The fact that is so many before the latest.
    fn earlier(&mut self, back: u64) -> Option<Fact>;
    fn add(&mut self, fact: Fact) -> std::result::Result<(), String>;
}

impl Facts for Vec<Fact> {
    fn earlier(&mut self, back: u64) -> Option<Fact> {
        self.iter().nth_back(back.try_into().ok()?).copied()
    }

    fn add(&mut self, fact: Fact) -> Result<()> {
        self.try_reserve(1).map_err(|_| "the proof's facts do not fit in memory")?;
        self.push(fact);
        Ok(())
    }
}

/// Checks a section of a file, after its first byte.
pub(crate) fn check(input: &mut Input, verified: &mut dyn FnMut(Claim)) -> Result<()> {
    let claim = check_section(input, &mut Vec::new())?;
    require!(claim.winner() != "unknown", "the claim names no winner");
    verified(claim);
    Ok(())
}

/// Checks a lone section that may rest on `facts` from other sections, and adds its own to them.
pub fn check_with(facts: &mut dyn Facts, section: &mut dyn Read) -> std::result::Result<Claim, String> {
    let input = &mut Input::new(section);
    require!(input.byte()? == GAME, "this is no section for Connect 4");
    check_section(input, facts).map_err(|cause| format!("byte {}: {cause}", input.offset))
}

fn check_section(input: &mut Input, facts: &mut dyn Facts) -> Result<Claim> {
    let (width, height) = (input.below(17, "the width")?, input.below(128, "the height")?);
    require!(width * height > 0 && width * (height + 1) <= 128, "there is no board of {width}x{height}");
    let (grid, mut position, mut moves) = (Grid::new(width, height), Position::default(), String::new());
    for _ in 0..input.below(128, "the number of moves")? {
        let column = input.below(width, "a column")?;
        position = grid.play(&position, column).ok_or("a move of the claim is illegal")?;
        moves.push(COLUMN_NAMES[column].into());
    }
    let (lower, upper) = (input.signed()?, input.signed()?);
    require!([-MOST, lower, upper, MOST].is_sorted(), "the claimed scores are out of range");
    let (lower, upper) = (lower as i32, upper as i32);

    // What one player scores, the other loses. So an upper bound is a strategy for the waiter.
    let mut checker = Checker { grid, input, facts };
    checker.mover_scores(&position, lower)?;
    if checker.grid.is_over(&position) {
        require!(checker.grid.glance(&position) <= upper, "the game has ended otherwise");
    } else {
        let rule = checker.input.below(4, "a rule")?;
        checker.waiter_scores(&position, -upper, rule)?;
    }
    Ok(Claim { width, height, moves: if moves.is_empty() { "-".into() } else { moves }, lower, upper })
}

struct Checker<'a, 'b> {
    grid: Grid,
    input: &'a mut Input<'b>,
    facts: &'a mut dyn Facts,
}

impl Checker<'_, '_> {
    /// The prover is to move, and one move is enough.
    fn mover_scores(&mut self, position: &Position, goal: i32) -> Result<()> {
        if self.grid.glance(position) >= goal {
            return Ok(());
        }
        let step = self.input.below(4 * self.grid.width, "a move")?;
        let next = self.grid.play(position, step / 4).ok_or("a move is illegal")?;
        // A glance has counted any move that ends the game.
        require!(!self.grid.is_over(&next), "the game ends with less than the goal");
        self.waiter_scores(&next, goal, step % 4)
    }

    /// The opponent is to move, in a game that is not over.
    fn waiter_scores(&mut self, position: &Position, goal: i32, rule: usize) -> Result<()> {
        debug_assert!(!self.grid.is_over(position) && i64::from(goal).abs() <= MOST);
        let size = [self.grid.width as u8, self.grid.height as u8];
        let score = match rule {
            0 => {
                // Every reply: the opponent has no other choice.
                let start = self.input.offset;
                for column in 0..self.grid.width {
                    let Some(next) = self.grid.play(position, column) else { continue };
                    self.mover_scores(&next, goal)?;
                }
                if self.input.offset > start {
                    self.facts.add(Fact { future: self.grid.future(position), size, goal: goal as i8 })?;
                }
                Some(goal)
            }
            1 => {
                let fact = self.facts.earlier(self.input.number()?);
                let fact = fact.ok_or("a reference to a step is out of range")?;
                let future = self.grid.future(position);
                let is_alike = { fact.future } == future || { fact.future } == self.grid.mirrored(future);
                (is_alike && fact.size == size).then_some(fact.goal.into())
            }
            2 => {
                let mut columns = || self.input.below(1 << self.grid.width, "a set of columns");
                let (spares, joined) = (columns()?, columns()?);
                self.grid.pairing(position, spares, joined)
            }
            _ => self.grid.no_line_left(position),
        };
        let name = ["replies", "earlier position", "pairing", "no line left"][rule];
        require!(score >= Some(goal), "the rule '{name}' does not give a score of {goal}");
        Ok(())
    }
}

/// Each pair is the mover's, then the waiter's.
#[derive(Clone, Copy, Default)]
struct Position {
    tokens: [u128; 2],
    /// The empty cells that would complete a line.
    threats: [u128; 2],
    ply: i32,
    has_line: bool,
}

/// Sets of cells are bits, column by column from the bottom left. A spare bit above each column
/// keeps a shift from joining two columns into a line.
struct Grid {
    width: usize,
    height: usize,
    stride: usize,
    /// How many bits apart a line's cells are, in each direction.
    steps: [usize; 4],
    bottom: u128,
    all: u128,
}

impl Grid {
    fn new(width: usize, height: usize) -> Self {
        let stride = height + 1;
        let bottom: u128 = (0..width).map(|column| 1 << (column * stride)).sum();
        // A narrow board has upright lines only, and its stride may be too far to shift.
        let steps = if width < 4 { [1; 4] } else { [1, stride - 1, stride, stride + 1] };
        Self { width, height, stride, steps, bottom, all: bottom * ((1 << height) - 1) }
    }

    /// A column with its spare bit.
    fn column(&self, column: usize) -> u128 {
        u128::MAX >> (128 - self.stride) << (column * self.stride)
    }

    fn empty(&self, position: &Position) -> u128 {
        self.all & !(position.tokens[0] | position.tokens[1])
    }

    /// The lowest empty cell of each column, where adding a token carries to.
    fn playable(&self, position: &Position) -> u128 {
        ((position.tokens[0] | position.tokens[1]) + self.bottom) & self.all
    }

    /// In each column, the cells under the lowest of `marks`, which a subtraction borrows from; or else all.
    fn below(&self, marks: u128) -> u128 {
        let marks = marks | self.bottom << self.height;
        (marks - self.bottom) & !marks
    }

    fn is_over(&self, position: &Position) -> bool {
        position.has_line || self.empty(position) == 0
    }

    fn play(&self, position: &Position, column: usize) -> Option<Position> {
        let cell = self.playable(position) & self.column(column);
        if cell == 0 || position.has_line {
            return None;
        }
        debug_assert!(cell.is_power_of_two() && cell & self.empty(position) != 0);
        let (own, mut threats) = (position.tokens[0] | cell, 0);
        for step in self.steps {
            let (before, after) = (own << step, own >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            threats |= two_before & (after | two_before << step) | two_after & (before | two_after >> step);
        }
        Some(Position {
            tokens: [position.tokens[1], own],
            threats: [position.threats[1] & !cell, threats & self.empty(position) & !cell],
            ply: position.ply + 1,
            has_line: position.threats[0] & cell != 0,
        })
    }

    /// The score of a win with the `nth` token from now: 1, and 1 more for every two cells that it
    /// leaves empty. It is 0 if the board is full before then.
    fn win(&self, position: &Position, nth: i32) -> i32 {
        ((self.width * self.height) as i32 - position.ply - nth + 2).max(0) / 2
    }

    /// What the mover scores at least, by the next two tokens alone. It is exact if the game is over.
    fn glance(&self, position: &Position) -> i32 {
        let (playable, [own, other]) = (self.playable(position), position.threats);
        let urgent = playable & other;
        // The waiter wins with the second token, unless a move takes each of the waiter's playable
        // threats and lies under none. The waiter's next chance is then the fourth.
        let blocks = if urgent == 0 { playable } else { urgent * u128::from(urgent.is_power_of_two()) };
        match () {
            _ if position.has_line => -self.win(position, 0),
            _ if playable & own != 0 => self.win(position, 1),
            _ if blocks & !(other >> 1) == 0 => -self.win(position, 2),
            _ => -self.win(position, 4),
        }
    }

    /// The empty cells that a game can reach: it ends on a cell that wins for both players.
    fn reachable(&self, position: &Position) -> u128 {
        (self.below(position.threats[0] & position.threats[1]) << 1 | self.bottom) & self.empty(position)
    }

    /// A mover whose tokens and the reachable cells hold no line cannot win, so the waiter scores 0.
    fn no_line_left(&self, position: &Position) -> Option<i32> {
        let cells = position.tokens[0] | self.reachable(position);
        self.steps.iter().all(|&step| line_starts(cells, step) == 0).then_some(0)
    }

    /// All that the rest of a game depends on: the heights, and the sets of reachable cells that
    /// would give each player a line. A threat is such a set, and makes every line through it
    /// needless. The player's tokens in the other lines then fix those lines.
    ///
    /// In each column, a player's word has those tokens, a marker, and the threats moved up by one.
    /// The marker is the lowest bit that the two words share, so all of it can be read back.
    fn future(&self, position: &Position) -> [u128; 2] {
        let reachable = self.reachable(position);
        let markers = (position.tokens[0] | position.tokens[1]) + self.bottom;
        [0, 1].map(|player| {
            let (tokens, threats) = (position.tokens[player], position.threats[player] & reachable);
            let in_lines = self.steps.iter().fold(0, |cells, &step| {
                let starts = line_starts(tokens | reachable & !threats, step);
                let halves = starts | starts << step;
                cells | halves | halves << (2 * step)
            });
            tokens & in_lines | markers | threats << 1
        })
    }

    /// The future of the mirror image, which has the same score.
    fn mirrored(&self, future: [u128; 2]) -> [u128; 2] {
        let moved = |word: u128, from: usize| {
            (word & self.column(from)) >> (from * self.stride) << ((self.width - 1 - from) * self.stride)
        };
        future.map(|word| (0..self.width).map(|column| moved(word, column)).sum())
    }

    /// What the waiter scores at least by pairing off the empty cells, and answering each move in its pair.
    ///
    /// The playable cells of the columns `spares` are paired with each other: that of a column in
    /// `joined` with its right neighbour, and the rest in any way. The other cells are paired from
    /// the bottom up in their column, so the waiter gets the upper cell of each pair, a *claim*.
    fn pairing(&self, position: &Position, spares: usize, joined: usize) -> Option<i32> {
        let playable_in = |set: usize| {
            let columns = (0..self.width).filter(|column| set >> column & 1 == 1);
            self.playable(position) & columns.map(|column| self.column(column)).sum::<u128>()
        };
        let leftwards = |cells: u128| cells.unbounded_shr(self.stride as u32);
        let (spares, joined) = (playable_in(spares), playable_in(joined));
        let are_joinable = joined & !(spares & leftwards(spares)) == 0 && joined & leftwards(joined) == 0;

        let (mut lower, mut claims) = ((self.playable(position) + spares) & self.all, 0);
        while lower != 0 {
            claims |= lower << 1 & self.all;
            lower = (lower << 1 & self.all) << 1 & self.all;
        }
        // A claimed threat ends the game, so no cell above it is played. Every other cell needs a partner.
        let (open, top) = (self.below(claims & position.threats[1]), self.bottom << (self.height - 1));
        let unpaired = self.empty(position) & top & !claims & !spares;
        if spares.count_ones() % 2 == 1 || !are_joinable || unpaired & open != 0 {
            return None;
        }

        let claimed = position.tokens[1] | claims;
        let conceded = position.tokens[0] | self.empty(position) & open & !claims;
        for step in self.steps {
            // A line above a parallel claimed line, in the same columns, is complete only after that one.
            let mut unstopped = line_starts(conceded, step) & self.below(line_starts(claimed, step));
            if step == self.stride {
                // The mover gets only one cell of a joined pair.
                unstopped &= !(joined | joined >> step | joined >> (2 * step));
            }
            if unstopped != 0 {
                return None;
            }
        }

        // So the mover cannot win, and the waiter does if a claimed line or threat is there to take.
        // However early that is, the cells above some cell of that line stay empty. So do each
        // claimed threat, the cell under it and all above it, but for the pair that wins.
        let has_line_under = |left: &usize| {
            let low = self.bottom * ((1 << (self.height - left)) - 1);
            self.steps.iter().any(|&step| line_starts(claimed & low, step) != 0)
        };
        let by_line = (0..self.height).step_by(2).take_while(has_line_under).count() as u32;
        let by_threats = ((self.all & !open).count_ones() + (top & !open).count_ones()) / 2;
        Some(by_line.max(by_threats) as i32)
    }
}

/// The first cells of the lines in one direction that lie within `cells`.
fn line_starts(cells: u128, step: usize) -> u128 {
    let halves = cells & cells >> step;
    halves & halves >> (2 * step)
}

#[cfg(test)]
mod tests;
