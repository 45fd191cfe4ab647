//! `wintable col explain`

use std::path::{Path, PathBuf};

use serde_json::json;
use wintable_base::feed::Feed;
use wintable_base::parameters::Parameters;
use wintable_base::workers::Workers;
use wintable_base::{ErrorKind, Result, refuse};
use wintable_drawing::col::diagram::{Diagram, Sheet};
use wintable_explain::{Idea, explain, paragraph};
use wintable_graph::Family;
use wintable_store::{Contents, Output, Target};

use super::flags::Flags;
use super::graphs::GraphArgs;
use super::terminal::TimedResources;
use super::{Action, Ending, print, print_regardless};
use crate::library::theorems::prove;
use crate::request::{Caller, ColStart, Graphs};

/// The most graphs in one picture.
const MOST_DRAWN: usize = 100;
const TIKZ: Contents = Contents { subject: "TikZ is written as", endings: &[".tex", ".tikz"], aliases: &[] };

/// Say why the winner wins, by a short reason that the checker has verified
///
/// With a range that has no end, such as `--n 3..`, it gives the idea of the family's theorem.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  wintable col explain star --n 7
  wintable col explain cycle --n 8 --svg cycle.svg")]
#[command(mut_arg("timeout", |flag| flag.help("The time for each position or theorem")))]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// List up to N moves of the loser in a row, and only then leave the rest to search [default: 1, or 2 if
    /// that is short]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    depth: Option<u16>,
    /// Write a JSON object on a line, for scripts
    #[arg(long, global = true)]
    json: bool,
    /// Also draw the reason into FILE
    #[arg(long, global = true, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also draw the reason into FILE, for LaTeX
    #[arg(long, global = true, value_name = "FILE")]
    tikz: Option<PathBuf>,
    #[command(flatten)]
    start: Flags<ColStart>,
    #[command(flatten)]
    resources: Flags<TimedResources>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        match self.graphs.open_family() {
            Some(family) => self.explain_theorems(family, caller),
            None => self.explain_positions(caller),
        }
    }
}

impl Args {
    fn explain_positions(&self, caller: &Caller) -> Result<Ending> {
        let (resources, mut graphs) = (self.resources.0, Graphs::clone(&self.graphs));
        let budget = resources.budget()?.with_reader().with_large_items();
        graphs.read_within(&budget);
        let source = graphs.open(&self.start, &[], caller.notices())?;
        let (pictures, mut entries) = (self.open_pictures(&source.files)?, source.entries);
        if !pictures.is_empty() {
            let first: Vec<_> = entries.take(MOST_DRAWN + 1).collect();
            if first.len() > MOST_DRAWN {
                refuse!("a picture holds at most {MOST_DRAWN} graphs");
            }
            entries = Feed::singly(first.into_iter());
        }
        let (mut sheet, mut ending, mut count) = (Sheet::default(), Ending::Done, 0);
        Workers::new(budget.threads).run(|workers| -> Result<()> {
            for entry in entries {
                let mut entry = entry?;
                if entry.is_large() {
                    budget.limit_threads_for_large_items(workers, &caller.notices());
                }
                let (title, depth) = (entry.title(), self.depth.map(usize::from));
                let explanation = match explain(
                    &entry.position(),
                    depth,
                    budget.solver(),
                    workers,
                    resources.timeout,
                ) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {
                        caller
                            .console
                            .tell(format_args!("{title} ran out of time; a longer --timeout may explain it"));
                        ending = Ending::Incomplete;
                        if self.json {
                            let (graph, to_move) = (entry.graph().to_graph6(), entry.position().to_move());
                            let unknown =
                                json!({"graph": graph, "winner": null, "to_move": to_move, "reason": null});
                            self.show(format!("{unknown}\n"))?;
                        }
                        continue;
                    }
                    explanation => explanation.map_err(|error| error.at(&title))?,
                };
                self.show(match self.json {
                    true => explanation.json() + "\n",
                    false => format!("{}{title}: {explanation}", if count == 0 { "" } else { "\n" }),
                })?;
                count += 1;
                if !pictures.is_empty() {
                    sheet.add([Diagram::words(&title, 480.0)], 1.0);
                    sheet.append(explanation.sheet());
                }
            }
            Ok(())
        })??;
        draw(pictures, &sheet, count > 0 && ending == Ending::Done, caller).map(|()| ending)
    }

    fn explain_theorems(&self, family: &Family, caller: &Caller) -> Result<Ending> {
        let mut start = ColStart::clone(&self.start);
        let start = start.parameters().into_iter().map(|flag| (flag.name, flag.slot.spell().is_some()));
        if let Some((flag, _)) =
            start.chain([("depth", self.depth.is_some())]).find(|&(_, is_given)| is_given)
        {
            refuse!("a theorem is about all the empty graphs: leave out --{flag}, or give the range an end");
        }
        let pictures = self.open_pictures(&[])?;
        let proof = prove(family, self.resources.0)?;
        for (theorem, ideas) in proof.ideas()? {
            self.show(if self.json {
                let classes = Vec::from_iter(ideas.iter().flat_map(Idea::classes_json));
                format!("{}\n", json!({"theorem": theorem.to_string(), "classes": classes}))
            } else {
                let mut words = Vec::from_iter(ideas.iter().map(|idea| paragraph(&idea.words())));
                words.dedup();
                format!("{theorem}.\n{}", words.concat())
            })?;
        }
        let sheet = if pictures.is_empty() { Sheet::default() } else { proof.sheet()? };
        draw(pictures, &sheet, proof.is_complete(), caller)?;
        Ok(if proof.is_complete() { Ending::Done } else { Ending::Incomplete })
    }

    /// A reader who has left must not end the work on a picture.
    fn show(&self, text: String) -> Result<()> {
        if self.svg.is_some() || self.tikz.is_some() { print_regardless(text) } else { print(text) }
    }

    /// They are opened before any solving, so that a file that cannot be written wastes no time.
    fn open_pictures(&self, inputs: &[PathBuf]) -> Result<Vec<PictureFile>> {
        let svg: Writer = |sheet| sheet.picture().document("Why the winner wins Col");
        let kinds = [(&self.svg, Contents::PICTURE, svg), (&self.tikz, TIKZ, Sheet::tikz)];
        if self.svg.is_some() && self.svg == self.tikz {
            refuse!("--svg and --tikz name the same file: change one of them");
        }
        let open = |path: &Path, contents: Contents, write| {
            let target = Target::new(Some(path))?;
            target.refuse_to_replace(inputs)?;
            contents.check_name(path)?;
            Ok(PictureFile { output: Output::create(target.clone())?.ignoring_closed_pipe(), target, write })
        };
        kinds
            .into_iter()
            .filter_map(|(path, contents, write)| Some(open(path.as_ref()?, contents, write)))
            .collect()
    }
}

type Writer = fn(&Sheet) -> String;

struct PictureFile {
    target: Target,
    output: Output,
    write: Writer,
}

/// A picture that is not `whole` replaces no earlier one.
fn draw(files: Vec<PictureFile>, sheet: &Sheet, is_whole: bool, caller: &Caller) -> Result<()> {
    for PictureFile { target, mut output, write } in files {
        if !is_whole && target.file().is_some_and(Path::exists) {
            let name = target.path().display();
            caller.console.tell(format_args!("not all is explained, so {name} stays as it is"));
        } else {
            output.put(write(sheet).as_bytes())?;
            output.finish()?;
        }
    }
    Ok(())
}
