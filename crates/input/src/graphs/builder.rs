//! From a user's names and edges to a graph.
//!
//! Vertices that are all numbers are put in ascending order. Other names keep the order in which
//! they first appear.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use wintable_base::{Error, Result, excerpt, refuse};
use wintable_graph::Graph;

use super::ReadOptions;
use crate::text::{Document, is_error_cell, whole_float};

/// The longest name, in bytes.
const MAX_NAME: usize = 256;

pub(super) type VertexSet = [u64; Graph::MAX_VERTICES / 64];

pub(super) fn insert(set: &mut VertexSet, v: usize) {
    set[v / 64] |= 1 << (v % 64);
}

pub(super) fn unite(set: &mut VertexSet, other: &VertexSet) {
    set.iter_mut().zip(other).for_each(|(word, more)| *word |= more);
}

fn contains(set: &VertexSet, v: usize) -> bool {
    set[v / 64] >> (v % 64) & 1 == 1
}

fn members(set: &VertexSet) -> impl Iterator<Item = usize> + '_ {
    let words = (0..set.len()).filter(|&word| set[word] != 0);
    words.flat_map(|word| word * 64..(word + 1) * 64).filter(|&v| contains(set, v))
}

/// The number that a name is. pandas writes `3.0` for 3 in a column with a gap.
pub(super) fn number(name: &str) -> Option<i64> {
    name.parse().ok().or_else(|| whole_float(name))
}

/// A name without the differences that nobody sees.
pub(super) fn tidy(name: &str) -> Cow<'_, str> {
    if let Some(number) = whole_float(name) {
        return number.to_string().into();
    }
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.into();
    }
    let invisible =
        |c: &char| matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    let visible = name.chars().take(MAX_NAME * 4).filter(|c| !invisible(c)).map(half_width);
    let name = visible.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    whole_float(&name).map_or(name, |number| number.to_string()).into()
}

/// A name as lists compare it, where letter case does not count.
pub(super) fn key(name: &str) -> String {
    tidy(name).chars().take(300).flat_map(char::to_lowercase).collect()
}

/// Whether a cell is what a program writes for nothing. `Nan` and `Na` are names.
pub(super) fn is_missing(cell: &str) -> bool {
    matches!(
        cell,
        "NA" | "N/A" | "n/a" | "<NA>" | "NaN" | "nan" | "NAN" | "None" | "none" | "null" | "NULL" | "-"
    ) || is_error_cell(cell)
}

/// East Asian keyboards also type wide forms of the ASCII letters and digits.
fn half_width(c: char) -> char {
    let narrow = ('！'..='～').contains(&c).then(|| char::from((c as u32 - '！' as u32) as u8 + b'!'));
    narrow.filter(char::is_ascii_alphanumeric).unwrap_or(c)
}

pub(super) fn too_many_vertices() -> Error {
    Error::input(format!("more vertices than the limit of {}", Graph::MAX_VERTICES))
}

struct Vertex {
    name: String,
    /// The vertices that it names as its neighbours.
    listed: VertexSet,
    /// Whether the input has an entry for the vertex itself, and does not only name it in passing.
    declared: bool,
    place: Option<usize>,
}

/// Which differences between two names make them two vertices.
#[derive(PartialEq)]
enum Spelling {
    Exact,
    /// Only those that one can see, and not that between `3` and `3.0`.
    Visible,
    /// Nor those of letter case.
    Caseless,
}

