//! A review as a web page, with its examples as cards.

use anyhow::Result;
use engine::ai::HasBots;
use engine::cards::Face;
use engine::judge::{Example, Leak, Player};
use engine::support::text::{grouped, printable};
use maud::{Markup, PreEscaped, html};

use super::{Findings, command, costly_leaks, has_leaks, with_margin};
use crate::lab::page::{figure, page};
use crate::lang::tr;
use crate::scene::Present;
use crate::web;

/// So many leaks of a player's come with their examples.
const ILLUSTRATED: usize = 5;

impl<G: HasBots + Present> Findings<G> {
    pub fn page(&self) -> Result<String> {
        let lang = self.lang;
        let table = self.table();
        let content = html! {
            p.muted { (self.caption()) " " (self.units()) "." }
            div.scrolls tabindex="0" {
                table {
                    thead { tr { th.name { (table[0][0]) } @for name in &table[0][1..] { th { (name) } } } }
                    tbody { @for row in &table[1..] { tr { th.name scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } } } }
                }
            }
            p.muted {
                (tr!(
                    lang,
                    "Luck is what the cards added to the score. The cost is what the player's moves lost beside the reference's, and the leaks split it by kind of decision.",
                    "La fortuna è ciò che le carte hanno aggiunto al punteggio. Il costo è ciò che le mosse hanno perso rispetto a quelle del riferimento, e gli errori lo dividono per tipo di decisione."
                ))
            }
            @for player in self.review.players.iter().filter(|player| has_leaks(player)) { (self.section(player)?) }
            div.deck aria-hidden="true" { (PreEscaped(web::deck())) }
        };
        let rules = G::describe(&Default::default(), lang);
        let game = rules.split(',').next().unwrap_or_default();
        Ok(page(&tr!(lang, "Review of {game} games", "Analisi delle partite di {game}"), lang, content))
    }

    fn section(&self, player: &Player<G>) -> Result<Markup> {
        let lang = self.lang;
        Ok(html! {
            h2 { (printable(&player.name)) }
            (figure(&self.leaks_plot(&[player])?, &self.leaks_heading(player)))
            @if self.review.by.is_some() { (figure(&self.split_plot(&[player])?, &self.split_heading())) }
            @if player.figures.trend.len() > 1 { (figure(&self.trend_plot(&player.figures.trend)?, &tr!(lang, "The cost over time", "Il costo nel tempo"))) }
            @for leak in costly_leaks(player).take(ILLUSTRATED) { (self.leak(leak)) }
        })
    }

    fn leak(&self, leak: &Leak<Example<G>>) -> Markup {
        let cost = with_margin(leak.cost, leak.cost_ci);
        let times = grouped(leak.times);
        html! {
            h3 { (self.kind(leak)) }
            p.muted { (tr!(self.lang, "Times: {times}. Cost: {cost} pp a game.", "Volte: {times}. Costo: {cost} pp a partita.")) }
            @for example in leak.examples.iter().filter(|example| example.cost > 0.0) { (self.example(example)) }
        }
    }

    fn example(&self, example: &Example<G>) -> Markup {
        let lang = self.lang;
        let [played, reference] = [example.played, example.reference].map(|mv| G::move_in_words(mv, lang));
        let cost = 100.0 * example.cost;
        html! {
            article.example {
                div.groups {
                    @for (name, faces) in G::cards_in_view(example.view(), lang) {
                        figure { div.cards { @for face in faces { (self.card(face)) } } figcaption.muted { (name) } }
                    }
                }
                p {
                    (tr!(lang, "Played: ", "Giocato: ")) strong { (played) } ". "
                    (tr!(lang, "The reference: ", "Il riferimento: ")) strong { (reference) } ". "
                    (tr!(lang, "This move cost {cost:.0} pp.", "Questa mossa è costata {cost:.0} pp."))
                }
                @if let Some(command) = command(example) { pre { code { (command) } } }
            }
        }
    }

    fn card(&self, face: Option<Face>) -> Markup {
        let (drawing, name) = match face.map(Face::card) {
            None => return html! { span.card {} },
            Some(None) => ("back".into(), tr!(self.lang, "an unknown card", "una carta ignota")),
            Some(Some(card)) => (card.to_string(), self.lang.the_card(card)),
        };
        html! { svg.card viewBox="0 0 120 200" role="img" { title { (name) } use href={ "#card-" (drawing) } {} } }
    }
}
