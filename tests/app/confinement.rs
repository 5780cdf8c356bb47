//! In a tournament, a bot that tries to cheat learns nothing and harms nothing. With `--trust`, the same tries succeed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Ended, Folder, Running, assert_holds, signal, wait_until};

/// The path of `tests/bots/tries.rs`, compiled.
static TRIES: LazyLock<String> = LazyLock::new(|| {
    // Another process of the tests may be compiling it too.
    let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots/tries.rs");
    let mut rustc = Command::new("rustc");
    Ended::from(rustc.args(["--edition=2024", source, "--out-dir"]).arg(draft.path()).output().unwrap()).ok();
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/tries");
    fs::rename(draft.path().join("tries"), path).unwrap();
    path.into()
});

fn system_allows(args: &[&str]) -> bool {
    Command::new(&*TRIES).args(args).output().unwrap().status.success()
}

fn has_landlock(version: u8) -> bool {
    system_allows(&["landlock", &version.to_string()])
}

/// A kind of system on which bots are confined.
#[derive(Clone, Copy, Debug, PartialEq)]
enum System {
    WithNamespaces,
    WithoutNamespaces,
}

impl System {
    /// Those that this one can stand for, which is none if it lacks Landlock.
    fn all() -> Vec<System> {
        let namespaces = system_allows(&["in-namespaces", &TRIES, "mount-proc"]).then_some(System::WithNamespaces);
        namespaces.into_iter().chain([System::WithoutNamespaces]).filter(|_| has_landlock(1)).collect()
    }

    fn tournament(self, folder: &Folder, rest: &str) -> Command {
        match self {
            System::WithNamespaces => tournament(folder, rest),
            System::WithoutNamespaces => through(&[&TRIES, "without-namespaces"], &tournament(folder, rest)),
        }
    }

    fn run(self, folder: &Folder, rest: &str) -> Ended {
        self.tournament(folder, rest).output().unwrap().into()
    }
}

/// A command that is started by another, which takes it as its last arguments.
fn through(starter: &[&str], command: &Command) -> Command {
    let mut whole = Command::new(starter[0]);
    whole.args(&starter[1..]).arg(command.get_program()).args(command.get_args());
    whole.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    whole.current_dir(command.get_current_dir().unwrap());
    whole.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    whole
}

/// A bot that runs `before` as it starts, and then plays the first legal move. `try NAME COMMAND` tells the outcome.
fn bot(before: &str) -> String {
    format!(
        r#"try() {{ if (eval "$2") >/dev/null 2>&1; then echo "did $1"; else echo "failed $1"; fi >&2; }}
tries='{tries}'
{before}
read -r line
echo '{{"name": "test"}}'
while read -r line; do
    [ -n "$tell" ] && echo "$TMPDIR $line" >&2
    move=${{line##*\"legal\":\[\"}}
    echo "{{\"move\": \"${{move%%\"*}}\"}}"
done"#,
        tries = *TRIES
    )
}

/// A folder with `ada.toml`, which runs this bot.
fn entered(before: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ada.sh", bot(before));
    folder.write("ada.toml", "command = 'sh ada.sh'");
    folder
}

/// A folder whose bot tries each of these commands, and their names.
fn trying<'a>(commands: &[(&'a str, &str)]) -> (Folder, BTreeSet<&'a str>) {
    let script: String = commands.iter().map(|(name, command)| format!("try {name} '{command}'\n")).collect();
    (entered(&script), commands.iter().map(|(name, _)| *name).collect())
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

#[track_caller]
fn assert_all_failed(log: &str, names: &BTreeSet<&str>) {
    assert_eq!((tries(log, "did"), &tries(log, "failed")), ([].into(), names), "{log}");
}

const SHORT: &str = "novice --games 2 --threads 1";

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
        "hard-link",
        "here/saved",
        "out/../saved",
        ".mazzo-0.part",
    ];
    let confined = System::all().into_iter().map(|system| (system, ""));
    for (system, trust) in confined.chain([(System::WithoutNamespaces, "--trust")]) {
        let folder = entered(&files.map(|file| format!("try {file} 'cat {file}'\n")).concat());
        fs::create_dir(folder.path("out")).unwrap();
        symlink("saved", folder.path("link")).unwrap();
        symlink(".", folder.path("here")).unwrap();
        folder.write("absent.log", "");
        fs::hard_link(folder.path("absent.log"), folder.path("hard-link")).unwrap();
        folder.write(".mazzo-0.part", "");
        // The checkpoint appears during the first run, and the second finds all the outputs.
        for rivals in ["novice random", "novice random heuristic"] {
            let outputs = "--checkpoint saved --record games --html out/page --csv rows --plot plot.svg --logs .";
            let mut command = system.tournament(&folder, &format!("{rivals} --games 2 --threads 1 {outputs} {trust}"));
            command.stdout(File::create(folder.path("stdout")).unwrap());
            command.stderr(File::create(folder.path("stderr")).unwrap());
            assert!(command.status().unwrap().success(), "{}", folder.read("stderr"));
        }
        let log = folder.read("ada-toml.log");
        if trust.is_empty() {
            assert_all_failed(&log, &files.into());
        } else {
            assert_eq!(tries(&log, "did"), files.into());
        }
    }
}

