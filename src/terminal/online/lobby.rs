//! The live list of tables, and the finished games.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use console::style;
use engine::game::Game;
use engine::with_game;
use serde::Deserialize;

use super::Address;
use super::order::{self, Order};
use super::session::{SLICE, Session};
use crate::lang::{Lang, tr};
use crate::players::distinct;
use crate::protocol::{Cause, KeptSeat, Listing, NewTable, PastGame, Reply, Request, TableState};
use crate::scene::{Present, result_in_words};
use crate::terminal::input::{Command, words};
use crate::terminal::paint::{WIDTH, fit};
use crate::terminal::screen::page;
use crate::terminal::{Console, Show};

/// What the command line settled.
pub struct Visit<G: Game> {
    pub address: Address,
    pub name: Option<String>,
    /// The level of a bot to play at once.
    pub bot: Option<&'static str>,
    pub rules: G::Rules,
    /// Whether the player still has to choose between a round and a match.
    pub rules_open: bool,
    pub lang: Lang,
}

const LISTED_TABLES: usize = 14;
const ORDERS: [Order; 6] = [Order::Create, Order::Private, Order::Join, Order::Watch, Order::Bot, Order::History];

/// A screen of text that is shown again only when it changes.
#[derive(Default)]
pub struct Poster(Vec<String>);

impl Poster {
    pub fn post(&mut self, mut lines: Vec<String>, ways: &str, session: &Session, console: &mut Console) -> Result<()> {
        let remark = session.outage().or_else(|| session.notice.clone());
        lines.push(String::new());
        lines.extend(remark.iter().flat_map(|text| Console::wrap(text)).map(|line| style(line).yellow().to_string()));
        lines.extend(Console::wrap(ways).map(|line| style(line).bold().to_string()));
        if lines == self.0 {
            return Ok(());
        }
        self.0 = lines;
        if console.draws { console.show(&self.0) } else { console.say(&self.0.join("\n")) }
    }
}

/// The tables on the screen. Each keeps its number while it is listed, so that a typed number means what was read.
#[derive(Default)]
struct List {
    /// The server's list.
    public: Vec<Listing>,
    /// The player's own come first.
    tables: Vec<(usize, Listing)>,
    numbered: usize,
    unlisted: usize,
}

impl List {
    fn update<G: Show>(&mut self, seats: &[KeptSeat]) {
        let is_others = |table: &&Listing| table.game == G::NAME && seats.iter().all(|it| it.table.code != table.code);
        let others = self.public.iter().filter(is_others);
        let room = LISTED_TABLES.max(seats.len());
        self.unlisted = (seats.len() + others.clone().count()).saturating_sub(room);
        let before = std::mem::take(&mut self.tables);
        for table in seats.iter().map(|seat| &seat.table).chain(others).take(room) {
            let known = before.iter().find(|(_, old)| old.code == table.code).map(|&(number, _)| number);
            self.numbered += usize::from(known.is_none());
            self.tables.push((known.unwrap_or(self.numbered), table.clone()));
        }
    }

    fn code(&self, text: &str, lang: Lang) -> Result<String, String> {
        let listed = self.tables.iter().find(|(number, _)| text.parse() == Ok(*number));
        listed.map(|(_, table)| table.code.clone()).or_else(|| order::code(text)).ok_or_else(|| {
            tr!(lang, "Type a table's number or code, or help.", "Scrivi il numero o il codice di un tavolo, o aiuto.")
        })
    }

    fn lines(&self, session: &Session, lang: Lang) -> Vec<String> {
        let name = session.nickname();
        let address = &session.address;
        let title = tr!(lang, "{name}, in the lobby of {address}", "{name}, nella sala di {address}");
        let mut lines = vec![style(title).bold().to_string(), String::new()];
        for (place, (number, table)) in self.tables.iter().enumerate() {
            let names = table.players.join(" – ");
            let who = match session.seats.get(place) {
                Some(seat) => format!("★ {names}: {}", standing(seat, lang)),
                None if table.open => tr!(lang, "{names} is waiting", "{names} aspetta"),
                None => tr!(lang, "{names}, playing", "{names}, in gioco"),
            };
            let rules =
                with_game!(table.game, Deserialize::deserialize(&*table.rules).map(|it| G::describe(&it, lang)).ok());
            lines.push(
                fit(&format!("{number:>3}) {who} · {}", rules.flatten().unwrap_or_default()), WIDTH).trim_end().into(),
            );
        }
        let star = || {
            tr!(lang, "     ★ is yours: type its number to go on.", "     ★ è tuo: scrivi il numero per continuare.")
        };
        lines.extend((!session.seats.is_empty()).then(star));
        lines.extend(self.tables.is_empty().then(|| tr!(lang, "No tables yet.", "Ancora nessun tavolo.")));
        lines.extend((self.unlisted > 0).then(|| tr!(lang, "     and {} more", "     e altri {}", self.unlisted)));
        lines
    }
}

/// How one of the player's own games stands.
fn standing(seat: &KeptSeat, lang: Lang) -> String {
    match seat {
        KeptSeat { over: true, awaited: true, .. } => tr!(lang, "a rematch is offered", "rivincita proposta"),
        KeptSeat { over: true, .. } => tr!(lang, "finished", "finita"),
        KeptSeat { timed: true, .. } => tr!(lang, "your clock runs", "il tuo tempo scorre"),
        KeptSeat { your_turn: true, .. } => tr!(lang, "your turn", "tocca a te"),
        _ if seat.table.open => tr!(lang, "waiting for a guest", "in attesa di un ospite"),
        _ => tr!(lang, "the opponent's turn", "tocca all'avversario"),
    }
}

