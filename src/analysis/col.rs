//! All that there is to say about one Col position.

use std::fmt::{self, Display};

use serde_json::{Value as Json, json};
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Result};
use wintable_batch::Status;
use wintable_col::game::Game;
use wintable_col::notation::{format_state, format_vertices, vertex_json};
use wintable_col::solver::Solver;
use wintable_col::strategy::{Strategist, Strategy};
use wintable_col::{Position, State, Value, digit};
use wintable_drawing::col as drawing;
use wintable_drawing::picture::Picture;
use wintable_graph::Graph;
use wintable_rows::col::audit::by_owner;

use crate::analysis::{
    Detail, Part, Unfolding, aligned, fact, or_unknown, score_json, score_text, yes_or_no,
};

/// The text lists the edges of graphs up to this size.
const MAX_LISTED_EDGES: usize = 60;

pub(crate) struct Analysis<'g> {
    /// Where the graph comes from, such as `cycle n=6`.
    title: &'g str,
    game: Game<'g>,
    position: Position<'g>,
    moves: Option<Moves>,
    solution: Option<Solution>,
    advice: Option<Advice>,
    adviser: Option<Strategist<'g>>,
    solver: &'g Solver,
    context: &'g Context<'g>,
}

/// What follows from the rules alone.
struct Moves {
    /// For P1 and for P2, whoever is to move.
    valid: [Vec<usize>; 2],
    immediate_wins: Vec<usize>,
}

/// The answers that were found in time.
#[derive(Default)]
struct Solution {
    winner: Option<Player>,
    winning_moves: Option<Vec<usize>>,
    value: Option<Value>,
    components: Option<Vec<(Vec<usize>, Value)>>,
    /// `perfect` against itself, to the end.
    line: Option<Vec<usize>>,
}

struct Advice {
    strategy: Strategy,
    chosen: Option<usize>,
    /// One for each valid move.
    scores: Vec<Option<f64>>,
}

impl<'g> Analysis<'g> {
    pub fn new(
        title: &'g str,
        mut game: Game<'g>,
        detail: Detail,
        adviser: Option<Strategist<'g>>,
        solver: &'g Solver,
        context: &'g Context<'g>,
    ) -> Self {
        let position = game.position();
        let moves = (detail > Detail::Blank).then(|| Moves {
            valid: [Player::P1, Player::P2].map(|player| position.moves_of(player).collect()),
            immediate_wins: game.immediate_wins(),
        });
        let solution = (detail == Detail::Solved).then(Solution::default);
        Self { title, game, position, moves, solution, advice: None, adviser, solver, context }
    }

    /// The vertices that are reserved for P1 and for P2, unless there are none.
    fn reserved(&self) -> Option<[Vec<usize>; 2]> {
        (self.position.tints().len() > 0).then(|| by_owner(self.position.tints()))
    }

    /// The graph with its tokens and a caption. If it was solved, the winning moves are marked.
    pub fn picture(&self) -> Picture {
        let to_move = self.position.to_move();
        let solution = self.solution.as_ref();
        let marked = solution.and_then(|solution| solution.winning_moves.as_deref()).unwrap_or_default();
        let verdict = solution
            .and_then(|s| Some(format!(", {} wins, value {}", s.winner?, or_unknown(s.value.as_ref()))));
        (drawing::picture(&self.position, marked).above(&Picture::caption(self.title)))
            .above(&Picture::caption(&format!("{to_move} to move{}", verdict.unwrap_or_default())))
    }

    /// The picture without its answers, and how many of them [`Analysis::picture`] has.
    pub fn bare_picture(&self) -> (Picture, usize) {
        let caption = Picture::caption(&format!("{}, {}", self.title, self.position.to_move()));
        let found = self
            .solution
            .iter()
            .flat_map(|s| [s.winner.is_some(), s.winning_moves.is_some(), s.value.is_some()]);
        (drawing::picture(&self.position, &[]).above(&caption), found.filter(|&is_found| is_found).count())
    }

