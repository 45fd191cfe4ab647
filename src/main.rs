//! The `wintable` command.

fn main() -> std::process::ExitCode {
    wintable::main()
}
