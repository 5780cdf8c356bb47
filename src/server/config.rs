//! What an operator settles.

use std::net::IpAddr;
use std::path::PathBuf;

use super::{Limits, PublicUrl};

pub struct Config {
    pub host: String,
    pub port: u16,
    pub public_url: Option<PublicUrl>,
    pub db: PathBuf,
    pub trusted_proxies: Vec<IpAddr>,
    pub limits: Limits,
}
