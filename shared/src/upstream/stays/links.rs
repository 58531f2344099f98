//! Links that open a property on the stay that was priced.

use crate::model::{Guests, Property, Stay};
use url::Url;

/// The rest of a Booking.com link, three quarters of its length, is tracking.
const KEPT_PARAMETERS: [&str; 11] = [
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

/// The property's link, without its tracking, and with the stay's dates and guests.
pub fn booking_link(property: &Property, stay: Stay, guests: Guests) -> Option<String> {
    let link = property.link.as_deref()?;
    let Ok(mut url) = Url::parse(link) else { return Some(link.into()) };
    let mut parameters: Vec<(String, String)> = url.query_pairs().into_owned().collect();
    parameters.retain(|(name, _)| KEPT_PARAMETERS.contains(&name.as_str()));
    // Airbnb's link is bare, and would open on no dates and show no total. Where it priced other dates, it does
    // not say which.
    if property.home.is_some() {
        let mut wanted = vec![("adults", guests.adults.to_string())];
        if guests.children > 0 {
            wanted.push(("children", guests.children.to_string()));
        }
        if !property.is_for_other_dates {
            wanted.push(("check_in", stay.checkin_date.to_string()));
            wanted.push(("check_out", stay.checkout_date.to_string()));
        }
        wanted.retain(|(name, _)| !parameters.iter().any(|(present, _)| present == name));
        parameters.extend(wanted.into_iter().map(|(name, value)| (name.to_owned(), value)));
    }
    // The link is for the room that was priced, and has its guests, their ages and its block.
    if guests.rooms > 1 {
        let for_one_room = ["group_adults", "group_children", "age", "no_rooms", "highlighted_blocks"];
        parameters.retain(|(name, _)| !for_one_room.contains(&name.as_str()));
        let party = [("group_adults", guests.adults), ("group_children", guests.children), ("no_rooms", guests.rooms)];
        parameters.extend(party.map(|(name, count)| (name.to_owned(), count.to_string())));
    }
    url.set_query(None);
    if !parameters.is_empty() {
        url.query_pairs_mut().extend_pairs(parameters);
    }
    Some(url.into())
}
