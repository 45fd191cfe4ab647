//! What a file's name promises about its contents. No output is written under a name that lies.

use std::path::Path;

use wintable_base::{Result, refuse};

/// The endings that mean a format. Any other, such as `.txt` or `.out`, promises nothing.
const FORMATS: &str = "\
    csv tsv tab parquet pq arrow feather ipc orc avro xls xlsx xlsm ods numbers db sqlite sqlite3 duckdb sql \
    h5 hdf hdf5 npy npz pkl pickle pt mat rds rda rdata dta sav arff tfrecord safetensors \
    json jsonl ndjson xml yaml yml toml html htm md tex tikz pdf ps eps doc docx odt rtf ppt pptx ipynb \
    svg svgz png jpg jpeg gif bmp tif tiff webp avif ico \
    g6 graph6 s6 sparse6 d6 dot gv edges edgelist adjlist graphml gml gexf mtx dimacs book proof \
    gz tgz tar zip bz2 xz lzma lz4 zst zstd br 7z rar";

/// A kind of output, and the endings that are true of it.
#[derive(Clone, Copy, Debug)]
pub struct Contents<'a> {
    /// Begins a sentence, such as `a table is written as`.
    pub subject: &'a str,
    /// Those that a message offers, with their dots.
    pub endings: &'a [&'a str],
    /// Other spellings of the same formats.
    pub aliases: &'a [&'a str],
}

impl Contents<'static> {
    pub const TABLE: Self = Self {
        subject: "a table is written as",
        endings: &[".csv", ".csv.gz", ".parquet"],
        aliases: &[".pq"],
    };
    pub const PICTURE: Self = Self {
        subject: "a picture is written as",
        endings: &[".svg", ".svg.gz"],
        aliases: &[".xml", ".xml.gz"],
    };
    pub const CERTIFICATES: Self = Self {
        subject: "certificates are written as",
        endings: &[".jsonl", ".jsonl.gz"],
        aliases: &[".json", ".json.gz", ".ndjson", ".ndjson.gz"],
    };
    pub const BOOK: Self = Self { subject: "a book is written as", endings: &[".book"], aliases: &[] };
    pub const PROOF: Self = Self { subject: "a proof is written as", endings: &[".proof"], aliases: &[] };
}

impl Contents<'_> {
    pub fn check_name(self, path: &Path) -> Result<()> {
        let Some(ending) = ending(path) else { return Ok(()) };
        // `.gz` alone says only that the contents are compressed.
        let is_true = |ours: &&str| *ours == ending || (ending == ".gz" && ours.ends_with(".gz"));
        if self.endings.iter().chain(self.aliases).any(is_true) {
            return Ok(());
        }
        let choices = match self.endings {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            endings => endings.concat(),
        };
        refuse!("{}: {} {choices}, not as {ending}", path.display(), self.subject)
    }
}

/// What the name says about the format, such as `.csv.gz`, in lower case.
pub(super) fn ending(path: &Path) -> Option<String> {
    let format = |path: &Path| {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        FORMATS.split(' ').any(|known| known == extension).then(|| format!(".{extension}"))
    };
    let last = format(path)?;
    let inner = format(&path.with_extension("")).filter(|_| last == ".gz");
    Some(inner.unwrap_or_default() + &last)
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// Whether a table under this name is written as Parquet.
pub fn is_parquet(path: &Path) -> bool {
    matches!(ending(path).as_deref(), Some(".parquet" | ".pq"))
}

#[cfg(test)]
mod tests {
    use wintable_base::testing::assert_refused;

    use super::*;

    #[test]
    fn a_name_passes_unless_it_means_another_format() {
        for name in ["t", "t.txt", "p0.25", "t.CSV", "t.gz", "t.out.gz", "t.csv.gz", "t.png.csv", "t.parquet"]
        {
            Contents::TABLE.check_name(Path::new(name)).unwrap();
        }
        for (name, ending) in [("t.XLSX", ".xlsx"), ("t.csv.zst", ".zst"), ("t.parquet.gz", ".parquet.gz")] {
            let cause = format!("{name}: a table is written as .csv, .csv.gz or .parquet, not as {ending}");
            assert_refused(Contents::TABLE.check_name(Path::new(name)), &cause);
        }
        assert_refused(Contents::BOOK.check_name(Path::new("b.gz")), "as .book, not as .gz");
    }
}
