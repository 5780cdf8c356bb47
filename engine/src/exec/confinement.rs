//! Keeping a stranger's program away from the deals. It is started through a *launcher*: a second copy of this program,
//! which gives up its rights and then becomes the bot. Only the bot's own process can name its folder in `/proc` before
//! the rights are fixed, and so keep it while losing that of every other process.

use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::cards::fresh_seed;

/// The first argument of a launcher. Then come the files to hide, `--`, and the bot's command.
pub(super) const LAUNCH: &str = "--launch-confined-bot";
/// The key under which a launcher answers the greeting, if it cannot become the bot.
pub(super) const CANNOT_LAUNCH: &str = "cannot_launch";
/// How the names of drafts, locks and the bots' temporary folders begin, whichever run they belong to.
pub const HIDDEN_PREFIX: &str = ".mazzo-";

/// How much of the confinement a system enforces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enforced {
    Nothing,
    Reading,
    Everything,
}

impl Enforced {
    #[cfg(target_os = "linux")]
    pub fn here() -> Enforced {
        use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict().handle_access(AccessFs::Truncate).and_then(Ruleset::create).is_ok() {
            Enforced::Everything
        } else if strict().handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok() {
            Enforced::Reading
        } else {
            Enforced::Nothing
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn here() -> Enforced {
        Enforced::Nothing
    }
}

/// What the confined programs of one run have in common.
pub struct Confinement {
    hidden: Vec<PathBuf>,
    /// It holds the temporary folder of each process.
    folder: PathBuf,
    /// A shell that waits on a pipe from here and then removes `folder`, however this process ends.
    sweeper: Child,
}

impl Confinement {
    /// The `hidden` files need not exist yet, and their paths hold no links. Any file that standard output or error
    /// goes to is hidden as well. The bots were made from the `sources`.
    pub fn new(mut hidden: Vec<PathBuf>, sources: &[&Path]) -> io::Result<Confinement> {
        hidden.extend(["/dev/stdout", "/dev/stderr"].into_iter().flat_map(fs::canonicalize));
        let folder = new_folder(&temporary_root(sources)?)?;
        let mut sweeper = Command::new("/bin/sh");
        sweeper.args(["-c", r#"trap '' HUP INT TERM; read -r _; chmod -R u+rwx "$0"; rm -rf "$0""#]).arg(&folder);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut sweeper, 0);
        let sweeper = sweeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Confinement { hidden, folder, sweeper })
    }

    /// The command that launches `program`, and the one folder in which it can write.
    pub(super) fn launcher(&self, program: &Path) -> io::Result<(Command, Scratch)> {
        let scratch = Scratch(new_folder(&self.folder)?);
        let mut launcher = Command::new("/proc/self/exe");
        launcher.arg(LAUNCH).args(&self.hidden).arg("--").arg(program).env("TMPDIR", &scratch.0);
        Ok((launcher, scratch))
    }
}

impl Drop for Confinement {
    fn drop(&mut self) {
        // This closes the pipe.
        let _ = self.sweeper.wait();
    }
}

/// The temporary folder of one process.
pub(super) struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        // The sweeper gets whatever is left.
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A bot can list all that lies beneath its own folder, so the temporary folders must lie elsewhere.
fn temporary_root(sources: &[&Path]) -> io::Result<PathBuf> {
    let usual = env::temp_dir().canonicalize()?;
    let folders = sources.iter().flat_map(fs::canonicalize).map(|source| source.with_file_name(""));
    if folders.chain(env::current_dir()).any(|folder| usual.starts_with(folder)) {
        fs::canonicalize("/var/tmp")
    } else {
        Ok(usual)
    }
}

/// Makes a folder whose name nobody can guess, and that only its owner can open.
fn new_folder(parent: &Path) -> io::Result<PathBuf> {
    let folder = parent.join(format!("{HIDDEN_PREFIX}{:x}", fresh_seed()));
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(&folder)?;
    Ok(folder)
}
