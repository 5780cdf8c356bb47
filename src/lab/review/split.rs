//! Each player's cost, split by a fact.

use anyhow::Result;
use engine::ai::HasBots;
use engine::game::Fact;
use engine::judge::{Player, Split};
use engine::support::text::{grouped, printable};

use super::{Findings, with_margin};
use crate::lab::aligned;
use crate::lab::plot::{Chart, Point, Series};
use crate::lang::tr;

/// More lines than these cannot be told apart.
const PLOTTED_PLAYERS: usize = 6;

impl<G: HasBots> Findings<G> {
    pub(super) fn split_heading(&self) -> String {
        let name = self.review.by.unwrap_or_default();
        let meaning = Fact::named(G::FACTS, name).map_or("", |fact| fact.meaning[self.lang as usize]);
        tr!(self.lang, "The cost by {name} ({meaning})", "Il costo per {name} ({meaning})")
    }

    pub(super) fn split_in_words(&self, fact: &str) -> String {
        let table = |player: &Player<G>| {
            let header = vec![fact.into(), tr!(self.lang, "Choices", "Scelte"), tr!(self.lang, "Cost", "Costo")];
            let row = |it: &Split| vec![it.value.to_string(), grouped(it.choices), with_margin(it.cost, it.cost_ci)];
            let rows: Vec<_> = [header].into_iter().chain(player.figures.by.iter().map(row)).collect();
            format!("\n\n{}\n{}", printable(&player.name), aligned(&rows, &[]))
        };
        format!("{}:{}", self.split_heading(), self.review.players.iter().map(table).collect::<String>())
    }

    pub(super) fn split_plot(&self, players: &[&Player<G>]) -> Result<String> {
        let point = |it: &Split| Point::in_percent(it.value.into(), it.cost, Some(it.cost_ci));
        let series = |player: &&Player<G>| Series {
            name: player.name.clone(),
            points: player.figures.by.iter().map(point).collect(),
        };
        let chart = Chart {
            title: format!("{}\n{}", self.split_heading(), self.caption()),
            x: self.review.by.unwrap_or_default().into(),
            y: self.units(),
            series: players.iter().take(PLOTTED_PLAYERS).map(series).collect(),
            level: Some(0.0),
        };
        chart.svg()
    }
}
