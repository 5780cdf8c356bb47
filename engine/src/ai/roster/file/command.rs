//! A bot file's command, and the parameters that it declares.

use std::path::PathBuf;

use super::{Field, Fields, Source};
use crate::ai::{BadBot, HasBots, Kind, Param};

pub(super) fn kind<G: HasBots>(
    name: &str,
    command: &Field<'_>,
    folder: Option<&Field<'_>>,
    params: &Fields<'_>,
    source: &Source,
) -> Result<Kind<G>, BadBot> {
    let words = shell_words::split(command.text()?).map_err(|cause| command.error(format_args!("command: {cause}")))?;
    if words.is_empty() {
        return Err(command.error("command is empty"));
    }
    let home = source.folder().unwrap_or_default();
    let folder = match folder {
        Some(folder) => existing(home.join(folder.text()?), folder)?,
        None => home,
    };
    let params = params.iter().map(declared).collect::<Result<Vec<_>, _>>()?;
    Ok(Kind::external(name, &format!("Runs {}", command.text()?), words, Some(folder), &params))
}

fn existing(folder: PathBuf, field: &Field<'_>) -> Result<PathBuf, BadBot> {
    if folder.is_dir() { Ok(folder) } else { Err(field.error(format_args!("there is no folder {folder:?}"))) }
}

fn declared(field: &Field<'_>) -> Result<Param, BadBot> {
    let name = field.key;
    // It must be usable in `FILE:key=value,key=value`.
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
        return Err(field.error(format_args!("a parameter is named in letters, digits, _ and -, not {name:?}")));
    }
    let incomplete =
        || field.error(format_args!("a command declares {name} as [params.{name}] with value, min and max"));
    let table = field.table().map_err(|_| incomplete())?;
    table.allow_only(&["value", "min", "max", "about"])?;
    let (Some(value), Some(min), Some(max)) = (table.get("value"), table.get("min"), table.get("max")) else {
        return Err(incomplete());
    };
    let range = min.number()?..=max.number()?;
    if range.start() >= range.end() {
        return Err(max.error(format_args!("the max of {name} must be above its min")));
    }
    let about = table.text("about")?.unwrap_or_default().to_owned();
    let param = Param { name: name.to_owned().into(), default: value.number()?, range, about: about.into() };
    param.admit(param.default).map_err(|cause| value.error(cause))?;
    Ok(param)
}
