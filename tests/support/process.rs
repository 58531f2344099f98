//! The real `farescout` command.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
};

/// It sees none of the real environment.
pub fn farescout() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farescout"));
    command.env_clear();
    command
}

pub(super) struct Server {
    pub url: String,
    pub child: Child,
    stderr_path: PathBuf,
}

impl Server {
    pub fn start(vars: &HashMap<String, String>, stderr_path: PathBuf) -> Self {
        let stderr = File::create(&stderr_path).unwrap();
        let child = farescout().arg("serve").envs(vars).stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
        let mut server = Self { url: String::new(), child, stderr_path };
        let mut greeting = String::new();
        let mut stdout = BufReader::new(server.child.stdout.take().unwrap());
        stdout.read_line(&mut greeting).unwrap();
        // A full pipe would stop the server.
        thread::spawn(move || io::copy(&mut stdout, &mut io::sink()));
        let url = greeting.split_whitespace().find_map(|word| word.strip_suffix("/mcp"));
        server.url = url.unwrap_or_else(|| panic!("the server did not start: {}", server.stderr())).into();
        server
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr_path).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
        fs::remove_file(&self.stderr_path).ok();
    }
}
