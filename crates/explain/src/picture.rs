//! An explanation as boards: one for each line of play, with its reason drawn on it.

use wintable_base::Player;
use wintable_col::Position;
use wintable_drawing::col::Plan;
use wintable_drawing::col::diagram::{Diagram, Line, Look, Sheet, Sign};

use crate::board::Board;
use crate::reason::total;
use crate::words::{Names, counted, unglued};
use crate::{Explanation, Reason};

/// Further lines are left to the text.
const MOST_BOARDS: usize = 64;
const SMALL: f64 = 0.8;

impl Explanation {
    /// A standalone SVG of the reason.
    pub fn svg(&self) -> String {
        self.sheet().picture().document(&self.verdict())
    }

    /// The same for LaTeX, which needs only `\usepackage{tikz}`.
    pub fn tikz(&self) -> String {
        self.sheet().tikz()
    }

    #[doc(hidden)]
    pub fn sheet(&self) -> Sheet {
        let (plan, position) = (Plan::new(&self.graph), self.position());
        let mut artist =
            Artist { plan: &plan, winner: self.winner, boards: Vec::new(), left_out: 0, key: Vec::new() };
        artist.follow(&position, &[], &[], &self.reason, self.is_bare_verdict());
        let Artist { boards, left_out, mut key, .. } = artist;
        let mut sheet = Sheet::default();
        sheet.add([Diagram::words(&self.verdict(), 400.0)], 1.25);
        let scale = if boards.len() > 2 { SMALL } else { 1.0 };
        sheet.add(boards, scale);
        let rest = format!("The text has {}.", counted(left_out, "more line"));
        sheet.add((left_out > 0).then(|| Diagram::words(&rest, 400.0)), 1.0);
        key.sort_by_key(|entry| entry.0);
        key.dedup_by_key(|entry| entry.0);
        if key.len() > 1 {
            sheet.add(key.into_iter().map(|entry| entry.1), SMALL);
        }
        sheet
    }
}

struct Artist<'a> {
    plan: &'a Plan,
    winner: Player,
    boards: Vec<Diagram>,
    left_out: usize,
    /// The entries that the boards need, each after its place in the key.
    key: Vec<(usize, Diagram)>,
}

impl Artist<'_> {
    /// Draws each line that goes on from `position`. `moves` have led there, and `told` says so in words.
    fn follow(
        &mut self,
        position: &Position,
        moves: &[usize],
        told: &[String],
        reason: &Reason,
        is_bare: bool,
    ) {
        let (names, winner) = (Names(position.graph()), self.winner);
        let tell = |player: Player, v: usize, others: &[usize]| match others.len() {
            0 => format!("{player} takes {}", names.one(v)),
            1..=3 => format!("{player} takes {} (or {})", names.one(v), names.items(others).join(", ")),
            count => format!("{player} takes {} (or {count} others)", names.one(v)),
        };
        match reason {
            Reason::Move { vertex, alike, then } => {
                self.follow(
                    &position.after(*vertex),
                    &[*vertex],
                    &[tell(winner, *vertex, alike)],
                    then,
                    false,
                );
            }
            Reason::Replies { replies } if !replies.is_empty() => {
                for line in replies {
                    let (v, others) = (line.alike[0], [&line.alike[1..], &line.no_better].concat());
                    let both =
                        format!("{}, {}", tell(winner.other(), v, &others), tell(winner, line.reply, &[]));
                    let told = [told, &[both]].concat();
                    let moves = [moves, &[v, line.reply]].concat();
                    self.follow(&position.after(v).after(line.reply), &moves, &told, &line.then, false);
                }
            }
            _ if self.boards.len() == MOST_BOARDS => self.left_out += 1,
            _ => {
                let (mut diagram, outcome) = self.board(position, moves, reason);
                told.iter().for_each(|moves| diagram.caption(&unglued(&format!("{moves}."))));
                diagram.caption(if is_bare { "No short reason was found." } else { &outcome });
                self.boards.push(diagram);
            }
        }
    }

    /// The end of a line, and its outcome in a few words.
    fn board(&mut self, position: &Position, moves: &[usize], reason: &Reason) -> (Diagram, String) {
        let (graph, plan, winner, loser) = (position.graph(), self.plan, self.winner, self.winner.other());
        let (given_up, pieces) = match reason {
            Reason::Pieces { given_up, pieces } => (&given_up[..], &pieces[..]),
            _ => Default::default(),
        };
        let (board, mut diagram) = (Board::of(position, winner).giving_up(given_up), Diagram::default());
        let mut piece_of = vec![0; graph.vertex_count()];
        pieces
            .iter()
            .enumerate()
            .for_each(|(index, piece)| piece.vertices.iter().for_each(|&v| piece_of[v] = index));
        let binds =
            |u: usize, v: usize| board.access(u).into_iter().zip(board.access(v)).any(|(a, b)| a && b);
        diagram.edges(plan, graph, |u, v| match (binds(u, v), piece_of[u] == piece_of[v]) {
            (true, true) => Some(Line::Plain),
            (true, false) => Some(Line::Dotted),
            (false, _) => Some(Line::Faint),
        });
        if graph.edges().any(|(u, v)| binds(u, v) && piece_of[u] != piece_of[v]) {
            self.key.push((9, Diagram::dotted_key(&format!("{loser} may ignore it"))));
        }
        for v in 0..graph.vertex_count() {
            let (place, look, meaning) = match (position.token(v), board.access(v)) {
                (Some(owner), _) => (owner as usize, Look::Token(owner), owner.to_string()),
                (None, [true, true]) => (2, Look::Free, "open to both".to_owned()),
                (None, [false, false]) => (5, Look::Closed, "open to nobody".to_owned()),
                (None, [is_mine, _]) => {
                    let owner = if is_mine { winner } else { loser };
                    (3 + owner as usize, Look::Only(owner), format!("only {owner}"))
                }
            };
            diagram.vertex(plan, v, look, &graph.name(v));
            self.explain_mark(place, look, None, &meaning);
        }
        for &v in moves {
            let is_mine = position.token(v) == Some(winner);
            let (place, sign, player) =
                if is_mine { (7, Sign::WinnersMove, winner) } else { (6, Sign::LosersMove, loser) };
            diagram.sign(plan, v, sign);
            self.explain_mark(place, Look::Token(player), Some(sign), &format!("{player}'s move"));
        }
        for &v in given_up {
            diagram.sign(plan, v, Sign::GivenUp);
            self.explain_mark(8, Look::Free, Some(Sign::GivenUp), &format!("{winner} gives it up"));
        }
        for piece in pieces {
            diagram.shade(plan, graph, &piece.vertices, binds);
            diagram.label_shade(&piece.value.to_string());
        }
        let outcome = match reason {
            Reason::Pairing { image } => {
                diagram.arrows(plan, image);
                format!("{winner} answers along the arrows.")
            }
            Reason::Pieces { .. } => format!("Worth {} in all, with {loser} to move.", total(pieces)),
            Reason::Search { .. } => "The rest is search.".to_owned(),
            _ => format!("{loser} has no move left."),
        };
        (diagram, outcome)
    }

    fn explain_mark(&mut self, place: usize, look: Look, sign: Option<Sign>, meaning: &str) {
        if self.key.iter().all(|entry| entry.0 != place) {
            self.key.push((place, Diagram::key(look, sign, meaning)));
        }
    }
}
