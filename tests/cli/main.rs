//! The `wintable` command as its users meet it. One crate holds all topics, since each crate is linked apart.

mod books;
mod input;
mod investigation;
mod manual;
mod openings;
mod play;
mod report;
mod resuming;
mod shards;
mod studies;
mod support;
mod tables;
