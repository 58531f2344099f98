use crate::{
    capture::Capture,
    support::{Reply, assert_has, flights::VERDICT, items, merged},
};
use serde_json::{Value, json};

/// Asks the recorded question, by price unless `changes` says otherwise.
async fn replay(name: &str, changes: Value) -> Reply {
    let capture = Capture::load(name);
    let question = merged(capture.request().clone(), json!({ "sort_by": "price" }));
    capture.serve().await.flights(merged(question, changes)).await
}

#[tokio::test]
async fn each_fare_gets_its_own_verdict() {
    let reply = replay("oneway-tlv-jfk", json!({})).await;
    assert_eq!((reply.status(), reply.used()), ("ok", 1));
    assert_eq!(reply.column("price_as_number"), json!([560, 643, 643, 983]));
    assert_eq!(reply.column(VERDICT), json!(["typical", "typical", "typical", "high"]));
    assert_eq!(reply.column("duration_seconds"), json!([75900, 59700, 63300, 42000]));
    assert_has(&reply.rows()[3], json!({ "departs_at": "2026-10-13T16:55", "arrives_at": "2026-10-13T21:35" }));
    let highlights = json!({
        "cheapest": { "price_as_number": 560 },
        "fastest": { "price_as_number": 983 },
        "cheapest_nonstop": { "price_as_number": 983 },
    });
    assert_has(&reply["highlights"], highlights);

    let reply = replay("oneway-jfk-cun", json!({})).await;
    assert_eq!(reply.column("price_as_number"), json!([177, 177, 191, 191, 191]));
    assert_eq!(reply.column(VERDICT), json!(["typical", "typical", "high", "high", "high"]));
}

#[tokio::test]
async fn filters_read_real_layovers_and_durations() {
    let cases = [
        ("oneway-tlv-jfk", json!({ "max_price": 600 }), json!([560])),
        ("oneway-tlv-jfk", json!({ "max_layover_hours": 4 }), json!([643, 983])),
        ("oneway-tlv-jfk", json!({ "exclude_layover_airports": "WAW" }), json!([560, 983])),
        ("roundtrip-pek-aus-stops", json!({ "max_duration_hours": 30 }), json!([1775, 1775])),
        ("roundtrip-pek-aus-stops", json!({ "exclude_layover_airports": "ICN" }), json!([1775, 1775])),
    ];
    for (name, filter, prices) in cases {
        let key = if name.starts_with("oneway") { "price_as_number" } else { "total_price_as_number" };
        assert_eq!(replay(name, filter.clone()).await.column(key), prices, "{name} {filter}");
    }
}

#[tokio::test]
async fn round_trips_keep_one_total_and_local_times() {
    let reply = replay("roundtrip-pek-aus-stops", json!({})).await;
    assert_eq!(reply.column("total_price_as_number"), json!([1262, 1775, 1775]));
    assert_eq!(reply.column(VERDICT), json!(["typical", "high", "high"]));
    let cheapest = json!({
        "nights": 7,
        "currency": "USD",
        "departs_at": "2026-11-17T07:35",
        "return_departs_at": "2026-11-24T15:13",
        "return_arrives_at": "2026-11-27T09:45",
    });
    assert_has(&reply.rows()[0], cheapest);
}

#[tokio::test]
async fn best_pays_six_dollars_for_a_nonstop() {
    // This recording has no headers at all.
    let reply = replay("roundtrip-jfk-dub", json!({ "sort_by": "best" })).await;
    assert_eq!(reply.status(), "ok");
    assert_eq!(reply.column("total_price_as_number"), json!([465, 465, 459]));
    assert_has(&reply.rows()[0], json!({ "total_stops": 0, "arrives_at": "2027-01-27T04:30" }));
    assert_eq!(reply["highlights"]["cheapest"]["total_price_as_number"], 459);
}

#[tokio::test]
async fn rows_from_the_fallback_source_have_no_verdict_and_get_their_dates_and_names() {
    let reply = replay("roundtrip-jfk-lhr-fallback-null-insights", json!({})).await;
    assert_eq!((reply.status(), reply.rows().len()), ("ok", 5));
    for row in reply.rows() {
        assert_has(
            row,
            json!({ "total_price_as_number": 823, VERDICT: null, "departure_flight_airline": "American Airlines" }),
        );
    }
    assert!(
        reply
            .rows()
            .iter()
            .any(|row| row["departs_at"] == "2026-10-20T09:35" && row["arrives_at"] == "2026-10-20T21:40")
    );
}

