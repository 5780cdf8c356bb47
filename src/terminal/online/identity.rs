//! Who this terminal is on a server. Each open terminal locks a numbered file, so that each is another player.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use engine::files::{self, cannot};
use engine::support::text::hex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Address;
use crate::players::{clean_name, data_folder};

const VERSION: u32 = 1;
const MAX_PLAYERS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    version: u32,
    pub token: Option<String>,
    pub nickname: String,
    /// Whether it had a seat when last heard of.
    pub seated: bool,
}

pub struct Identity {
    player: Player,
    path: PathBuf,
    _lock: File,
}

impl Identity {
    /// Takes a player that no other terminal is using: by preference one of this name, then one with a seat.
    pub fn claim(server: &Address, name: Option<&str>, usual_name: &str) -> Result<Identity> {
        let key = hex(&Sha256::digest(server.to_string())[..12]);
        let folder = data_folder()?.join("online").join(key);
        fs::create_dir_all(&folder).with_context(|| cannot("create", &folder))?;
        let is_named = |player: &Player| name == Some(&player.nickname);
        let mut free = Vec::new();
        for path in (1..=MAX_PLAYERS).map(|number| folder.join(format!("{number}.json"))) {
            if free.is_empty() || path.exists() {
                let in_anothers_seat = |player: &Player| player.seated && name.is_some() && !is_named(player);
                free.extend(Identity::lock(path)?.filter(|found| !in_anothers_seat(&found.player)));
            }
        }
        let best = free.into_iter().rev().max_by_key(|found| (is_named(&found.player), found.player.seated));
        let mut identity = best.with_context(|| format!("at most {MAX_PLAYERS} terminals can play on one server"))?;
        let nickname = clean_name(name.unwrap_or(&identity.player.nickname));
        identity.player.nickname = nickname.unwrap_or_else(|| usual_name.into());
        Ok(identity)
    }

    fn lock(path: PathBuf) -> Result<Option<Identity>> {
        let Some(lock) = files::try_lock(&path.with_extension("lock"))? else { return Ok(None) };
        Ok(Some(Identity { player: read(&path)?, path, _lock: lock }))
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Changes the player, on disk too.
    pub fn update(&mut self, change: impl FnOnce(&mut Player)) -> Result<()> {
        let before = self.player.clone();
        change(&mut self.player);
        if self.player == before {
            return Ok(());
        }
        files::write_secret(&self.path, (serde_json::to_string(&self.player)? + "\n").as_bytes())
    }
}

fn read(path: &Path) -> Result<Player> {
    let text = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Player { version: VERSION, ..Player::default() });
        }
        text => text.with_context(|| cannot("read", path))?,
    };
    let Ok(player) = serde_json::from_slice::<Player>(&text) else {
        bail!("{} is damaged; remove it to start as a new player", path.display());
    };
    ensure!(player.version == VERSION, "{} has version {}, and not {VERSION}", path.display(), player.version);
    Ok(player)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read() {
        let player = read(Path::new("tests/fixtures/player-v1.json")).unwrap();
        assert_eq!(player, Player { version: 1, token: Some("5f0c".into()), nickname: "Ada".into(), seated: true });
    }
}
