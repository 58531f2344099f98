//! A hotel or home as the reply shows it.

use crate::{
    stays::Quote,
    upstream::stays::{Property, Stay},
};
use serde_json::{Map, Value, json};
use url::Url;

/// The rest of a Booking link, three quarters of its length, is tracking.
const LINK_PARAMETERS: [&str; 11] = [
    "checkin",
    "checkout",
    "group_adults",
    "group_children",
    "age",
    "no_rooms",
    "selected_currency",
    "highlighted_blocks",
    "check_in",
    "check_out",
    "adults",
];
/// Of no use to a model, or already in the reply.
const DROPPED: [&str; 7] =
    ["image_url", "latitude", "longitude", "adults", "children", "retrieved_at", "provider_property_id"];

pub fn property_row(property: &Property, stay: Stay, quote: &Quote, verbose: bool) -> Map<String, Value> {
    let mut row = property.row();
    if verbose {
        return row;
    }
    row.retain(|key, _| !DROPPED.contains(&key.as_str()));
    if let Some(link) = row.get_mut("link")
        && let Some(plain) = link.as_str().and_then(without_tracking)
    {
        *link = plain.into();
    }
    let nights = if property.is_for_other_dates {
        row.get("nights").and_then(Value::as_u64).unwrap_or(1) as usize
    } else {
        stay.nights()
    };
    // Airbnb's own nightly figure leaves out fees, so it cannot stand beside Booking's.
    if let Some(before_fees) =
        row.insert("price_per_night".into(), json!(property.total.map(|total| total.per(nights))))
    {
        row.insert("nightly_rate_before_fees".into(), before_fees);
    }
    row.insert("price".into(), json!(property.total));
    row.insert("currency".into(), json!(property.currency.unwrap_or(quote.currency)));
    if property.is_for_other_dates {
        row.insert("dates_shifted".into(), true.into());
    }
    row
}

fn without_tracking(link: &str) -> Option<String> {
    let original = Url::parse(link).ok()?;
    let mut url = original.clone();
    url.set_query(None);
    let mut kept = original.query_pairs().filter(|(name, _)| LINK_PARAMETERS.contains(&name.as_ref())).peekable();
    if kept.peek().is_some() {
        url.query_pairs_mut().extend_pairs(kept);
    }
    Some(url.into())
}
