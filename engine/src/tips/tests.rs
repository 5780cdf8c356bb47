//! What tips mean, against a second reading of their words from the public views.

use super::{Action, Checklist, Ruling, TakesTips, Tip};
use crate::ai::{Entrant, HasBots, Roster};
use crate::briscola::{self, Briscola, BriscolaView};
use crate::cactus::{self, Cactus, CactusView, Knowledge, Limit, Move, Slot};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Fact, Next, Seat, View};

fn parse<G: HasBots>(text: &str) -> Result<Tip<G>, String> {
    Tip::parse(text, &["worth"])
}

/// Visits the positions of some games between careless players, which reach odd ones too.
fn for_each_position<G: HasBots>(rules: G::Rules, count: usize, mut visit: impl FnMut(G::View<'_>)) {
    let rng = &mut BotRng::new(1);
    let mut steady = Roster::<G>::default().resolve("novice").unwrap().bot().unwrap();
    let mut game = G::new(&rules, Seat::Zero);
    for step in 0..count {
        match game.next() {
            Next::Over(_) => game = G::new(&rules, Seat::Zero),
            Next::Deal => drop(game.deal(&crate::game::Chance::deck(rng, 0)).unwrap()),
            Next::Move(seat) => {
                let view = game.view(seat);
                visit(view);
                let mv = if step % 5 == 0 { view.random_move(rng).unwrap() } else { steady.choose(view, rng).unwrap() };
                game.play(mv, rng).unwrap();
            }
        }
    }
}

fn briscola_means(words: &str, view: BriscolaView<'_>, card: Card) -> bool {
    let trump = view.trump().suit();
    let is_such = |card: Card| {
        let takes = view.table().map(|led| briscola::beats(card, led, trump));
        words.split(' ').all(|word| match word {
            "lead" => takes.is_none(),
            "take" => takes == Some(true),
            "duck" => takes == Some(false),
            "plain" => card.suit() != trump,
            "trump" => card.suit() == trump,
            "safe" => {
                let threatens = |other: Card| {
                    briscola::points(other) >= 10 && other.suit() == card.suit() && briscola::beats(other, card, trump)
                };
                card.suit() != trump && !view.unseen().iter().any(threatens)
            }
            "blank" => briscola::points(card) == 0,
            "court" => card.number() >= 8,
            "ace" => card.number() == 1,
            "three" => card.number() == 3,
            "heavy" => briscola::points(card) >= 10,
            _ => true,
        })
    };
    let rank = |card: Card| (card.suit() == trump, briscola::strength(card));
    let mut ranks = view.hand().iter().filter(|&card| is_such(card)).map(rank);
    is_such(card)
        && !(words.contains("lowest") && ranks.any(|other| other < rank(card)))
        && !(words.contains("highest") && ranks.any(|other| other > rank(card)))
}

fn cactus_means(words: &str, view: CactusView<'_>, mv: Move) -> bool {
    let (own, theirs) = (view.own(), view.theirs());
    let is = |which: &str, field: Knowledge, slot: Slot| match which {
        "highest" => field.highest().is_some_and(|(_, value)| field.value(slot) == Some(value)),
        "lowest" => field.lowest().is_some_and(|(_, value)| field.value(slot) == Some(value)),
        _ => field.value(slot).is_none(),
    };
    let lands = |slot: Slot| {
        let others = own.filled().iter().filter(|&other| other != slot).map(|other| own.value(other).map(u16::from));
        let gained = u16::from(cactus::value(view.drawn().unwrap())) + view.totals()[view.seat()];
        view.rules().limit.is_some_and(|limit| others.sum::<Option<u16>>().map(|sum| sum + gained) == Some(limit.get()))
    };
    match (&Vec::from_iter(words.split(' '))[..], mv) {
        (["match"], Move::Match(slot)) => view.sure_matches().contains(slot),
        (["match", which], Move::Match(slot)) | (["replace", which], Move::Replace(slot)) => is(which, own, slot),
        (["replace", "to", "limit"], Move::Replace(slot)) => lands(slot),
        (["swap", given, "for", taken], Move::Swap { own: mine, theirs: yours }) => {
            is(given, own, mine) && is(taken, theirs, yours)
        }
        (["draw"], Move::Draw) => view.legal().as_ref().len() > 1,
        (["call"], Move::Cactus) => true,
        ([verb], _) => mv.as_ref().split(' ').next() == Some(verb),
        _ => false,
    }
}

/// Each action plays one of the moves that it means, and after `never` takes them away. Every one comes up.
fn check_meanings<G: HasBots>(rules: G::Rules, means: impl Fn(&str, G::View<'_>, G::Move) -> bool) {
    let list = |never, action| Checklist::new::<G>(&[Tip { never, action, conditions: Vec::new() }], |_| 0.0);
    let actions =
        G::Action::all().into_iter().map(|it| (it, it.to_string(), it.implies(), list(false, it), list(true, it)));
    let actions = Vec::from_iter(actions);
    let mut have_come_up = vec![false; actions.len()];
    for_each_position::<G>(rules, 20_000, |view| {
        let legal = view.legal().as_ref().to_vec();
        for fact in G::FACTS {
            assert!(fact.values.iter().any(|range| range.contains(&(fact.of)(view))), "{} in {view:?}", fact.name);
        }
        for (place, (action, words, implied, always, never)) in actions.iter().enumerate() {
            let (meant, others): (Vec<_>, Vec<_>) = legal.iter().partition(|&&mv| means(words, view, mv));
            let left = never.narrow::<G>(view).map_or(view, |(view, _)| view);
            assert_eq!(
                left.legal().as_ref(),
                if others.is_empty() { &legal } else { &others },
                "never {words} in {view:?}"
            );
            match always.rule::<G>(view) {
                Ruling::Play(mv) => assert!(meant.contains(&mv), "{words} plays {mv} in {view:?}"),
                Ruling::Ask(_) => assert!(meant.is_empty(), "{words} does not fit in {view:?}"),
            }
            for (name, range) in implied.iter().filter(|_| !meant.is_empty()) {
                let fact = G::FACTS.iter().find(|fact| fact.name == *name).unwrap();
                assert!(range.contains(&(fact.of)(view)), "{action} and {name} in {view:?}");
            }
            have_come_up[place] |= !meant.is_empty();
        }
    });
    for ((action, ..), has_come_up) in actions.iter().zip(have_come_up) {
        assert_eq!(has_come_up, action.exists(), "{action}");
    }
}

#[test]
fn briscola_moves_mean_what_they_say() {
    check_meanings::<Briscola>(Default::default(), briscola_means);
}

#[test]
fn aces_and_threes_are_counted() {
    for_each_position::<Briscola>(Default::default(), 2000, |view| {
        let count = |cards: CardSet, are_trumps| {
            cards
                .iter()
                .filter(|&it| briscola::points(it) >= 10 && (it.suit() == view.trump().suit()) == are_trumps)
                .count()
        };
        let facts = ["heavies", "heavies_out", "heavy_trumps_out"]
            .map(|name| (Fact::named(Briscola::FACTS, name).unwrap().of)(view) as usize);
        assert_eq!(facts, [count(view.hand(), false), count(view.unseen(), false), count(view.unseen(), true)]);
    });
}

#[test]
fn cactus_moves_mean_what_they_say() {
    let rules = cactus::Rules::default().with_limit(Limit::try_from(20).unwrap()).with_free_discard();
    check_meanings::<Cactus>(rules, cactus_means);
}

/// A base keeps its own move if it may, and otherwise finds another without the plain bot's help.
fn check_bases<G: HasBots>(rules: G::Rules, tips: &[&str]) {
    for name in ["novice", "heuristic", "policy", "champion:samples=0"] {
        let base = Roster::<G>::default().resolve(name).unwrap();
        let list = base.clone().with_tips(tips).unwrap().checklist();
        let (mut bot, rng, mut overruled) = (base.bot().unwrap(), &mut BotRng::new(1), 0);
        for_each_position::<G>(rules, 4000, |view| {
            let Ruling::Ask(narrowed) = list.rule::<G>(view) else { return };
            let [free, bound] = [view, narrowed].map(|view| bot.choose(view, rng).unwrap());
            assert!(narrowed.legal().as_ref().contains(&bound), "{name} plays {bound} in {view:?}");
            assert!(bound == free || narrowed.rules_out(free), "{name} gives up {free} in {view:?}");
            overruled += usize::from(bound != free);
        });
        assert!(overruled > 20, "{name} is overruled {overruled} times");
    }
}

#[test]
fn a_base_plays_its_best_remaining_move() {
    check_bases::<Briscola>(Default::default(), &["never lead lowest card", "never take with highest card"]);
    check_bases::<Cactus>(
        Default::default(),
        &["never match", "never swap highest for unknown", "never look", "never spy"],
    );
}

#[test]
fn every_move_reads_back_and_has_its_own_sentence() {
    fn check<G: HasBots>() {
        for action in G::Action::all().into_iter().filter(|action| action.exists()) {
            let tip = parse::<G>(&format!("never {action}")).unwrap();
            assert_eq!((tip.never, tip.action), (true, action));
            assert_eq!(parse::<G>(&action.to_string()).is_ok(), action.is_definite(), "{action}");
            assert!(!tip.says(|_| 0.0).concat().contains(['[', '|', '#']), "{action}");
        }
        parse::<G>(G::EXAMPLE).unwrap();
    }
    crate::each_game!(check::<G>());
}

#[test]
fn a_tip_is_read_as_people_type_it() {
    for (typed, meant) in [
        ("  TAKE   With Lowest TRUMP If Table_Points>=10 ", "take with lowest trump if table_points >= 10"),
        ("Take with your lowest trump, when table points ≥ Worth.", "take with lowest trump if table_points >= worth"),
        ("never lead trumps if trick≤10 && trumps==1", "never lead trump if trick <= 10 and trumps = 1"),
        ("never lead the ace of trumps if their-points ≠ −1", "never lead trump ace if their_points != -1"),
        ("duck\u{a0}lowest plain card if not table_trump", "duck with lowest plain if table_trump = 0"),
        ("Don’t lead a non-trump 3 if the opponent's points > 9", "never lead plain three if their_points > 9"),
        ("Give up the trick with your lowest card", "duck with lowest card"),
        ("always lead lowest card if trick > 2, and points => 2.5", "lead lowest card if trick > 2 and points >= 2.5"),
    ] {
        assert_eq!(parse::<Briscola>(typed).unwrap().to_string(), meant);
    }
    let swap = parse::<Cactus>("Swap my highest card with their lowest if called").unwrap();
    assert_eq!(swap.to_string(), "swap highest for lowest if called = 1");
}

#[test]
fn a_wrong_tip_names_the_word_at_fault_and_the_nearest() {
    let nine = format!("lead lowest card if trick > 1{}", " and trick > 1".repeat(8));
    for (text, words) in [
        ("led lowest card", ["\"led\"", "nearest is \"lead\""]),
        ("nevr lead trump", ["\"nevr\"", "nearest is \"never\""]),
        ("lead trump", ["missing before \"trump\"", "valid: lowest, highest)"]),
        ("lead lowest", ["not whole", "trump"]),
        ("lead lowest trupm", ["\"trupm\"", "nearest is \"trump\""]),
        ("lead lowest plain trump", ["\"trump\"", "valid: blank"]),
        ("lead lowest card iff trick > 2", ["\"iff\"", "nearest is \"if\""]),
        ("lead lowest card if trik > 2", ["\"trik\"", "nearest is \"trick\""]),
        ("lead lowest card if drawn > 2", ["briscola has no fact \"drawn\"", "nearest"]),
        ("lead lowest card if trick >> 2", ["\">>\"", "nearest is \">\""]),
        ("lead lowest card if trick > wroth", ["\"wroth\"", "nearest is \"worth\""]),
        ("lead lowest card if trick > inf", ["\"inf\"", "number"]),
        ("lead lowest card if trick > 2 or trumps = 1", ["\"or\"", "each case"]),
        ("lead lowest card if trick > 20", ["never fit", "\"trick\" is always from 1 to 20"]),
        ("lead lowest card if trumps > 1 and trumps < 2", ["never fit", "from 2 to 3"]),
        ("lead lowest card if table_points >= 10", ["never fit", "\"table_points\" is always 0"]),
        ("take with lowest card if table_points = 7", ["never fit", "0 or from 2 to 4 or from 10 to 11"]),
        ("never duck with the ace of trumps", ["never fit", "no such move"]),
        ("if trick > 9 lead lowest card", ["begins with its move", "lead"]),
        ("take wiht lowest card", ["\"wiht\"", "nearest is \"with\""]),
        ("never lead trump unless trick > 9", ["\"unless\"", "opposite"]),
        ("lead lowest card if points > their_points", ["is a fact", "only with a number"]),
        (&nine, ["at most 8", "conditions"]),
        (&"a ".repeat(300), ["at most 500", "characters"]),
    ] {
        let error = parse::<Briscola>(text).err().unwrap_or_else(|| panic!("{text} is accepted"));
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
    for turned_round in
        ["swap their highest for my lowest", "swap highest for my lowest", "spy my card", "look their card"]
    {
        assert!(parse::<Cactus>(turned_round).is_err(), "{turned_round}");
    }
    assert!(parse::<Cactus>("call if points < 5").err().unwrap().contains("nearest is \"known_points\""));
    assert!(parse::<Cactus>("look if drawn = 6").err().unwrap().contains("\"drawn\" is always 7"));
}

#[test]
fn a_tip_is_said_in_a_sentence() {
    let says = |text| parse::<Briscola>(text).unwrap().says(|_| 3.5);
    assert_eq!(
        says("take with lowest trump if table_points >= worth and trumps = 1"),
        [
            "Take the trick with your lowest trump if the led card is worth at least 4 points and you hold exactly 1 trump.",
            "Prendi con la tua briscola più bassa se la carta in tavola vale almeno 4 punti e hai in mano esattamente 1 briscola."
        ]
    );
    assert_eq!(
        says("never lead plain heavy if trick < 11"),
        [
            "Never lead a plain ace or three if this is trick 10 or earlier.",
            "Non aprire mai con un carico non di briscola se siamo alla presa 10 o prima."
        ]
    );
    assert_eq!(
        says("duck with highest court if table_trump != 1 and trick != 17")[0],
        "Give up the trick with your highest court card if no trump was led, except when this is trick 17."
    );
    assert_eq!(says("lead lowest card if trumps > worth")[0], "With these numbers, this tip never fits.");
    let says = |text| parse::<Cactus>(text).unwrap().says(|_| 0.0)[0].clone();
    assert_eq!(says("call if highest < 3"), "Call Cactus if none of your known cards is worth more than 2.");
    assert_eq!(says("call if unknown_cards < 1"), "Call Cactus if you know all your cards.");
    assert_eq!(
        says("end if to_limit < -2"),
        "End the turn without a call if your known cards take your total at least 3 past the limit."
    );
    assert!(says("call if highest > 3").ends_with("is worth at least 4."));
}

#[test]
fn a_tip_is_hidden_only_by_one_that_is_always_played_before_it() {
    let hidden = |tips: [&str; 2]| Entrant::<Briscola>::plain().with_tips(tips).unwrap().hidden_tips(2).count() == 1;
    assert!(hidden(["lead lowest card", "never lead trump"]));
    assert!(hidden(["lead lowest heavy if trick > 3", "lead highest plain ace if trick >= 9"]));
    assert!(!hidden(["lead lowest heavy if trick > 3", "lead highest plain ace if trick >= 3"]));
    assert!(!hidden(["lead lowest plain", "lead lowest card"]));
    assert!(!hidden(["never lead trump", "lead lowest trump"]));
    let hidden = |tips: &[&str]| Entrant::<Cactus>::plain().with_tips(tips).unwrap().hidden_tips(3).count() == 1;
    assert!(hidden(&["end", "call if cards = 1"]) && hidden(&["never call", "call"]) && hidden(&["draw", "match"]));
    assert!(!hidden(&["never call if cards = 1", "call", "end"]) && !hidden(&["match", "draw"]));
}
