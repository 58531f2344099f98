//! What every handler knows of a request: the app, and the site that was asked for.

use crate::{
    App,
    accounts::Accounts,
    net::{is_loopback, is_public},
    oauth::{self, OAuthError},
    rate_limits::Action,
    settings::Site,
    tools::{Connection, Spending},
};
use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, StatusCode, header, request::Parts},
};
use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};
use tokio_util::task::TaskTracker;
use url::Url;

/// The endpoint that challenges every request.
pub const ALWAYS_SIGNED_IN: &str = "/mcp/oauth";
pub const FOREIGN_HOST: &str =
    "This server does not answer for that Host or Origin. MCP_PUBLIC_URL names the ones it does.";

pub struct Visit {
    pub app: Arc<App>,
    pub site: Site,
    /// The host name that was asked for, which may be none of ours.
    pub host: String,
    /// The caller's address or IPv6 network, if it is known.
    pub address: Option<String>,
    /// Whether `Host` and `Origin` are each loopback, configured or absent.
    pub is_expected: bool,
    /// Keeps the process, or the Vercel invocation, alive until its tasks end.
    pub background: TaskTracker,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Self::Rejection> {
        let (settings, headers) = (&app.settings, &parts.headers);
        let forwarded = if settings.trust_proxy { text(headers, "x-forwarded-host") } else { None };
        let host = forwarded.or(text(headers, header::HOST.as_str())).map(|host| format!("http://{host}"));
        let origin = text(headers, header::ORIGIN.as_str());
        let is_ours = |url: &str| {
            let Ok(url) = Url::parse(url) else { return false };
            is_loopback(&url) || settings.sites.is_configured(host_name(&url))
        };
        let is_expected = host.as_deref().is_none_or(is_ours) && origin.is_none_or(is_ours);
        // A web page can reach a local server by pointing its own name at 127.0.0.1.
        if settings.is_local && !is_expected {
            return Err((StatusCode::FORBIDDEN, FOREIGN_HOST));
        }
        let host_url = host.and_then(|url| Url::parse(&url).ok());
        let host = host_url.as_ref().map_or("", host_name).to_owned();
        Ok(Self {
            app: Arc::clone(app),
            site: settings.sites.for_host(&host).clone(),
            host,
            address: address(parts, settings.trust_proxy),
            is_expected,
            background: parts.extensions.get().unwrap_or(&app.tasks).clone(),
        })
    }
}

impl Visit {
    /// The MCP server on this host.
    pub fn connection(&self, spending: Option<Spending>) -> Connection {
        Connection {
            app: Arc::clone(&self.app),
            site: self.site.clone(),
            spending,
            background: self.background.clone(),
        }
    }

    /// The accounts, where OAuth is on.
    pub fn oauth(&self) -> Option<&Accounts> {
        self.app.accounts.as_ref().filter(|accounts| accounts.settings.oauth)
    }

    /// The endpoint to give a client. Not every client starts sign-in from a 401 on a tool call, but all do from one
    /// on the first request.
    pub fn mcp_path(&self) -> &'static str {
        if self.oauth().is_some() { ALWAYS_SIGNED_IN } else { "/mcp" }
    }

    /// How many a day, where the allowance is on.
    pub fn free_searches(&self) -> Option<usize> {
        Some(self.app.settings.sign_in.as_ref()?.trial.as_ref()?.day_cap)
    }

    /// Callers with no known address share one limit.
    pub fn allow(&self, action: Action) -> Result<(), OAuthError> {
        let caller = self.address.as_deref().unwrap_or("unknown");
        self.app.rate_limits.allow(action, caller, self.app.clock.now()).map_err(OAuthError::TooMany)
    }

    /// Serverless has no timer, so expired rows are swept behind requests that use the database anyway.
    pub fn sweep_when_due(&self) {
        let now = self.app.clock.now();
        let Some(db) = self.app.db.clone() else { return };
        if self.app.rate_limits.allow(Action::Sweep, "", now).is_ok() {
            self.background.spawn(async move { oauth::sweep(&db, now).await });
        }
    }
}

fn address(parts: &Parts, trust_proxy: bool) -> Option<String> {
    let address: IpAddr = if trust_proxy {
        forwarded_address(&parts.headers)?
    } else {
        parts.extensions.get::<ConnectInfo<SocketAddr>>()?.ip()
    };
    Some(match address.to_canonical() {
        IpAddr::V4(v4) => v4.to_string(),
        // One subscriber has a whole /64 to choose from.
        IpAddr::V6(v6) => format!("{:x}", v6.to_bits() >> 64),
    })
}

fn forwarded_address(headers: &HeaderMap) -> Option<IpAddr> {
    if let Some(real) = text(headers, "x-real-ip").and_then(|real| real.parse().ok()) {
        return Some(real);
    }
    // Proxies append, so the leftmost entry is whatever the caller wrote.
    let lines = headers.get_all("x-forwarded-for").iter().rev().filter_map(|line| line.to_str().ok());
    let mut hops = lines.flat_map(|line| line.rsplit(',')).filter_map(|hop| hop.trim().parse().ok());
    hops.find(|hop| !is_internal(*hop))
}

/// A hop inside the operator's own network.
fn is_internal(hop: IpAddr) -> bool {
    match hop.to_canonical() {
        IpAddr::V4(v4) => !is_public(hop) && !v4.is_documentation(),
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default().trim())
}

fn host_name(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_end_matches('.')
}
