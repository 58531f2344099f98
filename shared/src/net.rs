//! The one place that builds TLS settings and HTTP clients.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

/// Idle sockets kept for each host. They count against the instance's 1,024 descriptors.
const IDLE_SOCKETS: usize = 30;

static TLS: LazyLock<Result<rustls::ClientConfig, rustls::Error>> = LazyLock::new(|| {
    let roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    let builder = rustls::ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    Ok(builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
});

static CLIENT: LazyLock<Option<reqwest::Client>> = LazyLock::new(|| client_builder()?.build().ok());

pub fn tls() -> Option<rustls::ClientConfig> {
    TLS.as_ref().ok().cloned()
}

/// Redirects are off: following one would hand a key to another host.
#[expect(clippy::disallowed_methods, reason = "the one place that builds a client")]
pub fn client_builder() -> Option<reqwest::ClientBuilder> {
    let builder = reqwest::Client::builder()
        .tls_backend_preconfigured(tls()?)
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
