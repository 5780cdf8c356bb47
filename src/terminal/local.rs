//! Games at one keyboard: two people, or one and a bot.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use engine::ai::{Entrant, HasBots, Roster};
use engine::cards::fresh_seed;
use engine::game::{Bot, BySeat, Forfeit, LiveGame, Seat};
use engine::judge::{Decision, Rated};
use engine::support::text::printable;

use super::input::Command;
use super::saves::{self, Save, Sitting};
use super::screen::{Host, Screen, ask, hint, page};
use super::verdict::Finished;
use super::{Console, Left, Show, Viewer};
use crate::lang::{Lang, tr};
use crate::players::{LEVELS, MAX_NAME_CHARS, bot_name, clean_name, names};
use crate::scene::{Scene, Sight, Step, steps};

/// What the command line settled.
pub struct Plan<G: HasBots> {
    pub rules: G::Rules,
    /// Whether the players still have to choose between a round and a match.
    pub rules_open: bool,
    pub names: Vec<String>,
    pub bot: Option<Entrant<G>>,
    pub practice: bool,
    pub seed: Option<u64>,
}

/// Plays new games until the players leave.
pub fn play<G: Show + HasBots>(plan: Plan<G>, mut console: Console) -> Result<()> {
    let bot = plan.bot.as_ref().map(Entrant::bot).transpose()?;
    if console.is_interactive() && saves::all::<G>()?.is_empty() {
        page::<G>(G::RULES_PAGE[console.lang as usize], &mut console)?;
    }
    if console.is_interactive()
        && let Some(bot) = plan.bot.as_ref().filter(|bot| LEVELS.contains(&bot.name()))
    {
        let lang = console.lang;
        let name = bot_name(bot.name(), console.lang);
        console.say(&tr!(
            lang,
            "You play the {name}. The levels are --vs-bot easy, medium and hard.",
            "Giochi contro il {name}. I livelli sono --vs-bot easy, medium e hard."
        ))?;
    }
    let players = BySeat([ask_name(Seat::Zero, &plan, &mut console)?, ask_name(Seat::One, &plan, &mut console)?]);
    let asks = plan.rules_open && console.is_interactive();
    let rules = if asks { G::ask_rules(plan.rules, &mut console)? } else { plan.rules };
    let sitting = Sitting {
        seed: Some(plan.seed.unwrap_or_else(fresh_seed)),
        seed_given: plan.seed.is_some(),
        bots: BySeat([None, plan.bot.map(|bot| bot.spec)]),
        practice: plan.practice,
        ..Sitting::default()
    };
    let live = LiveGame::new(&rules, players, sitting.seed);
    Local {
        live,
        sitting,
        save: Save::new::<G>()?,
        bot,
        lang: console.lang,
        is_playing_out: false,
        finished: None,
        holder: None,
    }
    .run(console)
}

/// Goes on with a saved game, the latest unfinished one if none is named. `bot` takes the place of the saved bot.
pub fn resume<G: Show + HasBots>(
    path: Option<PathBuf>,
    bot: Option<Entrant<G>>,
    roster: &Roster<G>,
    open_console: impl FnOnce() -> Result<Console>,
) -> Result<()> {
    let path = path.map_or_else(saves::latest::<G>, Ok)?;
    // A file that is no save is named as such, and one that is gets read again once nobody else can change it.
    saves::read::<G>(&path)?;
    let save = Save::open(path)?;
    let (record, mut sitting) = saves::read::<G>(&save.path)?;
    let file = save.path.display();
    ensure!(record.outcome().is_none(), "the game in {file} is finished; `{} replay` shows it", G::NAME);
    ensure!(record.is_whole(), "the game in {file} cannot go on, since its deck leaves cards unnamed");
    ensure!(sitting.bots.0.iter().any(Option::is_none), "{file} is a damaged save: both seats are bots");
    ensure!(bot.is_none() || sitting.bots.0.iter().any(Option::is_some), "the game in {file} is between two people");
    let mut opponent = None;
    if let Some(saved) = sitting.bots.0.iter_mut().flatten().next() {
        // A save may come from anyone, so it gets to run no program and to open no file.
        let entrant = bot.map_or_else(|| roster.resolve_listed(saved), Ok);
        let entrant = entrant.with_context(|| format!("cannot resume {file} without --vs-bot"))?;
        saved.clone_from(&entrant.spec);
        opponent = Some(entrant.bot()?);
    }
    let live = LiveGame::resume(record, Some(*sitting.seed.get_or_insert_with(fresh_seed)));
    let console = open_console()?;
    Local {
        live,
        sitting,
        save,
        bot: opponent,
        lang: console.lang,
        is_playing_out: false,
        finished: None,
        holder: None,
    }
    .run(console)
}

