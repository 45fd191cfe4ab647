//! The winner of Connect 4 on each size of board.

use wintable_base::Result;
use wintable_connect4::Size;

use super::openings::{columns_with, replies};
use crate::document::{Section, TextTable};
use crate::facts::{Positions, Verdict};
use crate::figures::winner_map;
use crate::finding::Finding;
use crate::origin::Origin;
use crate::prose::{capitalised, count, list, span};

/// More sizes with one winner are counted at the top of the page.
const MOST_NAMED: usize = 4;

pub(super) fn section(positions: &Positions) -> Result<Section> {
    let mut section = Section::new("sizes", "Connect 4", "Board sizes");
    let empty_boards = positions.plies.iter().filter(|((_, ply), _)| *ply == 0);
    let winners = empty_boards.filter_map(|(&(size, _), counts)| {
        Some((size, Verdict::ALL.into_iter().find(|&verdict| counts.tally[verdict] > 0)?))
    });
    let winners: Vec<(Size, Verdict)> = winners.collect();
    if winners.len() < 2 {
        return Ok(section);
    }
    let groups = [
        ("P1 wins", Verdict::P1),
        ("P2 wins", Verdict::P2),
        ("the game is drawn on", Verdict::Draw),
        ("the winner is unknown on", Verdict::Unknown),
    ];
    let groups = groups.into_iter().filter_map(|(words, verdict)| {
        let sizes: Vec<_> =
            winners.iter().filter(|winner| winner.1 == verdict).map(|winner| winner.0).collect();
        (!sizes.is_empty()).then(|| format!("{words} {}", list(sizes)))
    });
    let groups = groups.collect::<Vec<_>>().join("; ");
    let origin: Origin = winners.iter().map(|&(size, _)| &positions.plies[&(size, 0)].origin).collect();
    let sizes = count(winners.len() as u64, "size");
    let won_by = |verdict| winners.iter().filter(move |winner| winner.1 == verdict).map(|winner| winner.0);
    let brief = [Verdict::P1, Verdict::P2, Verdict::Draw].into_iter().filter_map(|verdict| {
        let words = if verdict == Verdict::Draw { "a draw on" } else { verdict.phrase() };
        match won_by(verdict).count() {
            0 => None,
            1..=MOST_NAMED => Some(format!("{words} {}", list(won_by(verdict)))),
            many => Some(format!("{words} {many} sizes")),
        }
    });
    let extent = |side: fn(Size) -> usize| span(winners.iter().map(|winner| side(winner.0) as u64));
    section.headline(Finding {
        topic: "Board sizes".to_owned(),
        answer: capitalised(
            &Some(brief.collect::<Vec<_>>().join("; "))
                .filter(|brief| !brief.is_empty())
                .unwrap_or("unknown".to_owned()),
        ) + ".",
        range: format!("{sizes}, of {} columns and {} rows", extent(Size::width), extent(Size::height)),
        basis: origin.basis(),
        text: format!("Of {sizes} of Connect 4, {groups}."),
    });

    let cells = winners.iter().map(|&(size, verdict)| ((size.height() as u64, size.width() as u64), verdict));
    let chart = winner_map(["rows", "columns"], &cells.collect())?;
    section.figure("connect4-sizes", "Who wins Connect 4 on each size of board", "", chart, &origin);

    let plies_to_end = |size| positions.after(size, &[]).and_then(|solved| solved.plies_to_end);
    let header = ["Board", "Winner", "Plies", "Winning", "Drawing", "Losing", "Unknown"];
    let has_first_moves = winners.iter().any(|&(size, _)| !replies(positions, size, &[]).is_empty());
    let row = |&(size, verdict): &(Size, Verdict)| {
        let verdicts = replies(positions, size, &[]);
        let columns = Verdict::ALL.map(|verdict| match verdict {
            Verdict::Unknown if has_first_moves && verdicts.iter().all(|&other| other == verdict) => {
                "all".to_owned()
            }
            _ => columns_with(&verdicts, verdict).iter().map(usize::to_string).collect::<Vec<_>>().join(" "),
        });
        let length = plies_to_end(size).map(|plies| plies.to_string()).unwrap_or_default();
        [size.to_string(), verdict.name().to_owned(), length].into_iter().chain(columns).collect()
    };
    let rows = winners.iter().map(row).collect();
    section.table(TextTable::new(
        "connect4-sizes",
        "The winner of each board, and the columns of P1's first move",
        &header,
        rows,
    ));
    Ok(section)
}
