//! Writing a bot as a file.

use std::path::{self, Path};

use toml_writer::{ToTomlKey, ToTomlValue};

use super::FORMAT;
use crate::ai::roster::kind::Maker;
use crate::ai::{Entrant, HasBots, Origin, Param};
use crate::support::text::printable;

impl<G: HasBots> Entrant<G> {
    /// A bot file that, saved in `folder`, loads as this bot. It sets every parameter and builds on no other bot
    /// file, so it outlasts changes to either.
    #[doc(hidden)]
    pub fn to_toml(&self, about: &str, folder: &Path) -> String {
        let mut lines = vec![entry("format", FORMAT), entry("game", G::NAME), entry("about", about)];
        match &self.kind().maker {
            Maker::Script(_) | Maker::Plain | Maker::Code(_) | Maker::Neural(_) | Maker::Batch(..) => {
                lines.extend(self.has_base().then(|| entry("base", self.kind().name())));
                let weights = self.weights.as_ref().and_then(|weights| weights.path.as_deref());
                lines.extend(weights.and_then(|path| way_to(path, folder)).map(|way| entry("weights", way)));
            }
            Maker::External(command) => {
                lines.push(entry("command", shell_words::join(&command.words)));
                let home = command.folder.as_deref().unwrap_or(Path::new("."));
                lines.extend(way_to(home, folder).map(|way| entry("folder", way)));
                if let Origin::Listed(paths) = &self.kind().origin {
                    let ways = paths.iter().map(|path| way_to(path, folder).unwrap_or(".".into()));
                    lines.push(entry("files", Vec::from_iter(ways)));
                }
            }
        }
        let is_own = |param: &Param| self.kind().params().contains(param);
        if !self.tips.is_empty() || !self.has_base() {
            let tips: String =
                self.tips.iter().map(|tip| format!("    {},\n", tip.to_string().to_toml_value())).collect();
            lines.push(format!("tips = [\n{tips}]"));
        }
        let is_set = |(param, _): &(&Param, f64)| G::MEMORY == Some(param) || (is_own(param) && !self.is_external());
        let (set, declared): (Vec<_>, Vec<_>) = self.params().iter().partition(is_set);
        lines.extend(settings(&set));
        lines.extend(declared.into_iter().flat_map(declaration));
        lines.join("\n") + "\n"
    }
}

/// The `[params]` table, with each meaning as a comment.
fn settings(params: &[(&Param, f64)]) -> Vec<String> {
    let entries: Vec<_> = params.iter().map(|&(param, value)| (number(&param.name, param, value), param)).collect();
    let Some(width) = entries.iter().map(|(entry, _)| entry.len()).max() else { return Vec::new() };
    let lines = entries.iter().map(|(entry, param)| format!("{entry:width$}  # {}", printable(&param.about)));
    std::iter::once("\n[params]".into()).chain(lines).collect()
}

/// A `[params.KEY]` table.
fn declaration((param, value): (&Param, f64)) -> impl Iterator<Item = String> {
    let lines = [
        format!("\n[params.{}]", param.name.to_toml_key()),
        number("value", param, value),
        number("min", param, *param.range.start()),
        number("max", param, *param.range.end()),
        entry("about", &*param.about),
    ];
    let marks = [("integer", param.integer), ("held", param.held)].into_iter().filter(|&(_, is_set)| is_set);
    lines.into_iter().chain(marks.map(|(key, is_set)| entry(key, is_set)))
}

/// The path from `folder` to `target`, unless they are the same. It is relative if it can be, so that
/// both can move together.
fn way_to(target: &Path, folder: &Path) -> Option<String> {
    // `..` climbs from where a link leads, so links are resolved first.
    let real = |folder: &Path| {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| path::absolute(&folder)).unwrap_or(folder)
    };
    let target = real(target);
    let way = pathdiff::diff_paths(&target, real(folder)).unwrap_or(target);
    let mut text = way.to_string_lossy().into_owned();
    // Every system reads forward slashes, except in Windows's own spelling of a whole path.
    if way.is_relative() {
        text = text.replace(path::MAIN_SEPARATOR, "/");
    }
    Some(text).filter(|text| !text.is_empty())
}

fn number(key: &str, param: &Param, value: f64) -> String {
    if param.integer { entry(key, value as i64) } else { entry(key, value) }
}

fn entry(key: &str, value: impl ToTomlValue) -> String {
    format!("{} = {}", key.to_toml_key(), value.to_toml_value())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::ai::Roster;
    use crate::cactus::Cactus;

    fn load(path: &Path) -> Entrant<Cactus> {
        Roster::default().resolve(path.to_str().unwrap()).unwrap()
    }

    fn saved_in(folder: &Path, bot: &Entrant<Cactus>) -> Entrant<Cactus> {
        let about = "A \"tuned\" bot\\\non two lines";
        fs::write(folder.join("saved.toml"), bot.to_toml(about, folder)).unwrap();
        let saved = load(&folder.join("saved.toml"));
        // A command's file has one number for both the default and the value.
        let [after, before] = [&saved, bot].map(|bot| {
            bot.params().iter().map(|(param, default)| Param { default, ..param.clone() }).collect::<Vec<_>>()
        });
        assert_eq!((after, saved.about()), (before, about));
        saved
    }

    #[test]
    fn every_shipped_bot_loads_back_as_it_was() {
        let roster = Roster::default();
        let folder = tempfile::tempdir().unwrap();
        for spec in roster.names().chain(["easy:call_lead=-0.30000000000000004,gift_fear=1e-9"]) {
            let bot = roster.resolve(spec).unwrap();
            assert_eq!(saved_in(folder.path(), &bot).kind().name(), bot.kind().name());
        }
    }

    #[test]
    fn a_command_saved_elsewhere_runs_where_it_did() {
        let root = tempfile::tempdir().unwrap();
        let [home, away] = ["my bots", "runs/first"].map(|folder| root.path().join(folder));
        fs::create_dir_all(&home).unwrap();
        fs::create_dir_all(&away).unwrap();
        let text = "command = \"python3 'my bot.py'\"\nparams.greed = { value = 1, min = 0, max = 9 }";
        fs::write(home.join("bot.toml"), text).unwrap();
        let bot = load(&home.join("bot.toml")).with_param("greed", 2.5).unwrap();

        for folder in [&home, &away] {
            let saved = saved_in(folder, &bot);
            let Maker::External(command) = &saved.kind().maker else { panic!("{saved:?} is no program") };
            assert_eq!(command.words, ["python3", "my bot.py"]);
            assert_eq!(command.folder.as_ref().unwrap().canonicalize().unwrap(), home.canonicalize().unwrap());
        }
        assert!(bot.to_toml("", &away).contains(r#"folder = "../../my bots""#));
    }
}
