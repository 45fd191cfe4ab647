//! Grids of labelled cells: maps of winners, and heat maps.

use std::collections::{BTreeMap, BTreeSet};

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{INK, P1, WIDTH, colour, document, font, legend, patch, verdict_legend, widest, write};
use crate::error::Result;
use crate::report::facts::{Tally, Verdict};

const ROW_HEIGHT: i32 = 32;
const MOST_ROWS: usize = 48;
const MOST_COLUMNS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum Cell {
    Winner(Verdict),
    /// Shows P1's share.
    Share(Tally),
}

pub(crate) struct Matrix {
    pub row_title: &'static str,
    pub column_title: &'static str,
    pub column_label: fn(u64) -> String,
    /// By row and column.
    pub cells: BTreeMap<(u64, u64), Cell>,
}

/// From pale yellow for P2 to P1's dark blue, ever darker.
fn heat(share: f64) -> RGBColor {
    const STOPS: [RGBColor; 4] =
        [RGBColor(0xfd, 0xe7, 0xa9), RGBColor(0xb4, 0xc9, 0xb4), RGBColor(0x56, 0x8f, 0xb0), P1];
    let step = ((share * 3.0) as usize).min(2);
    let (from, to, way) = (STOPS[step], STOPS[step + 1], share * 3.0 - step as f64);
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - way) + f64::from(to) * way).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

impl Cell {
    fn look(self) -> (RGBColor, String) {
        match self {
            Self::Winner(Verdict::Unknown) => (WHITE, "?".to_owned()),
            Self::Winner(verdict) => (colour(verdict), verdict.name().to_owned()),
            Self::Share(tally) => match tally.p1_share() {
                None => (WHITE, "?".to_owned()),
                Some(share) => {
                    let doubt = if tally[Verdict::Unknown] > 0 { "?" } else { "" };
                    (heat(share), format!("{:.0}{doubt}", 100.0 * share))
                }
            },
        }
    }
}

impl Matrix {
    pub fn new(
        row_title: &'static str,
        column_title: &'static str,
        cells: impl IntoIterator<Item = ((u64, u64), Cell)>,
    ) -> Self {
        Self {
            row_title,
            column_title,
            column_label: |column| column.to_string(),
            cells: cells.into_iter().collect(),
        }
    }

    /// P1's share by n and by the tenth of all possible edges that are present.
    pub fn by_density(tallies: impl IntoIterator<Item = (u64, f64, Tally)>) -> Self {
        let mut sums = BTreeMap::<_, Tally>::new();
        for (n, density, tally) in tallies {
            // The nudge keeps a density of exactly 0.3 out of the tenth below it.
            *sums.entry((n, ((density * 10.0 + 1e-9) as u64).min(9))).or_default() += tally;
        }
        let cells = sums.into_iter().map(|(place, tally)| (place, Cell::Share(tally)));
        Self {
            column_label: |tenth| format!("{}–", tenth * 10),
            ..Self::new("vertices, n", "density: edges, in % of the most possible", cells)
        }
    }

    fn legend(&self) -> Vec<(RGBColor, String)> {
        let cells = || self.cells.values();
        if cells().all(|cell| matches!(cell, Cell::Winner(_))) {
            return verdict_legend(|verdict| {
                cells().any(|cell| matches!(cell, Cell::Winner(seen) if *seen == verdict))
            });
        }
        let scale = [(0.0, "P1 wins 0%"), (0.5, "50%"), (1.0, "100%")]
            .map(|(share, label)| (heat(share), label.into()));
        let doubtful = cells().any(|cell| matches!(cell, Cell::Share(tally) if tally[Verdict::Unknown] > 0));
        scale.into_iter().chain(doubtful.then(|| (WHITE, "? some unknown".into()))).collect()
    }

    pub fn svg(&self, description: &str) -> Result<String> {
        let all_rows: BTreeSet<_> = self.cells.keys().map(|place| place.0).collect();
        let all_columns: BTreeSet<_> = self.cells.keys().map(|place| place.1).collect();
        let rows: Vec<_> = all_rows.iter().take(MOST_ROWS).collect();
        let columns: Vec<_> = all_columns.iter().take(MOST_COLUMNS).collect();
        let cut = rows.len() < all_rows.len() || columns.len() < all_columns.len();

        let margin = 42 + widest(&rows.iter().map(|row| row.to_string()).collect::<Vec<_>>());
        let pitch = ((WIDTH - margin - 12) / columns.len().max(1) as i32).clamp(32, 56);
        let (grid_width, grid_height) = (pitch * columns.len() as i32, ROW_HEIGHT * rows.len() as i32);
        let width = WIDTH.max(margin + grid_width + 12);
        let (left, top) = (margin + (width - margin - grid_width - 12) / 2, 52);
        let height = top + grid_height + if cut { 66 } else { 44 };
        document((width, height), description, |area| {
            let (label, title) = (|| font(13.0, &INK), || font(14.0, &INK));
            write(area, self.column_title, (left + grid_width / 2, 15), HPos::Center, title())?;
            let upright = title().transform(FontTransform::Rotate270);
            write(area, self.row_title, (left - margin + 16, top + grid_height / 2), HPos::Center, upright)?;
            let (xs, ys) = (|| (left..).step_by(pitch as usize), (top..).step_by(ROW_HEIGHT as usize));
            for (&&column, x) in columns.iter().zip(xs()) {
                write(area, &(self.column_label)(column), (x + pitch / 2, top - 12), HPos::Center, label())?;
            }
            for (&&row, y) in rows.iter().zip(ys) {
                write(area, &row.to_string(), (left - 8, y + ROW_HEIGHT / 2), HPos::Right, label())?;
                for (&&column, x) in columns.iter().zip(xs()) {
                    if let Some((fill, text)) = self.cells.get(&(row, column)).map(|cell| cell.look()) {
                        patch(area, [(x + 1, y + 1), (x + pitch - 1, y + ROW_HEIGHT - 1)], fill, &text)?;
                    }
                }
            }
            if cut {
                write(
                    area,
                    "The table goes on beyond this map.",
                    (width / 2, height - 18),
                    HPos::Center,
                    label(),
                )?;
            }
            legend(area, top + grid_height + 24, &self.legend())
        })
    }
}
