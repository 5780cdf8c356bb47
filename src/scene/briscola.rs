//! A Briscola table as a person sees it, and its events in words.

use engine::briscola::{Briscola, BriscolaView, Event, Rules, Trick, points};
use engine::cards::{Card, Face};
use engine::game::{BySeat, Game, Record, Seat, View};
use serde::{Deserialize, Serialize};

use super::{Present, Sight};
use crate::lang::{Lang, tr};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub hands: BySeat<Vec<Face>>,
    /// The card that was turned face up. It lies under the stock until the stock is empty.
    pub trump: Card,
    pub stock: usize,
    pub table: Option<Card>,
    pub last_trick: Option<LastTrick>,
    pub points: BySeat<u8>,
    /// How many tricks each has taken. Only the browser shows it.
    pub tricks: BySeat<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastTrick {
    #[serde(flatten)]
    pub trick: Trick,
    pub points: u8,
}

impl Present for Briscola {
    type Board = Board;

    fn board(record: &Record<Briscola>, sight: Sight) -> Board {
        let game = record.game();
        let public = game.view(Seat::Zero).describe(&record.events(Seat::Zero));
        let last_trick =
            public.tricks.last().map(|&trick| LastTrick { trick, points: trick.cards.map(points).iter().sum() });
        Board {
            hands: BySeat::from_fn(|seat| {
                game.hand(seat).iter().map(|card| Face::of(card, sight.sees_hand_of(seat))).collect()
            }),
            trump: public.trump,
            stock: public.stock,
            table: public.table,
            last_trick,
            points: game.view(Seat::Zero).points(),
            tricks: BySeat::from_fn(|seat| public.tricks.iter().filter(|trick| trick.winner == seat).count()),
        }
    }

    fn describe(_rules: &Rules, _lang: Lang) -> String {
        "Briscola".into()
    }

    #[warn(clippy::wildcard_enum_match_arm, reason = "each event needs words")]
    fn narrate(event: Event, names: &BySeat<String>, lang: Lang) -> String {
        match event {
            Event::Deal { first, trump, .. } => tr!(
                lang,
                "Trumps are {}: {} lies face up. {} leads.",
                "La briscola è {}: in tavola c'è {}. Apre {}.",
                lang.suit(trump.suit()),
                lang.the_card(trump),
                names[first],
            ),
            Event::Lead { seat, card } => {
                tr!(lang, "{} leads {}.", "{} apre con {}.", names[seat], lang.the_card(card))
            }
            Event::Trick { seat, card, led, winner, .. } => {
                trick_in_words(&names[seat], card, &names[winner], Some(points(led) + points(card)), lang)
            }
            _ => unreachable!("each event has words"),
        }
    }

    fn narrate_discreetly(event: Event, names: &BySeat<String>, lang: Lang) -> Option<String> {
        let Event::Trick { seat, card, winner, .. } = event else { return None };
        Some(trick_in_words(&names[seat], card, &names[winner], None, lang))
    }

    const WORDS_OF_TIPS: [&'static str; 2] = [
        "A plain card is no trump, a blank has no points, and a court card is a knave, knight or king. A plain card is safe \
         if no unseen ace or three of its suit beats it. The loser of trick 17 draws the face-up card.",
        "I carichi sono gli assi e i tre. Un seme è sicuro se non è briscola, e nessun suo carico non visto supera la \
         tua carta. Chi perde la presa 17 pesca la carta scoperta.",
    ];

    fn move_in_words(card: Card, lang: Lang) -> String {
        lang.the_card(card)
    }

    fn place(&self, lang: Lang) -> String {
        tr!(lang, "trick {}", "presa {}", self.turns() / 2 + 1)
    }

    fn cards_of_move(&self, _: Seat, card: Card) -> Vec<Card> {
        vec![card]
    }

    fn hidden_from(&self, seat: Seat) -> Vec<Card> {
        self.holding(!seat)
    }

    const ACCURACY_OF_LEVELS: [u8; 3] = [72, 81, 97];

    fn cards_in_view(view: BriscolaView<'_>, lang: Lang) -> Vec<(String, Vec<Option<Face>>)> {
        let face_up = |card| Some(Face::of(card, true));
        let [own, theirs] = [view.seat(), !view.seat()].map(|seat| view.points()[seat]);
        let stock = view.stock();
        let mut groups =
            vec![(tr!(lang, "Trump, {stock} to draw", "Briscola, {stock} da pescare"), vec![face_up(view.trump())])];
        groups.extend(view.table().map(|led| (tr!(lang, "Led", "In tavola"), vec![face_up(led)])));
        let hand = view.hand().iter().map(face_up).collect();
        groups.push((tr!(lang, "The hand, at {own} points to {theirs}", "In mano, con {own} punti a {theirs}"), hand));
        groups
    }

    fn holding(&self, seat: Seat) -> Vec<Card> {
        self.hand(seat).iter().collect()
    }

    /// The totals wait for the last trick, but the points that decided a game stand without it.
    fn closing_points(&self) -> BySeat<u16> {
        if self.settled().is_some() { self.view(Seat::Zero).points().map(u16::from) } else { self.totals() }
    }
}

fn trick_in_words(player: &str, card: Card, winner: &str, points: Option<u8>, lang: Lang) -> String {
    let prize = match points {
        Some(points) => tr!(lang, "{winner} takes {points} points.", "{winner} prende {points} punti."),
        None => tr!(lang, "{winner} takes the trick.", "Prende {winner}."),
    };
    tr!(lang, "{player} plays {}. {prize}", "{player} gioca {}. {prize}", lang.the_card(card))
}
