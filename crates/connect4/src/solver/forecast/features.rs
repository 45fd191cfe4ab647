//! What the network sees of a position: small counts, which mean the same on every board.
//!
//! Any change here needs new weights: see `training.rs`.

use super::Question;
use crate::bits::Bits;
use crate::solver::follow_up::FollowUp;
use crate::solver::grid::{Grid, line_cells, line_starts, starts_through, starts_with_two};
use crate::solver::position::Side;

const GENERAL: usize = 16;
const OF_LINES: usize = 10;
const OF_CELLS: usize = 20;
const OF_PLAYER: usize = 2 * OF_LINES + OF_CELLS;
pub(super) const FEATURES: usize = GENERAL + 2 * OF_PLAYER;

/// The empty cells that matter, by when they are played.
struct Cells<B> {
    empty: B,
    playable: B,
    /// Just above those.
    next: B,
    /// On the top row's parity, and on the other.
    upper: B,
    lower: B,
    /// So low that a win there leaves enough cells empty for the goal.
    timely: B,
}

#[inline(always)]
pub(super) fn features<B: Bits>(grid: &Grid<B>, question: &Question<B>) -> [i16; FEATURES] {
    let Question { ref position, goal, moves, idle } = *question;
    let empty = position.reachable(grid) & !idle;
    let playable = grid.playable(position.occupied) & empty;
    let needed = goal.max(1 - goal);
    let mut timely = grid.all;
    for _ in 1..needed.min(8) {
        timely = timely & timely >> 1 & timely >> 2;
    }
    let (upper, lower) = (empty & grid.top_parity, empty & !grid.top_parity);
    let cells = Cells { empty, playable, next: playable << 1 & empty, upper, lower, timely };

    let follow_up = FollowUp::new(grid, position);
    let unstopped = follow_up.unstopped.only_if(follow_up.pairing.is_even).count();
    let spare_moves = grid.win_score(position.ply + idle.count() / 2 * 2) - needed;
    let general: [i32; GENERAL] = [
        spare_moves,
        spare_moves.min(5),
        needed - 1,
        (needed > 1).into(),
        (grid.height & 1) as i32,
        empty.count(),
        playable.count(),
        (playable & upper).count(),
        cells.next.count(),
        moves.count(),
        (!moves.several()).into(),
        (position.waiter.threats & playable).count(),
        follow_up.pairing.is_even.into(),
        unstopped,
        unstopped.min(2),
        (follow_up.pairing.is_even && follow_up.score(grid) > 0).into(),
    ];

    let mut features = [0; FEATURES];
    let (first, rest) = features.split_at_mut(GENERAL);
    write(first, general);
    let sides = [(position.mover, position.waiter), (position.waiter, position.mover)];
    for (features, (own, other)) in rest.chunks_exact_mut(OF_PLAYER).zip(sides) {
        of_player(grid, &cells, own, other, features);
    }
    features
}

#[inline(always)]
fn of_player<B: Bits>(grid: &Grid<B>, cells: &Cells<B>, own: Side<B>, other: Side<B>, features: &mut [i16]) {
    let Cells { empty, playable, next, upper, lower, timely } = *cells;
    let (tokens, threats, against) = (own.tokens, own.threats & empty, other.threats & empty);
    let free = empty & !threats & !(against << 1);

    // The cells that would make a threat, and those that would make two.
    let (mut promising, mut forks) = (B::NONE, B::NONE);
    let mut of_lines = [[0; OF_LINES]; 2];
    for (direction, step) in grid.steps.into_iter().enumerate() {
        let possible = line_starts(tokens | free, step);
        let (begun, half) =
            (possible & starts_through(tokens, step), possible & starts_with_two(tokens, step));
        let on_upper = line_starts(tokens | upper | playable, step);
        let on_lower = line_starts(tokens | lower | playable, step);
        let near = line_starts(tokens | playable | next, step);
        let sets: [B; OF_LINES] = [
            possible,
            begun,
            half,
            begun & on_upper,
            half & on_upper,
            begun & on_lower,
            half & on_lower,
            begun & near,
            half & near,
            half & starts_through(playable, step),
        ];
        // Rows by themselves, and the diagonals together.
        for (count, set) in of_lines[direction.min(1)].iter_mut().zip(sets) {
            *count += set.count();
        }
        let (making, open_ended) = (line_cells(half, step) & empty, line_cells(half & half >> step, step));
        forks = forks | promising & making | open_ended & open_ended << step & empty;
        promising = promising | making;
    }

    let (lasting, first) = (threats & !(against << 1) & !playable, threats & grid.below(against));
    let on_two = tokens << 1 & tokens << 2 & playable & empty >> 1;
    let sets: [B; OF_CELLS] = [
        lasting & upper,
        lasting & lower,
        lasting & timely,
        first & upper,
        first & lower,
        threats & threats >> 1,
        threats & next,
        grid.all & !grid.below(lasting & upper),
        grid.all & !grid.below(lasting & lower),
        on_two,
        on_two & promising,
        tokens << 1 & playable & empty >> 2,
        promising & playable,
        promising & next,
        promising & upper & !playable,
        promising & lower & !playable,
        promising & threats >> 1,
        promising & promising >> 1,
        promising & promising >> 1 & playable,
        forks & playable,
    ];
    write(features, of_lines[0]);
    write(&mut features[OF_LINES..], of_lines[1]);
    for (feature, set) in features[2 * OF_LINES..].iter_mut().zip(sets) {
        *feature = set.count() as i16;
    }
}

#[inline(always)]
fn write<const N: usize>(features: &mut [i16], counts: [i32; N]) {
    for (feature, count) in features[..N].iter_mut().zip(counts) {
        *feature = count as i16;
    }
}
