//! The openings of Connect 4.

use std::collections::BTreeMap;

use wintable_base::Result;
use wintable_connect4::Size;
use wintable_connect4::solver::Book;

use super::{PROVED, explorer};
use crate::document::{Section, TextTable};
use crate::facts::{Positions, Verdict};
use crate::figures;
use crate::figures::winner_map;
use crate::finding::{Basis, Finding};
use crate::prose::{count, grouped, list, plies, unknown_remark};

/// The most sizes of board that get figures of their own.
const MOST_SIZES: usize = 4;

pub(super) fn section(positions: &Positions, book: Option<&Book>) -> Result<Section> {
    let mut section = Section::new("openings", "Connect 4", "Openings");
    let mut sizes = BTreeMap::<Size, (u64, u64)>::new();
    for (&(size, ply), counts) in &positions.plies {
        let (deepest, rows) = sizes.entry(size).or_default();
        (*deepest, *rows) = (ply, rows.saturating_add(counts.tally.total()));
    }
    let mut ranked: Vec<_> = sizes.keys().copied().collect();
    ranked.sort_by_key(|size| std::cmp::Reverse((*size == Size::default(), sizes[size].1)));
    // The first moves of the others are among the board sizes.
    let deep =
        ranked.iter().enumerate().filter(|&(rank, size)| sizes[size].0 >= if rank == 0 { 1 } else { 2 });
    let mut featured: Vec<_> = deep.map(|(_, &size)| size).take(MOST_SIZES).collect();
    if featured.is_empty() && ranked.len() == 1 {
        featured.clone_from(&ranked);
    }
    if !featured.is_empty() {
        section.text(
            "Tokens fall down the columns, which count from 1, and four in a line wins. A ply is one move by one \
             player. The winner of a position is who wins from there if both play perfectly.",
        );
    }
    for &size in &featured {
        add_first_moves(&mut section, positions, size)?;
        add_second_moves(&mut section, positions, size)?;
        add_plies(&mut section, positions, size)?;
    }
    if let Some(others) = ranked.get_mut(1..) {
        others.sort();
    }
    if !featured.is_empty()
        && let Some(data) = explorer::data(positions, &ranked, book)
    {
        section.heading("Explorer");
        section.widget("explorer", &data);
    }
    Ok(section)
}

/// The winner after each move that may follow `before`, or nothing if no table has any of them.
pub(super) fn replies(positions: &Positions, size: Size, before: &[usize]) -> Vec<Verdict> {
    let all = (0..size.width()).map(|column| positions.after(size, &[before, &[column]].concat()));
    let has_some = all.clone().any(|solved| solved.is_some());
    all.filter(|_| has_some).map(|solved| solved.map_or(Verdict::Unknown, |solved| solved.verdict)).collect()
}

/// The columns, from 1, that have this verdict.
pub(super) fn columns_with(verdicts: &[Verdict], verdict: Verdict) -> Vec<usize> {
    (1..=verdicts.len()).filter(|column| verdicts[column - 1] == verdict).collect()
}

