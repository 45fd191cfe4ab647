//! The command that makes a table again.

use wintable_store::Manifest;

use super::prose::count;

/// A line for a shell. Where the command alone would not give the table, a comment says what else it takes.
pub(super) fn command_line(manifest: &Manifest) -> String {
    let shard = manifest.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
    let mut remarks = Vec::new();
    if !manifest.added.is_empty() {
        let tables = count(manifest.added.len() as u64, "table");
        remarks.push(format!("this is one of {tables}, which wintable merge --add summed"));
    }
    if manifest.request.reads_an_unknown_pipe() {
        let items = manifest.input.as_ref().map(|input| format!(" of {}", count(input.items, "item")));
        remarks.push(format!("the source of its piped input{} is not recorded", items.unwrap_or_default()));
    }
    let comment = if remarks.is_empty() { String::new() } else { format!(" # {}", remarks.join("; ")) };
    manifest.request.command_line() + &shard + &comment
}
