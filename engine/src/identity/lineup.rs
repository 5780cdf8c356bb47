//! The bots of a run, watched for changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::LazyLock;

use super::digests::{Digests, Stamp, digest};
use super::program_files::ProgramFiles;
use super::{Fingerprint, replay};
use crate::ai::{Entrant, HasBots, Origin};
use crate::files::is_code;
use crate::game::Seat;
use crate::support::text::warn;

static EXECUTABLE: LazyLock<String> = LazyLock::new(|| digest(&std::env::current_exe().unwrap_or_default(), u64::MAX));

const REMEDY: &str = "if that is no part of it, list its own under `files` in a bot file";

/// The run was stopped before its bots were recognized.
#[derive(Debug, thiserror::Error)]
#[error("the run was interrupted")]
pub struct Interrupted;

/// What a bot is to an earlier fingerprint.
#[derive(PartialEq)]
pub enum Recognition {
    Same,
    /// It says how.
    Changed(String),
    /// It cannot start, for this cause.
    NotStarted(String),
}

pub struct Lineup<G: HasBots> {
    members: Vec<Member<G>>,
    rules: G::Rules,
    digests: Digests,
}

struct Member<G: HasBots> {
    bot: Entrant<G>,
    /// Only a program has any.
    files: Option<ProgramFiles>,
    fingerprint: Fingerprint,
}

/// A file that is not as a fingerprint has it.
struct Suspect {
    name: String,
    /// None if it is gone.
    paths: Vec<PathBuf>,
}

impl Suspect {
    fn stamps(&self) -> Vec<Option<Stamp>> {
        self.paths.iter().map(|path| Stamp::of(path)).collect()
    }

    fn may_be_a_bots_output(&self) -> bool {
        self.paths.first().is_some_and(|path| !is_code(path))
    }
}

