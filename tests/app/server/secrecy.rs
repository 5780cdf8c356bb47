//! Every byte sent, against what its receiver may know. The record is retraced here without the engine.

use std::collections::{BTreeSet, VecDeque};

use serde_json::{Value, json};

use super::support::{Client, Server, play_out, turn};

type Cards<'a> = BTreeSet<&'a str>;

/// What seat 0, seat 1 and a spectator may be told at one ply.
#[derive(Default)]
struct Allowed<'a> {
    /// In any message.
    visible: [Cards<'a>; 3],
    /// In the step alone.
    glimpsed: [Cards<'a>; 3],
}

/// Every word that spells a card.
fn cards_in(text: &str) -> Cards<'_> {
    let is_card = |word: &&str| {
        let number = word.strip_suffix(['c', 'd', 'b', 's']).and_then(|number| number.parse::<u8>().ok());
        number.is_some_and(|number| (1..=10).contains(&number))
    };
    text.split(|letter: char| !letter.is_alphanumeric()).filter(is_card).collect()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn number(card: &str) -> usize {
    card[..card.len() - 1].parse().unwrap()
}

fn briscola(round: &Value) -> Vec<Allowed<'_>> {
    let deck = strings(&round["deck"]);
    let moves = strings(&round["moves"]);
    let suit = |card: &str| card.chars().last();
    let strength = |card| [2, 4, 5, 6, 7, 8, 9, 10, 3, 1].iter().position(|&rank| rank == number(card));
    let mut known =
        [&deck[..3], &deck[3..6], &[]].map(|hand| hand.iter().copied().chain([deck[39]]).collect::<Cards>());
    let mut plies = vec![Allowed { visible: known.clone(), ..Allowed::default() }];
    let mut stock = deck[6..].iter();
    let mut leader = round["first"].as_u64().unwrap() as usize;
    for (index, &card) in moves.iter().enumerate() {
        for known in known.iter_mut() {
            known.extend([card]);
        }
        if index % 2 == 1 {
            let led = moves[index - 1];
            let wins =
                if suit(card) == suit(led) { strength(card) > strength(led) } else { suit(card) == suit(deck[39]) };
            leader ^= usize::from(wins);
            for seat in [leader, 1 - leader] {
                known[seat].extend(stock.next());
            }
        }
        plies.push(Allowed { visible: known.clone(), ..Allowed::default() });
    }
    plies
}

struct CactusRound<'a> {
    fields: [[Option<&'a str>; 16]; 2],
    stock: VecDeque<&'a str>,
    reshuffles: VecDeque<&'a Value>,
    pile: Option<&'a str>,
    drawn: Option<&'a str>,
    seat: usize,
}

impl<'a> CactusRound<'a> {
    fn draw(&mut self) -> Option<&'a str> {
        if self.stock.is_empty() {
            self.stock = strings(self.reshuffles.pop_front().unwrap()).into();
            self.pile = None;
        }
        self.stock.pop_front()
    }

    fn apply(&mut self, text: &str) -> Allowed<'a> {
        let (verb, slots) = text.split_once(' ').unwrap_or((text, ""));
        let slots: Vec<usize> = slots.split_whitespace().map(|slot| slot.parse::<usize>().unwrap() - 1).collect();
        let seat = self.seat;
        let mut allowed = Allowed::default();
        let [own, theirs] = self.fields.get_disjoint_mut([seat, 1 - seat]).unwrap();
        match verb {
            "peek" | "look" => allowed.glimpsed[seat].extend(slots.iter().flat_map(|&slot| own[slot])),
            "spy" => allowed.glimpsed[seat].extend(theirs[slots[0]]),
            "swap" => std::mem::swap(&mut own[slots[0]], &mut theirs[slots[1]]),
            "replace" => {
                allowed.glimpsed[seat].extend(self.drawn);
                std::mem::swap(&mut own[slots[0]], &mut self.drawn);
            }
            "match" if own[slots[0]].map(number) == self.pile.map(number) => self.pile = own[slots[0]].take(),
            "match" => {
                for cards in &mut allowed.glimpsed {
                    cards.extend(own[slots[0]]);
                }
                if let Some(free) = own.iter().position(Option::is_none) {
                    self.fields[seat][free] = self.draw();
                }
            }
            "draw" => self.drawn = self.draw(),
            _ => {}
        }
        if verb != "draw" {
            self.pile = self.drawn.take().or(self.pile);
        }
        self.seat ^= usize::from(matches!(verb, "peek" | "end" | "cactus"));
        for cards in &mut allowed.visible {
            cards.extend(self.pile);
        }
        allowed.visible[seat].extend(self.drawn);
        allowed
    }
}

fn cactus(round: &Value) -> Vec<Allowed<'_>> {
    let deck = strings(&round["deck"]);
    let mut state = CactusRound {
        fields: [0, 4].map(|start| std::array::from_fn(|slot| (slot < 4).then(|| deck[start + slot]))),
        stock: deck[8..].iter().copied().collect(),
        reshuffles: round["reshuffles"].as_array().into_iter().flatten().collect(),
        pile: None,
        drawn: None,
        seat: round["first"].as_u64().unwrap() as usize,
    };
    let mut plies = vec![Allowed::default()];
    plies.extend(strings(&round["moves"]).into_iter().map(|text| state.apply(text)));
    for cards in &mut plies.last_mut().unwrap().visible {
        cards.extend(state.fields.iter().flatten().flatten());
    }
    plies
}

