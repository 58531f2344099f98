//! The FlightPowers upstream on loopback: RapidAPI's gateway in front of made-up flights, hotels and homes.
//!
//! One base URL serves all three listings, told apart by `x-rapidapi-host`. It refuses what the real one refuses,
//! and keeps its own record, so that a test can check the server's ledger against [`Counts::forwarded`].
//!
//! ```
//! use farescout_simulator::{Cell, Endpoint, Fault, Listing, Plan, Rule, Simulator};
//! use jiff::civil::date;
//! use std::time::Duration;
//!
//! let upstream = Simulator::new(7, date(2027, 1, 4));
//! upstream.subscribe("nearly-spent", Listing::Flights, Plan::hard(50).used(47));
//! upstream.add_rule(Rule::new(Fault::Degraded).on(Endpoint::RoundTrip).with("departure_date", "2027-03-05"));
//! upstream.add_rule(Rule::new(Fault::Delay(Duration::from_secs(52))).times(1));
//!
//! assert!(upstream.lowest_fare(&Cell::round_trip("BER", "ROM", date(2027, 3, 5), 4)).is_some());
//! assert_eq!(upstream.counts().forwarded, 0);
//! ```

mod answer;
mod backend;
mod dice;
mod endpoint;
mod faults;
mod gateway;
pub mod google;
mod latency;
mod market;
mod record;
mod rules;
mod service;

pub use endpoint::{Endpoint, Listing};
pub use gateway::Plan;
pub use latency::Latency;
pub use market::Cell;
pub use market::oracle::{Cabin, Party, Ticket, TicketLayover, TicketLeg};
pub use market::quirks::Quirk;
pub use record::{Counts, Received};
pub use rules::{Fault, Rule};

use axum::{Router, serve::ListenerExt};
use gateway::Gateway;
use jiff::civil::Date;
use market::Market;
use record::Record;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::net::TcpSocket;

/// A key that every simulator knows, on [`Plan::roomy`] for all three listings. It is as long as a real one.
pub const KEY: &str = "simulated0msh0key0for0every0listing0jsn00123456789";

/// A handle to one simulated upstream. Clones share everything, and any setting may change while it serves.
///
/// Delays and windows use `tokio::time` alone, so they follow a paused clock.
#[derive(Clone)]
pub struct Simulator(Arc<Mutex<State>>);

struct State {
    seed: u64,
    today: Date,
    latency: Latency,
    gateway: Gateway,
    rules: Vec<Rule>,
    market: Market,
    record: Record,
}

impl Simulator {
    /// The same `seed` gives the same prices. Dates before `today` are refused, as are flights over 330 days after it.
    pub fn new(seed: u64, today: Date) -> Self {
        let simulator = Self(Arc::new(Mutex::new(State {
            seed,
            today,
            latency: Latency::None,
            gateway: Gateway::default(),
            rules: Vec::new(),
            market: Market::new(seed),
            record: Record::default(),
        })));
        simulator.add_key(KEY, Plan::roomy());
        simulator
    }

    /// The whole upstream, to be called in process. `GET /_counts` gives [`Counts`] as JSON, and
    /// `POST /_scale/0.8` calls [`Self::scale_fares`]. Neither is recorded.
    pub fn router(&self) -> Router {
        service::router(self.clone()).merge(google::router())
    }

    /// Serves on a free loopback port until the runtime ends. Returns `http://127.0.0.1:PORT`.
    pub async fn listen(&self) -> String {
        let socket = TcpSocket::new_v4().expect("a socket");
        socket.bind((Ipv4Addr::LOCALHOST, 0).into()).expect("a free loopback port");
        let url = format!("http://{}", socket.local_addr().expect("a bound address"));
        let listener = socket.listen(4096).expect("a listening socket").tap_io(|stream| {
            // Fails only when the peer has already gone.
            stream.set_nodelay(true).ok();
        });
        tokio::spawn(axum::serve(listener, self.router()).into_future());
        url
    }

    pub fn set_today(&self, today: Date) {
        self.state().today = today;
    }

    pub fn set_latency(&self, latency: Latency) {
        self.state().latency = latency;
    }

    /// Of the rules that match a request and have uses left, the earliest added applies.
    pub fn add_rule(&self, rule: Rule) {
        self.state().rules.push(rule);
    }

