//! One position on many machines, in rounds of jobs that share nothing but a folder.
//!
//! The folder holds a *plan*. Each job reads it and writes a *report*, and joining the reports gives the
//! next plan. A report states only what is true of the game, so a missing or repeated one changes no answer.

mod job;
mod plan;
mod schedule;
mod tree;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::division::Divisible;
use wintable_base::workers::Context;
use wintable_base::{Error, Result, refuse};
use wintable_store::{Identity, Normaliser, RequestRecord, SearchHead};

pub use self::plan::Pace;
use self::plan::{Plan, Round, read_history};
use self::tree::{Tree, read_findings};
use crate::Console;

const PLAN: &str = "plan";
/// It covers the words of plans and reports.
const VERSION: &str = "rounds 1";

/// Runs a task on a solver of the position, whose searches end after this time.
pub type WithSolver<'a> = dyn Fn(&RequestRecord, Duration, &mut dyn FnMut(&mut dyn Divisible, &Context) -> Result<()>) -> Result<()>
    + 'a;

/// The folder of a divided search.
pub struct Rounds<'a> {
    pub folder: &'a Path,
    pub console: &'a Console,
    pub normalise: Normaliser,
}

/// Where a divided search stands after [`Rounds::join`].
pub enum Joined {
    NextRound {
        jobs: usize,
    },
    /// The `position` is the one that [`Rounds::begin`] was given.
    Finished {
        position: RequestRecord,
        answer: String,
    },
}

fn head_of(position: &RequestRecord, solver: &dyn Divisible) -> SearchHead {
    let identity = Identity { request: position.clone(), shard: None, inputs: Vec::new() };
    SearchHead { solvers: vec![VERSION.to_owned(), solver.version().to_owned()], identity }
}

