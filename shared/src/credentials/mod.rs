//! Who pays for this request. Identity travels from here as a value, never as a header.

mod presented;

pub use presented::{FoundKey, Presented};

use crate::{
    accounts::{Accounts, Allowance, Holder, StoredKey, StoredPlans, Token},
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
        let oauth_accounts = accounts.filter(|accounts| accounts.settings.oauth);
        let credentials = if let Some(found) = presented.key() {
            Self::of_payer(Payer::Caller(found))
        } else if let Some(token) = presented.access_token()
            && let Some(accounts) = oauth_accounts
        {
            let holder = accounts.holder(&token, &site.canonical_origin, now).await?;
            let holder = holder.ok_or(CredentialError::DeadAccessToken)?;
            Self::of_holder(payer_by_access_token(&holder, accounts, now), holder)
        } else if let Some(token) = presented.connect_token() {
            match connect_token_holder(&token, accounts, site, now).await? {
                Some(holder) => Self::of_holder(payer_by_connect_token(&holder), holder),
                None => Self::of_payer(Payer::Nobody(MissingKey::Disconnected)),
            }
        } else if let Some(key) = &settings.server_key {
            Self::of_payer(Payer::Server(key.clone()))
        } else {
            Self::of_payer(Payer::Nobody(MissingKey::Anonymous))
        };
        Ok(Self { by_listing: presented.keys_by_listing(), ..credentials })
    }

    /// A person's own key where no request presents it: in a watch's check, or over stdio.
    pub fn of_own_key(key: ApiKey, source: &str) -> Self {
        Self::of_payer(Payer::Caller(FoundKey { key, source: source.into() }))
    }

    fn of_payer(payer: Payer) -> Self {
        Self { payer, account: None, by_listing: Vec::new(), stored_plans: None }
    }

    fn of_holder(payer: Payer, holder: Holder) -> Self {
        let account = Account { id: holder.person.id, may_watch: holder.may_watch };
        Self { account: Some(account), stored_plans: holder.plans, ..Self::of_payer(payer) }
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

fn payer_by_access_token(holder: &Holder, accounts: &Accounts, now: Timestamp) -> Payer {
    match &holder.key {
        StoredKey::Key(key) => Payer::Caller(FoundKey { key: key.clone(), source: "store:oauth".into() }),
        StoredKey::Unreadable => Payer::Nobody(MissingKey::Disconnected),
        StoredKey::None => match accounts.allowance(&holder.person, holder.used_today, now) {
            Some(allowance) => Payer::Free { email: holder.person.email.clone(), allowance: Arc::new(allowance) },
            None => Payer::Nobody(MissingKey::NoStoredKey),
        },
    }
}

/// A connect token stands for the stored key, and never for the allowance.
fn payer_by_connect_token(holder: &Holder) -> Payer {
    match &holder.key {
        StoredKey::Key(key) => Payer::Caller(FoundKey { key: key.clone(), source: "store:google".into() }),
        StoredKey::None | StoredKey::Unreadable => Payer::Nobody(MissingKey::Disconnected),
    }
}
