//! Airbnb: a page of homes. Fees make the total more than the nightly price times the nights.

use super::fields::Fields;
use super::stay::{Sort, StayRequest};
use super::{Call, Invalid, Luck, noon};
use crate::answer::Answer;
use crate::market::lodging::Property;
use serde_json::{Map, Value, json};

const BOOKING_FIELDS: [&str; 6] =
    ["filters", "budget_per_night", "free_cancellation", "hotel_name", "hotel_booking_id", "price_as_seen_from"];
/// As a request names them, and as a row does.
const ROOM_TYPES: [(&str, &str); 4] = [
    ("Entire home/apt", "Apartment"),
    ("Private room", "Room"),
    ("Shared room", "Shared room"),
    ("Hotel room", "Hotel"),
];
const APPLIED_BY_AIRBNB: [&str; 14] = [
    "destination",
    "checkin_date",
    "checkout_date",
    "adults",
    "children",
    "infants",
    "pets",
    "currency",
    "price_min",
    "price_max",
    "min_bedrooms",
    "min_beds",
    "min_bathrooms",
    "room_types",
];
const APPLIED_TO_THE_PAGE: [&str; 2] = ["min_rating", "sort"];

pub(super) fn search(call: &Call) -> Result<Answer, Invalid> {
    let mut fields = Fields::of(call.body)?;
    if let Some(field) = BOOKING_FIELDS.iter().find(|field| call.body.get(field).is_some()) {
        return Err(Invalid { reason: "unsupported_for_provider", ..Invalid::new(field, "not supported for airbnb") });
    }
    if fields.text("provider")?.is_some_and(|provider| provider != "airbnb") {
        return Err(Invalid { reason: "unknown_provider", ..Invalid::new("provider", "must be airbnb") });
    }
    let request = StayRequest::read(call, &mut fields, "destination")?;
    let wishes = Wishes::read(&mut fields)?;
    let min_rating = fields.amount("min_rating")?;
    let sort = Sort::read(&mut fields)?;
    if call.luck == Luck::Degraded {
        return Ok(failure(502, "degraded", "blocked_page", "Airbnb did not answer"));
    }

    let (lodging, StayRequest { place, stay, .. }) = (&call.market.lodging, &request);
    let properties = if call.luck == Luck::Empty { Vec::new() } else { lodging.homes(place, *stay) };
    let mut homes: Vec<Home> = (properties.into_iter())
        .map(|property| Home::new(property, &request, lodging.shifted_share))
        .filter(|home| wishes.allow(home))
        .take(lodging.page_size(place, stay.checkin, 20))
        .filter(|home| min_rating.is_none_or(|least| home.rating.is_some_and(|rating| rating >= least)))
        .collect();
    if let Some(sort) = sort {
        sort.apply(&mut homes, |home| home.nightly as f64, |home| home.rating);
    }
    let city = place.split(',').next().unwrap_or_default();
    let body = json!({
        "provider": "airbnb",
        "destination": place,
        "checkin_date": stay.checkin,
        "checkout_date": request.checkout,
        "filters_applied": filters_applied(call.body),
        "destination_matched":
            {"name": city, "airbnb_place_id": "simulated", "precision": "city", "page_title": format!("Homes in {city}")},
        "search_status": if homes.is_empty() { "empty" } else { "ok" },
        "search_reason": if homes.is_empty() { "no_results" } else { "ok" },
        "properties": homes.iter().map(|home| home.row(call, &request)).collect::<Value>(),
    });
    Ok(Answer::json(200, &body))
}

pub(super) fn failure(status: u16, search_status: &str, reason: &str, detail: &str) -> Answer {
    let body = json!({
        "provider": "airbnb",
        "search_status": search_status,
        "search_reason": reason,
        "properties": [],
        "detail": detail,
    });
    Answer::json(status, &body)
}

fn filters_applied(body: &Value) -> Map<String, Value> {
    let entry = |name: &str| {
        let post_filter = APPLIED_TO_THE_PAGE.contains(&name);
        let applied_by = if post_filter { "flightpowers" } else { "airbnb" };
        Some((name.to_owned(), json!({"value": body.get(name)?, "applied_by": applied_by, "post_filter": post_filter})))
    };
    APPLIED_BY_AIRBNB.into_iter().chain(APPLIED_TO_THE_PAGE).filter_map(entry).collect()
}

