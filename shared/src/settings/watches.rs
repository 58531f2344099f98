//! The settings of price watches and their mail.

use super::vars::{SettingsError, Vars};
use crate::net::is_loopback_host;
use secrecy::SecretString;
use std::time::Duration;
use url::Url;

const SHORTEST_SECRET: usize = 16;

#[derive(Clone, Debug)]
pub struct Watching {
    pub cron_secret: Option<SecretString>,
    /// How often a process looks for watches that are due. A function has no timer.
    pub timer: Option<Duration>,
    pub mail: Option<Mail>,
}

#[derive(Clone, Debug)]
pub struct Mail {
    pub smtp_url: SecretString,
    pub from: String,
}

impl Watching {
    pub(super) fn read(vars: &Vars, has_timer: bool, warnings: &mut Vec<String>) -> Result<Self, SettingsError> {
        let long_enough = |text: &str| (text.len() >= SHORTEST_SECRET).then(|| text.into());
        let seconds = vars.number("WATCH_TIMER_SECONDS", 0..=86_400, 3600)?;
        let expected = "smtps://user:password@host, or smtp://user:password@host:587?tls=required";
        let smtp_url = vars.parse("SMTP_URL", expected, |text| is_safe_smtp(text).then(|| text.into()))?;
        let address = |text: &str| text.parse::<lettre::message::Mailbox>().ok().map(|_| text.to_owned());
        let from = vars.parse("MAIL_FROM", "an email address, as in Farescout <alerts@example.com>", address)?;
        if smtp_url.is_some() != from.is_some() {
            warnings.push("Mail is off: it needs both SMTP_URL and MAIL_FROM.".into());
        }
        Ok(Self {
            cron_secret: vars.parse("CRON_SECRET", "at least 16 characters", long_enough)?,
            timer: (has_timer && seconds > 0).then(|| Duration::from_secs(seconds as u64)),
            mail: smtp_url.zip(from).map(|(smtp_url, from)| Mail { smtp_url, from }),
        })
    }
}

/// Only on loopback may a password and people's mail travel in the clear.
fn is_safe_smtp(text: &str) -> bool {
    let Ok(url) = Url::parse(text) else { return false };
    let Some(host) = url.host_str() else { return false };
    let needs_tls = url.query_pairs().any(|(name, value)| name == "tls" && value == "required");
    url.scheme() == "smtps" || (url.scheme() == "smtp" && (needs_tls || is_loopback_host(host)))
}