#[tokio::test]
async fn a_city_search_judges_each_fare_by_its_own_airports_band() {
    let reply = replay("roundtrip-multi-tlv-to-lhr-cdg", json!({ "to_airport": "Paris" })).await;
    assert_eq!(reply.column("total_price_as_number"), json!([232, 354, 364]));
    assert_eq!(reply.column(VERDICT), json!(["low", "high", "high"]));
    reply.assert_says(&["Dropped 2 rows"]);

    let to_london = json!({ "from_airport": "ATH", "to_airport": "London" });
    let reply = replay("oneway-multi-tlv-ath-to-lhr-cdg", to_london).await;
    assert_eq!(reply.column("price_as_number"), json!([92, 94, 101]));
    assert_eq!(reply.column(VERDICT), json!([null, null, null]));
}

#[tokio::test]
async fn every_recorded_link_yields_its_flight_numbers() {
    let in_paris = json!({ "to_airport": "Paris" });
    let from_athens = |to| json!({ "from_airport": "ATH", "to_airport": to });
    let questions = [
        ("oneway-tlv-jfk", json!({})),
        ("oneway-jfk-cun", json!({})),
        ("roundtrip-pek-aus-stops", json!({})),
        ("roundtrip-jfk-dub", json!({})),
        ("roundtrip-jfk-lhr-fallback-null-insights", json!({})),
        ("roundtrip-multi-tlv-to-lhr-cdg", in_paris),
        ("roundtrip-multi-tlv-to-lhr-cdg", json!({ "to_airport": "London" })),
        ("oneway-multi-tlv-ath-to-lhr-cdg", from_athens("London")),
        ("oneway-multi-tlv-ath-to-lhr-cdg", from_athens("Paris")),
    ];
    let (mut links, mut flights) = (0, 0);
    for (name, changes) in questions {
        for row in replay(name, changes).await.rows() {
            links += 1;
            flights += items(&row["flight_numbers"]).len();
            if row["return_date"].is_string() {
                flights += items(&row["return_flight_numbers"]).len();
            }
        }
    }
    assert_eq!((links, flights), (29, 67));

    let row = json!({ "flight_numbers": ["RO 156", "RO 301", "DE 2016"], "airlines": ["TAROM", "Condor"] });
    assert_has(&replay("oneway-tlv-jfk", json!({})).await.rows()[0], row);
}

#[tokio::test]
async fn recorded_airline_names_are_mended() {
    let reply = replay("oneway-jfk-cun", json!({})).await;
    assert_eq!(reply.column("airline"), json!(["American", "American", "JetBlue", "JetBlue", "JetBlue"]));
    let reply = replay("roundtrip-multi-tlv-to-lhr-cdg", json!({ "to_airport": "Paris" })).await;
    assert!(items(&reply.column("return_flight_airline")).contains(&json!("KLM")) && !reply.text.contains("KLMAir"));
}

#[tokio::test]
async fn verbose_rows_are_the_recorded_ones() {
    for name in ["oneway-tlv-jfk", "oneway-jfk-cun", "roundtrip-pek-aus-stops", "roundtrip-jfk-dub"] {
        let (capture, reply) = (Capture::load(name), replay(name, json!({ "verbose": true })).await);
        let recorded = items(capture.body());
        assert_eq!(reply.rows().len(), recorded.len(), "{name}");
        assert!(recorded.iter().all(|row| reply.rows().contains(row)), "{name}");
    }
}

#[tokio::test]
async fn a_degraded_search_is_an_error_and_never_no_flights() {
    let reply = replay("roundtrip-jfk-lhr-degraded", json!({ "sort_by": "best" })).await;
    assert_eq!((reply.status(), reply.is_error), ("degraded", true));
    assert_has(&reply["api_usage"]["by_purpose"], json!({ "live": 1, "band": 1, "retry": 1 }));
    assert_eq!(reply["by_destination"]["LHR"]["reason"], "search_failed");
    reply.assert_says(&["failed", "blocked_page"]);
    assert!(!reply.warnings().to_lowercase().contains("no flights"));
}

#[tokio::test]
async fn the_recorded_bad_date_is_refused_here_for_free() {
    let reply = replay("error-422-invalid-date", json!({})).await;
    assert_eq!((reply.is_error, reply.used()), (true, 0));
    reply.assert_says(&["departure_date", "2026-11-31"]);
}

#[tokio::test]
async fn a_422_is_passed_on_and_not_retried() {
    let reply = replay("error-422-invalid-date", json!({ "departure_date": "2026-11-30" })).await;
    assert_eq!((reply.is_error, reply.used()), (true, 1));
    reply.assert_says(&["departure_date must be a real calendar date"]);
}
