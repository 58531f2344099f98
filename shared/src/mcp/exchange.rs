//! Answers every message of an envelope, whatever carried it.

use super::{Answer, Envelope, Message, Progress, Server, Stop, dispatch::answer};
use axum::http::StatusCode;
use futures_util::future::join_all;
use itertools::Itertools;

/// `None` if there were only notifications.
pub async fn answer_all(
    envelope: &Envelope,
    stops: Vec<Stop>,
    server: &dyn Server,
    progress: Progress,
) -> Option<Answer> {
    let mut answers = Vec::new();
    for (message, stop) in envelope.messages.iter().zip(stops) {
        answers.push(answer_one(message, stop, server, progress.clone()));
    }
    let mut answers = join_all(answers).await.into_iter().flatten().collect_vec();
    if answers.is_empty() || !envelope.is_batch {
        return answers.pop();
    }
    let joined = answers.iter().map(|answer| &answer.json).join(",");
    Some(Answer { status: StatusCode::OK, json: format!("[{joined}]") })
}

/// It owns `stop`, so that a call's id is free as soon as it ends, though its batch goes on.
async fn answer_one(message: &Message, stop: Stop, server: &dyn Server, progress: Progress) -> Option<Answer> {
    match message {
        Message::Request(request) => Some(answer(request, server, progress, stop.token.clone()).await),
        Message::Invalid { id, fault } => Some(Answer { status: fault.status, json: fault.to_json(id) }),
        Message::Cancellation { .. } | Message::Notice => None,
    }
}
