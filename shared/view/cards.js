// Flights, stays and trips as cards.

import { bookingUrl, openLink } from "./bridge.js";
import { button, counted, day, dotted, el, money } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { FareRow, FareSummary, Highlights, PropertyRow, Provider } from "./replies.d.ts" */
/** @import { OneWay, RoundTrip, SkippedProvider, Stop, TripRow } from "./replies.d.ts" */

/**
 * One direction of a fare. A `verbose` row is the upstream's own, so it has only the times in words.
 * @typedef {object} Leg
 * @property {string[]} ends
 * @property {string} [date]
 * @property {string} [leaves]
 * @property {string} [lands]
 * @property {number} [daysLater]
 * @property {string} [duration]
 * @property {number} [stops]
 * @property {Stop[]} [layovers]
 * @property {string} [airline]
 * @property {string[]} [numbers]
 */

/** @type {[keyof Highlights, string][]} */
const HIGHLIGHT_TAGS = [
  ["cheapest", "Cheapest found"],
  ["fastest", "Fastest"],
  ["cheapest_nonstop", "Cheapest nonstop"],
];

/** @type {(link: unknown, label: string, subject: string) => Child} */
function bookButton(link, label, subject) {
  const url = bookingUrl(link);
  return url && Object.assign(button("button.book", label, () => openLink(url)), { ariaLabel: `${label}: ${subject}` });
}

/** @type {(details: Child[], price: string, below: Child[], wide?: Child) => HTMLElement} */
const card = (details, price, below, wide) => el("li.card", el("div.stack", details), el("div.buy", el("span.price", price), below), wide);

/** @param {{ total_price_as_number?: number | null, price_as_number?: number | null }} flight */
const fareOf = (flight) => flight.total_price_as_number ?? flight.price_as_number;

/** @param {unknown} label "Rome (FCO)" */
const codeIn = (label) => /\(([A-Z]{3})\)/.exec(String(label))?.[1] ?? String(label ?? "");

/** @param {FareRow | FareSummary} flight */
const endsOf = (flight) => [flight.from_airport, flight.to_airport].map(codeIn);

/** @param {string | undefined} time "2027-05-05T18:55" */
const clockIn = (time) => time?.slice(11, 16);

/**
 * @param {FareRow} flight
 * @returns {flight is FareRow & RoundTrip}
 */
const isRoundTrip = (flight) => Boolean(flight.return_date);

/** @type {(flight: FareRow & OneWay) => Leg} */
const onlyLeg = (flight) => ({
  ends: endsOf(flight),
  date: flight.departure_date,
  leaves: clockIn(flight.departs_at) ?? flight.departure_description,
  lands: clockIn(flight.arrives_at) ?? flight.arrival_description,
  daysLater: flight.days_later,
  duration: flight.duration,
  stops: flight.stops,
  layovers: flight.stops_info,
  airline: flight.airline,
  numbers: flight.flight_numbers,
});

/** @type {(flight: FareRow & RoundTrip) => Leg} */
const outboundLeg = (flight) => ({
  ends: endsOf(flight),
  date: flight.departure_date,
  leaves: clockIn(flight.departs_at) ?? flight.departure_flight_departure_description,
  lands: clockIn(flight.arrives_at) ?? flight.departure_flight_arrival_description,
  daysLater: flight.days_later,
  duration: flight.departure_flight_duration,
  stops: flight.departure_flight_stops,
  layovers: flight.departure_stops_info,
  airline: flight.departure_flight_airline,
  numbers: flight.flight_numbers,
});

/** @type {(flight: FareRow & RoundTrip) => Leg} */
const returnLeg = (flight) => ({
  ends: endsOf(flight).reverse(),
  date: flight.return_date,
  leaves: clockIn(flight.return_departs_at) ?? flight.return_flight_departure_description,
  lands: clockIn(flight.return_arrives_at) ?? flight.return_flight_arrival_description,
  daysLater: flight.return_days_later,
  duration: flight.return_flight_duration,
  stops: flight.return_flight_stops,
  layovers: flight.return_stops_info,
  airline: flight.return_flight_airline,
  numbers: flight.return_flight_numbers,
});

