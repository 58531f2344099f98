//! Whatever fails, there is no false alert, no second charge for a finished check and no lost alert.

use super::*;
use std::time::Duration;

const LEASE: i64 = 601;

#[tokio::test]
async fn two_runs_at_once_check_and_mail_once() {
    let world = World::watching().await;
    let other = world.app.sibling().start().await;
    world.app.upstream.add_rule(Rule::new(Fault::Delay(Duration::from_millis(100))));
    world.set_fare(400);
    world.app.advance(DAY);
    other.advance(DAY);
    let before = world.forwarded();
    tokio::join!(run(&world.app), run(&other), run(&world.app), run(&other));
    assert_eq!(world.forwarded() - before, 2);
    world.assert_mailed("Now 400 USD");
}

/// A real process is killed while a trigger holds up the statement of one step.
#[tokio::test]
async fn a_run_killed_at_any_step_loses_no_alert() {
    let steps = [
        ("reserving", "INSERT ON watch_spending", 1),
        ("recording its check", "INSERT ON watch_alerts", 2),
        ("releasing the account", "UPDATE OF leased_until ON watchers", 1),
        ("taking the mail", "UPDATE OF mail_after ON watch_alerts", 1),
        ("recording the mail", "UPDATE OF mailed_at ON watch_alerts", 1),
    ];
    for (step, event, cost) in steps {
        let mut mailbox = Mailbox::closed();
        mailbox.open().await;
        let mut world = World::on(with_mail(with_watches(), &mailbox).spawn().await, mailbox).await;
        let date = next_month();
        let set_fare = |world: &World, price| world.app.upstream.shape_route("LHR", "JFK", None, [(date, Some(price))]);
        set_fare(&world, USUAL_FARE);
        world.call("watch_fare", one_day(json!({ "departure_date": date }))).await;
        set_fare(&world, 400);
        let before = world.forwarded();

        let only_a_release = if step == "releasing the account" { "WHEN (NEW.leased_until IS NULL)" } else { "" };
        world.app.db().sql(&format!(
            "UPDATE watches SET due_on = due_on - 1;
             CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(2); RAISE ''cut off''; END';
             CREATE TRIGGER stall BEFORE {event} FOR EACH ROW {only_a_release} EXECUTE FUNCTION stall()"
        ));
        let stalled =
            "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
        tokio::select! {
            _ = run(&world.app) => panic!("the run did not stall while {step}"),
            () = eventually(async || world.app.db().sql(stalled) != "0") => {}
        }
        world.app.child().kill().unwrap();
        world.app.db().sql(
            "DROP FUNCTION stall CASCADE;
             UPDATE watchers SET leased_until = leased_until - interval '11 minutes';
             UPDATE watch_alerts SET mail_after = mail_after - interval '11 minutes'",
        );

        run(&world.app.sibling().spawn().await).await;
        assert_eq!(world.forwarded() - before, cost, "killed while {step}");
        let mails = world.mailbox.take();
        assert_eq!(mails.len(), if step == "recording the mail" { 2 } else { 1 }, "killed while {step}");
        assert!(mails.iter().all(|mail| mail.message_id() == mails[0].message_id()));
        let counted: usize = world.app.db().sql("SELECT sum(requests) FROM watch_spending").parse().unwrap();
        assert!(counted >= cost, "killed while {step}, it counted {counted}");
    }
}

#[tokio::test]
async fn a_dead_key_or_a_spent_plan_pauses_with_one_mail_until_it_is_mended() {
    let faults = [
        (Fault::InvalidKey, "paused_key_refused"),
        (Fault::NotSubscribed, "paused_key_refused"),
        (Fault::QuotaSpent, "paused_plan_spent"),
    ];
    for (fault, state) in faults {
        let world = World::watching().await;
        world.set_fare(400);
        world.app.upstream.add_rule(Rule::new(fault));
        assert_eq!(world.next_day().await + world.next_day().await, 0);
        world.assert_mailed("Watch paused");
        assert_eq!(world.first_watch().await["state"], state);

        world.app.upstream.clear_rules();
        world.next_day().await;
        world.assert_mailed("Now 400 USD");
    }
}

#[tokio::test]
async fn a_removed_key_pauses_and_the_operators_key_is_never_spent() {
    let mut mailbox = Mailbox::closed();
    mailbox.open().await;
    let world = World::on(with_allowance(with_mail(with_watches(), &mailbox)).start().await, mailbox).await;
    world.watch(json!({})).await;
    world.app.signed_in(EMAIL).await.post("/connect/remove-key", json!({})).await;
    assert_eq!(world.next_day().await, 0);
    world.assert_mailed("Watch paused");
}

#[tokio::test]
async fn a_failing_upstream_records_no_price_and_the_drop_is_found_next_day() {
    let rules = [
        Rule::new(Fault::Degraded),
        Rule::new(Fault::Garbage),
        Rule::new(Fault::BadGateway).on(Endpoint::OneWay),
        Rule::new(Fault::Degraded).on(Endpoint::OneWay),
    ];
    for rule in rules {
        let world = World::watching().await;
        world.set_fare(400);
        world.app.upstream.add_rule(rule);
        assert!(world.next_day().await <= 6);
        world.assert_no_mail();
        assert_has(&world.first_watch().await, json!({ "state": "active", "last_check": { "outcome": "failed" } }));

        world.app.upstream.clear_rules();
        world.next_day().await;
        world.assert_mailed("Now 400 USD");
    }
}

#[tokio::test]
async fn an_alert_waits_for_a_mail_server_that_is_down() {
    let mailbox = Mailbox::closed();
    let mut world = World::on(with_mail(with_watches(), &mailbox).start().await, mailbox).await;
    world.watch(json!({})).await;
    world.set_fare(400);
    world.app.advance(DAY);
    assert_has(&run(&world.app).await, json!({ "checked": 1, "mailed": 0, "mail_postponed": 1 }));

    world.mailbox.open().await;
    for _ in 0..2 {
        world.app.advance(LEASE);
        assert_eq!(world.cost_of_a_run().await, 0);
    }
    world.assert_mailed("Now 400 USD");
}

#[tokio::test]
async fn a_first_check_that_partly_fails_sets_no_price_to_drop_from() {
    let world = World::new().await;
    world.app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::hard(50));
    world.app.upstream.shape_route("LHR", "LIS", None, (1..=10).map(|number| (day(number), Some(80))));
    world.app.upstream.add_rule(Rule::new(Fault::Degraded).with("to_airport", "LIS"));
    let started = world.watch(json!({ "to_airport": ["JFK", "LIS"] })).await;
    assert_has(&started.rows()[0], json!({ "last_check": { "outcome": "failed" }, "next_check": "2027-01-05" }));

    world.app.upstream.clear_rules();
    world.next_day().await;
    world.assert_no_mail();
    assert_eq!(world.first_watch().await["alerts_at"], 72.0);
}

#[tokio::test]
async fn a_database_fault_after_the_first_check_still_reports_its_cost() {
    let world = World::new().await;
    // The check is recorded, and then the account's row cannot be read.
    world.app.db().sql(
        "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.plan_resets_at = NULL; RETURN NEW; END';
         CREATE TRIGGER spoil BEFORE UPDATE ON watchers FOR EACH ROW EXECUTE FUNCTION spoil()",
    );
    let reply = world.call("watch_fare", question(json!({}))).await;
    assert!(reply.is_error && reply.used() > 0, "{}", reply.text);
}
