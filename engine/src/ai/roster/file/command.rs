//! A bot file's command.

use std::path::Path;

use toml::Spanned;

use super::document::Document;
use crate::ai::{BadBot, HasBots, Kind, Origin, Param};

pub(super) fn kind<G: HasBots>(
    document: &Document<'_>,
    name: &str,
    command: &Spanned<String>,
    folder: Option<&Spanned<String>>,
    params: &[Param],
) -> Result<Kind<G>, BadBot> {
    let line = command.get_ref();
    let words = shell_words::split(line).map_err(|cause| document.error(command, format_args!("command: {cause}")))?;
    if words.is_empty() {
        return Err(document.error(command, "command is empty"));
    }
    let mut home = document.source.folder().unwrap_or_default();
    if let Some(folder) = folder {
        home.push(folder.get_ref());
        if !home.is_dir() {
            return Err(document.error(folder, format_args!("there is no folder {home:?}")));
        }
    }
    Ok(Kind::external(name, &format!("Runs {line}"), words, Some(home), params))
}

/// The files and folders by which the program is known.
pub(super) fn listed(document: &Document<'_>, files: &[Spanned<String>]) -> Result<Origin, BadBot> {
    let home = Path::new(".").join(document.source.folder().unwrap_or_default());
    let find = |file: &Spanned<String>| {
        let path = home.join(file.get_ref());
        path.canonicalize().map_err(|cause| document.error(file, format_args!("cannot find {path:?}: {cause}")))
    };
    files.iter().map(find).collect::<Result<_, _>>().map(Origin::Listed)
}
