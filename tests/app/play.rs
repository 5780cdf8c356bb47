//! `play` and `replay --step` on a terminal.

use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Move, Rules};
use mazzo::game::{BySeat, Chance, Game, Record, Seat, Seeded, View};

use crate::games::*;
use crate::pty::{CTRL_C, CTRL_D, Pty, ROWS, UP};
use crate::support::{Folder, assert_holds};

const PAUSES: [&str; 4] = ["then press Enter", "who presses Enter", "Enter for the next round", "Enter to go on"];

/// Starts a game, and turns the rules page if there is one.
fn sit(folder: &Folder, line: &str) -> Pty {
    let mut pty = Pty::start(&folder.command(line));
    if pty.screen().contains("Enter to go on") {
        pty.enter("");
    }
    pty
}

fn is_paused(pty: &Pty) -> bool {
    PAUSES.iter().any(|pause| pty.written().contains(pause))
}

fn skip_pauses(pty: &mut Pty) {
    while is_paused(pty) {
        pty.enter("");
    }
}

/// Makes up to this many moves, and stops on the screen that follows the last.
fn play<G: Game>(pty: &mut Pty, folder: &Folder, moves: usize) {
    for _ in 0..moves {
        skip_pauses(pty);
        let Some(mv) = next_move(&saved::<G>(folder)) else { return };
        pty.enter(&mv);
    }
}

fn finish<G: Game>(pty: &mut Pty, folder: &Folder) -> Record<G> {
    play::<G>(pty, folder, 500);
    let record = saved::<G>(folder);
    let winner = record.outcome().expect("a finished game").winner;
    let verdict = winner.map_or("It is a draw.".into(), |seat| format!("{} wins.", NAMES[seat.index()]));
    assert_holds(&pty.screen(), &[&verdict, "Another game?"]);
    record
}

/// Checks that the latest drawing neither wrapped nor scrolled.
#[track_caller]
fn assert_fits(pty: &Pty) {
    let rows = pty.written().rsplit("\x1b[H").next().unwrap().lines().count();
    let wraps = (0..ROWS).any(|row| pty.display().row_wrapped(row));
    assert!(rows <= ROWS.into() && !wraps, "{rows} rows:\n{}", pty.screen());
}

/// Plays a whole game. Every byte written may name only public cards and those due to whoever has the keyboard.
fn play_watching_secrets<G: Played>(flags: &str) -> Record<G> {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {flags}", G::PLAY));
    let mut keyboard = flags.contains("--vs-bot").then_some(Seat::Zero);
    let mut moved_at = None;
    loop {
        let record = saved::<G>(&folder);
        let written = pty.written();
        let called = Seat::ALL.into_iter().find(|s| written.contains(&format!("keyboard to {}", NAMES[s.index()])));
        keyboard = keyboard.filter(|_| called.is_none());
        let mut due = Cards::new();
        if let Some(seat) = keyboard {
            due.extend(record.game().in_hand(seat));
            due.extend(moved_at.into_iter().flat_map(|step: usize| shown(&record, keyboard).swap_remove(step)));
        }
        let public = public(&record);
        let screen = pty.scrollback();
        for output in [&written, &screen] {
            assert_eq!(&cards_in(output) - &public, &due - &public, "{flags}, for {keyboard:?}:\n{output}");
        }
        if !flags.contains("--plain") {
            assert_fits(&pty);
        }
        if is_paused(&pty) {
            keyboard = called.or(keyboard);
            moved_at = None;
            pty.enter("");
        } else if let Some(mv) = next_move(&record) {
            assert_eq!(keyboard, mover(&record), "{screen}");
            moved_at = Some(shown(&record, None).len());
            pty.enter(&mv);
        } else {
            break;
        }
    }
    let record = finish::<G>(&mut pty, &folder);
    pty.press("n\r");
    assert_eq!((pty.end(), cards_in(&pty.scrollback())), (0, Cards::new()));
    assert_holds(&pty.screen(), &["Seed 1.", "replay"]);
    record
}

#[test]
fn no_hidden_card_reaches_the_wrong_player_in_cactus() {
    for mode in ["", "--plain"] {
        play_watching_secrets::<Cactus>(&format!("{VS_BOT} {mode}"));
        let record = play_watching_secrets::<Cactus>(&format!("{HOT_SEAT} {mode}"));
        assert_holds(&format!("{:?}", record.rounds()[0].moves), &["Spy", "Look", "Swap", "Match", "Cactus"]);
    }
}