fn ask_name<G: Show + HasBots>(seat: Seat, plan: &Plan<G>, console: &mut Console) -> Result<String> {
    if let Some(given) = plan.names.get(seat.index()) {
        return Ok(given.clone());
    }
    let lang = console.lang;
    let usual = match &plan.bot {
        Some(bot) if seat == Seat::One => return Ok(bot_name(bot.name(), lang)),
        Some(_) => tr!(lang, "Player", "Giocatore"),
        None => tr!(lang, "Player {}", "Giocatore {}", seat.index() + 1),
    };
    if !console.is_interactive() {
        return Ok(usual);
    }
    let question = match plan.bot {
        Some(_) => tr!(lang, "What is your name? (Enter for none)", "Come ti chiami? (Invio per saltare)"),
        None => {
            tr!(lang, "{usual}, what is your name? (Enter for none)", "{usual}, come ti chiami? (Invio per saltare)")
        }
    };
    let rule = tr!(
        lang,
        "A name is up to {MAX_NAME_CHARS} printable characters.",
        "Un nome ha fino a {MAX_NAME_CHARS} caratteri stampabili."
    );
    ask::<G, _>(console, &question, |line| clean_name(if line.is_empty() { &usual } else { line }).ok_or(rule.clone()))
}

/// Whoever has the keyboard gives up.
#[derive(Debug, thiserror::Error)]
#[error("the player resigned")]
struct Resigned;

/// The person wants a decided game played to its end.
#[derive(Debug, thiserror::Error)]
#[error("the game is played out")]
struct PlayingOut;

struct Local<G: Show + HasBots> {
    live: LiveGame<G>,
    sitting: Sitting,
    save: Save,
    bot: Option<Box<dyn Bot<G>>>,
    lang: Lang,
    /// Whether the person's moves are made for them, since the game is decided.
    is_playing_out: bool,
    finished: Option<Finished<G>>,
    /// Who has taken a shared keyboard.
    holder: Option<Seat>,
}

impl<G: Show + HasBots> Local<G> {
    /// Plays game after game, and says where the last one is once the terminal is restored.
    fn run(mut self, mut console: Console) -> Result<()> {
        let left = loop {
            match self.play_game(&mut console) {
                Ok(true) => self.begin_rematch()?,
                Ok(false) => break Left::Quit,
                Err(error) => break error.downcast()?,
            }
        };
        let mut console = console.close();
        console.say(&self.farewell())?;
        Err(left.into())
    }

