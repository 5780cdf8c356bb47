//! Finds the shipped bots. `bots` here is a link to the repository's folder, which `cargo package` copies in, and which
//! Git on Windows checks out as a plain file.

use std::path::Path;

fn main() {
    let bots = if Path::new("bots").is_dir() { "bots" } else { "../bots" };
    println!("cargo::rustc-env=SHIPPED_BOTS={}/{bots}", std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
    println!("cargo::rerun-if-changed=build.rs");
}
