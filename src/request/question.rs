//! The kinds of table.

use wintable_base::Result;
use wintable_base::parameters::Parameters;
use wintable_batch::Job;
use wintable_graph::Family;

use super::{BookChoice, Graphs, Setup};
use crate::tables::{
    ColNodes, ColVerification, ColWinners, Connect4Openings, Connect4Positions, Connect4Review,
    Connect4Sample, Connect4Tournament,
};

/// What users call a kind of table, in a study as on the command line.
pub(crate) struct About {
    pub game: &'static str,
    pub name: &'static str,
    pub help: &'static str,
    /// A whole command line.
    pub example: &'static str,
}

impl About {
    /// Such as `col table`.
    pub fn command(&self) -> String {
        format!("{} {}", self.game, self.name)
    }
}

/// One kind of table, with the options of its own.
pub(crate) trait QuestionKind: Parameters {
    fn about(&self) -> &'static About;
    /// The manifest's `manifest_kind`.
    fn manifest_kind(&self) -> &'static str;
    /// Checks the options, and describes the rows and columns.
    fn job(&self, setup: Setup) -> Result<Job>;

    fn graphs(&self) -> Option<&Graphs> {
        None
    }

    fn graphs_mut(&mut self) -> Option<&mut Graphs> {
        None
    }

    fn reads_files(&self) -> bool {
        self.graphs().is_some_and(Graphs::reads_files)
    }

    fn book_mut(&mut self) -> Option<&mut BookChoice> {
        None
    }

    /// The seed of the rows, if they are drawn by chance.
    fn seed(&self) -> Option<u64> {
        self.graphs().and_then(Graphs::family).and_then(Family::drawn_with)
    }
}

macro_rules! questions {
    ($($(#[$doc:meta])* $Kind:ident,)*) => {
        /// What the rows of a table are, and what is asked about each. Every kind converts into it.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Question {
            $($(#[$doc])* $Kind($Kind),)*
        }

        $(impl From<$Kind> for Question {
            fn from(question: $Kind) -> Self {
                Self::$Kind(question)
            }
        })*

        impl Question {
            /// Every kind, with its options yet to be filled in.
            pub(crate) fn all() -> Vec<Self> {
                vec![$($Kind::default().into()),*]
            }

            /// This kind, with its options yet to be filled in.
            pub(crate) fn blank(&self) -> Self {
                match self {
                    $(Self::$Kind(_) => $Kind::default().into(),)*
                }
            }

            pub(crate) fn as_kind(&self) -> &dyn QuestionKind {
                match self {
                    $(Self::$Kind(question) => question,)*
                }
            }

            pub(crate) fn as_kind_mut(&mut self) -> &mut dyn QuestionKind {
                match self {
                    $(Self::$Kind(question) => question,)*
                }
            }
        }
    };
}

questions! {
    /// Who wins each graph.
    ColWinners,
    /// Whether a strategy wins against every line.
    ColVerification,
    /// How many positions each engine visits.
    ColNodes,
    /// Who wins every position of some plies.
    Connect4Openings,
    /// Who wins each position of a list.
    Connect4Positions,
    /// Who wins each position of a seeded sample.
    Connect4Sample,
    /// Every two players, from every opening.
    Connect4Tournament,
    /// What each move of some games was worth.
    Connect4Review,
}
