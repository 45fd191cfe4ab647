//! The winners of a family, a tile for each n.

use plotters::style::text_anchor::HPos;
use wintable_base::Result;

use super::{Chart, INK, WIDTH, font, legend, plot, short, tile, verdict_legend, write};
use crate::facts::Verdict;

/// An even number, so that a pattern by parity shows as stripes.
const ACROSS: i32 = 12;
const PITCH: (i32, i32) = (38, 42);

pub fn tiles(winners: &[(u64, Verdict)]) -> Result<Chart> {
    let count = winners.len() as i32;
    let (left, bottom) =
        ((WIDTH - PITCH.0 * count.min(ACROSS)) / 2, 4 + PITCH.1 * ((count - 1) / ACROSS + 1));
    let picture = plot((WIDTH, bottom + 58), |area| {
        for (&(n, verdict), index) in winners.iter().zip(0..) {
            let (x, y) = (left + PITCH.0 * (index % ACROSS), 4 + PITCH.1 * (index / ACROSS));
            let corners = [(x + 1, y + 1), (x + PITCH.0 - 1, y + PITCH.1 - 1)];
            tile(area, corners, verdict, [&n.to_string(), short(verdict)])?;
        }
        let axis = "the number of vertices, n, and the winner";
        write(area, axis, (WIDTH / 2, bottom + 15), HPos::Center, font(14.0, &INK))?;
        legend(area, bottom + 42, &verdict_legend(|verdict| winners.iter().any(|tile| tile.1 == verdict)))
    })?;
    Ok(Chart::of_winners(picture, winners))
}
