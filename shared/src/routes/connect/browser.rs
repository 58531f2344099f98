//! A person's browser: its signed cookies, and the checks on the forms that it posts.

use crate::{
    accounts::{Accounts, Person, SESSION_LIFE, Token, same_secret},
    rate_limits::Action,
    routes::visit::Visit,
    text::counted,
};
use axum::{
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use axum_extra::extract::cookie::{Cookie, Key, SameSite, SignedCookieJar};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::borrow::Cow;

/// One of our cookies.
pub struct Slot {
    name: Cow<'static, str>,
    life_seconds: i64,
}

impl Slot {
    pub const fn new(name: &'static str, life_seconds: i64) -> Self {
        Self { name: Cow::Borrowed(name), life_seconds }
    }
}

pub const SIGNED_IN: Slot = Slot::new("fp_session", SESSION_LIFE.as_secs());
/// The consent page that a sign-in began at. It outlasts the attempt, so that a failed one has a way back.
pub const WAY_BACK: Slot = Slot::new("fp_return", 3600);

/// One for each sign-in under way, so that a second tab does not undo the first.
pub fn attempt_slot(state: &str) -> Slot {
    let tag: String = state.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    Slot { name: format!("fp_oauth_{tag}").into(), life_seconds: 600 }
}

/// Marks a redirect from a host that we do not know, which behind a proxy may be our own.
const MOVED: &str = "moved=1";

/// Who is signed in to this browser, and the token that their forms must carry.
#[derive(Serialize, Deserialize)]
pub struct SignedIn {
    pub person: Person,
    pub csrf: String,
}

impl SignedIn {
    pub fn new(person: Person) -> Self {
        Self { person, csrf: Token::random_text() }
    }

    /// What the server knows this session by. Without the signed cookie it opens nothing.
    pub fn session(&self) -> Token {
        Token::presented(&self.csrf)
    }
}

/// A form that is only a button.
#[derive(Deserialize)]
pub struct PlainForm {
    #[serde(default)]
    pub csrf: String,
}

pub struct Browser<'a> {
    pub visit: &'a Visit,
    pub accounts: &'a Accounts,
    headers: &'a HeaderMap,
    jar: SignedCookieJar,
}

impl<'a> Browser<'a> {
    pub fn new(visit: &'a Visit, headers: &'a HeaderMap) -> Result<Self, Response> {
        let off = || {
            visit.notice(
                StatusCode::NOT_FOUND,
                "Sign-in is off",
                "This server takes a RapidAPI key with each request.",
                Some(("How to connect", "/")),
            )
        };
        let accounts = visit.app.accounts.as_ref().ok_or_else(off)?;
        // One for each origin, so that a sign-in on one product's host is none on another's.
        let key = ["cookie signing", "cookie encryption"]
            .map(|purpose| accounts.vault.derive(purpose, visit.site.canonical_origin.as_bytes()));
        Ok(Self {
            visit,
            accounts,
            headers,
            jar: SignedCookieJar::from_headers(headers, Key::from(key.as_flattened())),
        })
    }

    /// Cookies belong to one host and Google compares `redirect_uri` exactly, so sign-in happens on the main host.
    pub fn at_main_host(visit: &'a Visit, headers: &'a HeaderMap, uri: &Uri) -> Result<Self, Response> {
        let browser = Self::new(visit, headers)?;
        let is_alias = visit.site.origin != visit.site.canonical_origin;
        let is_unknown = !visit.app.settings.sites.is_configured(&visit.host);
        let query = uri.query().unwrap_or_default();
        if !is_alias && (!is_unknown || query.ends_with(MOVED)) {
            return Ok(browser);
        }
        let path = uri.path();
        let target = match (query, is_alias) {
            ("", true) => path.to_owned(),
            ("", false) => format!("{path}?{MOVED}"),
            (_, true) => format!("{path}?{query}"),
            (_, false) => format!("{path}?{query}&{MOVED}"),
        };
        Err(found(&visit.site.canonical_url(&target)))
    }

