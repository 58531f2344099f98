//! A real SMTP server on loopback, and the mail that it has taken.

use super::eventually;
use mail_parser::{Message, MessageParser};
use std::{
    fs,
    net::{TcpListener, TcpStream},
    path::PathBuf,
    process::{Child, Command},
};

pub struct Mailbox {
    port: u16,
    folder: PathBuf,
    server: Option<Child>,
}

impl Mailbox {
    /// With its server down.
    pub fn closed() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("mail-{}-{port}", std::process::id()));
        Self { port, folder, server: None }
    }

    pub async fn open(&mut self) {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/smtp-server"));
        self.server = Some(command.arg(self.port.to_string()).arg(&self.folder).spawn().unwrap());
        eventually(async || TcpStream::connect(("127.0.0.1", self.port)).is_ok()).await;
    }

    pub fn url(&self) -> String {
        format!("smtp://127.0.0.1:{}", self.port)
    }

    /// What has come since this was last called.
    pub fn take(&self) -> Vec<Message<'static>> {
        let mut messages = Vec::new();
        for file in fs::read_dir(self.folder.join("new")).into_iter().flatten() {
            let path = file.unwrap().path();
            messages.push(MessageParser::new().parse(&fs::read(&path).unwrap()).unwrap().into_owned());
            fs::remove_file(path).unwrap();
        }
        messages
    }

    #[track_caller]
    pub fn take_one(&self) -> Message<'static> {
        let mut messages = self.take();
        assert_eq!(messages.len(), 1, "{:?}", messages.iter().map(Message::subject).collect::<Vec<_>>());
        messages.remove(0)
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            server.kill().and_then(|()| server.wait()).ok();
        }
        fs::remove_dir_all(&self.folder).ok();
    }
}