    /// Plays the game to its end, and tells whether the players want another.
    fn play_game(&mut self, console: &mut Console) -> Result<bool> {
        let lang = self.lang;
        let viewer = Viewer::new(names(&self.live.record), self.person(), lang, self.bot.is_some());
        let mut screen =
            Screen::new(console, viewer, Scene::of(&self.live.record, self.sight(self.person())), self.sitting.tally);
        self.recall(&mut screen);
        while self.live.record.outcome().is_none() {
            match self.play_step(&mut screen) {
                Err(error) if error.is::<Resigned>() => {
                    self.live
                        .record
                        .give_up(self.person().or(self.holder).unwrap_or(Seat::Zero), Forfeit::new("resigned"));
                    self.store()?;
                    screen.scene = Scene::of(&self.live.record, self.sight(self.person()));
                    screen.wipe()?;
                }
                Err(error) if error.is::<PlayingOut>() => self.is_playing_out = true,
                played => played?,
            }
        }
        let finished = Finished::show(self.live.record.clone(), self.person(), &mut screen)?;
        let seed = self.sitting.seed.unwrap_or_default();
        let question = tr!(
            lang,
            "The seed was {seed}. Type review for more. Another game? (Y/n)",
            "Il seed era {seed}. Scrivi rivedi per il resto. Un'altra partita? (S/n)"
        );
        let question = finished.above(&question, &screen);
        self.finished = Some(finished);
        screen.confirm(&question, self)
    }

    /// Deals, or has a move made.
    fn play_step(&mut self, screen: &mut Screen<'_, G>) -> Result<()> {
        let event = match self.live.turn() {
            Some(seat) => self.take_turn(seat, screen)?,
            None => {
                if !self.live.record.rounds().is_empty() {
                    screen.await_next_round(self)?;
                }
                self.live.deal()
            }
        };
        self.store()?;
        let sight = self.sight(screen.scene.seat);
        match event {
            Some(event) => screen.apply(Step::of(&self.live.record, event, sight), self)?,
            None => screen.scene = Scene::of(&self.live.record, sight),
        }
        Ok(())
    }

    /// Makes one move, or none if the bot forfeits.
    fn take_turn(&mut self, seat: Seat, screen: &mut Screen<'_, G>) -> Result<Option<G::Event>> {
        let mv = match self.bot.as_deref_mut().filter(|_| self.sitting.bots[seat].is_some()) {
            Some(bot) => self.live.consult(bot),
            None if self.is_playing_out => Ok(self.hints()?[0].mv),
            None => {
                if screen.scene.seat != Some(seat) {
                    self.hand_over(seat, screen)?;
                }
                Ok(screen.choose(self)?)
            }
        };
        match mv {
            Ok(mv) => Ok(Some(self.live.play(mv)?)),
            Err(why) => {
                self.live.record.give_up(seat, why);
                Ok(None)
            }
        }
    }

    /// Hides one player's cards, and shows the other's only once that player has the keyboard.
    fn hand_over(&mut self, seat: Seat, screen: &mut Screen<'_, G>) -> Result<()> {
        if screen.console.is_interactive() {
            screen.scene = Scene::of(&self.live.record, Sight::Public);
            self.holder = None;
            // An Enter that was typed ahead would show the cards to the wrong player.
            screen.console.forget_typing()?;
            screen.wipe()?;
            let name = screen.viewer.names[seat].clone();
            let dropped = screen.console.typed_ahead_is_dropped();
            screen.pause(
                &tr!(
                    self.lang,
                    "Pass the keyboard to {name}, who presses Enter.\n{dropped}",
                    "Passa la tastiera a {name}, che preme Invio.\n{dropped}"
                ),
                self,
            )?;
            screen.wipe()?;
        }
        screen.scene = Scene::of(&self.live.record, Sight::Player(seat));
        self.holder = Some(seat);
        Ok(())
    }

    /// Tells a resumed game's last turn again, but for any card that has since been turned face down.
    fn recall(&self, screen: &mut Screen<'_, G>) {
        let (Some(seat), steps) = (self.live.turn(), steps(&self.live.record, Sight::Public)) else { return };
        let theirs = steps.windows(2).rev().take_while(|pair| pair[0].scene.turn == Some(!seat)).count();
        for step in &steps[steps.len() - theirs..] {
            if G::is_news(step.event) && G::glimpse(step.event, &step.scene.board).is_none() {
                screen.announce(G::narrate(step.event, &screen.viewer.names, self.lang));
            }
        }
    }

