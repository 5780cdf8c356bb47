//! What an operator settles.

use std::net::IpAddr;
use std::path::PathBuf;

use ipnet::IpNet;

use super::{Limits, PublicUrl};

pub struct Config {
    pub host: String,
    pub port: u16,
    pub public_url: Option<PublicUrl>,
    pub db: PathBuf,
    pub trusted_proxies: Vec<IpNet>,
    pub limits: Limits,
}

impl Config {
    pub(super) fn is_trusted_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|range| range.contains(&address))
    }
}
