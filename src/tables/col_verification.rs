//! `col verify`: whether a strategy wins against every line of the other player.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use wintable_base::feed::Feed;
use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::workers::lock;
use wintable_base::{Result, refuse};
use wintable_batch::Job;
use wintable_col::solver::{Engine, Solver};
use wintable_col::strategy::Strategy;
use wintable_report::VertexNames;
use wintable_rows::col::answers::ValueColumns;
use wintable_rows::col::certifier::Certifier;
use wintable_rows::col::features::{self, Feature};
use wintable_rows::col::verification::Verification;
use wintable_rows::col::{Follower, GraphSource, PositionColumns, RowSolver};
use wintable_rows::keep;
use wintable_rows::split::{self, Split};
use wintable_store::{Contents, Target, resolved, with_suffix};

use crate::request::{About, ColStart, Graphs, QuestionKind, Setup};

/// Whether a strategy wins against every line of the other player, as `wintable col verify` asks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ColVerification {
    /// The graphs.
    pub graphs: Graphs,
    strategy: Option<Strategy>,
    /// Who follows the strategy.
    pub player: Follower,
    /// Tries only the moves that `random` draws with this seed, and not every move that it could draw.
    pub play_seed: Option<u64>,
    /// With the strategy `perfect`: the file for the winner's whole strategy on each graph.
    pub certificate: Option<PathBuf>,
    /// Where the game starts on each graph.
    pub start: ColStart,
    /// Adds the game value of the start, also as a decimal and a star.
    pub value: bool,
    /// Proves the winner and the value, and checks the proof, before the row is written.
    pub prove: bool,
    /// Adds columns that describe the graph.
    pub features: Vec<Feature>,
    /// Adds a column of numbers for each of the family's parameters.
    pub parameters: bool,
    /// Copies these columns of an input table.
    pub keep: Vec<String>,
    /// Adds each row's part of a data set.
    pub split: Option<Split>,
}

impl ColVerification {
    /// Whether `strategy` holds for P2 on each of these graphs.
    pub fn new(graphs: impl Into<Graphs>, strategy: Strategy) -> Self {
        Self { graphs: graphs.into(), strategy: Some(strategy), ..Self::default() }
    }

    fn open(&self, setup: &Setup) -> Result<GraphSource> {
        let mut source = self.graphs.open(&self.start, &self.keep, setup.notices())?;
        source.shows_parameters = self.parameters;
        let PositionColumns { tints, to_move, .. } = source.position_columns;
        // A start that a game reaches needs no columns: its moves begin the counterexample.
        if !(tints || to_move || source.input_columns.any()) {
            source.position_columns = PositionColumns::default();
        }
        Ok(source)
    }

    fn certifier(
        &self,
        path: &Path,
        source: &GraphSource,
        memory_bytes: usize,
        setup: &Setup,
    ) -> Result<Certifier> {
        let output = setup.settings.target.path().to_owned();
        let is_taken = |taken: &PathBuf| resolved(taken) == resolved(path);
        let target = Target::new(Some(path))?;
        if self.strategy != Some(Strategy::Perfect) {
            refuse!("--certificate writes the winner's perfect play: use --strategy perfect");
        } else if setup.rows.first.is_some() {
            refuse!(
                "--certificate covers every graph, so it cannot go with --first: give that graph with --graph6"
            );
        } else if target.path() == output || [with_suffix(&output, ".json"), output].iter().any(is_taken) {
            refuse!("--certificate {} is where the table goes: name another file", path.display());
        }
        target.refuse_to_replace(&source.files)?;
        Contents::CERTIFICATES.check_name(path)?;
        let solver = Solver::new(Engine::Fast, memory_bytes);
        Ok(Certifier {
            target,
            solver,
            memory_bytes: certificate_bytes(setup),
            limits: setup.limits(),
            notices: setup.notices(),
            restart: setup.settings.replacing.restart,
        })
    }
}

