//! What a command says while its user waits.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::support::{ENDLESS, Folder};

/// Starts a command that outlasts the test, and requires these words on its standard output and its standard
/// error while it still runs.
fn says_meanwhile(line: &str, output: &str, notice: &str) {
    let folder = Folder::new();
    let mut command = folder.command(&format!("{line} --threads 1 --timeout 100"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has = |stream: &mut dyn Read, words: &str| {
        words.is_empty() || BufReader::new(stream).lines().any(|line| line.unwrap().contains(words))
    };
    let said = [has(child.stdout.as_mut().unwrap(), output), has(child.stderr.as_mut().unwrap(), notice)];
    child.kill().unwrap();
    let code = child.wait().unwrap().code();
    assert_eq!(said, [true; 2], "{line}");
    assert!(![Some(0), Some(3)].contains(&code), "{line} had ended");
}

#[test]
fn an_analysis_prints_what_it_knows_before_it_searches_on() {
    let finding = "P2 wins, and the value is 0; looking for the best play";
    says_meanwhile("col analyse grid --rows 12 --cols 12", "Value           0", finding);
    says_meanwhile("connect4 analyse --size 9x7", "Valid columns", "9x7 at ply 0: 00:00:");
}

#[test]
fn a_slow_move_or_proof_tells_how_long_it_has_taken() {
    let game = format!("col play --graph6 {ENDLESS} --p1 perfect --p2 random");
    says_meanwhile(&game, "P1 (X) is perfect", "P1 (perfect) is thinking: 00:00:");
    says_meanwhile(&format!("col prove --graph6 {ENDLESS} -o -"), "", "searching: 00:00:");
}
