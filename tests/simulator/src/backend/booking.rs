//! Booking.com: a page of a destination's hotels, or one hotel by name.

use super::fields::Fields;
use super::stay::{Sort, StayRequest};
use super::{Call, Invalid, Luck, noon};
use crate::answer::Answer;
use crate::market::lodging::Property;
use serde_json::{Value, json};

/// The filters that need an amenity, and the share of hotels that have it.
const AMENITIES: [(&str, f64); 18] = [
    ("free_cancellation", 0.6),
    ("breakfast_included", 0.5),
    ("breakfast_and_lunch", 0.1),
    ("breakfast_and_dinner", 0.15),
    ("all_meals_included", 0.1),
    ("all_inclusive", 0.1),
    ("free_wifi", 0.9),
    ("swimming_pool", 0.3),
    ("gym", 0.4),
    ("parking", 0.5),
    ("front_desk_24h", 0.6),
    ("private_bathroom", 0.9),
    ("air_conditioning", 0.8),
    ("pets_allowed", 0.3),
    ("adults_only", 0.1),
    ("sauna", 0.15),
    ("very_good_breakfast", 0.3),
    ("accepts_online_payment", 0.7),
];
const REVIEW_SCORES: [(&str, f64); 3] = [("review_score_7", 7.0), ("review_score_8", 8.0), ("review_score_9", 9.0)];
const STARS: [&str; 3] = ["stars_3", "stars_4", "stars_5"];
const ROOMS: [&str; 4] = ["Double or Twin Room", "Standard Double Room", "Superior King Room", "One-Bedroom Apartment"];

pub(super) fn search(call: &Call) -> Result<Answer, Invalid> {
    let mut fields = Fields::of(call.body)?;
    let request = StayRequest::read(call, &mut fields, "destination")?;
    let budget = fields.amount("budget_per_night")?;
    let sort = Sort::read(&mut fields)?;
    let mut filters = fields.texts("filters")?.unwrap_or_default();
    filters.retain(|filter| {
        STARS.contains(filter) || AMENITIES.iter().chain(&REVIEW_SCORES).any(|(name, _)| name == filter)
    });
    if call.luck == Luck::Degraded {
        return Ok(failure());
    }

    let StayRequest { place, stay, .. } = request;
    let mut hotels = call.market.lodging.hotels(place, stay);
    hotels.retain(|hotel| passes(hotel, &filters));
    if hotels.is_empty() || call.luck == Luck::Empty {
        return Ok(Answer::json(404, &json!({"detail": format!("No properties found for '{place}'")})));
    }
    if let Some(budget) = budget {
        hotels.retain(|hotel| request.currency.convert(hotel.dollars) as f64 <= budget * f64::from(stay.nights));
    }
    if let Some(sort) = sort {
        sort.apply(&mut hotels, |hotel| hotel.dollars, review_score);
    }
    hotels.truncate(call.market.lodging.page_size(place, stay.checkin, 15));
    let location = format!("Old Town, {place}");
    let body = json!({
        "destination": place,
        "checkin_date": stay.checkin,
        "checkout_date": request.checkout,
        "applied_filters": filters,
        "budget_per_night": budget,
        "properties": hotels.iter().map(|hotel| row(call, &request, hotel, &location)).collect::<Value>(),
        "retrieved_at": noon(call.today, ".000"),
    });
    Ok(Answer::json(200, &body))
}

