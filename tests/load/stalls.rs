//! Clients that connect and then stall. The server runs inside the test, so that its waits pass on paused time.

use crate::support::{TestApp, request};
use serde_json::json;
use std::time::Duration;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

const FOR_EVER: Duration = Duration::from_secs(3600);
const HEALTH: &str = "GET /health HTTP/1.1\r\nhost: localhost\r\n\r\n";

fn post(length: usize, body: &str) -> String {
    format!("POST /mcp HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n\r\n{body}")
}

async fn sending(app: &TestApp, text: &str) -> TcpStream {
    let mut socket = TcpStream::connect(app.url.trim_start_matches("http://")).await.unwrap();
    socket.write_all(text.as_bytes()).await.unwrap();
    socket
}

/// All that the server says before it hangs up.
async fn heard(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    timeout(FOR_EVER, socket.read_to_end(&mut bytes)).await.expect("the server hangs up").ok();
    String::from_utf8(bytes).unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_silent_half_sent_or_idle_connection_is_closed() {
    let app = TestApp::start().await;
    for (sent, answer) in [("", ""), ("POST /mcp HT", ""), (&post(100, "{"), "HTTP/1.1 400"), (HEALTH, "HTTP/1.1 200")]
    {
        let heard = heard(sending(&app, sent).await).await;
        assert_eq!(heard.get(..12).unwrap_or_default(), answer, "{sent}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_dropped() {
    let app = TestApp::start().await;
    let list = request("tools/list", json!({})).to_string();
    let (mut socket, requests) = (sending(&app, "").await, post(list.len(), &list).repeat(100));
    let flood = async { while socket.write_all(requests.as_bytes()).await.is_ok() {} };
    timeout(FOR_EVER, flood).await.expect("the server hangs up");
}

#[tokio::test]
async fn a_head_may_be_64_kb() {
    let app = TestApp::start().await;
    for (bytes, answer) in [(63 * 1024, "HTTP/1.1 200"), (65 * 1024, "HTTP/1.1 431")] {
        let headers = format!("connection: close\r\nx-padding: {}\r\nhost:", "x".repeat(bytes));
        let heard = heard(sending(&app, &HEALTH.replace("host:", &headers)).await).await;
        assert!(heard.starts_with(answer), "{bytes}: {heard}");
    }
}