    /// The expiry is inside the signed value, since a browser cannot be trusted to drop a cookie.
    pub fn read<T: DeserializeOwned>(&self, slot: &Slot) -> Option<T> {
        let json = BASE64_URL_SAFE_NO_PAD.decode(self.jar.get(&slot.name)?.value()).ok()?;
        let (expiry, value): (i64, T) = serde_json::from_slice(&json).ok()?;
        (expiry > self.visit.app.clock.now().as_second()).then_some(value)
    }

    pub fn write(&mut self, slot: &Slot, value: &impl Serialize) {
        let expiry = self.visit.app.clock.now().as_second() + slot.life_seconds;
        let json = serde_json::to_vec(&(expiry, value)).unwrap_or_default();
        let cookie = Cookie::build((slot.name.clone(), BASE64_URL_SAFE_NO_PAD.encode(json)))
            .path("/connect")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.visit.site.canonical_origin.starts_with("https:"))
            .max_age(std::time::Duration::from_secs(slot.life_seconds as u64).try_into().unwrap_or_default());
        self.jar = self.jar.clone().add(cookie);
    }

    pub fn clear(&mut self, slot: &Slot) {
        self.jar = self.jar.clone().remove(Cookie::build(slot.name.clone()).path("/connect"));
    }

    /// A cookie whose session has been ended on the server counts for nothing.
    pub async fn signed_in(&self) -> Result<Option<SignedIn>, Response> {
        let Some(signed_in) = self.read::<SignedIn>(&SIGNED_IN) else { return Ok(None) };
        match self.accounts.has_session(&signed_in.session(), self.visit.app.clock.now()).await {
            Ok(true) => Ok(Some(signed_in)),
            Ok(false) => Ok(None),
            Err(error) => Err(self.visit.failure(error)),
        }
    }

    /// Who posted a form of the account page.
    pub async fn posted_by(&self, csrf: &str) -> Result<SignedIn, Response> {
        self.posted_from("/connect", csrf).await
    }

    /// Who posted a form of the page at `path`, to which a refusal leads back. Another site's page can neither read
    /// the form's token nor send our `Origin`.
    pub async fn posted_from(&self, path: &str, csrf: &str) -> Result<SignedIn, Response> {
        let own_origin =
            self.headers.get(header::ORIGIN).is_none_or(|origin| *origin == *self.visit.site.canonical_origin);
        if own_origin
            && let Some(signed_in) = self.signed_in().await?
            && same_secret(&signed_in.csrf, csrf)
        {
            return Ok(signed_in);
        }
        let text = "Your sign-in has ended or changed since that page was opened, or the form did not come from this \
                    site. Nothing was changed.";
        Err(self.visit.notice(StatusCode::FORBIDDEN, "Please start again", text, Some(("Start again", path))))
    }

    /// Counted by account, since a whole office can share one address.
    pub fn allow(&self, action: Action, signed_in: &SignedIn) -> Result<(), Response> {
        let app = &self.visit.app;
        let Err(wait) = app.rate_limits.allow(action, &signed_in.person.id, app.clock.now()) else { return Ok(()) };
        let minutes = counted(wait.as_secs().div_ceil(60) as usize, "minute");
        let text = format!("Your account has tried that too often. Nothing was changed. Try again in {minutes}.");
        let link = ("Back to your account", "/connect");
        let notice = self.visit.notice(StatusCode::TOO_MANY_REQUESTS, "Please wait", &text, Some(link));
        Err(([(header::RETRY_AFTER, wait.as_secs().to_string())], notice).into_response())
    }

    /// With the cookies that were written or cleared.
    pub fn respond(self, response: impl IntoResponse) -> Response {
        (self.jar, response).into_response()
    }
}

pub fn found(location: &str) -> Response {
    (StatusCode::FOUND, [(header::LOCATION, location)]).into_response()
}
