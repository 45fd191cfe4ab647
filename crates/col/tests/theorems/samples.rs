//! Strips that the prover closes at once, its theorems, and one that is stored.

use std::fs::File;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use wintable_base::Progression;
use wintable_base::workers::Workers;
use wintable_col::solver::Prover;
use wintable_graph::Strip;

use crate::format::strip;

pub struct Sample {
    pub name: &'static str,
    pub strip: Strip,
    section: OnceLock<Vec<u8>>,
}

impl Sample {
    pub fn shortest(&self) -> usize {
        self.strip.shortest()
    }

    /// The time limit only keeps a prover that has lost its way from hanging the tests.
    pub fn section(&self) -> &[u8] {
        self.section.get_or_init(|| {
            let (workers, lengths) = (Workers::new(1), Progression { from: 1, step: 1 });
            let context = workers.context(Some(Duration::from_secs(300)));
            let theorem = Prover::new(1 << 28).theorem(&self.strip, lengths, &context).unwrap();
            assert_eq!(theorem.left, [], "{}", self.name);
            theorem.section
        })
    }

    /// Whether its theorem may be checked some thousand times.
    pub fn is_small(&self) -> bool {
        self.section().len() < 8000
    }
}

pub fn closed() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
        let samples = [
            ("path", strip(1, ["", "0-0", "", "", ""], false)),
            ("cycle", strip(1, ["", "0-0", "", "", ""], true)),
            ("star", strip(1, ["", "", "", "", "c-0"], false)),
            ("two hubs", strip(1, ["", "", "", "", "c-0,d-0"], false)),
            ("wheel", strip(1, ["", "0-0", "", "", "c-0"], true)),
            ("fan", strip(1, ["", "0-0", "", "", "c-0"], false)),
            ("path closed by an extra", strip(1, ["", "0-0", "a-0", "a-0", ""], false)),
            ("path with a fork", strip(1, ["", "0-0", "a-0,b-0", "", ""], false)),
            ("ladder", strip(2, ["0-1", "0-0,1-1", "", "", ""], false)),
            ("ladder with a leaf", strip(2, ["0-1", "0-0,1-1", "a-0", "", ""], false)),
            ("ladder with two leaves", strip(2, ["0-1", "0-0,1-1", "a-0", "b-1", ""], false)),
            ("square of a path", strip(2, ["0-1", "0-0,1-0,1-1", "", "", ""], false)),
            ("chain of triangles", strip(2, ["0-1", "0-0,1-0", "", "", ""], false)),
            ("hub of legs across units", strip(2, ["", "0-1", "", "", "c-0"], false)),
            ("the same in a ring", strip(2, ["", "0-1", "", "", "c-0"], true)),
            ("ring of hanging triangles", strip(3, ["0-1,0-2,1-2", "0-0", "", "", ""], true)),
        ];
        samples.map(|(name, strip)| Sample { name, strip, section: OnceLock::new() }).into()
    });
    &SAMPLES
}

#[test]
fn a_stored_theorem_of_version_1_is_still_verified() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/formats/v1/theorem.proof");
    let mut claims = Vec::new();
    wintable_check::check(&mut File::open(path).unwrap(), &mut |claim| claims.push(claim)).unwrap();
    let sentences = [
        "P2 wins Col, with P1 to move, on the strip --width 1 --every c-0 of length 1",
        "P2 wins Col, with P1 to move, on the strip --width 1 --every c-0 of every length 2, 4, 6 and so on",
        "P1 wins Col, with P1 to move, on the strip --width 1 --every c-0 of every length 3, 5, 7 and so on",
        "P1 wins Col, with P1 to move, value *, on the graph GsaCC?",
        "P2 wins Col, with P1 to move, on the strip --width 1 --next 0-0 --ring of every length from 3",
    ];
    assert_eq!(Vec::from_iter(claims.iter().map(ToString::to_string)), sentences);
    let star = r#""strip":{"width":1,"inside":"","next":"","first":"","last":"","every":"c-0","ring":false}"#;
    assert_eq!(claims[0].json(), format!(r#"{{"game":"col",{star},"length":1,"winner":"P2"}}"#));
    assert_eq!(claims[2].json(), format!(r#"{{"game":"col",{star},"from":3,"step":2,"winner":"P1"}}"#));
}
