//! Bot files: a base bot or a command, with any tips and parameters.

mod command;
mod document;
mod params;
mod source;
mod write;

use std::collections::BTreeMap;
use std::slice;

use document::Document;
use params::{Setting, Settings};
use serde::Deserialize;
use serde::de::IgnoredAny;
pub(super) use source::Source;
use toml::Spanned;

use super::{Entrant, HasBots};
use crate::ai::BadBot;
use crate::net::Weights;
use crate::support::text::is_steering;
use crate::tips::MAX_TIPS;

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
    tips: Option<Spanned<Vec<Spanned<String>>>>,
    #[serde(default)]
    params: BTreeMap<Spanned<String>, Setting>,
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
    let settings = Settings::read(&document, file.params)?;
    let mut entrant = match (&file.base, &file.command) {
        (Some(_), Some(command)) => return Err(document.error(command, "a file with a base has no command")),
        (None, Some(command)) => {
            let kind = command::kind(&document, name, command, file.folder.as_ref(), &settings.declarations())?;
            match &file.files {
                Some(files) => kind.with_origin(command::listed(&document, files.get_ref())?).into(),
                None => kind.into(),
            }
        }
        (None, None) if file.tips.is_none() => {
            return Err(BadBot(format!("{source}: a bot file needs a base, a command or tips, above any [params]")));
        }
        _ if let Some(files) = &file.files => return Err(document.error(files, "only a file with a command has files")),
        _ if let Some(folder) = &file.folder => {
            return Err(document.error(folder, "only a file with a command has a folder"));
        }
        (None, None) => settings.declare(&document, Entrant::plain())?,
        (Some(base), None) => {
            let chain = [outer, slice::from_ref(&source)].concat();
            settings
                .declare(&document, find_base(base.get_ref(), &chain).map_err(|cause| document.error(base, cause))?)?
        }
    };
    if let Some(tips) = &file.tips {
        entrant = with_tips(&document, entrant, tips)?;
    }
    entrant = settings.apply(&document, entrant)?;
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

fn with_tips<G: HasBots>(
    document: &Document<'_>,
    bot: Entrant<G>,
    list: &Spanned<Vec<Spanned<String>>>,
) -> Result<Entrant<G>, BadBot> {
    let texts = list.get_ref();
    let read = |text: &Spanned<String>| bot.read_tip(text.get_ref()).map_err(|cause| document.error(text, cause));
    let tips = texts.iter().take(MAX_TIPS + 1).map(read).collect::<Result<_, _>>()?;
    let mut bot = bot.under(tips).map_err(|cause| document.error(list, cause))?;
    let warnings = bot.hidden_tips(texts.len()).map(|(place, cause)| document.error(&texts[place], cause).0);
    bot.warnings.extend(Vec::from_iter(warnings));
    Ok(bot)
}

fn with_weights<G: HasBots>(mut bot: Entrant<G>, source: &Source) -> Result<Entrant<G>, BadBot> {
    let bytes = source.read(Weights::MAX_BYTES)?;
    let weights = Weights::from_bytes::<G>(&bytes).map_err(|cause| BadBot(format!("{source}: {cause}")))?;
    bot.sources.extend(source.canonical());
    bot.with_weights(Weights { path: source.canonical(), ..weights })
}
