//! Counts that grow with n, on a logarithmic scale.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use wintable_base::Result;

use super::{Area, Chart, Drawn, INK, P1, RULE, WIDTH, font, frame, mesh, plot, write};

const COLOURS: [RGBColor; 3] = [RULE, RGBColor(0xc2, 0x7a, 0x00), P1];

/// Each series has a shape of its own.
fn marker(area: &Area, series: usize, (x, y): (i32, i32)) -> Drawn {
    let style = COLOURS[series].filled();
    match series {
        0 => area.draw(&TriangleMarker::new((x, y), 6, style)),
        1 => area.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], style)),
        _ => area.draw(&Circle::new((x, y), 4, style)),
    }
}

/// Three named series of (n, count). A count of 0 is drawn as 1.
pub fn growth(series: &[(&str, Vec<(u64, u64)>); 3]) -> Result<Chart> {
    let place = |&(n, count): &(u64, u64)| (n as f64, (count.max(1) as f64).log10());
    let points = || series.iter().flat_map(|(_, points)| points).map(place);
    let first = points().map(|point| point.0).reduce(f64::min).unwrap_or(0.0);
    let (last, top) =
        points().fold((first + 1.0, 1.0), |(x, y), point| (point.0.max(x), point.1.ceil().max(y)));
    let picture = plot((WIDTH, 320), |area| {
        let mut chart = frame(area).build_cartesian_2d(first..last, 0.0..top)?;
        mesh(&mut chart)
            .disable_x_mesh()
            .x_labels((last - first + 1.0).min(12.0) as usize)
            .y_labels((top + 1.0).min(10.0) as usize)
            .x_label_formatter(&|n| format!("{n:.0}"))
            .y_label_formatter(&|&power| power_of_ten(power as u32))
            .x_desc("vertices, n")
            .y_desc("positions visited (log scale)")
            .draw()?;
        for (index, (name, points)) in series.iter().enumerate() {
            let (line, x) = (COLOURS[index].stroke_width(2), 80 + 120 * index as i32);
            chart.draw_series([PathElement::new(points.iter().map(place).collect::<Vec<_>>(), line)])?;
            points.iter().try_for_each(|point| marker(area, index, chart.backend_coord(&place(point))))?;
            area.draw(&PathElement::new([(x - 12, 17), (x + 12, 17)], line))?;
            marker(area, index, (x, 17))?;
            write(area, name, (x + 18, 17), HPos::Left, font(13.0, &INK))?;
        }
        Ok(())
    })?;
    let rows = series.iter().flat_map(|(name, points)| {
        points.iter().map(|(n, count)| vec![(*name).to_owned(), n.to_string(), count.to_string()])
    });
    Ok(Chart::new(picture, &["engine", "n", "positions"], rows))
}

fn power_of_ten(power: u32) -> String {
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    match power {
        0..=3 => 10u32.pow(power).to_string(),
        _ => "10".chars().chain(power.to_string().chars().filter_map(raised)).collect(),
    }
}