pub(super) struct Builder<'a> {
    document: &'a Document,
    /// The number of vertices that `--vertices` or the file states.
    count: Option<usize>,
    drops_loops: bool,
    spelling: Spelling,
    respelled: bool,
    index: FxHashMap<String, usize>,
    vertices: Vec<Vertex>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(document: &'a Document, options: &ReadOptions) -> Self {
        let (index, vertices) = Default::default();
        let (count, drops_loops) = (options.vertices, options.drop_loops);
        Self { document, count, drops_loops, spelling: Spelling::Visible, respelled: false, index, vertices }
    }

    /// For lists that people type, where `Metz` and `metz` are one town.
    pub(super) fn lenient(document: &'a Document, options: &ReadOptions) -> Self {
        let spelling = if options.case_sensitive { Spelling::Visible } else { Spelling::Caseless };
        Self { spelling, ..Self::new(document, options) }
    }

    /// For formats whose specification says what an identifier is.
    pub(super) fn exact(document: &'a Document, options: &ReadOptions) -> Self {
        Self { spelling: Spelling::Exact, ..Self::new(document, options) }
    }

    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    /// The name as it is shown, and as it is looked up.
    fn spell<'n>(&self, name: &'n str) -> (Cow<'n, str>, Option<String>) {
        let name = if self.spelling == Spelling::Exact { name.into() } else { tidy(name) };
        let folded = self.spelling == Spelling::Caseless && name.contains(char::is_uppercase);
        let key = folded.then(|| name.to_lowercase());
        (name, key)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        let (name, key) = self.spell(name);
        self.index.contains_key(key.as_deref().unwrap_or(&name))
    }

    /// The vertex of this name, which is added if it is new.
    pub(super) fn vertex(&mut self, name: &str) -> Result<usize> {
        let (name, key) = self.spell(name);
        let key = key.map_or(Cow::Borrowed(&*name), Cow::Owned);
        if let Some(&v) = self.index.get(&*key) {
            if self.vertices[v].name != name {
                self.accept_spelling(v, &name)?;
            }
            return Ok(v);
        }
        if name.is_empty() {
            refuse!("a vertex has no name");
        } else if name.len() > MAX_NAME {
            refuse!("the name {} is longer than the limit of {MAX_NAME} bytes", excerpt(&name));
        } else if name.contains(char::is_control) {
            refuse!("the name {} holds a control character: is this a text file?", excerpt(&name));
        } else if self.vertices.len() == Graph::MAX_VERTICES {
            return Err(too_many_vertices());
        }
        self.index.insert(key.into_owned(), self.vertices.len());
        let (name, place) = (name.into_owned(), self.document.focused());
        self.vertices.push(Vertex { name, listed: VertexSet::default(), declared: false, place });
        Ok(self.vertices.len() - 1)
    }

    fn accept_spelling(&mut self, v: usize, name: &str) -> Result<()> {
        let pair = || {
            format!("{} and {} differ only in letter case", excerpt(&self.vertices[v].name), excerpt(name))
        };
        // Mathematicians do tell `a1` from `A1`.
        if name.chars().filter(|c| c.is_alphabetic()).count() < 3 {
            refuse!("{}: spell one vertex one way, or pass --case-sensitive if they are two", pair());
        }
        if !self.respelled {
            self.document
                .remark(format_args!("{}, so they are one vertex; --case-sensitive makes them two", pair()));
            self.respelled = true;
        }
        Ok(())
    }

    /// Adds a vertex by its own entry, of which there must be only one.
    pub(super) fn declare(&mut self, name: &str) -> Result<usize> {
        let v = self.vertex(name)?;
        if std::mem::replace(&mut self.vertices[v].declared, true) {
            refuse!("vertex {} has a second entry", self.shown(v));
        }
        self.place_here(v);
        Ok(v)
    }

    /// Adds a vertex by one of its entries.
    pub(super) fn declare_again(&mut self, name: &str) -> Result<usize> {
        let v = self.vertex(name)?;
        self.vertices[v].declared = true;
        Ok(v)
    }

    /// Makes the present place the one that an error about this vertex names.
    pub(super) fn place_here(&mut self, v: usize) {
        self.vertices[v].place = self.document.focused();
    }

    /// Calls the vertices by their labels, if each has one of its own.
    pub(super) fn relabel(&mut self, labels: Vec<String>) {
        let is_name =
            |label: &&String| (1..=MAX_NAME).contains(&label.len()) && !label.contains(char::is_control);
        if labels.iter().filter(is_name).collect::<FxHashSet<_>>().len() == self.len() {
            self.spelling = Spelling::Exact;
            self.index = labels.iter().cloned().zip(0..).collect();
            self.vertices.iter_mut().zip(labels).for_each(|(vertex, label)| vertex.name = label);
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.vertices.iter().map(|vertex| vertex.name.as_str())
    }

    /// Fails unless each vertex has an entry of its own.
    pub(super) fn require_entries(&self) -> Result<()> {
        let Some(v) = self.vertices.iter().position(|vertex| !vertex.declared) else { return Ok(()) };
        self.document.focus(self.vertices[v].place);
        refuse!("the file is cut off: vertex {} has no entry of its own", self.shown(v))
    }

    /// Declares the vertices `first..first + count`.
    pub(super) fn declare_numbers(&mut self, first: usize, count: usize) -> Result<()> {
        if count > Graph::MAX_VERTICES {
            return Err(too_many_vertices());
        }
        (first..first + count).try_for_each(|number| self.declare(&number.to_string()).map(drop))
    }

    /// A vertex that has been declared.
    pub(super) fn declared(&mut self, name: &str) -> Result<usize> {
        let v = self.vertex(name)?;
        if !self.vertices[v].declared {
            refuse!("an edge ends at {}, which is not among the vertices", self.shown(v));
        }
        Ok(v)
    }

    /// Notes that `u` names `v` as a neighbour, which makes an edge.
    pub(super) fn link(&mut self, u: usize, v: usize) -> Result<()> {
        if u != v {
            insert(&mut self.vertices[u].listed, v);
        } else if !self.drops_loops {
            refuse!(
                "vertex {} is joined to itself, and Col allows no loops: pass --drop-loops to leave them out",
                self.shown(u)
            );
        }
        Ok(())
    }

    /// Joins each of one set to each of another.
    pub(super) fn link_all(&mut self, first: &VertexSet, second: &VertexSet) -> Result<()> {
        for u in members(first) {
            if contains(second, u) {
                self.link(u, u)?;
            }
            unite(&mut self.vertices[u].listed, second);
            self.vertices[u].listed[u / 64] &= !(1 << (u % 64));
        }
        Ok(())
    }

    pub(super) fn edge(&mut self, first: &str, second: &str) -> Result<()> {
        let (u, v) = (self.vertex(first)?, self.vertex(second)?);
        self.link(u, v)
    }

    fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        self.vertices.iter().enumerate().flat_map(|(u, vertex)| members(&vertex.listed).map(move |v| (u, v)))
    }

    /// Whether each edge is listed only at its earlier end, or each only at its later end.
    pub(super) fn is_triangular(&self) -> bool {
        self.links().all(|(u, v)| u < v) || self.links().all(|(u, v)| u > v)
    }

    /// Fails unless both ends of each edge list it. `advice` ends the message.
    pub(super) fn require_symmetry(&self, advice: &str) -> Result<()> {
        let Some((u, v)) = self.links().find(|&(u, v)| !contains(&self.vertices[v].listed, u)) else {
            return Ok(());
        };
        self.document.focus(self.vertices[u].place);
        let (u, v) = (self.shown(u), self.shown(v));
        refuse!("{u} lists {v}, but {v} does not list {u}: an edge goes both ways{advice}")
    }

    fn shown(&self, v: usize) -> String {
        let name = &self.vertices[v].name;
        if number(name).is_some() { name.clone() } else { excerpt(name) }
    }

    pub(super) fn finish(mut self) -> Result<Graph> {
        self.document.focus(None);
        match self.count {
            Some(count) => self.fill_up(count)?,
            None if self.vertices.iter().all(|vertex| vertex.declared) => {}
            None => self.mention_gap(),
        }
        let mut order: Vec<_> = (0..self.vertices.len()).collect();
        if let Some(numbers) = self.numbers() {
            order.sort_by_key(|&v| numbers[v]);
            let twins = order.windows(2).find(|pair| numbers[pair[0]] == numbers[pair[1]]);
            if let Some(pair) = twins.filter(|_| self.spelling != Spelling::Exact) {
                self.document.focus(self.vertices[pair[1]].place);
                refuse!(
                    "{} and {} are the same number: spell it one way",
                    self.shown(pair[0]),
                    self.shown(pair[1])
                );
            }
        }
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, &v)| rank[v] = position);
        let graph = Graph::from_edges(order.len(), self.links().map(|(u, v)| (rank[u], rank[v])))?;
        Ok(graph.with_names(order.iter().map(|&v| self.vertices[v].name.clone()).collect()))
    }

    fn numbers(&self) -> Option<Vec<i64>> {
        self.vertices.iter().map(|vertex| number(&vertex.name)).collect()
    }

    fn mention_gap(&self) {
        let Some(mut numbers) = self.numbers() else { return };
        numbers.sort_unstable();
        numbers.dedup();
        let (Some(&lowest @ 0..), Some(&highest)) = (numbers.first(), numbers.last()) else { return };
        let first = lowest.min(1);
        let Some((missing, _)) = (first..).zip(&numbers).find(|(wanted, found)| wanted != *found) else {
            return;
        };
        let count = (highest - first) as u64 + 1;
        let advice = match count <= Graph::MAX_VERTICES as u64 {
            true => format!("; --vertices {count} adds what is missing, as isolated vertices"),
            false => String::new(),
        };
        self.document.remark(format_args!(
            "the numbering has a gap: no vertex {missing} is named, and the graph has only the {} that are{advice}",
            numbers.len()
        ));
    }

    /// Adds isolated vertices, under the numbers that are free, until there are `count`.
    fn fill_up(&mut self, count: usize) -> Result<()> {
        if count > Graph::MAX_VERTICES {
            return Err(too_many_vertices().at("--vertices"));
        }
        let numbers = self.numbers().unwrap_or_default();
        let (has, end) = (|number| numbers.contains(&number), count as i64);
        let first = i64::from(!has(0) && (has(end) || (has(1) && !self.document.is_typed())));
        if let Some(v) = numbers.iter().position(|number| !(first..first + end).contains(number)) {
            self.document.focus(self.vertices[v].place);
            refuse!(
                "vertex {} is not among the {count} vertices, from {first}, of --vertices",
                self.shown(v)
            );
        }
        if self.vertices.len() > count {
            refuse!("{} vertices are named, but --vertices is {count}", self.vertices.len());
        }
        if first == 1 && !has(end) {
            self.document.remark(format_args!("no vertex 0 is named, so the vertices are 1 to {count}"));
        }
        self.add_free_numbers(first, count)
    }

    /// Adds the isolated vertices that a file counts, but does not name.
    pub(super) fn add_unnamed(&mut self, count: usize) -> Result<()> {
        if count > Graph::MAX_VERTICES {
            return Err(too_many_vertices());
        } else if self.len() < count {
            let named = self.len();
            self.document.remark(format_args!(
                "the edges name {named} of the {count} vertices, so the others are isolated"
            ));
        }
        self.add_free_numbers(i64::from(!self.has("0")), count)?;
        self.vertices.iter_mut().for_each(|vertex| vertex.declared = true);
        Ok(())
    }

    fn add_free_numbers(&mut self, first: i64, count: usize) -> Result<()> {
        let taken = self.numbers().unwrap_or_default();
        let mut free = (first..).filter(|number| !taken.contains(number));
        while let Some(number) = free.next().filter(|_| self.len() < count) {
            self.vertex(&number.to_string())?;
        }
        Ok(())
    }
}
