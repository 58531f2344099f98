//! Price watches, with a real mail server.

mod alerts;
mod failures;
mod ownership;
mod spending;

use super::*;
use crate::support::{
    Mailbox, assert_has,
    flights::{day, days},
};
use jiff::civil::Date;
use serde_json::Value;
use shared::{
    clock::{Clock, utc_date},
    schedule::add_days,
};
use simulator::{Endpoint, Fault, Listing, Plan, Rule};

const CRON_SECRET: &str = "a-secret-that-only-the-scheduler-has";
const USUAL_FARE: u32 = 500;

fn with_watches() -> Builder {
    with_sign_in().var("CRON_SECRET", CRON_SECRET).var("WATCH_TIMER_SECONDS", 0)
}

fn with_mail(builder: Builder, mailbox: &Mailbox) -> Builder {
    builder.var("SMTP_URL", mailbox.url()).var("MAIL_FROM", "Farescout <alerts@fares.example>")
}

/// Ten days of one route, which one calendar covers.
fn question(changes: Value) -> Value {
    days(10, changes)
}

/// For a spawned server, which has the real clock.
fn next_month() -> Date {
    add_days(utc_date(Clock::system().now()), 30)
}

/// A server on a flat market, and a person with a stored key on the paid plan.
struct World {
    app: TestApp,
    mailbox: Mailbox,
    /// Unlike an access token, it outlasts the days that pass.
    connect_url: String,
}

impl World {
    async fn new() -> Self {
        let mut mailbox = Mailbox::closed();
        mailbox.open().await;
        Self::on(with_mail(with_watches(), &mailbox).start().await, mailbox).await
    }

    async fn on(app: TestApp, mailbox: Mailbox) -> Self {
        app.upstream.add_key(OWN_KEY, Plan::pro(Listing::Flights));
        app.upstream.shape_route("LHR", "JFK", None, (1..=10).map(|number| (day(number), Some(USUAL_FARE))));
        let connect_url = app.signed_in(EMAIL).await.connect(OWN_KEY).await;
        Self { app, mailbox, connect_url }
    }

    async fn watching() -> Self {
        let world = Self::new().await;
        world.watch(json!({})).await;
        world
    }

    async fn call(&self, tool: &str, arguments: Value) -> Reply {
        self.app.anonymous().at(&self.connect_url).call(tool, arguments).await
    }

    async fn watch(&self, changes: Value) -> Reply {
        let reply = self.call("watch_fare", question(changes)).await;
        assert_eq!(reply.status(), "ok", "{}", reply.text);
        reply
    }

    async fn first_watch(&self) -> Value {
        self.call("list_watches", json!({})).await.rows()[0].clone()
    }

    fn set_fare(&self, price: u32) {
        self.app.upstream.shape_route("LHR", "JFK", None, [(day(4), Some(price))]);
    }

    /// Moves on a day and runs the watches. Returns the requests that this cost.
    async fn next_day(&self) -> usize {
        self.app.advance(DAY);
        self.cost_of_a_run().await
    }

    async fn cost_of_a_run(&self) -> usize {
        let before = self.forwarded();
        run(&self.app).await;
        self.forwarded() - before
    }

    fn forwarded(&self) -> usize {
        self.app.upstream.counts().forwarded
    }

    #[track_caller]
    fn assert_mailed(&self, start_of_subject: &str) {
        let mail = self.mailbox.take_one();
        assert!(mail.subject().unwrap().starts_with(start_of_subject), "{:?}", mail.subject());
    }

    #[track_caller]
    fn assert_no_mail(&self) {
        assert_eq!(self.mailbox.take().len(), 0);
    }
}

/// As Vercel's scheduler calls it.
async fn run(app: &TestApp) -> Value {
    let response = app.anonymous().bearer(&json!(CRON_SECRET)).get("/api/cron/watches").await;
    assert_eq!(response.status, 200, "{response:?}");
    response.json()
}
