//! The file that either game's `analyse` draws into.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use wintable_base::{Result, refuse};
use wintable_drawing::picture::Picture;
use wintable_store::{Contents, Output, Target, decompressed, has_a_pipe};
use xxhash_rust::xxh3::xxh3_64;

use crate::request::Caller;

/// Begins the second line of a picture, which tells a later run what is drawn in it.
const NOTE: &str = "<!-- wintable: positions and their answers:";

pub(super) struct PictureFile {
    target: Target,
    output: Output,
    reads_a_pipe: bool,
    drawn: Vec<Drawn>,
}

/// For one position: the digest of its picture without any answers, and how many answers are drawn on it.
type Drawn = (u64, usize);

impl PictureFile {
    /// Opened before any solving, so that a file that cannot be written wastes no time.
    pub fn open(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let target = Target::new(Some(path))?;
        if target.find_among(inputs).is_some() {
            refuse!("{} is both the input and --svg: name another file", path.display());
        }
        Contents::PICTURE.check_name(path)?;
        let output = Output::create(target.clone())?.ignoring_closed_pipe();
        Ok(Self { target, output, reads_a_pipe: has_a_pipe(inputs), drawn: Vec::new() })
    }

    /// Notes a position by its `bare` picture, and how many answers are drawn on it.
    pub fn note(&mut self, (bare, answers): (Picture, usize)) {
        self.drawn.push((xxh3_64(bare.document("").as_bytes()), answers));
    }

    /// Writes the picture. If the analysis ran out of time, an old picture of the same positions with more
    /// answers stays.
    pub fn write(mut self, svg: &str, is_complete: bool, caller: &Caller) -> Result<()> {
        let (name, old) = (self.target.path().display(), self.drawn_before().unwrap_or_default());
        let pairs = || old.iter().zip(&self.drawn);
        let starts_alike = pairs().all(|(old, new)| old.0 == new.0);
        let is_empty = self.drawn.is_empty() && self.target.file().is_some_and(Path::exists);
        if is_empty || (self.reads_a_pipe && starts_alike && self.drawn.len() < old.len()) {
            refuse!(
                "the input is empty or ends too soon, so {name} stays as it is; remove it first to replace it with less"
            );
        } else if !is_complete
            && starts_alike
            && old.len() == self.drawn.len()
            && pairs().any(|(old, new)| old.1 > new.1)
        {
            caller
                .console
                .tell(format_args!("{name} has answers that ran out of time now, so it stays as it is"));
            return Ok(());
        }
        let note: String =
            self.drawn.iter().map(|(digest, answers)| format!(" {digest:016x}/{answers}")).collect();
        self.output.put(svg.replacen('\n', &format!("\n{NOTE}{note} -->\n"), 1).as_bytes())?;
        self.output.finish()
    }

    fn drawn_before(&self) -> Option<Vec<Drawn>> {
        let text = File::open(self.target.file()?).and_then(decompressed).ok()?;
        let line = text.take(1 << 16).lines().nth(1)?.ok()?;
        let read = |word: &str| {
            let (digest, answers) = word.split_once('/')?;
            Some((u64::from_str_radix(digest, 16).ok()?, answers.parse().ok()?))
        };
        Some(line.strip_prefix(NOTE)?.split(' ').filter_map(read).collect())
    }
}
