//! Google's numbers for travellers and cabins, which the upstream's requests and our links share.

use crate::model::{Cabin, Party};
use std::iter::repeat_n;

/// One code for each traveller.
pub fn passenger_codes(party: Party) -> Vec<u8> {
    let counts = [party.adults, party.children, party.infants_on_lap, party.infants_in_seat];
    (1..).zip(counts).flat_map(|(code, count)| repeat_n(code, count)).collect()
}

pub fn cabin_number(cabin: Cabin) -> usize {
    match cabin {
        Cabin::Economy => 1,
        Cabin::PremiumEconomy => 2,
        Cabin::Business => 3,
        Cabin::First => 4,
    }
}
