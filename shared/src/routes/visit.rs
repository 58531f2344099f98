//! What every handler knows of a request: the app, and the site that was asked for.

use crate::{App, net::is_loopback, settings::Site};
use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, StatusCode, header, request::Parts},
};
use std::sync::Arc;
use tokio_util::task::TaskTracker;
use url::Url;

pub const FOREIGN_HOST: &str =
    "This server does not answer for that Host or Origin. MCP_PUBLIC_URL names the ones it does.";

pub struct Visit {
    pub app: Arc<App>,
    pub site: Site,
    /// Whether `Host` and `Origin` are each loopback, configured or absent.
    pub is_expected: bool,
    /// Keeps the process, or the Vercel invocation, alive until its tasks end.
    pub background: TaskTracker,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Self::Rejection> {
        let (settings, headers) = (&app.settings, &parts.headers);
        let forwarded = text(headers, "x-forwarded-host").filter(|_| settings.trust_proxy);
        let host =
            forwarded.or(text(headers, header::HOST.as_str())).map(|host| Url::parse(&format!("http://{host}")).ok());
        let origin = text(headers, header::ORIGIN.as_str()).map(|origin| Url::parse(origin).ok());
        let known = |url: &Url| is_loopback(url) || settings.sites.is_configured(host_name(url));
        let is_expected = [&host, &origin].into_iter().flatten().all(|url| url.as_ref().is_some_and(known));
        // A web page can reach a local server by pointing its own name at 127.0.0.1.
        if settings.is_local && !is_expected {
            return Err((StatusCode::FORBIDDEN, FOREIGN_HOST));
        }
        Ok(Self {
            app: Arc::clone(app),
            site: settings.sites.for_host(host.flatten().as_ref().map_or("", host_name)).clone(),
            is_expected,
            background: parts.extensions.get().unwrap_or(&app.tasks).clone(),
        })
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default().trim())
}

fn host_name(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_end_matches('.')
}
