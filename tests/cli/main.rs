//! The `wintable` command as its users meet it. One crate holds all topics, since each crate is linked apart.

mod support;
mod tables;
