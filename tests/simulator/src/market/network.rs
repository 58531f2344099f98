//! Which pairs of airports have nonstops, and where their connections stop.

use super::airports::{Airport, Code};
use super::tables;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

/// For pairs that no airport joins.
const FALLBACK_HUBS: [&str; 10] = ["AMS", "FRA", "IST", "MAD", "MUC", "VIE", "WAW", "ZRH", "CPH", "ATL"];
const MOST_HUBS: usize = 6;

type HubsByPair = HashMap<(Code, Code), Vec<Airport>>;

/// Choosing among hundreds of airports for every date would slow the property tests.
static CHOSEN: LazyLock<Mutex<HubsByPair>> = LazyLock::new(Mutex::default);

/// A made-up airport has nonstops to everywhere.
pub(super) fn has_nonstops(from: &Airport, to: &Airport) -> bool {
    from.is_made_up() || to.is_made_up() || tables::joins(from.code, to.code)
}

/// Never empty.
pub(super) fn hubs(from: &Airport, to: &Airport) -> Vec<Airport> {
    let mut chosen = CHOSEN.lock().unwrap_or_else(PoisonError::into_inner);
    chosen.entry((from.code, to.code)).or_insert_with(|| choose_hubs(from, to)).clone()
}

fn choose_hubs(from: &Airport, to: &Airport) -> Vec<Airport> {
    let is_elsewhere = |hub: &Airport| !hub.shares_city_with(from) && !hub.shares_city_with(to);
    let joined_to_both = tables::neighbours(from.code).filter(|&hub| tables::joins(hub, to.code));
    let mut candidates: Vec<Airport> = joined_to_both.map(Airport::of).filter(is_elsewhere).collect();
    if candidates.is_empty() {
        return FALLBACK_HUBS.into_iter().filter_map(Code::parse).map(Airport::of).filter(is_elsewhere).collect();
    }

    let longest_sensible_km = 1.3 * from.km_to(to) + 500.0;
    let is_detour = |hub: &Airport| from.km_to(hub) + hub.km_to(to) > longest_sensible_km;
    candidates.sort_by_cached_key(|hub| (is_detour(hub), Reverse(hub.size()), hub.code));

    // Hubs are joined to each other too, so that any two can be the stops of one leg.
    let mut hubs: Vec<Airport> = Vec::new();
    for candidate in candidates {
        let is_joined = |hub: &Airport| tables::joins(hub.code, candidate.code) && !hub.shares_city_with(&candidate);
        if hubs.len() < MOST_HUBS && hubs.iter().all(is_joined) {
            hubs.push(candidate);
        }
    }
    hubs
}
