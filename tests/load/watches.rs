//! One run of many price watches, on an upstream that is as slow as the real one.

use crate::{
    instance::{Instance, key},
    support::{MASTER_KEY, TestApp, tool_call},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use itertools::Itertools;
use serde_json::json;
use shared::{
    accounts::Vault,
    clock::{Clock, utc_date},
    schedule::add_days,
    upstream::ApiKey,
};
use simulator::{Fault, KEY, Latency, Listing, Plan, Rule};
use std::time::{Duration, Instant};

const CRON_SECRET: &str = "a-secret-for-the-scheduler";
const WATCHES: usize = 5000;
/// How many accounts have how many watches. The first is the one whose upstream hangs.
const ACCOUNTS: [(usize, usize); 4] = [(1, 2), (100, 10), (666, 3), (2000, 1)];
/// One for each slot, so that no two watches of an account share a calendar.
const DESTINATIONS: [&str; 10] = ["LIS", "FCO", "ATH", "MAD", "BCN", "DUB", "VIE", "AMS", "CPH", "JFK"];
const NEVER_ANSWERS: &str = "SFO";

#[tokio::test]
async fn one_run_checks_five_thousand_watches_though_one_account_hangs() {
    let builder = TestApp::builder().sign_in().var("CRON_SECRET", CRON_SECRET).var("WATCH_TIMER_SECONDS", 0);
    let server = Instance::start(builder).await;
    start_originals(&server).await;
    copy_to_every_account(&server);
    let count = |rows: &str| server.db().sql(&format!("SELECT count(*) FROM {rows}")).parse::<usize>().unwrap();
    assert_eq!(count("watches"), WATCHES);

    // A fifth were dearer when they began, so today's fare is a drop.
    server.db().sql("UPDATE watches SET first_price = first_price * 1.25 WHERE account_id::integer % 5 = 1");
    let drops = count("watches WHERE account_id::integer % 5 = 1");
    // The account that hangs has waited longest, so it goes first.
    server.db().sql(&format!(
        r#"UPDATE watches SET due_on = due_on - 1, question = question || '{{"from_airport": "{NEVER_ANSWERS}"}}'
        WHERE account_id = '0'"#
    ));
    let hangs = Rule::new(Fault::Hang).when(|_, body| body["from_airport"].to_string().contains(NEVER_ANSWERS));
    server.upstream.add_rule(hangs);
    server.upstream.set_latency(Latency::Published);
    server.upstream.clear_record();

    let began = Instant::now();
    let run = server.anonymous().bearer(&json!(CRON_SECRET)).get("/cron/watches").await.json();
    let took = began.elapsed();

    let requests = server.upstream.requests();
    let others = requests.iter().filter(|request| request.key != key(0));
    let others_took = others.map(|request| (request.at + request.wait).into_std() - began).max().unwrap();
    let sent = server.upstream.counts();
    let alerts = count("watch_alerts");
    let summary = format!(
        "{run} in {took:.0?}, all but the hung account in {others_took:.0?}, {} requests, {} at once, {alerts} alerts",
        sent.forwarded, sent.peak_in_flight,
    );
    let unpriced = count("watch_checks WHERE found->>'outcome' NOT IN ('live', 'estimate')");
    let priced_though_hung = count("watch_checks WHERE watch_id LIKE 'w\\_0\\_%' AND found->>'outcome' <> 'failed'");
    let checks = count("watch_checks");
    let counted: usize = server.db().sql("SELECT sum(requests) FROM watch_spending").parse().unwrap();
    server.finish("5,000 watches", summary).await;

    assert!(took < Duration::from_secs(240));
    assert_eq!((&run["checked"], checks), (&json!(WATCHES), WATCHES));
    assert_eq!((unpriced, priced_though_hung), (ACCOUNTS[0].1, 0), "only the account that hangs goes without prices");
    assert_eq!(alerts, drops);
    assert_eq!(counted, sent.forwarded);
}

/// Ten real watches, of one to three calendars a check.
async fn start_originals(server: &Instance) {
    server.upstream.subscribe(KEY, Listing::Flights, Plan::pro(Listing::Flights));
    let connect_url = server.signed_in("traveller@example.com").await.connect(KEY).await;
    let [first, last] = [30, 60].map(|days| add_days(utc_date(Clock::system().now()), days));
    for (to, longest) in DESTINATIONS.into_iter().zip([3, 4, 5].into_iter().cycle()) {
        let question = json!({
            "from_airport": "BER",
            "to_airport": to,
            "departure_date_from": first,
            "departure_date_to": last,
            "nights": (3..=longest).collect_vec(),
        });
        let reply = server.anonymous().at(&connect_url).post(&tool_call("watch_fare", question)).await.json();
        assert!(reply["result"]["structuredContent"]["results"][0]["alerts_at"].is_number(), "{reply}");
    }
}

/// The copies are due today, and the originals are deleted. An account's id is its number.
fn copy_to_every_account(server: &Instance) {
    let db = server.db();
    let vault = Vault::new(&BASE64_STANDARD.decode(MASTER_KEY).unwrap());
    let sizes = ACCOUNTS.into_iter().flat_map(|(accounts, watches)| vec![watches; accounts]);
    db.sql("CREATE TABLE seeds (number integer, watches integer, sealed_key text)");
    // A statement is one argument of psql's, and so has a limit.
    for some in &sizes.enumerate().chunks(500) {
        let mut rows = some.map(|(number, watches)| {
            server.upstream.subscribe(&key(number), Listing::Flights, Plan::pro(Listing::Flights));
            let sealed = vault.seal(&ApiKey::new(&key(number)), &number.to_string()).unwrap();
            format!("({number}, {watches}, '{}')", BASE64_STANDARD.encode(sealed))
        });
        db.sql(&format!("INSERT INTO seeds VALUES {}", rows.join(", ")));
    }
    db.sql(
        "INSERT INTO accounts (id, email, sealed_key, created_at)
        SELECT number, number || '@example.com', decode(sealed_key, 'base64'), now() FROM seeds;

        INSERT INTO watchers (account_id, unsubscribe_token, key_digest, plan_quota, plan_left, plan_seen_at, plan_resets_at)
        SELECT number, number, sha256(decode(sealed_key, 'base64')), plan_quota, plan_left,
            plan_seen_at - random() * interval '1 hour', plan_resets_at
        FROM seeds, watchers;

        INSERT INTO watches (
            id, account_id, slot, question_digest, question, title, origin, currency, first_price, requests_a_check,
            last_date, created_at, due_on
        )
        SELECT 'w_' || number || '_' || slot, number, slot, question_digest, question, title, origin, currency,
            first_price, requests_a_check, last_date, created_at, (created_at AT TIME ZONE 'UTC')::date
        FROM seeds JOIN watches ON (number + slot) % 10 < seeds.watches;

        DELETE FROM accounts WHERE email = 'traveller@example.com';
        ANALYZE",
    );
}
