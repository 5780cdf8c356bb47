//! A review for people to read: on one screen, as rows, as plots and as a page.

mod page;
mod screen;
mod split;

use anyhow::Result;
use engine::ai::HasBots;
use engine::judge::{Example, Leak, Period, Player, Review};
use engine::support::text::{grouped, printable};
use serde::Serialize;

use super::plot::{Chart, Point, Ranked, Ranking, Series};
use super::{Cell, Report};
use crate::lang::{Lang, tr};

/// A plot has about this many leaks, shared out among the players.
const PLOTTED_LEAKS: usize = 16;

#[derive(Serialize)]
#[serde(bound = "", transparent)]
pub struct Findings<G: HasBots> {
    pub review: Review<G>,
    #[serde(skip)]
    pub lang: Lang,
}

impl<G: HasBots> Findings<G> {
    fn caption(&self) -> String {
        let Review { games, unfinished, repeated, foreign, reference, .. } = &self.review;
        let lang = self.lang;
        let reference = printable(reference);
        let count = if *games == 1 {
            tr!(lang, "1 game", "1 partita")
        } else {
            tr!(lang, "{} games", "{} partite", grouped(*games))
        };
        let mut skipped = match unfinished {
            0 => String::new(),
            1 => tr!(lang, " 1 unfinished game was skipped.", " 1 partita non finita è esclusa."),
            _ => tr!(
                lang,
                " {} unfinished games were skipped.",
                " {} partite non finite sono escluse.",
                grouped(*unfinished)
            ),
        };
        if *repeated > 0 {
            let count = grouped(*repeated);
            skipped += &tr!(
                lang,
                " Repeats of a game, which count once: {count}.",
                " Partite ripetute, contate una volta: {count}."
            );
        }
        if *foreign > 0 {
            let (count, game) = (grouped(*foreign), G::NAME);
            skipped += &tr!(
                lang,
                " Lines that are no record of {game}, and were skipped: {count}.",
                " Righe escluse perché non sono partite di {game}: {count}."
            );
        }
        let doubt = if *games < 10 {
            tr!(lang, " So few give only a rough idea.", " Così poche danno solo un'idea.")
        } else {
            String::new()
        };
        tr!(
            lang,
            "{count}, with {reference} as the reference.{skipped}{doubt}",
            "{count}, con {reference} come riferimento.{skipped}{doubt}"
        )
    }

    fn units(&self) -> String {
        tr!(
            self.lang,
            "Percentage points (pp) a game, with 95 % intervals",
            "Punti percentuali (pp) a partita, con intervalli al 95 %"
        )
    }

    /// The header, and a row for each player.
    fn table(&self) -> Vec<Vec<String>> {
        let header = tr!(
            self.lang,
            "Player,Games,Score,Luck,Without luck,Cost",
            "Giocatore,Partite,Punteggio,Fortuna,Senza fortuna,Costo"
        );
        let row = |player: &Player<G>| {
            let figures = figures(player).map(|(figure, value, interval)| match figure {
                "score" | "adjusted" => score_in_words(value, interval),
                _ => with_margin(value, interval),
            });
            [printable(&player.name), grouped(player.figures.games)].into_iter().chain(figures).collect()
        };
        [header.split(',').map(String::from).collect()].into_iter().chain(self.review.players.iter().map(row)).collect()
    }

    fn kind<'a>(&self, leak: &'a Leak<Example<G>>) -> &'a str {
        [&leak.kind, &leak.kind_in_italian][self.lang as usize]
    }

    fn leaks_plot(&self, players: &[&Player<G>]) -> Result<String> {
        let mut rows = Vec::new();
        let names = shortened(players.iter().take(PLOTTED_LEAKS).map(|player| &*player.name), 14);
        for (player, name) in players.iter().zip(names) {
            let owner = if players.len() > 1 { format!("{name}: ") } else { String::new() };
            rows.extend(costly_leaks(player).take((PLOTTED_LEAKS / players.len()).max(1)).map(|leak| Ranked {
                name: format!("{owner}{}", self.kind(leak)),
                value: 100.0 * leak.cost,
                interval: leak.cost_ci.map(|end| 100.0 * end),
                figure: with_margin(leak.cost, leak.cost_ci),
            }));
        }
        let heading = match players {
            [player] => self.leaks_heading(player),
            _ => tr!(self.lang, "The costliest leaks", "Gli errori più costosi"),
        };
        Ranking { title: format!("{heading}\n{}", self.caption()), x: self.units(), rows }.svg()
    }

    fn leaks_heading(&self, player: &Player<G>) -> String {
        tr!(self.lang, "Leaks: {}", "Errori: {}", printable(&player.name))
    }

    fn trend_plot(&self, trend: &[Period]) -> Result<String> {
        let lang = self.lang;
        let mut games = 0;
        let point = |period: &Period| {
            games += period.games;
            Point::in_percent(games as f64, period.cost, Some(period.cost_ci))
        };
        let chart = Chart {
            title: tr!(lang, "The cost over time\nLess is better", "Il costo nel tempo\nPiù è basso, meglio è"),
            x: tr!(lang, "Games played", "Partite giocate"),
            y: tr!(lang, "Percentage points a game", "Punti percentuali a partita"),
            series: vec![Series { name: String::new(), points: trend.iter().map(point).collect() }],
            level: Some(0.0),
        };
        chart.svg()
    }
}

