//! Bot files: a base bot with its parameters, or a command with the parameters that it declares.

mod command;
mod document;
mod source;
mod write;

use std::slice;

use document::{Document, Field, Fields};
pub(super) use source::Source;

use super::{Entrant, HasBots};
use crate::ai::BadBot;
use crate::net::Weights;
use crate::text::is_steering;

const FORMAT: u8 = 1;
const KEYS: &[&str] = &["format", "game", "name", "about", "base", "weights", "command", "folder", "params"];

/// The most files in a chain of bases.
const MAX_CHAIN: usize = 16;
const MAX_NAME_CHARS: usize = 100;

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
    let table = document.parse()?;
    let file = document.fields(&table);
    check_header::<G>(&file)?;
    file.allow_only(KEYS)?;

    let params = file.get("params").map(Field::table).transpose()?.unwrap_or_default();
    let name = file.get("name").map_or(Ok(name), own_name)?;
    let mut entrant = match (file.get("base"), file.get("command"), file.get("folder")) {
        (Some(base), None, None) => {
            let chain = [outer, slice::from_ref(&source)].concat();
            let mut bot = find_base(base.text()?, &chain).map_err(|cause| base.error(cause))?;
            for param in params.iter() {
                bot = bot.with_param(param.key, param.number()?).map_err(|cause| param.error(cause))?;
            }
            bot
        }
        (None, Some(command), folder) => command::kind(name, command, folder, &params, &source)?.into(),
        (Some(_), Some(extra), _) | (Some(_), _, Some(extra)) => {
            return Err(extra.error(format_args!("a file with a base has no {}", extra.key)));
        }
        (None, None, _) => {
            return Err(BadBot(format!("{source}: a bot file needs a base or a command, above any [params]")));
        }
    };
    if let Some(field) = file.get("weights") {
        entrant = with_weights(entrant, field, &source)?;
    }
    if let Some(about) = file.text("about")? {
        entrant = entrant.described(about);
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
fn check_header<G: HasBots>(file: &Fields<'_>) -> Result<(), BadBot> {
    if let Some(field) = file.get("format")
        && let format = field.number()?
        && format != f64::from(FORMAT)
    {
        return Err(field.error(format_args!("this version of mazzo reads format {FORMAT}, not {format}")));
    }
    if let Some(field) = file.get("game")
        && let game = field.text()?.trim()
        && !game.eq_ignore_ascii_case(G::NAME)
    {
        return Err(field.error(format_args!("this bot plays {game}, not {}", G::NAME)));
    }
    Ok(())
}

fn own_name<'a>(field: &Field<'a>) -> Result<&'a str, BadBot> {
    let name = field.text()?.trim();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_steering) {
        return Err(field.error(format_args!("name must be 1 to {MAX_NAME_CHARS} printable characters")));
    }
    Ok(name)
}

fn with_weights<G: HasBots>(mut bot: Entrant<G>, field: &Field<'_>, file: &Source) -> Result<Entrant<G>, BadBot> {
    let source = file.sibling(field.text()?);
    let bytes = source.read(Weights::MAX_BYTES).map_err(|cause| field.error(cause))?;
    let weights = Weights::from_bytes::<G>(&bytes).map_err(|cause| field.error(format_args!("{source}: {cause}")))?;
    bot.sources.extend(source.canonical());
    bot.with_weights(Weights { path: source.canonical(), ..weights }).map_err(|cause| field.error(cause))
}
