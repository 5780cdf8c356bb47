//! The games that the user has played on this machine, in the terminal and in `gui`.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use engine::ai::HasBots;
use engine::files::{self, cannot};
use engine::game::{BySeat, Record, Seat};
use engine::judge::Entry;
use engine::support::text::printable;

use super::exit::note;
use super::gui::DATABASE;
use crate::lang::{Lang, tr};
use crate::players::data_folder;
use crate::server::filed_games;
use crate::terminal::saves;

/// The files that hold them.
pub(super) fn files<G: HasBots>() -> Result<Vec<PathBuf>> {
    Ok([saves::all::<G>()?, vec![data_folder()?.join(DATABASE)]].concat())
}

/// The oldest comes first. Whoever played a bot is the user under any name, and the bot is not reviewed.
pub(super) fn read<G: HasBots>(lang: Lang) -> Result<Vec<Entry<G>>> {
    let mut games = in_terminal::<G>()?;
    games.extend(in_browser()?);
    ensure!(
        !games.is_empty(),
        "you have played no game yet; play one with `{0} play` or `{0} gui`, or name a file of records",
        G::NAME
    );
    games.sort_by_key(|game| game.ended);
    let named = |Played { mut entry, is_bot, .. }: Played<G>| {
        if is_bot.0.contains(&true) {
            entry.names = is_bot.map(|is_bot| (!is_bot).then(|| tr!(lang, "You", "Tu")));
        }
        entry
    };
    Ok(games.into_iter().map(named).collect())
}

struct Played<G: HasBots> {
    ended: SystemTime,
    is_bot: BySeat<bool>,
    entry: Entry<G>,
}

fn in_terminal<G: HasBots>() -> Result<Vec<Played<G>>> {
    let mut games = Vec::new();
    for path in saves::all::<G>()?.into_iter().rev() {
        match saves::read::<G>(&path) {
            Ok((record, sitting)) => games.push(Played {
                ended: fs::metadata(&path)?.modified()?,
                is_bot: sitting.bots.map(|bot| bot.is_some()),
                entry: Entry::new(record, Some(path.to_string_lossy().into()), 0),
            }),
            Err(error) => note(printable(&format!("warning: a save is skipped: {error:#}"))),
        }
    }
    Ok(games)
}

/// They are copied from the database to a file, where `advise` and `replay` can read them.
fn in_browser<G: HasBots>() -> Result<Vec<Played<G>>> {
    let database = data_folder()?.join(DATABASE);
    let filed = if database.exists() { filed_games(&database, G::NAME)? } else { Vec::new() };
    if filed.is_empty() {
        return Ok(Vec::new());
    }
    let folder = data_folder()?.join("browser");
    fs::create_dir_all(&folder).with_context(|| cannot("create", &folder))?;
    let copy = folder.join(format!("{}.jsonl", G::NAME));
    let (mut games, mut lines) = (Vec::new(), Vec::new());
    for (index, game) in (0..).zip(filed) {
        let mut record: Record<G> =
            game.record.parse().with_context(|| format!("{}, game {index}", database.display()))?;
        let is_bot = BySeat::from_fn(|seat| seat == Seat::One && game.is_against_bot);
        // As in a save, so that the copy is reviewed as a person's games too.
        record.extra.set("bots", &BySeat::from_fn(|seat| is_bot[seat].then(|| record.players[seat].clone())));
        record.write_line(&mut lines);
        let entry = Entry::new(record, Some(copy.to_string_lossy().into()), index);
        games.push(Played { ended: game.ended, is_bot, entry });
    }
    files::write(&copy, &lines)?;
    Ok(games)
}
