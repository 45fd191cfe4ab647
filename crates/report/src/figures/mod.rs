//! The figures, as standalone SVG. Colour never carries a meaning alone: P1 is dark, P2 is light, and
//! every cell and bar also says in words what it shows.

mod bars;
mod boards;
mod curve;
mod growth;
mod matrix;
mod panels;
mod portrait;
mod replay;
mod series;
mod tiles;

pub(super) use bars::{intervals, lanes, shares};
pub(super) use boards::{first_moves, gallery};
pub(super) use curve::{Axis, curve};
pub(super) use growth::growth;
pub(super) use matrix::{heat_map, winner_map};
pub(super) use panels::panels;
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
pub(super) use portrait::portrait;
pub(super) use replay::{Mistake, Step, replay};
pub(super) use tiles::tiles;
use wintable_base::escape::{printable, xml};
use wintable_base::{Error, Result};
use wintable_drawing::picture::{Picture, text_width};

use super::facts::{Tally, Verdict};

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

/// A picture, and the numbers that it shows.
pub(super) struct Chart {
    pub picture: Picture,
    /// A header, then the rows.
    pub numbers: Vec<Vec<String>>,
}

impl Chart {
    pub fn new(picture: Picture, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&heading| heading.to_owned()).collect();
        Self { picture, numbers: [header].into_iter().chain(rows).collect() }
    }

    /// For rows that are some `keys` and a tally.
    fn of_tallies(
        picture: Picture,
        keys: &[&str],
        rows: impl IntoIterator<Item = (Vec<String>, Tally)>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|(keys, tally)| [keys, tally.0.map(|count| count.to_string()).into()].concat());
        Self::new(picture, &[keys, &["p1_wins", "draws", "p2_wins", "unknown"]].concat(), rows)
    }

    fn of_winners(picture: Picture, winners: &[(u64, Verdict)]) -> Self {
        let rows = winners.iter().map(|(n, verdict)| vec![n.to_string(), verdict.name().to_owned()]);
        Self::new(picture, &["n", "winner"], rows)
    }
}

/// A standalone SVG: the picture under its title, so that it explains itself wherever it is pasted.
pub(super) fn titled(title: &str, picture: &Picture) -> String {
    const LINE_HEIGHT: f64 = 20.0;
    let width = picture.width.max(WIDTH.into());
    let mut lines = Vec::<String>::new();
    for word in title.split(' ') {
        match lines.last_mut() {
            // Bold letters are wider.
            Some(line) if 1.15 * text_width(&format!("{line} {word}")) < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    let mut heading = Picture::new(width, 10.0 + LINE_HEIGHT * lines.len() as f64);
    for (line, number) in lines.iter().zip(1..) {
        let (x, y, text) = (width / 2.0, LINE_HEIGHT * f64::from(number), xml(line));
        heading.element(format_args!(
            r##"<text x="{x:.1}" y="{y}" font-size="15" font-weight="bold" fill="#1b1b1b">{text}</text>"##
        ));
    }
    heading.above(picture).document(title)
}

/// What `paint` draws with plotters on an area of this size.
fn plot(size: (i32, i32), paint: impl FnOnce(&Area) -> Drawn) -> Result<Picture> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (size.0 as u32, size.1 as u32)).into_drawing_area();
    let drawn = paint(&area).and_then(|()| area.present());
    drop(area);
    drawn.map_err(|cause| Error::failure(format!("cannot draw a figure: {cause}")))?;
    let elements = svg.split_once('>').map_or("", |(_, rest)| rest).trim().trim_end_matches("</svg>");
    let mut picture = Picture::new(size.0.into(), size.1.into());
    picture.element(format_args!("{}", elements.replace(" opacity=\"1\"", "").trim_end()));
    Ok(picture)
}

/// Room for a chart with two axes, below its legend.
fn frame<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder
        .margin_top(40)
        .margin_left(6)
        .margin_right(18)
        .margin_bottom(4)
        .x_label_area_size(44)
        .y_label_area_size(62);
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

/// The winner in as few letters as a small box holds.
fn short(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Unknown { "?" } else { verdict.name() }
}

/// White or black, whichever reads better on `fill`.
fn ink_on(RGBColor(r, g, b): RGBColor) -> RGBColor {
    if 0.299 * f64::from(r) + 0.587 * f64::from(g) + 0.114 * f64::from(b) < 114.0 { WHITE } else { INK }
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

/// A box in the winner's colour, with one or two lines of text.
fn tile(area: &Area, corners: [(i32, i32); 2], verdict: Verdict, lines: [&str; 2]) -> Drawn {
    let [(left, top), (right, bottom)] = corners;
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.is_empty()).collect();
    patch(area, corners, colour(verdict), "")?;
    let first = (top + bottom) / 2 - 8 * (lines.len() as i32 - 1);
    lines.iter().zip((first..).step_by(16)).try_for_each(|(line, y)| {
        write(area, line, ((left + right) / 2, y), HPos::Center, font(13.0, &ink_on(colour(verdict))))
    })
}

/// A row of swatches with their meanings, centred at the height `y`.
fn legend(area: &Area, y: i32, entries: &[(RGBColor, String)]) -> Drawn {
    let width = |label: &str| 40 + (0.9 * text_width(label)) as i32;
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
