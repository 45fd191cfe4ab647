//! The winners of a series with one parameter, a tile for each value.

use plotters::style::text_anchor::HPos;
use wintable_base::Result;

use super::series::{axis_title, finish, label, look};
use super::{Chart, INK, WIDTH, font, ink_on, patch, plot, widest, write};
use crate::facts::Series;
use crate::level::Level;

const PITCH: (i32, i32) = (38, 42);
const MOST_TILES: usize = 360;

/// A line of tiles is a whole number of periods long where that fits, so that a pattern shows as stripes.
pub fn tiles(series: &Series, period: Option<i64>) -> Result<Chart> {
    let shown: Vec<_> =
        series.points.iter().take(MOST_TILES).map(|(place, point)| (&place[0], point)).collect();
    let (slots, step) = slots(&shown.iter().map(|tile| tile.0).collect::<Vec<_>>());
    let cells: Vec<_> = shown.iter().map(|&(level, point)| (label(level), look(point))).collect();
    let pitch = PITCH.0.max(4 + widest(cells.iter().flat_map(|(label, (_, text))| [label, text])));
    let room = ((WIDTH - 16) / pitch).max(1);
    let period = period.unwrap_or(2);
    let stripe = (period / gcd(period, step)) as i32;
    let across = if stripe <= room { room - room % stripe } else { room };
    let count = slots.last().map_or(1, |last| last + 1);
    let (left, bottom) = ((WIDTH - pitch * count.min(across)) / 2, 4 + PITCH.1 * ((count - 1) / across + 1));
    let picture = plot((WIDTH, bottom + 24), |area| {
        for ((label, (fill, text)), slot) in cells.iter().zip(&slots) {
            let (x, y) = (left + pitch * (slot % across), 4 + PITCH.1 * (slot / across));
            patch(area, [(x + 1, y + 1), (x + pitch - 1, y + PITCH.1 - 1)], *fill, "")?;
            for (line, down) in [(label, 13), (text, 29)] {
                write(area, line, (x + pitch / 2, y + down), HPos::Center, font(13.0, &ink_on(*fill)))?;
            }
        }
        let axis = format!("{}, and the winner", axis_title(series, 0));
        write(area, &axis, (WIDTH / 2, bottom + 15), HPos::Center, font(14.0, &INK))
    })?;
    finish(series, &picture, shown.len() < series.points.len())
}

/// The place of each value, and the step between two places. A missing value leaves its place empty,
/// unless most are missing.
fn slots(levels: &[&Level]) -> (Vec<i32>, i64) {
    let whole: Vec<_> = levels.iter().map(|level| level.whole()).collect::<Option<_>>().unwrap_or_default();
    let step = whole.iter().fold(0, |step, x| gcd(step, x - whole[0])).max(1);
    match whole[..] {
        [first, .., last] if (last - first) / step < 2 * whole.len() as i64 => {
            (whole.iter().map(|x| ((x - first) / step) as i32).collect(), step)
        }
        _ => ((0..levels.len() as i32).collect(), 1),
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
