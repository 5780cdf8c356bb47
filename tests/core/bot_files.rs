//! Bot files: what they mean, how they may be saved, and how they are refused.

use std::fs;

use mazzo::ai::{Entrant, HasBots, Kind, Param, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use tempfile::TempDir;

const BASE: &str = include_str!("../fixtures/bot-v1-base.toml");
const COMMAND: &str = include_str!("../fixtures/bot-v1-command.toml");

struct Files(TempDir);

impl Files {
    fn new() -> Files {
        Files(TempDir::new().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Files {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn load(&self, spec: &str) -> Result<Entrant<Cactus>, String> {
        let folder = format!("{}{}", self.0.path().display(), std::path::MAIN_SEPARATOR);
        Roster::default().resolve(&format!("{folder}{spec}")).map_err(|error| error.to_string().replace(&folder, ""))
    }
}

fn load(contents: impl AsRef<[u8]>) -> Result<Entrant<Cactus>, String> {
    Files::new().with("a.toml", contents).load("a.toml")
}

fn named(spec: &str) -> Entrant<Cactus> {
    Roster::default().resolve(spec).unwrap()
}

#[test]
fn a_file_sets_the_parameters_of_its_base() {
    let bot = load(BASE).unwrap();
    assert_eq!((bot.name(), bot.about()), ("Zoë's patient bot", "Waits for a clear lead"));
    assert_eq!(bot.params(), named("heuristic:call_lead=3,impatience=0.05").params());
}

#[test]
fn a_command_declares_its_parameters() {
    let declared = Param::new("call_below", 6.0, 0.0..=20.0, "It calls on fewer points than this");
    assert_eq!(load(COMMAND).unwrap().params().iter().collect::<Vec<_>>(), [(&declared, 6.0)]);
}

#[test]
fn settings_follow_a_file_as_they_follow_a_name() {
    let files = Files::new().with("a.TOML", BASE).with("b.toml", COMMAND);
    let bot = files.load("a.TOML:call_lead=5").unwrap();
    assert_eq!(bot.name(), "Zoë's patient bot:call_lead=5");
    assert_eq!((bot.params()["call_lead"], bot.params()["impatience"]), (5.0, 0.05));
    assert_eq!(files.load("b.toml:call_below=21").unwrap_err(), "bot b.toml: call_below must be from 0 to 20, not 21");
}

#[cfg(unix)]
#[test]
fn a_path_may_hold_a_colon() {
    let files = Files::new().with("12:30/a.toml", BASE);
    assert_eq!(files.load("12:30/a.toml").unwrap().params()["call_lead"], 3.0);
    assert_eq!(files.load("12:30/a.toml:call_lead=4").unwrap().params()["call_lead"], 4.0);
}

#[test]
fn files_load_alike_however_they_are_saved() {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{BASE}").encode_utf16().flat_map(order).collect();
    let texts = [
        format!("\u{feff}{BASE}"),
        BASE.replace('\n', "\r\n"),
        BASE.replace('\n', "\r"),
        BASE.replace("3.0", "3").replace("format = 1", "format = 1.0"),
        BASE.replace("3.0", "+3_0e-1").replace("format = 1", "").replace("cactus", "Cactus"),
    ];
    let clean = load(BASE).unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        let bot = load(&bytes).unwrap();
        assert_eq!((bot.name(), bot.params()), (clean.name(), clean.params()));
    }
}

#[test]
fn a_base_is_found_from_the_file_that_names_it() {
    let files = Files::new()
        .with("a.toml", "base = 'more/b.toml:impatience=1'\nparams.call_lead = 2")
        .with("more/b.toml", "base = 'c.toml'\nparams = { call_lead = 9, gift_fear = 0 }")
        .with("more/c.toml", "base = 'easy'");
    assert_eq!(files.load("a.toml").unwrap().params(), named("easy:impatience=1,call_lead=2,gift_fear=0").params());
}

#[test]
fn bases_neither_circle_nor_go_on_for_ever() {
    let files = Files::new().with("a.toml", "\nbase = 'more/b.toml'").with("more/b.toml", "base = '../a.toml'");
    assert_eq!(
        files.load("a.toml").unwrap_err(),
        "a.toml, line 2: more/b.toml, line 1: more/../a.toml is its own base"
    );

    let link = |files: Files, n| files.with(&format!("{n}.toml"), format!("base = '{}.toml'", n - 1));
    let files = (2..=17).fold(files.with("1.toml", BASE), link);
    assert_eq!(files.load("16.toml").unwrap().params()["call_lead"], 3.0);
    assert!(files.load("17.toml").unwrap_err().ends_with("at most 16 files"));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (file, right, wrong, line, cause) in [
        (BASE, "format = 1", "format = 2\nnew = 1", 1, "reads format 1, not 2"),
        (BASE, "cactus", "briscola", 2, "this bot plays briscola, not cactus"),
        (BASE, "Zoë", "\\u001b", 3, "printable characters"),
        (BASE, "about", "abuot", 4, "unknown field `abuot`, expected one of `format`, `game`, `name`, `about`"),
        (BASE, "heuristic", "heuristc", 5, "the nearest is \"heuristic\""),
        (BASE, "heuristic", "gone.toml", 5, "cannot read gone.toml"),
        (BASE, "\"heuristic\"", "7", 5, "integer `7`, expected a string"),
        (BASE, "\n\n", "\ncommand = 'x'\n", 6, "a file with a base has no command"),
        (BASE, "call_lead", "cal_lead", 8, "the nearest is \"call_lead\""),
        (BASE, "3.0", "41", 8, "call_lead must be from -20 to 40, not 41"),
        (BASE, "3.0", "'3'", 8, "string \"3\", expected a number"),
        (BASE, "3.0", "nan", 8, "call_lead must be from -20 to 40, not NaN"),
        (BASE, " 3.0", "\u{a0}3.0", 8, r"at \u{a0}3.0"),
        (BASE, "\"heuristic\"", "“heuristic”", 5, "at “heuristic”"),
        (BASE, "0.05", "0,05", 9, "expected"),
        (BASE, "impatience", "call_lead", 9, "duplicate key"),
        (COMMAND, "python3 bot.py", " ", 4, "command is empty"),
        (COMMAND, "bot.py", "'bot.py", 4, "missing closing quote"),
        (COMMAND, "py\"\n", "py\"\nfolder = 'gone'", 5, "there is no folder"),
        (COMMAND, "call_below", "'a,b'", 6, "letters, digits"),
        (COMMAND, "min = 0.0", "", 6, "missing field `min`"),
        (COMMAND, "[params.call_below]", "[params]", 10, "with value, min and max"),
        (COMMAND, "6.0", "-1", 7, "call_below must be from 0 to 20, not -1"),
        (COMMAND, "min", "mni", 8, "unknown field `mni`, expected one of `value`, `min`"),
        (COMMAND, "20.0", "inf", 9, "must be finite"),
        (COMMAND, "20.0", "0", 9, "must be above its min"),
    ] {
        let error = load(file.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with(&format!("a.toml, line {line}: ")) && error.contains(cause), "{wrong}: {error}");
    }
}

#[test]
fn what_is_no_bot_file_is_refused() {
    assert!(load("").unwrap_err().contains("needs a base, a command or tips"));
    assert!(load(b"base = 'novice'\nname = 'Zo\xeb'").unwrap_err().contains("line 2: not UTF-8"));
    assert!(Files::new().with("a.toml/b", "").load("a.toml").unwrap_err().contains("not a file"));
    assert!(Files::new().with("bot.py", "").load("bot.py").unwrap_err().contains("exec:COMMAND"));

    let padded = |size: usize| BASE.to_owned() + &"#".repeat(size - BASE.len());
    assert!(load(padded(65_536)).is_ok());
    assert!(load(padded(65_537)).unwrap_err().contains("limit of 65,536 bytes"));
}

#[test]
fn every_file_of_a_game_is_shipped_unless_it_needs_a_script() {
    fn check<G: HasBots>() {
        let roster = Roster::<G>::default();
        let paths = fs::read_dir(format!("bots/{}", G::NAME)).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "toml"));
        let paths: Vec<_> = paths.filter(|path| !path.with_extension("py").exists()).collect();
        assert_eq!(paths.len() + roster.kinds().len(), roster.names().count());
        for path in paths {
            let [by_name, by_path] = [path.file_stem().unwrap(), path.as_os_str()]
                .map(|spec| roster.resolve(spec.to_str().unwrap()).unwrap());
            assert_eq!((by_name.params(), by_name.about()), (by_path.params(), by_path.about()));
        }
    }
    check::<Briscola>();
    check::<Cactus>();
}

#[test]
fn a_registered_kind_takes_the_place_of_a_shipped_file() {
    let roster = Roster::default().with(Kind::new("hard", "Mine", &[], |_| named("novice").bot().unwrap()));
    assert_eq!(roster.resolve("hard").unwrap().about(), "Mine");
    assert_eq!(roster.names().filter(|&name| name == "hard").count(), 1);
}