    fn begin_rematch(&mut self) -> Result<()> {
        let record = &self.live.record;
        let sitting = &mut self.sitting;
        sitting.tally = sitting.tally.after(record.outcome().and_then(|outcome| outcome.winner));
        // The last seed has been printed, so it must give no clue to the next unless the players chose it.
        sitting.seed =
            Some(sitting.seed.filter(|_| sitting.seed_given).map_or_else(fresh_seed, |seed| seed.wrapping_add(1)));
        self.live = LiveGame::new(&record.game().rules(), record.players.clone(), sitting.seed);
        self.save = Save::new::<G>()?;
        self.is_playing_out = false;
        (self.finished, self.holder) = (None, None);
        Ok(())
    }

    fn hint(&self) -> Result<String> {
        let lang = self.lang;
        if self.bot.is_none() {
            return Ok(tr!(lang, "Hints are for games against a bot.", "I consigli valgono solo contro un bot."));
        }
        if self.live.turn() != self.person() {
            return Ok(tr!(lang, "There is no move to make now.", "Ora non c'è nessuna mossa da fare."));
        }
        Ok(hint(&self.hints()?, lang))
    }

    fn hints(&self) -> Result<Vec<Rated<G>>> {
        Ok(Decision::of(&self.live).context("nobody is to move")?.hint()?)
    }

    /// The seat of the only person, in a game against a bot.
    fn person(&self) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.sitting.bots[!seat].is_some())
    }

    fn sight(&self, seat: Option<Seat>) -> Sight {
        seat.map_or(
            Sight::Public,
            if self.sitting.practice && self.bot.is_some() { Sight::Practice } else { Sight::Player },
        )
    }

    fn store(&mut self) -> Result<()> {
        self.save.write(&mut self.live.record, &self.sitting)
    }

    fn farewell(&self) -> String {
        let game = G::NAME;
        let path = printable(&self.save.path.to_string_lossy());
        let seed = self.sitting.seed.unwrap_or_default();
        match self.live.record.outcome() {
            None => {
                let mut command = format!("{game} play --resume \"{path}\"");
                // A save is not trusted to name a bot file or a program.
                if let Some(spec) = self.sitting.bots.0.iter().flatten().find(|spec| !LEVELS.contains(&spec.as_str())) {
                    command += &format!(" --vs-bot {}", shell_words::quote(&printable(spec)));
                }
                tr!(self.lang, "Saved in {path}\nGo on with: {command}", "Salvata in {path}\nRiprendi con: {command}")
            }
            Some(_) => tr!(
                self.lang,
                "Seed {seed}. See the game again with: {game} replay --step \"{path}\"\n\
                 For its verdict, put --analyze in place of --step.",
                "Seed {seed}. Rivedi la partita con: {game} replay --step \"{path}\"\n\
                 Per il verdetto, metti --analyze al posto di --step."
            ),
        }
    }
}

impl<G: Show + HasBots> Host for Local<G> {
    fn answer(&mut self, command: Command) -> Result<Option<String>> {
        let is_decided = self.live.turn().is_some() && self.live.record.game().settled().is_some();
        Ok(match command {
            Command::Hint => Some(self.hint()?),
            Command::Save => {
                self.store()?;
                Some(tr!(self.lang, "Saved in {}", "Salvata in {}", printable(&self.save.path.to_string_lossy())))
            }
            Command::Resign if self.live.record.outcome().is_some() => {
                Some(tr!(self.lang, "The game is over.", "La partita è finita."))
            }
            Command::Resign if self.person().or(self.holder).is_some() => bail!(Resigned),
            Command::Resign => {
                Some(tr!(self.lang, "Each player resigns on their own turn.", "Ognuno abbandona al proprio turno."))
            }
            Command::Finish if is_decided && self.bot.is_some() => bail!(PlayingOut),
            _ => None,
        })
    }

    fn review(&mut self) -> Result<Vec<String>> {
        self.finished.as_mut().map_or(Ok(Vec::new()), Finished::pages)
    }
}
