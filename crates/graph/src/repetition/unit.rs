//! The unit that a shift repeats, and its copies along the whole graph.

use super::Body;
use super::shift::Shift;

const MOST_WIDTH: usize = 8;
/// The choices after which a row of copies that has not grown is taken to be complete.
const PATIENCE: usize = 2048;

/// A vertex of a unit, its neighbour, and how many units further that is. Each edge is there both ways.
type Edge = (usize, usize, isize);

pub struct Unit {
    /// One copy, in the middle of the graph.
    vertices: Vec<usize>,
    pub edges: Vec<Edge>,
}

/// The vertex so many shifts further.
fn shifted(shift: &Shift, v: usize, times: isize) -> Option<usize> {
    let map = if times < 0 { &shift.source } else { &shift.image };
    (0..times.abs()).try_fold(v, |v, _| map[v])
}

/// How far to move each row so that every edge spans at most one unit, and the fewest span any.
/// Each row after the first has an edge to an earlier one.
fn best_offsets(edges: &[Edge], width: usize, offsets: &mut Vec<isize>) -> Option<(isize, Vec<isize>)> {
    let placed = edges.iter().filter(|&&(a, b, _)| a.max(b) < offsets.len());
    let spans = placed.map(|&(a, b, further)| (further + offsets[a] - offsets[b]).abs());
    if spans.clone().any(|span| span > 1) {
        return None;
    } else if offsets.len() == width {
        return Some((spans.sum(), offsets.clone()));
    }
    let &(a, _, further) = edges.iter().find(|&&(a, b, _)| a < b && b == offsets.len())?;
    let choices = [0, -1, 1].map(|span| offsets[a] + further + span).into_iter().filter_map(|offset| {
        offsets.push(offset);
        let best = best_offsets(edges, width, offsets);
        offsets.pop();
        best
    });
    choices.min_by_key(|best| best.0)
}

impl Unit {
    pub fn width(&self) -> usize {
        self.vertices.len()
    }

    /// The unit of the fewest shifts in which every edge spans at most one unit.
    pub fn of(body: &Body, shift: &Shift) -> Option<Self> {
        (1..=MOST_WIDTH as isize).find_map(|times| Self::of_shifts(body, shift, times))
    }

    fn of_shifts(body: &Body, shift: &Shift, times: isize) -> Option<Self> {
        let (mut rows, mut edges, mut row) = (vec![shift.middle], Vec::new(), 0);
        while let Some(&v) = rows.get(row) {
            for &u in &body.neighbours[v] {
                let places = (0..rows.len()).flat_map(|row| (-6..=6).map(move |further| (row, further)));
                let mut found =
                    places.filter(|&(row, further)| shifted(shift, rows[row], further * times) == Some(u));
                let (other, further) = found.next().unwrap_or((rows.len(), 0));
                // A map that comes back to a vertex is no shift.
                if found.next().is_some() || other == MOST_WIDTH {
                    return None;
                }
                rows.extend((other == rows.len()).then_some(u));
                edges.push((row, other, further));
            }
            row += 1;
        }
        let (_, offsets) = best_offsets(&edges, rows.len(), &mut vec![0]).filter(|best| best.0 > 0)?;
        edges.iter_mut().for_each(|(a, b, further)| *further += offsets[*a] - offsets[*b]);
        let vertices = rows.iter().zip(offsets).map(|(&v, offset)| shifted(shift, v, offset * times));
        Some(Self { vertices: vertices.collect::<Option<_>>()?, edges })
    }

    /// As many copies in a row as fit around the one in the middle.
    pub fn repeated(&self, body: &Body) -> Vec<Vec<usize>> {
        let mut units = vec![self.vertices.clone()];
        for direction in [1, -1] {
            // The vertex at an end of the graph has fewer neighbours, so one more copy may look different.
            for is_last in [false, true] {
                if let Some(mut row) = Row::new(self, body, &units, direction, is_last) {
                    row.extend();
                    units = row.longest;
                }
            }
            units.reverse();
        }
        units
    }
}