/// Stays in the lobby until the player is at a table. The caller has asked for the list, or for a table.
pub fn browse<G: Show>(visit: &Visit<G>, session: &mut Session, console: &mut Console) -> Result<TableState> {
    let lang = console.lang;
    let ways = tr!(
        lang,
        "create · private · join N or CODE · watch N · bot · history · help · quit",
        "crea · privato · entra N o CODICE · guarda N · bot · storico · aiuto · esci"
    );
    let mut list = List::default();
    let mut poster = Poster::default();
    let mut subscribed = false;
    loop {
        match session.receive()? {
            Some(Reply::Table(table)) => return Ok(*table),
            Some(Reply::Lobbies { tables }) => {
                list.public = tables;
                if !std::mem::replace(&mut subscribed, true) {
                    session.answered();
                }
            }
            Some(Reply::Welcome { seated: true, .. }) => session.await_answer(),
            Some(Reply::Welcome { .. }) => {
                subscribed = false;
                session.send(Request::Browse);
            }
            Some(Reply::Error(refusal)) if !subscribed && refusal.code != Cause::RateLimited => {
                session.send(Request::Browse)
            }
            Some(Reply::History { games, .. }) => {
                let room = if console.draws { (console.rows() - 3) / 3 } else { games.len() };
                page::<G>(&history(&games[..room.min(games.len())], &session.address, lang), console)?;
                poster = Poster::default();
            }
            None if !session.is_busy() => {
                list.update::<G>(&session.seats);
                poster.post(list.lines(session, lang), &ways, session, console)?;
                let Some(line) = console.poll(Order::completions(&ORDERS, lang), SLICE)? else { continue };
                poster = Poster::default();
                session.notice = None;
                match Command::read(&words(&line)) {
                    Some(Command::Help) => page::<G>(order::help(lang), console)?,
                    Some(command) => session.notice = order::obey::<G>(command, console)?,
                    None => match understand(&line, &list, visit, console)? {
                        Ok(request) => session.send(request),
                        Err(why) => session.notice = Some(why),
                    },
                }
            }
            _ => {}
        }
    }
}

/// The request that a line means, or why it means none.
fn understand<G: Show>(
    line: &str,
    list: &List,
    visit: &Visit<G>,
    console: &mut Console,
) -> Result<Result<Request, String>> {
    let lang = console.lang;
    let private = NewTable { private: true, ..NewTable::default() };
    Ok(match Order::read(line) {
        Some((Order::Create, "" | "public" | "pubblico")) => Ok(create(visit, NewTable::default(), console)?),
        Some((Order::Create, "private" | "privato") | (Order::Private, "")) => Ok(create(visit, private, console)?),
        Some((Order::Private, "no clock" | "senza orologio")) => {
            Ok(create(visit, NewTable { no_clock: true, ..private }, console)?)
        }
        Some((Order::Create | Order::Private, _)) => Err(tr!(
            lang,
            "Type create, private, or private no clock.",
            "Scrivi crea, privato o privato senza orologio."
        )),
        Some((Order::Bot, level)) => match order::read_level(level, lang) {
            Ok(level) => Ok(create(visit, NewTable { bot: Some(level.into()), ..private }, console)?),
            Err(why) => Err(why),
        },
        Some((Order::History, _)) => Ok(Request::History { others: Vec::new(), before: None }),
        Some((Order::Watch, table)) => list.code(table, lang).map(|code| Request::Watch { code }),
        Some((Order::Join, table)) => list.code(table, lang).map(|code| Request::Join { code }),
        Some(_) => Err(tr!(lang, "You are not at a table.", "Non sei a un tavolo.")),
        None => list.code(line.trim(), lang).map(|code| Request::Join { code }),
    })
}

/// The request for a new table, once the player has chosen the rules that the flags left open.
pub fn create<G: Show>(visit: &Visit<G>, table: NewTable, console: &mut Console) -> Result<Request> {
    let asks = visit.rules_open && console.is_interactive();
    let rules = if asks { G::ask_rules(visit.rules, console)? } else { visit.rules };
    Ok(Request::Create(NewTable { game: G::NAME.into(), rules: serde_json::to_value(rules)?, ..table }))
}

fn history(games: &[PastGame], address: &Address, lang: Lang) -> String {
    let entry = |finished: &PastGame| {
        let time = humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(finished.ended.into())).to_string();
        let names = distinct(&finished.players);
        let [first, second] = finished.result.totals.0;
        let [zero, one] = &names.0;
        let game = &finished.game;
        let result = result_in_words(&finished.result, &names, lang);
        let link = address.link(&finished.record);
        let is_unscored = finished.result.forfeit.is_some() && [first, second] == [0, 0];
        let score = if is_unscored { format!("{zero}, {one}") } else { format!("{zero} {first}, {one} {second}") };
        format!("{} {game}: {score}. {result}\n  {link}\n", &time[..10])
    };
    if games.is_empty() {
        return tr!(lang, "You have finished no game here.", "Qui non hai ancora finito nessuna partita.");
    }
    games.iter().map(entry).collect()
}