#[test]
fn no_hidden_card_reaches_the_wrong_player_in_briscola() {
    for mode in ["", "--plain"] {
        for seats in [HOT_SEAT, VS_BOT] {
            play_watching_secrets::<Briscola>(&format!("{seats} {mode}"));
        }
    }
}

#[test]
fn the_next_player_learns_the_last_turn_but_not_what_was_typed() {
    for mode in ["", "--plain"] {
        let folder = Folder::new();
        let mut pty = sit(&folder, &format!("{} {HOT_SEAT} {mode}", Cactus::PLAY));
        play::<Cactus>(&mut pty, &folder, 3);
        for line in ["my secret", "r 2", "end", ""] {
            pty.enter(line);
        }
        assert_holds(&pty.screen(), &["replaces card 2 and discards"]);
        pty.press(&format!("{}!", UP.repeat(3)));
        pty.wait_for("the typed mark", |pty| pty.prompt().ends_with('!'));
        assert_eq!(pty.prompt(), "> !");
        assert!(!pty.scrollback().contains("secret"));
    }
}

const IGNORED: &str = "That does nothing here";
const DROPPED: &str = "Anything typed ahead is dropped";

/// Types many lines at once, and waits for the prompt under this text.
#[track_caller]
fn type_ahead(pty: &mut Pty, keys: &str, text: &str) {
    pty.press(keys);
    pty.wait_for(text, |pty| pty.screen().contains(text) && pty.written().contains(text) && pty.prompt() == "> ");
}

fn moves<G: Game>(folder: &Folder) -> Vec<String> {
    saved::<G>(folder).rounds()[0].moves.iter().map(ToString::to_string).collect()
}

#[test]
fn a_move_at_a_pause_or_on_a_page_is_refused_and_the_screen_stays() {
    for lang in ["en", "it"] {
        let folder = Folder::new();
        let mut pty = Pty::start(&folder.command(&format!("{} {HOT_SEAT} --lang {lang}", Cactus::PLAY)));
        // The rules, the hand-over, and the cards to remember.
        for way_there in [&[][..], &[""], &["", "peek 1 2"]] {
            for line in way_there {
                pty.enter(line);
            }
            let cards = cards_in(&pty.screen());
            pty.enter("peek 3 4");
            assert_holds(&pty.screen(), &[if lang == "en" { IGNORED } else { "Qui non ha effetto" }]);
            assert_fits(&pty);
            assert_eq!(cards_in(&pty.screen()), cards);
        }
        assert_eq!(moves::<Cactus>(&folder), ["peek 1 2"]);
    }
}

#[test]
fn lines_that_are_typed_ahead_are_played_until_one_is_refused() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT}", Cactus::PLAY));
    type_ahead(&mut pty, "peek 1 2\r\rdraw\rreplace 9\rreplace 1\rend\r", DROPPED);
    assert_eq!(moves::<Cactus>(&folder).last().unwrap(), "draw");
    pty.press(UP);
    pty.wait_for("the refused line", |pty| pty.prompt() == "> replace 9");
}

#[test]
fn keys_that_are_typed_ahead_never_pass_a_hand_over() {
    // The editor reads the few at once, and leaves most of the many with the terminal.
    for enters in [2, 2000] {
        let folder = Folder::new();
        let mut pty = sit(&folder, &format!("{} {HOT_SEAT}", Briscola::PLAY));
        pty.enter("");
        let waiter = !mover(&saved::<Briscola>(&folder)).unwrap();
        let theirs = saved::<Briscola>(&folder).game().in_hand(waiter);
        type_ahead(&mut pty, &format!("1{}1\r", "\r".repeat(enters)), "Pass the keyboard");
        assert_holds(&pty.screen(), &[DROPPED]);
        assert!(cards_in(&pty.written()).is_disjoint(&theirs));
        // It is answered only after all that came before it.
        type_ahead(&mut pty, "save\r", "Saved in");
        assert!(cards_in(&pty.written()).is_disjoint(&theirs));
        assert_eq!(moves::<Briscola>(&folder).len(), 1);
    }
}

