//! Grids of labelled cells: maps of winners, and heat maps.

use std::collections::{BTreeMap, BTreeSet};

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use wintable_base::Result;
use wintable_drawing::picture::Picture;

use super::{
    Area, Chart, Drawn, INK, P1, WIDTH, colour, font, legend, patch, plot, short, verdict_legend, widest,
    write,
};
use crate::facts::{Tally, Verdict};

pub(super) const MOST_ROWS: usize = 64;
const MOST_COLUMNS: usize = 32;
/// The room to the right of the cells.
const RIGHT: i32 = 18;

/// The winner for each row and column. `titles` are those of the rows and of the columns.
pub fn winner_map(titles: [&str; 2], winners: &BTreeMap<(u64, u64), Verdict>) -> Result<Chart> {
    let cells =
        winners.iter().map(|(&place, &verdict)| (place, (colour(verdict), short(verdict).to_owned())));
    let (rows, columns) = (numbered(winners.keys().map(|it| it.0)), numbered(winners.keys().map(|it| it.1)));
    let matrix = Matrix { titles, cells: cells.collect(), rows, columns, in_tenths: false, width: WIDTH };
    let entries = verdict_legend(|verdict| winners.values().any(|&seen| seen == verdict));
    let picture = matrix.draw(44, |area, y| legend(area, y + 24, &entries))?;
    let rows = winners
        .iter()
        .map(|((row, column), verdict)| vec![row.to_string(), column.to_string(), verdict.name().into()]);
    Ok(Chart::new(picture, &[titles[0], titles[1], "winner"], rows))
}

/// P1's share by n and by the tenth of all possible edges that are present.
pub fn heat_map(tallies: &BTreeMap<(u64, u64), Tally>) -> Result<Chart> {
    let look = |tally: Tally| match tally.p1_share() {
        None => (WHITE, "?".to_owned()),
        Some(share) => {
            let doubt = if tally[Verdict::Unknown] > 0 { "?" } else { "" };
            (heat(share), format!("{:.0}{doubt}", 100.0 * share))
        }
    };
    let matrix = Matrix {
        titles: ["vertices, n", "density: edges, in % of the most possible"],
        cells: tallies.iter().map(|(&place, &tally)| (place, look(tally))).collect(),
        rows: numbered(tallies.keys().map(|place| place.0)),
        columns: numbered(0..10),
        in_tenths: true,
        width: WIDTH,
    };
    let doubtful = tallies.values().any(|tally| tally[Verdict::Unknown] > 0);
    let picture = matrix.draw(if doubtful { 78 } else { 54 }, |area, y| {
        let (left, label) = (WIDTH / 2 - 30, || font(13.0, &INK));
        write(area, "P1's share of wins, in %", (left - 12, y + 22), HPos::Right, label())?;
        for step in 0..40 {
            // Each step overlaps the next, so that no seam shows.
            let corners = [(left + 5 * step, y + 15), (left + 5 * step + 6, y + 29)];
            area.draw(&Rectangle::new(corners, heat(f64::from(step) / 39.0).filled()))?;
        }
        for percent in [0, 25, 50, 75, 100] {
            write(area, &percent.to_string(), (left + 2 * percent, y + 41), HPos::Center, label())?;
        }
        if doubtful {
            write(
                area,
                "50?: some graphs are unknown.  ?: all are.",
                (WIDTH / 2, y + 64),
                HPos::Center,
                label(),
            )?;
        }
        Ok(())
    })?;
    let keys =
        |&(n, tenth): &(u64, u64)| [n, 10 * tenth, 10 * tenth + 10].map(|number| number.to_string()).into();
    let rows = tallies.iter().map(|(place, &tally)| (keys(place), tally));
    Ok(Chart::of_tallies(picture, &["n", "from_density_percent", "to_density_percent"], rows))
}

/// From pale yellow for P2 to P1's dark blue, ever darker.
pub(super) fn heat(share: f64) -> RGBColor {
    const STOPS: [RGBColor; 4] =
        [RGBColor(0xff, 0xf0, 0xbe), RGBColor(0xa5, 0xd3, 0xbc), RGBColor(0x44, 0x96, 0xba), P1];
    let step = ((share * 3.0) as usize).min(2);
    let (from, to, way) = (STOPS[step], STOPS[step + 1], share * 3.0 - step as f64);
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - way) + f64::from(to) * way).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// Rows or columns that are labelled with their own numbers.
fn numbered(numbers: impl Iterator<Item = u64>) -> Vec<(u64, String)> {
    BTreeSet::from_iter(numbers).into_iter().map(|number| (number, number.to_string())).collect()
}

