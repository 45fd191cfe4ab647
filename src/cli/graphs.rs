//! The graphs of a Col command: a family, or the user's own.

use super::families::Family;
use super::input::GraphInput;
use crate::error::{Result, refuse};
use crate::graph::source::Source;

/// Every other flag of a command that flattens this must be `global`, to be taken after the family.
#[derive(Clone, Debug, clap::Args)]
#[command(
    subcommand_value_name = "FAMILY",
    subcommand_help_heading = "Families",
    disable_help_subcommand = true
)]
pub(super) struct GraphArgs {
    #[command(subcommand)]
    family: Option<Family>,
    #[command(flatten)]
    input: GraphInput,
}

impl GraphArgs {
    pub fn is_given(&self) -> bool {
        self.family.is_some() || self.input.is_given()
    }

    pub fn open(&self) -> Result<Source> {
        match (&self.family, self.input.is_given()) {
            (Some(family), false) => Ok(Source::of_family(family.recipes()?)),
            (None, true) => Ok(Source::of_input(self.input.open()?, self.input.files())),
            (Some(_), true) => refuse!("give a family or your own graphs, not both"),
            (None, false) => {
                refuse!(
                    "no graphs: name a family, as in 'cycle --n 3..9', or give --input, --edges or --graph6"
                )
            }
        }
    }
}
