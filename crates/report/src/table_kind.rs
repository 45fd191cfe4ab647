//! What a table is about, which decides the parts of the report that read it.

use wintable_store::Manifest;

/// What a table's rows are about. Rows come before their summary, as they say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TableKind {
    Graphs,
    GraphSummary,
    States,
    Checks,
    CheckSummary,
    Nodes,
    Positions,
    PositionSummary,
    Games,
    GameSummary,
    OtherSummary,
    Other,
}

/// A table of Col with one of these columns is about positions, and says nothing of their plain graphs.
const POSITION_COLUMNS: [&str; 6] = ["only_p1", "only_p2", "tints", "tokens", "code", "to_move"];

fn has_columns(header: &[String], names: &str) -> bool {
    names.split(' ').all(|name| header.iter().any(|column| column == name))
}

/// Whether a table is about positions of Col with tokens, reserved vertices or a stated player to move.
pub(super) fn is_of_col_positions(manifest: Option<&Manifest>, header: &[String]) -> bool {
    match manifest {
        Some(manifest) => ["states", "state_verification", "state_nodes"].contains(&&*manifest.subject.kind),
        None => {
            !has_columns(header, "board_size")
                && POSITION_COLUMNS.iter().any(|name| has_columns(header, name))
        }
    }
}

impl TableKind {
    pub fn stated_in(manifest: &Manifest, header: &[String]) -> Self {
        let rows = match manifest.subject.kind.as_str() {
            "winners" => Self::Graphs,
            "states" => Self::States,
            "verification" | "state_verification" => Self::Checks,
            "nodes" | "state_nodes" => Self::Nodes,
            "openings" | "positions" | "sample" => Self::Positions,
            "tournament" => Self::Games,
            _ => Self::Other,
        };
        match manifest.summary {
            // With --smallest, a column such as `n` is that of one row, and not of all that were counted.
            Some(_) if manifest.request.has("smallest") => Self::OtherSummary,
            Some(_) => rows.summarised(header),
            // The report compares the engines, so it needs all three.
            None if rows == Self::Nodes && !has_columns(header, "minimax memo fast") => Self::Other,
            None => rows,
        }
    }

    /// For a table that has lost its manifest, or was edited. `None` if it is no table of ours.
    pub fn guessed_from(header: &[String]) -> Option<Self> {
        let has = |names| has_columns(header, names);
        let col = if is_of_col_positions(None, header) { Self::States } else { Self::Graphs };
        Some(match () {
            _ if has("family params n graph winner strategy player holds counterexample") => Self::Checks,
            _ if has("family params n p seed sample graph winner") => col,
            _ if has("n graph minimax memo fast") => Self::Nodes,
            _ if has("board_size moves ply winner") => Self::Positions,
            _ if has("board_size opening p1 p2 winner") => Self::Games,
            _ if has("player opponent games wins draws losses unknown") => Self::Games.summarised(header),
            _ if has("graphs winnable holds unknown") => Self::Checks.summarised(header),
            _ if has("graphs p1_wins p2_wins unknown") => col.summarised(header),
            _ if has("positions p1_wins draws p2_wins unknown") => Self::Positions.summarised(header),
            _ if has("played best same_outcome mistakes unknown") => Self::OtherSummary,
            _ if has("p1_wins p2_wins unknown") || has("winnable holds unknown") => Self::OtherSummary,
            _ if has("graph winner") || has("game ply player move verdict") => Self::Other,
            _ => return None,
        })
    }

    /// The kind of a summary of these rows. `--by` may have grouped them in a way that the report cannot use.
    fn summarised(self, header: &[String]) -> Self {
        const USUAL: &str = "family params n p graphs p1_wins p2_wins unknown p1_share ci_low ci_high";
        let has = |names| has_columns(header, names);
        let is_usual = |column: &String| USUAL.split(' ').any(|name| name == column);
        match self {
            Self::Graphs if has("n") && header.iter().all(is_usual) => Self::GraphSummary,
            Self::Checks if has("family n strategy player") => Self::CheckSummary,
            Self::Positions if has("board_size ply") => Self::PositionSummary,
            Self::Games if has("board_size") => Self::GameSummary,
            _ => Self::OtherSummary,
        }
    }

    pub fn is_summary(self) -> bool {
        use TableKind::*;
        matches!(self, GraphSummary | CheckSummary | PositionSummary | GameSummary | OtherSummary)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Graphs => "Col: the winner of each graph",
            Self::GraphSummary => "Col: graphs counted by winner",
            Self::States => "Col: the winner of each position",
            Self::Checks => "Col: whether a strategy holds on each graph",
            Self::CheckSummary => "Col: on how many graphs a strategy holds",
            Self::Nodes => "Col: the positions that each engine visits",
            Self::Positions => "Connect 4: the winner of each position",
            Self::PositionSummary => "Connect 4: positions counted by winner",
            Self::Games => "Connect 4: each game of a tournament",
            Self::GameSummary => "Connect 4: a cross table with ratings",
            Self::OtherSummary => "Counts by group",
            Self::Other => "A table of wintable",
        }
    }
}