fn add_first_moves(section: &mut Section, positions: &Positions, size: Size) -> Result<()> {
    let (mut sentences, mut brief) = (Vec::new(), Vec::new());
    if let Some(solved) = positions.after(size, &[]) {
        let length = solved.plies_to_end.map(|length| format!(", in {}", plies(length))).unwrap_or_default();
        sentences.push(match solved.verdict {
            Verdict::Draw => format!("Connect 4 on the {size} board is a draw."),
            Verdict::Unknown => format!("The winner of Connect 4 on the {size} board is unknown."),
            winner => format!("{} wins Connect 4 on the {size} board{length}.", winner.name()),
        });
        brief.push(
            ["P1 wins.", "A draw.", "P2 wins.", "The winner is unknown."][solved.verdict as usize].to_owned(),
        );
    }
    let verdicts = replies(positions, size, &[]);
    let outcomes = Verdict::ALL.into_iter().zip(["wins", "draws", "loses", "is unknown"]).filter_map(
        |(verdict, verb)| {
            let columns = columns_with(&verdicts, verdict);
            match columns.len() {
                0 => None,
                all if all == size.width() => Some(format!("{verb} in every column")),
                1 => Some(format!("{verb} in column {}", columns[0])),
                _ => Some(format!("{verb} in columns {}", list(columns))),
            }
        },
    );
    let outcomes: Vec<_> = outcomes.collect();
    if !outcomes.is_empty() {
        sentences.push(format!("P1's first move {}.", outcomes.join("; ")));
        brief.extend(sentences.last().cloned());
    }
    if !sentences.is_empty() {
        let firsts = (0..size.width()).filter_map(|column| positions.after(size, &[column]));
        let mut known = firsts.chain(positions.after(size, &[]));
        let proved = if known.clone().all(|solved| solved.is_proved) { PROVED } else { "" };
        section.headline(Finding {
            topic: format!("The {size} board"),
            answer: brief.join(" "),
            range: "if both play perfectly".to_owned(),
            basis: Basis::proved_if(known.all(|solved| solved.is_winner_proved)),
            text: sentences.join(" ") + proved,
        });
    }
    if !outcomes.is_empty() {
        let replies: Vec<_> = (0..size.width()).map(|column| positions.after(size, &[column])).collect();
        let (name, chart) = (format!("connect4-{size}-first-moves"), figures::first_moves(size, &replies)?);
        let title = format!("Connect 4 on {size}: who wins after each first move");
        section.figure(&name, &title, "", chart, &positions.origin(size, 1..=1));
    }
    Ok(())
}

fn add_second_moves(section: &mut Section, positions: &Positions, size: Size) -> Result<()> {
    let cells = (0..size.width()).flat_map(|first| {
        let verdicts = replies(positions, size, &[first]).into_iter().zip(1..);
        verdicts.map(move |(verdict, reply)| ((first as u64 + 1, reply), verdict))
    });
    let cells: BTreeMap<_, _> = cells.collect();
    if !cells.is_empty() {
        let title = format!("Connect 4 on {size}: who wins after the first two moves");
        let chart = winner_map(["P1's first move: column", "P2's reply: column"], &cells)?;
        section.figure(
            &format!("connect4-{size}-two-moves"),
            &title,
            "",
            chart,
            &positions.origin(size, 2..=2),
        );
    }
    Ok(())
}

fn add_plies(section: &mut Section, positions: &Positions, size: Size) -> Result<()> {
    let plies = positions.plies.range((size, 0)..=(size, u64::MAX));
    if let Some((&(_, ply), deepest)) = plies.clone().next_back().filter(|(key, _)| key.1 >= 2) {
        let [p1, draws, p2, unknown] = deepest.tally.0;
        let (range, label) = (format!("ply {ply} of {size}"), &deepest.label);
        let solved = count(deepest.tally.solved(), "position");
        let drawn = grouped(draws) + if draws == 1 { " is" } else { " are" };
        let wins = format!("P1 wins {}, P2 wins {}, and {drawn} drawn.", grouped(p1), grouped(p2));
        let (answer, text) = match deepest.tally.solved() {
            0 => {
                ("No position is solved.".to_owned(), format!("No position is solved at {range} in {label}."))
            }
            _ => (
                format!("Of {solved}, {wins}"),
                format!("Of the {solved} solved at {range} in {label}, {wins}{}", unknown_remark(unknown)),
            ),
        };
        let topic = format!("After {ply} moves on {size}");
        section.headline(Finding { topic, answer, range, basis: deepest.origin.basis(), text });
    }
    let name = format!("connect4-{size}-by-ply");
    let bars: Vec<_> = plies.clone().map(|(&(_, ply), counts)| (ply.to_string(), counts.tally)).collect();
    if bars.len() > 1 {
        let chart = figures::shares(["ply", "share of the positions in the table"], &bars)?;
        let title = format!("Connect 4 on {size}: who wins, by ply");
        section.figure(&name, &title, "", chart, &plies.clone().map(|(_, counts)| &counts.origin).collect());
    }
    let rows = plies.map(|(&(_, ply), counts)| {
        let numbers = [ply, counts.tally.total()].into_iter().chain(counts.tally.0);
        numbers.map(grouped).chain([counts.label.clone()]).collect()
    });
    let header = ["Ply", "Positions", "P1 wins", "Draws", "P2 wins", "Unknown", "From"];
    section.table(TextTable::new(
        &name,
        &format!("The winners on the {size} board, by ply"),
        &header,
        rows.collect(),
    ));
    Ok(())
}
