//! `/connect`: everything that can spend for an account.

use super::{
    banner::{AccountState, Banner},
    browser::{Browser, SignedIn},
    watches::WatchesSection,
};
use crate::{
    accounts::{ApprovedApp, ConnectUrl, KnownSubscription, StoredKey, Subscription},
    db::DatabaseError,
    routes::{page::page, visit::Visit},
    settings::Site,
    text::counted,
    upstream::Listing,
};
use askama::Template;
use axum::{
    http::{HeaderMap, StatusCode, Uri},
    response::Response,
};
use jiff::Timestamp;

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage<'a> {
    site: &'a Site,
    free_searches: Option<usize>,
    banner: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    site: &'a Site,
    signed_in: &'a SignedIn,
    banner: Option<&'static str>,
    problem: Option<&'a str>,
    key_ending: Option<String>,
    key_is_unreadable: bool,
    checks_keys: bool,
    subscriptions: Vec<SubscriptionLine>,
    free_searches: Option<usize>,
    free_left: usize,
    watches: Option<WatchesSection<'a>>,
    apps: Vec<ApprovedApp>,
    connect_urls: Vec<ConnectUrl>,
    /// The connect URL that has just been made.
    revealed: Option<String>,
}

struct SubscriptionLine {
    listing: Listing,
    text: String,
    /// Searches on this listing will fail until the person acts at RapidAPI.
    needs_action: bool,
}

pub async fn show(visit: Visit, headers: HeaderMap, uri: Uri) -> Result<Response, Response> {
    let mut browser = Browser::at_main_host(&visit, &headers, &uri)?;
    let banner = browser.take_banner();
    let Some(signed_in) = browser.signed_in().await? else {
        let banner = banner.and_then(|banner| banner.text(AccountState::SignedOut));
        let sign_in = SignInPage { site: &visit.site, free_searches: visit.free_searches(), banner };
        return Ok(browser.respond(page(StatusCode::OK, &sign_in)));
    };
    let account = AccountPage::load(&browser, &signed_in, banner).await.map_err(|error| visit.failure(error))?;
    visit.sweep_when_due();
    Ok(browser.respond(page(StatusCode::OK, &account)))
}

/// The answer to a form that changed nothing: the page again, with the reason.
pub async fn refuse(browser: &Browser<'_>, signed_in: &SignedIn, problem: &str) -> Response {
    match AccountPage::load(browser, signed_in, None).await {
        Ok(account) => page(StatusCode::BAD_REQUEST, &AccountPage { problem: Some(problem), ..account }),
        Err(error) => browser.visit.failure(error),
    }
}

impl<'a> AccountPage<'a> {
    async fn load<'b: 'a>(
        browser: &Browser<'b>,
        signed_in: &'a SignedIn,
        banner: Option<Banner>,
    ) -> Result<Self, DatabaseError> {
        let (visit, accounts, person) = (browser.visit, browser.accounts, &signed_in.person);
        let now = visit.app.clock.now();

        let key = accounts.stored_key(person).await?;
        let (mut state, mut key_ending, mut subscriptions) = (AccountState::NoKey, None, Vec::new());
        if let StoredKey::Key(key) = &key {
            state = AccountState::HasKey;
            key_ending = Some(key.last_four().to_owned());
            for listing in visit.site.product.listings() {
                subscriptions.push(SubscriptionLine::new(listing, accounts.subscription(person, listing).await?));
            }
        }

        let connect_urls = accounts.connect_urls(person, now).await?;
        let mut revealed = None;
        if let Some(Banner::Revealed { seed }) = &banner {
            let token = accounts.connect_token(seed);
            if connect_urls.iter().any(|url| url.holds(&token)) {
                revealed = Some(visit.site.url(&format!("/mcp?fp_token={}", token.expose())));
            }
        }

        Ok(Self {
            site: &visit.site,
            signed_in,
            banner: banner.and_then(|banner| banner.text(state)),
            problem: None,
            key_ending,
            key_is_unreadable: matches!(key, StoredKey::Unreadable),
            checks_keys: accounts.settings.checks_keys,
            subscriptions,
            free_searches: visit.free_searches(),
            free_left: accounts.allowance_left(person, now).await?,
            watches: WatchesSection::load(browser, signed_in).await?,
            apps: accounts.approved_apps(person, now).await?,
            connect_urls,
            revealed,
        })
    }
}

impl SubscriptionLine {
    fn new(listing: Listing, known: Option<KnownSubscription>) -> Self {
        let Some(known) = known else {
            return Self { listing, text: "Not checked yet.".into(), needs_action: false };
        };
        let finding = match (known.subscription, known.requests_left) {
            (Subscription::Active, None) => "Subscribed".into(),
            (Subscription::Active, Some(left)) => match usize::try_from(left) {
                Ok(left) => format!("Subscribed, with {} left", counted(left, "request")),
                Err(_) => "Subscribed, and past its quota, so each request costs extra".into(),
            },
            (Subscription::Spent, _) => "Subscribed, but the plan has no requests left".into(),
            (Subscription::Missing, _) => "Not subscribed, so these searches will fail".into(),
            (Subscription::Unconfirmed, _) => "RapidAPI could not confirm it".into(),
        };
        Self {
            listing,
            text: format!("{finding} (as of {}).", day(&known.seen_at)),
            needs_action: matches!(known.subscription, Subscription::Spent | Subscription::Missing),
        }
    }
}

/// "4 Jan 2027", in UTC.
fn day(at: &Timestamp) -> String {
    at.strftime("%-d %b %Y").to_string()
}
