use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine::ai::Roster;
use engine::files::{self, Content, all_written, record_files};
use engine::game::Fact;
use engine::judge::{Reviewer, Settings};
use engine::support::threads::stop_requested;

use super::args::{LangFlag, RunFlags, bot};
use super::exit::{catch_ctrl_c, note};
use super::outputs::{Outputs, write_if_named};
use super::{Program, own_games};
use crate::bar::Bar;
use crate::lab::{Findings, aligned};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The seed of the games that judge each move [default: 1]")))]
pub(super) struct Args<G: Program> {
    /// Files of records, folders of them, or - for standard input [default: your own finished games]
    #[arg(value_name = "FILE or FOLDER")]
    paths: Vec<PathBuf>,
    /// Review only this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Split each player's cost by a fact of the position
    #[arg(long, value_name = "FACT", value_parser = |name: &str| Fact::named(G::FACTS, name), long_help = facts::<G>())]
    by: Option<&'static Fact<G>>,
    /// The bot beside which moves are judged
    #[arg(long, value_name = "BOT", default_value = "policy")]
    reference: String,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    lang: LangFlag,
    #[command(flatten)]
    outputs: Outputs,
    /// Write a web page that shows the examples as cards
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let lang = self.lang.get();
        let reference = bot(roster, &self.reference)?;
        let is_personal = self.paths.is_empty();
        let mut inputs = if is_personal { own_games::files::<G>()? } else { Vec::new() };
        for path in &self.paths {
            inputs.extend(record_files(path)?);
        }
        let inputs = inputs.iter().map(PathBuf::as_path).chain(reference.files());
        let page = (Content::Report, self.html.as_deref());
        let reserved = files::check(inputs, self.outputs.files().into_iter().chain([page]))?;

        catch_ctrl_c()?;
        let pool = self.run.pool()?;
        let bar = Bar::new(None, "games");
        let mut progress = |games| {
            bar.inc(games);
            ensure!(!stop_requested());
            Ok(())
        };
        let settings = Settings { reference, player: self.player, by: self.by, seed: self.run.seed.unwrap_or(1) };
        let mut reviewer = Reviewer::new(settings, &pool, &mut progress);
        let added = if is_personal {
            own_games::read(lang)?.into_iter().try_for_each(|entry| reviewer.add(entry))
        } else {
            self.paths.iter().try_for_each(|path| reviewer.add_path(path))
        };
        let review = added.and_then(|()| reviewer.finish());
        drop(bar);
        if stop_requested() {
            note("The review was interrupted.");
            return Ok(());
        }

        let findings = Findings { review: review?, lang };
        all_written([self.outputs.deliver(&findings, &reserved), write_if_named(page.1, || findings.page())])
    }
}

fn facts<G: Program>() -> String {
    let rows: Vec<_> = G::FACTS.iter().map(|fact| vec![fact.name.into(), fact.meaning[0].into()]).collect();
    format!("Split each player's cost by a fact of the position:\n\n{}", aligned(&rows, &[0, 1]))
}
