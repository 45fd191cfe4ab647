//! The frame of a packed file, and how any proof gets to the checker.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};
use std::rc::Rc;
use std::sync::mpsc;

use wintable_base::bits::Bits;
use wintable_base::proof::{read_number, write_number};
use wintable_check::{Claim, END};

use crate::codec::coder::Decoder;
use crate::codec::{Codec, Item, Model, at_width, vertex_count};
use crate::invalid;
use crate::portions::Portions;

/// A packed file begins with its name, its version, and a byte that no plain section begins with.
pub const HEADER: &[u8; 9] = b"WTPROOF\x02\x04";
/// The bytes that begin a chunk: some sections as they are, or one packed section.
const PLAIN: u8 = 1;
pub(crate) const PACKED: u8 = 2;

/// Writes plain sections into a packed file.
pub fn write_plain(packed: &mut dyn Write, sections: &[u8]) -> io::Result<()> {
    let mut chunk = vec![PLAIN];
    write_number(&mut chunk, sections.len() as u64);
    chunk.extend(sections);
    packed.write_all(&chunk)
}

/// Checks a whole file, packed or not, and hands on each claim once it is verified. An error gives the place
/// and the cause.
pub fn check(file: &mut dyn Read, verified: &mut dyn FnMut(Claim)) -> Result<(), String> {
    let (mut plain, is_packed) = unpack(file).map_err(|cause| format!("byte 0: {cause}"))?;
    wintable_check::check(&mut plain, verified)
        .map_err(|cause| if is_packed { format!("unpacked {cause}") } else { cause })
}

/// Checks plain sections as if they were a file.
pub fn check_sections(sections: impl Read, verified: &mut dyn FnMut(Claim)) -> Result<(), String> {
    wintable_check::check(&mut wintable_check::HEADER.chain(sections).chain(&[END][..]), verified)
}

/// The same on a second thread, while this one makes the sections.
pub fn check_sections_beside(
    mut sections: impl Read,
    verified: &mut (dyn FnMut(Claim) + Send),
) -> Result<(), String> {
    const PORTION_BYTES: u64 = 64 << 10;
    // The packer gives its bytes in bursts of about this many portions.
    let (sender, portions) = mpsc::sync_channel::<io::Result<Vec<u8>>>(16);
    let received = Portions::new(move |portion| {
        portions.recv().map_or(Ok(false), |next| next.map(|next| *portion = next).map(|()| true))
    });
    std::thread::scope(|scope| {
        let checker = std::thread::Builder::new().spawn_scoped(scope, || check_sections(received, verified));
        let checker = checker.map_err(|cause| format!("byte 0: cannot start a thread: {cause}"))?;
        loop {
            let mut portion = Vec::with_capacity(PORTION_BYTES as usize);
            let read = (&mut sections).take(PORTION_BYTES).read_to_end(&mut portion);
            if matches!(read, Ok(0)) || sender.send(read.map(|_| portion)).is_err() {
                break;
            }
        }
        drop(sender);
        checker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The plain form of a file, and whether the file is packed.
pub fn unpack<'a>(file: &'a mut dyn Read) -> io::Result<(Box<dyn Read + 'a>, bool)> {
    let mut start = Vec::new();
    file.take(HEADER.len() as u64).read_to_end(&mut start)?;
    if start != HEADER {
        return Ok((Box::new(io::Cursor::new(start).chain(file)), false));
    }
    let file = Source(Rc::new(RefCell::new((BufReader::new(file), None))));
    let mut chunk: Option<Chunk> = None;
    let sections = Portions::new(move |plain| {
        let goes_on = match &mut chunk {
            Some(more) => more(plain).map(|has_more| has_more || chunk.take().is_some()),
            None => next_chunk(&file, plain).map(|next| {
                chunk = next;
                chunk.is_some()
            }),
        };
        file.0.borrow_mut().1.take().map_or(goes_on, Err)
    });
    Ok((Box::new(HEADER[..HEADER.len() - 1].chain(sections)), true))
}

/// The bytes of a packed file. Where one is missing, the cause is kept, and overrules what is made of them.
#[derive(Clone)]
struct Source<'a>(Rc<RefCell<(Buffered<'a>, Option<io::Error>)>>);
type Buffered<'a> = BufReader<&'a mut dyn Read>;

impl Iterator for Source<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let (file, failure) = &mut *self.0.borrow_mut();
        let byte = file.bytes().next().unwrap_or_else(|| Err(too_short()));
        byte.map_err(|cause| *failure = Some(cause)).ok()
    }
}

fn too_short() -> io::Error {
    invalid("the file ends too soon")
}

/// Appends some more plain bytes, and returns whether the chunk goes on.
type Chunk<'a> = Box<dyn FnMut(&mut Vec<u8>) -> io::Result<bool> + 'a>;

/// Gives nothing at the end of the file, whose plain bytes it appends.
fn next_chunk<'a>(file: &Source<'a>, plain: &mut Vec<u8>) -> io::Result<Option<Chunk<'a>>> {
    let mut file = file.clone();
    match file.next().ok_or_else(too_short)? {
        END => {
            // The checker refuses anything that follows.
            plain.push(END);
            (&mut file.0.borrow_mut().0).take(1).read_to_end(plain)?;
            Ok(None)
        }
        PLAIN => {
            let mut left = read_number(&mut file).ok_or_else(|| invalid("a number is too long"))?;
            Ok(Some(Box::new(move |plain| {
                let wanted = left.min(1 << 16);
                plain.extend(file.by_ref().take(wanted as usize));
                left -= wanted;
                Ok(left > 0)
            })))
        }
        PACKED => {
            let mut model = Model::new(Decoder::new(file));
            let n = vertex_count(&mut model, 0)?;
            Ok(Some(at_width!(n, section(model, n))))
        }
        other => Err(invalid(&format!("a packed file has no chunk {other}"))),
    }
}

fn section<'a, const W: usize>(model: Model<Decoder<Source<'a>>>, n: usize) -> Chunk<'a> {
    let mut codec = Codec::<W, _>::new(model, n, |_| Bits::EMPTY);
    Box::new(move |plain| {
        let goes_on = codec.item(Item::End);
        std::mem::swap(plain, &mut codec.plain);
        goes_on
    })
}
