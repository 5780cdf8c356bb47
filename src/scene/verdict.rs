//! Was it the cards or the player? A game's verdict in words.

use engine::game::{BySeat, Record, Seat};
use engine::judge::{Cause, Verdict};

use super::{Positions, Present};
use crate::lang::{Lang, tr};

/// A verdict as it is told to someone.
pub struct Telling<'a, G: Present> {
    pub record: &'a Record<G>,
    pub positions: &'a Positions<G>,
    pub verdict: &'a Verdict<G>,
    pub names: &'a BySeat<String>,
    /// The player who is spoken to, if any.
    pub reader: Option<Seat>,
    pub lang: Lang,
}

impl<G: Present> Telling<'_, G> {
    /// What decided the game, how well it was played, and the move that mattered most.
    pub fn lines(&self) -> Vec<String> {
        [self.unknown_hands().or_else(|| self.causes()), self.accuracy(), self.turning_point()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn unknown_hands(&self) -> Option<String> {
        let lang = self.lang;
        match Vec::from_iter(Seat::ALL.into_iter().filter(|&seat| !self.record.knows_hands_of(seat)))[..] {
            [] => None,
            [seat] => Some(tr!(
                lang,
                "{}'s hands are not known, so neither those moves nor the luck are judged.",
                "Le carte in mano a {} non sono note, quindi non si giudicano né le sue mosse né la fortuna.",
                self.names[seat]
            )),
            _ => Some(tr!(
                lang,
                "No move is judged without a player's --hand and --drew. Check the points, since a slip may pass unseen.",
                "Senza --hand e --drew di un giocatore, nessuna mossa è giudicata. Controlla i punti: una svista può sfuggire."
            )),
        }
    }

    fn causes(&self) -> Option<String> {
        let (lang, winner, causes) = (self.lang, self.record.outcome()?.winner, self.verdict.causes()?);
        let side = self.reader.or(winner).unwrap_or(Seat::Zero);
        let listed = |is_for: bool| {
            let causes = causes.iter().filter(|&&(_, favoured)| (Some(favoured) == winner) == is_for);
            Vec::from_iter(causes.map(|&(cause, favoured)| self.cause(cause, favoured, side)))
        };
        let name = &self.names[side];
        let result = match (winner, self.reader) {
            (Some(_), None) => tr!(lang, "{name} won", "{name} ha vinto"),
            (None, None) => tr!(lang, "{name} tied", "{name} ha pareggiato"),
            (None, Some(_)) => tr!(lang, "You tied", "Hai pareggiato"),
            _ if winner == self.reader => tr!(lang, "You won", "Hai vinto"),
            _ => tr!(lang, "You lost", "Hai perso"),
        };
        let and = tr!(lang, " and ", " e ");
        let despite = match &listed(false)[..] {
            [] => String::new(),
            others => tr!(lang, ", in spite of {}", ", nonostante {}", others.join(&and)),
        };
        Some(match (&listed(true)[..], &listed(false)[..]) {
            ([], []) => tr!(lang, "No one thing decided the game.", "Nessuna cosa da sola ha deciso la partita."),
            ([], [one, other]) if causes[0].1 != causes[1].1 => {
                tr!(lang, "{result}: {one} and {other} cancelled out.", "{result}: {one} e {other} si sono compensati.")
            }
            ([], _) if winner.is_none() => format!("{result}{despite}."),
            ([], _) => tr!(lang, "{result} by chance{despite}.", "{result} per caso{despite}."),
            ([most], _) => {
                tr!(lang, "{result} mostly through {most}{despite}.", "{result} soprattutto per {most}{despite}.")
            }
            ([most, part, ..], _) => tr!(
                lang,
                "{result} mostly through {most}, and partly through {part}{despite}.",
                "{result} soprattutto per {most}, e in parte per {part}{despite}."
            ),
        })
    }

    /// The cards are called good or poor from `side`.
    fn cause(&self, cause: Cause, favoured: Seat, side: Seat) -> String {
        let (lang, name, is_own) = (self.lang, &self.names[!favoured], self.reader == Some(!favoured));
        match cause {
            Cause::Cards if favoured == side => tr!(lang, "good cards", "le carte favorevoli"),
            Cause::Cards => tr!(lang, "poor cards", "le carte sfavorevoli"),
            Cause::Mistakes if is_own => tr!(lang, "your mistakes", "i tuoi errori"),
            Cause::Mistakes => tr!(lang, "{name}'s mistakes", "gli errori di {name}"),
            Cause::GivingUp if is_own => tr!(lang, "giving up early", "il tuo abbandono"),
            Cause::GivingUp => tr!(lang, "{name} giving up early", "l'abbandono di {name}"),
        }
    }

    fn accuracy(&self) -> Option<String> {
        let (lang, first) = (self.lang, self.reader.unwrap_or(Seat::Zero));
        let figure = |seat: Seat| {
            let name = if self.reader == Some(seat) { &tr!(lang, "you", "tu") } else { &self.names[seat] };
            Some(format!("{name} {:.0}", 100.0 * self.verdict.accuracy[seat]?))
        };
        let figures = Vec::from_iter([first, !first].into_iter().filter_map(figure)).join(", ");
        let is_unrated = |&seat: &Seat| self.record.knows_hands_of(seat) && self.verdict.accuracy[seat].is_none();
        let unrated = match Seat::ALL.iter().find(|seat| is_unrated(seat)) {
            None if figures.is_empty() => return None,
            None => String::new(),
            Some(_) if figures.is_empty() => {
                return Some(tr!(
                    lang,
                    "Too few choices came up to give an accuracy.",
                    "Le scelte sono state troppo poche per misurare la precisione."
                ));
            }
            Some(&seat) if self.reader == Some(seat) => {
                tr!(lang, " You had too few choices for one.", " Tu hai avuto troppo poche scelte.")
            }
            Some(&seat) => {
                tr!(lang, " {} had too few choices for one.", " {} ha avuto troppo poche scelte.", self.names[seat])
            }
        };
        Some(tr!(lang, "Accuracy out of 100: {figures}.{unrated}", "Precisione su 100: {figures}.{unrated}"))
    }

    fn turning_point(&self) -> Option<String> {
        let Telling { lang, positions, .. } = *self;
        // Whoever gave up at once has had no chance to err.
        let has_played = |seat: Seat| {
            self.verdict.accuracy[seat].is_some()
                || self.record.knows_hands_of(seat) && self.record.forfeited().is_none()
        };
        let is_clean = |seat: Seat| has_played(seat) && self.verdict.mistakes_of(seat).next().is_none();
        let praise = match self.reader {
            Some(seat) => {
                is_clean(seat).then(|| tr!(lang, "No move of yours cost much.", "Nessuna tua mossa è costata molto."))
            }
            None => Seat::ALL
                .into_iter()
                .all(is_clean)
                .then(|| tr!(lang, "No move cost much.", "Nessuna mossa è costata molto.")),
        };
        let Some(mistake) = self.verdict.turning_point(self.reader) else { return praise };
        let (place, name) = (positions.before(mistake).place(lang), &self.names[mistake.seat]);
        let heading = if self.reader == Some(mistake.seat) {
            tr!(lang, "Of your moves, {place} mattered most.", "La tua mossa che ha pesato di più: {place}.")
        } else {
            tr!(lang, "{name}'s move in {place} mattered most.", "La mossa che ha pesato di più è di {name}: {place}.")
        };
        let moves = if self.reader == Some(!mistake.seat) {
            positions.others_mistake_in_words(mistake, lang)
        } else {
            positions.mistake_in_words(mistake, lang)
        };
        Some(Vec::from_iter(praise.into_iter().chain([heading, moves])).join(" "))
    }
}

/// What an accuracy can be compared with.
pub fn scale_in_words<G: Present>(lang: Lang) -> String {
    let [easy, medium, hard] = G::ACCURACY_OF_LEVELS;
    tr!(
        lang,
        "An accuracy of 100 is the best move every time. The Easy bot averages {easy}, Medium {medium} and Hard {hard}.",
        "Precisione 100 vuol dire sempre la mossa migliore. Il bot facile ha in media {easy}, il medio {medium} e il difficile {hard}."
    )
}
