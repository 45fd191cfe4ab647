//! What a report says, apart from how it is set.

use serde::Serialize;

use super::figures::{Chart, titled};
use super::finding::Finding;
use super::origin::Origin;
use super::prose::Names;

/// The command prints this many findings of a section.
const HEADLINES: usize = 3;

#[derive(Serialize)]
pub(super) struct Section {
    pub id: &'static str,
    /// The part of the page: a game, or the data.
    pub part: &'static str,
    pub title: &'static str,
    pub findings: Vec<Placed>,
    /// How many of its findings may be among the main answers.
    pub most_main: usize,
    pub blocks: Vec<Block>,
    #[serde(skip)]
    anchors: Names,
}

#[derive(Serialize)]
pub(super) struct Placed {
    #[serde(flatten)]
    pub finding: Finding,
    /// The id of the element that gives it in full.
    pub anchor: String,
    /// Whether the command prints it too.
    pub headline: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "kind", content = "content")]
pub(super) enum Block {
    Heading(String),
    Text(String),
    /// The section's finding of this number, under its topic.
    Finding(usize),
    Claim(Claim),
    Stated(StatedClaim),
    /// Side by side where there is room.
    Figures(Vec<Figure>),
    Table(TextTable),
    /// A part that a script of this name brings to life, and its data.
    Widget {
        name: &'static str,
        data: String,
    },
}

#[derive(Serialize)]
pub(super) struct Claim {
    /// The number of its finding.
    pub finding: usize,
    pub statement: &'static str,
    pub refuted: bool,
    pub verdict: &'static str,
    /// The theorem that gives the winner of every such graph.
    pub theorem: Option<String>,
}

/// A claim of a study.
#[derive(Serialize)]
pub(super) struct StatedClaim {
    /// The number of its finding.
    pub finding: usize,
    pub words: String,
    pub rules: Vec<String>,
    pub verdict: &'static str,
    pub evidence: String,
}

#[derive(Serialize)]
pub(super) struct Figure {
    pub name: String,
    /// It stands in the SVG too.
    pub title: String,
    pub caption: String,
    pub width: u32,
    pub svg: String,
    /// What is drawn, as a header and rows.
    #[serde(skip)]
    pub numbers: Vec<Vec<String>>,
    pub origin: Origin,
    /// The anchor of the finding that is its caption, if one is.
    pub anchor: Option<String>,
    pub remark: Option<Remark>,
}

/// What follows a figure's caption.
#[derive(Serialize)]
pub(super) struct Remark {
    pub words: String,
    pub command: Option<String>,
}

#[derive(Serialize)]
pub(super) struct TextTable {
    pub name: String,
    pub caption: String,
    pub header: Vec<String>,
    /// For each column, whether it holds numbers, which are set flush right.
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    /// Whether the page shows only its caption until it is opened.
    pub folded: bool,
}

impl Figure {
    fn new(
        name: &str,
        title: &str,
        caption: &str,
        Chart { picture, numbers }: Chart,
        origin: &Origin,
    ) -> Self {
        let (width, svg) = (picture.width.ceil() as u32, titled(title, &picture));
        let (name, title, caption) = (name.into(), title.into(), caption.into());
        Self { name, title, caption, width, svg, numbers, origin: origin.clone(), anchor: None, remark: None }
    }
}

impl TextTable {
    pub fn new<H: ToString>(name: &str, caption: &str, header: &[H], rows: Vec<Vec<String>>) -> Self {
        let is_number = |cell: &str| {
            let digits = cell.trim_start_matches("under ").trim_start_matches("over ");
            cell == "unknown" || digits.chars().all(|c| c.is_ascii_digit() || ",.%-–+± ".contains(c))
        };
        let numeric =
            (0..header.len()).map(|column| rows.iter().all(|row| is_number(&row[column]))).collect();
        let header = header.iter().map(H::to_string).collect();
        Self { name: name.into(), caption: caption.into(), header, numeric, folded: rows.len() > 20, rows }
    }

    pub fn folded(self) -> Self {
        Self { folded: true, ..self }
    }

    /// Leaves out the columns that are empty, and the count of unknown rows if there are none.
    fn without_idle_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev().filter(|_| !self.rows.is_empty()).collect::<Vec<_>>() {
            let idle = if self.header[column] == "Unknown" { "0" } else { "" };
            if self.rows.iter().all(|row| row[column].is_empty() || row[column] == idle) {
                self.header.remove(column);
                self.numeric.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }
}

impl Section {
    pub fn new(id: &'static str, part: &'static str, title: &'static str) -> Self {
        Self {
            id,
            part,
            title,
            findings: Vec::new(),
            most_main: 1,
            blocks: Vec::new(),
            anchors: Names::default(),
        }
    }

    /// Lists a finding, and returns its number. The caller gives it a place.
    pub fn list(&mut self, finding: Finding) -> usize {
        let anchor = self.anchors.claim(&format!("{}-{}", self.id, finding.topic));
        let headline = self.findings.iter().filter(|placed| placed.headline).count() < HEADLINES;
        self.findings.push(Placed { finding, anchor, headline });
        self.findings.len() - 1
    }

    /// Adds a finding here. The command prints it too, if it is among the first few of its section.
    pub fn headline(&mut self, finding: Finding) {
        let number = self.list(finding);
        self.blocks.push(Block::Finding(number));
    }

    /// Adds a finding that only the page gives.
    pub fn finding(&mut self, finding: Finding) {
        self.headline(finding);
        self.findings.last_mut().into_iter().for_each(|placed| placed.headline = false);
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn figure(&mut self, name: &str, title: &str, caption: &str, chart: Chart, origin: &Origin) {
        self.add_figure(Figure::new(name, title, caption, chart, origin));
    }

    /// Adds a figure with a finding for its caption.
    pub fn illustrate(&mut self, finding: Finding, name: &str, title: &str, chart: Chart, origin: &Origin) {
        let (figure, number) = (Figure::new(name, title, &finding.text, chart, origin), self.list(finding));
        self.add_figure(Figure { anchor: Some(self.findings[number].anchor.clone()), ..figure });
    }

    /// Adds a remark to the figure that was added last.
    pub fn remark_on_figure(&mut self, remark: Remark) {
        if let Some(Block::Figures(figures)) = self.blocks.last_mut()
            && let Some(figure) = figures.last_mut()
        {
            figure.remark = Some(remark);
        }
    }

    fn add_figure(&mut self, figure: Figure) {
        match self.blocks.last_mut() {
            Some(Block::Figures(figures)) => figures.push(figure),
            _ => self.blocks.push(Block::Figures(vec![figure])),
        }
    }

    pub fn table(&mut self, table: TextTable) {
        self.blocks.push(Block::Table(table.without_idle_columns()));
    }

    pub fn widget(&mut self, name: &'static str, data: &serde_json::Value) {
        // Within a script element, `</script` and `<!--` would be taken for markup.
        self.blocks.push(Block::Widget { name, data: data.to_string().replace('<', "\\u003c") });
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Figures(figures) => figures.as_slice(),
            _ => &[],
        })
    }

    pub fn tables(&self) -> impl Iterator<Item = &TextTable> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}
