//! The kinds of reason.

use wintable_col::Value;

/// Why the winner wins. Vertices are given by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The loser is to move, and each move is answered with its image, to the end of the game.
    Pairing {
        /// Each vertex that the loser may take, ascending, and the reply to it.
        image: Vec<(usize, usize)>,
    },
    /// The winner gives up some vertices, and the pieces that are left add up to a win.
    ///
    /// No edge joins vertices that the winner keeps in two pieces. Other edges between pieces only hinder
    /// the loser, and are ignored.
    Pieces {
        /// The winner will not take these, though the loser still may.
        given_up: Vec<usize>,
        /// Together they have each vertex that is still open to someone, once.
        pieces: Vec<Piece>,
    },
    /// The winner is to move, and this wins.
    Move {
        /// The move.
        vertex: usize,
        /// Other moves that a symmetry of the position makes the same.
        alike: Vec<usize>,
        /// Why the winner wins after it.
        then: Box<Reason>,
    },
    /// The loser is to move, and each move has an answer.
    Replies {
        /// Together they list each valid move once. So there is none if the game is over.
        replies: Vec<Reply>,
    },
    /// No short reason was found, but a proof was.
    Search {
        /// The size of that proof, which may cover other lines with the same reply too.
        steps: u64,
    },
}

/// A part of a position, played on its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Ascending.
    pub vertices: Vec<usize>,
    /// Its exact value. Positive is good for P1.
    pub value: Value,
}

/// One kind of move of the loser, and the winner's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// Moves that a symmetry of the position makes the same. The first is the one that is answered.
    pub alike: Vec<usize>,
    /// Moves that are no better for the loser than those.
    pub no_better: Vec<usize>,
    /// The winner's answer to the first move.
    pub reply: usize,
    /// Why the winner wins after both.
    pub then: Reason,
}

/// The value of all these pieces together.
pub(crate) fn total(pieces: &[Piece]) -> Value {
    pieces.iter().map(|piece| piece.value.clone()).sum()
}
