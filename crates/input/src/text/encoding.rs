//! From the bytes of a file to text: Parquet, gzip, and the encodings.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use quick_xml::events::Event;
use wintable_store::{PARQUET_MAGIC, parquet_as_csv};

pub(super) type Stream = Box<dyn Read + Send>;

/// The first bytes of files that are no text, and what to do about each.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "it is a zip archive or a workbook: unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "it is an Excel workbook: save the sheet as CSV"),
    (b"\xfd7zX", "it is compressed with xz: pipe it through xzcat"),
    (b"\x28\xb5\x2f\xfd", "it is compressed with zstd: pipe it through zstdcat"),
    (b"BZh9", "it is compressed with bzip2: pipe it through bzcat"),
    (b"\xff\xfe\0\0", "it is in UTF-32: save it as UTF-8"),
    (b"\x1f\x8b", "it is gzipped twice: pipe it through zcat"),
];

/// The bytes of a file. Those of a Parquet table are its rows as CSV.
pub(super) fn open(path: &Path) -> io::Result<Stream> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    if file.metadata()?.is_file() {
        file.by_ref().take(8).read_to_end(&mut start)?;
        file.rewind()?;
    }
    Ok(if is_parquet(&start) { Box::new(parquet_as_csv(file, "winner")?) } else { Box::new(file) })
}

/// A text may start with `PAR1` too, but no control character follows there.
fn is_parquet(start: &[u8]) -> bool {
    let next = start.strip_prefix(PARQUET_MAGIC).and_then(|rest| rest.first());
    next.is_some_and(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

/// Undoes gzip, UTF-16 and the encoding that XML declares. What is left is UTF-8 or Windows-1252.
pub(super) fn unwrap(stream: Stream) -> io::Result<Stream> {
    let (mut magic, mut stream) = sniff(stream)?;
    if magic.starts_with(b"\x1f\x8b") {
        (magic, stream) = sniff(Box::new(MultiGzDecoder::new(stream)))?;
    }
    if is_parquet(&magic) {
        // Parquet is read from its end, which a pipe cannot do.
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut stream, &mut copy)?;
        return Ok(Box::new(parquet_as_csv(copy, "winner")?));
    } else if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| magic.starts_with(start)) {
        return Err(io::Error::other(*advice));
    }
    let encoding = match magic[..] {
        // The decoder follows a byte-order mark by itself.
        _ if Encoding::for_bom(&magic).is_some() => None,
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        [b'<', b'?', ..] => declared(&magic),
        _ => return Ok(stream),
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(stream)))
}

/// The encoding that XML's declaration names, unless the text is UTF-8 already.
fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(start);
    let Event::Decl(declaration) = quick_xml::Reader::from_str(&start).read_event().ok()? else {
        return None;
    };
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?;
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Some(encoding.output_encoding()).filter(|&encoding| encoding != UTF_8)
}

/// The first bytes, and the whole stream. Outside XML it never waits past the end of a line, because
/// the writer of a pipe may be waiting for that line's answer.
fn sniff(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut magic = Vec::new();
    while magic.len() < 4 && !magic.contains(&b'\n')
        || magic == PARQUET_MAGIC
        || magic.starts_with(b"<?") && magic.len() < 128
    {
        let mut bytes = [0; 4];
        match read_some(&mut stream, &mut bytes)? {
            0 => return Ok((magic.clone(), Box::new(Cursor::new(magic)))),
            count => magic.extend(&bytes[..count]),
        }
    }
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(stream))))
}

/// One read, tried again if a signal breaks it off.
pub(super) fn read_some(stream: &mut Stream, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// UTF-8 if the bytes are that, which accented Windows-1252 almost never is.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
