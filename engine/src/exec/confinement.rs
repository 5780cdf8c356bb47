//! Keeping a stranger's program away from the deals, from its opponents and from the organiser's files.

use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use super::environment;
use super::fault::Fault;
use super::kernel::Feature;
use super::launching::{Launch, MAX_MEMORY_GIB, OUT_OF_MEMORY};
use crate::cards::fresh_seed;
use crate::files::HIDDEN_PREFIX;

/// Where programs keep keys, passwords and tokens in a home. The rest of it may hold a bot's runtime or data.
const SECRETS: &[&str] = &[
    ".aws",
    ".azure",
    ".bash_history",
    ".cache/huggingface/token",
    ".cargo/credentials.toml",
    ".config/chromium",
    ".config/gcloud",
    ".config/gh",
    ".config/google-chrome",
    ".docker",
    ".git-credentials",
    ".gnupg",
    ".kube",
    ".local/share/keyrings",
    // Tokens stay here after `XDG_DATA_HOME` has moved the data folder.
    ".local/share/mazzo",
    ".mozilla",
    ".netrc",
    ".npmrc",
    ".password-store",
    ".pgpass",
    ".pypirc",
    ".ssh",
    ".thunderbird",
    ".zsh_history",
];

/// What the confined programs of one run have in common.
pub struct Confinement {
    hidden: Vec<PathBuf>,
    /// Whether each process gets namespaces of its own, which many systems allow only to root.
    isolated: bool,
    /// It holds the temporary folder of each process.
    folder: PathBuf,
    /// A shell that waits on a pipe from here and then removes `folder`, however this process ends.
    sweeper: Child,
    /// How a user can do without it, which is said with each fault.
    remedy: &'static str,
}

impl Confinement {
    /// Whether this system can confine a program at all.
    pub fn is_possible() -> bool {
        Feature::Landlock.is_here()
    }

    /// The `hidden` files need not exist yet, and their paths hold no links. Any file that standard output or error
    /// goes to is hidden as well, and so are the user's secrets. The bots were made from the `sources`.
    pub fn new(mut hidden: Vec<PathBuf>, sources: &[&Path], remedy: &'static str) -> io::Result<Confinement> {
        hidden.extend(["/dev/stdout", "/dev/stderr"].into_iter().flat_map(fs::canonicalize));
        let secrets = env::home_dir().into_iter().flat_map(|home| SECRETS.iter().map(move |path| home.join(path)));
        hidden.extend(secrets.flat_map(fs::canonicalize));
        let folder = new_folder(&temporary_root(sources)?)?;
        let mut sweeper = Command::new("/bin/sh");
        sweeper.args(["-c", r#"trap '' HUP INT TERM; read -r _; chmod -R u+rwx "$0"; rm -rf "$0""#]).arg(&folder);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut sweeper, 0);
        let sweeper = sweeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut confinement = Confinement { hidden, isolated: true, folder, sweeper, remedy };
        // Some systems grant the namespaces and then refuse every use of them, so only a whole launch can tell.
        let (mut trial, _scratch) = confinement.launcher(Path::new("/bin/sh"))?;
        confinement.isolated = trial.output()?.status.success();
        Ok(confinement)
    }

    /// What a bot can do on this system, though it could not on a newer one.
    pub fn gaps(&self) -> Vec<&'static str> {
        let guards = [
            (self.isolated || Feature::GuardedTruncation.is_here(), "empty your files"),
            (self.isolated || Feature::GuardedSignals.is_here(), "kill your processes"),
            (Feature::CallFilter.is_here(), "reach your sockets and hinder your processes"),
            (Feature::ListedChildren.is_here(), "take all the memory"),
        ];
        guards.into_iter().filter(|(held, _)| !held).map(|(_, gap)| gap).collect()
    }

    /// A fault in words, with what only the confinement knows about it.
    pub(super) fn explain(&self, fault: &Fault) -> String {
        let cause = match fault {
            // A program that writes something has not been stopped by its confinement.
            Fault::TooLong(_) | Fault::Surplus(_) | Fault::Garbled { .. } | Fault::Illegal { .. } => {
                return fault.to_string();
            }
            Fault::Ended(status) if status.code() == Some(OUT_OF_MEMORY) => {
                format!("it took more than {MAX_MEMORY_GIB} GiB of memory")
            }
            Fault::Ended(_) if !self.isolated => {
                format!("{fault}; this system allows no namespaces, so bots have no /dev/shm, chmod or Unix sockets")
            }
            _ => fault.to_string(),
        };
        format!("{cause} (it was confined; {})", self.remedy)
    }

    /// The command that launches `program`, and the one folder in which it can write.
    pub(super) fn launcher(&self, program: &Path) -> io::Result<(Command, Scratch)> {
        let scratch = Scratch(new_folder(&self.folder)?);
        let launch = Launch { isolated: self.isolated, hidden: self.hidden.clone(), words: vec![program.into()] };
        let mut launcher = launch.first_step();
        launcher.env_clear().envs(environment::inherited()).envs(environment::own(&scratch.0));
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
