//! Runs the binary in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const BINARY: &str = env!("CARGO_BIN_EXE_wintable");

/// A graph on 60 vertices that `--engine minimax` never finishes.
pub const ENDLESS: &str = "{???A????O??????O?????q???OA???C@??????C?@C????_??O??G?G??BG_???P?@????AW@??\
    _?OC??GS?G?G_OA???C???????[?_??G?@????G_O@G???A???G???O?@????@AG?A????GG?@G?\
    OB????A???_??????O?G@A????_@????A_C??a?H?@O???__??C?O_?W???A??J@???G?W?????O\
    ???_??B?_??@????@C_@oGG??CG?O????A@??_GO_?????A????G??OC?G??@OA?_???";

/// A file under tests/data.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// Splits a command line at spaces, except within single quotes.
fn split(line: &str) -> Vec<&str> {
    let words =
        |(index, part)| if index % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() };
    line.split('\'').enumerate().flat_map(words).collect()
}

/// The cells of one column of a CSV table.
pub fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|header| header == name);
    let index = index.unwrap_or_else(|| panic!("no column {name} in\n{table}"));
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

/// An empty folder that is removed after the test.
pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// `wintable` with the words of `line`, to be run in this folder.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(split(line)).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Finished {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: impl Into<Vec<u8>>) -> Finished {
        Finished::of(assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap())
    }
}

impl Finished {
    pub fn of(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output, after an exit with this code.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0)
    }

    /// Asserts exit code 2, and one line of error that holds `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert_eq!(self.code, 2, "{self:?}");
        let errors: Vec<_> = self.stderr.lines().skip_while(|line| !line.starts_with("error: ")).collect();
        assert!(errors.len() == 1 && errors[0].contains(cause), "expected '{cause}' in: {}", self.stderr);
    }
}

/// Runs a command in a fresh folder.
pub fn run(line: &str) -> Finished {
    Folder::new().run(line)
}