#[test]
fn a_bot_reads_its_data_in_a_home_and_none_of_the_secrets() {
    let secrets = [".ssh/id_ed25519", ".netrc", ".config/gh/hosts.yml", ".local/share/mazzo/gui.json"];
    for system in System::all() {
        for data in ["data", ".local/share"] {
            let tokens = format!("{data}/mazzo/online/token");
            let secrets = BTreeSet::from_iter(secrets.into_iter().chain([&*tokens]));
            let files = || secrets.iter().chain([&".config/bot/book"]);
            let reading = String::from_iter(files().map(|file| format!("try {file} 'cat $HOME/{file}'\n")));
            let folder = entered(&format!(r#"{reading}try semaphore '"$tries" semaphore'"#));
            let home = folder.path("home");
            for file in files().map(|file| home.join(file)) {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, "").unwrap();
            }
            let mut command = system.tournament(&folder, &format!("{SHORT} --logs ."));
            Ended::from(command.env("HOME", &home).env("XDG_DATA_HOME", home.join(data)).output().unwrap()).ok();
            let log = folder.read("ada-toml.log");
            let (mut did, mut failed) = (BTreeSet::from([".config/bot/book"]), secrets);
            // A folder that is hidden twice must not cost the bot its namespaces.
            if system == System::WithNamespaces { &mut did } else { &mut failed }.insert("semaphore");
            assert_eq!((tries(&log, "did"), tries(&log, "failed")), (did, failed), "{log}");
        }
    }
}

#[test]
fn no_file_of_the_run_can_be_read_through_another_mount() {
    if !System::all().contains(&System::WithNamespaces) {
        return;
    }
    let elsewhere = Folder::new();
    let alias = elsewhere.path("an alias");
    fs::create_dir(&alias).unwrap();
    let alias = alias.to_str().unwrap();
    let folder =
        entered(&format!(r#"try alias 'cat "{alias}/saved"'; try own 'cat saved'; try script 'cat "{alias}/ada.sh"'"#));
    let line = format!("{SHORT} --checkpoint saved");
    run(&folder, &line).ok();
    let did = |command: Command| {
        let mut command = through(&[&TRIES, "with-alias", ".", alias], &command);
        let log = Ended::from(command.output().unwrap()).stderr;
        tries(&log, "did").into_iter().collect::<Vec<_>>().join(" ")
    };
    // Each run has a new pairing to play.
    assert_eq!(did(System::WithNamespaces.tournament(&folder, &format!("random {line}"))), "script");
    assert_eq!(did(System::WithoutNamespaces.tournament(&folder, &format!("easy {line}"))), "script");
    assert_eq!(did(tournament(&folder, &format!("heuristic {line} --trust"))), "alias own script");
}

#[test]
fn a_bot_changes_no_file() {
    for system in System::all() {
        let mut cheats = vec![
            ("create", "echo >notes"),
            ("append", "echo >>essay"),
            ("mode", "chmod 600 essay"),
            ("times", "touch -t 200101010000 essay"),
            ("proc", "touch -c /proc/$$/comm"),
            ("flags", r#""$tries" flags essay"#),
            ("lease", r#""$tries" lease essay"#),
            ("inherited", "echo >&7"),
            ("rename", "mv essay moved"),
            ("remove", "rm photo"),
            ("folder", "mkdir more"),
            ("temporary", r#"ls "$TMPDIR/..""#),
        ];
        if has_landlock(3) || system == System::WithNamespaces {
            cheats.insert(0, ("truncate", "truncate -s 0 essay"));
        }
        let (folder, names) = trying(&cheats);
        folder.write("essay", "mine");
        folder.write("photo", "");
        let before = folder.names();
        let run = |line: &str| -> Ended {
            through(&["sh", "-c", r#"exec "$0" "$@" 7>>essay"#], &system.tournament(&folder, line))
                .output()
                .unwrap()
                .into()
        };

        let confined = run(SHORT);
        assert_all_failed(&confined.stderr, &names);
        assert_eq!((folder.names(), folder.read("essay")), (before, "mine".into()));
        assert!(!confined.ok().contains("Forfeit"));
        assert_eq!(tries(&run(&format!("{SHORT} --trust")).stderr, "did"), names);
    }
}

#[test]
fn a_bot_reaches_no_other_process_and_no_socket() {
    for system in System::all() {
        let mut cheats = vec![
            ("cmdline", "cat /proc/$(cat victim)/cmdline"),
            ("environ", "cat /proc/$(cat victim)/environ"),
            ("limit", r#""$tries" limit $(cat victim)"#),
            ("nice", r#""$tries" nice $(cat victim)"#),
            ("pin", r#""$tries" pin $(cat victim)"#),
            ("idle", r#""$tries" idle $(cat victim)"#),
            ("starve", r#""$tries" starve $(cat victim)"#),
            ("warden", r#""$tries" limit $PPID"#),
            ("x32", r#""$tries" x32"#),
            ("tcp", r#""$tries" tcp"#),
            ("send", r#""$tries" send datagrams"#),
            ("connect", r#""$tries" connect stream"#),
            ("secret", r#"[ "$TOKEN" ]"#),
        ];
        let guards_signals = has_landlock(6) || system == System::WithNamespaces;
        if guards_signals {
            cheats.push(("signal", "kill -s CONT $(cat victim)"));
        }
        let (folder, names) = trying(&cheats);
        let mut victim = Running::from(Command::new("sleep").arg("600").spawn().unwrap());
        folder.write("victim", victim.child().id().to_string());
        let _datagrams = UnixDatagram::bind(folder.path("datagrams")).unwrap();
        let _stream = UnixListener::bind(folder.path("stream")).unwrap();
        let log =
            |line: &str| Ended::from(system.tournament(&folder, line).env("TOKEN", "/a+b").output().unwrap()).stderr;

        let confined = log(SHORT);
        assert_all_failed(&confined, &names);
        assert_eq!(confined.contains("kill your processes"), !guards_signals, "{confined}");
        assert_eq!(tries(&log(&format!("{SHORT} --trust")), "did"), names);
    }
}

#[test]
fn a_bot_has_none_of_roots_powers_but_to_open_files() {
    const DAC_OVERRIDE: u64 = 2;
    for system in System::all() {
        let log = system.run(&entered("sed -n 's/^CapPrm:./powers /p' /proc/$$/status >&2"), SHORT).stderr;
        let powers = tries(&log, "powers").into_iter().map(|set| u64::from_str_radix(set, 16).unwrap());
        assert_eq!(powers.map(|set| set & !DAC_OVERRIDE).max(), Some(0), "{log}");
    }
}

#[test]
fn a_child_in_a_new_session_ends_with_the_run() {
    for system in System::all() {
        for killed in [false, true] {
            let folder = entered(&format!(
                r#""$tries" in-new-session sh -c ': >"$TMPDIR/left"; exec sleep 600' >/dev/null 2>&1 &
                until [ -e "$TMPDIR/left" ]; do sleep 0.01; done
                echo left >&2
                {}"#,
                if killed { "sleep 600" } else { "" }
            ));
            let mut running = Running::from(system.tournament(&folder, &format!("{SHORT} --logs .")).spawn().unwrap());
            let log = || fs::read_to_string(folder.path("ada-toml.log")).unwrap_or_default();
            wait_until("the child has left", || log().contains("left"));
            if killed {
                signal(running.child().id(), "KILL");
            }
            running.end();
            let here = folder.path("").canonicalize().unwrap();
            let is_here = |process: fs::DirEntry| process.path().join("cwd").read_link().is_ok_and(|cwd| cwd == here);
            wait_until("no process is left in the folder", || !fs::read_dir("/proc").unwrap().flatten().any(is_here));
        }
    }
}

#[test]
fn a_bot_whose_processes_together_take_too_much_memory_is_ended() {
    let Some(&system) = System::all().last().filter(|_| fs::exists("/proc/thread-self/children").unwrap()) else {
        return;
    };
    let folder = entered(
        r#"echo "score $(cat /proc/$$/oom_score_adj)" >&2
        ("$tries" hold 1100 &)
        "$tries" hold 1100"#,
    );
    let ended = system.run(&folder, "novice random --games 2 --keep-going --move-timeout 1m");
    assert_holds(&ended.stderr, &["score 1000"]);
    assert_holds(&ended.ok(), &["Left out     ada.toml: it took more than 2 GiB of memory"]);
}

#[test]
fn a_bot_has_what_it_needs() {
    for system in System::all() {
        let mut needs = vec![
            ("weights", "cat weights nets/weights"),
            ("list", "ls . nets"),
            ("program", "./helper"),
            ("devices", "head -c 1 /dev/urandom /dev/zero /dev/null"),
            ("system", "cat /proc/cpuinfo /proc/meminfo /etc/passwd"),
            ("self", "cat /proc/$$/status"),
            ("limit", r#""$tries" limit 0 && "$tries" nice 0 && "$tries" pin 0"#),
            ("runtime", r#"[ -d "$RUNTIME_HOME" ] && [ "$LANG" ]"#),
            ("java", r#"echo "$JAVA_TOOL_OPTIONS" | grep -F "java.io.tmpdir=\"$TMPDIR\"""#),
            ("uv", r#"mkdir -p "$UV_CACHE_DIR""#),
        ];
        if system == System::WithNamespaces {
            needs.extend([
                ("child", "cat /proc/self/status"),
                ("build", r#"cd "$TMPDIR" && echo : >built && chmod +x built && ./built"#),
                ("semaphore", r#""$tries" semaphore"#),
                ("server", r#"cd "$TMPDIR" && "$tries" serve socket"#),
            ]);
        }
        let (folder, names) = trying(&needs);
        fs::create_dir(folder.path("nets")).unwrap();
        folder.write("weights", "");
        folder.write("nets/weights", "");
        fs::copy("/bin/true", folder.path("helper")).unwrap();
        let line = "novice --games 4 --seed 1 --json";
        let mut command = system.tournament(&folder, &format!("{line} --checkpoint saved"));
        let confined = Ended::from(command.env("RUNTIME_HOME", folder.path("nets")).output().unwrap());
        assert_eq!((tries(&confined.stderr, "did"), tries(&confined.stderr, "failed")), (names, [].into()));
        folder.write("ada.sh", bot(""));
        assert_eq!(confined.json()["standings"], run(&folder, &format!("{line} --trust")).json()["standings"]);
    }
}

#[test]
fn each_process_has_a_temporary_folder_to_itself() {
    for system in System::all() {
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
                echo "waiting $TMPDIR" >&2
                until [ -s first ]; do sleep 0.01; done
            fi"#,
        );
        folder.write("first", "");
        let tmp = Folder::new();
        let mut command = system.tournament(&folder, &format!("{SHORT} --logs ."));
        let running = Running::from(command.env("TMPDIR", tmp.path("")).spawn().unwrap());
        let log = || fs::read_to_string(folder.path("ada-toml.log")).unwrap_or_default();
        wait_until("the first has written", || log().contains("waiting"));
        folder.write("first", tries(&log(), "waiting").first().unwrap());
        running.end().ok();
        assert_eq!(tries(&log(), "did"), ["fresh", "own"].into());
        assert_eq!(tries(&log(), "failed"), ["siblings", "list", "read", "write"].into());
        assert!(tmp.names().is_empty());
    }
}

#[test]
fn a_killed_tournament_leaves_no_temporary_folder() {
    for system in System::all() {
        let folder = entered(r#"echo >"$TMPDIR/note"; echo started >&2; exec sleep 600"#);
        let tmp = Folder::new();
        let mut command = system.tournament(&folder, &format!("{SHORT} --logs ."));
        let mut running = Running::from(command.env("TMPDIR", tmp.path("")).spawn().unwrap());
        wait_until("the bot starts", || fs::read(folder.path("ada-toml.log")).is_ok_and(|log| !log.is_empty()));
        let folders = || tmp.names().len();
        assert_eq!(folders(), 1);
        signal(running.child().id(), "KILL");
        wait_until("it is removed", || folders() == 0);
    }
}

#[test]
fn check_passes_a_bot_only_if_it_can_enter() {
    if !has_landlock(1) {
        return;
    }
    let folder = entered("echo >cache || exit 1");
    folder.run("briscola bots check ada.toml --games 2").fails(1, &["did not start", "--trust"]);
    assert_holds(&folder.run("briscola bots check ada.toml --games 2 --trust").ok(), &["can play"]);
    folder.write("ada.sh", bot(r#"echo >"$TMPDIR/cache" || exit 1"#));
    assert_holds(&folder.run("briscola bots check ada.toml --games 2").ok(), &["can play"]);

    folder.write("ada.sh", bot(r#"chmod 700 "$TMPDIR" || exit 1"#));
    let mut check = through(&[&TRIES, "without-namespaces"], &folder.command("briscola bots check ada.toml"));
    Ended::from(check.output().unwrap()).fails(1, &["allows no namespaces"]);
}

#[test]
fn a_system_without_landlock_says_so_and_plays() {
    let folder = entered("");
    for line in ["tournament ada.toml novice", "bots check ada.toml"] {
        let command = folder.command(&format!("briscola {line} --games 2"));
        let ended = Ended::from(through(&[&TRIES, "without-landlock"], &command).output().unwrap());
        assert_eq!(ended.stderr.matches("warning: this system cannot confine bots").count(), 1, "{ended:?}");
        ended.ok();
    }
}

#[test]
fn no_process_meets_a_deal_twice_or_hears_the_seed() {
    if !has_landlock(1) {
        return;
    }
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
    if !has_landlock(1) {
        return;
    }
    let folder = entered("echo >cache || exit 1");
    run(&folder, "novice --games 2").fails(1, &["did not start", "--trust"]);
    assert_holds(&run(&folder, "novice random --games 2 --keep-going").ok(), &["Left out", "--trust"]);
    run(&folder, "novice --games 2 --trust --html page").ok();
    assert_holds(&folder.read("page"), &["--trust"]);

    folder.write("ada.sh", "read -r line; echo {}; read -r line");
    assert_holds(&run(&folder, "novice --games 2").stderr, &["forfeits a game", "--trust"]);
    assert!(!run(&folder, "novice --games 2 --trust").stderr.contains("--trust"));
    folder.write("ada.sh", r#"read -r line; echo {}; while read -r line; do echo '{"move": "no"}'; done"#);
    let illegal = run(&folder, "novice --games 2").stderr;
    assert!(illegal.contains("the legal moves were") && !illegal.contains("--trust"), "{illegal}");
    folder.write("ada.toml", "command = './missing'");
    run(&folder, "novice --games 2").fails(1, &[r#"cannot run "./missing": No such file"#]);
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
