//! The keys that tell a program what kept a call from searching: its arguments, its key, its plan or its allowance.

use super::{Occasion, sentences::lifting_the_cap};
use crate::{
    search::{AllowanceEnd, FreeSearches, KeyProblem, Notice},
    upstream::Listing,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Default, Serialize, JsonSchema)]
pub struct Access {
    /// The arguments at fault. `message` has their values and the fixes.
    invalid_arguments: Option<Vec<String>>,
    /// The key is missing, wrong or not subscribed; `reason` says which.
    needs_api_key: Option<bool>,
    /// With `needs_api_key`: no_api_key, disconnected_key, key_rejected, not_subscribed or server_key_refused.
    reason: Option<&'static str>,
    /// The key's plan has nothing left.
    quota_exhausted: Option<bool>,
    /// False where the free allowance is at fault, so that trying again does not help.
    retry: Option<bool>,
    #[serde(flatten)]
    shortfall: Option<Shortfall>,
    /// Where to subscribe, or to change plan.
    signup_url: Option<String>,
    /// Where a person can store their key.
    connect_url: Option<String>,
    how_to_get_a_key: Option<HowToGetAKey>,
    #[serde(skip)]
    cannot_watch: bool,
}

/// A question that needs more of the free allowance than is left.
#[derive(Serialize, JsonSchema)]
struct Shortfall {
    combos_requested: usize,
    requests_needed: usize,
    combos_allowed_now: usize,
    remaining_today: usize,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct HowToGetAKey {
    signup_url: String,
    /// The ways to send a key.
    how: Vec<String>,
    connect_url: Option<String>,
}

impl Access {
    pub fn new(notices: &[Notice], occasion: &Occasion) -> Self {
        let mut access = Self::default();
        for notice in notices {
            match *notice {
                Notice::InvalidArgument { ref argument, .. } => {
                    access.invalid_arguments.get_or_insert_default().push(argument.clone());
                }
                Notice::KeyNeeded { listing, problem } => {
                    access.needs_api_key = Some(true);
                    access.reason = Some(reason_for(problem));
                    access.explain_keys(listing, occasion);
                }
                Notice::CannotWatch { .. } => {
                    access.cannot_watch = true;
                    access.connect_url = Some(occasion.connect_url());
                }
                Notice::PlanSpent { listing } | Notice::PlanAtQuota { listing } => {
                    access.quota_exhausted = Some(true);
                    access.signup_url = Some(occasion.site.signup_url(listing));
                }
                Notice::AllowanceSpent { listing, .. } => {
                    access.retry = Some(false);
                    access.explain_keys(listing, occasion);
                }
                Notice::AllowanceTooSmall { listing, needed, left, combinations, .. } => {
                    access.retry = Some(false);
                    access.explain_keys(listing, occasion);
                    access.shortfall = Some(Shortfall {
                        combos_requested: combinations,
                        requests_needed: needed,
                        combos_allowed_now: left,
                        remaining_today: left,
                    });
                }
                _ => {}
            }
        }
        access
    }

    /// MCP's `isError`: the call did not do what it was asked to.
    pub fn is_error(&self) -> bool {
        self.invalid_arguments.is_some() || self.cannot_watch
    }

    /// As the call log names it.
    pub fn error(&self) -> Option<&'static str> {
        match self {
            Self { invalid_arguments: Some(_), .. } => Some("invalid_arguments"),
            Self { cannot_watch: true, .. } => Some("cannot_watch"),
            Self { quota_exhausted: Some(_), .. } => Some("quota"),
            Self { shortfall: Some(_), .. } => Some("quota_exceeded"),
            Self { retry: Some(_), .. } => Some("trial_exhausted"),
            _ => self.reason,
        }
    }

    fn explain_keys(&mut self, listing: Listing, occasion: &Occasion) {
        let signup_url = occasion.site.signup_url(listing);
        let how = vec![
            "Header (preferred): x-rapidapi-key: YOUR_KEY".to_owned(),
            format!("In the URL: {}", occasion.site.url("/mcp?rapidapi_key=YOUR_KEY")),
            "In the client's own API key field, which is sent as a bearer token or x-api-key".to_owned(),
        ];
        self.connect_url = occasion.has_sign_in.then(|| occasion.connect_url());
        self.signup_url = Some(signup_url.clone());
        self.how_to_get_a_key = Some(HowToGetAKey { signup_url, how, connect_url: self.connect_url.clone() });
    }
}

fn reason_for(problem: KeyProblem) -> &'static str {
    match problem {
        KeyProblem::NoneSent | KeyProblem::NoneStored | KeyProblem::NotFree => "no_api_key",
        KeyProblem::Disconnected => "disconnected_key",
        KeyProblem::Rejected | KeyProblem::CutShort => "key_rejected",
        KeyProblem::NotSubscribed => "not_subscribed",
        KeyProblem::ServerKeyRefused => "server_key_refused",
    }
}

/// The free allowance. It never shows the operator's plan, nor who is signed in.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct Trial {
    used_today: usize,
    day_cap: usize,
    remaining_today: usize,
    key_connected: bool,
    note: String,
    /// Once a fifth or less is left.
    upgrade_hint: Option<String>,
    exhausted: Option<bool>,
    /// With `exhausted`.
    reason: Option<AllowanceEnd>,
}

impl Trial {
    pub fn new(free: FreeSearches, notices: &[Notice], occasion: &Occasion) -> Self {
        let FreeSearches { used, left, day_cap, .. } = free;
        let reason = notices.iter().find_map(|notice| match notice {
            Notice::AllowanceSpent { reason, .. } => Some(*reason),
            _ => None,
        });
        Self {
            used_today: used,
            day_cap,
            remaining_today: left,
            key_connected: false,
            note: format!("{used} of {day_cap} free searches used today. They renew at 00:00 UTC."),
            upgrade_hint: (left * 5 <= day_cap).then(|| lifting_the_cap(occasion)),
            exhausted: reason.is_some().then_some(true),
            reason,
        }
    }
}
