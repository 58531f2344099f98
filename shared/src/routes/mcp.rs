//! `/mcp`: stateless Streamable HTTP.

use super::{
    Routes, cancel, gate, open_cors,
    visit::{ALWAYS_SIGNED_IN, Visit},
};
use crate::{
    credentials::Presented,
    mcp::{self, Answer, Envelope, Fault, MOST_BODY_BYTES, Progress, Stop, answer_all},
    tools::{Connection, Spending},
};
use axum::{
    extract::{DefaultBodyLimit, rejection::BytesRejection},
    http::{HeaderMap, StatusCode, Uri, header},
    response::{
        IntoResponse, Response,
        sse::{Event, KeepAlive, Sse},
    },
    routing::post,
};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde_json::Value;
use std::sync::Arc;
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};
use tokio_util::sync::{CancellationToken, DropGuard};

pub fn routes() -> Routes {
    let endpoint = post(serve).get(refuse).delete(refuse);
    let endpoint = endpoint.layer::<_, !>(DefaultBodyLimit::max(MOST_BODY_BYTES)).layer(open_cors());
    ["/mcp", "/mcp/", ALWAYS_SIGNED_IN].map(|path| (path, endpoint.clone())).into()
}

/// There is no session to end, and an idle stream would hold a function until its time ran out.
async fn refuse(visit: Visit, uri: Uri, headers: HeaderMap) -> Result<Response, Response> {
    gate::pass(&visit, uri.path(), &Presented::new(&headers, uri.query()), false).await?;
    Ok((
        [(header::ALLOW, "POST, OPTIONS")],
        Fault::http(StatusCode::METHOD_NOT_ALLOWED, "This MCP endpoint takes POST."),
    )
        .into_response())
}

async fn serve(
    visit: Visit,
    uri: Uri,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<Response, Response> {
    let started = Instant::now();
    let unread =
        |error: BytesRejection| Fault::http(error.status(), "The body could not be read. Its limit is 256 KB.");
    let envelope = body.map_err(unread).and_then(|body| Envelope::parse(&body, Some(&headers)));
    let presented = Presented::new(&headers, uri.query());
    let caller_left = CancellationToken::new();
    let mut stops = Vec::new();
    if let Ok(envelope) = &envelope {
        let caller = cancel::caller(&visit, &presented);
        visit.app.running_calls.obey(caller, envelope);
        if envelope.only_cancels() {
            return Ok(respond(None));
        }
        // Before the gate, so that a call can be cancelled while it waits for the database.
        stops = visit.app.running_calls.stops(caller, envelope, &caller_left);
    }
    // What cannot be read cannot be shown to be free.
    let may_spend = envelope.as_ref().map_or(true, |envelope| envelope.requests().any(mcp::Request::calls_tool));
    let credentials = gate::pass(&visit, uri.path(), &presented, may_spend).await?;
    let envelope = envelope.map_err(IntoResponse::into_response)?;
    let Some(credentials) = credentials else {
        let connection = visit.connection(None);
        return Ok(respond(answer_all(&envelope, stops, &connection, Progress::default()).await));
    };

    let permit =
        visit.app.fanout.admit(credentials.caller()).ok_or_else(|| gate::unavailable("The server is busy."))?;
    let leaving = caller_left.drop_guard();
    let connection = visit.connection(Some(Spending { credentials, permit, started }));

    let mut accepts = headers.get_all(header::ACCEPT).iter().filter_map(|accept| accept.to_str().ok());
    let takes_stream = accepts.any(|accept| accept.contains("text/event-stream"));
    let token = if takes_stream { envelope.progress_token().cloned() } else { None };
    let call = PaidCall { envelope, stops, connection };
    Ok(match token {
        Some(token) => answer_as_stream(&visit, call, token, leaving),
        None => answer_as_json(&visit, call, leaving).await,
    })
}

/// Requests that have a payer and a permit.
struct PaidCall {
    envelope: Envelope,
    stops: Vec<Stop>,
    connection: Connection,
}

/// If the caller hangs up, this future is dropped, and `_leaving` with it.
async fn answer_as_json(visit: &Visit, call: PaidCall, _leaving: DropGuard) -> Response {
    let (sender, receiver) = oneshot::channel();
    visit.background.spawn(work(call, Progress::default(), |answer| drop(sender.send(answer))));
    match receiver.await {
        Ok(answer) => respond(answer),
        Err(_) => Fault::http(StatusCode::INTERNAL_SERVER_ERROR, "The call failed.").into_response(),
    }
}

/// Progress events for `token`, and then the answer as the last event.
fn answer_as_stream(visit: &Visit, call: PaidCall, token: Value, leaving: DropGuard) -> Response {
    let (sender, mut receiver) = mpsc::unbounded_channel();
    let progress = Progress::new(token, sender.clone());
    visit.background.spawn(work(call, progress, move |answer| {
        if let Some(answer) = answer {
            drop(sender.send(answer.json));
        }
    }));
    let messages = stream::poll_fn(move |context| {
        let _cancels_when_the_stream_closes = &leaving;
        receiver.poll_recv(context)
    });
    let events = messages.map(|json| Ok::<_, !>(Event::default().event("message").data(json)));
    // A closed stream is noticed only when a write fails, so the comments are frequent.
    let keep_alive = KeepAlive::new().interval(std::time::Duration::from_secs(2));
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(keep_alive)).into_response()
}

/// A task of its own: if the caller leaves or cancels, tools send nothing more but still settle their accounts.
async fn work(call: PaidCall, progress: Progress, deliver: impl FnOnce(Option<Answer>)) {
    let PaidCall { envelope, stops, connection } = call;
    deliver(answer_all(&envelope, stops, &connection, progress).await);
    let app = Arc::clone(&connection.app);
    // Its permit is free for the next caller while the counts are written.
    drop(connection);
    app.metrics.write().await;
}

fn respond(answer: Option<Answer>) -> Response {
    match answer {
        Some(Answer { status, json }) => (status, [(header::CONTENT_TYPE, "application/json")], json).into_response(),
        None => StatusCode::ACCEPTED.into_response(),
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        respond(Some(Answer { status: self.status, json: self.to_json(&Value::Null) }))
    }
}