pub(super) fn by_name(call: &Call) -> Result<Answer, Invalid> {
    let mut fields = Fields::of(call.body)?;
    let request = StayRequest::read(call, &mut fields, "hotel_name")?;
    fields.text("area")?;
    let is_refundable = fields.flag("free_cancellation")? == Some(true);
    if call.luck == Luck::Degraded {
        return Ok(failure());
    }

    let (lodging, StayRequest { place, stay, .. }) = (&call.market.lodging, &request);
    let mut hotel = lodging.hotel_named(place, *stay);
    if is_refundable {
        hotel.dollars *= 1.1;
    }
    let is_matched = call.luck != Luck::Empty && !lodging.unlisted.has(place, stay.checkin);
    let is_available = is_matched && !lodging.sold_out.has(place, stay.checkin);
    let mut body = json!({
        "name": null,
        "matched_name": is_matched.then_some(&hotel.name),
        "match_confidence": is_matched.then_some(1),
        "matched_via": is_matched.then_some("name"),
        "available": is_available,
    });
    for (name, value) in row(call, &request, &hotel, "").as_object().into_iter().flatten() {
        let is_known = match name.as_str() {
            "location" => continue,
            "nights" | "adults" | "children" | "retrieved_at" => true,
            "price" | "price_string" | "room_type" => is_available,
            _ => is_matched,
        };
        body[name] = if is_known { value.clone() } else { Value::Null };
    }
    Ok(Answer::json(200, &body))
}

fn failure() -> Answer {
    Answer::json(502, &json!({"detail": "Booking.com did not answer"}))
}

/// Star ratings are alternatives; every other filter must hold.
fn passes(hotel: &Property, filters: &[&str]) -> bool {
    let asked = |table: &'static [(&str, f64)]| table.iter().filter(|(name, _)| filters.contains(name));
    let stars = format!("stars_{}", 2 + (hotel.quality * 4.0) as u8);
    asked(&AMENITIES).all(|&(name, share)| hotel.dice(name).chance(share))
        && asked(&REVIEW_SCORES).all(|&(_, least)| review_score(hotel).is_some_and(|score| score >= least))
        && (filters.contains(&stars.as_str()) || !filters.iter().any(|filter| STARS.contains(filter)))
}

/// Out of 10. A few hotels have none.
fn review_score(hotel: &Property) -> Option<f64> {
    (!hotel.id.is_multiple_of(15)).then(|| (62.0 + 37.0 * hotel.quality).round() / 10.0)
}

fn row(call: &Call, request: &StayRequest, hotel: &Property, location: &str) -> Value {
    let mut dice = hotel.dice("row");
    let price = request.currency.convert(hotel.dollars);
    let sign = if request.currency.code == "USD" { "US$" } else { &request.currency.sign };
    let image_key = format!("{:016x}", dice.bits()).repeat(4);
    json!({
        "name": hotel.name,
        "price_string": request.priced(format!("{sign}{}", with_commas(price))),
        "price": request.priced(price),
        "review_score": review_score(hotel),
        "review_count": dice.whole(12, 4000),
        "room_type": dice.pick(&ROOMS),
        "location": location,
        "image_url": format!("https://cf.bstatic.com/xdata/images/hotel/square240/{}.webp?k={image_key}&o=", hotel.id % 999_999_937),
        "link": link(request, hotel, price),
        "nights": request.stay.nights,
        "adults": request.stay.adults,
        "children": request.children(),
        "latitude": hotel.latitude,
        "longitude": hotel.longitude,
        "retrieved_at": noon(call.today, ".000"),
    })
}

fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

/// With the tracking parameters of a real one, which make up most of its length.
fn link(request: &StayRequest, hotel: &Property, price: u64) -> String {
    let slug = hotel.name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let (checkin, checkout) = (request.stay.checkin, request.checkout);
    let (adults, children) = (request.stay.adults, request.stay.children);
    let visit = format!("{:016x}", hotel.dice("visit").bits());
    let (label, block) = (visit.repeat(9), format!("{}_425901493_2_0_0", hotel.id % 999_999_937));
    format!(
        "https://www.booking.com/hotel/xx/simulated-{slug}.html?aid=304142&label=gen173nr-{label}&ucfs=1&arphpl=1\
         &checkin={checkin}&checkout={checkout}&group_adults={adults}&req_adults={adults}&no_rooms=1\
         &group_children={children}&req_children={children}&hpos=1&hapos=1&sr_order=popularity&srpvid={visit}\
         &srepoch=1790000000&all_sr_blocks={block}&highlighted_blocks={block}&matching_block_id={block}\
         &sr_pri_blocks={block}__{price}00&from=searchresults"
    )
}
