//! The settings of sign-in, OAuth and the free allowance.

use super::vars::{SettingsError, Vars};
use crate::{text::base64_loosely, upstream::ApiKey};
use secrecy::{SecretSlice, SecretString};
use url::Url;

const REQUIRED: [&str; 4] = ["GOOGLE_OAUTH_CLIENT_ID", "GOOGLE_OAUTH_CLIENT_SECRET", "MCP_KEY_MASTER", "DATABASE_URL"];

#[derive(Clone, Debug)]
pub struct SignIn {
    pub google: Google,
    pub master_key: SecretSlice<u8>,
    pub checks_keys: bool,
    pub oauth: bool,
    /// Whether `/mcp` answers a keyless search with a 401.
    pub challenges: bool,
    pub advertises_documents: bool,
    pub advertises_issuer: bool,
    pub registrations: RegistrationCaps,
    pub trial: Option<Trial>,
}

#[derive(Clone, Debug)]
pub struct Google {
    pub client_id: String,
    pub client_secret: SecretString,
    pub auth_url: Url,
    pub token_url: Url,
}

/// In any 24 hours.
#[derive(Clone, Copy, Debug)]
pub struct RegistrationCaps {
    pub per_address: usize,
    /// A backstop only. Set near real traffic, it would let one caller lock everybody out for a day.
    pub per_day: usize,
    pub warn_per_day: usize,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub key: ApiKey,
    pub day_cap: usize,
    /// For all accounts together, so that many accounts cannot drain the operator.
    pub total_day_cap: usize,
}

pub(super) fn missing(vars: &Vars) -> Vec<&'static str> {
    REQUIRED.into_iter().filter(|name| vars.text(name).is_none()).collect()
}

/// `None` unless all that it needs is set. A half-configured server still serves callers who bring a key.
pub(super) fn read(vars: &Vars, warnings: &mut Vec<String>) -> Result<Option<SignIn>, SettingsError> {
    let thirty_two_bytes = |text: &str| base64_loosely(text).filter(|bytes| bytes.len() == 32);
    let master_key =
        vars.parse("MCP_KEY_MASTER", "32 bytes in base64, as `openssl rand -base64 32` prints", thirty_two_bytes)?;
    let oauth = vars.flag("MCP_OAUTH", true)?;
    let trial = trial(vars, warnings)?;
    let missing = missing(vars);
    if trial.is_some() && !(oauth && missing.is_empty()) {
        warnings.push("The free allowance is off: it needs sign-in and MCP_OAUTH.".into());
    }
    let (Some(client_id), Some(client_secret), Some(master_key), []) =
        (vars.text(REQUIRED[0]), vars.text(REQUIRED[1]), master_key, &missing[..])
    else {
        // A database alone is there for the call counts.
        if missing.iter().filter(|name| **name != "DATABASE_URL").count() < 3 {
            warnings.push(format!("Sign-in is off. It also needs {}.", missing.join(", ")));
        }
        return Ok(None);
    };
    let cap = |name, default| vars.number(name, 1..=10_000_000, default);
    Ok(Some(SignIn {
        google: Google {
            client_id,
            client_secret: client_secret.into(),
            auth_url: vars.url_or("GOOGLE_AUTH_URL", "https://accounts.google.com/o/oauth2/v2/auth")?,
            token_url: vars.url_or("GOOGLE_TOKEN_URL", "https://oauth2.googleapis.com/token")?,
        },
        master_key: master_key.into(),
        checks_keys: vars.flag("MCP_CONNECT_VALIDATE", true)?,
        oauth,
        challenges: vars.flag("MCP_REQUIRE_AUTH", true)? && oauth,
        advertises_documents: vars.flag("MCP_OAUTH_CLIENT_DOCUMENTS", true)?,
        advertises_issuer: vars.flag("MCP_OAUTH_ADVERTISE_ISS", true)?,
        registrations: RegistrationCaps {
            per_address: cap("MCP_OAUTH_DCR_MAX_PER_IP_PER_DAY", 30)?,
            per_day: cap("MCP_OAUTH_DCR_MAX_PER_DAY", 5000)?,
            warn_per_day: cap("MCP_OAUTH_DCR_WARN_PER_DAY", 500)?,
        },
        trial: if oauth { trial } else { None },
    }))
}

fn trial(vars: &Vars, warnings: &mut Vec<String>) -> Result<Option<Trial>, SettingsError> {
    let day_cap = vars.number("PAID_TRIAL_DAY_CAP", 0..=100_000, 0)?;
    let total_day_cap = vars.number("PAID_TRIAL_TOTAL_DAY_CAP", 0..=100_000_000, 50 * day_cap)?;
    let key = vars.text("PAID_TRIAL_RAPIDAPI_KEY");
    if key.is_some() != (day_cap > 0) {
        warnings
            .push("The free allowance is off: it needs both PAID_TRIAL_DAY_CAP and PAID_TRIAL_RAPIDAPI_KEY.".into());
    }
    match key {
        Some(key) if day_cap > 0 => Ok(Some(Trial { key: ApiKey::new(&key), day_cap, total_day_cap })),
        _ => Ok(None),
    }
}
