//! What shows that someone owns a private server: its key, or a pass that stands for the key once.

use std::fs;
use std::io;
use std::path::PathBuf;

use engine::support::text::hex;

use super::ids::{PlayerId, secret};

#[derive(Clone)]
pub struct OwnerKey {
    /// The owner's token.
    pub token: String,
    /// It has an empty file for each unused pass, so that any process of the owner can issue one.
    pub passes: PathBuf,
}

impl OwnerKey {
    /// For an address on a browser's command line, which every user of the machine can read.
    pub fn issue_pass(&self) -> io::Result<String> {
        let pass = secret();
        fs::create_dir_all(&self.passes)?;
        self.file_of(&pass).map(fs::File::create).transpose()?;
        Ok(pass)
    }

    pub fn void(&self, pass: &str) {
        let _ = self.file_of(pass).map(fs::remove_file);
    }

    pub fn void_all(&self) {
        let _ = fs::remove_dir_all(&self.passes);
    }

    pub(super) fn player(&self) -> Option<PlayerId> {
        PlayerId::of(&self.token)
    }

    /// Whether this is the owner's token, or an unused pass.
    pub(super) fn admits(&self, given: &str) -> bool {
        PlayerId::of(given) == self.player() || self.file_of(given).is_some_and(|file| file.exists())
    }

    fn file_of(&self, pass: &str) -> Option<PathBuf> {
        PlayerId::of(pass).map(|hash| self.passes.join(hex(&hash.to_bytes())))
    }
}
