//! The simulator as a program, for tests in other languages. It accepts any key, and prints its base URL first.

use farescout_simulator::{Fault, Latency, Listing, Plan, Rule, Simulator};
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use std::{env, error::Error, str::FromStr, time::Duration};

const USAGE: &str = "Takes no arguments. Settings: SIMULATOR_SEED (default 1), SIMULATOR_LATENCY (none, published, or \
                     milliseconds), SIMULATOR_STALE_SHARE (0 to 1), SIMULATOR_TODAY (YYYY-MM-DD; default the UTC date), \
                     SIMULATOR_MARKET (awkward settings, such as slow-bargains,null-runs,slow-path), \
                     SIMULATOR_PRO_KEY (a key with the paid plans' limits), SIMULATOR_UNLISTED (a hotel's name), and \
                     SIMULATOR_SOLD_OUT, SIMULATOR_UNPRICED and SIMULATOR_FAILING (each PLACE or PLACE@CHECKIN)";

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
    simulator.make_awkward(&setting::<String>("SIMULATOR_MARKET")?.unwrap_or_default())?;
    if let Some(key) = setting::<String>("SIMULATOR_PRO_KEY")? {
        Listing::ALL.into_iter().for_each(|listing| simulator.subscribe(&key, listing, Plan::pro(listing)));
    }
    shape_stays(&simulator)?;
    println!("{}", simulator.listen().await);
    std::future::pending().await
}

fn shape_stays(simulator: &Simulator) -> Result<(), String> {
    if let Some(name) = setting::<String>("SIMULATOR_UNLISTED")? {
        simulator.unlist_hotel(&name);
    }
    if let Some(Stays { place, checkin }) = setting("SIMULATOR_SOLD_OUT")? {
        simulator.sell_out(&place, checkin);
    }
    if let Some(Stays { place, checkin }) = setting("SIMULATOR_UNPRICED")? {
        simulator.hide_prices(&place, checkin);
    }
    if let Some(Stays { place, checkin }) = setting("SIMULATOR_FAILING")? {
        simulator.add_rule(Rule::new(Fault::BadGateway).when(move |_, body| {
            body["destination"].as_str().is_some_and(|destination| destination.starts_with(&place))
                && checkin.is_none_or(|date| body["checkin_date"] == date.to_string())
        }));
    }
    Ok(())
}

/// The stays at a place, on one check-in date or on all.
struct Stays {
    place: String,
    checkin: Option<Date>,
}

impl FromStr for Stays {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (place, date) = text.split_once('@').map_or((text, None), |(place, date)| (place, Some(date)));
        Ok(Self { place: place.into(), checkin: date.map(str::parse).transpose()? })
    }
}

fn setting<T: FromStr>(name: &str) -> Result<Option<T>, String> {
    env::var(name).ok().map(|text| text.parse().map_err(|_| format!("{name} cannot be {text}. {USAGE}"))).transpose()
}
