//! `wintable check`

use std::fs::File;
use std::io::{BufWriter, Read, Write, stdin, stdout};
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use wintable_base::{Error, Result, refuse};
use wintable_batch::Status;

use super::{Action, Ending};
use crate::request::Caller;

/// Verify a proof, and print each claim that it has shown
///
/// The exit code is 0 only if the whole file is right.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col prove cycle --n 9 -o - | wintable check -")]
pub(super) struct Args {
    /// What `col prove` or `connect4 prove` wrote, or - for standard input
    #[arg(value_name = "FILE")]
    proof: PathBuf,
    /// Write a JSON object for each claim, one a line
    #[arg(long)]
    json: bool,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (name, mut file): (_, Box<dyn Read>) = match &self.proof {
            path if path == Path::new("-") => ("standard input".to_owned(), Box::new(stdin())),
            path if path.is_dir() => refuse!("{} is a folder: name one proof", path.display()),
            path => {
                let file = File::open(path).map_err(|cause| Error::reading(path.display(), cause))?;
                (path.display().to_string(), Box::new(file))
            }
        };
        let status = Status::of(&caller.console, format!("checking the claims of {name}"));
        // A reader who has gone must not end the check, or its exit code would vouch for the rest.
        let (mut out, mut printed, mut count) = (BufWriter::new(stdout()), Ok(()), 0);
        let verdict = wintable_pack::check(&mut file, &mut |claim| {
            count += 1;
            status.count(count);
            if printed.is_ok() {
                printed =
                    if self.json { writeln!(out, "{}", claim.json()) } else { writeln!(out, "{claim}") };
            }
        });
        drop(status);
        let printed = printed.and_then(|()| out.flush());
        verdict.map_err(|cause| Error::failure(format!("{name} is rejected at {cause}")))?;
        if count == 0 {
            return Err(Error::failure(format!("{name} claims nothing")));
        }
        printed.map_err(|cause| Error::writing("standard output", cause))?;
        caller.console.tell(format_args!("{name} is right; claims verified: {}", HumanCount(count)));
        Ok(Ending::Done)
    }
}
