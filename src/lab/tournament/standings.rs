//! A tournament's report: the ranking and the cross table.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use engine::ai::HasBots;
use engine::game::Thinking;
use engine::sim::stats::Pairs;
use engine::sim::{Summary, forfeits_in_words};
use engine::support::interval::decimals;
use engine::support::text::{counted, grouped};
use engine::support::threads::lock;
use serde::Serialize;

use super::field::{Field, LeftOut};
use super::ledger::Ledger;
use crate::lab::plot::{Ranked, Ranking};
use crate::lab::ratings::{Meeting, Rating, rate};
use crate::lab::{Cell, Heading, Report, aligned};

/// With more bots than this, a line of the cross table would fit no terminal.
const CROSS_TABLE_BOTS: usize = 32;
pub(super) const PERFECT_SCORE: &str =
    "A perfect score has no finite Elo, so it is rated as if one game had been drawn.";

/// The result of a tournament.
#[derive(Serialize)]
pub struct Standings {
    #[serde(flatten)]
    pub(super) heading: Heading,
    /// The bot that met all the others, if they did not meet.
    #[serde(skip_serializing_if = "Option::is_none")]
    gauntlet: Option<String>,
    /// From the best rating down.
    pub(super) standings: Vec<Standing>,
    pairings: Vec<Summary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) left_out: Vec<LeftOut>,
}

#[derive(Default, Serialize)]
pub(super) struct Standing {
    pub bot: String,
    elo: f64,
    elo_ci: [f64; 2],
    pub score: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    forfeits: u64,
    pub forfeit_causes: BTreeMap<String, u64>,
    /// The score against each bot, in the order of the standings.
    pub against: Vec<Option<f64>>,
    /// No seed reproduces it, so it stays out of the JSON.
    #[serde(skip)]
    thinking: Thinking,
}

impl Standings {
    /// Every pairing of the field must be finished.
    pub(super) fn new<G: HasBots>(field: &Field<G>, ledger: &Ledger) -> Standings {
        let players = field.players();
        let finished = ledger.finished();
        let pairings: Vec<_> = field.schedule().iter().map(|bots| finished[bots]).collect();
        let meetings: Vec<Meeting> = (pairings.iter())
            .map(|pairing| Meeting {
                bots: pairing.bots.map(|place| players.partition_point(|&player| player < place)),
                pairs: Pairs(pairing.summary.pairs),
                luck: pairing.luck.clone(),
            })
            .collect();
        let mut ranked: Vec<(usize, Rating)> = players.iter().copied().zip(rate(players.len(), &meetings)).collect();
        // Equal bots stay in the order given, whatever the last bits of their ratings.
        ranked.sort_by_key(|(_, rating)| -(rating.elo * 1e6).round() as i64);
        let standing = |&(own, ref rating): &(usize, Rating)| {
            let meeting = |&(other, _): &(usize, Rating)| {
                let pairing = finished
                    .get(&[own.min(other), own.max(other)])
                    .filter(|_| !field.gauntlet || own.min(other) == 0)?;
                Some((&pairing.summary, usize::from(pairing.bots[0] != own)))
            };
            let standing = Standing::new(field.bots[own].name(), rating, ranked.iter().map(meeting));
            Standing { thinking: *lock(&ledger.entries[own].thinking), ..standing }
        };
        Standings {
            heading: Heading::of(&pairings[0].summary),
            gauntlet: field.gauntlet.then(|| field.bots[0].name().into()),
            standings: ranked.iter().map(standing).collect(),
            pairings: pairings.iter().map(|pairing| pairing.summary.clone().with_intervals()).collect(),
            left_out: field.left_out(),
        }
    }

    pub(super) fn caption(&self) -> String {
        let bots = self.standings.len() as u64;
        self.heading.caption(|games| match &self.gauntlet {
            Some(bot) => format!("{bot} against {}, {games} a pairing", counted(bots - 1, "bot")),
            None => format!("{bots} bots, {games} a pairing"),
        })
    }

    /// The places in the standings of the bots that get a column of the cross table.
    pub(super) fn opponents(&self) -> Vec<usize> {
        let is_shown = |&at: &usize| self.gauntlet.as_ref().is_none_or(|bot| *bot == self.standings[at].bot);
        (0..self.standings.len()).filter(is_shown).collect()
    }

    pub(super) fn has_perfect_score(&self) -> bool {
        self.pairings.iter().any(|run| run.elo.is_none())
    }

    /// For each bot that was timed: its name, its choices, and its mean and longest time for one.
    pub(super) fn times(&self) -> Vec<Vec<String>> {
        let shown = |seconds: f64| format!("{:.3}", 1000.0 * seconds);
        let row = |Standing { bot, thinking: Thinking { moves, total, longest }, .. }: &Standing| {
            vec![bot.clone(), grouped(*moves), shown(total / *moves as f64), shown(*longest)]
        };
        self.standings.iter().filter(|own| own.thinking.moves > 0).map(row).collect()
    }

