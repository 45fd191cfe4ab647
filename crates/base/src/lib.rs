//! What every other crate of wintable needs: players, errors, seeded randomness, the parameters of a
//! request, and how a search is stopped, helped and compiled for the processor.

pub mod bits;
pub mod busy;
mod cancellation;
pub mod checkpoint;
pub mod cpu;
pub mod division;
mod error;
pub mod escape;
pub mod feed;
pub mod latex;
mod notices;
pub mod pages;
pub mod parameters;
mod player;
mod progression;
pub mod proof;
pub mod prose;
mod random;
mod range;
pub mod rules;
pub mod testing;
pub mod workers;

pub use cancellation::Cancellation;
pub use error::{Error, ErrorKind, Result};
pub use escape::excerpt;
pub use notices::Notices;
pub use player::Player;
pub use progression::{Progression, common_period};
pub use random::Random;
pub use range::Range;
