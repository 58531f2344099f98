//! Who pays for this request. Identity travels from here as a value, never as a header.

mod presented;

pub use presented::{FoundKey, Presented};

use crate::{
    accounts::{Accounts, Allowance, Holder, StoredKey, StoredPlans, Token},
    clock::utc_date,
    db::DatabaseError,
    settings::{Settings, Site},
    upstream::{ApiKey, Fingerprint, Listing},
};
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use std::sync::Arc;

pub enum Payer {
    /// The caller's own key, sent with the request or stored at `/connect`.
    Caller(FoundKey),
    /// The operator's `RAPIDAPI_KEY`.
    Server(ApiKey),
    /// Somebody signed in, on the free allowance.
    Free {
        email: String,
        allowance: Arc<Allowance>,
    },
    Nobody(MissingKey),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingKey {
    /// The request has no credential at all.
    Anonymous,
    /// Signed in, with no key stored and no allowance.
    NoStoredKey,
    /// The connect token is dead, or the stored key no longer opens. This never falls back to another payer.
    Disconnected,
}

#[derive(Debug, thiserror::Error)]
pub enum CredentialError {
    /// The client's cue to refresh, or to sign in again.
    #[error("the access token is expired, revoked or unknown")]
    DeadAccessToken,
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

/// The account whose token the request came with.
pub struct Account {
    pub id: String,
    pub may_watch: bool,
}

pub struct Credentials {
    pub payer: Payer,
    pub account: Option<Account>,
    by_listing: Vec<(Listing, FoundKey)>,
    stored_plans: Option<StoredPlans>,
}

impl Credentials {
    /// A key in the request always wins, and then the database is not asked.
    pub async fn resolve(
        presented: &Presented<'_>,
        settings: &Settings,
        accounts: Option<&Accounts>,
        site: &Site,
        now: Timestamp,
    ) -> Result<Self, CredentialError> {
        let listed = |listing| Some((listing, presented.key_for(listing)?));
        let by_listing = [Listing::Booking, Listing::Airbnb].into_iter().filter_map(listed).collect();
        let oauth_accounts = accounts.filter(|accounts| accounts.settings.oauth);
        let (mut account, mut stored_plans) = (None, None);
        let payer = if let Some(found) = presented.key() {
            Payer::Caller(found)
        } else if let Some(token) = presented.access_token()
            && let Some(accounts) = oauth_accounts
        {
            let holder = accounts.holder(&token, &site.canonical_origin, now).await?;
            let mut holder = holder.ok_or(CredentialError::DeadAccessToken)?;
            account = Some(Account { id: holder.person.id.clone(), may_watch: holder.may_watch });
            stored_plans = holder.plans.take();
            signed_in(holder, accounts, now)
        } else if let Some(token) = presented.connect_token() {
            let holder = connect_token_holder(&token, accounts, site, now).await?;
            account =
                holder.as_ref().map(|holder| Account { id: holder.person.id.clone(), may_watch: holder.may_watch });
            match holder {
                Some(Holder { key: StoredKey::Key(key), plans, .. }) => {
                    stored_plans = plans;
                    Payer::Caller(FoundKey { key, source: "store:google".into() })
                }
                _ => Payer::Nobody(MissingKey::Disconnected),
            }
        } else {
            settings.server_key.clone().map_or(Payer::Nobody(MissingKey::Anonymous), Payer::Server)
        };
        Ok(Self { payer, account, by_listing, stored_plans })
    }

    /// A person's own key where no request presents it: in a watch's check, or over stdio.
    pub fn of_own_key(key: ApiKey, source: &str) -> Self {
        let payer = Payer::Caller(FoundKey { key, source: source.into() });
        Self { payer, account: None, by_listing: Vec::new(), stored_plans: None }
    }

    /// The stored key that pays, and what is kept of its plans.
    pub fn stored_key(&self) -> Option<(&ApiKey, &StoredPlans)> {
        match (&self.payer, &self.stored_plans) {
            (Payer::Caller(found), Some(plans)) => Some((&found.key, plans)),
            _ => None,
        }
    }

    /// A key brought for this listing outranks the general one.
    pub fn own_key(&self, listing: Listing) -> Option<&FoundKey> {
        let general = if let Payer::Caller(found) = &self.payer { Some(found) } else { None };
        self.by_listing.iter().find(|(other, _)| *other == listing).map(|(_, found)| found).or(general)
    }

    /// The allowance, if it is what would pay for this listing.
    pub fn allowance(&self, listing: Listing) -> Option<&Arc<Allowance>> {
        if let (Payer::Free { allowance, .. }, None) = (&self.payer, self.own_key(listing)) {
            Some(allowance)
        } else {
            None
        }
    }

    /// Who is asking, for sharing the instance fairly.
    pub fn caller(&self) -> Fingerprint {
        match &self.payer {
            Payer::Caller(FoundKey { key, .. }) | Payer::Server(key) => key.fingerprint(),
            Payer::Free { email, .. } => Sha256::digest(email).into(),
            Payer::Nobody(_) => self.by_listing.first().map(|(_, found)| found.key.fingerprint()).unwrap_or_default(),
        }
    }

    /// For the call log.
    pub fn source(&self) -> &str {
        match &self.payer {
            Payer::Caller(found) => &found.source,
            Payer::Server(_) => "env:RAPIDAPI_KEY",
            Payer::Free { .. } => "trial:allowance",
            Payer::Nobody(MissingKey::NoStoredKey) => "store:oauth_no_key",
            Payer::Nobody(MissingKey::Disconnected) => "store:disconnected",
            Payer::Nobody(MissingKey::Anonymous) => self.by_listing.first().map_or("none", |(_, found)| &found.source),
        }
    }
}

async fn connect_token_holder(
    token: &Token,
    accounts: Option<&Accounts>,
    site: &Site,
    now: Timestamp,
) -> Result<Option<Holder>, DatabaseError> {
    let Some(accounts) = accounts else { return Ok(None) };
    // An access token must not become good in a URL by being put in `fp_token`.
    if !token.expose().starts_with(Token::CONNECT) {
        return Ok(None);
    }
    accounts.holder(token, &site.canonical_origin, now).await
}

fn signed_in(Holder { person, key, used_today, .. }: Holder, accounts: &Accounts, now: Timestamp) -> Payer {
    match (key, &accounts.settings.trial) {
        (StoredKey::Key(key), _) => Payer::Caller(FoundKey { key, source: "store:oauth".into() }),
        (StoredKey::Unreadable, _) => Payer::Nobody(MissingKey::Disconnected),
        (StoredKey::None, None) => Payer::Nobody(MissingKey::NoStoredKey),
        (StoredKey::None, Some(trial)) => {
            let allowance =
                Allowance::new(Arc::clone(&accounts.db), trial.clone(), person.id, utc_date(now), used_today);
            Payer::Free { email: person.email, allowance: Arc::new(allowance) }
        }
    }
}
