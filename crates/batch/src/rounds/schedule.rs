//! Which questions the next round asks, and of which job. This decides how long a search takes, never its result.
//!
//! One process tries a move only once those before it have failed. A round cannot wait for that, so it
//! asks the questions that are likeliest to be needed.

use rustc_hash::FxHashMap;
use wintable_base::division::{Formula, Question};

use super::tree::Tree;

/// The parts of a formula stand for a position's moves. From the second on, each is this much less likely than
/// the one before to be the first that wins.
const DECAY: f64 = 0.4;
/// No guess is surer than this.
const SUREST: f64 = 0.995;
/// Tasks are given out in two tiers: those at least this likely to be needed, as a share of the likeliest. Less
/// likely ones would shorten a search by little, and add much to its CPU time.
const TIERS: [f64; 2] = [0.55, 0.3];
/// The least load that a task counts as, the least that is worth a job, and the most that a job is dealt.
/// A load of 1 takes all of a job's time.
const LEAST_TASK: f64 = 1.0 / 128.0;
const LEAST_JOB: f64 = 0.3;
const MOST_JOB: f64 = 8.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Task {
    pub question: Question,
    pub likely: bool,
    /// Once a task's answer is no, the others of its group are not needed.
    pub group: u64,
}

struct Node<'a> {
    /// The chance that it holds.
    chance: f64,
    /// The chance that its answer will be needed.
    need: f64,
    /// Indexes into the list of nodes, where each comes before this one.
    parts: Vec<usize>,
    /// The question, if it is yet to be searched, and the guess of its answer.
    leaf: Option<(&'a Question, bool)>,
    /// Of the nodes that it is a part of, the one that needs it most.
    parent: usize,
    /// The work of its costliest part that is already answered.
    work: u8,
}

struct Estimates<'a> {
    tree: &'a Tree,
    nodes: Vec<Node<'a>>,
    places: FxHashMap<&'a Question, usize>,
    /// The chance that, if some part fails, the first does.
    first: f64,
}

impl<'a> Estimates<'a> {
    /// Adds a node for `formula`, which holds with chance `prior` as far as its place tells.
    fn add(&mut self, formula: &'a Formula, prior: f64) -> usize {
        let (chance, parts, leaf) = match formula {
            Formula::Settled { holds, .. } => (f64::from(u8::from(*holds)), Vec::new(), None),
            Formula::Open { question, likely, percent } => {
                if let Some(&place) = self.places.get(question) {
                    return place;
                }
                if let Some(inner) = self.tree.unfolded.get(question) {
                    let place = self.add(inner, (f64::from(*percent) / 100.0).clamp(1.0 - SUREST, SUREST));
                    self.places.insert(question, place);
                    return place;
                }
                self.places.insert(question, self.nodes.len());
                (prior, Vec::new(), Some((question, *likely)))
            }
            Formula::NotAll(parts) => {
                // If some part fails, these are the chances of each to be the first that does.
                let first = self.first;
                let share = |rank: usize| match rank {
                    0 => first,
                    _ => (1.0 - first) * (1.0 - DECAY) * DECAY.powi(rank as i32 - 1),
                };
                let (scale, mut left) = (prior / (0..parts.len()).map(share).sum::<f64>(), 1.0);
                let places = parts.iter().enumerate().map(|(rank, part)| {
                    let fails = (scale * share(rank) / left).clamp(0.0, 1.0);
                    left = (left - scale * share(rank)).max(f64::EPSILON);
                    self.add(part, 1.0 - fails)
                });
                let places: Vec<_> = places.collect();
                (1.0 - places.iter().map(|&place| self.nodes[place].chance).product::<f64>(), places, None)
            }
        };
        let own_work =
            |formula: &Formula| if let Formula::Settled { work, .. } = formula { *work } else { 0 };
        let work = match formula {
            Formula::NotAll(parts) => parts.iter().map(own_work).max().unwrap_or(0),
            _ => 0,
        };
        self.nodes.push(Node { chance, need: 0.0, parts, leaf, parent: 0, work });
        self.nodes.len() - 1
    }

    /// Sets each node's `need`. A part is needed if its parent is, and if none of the parts that are likelier
    /// to fail does so.
    fn spread_need(&mut self, roots: &[usize]) {
        // Each root implies the next, so one is needed if the next holds and the one before does not.
        for (index, &root) in roots.iter().enumerate() {
            let chance = |root: &usize| self.nodes[*root].chance.clamp(0.01, 0.99);
            let (before, next) =
                (roots[..index].last().map_or(0.0, chance), roots.get(index + 1).map_or(1.0, chance));
            self.nodes[root].need = (1.0 - before) * next;
        }
        for parent in (0..self.nodes.len()).rev() {
            let (mut parts, mut need) =
                (std::mem::take(&mut self.nodes[parent].parts), self.nodes[parent].need);
            parts.sort_by(|&a, &b| self.nodes[a].chance.total_cmp(&self.nodes[b].chance));
            for part in parts {
                let part = &mut self.nodes[part];
                if need >= part.need {
                    (part.need, part.parent) = (need, parent);
                }
                need *= part.chance;
            }
        }
    }
}

/// The tasks of up to `jobs` jobs, each job's most needed first. A job has time for about `nodes`.
pub(super) fn assign(tree: &Tree, jobs: usize, nodes: f64, first_percent: u8) -> Vec<Vec<Task>> {
    let first = f64::from(first_percent) / 100.0;
    let mut estimates = Estimates { tree, nodes: Vec::new(), places: FxHashMap::default(), first };
    let roots: Vec<_> = tree.roots.iter().map(|root| estimates.add(root, 0.5)).collect();
    estimates.spread_need(&roots);
    let leaves = estimates.nodes.iter().filter_map(|node| Some((node, node.leaf?)));
    let most = leaves.clone().map(|(node, _)| node.need).fold(0.0, f64::max);
    // A task is taken to cost what its costliest settled neighbour did. With none, it may take a whole job.
    let load = |node: &Node| match estimates.nodes[node.parent].work {
        0 => 1.0,
        work => (f64::from(work - 1).exp2() / nodes).clamp(LEAST_TASK, 1.0),
    };
    let (mut assignments, mut turn, mut upper) = (vec![(0.0, Vec::new()); jobs], 0, f64::INFINITY);
    for lower in TIERS.map(|tier| tier * most) {
        let tasks = leaves.clone().filter(|(node, _)| (lower..upper).contains(&node.need));
        let share = (tasks.clone().map(|(node, _)| load(node)).sum::<f64>() / jobs as f64).max(LEAST_JOB);
        // Neighbours in the tree go to one job, whose memo then serves them all.
        let mut dealt = 0.0;
        for (node, (question, likely)) in tasks {
            let (held, tasks_of_job) = &mut assignments[(turn + (dealt / share) as usize) % jobs];
            if *held < MOST_JOB {
                *held += load(node);
                tasks_of_job.push(Task { question: question.clone(), likely, group: node.parent as u64 });
            }
            dealt += load(node).min(share);
        }
        (upper, turn) = (lower, turn + (dealt / share).ceil() as usize);
    }
    assignments
        .into_iter()
        .map(|(_, tasks_of_job)| tasks_of_job)
        .filter(|tasks_of_job| !tasks_of_job.is_empty())
        .collect()
}
