//! All that there is to say about one Connect 4 board.

use std::fmt;

use serde_json::{Value as Json, json};
use wintable_base::workers::{Context, Stopped};
use wintable_batch::Status;
use wintable_connect4::agent::{Agent, Strategy};
use wintable_connect4::heuristic::segment::{DIRECTIONS, Weights};
use wintable_connect4::notation::format_moves;
use wintable_connect4::solver::Solver;
use wintable_connect4::{Board, Heuristic, Outcome, Segment};
use wintable_drawing::connect4::{self as drawing, column_list};
use wintable_drawing::picture::Picture;

use crate::analysis::{
    Detail, Part, Unfolding, aligned, fact, or_unknown, score_json, score_text, yes_or_no,
};

/// What is asked about a board, and how the answer is shown.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub board: Board,
    /// False for a board that is taken as it stands: it has no turn, no result and no solution.
    pub reachable: bool,
    pub detail: Detail,
    pub weights: Weights,
    pub list_segments: bool,
    pub zero_based: bool,
    pub colour: bool,
}

pub(crate) struct Analysis<'a> {
    question: Question,
    solution: Option<Solution>,
    advice: Option<Advice>,
    adviser: Option<Agent<'a>>,
    solver: &'a Solver,
    context: &'a Context<'a>,
}

/// The answers that were found in time.
#[derive(Default)]
struct Solution {
    winner: Option<Outcome>,
    score: Option<i32>,
    columns: Option<Columns>,
    /// `perfect` against itself, to the end.
    line: Option<Vec<usize>>,
}

struct Columns {
    /// Each valid column, and its exact score for the player who plays it.
    scores: Vec<(usize, f64)>,
    /// Those that keep the outcome.
    best: Vec<usize>,
}

struct Advice {
    strategy: Strategy,
    chosen: Option<usize>,
    scores: Vec<(usize, f64)>,
}

impl Solution {
    /// What is known so far, in words.
    fn summary(&self) -> String {
        let score = self.score.map_or(String::new(), |score| format!(", and the score is {score}"));
        or_unknown(self.winner.map(verdict)) + &score
    }
}

fn verdict(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(player) => format!("{player} wins"),
        Outcome::Draw => "a draw".to_owned(),
    }
}

impl<'a> Analysis<'a> {
    pub fn new(
        question: Question,
        adviser: Option<Agent<'a>>,
        solver: &'a Solver,
        context: &'a Context<'a>,
    ) -> Self {
        let solution = (question.reachable && question.detail == Detail::Solved).then(Solution::default);
        Self { question, solution, advice: None, adviser, solver, context }
    }

    /// The board. If it was solved, each column has its score, and the best moves are marked.
    pub fn svg(&self) -> String {
        let Question { board, reachable, zero_based, .. } = self.question;
        let (labels, marked) = match self.solution.as_ref().and_then(|solution| solution.columns.as_ref()) {
            Some(columns) => (self.by_column(&columns.scores).map(score_text).collect(), &columns.best[..]),
            None => (Vec::new(), &[][..]),
        };
        let turn = (reachable && board.result().is_none()).then(|| format!("{} to move", board.to_move()));
        let caption = turn.into_iter().chain(self.winner().map(verdict)).collect::<Vec<_>>().join(", ");
        (drawing::picture(&board, &labels, marked, zero_based).above(&Picture::caption(&caption)))
            .above(&Picture::legend((!marked.is_empty()).then_some("keeps the outcome")))
            .document(&format!("A Connect 4 board of {}. {caption}", board.size()))
    }

    /// The picture without its answers, and how many of them [`Analysis::svg`] has.
    pub fn bare_picture(&self) -> (Picture, usize) {
        let Question { board, zero_based, .. } = self.question;
        let found = self.solution.iter().flat_map(|s| [s.winner.is_some(), s.columns.is_some()]);
        (drawing::picture(&board, &[], &[], zero_based), found.filter(|&is_found| is_found).count())
    }

    /// A finished game needs no solver.
    fn winner(&self) -> Option<Outcome> {
        let Question { board, reachable, detail, .. } = self.question;
        let result = board.result().filter(|_| reachable && detail > Detail::Blank);
        self.solution.as_ref().and_then(|solution| solution.winner).or(result)
    }

    fn valid(&self) -> Vec<usize> {
        let Question { board, reachable, .. } = self.question;
        if reachable {
            return board.valid_moves().collect();
        }
        let top = board.size().height() - 1;
        (0..board.size().width()).filter(|&column| board.cell(column, top).is_none()).collect()
    }

