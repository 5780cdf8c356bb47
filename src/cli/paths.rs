//! Checks on the paths that a command will write, made before it does any work.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use same_file::Handle;

use super::exit::usage;
use crate::files::{OutputFile, resolved};

/// Fails unless each output can be written, and is neither another output nor one of the inputs, under any name. An
/// input of `-` is standard input.
pub(super) fn check<'a>(inputs: impl IntoIterator<Item = &'a Path>, outputs: &[&[Option<&Path>]]) -> Result<()> {
    let open = |input: &Path| match input.to_str() {
        Some("-") => Handle::stdin().ok(),
        // Opening a pipe could wait for ever.
        _ => input.is_file().then(|| Handle::from_path(input).ok())?,
    };
    let inputs: Vec<Handle> = inputs.into_iter().filter_map(open).collect();
    let mut taken = Vec::new();
    for output in outputs.concat().into_iter().flatten() {
        let name = output.display();
        if output.is_file() && Handle::from_path(output).is_ok_and(|output| inputs.contains(&output)) {
            return Err(usage(format_args!("{name} is a file that this command reads; name another to write")));
        }
        // Whoever reads a pipe would take its closing for the end.
        if OutputFile::is_stream(output) && !output.is_dir() {
            continue;
        }
        OutputFile::create(output)?;
        let real = resolved(output)?;
        if taken.contains(&real) {
            return Err(usage(format_args!("two outputs name the same file, {name}")));
        }
        taken.push(real);
    }
    Ok(())
}

/// Reads the name of a plot, which must not promise another format.
pub(super) fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => Err("plots are drawn as SVG, so name a .svg file"),
        _ => Ok(path),
    })
}
