//! The `wintable` command as its users meet it. One crate holds all topics, since each crate is linked apart.

mod books;
mod checkpoints;
mod connect4_input;
mod connect4_proofs;
mod data_sets;
mod families;
mod file_names;
mod file_safety;
mod input;
mod investigation;
mod library;
mod lots;
mod manual;
mod memory;
mod migrations;
mod openings;
mod parquet;
mod patterns;
mod play;
mod positions;
mod proofs;
mod report;
mod reruns;
mod resuming;
mod rounds;
#[cfg(any(debug_assertions, feature = "rule-stats"))]
mod rules;
mod samples;
mod shards;
mod signature;
mod studies;
mod study_claims;
mod support;
mod tables;
mod time_limits;
mod values;
