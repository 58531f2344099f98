//! Sign-in, OAuth and the free allowance, each test on a real Postgres database of its own.

mod account_page;
mod allowance;
mod authorize;
mod cancellation;
mod connect;
mod database;
mod documents;
mod gate;
pub mod old_database;
mod plans;
mod processes;
mod registration;
mod round_trips;
mod settings;
mod timeouts;
mod tokens;
mod watches;

use crate::support::{
    Builder, Client, Reply, TestApp, eventually,
    flights::{ONE_WAY, one_day},
};
use serde_json::json;
use simulator::KEY;

const EMAIL: &str = "traveller@example.com";
const OTHER_EMAIL: &str = "other@example.com";
/// A person's own key. [`KEY`] is the operator's.
const OWN_KEY: &str = "personal00msh0key0of0one0traveller0jsn000000004321";
const FLIGHTS: &str = "https://fly.example";
const HOTELS: &str = "https://stay.example";
const DAY: i64 = 86_400;

fn with_sign_in() -> Builder {
    TestApp::builder().sign_in()
}

fn with_allowance(builder: Builder) -> Builder {
    builder.var("PAID_TRIAL_DAY_CAP", 10).var("PAID_TRIAL_RAPIDAPI_KEY", KEY)
}

/// [`FLIGHTS`], its alias `air.example`, and [`HOTELS`].
fn with_products() -> Builder {
    with_sign_in().var("MCP_PRODUCTS_BY_HOST", "fly.example=flights,air.example=flights,stay.example=hotels")
}

/// On an upstream that knows every key.
async fn start(builder: Builder) -> TestApp {
    let app = builder.start().await;
    app.upstream.accept_any_key();
    app
}

/// One live search.
async fn search(caller: &Client<'_>) -> Reply {
    caller.call(ONE_WAY, one_day(json!({}))).await
}

fn last_key_sent(app: &TestApp) -> String {
    app.upstream.requests().pop().unwrap().key
}

fn refused(status: u16, error: &str) -> (u16, String) {
    (status, error.into())
}
