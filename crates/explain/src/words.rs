//! Vertices as a sentence names them, and lines that fit a terminal.

use wintable_col::notation::format_vertices;
use wintable_graph::Graph;

const COLUMNS: usize = 100;
/// Stands for a space at which no line may break. No printed name has it.
const GLUE: char = '\0';

#[derive(Clone, Copy)]
pub struct Names<'g>(pub &'g Graph);

impl Names<'_> {
    pub fn one(self, v: usize) -> String {
        glued(&format_vertices(self.0, &[v]))
    }

    /// The name, after the word for its place if it has one: `the leaf 3`.
    pub fn described(self, v: usize) -> String {
        match self.role(v) {
            Some(role) => format!("the {role}{GLUE}{}", self.one(v)),
            None => self.one(v),
        }
    }

    pub fn role(self, v: usize) -> Option<&'static str> {
        let n = self.0.vertex_count();
        let is_hub = |v: usize| self.0.degree(v) == n - 1;
        match self.0.degree(v) {
            _ if n < 4 => None,
            1 => Some("leaf"),
            _ => (is_hub(v) && (0..n).filter(|&u| is_hub(u)).count() == 1).then_some("centre"),
        }
    }

    /// Each name, in ascending order of the vertices. Many numbers in a row are one item, as in `3 to 9`.
    pub fn items(self, vertices: &[usize]) -> Vec<String> {
        let mut vertices = vertices.to_vec();
        vertices.sort_unstable();
        let runs = vertices.chunk_by(|a, b| b - a == 1).flat_map(|run| match *run {
            [first, _, _, .., last] if self.0.names().is_none() => vec![glued(&format!("{first} to {last}"))],
            _ => run.iter().map(|&v| self.one(v)).collect(),
        });
        runs.collect()
    }

    /// `1, 2 and 5`.
    pub fn all(self, vertices: &[usize]) -> String {
        listed(self.items(vertices), "and")
    }

    /// `1, 2 or 5`.
    pub fn any(self, vertices: &[usize]) -> String {
        listed(self.items(vertices), "or")
    }
}

/// All the items, however many: an explanation leaves nothing out.
pub fn listed(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    match Vec::from_iter(items).split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {last_word} {last}", others.join(", ")),
        None => String::new(),
    }
}

pub fn glued(words: &str) -> String {
    words.replace(' ', &GLUE.to_string())
}

pub fn unglued(words: &str) -> String {
    words.replace(GLUE, " ")
}

/// `2 steps`, or `1 step`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", wintable_base::prose::grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// A paragraph in lines. From `level` 1 on, it is an item of a list.
pub fn wrapped(paragraph: &str, level: usize) -> String {
    let (mut text, mut column) =
        (if level == 0 { String::new() } else { "  ".repeat(level - 1) + "- " }, 2 * level);
    for (index, word) in paragraph.split(' ').filter(|word| !word.is_empty()).enumerate() {
        let width = word.chars().count();
        if index > 0 && column + 1 + width > COLUMNS {
            text += &format!("\n{}", "  ".repeat(level));
            column = 2 * level;
        } else if index > 0 {
            text.push(' ');
            column += 1;
        }
        text += &unglued(word);
        column += width;
    }
    text + "\n"
}

/// `text` in lines that fit a terminal.
pub fn paragraph(text: &str) -> String {
    wrapped(text, 0)
}
