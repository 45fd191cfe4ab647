//! The commands in the manual print what it says they print, and those in `--help` work.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Folder, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs shell commands in the folder, with the binary on the path. Returns the exit code and both outputs.
fn shell(folder: &Folder, script: &str) -> (Option<i32>, String, String) {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = Command::new("bash")
        .args(["-c", script])
        .env("PATH", path)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// The commands of a page's `console` blocks, each with the output shown after it.
fn transcripts(page: &str) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| !line.starts_with("```")) {
            match (line.strip_prefix("$ "), found.last_mut()) {
                (Some(command), _) => found.push((command.to_owned(), String::new())),
                (None, Some((command, _))) if command.ends_with(['\\', '|']) => {
                    *command += &format!("\n{line}")
                }
                (None, Some((_, output))) => *output += &format!("{line}\n"),
                (None, None) => panic!("a console block starts with output: {line}"),
            }
        }
    }
    found
}

/// The files that a page asks its reader to save: the blocks that open as in `toml title="study.toml"`.
fn listings(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| {
        let (opening, contents) = block.split_once('\n')?;
        Some((opening.split_once(" title=")?.1.trim_matches('"'), contents))
    })
}

/// Runs a page's commands in order, in a folder that has only its listings. Returns how many there were.
fn replay(page: &Path) -> usize {
    let (text, folder) = (std::fs::read_to_string(page).unwrap(), Folder::new());
    for (name, contents) in listings(&text) {
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, contents);
    }
    let transcripts = transcripts(&text);
    for (command, shown) in &transcripts {
        let (code, stdout, stderr) = shell(&folder, command);
        // A refusal is shown by its message.
        let printed = if code == Some(2) { stdout + &stderr } else { stdout };
        assert_eq!(&printed, shown, "{}: {command}\n{stderr}", page.display());
        assert!(matches!(code, Some(0..=3)), "{}: {command}\n{stderr}", page.display());
    }
    transcripts.len()
}

/// The Markdown files in a folder of the project.
fn pages(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(ROOT).join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.extension().is_some_and(|e| e == "md")).collect()
}

#[test]
fn the_manuals_commands_print_what_it_shows() {
    let count: usize = pages("docs").iter().map(|page| replay(page)).sum();
    assert!(count + replay(&Path::new(ROOT).join("README.md")) > 10);
}

#[test]
fn every_guide_has_commands_that_print_what_it_shows() {
    let guides = pages("docs/guides");
    assert!(!guides.is_empty());
    for guide in guides {
        assert!(replay(&guide) > 0, "{} has no console block", guide.display());
    }
}

#[test]
fn every_help_has_an_example_that_works() {
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} --help")).ok();
        let section = |heading: &'static str| {
            help.lines()
                .skip_while(move |line| !line.starts_with(heading))
                .skip(1)
                .take_while(|line| !line.is_empty())
        };
        let listed = section("Commands:").chain(section("Families:").filter(|_| command == " col table"));
        let names =
            listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        commands.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        let example = section("Example").collect::<Vec<_>>().join("\n");
        assert!(example.contains("wintable"), "wintable{command} has no example");
        let (code, _, stderr) = shell(&Folder::new(), &format!("set -e -o pipefail\n{example}"));
        assert_eq!(code, Some(0), "wintable{command}: {example}\n{stderr}");
    }
}
