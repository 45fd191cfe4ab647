//! Charts with a named row for each bar.

use std::collections::BTreeMap;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use wintable_base::Result;

use super::{
    Area, Chart, Drawn, INK, P1, WIDTH, colour, font, legend, mesh, patch, plot, verdict_legend, widest,
    write,
};
use crate::facts::{Tally, Verdict};

const ROW_HEIGHT: i32 = 28;
const TOP: i32 = 10;

/// The axes that the charts share.
struct Frame<'a> {
    labels: Vec<&'a String>,
    row_title: &'a str,
    value_title: &'a str,
    values: std::ops::Range<f64>,
    unit: &'a str,
}

impl Frame<'_> {
    fn size(&self) -> (i32, i32) {
        (WIDTH.max(self.left() + 260), TOP + self.labels.len() as i32 * ROW_HEIGHT + 84)
    }

    fn left(&self) -> i32 {
        42 + widest(self.labels.iter().copied())
    }

    fn middle(row: usize) -> i32 {
        TOP + row as i32 * ROW_HEIGHT + ROW_HEIGHT / 2
    }

    /// Draws the axes, then `paint`, which is told where a value lies across the figure.
    fn draw(&self, area: &Area, paint: impl FnOnce(&dyn Fn(f64) -> i32) -> Drawn) -> Drawn {
        let mut chart = ChartBuilder::on(area)
            .margin_top(TOP)
            .margin_left(self.left())
            .margin_right(22)
            .margin_bottom(38)
            .x_label_area_size(44)
            .build_cartesian_2d(self.values.clone(), 0.0..1.0)?;
        mesh(&mut chart)
            .disable_y_mesh()
            .x_labels(7)
            .x_label_formatter(&|x| format!("{:.0}{}", x + 0.0, self.unit))
            .x_desc(self.value_title)
            .draw()?;
        for (row, label) in self.labels.iter().enumerate() {
            write(area, label, (self.left() - 8, Self::middle(row)), HPos::Right, font(13.0, &INK))?;
        }
        let centre = (16, TOP + self.labels.len() as i32 * ROW_HEIGHT / 2);
        write(
            area,
            self.row_title,
            centre,
            HPos::Center,
            font(14.0, &INK).transform(FontTransform::Rotate270),
        )?;
        paint(&|value| chart.backend_coord(&(value, 0.0)).0)
    }
}

/// A bar for each row, split by winner. `titles` are those of the rows and of the values.
pub fn shares(titles: [&str; 2], rows: &[(String, Tally)]) -> Result<Chart> {
    let labels = rows.iter().map(|row| &row.0).collect();
    let frame = Frame { labels, row_title: titles[0], value_title: titles[1], values: 0.0..100.0, unit: "%" };
    let picture = plot(frame.size(), |area| {
        frame.draw(area, |across| {
            for (row, (_, tally)) in rows.iter().enumerate() {
                let (y, mut before) = (Frame::middle(row), 0.0);
                for verdict in Verdict::ALL.into_iter().filter(|&verdict| tally[verdict] > 0) {
                    let share = 100.0 * tally[verdict] as f64 / tally.total() as f64;
                    let (left, right) = (across(before), across(before + share));
                    let text = if right - left >= 32 { format!("{share:.0}%") } else { String::new() };
                    patch(area, [(left, y - 11), (right, y + 11)], colour(verdict), &text)?;
                    before += share;
                }
            }
            Ok(())
        })?;
        legend(
            area,
            frame.size().1 - 18,
            &verdict_legend(|verdict| rows.iter().any(|row| row.1[verdict] > 0)),
        )
    })?;
    Ok(Chart::of_tallies(
        picture,
        &titles[..1],
        rows.iter().map(|(label, tally)| (vec![label.clone()], *tally)),
    ))
}

/// The winners of a family too long for tiles: a lane for each winner and parity, with a bar over each run of n.
pub fn lanes(winners: &[(u64, Verdict)]) -> Result<Chart> {
    let mut lanes = BTreeMap::<_, Vec<_>>::new();
    winners.iter().for_each(|&(n, verdict)| lanes.entry((verdict, n % 2)).or_default().push(n));
    let name = |&(verdict, parity): &(Verdict, u64)| {
        format!("{}, {} n", verdict.name(), ["even", "odd"][parity as usize])
    };
    let labels: Vec<_> = lanes.keys().map(name).collect();
    let values = 0.0..winners.iter().map(|winner| winner.0).max().unwrap_or(0) as f64 + 1.0;
    let frame = Frame {
        labels: labels.iter().collect(),
        row_title: "winner",
        value_title: "vertices, n",
        values,
        unit: "",
    };
    let picture = plot(frame.size(), |area| {
        frame.draw(area, |across| {
            for (row, (&(verdict, _), sizes)) in lanes.iter().enumerate() {
                let y = Frame::middle(row);
                for run in sizes.chunk_by(|a, b| b - a == 2) {
                    let [left, right] = [run[0], run[run.len() - 1]].map(|n| across(n as f64));
                    patch(area, [(left - 1, y - 11), (right + 1, y + 11)], colour(verdict), "")?;
                }
            }
            Ok(())
        })?;
        legend(
            area,
            frame.size().1 - 18,
            &verdict_legend(|verdict| lanes.keys().any(|lane| lane.0 == verdict)),
        )
    })?;
    Ok(Chart::of_winners(picture, winners))
}

/// A dot for each player's rating, on a line as long as its error either way.
pub fn intervals(rows: &[(String, (i64, i64))]) -> Result<Chart> {
    let marks =
        |(rating, error): (i64, i64)| [-1.0, 0.0, 1.0].map(|side| rating as f64 + side * error as f64);
    let ends = rows.iter().flat_map(|row| marks(row.1));
    let (low, high) = ends.fold((-10.0, 10.0), |(low, high), end| (end.min(low), end.max(high)));
    let values = low - (high - low) / 20.0..high + (high - low) / 20.0;
    let labels = rows.iter().map(|row| &row.0).collect();
    let frame = Frame {
        labels,
        row_title: "player",
        value_title: "rating, in Elo points from the mean",
        values,
        unit: "",
    };
    let mark = |area: &Area, [low, middle, high]: [i32; 3], y| {
        area.draw(&PathElement::new([(low, y), (high, y)], P1.stroke_width(2)))?;
        area.draw(&Circle::new((middle, y), 4, P1.filled()))
    };
    let picture = plot(frame.size(), |area| {
        frame.draw(area, |across| {
            rows.iter()
                .enumerate()
                .try_for_each(|(row, &(_, rating))| mark(area, marks(rating).map(across), Frame::middle(row)))
        })?;
        let (x, y) = (frame.size().0 / 2 - 90, frame.size().1 - 18);
        mark(area, [x - 15, x, x + 15], y)?;
        write(area, "rating ± one standard error", (x + 24, y), HPos::Left, font(13.0, &INK))
    })?;
    let rows = rows
        .iter()
        .map(|(player, (rating, error))| vec![player.clone(), rating.to_string(), error.to_string()]);
    Ok(Chart::new(picture, &["player", "rating", "rating_error"], rows))
}
