//! Tables as Parquet files. All else deals in the cells of CSV, which are converted here.
//!
//! An empty cell is null, except in a column of text, where it may be an empty list or the empty board.
//! In a row that ran out of time, the main answer's `unknown` and the empty answers after it are null too.
//! A kept cell is stored without the quotes that make it safe in a spreadsheet.

mod as_csv;
mod chunk;
mod decoder;
mod encoder;
mod footer;
mod row_group;
mod spelling;
mod thrift;

pub use as_csv::parquet_as_csv;
pub(super) use decoder::Decoder;
pub(super) use encoder::{Encoder, GROUP_BYTES, Group};

/// The first bytes of every Parquet file.
pub const PARQUET_MAGIC: &[u8] = b"PAR1";

/// The key, among a file's metadata, of a JSON list of the columns that are stored without their quotes.
const KEPT: &str = "wintable.kept";

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::{self, Read, Write};

    use csv::StringRecord;

    use super::*;
    use crate::{Column, Kind, Layout};

    const VERDICT: &str = "verdict";

    fn encode(columns: &[Column], table: &str) -> Vec<u8> {
        let mut encoder = Encoder::new(Layout::Csv, columns).unwrap();
        let group = encoder.next_packer()(table.as_bytes()).unwrap();
        let mut bytes = encoder.append(group).unwrap();
        encoder.finish().unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn stored(bytes: &[u8]) -> File {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        file
    }

    fn decode(bytes: &[u8]) -> io::Result<Vec<StringRecord>> {
        let (mut decoder, mut row, mut rows) =
            (Decoder::new(stored(bytes))?, StringRecord::new(), Vec::new());
        decoder.read_null_as_unknown(VERDICT);
        while decoder.read(&mut row)? {
            rows.push(row.clone());
        }
        Ok(rows)
    }

    #[test]
    fn kept_cells_have_quotes_in_our_tables_and_none_as_input() {
        let columns =
            ["'@id'", VERDICT].map(|name| Column { kept: true, ..Column::new(name, Kind::Text, "") });
        let rows = "'=x',unknown\n\"'a, b'\",\n".repeat(1000);
        let bytes = encode(&columns, &format!("'@id',verdict\n{rows}"));
        assert_eq!(Decoder::new(stored(&bytes)).unwrap().header, vec!["'@id'", VERDICT]);
        assert_eq!(decode(&bytes).unwrap()[..2], [vec!["'=x'", "unknown"], vec!["'a, b'", ""]]);
        let text = io::read_to_string(parquet_as_csv(stored(&bytes), VERDICT).unwrap()).unwrap();
        assert!(text == format!("@id,verdict\n{}", rows.replace("'=x'", "=x")));
    }

    #[test]
    fn a_column_comes_back_however_many_values_it_has() {
        let kinds = [Kind::Integer, Kind::Number, Kind::Boolean, Kind::Text, Kind::Code];
        let columns: Vec<_> = kinds.iter().map(|&kind| Column::new(format!("{kind:?}"), kind, "")).collect();
        for distinct in [1, 2, 3, 5, 9, 17, 33, 65, 129, 256, 257, 999] {
            let row = |index: usize| {
                let value = index * 7 % distinct;
                let (number, long) = (format!("{value}.5"), "g".repeat(value % 12));
                let cells = [
                    format!("-{}", value + 1),
                    number,
                    (value % 3 == 1).to_string(),
                    value.to_string(),
                    long,
                ];
                if index % 11 == 10 { vec![String::new(); 5] } else { cells.to_vec() }
            };
            let rows: Vec<_> = (0..3001).map(row).collect();
            let text: String = rows.iter().map(|cells| cells.join(",") + "\n").collect();
            assert!(decode(&encode(&columns, &format!("a,b,c,d,e\n{text}"))).unwrap() == rows, "{distinct}");
        }
    }

    #[test]
    fn no_flipped_bit_is_a_panic() {
        let columns = [Column::new("n", Kind::Integer, ""), Column::one_of(VERDICT, &["P1", "unknown"], "")];
        let bytes = encode(&columns, "n,verdict\n1,P1\n2,unknown\n");
        assert_eq!(decode(&bytes).unwrap(), [vec!["1", "P1"], vec!["2", "unknown"]]);
        let as_stored = io::read_to_string(parquet_as_csv(stored(&bytes), "").unwrap()).unwrap();
        assert_eq!(as_stored, "n,verdict\n1,P1\n2,\n");

        let causes: Vec<_> = (0..8 * bytes.len())
            .filter_map(|bit| {
                let mut damaged = bytes.clone();
                damaged[bit / 8] ^= 1 << (bit % 8);
                decode(&damaged).err()
            })
            .collect();
        assert!(causes.iter().any(|cause| cause.to_string().contains("it is damaged")));
    }
}
