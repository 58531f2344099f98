//! The environment, parsed once. `example.env` describes each variable.

mod sign_in;
mod sites;
mod vars;
mod watches;

pub use sign_in::{Google, SignIn, Trial};
pub use sites::{Product, Site, Sites};
pub use vars::SettingsError;
pub use watches::{Mail, Watching};

use crate::{
    db::DatabaseUrl,
    fanout::{Limits, MOST_REQUESTS},
    net::is_loopback,
    upstream::{ApiKey, Endpoint, Listing},
};
use secrecy::SecretString;
use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
};
use url::Url;
use vars::Vars;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// `farescout serve`.
    Process,
    /// `farescout stdio`.
    Stdio,
    /// A Vercel function.
    Function,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub runtime: Runtime,
    pub address: SocketAddr,
    /// `farescout serve`, bound to loopback, with a loopback public URL.
    pub is_local: bool,
    pub trust_proxy: bool,
    pub sites: Sites,
    pub endpoints: [Endpoint; 3],
    pub limits: Limits,
    /// Rows asked of a round-trip search.
    pub rows_per_search: usize,
    /// `RAPIDAPI_KEY`, where callers without a key may spend it.
    pub server_key: Option<ApiKey>,
    pub database: Option<DatabaseUrl>,
    pub sign_in: Option<SignIn>,
    /// The variables that sign-in still needs.
    pub sign_in_missing: Vec<&'static str>,
    pub watching: Watching,
    pub offers_compare: bool,
    pub offers_airbnb: bool,
    pub contact_email: Option<String>,
    pub metrics_token: Option<SecretString>,
    pub log_path: Option<PathBuf>,
    /// What is set but has no effect, or is risky. Logged at start-up.
    pub warnings: Vec<String>,
}

impl Settings {
    pub fn from_env(runtime: Runtime) -> Result<Self, SettingsError> {
        Self::from_vars(|name| std::env::var(name).ok(), runtime)
    }

    /// Watches need accounts, and something to run them.
    pub fn can_watch(&self) -> bool {
        self.sign_in.is_some() && (self.watching.cron_secret.is_some() || self.watching.timer.is_some())
    }

    pub fn from_vars(lookup: impl Fn(&str) -> Option<String>, runtime: Runtime) -> Result<Self, SettingsError> {
        let vars = Vars(&lookup);
        let address = address(&vars, runtime)?;
        let public_url = public_url(&vars, address)?;
        let is_local = runtime != Runtime::Function && address.ip().is_loopback() && is_loopback(&public_url);
        let mut warnings = Vec::new();
        Ok(Self {
            address,
            runtime,
            is_local,
            trust_proxy: vars.flag("TRUST_PROXY", runtime == Runtime::Function)?,
            sites: Sites::read(&vars, &public_url)?,
            endpoints: [
                endpoint(
                    &vars,
                    "RAPIDAPI_BASE_URL",
                    vars.text("RAPIDAPI_HOST").unwrap_or(Listing::Flights.default_host()),
                )?,
                endpoint(&vars, "BOOKING_BASE_URL", Listing::Booking.default_host())?,
                endpoint(&vars, "AIRBNB_BASE_URL", Listing::Airbnb.default_host())?,
            ],
            limits: limits(&vars)?,
            rows_per_search: vars.number("DEFAULT_RESULT_LIMIT", 1..=100, 10)?,
            server_key: server_key(&vars, is_local, &mut warnings)?,
            database: vars.parse(
                "DATABASE_URL",
                "a connection string, as in postgres://user:password@host/database",
                DatabaseUrl::parse,
            )?,
            sign_in: sign_in::read(&vars, &mut warnings)?,
            sign_in_missing: sign_in::missing(&vars),
            watching: Watching::read(&vars, runtime == Runtime::Process, &mut warnings)?,
            offers_compare: vars.flag("MCP_HOTEL_COMPARE", false)?,
            offers_airbnb: vars.flag("MCP_AIRBNB", false)?,
            contact_email: vars
                .parse("CONTACT_EMAIL", "an email address", |text| text.contains('@').then(|| text.into()))?,
            metrics_token: vars.text("METRICS_TOKEN").map(SecretString::from),
            log_path: vars.text("LOG_PATH").map(PathBuf::from),
            warnings,
        })
    }
}

fn address(vars: &Vars, runtime: Runtime) -> Result<SocketAddr, SettingsError> {
    let loopback = IpAddr::from(Ipv4Addr::LOCALHOST);
    if runtime == Runtime::Function {
        // The platform chooses a function's port. This is where `vercel dev` listens by default.
        return Ok(SocketAddr::new(loopback, 3000));
    }
    let parse = |text: &str| if text == "localhost" { Some(loopback) } else { text.parse().ok() };
    let host = vars.parse("HOST", "an IP address, such as 127.0.0.1 or 0.0.0.0", parse)?.unwrap_or(loopback);
    Ok(SocketAddr::new(host, vars.number("PORT", 0..=65_535, 8000)? as u16))
}

fn public_url(vars: &Vars, mut address: SocketAddr) -> Result<Url, SettingsError> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let text = vars
        .text("VERCEL_PROJECT_PRODUCTION_URL")
        .map_or(format!("http://{address}"), |host| format!("https://{host}"));
    vars.url_or("MCP_PUBLIC_URL", &text)
}

fn endpoint(vars: &Vars, name: &str, host: String) -> Result<Endpoint, SettingsError> {
    let base_url = vars.url(name)?.map_or(format!("https://{host}"), |url| url.as_str().trim_end_matches('/').into());
    Ok(Endpoint { base_url, host })
}

fn limits(vars: &Vars) -> Result<Limits, SettingsError> {
    let default_budget = vars.number("MAX_SEARCHES_PER_TOOL_CALL", 1..=MOST_REQUESTS, 30)?;
    let per_minute = |name, default| vars.number(name, 0..=10_000, default);
    Ok(Limits {
        default_budget,
        auto_budget: vars.number("AUTO_MAX_SEARCHES", 0..=MOST_REQUESTS, 100)?.max(default_budget),
        concurrency: vars.number("MAX_CONCURRENT_SEARCHES", 1..=MOST_REQUESTS, 30)?,
        connections: vars.number("MAX_HTTP_CONNECTIONS", 1..=800, 300)?,
        deadline: vars.seconds("FANOUT_DEADLINE_SECONDS", 50)?,
        request_timeout: vars.seconds("REQUEST_TIMEOUT_SECONDS", 75)?,
        per_minute: [
            per_minute("FLIGHTS_REQUESTS_PER_MINUTE", 150)?,
            per_minute("BOOKING_REQUESTS_PER_MINUTE", 25)?,
            per_minute("AIRBNB_REQUESTS_PER_MINUTE", 60)?,
        ],
        least_share: [12, 4, 4],
        under_way_unknown: [12, 3, 3],
        free_quota: [50, 10, 100],
    })
}

fn server_key(vars: &Vars, is_local: bool, warnings: &mut Vec<String>) -> Result<Option<ApiKey>, SettingsError> {
    let allowed = vars.flag("ALLOW_ANONYMOUS_SPENDING", false)? || is_local;
    let Some(key) = vars.text("RAPIDAPI_KEY") else { return Ok(None) };
    if !allowed {
        warnings.push("RAPIDAPI_KEY is ignored: the server is not local, and ALLOW_ANONYMOUS_SPENDING is off.".into());
        return Ok(None);
    }
    warnings.push("RAPIDAPI_KEY is set: whoever can reach this server spends that plan.".into());
    Ok(Some(ApiKey::new(&key)))
}
