//! The names by which the search's rules are counted and switched off. No switch changes an answer.

wintable_base::rules! {
    solver: "connect4",
    stages: [
        /// All that a node does outside the other stages and rules.
        NODE,
        /// Playing the safe moves. It fires if one leaves no safe reply, which is how every line of play ends.
        SAFE_MOVES,
        /// Computing the children's keys.
        KEYS,
        /// Finding a move's merits in the history, and updating them.
        HISTORY_UPKEEP,
        /// Putting a result into the tables.
        STORE,
        /// Making the shared table larger.
        TABLE_GROWTH,
    ],
    rules: [
        /// The position or its mirror image was asked for before, and was hard.
        SOLVED_BEFORE,
        /// The opening book has the result.
        BOOK,
        /// A backward sweep has the score.
        SWEEP,
        /// An exact score is found by first ruling out quick wins.
        QUICK_WINS_FIRST,
        /// The goal needs a win within three moves, which `tactics.rs` looks for.
        WIN_IN_THREE,
        /// Too few cells are empty for a win that scores the goal.
        TOO_FEW_CELLS,
        /// After some move, the strategy of `follow_up.rs` reaches the goal.
        FOLLOW_UP,
        /// Some child's key leaves out idle columns. Its time is in `KEYS`.
        IDLE_COLUMNS,
        /// After some move, the mover has no line left, and so cannot win.
        NO_LINE_LEFT,
        /// The worker's own table decides some move.
        LOCAL_TABLE,
        /// The shared table decides the node.
        SHARED_TABLE,
        /// The shared table decides some move.
        CHILDREN_IN_TABLE,
        /// The mover misses the goal in a smaller game of `freezing.rs`.
        FROZEN_COLUMNS,
        /// Moves are ordered by the threats and lines that they make.
        LINE_RATINGS,
        /// Moves are ordered by how they have fared before.
        HISTORY,
        /// The neural network orders the moves, or picks the first goal.
        FORECAST,
    ],
}
