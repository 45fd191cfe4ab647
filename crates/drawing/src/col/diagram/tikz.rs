//! Diagrams as TikZ. Each is a picture of its own, so that LaTeX can fill lines and break pages between them.

use std::fmt::{self, Write};

use wintable_base::{Player, latex};

use super::{
    ARROW, Curve, Diagram, Label, Look, Point, RADIUS, Sheet, Sign, Stroke, WARNING, between, cross,
};

/// Points for a pixel, unless a picture must shrink to fit a page of this size.
const SCALE: f64 = 0.62;
const PAGE: Point = (340.0, 520.0);

impl Sheet {
    /// It needs only `\usepackage{tikz}`.
    pub fn tikz(&self) -> String {
        let mut out = String::from("{\\centering\\lineskip=10pt\n");
        for (diagrams, scale) in &self.parts {
            for (index, diagram) in diagrams.iter().enumerate() {
                out += if index == 0 { "\\leavevmode\n" } else { "\\hskip 1.5em\n" };
                diagram.write(&mut out, *scale).expect("writing to a string cannot fail");
            }
            // Words stay on the page of what follows them.
            let is_words = diagrams.iter().all(|diagram| diagram.places.is_empty());
            out += if is_words { "\\par\\nobreak\\medskip\n" } else { "\\par\\medskip\n" };
        }
        format!("{}{out}}}\n", latex::definitions(&out))
    }
}

fn colour(rgb: u32) -> String {
    format!("{{rgb,255:red,{};green,{};blue,{}}}", rgb >> 16, rgb >> 8 & 255, rgb & 255)
}

/// Writes marks. It scales them itself, since TeX knows no length as great as a long graph's.
struct Pen<'a> {
    out: &'a mut String,
    corner: Point,
    scale: f64,
}

impl Diagram {
    fn write(&self, out: &mut String, scale: f64) -> fmt::Result {
        let [(left, top), (right, bottom)] = self.bounds();
        let scale = (SCALE * scale.sqrt()).min(PAGE.0 / (right - left)).min(PAGE.1 / (bottom - top));
        writeln!(
            out,
            "\\begin{{tikzpicture}}[x=1pt, y=1pt, line cap=round, baseline=(current bounding box.center),\n    \
             every node/.style={{scale={scale:.4}, inner sep=0pt, font=\\fontsize{{12}}{{14}}\\selectfont}}]"
        )?;
        let mut pen = Pen { out, corner: (left, bottom), scale };
        self.shades.iter().chain(&self.lines).try_for_each(|line| pen.stroke(line))?;
        self.places.iter().try_for_each(|(at, look, name)| pen.place(*at, *look, name, RADIUS))?;
        for &(at, sign) in &self.signs {
            match sign {
                Sign::LosersMove => pen.ring(at, WARNING, ", line cap=butt, densely dashed")?,
                Sign::WinnersMove => pen.ring(at, ARROW, "")?,
                Sign::GivenUp => pen.stroke(&cross(at))?,
            }
        }
        for &((x, y), look, _) in &self.places {
            if let Look::Only(owner) = look {
                let side = if owner == Player::P1 { -0.8 } else { 0.8 };
                pen.place((x + side * RADIUS, y - 0.8 * RADIUS), Look::Token(owner), "", 0.45 * RADIUS)?;
            }
        }
        self.labels.iter().try_for_each(|label| pen.label(label))?;
        writeln!(out, "\\end{{tikzpicture}}%")
    }
}

impl Pen<'_> {
    fn at(&self, (x, y): Point) -> String {
        format!("({:.2},{:.2})", (x - self.corner.0) * self.scale, (self.corner.1 - y) * self.scale)
    }

    fn stroke(&mut self, Stroke { curves, width, colour: rgb, is_dotted }: &Stroke) -> fmt::Result {
        let dots = if *is_dotted {
            format!(", dash pattern=on 0pt off {:.2}pt", 5.0 * self.scale)
        } else {
            String::new()
        };
        // A long path fills TeX's memory.
        for curves in curves.chunks(40) {
            write!(
                self.out,
                "  \\draw[color={}, line width={:.3}pt{dots}]",
                colour(*rgb),
                width * self.scale
            )?;
            for &Curve(a, control, b) in curves {
                // The cubic curve that equals the quadratic one.
                let controls =
                    control.map(|control| [a, b].map(|end| self.at(between(end, control, 2.0 / 3.0))));
                let course = controls.map_or("--".to_owned(), |[first, second]| {
                    format!(".. controls {first} and {second} ..")
                });
                let (a, b) = (self.at(a), self.at(b));
                write!(self.out, "\n    {a} {course} {b}")?;
            }
            writeln!(self.out, ";")?;
        }
        Ok(())
    }

    fn place(&mut self, at: Point, look: Look, name: &str, radius: f64) -> fmt::Result {
        let (fill, letter) =
            look.plain().unwrap_or((if look == Look::Token(Player::P1) { 0x14467a } else { 0xf5b638 }, ""));
        let shape = match look {
            Look::Token(Player::P2) => {
                format!(
                    "{} rectangle {}",
                    self.at((at.0 - radius, at.1 - radius)),
                    self.at((at.0 + radius, at.1 + radius))
                )
            }
            _ => format!("{} circle ({:.2})", self.at(at), radius * self.scale),
        };
        writeln!(self.out, "  \\draw[fill={}, line width={:.3}pt] {shape};", colour(fill), self.scale)?;
        let ink = if look == Look::Token(Player::P1) { "text=white" } else { "" };
        self.text(at, ink, if name.is_empty() { letter } else { name })
    }

    fn ring(&mut self, at: Point, rgb: u32, style: &str) -> fmt::Result {
        let (at, width, radius) = (self.at(at), 3.0 * self.scale, 21.0 * self.scale);
        writeln!(
            self.out,
            "  \\draw[color={}, line width={width:.3}pt{style}] {at} circle ({radius:.2});",
            colour(rgb)
        )
    }

    fn label(&mut self, Label { at, text, fill }: &Label) -> fmt::Result {
        let style = match *fill {
            None => "text height=9pt, text depth=3pt".to_owned(),
            Some(0xffffff) => "fill=white, inner sep=1pt".to_owned(),
            Some(fill) => format!(
                "draw, line width={:.3}pt, fill={}, inner sep=3pt, minimum size=16pt",
                self.scale,
                colour(fill)
            ),
        };
        self.text(*at, &style, text)
    }

    fn text(&mut self, at: Point, style: &str, text: &str) -> fmt::Result {
        let at = self.at(at);
        if text.is_empty() {
            Ok(())
        } else {
            writeln!(self.out, "  \\node[{style}] at {at} {{{}}};", latex::escape(text))
        }
    }
}
