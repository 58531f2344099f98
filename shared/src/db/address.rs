//! Reads a connection string as providers print it.

use crate::net::is_loopback_host;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use tokio_postgres::Config;
use url::Url;

#[derive(Clone, Debug)]
pub struct DatabaseUrl {
    pub(super) config: Config,
    /// From `sslrootcert`, trusted beside the public roots.
    pub(super) extra_roots: Vec<CertificateDer<'static>>,
}

impl DatabaseUrl {
    pub fn parse(text: &str) -> Option<Self> {
        // Neon's console offers the string inside a psql command.
        let mut url = Url::parse(crate::text::unquoted(text.trim_prefix("psql "))).ok()?;
        let (mut kept, mut extra_roots) = (Vec::new(), Vec::new());
        for (name, value) in url.query_pairs() {
            match (name.as_ref(), value.as_ref()) {
                // Our TLS always checks the chain and the host name.
                ("sslmode", "verify-full" | "verify-ca") => kept.push(("sslmode".into(), "require".into())),
                ("sslrootcert", "system") | ("pgbouncer", _) => {}
                ("sslrootcert", path) => {
                    extra_roots = CertificateDer::pem_file_iter(path).ok()?.collect::<Result<_, _>>().ok()?
                }
                _ => kept.push((name.into_owned(), value.into_owned())),
            }
        }
        // The driver's default would fall back to plain text. That suits only a container's name or a socket, and on
        // loopback a self-signed certificate would fail our check while protecting nothing.
        let host = url.host_str().unwrap_or_default();
        let on_loopback = is_loopback_host(host);
        let is_remote = host.contains(['.', ':']) && !host.starts_with('%');
        if (on_loopback || is_remote) && !kept.iter().any(|(name, _)| name == "sslmode") {
            kept.push(("sslmode".into(), if on_loopback { "disable" } else { "require" }.into()));
        }
        // The driver does not read "+" as a space.
        let query = serde_urlencoded::to_string(kept).ok()?.replace('+', "%20");
        url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
        Some(Self { config: url.as_str().parse().ok()?, extra_roots })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tokio_postgres::config::SslMode;

    #[test]
    fn a_remote_database_is_never_reached_in_plain_text_by_default() {
        let cases = [
            ("postgres://u@db.example/d", SslMode::Require),
            ("psql 'postgresql://u@db.example/d?sslmode=verify-full&pgbouncer=true'", SslMode::Require),
            ("postgres://u@db.example/d?sslmode=disable", SslMode::Disable),
            ("postgres://u@localhost/d", SslMode::Disable),
            ("postgres://u@db/d", SslMode::Prefer),
        ];
        for (text, mode) in cases {
            assert_eq!(DatabaseUrl::parse(text).unwrap().config.get_ssl_mode(), mode, "{text}");
        }
    }
}
