//! Who is travelling.

use schemars::JsonSchema;
use serde::Serialize;

/// Who is flying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Party {
    pub adults: usize,
    /// Aged 2 to 11.
    pub children: usize,
    pub infants_on_lap: usize,
    pub infants_in_seat: usize,
}

/// Why no airline would book a party.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum PartyError {
    #[error("a party needs at least one adult")]
    NoAdult,
    #[error("a party has at most 9 travellers")]
    TooLarge,
    #[error("each infant on a lap needs an adult")]
    TooFewLaps,
}

impl Party {
    pub fn checked(self) -> Result<Self, PartyError> {
        if self.adults == 0 {
            Err(PartyError::NoAdult)
        } else if self.travellers() > 9 {
            Err(PartyError::TooLarge)
        } else if self.infants_on_lap > self.adults {
            Err(PartyError::TooFewLaps)
        } else {
            Ok(self)
        }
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

    pub fn as_guests(self) -> Guests {
        Guests::in_one_room(self.adults, self.minors())
    }
}

/// Who needs a bed.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Guests {
    pub adults: usize,
    pub children: usize,
    /// They share these as evenly as they can.
    #[serde(skip)]
    pub rooms: usize,
}

impl Guests {
    pub fn in_one_room(adults: usize, children: usize) -> Self {
        Self { adults, children, rooms: 1 }
    }

    /// The upstream prices one room, so this is the one that it is asked for.
    pub fn fullest_room(self) -> Self {
        let adults = self.adults.div_ceil(self.rooms);
        let everyone = (self.adults + self.children).div_ceil(self.rooms);
        Self::in_one_room(adults, everyone - adults)
    }
}
