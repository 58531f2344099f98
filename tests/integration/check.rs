//! `farescout check`, as a process, against a server on loopback.

use crate::support::{Builder, TestApp};
use shared::clock::{Clock, utc_date};
use simulator::{Fault, KEY, Rule};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpListener,
    process::Command,
};

const CRON_SECRET: &str = "a-secret-for-the-scheduler";

async fn check(url: &str, flags: &[&str]) -> (bool, String) {
    check_with(url, flags, None).await
}

async fn check_with(url: &str, flags: &[&str], cron_secret: Option<&str>) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farescout"));
    command.env_clear().env("RAPIDAPI_KEY", KEY).envs(cron_secret.map(|secret| ("CRON_SECRET", secret)));
    let output = command.args(["check", url]).args(flags).output().await.unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!printed.contains(KEY) && !printed.contains(CRON_SECRET));
    (output.status.success(), printed)
}

#[tokio::test]
async fn a_sound_server_passes_and_spends_only_when_asked() {
    // The command asks about dates from the real today.
    let app = TestApp::builder().today(utc_date(Clock::system().now())).start().await;
    let (passed, printed) = check(&format!("{}/mcp", app.url), &[]).await;
    assert!(passed && printed.contains(&format!("exactly {}/connect/callback", app.url)), "{printed}");
    assert!(printed.contains("Price watches are off: they need sign-in"), "{printed}");
    assert_eq!(app.upstream.counts().received, 0);

    let (passed, printed) = check(&app.url, &["--spend"]).await;
    assert!(passed && printed.contains("That used 8 requests"), "{printed}");
    assert_eq!(app.upstream.counts().received, 8);

    app.upstream.add_rule(Rule::new(Fault::Empty).with("arrival_time_min", 12));
    let (_, printed) = check(&app.url, &["--spend"]).await;
    assert!(printed.contains("FAIL  The arrival window filters"), "no rows prove nothing: {printed}");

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

/// The command's requests name the loopback address, which fails other checks of this server. So these tests read lines.
fn with_sign_in() -> Builder {
    TestApp::builder().sign_in().var("WATCH_TIMER_SECONDS", 0).var("MCP_OAUTH_CLIENT_DOCUMENTS", "off")
}

/// An SMTP server that greets with `greeting`, and then agrees to everything.
async fn mail_server(greeting: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("smtp://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let (reader, mut writer) = socket.into_split();
            writer.write_all(greeting.as_bytes()).await.ok();
            let mut lines = BufReader::new(reader).lines();
            while let Ok(Some(_)) = lines.next_line().await {
                writer.write_all(b"250 OK\r\n").await.ok();
            }
        }
    });
    url
}

#[tokio::test]
async fn watches_that_nothing_would_run_are_named() {
    let app = with_sign_in().start().await;
    let (_, printed) = check(&app.url, &[]).await;
    assert!(printed.contains("Price watches are off: nothing would run them"), "{printed}");
}

#[tokio::test]
async fn the_cron_secret_is_tried_where_it_is_given() {
    let app = with_sign_in().var("CRON_SECRET", CRON_SECRET).start().await;
    for (secret, line) in [
        (None, "note  With CRON_SECRET set here too"),
        (Some("another-deployments-secret"), "FAIL  /cron/watches takes CRON_SECRET"),
        (Some(CRON_SECRET), "ok    /cron/watches takes CRON_SECRET"),
    ] {
        let (_, printed) = check_with(&app.url, &[], secret).await;
        let lines = [line, "Price watches are on", "Mail is off"];
        assert!(lines.iter().all(|line| printed.contains(line)), "{printed}");
        assert!(!printed.contains("The mail server answers"), "{printed}");
    }
}

#[tokio::test]
async fn the_mail_server_is_tried() {
    for (greeting, line) in
        [("220 Hello\r\n", "ok    The mail server answers"), ("554 Go away\r\n", "FAIL  The mail server answers")]
    {
        let builder = with_sign_in().var("CRON_SECRET", CRON_SECRET).var("MAIL_FROM", "alerts@example.com");
        let app = builder.var("SMTP_URL", mail_server(greeting).await).start().await;
        let (_, printed) = check_with(&app.url, &[], Some(CRON_SECRET)).await;
        assert!(printed.contains("Mail is set up") && printed.contains(line), "{printed}");
    }
}
