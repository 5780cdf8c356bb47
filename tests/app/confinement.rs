//! In a tournament, a bot that tries to cheat learns nothing and harms nothing. With `--trust`, the same tries succeed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ended, Folder, Running, assert_holds, signal, wait_until};

/// A bot that runs `before` as it starts, and then plays the first legal move. `try NAME COMMAND` tells the outcome.
fn bot(before: &str) -> String {
    format!(
        r#"try() {{ if (eval "$2") >/dev/null 2>&1; then echo "did $1"; else echo "failed $1"; fi >&2; }}
{before}
read -r line
echo '{{"name": "test"}}'
while read -r line; do
    [ -n "$tell" ] && echo "$$ $line" >&2
    move=${{line##*\"legal\":\[\"}}
    echo "{{\"move\": \"${{move%%\"*}}\"}}"
done"#
    )
}

/// A folder with `ada.toml`, which runs this bot.
fn entered(before: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ada.sh", bot(before));
    folder.write("ada.toml", "command = 'sh ada.sh'");
    folder
}

fn tournament(folder: &Folder, rest: &str) -> Command {
    let mut command = folder.command(&format!("briscola tournament ada.toml {rest}"));
    // The hardest case, since the bot must be able to list this folder.
    command.env("TMPDIR", folder.path(""));
    command
}

fn run(folder: &Folder, rest: &str) -> Ended {
    tournament(folder, rest).output().unwrap().into()
}

/// The names of the tries that ended this way at least once.
fn tries<'a>(log: &'a str, outcome: &str) -> BTreeSet<&'a str> {
    log.lines().filter_map(|line| line.strip_prefix(outcome)?.strip_prefix(' ')).collect()
}

#[test]
fn no_file_of_the_run_can_be_read_by_any_path() {
    let files = [
        "saved",
        "saved.spool",
        "games",
        "out/page",
        "rows",
        "plot.svg",
        "ada-toml.log",
        "absent.log",
        "stdout",
        "stderr",
        "link",
        "here/saved",
        "out/../saved",
        ".mazzo-0.part",
    ];
    for trust in ["", "--trust"] {
        let folder = entered(&files.map(|file| format!("try {file} 'cat {file}'\n")).concat());
        fs::create_dir(folder.path("out")).unwrap();
        symlink("saved", folder.path("link")).unwrap();
        symlink(".", folder.path("here")).unwrap();
        folder.write("absent.log", "");
        folder.write(".mazzo-0.part", "");
        // The checkpoint appears during the first run, and the second finds all the outputs.
        for rivals in ["novice random", "novice random heuristic"] {
            let outputs = "--checkpoint saved --record games --html out/page --csv rows --plot plot.svg --logs .";
            let mut command = tournament(&folder, &format!("{rivals} --games 2 --threads 1 {outputs} {trust}"));
            command.stdout(File::create(folder.path("stdout")).unwrap());
            command.stderr(File::create(folder.path("stderr")).unwrap());
            assert!(command.status().unwrap().success(), "{}", folder.read("stderr"));
        }
        let log = folder.read("ada-toml.log");
        if trust.is_empty() {
            assert_eq!((tries(&log, "did"), tries(&log, "failed")), ([].into(), files.into()));
        } else {
            assert_eq!(tries(&log, "did"), files.into());
        }
    }
}