#[test]
fn a_move_in_place_of_a_resignation_is_played() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT}", Cactus::PLAY));
    for line in ["resign", "peek 2 4"] {
        pty.enter(line);
    }
    assert!(moves::<Cactus>(&folder).contains(&"peek 2 4".into()));
}

#[test]
fn practice_keeps_known_cards_face_up() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT} --practice", Cactus::PLAY));
    pty.enter("peek 1 2");
    skip_pauses(&mut pty);
    let record = saved::<Cactus>(&folder);
    assert_eq!(&cards_in(&pty.screen()) - &public(&record), cards(record.rounds()[0].deck.cards()[..2].to_vec()));
}

#[test]
fn a_first_game_shows_the_rules_and_asks_for_what_the_flags_left_out() {
    let folder = Folder::new();
    let mut pty = Pty::start(&folder.command("cactus play"));
    for (question, answer) in [
        ("The king is worth 0", ""),
        ("Player 1, what is your name?", "Niccolò"),
        ("Player 2, what is your name?", ""),
        ("single round", "3"),
        ("Answer 1 or 2", "2"),
        ("Which limit?", "0"),
        ("from 1 to 10000", "30"),
    ] {
        assert_holds(&pty.written(), &[question]);
        pty.enter(answer);
    }
    assert_holds(&pty.screen(), &["Niccolò", "Player 2", "match to 30"]);
    assert!(!Pty::start(&folder.command("cactus play")).screen().contains("The king is worth 0"));
}

/// A game in which both players have matched wrongly until their fields are full.
fn full_fields() -> Record<Cactus> {
    let mut chance = Seeded::new(1, 0);
    let mut record = Record::<Cactus>::new(&Rules::default(), Seat::Zero, BySeat(["A", "B"].map(|c| c.repeat(24))));
    record.deal(&chance.deck(0)).unwrap();
    while record.game().turns() < 30 {
        let game = record.game().clone();
        let seat = mover(&record).unwrap();
        let view = game.view(seat);
        let top = view.pile().last().map(|card| card.number());
        let grows = |mv: &Move| match *mv {
            Move::Match(slot) => game.card(seat, slot).map(|card| card.number()) != top,
            _ => *mv != Move::Cactus,
        };
        let legal: Vec<Move> = view.legal().as_ref().iter().copied().filter(grows).collect();
        let mv = legal.iter().find(|mv| matches!(mv, Move::Match(_))).unwrap_or(&legal[0]);
        record.play(*mv, &mut chance).unwrap();
    }
    record
}

#[test]
fn the_strategy_card_fits_in_both_languages() {
    for (game, pages) in [("briscola", 2), ("cactus", 3)] {
        for (lang, command, words) in [("en", "tips", "first tip that fits"), ("it", "strategia", "primo consiglio")] {
            let folder = Folder::new();
            let mut pty = Pty::start(&folder.command(&format!("{game} play --vs-bot novice --lang {lang}")));
            for line in [command].into_iter().chain(["", ""]).take(pages) {
                pty.enter(line);
                assert_fits(&pty);
                assert!(pty.screen().contains(words) && pty.screen().contains(" 1. "), "{}", pty.screen());
            }
        }
    }
}

#[test]
fn sixteen_cards_a_side_and_every_page_fit_in_both_languages() {
    for lang in ["en", "it"] {
        let folder = Folder::new();
        folder.write("full.jsonl", serde_json::to_string(&full_fields()).unwrap());
        let mut pty = Pty::start(&folder.command(&format!("cactus play --resume full.jsonl --lang {lang}")));
        for line in ["", "oops", "save", "help", "", "rules", "", "draw", "r 16", "cactus", "", "draw", "r 16"] {
            pty.enter(line);
            assert_fits(&pty);
            let labels = if ["help", "rules"].contains(&line) { 0 } else { 2 };
            assert_eq!(pty.screen().matches("╰16╯").count(), labels, "{}", pty.screen());
        }
        assert!(folder.read("full.jsonl").parse::<Record<Cactus>>().unwrap().outcome().is_some());

        let mut pty = Pty::start(&folder.command(&format!("briscola play {VS_BOT} --lang {lang}")));
        for line in ["", "1", "oops", "help", "", "rules"] {
            pty.enter(line);
            assert_fits(&pty);
        }
    }
}

