//! Puts a database at a distance, and notes each time that a server turns to it.

use reqwest::Url;
use std::{
    io,
    ops::Range,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::{Instant, sleep},
};

pub struct Relay {
    /// The database's URL by way of the relay.
    pub url: String,
    departures: Arc<Mutex<Vec<Instant>>>,
}

impl Relay {
    /// Each round trip takes `delay` longer. It runs until the runtime ends.
    pub async fn start(database_url: &str, delay: Duration) -> Self {
        let mut url = Url::parse(database_url).unwrap();
        let database = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_host(Some("localhost")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let relay = Self { url: url.into(), departures: Arc::default() };
        let departures = Arc::clone(&relay.departures);
        tokio::spawn(async move {
            while let Ok((server, _)) = listener.accept().await {
                let database = TcpStream::connect(&database).await.unwrap();
                tokio::spawn(carry(server, database, delay, Arc::clone(&departures)));
            }
        });
        relay
    }

    /// Those begun in this time, on any connection. A query is one, and so is each step of a handshake.
    pub fn round_trips(&self, during: Range<Instant>) -> usize {
        self.departures.lock().unwrap().iter().filter(|at| during.contains(at)).count()
    }
}

/// A round trip begins when the server speaks after the database has, so the bytes need not be understood.
async fn carry(
    mut server: TcpStream,
    mut database: TcpStream,
    delay: Duration,
    departures: Arc<Mutex<Vec<Instant>>>,
) -> io::Result<()> {
    server.set_nodelay(true)?;
    database.set_nodelay(true)?;
    let mut answered = true;
    loop {
        let (mut asked, mut answer) = (Vec::with_capacity(65_536), Vec::with_capacity(65_536));
        let length = tokio::select! {
            length = server.read_buf(&mut asked) => length?,
            length = database.read_buf(&mut answer) => length?,
        };
        if length == 0 {
            return Ok(());
        }
        if answered && !asked.is_empty() {
            departures.lock().unwrap().push(Instant::now());
            sleep(delay).await;
        }
        answered = asked.is_empty();
        database.write_all(&asked).await?;
        server.write_all(&answer).await?;
    }
}
