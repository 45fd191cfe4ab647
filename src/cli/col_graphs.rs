//! `col graphs`: the graphs of a request, in a format that other tools read.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};

use wintable_base::parameters::{Choice, Parameter, Parameters, Value};
use wintable_base::{Result, refuse};
use wintable_batch::{PipeEndDelay, Status};
use wintable_drawing::col::tikz;
use wintable_input::graphs::OutputFormat;
use wintable_input::text::extension;
use wintable_rows::col::GraphSource;
use wintable_store::{Contents, Output, Target, has_a_pipe};

use super::flags::{Flags, choice};
use super::graphs::GraphArgs;
use super::{Action, Ending};
use crate::request::{Caller, ColStart};

/// Write graphs out, or convert them, without solving
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col graphs cycle --n 5 --to dot")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// The format to write [default: what the name of -o says, or graph6]
    #[arg(long, global = true, value_name = "FORMAT", value_parser = choice::<Format>(), ignore_case = true)]
    to: Option<Format>,
    /// Write to FILE, compressed if its name ends in .gz [default: standard output]
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Report bad input lines and go on
    #[arg(long, global = true)]
    skip_invalid: bool,
    #[command(flatten)]
    start: Flags<ColStart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Graphs(OutputFormat),
    /// The only one that shows a position.
    Tikz,
}

impl Format {
    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "tex" | "tikz" => Some(Self::Tikz),
            _ => OutputFormat::of_extension(extension).map(Self::Graphs),
        }
    }
}

impl Value for Format {
    fn read(text: &OsStr) -> Result<Self> {
        if text.eq_ignore_ascii_case("tikz") {
            Ok(Self::Tikz)
        } else {
            OutputFormat::read(text).map(Self::Graphs)
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Graphs(format) => format.text(),
            Self::Tikz => "tikz".to_owned(),
        }
    }

    fn choices() -> Vec<Choice> {
        let tikz = Choice { name: "tikz", aliases: Vec::new(), help: "A picture for LaTeX, with the tokens" };
        OutputFormat::choices().into_iter().chain([tikz]).collect()
    }
}

impl Args {
    fn format(&self) -> Format {
        let named = || Format::of_extension(&extension(&self.output.as_ref()?.to_string_lossy()));
        self.to.or_else(named).unwrap_or(Format::Graphs(OutputFormat::Graph6))
    }

    fn open(&self, format: Format, caller: &Caller) -> Result<GraphSource> {
        let is_given = |parameter: &Parameter| parameter.slot.spell().is_some();
        match (format, ColStart::clone(&self.start).parameters().into_iter().find(is_given)) {
            (Format::Tikz, _) => self.graphs.open(&self.start, &[], caller.notices()),
            (_, Some(given)) => refuse!("only a picture can show --{}: add --to tikz", given.name),
            (_, None) => self.graphs.open_bare(caller.notices()),
        }
    }
}

/// The name may be that of the format that is written, but of no other.
fn check_name(path: &Path, format: Format) -> Result<()> {
    let extension = extension(&path.to_string_lossy());
    let endings = match Format::of_extension(&extension) {
        Some(named) if named == format => return Ok(()),
        Some(_) => refuse!("{} is not the name of the format of --to: change one of them", path.display()),
        None => &[".g6", ".s6", ".dot", ".json", ".edges", ".tex", "any of these with .gz"],
    };
    Contents { subject: "graphs are written as", endings, aliases: &[] }.check_name(path)
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (source, format) = (self.open(self.format(), caller)?, self.format());
        let target = Target::new(self.output.as_deref())?;
        target.refuse_to_replace(&source.files)?;
        target.file().map_or(Ok(()), |path| check_name(path, format))?;
        let status = (target.file()).map_or_else(Status::default, |path| {
            Status::of(&caller.console, format!("writing graphs to {}", path.display()))
        });
        let pipe_delay = PipeEndDelay::start(&source.files, &target);
        let (mut output, reads_a_pipe) = (Output::create(target)?, has_a_pipe(&source.files));
        let (mut text, mut count, mut ending) = (String::new(), 0, Ending::Done);
        for entry in source.entries {
            match entry {
                Ok(mut entry) => {
                    text.clear();
                    match format {
                        Format::Graphs(format) => format.write(entry.graph(), count, &mut text),
                        Format::Tikz => text = tikz(&entry.position()),
                    }
                    output.put(text.as_bytes())?;
                }
                Err(error) if self.skip_invalid && error.is_skippable() => {
                    caller.console.tell(format_args!("skipped: {error}"));
                    ending = Ending::Incomplete;
                }
                Err(error) => {
                    output.flush().map_err(|cause| output.error(cause))?;
                    return Err(error);
                }
            }
            count += 1;
            status.count(count);
        }
        pipe_delay.wait();
        if text.is_empty() || reads_a_pipe { output.finish_unless_cut_short(0) } else { output.finish() }?;
        if count == 0 {
            caller.console.tell("the input is empty, so no graph is written");
        }
        Ok(ending)
    }
}
