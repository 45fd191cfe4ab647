//! A stopped run goes on where it was, and ends with the same bytes.
#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::support::{BINARY, ENDLESS, Folder, column, fixture, run};

const JOURNAL: &str = "t.csv.work/journal";

/// Lines of graph6.
fn graphs(samples: usize) -> Vec<String> {
    let table = run(&format!("col table random --n 8,9 --p 5..24 --samples {samples}")).ok();
    column(&table, "graph").into_iter().map(|graph| graph + "\n").collect()
}

/// Starts a run that reads these lines and then waits for more.
pub fn start(folder: &Folder, line: &str, input: &[String]) -> Child {
    let mut child = folder.command(line).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.concat().as_bytes()).unwrap();
    child
}

pub fn wait_until(failure: &str, mut is_ready: impl FnMut() -> bool) {
    let patience = Instant::now() + Duration::from_secs(120);
    while !is_ready() {
        assert!(Instant::now() < patience, "{failure}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Waits until the journal holds the span that ends at this item.
fn wait_until_saved(folder: &Folder, end: usize) {
    wait_until(&format!("nothing was saved up to item {end}"), || {
        let journal = fs::read(folder.path(JOURNAL)).unwrap_or_default();
        String::from_utf8_lossy(&journal).contains(&format!("\"end\":{end},"))
    });
}

/// A shell's background job is born ignoring SIGINT, so one sent before the handlers are in place is lost.
fn wait_for_handlers(child: &mut Child) {
    const SIGXFSZ: u64 = 1 << 24; // The last to be installed.
    let path = format!("/proc/{}/status", child.id());
    let caught = || {
        let status = fs::read_to_string(&path).ok()?;
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigCgt:"))?.trim(), 16).ok()
    };
    wait_until("the handlers were never installed", || {
        caught().is_none_or(|mask| mask & SIGXFSZ != 0) || child.try_wait().unwrap().is_some()
    });
}

pub fn stop(mut child: Child, signal: &str) -> Option<i32> {
    if signal != "KILL" {
        wait_for_handlers(&mut child);
    }
    // Waiting would otherwise close the input first.
    let _input = child.stdin.take();
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    child.wait().unwrap().code()
}

/// Leaves saved work for all of `input`.
fn interrupt(folder: &Folder, line: &str, input: &[String]) {
    let child = start(folder, line, input);
    wait_until_saved(folder, input.len());
    assert_eq!(stop(child, "INT"), Some(130));
}

#[test]
fn kills_at_seeded_points_change_no_byte() {
    let input = graphs(60);
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for request in ["col table --input - --winning-moves", "col table --input - --summary"] {
        let folder = Folder::new();
        folder.run_with_input(&format!("{request} -o whole.csv"), input.concat()).ok();
        folder.write("t.csv", "old");
        for round in 1..=24 {
            let line = format!("{request} -o t.csv --threads {}", 1 + round % 3);
            let given = round * 99 - random.next_u32() as usize % 90;
            let child = start(&folder, &line, &input[..given]);
            if round % 4 == 0 {
                wait_until_saved(&folder, given);
            }
            std::thread::sleep(Duration::from_micros(u64::from(random.next_u32() % 40_000)));
            stop(child, ["KILL", "TERM", "KILL", "INT", "KILL"][round % 5]);
            assert_eq!(folder.read("t.csv"), "old");
        }
        let finished = folder.run_with_input(&format!("{request} -o t.csv"), input.concat());
        assert!(finished.stderr.contains("resuming t.csv: 2,"), "{finished:?}");
        finished.ok();
        assert!(folder.read("t.csv") == folder.read("whole.csv"));
        assert_eq!(folder.read("t.csv.json"), folder.read("whole.csv.json"));
        assert!(!folder.path("t.csv.work").exists());
    }
}

#[test]
fn a_swept_table_resumes() {
    let (request, folder) = ("connect4 openings --size 4x4 --plies 0..16 --exact --cells", Folder::new());
    // A try counts only if the signal comes before the table is finished.
    wait_until("no try was stopped in time", || {
        let _ = fs::remove_file(folder.path("t.csv"));
        let child = start(&folder, &format!("{request} -o t.csv --threads 1"), &[]);
        let written = || fs::metadata(folder.path("t.csv.work/table")).map_or(0, |draft| draft.len());
        wait_until("no row was written", || written() > 1 << 20 || folder.path("t.csv").exists());
        stop(child, "INT") == Some(130) && !folder.path("t.csv").exists()
    });
    let finished = folder.run(&format!("{request} -o t.csv --threads 3"));
    assert!(finished.stderr.contains("resuming t.csv"), "{finished:?}");
    finished.ok();
    assert!(folder.read("t.csv") == run(request).ok());
}

#[test]
fn an_interrupted_connect4_proof_leaves_the_old_file_and_nothing_else() {
    // If this test is held up, the search has grown long enough to be saved, and the try does not count.
    wait_until("each try left saved work", || {
        let folder = Folder::new();
        folder.write("hard.proof", "old");
        let files = || folder.path("").read_dir().unwrap().count();
        let child = folder.command("connect4 prove --size 10x7 -o hard.proof --quiet").spawn().unwrap();
        wait_until("the proof was never begun", || folder.path("hard.proof.work/spool").exists());
        assert_eq!(stop(child, "INT"), Some(130));
        let is_saved = folder.path("hard.proof.work/search").exists();
        assert_eq!((files(), folder.read("hard.proof").as_str()), (1 + usize::from(is_saved), "old"));
        !is_saved
    });
}

#[test]
fn a_signal_just_after_the_pipe_ends_leaves_no_part_of_a_file() {
    let (graphs, rows) = (graphs(1), [run("connect4 openings --size 4x4 --plies 0..1").ok()]);
    let check = |line: &str, input: &[String]| {
        // A try counts only if this test is not held up for longer than the run's grace.
        let stopped_in_time = (0..20).find_map(|_| {
            let folder = Folder::new();
            let mut child = start(&folder, line, input);
            std::thread::sleep(Duration::from_secs(5));
            let closed = Instant::now();
            drop(child.stdin.take());
            std::thread::sleep(Duration::from_millis(60));
            let code = stop(child, "TERM");
            (closed.elapsed() < Duration::from_millis(200)).then_some((folder, code))
        });
        let (folder, code) = stopped_in_time.expect("every try was held up");
        assert_eq!(code, Some(130), "{line}");
        assert!(!folder.path("part").exists(), "{line}");
    };
    std::thread::scope(|scope| {
        scope.spawn(|| check("col table --input - -o part", &graphs));
        scope.spawn(|| check("col graphs --input - -o part", &graphs));
        scope.spawn(|| check("connect4 book /dev/stdin -o part", &rows));
    });
}

#[test]
fn a_record_cut_at_any_byte_is_dropped() {
    let (folder, input, line) = (Folder::new(), graphs(1), "col table --input - -o t.csv --threads 1");
    interrupt(&folder, line, &input[..5]);
    let whole_records = fs::read(folder.path(JOURNAL)).unwrap().len();
    interrupt(&folder, line, &input[..6]);
    let journal = fs::read(folder.path(JOURNAL)).unwrap();
    let expected = folder.run_with_input("col table --input -", input[..8].concat()).ok();
    for length in (0..whole_records).step_by(23).chain(whole_records..=journal.len()) {
        fs::create_dir_all(folder.path("t.csv.work")).unwrap();
        folder.write(JOURNAL, &journal[..length]);
        let finished = folder.run_with_input(line, input[..8].concat());
        let kept = if length == journal.len() { "6 rows" } else { "5 rows" };
        assert!(length < whole_records || finished.stderr.contains(kept), "{length}: {finished:?}");
        finished.ok();
        assert_eq!(folder.read("t.csv"), expected, "{length}");
    }
}

#[test]
fn a_write_that_fails_midway_loses_nothing() {
    let (folder, request) = (Folder::new(), "col table random --n 9 --p all --samples 1500");
    folder.write("t.csv", "old");
    for blocks in [1, 700, 1500] {
        let script = format!("ulimit -f {blocks}; exec \"$0\" {request} -o t.csv --memory 32M --threads 2");
        let output =
            Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.path("")).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains("cannot write t.csv"), "{output:?}");
        assert_eq!(folder.read("t.csv"), "old");
    }
    let finished = folder.run(&format!("{request} -o t.csv"));
    assert!(finished.stderr.contains("resuming"), "{finished:?}");
    assert!(folder.read("t.csv") == run(request).ok());
}

#[test]
fn rows_behind_a_slow_one_are_saved_and_a_signal_stops_the_search() {
    let (folder, mut input) = (Folder::new(), vec!["Cs\n".to_owned(); 5000]);
    input[0] = format!("{ENDLESS}\n");
    let line = "col table --input - --engine minimax -o t.csv --threads 2";
    interrupt(&folder, line, &input);
    let finished = folder.run_with_input(&format!("{line} --timeout 0.01"), input.concat());
    assert!(finished.stderr.contains("4,999 rows are already done"), "{finished:?}");
    finished.exits(3);
}

#[test]
fn a_longer_timeout_solves_only_the_unknown_rows() {
    for summary in ["", "--summary"] {
        let (folder, request) =
            (Folder::new(), format!("col table cycle --n 3,13,4 --engine minimax {summary}"));
        folder.run(&format!("{request} -o t.csv --timeout 1e-6")).exits(3);
        let finished = folder.run(&format!("{request} -o t.csv --timeout 1000"));
        assert!(finished.stderr.contains("2 rows are already done"), "{finished:?}");
        finished.ok();
        assert_eq!(folder.read("t.csv"), run(&request).ok());
    }
}

#[test]
fn saved_work_is_never_mixed_with_another_request_or_input() {
    let (folder, input, line) = (Folder::new(), graphs(1), "col table --input - -o t.csv");
    interrupt(&folder, line, &input[..20]);
    let journal = fs::read(folder.path(JOURNAL)).unwrap();
    folder.run_with_input(&format!("{line} --winning-moves"), input.concat()).refused("--winning-moves");
    folder.run_with_input(&format!("{line} --shard 0/2"), input.concat()).refused("shard 0/2");
    folder.run_with_input(line, input[1..].concat()).refused("the input has changed");
    folder.run_with_input(line, input[..10].concat()).refused("ends too soon");
    assert!(fs::read(folder.path(JOURNAL)).unwrap() == journal && !folder.path("t.csv").exists());
    folder.run_with_input(&format!("{line} --restart"), input[1..].concat()).ok();
    assert_eq!(column(&folder.read("t.csv"), "id").len(), input.len() - 1);
}

#[test]
fn an_input_file_may_not_change_anywhere() {
    let (folder, line) = (Folder::new(), "col table --input in.g6 --engine minimax --timeout 0.01 -o t.csv");
    folder.write("in.g6", format!("Cs\n{ENDLESS}\n"));
    folder.run(line).exits(3);
    folder.write("in.g6", format!("Cs\n{ENDLESS}\nCs\n"));
    folder.run(line).refused("the input file has changed");
}

#[test]
fn a_bad_line_loses_none_of_the_work_before_it() {
    let (folder, input, line) = (Folder::new(), graphs(1), "col table --input in.g6 -o t.csv");
    for (flag, mended, code) in [("", "Cs\n", 0), ("--skip-invalid", "C\n", 3)] {
        folder.write("in.g6", [&input[..30].concat(), "C\n", &input[30]].concat());
        folder.run(line).refused("line 31");
        folder.write("in.g6", [&input[..30].concat(), mended, &input[30]].concat());
        let finished = folder.run(&format!("{line} {flag}"));
        assert!(finished.stderr.contains("30 rows are already done"), "{finished:?}");
        finished.exits(code);
        assert_eq!(column(&folder.read("t.csv"), "id").last().unwrap(), "31");
    }
}

#[test]
fn a_second_process_on_the_same_output_is_refused() {
    let (folder, input, line) = (Folder::new(), graphs(1), "col table --input - -o t.csv");
    let mut first = start(&folder, line, &input);
    wait_until_saved(&folder, input.len());
    folder.run_with_input(line, input.concat()).refused("another wintable process");
    assert!(first.wait().unwrap().success());
    assert_eq!(column(&folder.read("t.csv"), "id").len(), input.len());
}

#[test]
fn a_summarys_saved_work_stays_small() {
    let (folder, input) = (Folder::new(), graphs(1));
    let mut child = start(&folder, "col table --input - --summary --by graph,n,p,family -o t.csv", &[]);
    for round in 1..=40 {
        child.stdin.as_mut().unwrap().write_all(input.concat().as_bytes()).unwrap();
        wait_until_saved(&folder, round * input.len());
        assert!(fs::metadata(folder.path(JOURNAL)).unwrap().len() < 45_000);
    }
    stop(child, "KILL");
    let line = "col table --input - --summary --by graph,n,p,family -o t.csv";
    folder.run_with_input(line, input.concat().repeat(41)).ok();
    assert!(column(&folder.read("t.csv"), "graphs").iter().all(|count| count == "41"));
}

#[test]
fn saved_work_of_version_1_resumes() {
    for (sample, request) in [("rows", "col table --input -"), ("summary", "col table --input - --summary")] {
        let (folder, input) = (Folder::new(), "Cs\nCr\nDs_\nBw\n");
        fs::create_dir(folder.path("t.csv.work")).unwrap();
        fs::copy(fixture(&format!("formats/v1/{sample}.journal")), folder.path(JOURNAL)).unwrap();
        let finished = folder.run_with_input(&format!("{request} -o t.csv"), input);
        assert!(finished.stderr.contains("3 rows are already done"), "{finished:?}");
        assert_eq!(folder.read("t.csv"), folder.run_with_input(request, input).ok());
    }
}

#[test]
fn saved_work_resumes_however_its_request_is_spelt() {
    let (folder, line) = (Folder::new(), "col table cycle --engine minimax -o t.csv");
    folder.run(&format!("{line} --n 3,13,4..5 --timeout 1e-6")).exits(3);
    let finished = folder.run(&format!("{line} --n 3..13:10,4,5"));
    assert!(finished.stderr.contains("resuming t.csv"), "{finished:?}");
    assert_eq!(column(&folder.read("t.csv"), "winner"), ["P2"; 4]);

    let line = "col table --engine minimax --timeout 0.01 -o u.csv --input";
    folder.write("in.g6", format!("Cs\n{ENDLESS}\n"));
    folder.run(&format!("{line} in.g6")).exits(3);
    folder.run(&format!("{line} '{}'", folder.path("in.g6").display())).exits(3);
}

#[test]
fn a_stopped_run_finishes_its_pass_before_it_tries_a_row_again() {
    let (folder, line) = (Folder::new(), "col table --input - --engine minimax --timeout 0.01 -o t.csv");
    let input = [format!("{ENDLESS}\n"), "Cs\n".to_owned()];
    interrupt(&folder, line, &input);
    for done in ["2 rows are", "1 rows are", "1 rows are"] {
        let finished = folder.run_with_input(line, input.concat());
        assert!(finished.code == 3 && finished.stderr.contains(done), "{finished:?}");
    }
}
