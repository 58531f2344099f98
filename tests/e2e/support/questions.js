const today = Temporal.Now.plainDateISO("UTC");

/**
 * A UTC date, as `YYYY-MM-DD`.
 * @param {number} days
 */
export const daysFromToday = (days) => today.add({ days }).toString();

/** Three dates to two places: six searches. */
export const oneWay = {
  name: "search_oneway_flights",
  arguments: {
    from_airport: "TLV",
    to_airport: ["FCO", "ATH"],
    departure_date_from: daysFromToday(40),
    departure_date_to: daysFromToday(42),
    sort_by: "price",
  },
};

/** Two dates at two lengths: four searches. */
export const roundTrip = {
  name: "search_roundtrip_flights",
  arguments: {
    from_airport: "JFK",
    to_airport: "LHR",
    departure_date_from: daysFromToday(60),
    departure_date_to: daysFromToday(61),
    nights: [5, 7],
    sort_by: "price",
  },
};
