//! When a watch alerts, and what its mail says.

use super::*;
use crate::support::{
    ORIGIN,
    flights::{answer, fare, on_day},
    items, merged,
};
use mail_parser::Message;

fn header<'a>(mail: &'a Message, name: &str) -> &'a str {
    str::from_utf8(mail.headers().get(name).unwrap().raw_value()).unwrap().trim()
}

#[tokio::test]
async fn a_drop_is_mailed_once_and_shown_until_the_watch_is_stopped() {
    let world = World::new().await;
    let started = world.watch(json!({})).await;
    assert_has(&started.rows()[0], json!({ "alerts_at": 450.0, "last_check": { "outcome": "live", "price": 500.0 } }));
    world.next_day().await;
    world.assert_no_mail();

    world.set_fare(400);
    world.next_day().await;
    let mail = world.mailbox.take_one();
    let watch = world.first_watch().await;
    let alerted = &watch["alerts"][0];
    assert_has(
        alerted,
        json!({ "was_mailed": true, "news": { "fare": { "price": 400.0, "departure_date": day(4) } } }),
    );
    assert_eq!(mail.to().unwrap().first().unwrap().address(), Some(EMAIL));
    assert_eq!(mail.subject(), Some("Now 400 USD: London to New York, one-way, leaving 1 Mar to 10 Mar 2027"));
    assert_eq!(mail.content_type().unwrap().subtype(), Some("alternative"));
    assert!(mail.body_text(0).unwrap().contains(alerted["news"]["fare"]["link"].as_str().unwrap()));
    assert!(mail.body_html(0).unwrap().contains("Thu 4 Mar 2027"));
    let history: Vec<_> =
        items(&watch["history"]).iter().map(|check| json!([check["price"], check["is_live"]])).collect();
    assert_eq!(history, [json!([500.0, true]), json!([500.0, false]), json!([400.0, true])]);

    world.next_day().await;
    world.assert_no_mail();
    let mut browser = world.app.signed_in(EMAIL).await;
    browser.get("/connect").await.assert_shows(200, "Dropped to 400 USD, LHR-JFK, Thu 4 Mar 2027");
    browser.post("/connect/stop-watch", json!({ "id": watch["watch_id"] })).await;
    browser.get("/connect").await.assert_shows(200, "That watch is stopped");
    assert_eq!(world.next_day().await, 0);
}

#[tokio::test]
async fn one_click_ends_the_mail_but_opening_its_link_does_not() {
    let world = World::watching().await;
    world.set_fare(400);
    world.next_day().await;
    let mail = world.mailbox.take_one();
    assert_eq!(header(&mail, "List-Unsubscribe-Post"), "List-Unsubscribe=One-Click");
    let link = header(&mail, "List-Unsubscribe").trim_matches(['<', '>']);
    let link = link.strip_prefix(ORIGIN).unwrap();

    world.app.anonymous().get(link).await.assert_shows(200, "Turn off price alerts by mail?");
    assert_eq!(world.call("list_watches", json!({})).await["mail"], "on");
    let click = json!({ "List-Unsubscribe": "One-Click" });
    assert_eq!(world.app.anonymous().form(&format!("{link}0"), &click).await.status, 404);
    world.app.anonymous().form(link, &click).await.assert_shows(200, "no more mail");

    world.set_fare(300);
    world.next_day().await;
    world.assert_no_mail();
    assert_has(&world.first_watch().await["alerts"][1], json!({ "was_mailed": false }));

    world.app.signed_in(EMAIL).await.post("/connect/mail", json!({ "mail": "on" })).await;
    world.set_fare(200);
    world.next_day().await;
    world.assert_mailed("Now 200 USD");
}

#[tokio::test]
async fn a_target_alerts_at_its_price_and_again_only_well_below() {
    let world = World::new().await;
    world.watch(json!({ "target_price": 480 })).await;
    for (price, alerts) in [(481, false), (480, true), (470, false), (490, false), (480, false), (465, true)] {
        world.set_fare(price);
        world.next_day().await;
        assert_eq!(world.mailbox.take().len(), usize::from(alerts), "at {price}");
    }
}

#[tokio::test]
async fn the_same_question_in_other_words_is_one_watch() {
    let world = World::new().await;
    let both = tokio::join!(world.watch(json!({})), world.watch(json!({})));
    assert_eq!(both.0.rows()[0]["watch_id"], both.1.rows()[0]["watch_id"]);
    let again = world.watch(json!({ "from_airport": " lhr", "adults": "1", "target_price": "300" })).await;
    assert_eq!(again.used(), 0);
    assert_eq!(world.call("list_watches", json!({})).await.column("target_price"), json!([300.0]));
}

#[tokio::test]
async fn a_calendars_price_that_no_live_fare_matches_is_no_alert() {
    let world = World::watching().await;
    world.set_fare(300);
    world.app.upstream.add_rule(Rule::new(answer(&[fare(490, 8, 0)])).on(Endpoint::OneWay));
    assert_eq!(world.next_day().await, 2);
    world.assert_no_mail();
    assert_eq!(world.first_watch().await["alerts"], json!([]));
}

