//! What watches cost, and what is refused for nothing.

use super::*;

#[tokio::test]
async fn a_quiet_day_costs_the_calendars_and_a_second_run_nothing() {
    let world = World::watching().await;
    world.watch(json!({ "nights": [3, 4, 5], "target_price": 10 })).await;
    world.app.upstream.clear_record();
    assert_eq!(world.next_day().await, 1 + 3);
    assert!(world.app.upstream.requests().iter().all(|request| request.endpoint == Endpoint::Calendar));
    assert_eq!(world.cost_of_a_run().await, 0);
}

#[tokio::test]
async fn on_the_free_plan_no_31_days_take_over_25_requests() {
    for falls_daily in [false, true] {
        let world = World::new().await;
        // The simulator's plans do not renew, so this is the free plan's quota, topped up daily.
        let free_plan = || world.app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::hard(50));
        free_plan();
        let first = world.watch(json!({})).await.used() + world.watch(json!({ "nights": [3, 4] })).await.used();
        let mut daily = vec![first];
        for days_past in 1..50 {
            if falls_daily {
                world.set_fare((500.0 * 0.95_f64.powi(days_past)) as u32);
            }
            free_plan();
            daily.push(world.next_day().await);
        }
        let months: Vec<usize> = daily.windows(31).map(|month| month.iter().sum()).collect();
        assert!(months.iter().all(|month| (10..=25).contains(month)), "{daily:?}");
        assert_eq!(world.call("list_watches", json!({})).await["requests_used"], *months.last().unwrap());
    }
}

#[tokio::test]
async fn stopping_and_starting_does_not_refill_the_share() {
    let world = World::new().await;
    world.app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::hard(50));
    let before = world.forwarded();
    for _ in 0..25 {
        let reply = world.call("watch_fare", question(json!({}))).await;
        let Some(watch) = reply.rows().first() else {
            assert!(world.forwarded() - before <= 25);
            return reply.assert_says(&["half of its plan"]);
        };
        world.call("stop_watch", json!({ "watch_id": watch["watch_id"] })).await;
    }
    panic!("the share never ran out");
}

#[tokio::test]
async fn a_plan_with_overage_is_never_taken_into_it() {
    let world = World::watching().await;
    world.app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::soft(2500).used(2499));
    world.set_fare(300);
    let mut cost = 0;
    for _ in 0..3 {
        cost += world.next_day().await;
    }
    assert_eq!(cost, 1);
    world.assert_mailed("Watch paused");
    assert_eq!(world.first_watch().await["state"], "paused_plan_spent");
}

#[tokio::test]
async fn what_cannot_be_watched_is_refused_free_with_what_would_work() {
    let world = World::new().await;
    let past = json!({ "departure_date_from": "2026-11-01", "departure_date_to": "2026-11-09" });
    let wide = json!({ "to_airport": "JFK,BOS,MIA", "nights": [3, 4, 5, 6, 7] });
    for (changes, phrase) in [(past, "2027-01-04"), (wide, "15 requests a check")] {
        let reply = world.call("watch_fare", question(changes)).await;
        assert!(reply.used() == 0 && reply.text.contains(phrase), "{}", reply.text);
    }
    let keyless = world.app.authorized(OTHER_EMAIL).await;
    for (caller, phrase) in [(keyless, "Save a RapidAPI key"), (world.app.client(), "signed-in account")] {
        let reply = caller.call("watch_fare", question(json!({}))).await;
        assert!(reply.used() == 0 && reply.text.contains(phrase), "{}", reply.text);
    }
    assert_eq!(world.app.db().sql("SELECT count(*) FROM watches"), "0");

    for nights in 1..=10 {
        world.watch(json!({ "nights": nights })).await;
    }
    let eleventh = world.call("watch_fare", question(json!({}))).await;
    assert!(eleventh.used() == 0 && eleventh.text.contains("at most 10 watches"), "{}", eleventh.text);
}

#[tokio::test]
async fn saving_a_key_does_not_shrink_a_paid_share_and_a_search_shows_an_upgrade() {
    let use_up_a_free_share = "UPDATE watch_spending SET requests = 30";
    let paid = World::watching().await;
    paid.app.db().sql(use_up_a_free_share);
    paid.app.signed_in(EMAIL).await.save_key(OWN_KEY).await;
    assert_eq!(paid.next_day().await, 1);

    let free = World::new().await;
    free.app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::hard(50));
    free.watch(json!({})).await;
    free.app.db().sql(use_up_a_free_share);
    assert_eq!(free.next_day().await, 0);
    free.app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::pro(Listing::Flights));
    free.call(ONE_WAY, one_day(json!({}))).await;
    eventually(async || free.app.db().sql("SELECT remaining > 50 FROM key_plans") == "t").await;
    assert_eq!(free.next_day().await, 1);
}

#[tokio::test]
async fn a_range_past_the_horizon_is_the_same_watch_when_it_is_asked_again() {
    let world = World::new().await;
    let range = |last: &str| json!({ "departure_date_from": "2027-11-20", "departure_date_to": last });
    let first = world.watch(range("2027-12-10")).await;
    // By the second time, the whole range can be searched.
    for days in [3, 20] {
        world.app.advance(days * DAY);
        let again = world.watch(range("2027-12-10")).await;
        assert_eq!((again.used(), again.column("watch_id")), (0, first.column("watch_id")));
        again.assert_says(&["Dates after 2027-11-30"]);
    }

    // A range that its owner ended, and not the horizon, is another question than a longer one.
    let shorter = world.watch(json!({})).await;
    let longer = world.watch(json!({ "departure_date_to": day(20) })).await;
    assert_ne!(shorter.column("watch_id"), longer.column("watch_id"));
    assert_eq!(world.app.db().sql("SELECT count(*) FROM watches"), "3");
}
