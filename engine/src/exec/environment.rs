//! The environment of a confined bot. The organiser's may hold passwords, tokens or the seed.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::launching::MAX_MEMORY_GIB;

/// These name the user and the locale, or set a runtime up.
const INHERITED: &[&str] = &[
    "CLASSPATH",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "LOGNAME",
    "NODE_PATH",
    "OMP_NUM_THREADS",
    "PATH",
    "PERL5LIB",
    "PYENV_VERSION",
    "PYTHONHASHSEED",
    "PYTHONPATH",
    "PYTHONUNBUFFERED",
    "RUSTUP_TOOLCHAIN",
    "TZ",
    "USER",
];

/// The organiser's variables that a bot gets too. One that names a folder, such as `JAVA_HOME`, holds no secret.
pub(super) fn inherited() -> impl Iterator<Item = (OsString, OsString)> {
    let is_folder = |path: &Path| path.is_absolute() && path.is_dir();
    env::vars_os().filter(move |(name, value)| INHERITED.iter().any(|known| name == known) || is_folder(value.as_ref()))
}

/// The variables that keep a runtime within its temporary folder and its memory.
pub(super) fn own(scratch: &Path) -> [(&'static str, OsString); 3] {
    // Java ignores TMPDIR, and would let garbage fill a quarter of the machine's memory.
    let heap_mib = MAX_MEMORY_GIB * 1024 * 3 / 4;
    let java = format!("-Djava.io.tmpdir=\"{}\" -XX:-UsePerfData -Xmx{heap_mib}m", scratch.display());
    [("TMPDIR", scratch.into()), ("UV_CACHE_DIR", scratch.join("uv").into()), ("JAVA_TOOL_OPTIONS", java.into())]
}
