use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::pairing::{Pairing, round_robin};
use crate::lab::plot::{Ranked, Ranking};
use crate::lab::ratings::{Meeting, Rating, rate};
use crate::lab::{Cell, Heading, Report, aligned};
use crate::sim::stats::Pairs;
use crate::sim::{Summary, forfeits_in_words};

/// The result of a tournament.
#[derive(Serialize)]
pub struct Standings {
    #[serde(flatten)]
    heading: Heading,
    /// From the best rating down.
    standings: Vec<Standing>,
    pairings: Vec<Summary>,
}

#[derive(Default, Serialize)]
struct Standing {
    bot: String,
    elo: f64,
    elo_ci: [f64; 2],
    score: f64,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    forfeit_causes: BTreeMap<String, u64>,
    /// The score against each bot, in the order of the standings.
    against: Vec<Option<f64>>,
}

impl Standings {
    /// `pairings` are those of [`round_robin`], in its order.
    pub(super) fn new(names: &[&str], pairings: Vec<Pairing>) -> Standings {
        let meeting = |(bots, pairing): (_, &Pairing)| Meeting {
            bots,
            pairs: Pairs(pairing.summary.pairs),
            luck: pairing.luck.clone(),
        };
        let meetings: Vec<Meeting> = round_robin(names.len()).zip(&pairings).map(meeting).collect();
        let mut ranked: Vec<(&str, Rating)> = names.iter().copied().zip(rate(names.len(), &meetings)).collect();
        // Equal bots stay in the order given, whatever the last bits of their ratings.
        ranked.sort_by_key(|(_, rating)| -(rating.elo * 1e6).round() as i64);
        let order: Vec<&str> = ranked.iter().map(|(name, _)| *name).collect();
        let pairings: Vec<Summary> = pairings.into_iter().map(|pairing| pairing.summary).collect();
        let standings = ranked.iter().map(|(name, rating)| Standing::new(name, rating, &order, &pairings)).collect();
        Standings { heading: Heading::of(&pairings[0]), standings, pairings }
    }

    fn caption(&self) -> String {
        self.heading.caption(|games| format!("{} bots, {games} a pairing", self.standings.len()))
    }
}

impl Standing {
    fn new(bot: &str, &Rating { elo, margin }: &Rating, field: &[&str], pairings: &[Summary]) -> Standing {
        let mut own = Standing { bot: bot.into(), elo, elo_ci: [elo - margin, elo + margin], ..Standing::default() };
        let score = |wins, draws, losses| (2 * wins + draws) as f64 / (2 * (wins + draws + losses)) as f64;
        for &other in field {
            let side_in = |run: &Summary| [[bot, other], [other, bot]].iter().position(|bots| run.bots == *bots);
            let meeting = pairings.iter().find_map(|run| Some((run, side_in(run)?)));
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

    fn margin(&self) -> f64 {
        self.elo_ci[1] - self.elo
    }

    /// The rating to a tenth, and never a negative zero.
    fn signed_elo(&self) -> String {
        format!("{:+.1}", (10.0 * self.elo).round() / 10.0 + 0.0)
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = || (1..=self.standings.len()).map(|rank| rank.to_string());
        let header = ["#", "Bot", "Elo", "± 95 %", "Score %"].map(String::from).into_iter();
        let mut rows = vec![header.chain(ranks().map(|rank| format!("v {rank}"))).collect()];
        for (rank, own) in ranks().zip(&self.standings) {
            let percent = |score: &Option<f64>| score.map_or("-".into(), |score| format!("{:.2}", 100.0 * score));
            let row = [rank, own.bot.clone(), own.signed_elo(), format!("{:.1}", own.margin())].into_iter();
            rows.push(row.chain([Some(own.score)].iter().chain(&own.against).map(percent)).collect());
        }
        write!(f, "{}\n\n{}", self.caption(), aligned(&rows, &[0, 1]))?;

        let mut notes = Vec::new();
        if self.pairings.iter().any(|run| run.elo.is_none()) {
            notes.push("A perfect score has no finite Elo, so it is rated as if one game had been drawn.".into());
        }
        for Standing { bot, forfeit_causes, .. } in &self.standings {
            notes.extend(forfeit_causes.iter().map(|(cause, &count)| forfeits_in_words(bot, cause, count)));
        }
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
            figure: format!("{} ± {:.1}", own.signed_elo().replace('-', "\u{2212}"), own.margin()),
        };
        let ranking = Ranking {
            title: format!("Ratings, with 95 % intervals\n{}", self.caption()),
            x: "Elo above the mean of the field".into(),
            rows: self.standings.iter().map(row).collect(),
        };
        ranking.svg()
    }
}