/// Checks all that a client heard during a table's first game. `viewer` is a seat, or 2 for a spectator.
fn audit(client: &Client, viewer: usize, record: &Value) {
    let retrace = if record["game"] == "briscola" { briscola } else { cactus };
    let mut plies = vec![Allowed::default()];
    plies.extend(record["rounds"].as_array().unwrap().iter().flat_map(retrace));
    assert_eq!(client.ply as usize, plies.len() - 1);
    let check = |message: &Value, is_step: bool| {
        let allowed = &plies[message["ply"].as_u64().unwrap_or(0) as usize];
        let text = message.to_string();
        let mut cards = allowed.visible[viewer].clone();
        cards.extend(allowed.glimpsed[viewer].iter().filter(|_| is_step));
        assert!(cards_in(&text).is_subset(&cards), "viewer {viewer} may know {cards:?}, and got {text}");
    };
    for text in &client.heard {
        let mut message: Value = serde_json::from_str(text).unwrap();
        // A recap's steps are each held to their own ply.
        let steps = message.as_object_mut().unwrap().remove("steps").unwrap_or(json!([]));
        for step in steps.as_array().unwrap() {
            check(step, true);
        }
        check(&message, message["type"] == "step");
        assert!(!text.contains("seed") && !text.contains("deck"), "{text}");
        let names_record = text.contains("api/records");
        assert!(!names_record || message["scene"]["result"].is_object(), "{text}");
    }
    assert!(client.heard.iter().any(|text| !cards_in(text).is_empty()));
}

/// Plays with the whole table sent again at every ply, and sometimes to a new socket.
fn play_nosily(server: &Server, pair: &mut [Client; 2], spectator: &mut Client) {
    while let Some(seat) = turn(pair) {
        if pair[seat].ply.is_multiple_of(7) {
            let back = server.returning(&pair[seat].token);
            let earlier = std::mem::replace(&mut pair[seat], back);
            pair[seat].heard.extend(earlier.heard);
        }
        pair[1 - seat].refused(pair[seat].some_move(), "not_your_turn");
        for client in pair.iter_mut() {
            client.ask(json!({"type": "recap", "code": client.code(), "seen": 0}), "recap");
        }
        for client in pair.iter_mut().chain([&mut *spectator]) {
            client.ask(json!({"type": "inspect", "code": client.code()}), "invitation");
            client.sync();
        }
        spectator.refused(json!({"type": "recap", "code": spectator.code()}), "not_seated");
        pair[seat].play();
    }
    play_out(pair);
    spectator.wait(|spectator| spectator.table["record"].is_string());
}

#[test]
fn no_seat_spectator_or_log_gets_a_hidden_card_or_another_s_token() {
    let server = Server::start("--log-level trace");
    let mut tokens = Vec::new();
    for keys in [json!({"game": "briscola"}), json!({"game": "cactus", "rules": {"limit": 200}})] {
        let mut pair = server.pair_at(keys);
        let mut spectator = server.spectator(&pair[0].code());
        play_nosily(&server, &mut pair, &mut spectator);
        let record = server.record(&mut spectator).json();
        let public = format!("{record}{}", server.get("api/lobbies").body);
        let viewers = [&pair[0], &pair[1], &spectator];
        for (viewer, client) in viewers.into_iter().enumerate() {
            audit(client, viewer, &record);
            let heard = viewers.iter().flat_map(|viewer| &viewer.heard).chain([&public]);
            let mut mentions = heard.filter(|text| text.contains(&client.token));
            assert!(mentions.all(|text| text.contains(r#""welcome""#) && client.heard.contains(text)));
            tokens.push(client.token.clone());
        }
    }
    let folder = server.terminate();
    let log = folder.read("server.log");
    assert!(!log.is_empty());
    assert_eq!(cards_in(&log), Cards::new(), "{log}");
    assert!(tokens.iter().all(|token| !log.contains(token)), "{log}");
}

#[test]
fn a_bot_s_cards_stay_hidden() {
    let server = Server::start("");
    for game in crate::support::GAMES {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": game, "bot": "easy"}));
        ada.wait(|ada| !ada.legal().is_empty());
        while !ada.is_over() {
            ada.ask(json!({"type": "hint"}), "hint");
            ada.ask(json!({"type": "recap", "code": ada.code(), "seen": 0}), "recap");
            ada.expect("table");
            ada.send(json!({"type": "play_out"}));
            if ada.expect_any(&["step", "error"])["type"] == "error" {
                ada.play();
                ada.wait(|ada| ada.is_over() || !ada.legal().is_empty());
            } else {
                ada.wait(Client::is_over);
            }
        }
        let record = server.record(&mut ada).json();
        audit(&ada, 0, &record);
    }
}

#[test]
#[should_panic(expected = "viewer 2 may know")]
fn the_audit_notices_a_hand_shown_to_a_spectator() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    play_out(&mut pair);
    let record = server.record(&mut pair[0]).json();
    audit(&pair[0], 2, &record);
}