#[test]
fn cards_are_in_colour_unless_no_color_is_set() {
    for no_color in [false, true] {
        let folder = Folder::new();
        let mut command = folder.command(&format!("{} {VS_BOT}", Briscola::PLAY));
        let mut pty = Pty::start(command.envs(no_color.then_some(("NO_COLOR", "1"))));
        pty.enter("");
        let coloured = (31..=37).any(|colour| pty.written().contains(&format!("\x1b[{colour}m")));
        assert_eq!(coloured, !no_color);
        assert!(cards_in(&pty.screen()).len() >= 4);
    }
}

#[test]
fn tab_completes_legal_moves_and_up_recalls_a_line() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT}", Cactus::PLAY));
    for (keys, line) in [("p\t", "> peek 1 2"), ("\t", "> peek 1 3")] {
        pty.press(keys);
        pty.wait_for(line, |pty| pty.prompt() == line);
    }
    pty.enter("");
    skip_pauses(&mut pty);
    assert_holds(&save_text::<Cactus>(&folder), &["peek 1 3"]);
    pty.press(UP);
    pty.wait_for("the earlier line", |pty| pty.prompt() == "> peek 1 3");
}

#[test]
fn commands_work_at_every_kind_of_prompt() {
    // The hand-over, a move, a glimpse, and the offer of another game.
    for (lines, moves) in [(0, 0), (1, 0), (0, 1), (0, 500)] {
        let folder = Folder::new();
        let mut pty = sit(&folder, &format!("{} {HOT_SEAT}", Cactus::PLAY));
        for _ in 0..lines {
            pty.enter("");
        }
        play::<Cactus>(&mut pty, &folder, moves);
        let screen = pty.screen();
        let save = save_text::<Cactus>(&folder);
        for (command, answer) in [("save", "Saved in"), ("hint", "against a bot"), ("help", "At any prompt")] {
            pty.enter(command);
            assert_holds(&pty.screen(), &[answer]);
        }
        pty.enter("regole");
        assert_holds(&pty.screen(), &["The king is worth 0"]);
        pty.enter("");
        assert_eq!(pty.screen(), screen);
        pty.press("quit\r");
        assert_eq!((pty.end(), save_text::<Cactus>(&folder)), (0, save));
    }
}

/// Leaves the game in every way, each time just after a move, and compares it with an unbroken one.
fn survives_leaving<G: Played>(seats: &str) {
    let line = format!("{} {seats}", G::PLAY);
    let unbroken = Folder::new();
    let folder = Folder::new();
    finish::<G>(&mut sit(&unbroken, &line), &unbroken);
    let mut pty = sit(&folder, &line);
    for (way, code) in [("quit\r", 0), (CTRL_C, 130), (CTRL_D, 0), ("TERM", 130), ("INT", 130), ("KILL", 1)] {
        play::<G>(&mut pty, &folder, 1);
        assert!(!pty.is_restored());
        if way.starts_with(char::is_uppercase) {
            pty.signal(way)
        } else {
            pty.press(way)
        }
        assert_eq!(pty.end(), code, "{way:?}");
        assert!(way == "KILL" || (pty.is_restored() && cards_in(&pty.scrollback()).is_empty()), "{way:?}");

        pty = sit(&folder, &format!("{} play --resume", G::NAME));
        let mut again = cards_in(&pty.written());
        skip_pauses(&mut pty);
        again.extend(cards_in(&pty.written()));
        let record = saved::<G>(&folder);
        assert_eq!(&again - &public(&record), record.game().in_hand(mover(&record).unwrap()), "{way:?}");
    }
    finish::<G>(&mut pty, &folder);
    assert_eq!(save_text::<G>(&folder), save_text::<G>(&unbroken));
}

#[test]
fn a_game_goes_on_exactly_where_it_was_left_and_the_terminal_is_restored() {
    for seats in [HOT_SEAT, VS_BOT] {
        survives_leaving::<Cactus>(seats);
        survives_leaving::<Briscola>(seats);
    }
}