impl Parameters for ColVerification {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self {
            graphs,
            strategy,
            player,
            play_seed,
            certificate,
            start,
            value,
            prove,
            features,
            parameters,
            keep,
            split,
        } = self;
        let own = vec![
            Parameter::new("strategy", "NAME", strategy, "successor, leaves, nearest, pairing, heuristic:D, perfect or random"),
            Parameter::new("player", "P1|P2|winner", player, "Who follows it; `winner` is whoever wins with perfect play"),
            Parameter::new("play-seed", "N", play_seed, "Try only the moves that `random` draws with this seed [default: every move that it could draw]"),
            Parameter::new("certificate", "FILE", certificate, "With `--strategy perfect`: write the winner's whole strategy on each graph, for others to check").output(),
        ];
        [
            graphs.parameters(),
            own,
            start.parameters(),
            vec![
                ValueColumns::parameter(value),
                Parameter::switch("prove", prove, "Prove the winner and the value, and check the proof"),
                features::parameter(features),
                Parameter::switch(
                    "parameters",
                    parameters,
                    "Add a column of numbers for each of the family's parameters",
                ),
                keep::parameter(keep),
                split::parameter(split),
            ],
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl QuestionKind for ColVerification {
    fn about(&self) -> &'static About {
        &About {
            game: "col",
            name: "verify",
            help: "Whether a strategy wins against every line of the other player",
            example: "wintable col verify cycle --n 3..16 --strategy successor",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "verification"
    }

    fn graphs(&self) -> Option<&Graphs> {
        Some(&self.graphs)
    }

    fn graphs_mut(&mut self) -> Option<&mut Graphs> {
        Some(&mut self.graphs)
    }

    fn job(&self, mut setup: Setup) -> Result<Job> {
        let Some(strategy) = self.strategy else {
            refuse!(
                "--strategy is missing: use successor, leaves, nearest, pairing, heuristic:D, perfect or random"
            );
        };
        let budget = setup.budget();
        let solver_bytes = budget.solver() / 4;
        let (mut source, mut search_bytes) = (self.open(&setup)?, solver_bytes);
        let (columns, keep) = (source.position_columns, source.keep.clone());
        if columns.any() {
            setup.set_manifest_kind("state_verification");
        }
        let (mut memo_bytes, mut finish_certificates) = (budget.solver() - solver_bytes, None);
        if let Some(path) = &self.certificate {
            memo_bytes -= certificate_bytes(&setup);
            search_bytes /= 2;
            let (certified, finish) =
                self.certifier(path, &source, solver_bytes / 2, &setup)?.attach(source)?;
            (source, finish_certificates) = (certified, Some(finish));
        }
        let names = self.graphs.family().is_none().then(|| note_names(&mut source));
        let each = if self.prove { search_bytes / 2 } else { search_bytes };
        let solver = Arc::new(Solver::new(Engine::Fast, each));
        let verification = Verification {
            strategy,
            seed: self.play_seed,
            player: self.player,
            row_solver: if self.prove {
                RowSolver::proving(each)
            } else {
                RowSolver::trusting(Arc::clone(&solver))
            },
            solver,
            memo_bytes: memo_bytes / budget.threads,
        };
        let mut table = verification.table(source, ValueColumns::all_if(self.value));
        table.side_files.extend(self.certificate.clone());
        table.finish_side_files = finish_certificates;
        if let Some(names) = names {
            table.notes = Some(Box::new(move || lock(&names).to_notes()));
        }
        features::add_columns(&mut table, &self.features);
        features::add_classes(&mut table, columns, self.split);
        keep.add_columns(&mut table, &setup.notices());
        setup.job(table)
    }
}

/// For the certificate that is being built: half of the solvers' memory, or what the largest takes.
fn certificate_bytes(setup: &Setup) -> usize {
    (setup.budget().solver() / 2).min(96 << 20)
}

/// Collects the names as the graphs are read. Every run reads all, so a shard or a resumed run has the same.
fn note_names(source: &mut GraphSource) -> Arc<Mutex<VertexNames>> {
    let names = Arc::<Mutex<VertexNames>>::default();
    let (noted, entries) =
        (Arc::clone(&names), std::mem::replace(&mut source.entries, Feed::singly(std::iter::empty())));
    source.entries = entries.map_items(move |id, entry| {
        // Graphs with names come in no lot, and so in order.
        if let Some(graph) = entry.built().filter(|graph| graph.names().is_some()) {
            lock(&noted).add(id, graph);
        }
        Ok(entry)
    });
    names
}
