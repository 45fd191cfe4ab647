//! The table of `connect4 tournament`: a row for each game, and the cross table.

use std::collections::BTreeSet;
use std::sync::Arc;

use wintable_base::workers::Context;
use wintable_base::{Player, Result, refuse};
use wintable_batch::table::{Derived, Group, Groups, Item, Summary, Table, Tallies, write_list};
use wintable_connect4::agent::{Agent, Strategy};
use wintable_connect4::openings::{Level, Opening};
use wintable_connect4::ratings::{Record, ratings};
use wintable_connect4::route::write_route;
use wintable_connect4::solver::Solver;
use wintable_connect4::{Board, Outcome, Size};
use wintable_store::{Column, Cost, Kind};

use super::board_rows::{size_column, winner_column};
use super::move_scores::add_move_scores;

/// More games than this could never be played.
const MAX_GAMES: f64 = 1e10;
/// Up to this many openings are counted in advance, for the progress bar.
const MAX_COUNTED: f64 = 1e5;

pub struct Tournament {
    pub size: Size,
    pub ply: usize,
    pub players: Vec<Strategy>,
    pub seed: u64,
    pub blunders: bool,
    /// Whether to score each move from the opening.
    pub move_scores: bool,
    pub solver: Arc<Solver>,
}

/// One game, and what its cells share.
pub struct Pairing {
    opening: Opening,
    players: [Strategy; 2],
    /// The moves after the opening, and how they end.
    played: Option<(Vec<usize>, Outcome)>,
}

impl Item for Pairing {}

impl Tournament {
    pub fn table(self) -> Result<Table<Pairing>> {
        let (size, pairs) = (self.size, self.pairs());
        if pairs.is_empty() {
            refuse!(
                "--players needs at least two, as in greedy,minimax:3; list one twice to have it play itself"
            );
        } else if self.ply >= size.cells() {
            refuse!("--plies {} leaves no move to play: the board has {} cells", self.ply, size.cells());
        }
        let level = Level { start: Board::new(size), ply: self.ply };
        let most = level.most_positions() * pairs.len() as f64;
        if most > MAX_GAMES {
            refuse!("--plies asks for up to {most:.0e} games, and the limit is {MAX_GAMES:.0e}");
        }
        let openings = || level.openings().filter(|opening| opening.board.result().is_none());
        let count =
            (level.most_positions() <= MAX_COUNTED).then(|| (openings().count() * pairs.len()) as u64);
        let games = openings().flat_map(move |opening| {
            pairs
                .clone()
                .into_iter()
                .map(move |players| Ok(Pairing { opening: opening.clone(), players, played: None }))
        });
        let mut table = Table::new(games);
        table.count = count;
        table.summary = Some(summary(self.blunders));
        Arc::new(self).add_columns(&mut table);
        Ok(table)
    }

    /// Each ordered pair once.
    fn pairs(&self) -> Vec<[Strategy; 2]> {
        let mut pairs = Vec::new();
        for (first, &p1) in self.players.iter().enumerate() {
            for (second, &p2) in self.players.iter().enumerate() {
                if first != second && !pairs.contains(&[p1, p2]) {
                    pairs.push([p1, p2]);
                }
            }
        }
        pairs
    }

    fn add_columns(self: Arc<Self>, table: &mut Table<Pairing>) {
        table.add_given(size_column(), |game, cell| write_list(cell, [game.opening.board.size()]));
        let column = Column::new("opening", Kind::Code, "The moves before the players take over; - for none");
        table.add_given(column, |game, cell| write_route(cell, &game.opening.name));
        for (player, name) in [(Player::P1, "p1"), (Player::P2, "p2")] {
            let column = Column::new(name, Kind::Text, format!("Who plays for {player}"));
            table.add_given(column, move |game, cell| write_list(cell, [game.players[player as usize]]));
        }
        let tournament = Arc::clone(&self);
        let column = Column::new("moves", Kind::Code, "The whole game, with its opening");
        table.add(column, Cost::Solved, move |game, context, cell| {
            let mut route = game.opening.name.clone();
            route.extend(tournament.play(game, context)?.0.iter().map(|&column| column as u8));
            write_route(cell, &route);
            Ok(())
        });
        let tournament = Arc::clone(&self);
        table.add(winner_column("Who won the game"), Cost::Solved, move |game, context, cell| {
            tournament.play(game, context).map(|played| cell.push_str(played.1.name()))
        });
        for (player, name) in [(Player::P1, "p1_blunders"), (Player::P2, "p2_blunders")] {
            let tournament = Arc::clone(&self);
            let column = Column::new(
                name,
                Kind::Integer,
                format!("The moves by which {player} gave away a win or a draw"),
            );
            table.add_optional(self.blunders, column, Cost::Solved, move |game, context, cell| {
                tournament.blunders(game, player, context).map(|count| write_list(cell, [count]))
            });
        }
        if self.move_scores {
            let (solver, width) = (Arc::clone(&self.solver), self.size.width());
            let score_of = move |game: &Pairing, column, context: &Context| {
                Ok(-solver.score(&game.opening.board.after(column), context)?)
            };
            add_move_scores(table, 1..1 + width, |game| &game.opening.board, score_of);
        }
    }

