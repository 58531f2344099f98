//! The sentences for a caller who lacks a key, an allowance or an approval, each with its remedy.

use super::Occasion;
use crate::{
    search::{AllowanceEnd, KeyProblem, WatchProblem},
    text::counted,
    upstream::Listing,
    watches::MOST_WATCHES,
};

pub fn key_needed(listing: Listing, problem: KeyProblem, occasion: &Occasion) -> String {
    let (title, url, connect) = (listing.title(), occasion.site.signup_url(listing), occasion.connect_url());
    let subscribe = format!("Subscribe to {title} at {url} (it has a free plan)");
    match problem {
        KeyProblem::NoneSent => format!(
            "No RapidAPI key came with this call. {subscribe} and send the key in the x-rapidapi-key header. Nothing \
             was searched."
        ),
        KeyProblem::NoneStored => {
            format!("This account has no key yet. {subscribe} and paste the key at {connect}. Nothing was searched.")
        }
        KeyProblem::NotFree => format!(
            "Free searches do not cover this tool. {subscribe} and paste the key at {connect}. Nothing was searched."
        ),
        KeyProblem::Disconnected => format!(
            "This connection no longer works. If it uses a connect URL, that has expired or been ended. Reveal a new \
             URL at {connect} and use it instead. If that page asks for a key, connect again there first. Nothing was \
             searched."
        ),
        KeyProblem::Rejected => format!("RapidAPI does not recognise this key. Copy x-rapidapi-key again from {url}."),
        KeyProblem::CutShort => format!(
            "RapidAPI does not recognise this key. It is shorter than a RapidAPI key, so it may have been cut off. \
             Copy x-rapidapi-key again from {url}."
        ),
        KeyProblem::NotSubscribed => format!(
            "This key is not subscribed to {title}. Subscribe at {url} (it has a free plan); the key stays the same."
        ),
        KeyProblem::ServerKeyRefused => {
            format!("This server's own searches are unavailable just now. A key from {url} still works.")
        }
    }
}

pub fn cannot_watch(problem: WatchProblem, occasion: &Occasion) -> String {
    let connect = occasion.connect_url();
    match problem {
        WatchProblem::NotSignedIn => format!(
            "Watches belong to a signed-in account and spend its stored key, not one sent with the request. Connect to \
             {} and sign in, or use a connect URL from {connect}.",
            occasion.site.url("/mcp/oauth"),
        ),
        WatchProblem::OldApproval => format!(
            "This connection was approved before it could start watches. Sign in again from this app, or reveal a new \
             connect URL at {connect}."
        ),
        WatchProblem::NoStoredKey => {
            format!("A watch spends the account's own key, and never free searches. Save a RapidAPI key at {connect}.")
        }
        WatchProblem::TooMany => format!("An account has at most {MOST_WATCHES} watches. stop_watch makes room."),
        WatchProblem::ShareUsed => "The account's watches have used half of its plan in the last 31 days, so this one \
                                    was not started. A search still works, and a larger plan allows more."
            .into(),
        WatchProblem::Unavailable => {
            "Watches cannot be reached just now. list_watches will show whether this call took effect.".into()
        }
    }
}

pub fn allowance_spent(reason: AllowanceEnd, day_cap: usize) -> String {
    match reason {
        AllowanceEnd::Spent => {
            format!("Today's {} are used up. They renew at 00:00 UTC.", counted(day_cap, "free search"))
        }
        AllowanceEnd::TotalCap => {
            "This server has given out all of today's free searches. They renew at 00:00 UTC.".into()
        }
        AllowanceEnd::Unavailable => "Free searches cannot be counted just now, so none was run.".into(),
    }
}

pub fn allowance_too_small(needed: usize, left: usize, uses_calendars: bool) -> String {
    let smaller = if !uses_calendars {
        format!("Ask for at most {left} combinations of date, length and place")
    } else if left < 2 {
        "Ask for one date, length and destination".to_owned()
    } else {
        format!("Ask for at most {} combinations of route and trip length within 61 days", left - 1)
    };
    format!(
        "This question needs at least {}, and {left} of today's are left, so nothing was searched. {smaller}, or give \
         max_searches {left} for an even sample.",
        counted(needed, "free search"),
    )
}
