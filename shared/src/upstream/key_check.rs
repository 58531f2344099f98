//! An empty search. The backend refuses it, but only after the gateway has accepted the key.

use super::{Failure, Listing, Response, Search};
use serde_json::{Map, Value};

pub struct KeyCheck(pub Listing);

impl Search for KeyCheck {
    type Answer = ();

    fn path(&self) -> &'static str {
        if self.0 == Listing::Flights { "/api/google_flights/oneway/v1" } else { "/search" }
    }

    fn body(&self) -> Map<String, Value> {
        Map::new()
    }

    fn read(&self, response: &Response) -> Result<(), Failure> {
        match response.success() {
            Ok(_) | Err(Failure::Rejected { .. }) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    fn has_rows((): &()) -> bool {
        false
    }
}
