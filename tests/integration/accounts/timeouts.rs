//! A statement that has timed out must not commit when the row that it waited for comes free.

use super::*;
use crate::support::flights::scan;
use std::time::Duration;
use tokio::time::sleep;

const OTHERS: &str =
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";

/// Runs `work` while the table's rows are locked for 7 s, and returns once all that waited for them has ended.
async fn while_locked<T>(app: &TestApp, table: &str, work: impl Future<Output = T>) -> T {
    let hold = format!("BEGIN; SELECT FROM {table} FOR UPDATE; SELECT pg_sleep(7); COMMIT");
    let others = |condition: &str| app.db().sql(&format!("{OTHERS} AND {condition}"));
    app.db().run("sh", &["-c", r#"psql -Xqc "$0" "$1" >/dev/null 2>&1 &"#, &hold, &app.db().url]);
    eventually(async || others("wait_event = 'PgSleep'") == "1").await;
    let outcome = work.await;
    while others("wait_event = 'PgSleep'") == "1" {
        sleep(Duration::from_millis(200)).await;
    }
    eventually(async || others("backend_type = 'client backend' AND state <> 'idle'") == "0").await;
    outcome
}

#[tokio::test]
async fn a_refresh_that_timed_out_can_be_tried_again_much_later() {
    let app = start(with_sign_in()).await;
    let client = app.oauth_client().await;
    let tokens = client.tokens(&mut app.signed_in(EMAIL).await).await;
    assert_eq!(while_locked(&app, "oauth_grants", client.refresh(&tokens)).await.status, 503);

    // Beyond the grace for a replay, which would hide a commit.
    app.advance(600);
    let retried = client.refresh(&tokens).await;
    assert_eq!(retried.status, 200, "{}", retried.text);
    assert!(client.is_admitted(&retried.json()).await);
}

#[tokio::test]
async fn a_reservation_that_timed_out_takes_no_free_searches() {
    let app = start(with_allowance(with_sign_in())).await;
    let caller = app.authorized(EMAIL).await;
    search(&caller).await;
    let nine_days = || caller.call(ONE_WAY, scan(9, json!({ "to_airport": "FCO" })));
    let refused = while_locked(&app, "allowance_usage", nine_days()).await;
    assert_eq!(app.upstream.counts().received, 1, "{}", refused.text);
    assert_eq!(app.db().sql("SELECT used FROM allowance_usage"), "1\n1");

    let retried = nine_days().await;
    assert_eq!((retried.status(), retried.used()), ("ok", 9));
    assert_eq!(retried["trial"]["used_today"], 10);
}
