//! Bot files: a base bot with its parameters, or a command with the parameters that it declares.

mod command;
mod document;
mod source;
mod write;

use std::slice;

use document::Document;
use serde::Deserialize;
use serde::de::IgnoredAny;
pub(super) use source::Source;
use toml::Spanned;

use super::{Entrant, HasBots};
use crate::ai::BadBot;
use crate::net::Weights;
use crate::support::text::is_steering;

const FORMAT: u8 = 1;

/// The most files in a chain of bases.
const MAX_CHAIN: usize = 16;
const MAX_NAME_CHARS: usize = 100;

/// What a file of any format may say of itself.
#[derive(Deserialize)]
struct Header {
    format: Option<Spanned<f64>>,
    game: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BotFile {
    #[serde(rename = "format")]
    _format: Option<IgnoredAny>,
    #[serde(rename = "game")]
    _game: Option<IgnoredAny>,
    name: Option<Spanned<String>>,
    about: Option<String>,
    base: Option<Spanned<String>>,
    weights: Option<Spanned<String>>,
    command: Option<Spanned<String>>,
    folder: Option<Spanned<String>>,
    files: Option<Spanned<Vec<Spanned<String>>>>,
    /// They are numbers under a base and tables under a command, so they are read once that is known.
    #[serde(rename = "params")]
    _params: Option<IgnoredAny>,
}

/// Finds the bot that the last of these files names as its base.
type FindBase<'a, G> = &'a dyn Fn(&str, &[Source]) -> Result<Entrant<G>, BadBot>;

/// Loads the file at `source`, which is called `name` unless it names itself. It is the base of the last of `outer`.
pub(super) fn load<G: HasBots>(
    name: &str,
    source: Source,
    outer: &[Source],
    find_base: FindBase<'_, G>,
) -> Result<Entrant<G>, BadBot> {
    check_chain(&source, outer)?;
    let document = Document::read(&source)?;
    check_header(&document, G::NAME)?;
    let file: BotFile = document.parse()?;

    let name = match &file.name {
        Some(own) => own_name(&document, own)?,
        None => name,
    };
    if let (Some(_), Some(files)) = (&file.base, &file.files) {
        return Err(document.error(files, "a file with a base has no files"));
    }
    let mut entrant = match (&file.base, &file.command, &file.folder) {
        (Some(base), None, None) => {
            let chain = [outer, slice::from_ref(&source)].concat();
            let mut bot = find_base(base.get_ref(), &chain).map_err(|cause| document.error(base, cause))?;
            for (key, mut value) in document.params::<f64>()? {
                // Files that `tune` wrote in 0.2.0 have fractions, which the built-in bots rounded.
                let is_built_in = matches!(bot.kind().name(), "search" | "champion");
                if is_built_in && bot.params().declared(key.get_ref()).is_ok_and(|param| param.integer) {
                    value = value.round();
                }
                bot = bot.with_param(key.get_ref(), value).map_err(|cause| document.error(&key, cause))?;
            }
            bot
        }
        (None, Some(command), folder) => {
            let kind = command::kind(&document, name, command, folder.as_ref())?;
            match &file.files {
                Some(files) => kind.with_origin(command::listed(&document, files.get_ref())?).into(),
                None => kind.into(),
            }
        }
        (Some(_), Some(command), _) => return Err(document.error(command, "a file with a base has no command")),
        (Some(_), _, Some(folder)) => return Err(document.error(folder, "a file with a base has no folder")),
        (None, None, _) => {
            return Err(BadBot(format!("{source}: a bot file needs a base or a command, above any [params]")));
        }
    };
    if let Some(path) = &file.weights {
        let weights = source.sibling(path.get_ref());
        entrant = with_weights(entrant, &weights).map_err(|cause| document.error(path, cause))?;
    }
    if let Some(about) = file.about {
        entrant.about = about;
    }
    entrant.sources.extend(source.canonical());
    Ok(entrant.named(name))
}

fn check_chain(source: &Source, outer: &[Source]) -> Result<(), BadBot> {
    let canonical = source.canonical();
    if outer.iter().any(|other| other == source || (canonical.is_some() && other.canonical() == canonical)) {
        return Err(BadBot(format!("{source} is its own base")));
    }
    if outer.len() >= MAX_CHAIN {
        return Err(BadBot(format!("a chain of bases has at most {MAX_CHAIN} files")));
    }
    Ok(())
}

/// A file of another format or game is refused as such, before any of its other keys can be.
fn check_header(document: &Document<'_>, game: &str) -> Result<(), BadBot> {
    let header: Header = document.parse()?;
    if let Some(stated) = &header.format
        && let format = *stated.get_ref()
        && format != f64::from(FORMAT)
    {
        return Err(document.error(stated, format_args!("this version of mazzo reads format {FORMAT}, not {format}")));
    }
    if let Some(stated) = &header.game
        && let plays = stated.get_ref().trim()
        && !plays.eq_ignore_ascii_case(game)
    {
        return Err(document.error(stated, format_args!("this bot plays {plays}, not {game}")));
    }
    Ok(())
}

fn own_name<'a>(document: &Document<'_>, stated: &'a Spanned<String>) -> Result<&'a str, BadBot> {
    let name = stated.get_ref().trim();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_steering) {
        return Err(document.error(stated, format_args!("name must be 1 to {MAX_NAME_CHARS} printable characters")));
    }
    Ok(name)
}

fn with_weights<G: HasBots>(mut bot: Entrant<G>, source: &Source) -> Result<Entrant<G>, BadBot> {
    let bytes = source.read(Weights::MAX_BYTES)?;
    let weights = Weights::from_bytes::<G>(&bytes).map_err(|cause| BadBot(format!("{source}: {cause}")))?;
    bot.sources.extend(source.canonical());
    bot.with_weights(Weights { path: source.canonical(), ..weights })
}