#[test]
fn a_match_has_a_score_sheet_a_halving_and_a_loser() {
    // The limit is what the first round will give to its loser.
    let trial = Folder::new();
    let round = finish::<Cactus>(&mut sit(&trial, &format!("{} {HOT_SEAT}", Cactus::PLAY)), &trial);
    let points = round.game().totals();
    let limit = points[Seat::Zero].max(points[Seat::One]);

    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("cactus play --seed 1 --limit {limit} {HOT_SEAT}"));
    play::<Cactus>(&mut pty, &folder, round.rounds()[0].moves.len());
    if pty.screen().contains("Remember it") {
        pty.enter("");
    }
    assert_holds(&pty.screen(), &["Round", "Total", &format!("{limit}*"), &format!("halved to {}!", limit / 2)]);
    let record = finish::<Cactus>(&mut pty, &folder);
    let loser = !record.outcome().unwrap().winner.unwrap();
    let name = NAMES[loser.index()];
    let total = record.game().totals()[loser];
    assert_holds(&pty.screen(), &[&format!("{name} passes {limit} and loses, {total} to")]);
}

#[test]
fn briscola_keeps_a_tally_over_rematches_and_resuming() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT}", Briscola::PLAY));
    let first = finish::<Briscola>(&mut pty, &folder);
    pty.enter("y");
    drop(pty);
    let mut pty = sit(&folder, "briscola play --resume");
    let second = finish::<Briscola>(&mut pty, &folder);
    assert_ne!(first.rounds()[0].deck, second.rounds()[0].deck);
    let wins = |seat| [&first, &second].iter().filter(|game| game.outcome().unwrap().winner == Some(seat)).count();
    assert_holds(&pty.screen(), &[&format!("Games won: Ada {}, Bruno {}", wins(Seat::Zero), wins(Seat::One))]);
    assert_eq!(saves::<Briscola>(&folder).len(), 2);
}

#[test]
fn stepping_through_an_unfinished_game_is_public_unless_revealed() {
    let folder = Folder::new();
    play::<Cactus>(&mut sit(&folder, &format!("{} {HOT_SEAT}", Cactus::PLAY)), &folder, 9);
    folder.write("game.jsonl", save_text::<Cactus>(&folder));
    let record = saved::<Cactus>(&folder);

    let mut pty = Pty::start(&folder.command("cactus replay game.jsonl --step"));
    let mut seen = Cards::new();
    for (line, step) in [("", 2), ("b", 1), ("99", 1), ("2", 2)].into_iter().chain((3..=10).map(|step| ("", step))) {
        pty.enter(line);
        assert_holds(&pty.screen(), &[&format!("Step {step} of 10.")]);
        assert_fits(&pty);
        seen.extend(cards_in(&pty.written()));
    }
    assert_eq!(seen, public(&record));
    pty.press("\r");
    assert_eq!((pty.end(), pty.is_restored()), (0, true));

    let revealed = Pty::start(&folder.command("cactus replay game.jsonl --step --reveal"));
    assert_eq!(cards_in(&revealed.screen()), cards(record.rounds()[0].deck.cards()[..8].to_vec()));
}

#[test]
fn a_card_keeps_its_place_in_the_hand_and_a_trump_is_marked() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT}", Briscola::PLAY));
    let hand = || saved::<Briscola>(&folder).game().in_hand(Seat::Zero);
    let dealt = hand();
    for _ in 0..17 {
        let trump = saved::<Briscola>(&folder).game().view(Seat::Zero).trump().to_string();
        let trumps = hand().iter().filter(|card| card.chars().last() == trump.chars().last()).count();
        assert_eq!(pty.screen().matches('★').count(), 1 + trumps, "{}", pty.screen());
        pty.enter("2");
    }
    assert_eq!(hand().intersection(&dealt).count(), 2);
    pty.enter("2");
    assert!(pty.screen().contains("type 1, 3 or") && !pty.screen().contains("stock"), "{}", pty.screen());
}

#[test]
fn the_turn_stays_with_who_looks_and_the_bot_s_move_stays_while_one_chooses() {
    let folder = Folder::new();
    let mut pty = sit(&folder, &format!("{} {VS_BOT}", Cactus::PLAY));
    assert_holds(&pty.screen(), &["only once"]);
    pty.enter("peek 1 2");
    assert_holds(&pty.screen(), &[&format!("▶ {}", NAMES[0])]);
    for line in ["", "draw", "replace 1", "end"] {
        pty.enter(line);
    }
    let before = pty.screen();
    let news = before.lines().rfind(|line| line.starts_with(NAMES[1]) && line.ends_with('.')).unwrap();
    pty.enter("draw");
    assert_holds(&pty.screen(), &["the drawn card", news]);
}