impl Rounds<'_> {
    /// Plans the first round, or gives a search that was begun earlier a new pace.
    pub fn begin(&self, position: &RequestRecord, solver: &mut dyn Divisible, pace: Pace) -> Result<()> {
        let head = head_of(position, solver);
        if self.folder.join(PLAN).exists() {
            let (saved, mut plan) = self.read_plan()?;
            if saved.identity.difference(&head.identity, self.normalise, false).is_some() {
                refuse!("{} holds the work on another position: name another folder", self.folder.display());
            }
            saved.require(&head, self.normalise).map_err(|why| self.unusable(why))?;
            self.console.tell(format_args!(
                "resuming {} in round {}",
                self.folder.display(),
                plan.round.number
            ));
            if std::mem::replace(&mut plan.round.pace, pace) == pace {
                return Ok(());
            }
            self.take_in_reports(&saved, &mut plan);
            return self.plan_next_round(&saved, &mut plan);
        }
        let mut names =
            fs::read_dir(self.folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        if names.any(|name| !name.as_encoded_bytes().starts_with(b".")) {
            refuse!("{} holds other files: name a new folder", self.folder.display());
        }
        let (roots, last) = solver.winners()?;
        fs::create_dir_all(self.folder).map_err(|cause| Error::writing(self.folder.display(), cause))?;
        let answers = roots.iter().map(|root| root.0).chain([last]).map(str::to_owned).collect();
        let tree = Tree { roots: roots.into_iter().map(|root| root.1).collect(), ..Tree::default() };
        let (assignments, move_history) = Default::default();
        let round =
            Round { number: 0, pace, profile: solver.profile(), least_work: 0, assignments, move_history };
        self.plan_next_round(&head, &mut Plan { round, facts: Vec::new(), tree, answers })
    }

    /// Does one job of the present round, unless it is done.
    pub fn work(&self, index: usize, with_solver: &WithSolver) -> Result<()> {
        let (head, mut body) = self.open_plan()?;
        let mut words = WordReader::new(&mut body);
        let round = Round::read(&mut words).map_err(|why| self.unusable(why))?;
        if index >= round.pace.jobs {
            refuse!(
                "there is no job {index}: the jobs of {} are 0 to {}",
                self.folder.display(),
                round.pace.jobs - 1
            );
        }
        let path = self.report_path(&round, index);
        let Some(tasks) = round.assignments.get(index).filter(|_| head.open(&path, self.normalise).is_err())
        else {
            return Ok(());
        };
        with_solver(&head.identity.request, round.time(), &mut |solver, context| {
            let wanted = head_of(&head.identity.request, solver);
            head.require(&wanted, self.normalise)
                .and_then(|()| job::prepare(solver, &round, &mut words))
                .map_err(|why| self.unusable(why))?;
            let findings = job::search(solver, tasks, context)?;
            write(&head, &path, |words| job::report(solver, (&round, index), &findings, words))
        })
    }

    /// Ends the round and plans the next, if any of its jobs has reported.
    pub fn join(&self) -> Result<Joined> {
        let (head, mut plan) = self.read_plan()?;
        let (jobs, reports) = (plan.round.assignments.len(), self.take_in_reports(&head, &mut plan));
        if reports > 0 {
            if reports < jobs {
                self.console.tell(format_args!(
                    "jobs without a report: {}; their questions stay open",
                    jobs - reports
                ));
            }
            self.plan_next_round(&head, &mut plan)?;
        }
        let Plan { round, tree, answers, .. } = &plan;
        if let Some(index) = tree.verdict() {
            return Ok(Joined::Finished { position: head.identity.request, answer: answers[index].clone() });
        }
        let (jobs, questions) =
            (round.assignments.len(), round.assignments.iter().map(Vec::len).sum::<usize>());
        let (name, number) = (self.folder.display(), round.number);
        self.console.tell(format_args!("{name}: round {number} has {questions} questions for {jobs} jobs"));
        Ok(Joined::NextRound { jobs })
    }

    /// Returns how many there were.
    fn take_in_reports(&self, head: &SearchHead, plan: &mut Plan) -> usize {
        let (mut reports, mut sums, mut histories) = (0, Vec::new(), 0);
        for index in 0..plan.round.assignments.len() {
            let path = self.report_path(&plan.round, index);
            let mut take_in = || {
                let mut body = head.open(&path, self.normalise)?;
                let mut words = WordReader::new(&mut body);
                let findings = read_findings(&mut words, plan.round.profile.question_words)?;
                let (move_history, mut facts) = (read_history(&mut words)?, Vec::new());
                plan.round.read_facts(&mut words, &mut facts, usize::MAX)?;
                findings.into_iter().for_each(|(question, formula)| plan.tree.add(question, formula));
                plan.facts.append(&mut facts);
                io::Result::Ok(move_history)
            };
            match take_in() {
                Ok(move_history) => {
                    sums.resize(sums.len().max(move_history.len()), 0);
                    sums.iter_mut().zip(&move_history).for_each(|(sum, &score)| *sum += i32::from(score));
                    (reports, histories) = (reports + 1, histories + i32::from(!move_history.is_empty()));
                    plan.thin_facts(2);
                }
                Err(why) if why.kind() == io::ErrorKind::NotFound => {}
                Err(why) => self.console.tell(format_args!("leaving out {}: {why}", path.display())),
            }
        }
        if histories > 0 {
            plan.round.move_history = sums.into_iter().map(|sum| (sum / histories) as i16).collect();
        }
        reports
    }

    fn plan_next_round(&self, head: &SearchHead, plan: &mut Plan) -> Result<()> {
        plan.round.number += 1;
        plan.round.expect_facts();
        plan.thin_facts(1);
        plan.tree.simplify();
        plan.round.assignments = match plan.tree.verdict() {
            None => schedule::assign(
                &plan.tree,
                plan.round.pace.jobs,
                plan.round.nodes_per_job(),
                plan.round.profile.first_percent,
            ),
            Some(_) => {
                (plan.facts, plan.round.move_history) = Default::default();
                Vec::new()
            }
        };
        write(head, &self.folder.join(PLAN), |words| plan.write(words))?;
        for entry in fs::read_dir(self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().display().to_string();
            let numbers = name.strip_prefix("round-").and_then(|rest| rest.split_once("-job-"));
            let round = numbers
                .filter(|(_, job)| job.parse::<usize>().is_ok())
                .and_then(|(round, _)| round.parse().ok());
            if round.is_some_and(|round: u64| round < plan.round.number) {
                // What cannot be removed does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    fn report_path(&self, round: &Round, index: usize) -> PathBuf {
        self.folder.join(format!("round-{}-job-{index}", round.number))
    }

    fn open_plan(&self) -> Result<(SearchHead, impl Read + use<>)> {
        match SearchHead::read(&self.folder.join(PLAN)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                refuse!("{} has no plan: `col divide` or `connect4 divide` writes one", self.folder.display())
            }
            Ok((head, _)) if head.solvers.first().is_none_or(|version| version != VERSION) => {
                Err(self.unusable(io::Error::other("it is from another version of wintable")))
            }
            opened => opened.map_err(|why| self.unusable(why)),
        }
    }

    fn read_plan(&self) -> Result<(SearchHead, Plan)> {
        let (head, mut body) = self.open_plan()?;
        Ok((head, Plan::read(&mut WordReader::new(&mut body)).map_err(|why| self.unusable(why))?))
    }

    fn unusable(&self, why: io::Error) -> Error {
        Error::reading(self.folder.join(PLAN).display(), why)
    }
}

fn write(head: &SearchHead, path: &Path, body: impl FnOnce(&mut WordWriter) -> io::Result<()>) -> Result<()> {
    let written = head.write_shared(path, |bytes| {
        let mut words = WordWriter::new(bytes);
        body(&mut words).and_then(|()| words.finish())
    });
    written.map_err(|cause| Error::writing(path.display(), cause))
}
