//! What a caller should know beside the results, as facts. `replies::sentences` puts them into words.

use super::reasons::{AllowanceEnd, Cause, KeyProblem, LegState, MailState, WatchProblem};
use crate::{
    model::{Currency, Guests, Money},
    places::Code,
    upstream::Listing,
};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// One warning or assumption. New kinds may be added.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// An argument cannot be used. `problem` has its value and the fix.
    InvalidArgument {
        argument: String,
        problem: String,
    },
    /// The call needs a key, or another key.
    KeyNeeded {
        listing: Listing,
        problem: KeyProblem,
    },
    /// The plan refuses requests until it resets.
    PlanSpent {
        listing: Listing,
    },
    /// Nothing was sent, because it would have been billed as overage.
    PlanAtQuota {
        listing: Listing,
    },
    /// The plan is past its quota, so each request is billed as overage and a default call sends few.
    InOverage {
        listing: Listing,
    },
    AllowanceSpent {
        listing: Listing,
        reason: AllowanceEnd,
        day_cap: usize,
    },
    AllowanceTooSmall {
        listing: Listing,
        needed: usize,
        left: usize,
        combinations: usize,
        uses_calendars: bool,
    },

    PastDatesLeftOut {
        #[schemars(with = "String")]
        today: Date,
    },
    FarDatesLeftOut {
        #[schemars(with = "String")]
        last: Date,
        days_ahead: i64,
    },
    /// Start dates on or after the fixed end of the trip.
    LateDatesLeftOut {
        argument: &'static str,
        #[schemars(with = "String")]
        end: Date,
    },
    /// No departure dates were given, so those just before the deadline were searched.
    DatesImplied {
        #[schemars(with = "String")]
        first: Date,
        #[schemars(with = "String")]
        last: Date,
    },
    /// From the weekdays of leaving and returning.
    NightsImplied {
        nights: Vec<usize>,
    },
    /// The last day on which a flight can be back in time.
    ReturnImplied {
        #[schemars(with = "String")]
        return_date: Date,
    },
    /// Only one room was priced.
    RoomsEstimated {
        rooms: usize,
        priced_room: Guests,
    },
    NoAirportNearby {
        km: f64,
    },
    /// A town or an area was searched as these airports and cities.
    PlaceTaken {
        name: String,
        codes: Vec<Code>,
        /// For a town: how far each is, in a straight line.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        km: Vec<u32>,
    },
    /// The code was searched as given.
    UnknownAirport {
        code: Code,
    },
    SameCityRoutesLeftOut,
    /// `passengers` could also have been head counts.
    PassengersReadAsCodes {
        passengers: Vec<usize>,
        adults: usize,
        minors: usize,
    },

    SearchesFailed {
        failed: usize,
        searched: usize,
        /// The first few.
        searches: Vec<String>,
        reasons: Vec<String>,
        /// False if the same searches would fail again.
        retry_helps: bool,
        /// What the upstream says would help.
        hint: Option<String>,
    },
    SearchesNotRun {
        searches: usize,
        cause: Cause,
        budget: usize,
    },
    /// Combinations that could change the answer were left out.
    Truncated {
        unsearched: usize,
        requested: usize,
        cause: Cause,
        budget: usize,
        can_continue: bool,
    },
    /// A better fare may lie beyond the end of the upstream's list, in every order that it offers.
    Unsettled {
        combinations: usize,
    },
    RateLimited {
        retry_after_seconds: u64,
    },

    /// Only the rows are live fares.
    OthersAreEstimates,
    /// A cheaper and slower fare may lie beyond the end of the upstream's list.
    ListWasCut,
    /// No fare in this reply is below the one that an earlier call found.
    NothingCheaper {
        price_to_beat: Money,
    },
    /// A city's airports that no live search took in. Unless they `could_be_cheaper`, its calendar ruled them out.
    AirportsNotAsked {
        airports: BTreeSet<Code>,
        could_be_cheaper: bool,
    },
    /// An earlier call paid for these. `age_seconds` is the oldest one's.
    CalendarsReused {
        calendars: usize,
        age_seconds: u64,
    },
    NoFlights,
    /// `removed` has how many fares each filter ruled out.
    AllFilteredOut {
        removed: BTreeMap<&'static str, usize>,
        lowest: Money,
        list_was_cut: bool,
    },
    DestinationFilteredOut {
        destination: Code,
        lowest: Money,
        filters: Vec<&'static str>,
    },
    /// Their dates, airports or currency contradict the request.
    FaresDropped {
        rows: usize,
    },
    CalendarsFailed {
        calendars: usize,
        reason: String,
    },
    /// The upstream answered these searches, but not in full.
    RowsLost {
        searches: usize,
    },

    /// `by_route_table` where we chose them within an area.
    CandidatesPriced {
        priced: usize,
        /// Of those, the ones that are known only to cost too much for a row.
        only_a_floor: usize,
        /// Those with dates or lengths that could still change the rows.
        in_part: usize,
        candidates: usize,
        by_route_table: bool,
    },
    /// Earlier calls priced only some of these destinations' dates or lengths, and went on to others.
    EarlierSearchedInPart {
        destinations: usize,
    },
    /// They were named, and nothing flies there on these dates, in time and with the upstream's filters.
    NoFlightsTo {
        destinations: Vec<Code>,
    },
    /// `lowest` may be an estimate, or a fare that a filter removed.
    NoDestinationFits {
        lowest: Money,
    },
    EstimatesIgnoreFilters,
    /// Candidates that were left out: as too cold, and for want of any temperature.
    ChosenByTemperature {
        too_cold: usize,
        unknown: usize,
    },

    /// A delay on one ticket is no excuse on the next, and travel between two airports is not priced.
    SeparateTickets,
    /// `return_ticket` is null where its search found none that fits, failed or did not run.
    ReturnTicket {
        one_ways: Money,
        return_ticket: Option<Money>,
    },
    /// Why no tour is whole. Legs count from 1.
    LegMissing {
        leg: usize,
        route: String,
        state: LegState,
    },
    /// Every leg has fares, but none that were seen leave the stays and the time to connect.
    TicketsDoNotConnect,
    /// The first tour lands in one city and leaves from another.
    GapInTour {
        lands_at: Code,
        leaves_from: Code,
    },
    NoTourWithin {
        max_price: Money,
    },
    /// A fare that lands days late would move the later legs, perhaps to cheaper dates.
    LongWaitsNotSought,
    /// They cannot be shown to connect, and were not used.
    FaresWithoutTimes {
        rows: usize,
    },

    CannotWatch {
        problem: WatchProblem,
    },
    /// The requests are for a month in which nothing drops.
    Watching {
        is_new: bool,
        requests_a_check: usize,
        days_between_checks: usize,
        requests_a_month: usize,
        alerts_at: Option<f64>,
    },
    AlreadyAtTarget {
        price: f64,
    },
    /// The first check found no live fare. The watch has been started all the same.
    NoFirstPrice,
    WatchedInTurn,
    NoMail {
        state: MailState,
    },
    WatchStopped {
        watch_id: String,
    },

    FiltersNotApplied {
        filters: Vec<&'static str>,
    },
    /// The rows are in another order than price, so the destination has cheaper hotels.
    NotInPriceOrder,
    NoProperties {
        listing: Listing,
        has_filters: bool,
    },
    /// Properties were listed, but none with a price.
    NoPrices {
        listing: Listing,
    },
    NoSuchHotel,
    SeveralHotelsMatched {
        names: Vec<String>,
    },
    SoldOut {
        hotel: String,
    },
    /// It may still have rooms that cannot be cancelled for free.
    NoRefundableRate {
        hotel: String,
    },
    /// These rank last and count in no figure.
    PricedForOtherDates {
        listing: Listing,
        properties: usize,
    },
    /// These were dropped.
    PricedInOtherCurrency {
        listing: Listing,
        properties: usize,
        asked: Currency,
    },
    /// Their links put them in another country than `place`. Where they are most of the rows, they were kept.
    HotelsElsewhere {
        place: String,
        properties: usize,
        were_dropped: bool,
    },
    /// Every price is in `answered`, and none was converted.
    AnsweredInOtherCurrency {
        listing: Listing,
        answered: Currency,
        asked: Currency,
    },
    SourceSkipped {
        listing: Listing,
        problem: KeyProblem,
    },
    SourceFailed {
        listing: Listing,
        reason: String,
    },
    SourceNotSearched {
        listing: Listing,
        cause: Cause,
        budget: usize,
    },

    /// Only this many flights got a hotel search.
    Shortlisted {
        flights: usize,
        /// Whether the question has dates or places that got none.
        others_left: bool,
    },
    /// With the upstream's `reason` if a hotel search failed, and otherwise the `cause` of its not being sent.
    HotelsUnknown {
        trips: usize,
        shortlisted: usize,
        reason: Option<String>,
        cause: Cause,
        budget: usize,
    },
    NoRooms {
        trips: usize,
        shortlisted: usize,
    },
    NothingLeftForHotel {
        cheapest_flight: Money,
    },
    OverMaxTotal {
        trips: usize,
        lowest: Money,
    },
    NoFlightLandsInTime,
    /// The trips have these numbers of hotel nights.
    LengthsDiffer {
        nights: Vec<usize>,
    },
}

