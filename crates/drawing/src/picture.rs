//! What the drawings of both games share: the look of a token, in a terminal and in SVG.

use wintable_base::Player;
use wintable_base::escape::xml;

/// A token, or an empty place, as one character. The letters tell the players apart without colour.
pub fn glyph(token: Option<Player>, colour: bool) -> &'static str {
    match (token, colour) {
        (None, _) => ".",
        (Some(Player::P1), false) => "X",
        (Some(Player::P2), false) => "O",
        (Some(Player::P1), true) => "\x1b[1;34mX\x1b[0m",
        (Some(Player::P2), true) => "\x1b[1;33mO\x1b[0m",
    }
}

const RADIUS: f64 = 15.0;
const INK: &str = "#1b1b1b";
/// A generous width for one character of text.
const CHARACTER: f64 = 7.5;

/// A piece of SVG and its size in pixels.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub width: f64,
    pub height: f64,
    body: String,
}

impl Picture {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, body: String::new() }
    }

    /// Its elements, without an `<svg>` around them.
    pub fn body(&self) -> &str {
        &self.body
    }

    pub fn element(&mut self, element: std::fmt::Arguments) {
        self.body += &format!("{element}\n");
    }

    /// `course` is the `d` of an SVG path.
    pub fn edge(&mut self, course: &str) {
        self.element(format_args!(
            r##"<path d="{course}" fill="none" stroke="#6b6b6b" stroke-width="1.5"/>"##
        ));
    }

    /// Text centred on a point.
    pub fn text(&mut self, centre: (f64, f64), text: &str) {
        self.coloured_text(centre, text, INK);
    }

    /// Text that covers the lines behind it.
    pub fn tag(&mut self, (x, y): (f64, f64), text: &str) {
        let width = text_width(text);
        let (left, top) = (x - width / 2.0, y - 8.0);
        self.element(format_args!(
            r##"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="16" fill="#fff" opacity="0.85"/>"##
        ));
        self.text((x, y), text);
    }

    fn coloured_text(&mut self, (x, y): (f64, f64), text: &str, fill: &str) {
        if !text.is_empty() {
            self.element(format_args!(
                r#"<text x="{x:.1}" y="{:.1}" fill="{fill}">{}</text>"#,
                y + 4.5,
                xml(text)
            ));
        }
    }

    /// A dark disc for P1, a light square for P2, or an empty circle: they differ in greyscale too.
    pub fn token(&mut self, (x, y): (f64, f64), token: Option<Player>, label: &str) {
        let (fill, corner, ink) = match token {
            None => ("#fff", RADIUS, INK),
            Some(Player::P1) => ("#14467a", RADIUS, "#fff"),
            Some(Player::P2) => ("#f5b638", 4.0, INK),
        };
        let (left, top, side) = (x - RADIUS, y - RADIUS, 2.0 * RADIUS);
        self.element(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{side}" height="{side}" rx="{corner}" fill="{fill}" stroke="{INK}"/>"#
        ));
        self.coloured_text((x, y), label, ink);
    }

    /// A small token on the rim of an empty place, which is reserved for its owner.
    pub fn tint(&mut self, (x, y): (f64, f64), owner: Player) {
        const SCALE: f64 = 0.45;
        let mut token = Self::default();
        token.token((0.0, 0.0), Some(owner), "");
        let side = if owner == Player::P1 { -1.0 } else { 1.0 };
        self.place((x + side * 0.8 * RADIUS, y - 0.8 * RADIUS), &token.scaled(SCALE));
    }

    /// A dashed ring around a token.
    pub fn mark(&mut self, (x, y): (f64, f64)) {
        self.element(format_args!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="21" fill="none" stroke="#b3202c" stroke-width="3" stroke-dasharray="7 4"/>"##
        ));
    }

    /// A whole ring around a token, for a better move than the marked one.
    pub fn recommend(&mut self, (x, y): (f64, f64)) {
        self.element(format_args!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="21" fill="none" stroke="#1a7a3c" stroke-width="3"/>"##
        ));
    }

    /// Greys an empty place that nobody may take.
    pub fn close(&mut self, (x, y): (f64, f64)) {
        self.element(format_args!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="#6b6b6b" opacity="0.4"/>"##
        ));
    }

    /// Draws `other` with its top left corner here, and grows to hold it.
    pub fn place(&mut self, (x, y): (f64, f64), other: &Self) {
        self.element(format_args!("<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>", other.body));
        (self.width, self.height) = (self.width.max(x + other.width), self.height.max(y + other.height));
    }

    pub fn scaled(&self, factor: f64) -> Self {
        let mut scaled = Self::new(self.width * factor, self.height * factor);
        scaled.element(format_args!("<g transform=\"scale({factor:.3})\">\n{}</g>", self.body));
        scaled
    }

    /// This picture above another, both centred.
    pub fn above(&self, below: &Self) -> Self {
        let mut both = Self::new(self.width.max(below.width), 0.0);
        both.place(((both.width - self.width) / 2.0, 0.0), self);
        both.place(((both.width - below.width) / 2.0, self.height), below);
        both
    }

    pub fn caption(text: &str) -> Self {
        let mut caption = Self::new(text_width(text) + 24.0, 26.0);
        caption.text((caption.width / 2.0, 11.0), text);
        caption
    }

    /// The two players' tokens, and what the ring means if one is used.
    pub fn legend(mark: Option<&str>) -> Self {
        let mut legend = Self::new(100.0, 56.0);
        legend.token((28.0, 28.0), Some(Player::P1), "P1");
        legend.token((72.0, 28.0), Some(Player::P2), "P2");
        if let Some(meaning) = mark {
            legend.token((122.0, 28.0), None, "");
            legend.mark((122.0, 28.0));
            legend.place((138.0, 17.0), &Self::caption(meaning));
        }
        legend
    }

    /// A standalone SVG. It has no ids and no styles, so that it can also stand inside a page.
    pub fn document(&self, description: &str) -> String {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\" \
             text-anchor=\"middle\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            xml(description),
            self.body
        )
    }
}

pub fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER
}

/// Puts boxes side by side, in rows of at most `width`. Gives the top left corner of each.
pub fn shelve(sizes: &[(f64, f64)], width: f64) -> Vec<(f64, f64)> {
    let (mut corners, mut top) = (Vec::new(), 0.0);
    while corners.len() < sizes.len() {
        let rest = &sizes[corners.len()..];
        let lefts = rest.iter().scan(0.0, |right, size| Some(std::mem::replace(right, *right + size.0)));
        let row: Vec<_> =
            lefts.zip(rest).take_while(|&(left, size)| left == 0.0 || left + size.0 <= width).collect();
        let height = row.iter().map(|(_, size)| size.1).fold(0.0, f64::max);
        corners.extend(row.iter().map(|&(left, size)| (left, top + (height - size.1) / 2.0)));
        top += height;
    }
    corners
}
