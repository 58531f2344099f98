//! Sign-in that is half configured, or configured wrongly.

use super::*;
use crate::support::{assert_has, farescout, upstream_vars};

#[tokio::test]
async fn half_configured_sign_in_leaves_keyed_search_working() {
    let whole = with_allowance(with_sign_in());
    for name in ["GOOGLE_OAUTH_CLIENT_ID", "GOOGLE_OAUTH_CLIENT_SECRET", "MCP_KEY_MASTER", "DATABASE_URL"] {
        let app = start(whole.clone().var(name, "")).await;
        let off = json!({ "connect_enabled": false, "oauth_enabled": false, "trial_enabled": false, "connect_missing": [name] });
        assert_has(&app.anonymous().get("/health").await.json(), off);
        assert_eq!(search(&app.client()).await.status(), "ok");
        assert_has(&*search(&app.anonymous()).await, json!({ "needs_api_key": true, "connect_url": null }));
        app.browser().get("/connect").await.assert_shows(404, "Sign-in is off");
    }
    let on = json!({ "connect_enabled": true, "oauth_enabled": true, "trial_enabled": true, "trial_day_cap": 10 });
    assert_has(&start(whole).await.anonymous().get("/health").await.json(), on);
}

#[tokio::test]
async fn a_bad_setting_stops_the_server_and_is_named_but_not_quoted() {
    let upstream = simulator::Simulator::new(7, crate::support::TODAY).listen().await;
    let cases = [
        ("MCP_KEY_MASTER", "dG9vIHNob3J0"),
        ("DATABASE_URL", "mysql://user:secret@127.0.0.1/name"),
        ("DATABASE_URL", "postgres://user:secret@127.0.0.1/name?sslrootcert=/no/such/file"),
        ("PAID_TRIAL_DAY_CAP", "eleven"),
        ("PAID_TRIAL_TOTAL_DAY_CAP", "-5"),
        ("MCP_OAUTH", "perhaps"),
    ];
    for (name, value) in cases {
        let output = farescout().env("PORT", "0").envs(upstream_vars(&upstream)).env(name, value).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(name) && !said.contains(value), "{said}");
    }
}
