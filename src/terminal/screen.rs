//! One game on the screen: the table, the news, and the dialogue with whoever sits there.

use anyhow::Result;
use console::style;
use engine::game::Seat;
use engine::judge::Rated;

use super::input::{Command, is_sure, no_finish, no_undo, press_enter_first, really_resign, words, yes_or_no};
use super::{Console, Left, Show, Viewer};
use crate::lang::{Lang, tr};
use crate::players::GamesWon;
use crate::scene::{Scene, Step, StrategyCard, chance_in_words, result_in_words};

/// What a prompt needs from whoever runs the game.
pub trait Host {
    /// The remark on a command, if it is the host's to serve. To resign or to play the game out is an error that ends
    /// the prompt.
    fn answer(&mut self, command: Command) -> Result<Option<String>>;

    /// The pages that `review` shows, once there are any.
    fn review(&mut self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

pub struct Screen<'a, G: Show> {
    pub console: &'a mut Console,
    pub viewer: Viewer,
    pub scene: Scene<G>,
    /// The games before this one.
    pub tally: GamesWon,
    /// What has happened in the present turn and the one before. It never names a card that only one seat saw.
    news: Vec<String>,
    /// How much of the news plain mode has printed.
    told: usize,
    last_mover: Option<Seat>,
    /// The lines of the news from before the present turn.
    earlier: usize,
    /// Whether plain mode has printed the table of a finished game.
    is_table_told: bool,
}

impl<'a, G: Show> Screen<'a, G> {
    pub fn new(console: &'a mut Console, viewer: Viewer, scene: Scene<G>, tally: GamesWon) -> Screen<'a, G> {
        Screen {
            console,
            viewer,
            scene,
            tally,
            news: Vec::new(),
            told: 0,
            last_mover: None,
            earlier: 0,
            is_table_told: false,
        }
    }

    pub fn announce(&mut self, line: String) {
        self.news.push(line);
    }

    /// Jumps to a scene that the news does not lead to.
    pub fn jump(&mut self, scene: Scene<G>) -> Result<()> {
        self.news = Vec::new();
        self.told = 0;
        self.earlier = 0;
        self.is_table_told = false;
        if G::is_fleeting(&std::mem::replace(&mut self.scene, scene).board) {
            self.wipe()?;
        }
        Ok(())
    }

    /// Takes in a step. A card that it shows for a moment stays until Enter, and is then wiped.
    pub fn apply(&mut self, step: Step<G>, host: &mut dyn Host) -> Result<()> {
        let before = std::mem::replace(&mut self.scene, step.scene);
        if before.turn != self.last_mover {
            let old = self.news.drain(..if before.turn.is_none() { self.news.len() } else { self.earlier }).count();
            self.told = self.told.saturating_sub(old);
            self.earlier = self.news.len();
        }
        self.last_mover = before.turn;
        self.is_table_told = false;
        if G::is_fleeting(&before.board) {
            self.wipe()?;
        }
        let lang = self.viewer.lang;
        if let Some(board) = G::glimpse(step.event, &self.scene.board) {
            // The turn has not passed for someone who is still looking.
            let looking = Scene { board, turn: before.turn, ..self.scene.clone() };
            let after = std::mem::replace(&mut self.scene, looking);
            let seen = G::narrate(step.event, &self.viewer.names, lang);
            self.pause(
                &tr!(lang, "{seen}\nRemember it, then press Enter.", "{seen}\nTieni a mente, poi premi Invio."),
                host,
            )?;
            self.scene = after;
            self.wipe()?;
        }
        let public = G::redact(step.event, None);
        if G::is_news(public) {
            self.announce(G::narrate(public, &self.viewer.names, lang));
        }
        Ok(())
    }

    pub fn wipe(&mut self) -> Result<()> {
        if self.console.wipe()? {
            self.told = 0;
        }
        Ok(())
    }

    /// Shows the table and a message until Enter. A script reads on at once.
    pub fn pause(&mut self, message: &str, host: &mut dyn Host) -> Result<()> {
        if !self.console.is_interactive() {
            return self.draw(None, message.rsplit_once('\n').map_or("", |(told, _how_to_go_on)| told));
        }
        let lang = self.viewer.lang;
        self.prompt(message, Vec::new(), host, |words, _| words.is_empty().then_some(()).ok_or(press_enter_first(lang)))
    }

    pub fn await_next_round(&mut self, host: &mut dyn Host) -> Result<()> {
        self.pause(&tr!(self.viewer.lang, "Press Enter for the next round.", "Premi Invio per la prossima mano."), host)
    }

    /// Asks until the player gives a legal move.
    pub fn choose(&mut self, host: &mut dyn Host) -> Result<G::Move> {
        let lang = self.viewer.lang;
        let moves = self.scene.legal.iter().map(|&mv| G::spell(mv, lang)).collect();
        self.arrange();
        let viewer = self.viewer.clone();
        self.prompt(&G::options(&self.scene, &viewer), moves, host, |words, scene| typed_move(words, scene, &viewer))
    }

    /// Asks a question for which Enter means yes.
    pub fn confirm(&mut self, question: &str, host: &mut dyn Host) -> Result<bool> {
        let lang = self.viewer.lang;
        self.prompt(question, Vec::new(), host, |words, _| {
            yes_or_no(words)
                .or(words.is_empty().then_some(true))
                .ok_or_else(|| tr!(lang, "Answer yes or no.", "Rispondi sì o no."))
        })
    }

    /// The result of a finished game and the tally with it, in two lines.
    pub fn result(&self) -> String {
        let (Some(ending), Viewer { names, lang, .. }) = (&self.scene.result, &self.viewer) else {
            return String::new();
        };
        let GamesWon { wins, draws } = self.tally.after(ending.winner);
        let [zero, one] = &names.0;
        let [zero_wins, one_wins] = wins.0;
        let score =
            if ending.forfeit.is_none() { G::final_score(ending, &self.scene, &self.viewer) } else { String::new() };
        let draws = if draws > 0 { tr!(lang, ", drawn {draws}", ", pari {draws}") } else { String::new() };
        let tally = tr!(
            lang,
            "Games won: {zero} {zero_wins}, {one} {one_wins}{draws}.",
            "Partite vinte: {zero} {zero_wins}, {one} {one_wins}{draws}."
        );
        format!("{}\n{tally}", format!("{} {score}", result_in_words(ending, names, *lang)).trim_end())
    }

    /// Shows the result, without waiting for anything that is to be said of it. It gives what a question must repeat.
    pub fn show_result(&mut self) -> Result<String> {
        // On a drawn screen, the verdict needs the room.
        let result = if self.console.draws { self.result().replace('\n', " ") } else { self.result() };
        self.draw(None, &result)?;
        self.is_table_told = true;
        Ok(if self.console.draws { result + "\n" } else { String::new() })
    }

    /// Whether a question fits under the table.
    pub fn has_room_for(&self, question: &str) -> bool {
        let table = G::draw(&self.scene, &self.viewer).into_iter().filter(|line| !line.trim().is_empty());
        !self.console.draws || table.count() + Console::wrap(question).count() < self.console.rows()
    }

    /// Asks until `understand` accepts a line, and serves the commands meanwhile.
    pub fn prompt<T>(
        &mut self,
        question: &str,
        mut completions: Vec<String>,
        host: &mut dyn Host,
        understand: impl Fn(&[String], &Scene<G>) -> Result<T, String>,
    ) -> Result<T> {
        completions.extend(Command::names(self.viewer.lang));
        let mut notice = None;
        let lang = self.viewer.lang;
        let mut is_resigning = false;
        loop {
            self.draw(notice.as_deref(), question)?;
            let words = words(&self.console.read(completions.clone())?);
            if std::mem::take(&mut is_resigning)
                && let Some(is_sure) = is_sure(&words)
            {
                notice = if is_sure { host.answer(Command::Resign)? } else { None };
                continue;
            }
            notice = match Command::read(&words) {
                Some(Command::Resign) if self.console.is_interactive() && self.scene.result.is_none() => {
                    is_resigning = true;
                    Some(really_resign(lang))
                }
                Some(command) if let Some(remark) = host.answer(command)? => Some(remark),
                Some(Command::Finish) => Some(no_finish(lang)),
                Some(Command::Review) => match &host.review()?[..] {
                    [] => Some(tr!(
                        lang,
                        "There is no finished game to review.",
                        "Non c'è una partita finita da rivedere."
                    )),
                    pages => pages.iter().try_for_each(|text| page::<G>(text, self.console)).map(|()| None)?,
                },
                Some(Command::Undo) => Some(self.console.refuse(no_undo(lang))?),
                Some(command) => obey::<G>(command, self.console).map(|()| None)?,
                None => match understand(&words, &self.scene) {
                    Ok(answer) => return Ok(answer),
                    Err(why) => Some(self.console.refuse(why)?),
                },
            };
        }
    }

    /// Keeps a person's cards in their places. A script counts on the order of the scene.
    pub fn arrange(&mut self) {
        if self.console.is_interactive() {
            G::arrange(&self.scene.board, &mut self.viewer);
        }
    }

    /// Shows the table, the news, any remark on the last line typed, and the question.
    pub fn draw(&mut self, notice: Option<&str>, question: &str) -> Result<()> {
        self.arrange();
        if !self.console.draws {
            let news = self.news[std::mem::replace(&mut self.told, self.news.len())..].to_vec();
            let table = match notice {
                None if !self.is_table_told => G::tell(&self.scene, &self.viewer),
                _ => notice.into_iter().map(String::from).collect(),
            };
            let lines = news.into_iter().chain(table).chain([question.into()]);
            return self.console.say(lines.collect::<Vec<_>>().join("\n").trim_end());
        }
        let mut lines = G::draw(&self.scene, &self.viewer);
        let notice = notice.into_iter().flat_map(Console::wrap).map(|line| style(line).yellow().bold().to_string());
        let ending: Vec<String> =
            notice.chain(Console::wrap(question).map(|line| style(line).bold().to_string())).collect();
        let news: Vec<String> = self.news.iter().flat_map(|line| Console::wrap(line)).collect();
        let room = self.console.rows().saturating_sub(lines.len() + ending.len() + 1);
        if room > news.len() {
            lines.push(String::new());
        }
        lines.extend_from_slice(&news[news.len().saturating_sub(room)..]);
        lines.extend(ending);
        // A verdict may need the table's blank lines.
        while lines.len() >= self.console.rows()
            && let Some(blank) = lines.iter().position(|line| line.trim().is_empty())
        {
            lines.remove(blank);
        }
        self.console.show(&lines)
    }
}

/// The move that these words mean. No words mean the only move, or the usual one.
pub fn typed_move<G: Show>(words: &[String], scene: &Scene<G>, viewer: &Viewer) -> Result<G::Move, String> {
    match (words, &scene.legal[..]) {
        ([], &[only]) => Ok(only),
        ([], _) => G::usual_move(scene)
            .ok_or_else(|| tr!(viewer.lang, "Type a move, or help.", "Scrivi una mossa, oppure aiuto.")),
        _ => G::read_move(words, scene, viewer),
    }
}

/// The best move, and under it the chance of each sensible one.
pub fn hint<G: Show>(moves: &[Rated<G>], lang: Lang) -> String {
    let rated = |it: &Rated<G>| format!("{} ({})", G::spell(it.mv, lang), chance_in_words(it.chance, it.certain, lang));
    let best = moves.first().map_or_else(String::new, |best| G::spell(best.mv, lang));
    tr!(lang, "Hint: {best}\n{}", "Consiglio: {best}\n{}", Vec::from_iter(moves.iter().map(rated)).join(" · "))
}

/// Serves a command that needs no game.
fn obey<G: Show>(command: Command, console: &mut Console) -> Result<()> {
    let lang = console.lang;
    match command {
        Command::Quit => Err(Left::Quit.into()),
        Command::Rules => page::<G>(G::RULES_PAGE[lang as usize], console),
        Command::Tips => show_strategy::<G>(console),
        Command::Help => page::<G>(&format!("{}\n{}\n", G::MOVES_PAGE[lang as usize], Command::page(lang)), console),
        Command::Hint | Command::Save | Command::Resign | Command::Finish | Command::Review | Command::Undo => {
            console.say(&tr!(lang, "The game has not begun.", "La partita non è cominciata."))
        }
    }
}

/// Shows a page of text, until Enter if it covers the table.
pub fn page<G: Show>(text: &str, console: &mut Console) -> Result<()> {
    if !console.draws {
        return console.say(text);
    }
    let lang = console.lang;
    let mut footer = style(tr!(lang, "Press Enter to go on.", "Premi Invio per continuare.")).bold();
    loop {
        console.show(&text.lines().map(String::from).chain([footer.to_string()]).collect::<Vec<_>>())?;
        let typed = words(&console.read(Command::names(lang).collect())?);
        console.wipe()?;
        match Command::read(&typed) {
            Some(command @ (Command::Quit | Command::Rules | Command::Tips | Command::Help)) => {
                return obey::<G>(command, console);
            }
            _ if typed.is_empty() => return Ok(()),
            _ => footer = style(console.refuse(press_enter_first(lang))?).yellow().bold(),
        }
    }
}

/// The strategy card, a page for each moment of a turn.
pub fn show_strategy<G: Show>(console: &mut Console) -> Result<()> {
    let StrategyCard { note, moments } = StrategyCard::of::<G>(console.lang);
    for moment in moments {
        let options = textwrap::Options::new(79).subsequent_indent("    ");
        let tips =
            (1..).zip(&moment.tips).map(|(number, tip)| textwrap::fill(&format!("{number:2}. {tip}"), &options) + "\n");
        let (heading, note) = (moment.heading.to_uppercase(), textwrap::fill(&note, 79));
        page::<G>(&format!("{heading}\n\n{}\n{note}\n\n", String::from_iter(tips)), console)?;
    }
    Ok(())
}

/// Asks a question before the game, until `understand` accepts the line.
pub fn ask<G: Show, T>(
    console: &mut Console,
    question: &str,
    understand: impl Fn(&str) -> Result<T, String>,
) -> Result<T> {
    ask_with(obey::<G>, console, question, understand)
}

/// The same, where `obey` serves the commands.
pub fn ask_with<T>(
    obey: impl Fn(Command, &mut Console) -> Result<()>,
    console: &mut Console,
    question: &str,
    understand: impl Fn(&str) -> Result<T, String>,
) -> Result<T> {
    loop {
        console.say(question)?;
        let line = console.read(Vec::new())?;
        match Command::read(&words(&line)).ok_or_else(|| understand(line.trim())) {
            Ok(command) => obey(command, console)?,
            Err(Ok(answer)) => return Ok(answer),
            Err(Err(why)) => console.refuse(why).and_then(|remark| console.say(&remark))?,
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::briscola::Briscola;
    use engine::cactus::Cactus;
    use engine::game::Record;

    use super::*;
    use crate::fuzz;
    use crate::scene::{Sight, steps};

    /// Reads each line in every position of a game, in both languages.
    fn any_line_is_a_legal_move_or_gets_a_reason<G: Show>(records: &str, more_lines: &[&str]) {
        let record: Record<G> = records.lines().next().unwrap().parse().unwrap();
        let steps = Seat::ALL.into_iter().flat_map(|seat| steps(&record, Sight::Player(seat)).into_iter().take(60));
        let scenes: Vec<_> = steps.map(|step| step.scene).filter(|scene| !scene.legal.is_empty()).collect();
        let spelt = scenes.iter().flat_map(|scene| [Lang::En, Lang::It].map(|lang| G::spell(scene.legal[0], lang)));
        let lines: Vec<String> = spelt.chain(more_lines.iter().map(|&line| line.into())).collect();
        fuzz::check(500, &lines, |bytes| {
            let words = words(&String::from_utf8_lossy(bytes));
            let mut understood = false;
            for (scene, lang) in scenes.iter().zip([Lang::En, Lang::It].into_iter().cycle()) {
                let viewer = Viewer::new(Default::default(), None, lang, false);
                match typed_move(&words, scene, &viewer) {
                    Ok(mv) => assert!(scene.legal.contains(&mv)),
                    Err(why) => assert!(!why.is_empty() && !why.contains(char::is_control), "{why:?}"),
                }
                understood |= typed_move(&words, scene, &viewer).is_ok();
            }
            understood
        });
    }

    #[test]
    fn fuzz_typed_briscola_moves() {
        let records = include_str!("../../tests/fixtures/record-v1-briscola.jsonl");
        any_line_is_a_legal_move_or_gets_a_reason::<Briscola>(records, &["1", "3"]);
    }

    #[test]
    fn fuzz_typed_cactus_moves() {
        let records = include_str!("../../tests/fixtures/record-v1-cactus.jsonl");
        any_line_is_a_legal_move_or_gets_a_reason::<Cactus>(records, &["swap 1 2", "spy 2", "match 3", "r2", "3,4"]);
    }
}
