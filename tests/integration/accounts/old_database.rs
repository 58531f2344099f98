//! Today's server on a database that commit 5368bb7 wrote. `tests/data/schema_4/README.md` says what it holds.

use super::*;
use crate::support::{TODAY, TestDatabase, oauth::OAuthClient};
use jiff::{Timestamp, tz::TimeZone};
use serde_json::Value;
use std::collections::BTreeSet;

const DUMP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/schema_4/dump.sql");

/// A server on the old database, and an access token that was approved there for an account with a stored key.
pub async fn app_with_old_approval() -> (TestApp, Value) {
    (start_on(restored()).await, secrets()["public"]["access_token"].clone())
}

fn secrets() -> Value {
    serde_json::from_str(include_str!("../../data/schema_4/secrets.json")).unwrap()
}

fn restored() -> TestDatabase {
    let database = TestDatabase::new();
    // The dump empties the session's search path, which a pooler would hand on to the server.
    let load = ["-Xq1", "-v", "ON_ERROR_STOP=1", "-f", DUMP, "-c", "RESET ALL", &database.url];
    database.run("psql", &load);
    database
}

/// With the clock at the moment of the dump, when all its tokens were live.
async fn start_on(database: TestDatabase) -> TestApp {
    let secrets = secrets();
    let builder = with_allowance(TestApp::builder().sign_in_on(database));
    let app = start(builder.var("MCP_KEY_MASTER", secrets["master_key"].as_str().unwrap())).await;
    let made_at: Timestamp = secrets["made_at"].as_str().unwrap().parse().unwrap();
    let noon = TimeZone::UTC.to_timestamp(TODAY.at(12, 0, 0, 0)).unwrap();
    app.advance(made_at.as_second() - noon.as_second());
    app
}

fn client<'a>(app: &'a TestApp, approval: &Value) -> OAuthClient<'a> {
    OAuthClient { http: app.anonymous(), id: approval["client_id"].clone() }
}

#[tokio::test]
async fn every_row_survives_the_migrations() {
    let database = restored();
    assert_eq!(database.sql("SELECT max(version) FROM farescout_migrations"), "4");
    // One query for each table, which names the columns that it had then.
    let queries = database.sql(
        "SELECT format('SELECT %s FROM %I', string_agg(quote_ident(column_name), ', '), table_name)
        FROM information_schema.columns WHERE table_schema = 'public' GROUP BY table_name",
    );
    let rows = |database: &TestDatabase, query: &str| -> BTreeSet<String> {
        database.sql(query).lines().map(String::from).collect()
    };
    let before: Vec<_> = queries.lines().map(|query| (query, rows(&database, query))).collect();
    assert_eq!(before.len(), 9);

    let app = start_on(database).await;
    let schema = app.anonymous().get("/health?probe=schema").await.json()["database"].clone();
    assert!(schema["schema_version"].as_i64() > Some(4), "{schema}");
    assert_eq!(schema["schema_version"], schema["schema_wanted"]);
    for (query, old_rows) in before {
        assert!(!old_rows.is_empty() && old_rows.is_subset(&rows(app.db(), query)), "{query}");
    }
}

#[tokio::test]
async fn the_connect_url_and_the_access_token_search_on_the_stored_key() {
    let (app, access_token) = app_with_old_approval().await;
    let secrets = secrets();
    for caller in [app.anonymous().at(secrets["connect_url"].as_str().unwrap()), app.anonymous().bearer(&access_token)]
    {
        assert_eq!(search(&caller).await.status(), "ok");
        assert_eq!(last_key_sent(&app), secrets["stored_key"]);
    }
    assert_eq!(app.upstream.counts().received, 2);
}

#[tokio::test]
async fn the_free_allowance_goes_on_from_its_count() {
    let app = start_on(restored()).await;
    let reply = search(&app.anonymous().bearer(&secrets()["free"]["access_token"])).await;
    assert_eq!((reply.status(), last_key_sent(&app)), ("ok", KEY.into()));
    assert_eq!(reply["trial"]["used_today"], 4);
}

#[tokio::test]
async fn refresh_tokens_rotate_and_the_clients_secret_is_still_needed() {
    let (app, secrets) = (start_on(restored()).await, secrets());
    app.advance(DAY);
    let old = &secrets["public"];
    let public = client(&app, old);
    let renewed = public.refresh(old).await.json();
    assert!(renewed["refresh_token"] != old["refresh_token"] && !public.is_admitted(old).await);
    assert_eq!(search(&app.anonymous().bearer(&renewed["access_token"])).await.status(), "ok");
    assert_eq!(last_key_sent(&app), secrets["stored_key"]);

    let old = &secrets["confidential"];
    let confidential = client(&app, old);
    assert_eq!(confidential.refresh(old).await.outcome(), refused(401, "invalid_client"));
    let with_secret = json!({
        "grant_type": "refresh_token",
        "client_id": old["client_id"],
        "client_secret": old["client_secret"],
        "refresh_token": old["refresh_token"],
    });
    assert!(confidential.is_admitted(&app.anonymous().form("/oauth/token", &with_secret).await.json()).await);
}

#[tokio::test]
async fn old_approvals_do_not_cover_watches_and_a_new_one_does() {
    let (app, secrets) = (start_on(restored()).await, secrets());
    let public = client(&app, &secrets["public"]);
    let may_watch =
        |table: &str| app.db().sql(&format!("SELECT may_watch, count(*) FROM {table} GROUP BY 1 ORDER BY 1"));

    // Neither a refresh nor a code from before the upgrade is a new approval.
    assert_eq!(public.refresh(&secrets["public"]).await.status, 200);
    assert_eq!(public.exchange(&secrets["unredeemed_code"], json!({})).await.status, 200);
    assert_eq!([may_watch("oauth_grants"), may_watch("connect_tokens")], ["f|4", "f|1"]);

    public.tokens(&mut app.signed_in(EMAIL).await).await;
    assert_eq!(may_watch("oauth_grants"), "f|4\nt|1");
    assert_eq!(app.db().sql("SELECT count(*) FROM accounts"), "2");
}
