//! Checks on the paths that a run will write, made before it does any work.

use std::path::Path;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::claim::{Claim, Purpose};
use super::{OutputFile, cannot, resolved};

/// An output would take the place of an input, or of another output.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Clash(pub(crate) String);

/// A run's outputs, which no other run can reserve until this is dropped.
#[must_use = "another run may write the outputs once this is dropped"]
pub struct Reserved {
    _claims: Vec<Claim>,
}

/// Reserves the outputs. Fails unless each output can be written, and is neither another output nor one of the
/// inputs, under any name. An input of `-` is standard input.
pub fn check<'a>(inputs: impl IntoIterator<Item = &'a Path>, outputs: &[&[Option<&Path>]]) -> Result<Reserved> {
    let open = |input: &Path| match input.to_str() {
        Some("-") => Handle::stdin().ok(),
        // Opening a pipe could wait for ever.
        _ => input.is_file().then(|| Handle::from_path(input).ok())?,
    };
    let inputs: Vec<Handle> = inputs.into_iter().filter_map(open).collect();
    let mut taken = Vec::new();
    let mut claims = Vec::new();
    for output in outputs.concat().into_iter().flatten() {
        let name = output.display();
        if output.is_file() && Handle::from_path(output).is_ok_and(|output| inputs.contains(&output)) {
            bail!(Clash(format!("{name} is a file that this command reads; name another to write")));
        }
        // Whoever reads a pipe would take its closing for the end.
        if OutputFile::is_stream(output) && !output.is_dir() {
            continue;
        }
        OutputFile::create(output)?;
        let real = resolved(output)?;
        if taken.contains(&real) {
            bail!(Clash(format!("two outputs name the same file, {name}")));
        }
        taken.push(real);
        claims.push(Claim::for_writing(output, Purpose::Reservation).with_context(|| cannot("write", output))?);
    }
    Ok(Reserved { _claims: claims })
}
