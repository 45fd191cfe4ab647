//! An explanation in sentences. What several lines rest on is said once, at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use wintable_base::Player;

use crate::board::Board;
use crate::pieces::ignores_edges;
use crate::reason::total;
use crate::words::{Names, counted, glued, listed, wrapped};
use crate::{Explanation, Piece, Reason, Reply};

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winner, board) = (self.winner, self.board());
        let (names, loser) = (Names(&self.graph), winner.other());
        let mut writer = Writer { names, winner, loser, text: String::new(), notes: BTreeSet::new() };
        writer.text += &format!("{}.\n", self.verdict());
        match self.is_bare_verdict() {
            true => writer.bare_verdict(&self.reason),
            false => writer.reason(String::new(), 0, (&board, &[]), &self.reason),
        }
        writer.add_notes();
        f.write_str(&writer.text)
    }
}

impl Explanation {
    pub(crate) fn verdict(&self) -> String {
        format!("{} wins, with {} to move", self.winner, self.to_move)
    }

    /// Whether all that was found is the value of the whole position.
    pub(crate) fn is_bare_verdict(&self) -> bool {
        matches!(&self.reason, Reason::Pieces { pieces, .. } if pieces.len() == 1 && pieces[0].vertices.len() > 1)
    }
}

/// The free vertices that nobody may take after `moves`, though somebody could before.
fn closed_by(moves: &[usize], before: &Board, after: &Board) -> Vec<usize> {
    before.live().iter().filter(|&v| after.access(v) == [false; 2] && !moves.contains(&v)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Note {
    Swaps,
    Rounds,
    NoBetter,
    Values,
    Search,
}

struct Writer<'g> {
    names: Names<'g>,
    winner: Player,
    loser: Player,
    text: String,
    notes: BTreeSet<Note>,
}

impl Writer<'_> {
    fn bare_verdict(&mut self, reason: &Reason) {
        let Reason::Pieces { pieces, .. } = reason else { return };
        let words = format!(
            "No short reason was found. A checked proof shows that the position as a whole is worth {}. Ask for a \
             depth of 1 to have the moves listed, which may take much longer.",
            total(pieces)
        );
        self.text += &wrapped(&words, 0);
    }

    /// Tells `reason` in the paragraph that `opening` begins. It is about `board`, on which the moves in that
    /// paragraph have `closed` some free vertices to both players.
    fn reason(
        &mut self,
        opening: String,
        level: usize,
        (board, closed): (&Board, &[usize]),
        reason: &Reason,
    ) {
        let (winner, loser) = (self.winner, self.loser);
        let words = match reason {
            Reason::Move { vertex, alike, then } => {
                let opening = format!("{winner} takes {}.", self.choice(*vertex, alike));
                let after = board.after_mine(*vertex);
                return self.reason(opening, level, (&after, &closed_by(&[*vertex], board, &after)), then);
            }
            Reason::Replies { replies } if replies.is_empty() => format!("{loser} has no move left."),
            Reason::Replies { replies } => return self.replies(opening, level, board, replies),
            Reason::Pairing { image } => self.pairing(image, !opening.is_empty()),
            Reason::Pieces { given_up, pieces } => self.pieces((board, closed), given_up, pieces),
            Reason::Search { steps } => {
                self.notes.insert(Note::Search);
                format!("The rest is search ({}).", counted(*steps as usize, "step"))
            }
        };
        self.text += &wrapped(&format!("{opening} {words}"), level);
    }

    /// `a leaf, say 1 (1, 2 and 3 are alike)`.
    fn choice(&self, v: usize, others: &[usize]) -> String {
        let (names, all) = (self.names, [&[v], others].concat());
        match others {
            [] => names.described(v),
            _ if all.iter().all(|&u| names.role(u) == Some("leaf")) => {
                format!("a leaf, say {} ({} are alike)", names.one(v), names.all(&all))
            }
            [other] => format!("{} ({} is alike)", names.one(v), names.one(*other)),
            _ => format!("{} ({} are alike)", names.one(v), names.all(others)),
        }
    }

    fn replies(&mut self, opening: String, level: usize, board: &Board, replies: &[Reply]) {
        let (winner, loser) = (self.winner, self.loser);
        let heading = match (replies.len(), opening.is_empty()) {
            (1, true) => format!("{loser} has just one kind of move:"),
            (1, false) => format!("Then {loser} has just one kind of move:"),
            (count, true) => {
                format!("{loser} has {count} kinds of move, and {winner} has an answer to each:")
            }
            (count, false) => format!("Then {loser} has {count} kinds of move:"),
        };
        self.text += &wrapped(&format!("{opening} {heading}"), level);
        for Reply { alike, no_better, reply, then } in replies {
            let mut choice = self.choice(alike[0], &alike[1..]);
            if !no_better.is_empty() {
                self.notes.insert(Note::NoBetter);
                let verb = if no_better.len() == 1 { "is" } else { "are" };
                let start = if alike.len() > 1 && choice.pop().is_some() { "; " } else { " (" };
                choice += &format!("{start}{} {verb} no better)", self.names.all(no_better));
            }
            let opening =
                format!("If {loser} takes {choice}, {winner} takes {}.", self.names.described(*reply));
            let after = board.after_theirs(alike[0]).after_mine(*reply);
            self.reason(opening, level + 1, (&after, &closed_by(&[alike[0], *reply], board, &after)), then);
        }
    }

    fn pairing(&mut self, image: &[(usize, usize)], is_later: bool) -> String {
        let (names, mut unmet) = (self.names, BTreeMap::from_iter(image.iter().copied()));
        let (mut swaps, mut rounds) = (Vec::new(), Vec::new());
        while let Some((first, mut next)) = unmet.pop_first() {
            let mut round = vec![first, next];
            while let Some(after) = unmet.remove(&next).filter(|&after| after != first) {
                round.push(after);
                next = after;
            }
            match round[..] {
                [a, b] => swaps.push(glued(&format!("{} with {}", names.one(a), names.one(b)))),
                _ => rounds.push(self.round(&round)),
            }
        }
        let mut ways = Vec::new();
        if !rounds.is_empty() {
            self.notes.insert(Note::Rounds);
            ways.push(format!("the next vertex in the round {}", rounds.join(" or in the round ")));
        }
        if !swaps.is_empty() {
            self.notes.insert(Note::Swaps);
            ways.push(format!("its partner, pairing {}", listed(swaps, "and")));
        }
        let start = if is_later { "From then on, " } else { "" };
        format!("{start}{} answers each move with {}.", self.winner, ways.join(", or with "))
    }

    fn round(&self, round: &[usize]) -> String {
        let mut items = Vec::from_iter(round.iter().map(|&v| self.names.one(v)));
        if self.names.0.names().is_none()
            && round.len() > 8
            && round.windows(2).all(|pair| pair[1] == pair[0] + 1)
        {
            items.splice(3..round.len() - 1, ["...".to_owned()]);
        }
        format!("{} and back to {}", items.join(", "), items[0])
    }

    fn pieces(
        &mut self,
        (whole, closed): (&Board, &[usize]),
        given_up: &[usize],
        pieces: &[Piece],
    ) -> String {
        let (names, winner, loser, board) = (self.names, self.winner, self.loser, whole.giving_up(given_up));
        let mut sentences = Vec::new();
        let is_counted = pieces.iter().all(|piece| piece.vertices.len() == 1);
        match closed {
            [] => {}
            [only] => sentences.push(format!("Now nobody may take {}.", names.described(*only))),
            _ => sentences.push(format!("Now nobody may take {}.", names.any(closed))),
        }
        let mut concessions =
            Vec::from_iter((!given_up.is_empty()).then(|| format!("to give up {}", names.all(given_up))));
        let is_cut = ignores_edges(&board, pieces);
        if is_cut {
            let which = if is_counted { "all edges" } else { "the edges between pieces" };
            concessions.push(format!("to let {loser} ignore {which}"));
        }
        if !concessions.is_empty() {
            sentences.push(format!("{winner} can afford {}.", concessions.join(", and ")));
        }
        sentences.push(if is_counted { self.count(&board) } else { self.sum(pieces) });
        sentences.join(" ")
    }

    /// For a position in which no move blocks another.
    fn count(&self, board: &Board) -> String {
        let (names, winner, loser, live) = (self.names, self.winner, self.loser, board.live());
        let [shared, mine, theirs] = [[true, true], [true, false], [false, true]]
            .map(|access| Vec::from_iter(live.iter().filter(|&v| board.access(v) == access)));
        if mine.is_empty() && theirs.is_empty() {
            return format!(
                "That leaves {count} vertices, {}, and none blocks another. The players take them in turn, and since \
                 {count} is even, {winner} takes the last.",
                names.all(&shared),
                count = shared.len()
            );
        }
        let lots = [
            (&shared, "either player".to_owned()),
            (&mine, format!("{winner} alone")),
            (&theirs, format!("{loser} alone")),
        ];
        let lots = lots.into_iter().filter(|(lot, _)| !lot.is_empty());
        let lots = Vec::from_iter(lots.map(|(lot, owner)| format!("{} for {owner}", names.all(lot))));
        let (own, others) = (shared.len() / 2 + mine.len(), shared.len().div_ceil(2) + theirs.len());
        let outcome = match shared.is_empty() {
            true => format!("So {winner} has {} to {loser}'s {others}", counted(own, "move")),
            false => format!(
                "By taking shared vertices first, {winner} gets at least {} and {loser} at most {others}",
                counted(own, "move")
            ),
        };
        format!(
            "No move blocks another now: {}. {outcome}. {loser} is to move, and runs out first.",
            lots.join("; ")
        )
    }

    fn sum(&mut self, pieces: &[Piece]) -> String {
        self.notes.insert(Note::Values);
        let (total, loser) = (total(pieces), self.loser);
        let vertices = |piece: &Piece| format!("{{{}}}", self.names.items(&piece.vertices).join(", "));
        let outcome = match total.winner(loser) == total.winner(self.winner) {
            true => format!("which wins for {}", self.winner),
            false => format!("so {loser}, who must move, loses"),
        };
        if let [only] = pieces {
            return format!("What is left, {}, is worth {total}, {outcome}.", vertices(only));
        }
        let values = pieces
            .iter()
            .map(|piece| format!("{} {}", vertices(piece), glued(&format!("worth {}", piece.value))));
        format!("The pieces are {}. They add up to {total}, {outcome}.", listed(values, "and"))
    }

    fn add_notes(&mut self) {
        let (winner, loser, has) = (self.winner, self.loser, |note| self.notes.contains(&note));
        let mut notes = Vec::new();
        let partner = "a move's partner is free, since the two are always taken together".to_owned();
        let next = format!(
            "the next vertex is free: {loser} cannot hold it, since it is a neighbour of {loser}'s move, and {winner} \
             has not used it, since it answers no other move"
        );
        let free = match (has(Note::Swaps), has(Note::Rounds)) {
            (false, false) => None,
            (true, false) => Some(format!("In a pairing, {partner}")),
            (false, true) => Some(format!("In a round, {next}")),
            (true, true) => Some(format!("In a pairing, {partner}. In a round, {next}")),
        };
        notes.extend(free.map(|free| {
            format!(
                "{free}. {winner} may take it, since two answers are neighbours only if the two moves were, which the \
                 rules forbid. So {winner} always has an answer, and {loser} runs out of moves first."
            )
        }));
        notes.extend(has(Note::NoBetter).then(|| {
            format!(
                "One move is no better than another if it touches all the other's neighbours that still matter, and \
                 takes no more from {winner}. {winner} answers it as if the two vertices had changed names."
            )
        }));
        notes.extend(has(Note::Values).then(|| {
            "A value counts spare moves: P1's if it is positive, and P2's if it is negative. At 0, whoever must move \
             loses. * is like one free vertex, so * + * = 0."
                .to_owned()
        }));
        notes.extend(has(Note::Search).then(|| {
            "Where the rest is search, no short reason was found, but a proof of that many steps was checked. A \
             greater depth lists more moves."
                .to_owned()
        }));
        notes.iter().for_each(|note| self.text += &format!("\n{}", wrapped(note, 0)));
    }
}