    pub fn clear_rules(&self) {
        self.state().rules.clear();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keys. An unknown one gets 401, and a known one gets 403 from a listing where it has no plan.
impl Simulator {
    /// Puts `key` on `plan` for one listing, with a fresh quota and minute window.
    pub fn subscribe(&self, key: &str, listing: Listing, plan: Plan) {
        self.state().gateway.subscribe(key, listing, plan);
    }

    /// Puts `key` on `plan` for every listing. Each listing counts for itself.
    pub fn add_key(&self, key: &str, plan: Plan) {
        for listing in Listing::ALL {
            self.subscribe(key, listing, plan);
        }
    }

    /// Leaves `key` known, with no plan for `listing`.
    pub fn unsubscribe(&self, key: &str, listing: Listing) {
        self.state().gateway.unsubscribe(key, listing);
    }

    /// From now on an unknown key is put on [`Plan::roomy`]. A missing key is still a 401.
    pub fn accept_any_key(&self) {
        self.state().gateway.accepts_any_key = true;
    }
}

/// Flights. `from` and `to` are airport or city codes, and a route has a direction.
impl Simulator {
    /// The true lowest economy fare, in whole US dollars for the party. `None` when nothing flies.
    pub fn lowest_fare(&self, cell: &Cell) -> Option<f64> {
        self.state().market.fares.lowest(cell)
    }

    /// Every itinerary of the cell, for its adults and the rest of the party, whether or not a search would list it.
    pub fn tickets(&self, cell: &Cell, party: Party) -> Vec<Ticket> {
        self.state().market.fares.tickets(cell, party)
    }

    pub fn add_quirk(&self, quirk: Quirk) {
        self.state().market.fares.quirks.add(quirk);
    }

    /// Applies settings joined by commas, as `SIMULATOR_MARKET` holds them: any [`Quirk::name`], `slow-path` for
    /// [`Latency::SlowPath`] and `slow-searches` for [`Latency::SlowSearches`].
    pub fn make_awkward(&self, settings: &str) -> Result<(), String> {
        let (mut slow_path, mut slow_searches) = (false, false);
        for name in settings.split(',').map(str::trim) {
            match name {
                "" => {}
                "slow-path" => slow_path = true,
                "slow-searches" => slow_searches = true,
                _ => {
                    let Some(quirk) = Quirk::ALL.into_iter().find(|quirk| quirk.name() == name) else {
                        let quirks = Quirk::ALL.map(Quirk::name).join(", ");
                        return Err(format!(
                            "{name} is not a market setting. Use {quirks}, slow-path or slow-searches"
                        ));
                    };
                    self.add_quirk(quirk);
                }
            }
        }
        match (slow_path, slow_searches) {
            (true, true) => self.set_latency(Latency::SlowPathAndSearches),
            (true, false) => self.set_latency(Latency::SlowPath),
            (false, true) => self.set_latency(Latency::SlowSearches),
            (false, false) => {}
        }
        Ok(())
    }

    /// The share (0 to 1) of calendar prices that are wrong: seven in ten too low by up to 20%, the rest too high by
    /// up to 8%. By default every one is exact.
    pub fn set_stale_share(&self, share: f64) {
        self.state().market.fares.stale_share = share;
    }

    /// Multiplies every fare by `factor`, on top of earlier calls. Google's usual ranges stay as they were.
    pub fn scale_fares(&self, factor: f64) {
        self.state().market.fares.scale *= factor;
    }

    /// Fixes the lowest fare (US dollars, one adult) on each given date; `None` is a day with no flights. `nights` is
    /// `None` for one-ways. Other dates and lengths keep their seeded prices.
    pub fn shape_route(
        &self,
        from: &str,
        to: &str,
        nights: Option<u16>,
        lowest: impl IntoIterator<Item = (Date, Option<u32>)>,
    ) {
        self.state().market.fares.shape(from, to, nights, lowest.into_iter().collect());
    }

    /// Nothing flies this route on any day.
    pub fn close_route(&self, from: &str, to: &str) {
        self.state().market.fares.close(from, to, None);
    }

    /// Nothing departs on this route on `date`.
    pub fn close_date(&self, from: &str, to: &str, date: Date) {
        self.state().market.fares.close(from, to, Some(date));
    }
}

/// Stays. Any destination exists and any hotel name matches until told otherwise. A `place` is a destination or a
/// hotel's name; letter case and anything after a comma are ignored. A `checkin` of `None` means every date.
impl Simulator {
    /// The true lowest Booking total with no filter, in whole US dollars. `None` when there is no priced room.
    pub fn lowest_stay(&self, destination: &str, checkin: Date, nights: u16, adults: u8) -> Option<f64> {
        self.state().market.lodging.lowest(destination, checkin, nights, adults)
    }

    /// Booking's search answers 404, Airbnb's is `empty`, and a hotel by name is matched but not available.
    pub fn sell_out(&self, place: &str, checkin: Option<Date>) {
        self.state().market.lodging.sold_out.add(place, checkin);
    }

    /// Rows still come, with null prices.
    pub fn hide_prices(&self, place: &str, checkin: Option<Date>) {
        self.state().market.lodging.unpriced.add(place, checkin);
    }

    /// This name matches no hotel.
    pub fn unlist_hotel(&self, name: &str) {
        self.state().market.lodging.unlisted.add(name, None);
    }

    /// The share (0 to 1) of Airbnb rows priced for a night fewer than was asked (a night more, if one was asked).
    pub fn set_shifted_share(&self, share: f64) {
        self.state().market.lodging.shifted_share = share;
    }
}

/// The simulator's own record.
impl Simulator {
    /// Every request, in order of arrival.
    pub fn requests(&self) -> Vec<Received> {
        self.state().record.requests().to_vec()
    }

    pub fn counts(&self) -> Counts {
        self.state().record.counts(None)
    }

    pub fn counts_for(&self, listing: Listing) -> Counts {
        self.state().record.counts(Some(listing))
    }

    /// Forgets requests and counts. Quotas, minute windows and rules stay as they are.
    pub fn clear_record(&self) {
        self.state().record.clear();
    }
}
