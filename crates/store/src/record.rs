//! The bytes of a journal, as docs/formats.md describes them.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{RequestRecord, Rope, Shard};

pub const MAGIC: &str = "wintable-journal ";
pub const FORMAT_VERSION: u32 = 1;
/// A record's length and CRC-32.
const FRAME_BYTES: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Request {
        request: RequestRecord,
        shard: Option<Shard>,
    },
    /// The digests of the input files. `None` lets them change, so that a bad line can be mended.
    Inputs(Option<Vec<String>>),
    Span(SpanHead),
}

/// The outcome of a run of items, without the text of its rows.
#[derive(Debug, Serialize, Deserialize)]
pub struct SpanHead {
    pub start: u64,
    pub end: u64,
    pub digest: u64,
    pub rows: u64,
    pub skipped: u64,
    pub timed_out: Option<Duration>,
    #[serde(rename = "sealed")]
    pub may_be_last: bool,
    pub blocks: Vec<(u64, u64)>,
    pub tallies: Vec<(Vec<String>, Vec<u64>)>,
}

pub fn encode(record: &Record, text: Rope) -> Rope {
    let mut head = vec![0; FRAME_BYTES];
    serde_json::to_writer(&mut head, record).expect("a record is plain data");
    head.push(b'\n');
    let (frame, json) = head.split_at_mut(FRAME_BYTES);
    let mut crc = crc32fast::Hasher::new();
    [&*json].into_iter().chain(text.pieces()).for_each(|piece| crc.update(piece));
    frame[..8].copy_from_slice(&((json.len() + text.len()) as u64).to_le_bytes());
    frame[8..].copy_from_slice(&crc.finalize().to_le_bytes());
    let mut bytes = Rope::from(head);
    bytes.append(text);
    bytes
}

/// A record read back, with its text and its length in the file.
pub struct Decoded {
    pub record: Record,
    pub text: Vec<u8>,
    pub length: u64,
}

/// Reads the next record, of at most `remaining` bytes; `None` at the end, or if it is torn.
pub fn decode(file: &mut dyn BufRead, remaining: u64) -> io::Result<Option<Decoded>> {
    let (mut length, mut crc) = ([0; 8], [0; 4]);
    let Some(remaining) = remaining.checked_sub(FRAME_BYTES as u64) else { return Ok(None) };
    file.read_exact(&mut length)?;
    file.read_exact(&mut crc)?;
    let length = u64::from_le_bytes(length);
    if length > remaining {
        return Ok(None);
    }
    let mut body = Vec::new();
    file.take(length).read_to_end(&mut body)?;
    let head_end = body.iter().position(|&byte| byte == b'\n');
    let Some(head_end) = head_end.filter(|_| crc32fast::hash(&body).to_le_bytes() == crc) else {
        return Ok(None);
    };
    let record = serde_json::from_slice(&body[..head_end])?;
    Ok(Some(Decoded { record, text: body.split_off(head_end + 1), length: length + FRAME_BYTES as u64 }))
}
