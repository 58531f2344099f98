//! Which redirect URIs a client may register, and which it may then use.

use crate::net::is_loopback;
use url::Url;

const LONGEST: usize = 600;
/// A browser would run or open these itself, not hand them to an app.
const BROWSER_SCHEMES: [&str; 12] = [
    "javascript",
    "data",
    "vbscript",
    "file",
    "blob",
    "about",
    "filesystem",
    "view-source",
    "ftp",
    "ws",
    "wss",
    "intent",
];

pub fn is_acceptable_redirect(uri: &str) -> bool {
    parse(uri).is_some()
}

pub(super) fn parse(uri: &str) -> Option<Url> {
    // The URL parser drops tabs and newlines, so what was checked could differ from what was stored.
    let plain = uri.len() <= LONGEST && uri.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    let url = Url::parse(uri).ok()?;
    if !plain || url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() {
        return None;
    }
    let is_safe = match url.scheme() {
        "http" => is_loopback(&url),
        scheme => !BROWSER_SCHEMES.contains(&scheme),
    };
    is_safe.then_some(url)
}

/// Exact, except that a loopback URI may use any port (RFC 8252 section 7.3).
pub(super) fn matches(registered: &str, asked: &str) -> bool {
    let without_port = |uri| {
        let mut url = parse(uri).filter(|url| url.scheme() == "http")?;
        url.set_port(None).ok().map(|()| url)
    };
    registered == asked || without_port(registered).is_some_and(|registered| Some(registered) == without_port(asked))
}
