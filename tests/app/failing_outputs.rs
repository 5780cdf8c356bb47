//! A run whose output fails says so and still gives its result, and data on stdout is only data.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ended, Folder, assert_holds, wait_until};

const EXPERIMENTS: [&str; 5] = [
    "sim --games 20",
    "tournament novice random --games 20",
    "sweep --param lead_cost:2 --games 20",
    "tune --games 64 --out new.toml",
    "train --layers 64 --batch 32 --games 32 --check-games 2 --out new.toml",
];

/// The result that a command printed, although it failed with these words.
#[track_caller]
fn result_despite(ended: Ended, words: &[&str]) -> Value {
    let result = ended.stdout.parse().unwrap_or_else(|_| panic!("{ended:?}"));
    ended.fails(1, words);
    result
}

#[test]
fn a_full_disk_does_not_cost_the_result_or_the_other_files() {
    for experiment in EXPERIMENTS {
        let folder = Folder::new();
        let other = if experiment.starts_with("sim") { "--record" } else { "--plot" };
        let line = format!("briscola {experiment} --seed 1 --json {other} other");
        let result = result_despite(folder.run(&format!("{line} --csv /dev/full")), &["/dev/full", "No space left"]);
        assert!(folder.path("other").exists());
        assert_eq!(result, folder.run(&line).json());
    }
}

#[test]
fn a_run_that_a_file_cuts_short_gives_the_games_until_then() {
    let folder = Folder::new();
    let ended = folder.run("cactus sim --games 1e12 --seed 1 --json --record /dev/full");
    let mut result = result_despite(ended, &["/dev/full"]);
    assert_eq!(result.as_object_mut().unwrap().remove("interrupted"), Some(true.into()));
    assert_eq!(result, folder.run(&format!("cactus sim --games {} --seed 1 --json", result["games"])).json());
}

#[test]
fn a_checkpoint_or_a_bot_file_that_cannot_be_saved_does_not_cost_the_result() {
    for experiment in EXPERIMENTS {
        let folder = Folder::new();
        let line = format!("briscola {experiment} --seed 1 --json");
        // No file may grow, as on a full disk.
        let mut shell = Command::new("sh");
        shell.current_dir(folder.path(".")).args([
            "-c",
            r#"trap '' XFSZ; ulimit -f 0; exec "$@" --checkpoint saved"#,
            "sh",
        ]);
        let command = folder.command(&line);
        let ended = Ended::from(shell.arg(command.get_program()).args(command.get_args()).output().unwrap());
        assert_holds(&ended.stderr, &["warning: cannot write saved"]);
        assert_eq!(result_despite(ended, &["cannot write saved"]), folder.run(&line).json());
    }
}

#[test]
fn a_pipe_that_closes_is_a_failure_unless_it_is_stdout_and_nothing_else_is_lost() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let running = folder.spawn("cactus sim --games 1e12 --json --record pipe");
    File::open(folder.path("pipe")).unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_eq!(result_despite(running.end(), &["cannot write pipe"])["interrupted"], true);

    let mut running = folder.spawn("cactus sim --games 1e12 --record games --csv /dev/stdout");
    running.child().stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    running.end().fails(1, &["/dev/stdout", "replaced no file", "Score"]);
}

#[test]
fn a_result_that_stdout_does_not_take_goes_to_stderr() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = Folder::new().command("briscola sim --games 2 --seed 77").stdout(full).output().unwrap();
    Ended::from(output).fails(1, &["standard output", "seed 77"]);
}

#[test]
fn data_on_stdout_is_only_data() {
    let folder = Folder::new();
    folder.run("briscola sim --games 2 --seed 1 --record games").ok();
    let tables = EXPERIMENTS.map(|experiment| format!("{experiment} --csv"));
    let others = [
        "sim --games 20 --record",
        "sim --games 2 --decisions",
        "tournament --games 2 --record",
        "review games --html",
    ];
    for line in tables.iter().map(String::as_str).chain(others) {
        let run = |output| folder.run(&format!("briscola {line} {output} --seed 1"));
        let result = run("file").ok();
        let piped = run("/dev/stdout");
        assert_holds(&piped.stderr, &[&result]);
        assert_eq!(piped.ok(), folder.read("file"));
        fs::remove_file(folder.path("file")).unwrap();
    }
    let plot = folder.run("briscola replay games --index 0 --analyze --plot /dev/stdout").ok();
    assert!(plot.starts_with("<svg") && plot.trim_end().ends_with("</svg>"));
    folder.run("briscola sim --csv /dev/stdout --record /dev/fd/1").fails(2, &["two outputs"]);
}

#[test]
fn an_interrupted_sweep_prints_its_points_and_goes_on_within_the_next() {
    let folder = Folder::new();
    // A point asks for 19 moves in each of 20 games, so the bot stalls near the end of the second.
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder.write("stalls.toml", "game = 'briscola'\ncommand = 'sh bot.sh stalls 750'\nfiles = ['bot.sh']");
    let line = "briscola sweep --bots heuristic stalls.toml --param lead_cost=1,2 --games 20 --move-timeout 1h --seed 1 --json";
    let mut running = folder.spawn(&format!("{line} --threads 1 --checkpoint saved"));
    wait_until("the bot stalls", || folder.path(".stalled").exists());
    running.interrupt();
    let ended = running.end();
    let first: Value = ended.stdout.parse().unwrap();
    assert_eq!(
        (ended.code, &first["interrupted"], first["points"].as_array().unwrap().len()),
        (Some(130), &true.into(), 1)
    );

    let saved: Value = folder.read("saved").parse().unwrap();
    let games = 20 + saved["state"][1]["summary"]["games"].as_u64().unwrap();
    assert!((21..40).contains(&games), "{games}");
    let resumed = folder.run(&format!("{line} --checkpoint saved"));
    assert_holds(&resumed.stderr, &[&format!("saves playing {games} games")]);
    assert_eq!(resumed.ok(), folder.run(line).ok());
}
