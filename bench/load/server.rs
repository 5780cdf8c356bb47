//! The server under test, and what it uses.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::client::between;

/// The unit of the CPU times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;
const DATABASE: &str = "server.db";

pub struct Server {
    process: Child,
    pub port: u16,
    folder: TempDir,
}

impl Server {
    pub fn with_usual_limits(program: &Path) -> Result<Server> {
        Server::start(program, &[])
    }

    /// A server that lets one address do anything, at any pace.
    pub fn without_limits(program: &Path) -> Result<Server> {
        Server::start(program, &["--max-connections", "--max-per-address", "--max-tables", "--max-rate"])
    }

    fn start(program: &Path, lifted: &[&str]) -> Result<Server> {
        // The system's temporary folder may be in memory, which would flatter the storage.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut command = Command::new(program);
        command.args(["--port", "0", "--log-level", "warn", "--db"]).arg(folder.path().join(DATABASE));
        for limit in lifted {
            command.args([limit, "100000"]);
        }
        let process = command.stdout(Stdio::piped()).spawn();
        let process = process.with_context(|| format!("cannot start {}", program.display()))?;
        let mut server = Server { process, port: 0, folder };
        let mut line = String::new();
        BufReader::new(server.process.stdout.as_mut().context("the server has no output")?).read_line(&mut line)?;
        server.port = line.trim().rsplit_once(':').context("the server did not start")?.1.parse()?;
        Ok(server)
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join(DATABASE)
    }

    /// User and system time, over all threads.
    pub fn cpu_seconds(&self) -> Result<f64> {
        let ticks = self.read("stat")?.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(ticks / TICKS_A_SECOND)
    }

    pub fn memory_kib(&self) -> Result<f64> {
        Ok(between(&self.read("status")?, "VmRSS:", 'k').context("the server has stopped")?.trim().parse()?)
    }

    fn read(&self, file: &str) -> Result<String> {
        let path = format!("/proc/{}/{file}", self.process.id());
        fs::read_to_string(&path).with_context(|| format!("cannot read {path}; this benchmark needs Linux"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
