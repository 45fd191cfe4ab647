//! The `wintable` command as its users meet it. One crate holds all topics, since each crate is linked apart.

mod investigation;
mod manual;
mod openings;
mod play;
mod resuming;
mod shards;
mod studies;
mod input;
mod support;
mod tables;