impl<G: HasBots> Lineup<G> {
    /// Takes the bots' fingerprints, without making them play.
    pub fn new<'a>(bots: impl IntoIterator<Item = &'a Entrant<G>>, rules: G::Rules) -> Lineup<G> {
        let bots: Vec<_> = bots.into_iter().collect();
        let named: BTreeSet<_> =
            bots.iter().flat_map(|bot| bot.command()).flat_map(|it| ProgramFiles::named_by(it)).collect();
        let member = |bot: &Entrant<G>| {
            let files = bot.command().map(|command| match &bot.kind().origin {
                Origin::Listed(paths) => ProgramFiles::of_list(paths),
                _ => ProgramFiles::of_command(command, &named),
            });
            Member { bot: bot.clone(), files, fingerprint: Fingerprint::default() }
        };
        let mut lineup = Lineup { members: bots.into_iter().map(member).collect(), rules, digests: Digests::default() };
        for place in 0..lineup.members.len() {
            lineup.take_fingerprint(place);
        }
        lineup
    }

    fn take_fingerprint(&mut self, place: usize) {
        let Member { bot, files, fingerprint } = &mut self.members[place];
        let written = std::mem::replace(fingerprint, Fingerprint::of_settings(bot)).written;
        fingerprint.files = match (&bot.kind().origin, &*files) {
            (Origin::Executable, _) => BTreeMap::from([("the executable".into(), EXECUTABLE.clone())]),
            (Origin::Parts(parts), _) => parts.clone(),
            (_, None) => BTreeMap::new(),
            (_, Some(files)) => {
                let (names, is_whole) = files.list();
                if !is_whole {
                    warn(format_args!(
                        "bot {} lies among too many files, so it is known by its code and the nearest others; a bot \
                         file's `files` can name its own",
                        bot.name()
                    ));
                }
                let own = names.into_iter().filter(|name| !written.contains(name));
                own.map(|name| (name.clone(), self.digests.of(&files.locate(&name)))).collect()
            }
        };
        fingerprint.written = written;
    }

    /// From now on, the first games of each bot that is not mazzo's own are part of its fingerprint.
    pub fn keep_games(&self) {
        for member in self.members.iter().filter(|member| !member.fingerprint.is_built_in()) {
            member.bot.first_games.keep(Vec::new());
        }
    }

    pub fn bots(&self) -> impl Iterator<Item = &Entrant<G>> {
        self.members.iter().map(|member| &member.bot)
    }

    pub fn fingerprint(&self, place: usize) -> Fingerprint {
        let Member { bot, fingerprint, .. } = &self.members[place];
        fingerprint.clone().with_games(bot.first_games.kept())
    }

    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        (0..self.members.len()).map(|place| self.fingerprint(place)).collect()
    }

    /// `merge` has no bot to ask for stored games. But two Rust bots may share an executable, and differ only in a value
    /// that they captured, so each of those leaves the digest of one pair.
    pub(crate) fn fingerprints_for_a_shard(&self, stopped: &dyn Fn() -> bool) -> Vec<Fingerprint> {
        let for_a_shard = |Member { bot, fingerprint, .. }: &Member<G>| {
            let mut fingerprint = fingerprint.clone();
            if matches!(bot.kind().origin, Origin::Executable) {
                let pair = replay::digest_of_rehearsal(bot, self.rules, stopped);
                fingerprint.files.extend(pair.map(|digest| ("its play against random moves".into(), digest)));
            }
            fingerprint
        };
        self.members.iter().map(for_a_shard).collect()
    }

    /// Compares the bots at some places with earlier fingerprints. One that is the same takes over what its own knew.
    pub fn recognize(
        &mut self,
        earlier: &[(usize, &Fingerprint)],
        stopped: &dyn Fn() -> bool,
    ) -> Result<Vec<Recognition>, Interrupted> {
        let edits = self.edits(earlier, stopped);
        let mut recognitions = Vec::new();
        for (&(place, was), edit) in earlier.iter().zip(edits) {
            let Member { bot, fingerprint, files } = &mut self.members[place];
            let by_parts = || files.is_none().then(|| was.difference_in_files(fingerprint))?;
            let known_change = was.difference_in_settings(fingerprint).or(edit).or_else(by_parts);
            let change = match known_change {
                None => replay::difference(bot, self.rules, &was.games, stopped),
                known => bot.rehearsing().seated(self.rules, Seat::Zero).map(|_| known),
            };
            recognitions.push(match change {
                Ok(None) => {
                    fingerprint.learn_from(was);
                    let is_own = |name: &str| {
                        let Some(files) = &*files else { return true };
                        files.locate(name).iter().any(|path| !files.leaves_out(path))
                    };
                    fingerprint.files.retain(|name, _| !fingerprint.written.contains(name) && is_own(name));
                    if !was.games.is_empty() {
                        bot.first_games.keep(was.games.clone());
                    }
                    Recognition::Same
                }
                Ok(Some(how)) => Recognition::Changed(how),
                Err(cause) => Recognition::NotStarted(cause.to_string()),
            });
        }
        if stopped() && self.members.iter().any(|member| !member.fingerprint.is_built_in()) {
            return Err(Interrupted);
        }
        Ok(recognitions)
    }

    /// The places, among these, of the programs whose files have changed since their fingerprints were taken, and how.
    pub fn look_again(&mut self, places: &[usize], stopped: &dyn Fn() -> bool) -> Vec<(usize, String)> {
        let earlier: Vec<_> = places.iter().map(|&place| self.members[place].fingerprint.clone()).collect();
        let earlier: Vec<_> = places.iter().copied().zip(&earlier).collect();
        let edits = self.edits(&earlier, stopped);
        places.iter().zip(edits).filter_map(|(&place, edit)| Some((place, edit?))).collect()
    }

    /// Says that a bot was edited while it played, if any was.
    pub(crate) fn check_unedited(&mut self, stopped: &dyn Fn() -> bool) -> Result<(), String> {
        let places: Vec<usize> = (0..self.members.len()).collect();
        let Some((place, how)) = self.look_again(&places, stopped).into_iter().next() else { return Ok(()) };
        let name = self.members[place].bot.name();
        Err(format!("bot {name} has changed during the run, which may mix two versions of it: {how} ({REMEDY})"))
    }

    /// Takes a bot that has changed for a new one.
    pub fn renew(&mut self, place: usize) {
        self.take_fingerprint(place);
        self.members[place].bot.first_games.keep(Vec::new());
    }

    /// For each of these fingerprints, the first of its files that someone other than a bot has changed.
    ///
    /// A file is a bot's own output if it is written again while the bots play a pair. If the run is stopped that cannot
    /// be tried, and the file is left for a resumed run to judge.
    fn edits(&mut self, earlier: &[(usize, &Fingerprint)], stopped: &dyn Fn() -> bool) -> Vec<Option<String>> {
        let suspects: Vec<Vec<Suspect>> = earlier.iter().map(|&(place, was)| self.suspects(place, was)).collect();
        let before: Vec<Vec<_>> = suspects.iter().map(|files| files.iter().map(Suspect::stamps).collect()).collect();
        for (&(place, _), suspects) in earlier.iter().zip(&suspects) {
            let bot = &self.members[place].bot;
            let can_write = bot.conditions.confinement.is_none();
            if can_write && suspects.iter().any(Suspect::may_be_a_bots_output) && !stopped() {
                replay::rehearse(bot, self.rules);
            }
        }
        let mut edits = Vec::new();
        for ((&(place, was), suspects), before) in earlier.iter().zip(suspects).zip(before) {
            let fingerprint = &mut self.members[place].fingerprint;
            fingerprint.written.extend(was.written.iter().cloned());
            let mut edit = None;
            for (suspect, before) in suspects.into_iter().zip(before) {
                if suspect.may_be_a_bots_output() && suspect.stamps() != before {
                    fingerprint.written.insert(suspect.name);
                } else if !(suspect.may_be_a_bots_output() && stopped()) {
                    let how = if suspect.paths.is_empty() { "is gone" } else { "differs" };
                    edit.get_or_insert(format!("{} {how}", suspect.name));
                }
            }
            fingerprint.files.retain(|name, _| !fingerprint.written.contains(name));
            edits.push(edit);
        }
        edits
    }

    fn suspects(&mut self, place: usize, was: &Fingerprint) -> Vec<Suspect> {
        let Member { files: Some(files), fingerprint, .. } = &self.members[place] else { return Vec::new() };
        let mut suspects = Vec::new();
        for (name, digest) in &was.files {
            let paths = files.locate(name);
            // A list that is new leaves some files out.
            let is_clear = match &paths[..] {
                [] => was.listed != fingerprint.listed,
                paths => self.digests.of(paths) == *digest || paths.iter().all(|path| files.leaves_out(path)),
            };
            if !is_clear {
                suspects.push(Suspect { name: name.clone(), paths });
            }
        }
        suspects
    }
}
