//! A network as a file: a line of JSON, and then its values as little-endian 32-bit floats.
//!
//! The line is like `{"format": 1, "game": "cactus", "encoding": 1, "layers": [192, 64, 64]}`. Each hidden layer has a row
//! of weights for each of its inputs, and then a row of biases. The output layer comes last, with a row for each output.
//!
//! A file is refused if it is truncated, is for the other game, has a later version, holds a value that is not finite, or
//! is over 128 MiB.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Encode, Network, Shape};
use crate::support::text::{grouped, hex};

const FORMAT: u32 = 1;
const MAX_HEADER_BYTES: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    game: String,
    encoding: u32,
    layers: Vec<usize>,
}

/// A network that is known to fit a game.
#[derive(Clone)]
pub struct Weights {
    pub network: Arc<Network>,
    /// The SHA-256 of the file, in hexadecimal.
    pub hash: Arc<str>,
    /// The file, if it is on disk.
    pub path: Option<PathBuf>,
}

impl Weights {
    /// Above the largest network that the limits on layers allow.
    pub(crate) const MAX_BYTES: u64 = 128 << 20;

    /// The weights that a file of this network would load as.
    ///
    /// # Errors
    ///
    /// If a value is not finite.
    pub fn of<G: Encode>(network: &Network) -> Result<Weights, String> {
        Weights::from_bytes::<G>(&Weights::to_bytes::<G>(network))
    }

    pub fn to_bytes<G: Encode>(network: &Network) -> Vec<u8> {
        Weights::write(Shape::of::<G>(), network)
    }

    pub fn write(shape: Shape, network: &Network) -> Vec<u8> {
        let header =
            Header { format: FORMAT, game: shape.game.into(), encoding: shape.encoding, layers: network.widths() };
        let mut bytes = serde_json::to_vec(&header).expect("a header is plain JSON");
        bytes.push(b'\n');
        bytes.extend(network.values().iter().flat_map(|value| value.to_le_bytes()));
        bytes
    }

    /// # Errors
    ///
    /// With the cause, if these are not whole and finite weights for this game.
    pub fn from_bytes<G: Encode>(bytes: &[u8]) -> Result<Weights, String> {
        Weights::read(Shape::of::<G>(), bytes)
    }

    pub fn read(shape: Shape, bytes: &[u8]) -> Result<Weights, String> {
        const FOREIGN: &str = "it is not a file of weights";
        let end = bytes.iter().take(MAX_HEADER_BYTES).position(|&byte| byte == b'\n').ok_or(FOREIGN)?;
        let header: serde_json::Value = serde_json::from_slice(&bytes[..end]).map_err(|_| FOREIGN)?;
        if let Some(format) = header["format"].as_u64().filter(|&format| format != u64::from(FORMAT)) {
            return Err(format!("it has format {format}, and this version of mazzo reads format {FORMAT}"));
        }
        let Header { game, encoding, layers, .. } = serde_json::from_value(header).map_err(|_| FOREIGN)?;
        if game != shape.game {
            return Err(format!("its network plays {game}, not {}", shape.game));
        }
        if encoding != shape.encoding {
            return Err(format!(
                "it has encoding {encoding}, and this version of mazzo has encoding {}",
                shape.encoding
            ));
        }
        let found = bytes.len();
        let due = end + 1 + 4 * Network::size(shape, &layers)?;
        if found != due {
            let fault = if found < due { "truncated" } else { "too long" };
            return Err(format!("it is {fault}: {} bytes in place of {}", grouped(found as u64), grouped(due as u64)));
        }
        let mut network = Network::shaped(shape, &layers)?;
        network.update(|values| {
            values
                .iter_mut()
                .zip(bytes[end + 1..].as_chunks().0)
                .for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes));
        });
        if let Some(at) = network.values().iter().position(|value| !value.is_finite()) {
            return Err(format!("weight {at} is not finite"));
        }
        Ok(Weights { network: Arc::new(network), hash: hex(&Sha256::digest(bytes)).into(), path: None })
    }
}
