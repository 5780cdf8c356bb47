//! A review on one screen of a terminal.

use std::fmt::{self, Display};

use engine::ai::HasBots;
use engine::judge::Player;
use engine::support::text::grouped;

use super::{Findings, command, costly_leaks, has_leaks, shortened, with_margin};
use crate::lab::aligned;
use crate::lang::tr;

/// A screen of 24 lines keeps the last for the prompt.
const LINES: usize = 23;
const COLUMNS: usize = 80;
const MOST_PLAYERS: usize = 16;
/// A blank line, a heading, and one leak with its example.
const LEAST_LINES_FOR_LEAKS: usize = 4;

impl<G: HasBots> Display for Findings<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.lang;
        let players = &self.review.players;
        let mut table = self.table();
        table.truncate(1 + MOST_PLAYERS);
        let figures: Vec<Vec<String>> = table.iter().map(|row| row[1..].to_vec()).collect();
        let width = aligned(&figures, &[]).lines().map(console::measure_text_width).max().unwrap_or(0);
        let names = shortened(table.iter().map(|row| &*row[0]), COLUMNS.saturating_sub(width + 2));
        for (row, name) in table.iter_mut().zip(names) {
            row[0] = name;
        }
        let mut text =
            format!("{}\n{}:\n\n{}", textwrap::fill(&self.caption(), COLUMNS), self.units(), aligned(&table, &[0]));

        let leaking: Vec<&Player<G>> = players.iter().filter(|player| has_leaks(player)).collect();
        let room = LINES.saturating_sub(text.lines().count()) / leaking.len().max(1);
        if let Some(fact) = self.review.by {
            text += &format!("\n\n{}", self.split_in_words(fact));
        } else if room >= LEAST_LINES_FOR_LEAKS && players.len() <= MOST_PLAYERS {
            for player in leaking {
                text += &format!("\n\n{}", self.leaks_in_words(player, room - 1));
            }
        } else {
            let count = players.len();
            text += &tr!(
                lang,
                "\n\nThere are {count} players. Add --player NAME to see the leaks of one.",
                "\n\nI giocatori sono {count}. Aggiungi --player NOME per vedere gli errori di uno."
            );
        }
        out.write_str(&text)
    }
}

impl<G: HasBots> Findings<G> {
    /// The costliest leaks, each with its worst example, and then the trend, in so many lines at most.
    fn leaks_in_words(&self, player: &Player<G>, lines: usize) -> String {
        let lang = self.lang;
        let trend = self.trend_in_words(player).filter(|_| lines > LEAST_LINES_FOR_LEAKS);
        let room = lines - 1 - trend.as_ref().map_or(0, |_| 2);
        let leaks: Vec<_> = costly_leaks(player).take(room / 2).collect();

        let heading = console::truncate_str(&self.leaks_heading(player), 50, "…").into();
        let mut rows = vec![vec![heading, tr!(lang, "Times", "Volte"), tr!(lang, "Cost", "Costo")]];
        rows.extend(
            leaks
                .iter()
                .map(|leak| vec![self.kind(leak).into(), grouped(leak.times), with_margin(leak.cost, leak.cost_ci)]),
        );
        let examples = [None].into_iter().chain(leaks.iter().map(|leak| leak.examples.first().and_then(command)));
        let mut text = Vec::new();
        for (row, example) in aligned(&rows, &[0]).lines().zip(examples) {
            text.push(row.to_owned());
            text.extend(example.map(|command| format!("    {command}")));
        }
        text.extend(trend.map(|trend| format!("\n{trend}")));
        text.join("\n")
    }

    fn trend_in_words(&self, player: &Player<G>) -> Option<String> {
        let [first, _, ..] = &player.figures.trend[..] else { return None };
        let games = grouped(first.games);
        let costs: Vec<String> =
            player.figures.trend.iter().map(|period| format!("{}", (100.0 * period.cost).round() + 0.0)).collect();
        let costs = costs.join(", ");
        Some(tr!(
            self.lang,
            "The cost over time, about {games} games at a time: {costs}.",
            "Il costo nel tempo, circa {games} partite alla volta: {costs}."
        ))
    }
}
