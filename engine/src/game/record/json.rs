//! A record as a line of JSON.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Record, Recorded, Round};
use crate::cards::{Card, Deck};
use crate::game::{BySeat, Forfeit, Game, Next, Seat};
use crate::json::{Keys, agree, cause, value_of};
use crate::text::BOM;

const FORMAT: u64 = 1;

/// What is wrong with a record, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(String);

fn at(place: impl Display, cause: impl Display) -> String {
    format!("{place}: {cause}")
}

#[derive(Serialize, Deserialize)]
struct ForfeitKey {
    seat: Seat,
    reason: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    decided: bool,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Written<'a, G: Game> {
    format: u64,
    game: &'static str,
    rules: G::Rules,
    players: &'a BySeat<String>,
    rounds: &'a [Round<G>],
    totals: BySeat<u16>,
    finished: bool,
    winner: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<ForfeitKey>,
    #[serde(flatten)]
    extra: &'a Keys,
}

impl<G: Game> Serialize for Record<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written {
            format: FORMAT,
            game: G::NAME,
            rules: self.game.rules(),
            players: &self.players,
            rounds: &self.rounds,
            totals: self.game.totals(),
            finished: self.outcome().is_some(),
            winner: self.outcome().and_then(|outcome| outcome.winner),
            forfeit: self.forfeited().map(|(seat, why)| ForfeitKey {
                seat,
                reason: why.to_string(),
                decided: self.was_decided(),
            }),
            extra: &self.extra,
        }
        .serialize(serializer)
    }
}

pub(super) fn deck<S: Serializer>(deck: &Deck, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(deck.cards())
}

/// Checks a result that the record may state against what its moves gave.
fn confirm<T: DeserializeOwned + Serialize + PartialEq>(keys: &mut Keys, key: &str, actual: T) -> Result<(), String> {
    keys.optional(key)?.map_or(Ok(()), |stated| agree(key, &stated, &actual))
}

impl<G: Game> FromStr for Record<G> {
    type Err = BadRecord;

    #[inline(never)]
    fn from_str(line: &str) -> Result<Record<G>, BadRecord> {
        read_record(line).map_err(BadRecord)
    }
}

fn read_record<G: Game>(line: &str) -> Result<Record<G>, String> {
    let mut keys: Keys = serde_json::from_str(line.trim_start_matches(BOM)).map_err(not_json)?;
    check_heading::<G>(&mut keys)?;
    keys.check_small(&["rules"])?;
    let rules = keys.optional("rules")?.unwrap_or_default();
    let players = keys.optional("players")?.unwrap_or_else(BySeat::unnamed);
    let mut record = Record::<G>::new(&rules, Seat::Zero, players);
    let rounds = keys.required_text("rounds")?;
    for (number, round) in (1..).zip(value_of::<Vec<&RawValue>>("rounds", &rounds)?) {
        read_round(&mut record, number, round)?;
    }
    if let Some(forfeit) = keys.optional::<Option<_>>("forfeit")?.flatten() {
        read_forfeit(&mut record, forfeit).map_err(|cause| at("\"forfeit\"", cause))?;
    }
    confirm(&mut keys, "totals", record.game.totals())?;
    confirm(&mut keys, "finished", record.outcome().is_some())?;
    confirm(&mut keys, "winner", record.outcome().and_then(|outcome| outcome.winner))?;
    keys.check_writable().map_err(|cause| at("a key of its own", cause))?;
    record.extra = keys;
    Ok(record)
}

fn read_forfeit<G: Game>(record: &mut Record<G>, forfeit: ForfeitKey) -> Result<(), &'static str> {
    let ForfeitKey { seat, reason, decided } = forfeit;
    if record.outcome().is_some() {
        return Err("the moves play the game to its end");
    }
    if decided {
        record.give_up(seat, Forfeit::new(&reason));
    } else {
        record.forfeit(seat, Forfeit::new(&reason));
    }
    if record.was_decided() != decided {
        return Err("\"decided\" is true, but the moves do not keep this seat from losing");
    }
    Ok(())
}

fn not_json(error: serde_json::Error) -> String {
    if error.is_eof() {
        return "the record is cut short".into();
    }
    let cause = cause(&error);
    match (error.line(), error.column()) {
        (1, column) => format!("not a JSON record: {cause} at column {column}"),
        (line, column) => format!("not a JSON record: {cause} at line {line}, column {column} of the record"),
    }
}

fn check_heading<G: Game>(keys: &mut Keys) -> Result<(), String> {
    let format: u64 = keys.required("format")?;
    if format != FORMAT {
        return Err(format!("the record has format {format}, and this version reads format {FORMAT}"));
    }
    let game: String = keys.required("game")?;
    if game != G::NAME {
        return Err(format!("this is a record of {game:.40}, not of {}", G::NAME));
    }
    Ok(())
}

fn read_round<G: Game>(record: &mut Record<G>, number: usize, round: &RawValue) -> Result<(), String> {
    let in_round = |cause: String| at(format!("round {number}"), cause);
    let mut keys: Keys = serde_json::from_str(round.get()).map_err(|error| in_round(cause(&error)))?;
    let deck = read_deal(record, &mut keys).map_err(in_round)?;
    let reshuffles: Vec<Vec<Card>> = keys.optional("reshuffles").map_err(in_round)?.unwrap_or_default();
    let mut chance = Recorded::new(deck, &reshuffles);
    let moves = keys.required_text("moves").map_err(in_round)?;
    for (ply, text) in (1..).zip(value_of::<Vec<&RawValue>>("moves", &moves).map_err(in_round)?) {
        read_move(record, text, &mut chance).map_err(|cause| at(format!("round {number}, move {ply}"), cause))?;
    }
    let used = record.rounds.last().map_or(0, |round| round.reshuffles.len());
    if used != reshuffles.len() {
        return Err(in_round(format!("{} reshuffles are listed, but {used} happen", reshuffles.len())));
    }
    confirm(&mut keys, "points", record.game.round_points()).map_err(in_round)
}

fn read_deal<G: Game>(record: &mut Record<G>, keys: &mut Keys) -> Result<Deck, String> {
    let first: Seat = keys.required("first")?;
    let cards: Vec<Card> = keys.required("deck")?;
    let deck = Deck::try_from(&cards[..]).map_err(|error| error.to_string())?;
    if record.rounds.is_empty() {
        record.game = G::new(&record.game.rules(), first);
    }
    let cause = if record.outcome().is_some() { "the game is over" } else { "the round before is unfinished" };
    record.deal(&deck).map_err(|_| cause)?;
    if first != record.game.first() {
        return Err(format!("\"first\" is {first}, but starters alternate"));
    }
    Ok(deck)
}

fn read_move<G: Game>(record: &mut Record<G>, text: &RawValue, chance: &mut Recorded<'_>) -> Result<(), String> {
    let mv: G::Move = serde_json::from_str(text.get()).map_err(|error| cause(&error))?;
    if let Err(why) = record.play(mv, chance) {
        let situation = match record.next() {
            Next::Move(mover) => {
                let names = BySeat::from_fn(|seat| format!("{:.40}", record.players[seat]));
                record.game.situation(mover, mv, &names)
            }
            Next::Deal => "The round ended with the move before".into(),
            Next::Over(_) => "The game ended with the move before".into(),
        };
        return Err(format!("\"{mv}\" is illegal: {why}. {situation}"));
    }
    match chance.misfit {
        Some(nth) => Err(format!("reshuffle {nth} is missing, or does not hold the cards of the pile")),
        None => Ok(()),
    }
}
