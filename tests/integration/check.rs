//! `farescout check`, as a process, against a server on loopback.

use crate::support::TestApp;
use shared::clock::{Clock, utc_date};
use simulator::{Fault, KEY, Rule};
use tokio::process::Command;

async fn check(url: &str, flags: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farescout"));
    let output = command.env_clear().env("RAPIDAPI_KEY", KEY).args(["check", url]).args(flags).output().await.unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!printed.contains(KEY));
    (output.status.success(), printed)
}

#[tokio::test]
async fn a_sound_server_passes_and_spends_only_when_asked() {
    // The command asks about dates from the real today.
    let app = TestApp::builder().today(utc_date(Clock::system().now())).start().await;
    let (passed, printed) = check(&format!("{}/mcp", app.url), &[]).await;
    assert!(passed && printed.contains(&format!("exactly {}/connect/callback", app.url)), "{printed}");
    assert_eq!(app.upstream.counts().received, 0);

    let (passed, printed) = check(&app.url, &["--spend"]).await;
    assert!(passed && printed.contains("That used 8 requests"), "{printed}");
    assert_eq!(app.upstream.counts().received, 8);

    app.upstream.add_rule(Rule::new(Fault::WrongShape));
    let (passed, printed) = check(&app.url, &["--spend"]).await;
    assert!(
        !passed && printed.contains("FAIL  A one-way search") && printed.contains("That used 2 requests"),
        "{printed}"
    );
}

#[tokio::test]
async fn each_fault_comes_with_its_fix() {
    let app = TestApp::builder()
        .var("MCP_PUBLIC_URL", "https://elsewhere.example/mcp")
        .var("GOOGLE_OAUTH_CLIENT_ID", "an-id")
        .var("DATABASE_URL", "postgres://nobody@%2Fno%2Fsuch%2Fsocket/none")
        .start()
        .await;
    let (passed, printed) = check(&app.url, &[]).await;
    let fixes = [
        &format!("Set MCP_PUBLIC_URL={}/mcp", app.url),
        "Set GOOGLE_OAUTH_CLIENT_SECRET, MCP_KEY_MASTER",
        "pooled connection string",
        "3 failed",
    ];
    assert!(!passed && fixes.iter().all(|fix| printed.contains(fix)), "{printed}");
}