    /// The thinking times as a table, if any bot was timed.
    pub fn times_in_words(&self) -> Option<String> {
        let header = ["Thinking time", "Moves", "Mean ms", "Longest ms"].map(String::from).into();
        let times = self.times();
        (!times.is_empty()).then(|| aligned(&[vec![header], times].concat(), &[0]))
    }
}

impl Standing {
    /// `meetings` has, for each bot of the standings, any run between the two and this bot's side in it.
    fn new<'a>(
        bot: &str,
        &Rating { elo, margin }: &Rating,
        meetings: impl Iterator<Item = Option<(&'a Summary, usize)>>,
    ) -> Standing {
        let mut own = Standing { bot: bot.into(), elo, elo_ci: [elo - margin, elo + margin], ..Standing::default() };
        let score = |wins, draws, losses| (2 * wins + draws) as f64 / (2 * (wins + draws + losses)) as f64;
        for meeting in meetings {
            own.against.push(meeting.map(|(run, side)| score(run.wins[side], run.draws, run.wins[1 - side])));
            let Some((run, side)) = meeting else { continue };
            own.wins += run.wins[side];
            own.draws += run.draws;
            own.losses += run.wins[1 - side];
            own.forfeits += run.forfeits[side];
            for (cause, count) in &run.forfeit_causes[side] {
                *own.forfeit_causes.entry(cause.clone()).or_default() += count;
            }
        }
        Standing { score: score(own.wins, own.draws, own.losses), ..own }
    }

    /// Half the width of the interval, to a tenth or as much finer as keeps it above zero.
    pub fn margin(&self) -> String {
        let decimals = decimals([self.elo, self.elo_ci[1]], 1);
        format!("{:.decimals$}", self.elo_ci[1] - self.elo)
    }

    /// The rating to a tenth, and never a negative zero.
    pub fn signed_elo(&self) -> String {
        format!("{:+.1}", (10.0 * self.elo).round() / 10.0 + 0.0)
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opponents = Some(self.opponents()).filter(|all| all.len() <= CROSS_TABLE_BOTS).unwrap_or_default();
        let header = ["#", "Bot", "Elo", "± 95 %", "Score %"].map(String::from).into_iter();
        let mut rows = vec![header.chain(opponents.iter().map(|at| format!("v {}", at + 1))).collect()];
        for (rank, own) in (1..).zip(&self.standings) {
            let percent = |score: Option<f64>| score.map_or("-".into(), |score| format!("{:.2}", 100.0 * score));
            let row = [format!("{rank}"), own.bot.clone(), own.signed_elo(), own.margin()];
            let scores = [Some(own.score)].into_iter().chain(opponents.iter().map(|&at| own.against[at]));
            rows.push(row.into_iter().chain(scores.map(percent)).collect());
        }
        write!(f, "{}\n\n{}", self.caption(), aligned(&rows, &[0, 1]))?;

        let mut notes = Vec::new();
        notes.extend(self.has_perfect_score().then(|| PERFECT_SCORE.into()));
        for Standing { bot, forfeit_causes, .. } in &self.standings {
            notes.extend(forfeit_causes.iter().map(|(cause, &count)| forfeits_in_words(bot, cause, count)));
        }
        notes.extend(self.left_out.iter().map(LeftOut::in_words));
        if notes.is_empty() { Ok(()) } else { write!(f, "\n\n{}", notes.join("\n")) }
    }
}

impl Report for Standings {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let header = ["rank", "bot", "elo", "elo_low", "elo_high", "score", "wins", "draws", "losses", "forfeits"];
        let opponents = self.standings.iter().map(|other| Cell::from(&*format!("v {}", other.bot)));
        let mut rows = vec![header.map(Cell::from).into_iter().chain(opponents).collect()];
        for (rank, own) in (1u64..).zip(&self.standings) {
            let mut row = vec![Cell::from(rank), Cell::from(&*own.bot)];
            row.extend([own.elo, own.elo_ci[0], own.elo_ci[1], own.score].map(Cell::from));
            row.extend([own.wins, own.draws, own.losses, own.forfeits].map(Cell::from));
            row.extend(own.against.iter().copied().map(Cell::from));
            rows.push(row);
        }
        rows
    }

    fn plot(&self) -> Result<String> {
        let row = |own: &Standing| Ranked {
            name: own.bot.clone(),
            value: own.elo,
            interval: own.elo_ci,
            figure: format!("{} ± {}", own.signed_elo().replace('-', "\u{2212}"), own.margin()),
        };
        let ranking = Ranking {
            title: format!("Ratings, with 95 % intervals\n{}", self.caption()),
            x: "Elo above the mean of the field".into(),
            rows: self.standings.iter().map(row).collect(),
        };
        ranking.svg()
    }
}
