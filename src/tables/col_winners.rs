//! `col table`: who wins each graph, or each position on it.

use std::sync::Arc;

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result, refuse};
use wintable_batch::{Job, Settings};
use wintable_col::solver::{Engine, Solver};
use wintable_col::states::{Sample, States};
use wintable_graph::Family;
use wintable_rows::col::RowSolver;
use wintable_rows::col::answers::{MoveColumns, ValueColumns};
use wintable_rows::col::features::{self, Feature};
use wintable_rows::col::graph_rows;
use wintable_rows::keep;
use wintable_rows::split::{self, Split};
use wintable_store::migrations::work_lacks_move_lists;

use crate::request::{About, ColStart, Graphs, QuestionKind, Setup, normalise};

/// Who wins each graph, as `wintable col table` asks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ColWinners {
    /// The graphs.
    pub graphs: Graphs,
    /// The position on each graph.
    pub start: ColStart,
    /// Adds the game value, also as a decimal and a star.
    pub value: bool,
    /// Adds the moves of the player to move.
    pub valid_moves: bool,
    /// Adds the moves that leave the other player none.
    pub immediate_wins: bool,
    /// Adds the moves that win.
    pub winning_moves: bool,
    /// Adds the value after each valid move, and in a table of positions the two lists above.
    pub move_values: bool,
    /// Adds columns that describe the graph.
    pub features: Vec<Feature>,
    /// Adds a column of numbers for each of the family's parameters.
    pub parameters: bool,
    /// Copies these columns of an input table.
    pub keep: Vec<String>,
    /// Adds each row's part of a data set.
    pub split: Option<Split>,
    /// A row for every legal state with this many tokens, in place of the empty graph.
    pub tokens: Option<Range>,
    /// Only a sample of this many states for each graph and number of tokens.
    pub states: Option<usize>,
    /// The seed of `states`, and of a random family. By default it is the family's, or 0.
    pub seed: Option<u64>,
    /// Solves each row again, renumbered and with other settings, and fails if the answers differ.
    pub check: bool,
    /// Proves every answer and checks the proof, before its row is written.
    pub prove: bool,
    /// How to search.
    pub engine: Engine,
}

impl ColWinners {
    /// The winner of each of these graphs, and nothing more.
    pub fn new(graphs: impl Into<Graphs>) -> Self {
        Self { graphs: graphs.into(), ..Self::default() }
    }

    fn chosen_states(&self, setup: &Setup) -> Result<Option<States>> {
        match (&self.tokens, self.states) {
            (None, None) => Ok(None),
            (None, Some(_)) => refuse!("--states samples the states of --tokens: add that, as in --tokens 4"),
            (_, Some(size)) if !(1..=Sample::MAX_SIZE).contains(&size) => {
                refuse!("--states must be from 1 to {}", Sample::MAX_SIZE)
            }
            (Some(tokens), size) => {
                let sample = size.map(|size| Sample { size, seed: QuestionKind::seed(self).unwrap_or(0) });
                Ok(Some(States {
                    tokens: tokens.clone(),
                    sample,
                    notices: setup.notices().once(),
                    limits: setup.limits(),
                }))
            }
        }
    }

    fn solver(&self, memory: usize) -> Result<RowSolver> {
        let each = if self.check { memory / 2 } else { memory };
        let solver = match (self.prove, self.engine) {
            (false, engine) => RowSolver::trusting(Arc::new(Solver::new(engine, each))),
            (true, Engine::Fast) => RowSolver::proving(each),
            (true, _) => refuse!("--prove needs the fast engine: leave out --engine"),
        };
        Ok(if self.check { solver.checked(each) } else { solver })
    }

    fn seeded_graphs(&self) -> Graphs {
        let mut graphs = self.graphs.clone();
        graphs.family = graphs.family.map(|family| match self.seed {
            Some(seed) if family.drawn_with().is_some() => family.seed(seed),
            _ => family,
        });
        graphs
    }
}

