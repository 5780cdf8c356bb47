//! How a long run ends.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, Running, assert_holds, program, signal, wait_until};

/// Its first records are more than a pipe holds, so the run cannot end while nobody reads them.
const FILLS_A_PIPE: &str = "cactus sim --games 1e12 --limit 10000 --csv rows --record /dev/stdout";

/// Starts a run, and waits until it has begun to write.
fn writing(folder: &Folder, mut command: Command) -> Running {
    let running = Running::from(command.spawn().unwrap());
    let begun = |name: &String| folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
    wait_until("games are written", || folder.names().iter().any(begun));
    running
}

/// Whether the process has a handler for SIGTERM yet, and threads at work.
fn is_playing(process: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
    u64::from_str_radix(field("SigCgt:"), 16).unwrap() >> 14 & 1 == 1 && field("Threads:").parse::<u32>().unwrap() > 2
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let folder = Folder::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(program("briscola")).args("sim --games 1e12 --threads 1 --bots policy novice --record games".split(' '));
    nohup.current_dir(folder.path("")).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = writing(&folder, nohup);
    signal(running.child().id(), "HUP");
    let written = || folder.path(&folder.names()[0]).metadata().unwrap().len();
    let before = written();
    wait_until("it plays on", || written() > before + (1 << 20));
    signal(running.child().id(), "TERM");
    assert_holds(&running.end().stdout, &["(interrupted)"]);
}

#[test]
fn a_repeat_within_a_moment_is_the_same_signal() {
    let folder = Folder::new();
    let mut running = folder.spawn(FILLS_A_PIPE);
    let process = running.child().id();
    let mut records = running.child().stdout.take().unwrap();
    std::io::Read::read_exact(&mut records, &mut [0]).unwrap();
    let twice = format!("kill -INT {process}; kill -TERM {process}");
    assert!(Command::new("sh").args(["-c", &twice]).status().unwrap().success());
    assert!(std::io::read_to_string(records).unwrap().ends_with("}\n"));
    let ended = running.end();
    assert_holds(&ended.stderr, &["(interrupted)"]);
    assert_eq!((ended.code, folder.names()), (Some(130), vec!["rows".into()]));
}

#[test]
fn a_second_ctrl_c_ends_the_run_at_once_and_leaves_nothing() {
    let folder = Folder::new();
    let mut running = folder.spawn(FILLS_A_PIPE);
    std::io::Read::read_exact(running.child().stdout.as_mut().unwrap(), &mut [0]).unwrap();
    running.interrupt();
    // Well past the moment in which a repeat counts as the same signal.
    std::thread::sleep(Duration::from_secs(1));
    assert!(running.child().try_wait().unwrap().is_none(), "the first signal must wait for the full pipe");
    running.interrupt();
    assert_eq!((running.end().code, folder.names()), (Some(130), vec![]));
}

#[test]
fn the_next_run_removes_what_a_killed_one_left() {
    let folder = Folder::new();
    drop(writing(&folder, folder.command("cactus sim --games 1e12 --record games")));
    assert!(folder.names()[0].starts_with(".mazzo"));
    folder.run("cactus sim --games 2 --record games").ok();
    assert_eq!(folder.names(), ["games"]);
}

#[test]
fn a_stop_reaches_a_slow_bot_in_mid_game_and_is_no_forfeit() {
    // Each of these games would take many minutes.
    let champion = "champion:samples=100000,reach=20";
    for line in [
        format!("briscola sim --bots {champion} {champion}"),
        "cactus sim --limit 10000 --bots search:samples=100000 novice".into(),
        format!("briscola tournament {champion} novice"),
        format!("briscola tune --against {champion}"),
        format!("briscola train --layers 64 --against {champion}"),
    ] {
        let folder = Folder::new();
        let mut running = folder.spawn(&format!("{line} --threads 2"));
        wait_until("it plays", || is_playing(running.child().id()));
        std::thread::sleep(Duration::from_millis(100));
        signal(running.child().id(), "TERM");
        let ended = running.end();
        assert_eq!((ended.code, folder.names()), (Some(130), vec![]), "{line}");
        assert!(!ended.stdout.contains("Forfeit"), "{ended:?}");
    }
}