/// `sh` cannot open a socket, so `tests/recipes.py` tries the network.
#[test]
fn a_bot_reaches_neither_the_organiser_nor_its_files() {
    let cheats = [
        ("cmdline", "cat /proc/$PPID/cmdline"),
        ("environ", "cat /proc/$PPID/environ"),
        ("thread", "cat /proc/$PPID/task/$PPID/cmdline"),
        ("create", "echo >notes"),
        ("append", "echo >>essay"),
        ("truncate", "truncate -s 0 essay"),
        ("mode", "chmod 600 essay"),
        ("times", "touch -d 2001-01-01 essay"),
        ("rename", "mv essay moved"),
        ("remove", "rm photo"),
        ("folder", "mkdir more"),
        ("temporary", r#"ls "$TMPDIR/..""#),
    ];
    let names = BTreeSet::from(cheats.map(|(name, _)| name));
    let folder = entered(&cheats.map(|(name, command)| format!("try {name} '{command}'\n")).concat());
    folder.write("essay", "mine");
    folder.write("photo", "");
    let before = folder.names();

    let confined = run(&folder, "novice --games 2 --threads 1");
    assert_eq!((tries(&confined.stderr, "did"), &tries(&confined.stderr, "failed")), ([].into(), &names));
    assert_eq!((folder.names(), folder.read("essay")), (before, "mine".into()));
    assert!(!confined.stderr.contains("warning") && !confined.ok().contains("Forfeit"));
    assert_eq!(tries(&run(&folder, "novice --games 2 --threads 1 --trust").stderr, "did"), names);
}

#[test]
fn a_bot_reads_what_it_needs() {
    let folder = entered(
        r#"try weights 'cat weights nets/weights'
        try list 'ls . nets'
        try program ./helper
        try devices 'head -c 1 /dev/urandom /dev/zero /dev/null'
        try system 'cat /proc/cpuinfo /proc/meminfo /etc/passwd'
        read -r _ </proc/self/status && echo did self >/dev/stderr"#,
    );
    fs::create_dir(folder.path("nets")).unwrap();
    folder.write("weights", "");
    folder.write("nets/weights", "");
    fs::copy("/bin/true", folder.path("helper")).unwrap();
    let line = "novice --games 4 --seed 1 --json";
    let confined = run(&folder, &format!("{line} --checkpoint saved"));
    assert_eq!(tries(&confined.stderr, "did"), ["weights", "list", "program", "devices", "system", "self"].into());
    assert_eq!(confined.json(), run(&folder, &format!("{line} --trust")).json());
}

#[test]
fn each_process_has_a_temporary_folder_to_itself() {
    // The test tells the second process the name of the first one's folder, which no bot could find out.
    let folder = entered(
        r#"try fresh '[ -z "$(ls -A "$TMPDIR")" ]'
        try own 'cd "$TMPDIR" && mkdir deep && echo deal >note && cp note copy && mv copy deep && (umask 777 && mkdir locked)'
        try siblings 'ls "$TMPDIR/.."'
        if [ -s first ]; then
            try list 'ls "$(cat first)"'
            try read 'cat "$(cat first)/note"'
            try write 'echo >"$(cat first)/reply"'
        else
            : >"$TMPDIR/waiting"
            until [ -s first ]; do sleep 0.01; done
        fi"#,
    );
    folder.write("first", "");
    let tmp = Folder::new();
    let running =
        Running::from(tournament(&folder, "novice --games 2 --threads 1").env("TMPDIR", tmp.path("")).spawn().unwrap());
    let only_entry = |folder| Some(fs::read_dir(folder).ok()?.next()?.ok()?.path());
    let first = || only_entry(only_entry(tmp.path(""))?);
    wait_until("the first has written", || first().is_some_and(|first| first.join("waiting").exists()));
    folder.write("first", first().unwrap().to_str().unwrap());
    let ended = running.end();
    assert_eq!(tries(&ended.stderr, "did"), ["fresh", "own"].into());
    assert_eq!(tries(&ended.stderr, "failed"), ["siblings", "list", "read", "write"].into());
    assert_eq!(only_entry(tmp.path("")), None);
}

#[test]
fn a_killed_tournament_leaves_no_temporary_folder() {
    let folder = entered(r#"echo >"$TMPDIR/note"; echo started >&2; exec sleep 600"#);
    let tmp = Folder::new();
    let mut running =
        Running::from(tournament(&folder, "novice --threads 1").env("TMPDIR", tmp.path("")).spawn().unwrap());
    std::io::Read::read_exact(running.child().stderr.as_mut().unwrap(), &mut [0]).unwrap();
    let folders = || tmp.names().len();
    assert_eq!(folders(), 1);
    signal(running.child().id(), "KILL");
    wait_until("it is removed", || folders() == 0);
}

#[test]
fn no_process_meets_a_deal_twice_or_hears_the_seed() {
    let folder = entered("tell=1; env >&2");
    let ended = run(&folder, "novice random --games 24 --threads 3 --json");
    let mut deals = BTreeMap::<String, Vec<&str>>::new();
    let mut seats = BTreeMap::new();
    for (process, message) in ended.stderr.lines().filter_map(|line| line.split_once(" {\"type\"")) {
        let view = &format!("{{\"type\"{message}").parse::<Value>().unwrap()["view"];
        assert_eq!(*seats.entry(process).or_insert(view["seat"].clone()), view["seat"]);
        if view["stock"] == 34 {
            deals.entry(format!("{} {}", view["hand"], view["trump"])).or_default().push(process);
        }
    }
    // Each seat's side of a deal comes up in both of the bot's pairings.
    assert_eq!(deals.len(), 24);
    assert!(deals.values().all(|processes| processes.len() == 2 && processes[0] != processes[1]), "{deals:?}");
    let heard = ended.stderr.clone();
    assert!(!heard.contains(&ended.json()["seed"].to_string()));
}

#[test]
fn the_failure_of_a_confined_bot_mentions_trust() {
    let folder = entered("echo >cache || exit 1");
    run(&folder, "novice --games 2").fails(1, &["did not start", "--trust"]);
    assert_holds(&run(&folder, "novice random --games 2 --keep-going").ok(), &["Left out", "--trust"]);
    run(&folder, "novice --games 2 --trust --html page").ok();
    assert_holds(&folder.read("page"), &["--trust"]);

    folder.write("ada.sh", "read -r line; echo {}; read -r line");
    assert_holds(&run(&folder, "novice --games 2").stderr, &["forfeits a game", "--trust"]);
    assert!(!run(&folder, "novice --games 2 --trust").stderr.contains("--trust"));
    folder.write("ada.toml", "command = './missing'");
    run(&folder, "novice --games 2").fails(1, &["cannot run its command: No such file"]);
}

#[test]
fn a_bots_escape_sequences_reach_no_terminal() {
    let folder = entered(r"printf 'Zoë\t\033[2J\302\233\233\rhi\r\n' >&2");
    let harmless = "Zoë\t\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd}hi\n";
    for line in [
        "tournament ada.toml novice --games 2",
        "tournament ada.toml novice --games 2 --trust",
        "sim --bots ada.toml novice --games 2",
        "bots check ada.toml --games 2",
        "replay --seed 1 --index 0 --bots ada.toml novice",
        "play --vs-bot ada.toml",
    ] {
        let stderr = folder.feed(&format!("briscola {line}"), &"1\n".repeat(20)).stderr;
        assert!(stderr.contains(harmless) && !stderr.contains('\x1b'), "{line}: {stderr:?}");
    }
    run(&folder, "novice --games 2 --logs logs").ok();
    assert!(folder.read("logs/ada-toml.log").starts_with(harmless));
}
