//! The server as its clients see it: every test goes through HTTP, with the simulator as the upstream.

#[path = "../support/mod.rs"]
mod support;

mod accounts;
mod arguments;
mod awkward_markets;
mod bad_arguments;
mod budget;
mod cancellation;
mod candour;
mod check;
mod choices;
mod coverage;
mod deadlines;
mod destinations;
mod docs;
mod failures;
mod follow_ups;
mod hedge;
mod hidden_fares;
mod hotels;
mod keys;
mod layout;
mod ledger;
mod merging;
mod places;
mod plans;
mod products;
mod promised_keys;
mod properties;
mod protocol;
mod ranking;
mod replies;
mod reply_faults;
mod scout;
mod sources;
mod spellings;
mod surface;
mod tool_list;
mod tours;
mod transport;
mod trips;
mod waiting;
mod whole_replies;
