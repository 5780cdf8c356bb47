//! A record as a line of JSON.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Gaps, Record, Recorded, Round};
use crate::cards::{Card, Deck, Face};
use crate::game::{BySeat, Forfeit, Game, Next, Seat};
use crate::support::json::{Flag, Keys, Whole, agree, cause, parse};
use crate::support::text::BOM;

pub(super) const FORMAT: u64 = 1;
/// Any other key is one of the record's [`extra`](Record::extra) keys.
const FORMAT_KEYS: &[&str] =
    &["format", "game", "rules", "players", "rounds", "totals", "finished", "winner", "forfeit"];

/// What is wrong with a record, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(String);

fn at(place: impl Display, cause: impl Display) -> String {
    format!("{place}: {cause}")
}

#[derive(Serialize, Deserialize)]
pub(super) struct ForfeitKey {
    seat: Seat,
    reason: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    decided: bool,
}

impl ForfeitKey {
    pub(super) fn of<G: Game>(record: &Record<G>) -> Option<ForfeitKey> {
        let (seat, why) = record.forfeited()?;
        Some(ForfeitKey { seat, reason: why.to_string(), decided: record.was_decided() })
    }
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
            forfeit: ForfeitKey::of(self),
            extra: &self.extra,
        }
        .serialize(serializer)
    }
}

/// A record as it is read.
#[derive(Deserialize)]
struct Stated<Rules, Round> {
    rules: Option<Rules>,
    players: Option<BySeat<String>>,
    rounds: Vec<Round>,
    forfeit: Option<ForfeitKey>,
    totals: Option<BySeat<u16>>,
    finished: Option<Flag>,
    #[serde(default, deserialize_with = "even_if_null")]
    winner: Option<Option<Whole>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a round's first, deck and moves")]
struct StatedRound<Move> {
    first: Seat,
    deck: Vec<Face>,
    #[serde(default)]
    reshuffles: Vec<Vec<Card>>,
    moves: Vec<Move>,
    #[serde(default, deserialize_with = "even_if_null")]
    points: Option<Option<BySeat<u16>>>,
}

/// Tells a key that is `null` from one that is left out.
fn even_if_null<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Checks a result that the record may state against what its moves gave.
fn confirm<T: Serialize + PartialEq>(key: &str, stated: Option<T>, actual: T) -> Result<(), String> {
    stated.map_or(Ok(()), |stated| agree(key, &stated, &actual))
}

impl<G: Game> Record<G> {
    /// The game's index in the run that it came from.
    #[doc(hidden)]
    pub fn index(&self) -> Option<u64> {
        self.extra.parse("index").ok().map(|Whole(index)| index)
    }
}

impl<G: Game> FromStr for Record<G> {
    type Err = BadRecord;

    #[inline(never)]
    fn from_str(line: &str) -> Result<Record<G>, BadRecord> {
        read_record(line).map_err(BadRecord)
    }
}

fn read_record<G: Game>(line: &str) -> Result<Record<G>, String> {
    let line = line.trim_start_matches(BOM);
    let keys: Keys = serde_json::from_str(line).map_err(not_json)?;
    check_heading(&keys, G::NAME)?;
    keys.check_small(&["rules"])?;
    let stated: Stated<G::Rules, StatedRound<G::Move>> =
        parse(line).map_err(|cause| bad_round::<G>(&keys).unwrap_or(cause))?;
    let mut record =
        Record::<G>::new(&stated.rules.unwrap_or_default(), Seat::Zero, stated.players.unwrap_or_else(BySeat::unnamed));
    for (number, round) in (1..).zip(stated.rounds) {
        read_round(&mut record, number, round)?;
    }
    if let Some(forfeit) = stated.forfeit {
        read_forfeit(&mut record, forfeit).map_err(|cause| at("\"forfeit\"", cause))?;
    }
    confirm("totals", stated.totals, record.game.totals())?;
    confirm("finished", stated.finished.map(bool::from), record.outcome().is_some())?;
    let winner = record.outcome().and_then(|outcome| outcome.winner);
    confirm("winner", stated.winner, winner.map(|seat| Whole(seat.index() as u64)))?;
    record.extra = keys.without(FORMAT_KEYS);
    record.extra.check_writable().map_err(|cause| at("a key of its own", cause))?;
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

/// Checks what a record of any format or game begins with.
fn check_heading(keys: &Keys, expected: &str) -> Result<(), String> {
    let Whole(format) = keys.parse("format")?;
    let game: String = keys.parse("game")?;
    if format != FORMAT {
        return Err(format!("the record has format {format}, and this version reads format {FORMAT}"));
    }
    if game != expected {
        return Err(format!("this is a record of {game:.40}, not of {expected}"));
    }
    Ok(())
}

fn read_round<G: Game>(record: &mut Record<G>, number: usize, round: StatedRound<G::Move>) -> Result<(), String> {
    let in_round = |cause: String| at(format!("round {number}"), cause);
    let StatedRound { first, deck, reshuffles, moves, points } = round;
    let (deck, gaps) = Gaps::fill::<G>(first, &deck, &moves, &record.players).map_err(in_round)?;
    read_deal(record, first, &deck).map_err(in_round)?;
    record.rounds[number - 1].gaps = gaps;
    let mut chance = Recorded::new(deck, &reshuffles);
    for (ply, mv) in (1..).zip(moves) {
        read_move(record, mv, &mut chance).map_err(|cause| at(format!("round {number}, move {ply}"), cause))?;
    }
    let used = record.rounds.last().map_or(0, |round| round.reshuffles.len());
    if used != reshuffles.len() {
        return Err(in_round(format!("{} reshuffles are listed, but {used} happen", reshuffles.len())));
    }
    confirm("points", points, record.game.round_points()).map_err(in_round)
}

/// Says which round cannot be read, and which of its moves, counting from 1 as people do.
fn bad_round<G: Game>(keys: &Keys) -> Option<String> {
    let rounds: Vec<&RawValue> = serde_json::from_str(keys.get("rounds")?.get()).ok()?;
    (1..).zip(rounds).find_map(|(number, round)| match parse::<StatedRound<&RawValue>>(round.get()) {
        Err(cause) => Some(at(format!("round {number}"), cause)),
        Ok(round) => (1..).zip(round.moves).find_map(|(ply, text)| {
            let error = serde_json::from_str::<G::Move>(text.get()).err()?;
            Some(at(format!("round {number}, move {ply}"), cause(&error)))
        }),
    })
}

fn read_deal<G: Game>(record: &mut Record<G>, first: Seat, deck: &Deck) -> Result<(), String> {
    if record.rounds.is_empty() {
        record.game = G::new(&record.game.rules(), first);
    }
    let cause = if record.outcome().is_some() { "the game is over" } else { "the round before is unfinished" };
    record.deal(deck).map_err(|_| cause)?;
    if first != record.game.first() {
        return Err(format!("\"first\" is {first}, but starters alternate"));
    }
    Ok(())
}

fn read_move<G: Game>(record: &mut Record<G>, mv: G::Move, chance: &mut Recorded<'_>) -> Result<(), String> {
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
