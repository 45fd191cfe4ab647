//! A winner's whole strategy, in a form that a program can check with the rules alone.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Position;
use super::notation::Start;
use super::solver::Solver;
use super::states::Tokens;
use crate::Player;
use crate::crew::{Context, Crew};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::graph::source::{Entry, Source};
use crate::table::{Output, Target, write_file};
use crate::text::Text;

/// Writes a certificate for each graph of a table, one a line.
pub(crate) struct Certifier {
    pub target: Target,
    pub start: Start,
    pub solver: Solver,
    /// For each certificate.
    pub timeout: Option<Duration>,
}

impl Certifier {
    /// Certifies the graphs as the table reads them, and puts the file in place after the last. Every
    /// run reads all graphs, so a shard or a resumed run writes the same file.
    pub fn attach(self, source: Source) -> Result<Source> {
        let mut lines = BufWriter::new(tempfile::tempfile().map_err(scratch_error)?);
        let then_the_end = source.entries.map(Some).chain([None]).enumerate();
        let entries = then_the_end.filter_map(move |(id, entry)| match entry {
            Some(entry) => Some(entry.and_then(|entry| self.certify(id, entry, &mut lines))),
            None => self.finish(&mut lines).err().map(Err),
        });
        Ok(Source { entries: Box::new(entries), ..source })
    }

    fn certify(&self, id: usize, mut entry: Entry, lines: &mut impl Write) -> Result<Entry> {
        // An unusable target is reported before any work, but after a study has made its folder.
        if id == 0 && self.target.file().is_some() {
            Output::create(self.target.clone())?;
        }
        let start = self.start.game_on(id, entry.graph()).map_err(Error::skippable)?.position();
        let certificate = Certificate::new(&start, &self.solver, &Crew::new(1).context(self.timeout));
        let certificate = certificate.map_err(|error| match error.kind() {
            ErrorKind::Interrupted => Error::failure("it ran out of time; raise --timeout"),
            _ => error,
        });
        let certificate = certificate.map_err(|error| error.at(format!("the certificate of graph {id}")))?;
        certificate.write(lines).map_err(scratch_error)?;
        Ok(entry)
    }

    fn finish(&self, lines: &mut BufWriter<File>) -> Result<()> {
        lines.rewind().map_err(scratch_error)?;
        let mut output = Output::create(self.target.clone())?;
        io::copy(lines.get_mut(), &mut output).map_err(|cause| output.error(cause))?;
        output.finish().map(drop)
    }
}

/// Copies the certificates that a shard of a study has written, which are those of the whole study.
pub(crate) fn copy_certificates(shard: &Path, folder: &Path) -> Result<()> {
    let start = format!(r#"{{"format":"{}""#, Certificate::FORMAT);
    for entry in shard.read_dir().map_err(|cause| Error::reading(shard.display(), cause))?.flatten() {
        let (path, copy) = (entry.path(), folder.join(entry.file_name()));
        let first = Text::open(&path).ok().and_then(|mut text| text.preview().next()?.ok());
        if first.is_some_and(|line| line.starts_with(&start)) {
            let bytes = std::fs::read(&path).map_err(|cause| Error::reading(path.display(), cause))?;
            write_file(&copy, &bytes)?;
        }
    }
    Ok(())
}

fn scratch_error(cause: io::Error) -> Error {
    Error::writing("the certificate's temporary file", cause)
}

/// The winner's move, and the index of the position that it leads to.
type Reply = (usize, usize);

/// The strategy `perfect` from one position.
#[derive(Debug, Serialize)]
struct Certificate {
    format: &'static str,
    version: u32,
    n: usize,
    edges: Vec<(usize, usize)>,
    /// Moves that lead to the position, P1's first.
    start: Vec<usize>,
    winner: Player,
    /// The winner's move, if it is their turn. Play goes on at position 0.
    first_move: Option<usize>,
    /// For each position with the loser to move: every move, the reply, and the next position.
    positions: Vec<Vec<[u32; 3]>>,
}

impl Certificate {
    const FORMAT: &str = "wintable-col-certificate";
    const MAX_VERTICES: usize = 64;
    const MAX_POSITIONS: usize = 250_000;

    fn new(start: &Position, solver: &Solver, context: &Context) -> Result<Self> {
        let (graph, n) = (start.graph(), start.graph().vertex_count());
        if n > Self::MAX_VERTICES {
            refuse!("{n} vertices are more than a certificate's limit of {}", Self::MAX_VERTICES);
        }
        let winner = solver.winner(start, context)?;
        let mut builder =
            Builder { solver, context, winner, positions: Vec::new(), index: FxHashMap::default() };
        let first_move = if winner == start.to_move() {
            Some(builder.reply(start)?.0)
        } else {
            builder.add(start)?;
            None
        };
        Ok(Self {
            format: Self::FORMAT,
            version: 1,
            n,
            edges: graph.edges().collect(),
            start: Tokens::new(start.tokens()).moves(),
            winner,
            first_move,
            positions: builder.positions,
        })
    }

    /// Writes one line of JSON.
    fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
        out.write_all(b"\n")
    }
}

/// The vertices that each player may take. The rest of a game depends on nothing else.
type Rooms = [u64; 2];

fn rooms(position: &Position) -> Rooms {
    [Player::P1, Player::P2].map(|player| position.moves_of(player).map(|v| 1 << v).sum())
}

struct Builder<'a> {
    solver: &'a Solver,
    context: &'a Context<'a>,
    winner: Player,
    positions: Vec<Vec<[u32; 3]>>,
    index: FxHashMap<Rooms, usize>,
}

impl Builder<'_> {
    /// Stores a position with the loser to move, and all that can follow it.
    fn add(&mut self, position: &Position) -> Result<usize> {
        self.context.check()?;
        let index = self.positions.len();
        if index == Certificate::MAX_POSITIONS {
            refuse!("the strategy has more than a certificate's limit of {index} positions");
        }
        self.index.insert(rooms(position), index);
        self.positions.push(Vec::new());
        let branch =
            |v| self.reply(&position.after(v)).map(|(reply, next)| [v, reply, next].map(|x| x as u32));
        self.positions[index] = position.valid_moves().map(branch).collect::<Result<_>>()?;
        Ok(index)
    }

    /// The lowest winning move.
    fn reply(&mut self, position: &Position) -> Result<Reply> {
        for v in position.valid_moves() {
            let next = position.after(v);
            if let Some(&index) = self.index.get(&rooms(&next)) {
                return Ok((v, index));
            }
            if self.solver.winner(&next, self.context)? == self.winner {
                return Ok((v, self.add(&next)?));
            }
        }
        Err(Error::failure("the solver contradicts itself; please report this graph"))
    }
}