impl<G: HasBots> Report for Findings<G> {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let mut rows =
            vec![["player", "games", "figure", "kind", "times", "value", "low", "high"].map(Cell::from).into()];
        for player in &self.review.players {
            let mut add = |figure: &str, kind: Cell, times: Cell, value: f64, [low, high]: [f64; 2]| {
                let mut row =
                    vec![player.name.as_str().into(), player.figures.games.into(), figure.into(), kind, times];
                row.extend([value, low, high].map(Cell::from));
                rows.push(row);
            };
            for (figure, value, interval) in figures(player) {
                add(figure, "".into(), "".into(), value, interval);
            }
            for leak in &player.figures.leaks {
                add("leak", leak.kind.as_str().into(), leak.times.into(), leak.cost, leak.cost_ci);
            }
            let fact = self.review.by.unwrap_or_default();
            for split in &player.figures.by {
                add(fact, f64::from(split.value).into(), split.choices.into(), split.cost, split.cost_ci);
            }
        }
        rows
    }

    fn plot(&self) -> Result<String> {
        if self.review.by.is_some() {
            return self.split_plot(&Vec::from_iter(&self.review.players));
        }
        self.leaks_plot(&self.review.players.iter().filter(|player| has_leaks(player)).collect::<Vec<_>>())
    }
}

fn figures<G: HasBots>(player: &Player<G>) -> [(&'static str, f64, [f64; 2]); 4] {
    [
        ("score", player.figures.score, player.figures.score_ci),
        ("luck", player.figures.luck, player.figures.luck_ci),
        ("adjusted", player.figures.adjusted, player.figures.adjusted_ci),
        ("cost", player.figures.cost, player.figures.cost_ci),
    ]
}

/// Where a player differs from the reference and loses by it.
fn costly_leaks<G: HasBots>(player: &Player<G>) -> impl Iterator<Item = &Leak<Example<G>>> {
    player.figures.leaks.iter().filter(|leak| leak.cost > 0.0)
}

fn has_leaks<G: HasBots>(player: &Player<G>) -> bool {
    costly_leaks(player).next().is_some()
}

/// In percentage points, with the longer arm of the interval.
fn with_margin(value: f64, [low, high]: [f64; 2]) -> String {
    let tenths = (1000.0 * value).round() + 0.0;
    format!("{:.1} ± {:.1}", tenths / 10.0, 100.0 * (value - low).max(high - value))
}

/// A margin that would reach beyond 0 or 100 gives way to the ends of the interval.
fn score_in_words(score: f64, [low, high]: [f64; 2]) -> String {
    let margin = (score - low).max(high - score);
    if margin <= score.min(1.0 - score) {
        return with_margin(score, [low, high]);
    }
    format!("{:.1} ({:.0}-{:.0})", 100.0 * score, (100.0 * low).floor(), (100.0 * high).ceil())
}

/// The command that gives advice on an example, unless its record came through a pipe.
fn command<G: HasBots>(example: &Example<G>) -> Option<String> {
    let file = example.file.as_deref().filter(|&file| file != "-" && !file.starts_with("/dev/"))?;
    let file = if file.starts_with('-') { format!("./{file}") } else { file.into() };
    let index = format!(" --index {}", example.index);
    Some(printable(&format!("{} advise {}{index} --move {}", G::NAME, shell_words::quote(&file), example.place)))
}

/// The names cut to a width, but for those that would then be alike.
fn shortened<'a>(names: impl Iterator<Item = &'a str> + Clone, width: usize) -> Vec<String> {
    let cut = Vec::from_iter(names.clone().map(|name| console::truncate_str(name, width, "…").into_owned()));
    let is_unique = |name: &String| cut.iter().filter(|other| *other == name).count() == 1;
    names.zip(&cut).map(|(whole, cut)| if is_unique(cut) { cut } else { whole }.into()).collect()
}
