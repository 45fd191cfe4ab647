//! The rules of the search, each with its reason beside it, and the names by which they are counted
//! and switched off. No switch changes an answer.

pub mod bound;
pub mod chains;
pub mod cut;
pub mod layout;
pub mod mending;
pub mod necks;
pub mod reduce;
pub mod symmetry;
pub mod twig;

use wintable_base::rules::{ARE_COMPILED_IN, Rule};

wintable_base::rules! {
    solver: "col",
    stages: [
        /// Renumbering, and the survey of a graph.
        PREPARE,
        /// All that a node does outside the other stages and rules.
        NODE,
        /// Finding the components of a position.
        SPLIT,
        /// A run of the network.
        NETWORK,
        /// The prover's walk, without the searches that it starts.
        PROOF,
    ],
    rules: [
        TINY,
        PLANS,
        TWINS,
        PAIRING,
        PRIVATE_LEAVES,
        EXPLOSIVE,
        CHAINS,
        SHAPES,
        COPIES,
        BOUND,
        TABLE,
        DOMINANCE,
        CONFINEMENT,
        MENDING,
        TWIGS,
        CUTS,
        NECKS,
        RACE,
        SHORTENED,
        ORBITS,
        LOOK_AHEAD,
        ORDERING,
        PASS,
    ],
}

/// Counts a firing of `rule` if `has_fired`, and returns that. It is for a rule whose result shows
/// later than its work ends, which `rule!` cannot wrap.
#[inline(always)]
pub fn fired(rule: &Rule, has_fired: bool) -> bool {
    if ARE_COMPILED_IN && has_fired {
        rule.count_firing();
    }
    has_fired
}

/// `simplify!(RULE, before, code)` is `code`, or `before` if the rule is off. The rule has fired if
/// the two differ.
macro_rules! simplify {
    ($rule:expr, $before:expr, $code:expr) => {{
        let before = $before;
        let after = if $rule.is_on() { wintable_base::stage!($rule, $code) } else { before };
        $crate::solver::rules::fired(&$rule, after != before);
        after
    }};
}
pub(crate) use simplify;
