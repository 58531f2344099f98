//! Who is flying. Only parties that the upstream accepts can be built.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Party {
    adults: usize,
    children: usize,
    infants_on_lap: usize,
    infants_in_seat: usize,
}

impl Party {
    /// Head counts, in the order of the upstream's codes 1 to 4. The error is the rule that they break.
    pub fn new([adults, children, infants_on_lap, infants_in_seat]: [usize; 4]) -> Result<Self, &'static str> {
        let party = Self { adults, children, infants_on_lap, infants_in_seat };
        if adults == 0 {
            Err("a party needs at least one adult")
        } else if party.travellers() > 9 {
            Err("a party has at most 9 travellers")
        } else if infants_on_lap > adults {
            Err("each infant on a lap needs an adult")
        } else {
            Ok(party)
        }
    }

    pub fn adults(self) -> usize {
        self.adults
    }

    pub fn minors(self) -> usize {
        self.children + self.infants_on_lap + self.infants_in_seat
    }

    pub fn travellers(self) -> usize {
        self.adults + self.minors()
    }

    pub fn seats(self) -> usize {
        self.travellers() - self.infants_on_lap
    }

    pub(super) fn codes(self) -> Vec<u8> {
        let counts = [self.adults, self.children, self.infants_on_lap, self.infants_in_seat];
        (1..).zip(counts).flat_map(|(code, count)| std::iter::repeat_n(code, count)).collect()
    }
}
