//! The one place that builds TLS settings and HTTP clients, and what we need to know of addresses.

use rustls::pki_types::CertificateDer;
use std::{
    net::IpAddr,
    sync::{Arc, LazyLock},
    time::Duration,
};

/// Idle sockets kept for each host. They count against the instance's 1,024 descriptors.
const IDLE_SOCKETS: usize = 30;

static CLIENT: LazyLock<Option<reqwest::Client>> = LazyLock::new(|| client_builder()?.build().ok());

/// The public roots, and any `extra_roots`.
pub fn tls(extra_roots: &[CertificateDer<'static>]) -> Option<rustls::ClientConfig> {
    let mut roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    roots.add_parsable_certificates(extra_roots.iter().cloned());
    let builder = rustls::ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    Some(builder.with_safe_default_protocol_versions().ok()?.with_root_certificates(roots).with_no_client_auth())
}

/// Redirects are off: following one would hand a key to another host.
#[expect(clippy::disallowed_methods, reason = "the one place that builds a client")]
pub fn client_builder() -> Option<reqwest::ClientBuilder> {
    let builder = reqwest::Client::builder()
        .tls_backend_preconfigured(tls(&[])?)
        .redirect(reqwest::redirect::Policy::none())
        .user_agent(concat!("farescout/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(Duration::from_secs(10))
        // A suspended instance wakes holding sockets whose peer has gone.
        .pool_idle_timeout(Duration::from_secs(20))
        .pool_max_idle_per_host(IDLE_SOCKETS);
    Some(builder)
}

/// The instance's shared client, built on first use so that it costs a cold start nothing.
pub fn client() -> Option<&'static reqwest::Client> {
    CLIENT.as_ref()
}

pub fn is_loopback(url: &url::Url) -> bool {
    match url.host() {
        Some(url::Host::Domain(name)) => name == "localhost",
        Some(url::Host::Ipv4(address)) => address.is_loopback(),
        Some(url::Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// For the host of a URL such as `postgres://` or `smtp://`. Under a scheme that the URL standard does not know, an
/// address is parsed as a name.
pub fn is_loopback_host(host: &str) -> bool {
    url::Url::parse(&format!("http://{host}")).is_ok_and(|url| is_loopback(&url))
}

/// Whether an address is unicast on the public internet, by IANA's special-purpose registries.
pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let special = matches!(
                v4.octets(),
                [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [192, 88, 99, _] | [198, 18 | 19, ..]
            );
            !(special || v4.is_private() || v4.is_loopback() || v4.is_link_local() || v4.is_documentation())
        }
        // Of the global range, these are for documentation or wrap an IPv4 address that could be private.
        IpAddr::V6(v6) => match v6.segments() {
            [0x2001, 0..0x200 | 0xdb8, ..] | [0x2002 | 0x3fff, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

/// Adds parameters, with spaces as `%20`: `vercel dev` turns a "+" into a literal plus.
pub fn with_query<'a>(mut url: url::Url, parameters: impl IntoIterator<Item = (&'a str, &'a str)>) -> url::Url {
    let added =
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(parameters).finish().replace('+', "%20");
    let query = match url.query() {
        None | Some("") => added,
        Some(query) => format!("{query}&{added}"),
    };
    url.set_query(Some(&query));
    url
}