/** @param {Leg} leg */
function stopsOn({ stops, layovers }) {
  if (typeof stops !== "number") return null;
  if (stops === 0) return "nonstop";
  const via = layovers?.map((stop) => stop?.stop_airport).join(", ");
  return via ? `${counted(stops, "stop")} (${via})` : counted(stops, "stop");
}

/** @param {Leg} leg */
function legLine(leg) {
  const { date = "", leaves, lands, daysLater } = leg;
  const dayChange = daysLater && ` (${daysLater > 0 ? "+" : ""}${daysLater})`;
  const when = el("p", el("strong", day(date)), ` ${leaves ?? "?"} – ${lands ?? "?"}`, dayChange);
  const details = dotted(leg.ends.join(" → "), leg.duration, stopsOn(leg), leg.airline, leg.numbers?.join(", "));
  return el("div", when, el("p.small", details));
}

/** @param {FareRow} flight */
function legsOf(flight) {
  const legs = isRoundTrip(flight) ? [outboundLeg(flight), returnLeg(flight)] : [onlyLeg(flight)];
  return legs.map(legLine);
}

/** Worked out from the band, since a verbose row's own verdict is about its search and not its fare. */
function verdictOf(/** @type {FareRow} */ flight) {
  const price = Number(fareOf(flight));
  const low = Number(flight.price_insights_low);
  const high = Number(flight.price_insights_high);
  if (![price, low, high].every((figure) => figure > 0)) return null;
  const share = 0.25 + (0.5 * (price - low)) / Math.max(high - low, 1);
  return { word: price < low ? "low" : price > high ? "high" : "typical", low, high, at: Math.min(0.97, Math.max(0.03, share)) };
}

/** @type {(flight: FareRow, currency: string) => Child} */
function band(flight, currency) {
  const verdict = verdictOf(flight);
  if (!verdict) return null;
  const marker = el("span.marker", "▼");
  marker.style.left = `${verdict.at * 100}%`;
  const track = el("div.track", el("span.heat-0", "low"), el("span.heat-2", "typical"), el("span.heat-4", "high"), marker);
  track.ariaHidden = "true";
  const usual = `${money(verdict.low, currency)} to ${money(verdict.high, currency)}`;
  return el("div.wide", track, el("p.small", `This fare is ${verdict.word}. Google's usual range for the trip is ${usual}.`));
}

/** @type {(flight: FareRow, row: number, currency: string, highlights: Highlights) => HTMLElement} */
export function flightCard(flight, row, currency, highlights) {
  const showsBand = row === 0;
  const earned = HIGHLIGHT_TAGS.filter(([key]) => highlights[key]?.row === row);
  const tags = earned.map(([, name]) => el("span.tag", name));
  if (flight.airport_change) tags.push(el("span.tag.warning", "Changes airport"));
  const [price, verdict] = [money(fareOf(flight), currency), verdictOf(flight)];
  const below = [
    flight.price_per_person && el("span.small", `${money(flight.price_per_person, currency)} each`),
    !showsBand && verdict && el("span.small", `${verdict.word} fare`),
    bookButton(flight.buy_link, "Book", `${price}, ${day(flight.departure_date)}`),
  ];
  return card([tags.length > 0 && el("div.row", tags), ...legsOf(flight)], price, below, showsBand && band(flight, currency));
}