    fn play<'a>(&self, game: &'a mut Pairing, context: &Context) -> Result<&'a (Vec<usize>, Outcome)> {
        let (mut board, mut moves) = (game.opening.board, Vec::new());
        loop {
            if let Some(played) = game.played.take().or_else(|| Some((moves.clone(), board.result()?))) {
                return Ok(game.played.insert(played));
            }
            let strategy = game.players[board.to_move() as usize];
            let agent = Agent { strategy, seed: self.seed, unpruned: false, solver: &self.solver };
            let column = agent.choose(&board, context)?.expect("a game that goes on has a move");
            context.check()?;
            board = board.after(column);
            moves.push(column);
        }
    }

    /// A move can only make the outcome worse for its maker, so any change is a blunder.
    fn blunders(&self, game: &mut Pairing, player: Player, context: &Context) -> Result<usize> {
        let mut boards = vec![game.opening.board];
        for (index, &column) in self.play(game, context)?.0.iter().enumerate() {
            boards.push(boards[index].after(column));
        }
        let mut count = 0;
        // From the end, since what the solver learns about late positions helps with early ones.
        for step in boards.windows(2).rev().filter(|step| step[0].to_move() == player) {
            let after = self.solver.outcome(&step[1], context)?;
            count += usize::from(
                after != Outcome::Win(player) && after != self.solver.outcome(&step[0], context)?,
            );
        }
        Ok(count)
    }
}

pub static RATINGS: Derived = Derived {
    name: "ratings",
    columns: || {
        vec![
            Column::new(
                "rating",
                Kind::Integer,
                "The player's Elo rating against the whole field, whose mean is 0",
            ),
            Column::new("rating_error", Kind::Integer, "The standard error of that rating"),
        ]
    },
    fill: |groups: &Groups| {
        let field = groups.keys.len() - 2;
        groups
            .rows
            .chunk_by(|a, b| a.key[..field] == b.key[..field])
            .flat_map(|rows| rate(rows, field))
            .collect()
    },
};

fn summary(blunders: bool) -> Summary {
    let counter = |(name, meaning)| Column::new(name, Kind::Integer, meaning);
    let counters = [
        ("games", "Games between the two; one against itself counts once, for P1"),
        ("wins", "Those that the player won"),
        ("draws", "Those that were drawn"),
        ("losses", "Those that the player lost"),
        ("unknown", "Those that ran out of time"),
        ("blunders", "The moves by which the player gave away a win or a draw"),
    ];
    let reads = ["winner", "p1", "p2", "p1_blunders", "p2_blunders"];
    Summary {
        by: vec!["board_size"],
        blank: Vec::new(),
        own_keys: vec![
            Column::new("player", Kind::Text, "Whose results these are"),
            Column::new("opponent", Kind::Text, "Against whom"),
        ],
        smallest: Vec::new(),
        reads: reads[..if blunders { 5 } else { 3 }].into(),
        counters: counters.into_iter().take(if blunders { 6 } else { 5 }).map(counter).collect(),
        count: count_game,
        derived: Some(&RATINGS),
    }
}

fn count_game(key: &[&str], cells: &[&str], tallies: &mut Tallies) {
    let (winner, names, blunders) = (cells[0], &cells[1..3], &cells[3..]);
    for side in [Player::P1, Player::P2].into_iter().take(if names[0] == names[1] { 1 } else { 2 }) {
        let results =
            [side.name(), "draw", side.other().name(), "unknown"].map(|name| u64::from(winner == name));
        let blunders = blunders.get(side as usize).map(|count| count.parse().unwrap_or(0));
        let counts: Vec<_> = [1].into_iter().chain(results).chain(blunders).collect();
        tallies.add(&[key, &[names[side as usize], names[side.other() as usize]]].concat(), &counts);
    }
}

/// The cells for rows whose keys have the player at index `at`, and then the opponent. A player
/// without a finished game against another has no rating.
fn rate(rows: &[Group], at: usize) -> Vec<Vec<String>> {
    let finished = |row: &Group| row.counts[1..4].iter().sum::<u64>();
    let rated = || rows.iter().filter(|row| row.key[at] != row.key[at + 1] && finished(row) > 0);
    let names = Vec::from_iter(rated().map(|row| row.key[at]).collect::<BTreeSet<_>>());
    let index = |name| names.binary_search(name).ok();
    let records: Vec<_> = (rated().filter_map(|row| {
        let (games, points) = (finished(row) as f64, row.counts[1] as f64 + row.counts[2] as f64 / 2.0);
        Some(Record { player: index(&row.key[at])?, opponent: index(&row.key[at + 1])?, games, points })
    }))
    .collect();
    let ratings = ratings(names.len(), &records);
    let cells = |(rating, error): (i64, i64)| vec![rating.to_string(), error.to_string()];
    rows.iter().map(|row| index(&row.key[at]).map_or(vec![String::new(); 2], |i| cells(ratings[i]))).collect()
}
