//! Checks on the paths that a run will write, made before it does any work.

use std::path::Path;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::claim::{Claim, Purpose};
use super::{Content, OutputFile, cannot, is_stdout, resolved};

/// An output would take the place of an input, of another output, or of a file of another kind.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Clash(pub(crate) String);

/// What a run may write, and where it was asked to.
pub type Output<'a> = (Content, Option<&'a Path>);

/// A run's outputs, which no other run can reserve until this is dropped.
#[must_use = "another run may write the outputs once this is dropped"]
#[derive(Default)]
pub struct Reserved {
    _claims: Vec<Claim>,
    /// Whether one of them is standard output, where nothing else may then be printed.
    pub takes_stdout: bool,
}

/// Reserves the outputs. Fails unless each output can be written, and is neither another output nor one of the
/// inputs, under any name, nor a file of another kind that mazzo reads. An input of `-` is standard input.
pub fn check<'a, 'b>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = Output<'b>>,
) -> Result<Reserved> {
    let open = |input: &Path| match input.to_str() {
        Some("-") => Handle::stdin().ok(),
        // Opening a pipe could wait for ever.
        _ => input.is_file().then(|| Handle::from_path(input).ok())?,
    };
    let inputs: Vec<Handle> = inputs.into_iter().filter_map(open).collect();
    let mut taken = Vec::new();
    let mut reserved = Reserved::default();
    for (content, output) in outputs {
        let Some(output) = output else { continue };
        let name = output.display();
        if output.is_file() && Handle::from_path(output).is_ok_and(|output| inputs.contains(&output)) {
            bail!(Clash(format!("{name} is a file that this command reads; name another to write")));
        }
        if is_stdout(output) && std::mem::replace(&mut reserved.takes_stdout, true) {
            bail!(Clash(format!("two outputs name standard output, {name}")));
        }
        // Whoever reads a pipe would take its closing for the end.
        if OutputFile::is_stream(output) && !output.is_dir() {
            continue;
        }
        check_replaceable(output, content)?;
        OutputFile::create(output)?;
        let real = resolved(output)?;
        if taken.contains(&real) {
            bail!(Clash(format!("two outputs name the same file, {name}")));
        }
        taken.push(real);
        let claim = Claim::for_writing(output, Purpose::Reservation).with_context(|| cannot("write", output))?;
        reserved._claims.push(claim);
    }
    Ok(reserved)
}

/// A flag whose file name was forgotten takes the next word, which is often the first input.
fn check_replaceable(path: &Path, new: Content) -> Result<(), Clash> {
    match Content::of(path) {
        // A checkpoint is opened first, which refuses anything else.
        Some(old) if old != new && old != Content::Report && new != Content::Checkpoint => Err(Clash(format!(
            "{} holds {}, and would be replaced by {}; name another file to write, or delete this one",
            path.display(),
            old.in_words(),
            new.in_words()
        ))),
        _ => Ok(()),
    }
}
