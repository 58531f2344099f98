//! Who can start, see, run and delete watches.

use super::*;
use crate::{
    accounts::old_database::app_with_old_approval,
    support::{MASTER_KEY, farescout},
};

#[tokio::test]
async fn another_account_can_neither_see_nor_stop_a_watch() {
    let world = World::watching().await;
    let id = world.first_watch().await["watch_id"].clone();
    let stranger = world.app.authorized(OTHER_EMAIL).await;
    assert!(stranger.call("list_watches", json!({})).await.rows().is_empty());
    assert!(stranger.call("stop_watch", json!({ "watch_id": id })).await.text.contains("not one of this account's"));

    let mut browser = world.app.signed_in(OTHER_EMAIL).await;
    browser.post("/connect/stop-watch", json!({ "id": id })).await;
    browser.get("/connect").await.assert_shows(200, "You have none");
    let forged = world.app.signed_in(EMAIL).await.post("/connect/stop-watch", json!({ "id": id, "csrf": "" })).await;
    assert!(forged.status >= 400);
    assert_eq!(world.first_watch().await["watch_id"], id);
}

#[tokio::test]
async fn disconnect_and_forget_delete_watches_and_their_history() {
    for by_the_operator in [false, true] {
        let world = World::watching().await;
        world.set_fare(400);
        world.next_day().await;
        if by_the_operator {
            let forget = farescout().args(["forget", EMAIL]).env("DATABASE_URL", &world.app.db().url).output();
            assert!(forget.unwrap().status.success());
        } else {
            world.app.signed_in(EMAIL).await.disconnect().await;
        }
        for table in ["watchers", "watch_spending", "watches", "watch_checks", "watch_alerts"] {
            assert_eq!(world.app.db().sql(&format!("SELECT count(*) FROM {table}")), "0", "{table}");
        }
    }
}

#[tokio::test]
async fn watches_outlast_a_change_of_master_key() {
    let world = World::watching().await;
    let id = world.first_watch().await["watch_id"].clone();
    let rotated = world.app.sibling().var("MCP_KEY_MASTER", MASTER_KEY.replace('b', "c")).start().await;
    let connect_url = rotated.signed_in(EMAIL).await.connect(OWN_KEY).await;
    let listed = rotated.anonymous().at(&connect_url).call("list_watches", json!({})).await;
    assert_eq!(listed.column("watch_id"), json!([id]));
}

#[tokio::test]
async fn an_approval_from_before_watches_cannot_start_one() {
    let (app, token) = app_with_old_approval().await;
    let reply = app.anonymous().bearer(&token).call("watch_fare", question(json!({}))).await;
    assert!(reply.used() == 0 && reply.text.contains("Sign in again"), "{}", reply.text);
}

#[tokio::test]
async fn only_the_secret_starts_a_run_and_with_none_set_nothing_does() {
    let (guarded, unset) = (start(with_watches()).await, start(with_sign_in()).await);
    for app in [&guarded, &unset] {
        assert_eq!(app.anonymous().get("/cron/watches").await.status, 401);
        for guess in ["", "undefined", &CRON_SECRET[1..]] {
            assert_eq!(app.anonymous().bearer(&json!(guess)).get("/cron/watches").await.status, 401);
        }
    }
    assert_eq!(unset.anonymous().bearer(&json!(CRON_SECRET)).get("/cron/watches").await.status, 401);
    assert_eq!(run(&guarded).await["checked"], 0);
}
