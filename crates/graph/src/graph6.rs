//! graph6 and sparse6, as nauty's `formats.txt` defines them.
//!
//! Both pack six bits into each character, first bit highest, by adding 63.

use wintable_base::{Error, Result, excerpt, refuse};

use crate::Graph;

pub const DIRECTED: &str = "this is a directed graph, and only undirected ones are read";

const BIAS: u8 = 63;
/// The most vertices whose count fits in one character.
const SHORT_SIZE: usize = 62;

impl Graph {
    /// Reads one graph in nauty's graph6 or sparse6, such as a table's `graph` cell.
    ///
    /// ```
    /// # use wintable_graph::Graph;
    /// let square = Graph::from_graph6("Cl")?;
    /// assert_eq!(square, Graph::cycle(4)?);
    /// assert_eq!(square.to_graph6(), "Cl");
    /// # Ok::<(), wintable_base::Error>(())
    /// ```
    pub fn from_graph6(text: &str) -> Result<Self> {
        decode(text)
    }

    /// The graph as a table writes it: graph6, or sparse6 above 62 vertices where that is shorter.
    pub fn to_graph6(&self) -> String {
        let mut text = String::new();
        encode(self, &mut text);
        text
    }
}

/// Appends a table's `graph` cell: graph6, or sparse6 above 62 vertices where that is shorter.
pub fn encode(graph: &Graph, out: &mut String) {
    let (n, start) = (graph.vertex_count(), out.len());
    if n > SHORT_SIZE {
        write_sparse6(graph, out);
        if out.len() - start < 4 + graph6_length(n) {
            return;
        }
        out.truncate(start);
    }
    write_graph6(graph, out);
}

/// Reads one graph in graph6 or sparse6.
pub fn decode(line: &str) -> Result<Graph> {
    decode_after(None, line)
}

/// Reads one line of a file. Incremental sparse6 lists the edges that differ from `previous`.
pub fn decode_after(previous: Option<&Graph>, line: &str) -> Result<Graph> {
    let line = without_header(line.trim());
    match line.as_bytes().first() {
        Some(b'&') => Err(Error::input(DIRECTED)),
        Some(b':') => {
            let (n, edges) = read_size(checked(&line[1..], "sparse6")?)?;
            read_sparse6(n, edges)
        }
        Some(b';') => {
            let Some(previous) = previous else {
                refuse!("incremental sparse6 needs a valid graph on the line before it");
            };
            let changes = read_sparse6(previous.vertex_count(), checked(&line[1..], "sparse6")?)?;
            let named = previous.edges().chain(changes.edges());
            let kept = named.filter(|&(u, v)| previous.has_edge(u, v) != changes.has_edge(u, v));
            Graph::from_edges(previous.vertex_count(), kept)
        }
        _ => {
            let (n, edges) = read_size(checked(line, "graph6")?)?;
            read_graph6(n, edges)
        }
    }
}

/// The line without a leading `>>graph6<<` or its like.
pub fn without_header(line: &str) -> &str {
    let header = line.strip_prefix(">>").and_then(|rest| rest.split_once("<<"));
    let known = |name: &str| ["graph6", "sparse6", "digraph6"].iter().any(|k| name.eq_ignore_ascii_case(k));
    header.filter(|(name, _)| known(name)).map_or(line, |(_, rest)| rest.trim_start())
}

pub fn in_alphabet(c: char) -> bool {
    ('?'..='~').contains(&c)
}

/// Whether all of `text` is in the alphabet.
#[inline]
pub fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| in_alphabet(byte.into()))
}

fn checked<'a>(text: &'a str, format: &str) -> Result<&'a [u8]> {
    if !is_plain(text)
        && let Some(stranger) = text.chars().find(|&c| !in_alphabet(c))
    {
        let stranger = excerpt(&stranger.to_string());
        refuse!("{} has the character {stranger}, which {format} does not allow", excerpt(text));
    }
    Ok(text.as_bytes())
}

/// The number of vertices, and the characters after it.
fn read_size(data: &[u8]) -> Result<(usize, &[u8])> {
    let (digits, data) = match data {
        [b'~', b'~', rest @ ..] => (6, rest),
        [b'~', rest @ ..] => (3, rest),
        _ => (1, data),
    };
    let Some((size, edges)) = data.split_at_checked(digits) else {
        refuse!("the size field is cut short");
    };
    let n = size.iter().fold(0, |n, digit| n << 6 | u64::from(digit - BIAS));
    Ok((n.try_into().unwrap_or(usize::MAX), edges))
}

fn graph6_length(n: usize) -> usize {
    (n * n.saturating_sub(1) / 2).div_ceil(6)
}

