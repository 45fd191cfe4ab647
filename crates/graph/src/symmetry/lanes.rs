//! The first refinement of a tiny graph, on all vertices at once.
//!
//! It makes the cuts of [`Partition::refine`](super::partition::Partition::refine) in the same order, but sorts
//! nothing and gives no trace. On such a graph, wrongly predicted branches would take most of the time.

use std::array::from_fn;

use wintable_base::cpu::Level;
use wintable_base::with_cpu;

use crate::Graph;

pub const MOST_VERTICES: usize = 16;

/// A number for each vertex.
type Lanes = [u16; MOST_VERTICES];

/// The cell of each vertex in the equitable partition that refines `cells`, all of which are pending.
pub fn refine(cpu: Level, graph: &Graph, cells: Lanes) -> Lanes {
    with_cpu!(cpu.scalar(), || refine_here(graph, cells))
}

#[inline(always)]
fn refine_here(graph: &Graph, mut cells: Lanes) -> Lanes {
    let n = graph.vertex_count();
    let rows: Lanes = from_fn(|v| graph.words().get(v).map_or(0, |&row| row as u16));
    // The lanes beyond the graph stay in a cell after all others.
    cells = from_fn(|v| if (v as u16) < n as u16 { cells[v] } else { n as u16 });
    let mut starts = starts_of(cells, n);
    // A cut queues one cell for each that it adds, so no more than n are ever queued.
    let (mut queue, mut queued, mut is_pending) = ([0; MOST_VERTICES], 0, starts);
    for cell in bits(starts) {
        (queue[queued % MOST_VERTICES], queued) = (cell, queued + 1);
    }
    for next in 0..MOST_VERTICES {
        if next == queued || starts + 1 == 1 << n {
            break;
        }
        is_pending &= !(1 << queue[next]);
        cells = cut(&rows, cells, queue[next] as u16, n);
        let (old, new) = (starts | 1 << n, starts_of(cells, n));
        let mut added = new & !old;
        starts = new;
        while added != 0 {
            let inside = added.trailing_zeros();
            let (cell, end) =
                ((old & ((1 << inside) - 1)).ilog2(), inside + (old >> inside).trailing_zeros());
            let parts = new & ((1 << end) - (1 << cell));
            let size = |part: u32| ((parts | 1 << end) >> part >> 1).trailing_zeros();
            let largest = 15 - bits(parts).fold(0, |best, part| best.max(16 * size(part) + 15 - part)) % 16;
            let spared = if is_pending >> cell & 1 == 1 { cell } else { largest };
            for part in bits(parts & !(1 << spared)) {
                (queue[queued % MOST_VERTICES], queued) = (part, queued + 1);
            }
            is_pending |= parts & !(1 << spared);
            added &= !parts;
        }
    }
    cells
}

/// Cuts all cells by the number of neighbours in `counted`. A vertex's new cell starts after all vertices
/// that have an earlier cell, or the same one and fewer such neighbours.
#[inline(always)]
fn cut(rows: &Lanes, cells: Lanes, counted: u16, n: usize) -> Lanes {
    let members = (0..MOST_VERTICES).fold(0, |members, v| members | u16::from(cells[v] == counted) << v);
    let keys: [i16; MOST_VERTICES] =
        from_fn(|v| (16 * cells[v] + (rows[v] & members).count_ones() as u16) as i16);
    let mut new = [0; MOST_VERTICES];
    // Given a range, the compiler would make vectors of the wrong loop.
    for u in bits((1 << n) - 1) {
        new = from_fn(|v| new[v] + u16::from(keys[u as usize % MOST_VERTICES] < keys[v]));
    }
    new
}

#[inline(always)]
fn starts_of(cells: Lanes, n: usize) -> u32 {
    cells.into_iter().fold(0, |starts, cell| starts | 1 << (cell % 32)) & ((1 << n) - 1)
}

#[inline(always)]
fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}
