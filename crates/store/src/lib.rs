//! The files of a table: the table itself, its manifest and its saved work, and where they may go.
//! Only [`migrations`] knows a game.

mod claim;
mod column;
mod condition;
mod disk;
mod draft;
mod file_name;
mod finished_draft;
mod footprint;
mod gzip;
mod layout;
mod manifest;
pub mod migrations;
mod output;
mod parquet;
pub mod parts;
mod reader;
pub mod record;
mod request_record;
mod rope;
mod search_file;
mod shard;
mod sink;
mod target;
mod tasks;
mod work_folder;

pub use claim::{Claim, Rule};
pub use column::{Column, Cost, Fraction, Gap, Kind, UNKNOWN, find_column};
pub use condition::Conditions;
pub use disk::sync;
pub use file_name::{Contents, is_gzip, is_parquet};
pub use finished_draft::{FinishedDraft, decompressed};
pub use footprint::{Footprint, require_own_table};
pub use layout::Layout;
pub use manifest::{InputRecord, Manifest, Order, Subject, SummaryLayout};
pub use output::{Checksum, Output, write_file};
pub use parquet::{PARQUET_MAGIC, parquet_as_csv};
pub use reader::TableReader;
pub use request_record::{Normaliser, RequestRecord};
pub use rope::Rope;
pub use search_file::SearchHead;
pub use shard::{Shard, blocks};
pub use target::{Target, place_of, resolved, with_suffix};
pub use tasks::{Chore, Helpers};
pub use work_folder::{Identity, WorkFolder, has_a_pipe};
