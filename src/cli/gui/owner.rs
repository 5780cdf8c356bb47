//! Whose games `gui` holds. The owner is whoever can read this file, in any browser and at any port.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use engine::files::{self, cannot};
use serde::{Deserialize, Serialize};

use crate::server::{OwnerKey, is_token, secret};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Owner {
    version: u32,
    /// The owner's token.
    key: String,
    /// The port to which the server returns whenever that is free.
    pub port: u16,
}

impl Owner {
    pub fn key(&self, folder: &Path) -> OwnerKey {
        OwnerKey { token: self.key.clone(), passes: folder.join("gui.passes") }
    }

    /// Reads the file, or makes it with a new key and this port.
    pub fn read_or_make(path: &Path, port: u16) -> Result<Owner> {
        let text = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let owner = Owner { version: VERSION, key: secret(), port };
                files::write_secret(path, (serde_json::to_string(&owner)? + "\n").as_bytes())?;
                return Ok(owner);
            }
            text => text.with_context(|| cannot("read", path))?,
        };
        let owner = serde_json::from_slice::<Owner>(&text).ok().filter(|owner| is_token(&owner.key));
        let owner = owner.with_context(|| format!("{} is damaged; remove it, which loses no game", path.display()))?;
        ensure!(owner.version == VERSION, "{} has version {}, and not {VERSION}", path.display(), owner.version);
        Ok(owner)
    }
}
