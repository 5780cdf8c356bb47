//! A bot file's command, and the parameters that it declares.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::document::Document;
use crate::ai::{BadBot, HasBots, Kind, Origin, Param};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table [params.NAME] with value, min and max")]
struct Declaration {
    value: Spanned<f64>,
    min: Spanned<f64>,
    max: Spanned<f64>,
    #[serde(default)]
    about: String,
    #[serde(default)]
    integer: bool,
    #[serde(default)]
    held: bool,
}

pub(super) fn kind<G: HasBots>(
    document: &Document<'_>,
    name: &str,
    command: &Spanned<String>,
    folder: Option<&Spanned<String>>,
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
    let mut params = Vec::new();
    for (key, declaration) in document.params()? {
        params.push(declared(document, &key, declaration)?);
    }
    Ok(Kind::external(name, &format!("Runs {line}"), words, Some(home), &params))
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

fn declared(document: &Document<'_>, key: &Spanned<String>, declaration: Declaration) -> Result<Param, BadBot> {
    let name = key.get_ref();
    // It must be usable in `FILE:key=value,key=value`.
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
        let cause = format!("a parameter is named in letters, digits, _ and -, not {name:?}");
        return Err(document.error(key, cause));
    }
    let Declaration { value, min, max, about, integer, held } = declaration;
    for bound in [&min, &max] {
        if !bound.get_ref().is_finite() {
            return Err(document.error(bound, format_args!("the min and max of {name} must be finite numbers")));
        }
        // Beyond this, floats skip whole numbers.
        if integer && (bound.get_ref().fract() != 0.0 || bound.get_ref().abs() > 1e15) {
            let cause = format_args!("the min and max of {name} must be whole numbers of at most 15 digits");
            return Err(document.error(bound, cause));
        }
    }
    let range = *min.get_ref()..=*max.get_ref();
    if range.start() >= range.end() {
        return Err(document.error(&max, format_args!("the max of {name} must be above its min")));
    }
    let param =
        Param { name: name.clone().into(), default: *value.get_ref(), range, about: about.into(), integer, held };
    param.admit(param.default).map_err(|cause| document.error(&value, cause))?;
    Ok(param)
}
