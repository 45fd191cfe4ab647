//! The names by which the search's rules are counted and switched off. No switch changes an answer.

wintable_base::rules! {
    solver: "connect4",
    stages: [
        /// All that a node does outside the other stages and rules.
        NODE,
    ],
    rules: [
        /// The opening book has the result.
        BOOK,
    ],
}
