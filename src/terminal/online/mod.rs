//! Play on a server, by the protocol in `docs/protocol.md`.

mod address;
mod identity;
mod link;
mod lobby;
mod order;
mod session;
mod status;
mod table;

pub use address::Address;
use anyhow::{Context, Result};
use engine::with_game;
pub use lobby::Visit;

use self::identity::Identity;
use self::session::Session;
use super::screen::ask_with;
use super::{Console, Left, Show};
use crate::lang::tr;
use crate::players::{MAX_NAME_CHARS, clean_name};
use crate::protocol::{NewTable, Request};

/// Goes between the lobby and tables until the player quits.
pub fn play<G: Show>(visit: Visit<G>, open_console: impl FnOnce() -> Result<Console>) -> Result<()> {
    let lang = visit.lang;
    let identity = Identity::claim(&visit.address, visit.name.as_deref(), &tr!(lang, "Player", "Giocatore"))?;
    let mut session = Session::open(visit.address.clone(), identity, lang)?;
    let mut console = open_console()?;
    session.scripted = !console.is_interactive();
    let Err(error) = stay(&visit, &mut session, &mut console);
    let mut console = console.close();
    if error.is::<Left>() && session.is_seated() {
        console.say(&tr!(
            lang,
            "Your seat is kept for a while. Go back with: {} play --online {}",
            "Il tuo posto resta tuo per un po'. Torna con: {} play --online {}",
            G::NAME,
            visit.address
        ))?;
    }
    Err(error)
}

fn stay<G: Show>(visit: &Visit<G>, session: &mut Session, console: &mut Console) -> Result<std::convert::Infallible> {
    let mut invite = visit.address.table.clone();
    if session.is_at_table {
        session.await_answer();
    } else {
        if visit.name.is_none() && console.is_interactive() {
            let nickname = ask_nickname::<G>(session.nickname(), console)?;
            session.settle(Request::Rename { nickname })?;
        }
        if let Some(code) = invite.take() {
            session.send(Request::Join { code });
        } else if let Some(level) = visit.bot {
            let table = NewTable { private: true, bot: Some(level.into()), ..NewTable::default() };
            session.send(lobby::create(visit, table, console)?);
        } else {
            session.send(Request::Browse);
        }
    }
    loop {
        let state = lobby::browse(visit, session, console)?;
        if invite.take_if(|code| code.eq_ignore_ascii_case(&state.code)).is_none() && invite.is_some() {
            session.notice = Some(tr!(
                console.lang,
                "You still sit here. Type lobby to keep this seat and follow the invitation.",
                "Sei ancora a questo tavolo. Scrivi sala per tenere il posto e seguire l'invito."
            ));
        }
        // An invitation or a kept seat may be for another game.
        let game = state.game.clone();
        with_game!(game, table::sit::<G>(state, session, console)?)
            .with_context(|| format!("the table plays {game}, which this version does not know"))?;
        console.wipe()?;
        session.send(invite.take().map_or(Request::Browse, |code| Request::Join { code }));
    }
}

fn ask_nickname<G: Show>(usual: &str, console: &mut Console) -> Result<String> {
    let lang = console.lang;
    let question =
        tr!(lang, "What is your nickname? (Enter for {usual})", "Qual è il tuo soprannome? (Invio per {usual})");
    let obey =
        |command, console: &mut Console| order::obey::<G>(command, console)?.map_or(Ok(()), |it| console.say(&it));
    ask_with(obey, console, &question, |line| {
        clean_name(if line.is_empty() { usual } else { line }).ok_or_else(|| {
            tr!(
                lang,
                "A nickname is up to {MAX_NAME_CHARS} printable characters.",
                "Un soprannome ha fino a {MAX_NAME_CHARS} caratteri stampabili."
            )
        })
    })
}
