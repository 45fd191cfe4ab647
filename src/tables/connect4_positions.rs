//! `connect4 solve`: who wins each position of a list.

use std::path::{Path, PathBuf};

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Result, refuse};
use wintable_batch::Job;
use wintable_connect4::Size;
use wintable_input::boards::{Position, PositionOptions, read_position_records};
use wintable_input::text::Records;
use wintable_rows::connect4::answers::Answerer;
use wintable_rows::connect4::board_rows::{self, BoardAnswers};
use wintable_rows::keep::{self, Keep};

use crate::request::{About, BookChoice, QuestionKind, Setup};

/// Who wins each position of a list, as `wintable connect4 solve` asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Connect4Positions {
    /// A move string or a board a line, or a table of them. `-` is standard input.
    pub file: PathBuf,
    /// The board. By default it is what the file states, or 7x6.
    pub size: Option<Size>,
    /// The list counts columns from 0.
    pub zero_based: bool,
    /// The list has spaces between a position's moves.
    pub spaced: bool,
    /// The column or JSON key that holds the move strings. By default it is found by its heading.
    pub moves_column: Option<String>,
    /// The symbols of P1 and of P2 on the list's boards. By default `1`, `X` or red starts.
    pub symbols: Vec<String>,
    format: AnswerFormat,
    /// Only positions where nobody has won, and neither player could win with one token.
    pub unforced: bool,
    /// Copies these columns of an input table.
    pub keep: Vec<String>,
    /// The columns beyond the winner.
    pub answers: BoardAnswers,
    /// The opening book.
    pub book: BookChoice,
}

wintable_base::choices! {
    enum AnswerFormat {
        /// A table
        Csv = "csv",
        /// `moves score` for each line as it arrives, as Pascal Pons's solver does
        Pons = "pons",
    }
}

impl Connect4Positions {
    /// The winner of each position in `file`.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self {
            file: file.into(),
            size: None,
            zero_based: false,
            spaced: false,
            moves_column: None,
            symbols: Vec::new(),
            format: AnswerFormat::Csv,
            unforced: false,
            keep: Vec::new(),
            answers: BoardAnswers::default(),
            book: BookChoice::default(),
        }
    }
}

impl Default for Connect4Positions {
    fn default() -> Self {
        Self::new("-")
    }
}

impl Parameters for Connect4Positions {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self {
            file,
            size,
            zero_based,
            spaced,
            moves_column,
            symbols,
            format,
            unforced,
            keep,
            answers,
            book,
        } = self;
        let list = list_parameters(file, size, [zero_based, spaced], moves_column);
        let own = vec![
            Parameter::new(
                "symbols",
                "P1,P2",
                symbols,
                "The symbols of P1 and of P2 on a board, such as Y,R",
            ),
            Parameter::new("format", "FORMAT", format, "How to write the answers"),
            board_rows::unforced_parameter(unforced),
            keep::parameter(keep),
        ];
        [list, own, answers.parameters(), book.parameters()].into_iter().flatten().collect()
    }
}

/// How a list of move strings is read.
pub(super) fn list_parameters<'a>(
    file: &'a mut PathBuf,
    size: &'a mut Option<Size>,
    [zero_based, spaced]: [&'a mut bool; 2],
    moves_column: &'a mut Option<String>,
) -> Vec<Parameter<'a>> {
    vec![
        Parameter::new("file", "FILE", file, "The list; `-` is standard input").positional(),
        Parameter::new("size", "WxH", size, "The board, as columns x rows [default: 7x6]"),
        Parameter::switch("zero-based", zero_based, "The list counts columns from 0"),
        Parameter::switch("spaced", spaced, "The list has spaces between the moves of a line"),
        Parameter::new("moves-column", "NAME", moves_column, "The column that holds the move strings"),
    ]
}

/// The list in `file`, and which of its columns are copied.
pub(super) fn open_list(
    file: &Path,
    options: PositionOptions,
    kept: &[String],
    setup: &Setup,
) -> Result<(Records<Position>, Keep)> {
    let options = PositionOptions { most_bytes: Some(setup.budget().text()), ..options };
    let positions = read_position_records(file, options.clone(), &setup.notices())?;
    let again = || read_position_records(file, options, &Default::default());
    let keep = Keep::new(kept, &positions)?.typed(&[file.to_owned()], again)?;
    Ok((positions, keep))
}

impl QuestionKind for Connect4Positions {
    fn about(&self) -> &'static About {
        &About {
            game: "connect4",
            name: "solve",
            help: "Who wins each position of a list, given as a move string or a board a line",
            example: "echo 212343644557 | wintable connect4 solve --exact",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "positions"
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn book_mut(&mut self) -> Option<&mut BookChoice> {
        Some(&mut self.book)
    }

    fn job(&self, setup: Setup) -> Result<Job> {
        let Self { size, zero_based, spaced, .. } = *self;
        let pons = self.format == AnswerFormat::Pons;
        let BoardAnswers { best_moves, move_scores, cells, split, .. } = self.answers;
        if pons && (best_moves || cells) {
            refuse!(
                "--format pons writes only moves and score, so it takes neither --best-moves nor --cells"
            );
        } else if pons && (move_scores || split.is_some() || !self.keep.is_empty()) {
            refuse!(
                "--format pons writes only moves and score, so it takes no --move-scores, --split or --keep"
            );
        }
        let (budget, solver) =
            (setup.budget(), |memory| self.book.solver(memory, &[size.unwrap_or_default()]));
        let answerer = Answerer::new(self.answers.prove, budget.solver(), budget.threads, solver)?;
        let (moves_column, symbols) = (self.moves_column.clone(), self.symbols.clone());
        let options =
            PositionOptions { size, zero_based, spaced, pons, moves_column, symbols, ..Default::default() };
        let (positions, keep) = open_list(&self.file, options, &self.keep, &setup)?;
        let mut positions = positions.items.peekable();
        // Columns that follow the board's shape go by the first board.
        let first = (cells || move_scores).then(|| Some(positions.peek()?.as_ref().ok()?.0.1.size()));
        let size = size.or(first.flatten()).unwrap_or_default();
        let mut table = board_rows::of_list(positions, keep.clone(), self.unforced);
        table.files.push(self.file.clone());
        table.files.extend(self.book.path());
        if pons {
            board_rows::add_pons_columns(&mut table, answerer);
        } else {
            board_rows::add_columns(&mut table, answerer, self.answers, &[size], false)?;
            keep.add_columns(&mut table, &setup.notices());
        }
        setup.job(table)
    }
}
