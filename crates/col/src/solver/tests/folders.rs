//! The folders of the solver use each other in one direction only.

use std::fs;
use std::path::Path;

/// Each may use the files beside `mod.rs` and the folders before it.
const FOLDERS: [&str; 9] =
    ["rules", "memory", "network", "prepare", "search", "prove", "theorem", "divide", "train"];

/// Each module of the solver that a file `depth` folders down names by a path.
fn named_modules(source: &str, depth: usize) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let starts = ["crate::solver::".to_owned(), format!("\nuse {}", "super::".repeat(depth))];
    let paths = starts.iter().flat_map(|start| source.split(start.as_str()).skip(1));
    paths.map(|path| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()).collect()
}

fn check(path: &Path, depth: usize, allowed: &[&str]) {
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| check(&entry.unwrap().path(), depth + 1, allowed));
    } else if path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs") {
        let depth = depth - usize::from(path.ends_with("mod.rs"));
        for module in named_modules(&fs::read_to_string(path).unwrap(), depth) {
            assert!(allowed.contains(&module.as_str()), "{} uses `{module}`", path.display());
        }
    }
}

#[test]
fn no_import_points_backwards() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solver");
    let mut allowed = vec!["bits", "board", "engine", "score", "settings"];
    allowed.iter().for_each(|file| check(&root.join(format!("{file}.rs")), 1, &allowed));
    for folder in FOLDERS {
        allowed.push(folder);
        check(&root.join(folder), 1, &allowed);
    }
    // Besides those, there are only `mod.rs` and `tests`.
    assert_eq!(
        root.read_dir().unwrap().count(),
        allowed.len() + 2,
        "a new file or folder needs a place here"
    );
}
