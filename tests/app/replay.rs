use serde_json::{Value, json};

use crate::support::{Folder, GAMES, assert_holds};

/// A folder whose file `games` holds three records, and those records.
fn recorded(game: &str, flags: &str) -> (Folder, Vec<Value>) {
    let folder = Folder::new();
    folder.run(&format!("{game} sim --games 3 --seed 8 --record games {flags}")).ok();
    let records = folder.read("games").lines().map(|line| line.parse().unwrap()).collect();
    (folder, records)
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn the_transcript_tells_every_move_and_the_result() {
    for game in GAMES {
        let (folder, records) = recorded(game, "--bots novice random");
        let text = folder.run(&format!("{game} replay games --index 1")).ok();
        let record = &records[1];
        for (number, mv) in (1..).zip(record["rounds"][0]["moves"].as_array().unwrap()) {
            assert_holds(&text, &[&format!("{number:>4}  {} ", mv.as_str().unwrap())]);
        }
        let winner = record["players"][record["winner"].as_u64().unwrap() as usize].as_str().unwrap();
        let points = format!("random {}, novice {}", record["totals"][0], record["totals"][1]);
        assert_holds(&text, &["random against novice", &points, &format!("{winner} wins.")]);
    }
}

#[test]
fn any_game_of_a_run_replays_from_its_seed_and_index() {
    for (game, flags) in [("briscola", ""), ("cactus", "--bots random heuristic --limit 30 --free-discard")] {
        let (folder, records) = recorded(game, flags);
        for (index, record) in records.iter().enumerate() {
            let line = format!("{game} replay --json --index {index}");
            assert_eq!(&folder.run(&format!("{line} --seed 8 {flags}")).json(), record);
            assert_eq!(&folder.run(&format!("{line} games")).json(), record);
        }
    }
}

#[test]
fn files_read_as_people_save_them() {
    for game in GAMES {
        let (folder, records) = recorded(game, "");
        let clean = folder.read("games");
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let pretty: String = records.iter().map(|record| format!("{record:#}\n")).collect();
        let forms: [(&str, Vec<u8>); 11] = [
            ("no-last-newline", clean.trim_end().into()),
            ("blank-lines", format!("\n{}", clean.replace('\n', "\n \t\n\n")).into()),
            ("bom-crlf", windows.clone().into()),
            ("joined-boms", clean.lines().flat_map(|line| ["\u{feff}", line, "\n"]).collect::<String>().into()),
            ("utf-16-le", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("utf-16-be", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("array", json!(records).to_string().into()),
            ("pretty-array", format!("{:#}", json!(records)).into()),
            ("pretty", pretty.clone().into()),
            ("pretty-crlf", pretty.replace('\n', "\r\n").into()),
            ("pretty-indented", format!("\n{pretty}").replace('\n', "\n  ").into()),
        ];
        for (name, bytes) in forms {
            folder.write(name, bytes);
            assert_eq!(folder.run(&format!("{game} replay {name} --json")).ok(), clean, "{name}");
        }
        assert_eq!(folder.feed(&format!("{game} replay - --json"), &clean).ok(), clean);
    }
}

#[test]
fn json_completes_a_record_that_states_no_results() {
    let (folder, records) = recorded("briscola", "");
    let mut bare = records[0].clone();
    bare.as_object_mut().unwrap().retain(|key, _| !["rules", "totals", "finished", "winner"].contains(&&**key));
    bare["rounds"][0].as_object_mut().unwrap().retain(|key, _| !["reshuffles", "points"].contains(&&**key));
    assert_eq!(folder.feed("briscola replay - --json", &bare.to_string()).json(), records[0]);
}

#[test]
fn a_damaged_record_is_named_by_line_and_move() {
    let (folder, records) = recorded("briscola", "");
    let first_card = records[1]["rounds"][0]["moves"][0].clone();
    let cases: [(&str, Value, &[&str]); 6] = [
        ("/rounds/0/moves/4", first_card, &["move 5", "illegal"]),
        ("/rounds/0/moves/6", json!("11x"), &["move 7", "11x"]),
        ("/rounds/0/deck", json!(["1d"]), &["round 1", "40"]),
        ("/totals", json!([1, 2]), &["\"totals\" is [1,2]"]),
        ("/format", json!(2), &["format 2"]),
        ("/game", json!("cactus"), &["cactus, not of briscola"]),
    ];
    for (pointer, value, words) in cases {
        let mut damaged = records.clone();
        *damaged[1].pointer_mut(pointer).unwrap() = value;
        folder.write("bad", format!("\n{}", lines(&damaged)));
        folder.run("briscola replay bad").fails(1, &[&["bad, line 3"], words].concat());
    }
}

#[test]
fn a_file_that_is_no_record_gives_one_message() {
    let (folder, _) = recorded("cactus", "");
    let whole = folder.read("games");
    let cases: [(&[u8], &str); 6] = [
        (b"", "holds no record"),
        (b"index,seed\n", "line 1: not a JSON record"),
        (b"\n{\n  \"format\": 1,\n  oops\n}\n", "at line 3, column 3 of the record"),
        (b"\x80\x81\n", "line 1: not UTF-8"),
        (&whole.as_bytes()[..whole.len() - 20], "line 3: the record is cut short"),
        (&vec![b'x'; 17 << 20], "at most 16 MiB"),
    ];
    for (bytes, cause) in cases {
        folder.write("bad", bytes);
        folder.run("cactus replay bad").fails(1, &["bad", cause]);
    }
    folder.run("cactus replay missing").fails(1, &["cannot read missing"]);
    folder.run("cactus replay .").fails(1, &["cannot read ."]);
    folder.run("cactus replay games --index 3").fails(1, &["only games 0 to 2"]);
}

#[test]
fn blank_lines_and_a_large_unknown_key_cost_no_more_than_their_size() {
    let (folder, mut records) = recorded("briscola", "");
    // Work that grew with the square of the lines would outlast the test's deadline.
    folder.write("blank", records[0].to_string().replacen('{', &format!("{{{}", "\n".repeat(1_600_000)), 1));
    folder.spawn("briscola replay blank --json").end().ok();

    records[0]["noise"] = json!("HERE");
    folder.write("large", records[0].to_string().replace("\"HERE\"", &format!("[{}0]", "0,".repeat(2 << 20))));
    #[cfg(target_os = "linux")]
    {
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", r#"ulimit -d 100000; exec "$0" replay large"#]).arg(crate::support::program("briscola"));
        crate::support::Ended::from(limited.current_dir(folder.path("")).output().unwrap()).ok();
    }
}

#[test]
fn wrong_usage_exits_2() {
    for (flags, word) in [
        ("", "FILE"),
        ("--seed 1", "--index"),
        ("--seed -1 --index 0", "a seed is a whole number"),
        ("games --index -1", "for '--index"),
        ("games --seed 1 --index 0", "--seed"),
        ("games --limit", "--limit"),
    ] {
        Folder::new().run(&format!("cactus replay {flags}")).fails(2, &[word]);
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let (folder, mut records) = recorded("cactus", "");
    records[0]["players"][0] = json!("Zoë\u{1b}[2J");
    assert_holds(&folder.feed("cactus replay -", &lines(&records)).ok(), &["Zoë\u{fffd}[2J against"]);
    records[0]["players"][0] = json!("Zoë\u{9b}2J");
    let written = folder.feed("cactus replay - --json --index 0", &lines(&records)).ok();
    assert_holds(&written, &[r"Zoë\u009b2J"]);
    assert_eq!(written.parse::<Value>().unwrap(), records[0]);
}

#[test]
fn a_closed_pipe_exits_quietly() {
    let folder = Folder::new();
    folder.run("briscola sim --games 200 --record games").ok();
    let mut running = folder.spawn("briscola replay games");
    drop(running.child().stdout.take());
    let ended = running.end();
    assert_eq!((ended.code, &*ended.stderr), (Some(0), ""));
}

#[test]
fn the_index_of_a_csv_finds_its_game_in_any_shards() {
    let folder = Folder::new();
    let run = "cactus sim --games 12 --seed 1 --record /dev/stdout";
    let whole = folder.run(run).ok();
    let [first, second, third] = [1, 2, 3].map(|shard| folder.run(&format!("{run} --shard {shard}/3")).ok());
    for records in [second.clone(), [&*third, &second, &first].concat(), whole.repeat(2)] {
        folder.write("games", records);
        assert_eq!(folder.run("cactus replay games --index 6 --json").ok().trim(), whole.lines().nth(6).unwrap());
    }
    assert_eq!(folder.run("cactus replay games --index 18 --json").json()["index"], 6);
    let by_place = folder.feed("cactus replay - --index 1 --json", &second);
    assert_holds(&by_place.stderr, &["no game with the index 1"]);
    assert_eq!(by_place.json()["index"], 5);
    folder.feed("cactus replay - --index 9", &second).fails(1, &["only games 4 to 7"]);
}

#[test]
fn records_that_have_been_through_a_table_replay() {
    let folder = Folder::new();
    let record = folder.run("briscola replay --seed 1 --index 0 --json").json();
    let mut row = record.clone();
    for (key, value) in [
        ("winner", record["winner"].as_f64()),
        ("format", Some(1.0)),
        ("finished", Some(1.0)),
        ("forfeit", None),
        ("rules", None),
    ] {
        row[key] = value.into();
    }
    assert_eq!(folder.feed("briscola replay - --json", &row.to_string()).json(), record);
    row["winner"] = 0.5.into();
    folder.feed("briscola replay -", &row.to_string()).fails(1, &["winner", "whole number"]);
}