impl Parameters for ColWinners {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self {
            graphs,
            start,
            value,
            valid_moves,
            immediate_wins,
            winning_moves,
            move_values,
            features,
            parameters,
            keep,
            split,
            tokens,
            states,
            seed,
            check,
            prove,
            engine,
        } = self;
        // A random family has a `seed` too, and one flag sets both. The manifest records the first, so this
        // table's comes first.
        let (family_seed, inputs): (Vec<_>, _) =
            graphs.parameters().into_iter().partition(|p| p.name == "seed");
        let own = vec![
            ValueColumns::parameter(value),
            Parameter::switch("valid-moves", valid_moves, "Add the moves of the player to move"),
            Parameter::switch(
                "immediate-wins",
                immediate_wins,
                "Add the moves that leave the other player none",
            ),
            Parameter::switch("winning-moves", winning_moves, "Add the moves that win"),
            Parameter::switch(
                "move-values",
                move_values,
                "Add the value after each valid move; for positions, with --valid-moves and --immediate-wins",
            ),
            features::parameter(features),
            Parameter::switch(
                "parameters",
                parameters,
                "Add a column of numbers for each of the family's parameters",
            ),
            keep::parameter(keep),
            split::parameter(split),
            Parameter::new(
                "tokens",
                "RANGE",
                tokens,
                "A row for every legal state with this many tokens, in place of the empty graph",
            ),
            Parameter::new(
                "states",
                "N",
                states,
                "Only a sample of N states for each graph and number of tokens",
            ),
            Parameter::new("seed", "N", seed, "The seed of --states, and of a random family [default: 0]"),
            Parameter::switch(
                "check",
                check,
                "Solve each row again, renumbered and with other settings, and fail if the answers differ",
            ),
            Parameter::switch(
                "prove",
                prove,
                "Prove every answer and check the proof, before its row is written",
            ),
            Parameter::new("engine", "ENGINE", engine, "How to search; all give the same answers"),
        ];
        [inputs, own, family_seed, start.position_parameters()].into_iter().flatten().collect()
    }
}

impl QuestionKind for ColWinners {
    fn about(&self) -> &'static About {
        &About {
            game: "col",
            name: "table",
            help: "Who wins each graph or position",
            example: "wintable col table random --n 12 --p 10..30:10 --samples 100 --summary",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "winners"
    }

    fn graphs(&self) -> Option<&Graphs> {
        Some(&self.graphs)
    }

    fn graphs_mut(&mut self) -> Option<&mut Graphs> {
        Some(&mut self.graphs)
    }

    fn seed(&self) -> Option<u64> {
        self.seed.or_else(|| self.graphs.family().and_then(Family::drawn_with))
    }

    fn job(&self, mut setup: Setup) -> Result<Job> {
        let states = self.chosen_states(&setup)?;
        let mut source = self.seeded_graphs().open(&self.start, &self.keep, setup.notices())?;
        source.shows_parameters = self.parameters;
        if states.is_some() && std::mem::replace(&mut source.position_columns.tokens, true) {
            refuse!(
                "--tokens places all the tokens, so it takes no --state, --code, --play or column `code`"
            );
        }
        if self.seed.is_some() && self.states.is_none() && !source.is_sampled {
            refuse!("--seed has nothing to draw: it goes with a random family or with --states");
        }
        let solver = self.solver(setup.budget().solver())?;
        let Self { winning_moves, move_values, valid_moves, immediate_wins, .. } = *self;
        let mut moves = MoveColumns { winning_moves, move_values, valid_moves, immediate_wins };
        let (columns, keep) = (source.position_columns, source.keep.clone());
        if columns.any() {
            setup.set_manifest_kind("states");
        }
        let Settings { target, request, replacing, .. } = &setup.settings;
        let finishes_old_work =
            |table| !replacing.restart && work_lacks_move_lists(table, request, normalise);
        if columns.any()
            && move_values
            && !setup.rows.summary
            && !target.file().is_some_and(finishes_old_work)
        {
            ["valid-moves", "immediate-wins"].into_iter().for_each(|switch| setup.imply(switch));
            (moves.valid_moves, moves.immediate_wins) = (true, true);
        }
        let values = ValueColumns { value: self.value || states.is_some(), parts: self.value };
        let mut table = graph_rows::winners(source, states, &solver);
        values.add_to(&mut table, &solver);
        moves.add_to(&mut table, &solver);
        if setup.rows.unique {
            graph_rows::drop_interval(&mut table);
        }
        features::add_columns(&mut table, &self.features);
        features::add_classes(&mut table, columns, self.split);
        keep.add_columns(&mut table, &setup.notices());
        setup.job(table)
    }
}
