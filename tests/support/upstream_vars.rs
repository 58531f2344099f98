//! The settings that keep a server from reaching any real service.

use simulator::google;

/// `url` is a simulator's.
pub fn upstream_vars(url: &str) -> [(&'static str, String); 5] {
    [
        ("RAPIDAPI_BASE_URL", ""),
        ("BOOKING_BASE_URL", ""),
        ("AIRBNB_BASE_URL", ""),
        ("GOOGLE_AUTH_URL", google::AUTH_PATH),
        ("GOOGLE_TOKEN_URL", google::TOKEN_PATH),
    ]
    .map(|(name, path)| (name, format!("{url}{path}")))
}