/// The filters that Airbnb applies before it cuts the page.
struct Wishes<'a> {
    nightly: std::ops::RangeInclusive<f64>,
    bedrooms: u32,
    beds: u32,
    baths: f64,
    brings_pets: bool,
    room_types: Vec<&'a str>,
}

impl<'a> Wishes<'a> {
    fn read(fields: &mut Fields<'a>) -> Result<Self, Invalid> {
        fields.count("infants")?;
        let mut room_types = fields.texts("room_types")?.unwrap_or_default();
        room_types.retain(|asked| ROOM_TYPES.iter().any(|(known, _)| known == asked));
        Ok(Self {
            nightly: fields.amount("price_min")?.unwrap_or(0.0)..=fields.amount("price_max")?.unwrap_or(f64::MAX),
            bedrooms: fields.count("min_bedrooms")?.unwrap_or(0),
            beds: fields.count("min_beds")?.unwrap_or(0),
            baths: fields.amount("min_bathrooms")?.unwrap_or(0.0),
            brings_pets: fields.count("pets")?.is_some_and(|pets| pets > 0),
            room_types,
        })
    }

    fn allow(&self, home: &Home) -> bool {
        self.nightly.contains(&(home.nightly as f64))
            && home.bedrooms >= self.bedrooms
            && home.beds >= self.beds
            && f64::from(home.baths) >= self.baths
            && (home.allows_pets || !self.brings_pets)
            && (self.room_types.is_empty() || self.room_types.contains(&home.room_type.0))
    }
}

struct Home {
    property: Property,
    room_type: (&'static str, &'static str),
    bedrooms: u32,
    beds: u32,
    baths: u32,
    allows_pets: bool,
    /// Out of 5. New homes have none.
    rating: Option<f64>,
    nights: u16,
    nightly: u64,
    total: u64,
    total_before_discount: Option<u64>,
}

impl Home {
    fn new(property: Property, request: &StayRequest, shifted_share: f64) -> Self {
        let mut dice = property.dice("home");
        let asked = request.stay.nights;
        let nights = match asked {
            _ if !dice.chance(shifted_share) => asked,
            1 => 2,
            _ => asked - 1,
        };
        let nightly = request.currency.convert(0.7 * property.dollars / f64::from(asked));
        let total = nightly * u64::from(nights) + request.currency.convert(dice.between(10.0, 160.0));
        let bedrooms = dice.pick(&[1, 1, 1, 2, 2, 3, 4]);
        Self {
            room_type: ROOM_TYPES[dice.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 2, 3])],
            bedrooms,
            beds: bedrooms + dice.whole(0, 2),
            baths: dice.whole(1, bedrooms),
            allows_pets: dice.chance(0.3),
            rating: dice.chance(0.9).then(|| (420.0 + 80.0 * property.quality).round() / 100.0),
            nights,
            nightly,
            total,
            total_before_discount: dice.chance(0.25).then_some(total + total / 6),
            property,
        }
    }

    fn row(&self, call: &Call, request: &StayRequest) -> Value {
        let Property { id, name, latitude, longitude, .. } = &self.property;
        let (sign, total) = (&request.currency.sign, self.total);
        let originally = self.total_before_discount.map(|before| format!(", originally {sign}{before}"));
        json!({
            "name": name,
            "price_string": request.priced(format!("{sign}{total} total{}", originally.unwrap_or_default())),
            "price": request.priced(total),
            "review_score": self.rating,
            "review_count": self.rating.map(|_| 3 + id % 400),
            "room_type": self.room_type.1,
            "location": name,
            "image_url": format!("https://a0.muscache.com/im/pictures/hosting/Hosting-{id}/original/simulated-{id:032x}.jpeg"),
            "link": format!("https://www.airbnb.com/rooms/{id}"),
            "nights": self.nights,
            "adults": request.stay.adults,
            "children": request.children(),
            "provider": "airbnb",
            "provider_property_id": id.to_string(),
            "latitude": latitude,
            "longitude": longitude,
            "price_total": request.priced(total),
            "price_per_night": request.priced(self.nightly),
            "price_original_total": request.priced(self.total_before_discount),
            "currency": request.currency.code,
            "taxes_included": null,
            "rating": self.rating,
            "rating_scale": self.rating.map(|_| 5),
            "beds": self.beds,
            "bedrooms": self.bedrooms,
            "baths": self.baths,
            "available": true,
            "retrieved_at": noon(call.today, ".000"),
        })
    }
}
