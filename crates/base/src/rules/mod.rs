//! Statistics and switches for the rules of the solvers, as docs/connect4-solver.md describes them.
//!
//! A solver names its rules with [`rules!`](crate::rules!), and wraps each use of one in
//! [`rule!`](crate::rule!). The counting is compiled into debug builds, so that the tests have it, and
//! into builds with the feature `rule-stats`. Any other build compiles only the wrapped code.

mod recording;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use self::recording::Attempt;
use crate::{Error, Result};

/// Whether this build can count rules and switch them off.
pub const ARE_COMPILED_IN: bool = cfg!(any(debug_assertions, feature = "rule-stats"));

/// A rule that can be switched off, or a stage that the solver cannot do without.
pub struct Rule {
    solver: &'static str,
    name: &'static str,
    pub is_stage: bool,
    is_off: AtomicBool,
    /// Where it is counted, or 0 if nothing is being counted.
    slot: AtomicUsize,
}

impl Rule {
    pub const fn new(solver: &'static str, name: &'static str, is_stage: bool) -> Self {
        Self { solver, name, is_stage, is_off: AtomicBool::new(false), slot: AtomicUsize::new(0) }
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !(ARE_COMPILED_IN && self.is_off.load(Relaxed))
    }

    /// Such as `connect4.follow_up`.
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.solver, self.name.to_lowercase())
    }
}

/// What a rule gives: `true` or `Some` if it fired, perhaps inside an `Ok`.
pub trait Finding {
    /// What a rule gives when it is switched off.
    const NOTHING: Self;

    fn has_fired(&self) -> bool;
}

impl Finding for bool {
    const NOTHING: Self = false;

    fn has_fired(&self) -> bool {
        *self
    }
}

/// For a rule that only orders moves, and so fires whenever it is tried.
impl Finding for () {
    const NOTHING: Self = ();

    fn has_fired(&self) -> bool {
        true
    }
}

impl<T> Finding for Option<T> {
    const NOTHING: Self = None;

    fn has_fired(&self) -> bool {
        self.is_some()
    }
}

impl<T: Finding, E> Finding for std::result::Result<T, E> {
    const NOTHING: Self = Ok(T::NOTHING);

    fn has_fired(&self) -> bool {
        self.as_ref().is_ok_and(T::has_fired)
    }
}

/// Declares a static [`Rule`] for each name, and `RULES`, the list that [`watch`] takes.
#[macro_export]
macro_rules! rules {
    (
        solver: $solver:literal,
        stages: [$($(#[$stage_doc:meta])* $stage:ident),* $(,)?],
        rules: [$($(#[$rule_doc:meta])* $rule:ident),* $(,)?] $(,)?
    ) => {
        $($(#[$stage_doc])*
        pub static $stage: $crate::rules::Rule = $crate::rules::Rule::new($solver, stringify!($stage), true);)*
        $($(#[$rule_doc])*
        pub static $rule: $crate::rules::Rule = $crate::rules::Rule::new($solver, stringify!($rule), false);)*
        /// The solver's stages and rules, for statistics and switches.
        pub static RULES: &[&$crate::rules::Rule] = &[$(&$stage,)* $(&$rule,)*];
    };
}

/// `rule!(RULE, code)` is the [`Finding`] that `code` gives, counted and timed as one try of `RULE`.
/// If the rule is off, `code` does not run.
#[macro_export]
macro_rules! rule {
    ($rule:expr, $code:expr) => {
        if $crate::rules::ARE_COMPILED_IN && !$rule.is_on() {
            $crate::rules::Finding::NOTHING
        } else {
            let finding = $crate::stage!($rule, $code);
            if $crate::rules::ARE_COMPILED_IN && $crate::rules::Finding::has_fired(&finding) {
                $rule.count_firing();
            }
            finding
        }
    };
}

/// `stage!(STAGE, code)` is `code`, counted and timed. Time goes to the innermost stage or rule, so a
/// rule that searches on is not charged for that search if each node is a stage.
#[cfg(any(debug_assertions, feature = "rule-stats"))]
#[macro_export]
macro_rules! stage {
    ($stage:expr, $code:expr) => {{
        let _attempt = $stage.attempt();
        $code
    }};
}

/// `stage!(STAGE, code)` is just `code` in this build.
#[cfg(not(any(debug_assertions, feature = "rule-stats")))]
#[macro_export]
macro_rules! stage {
    ($stage:expr, $code:expr) => {{
        let _ = &$stage;
        $code
    }};
}

/// Runs `work` without the rules that `WINTABLE_RULES_OFF` lists. If `WINTABLE_RULE_STATS` is set, it
/// then prints the statistics on standard error.
pub fn watch<T>(solvers: &[&[&'static Rule]], work: impl FnOnce() -> Result<T>) -> Result<T> {
    let variable = |name| std::env::var_os(name).filter(|text| !text.is_empty());
    let (off, stats) = (variable("WINTABLE_RULES_OFF"), variable("WINTABLE_RULE_STATS"));
    if !ARE_COMPILED_IN && (off.is_some() || stats.is_some()) {
        let message = "WINTABLE_RULES_OFF and WINTABLE_RULE_STATS need a build with --features rule-stats";
        return Err(Error::input(message));
    }
    let rules = solvers.concat();
    if let Some(names) = off {
        switch_off(&rules, &names.to_string_lossy())?;
    }
    if stats.is_none() {
        return work();
    }
    let (result, table) = recording::record(&rules, work);
    eprint!("{table}");
    result
}

fn switch_off(rules: &[&Rule], names: &str) -> Result<()> {
    let switchable = || rules.iter().filter(|rule| !rule.is_stage);
    for name in names.split([',', ' ']).filter(|name| !name.is_empty()) {
        let Some(rule) = switchable().find(|rule| rule.full_name() == name) else {
            let known = switchable().map(|rule| rule.full_name()).collect::<Vec<_>>().join(", ");
            return Err(Error::input(format!(
                "WINTABLE_RULES_OFF: no rule is called {name:?}; there are {known}"
            )));
        };
        rule.is_off.store(true, Relaxed);
    }
    Ok(())
}
