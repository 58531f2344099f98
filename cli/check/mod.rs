//! `farescout check URL`: a deployment as seen from outside, with the fix for each thing that is wrong.

mod checker;
mod client_documents;
mod deployment;
mod upstream;
mod watches;

pub use upstream::COST;

use checker::{Checker, note};
use shared::{net, runtime::Error};
use std::process::ExitCode;
use url::Url;

pub async fn check(url: &str, spend: bool) -> Result<ExitCode, Error> {
    let url = Url::parse(&if url.contains("://") { url.into() } else { format!("https://{url}") })?;
    let secret = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
    let key = if spend { Some(secret("RAPIDAPI_KEY").ok_or("--spend needs a key in RAPIDAPI_KEY.")?) } else { None };
    if url.scheme() != "https" && !net::is_loopback(&url) {
        return Err("the URL must be https, since secrets would be sent to it.".into());
    }
    let client = net::client().ok_or("TLS could not be set up.")?;
    let mut checker = Checker { client, origin: url.origin().ascii_serialization(), failures: 0 };
    if checker.deployment(secret("METRICS_TOKEN").as_deref(), secret("CRON_SECRET").as_deref()).await {
        match key {
            Some(key) => checker.upstream(key.trim()).await,
            None => note(&format!("The live upstream was not tried. --spend does that, with {COST}.")),
        }
    }
    if checker.failures > 0 {
        println!("\n{} failed.", checker.failures);
        return Ok(ExitCode::FAILURE);
    }
    println!("\nNothing failed.");
    Ok(ExitCode::SUCCESS)
}