/// A search for more copies of a unit at the end of a row.
struct Row<'a> {
    unit: &'a Unit,
    body: &'a Body,
    direction: isize,
    /// The vertices of a copy in an order in which each has an edge to one that is already placed.
    order: Vec<Edge>,
    /// The copies so far. The last may have only the first `placed` vertices of `order`.
    units: Vec<Vec<usize>>,
    placed: usize,
    /// The copy that each vertex is in.
    unit_of: Vec<Option<usize>>,
    longest: Vec<Vec<usize>>,
    /// The most copies, if the next one is the last.
    most: Option<usize>,
    patience: usize,
}

impl<'a> Row<'a> {
    fn new(
        unit: &'a Unit,
        body: &'a Body,
        units: &[Vec<usize>],
        direction: isize,
        is_last: bool,
    ) -> Option<Self> {
        let mut order = Vec::<Edge>::new();
        while order.len() < unit.width() {
            let has = |v: usize| order.iter().any(|edge| edge.0 == v);
            let next = unit
                .edges
                .iter()
                .find(|&&(a, b, further)| !has(a) && (further == -direction || further == 0 && has(b)));
            order.push(*next?);
        }
        let mut unit_of = vec![None; body.neighbours.len()];
        for (index, copy) in units.iter().enumerate() {
            copy.iter().for_each(|&v| unit_of[v] = Some(index));
        }
        let (most, longest, units) = (is_last.then_some(units.len() + 1), units.to_vec(), units.to_vec());
        Some(Self {
            unit,
            body,
            direction,
            order,
            units,
            placed: 0,
            unit_of,
            longest,
            most,
            patience: PATIENCE,
        })
    }

    /// The vertex that an edge from the last copy leads to, if it is placed.
    fn end_of(&self, (_, b, further): Edge) -> Option<usize> {
        let last = self.units.len() - 1;
        match further * self.direction {
            -1 => Some(self.units[last - 1][b]),
            0 => self.order[..self.placed].iter().any(|edge| edge.0 == b).then(|| self.units[last][b]),
            _ => None,
        }
    }

    /// Whether `v` has just the edges to placed vertices that the vertex `a` of a unit should have. Those to
    /// the first copy may close a ring.
    fn fits(&self, a: usize, v: usize) -> bool {
        let (body, model) = (self.body, self.unit.vertices[a]);
        let wanted = self.unit.edges.iter().filter(|edge| edge.0 == a).filter_map(|&edge| self.end_of(edge));
        let is_placed = |u: &&usize| self.unit_of[**u].is_some_and(|unit| unit > 0 || self.units.len() <= 2);
        self.unit_of[v].is_none()
            && (body.looks_alike(v, model) || self.most.is_some() && body.hubs[v] == body.hubs[model])
            && wanted.clone().all(|u| body.neighbours[v].contains(&u))
            && wanted.count() == body.neighbours[v].iter().filter(is_placed).count()
    }

    /// Goes on after a whole copy. It tries the choices depth first, with a stack of its own.
    fn extend(&mut self) {
        let (width, mut choices, mut choice) = (self.unit.width(), Vec::new(), 0);
        self.units.push(vec![0; width]);
        while self.patience > 0 && Some(self.longest.len()) != self.most {
            self.patience -= 1;
            let edge = self.order[self.placed];
            let beside = &self.body.neighbours[self.end_of(edge).expect("the order follows the edges")];
            if let Some(found) = (choice..beside.len()).find(|&at| self.fits(edge.0, beside[at])) {
                let last = self.units.len() - 1;
                (self.units[last][edge.0], self.unit_of[beside[found]]) = (beside[found], Some(last));
                choices.push(found);
                (choice, self.placed) = (0, (self.placed + 1) % width);
                if self.placed == 0 && self.units.len() > self.longest.len() {
                    (self.longest, self.patience) = (self.units.clone(), PATIENCE);
                }
                self.units.extend((self.placed == 0).then(|| vec![0; width]));
            } else {
                let Some(found) = choices.pop() else { return };
                self.units.truncate(self.units.len() - usize::from(self.placed == 0));
                (choice, self.placed) = (found + 1, (self.placed + width - 1) % width);
                self.unit_of[self.units[self.units.len() - 1][self.order[self.placed].0]] = None;
            }
        }
    }
}
