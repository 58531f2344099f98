//! Ready-made questions, which a person picks from their client's menu.

use crate::{
    mcp::{Prompt, PromptArgument},
    settings::Product,
};

pub fn offered(product: Product) -> Vec<&'static Prompt> {
    let mut prompts = Vec::new();
    if product.has_flights() {
        prompts.extend(&FLIGHTS);
    }
    if product.has_hotels() {
        prompts.extend(&HOTELS);
    }
    if product == Product::Both {
        prompts.extend(&TRIPS);
    }
    prompts
}

const fn required(name: &'static str, description: &'static str) -> PromptArgument {
    PromptArgument { name, description, required: true, default: "" }
}

const fn optional(name: &'static str, description: &'static str, default: &'static str) -> PromptArgument {
    PromptArgument { name, description, required: false, default }
}

const FROM: PromptArgument = required("from_airport", "A city or airport code");
const TO: PromptArgument = required("to_airport", "A city or airport code");
const DESTINATIONS: PromptArgument = required("destinations", "Cities or airport codes, separated by commas");
const WHEN: PromptArgument = required("when", "A month or a range of dates");
const NIGHTS: PromptArgument = optional("nights", "Trip lengths; 5, 6 or 7 if left out", "5, 6 or 7");
const BUDGET: PromptArgument = optional("budget", "The most to spend, with its currency", "open");
const HOTEL: PromptArgument = required("hotel_name", "The hotel, with its city");
const CHECKIN: PromptArgument = required("checkin_date", "The day of arrival");
const CHECKOUT: PromptArgument = required("checkout_date", "The day of departure");
const ADULTS: PromptArgument = optional("adults", "How many; 2 if left out", "2");

static FLIGHTS: [Prompt; 7] = [
    Prompt {
        name: "cheapest_dates",
        title: "Cheapest day to fly",
        description: "The cheapest day of a month on one route, and whether its fare is a good one.",
        arguments: &[FROM, TO, required("month", "Such as May 2027")],
        template: "Which day in {month} is cheapest for a one-way flight from {from_airport} to {to_airport}? Cover the \
            month with one search_oneway_flights call, sorted by price. Give me the best live fare, how it stands \
            against Google's usual range, its booking link, what was only estimated, and how many requests it took.",
    },
    Prompt {
        name: "compare_destinations",
        title: "Compare destinations",
        description: "Several destinations, ranked by the fare to each.",
        arguments: &[FROM, DESTINATIONS, WHEN],
        template: "I can leave {from_airport} in {when} for any of these: {destinations}. Compare them in one flight \
            search, and rank them in a table with each one's lowest fare and its date. Mark any that is only an \
            estimate, failed or was not searched.",
    },
    Prompt {
        name: "plan_trip",
        title: "Plan a round trip",
        description: "The best few round trips over flexible dates and lengths.",
        arguments: &[FROM, TO, WHEN, NIGHTS, BUDGET],
        template: "Find me a round trip from {from_airport} to {to_airport} in {when}, for {nights} nights. My budget \
            is {budget}. Use one search_roundtrip_flights call, and show the best two or three with their dates, \
            travel time, total and booking link.",
    },
    Prompt {
        name: "where_can_i_go",
        title: "Where can I go?",
        description: "The cheapest destinations from one place, anywhere or in a region.",
        arguments: &[FROM, WHEN, optional("region", "Anywhere if left out", "anywhere"), NIGHTS, BUDGET],
        template: "Where can I fly from {from_airport} in {when}, for {nights} nights? The region is {region}, and my \
            budget is {budget}. Use one find_destinations call. Rank the live fares with their dates and links, then \
            list the estimates apart, and tell me how many candidates were priced.",
    },
    Prompt {
        name: "where_to_meet",
        title: "Where should we meet?",
        description: "The destination that costs a group from several cities the least in all.",
        arguments: &[FROM, required("others", "The other travellers' cities"), WHEN, NIGHTS],
        template: "I am in {from_airport}, and the others are in {others}. Where is it cheapest for us all to meet in \
            {when}, for {nights} nights? Use one find_destinations call with meet_from, and show each place's total \
            with everyone's own fare, landing time and link.",
    },
    Prompt {
        name: "plan_tour",
        title: "Plan a tour",
        description: "The cheapest dates and order for a trip with several stops.",
        arguments: &[FROM, required("stops", "The cities, each with its nights"), WHEN],
        template: "Plan a tour from {from_airport} and back, starting in {when}, with these stops: {stops}. Use one \
            search_multi_city call, with any_order unless the order matters. Show the cheapest tour as a timeline with \
            each ticket's link, and remind me that the tickets are separate.",
    },
    Prompt {
        name: "is_this_fare_good",
        title: "Is this fare good?",
        description: "Whether to book now or wait, judged on Google's usual range.",
        arguments: &[
            FROM,
            TO,
            required("departure_date", "The day of the flight"),
            optional("quoted_price", "A price already seen", "none"),
        ],
        template: "Is now a good time to book {from_airport} to {to_airport} on {departure_date}? The price I was \
            quoted: {quoted_price}. Search that day, set the fares and my quote against Google's usual range, and \
            advise me to book or wait. If there is no range, tell me so and do not guess.",
    },
];

static HOTELS: [Prompt; 3] = [
    Prompt {
        name: "hotel_price_two_dates",
        title: "One hotel, two dates",
        description: "What one hotel costs for two different stays.",
        arguments: &[
            HOTEL,
            required("first_stay", "Check-in and checkout dates"),
            required("second_stay", "Check-in and checkout dates"),
        ],
        template: "Is {hotel_name} cheaper for {first_stay} or for {second_stay}? Price both with find_hotel_by_name, \
            check that matched_name is the same hotel each time, and compare the totals, nightly prices and rooms.",
    },
    Prompt {
        name: "find_hotel",
        title: "Price one hotel",
        description: "The live price of a named hotel.",
        arguments: &[HOTEL, CHECKIN, CHECKOUT, ADULTS],
        template: "What does {hotel_name} cost from {checkin_date} to {checkout_date} for {adults} adults? Use \
            find_hotel_by_name, give me the total, the room and the link, and warn me if matched_name looks like \
            another hotel.",
    },
    Prompt {
        name: "hotel_rate_by_country",
        title: "Hotel price by country",
        description: "Whether a hotel's price depends on the country that it is seen from.",
        arguments: &[
            HOTEL,
            CHECKIN,
            CHECKOUT,
            optional("countries", "Two-letter codes; DE and JP if left out", "DE, JP"),
        ],
        template: "Does {hotel_name}, from {checkin_date} to {checkout_date}, cost less when seen from one of these \
            countries: {countries}? Prices vary between identical searches, so call find_hotel_by_name two or three \
            times for each with price_as_seen_from, in one currency, and count only a gap larger than that noise.",
    },
];

static TRIPS: [Prompt; 1] = [Prompt {
    name: "plan_whole_trip",
    title: "Plan flight and hotel",
    description: "The cheapest whole trips, flight and hotel together.",
    arguments: &[FROM, DESTINATIONS, WHEN, NIGHTS, ADULTS, BUDGET],
    template: "Plan a trip for {adults} adults from {from_airport} to one of these: {destinations}. It is in {when}, \
        for {nights} nights, and the budget is {budget}. Use one search_trips call, and show the best three with \
        the flight, the hotel, the total and both links.",
}];
