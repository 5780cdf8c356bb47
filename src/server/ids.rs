//! Tokens, and the names of tables and records. All come from the operating system's entropy.

use std::fmt;
use std::str::FromStr;

use engine::cards::os_key;
use engine::serde_as_text;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 128 random bits as 32 hexadecimal digits: a token, or a record's ID.
pub fn secret() -> String {
    format!("{:032x}", u128::from_le_bytes(os_key().as_chunks().0[0]))
}

pub fn is_token(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A player: the hash of its token, so that the database holds nothing that could take a seat.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerId([u64; 2]);

impl PlayerId {
    pub fn of(token: &str) -> Option<PlayerId> {
        is_token(token).then(|| PlayerId::from_bytes(Sha256::digest(token).as_chunks().0[0]))
    }

    pub fn from_bytes(bytes: [u8; 16]) -> PlayerId {
        let words = bytes.as_chunks().0;
        PlayerId([words[0], words[1]].map(u64::from_be_bytes))
    }

    pub fn to_bytes(self) -> Vec<u8> {
        self.0.map(u64::to_be_bytes).concat()
    }
}

/// A table's name, which is also the invitation to a private one: 50 bits in ten characters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code([u8; 10]);

impl Code {
    /// Without the letters that look like digits.
    const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    pub fn random() -> Code {
        Code(os_key().as_chunks().0[0].map(|byte| Code::ALPHABET[usize::from(byte % 32)]))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Code {
    type Err = &'static str;

    /// Reads a code as people copy it: in any case, with spaces or dashes, and with O for 0 or I for 1.
    fn from_str(text: &str) -> Result<Code, Self::Err> {
        let text = text.to_ascii_uppercase().replace([' ', '-'], "").replace('O', "0").replace(['I', 'L'], "1");
        let code = text.as_bytes().try_into().ok().filter(|_| text.bytes().all(|byte| Code::ALPHABET.contains(&byte)));
        code.map(Code).ok_or("a table's code is ten letters and digits")
    }
}

serde_as_text!(Code);
