//! Migrations, TLS, and `farescout forget`.

use super::*;
use crate::support::{TestDatabase, farescout};
use futures_util::future::join_all;
use itertools::Itertools;

const VERSIONS: &str = "SELECT count(*) FROM farescout_migrations";

fn assert_up_to_date(db: &TestDatabase) {
    assert_eq!(db.sql(VERSIONS), shared::db::LATEST_VERSION.to_string());
}

#[tokio::test]
async fn instances_that_start_together_migrate_one_empty_database() {
    let builder = with_sign_in();
    let apps = join_all((0..6).map(|_| builder.clone().start())).await;
    join_all(apps.iter().map(TestApp::oauth_client)).await;
    assert_up_to_date(apps[0].db());
}

#[tokio::test]
async fn the_files_run_under_psql_twice_and_keep_the_data() {
    let app = start(with_sign_in()).await;
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
    let files = files.map(|file| format!("--file={}", file.unwrap().path().display())).sorted().collect_vec();
    let arguments =
        files.iter().map(String::as_str).chain(["-X", "--set=ON_ERROR_STOP=1", &app.db().url]).collect_vec();
    app.db().run("psql", &arguments);
    assert_up_to_date(app.db());
    let caller = app.anonymous().at(&app.signed_in(EMAIL).await.connect(OWN_KEY).await);
    app.db().run("psql", &arguments);
    assert_eq!(search(&caller).await.status(), "ok");

    // Somebody ran all but one file.
    app.db().sql("DROP FUNCTION register_client; DELETE FROM farescout_migrations WHERE version = 2");
    app.sibling().start().await.oauth_client().await;
    assert_up_to_date(app.db());
}

#[tokio::test]
async fn a_neon_shaped_string_connects_and_the_certificate_is_checked() {
    let app = start(TestApp::builder().sign_in_on(TestDatabase::alone(&["--tls"]))).await;
    let url = &app.db().url;
    assert!(url.contains("?sslmode=require&channel_binding=require&sslrootcert="));
    let cases = [
        (url.clone(), 201),
        (format!("psql '{url}'"), 201),
        (url.replace("sslmode=require", "sslmode=verify-full&pgbouncer=true"), 201),
        (url.split("&sslrootcert").next().unwrap().into(), 503),
        (url.replace("@localhost", "@127.0.0.1"), 503),
    ];
    for (url, status) in cases {
        let app = app.sibling().var("DATABASE_URL", &url).start().await;
        assert_eq!(app.anonymous().register(json!({})).await.status, status, "{url}");
    }
}

#[tokio::test]
async fn forget_deletes_one_account_with_its_tokens_and_counts() {
    let app = start(with_allowance(with_sign_in())).await;
    let callers = [app.authorized(EMAIL).await, app.authorized(OTHER_EMAIL).await];
    for caller in &callers {
        search(caller).await;
    }
    let forget =
        || farescout().args(["forget", &EMAIL.to_uppercase()]).env("DATABASE_URL", &app.db().url).output().unwrap();
    assert!(forget().status.success());
    assert_eq!(app.db().sql("SELECT email FROM accounts"), OTHER_EMAIL);
    assert_eq!(app.db().sql("SELECT account_id = '*', used FROM allowance_usage ORDER BY 1"), "f|1\nt|2");
    assert_eq!([callers[0].get("/mcp").await.status, callers[1].get("/mcp").await.status], [401, 405]);

    let again = forget();
    assert!(!again.status.success() && String::from_utf8_lossy(&again.stderr).contains("no account"));
}
