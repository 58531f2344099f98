//! Cancelling a call when sign-in is on.

use super::*;
use crate::cancellation::cancellation_of;
use crate::support::{flights::scan, merged, tool_call};
use simulator::Latency;
use std::time::Duration;

#[tokio::test]
async fn a_cancellation_is_never_challenged() {
    let app = start(with_sign_in()).await;
    for path in ["/mcp", "/mcp/oauth"] {
        for caller in [app.anonymous(), app.anonymous().bearer(&json!("fpo_dead"))] {
            let caller = caller.at(path);
            assert_eq!(caller.post(&cancellation_of(7.into())).await.status, 202, "{path}");
            let with_a_call = json!([cancellation_of(7.into()), tool_call(ONE_WAY, one_day(json!({})))]);
            assert_eq!(caller.post(&with_a_call).await.status, 401, "{path}");
        }
    }
}

#[tokio::test]
async fn a_cancelled_call_gives_back_the_free_searches_that_it_did_not_send() {
    let app = start(with_allowance(with_sign_in()).var("MAX_CONCURRENT_SEARCHES", 1)).await;
    app.upstream.set_latency(Latency::Fixed(Duration::from_millis(500)));
    let caller = app.authorized(EMAIL).await;
    let call = merged(tool_call(ONE_WAY, scan(9, json!({}))), json!({ "id": 7 }));
    tokio::join!(caller.post(&call), async {
        eventually(async || app.upstream.counts().received > 0).await;
        caller.post(&cancellation_of(7.into())).await
    });
    let sent = app.upstream.counts().received;
    assert!(sent < 9);
    assert_eq!(app.db().sql("SELECT used FROM allowance_usage"), format!("{sent}\n{sent}"));
}
