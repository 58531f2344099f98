//! Who pays for this request.

mod presented;

pub use presented::{FoundKey, Presented};

use crate::{
    settings::Settings,
    upstream::{ApiKey, Fingerprint, Listing},
};

pub enum Payer {
    /// The caller's own key.
    Caller(FoundKey),
    /// The operator's `RAPIDAPI_KEY`.
    Server(ApiKey),
    Nobody,
}

pub struct Credentials {
    pub payer: Payer,
    by_listing: Vec<(Listing, FoundKey)>,
}

impl Credentials {
    pub fn resolve(presented: &Presented, settings: &Settings) -> Self {
        let payer = match (presented.key(), &settings.server_key) {
            (Some(found), _) => Payer::Caller(found),
            (None, Some(key)) => Payer::Server(key.clone()),
            (None, None) => Payer::Nobody,
        };
        let listed = |listing| Some((listing, presented.key_for(listing)?));
        Self { payer, by_listing: [Listing::Booking, Listing::Airbnb].into_iter().filter_map(listed).collect() }
    }

    /// A key brought for this listing outranks the general one.
    pub fn own_key(&self, listing: Listing) -> Option<&FoundKey> {
        let general = if let Payer::Caller(found) = &self.payer { Some(found) } else { None };
        self.by_listing.iter().find(|(other, _)| *other == listing).map(|(_, found)| found).or(general)
    }

    /// Who is asking, for sharing the instance fairly.
    pub fn caller(&self) -> Fingerprint {
        match &self.payer {
            Payer::Caller(FoundKey { key, .. }) | Payer::Server(key) => key.fingerprint(),
            Payer::Nobody => self.by_listing.first().map(|(_, found)| found.key.fingerprint()).unwrap_or_default(),
        }
    }

    /// For the call log.
    pub fn source(&self) -> &str {
        match &self.payer {
            Payer::Caller(found) => &found.source,
            Payer::Server(_) => "env:RAPIDAPI_KEY",
            Payer::Nobody => self.by_listing.first().map_or("none", |(_, found)| &found.source),
        }
    }
}