    fn write_rules(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (graph, to_move) = (self.position.graph(), self.position.to_move());
        let list = |vertices: &[usize]| format_vertices(graph, vertices);
        fact(f, "Graph", self.title)?;
        if graph.edge_count() <= MAX_LISTED_EDGES {
            let edges: Vec<_> =
                graph.edges().map(|(u, v)| format!("{}-{}", list(&[u]), list(&[v]))).collect();
            fact(f, "Edges", edges.join(" "))?;
        }
        if let Some([p1, p2]) = self.reserved() {
            fact(f, "Only P1", list(&p1))?;
            fact(f, "Only P2", list(&p2))?;
        }
        fact(f, "State", format_state(&self.position))?;
        fact(f, "Code", self.position.state().code())?;
        fact(f, "To move", to_move)?;
        if let Some(moves) = &self.moves {
            fact(f, "Game over", yes_or_no(self.position.is_over()))?;
            fact(f, "Valid moves", list(&moves.valid[to_move as usize]))?;
            fact(f, &format!("Open to {}", to_move.other()), list(&moves.valid[to_move.other() as usize]))?;
            fact(f, "Win at once", list(&moves.immediate_wins))?;
        }
        Ok(())
    }

    fn write_advice(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Advice { strategy, chosen, scores }) = &self.advice else { return Ok(()) };
        let Some(chosen) = *chosen else {
            return fact(f, "Strategy", format_args!("{strategy} gives no legal move"));
        };
        let name = |vertex| format_vertices(self.position.graph(), &[vertex]);
        fact(
            f,
            "Strategy",
            format_args!("{strategy} plays {} ({})", name(chosen), strategy.score_meaning()),
        )?;
        let names = self.position.valid_moves().map(name).collect();
        let scores = scores.iter().copied().map(score_text).collect();
        aligned(f, &[("  move".to_owned(), names), ("  score".to_owned(), scores)])
    }
}

impl Solution {
    /// What is known so far, in words.
    fn summary(&self, graph: &Graph) -> String {
        let mut known = format!("{} wins", or_unknown(self.winner));
        if let Some(moves @ [_, ..]) = self.winning_moves.as_deref() {
            known += &format!(" by any of {}", format_vertices(graph, moves));
        }
        if let Some(value) = &self.value {
            known += &format!(", and the value is {value}");
        }
        known
    }
}

