//! Ordered partitions of the vertices, and their refinement by counting neighbours.
//!
//! Each step depends on the cells and their order alone, never on the vertices' numbers, so
//! isomorphic inputs take the same steps and report the same trace.

use std::ops::Range;

use smallvec::SmallVec;
use wintable_base::cpu::Level;

use super::lanes;
use crate::Graph;
use crate::twins::are_twins;
use crate::vertex_set::Set;
use crate::width::Width;

/// A key behind a pointer, so that all splits outside the inner loop share one copy of the sort.
pub(super) type Key<'a> = &'a dyn Fn(usize) -> u64;

/// A list of vertices, which is on the heap only if it is long.
pub(super) type Vertices = SmallVec<[u16; 16]>;

/// The vertices in a row, cut into cells. A cell is known by the place at which it starts.
#[derive(Clone, Debug)]
pub(super) struct Partition<W: Width> {
    n: usize,
    /// The vertex at each place. The order inside a cell means nothing.
    vertices: W::Numbers,
    /// The cell of each vertex.
    cell: W::Numbers,
    /// Where each cell ends.
    end: W::Numbers,
    /// The vertices that share their cell.
    open: Set<W>,
    /// The cells whose neighbours are still to be counted: a queue, in which each cell names the next.
    after: W::Numbers,
    first_pending: usize,
    last_pending: usize,
    is_pending: Set<W>,
}

/// The reader of a trace has seen enough.
pub(super) struct Abandoned;

impl<W: Width> Partition<W> {
    /// A cell for each colour, ascending.
    #[inline]
    pub fn new(graph: &Graph, colour: impl Fn(usize) -> u64) -> Self {
        let n = graph.vertex_count();
        let mut partition = Self {
            n,
            vertices: W::numbers(n),
            cell: W::numbers(n),
            end: W::numbers(n),
            open: if n > 1 { Set::all(graph) } else { Set::empty(graph) },
            after: W::numbers(n),
            first_pending: 0,
            last_pending: 0,
            is_pending: Set::empty(graph),
        };
        partition.vertices.as_mut().iter_mut().zip(0..).for_each(|(vertex, place)| *vertex = place);
        if n > 0 {
            partition.end[0] = n as u16;
        }
        if n > 1 {
            partition.schedule(0);
            let first = colour(0);
            if (1..n).any(|v| colour(v) != first) {
                partition.split(0, &colour as Key);
            }
        }
        partition
    }

    /// [`Partition::refine`] for a new partition, if nobody needs the trace.
    #[inline]
    pub fn refine_first(&mut self, graph: &Graph) {
        if self.n > lanes::MOST_VERTICES {
            return self.refine(graph, |_| Ok(())).unwrap_or_default();
        }
        let cells = lanes::refine(
            Level::fastest(),
            graph,
            std::array::from_fn(|v| self.cell.as_ref().get(v).copied().unwrap_or(0)),
        );
        let mut ends: [u16; lanes::MOST_VERTICES] = std::array::from_fn(|cell| cell as u16);
        for (v, &cell) in cells[..self.n].iter().enumerate() {
            let end = &mut ends[usize::from(cell)];
            (self.vertices[usize::from(*end)], self.cell[v]) = (v as u16, cell);
            *end += 1;
        }
        (self.open, self.is_pending) = (Set::empty(graph), Set::empty(graph));
        for (v, &cell) in cells[..self.n].iter().enumerate() {
            self.end[v] = ends[v];
            self.open.add(&[u64::from(ends[usize::from(cell)] > cell + 1) << v]);
        }
    }

    pub fn order(&self) -> Vertices {
        Vertices::from_slice(&self.vertices.as_ref()[..self.n])
    }

    pub fn open(&self) -> &Set<W> {
        &self.open
    }

    pub fn cell_of(&self, v: usize) -> usize {
        self.cell[v].into()
    }

    fn places(&self, cell: usize) -> Range<usize> {
        cell..self.end[cell].into()
    }

    pub fn members(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.vertices.as_ref()[self.places(cell)].iter().map(|&v| v.into())
    }

    /// Some member of the cell.
    pub fn member(&self, cell: usize) -> usize {
        self.vertices[cell].into()
    }

    pub fn size(&self, cell: usize) -> usize {
        self.places(cell).len()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        let exists = |cell: usize| (cell < self.n).then_some(cell);
        std::iter::successors(exists(0), move |&cell| exists(self.end[cell].into()))
    }

