//! `col graphs`: the graphs of a request, in a format that other tools read.

use std::io::Write;
use std::path::{Path, PathBuf};

use wintable_base::{Result, refuse};
use wintable_batch::PipeEndDelay;
use wintable_input::graphs::OutputFormat;
use wintable_input::text::extension;
use wintable_store::{Contents, Output, Target, has_a_pipe};

use super::flags::choice;
use super::graphs::GraphArgs;
use super::{Action, Ending};
use crate::request::Caller;

/// Write graphs out, or convert them, without solving
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col graphs cycle --n 5 --to dot")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// The format to write [default: what the name of -o says, or graph6]
    #[arg(long, global = true, value_name = "FORMAT", value_parser = choice::<OutputFormat>(), ignore_case = true)]
    to: Option<OutputFormat>,
    /// Write to FILE, compressed if its name ends in .gz [default: standard output]
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Report bad input lines and go on
    #[arg(long, global = true)]
    skip_invalid: bool,
}

impl Args {
    fn format(&self) -> OutputFormat {
        let named = || OutputFormat::of_extension(&extension(&self.output.as_ref()?.to_string_lossy()));
        self.to.or_else(named).unwrap_or(OutputFormat::Graph6)
    }
}

/// The name may be that of the format that is written, but of no other.
fn check_name(path: &Path, format: OutputFormat) -> Result<()> {
    let extension = extension(&path.to_string_lossy());
    let endings = match OutputFormat::of_extension(&extension) {
        Some(named) if named == format => return Ok(()),
        Some(_) => refuse!("{} is not the name of the format of --to: change one of them", path.display()),
        None => &[".g6", ".s6", ".dot", ".json", ".edges", ".tex", "any of these with .gz"],
    };
    Contents { subject: "graphs are written as", endings, aliases: &[] }.check_name(path)
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (source, format) = (self.graphs.open_bare(caller.notices())?, self.format());
        let target = Target::new(self.output.as_deref())?;
        target.refuse_to_replace(&source.files)?;
        target.file().map_or(Ok(()), |path| check_name(path, format))?;
        let pipe_delay = PipeEndDelay::start(&source.files, &target);
        let (mut output, reads_a_pipe) = (Output::create(target)?, has_a_pipe(&source.files));
        let (mut text, mut count, mut ending) = (String::new(), 0, Ending::Done);
        for entry in source.entries {
            match entry {
                Ok(mut entry) => {
                    text.clear();
                    format.write(entry.graph(), count, &mut text);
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
        }
        pipe_delay.wait();
        if text.is_empty() || reads_a_pipe { output.finish_unless_cut_short(0) } else { output.finish() }?;
        if count == 0 {
            caller.console.tell("the input is empty, so no graph is written");
        }
        Ok(ending)
    }
}