impl Unfolding for Analysis<'_> {
    fn advise(&mut self) -> Result<(), Stopped> {
        if let Some(adviser) = self.adviser {
            let game = &mut self.game.clone();
            let (chosen, scores) = (adviser.choose(game, self.context)?, adviser.scores(game, self.context)?);
            self.advice = Some(Advice { strategy: adviser.strategy, chosen, scores });
        }
        Ok(())
    }

    fn solve(&mut self, part: Part, status: &Status) -> Result<(), Stopped> {
        let Some(solution) = &mut self.solution else { return Ok(()) };
        let (position, graph, solver, context) =
            (&self.position, self.position.graph(), self.solver, self.context);
        let looking =
            |solution: &Solution, sought| format!("{}; looking for {sought}", solution.summary(graph));
        match part {
            Part::Winner => {
                solution.winner = Some(solver.winner(position, context)?);
                status.find(looking(solution, "the moves that keep the win"));
                solution.winning_moves = Some(solver.winning_moves(position, context)?);
            }
            Part::Value => {
                status.find(looking(solution, "the value"));
                let components = solution.components.insert(solver.component_values(position, context)?);
                solution.value = Some(components.iter().map(|(_, value)| value.clone()).sum());
            }
            Part::BestPlay => {
                let perfect = Strategist { strategy: Strategy::Perfect, seed: None, solver };
                let (mut game, mut line, mut known) =
                    (self.game.clone(), Vec::new(), looking(solution, "the best play"));
                status.find(known.clone());
                known += " after";
                while let Some(vertex) = perfect.choose(&mut game, context)? {
                    game.push(vertex);
                    line.push(vertex);
                    known += &format!(" {}", format_vertices(graph, &[vertex]));
                    status.find(known.clone());
                }
                solution.line = Some(line);
                status.find(solution.summary(graph));
            }
            Part::Rules | Part::Breakdown | Part::Advice => {}
        }
        Ok(())
    }

    fn write(&self, part: Part, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |vertices: &[usize]| format_vertices(self.position.graph(), vertices);
        match (part, &self.solution) {
            (Part::Rules, _) => self.write_rules(f),
            (Part::Advice, _) => self.write_advice(f),
            (_, None) => Ok(()),
            (Part::Winner, Some(solution)) => {
                fact(f, "Keep the win", or_unknown(solution.winning_moves.as_deref().map(list)))?;
                fact(f, "Winner", or_unknown(solution.winner))
            }
            (Part::Value, Some(solution)) => fact(f, "Value", or_unknown(solution.value.as_ref())),
            (Part::Breakdown, Some(solution)) => {
                (solution.components.iter().flatten()).try_for_each(|(vertices, value)| {
                    fact(f, "  component", format_args!("{value} on {}", list(vertices)))
                })
            }
            (Part::BestPlay, Some(solution)) => {
                let line = solution.line.as_deref();
                fact(f, "Best move", or_unknown(line.map(|line| list(&line[..line.len().min(1)]))))?;
                fact(f, "Best play", or_unknown(line.map(list)))
            }
        }
    }

    fn json(&self) -> Json {
        let (graph, to_move) = (self.position.graph(), self.position.to_move());
        let (moves, unsolved) = (self.moves.as_ref(), Solution::default());
        let Solution { winner, winning_moves, value, components, line } =
            self.solution.as_ref().unwrap_or(&unsolved);
        let one = |vertex: &usize| vertex_json(graph, *vertex);
        let list = |vertices: &[usize]| vertices.iter().map(one).collect::<Json>();
        let valid = |player: Player| moves.map(|moves| list(&moves.valid[player as usize]));
        let part = |(vertices, value): &(Vec<usize>, Value)| json!({"vertices": list(vertices), "value": value.to_string()});
        let mut json = json!({
            "graph": graph.to_graph6(),
            "n": graph.vertex_count(),
            "p": graph.edge_count(),
            "to_move": to_move,
            "code": self.position.state().code(),
            "state": self.position.tokens().map(|(v, owner)| (graph.name(v), digit(owner))).collect::<Json>(),
            "terminal": moves.map(|_| self.position.is_over()),
            "valid": valid(to_move),
            "valid_p1": valid(Player::P1),
            "valid_p2": valid(Player::P2),
            "immediate_wins": moves.map(|moves| list(&moves.immediate_wins)),
            "winning_moves": winning_moves.as_deref().map(list),
            "winner": winner,
            "value": value.as_ref().map(Value::to_string),
            "components": components.as_ref().map(|components| components.iter().map(part).collect::<Json>()),
            "best_move": line.iter().flatten().next().map(one),
            "line": line.as_deref().map(list),
        });
        if let Some([p1, p2]) = self.reserved() {
            // By number, as in `code`: with `graph`, they are read back as a position.
            (json["only_p1"], json["only_p2"]) = (p1.into(), p2.into());
        }
        if let Some(advice) = &self.advice {
            let scores = self.position.valid_moves().zip(&advice.scores);
            json["strategy"] = advice.strategy.to_string().into();
            json["strategy_move"] = advice.chosen.as_ref().map(one).into();
            json["strategy_scores"] = scores.map(|(v, &score)| (graph.name(v), score_json(score))).collect();
        }
        json
    }
}

/// A state and its code, apart from any graph.
pub(crate) struct Conversion {
    state: State,
    to_move: Player,
}

impl Conversion {
    pub fn new(state: State, to_move: Option<Player>) -> Result<Self> {
        let to_move = to_move
            .map_or_else(|| state.to_move(), Ok)
            .map_err(|error| error.at(format_args!("in the state {state}")))?;
        Ok(Self { state, to_move })
    }

    pub fn json(&self) -> Json {
        let state: Json =
            self.state.tokens().map(|(vertex, owner)| (vertex.to_string(), digit(owner))).collect();
        json!({"to_move": self.to_move, "code": self.state.code(), "state": state})
    }
}

impl Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fact(f, "State", &self.state)?;
        fact(f, "Code", self.state.code())?;
        fact(f, "To move", self.to_move)
    }
}
