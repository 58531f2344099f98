//! A price watch that is already running, on a market that moves a day on at each press of Enter.

use crate::MADE_UP_KEY;
use async_trait::async_trait;
use jiff::SignedDuration;
use serde_json::{Value, json};
use shared::{
    App,
    accounts::{Accounts, Person, Token},
    clock::{Clock, after, utc_date},
    db::Database,
    net,
    runtime::Error,
    schedule::add_days,
    tools::run_watches,
    upstream::ApiKey,
    watches::{Letter, Post, PostError},
};
use simulator::{Simulator, google};
use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    thread,
};
use tokio::sync::mpsc;

/// The address that the stand-in for Google suggests.
pub const EMAIL: &str = "traveller@example.com";
/// A watch alerts at a tenth off, so the first day is quiet and the second is not.
const PERCENT_OFF_A_DAY: f64 = 7.0;

pub fn vars() -> [(&'static str, String); 4] {
    [
        // Enter runs the watches, in place of a timer or a scheduler.
        ("WATCH_TIMER_SECONDS", "0".into()),
        ("CRON_SECRET", Token::random_text()),
        // Alerts are queued only where mail is set up. Nothing connects to it, since `Terminal` takes the letters.
        ("SMTP_URL", "smtp://127.0.0.1".into()),
        ("MAIL_FROM", "Farescout <alerts@example.com>".into()),
    ]
}

/// How far the demo is ahead of the real date.
#[derive(Default)]
pub struct Days(Arc<AtomicI64>);

impl Days {
    pub fn clock(&self) -> Clock {
        let days = Arc::clone(&self.0);
        let ahead = move || SignedDuration::from_hours(24 * days.load(Ordering::Relaxed));
        Clock::from_fn(move || after(Clock::system().now(), ahead()))
    }

    fn add_one(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

struct Terminal;

#[async_trait]
impl Post for Terminal {
    async fn send(&self, letter: &Letter) -> Result<(), PostError> {
        let mail = format!("To: {}\nSubject: {}\n\n{}", letter.to, letter.subject, letter.text);
        println!("\nThis would have been mailed:\n\n  | {}\n", mail.trim_end().replace('\n', "\n  | "));
        Ok(())
    }
}

/// Returns when the input ends, or at once if sign-in is off.
pub async fn show(app: &App, upstream: &Simulator, days: &Days, origin: &str) -> Result<(), Error> {
    let Some((database, sign_in)) = app.settings.database.clone().zip(app.settings.sign_in.clone()) else {
        return Ok(());
    };
    app.post.get_or_init(|| Arc::new(Terminal));
    let token = make_account(&Accounts::new(Arc::new(Database::new(database)), sign_in), &app.clock).await?;
    let url = format!("{origin}/mcp?fp_token={}", token.expose());
    println!("Starting a price watch for {EMAIL}...");
    start_watch(&url, &app.clock).await?;
    println!(
        "To start or list watches from an MCP client, with no sign-in, add {url}\n\n\
         Press Enter to move a day on: fares fall {PERCENT_OFF_A_DAY}%, and the watches are checked. Ctrl-C stops the demo."
    );

    let mut presses = presses_of_enter();
    while presses.recv().await.is_some() {
        days.add_one();
        let today = utc_date(app.clock.now());
        upstream.set_today(today);
        upstream.scale_fares(1.0 - PERCENT_OFF_A_DAY / 100.0);
        println!("It is now {today}, and fares have fallen {PERCENT_OFF_A_DAY}%. Checking...");
        let run = run_watches(app, &Default::default()).await?;
        println!("Watches checked: {}. Alerts: {}. Press Enter for another day.", run.checked, run.mailed);
    }
    Ok(())
}

/// What signing in, saving a key and making a connect URL would do. Unlike an access token, that URL outlasts a day.
async fn make_account(accounts: &Accounts, clock: &Clock) -> Result<Token, Error> {
    let person = Person { id: google::subject(EMAIL), email: EMAIL.into() };
    accounts.save(&person, Some(&ApiKey::new(MADE_UP_KEY)), clock.now()).await?;
    let token = Token::random(Token::CONNECT);
    let may_watch = true;
    accounts.add_connect_url(&person, &token, may_watch, clock.now()).await?;
    Ok(token)
}

async fn start_watch(url: &str, clock: &Clock) -> Result<(), Error> {
    let [first, last] = [30, 60].map(|days| add_days(utc_date(clock.now()), days));
    let question = json!({
        "from_airport": "Berlin",
        "to_airport": "Lisbon",
        "departure_date_from": first,
        "departure_date_to": last,
        "nights": [4],
    });
    let params = json!({ "name": "watch_fare", "arguments": question });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    let request = net::client().ok_or("TLS could not be set up")?.post(url).json(&call);
    let reply: Value = request.send().await?.json().await?;
    let watch = &reply["result"]["structuredContent"]["results"][0];
    let (Some(title), Some(currency), Some(price), Some(alerts_at)) = (
        watch["title"].as_str(),
        watch["currency"].as_str(),
        watch["last_check"]["price"].as_f64(),
        watch["alerts_at"].as_f64(),
    ) else {
        return Err(format!("watch_fare answered {reply}").into());
    };
    println!("Watching {title}. It costs {price} {currency} now, and alerts at {alerts_at}.");
    Ok(())
}

/// On a thread of its own, since a read that Tokio began would hold up the exit.
fn presses_of_enter() -> mpsc::Receiver<()> {
    let (sender, presses) = mpsc::channel(1);
    thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|_| sender.blocking_send(())));
    presses
}
