//! The figures, as standalone SVG. Colour never carries a meaning alone: P1 is dark, P2 is light, and
//! every cell and bar also says in words what it shows.

mod bars;
mod boards;
mod curve;
mod growth;
mod matrix;

pub(super) use bars::{intervals, shares};
pub(super) use boards::{first_moves, game};
pub(super) use curve::{Axis, curve};
pub(super) use growth::growth;
pub(super) use matrix::{Cell, Matrix};

use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::facts::Verdict;
use crate::error::{Error, Result};
use crate::picture::text_width;
use crate::text::escape::{printable, xml};

/// Narrow enough to stay legible on a phone, and in one column of a paper.
const WIDTH: i32 = 480;
const INK: RGBColor = RGBColor(0x1b, 0x1b, 0x1b);
const RULE: RGBColor = RGBColor(0x6b, 0x6b, 0x6b);
const GRID: RGBColor = RGBColor(0xe3, 0xe3, 0xe3);
/// The colours of the players' tokens.
const P1: RGBColor = RGBColor(0x14, 0x46, 0x7a);
const P2: RGBColor = RGBColor(0xf5, 0xb6, 0x38);
const DRAW: RGBColor = RGBColor(0xec, 0xee, 0xf1);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A standalone SVG of this size, with `description` for those who cannot see it.
fn document(size: (i32, i32), description: &str, paint: impl FnOnce(&Area) -> Drawn) -> Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (size.0 as u32, size.1 as u32)).into_drawing_area();
    let drawn = area.fill(&WHITE).and_then(|()| paint(&area)).and_then(|()| area.present());
    drop(area);
    drawn.map_err(|cause| Error::failure(format!("cannot draw a figure: {cause}")))?;
    let svg = svg.replacen(">\n", &format!(" role=\"img\">\n<title>{}</title>\n", xml(description)), 1);
    Ok(svg.replace(" opacity=\"1\"", ""))
}

/// Room for a chart with two axes, below its legend.
fn frame<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(40).margin_right(18).margin_bottom(4).x_label_area_size(44).y_label_area_size(60);
    builder
}

/// The look that all axes and grids share.
fn mesh<'a, 'b, 'c>(
    chart: &'c mut ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
) -> MeshStyle<'a, 'c, RangedCoordf64, RangedCoordf64, SVGBackend<'b>> {
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(RULE);
    mesh.label_style(font(13.0, &INK)).axis_desc_style(font(14.0, &INK));
    mesh
}

fn font(pixels: f64, colour: &RGBColor) -> TextStyle<'static> {
    // Plotters counts in line heights.
    ("sans-serif", pixels * 1.24).into_font().color(colour)
}

/// Text whose middle is at the height of `point`.
fn write(area: &Area, text: &str, point: (i32, i32), align: HPos, style: TextStyle) -> Drawn {
    let text: String = text.chars().map(printable).collect();
    area.draw(&Text::new(text, point, style.pos(Pos::new(align, VPos::Center))))
}

fn widest<'a>(labels: impl IntoIterator<Item = &'a String>) -> i32 {
    labels.into_iter().map(|label| text_width(label) as i32).max().unwrap_or(0)
}

fn colour(verdict: Verdict) -> RGBColor {
    match verdict {
        Verdict::P1 => P1,
        Verdict::Draw => DRAW,
        Verdict::P2 => P2,
        Verdict::Unknown => WHITE,
    }
}

/// White or black, whichever reads better on `fill`.
fn ink_on(RGBColor(r, g, b): RGBColor) -> RGBColor {
    if 0.299 * f64::from(r) + 0.587 * f64::from(g) + 0.114 * f64::from(b) < 128.0 { WHITE } else { INK }
}

/// A box of `fill` with `text` in it. A white one stands for the unknown, and is hatched.
fn patch(area: &Area, [(left, top), (right, bottom)]: [(i32, i32); 2], fill: RGBColor, text: &str) -> Drawn {
    let corners = [(left, top), (right, bottom)];
    area.draw(&Rectangle::new(corners, fill.filled()))?;
    if fill == WHITE {
        let (width, height) = (right - left, bottom - top);
        for reach in (6..width + height).step_by(6) {
            let from = (left + (reach - height).max(0), top + reach.min(height));
            let to = (left + reach.min(width), top + (reach - width).max(0));
            area.draw(&PathElement::new([from, to], RULE.mix(0.45)))?;
        }
    }
    if fill == WHITE || fill == DRAW {
        area.draw(&Rectangle::new(corners, RULE.mix(0.6)))?;
    }
    if text.is_empty() {
        return Ok(());
    }
    write(area, text, ((left + right) / 2, (top + bottom) / 2), HPos::Center, font(13.0, &ink_on(fill)))
}

/// A row of swatches with their meanings, centred at the height `y`.
fn legend(area: &Area, y: i32, entries: &[(RGBColor, String)]) -> Drawn {
    let width = |label: &str| 32 + text_width(label) as i32;
    let mut x =
        (area.dim_in_pixel().0 as i32 - entries.iter().map(|entry| width(&entry.1)).sum::<i32>()) / 2 + 8;
    for (fill, label) in entries {
        patch(area, [(x, y - 7), (x + 15, y + 8)], *fill, "")?;
        write(area, label, (x + 21, y), HPos::Left, font(13.0, &INK))?;
        x += width(label);
    }
    Ok(())
}

/// Both players, and the draw and the unknown if they occur.
fn verdict_legend(occurs: impl Fn(Verdict) -> bool) -> Vec<(RGBColor, String)> {
    let shown = Verdict::ALL
        .into_iter()
        .filter(|&verdict| matches!(verdict, Verdict::P1 | Verdict::P2) || occurs(verdict));
    shown.map(|verdict| (colour(verdict), verdict.phrase().to_owned())).collect()
}
