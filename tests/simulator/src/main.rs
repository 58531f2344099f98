//! The simulator as a program, for tests in other languages. It accepts any key, and prints its base URL first.

use farescout_simulator::{Latency, Simulator};
use jiff::{Timestamp, tz::TimeZone};
use std::{env, error::Error, str::FromStr, time::Duration};

const USAGE: &str = "Takes no arguments. Settings: SIMULATOR_SEED (default 1), SIMULATOR_LATENCY (none, published, or \
                     milliseconds), SIMULATOR_STALE_SHARE (0 to 1), SIMULATOR_TODAY (YYYY-MM-DD; default the UTC date)";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    if env::args().len() > 1 {
        return Err(USAGE.into());
    }
    #[expect(clippy::disallowed_methods, reason = "the program stands in for a service with its own clock")]
    let today = setting("SIMULATOR_TODAY")?.unwrap_or_else(|| TimeZone::UTC.to_datetime(Timestamp::now()).date());
    let simulator = Simulator::new(setting("SIMULATOR_SEED")?.unwrap_or(1), today);
    simulator.accept_any_key();
    simulator.set_stale_share(setting("SIMULATOR_STALE_SHARE")?.unwrap_or(0.0));
    simulator.set_latency(match setting::<String>("SIMULATOR_LATENCY")?.as_deref() {
        None | Some("none") => Latency::None,
        Some("published") => Latency::Published,
        Some(milliseconds) => Latency::Fixed(Duration::from_millis(milliseconds.parse().map_err(|_| USAGE)?)),
    });
    println!("{}", simulator.listen().await);
    std::future::pending().await
}

fn setting<T: FromStr>(name: &str) -> Result<Option<T>, String> {
    env::var(name).ok().map(|text| text.parse().map_err(|_| format!("{name} cannot be {text}. {USAGE}"))).transpose()
}
