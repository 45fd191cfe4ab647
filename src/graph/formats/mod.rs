//! The file formats of graphs.

mod nauty;

pub(crate) use nauty::{decode, encode};

use crate::Graph;
use crate::error::Result;
use crate::text::Text;

/// The graphs of an input, in order. After a skippable error more may follow.
pub(crate) type Graphs = Box<dyn Iterator<Item = Result<Graph>> + Send>;

pub(crate) fn read(mut text: Text) -> Graphs {
    let mut line = String::new();
    Box::new(std::iter::from_fn(move || match text.read_content(&mut line) {
        Ok(more) => more.then(|| decode(&line).map_err(|error| text.blame(error))),
        Err(error) => Some(Err(error)),
    }))
}
