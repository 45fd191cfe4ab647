//! Maps that move the middle of a long graph a little way along it.

use super::Body;

/// How many vertices around the middle a shift moves, at most.
const MOVED: usize = 128;
/// How many of the nearest ones are tried as the image of the middle.
const IMAGES: usize = 32;
/// The choices after which one of them is given up.
const MOST_CHOICES: usize = 4096;

pub struct Shift {
    pub middle: usize,
    pub image: Vec<Option<usize>>,
    pub source: Vec<Option<usize>>,
}

/// The vertices that can be reached from `start`, the nearest first, and for each its distance and parent.
fn spread(body: &Body, start: usize) -> (Vec<usize>, Vec<Option<(usize, usize)>>) {
    let (mut order, mut reached, mut next) = (vec![start], vec![None; body.neighbours.len()], 0);
    reached[start] = Some((0, start));
    while let Some(&v) = order.get(next) {
        for &u in &body.neighbours[v] {
            if reached[u].is_none() {
                reached[u] = reached[v].map(|(distance, _)| (distance + 1, v));
                order.push(u);
            }
        }
        next += 1;
    }
    (order, reached)
}

struct Search<'a> {
    body: &'a Body,
    /// The vertices that need an image, each with an earlier neighbour.
    moved: &'a [(usize, usize)],
    /// The distance from a vertex far behind. A shift does not lead back there, as a reflection would.
    heights: &'a [usize],
    shift: Shift,
    choices: usize,
}

impl Search<'_> {
    /// Whether `moved[count]` can go to `to`, and all the later ones somewhere.
    fn moves(&mut self, count: usize, to: usize) -> bool {
        let (body, v, Shift { image, source, .. }) = (self.body, self.moved[count].0, &mut self.shift);
        let keeps = |from: usize, to: usize, map: &[Option<usize>]| {
            body.neighbours[from].iter().filter_map(|&u| map[u]).all(|u| body.neighbours[to].contains(&u))
        };
        self.choices += 1;
        let is_forwards = to != v && self.heights[to] + 2 >= self.heights[v];
        if !(is_forwards
            && source[to].is_none()
            && body.looks_alike(v, to)
            && keeps(v, to, image)
            && keeps(to, v, source))
        {
            return false;
        }
        (image[v], source[to]) = (Some(to), Some(v));
        let Some(&(_, parent)) = self.moved.get(count + 1) else { return true };
        let beside = &body.neighbours[image[parent].expect("a parent comes earlier")];
        if beside.iter().any(|&next| self.choices < MOST_CHOICES && self.moves(count + 1, next)) {
            return true;
        }
        (self.shift.image[v], self.shift.source[to]) = (None, None);
        false
    }
}

/// Shifts near the middle of the graph, and near one more place in case the middle is irregular.
pub fn shifts(body: &Body) -> impl Iterator<Item = Shift> {
    let n = body.neighbours.len();
    let in_bulk =
        (0..n).take(2 * super::LETTERS).map(|v| spread(body, v).0).find(|reached| 2 * reached.len() > n);
    let from_end = in_bulk.map_or(Vec::new(), |reached| spread(body, reached[reached.len() - 1]).0);
    [4, 5].into_iter().flat_map(move |eighths| {
        let Some(&middle) = from_end.get(from_end.len() * eighths / 8) else { return Vec::new() };
        let (order, reached) = spread(body, middle);
        let heights =
            Vec::from_iter(spread(body, order[order.len() / 2]).1.iter().map(|at| at.map_or(0, |at| at.0)));
        let moved = order.iter().take(MOVED.min(n / 4)).filter_map(|&v| Some((v, reached[v]?.1)));
        let moved = &Vec::from_iter(moved);
        let shift_to = |&(to, _): &(usize, usize)| {
            let shift = Shift { middle, image: vec![None; n], source: vec![None; n] };
            let mut search = Search { body, moved, heights: &heights, shift, choices: 0 };
            search.moves(0, to).then_some(search.shift)
        };
        moved.iter().take(IMAGES).filter_map(shift_to).collect()
    })
}