pub(super) struct Matrix<'a> {
    pub titles: [&'a str; 2],
    /// The fill and the text, by row and column.
    pub cells: BTreeMap<(u64, u64), (RGBColor, String)>,
    /// The number and the label of each.
    pub rows: Vec<(u64, String)>,
    pub columns: Vec<(u64, String)>,
    /// Whether a column is a range, whose ends are labelled.
    pub in_tenths: bool,
    /// It is wider only if its cells need that.
    pub width: i32,
}

impl Matrix<'_> {
    fn margin(&self) -> i32 {
        42 + widest(self.rows.iter().map(|row| &row.1))
    }

    fn least_pitch(&self) -> i32 {
        let texts =
            self.columns.iter().map(|column| &column.1).chain(self.cells.values().map(|cell| &cell.1));
        (widest(texts) + 2).max(20)
    }

    pub fn least_width(&self) -> i32 {
        self.margin() + self.least_pitch() * self.columns.len() as i32 + RIGHT
    }

    pub fn columns_that_fit(&self) -> usize {
        ((self.width - self.margin() - RIGHT) / self.least_pitch()).max(1) as usize
    }

    /// `key` draws the legend, in `key_height` pixels from the height that it is given.
    pub fn draw(&self, key_height: i32, key: impl FnOnce(&Area, i32) -> Drawn) -> Result<Picture> {
        let rows = &self.rows[..self.rows.len().min(MOST_ROWS)];
        let columns = &self.columns[..self.columns.len().min(MOST_COLUMNS)];
        let cut = rows.len() < self.rows.len() || columns.len() < self.columns.len();

        let margin = self.margin();
        let pitch =
            ((self.width - margin - RIGHT) / columns.len().max(1) as i32).min(56).max(self.least_pitch());
        let row_height = match rows.len() {
            ..=7 if !self.in_tenths => pitch.min(44),
            ..=14 if self.width == WIDTH => 30,
            _ => 22,
        };
        let (grid_width, grid_height) = (pitch * columns.len() as i32, row_height * rows.len() as i32);
        let width = self.width.max(margin + grid_width + RIGHT);
        let (left, top) = (margin + (width - margin - grid_width - RIGHT) / 2, 48);
        let bottom = top + grid_height + if cut { 22 } else { 0 };
        plot((width, bottom + key_height), |area| {
            let (label, title) = (|| font(13.0, &INK), || font(14.0, &INK));
            write(area, self.titles[1], (left + grid_width / 2, 13), HPos::Center, title())?;
            let upright = title().transform(FontTransform::Rotate270);
            write(area, self.titles[0], (left - margin + 16, top + grid_height / 2), HPos::Center, upright)?;
            let xs = || (left..).step_by(pitch as usize);
            let ticks: Vec<_> = match self.in_tenths {
                true => (0..=100).step_by(10).map(|tick| tick.to_string()).zip(xs()).collect(),
                false => {
                    columns.iter().map(|column| column.1.clone()).zip(xs().map(|x| x + pitch / 2)).collect()
                }
            };
            for (tick, x) in ticks {
                write(area, &tick, (x, top - 11), HPos::Center, label())?;
            }
            for ((row, name), y) in rows.iter().zip((top..).step_by(row_height as usize)) {
                write(area, name, (left - 8, y + row_height / 2), HPos::Right, label())?;
                for ((column, _), x) in columns.iter().zip(xs()) {
                    if let Some((fill, text)) = self.cells.get(&(*row, *column)) {
                        patch(area, [(x + 1, y + 1), (x + pitch - 1, y + row_height - 1)], *fill, text)?;
                    }
                }
            }
            if cut {
                write(
                    area,
                    "The table goes on beyond this map.",
                    (width / 2, bottom - 7),
                    HPos::Center,
                    label(),
                )?;
            }
            key(area, bottom)
        })
    }
}