impl Notice {
    /// Something that was planned is missing, so the answer is partial.
    pub fn is_gap(&self) -> bool {
        matches!(
            self,
            Self::SearchesFailed { .. }
                | Self::SearchesNotRun { .. }
                | Self::RowsLost { .. }
                | Self::FiltersNotApplied { .. }
                | Self::SourceSkipped { .. }
                | Self::SourceFailed { .. }
                | Self::SourceNotSearched { .. }
                | Self::HotelsUnknown { .. }
                | Self::NoRooms { .. }
        )
    }

    /// A better answer may exist than the one given.
    pub fn is_truncation(&self) -> bool {
        matches!(self, Self::Truncated { .. } | Self::Unsettled { .. } | Self::EarlierSearchedInPart { .. })
    }

    pub fn wait_in_seconds(&self) -> Option<u64> {
        match self {
            Self::RateLimited { retry_after_seconds } => Some(*retry_after_seconds),
            _ => None,
        }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Self::SearchesFailed { .. } | Self::CalendarsFailed { .. } | Self::SourceFailed { .. })
    }

    /// The caller must change something before searches can run.
    pub fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::InvalidArgument { .. }
                | Self::CannotWatch { .. }
                | Self::KeyNeeded { .. }
                | Self::PlanSpent { .. }
                | Self::PlanAtQuota { .. }
                | Self::AllowanceSpent { .. }
                | Self::AllowanceTooSmall { .. }
        )
    }
}
