//! The names that models bring from other travel tools.
//!
//! A name belongs here only if it has one meaning and takes the same values as ours. So `stops` is absent, since 1
//! is nonstop in some tools, and so is `max_duration`, which has no unit.

/// An argument of ours, and its other names. They apply on the tools that have that argument, so `destination` is
/// `to_airport` on a flight tool. No tool may have both an argument and one of its other names.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "from_airport",
        &[
            "from",
            "origin",
            "origins",
            "origin_airport",
            "origin_city",
            "origin_code",
            "origin_location_code",
            "from_airports",
            "from_city",
            "fly_from",
            "departure_airport",
            "departure_city",
            "departure_id",
        ],
    ),
    (
        "to_airport",
        &[
            "to",
            "destination",
            "destinations",
            "destination_airport",
            "destination_city",
            "destination_code",
            "destination_location_code",
            "to_airports",
            "to_city",
            "fly_to",
            "arrival_airport",
            "arrival_city",
            "arrival_id",
        ],
    ),
    ("destinations", &["to_airport", "to", "destination", "region", "regions", "area", "countries"]),
    ("legs", &["segments", "flights", "slices"]),
    ("departure_date", &["date", "depart_date", "outbound_date", "travel_date", "flight_date"]),
    ("departure_date_from", &["date_from", "depart_date_from", "earliest_departure_date"]),
    ("departure_date_to", &["date_to", "depart_date_to", "latest_departure_date"]),
    ("departure_dates", &["dates"]),
    ("return_date", &["inbound_date", "returning_date"]),
    ("nights", &["num_nights", "number_of_nights", "length_of_stay"]),
    ("arrive_by", &["arrive_before"]),
    ("back_by", &["return_by", "home_by"]),
    ("max_stops", &["max_stopovers", "max_connections", "max_layovers"]),
    ("nonstop", &["direct", "nonstop_only", "direct_only", "direct_flights_only"]),
    ("airline_codes", &["airline", "airlines", "airline_code", "include_airlines", "included_airline_codes"]),
    ("exclude_airline_codes", &["exclude_airlines", "excluded_airlines", "excluded_airline_codes"]),
    ("seat_type", &["cabin", "cabin_class", "travel_class", "seat_class", "class", "seat"]),
    ("checked_bags", &["checked_bag", "checked_baggage", "hold_bags", "bags", "baggage", "luggage"]),
    ("carry_on_bags", &["carry_on", "carry_on_bag", "cabin_bags", "hand_bags", "hand_luggage"]),
    ("exclude_basic_economy", &["no_basic_economy", "exclude_basic"]),
    ("fare_brand", &["fare_type", "fare_family", "branded_fare"]),
    ("adults", &["adult", "num_adults", "number_of_adults", "adult_count"]),
    ("children", &["child", "kids", "num_children", "number_of_children", "child_count"]),
    ("infants_on_lap", &["infants", "lap_infants", "infants_in_lap"]),
    ("travellers", &["travelers", "guests", "people", "pax", "num_passengers", "num_travelers", "passenger_count"]),
    ("guests", &["num_guests", "number_of_guests", "guest_count", "people", "travellers", "travelers"]),
    ("max_price", &["price_max"]),
    ("currency", &["currency_code"]),
    ("limit", &["max_results", "num_results", "top_n"]),
    ("sort_by", &["sort", "order_by"]),
    ("sort", &["sort_by", "order_by"]),
    ("destination", &["location", "city"]),
    ("rooms", &["num_rooms", "number_of_rooms", "room_count"]),
    ("watch_id", &["id"]),
    ("target_price", &["target", "price_target", "alert_price"]),
    ("hotel_name", &["hotel", "name"]),
    ("area", &["destination", "location", "city"]),
    ("checkin_date", &["check_in", "arrival_date", "date"]),
    ("checkout_date", &["check_out"]),
];

/// Whether `sent`, in lower case and without punctuation, is the argument `ours` or another name for it.
pub fn is_name_for(ours: &str, sent: &str) -> bool {
    if spells(sent, ours) {
        return true;
    }
    match SYNONYMS.iter().find(|(argument, _)| *argument == ours) {
        Some((_, others)) => others.iter().any(|other| spells(sent, other)),
        None => false,
    }
}

fn spells(sent: &str, name: &str) -> bool {
    sent.bytes().eq(name.bytes().filter(|letter| *letter != b'_'))
}
