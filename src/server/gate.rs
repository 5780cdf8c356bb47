//! Counting connections or analyses, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use engine::support::threads::lock;

/// What is counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Count {
    All,
    From(IpAddr),
}

#[derive(Clone, Default)]
pub struct Gate(Arc<Mutex<HashMap<Count, u32>>>);

/// A place in a count, given back when dropped.
pub struct Pass(Gate, Count);

impl Gate {
    pub fn admit(&self, count: Count, most: u32) -> Option<Pass> {
        let mut counts = lock(&self.0);
        let present = counts.entry(count).or_default();
        if *present >= most {
            return None;
        }
        *present += 1;
        Some(Pass(self.clone(), count))
    }

    pub fn connections(&self) -> u32 {
        lock(&self.0).get(&Count::All).copied().unwrap_or_default()
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = lock(&self.0.0);
        if let Some(present @ 2..) = counts.remove(&self.1) {
            counts.insert(self.1, present - 1);
        }
    }
}

/// The address that limits apply to. One IPv6 household has a whole /64.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
