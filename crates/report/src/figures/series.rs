//! What the charts of a series share: the look of a cell, the legend, and the numbers.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use wintable_base::Result;
use wintable_drawing::picture::Picture;

use super::matrix::heat;
use super::{Chart, INK, WIDTH, colour, font, legend, plot, short, verdict_legend, write};
use crate::facts::{Point, Series, Verdict};
use crate::level::Level;

/// The fill and the text of a cell. Where its graphs differ, they give P1's share.
pub(super) fn look(point: &Point) -> (RGBColor, String) {
    match (point.verdict(), point.tally.p1_share()) {
        (Some(verdict), _) => (colour(verdict), short(verdict).to_owned()),
        (None, share) => {
            let (share, tally) = (share.unwrap_or_default(), point.tally);
            let doubt = if tally[Verdict::Unknown] > 0 { "?" } else { "" };
            (heat(share), format!("{}/{}{doubt}", tally[Verdict::P1], tally.solved()))
        }
    }
}

/// A value in as many letters as an axis has room for.
pub(super) fn label(level: &Level) -> String {
    const LONGEST: usize = 12;
    let text = level.to_string();
    if text.chars().count() > LONGEST {
        text.chars().take(LONGEST - 1).chain(['…']).collect()
    } else {
        text
    }
}

pub(super) fn axis_title(series: &Series, axis: usize) -> &str {
    match (series.family.as_str(), series.axes[axis].as_str()) {
        ("", name) => name,
        (_, "n") => "the number of vertices, n",
        (_, "cols") => "columns",
        (_, "left") => "left side",
        (_, "right") => "vertices on the right side",
        (_, name) => name,
    }
}

/// The cells above their legend. `is_cut` says that some are missing from the picture.
pub(super) fn finish(series: &Series, cells: &Picture, is_cut: bool) -> Result<Chart> {
    let is_pooled = series.points.values().any(|point| point.tally.total() > 1);
    let notes = [
        is_pooled.then_some("A cell pools rows. 2/5: P1 wins 2 of the 5 solved."),
        is_cut.then_some("The table goes on beyond this chart."),
    ];
    let (notes, total): (Vec<_>, _) = (notes.into_iter().flatten().collect(), series.total());
    let key = plot((WIDTH, 36 + 20 * notes.len() as i32), |area| {
        legend(area, 18, &verdict_legend(|verdict| total[verdict] > 0))?;
        (notes.iter().zip((42..).step_by(20)))
            .try_for_each(|(note, y)| write(area, note, (WIDTH / 2, y), HPos::Center, font(13.0, &INK)))
    })?;
    let (picture, mut header) =
        (cells.above(&key), series.axes.iter().map(String::as_str).collect::<Vec<_>>());
    let rows = series.points.iter().map(|(place, point)| (place.iter().map(Level::to_string), point));
    if is_pooled {
        return Ok(Chart::of_tallies(
            picture,
            &header,
            rows.map(|(keys, point)| (keys.collect(), point.tally)),
        ));
    }
    header.push("winner");
    let winner = |point: &Point| point.verdict().unwrap_or_default().name().to_owned();
    Ok(Chart::new(picture, &header, rows.map(|(keys, point)| keys.chain([winner(point)]).collect())))
}
