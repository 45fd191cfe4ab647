//! `--features`, for every table of graphs.

use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::col::table::{Case, add_features};
use crate::graph::features::FEATURES;
use crate::table::Table;

const ALL: &str = "all";

#[derive(Clone, Debug, clap::Args)]
pub(super) struct FeatureArgs {
    /// Add columns that describe the graph; --where and --by can use them without this
    #[arg(long, global = true, value_name = "LIST", value_delimiter = ',', value_parser = names())]
    #[arg(num_args = 0..=1, default_missing_value = ALL, ignore_case = true)]
    features: Vec<String>,
}

fn names() -> PossibleValuesParser {
    let name = |name: &'static str| PossibleValue::new(name).alias(name.replace('_', "-"));
    PossibleValuesParser::new([ALL].into_iter().chain(FEATURES.iter().map(|feature| feature.name)).map(name))
}

impl FeatureArgs {
    /// Adds the features and the canonical key, which cost nothing until they are read.
    pub fn add_to(&self, table: &mut Table<Case>) {
        let asked: Vec<_> = self.features.iter().map(|name| name.to_lowercase().replace('-', "_")).collect();
        add_features(table, |name| asked.iter().any(|asked| asked == ALL || asked == name));
    }
}
