//! What the headings of a table of edges say. All are compared without case, spaces and punctuation.

use crate::text::fields::heading;

/// The words that mark an edge's two ends, alone or beside one of the [`NOUNS`].
const MARKS: [(&str, &str); 19] = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "cible"),
    ("src", "dst"),
    ("src", "dest"),
    ("from", "to"),
    ("start", "end"),
    ("origin", "destination"),
    ("origine", "destination"),
    ("origen", "destino"),
    ("départ", "arrivée"),
    ("de", "vers"),
    ("von", "nach"),
    ("quelle", "ziel"),
    ("home", "away"),
    ("u", "v"),
    ("i", "j"),
    ("1", "2"),
    ("a", "b"),
];
/// Words for any vertex, the most telling first.
const NOUNS: &str = " id nodeid node vertex v name code label sommet knoten";
/// Words for what a vertex stands for. `score1` and `score2` are no ends, so not every word will do.
const THINGS: &str = "city country state region station person user player team character gene protein";

const NEIGHBOURS: &str = "neighbours neighbors borders friends connections adjacency voisins nachbarn";
/// Columns that tell the rows apart.
const KEYS: &str = " id index no key edgeid";
/// In these, a 0 may mean that there is no edge.
const WEIGHTS: &str =
    "weight weights wt w poids gewicht peso value strength count freq frequency flow conttype";
/// So it may in these, if they hold nothing but yes and no.
const FLAGS: &str =
    "contig contiguous contiguity adjacent adj edge link linked connected border exists label";
/// What else may be said of an edge, or of a vertex.
const ATTRIBUTES: &str = "cost length len distance dist km miles capacity score duration time timestamp date year \
    type kind relation interaction color colour note notes comment comments description remark remarks \
    group community cluster class category degree size population area age lat lon latitude longitude";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of a heading, in lower case: `edgeWeight (kg)` has three.
fn words(cell: &str) -> Vec<String> {
    let letters: Vec<_> = cell.chars().take(100).collect();
    let is_one_word = |a: &char, b: &char| a.is_alphanumeric() && (b.is_lowercase() || !a.is_lowercase());
    let words = letters.chunk_by(|a, b| is_one_word(a, b) && b.is_alphanumeric());
    words.map(|word| heading(&String::from_iter(word))).filter(|word| !word.is_empty()).collect()
}

fn last_word_is_among(list: &str, cell: &str) -> bool {
    words(cell).last().is_some_and(|word| is_among(list, word))
}

pub fn is_key(cell: &str) -> bool {
    is_among(KEYS, &heading(cell)) || cell.starts_with("Unnamed: ")
}

pub fn is_weight(cell: &str) -> bool {
    last_word_is_among(WEIGHTS, cell) || heading(cell).starts_with("weight")
}

pub fn is_flag(cell: &str) -> bool {
    last_word_is_among(FLAGS, cell)
}

/// Whether a column is known to hold no end of an edge.
fn is_extra(cell: &str) -> bool {
    let measures =
        || words(cell).first().is_some_and(|word| is_among("length distance cost time date", word));
    is_key(cell) || is_weight(cell) || is_flag(cell) || last_word_is_among(ATTRIBUTES, cell) || measures()
}

/// Whether a row has a word that headings use. Of two cells, `Link` is more likely a vertex than `name` is.
pub fn are_familiar(cells: &[impl AsRef<str>]) -> bool {
    let is_familiar =
        |cell: &str| last_word_is_among("id name code", cell) || cells.len() > 2 && is_extra(cell);
    cells.iter().map(AsRef::as_ref).any(|cell| !cell.is_empty() && is_familiar(cell))
}

/// The columns that are not known to be something else than an end.
pub fn unknown(cells: &[impl AsRef<str>]) -> Vec<usize> {
    let has_id = cells.iter().any(|cell| heading(cell.as_ref()) == "id");
    let is_coordinate = |cell: &str| has_id && is_among("x y", &heading(cell));
    let is_unknown = |cell: &str| !is_extra(cell) && !is_coordinate(cell);
    (0..cells.len()).filter(|&column| is_unknown(cells[column].as_ref())).collect()
}

/// The pairs of columns whose headings mark them as an edge's ends. More than one leaves a doubt.
pub fn marked_ends(cells: &[impl AsRef<str>]) -> Vec<[usize; 2]> {
    let headings: Vec<_> = cells.iter().take(256).map(|cell| heading(cell.as_ref())).collect();
    let find = |mark: &str, noun: &str| {
        let is_marked =
            |it: &String| it.strip_prefix(mark) == Some(noun) || it.strip_suffix(mark) == Some(noun);
        headings.iter().position(is_marked)
    };
    let mut pairs = Vec::new();
    let are_times = || matches!(unknown(cells)[..], [first, _, _, ref more @ ..] if headings.get(first).is_none_or(|it| it != "start") || !more.is_empty());
    let occurs = |mark: &str| headings.iter().any(|it| it.starts_with(mark) || it.ends_with(mark));
    for (first, second) in MARKS.into_iter().filter(|&(first, second)| occurs(first) && occurs(second)) {
        // Alone, these are more often vertices, and `start` and `end` are often times.
        let is_weak = matches!(first, "1" | "a") || first == "start" && are_times();
        let pair = |noun: &str| {
            Some([find(first, noun)?, find(second, noun)?]).filter(|_| !(is_weak && noun.is_empty()))
        };
        match NOUNS.split(' ').find_map(pair) {
            Some(best) => pairs.push(best),
            None => pairs.extend(THINGS.split(' ').filter_map(pair)),
        }
    }
    pairs
}

/// The column that lists a vertex's neighbours.
pub fn neighbours(cells: &[impl AsRef<str>]) -> Option<usize> {
    let is_list = |&column: &usize| {
        let heading = heading(cells[column].as_ref());
        is_among(NEIGHBOURS, &heading) || column == 1 && is_among("adjacent adj", &heading)
    };
    (1..cells.len()).find(is_list).filter(|_| marked_ends(cells).is_empty())
}

/// The keys under which a JSON object lists a vertex's neighbours.
pub fn neighbour_keys() -> Vec<&'static str> {
    NEIGHBOURS.split(' ').chain(["adjacent", "adj"]).collect()
}

/// Whether the headings only count the columns, as pandas' `0,1,2` and R's `V1,V2,V3` do.
pub fn are_made_up(cells: &[impl AsRef<str>]) -> bool {
    let counts = |stem: &str, first: usize| {
        cells.iter().zip(first..).all(|(cell, number)| heading(cell.as_ref()) == format!("{stem}{number}"))
    };
    !cells.is_empty() && (counts("", 0) || ["v", "x", "var", "column"].iter().any(|stem| counts(stem, 1)))
}