    /// `threats` has to know whose turn it is.
    fn heuristics(&self) -> [(&'static str, Option<f64>); 3] {
        let Question { board, reachable, weights, .. } = self.question;
        [
            ("segments", Some(Heuristic::Segments(weights).score(&board))),
            ("cells", Some(Heuristic::Cells.score(&board))),
            ("threats", reachable.then(|| Heuristic::Threats.score(&board))),
        ]
    }

    fn segment_score(&self, segment: Segment) -> f64 {
        Heuristic::Segments(self.question.weights).segment_score(segment, &self.question.board)
    }

    /// A score for each column of the board; `None` for one that cannot be played.
    fn by_column<'s>(&self, scores: &'s [(usize, f64)]) -> impl Iterator<Item = Option<f64>> + use<'s> {
        let columns = 0..self.question.board.size().width();
        columns.map(|column| scores.iter().find(|score| score.0 == column).map(|score| score.1))
    }

    fn write_scores(&self, f: &mut fmt::Formatter, scores: &[(usize, f64)]) -> fmt::Result {
        let columns = 0..self.question.board.size().width();
        let names = columns.map(|column| format_moves(&[column], self.question.zero_based)).collect();
        let scores = self.by_column(scores).map(score_text).collect();
        aligned(f, &[("  column".to_owned(), names), ("  score".to_owned(), scores)])
    }

    /// For each direction, a matrix with each segment's score at the cell where it starts.
    fn write_segments(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.question.board.size();
        for (down, right) in DIRECTIONS {
            let score =
                |row, column| Segment::new(size, (row, column), (down, right)).map(|s| self.segment_score(s));
            let rows =
                (0..size.height()).map(|row| (row, (0..size.width()).map_while(|c| score(row, c)).collect()));
            let rows: Vec<(_, Vec<_>)> = rows.collect();
            let (sum, width) =
                (rows.iter().flat_map(|row| &row.1).sum(), rows.iter().map(|row| row.1.len()).max());
            let Some(width @ 1..) = width else { continue };
            fact(f, "Direction", format_args!("({down},{right}), sum {}", score_text(Some(sum))))?;
            let mut lines =
                vec![("  from column".to_owned(), (0..width).map(|column| column.to_string()).collect())];
            for (row, scores) in rows.into_iter().filter(|row| !row.1.is_empty()) {
                lines.push((format!("  row {row}"), scores.into_iter().map(Some).map(score_text).collect()));
            }
            aligned(f, &lines)?;
        }
        Ok(())
    }

    fn write_rules(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Question { board, reachable, zero_based, colour, detail, .. } = self.question;
        f.write_str(&drawing::text(&board, zero_based, colour))?;
        if reachable {
            fact(f, "To move", board.to_move())?;
        }
        if detail == Detail::Blank {
            return Ok(());
        }
        if reachable {
            fact(f, "Game over", yes_or_no(board.result().is_some()))?;
        }
        fact(f, "Valid columns", column_list(&self.valid(), zero_based))
    }

    /// The heuristics, and the strategy's move.
    fn write_advice(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Question { board, zero_based, list_segments, .. } = self.question;
        fact(f, "Segments", Segment::all(board.size()).count())?;
        let scores = self.heuristics().map(|(name, score)| format!("{name} {}", score_text(score)));
        fact(f, "Heuristics", scores.join(", "))?;
        if list_segments {
            self.write_segments(f)?;
        }
        if let Some(Advice { strategy, chosen: Some(chosen), scores }) = &self.advice {
            let chosen = column_list(&[*chosen], zero_based);
            fact(f, "Strategy", format_args!("{strategy} plays {chosen} ({})", strategy.score_meaning()))?;
            self.write_scores(f, scores)?;
        }
        Ok(())
    }
}

