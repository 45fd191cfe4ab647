//! What the search remembers. A hash only finds an entry: every key is compared in full.

pub mod budget;
pub mod copies;
pub mod growing_table;
pub mod shapes;
pub mod shelf;
pub mod table;
pub mod trail;