/// A bit for each pair, in the order (0,1), (0,2), (1,2), (0,3) and so on.
fn read_graph6(n: usize, data: &[u8]) -> Result<Graph> {
    let mut graph = Graph::new(n)?;
    let (found, wanted) = (data.len(), graph6_length(n));
    if found != wanted {
        let fault = if found < wanted { "few" } else { "many" };
        refuse!("too {fault} characters for graph6 on {n} vertices: {found} after the size, not {wanted}");
    }
    for (index, group) in data.chunks(10).enumerate() {
        let word = group.iter().fold(0, |word, digit| word << 6 | u64::from(digit - BIAS));
        let mut bits = word.reverse_bits() >> (64 - 6 * group.len());
        if n <= Graph::MOST_IN_A_WORD {
            bits = graph.join_pairs(bits);
        }
        while bits != 0 {
            let pair = index * 60 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            // The pairs (_, v) start at bit v(v - 1)/2. A root is quicker than a loop's mispredicted end.
            let v = (f64::from(8 * pair as u32 + 1).sqrt() as u32).div_ceil(2) as usize;
            if v >= n {
                refuse!("the last character is wrong for graph6 on {n} vertices: its spare bits are not 0");
            }
            graph.join(pair - v * (v - 1) / 2, v);
        }
    }
    Ok(graph)
}

/// The bits that sparse6 takes for a vertex.
fn vertex_width(n: usize) -> usize {
    n.next_power_of_two().trailing_zeros() as usize
}

/// Pairs (step, x): the step advances v, then x either moves v ahead or is joined to it.
fn read_sparse6(n: usize, data: &[u8]) -> Result<Graph> {
    let mut graph = Graph::new(n)?;
    let (width, end) = (vertex_width(n), data.len() * 6);
    let bit = |at: usize| usize::from((data[at / 6] - BIAS) >> (5 - at % 6) & 1);
    let (mut v, mut at) = (0, 0);
    while at + width < end {
        v += bit(at);
        let x = (1..=width).fold(0, |x, offset| x << 1 | bit(at + offset));
        if x.max(v) >= n {
            break;
        } else if x > v {
            v = x;
        } else {
            graph.add_edge(x, v)?;
        }
        at += 1 + width;
    }
    // Padding is ones, of which the first may be a zero. Anything else was meant as an edge.
    if end - at >= 6 || (at + 1..end).any(|at| bit(at) == 0) {
        refuse!("the line is cut off or damaged: it does not end as sparse6 on {n} vertices does");
    }
    Ok(graph)
}

/// Packs bits into characters.
struct Packer<'a> {
    out: &'a mut String,
    pending: u64,
    count: usize,
}

impl<'a> Packer<'a> {
    /// Starts with the size field.
    fn new(n: usize, out: &'a mut String) -> Self {
        let mut packer = Self { out, pending: 0, count: 0 };
        if n > SHORT_SIZE {
            packer.push(63 << 18 | n, 24);
        } else {
            packer.push(n, 6);
        }
        packer
    }

    fn push(&mut self, value: usize, width: usize) {
        self.pending = self.pending << width | value as u64;
        self.count += width;
        while self.count >= 6 {
            self.count -= 6;
            self.out.push(char::from((self.pending >> self.count) as u8 % 64 + BIAS));
        }
    }

    /// The bits that would fill the last character.
    fn spare(&self) -> usize {
        (6 - self.count) % 6
    }
}

pub fn write_graph6(graph: &Graph, out: &mut String) {
    if let n @ ..=Graph::MOST_IN_A_WORD = graph.vertex_count() {
        let pairs =
            (1..n).fold(0, |pairs, v| pairs | (graph.row(v)[0] & ((1 << v) - 1)) << (v * (v - 1) / 2));
        let pairs = pairs.reverse_bits();
        let digits = (0..graph6_length(n)).map(|index| (pairs >> (58 - 6 * index)) as u8);
        out.push(char::from(n as u8 + BIAS));
        return out.extend(digits.map(|digit| char::from(digit % 64 + BIAS)));
    }
    let mut packer = Packer::new(graph.vertex_count(), out);
    for v in 1..graph.vertex_count() {
        for u in (0..v).step_by(16) {
            let width = (v - u).min(16);
            let pairs = (graph.row(v)[u / 64] >> (u % 64)) as u16;
            packer.push(usize::from(pairs.reverse_bits() >> (16 - width)), width);
        }
    }
    packer.push(0, packer.spare());
}

pub fn write_sparse6(graph: &Graph, out: &mut String) {
    let n = graph.vertex_count();
    let width = vertex_width(n);
    out.push(':');
    let mut packer = Packer::new(n, out);
    let mut current = 0;
    for v in 0..n {
        for u in graph.neighbours(v).take_while(|&u| u < v) {
            if v > current + 1 {
                packer.push(1 << width | v, 1 + width);
                current = v;
            }
            packer.push((v - current) << width | u, 1 + width);
            current = v;
        }
    }
    // Ones alone would here read as a step to the last vertex and a loop on it.
    if packer.spare() > width && n == 1 << width && current + 2 == n {
        packer.push(0, 1);
    }
    packer.push((1 << packer.spare()) - 1, packer.spare());
}