impl Unfolding for Analysis<'_> {
    fn advise(&mut self) -> Result<(), Stopped> {
        if let Some(adviser) = self.adviser {
            let (chosen, scores) = adviser.advise(&self.question.board, self.context)?;
            self.advice = Some(Advice { strategy: adviser.strategy, chosen, scores });
        }
        Ok(())
    }

    fn solve(&mut self, part: Part, status: &Status) -> Result<(), Stopped> {
        let Some(solution) = &mut self.solution else { return Ok(()) };
        let (start, solver, context) = (&self.question.board, self.solver, self.context);
        let perfect = Agent { strategy: Strategy::Perfect, seed: 0, unpruned: false, solver };
        let next = match part {
            Part::Winner => {
                solution.winner = Some(solver.outcome(start, context)?);
                "; looking for the score"
            }
            Part::Value => {
                solution.score = Some(solver.score(start, context)?);
                "; looking for the score of each column"
            }
            Part::Breakdown => {
                let (scores, sign) = (perfect.scores(start, context)?, solution.score.map(i32::signum));
                let keeps_outcome = |&&(_, kept): &&(usize, f64)| Some((kept as i32).signum()) == sign;
                let best = scores.iter().filter(keeps_outcome).map(|&(column, _)| column).collect();
                solution.columns = Some(Columns { scores, best });
                "; looking for the best play"
            }
            Part::BestPlay => {
                let (mut board, mut line) = (*start, Vec::new());
                while let Some(column) = perfect.choose(&board, context)? {
                    board = board.after(column);
                    line.push(column);
                }
                solution.line = Some(line);
                ""
            }
            Part::Rules | Part::Advice => return Ok(()),
        };
        status.find(solution.summary() + next);
        Ok(())
    }

    fn write(&self, part: Part, f: &mut fmt::Formatter) -> fmt::Result {
        let Question { board, zero_based, detail, .. } = self.question;
        let solution = self.solution.as_ref();
        let columns =
            solution.and_then(|solution| solution.columns.as_ref()).filter(|_| board.result().is_none());
        match (part, solution, columns) {
            (Part::Rules, ..) => self.write_rules(f),
            (Part::Winner, ..) if solution.is_some() || self.winner().is_some() => {
                fact(f, "Winner", or_unknown(self.winner()))
            }
            (Part::Value, Some(solution), _) => fact(f, "Score", or_unknown(solution.score)),
            (Part::Breakdown, _, Some(Columns { scores, best })) => {
                self.write_scores(f, scores)?;
                fact(
                    f,
                    "Best moves",
                    format_args!("{} (all that keep the outcome)", column_list(best, zero_based)),
                )
            }
            (Part::BestPlay, Some(Solution { line, .. }), Some(_)) => {
                fact(f, "Best play", or_unknown(line.as_ref().map(|line| format_moves(line, zero_based))))
            }
            (Part::Advice, ..) if detail > Detail::Blank => self.write_advice(f),
            _ => Ok(()),
        }
    }

    fn json(&self) -> Json {
        let Question { board, reachable, zero_based, .. } = self.question;
        let (size, unsolved) = (board.size(), Solution::default());
        let Solution { score, columns, line, .. } = self.solution.as_ref().unwrap_or(&unsolved);
        let answered = self.question.detail > Detail::Blank;
        let one = |column: &usize| column + usize::from(!zero_based);
        let list = |columns: &[usize]| columns.iter().map(one).collect::<Json>();
        let by_column = |scores| self.by_column(scores).map(score_json).collect::<Json>();
        let cell = |column, row| board.cell(column, row).map_or(0, |owner| owner as u8 + 1);
        let row = |row| (0..size.width()).map(|column| cell(column, row)).collect::<Json>();
        let heuristics = self.heuristics().map(|(name, score)| (name, score_json(score)));
        let mut json = json!({
            "board_size": size.to_string(),
            "board": (0..size.height()).rev().map(row).collect::<Json>(),
            "to_move": reachable.then(|| board.to_move()),
            "terminal": (reachable && answered).then(|| board.result().is_some()),
            "valid": answered.then(|| list(&self.valid())),
            "winner": self.winner().map(Outcome::name),
            "score": score,
            "plies_to_end": line.as_ref().map(Vec::len),
            "move_scores": columns.as_ref().map(|columns| by_column(&columns.scores)),
            "best_moves": columns.as_ref().map(|columns| list(&columns.best)),
            "best_move": line.iter().flatten().next().map(one),
            "line": line.as_deref().map(list),
            "segment_count": answered.then(|| Segment::all(size).count()),
            "heuristics": answered.then(|| Json::from_iter(heuristics)),
        });
        if self.question.list_segments {
            let describe = |segment: Segment| {
                let score = score_json(Some(self.segment_score(segment)));
                json!({"start": segment.cells()[0], "direction": segment.direction(), "score": score})
            };
            json["segments"] = Segment::all(size).map(describe).collect();
        }
        if let Some(advice) = &self.advice {
            json["strategy"] = advice.strategy.to_string().into();
            json["strategy_move"] = advice.chosen.as_ref().map(one).into();
            json["strategy_scores"] = by_column(&advice.scores);
        }
        json
    }
}
