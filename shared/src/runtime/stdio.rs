//! One client on standard input and output, a line for each message, paid for by the key in the environment.

use crate::{
    App,
    credentials::Credentials,
    mcp::{self, Envelope, Fault, MOST_BODY_BYTES, Progress, Request},
    tools::{Connection, Spending},
    upstream::ApiKey,
};
use axum::http::StatusCode;
use serde_json::Value;
use std::{io, sync::Arc};
use tokio::{
    io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    sync::mpsc::{self, UnboundedReceiver, UnboundedSender},
    time::Instant,
};
use tokio_util::sync::CancellationToken;

const THE_ONE_CALLER: Option<[u8; 32]> = Some([0; 32]);

/// Until standard input ends. Calls under way then send nothing more, and report what they spent.
pub async fn stdio(app: Arc<App>, key: ApiKey) -> io::Result<()> {
    let (output, lines) = mpsc::unbounded_channel();
    tokio::try_join!(read_messages(&app, &key, output), write_lines(lines)).map(drop)
}

async fn read_messages(app: &Arc<App>, key: &ApiKey, output: UnboundedSender<String>) -> io::Result<()> {
    let client_left = CancellationToken::new();
    let _says_so_at_the_end = client_left.drop_guard_ref();
    let mut input = BufReader::new(tokio::io::stdin());
    while let Some(line) = next_line(&mut input).await? {
        if line.trim_ascii().is_empty() {
            continue;
        }
        let envelope = if line.len() > MOST_BODY_BYTES {
            Err(Fault::http(StatusCode::PAYLOAD_TOO_LARGE, "A message's limit is 256 KB."))
        } else {
            Envelope::parse(&line, None)
        };
        match envelope {
            Ok(envelope) => begin(app, key, envelope, &client_left, output.clone()),
            Err(fault) => drop(output.send(fault.to_json(&Value::Null))),
        }
    }
    Ok(())
}

/// Of a line that is too long, only enough is kept to show that.
async fn next_line(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    loop {
        let read = input.take(MOST_BODY_BYTES as u64).read_until(b'\n', &mut line).await?;
        if read == 0 || line.ends_with(b"\n") {
            return Ok((!line.is_empty()).then_some(line));
        }
        line.truncate(MOST_BODY_BYTES + 1);
    }
}

/// Each message has a task of its own, so that a search holds up neither a cancellation nor another search.
fn begin(
    app: &Arc<App>,
    key: &ApiKey,
    envelope: Envelope,
    client_left: &CancellationToken,
    output: UnboundedSender<String>,
) {
    app.running_calls.obey(THE_ONE_CALLER, &envelope);
    let stops = app.running_calls.stops(THE_ONE_CALLER, &envelope, client_left);
    let mut spending = None;
    if envelope.requests().any(Request::calls_tool) {
        let credentials = Credentials::of_own_key(key.clone(), "env:RAPIDAPI_KEY");
        let Some(permit) = app.fanout.admit(credentials.caller()) else {
            let busy = Fault::http(StatusCode::SERVICE_UNAVAILABLE, "Too many calls at once. Nothing was billed.");
            return envelope.requests().for_each(|request| drop(output.send(busy.to_json(&request.id))));
        };
        spending = Some(Spending { credentials, permit, started: Instant::now() });
    }
    let site = app.settings.sites.fallback().clone();
    let connection = Connection { app: Arc::clone(app), site, spending, background: app.tasks.clone() };
    let token = envelope.progress_token();
    let progress = token.map(|token| Progress::new(token.clone(), output.clone())).unwrap_or_default();
    tokio::spawn(async move {
        if let Some(answer) = mcp::answer_all(&envelope, stops, &connection, progress).await {
            drop(output.send(answer.json));
        }
    });
}

/// It ends when the reader and every call have dropped their senders.
async fn write_lines(mut lines: UnboundedReceiver<String>) -> io::Result<()> {
    let mut stdout = tokio::io::stdout();
    while let Some(line) = lines.recv().await {
        stdout.write_all(format!("{line}\n").as_bytes()).await?;
        stdout.flush().await?;
    }
    Ok(())
}