/** The calendar stars the cheapest fare, so it needs a card even where better ones rank above it. */
export function cheapestCard(/** @type {FareSummary | (FareRow & Partial<OneWay & RoundTrip>)} */ flight, /** @type {string} */ currency) {
  const [stops, seconds] = [flight.total_stops ?? flight.stops, flight.total_duration_seconds ?? flight.duration_seconds];
  const dates = [flight.departure_date, flight.return_date].flatMap((date) => (date ? day(date) : [])).join(" to ");
  const route = endsOf(flight).join(" → ");
  const details = dotted(route, seconds && `${Math.round(seconds / 3600)} hr of travel`, stops === 0 ? "nonstop" : stops && counted(stops, "stop"));
  const price = money(fareOf(flight), currency);
  const lines = [el("div.row", el("span.tag", "Cheapest found")), el("div", el("p", el("strong", dates)), el("p.small", details))];
  return el("ol", card(lines, price, [bookButton(flight.buy_link, "Book", `${price}, ${dates}`)]));
}

/** @param {PropertyRow} stay */
function stayLines(stay) {
  const score = stay.rating ?? stay.review_score;
  const rating = score && `${score}/${stay.rating_scale ?? 10}${stay.review_count ? ` (${counted(stay.review_count, "review")})` : ""}`;
  const source = { booking: "Booking.com", airbnb: "Airbnb" }[String(stay.provider)];
  return el("div", el("h3", stay.name), el("p.small", dotted(source, rating, stay.room_type)));
}

/** @type {(stay: PropertyRow, currency: string) => HTMLElement} */
export function stayCard(stay, asked) {
  const currency = stay.currency ?? asked;
  const nightly = stay.price && stay.nights && el("span.small", `${money(Math.round(stay.price / stay.nights), currency)} a night`);
  const shifted = stay.dates_shifted && el("div.row", el("span.tag.warning", `Other dates: ${counted(stay.nights, "night")}`));
  const price = stay.available === false ? "Sold out" : money(stay.price, currency);
  return card([stayLines(stay), shifted], price, [nightly, bookButton(stay.link, "Book", stay.name ?? price)]);
}

/** @param {TripRow} trip */
export function tripCard({ flight, hotel, currency, city, total_price_as_number: total, ...stay }) {
  const dates = `${day(stay.checkin_date)} to ${day(stay.checkout_date)}`;
  const unpriced = ["search_failed", "not_searched"].includes(stay.hotel_reason) ? "The hotel's price is unknown." : "No priced room was found.";
  const parts = dotted(`Flight ${money(fareOf(flight), currency)}`, hotel && `hotel ${money(hotel.price, currency)}`);
  const details = el(
    "div.wide.stack",
    legsOf(flight),
    hotel ? stayLines(hotel) : el("p.note.warning", unpriced),
    el("div.row", bookButton(flight.buy_link, "Book flight", `${city}, ${dates}`), hotel && bookButton(hotel.link, "Book hotel", hotel.name ?? city), el("span.small", parts)),
  );
  return card([el("div", el("h3", city), el("p.small", `${counted(stay.hotel_nights, "night")}, ${dates}`))], typeof total === "number" ? money(total, currency) : "No total", [], details);
}

/** @type {(source: Provider | SkippedProvider, state: string) => HTMLElement} */
function sourceLines({ provider }, state) {
  const name = provider === "airbnb" ? "Airbnb" : "Booking.com";
  return el("div", el("h3", name), el("p.small", state));
}

/** One source of a comparison. */
export function sourceCard(/** @type {Provider} */ source) {
  if (source.count === null) return card([sourceLines(source, "The search failed")], "–", []);
  if (source.count === 0) return card([sourceLines(source, "Nothing priced")], "–", []);
  const median = `median ${money(source.median_total, source.currency)} of ${source.count}`;
  const taxes = source.taxes_included ? "taxes included" : "taxes unknown";
  const lowest = money(source.cheapest_total, source.currency);
  return card([sourceLines(source, dotted(median, taxes))], lowest, [el("span.small", "lowest")]);
}

/** @param {SkippedProvider} source */
export function skippedSourceCard(source) {
  const reason = source.reason.replaceAll("_", " ");
  return card([sourceLines(source, `Not searched: ${reason}`)], "–", []);
}
