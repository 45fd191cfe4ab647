//! Diagrams as SVG.

use super::{Curve, Diagram, Label, Look, RADIUS, Sheet, Sign, Stroke, cross};
use crate::picture::{Picture, shelve};

const WIDTH: f64 = 1000.0;
const GAP: f64 = 18.0;

impl Sheet {
    pub fn picture(&self) -> Picture {
        self.picture_within(WIDTH)
    }

    /// With rows of at most this many pixels.
    pub fn picture_within(&self, width: f64) -> Picture {
        let part = |(diagrams, scale): &(Vec<Diagram>, f64)| {
            let pictures = Vec::from_iter(diagrams.iter().map(|diagram| diagram.picture().scaled(*scale)));
            let sizes = Vec::from_iter(pictures.iter().map(|picture| (picture.width, picture.height)));
            let mut part = Picture::default();
            shelve(&sizes, width)
                .into_iter()
                .zip(&pictures)
                .for_each(|(corner, picture)| part.place(corner, picture));
            part
        };
        self.parts.iter().map(part).reduce(|upper, lower| upper.above(&lower)).unwrap_or_default()
    }
}

impl Diagram {
    fn picture(&self) -> Picture {
        let mut marks = Picture::default();
        self.shades.iter().chain(&self.lines).for_each(|line| stroke(&mut marks, line));
        for (at, look, name) in &self.places {
            match (*look, look.plain()) {
                (Look::Token(owner), _) => marks.token(*at, Some(owner), name),
                (_, plain) => {
                    let (fill, letter) = plain.unwrap_or_default();
                    marks.element(format_args!(
                        r##"<circle cx="{:.1}" cy="{:.1}" r="{RADIUS}" fill="#{fill:06x}" stroke="#1b1b1b"/>"##,
                        at.0, at.1
                    ));
                    marks.text(*at, if name.is_empty() { letter } else { name });
                }
            }
        }
        for &(at, sign) in &self.signs {
            match sign {
                Sign::LosersMove => marks.mark(at),
                Sign::WinnersMove => marks.recommend(at),
                Sign::GivenUp => stroke(&mut marks, &cross(at)),
            }
        }
        for &(at, look, _) in &self.places {
            if let Look::Only(owner) = look {
                marks.tint(at, owner);
            }
        }
        self.labels.iter().for_each(|it| label(&mut marks, it));
        let [(left, top), (right, bottom)] = self.bounds();
        let mut picture = Picture::default();
        picture.place((GAP - left, GAP / 2.0 - top), &marks);
        (picture.width, picture.height) = (right - left + 2.0 * GAP, bottom - top + GAP);
        picture
    }
}

fn stroke(picture: &mut Picture, Stroke { curves, width, colour, is_dotted }: &Stroke) {
    let course = |&Curve(a, control, b): &Curve| match control {
        Some(c) => format!("M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}", a.0, a.1, c.0, c.1, b.0, b.1),
        None => format!("M{:.1} {:.1}L{:.1} {:.1}", a.0, a.1, b.0, b.1),
    };
    if !curves.is_empty() {
        let (course, dots) = (String::from_iter(curves.iter().map(course)), r#" stroke-dasharray="0.1 5""#);
        picture.element(format_args!(
            r##"<path d="{course}" fill="none" stroke="#{colour:06x}" stroke-width="{width}" stroke-linecap="round"{}/>"##,
            if *is_dotted { dots } else { "" }
        ));
    }
}

fn label(picture: &mut Picture, label: &Label) {
    let ((x, y), (across, down)) = (label.at, label.half_size());
    match label.fill {
        None => picture.text(label.at, &label.text),
        Some(0xffffff) => picture.tag(label.at, &label.text),
        Some(fill) => {
            picture.element(format_args!(
                r##"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{}" rx="4" fill="#{fill:06x}" stroke="#1b1b1b"/>"##,
                x - across,
                y - down,
                2.0 * across,
                2.0 * down
            ));
            picture.text(label.at, &label.text);
        }
    }
}
