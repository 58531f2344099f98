const DAY_MS = 86_400_000;
const startedAt = Date.now();

/**
 * A UTC date, as `YYYY-MM-DD`.
 * @param {number} days
 */
export const daysFromToday = (days) => new Date(startedAt + days * DAY_MS).toISOString().slice(0, 10);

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