    /// The cells with more than one vertex.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.cells().filter(|&cell| self.size(cell) > 1)
    }

    /// Whether all vertices of each cell are twins.
    #[inline]
    pub fn has_only_twins(&self, graph: &Graph) -> bool {
        self.open.iter().all(|v| are_twins(graph, v, self.member(self.cell_of(v))))
    }

    /// The cell to branch on: the first of the largest, which keeps searches shallow.
    pub fn target(&self) -> Option<usize> {
        self.open_cells().min_by_key(|&cell| std::cmp::Reverse(self.size(cell)))
    }

    /// Gives `v` a cell of its own, after the rest of its cell.
    pub fn single_out(&mut self, v: usize) {
        self.split(self.cell_of(v), &(|u| u64::from(u == v)) as Key);
    }

    /// Cuts every cell by ascending `key`.
    pub fn split_all(&mut self, key: impl Fn(usize) -> u64) {
        for cell in self.open_cells().collect::<SmallVec<[_; 16]>>() {
            self.split(cell, &key as Key);
        }
    }

    /// Cuts a cell by ascending `key`.
    fn split(&mut self, cell: usize, key: impl Fn(usize) -> u64) {
        let places = self.places(cell);
        let vertices = &mut self.vertices.as_mut()[places.clone()];
        vertices.sort_unstable_by_key(|&v| key(v.into()));
        let (mut start, mut largest, mut largest_size) = (cell, cell, 0);
        for run in vertices.chunk_by(|&u, &v| key(u.into()) == key(v.into())) {
            run.iter().for_each(|&v| self.cell[v.into()] = start as u16);
            if run.len() == 1 {
                self.open.remove(run[0].into());
            }
            if run.len() > largest_size {
                (largest, largest_size) = (start, run.len());
            }
            self.end[start] = (start + run.len()) as u16;
            start += run.len();
        }
        // Once a whole cell has been counted, the counts of one part follow from the others'.
        let (spared, mut part) = (if self.is_pending.contains(cell) { cell } else { largest }, cell);
        while part < places.end {
            if part != spared {
                self.schedule(part);
            }
            part = self.end[part].into();
        }
    }

    /// Queues a cell that is not pending yet.
    fn schedule(&mut self, cell: usize) {
        if self.is_pending.is_empty() {
            self.first_pending = cell;
        } else {
            self.after[self.last_pending] = cell as u16;
        }
        self.last_pending = cell;
        self.is_pending.insert(cell);
    }

    /// Cuts cells until the partition is equitable: vertices of one cell have equally many
    /// neighbours in each cell. Every count is reported to `trace`, which may end the work.
    pub fn refine(
        &mut self,
        graph: &Graph,
        mut trace: impl FnMut(u64) -> Result<(), Abandoned>,
    ) -> Result<(), Abandoned> {
        let mut counts = W::numbers(self.n);
        while !self.is_pending.is_empty() && !self.open.is_empty() {
            let counted = self.first_pending;
            self.first_pending = self.after[counted].into();
            self.is_pending.remove(counted);
            let mut reached = Set::<W>::empty(graph);
            for v in self.members(counted) {
                self.open.iter_in(W::row(graph, v)).for_each(|u| counts[u] += 1);
                reached.add(W::row(graph, v));
            }
            reached.keep(self.open.words());
            for cell in Set::<W>::of(graph, reached.iter().map(|u| self.cell_of(u))).iter() {
                let Range { start: mut part, end } = self.places(cell);
                self.split(cell, |v| counts[v].into());
                while part < end {
                    let neighbours = u64::from(counts[self.member(part)]);
                    trace(neighbours << 32 | (part as u64) << 16 | self.size(part) as u64)?;
                    part += self.size(part);
                }
            }
            reached.iter().for_each(|u| counts[u] = 0);
        }
        Ok(())
    }

    /// The edges that an equitable partition does not imply: between two cells, or inside one, the
    /// edges or else the missing edges, whichever are fewer. A permutation that keeps every cell is
    /// an automorphism of this graph exactly when it is one of `graph`.
    pub fn residue(&self, graph: &Graph) -> Graph {
        let mut residue = Graph::new(graph.vertex_count()).expect("it has the size of a graph");
        let mut count = W::numbers(self.n);
        for cell in self.open_cells() {
            let row = W::row(graph, self.member(cell));
            self.open.iter_in(row).for_each(|u| count[self.cell_of(u)] += 1);
            let mut dense = Set::<W>::empty(graph);
            for u in self.open.iter_in(row) {
                let other = self.cell_of(u);
                let neighbours = usize::from(std::mem::take(&mut count[other]));
                if 2 * neighbours > self.size(other) - usize::from(other == cell) {
                    self.members(other).for_each(|w| dense.insert(w));
                }
            }
            for v in self.members(cell) {
                let mut row = dense.clone();
                row.toggle(W::row(graph, v));
                self.open.iter_in(row.words()).take_while(|&u| u < v).for_each(|u| residue.join(u, v));
            }
        }
        residue
    }
}