#[tokio::test]
async fn a_filtered_watch_searches_the_low_dates_in_turn_at_its_stated_cost() {
    let world = World::new().await;
    world.app.upstream.shape_route("LHR", "JFK", None, (1..=10).map(|number| (day(number), Some(300 + number as u32))));
    for number in 1..=10 {
        let row = merged(fare(if number == 9 { 350 } else { 450 }, 8, 0), json!({ "departure_date": day(number) }));
        world.app.upstream.add_rule(on_day(number, answer(&[row])).on(Endpoint::OneWay));
    }
    let started = world.watch(json!({ "max_duration_hours": 9, "target_price": 400 })).await;
    started.assert_says(&["for 4 requests", "in turn"]);
    assert_has(&started.rows()[0]["last_check"], json!({ "price": 450.0, "dates_that_may_be_lower": 7 }));
    assert_eq!([world.next_day().await, world.next_day().await], [4, 4]);
    world.assert_mailed("Now 350 USD");
}

#[tokio::test]
async fn a_watch_is_found_again_under_another_name_and_after_its_first_dates_have_passed() {
    let world = World::new().await;
    let soon = |to| json!({ "to_airport": to, "departure_date_from": "2027-01-04", "departure_date_to": "2027-01-31" });
    world.watch(soon("Algarve")).await;
    world.app.advance(2 * DAY);
    assert_eq!(world.watch(soon("FAO")).await.used(), 0);
}

#[tokio::test]
async fn a_title_tells_a_watch_from_its_likes() {
    let world = World::new().await;
    let changes = json!({ "departure_weekdays": ["monday"], "nights": [3, 7], "adults": 2, "seat_type": "business", "max_stops": 0 });
    assert_eq!(
        world.watch(changes).await.rows()[0]["title"],
        "London to New York, 3 or 7 nights, leaving on 2 dates from 1 Mar to 8 Mar 2027, 2 travellers, business, with filters"
    );
}

#[tokio::test]
async fn an_airlines_text_stays_text_in_the_mail_and_on_the_page() {
    let world = World::watching().await;
    world.set_fare(300);
    let hostile = json!({
        "departure_date": day(4),
        "airline": "<script>x</script>\r\nBcc: thief@example.com\r\n\r\n.\r\nAir",
        "buy_link": "javascript:alert(1)",
    });
    world.app.upstream.add_rule(Rule::new(answer(&[merged(fare(300, 8, 0), hostile)])).on(Endpoint::OneWay));
    world.app.db().sql(r"UPDATE watches SET title = E'Zürich <i>x</i>\r\nBcc: thief@example.com'");
    world.next_day().await;

    let mail = world.mailbox.take_one();
    assert_eq!(mail.subject(), Some("Now 300 USD: Zürich <i>x</i>  Bcc: thief@example.com"));
    assert_eq!((mail.bcc(), header(&mail, "X-RcptTo")), (None, EMAIL));
    assert!(mail.body_text(0).unwrap().contains("<script>x</script>"));
    let page = world.app.signed_in(EMAIL).await.get("/connect").await.text;
    for html in [mail.body_html(0).unwrap().as_ref(), &page] {
        assert!(html.contains("thief@") && !["<script", "<i>", "javascript:"].iter().any(|bad| html.contains(bad)));
    }
}

#[tokio::test]
async fn a_watch_ends_with_its_dates_and_is_deleted_a_month_later() {
    let world = World::watching().await;
    world.app.advance(60 * DAY);
    assert_eq!(world.cost_of_a_run().await, 1, "some of its dates are still to come");
    world.app.advance(6 * DAY);
    assert_eq!(world.cost_of_a_run().await, 0);
    assert_eq!(world.first_watch().await["state"], "ended");
    world.app.advance(30 * DAY);
    run(&world.app).await;
    assert_eq!(world.app.db().sql("SELECT count(*) FROM watches"), "0");
    world.assert_no_mail();
}

#[tokio::test]
async fn a_long_running_server_checks_on_its_own_timer() {
    let app = with_sign_in().var("WATCH_TIMER_SECONDS", 1).spawn().await;
    app.upstream.accept_any_key();
    let url = app.signed_in(EMAIL).await.connect(OWN_KEY).await;
    let reply = app.anonymous().at(&url).call("watch_fare", one_day(json!({ "departure_date": next_month() }))).await;
    assert_eq!(reply["mail"], "not_set_up");
    app.db().sql("UPDATE watches SET due_on = due_on - 1");
    eventually(async || app.db().sql("SELECT count(*) FROM watch_checks") == "2").await;
}

#[tokio::test]
async fn of_a_target_and_a_highest_price_the_lower_counts() {
    let world = World::new().await;
    for (target, most) in [(300, 450), (450, 300)] {
        let reply = world.watch(json!({ "target_price": target, "max_price": most })).await;
        assert_eq!(reply.column("alerts_at"), json!([300.0]));
    }
}
