// A question for each search tool. Its arguments are also the fields that the tool's form shows first.

/** @import { Json } from "./server.js" */
/** @typedef {{ label: string, arguments: Json }} Example */

const DAY_MS = 86_400_000;

/** @param {number} days */
const daysFromToday = (days) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);

const departures = { departure_date_from: daysFromToday(30), departure_date_to: daysFromToday(60) };
const stay = { checkin_date: daysFromToday(30), checkout_date: daysFromToday(33) };

/** @type {Record<string, Example | undefined>} by the tool's name */
export const EXAMPLES = {
  search_roundtrip_flights: {
    label: "5 to 7 nights in Rome or Athens",
    arguments: { from_airport: "Tel Aviv", to_airport: "Rome, Athens", ...departures, nights: [5, 6, 7] },
  },
  search_oneway_flights: {
    label: "The cheapest day from London to New York",
    arguments: { from_airport: "London", to_airport: "New York", ...departures },
  },
  find_destinations: {
    label: "Anywhere in Europe from Berlin",
    arguments: { from_airport: "Berlin", destinations: "Europe", ...departures, nights: [3] },
  },
  search_multi_city: {
    label: "Lisbon, then Barcelona, then home",
    arguments: {
      legs: [
        { from_airport: "Berlin", to_airport: "Lisbon", ...departures },
        { from_airport: "Lisbon", to_airport: "Barcelona", nights_before: [3, 4, 5] },
        { from_airport: "Barcelona", to_airport: "Berlin", nights_before: [3, 4, 5] },
      ],
    },
  },
  search_trips: {
    label: "Flights and a hotel in Lisbon, for two",
    arguments: { from_airport: "Berlin", to_airport: "Lisbon", ...departures, nights: [4], adults: 2 },
  },
  search_hotels: {
    label: "Three nights in a Rome hotel",
    arguments: { destination: "Rome", ...stay },
  },
  find_hotel_by_name: {
    label: "The price of one hotel",
    arguments: { hotel_name: "Hotel Artemide, Rome", ...stay },
  },
  compare_hotel_rates: {
    label: "Hotel or Airbnb in Lisbon",
    arguments: { destination: "Lisbon", ...stay },
  },
  search_airbnb: {
    label: "An Airbnb in Lisbon",
    arguments: { destination: "Lisbon", ...stay },
  },
};
