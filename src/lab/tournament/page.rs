//! A tournament's result as a web page.

use anyhow::Result;
use engine::support::text::{counted, grouped, printable};
use maud::{Markup, html};

use super::standings::{PERFECT_SCORE, Standings};
use crate::lab::Report;
use crate::lab::page::{figure, page};
use crate::lang::Lang;

impl Standings {
    /// `command` is the one that reproduces the tournament.
    pub fn page(&self, command: &str) -> Result<String> {
        let (first, rest) = self.heading.game.split_at_checked(1).unwrap_or_default();
        let title = printable(&format!("{}{rest} tournament", first.to_uppercase()));
        let content = html! {
            p.muted { (self.caption()) }
            (self.ranking())
            (figure(&self.plot()?, "The ratings with their intervals"))
            (self.cross_table())
            (self.faults())
            (self.thinking_times())
            h2 { "Reproducing it" }
            p { "With mazzo " (printable(&self.heading.version)) " and the same bots, this command plays the same games. Only a bot that runs out of time, or does not take its random numbers from the seed, can change them." }
            pre { code { (printable(command)) } }
        };
        Ok(page(&title, Lang::En, content))
    }

    fn ranking(&self) -> Markup {
        html! {
            h2 { "Standings" }
            table {
                thead { tr { th { "#" } th.name { "Bot" } th { "Elo" } th { "95\u{a0}%" } th { "Score" } @for name in ["Won", "Drawn", "Lost"] { th.wide { (name) } } } }
                tbody {
                    @for (rank, own) in (1..).zip(&self.standings) {
                        tr {
                            td.muted { (rank) }
                            th.name scope="row" { (printable(&own.bot)) }
                            td { strong { (own.signed_elo().replace('-', "\u{2212}")) } }
                            td.muted { "±" (own.margin()) }
                            td { (format!("{:.1}\u{a0}%", 100.0 * own.score)) }
                            @for count in [own.wins, own.draws, own.losses] { td.wide { (grouped(count)) } }
                        }
                    }
                }
            }
            p.muted {
                "A draw scores half a win. The mean rating is 0, and a bot that is 100 Elo ahead of another scores about 64\u{a0}% against it. "
                @if self.has_perfect_score() { (PERFECT_SCORE) }
            }
        }
    }

    fn cross_table(&self) -> Markup {
        let opponents = self.opponents();
        // One of five shades on either side of an even score.
        let shade =
            |score: f64| format!("{}{}", if score < 0.5 { 'l' } else { 'w' }, ((score - 0.5).abs() * 10.0).round());
        html! {
            h2 { "Cross table" }
            p.muted { "Each row's score, in per cent, against the bot with the column's rank." }
            div.scrolls tabindex="0" {
                table.cross {
                    thead { tr { th.name { "Bot" } @for at in &opponents { th title=(printable(&self.standings[*at].bot)) { (at + 1) } } } }
                    tbody {
                        @for (rank, own) in (1..).zip(&self.standings) {
                            tr {
                                th.name scope="row" { span.muted { (rank) } " " (printable(&own.bot)) }
                                @for at in &opponents {
                                    @match own.against[*at] {
                                        Some(score) => td class=(shade(score)) { (format!("{:.1}", 100.0 * score)) },
                                        None => td.muted { "·" },
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    fn faults(&self) -> Markup {
        let forfeits = self
            .standings
            .iter()
            .flat_map(|own| own.forfeit_causes.iter().map(move |(cause, &games)| (&own.bot, cause, games)));
        let forfeited =
            forfeits.map(|(bot, cause, games)| (bot, format!("Forfeited {}: {cause}", counted(games, "game"))));
        let left_out = self.left_out.iter().map(|out| (&out.bot, format!("Left out: {}", out.cause)));
        let faults: Vec<(&String, String)> = left_out.chain(forfeited).collect();
        html! {
            h2 { "Faults" }
            @if faults.is_empty() { p { "Every bot started, and none forfeited a game." } }
            @else { dl { @for (bot, fault) in faults { dt { (printable(bot)) } dd { (printable(&fault)) } } } }
        }
    }

    fn thinking_times(&self) -> Markup {
        let times = self.times();
        html! {
            h2 { "Thinking time" }
            @if !times.is_empty() {
                table {
                    thead { tr { th.name { "Bot" } th.wide { "Moves" } th { "Mean, ms" } th { "Longest, ms" } } }
                    tbody { @for row in &times { tr { th.name scope="row" { (printable(&row[0])) } td.wide { (row[1]) } td { (row[2]) } td { (row[3]) } } } }
                }
            }
            p.muted { "Only moves with a choice are timed, and the times depend on the machine. The simplest built-in bots are too quick to time." }
        }
    }
}
