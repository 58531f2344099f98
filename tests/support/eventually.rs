//! Waiting on a condition, in place of a guess at how long it takes.

/// Waits for what the server does after it has replied.
pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..300 {
        if holds().await {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    panic!("it did not happen in 30 seconds");
}
