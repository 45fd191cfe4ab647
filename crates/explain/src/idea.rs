//! The idea of a theorem: the classes of pieces that its proof rests on, with what each is worth.

use serde_json::{Value as Json, json};
use wintable_base::{Error, Result};
use wintable_drawing::col::Plan;
use wintable_drawing::col::diagram::{Diagram, Line, Look, Sheet};
use wintable_graph::families::{Sequence, Shape};
use wintable_graph::{Graph, Strip};

use crate::checker;
use crate::skim::{self, Class};

/// The classes of one strip. Each is a position, and all that arise as the runs of equal units in it grow.
#[derive(Clone, Debug)]
pub struct Idea {
    strip: Strip,
    /// Those of whole graphs come first, and then the smallest.
    classes: Vec<Class>,
}

impl Idea {
    /// Has the checker verify a proof file, and gives the idea of each of its theorems that has classes.
    pub fn all_in(proof: &[u8]) -> Result<Vec<Self>> {
        checker::check(proof).map_err(|cause| Error::failure(format!("the proof is rejected at {cause}")))?;
        let theorems =
            skim::theorems(proof).ok_or_else(|| Error::failure("the proof's classes cannot be read"))?;
        let idea = |(strip, mut classes): (Strip, Vec<Class>)| {
            classes.sort_by_cached_key(|class| {
                let size = class.mine.len() + class.theirs.len();
                let is_part = size < 2 * strip.vertex_count(class.length);
                (
                    is_part,
                    size,
                    class.length,
                    class.mine.clone(),
                    class.theirs.clone(),
                    class.least.to_string(),
                )
            });
            classes.dedup();
            let all = classes.clone();
            let is_within = |class: &Class, other: &Class| {
                class.step != other.step
                    && class.step.is_multiple_of(other.step)
                    && *other == Class { step: other.step, ..class.clone() }
            };
            classes.retain(|class| !all.iter().any(|other| is_within(class, other)));
            (!classes.is_empty()).then_some(Self { strip, classes })
        };
        Ok(theorems.into_iter().filter_map(idea).collect())
    }

    /// Whether it is about members of `sequence`.
    pub fn is_about(&self, sequence: &Sequence) -> bool {
        // Four units show every kind of edge.
        sequence
            .runs
            .iter()
            .any(|run| run.strip.width() == self.strip.width() && run.strip.graph(4) == self.strip.graph(4))
    }

    /// How the proof goes, in a few sentences.
    pub fn words(&self) -> String {
        let pieces = self.classes.iter().filter(|class| class.pairing.is_none()).count();
        let pairing = "P2 answers each move with its image under a pairing";
        let opening = match pieces {
            0 => return format!("{pairing}, which works in the same way as the graph grows."),
            _ if pieces < self.classes.len() => format!("At some lengths, {pairing}. At the others, the"),
            _ => "The".to_owned(),
        };
        format!(
            "{opening} proof rests on {pieces} class{} of pieces. Each is worth at least its value to the winner, \
             however long it grows. For whatever the loser does in such a piece, the winner can leave smaller \
             pieces that add up to enough. Those are short, or in these classes.",
            if pieces == 1 { "" } else { "es" }
        )
    }

    /// Each class: its shortest piece, by the vertices that the winner and the loser may take, and how it grows.
    pub fn classes_json(&self) -> Vec<Json> {
        let class = |Class { length, mine, theirs, least, step, runs, pairing }: &Class| {
            json!({
                "graph": self.strip.graph(*length).to_graph6(),
                "open_to_winner": mine,
                "open_to_loser": theirs,
                "at_least": least.to_string(),
                "runs": Vec::from_iter(runs.iter().map(|run| [run.start, run.end - 1])),
                "step": step,
                "image": pairing,
            })
        };
        self.classes.iter().map(class).collect()
    }

    /// The first classes, each with its value, above a key.
    pub fn sheet(&self, most_classes: usize) -> Sheet {
        let (mut sheet, shown) = (Sheet::default(), &self.classes[..most_classes.min(self.classes.len())]);
        sheet.add(shown.iter().map(|class| self.diagram(class)), if shown.len() > 6 { 0.8 } else { 0.9 });
        let (count, is_paired) = (self.classes.len(), |class: &Class| class.pairing.is_some());
        let notes = [
            (shown.len() < count).then(|| format!("These are the first {} of {count} classes.", shown.len())),
            Some("A shaded run of units may be longer by any multiple of the step.".to_owned()),
            shown.iter().any(is_paired).then(|| "P2 answers along the arrows.".to_owned()),
            (!shown.iter().all(is_paired)).then(|| "Values are for the winner.".to_owned()),
        ];
        sheet.add([Diagram::words(&Vec::from_iter(notes.into_iter().flatten()).join(" "), 480.0)], 0.9);
        if shown.iter().any(|class| class.mine != class.theirs) {
            let sides = [(true, "only the winner"), (false, "only the loser")];
            let sides =
                sides.map(|(is_winner, meaning)| Diagram::key(Look::Side { is_winner }, None, meaning));
            sheet.add([Diagram::key(Look::Free, None, "open to both")].into_iter().chain(sides), 0.8);
        }
        sheet
    }

    fn diagram(&self, class: &Class) -> Diagram {
        let Class { length, mine, theirs, least, step, runs, pairing } = class;
        let (member, width) = (self.strip.graph(*length), self.strip.width());
        let access = |v: usize| [mine, theirs].map(|open| open.binary_search(&v).is_ok());
        let binds = |&(u, v): &(usize, usize)| access(u).into_iter().zip(access(v)).any(|(a, b)| a && b);
        let graph =
            Graph::from_edges(member.vertex_count(), member.edges().filter(binds)).expect("it is a subgraph");
        // A ring that has been cut open is drawn straight.
        let is_ring = graph.edges().any(|(u, v)| v < length * width && v / width > u / width + 1);
        let graph = graph.with_shape(Shape::Strip { width: width as u16, length: *length as u16, is_ring });
        let plan = if pairing.is_some() { Plan::new(&graph) } else { Plan::tight(&graph) };
        let (mut diagram, is_live) = (Diagram::default(), |&v: &usize| access(v) != [false; 2]);
        diagram.edges(&plan, &graph, |_, _| Some(Line::Plain));
        for v in (0..graph.vertex_count()).filter(is_live) {
            let look =
                if access(v) == [true; 2] { Look::Free } else { Look::Side { is_winner: access(v)[0] } };
            diagram.vertex(&plan, v, look, "");
        }
        for run in runs {
            diagram.shade(
                &plan,
                &graph,
                &Vec::from_iter((run.start * width..run.end * width).filter(is_live)),
                |_, _| true,
            );
        }
        if let Some(images) = pairing {
            diagram.arrows(&plan, &Vec::from_iter(images.iter().copied().enumerate()));
        }
        diagram.caption(&match pairing {
            Some(_) => format!("Paired; step {step}"),
            None => format!("At least {least}; step {step}"),
        });
        diagram
    }
}
