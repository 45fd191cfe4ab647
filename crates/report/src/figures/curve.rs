//! P1's share of wins as a curve in its confidence band.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use wintable_base::Result;

use super::{Chart, INK, P1, WIDTH, font, frame, mesh, plot, write};
use crate::facts::{Tally, Verdict};

const BAND: RGBColor = RGBColor(0xbf, 0xd2, 0xe6);
const HEIGHT: i32 = 290;

#[derive(Clone, Copy)]
pub struct Axis {
    pub title: &'static str,
    pub whole_numbers: bool,
}

/// Draws `points`, which ascend in x. A point with unknown rows has no interval, and is a cross.
pub fn curve(axis: Axis, points: &[(f64, Tally)]) -> Result<Chart> {
    let (first, last) =
        points.first().zip(points.last()).map_or((0.0, 1.0), |(first, last)| (first.0, last.0));
    let doubtful = |tally: &Tally| tally[Verdict::Unknown] > 0;
    let share = |&(x, tally): &(f64, Tally)| Some((x, 100.0 * tally.p1_share()?));
    let picture = plot((WIDTH, HEIGHT), |area| {
        let mut chart = frame(area).build_cartesian_2d(first..last.max(first + 1e-3), 0.0..100.0)?;
        let ticks = if axis.whole_numbers { (last - first + 1.0).min(10.0) as usize } else { 10 };
        mesh(&mut chart)
            .disable_x_mesh()
            .x_labels(ticks)
            .y_labels(6)
            .x_label_formatter(&|x| ((x * 1e6).round() / 1e6).to_string())
            .y_label_formatter(&|y| format!("{y:.0}%"))
            .x_desc(axis.title)
            .y_desc("P1's share of wins")
            .draw()?;
        for run in points.split(|(_, tally)| doubtful(tally)) {
            let ends = run.iter().map(|&(x, tally)| (x, tally.interval()));
            let outline =
                ends.clone().map(|(x, (_, high))| (x, high)).chain(ends.rev().map(|(x, (low, _))| (x, low)));
            let outline: Vec<_> = outline.map(|(x, y)| (x, 100.0 * y)).collect();
            match run.len() {
                0 => {}
                1 => chart.plotting_area().draw(&PathElement::new(outline, BAND.stroke_width(5)))?,
                _ => chart.plotting_area().draw(&Polygon::new(outline, BAND.mix(0.85)))?,
            }
        }
        // A thick line through many points would hide its band.
        let thickness = if points.len() > 100 { 1 } else { 2 };
        for run in points.split(|(_, tally)| tally.solved() == 0) {
            let line: Vec<_> = run.iter().filter_map(share).collect();
            chart.plotting_area().draw(&PathElement::new(line, P1.stroke_width(thickness)))?;
        }
        for point in points {
            let place = share(point).unwrap_or((point.0, 0.0));
            if point.1.solved() == 0 {
                write(area, "?", chart.backend_coord(&(point.0, 50.0)), HPos::Center, font(13.0, &INK))?;
            } else if doubtful(&point.1) {
                chart.plotting_area().draw(&Cross::new(place, 4, INK.stroke_width(2)))?;
            } else if points.len() <= 40 {
                chart.plotting_area().draw(&Circle::new(place, 3, P1.filled()))?;
            }
        }

        area.draw(&PathElement::new([(68, 17), (86, 17)], P1.stroke_width(2)))?;
        write(area, "share", (92, 17), HPos::Left, font(13.0, &INK))?;
        area.draw(&Rectangle::new([(146, 10), (166, 24)], BAND.filled()))?;
        write(area, "95% interval", (172, 17), HPos::Left, font(13.0, &INK))?;
        if points.iter().any(|(_, tally)| doubtful(tally)) {
            write(area, "× some unknown, ? all unknown", (WIDTH - 12, 17), HPos::Right, font(13.0, &INK))?;
        }
        Ok(())
    })?;
    let rows = points.iter().map(|&(x, tally)| {
        let ((low, high), is_sure) = (tally.interval(), !doubtful(&tally));
        let shares = [tally.p1_share(), is_sure.then_some(low), is_sure.then_some(high)];
        let counts = [Verdict::P1, Verdict::P2, Verdict::Unknown].map(|verdict| tally[verdict].to_string());
        let shares = shares.map(|share| share.map(|share| format!("{share:.4}")).unwrap_or_default());
        [x.to_string()].into_iter().chain(counts).chain(shares).collect()
    });
    Ok(Chart::new(
        picture,
        &[axis.title, "p1_wins", "p2_wins", "unknown", "p1_share", "ci_low", "ci_high"],
        rows,
    ))
}
