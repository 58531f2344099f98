//! A throwaway Postgres from `scripts/with-postgres`, which removes it when this is dropped or the process ends.

use std::{
    io::{self, BufRead, BufReader},
    process::{Child, Command, Stdio},
};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/with-postgres");
/// What the script sets for its command.
const EXPORTED: [&str; 3] = ["TEST_DATABASE_URL", "PATH", "LD_LIBRARY_PATH"];

pub struct Cluster {
    pub url: String,
    /// The variables under which its programs run.
    pub vars: Vec<(&'static str, String)>,
    script: Child,
}

impl Cluster {
    /// It installs nothing, and ignores `TEST_DATABASE_URL`.
    pub fn start(options: &[&str]) -> io::Result<Self> {
        let echoes = EXPORTED.map(|name| format!("echo \"${name}\"; ")).concat();
        let mut script = Command::new(SCRIPT)
            .args(options)
            .args(["--no-install", "sh", "-c", &format!("{echoes} read -r until_closed")])
            .env_remove("TEST_DATABASE_URL")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let lines = BufReader::new(script.stdout.take().expect("a pipe")).lines().map_while(Result::ok);
        let vars: Vec<_> = EXPORTED.into_iter().zip(lines).collect();
        match vars.first() {
            Some((_, url)) => Ok(Self { url: url.clone(), vars, script }),
            None => Err(io::Error::other(String::from_utf8_lossy(&script.wait_with_output()?.stderr).trim())),
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Waiting closes the script's input, which ends it.
        self.script.wait().ok();
    }
}
