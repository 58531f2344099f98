// Flights, stays and trips as cards.

import { bookingUrl, openLink } from "./bridge.js";
import { button, counted, day, dotted, el, money } from "./elements.js";
import { endsOf, legDates, legsOf, legStops } from "./legs.js";
import { fareOf } from "./reply-cells.js";
import { LISTING_NAMES } from "./sentences.js";

/** @import { Child } from "./elements.js" */
/** @import { FareRow, FareSummary, PropertyRow, Provider } from "./replies.d.ts" */
/** @import { SkippedProvider, TripRow } from "./replies.d.ts" */

/** @type {(link: unknown, label: string, subject: string) => Child} */
export function bookButton(link, label, subject) {
  const url = bookingUrl(link);
  return url && Object.assign(button("button.book", label, () => openLink(url)), { ariaLabel: `${label}: ${subject}` });
}

/** @type {(details: Child[], price: string, below: Child[], wide?: Child) => HTMLElement} */
export const card = (details, price, below, wide) => el("li.card", el("div.stack", details), el("div.buy", el("span.price", price), below), wide);

/**
 * A `verbose` row is the upstream's own, and lacks `airlines`. Its verdict is about its search and not its fare.
 * @param {FareRow} flight
 */
const verdictOf = (flight) => (flight.airlines ? flight.price_range_in_relation_to_other_periods : null);

/** @type {(flight: FareRow, currency: string) => Child} */
function band(flight, currency) {
  const { price_insights_low: low, price_insights_high: high } = flight;
  const price = fareOf(flight);
  if (!price || !low || !high) return null;
  // The usual range is the middle half of the track.
  const share = 0.25 + (0.5 * (price - low)) / Math.max(high - low, 1);
  const marker = el("span.marker", "▼");
  marker.style.left = `clamp(3%, ${share * 100}%, 97%)`;
  const track = el("div.track", el("span.heat-0", "low"), el("span.heat-2", "typical"), el("span.heat-4", "high"), marker);
  track.ariaHidden = "true";
  const verdict = verdictOf(flight);
  const usual = `Google's usual range for the trip is ${money(low, currency)} to ${money(high, currency)}.`;
  return el("div.wide", track, el("p.small", verdict && `This fare is ${verdict}. `, usual));
}

/** @type {(flight: FareRow, currency: string, marks: { tags: string[], showsBand: boolean }) => HTMLElement} */
export function flightCard(flight, currency, { tags, showsBand }) {
  const price = money(fareOf(flight), currency);
  const verdict = verdictOf(flight);
  const below = [
    flight.price_per_person && el("span.small", `${money(flight.price_per_person, currency)} each`),
    !showsBand && verdict && el("span.small", `${verdict} fare`),
    bookButton(flight.buy_link, "Book", `${price}, ${day(flight.departure_date)}`),
  ];
  return card([tags.length > 0 && el("div.row", tags.map((tag) => el("span.tag", tag))), ...legsOf(flight)], price, below, showsBand && band(flight, currency));
}

/**
 * A fare that the reply mentions, and has no row for.
 * @type {(flight: FareSummary, currency: string, tag: string) => HTMLElement}
 */
export function summaryCard(flight, currency, tag) {
  const stops = flight.total_stops ?? flight.stops;
  const seconds = flight.total_duration_seconds ?? flight.duration_seconds;
  const dates = legDates(flight);
  const route = endsOf(flight).join(" → ");
  const details = dotted(route, seconds && `${Math.round(seconds / 3600)} hr of travel`, legStops(stops));
  const price = money(fareOf(flight), currency);
  const lines = [el("div.row", el("span.tag", tag)), el("div", el("p", el("strong", dates)), el("p.small", details))];
  return card(lines, price, [bookButton(flight.buy_link, "Book", `${price}, ${dates}`)]);
}

/** A fare that is one part of a larger card, with its own price and button. */
export function cardTicket(/** @type {FareRow} */ flight, /** @type {string} */ title, /** @type {string} */ currency) {
  const price = money(fareOf(flight), currency);
  const book = bookButton(flight.buy_link, "Book", `${endsOf(flight).join(" to ")}, ${price}, ${day(flight.departure_date)}`);
  const top = el("div.row.card-ticket-top", el("p", `${title} · `, el("strong", price)), book);
  return el("div.stack.card-ticket", top, legsOf(flight));
}

/** @param {PropertyRow} stay */
function stayLines(stay) {
  const score = stay.rating ?? stay.review_score;
  const rating = score && `${score}/${stay.rating_scale ?? 10}${stay.review_count ? ` (${counted(stay.review_count, "review")})` : ""}`;
  const source = stay.provider && LISTING_NAMES[stay.provider];
  return el("div", el("h3", stay.name), el("p.small", dotted(source, rating, stay.room_type, stay.location !== stay.name && stay.location)));
}

/** @type {(stay: PropertyRow, currency: string, dates?: string) => HTMLElement} */
export function stayCard(stay, asked, dates) {
  if (stay.available === false) return card([stayLines(stay)], "Sold out", []);
  const currency = stay.currency ?? asked;
  const price = money(stay.price, currency);
  const shifted = stay.dates_shifted && el("div.row", el("span.tag.warning", `Other dates: ${counted(stay.nights, "night")}`));
  const allRooms = stay.estimated_price_for_all_rooms;
  const roomsNote = allRooms && el("p.small", `The price is for one room. All rooms: about ${money(allRooms, currency)}.`);
  const nightly = stay.price_per_night && el("span.small", `${money(stay.price_per_night, currency)} a night`);
  return card([dates && el("div.row", el("span.tag", dates)), stayLines(stay), shifted, roomsNote], price, [nightly, bookButton(stay.link, "Book", stay.name ?? price)]);
}

/** @param {TripRow} trip */
function cardTripTotal({ total_price_as_number: total, total_is_estimate: isEstimate, currency }) {
  if (typeof total !== "number") return "No total";
  return `${isEstimate ? "~" : ""}${money(total, currency)}`;
}

/** @param {TripRow} trip */
export function tripCard(trip) {
  const { flight, hotel, currency, city } = trip;
  const dates = `${day(trip.checkin_date)} to ${day(trip.checkout_date)}`;
  const title = el("div", el("h3", city), el("p.small", `${counted(trip.hotel_nights, "night")}, ${dates}`));

  const isUnknown = ["search_failed", "not_searched"].includes(trip.hotel_reason);
  const unpriced = isUnknown ? "The hotel's price is unknown." : "No priced room was found.";
  const room = hotel ? stayLines(hotel) : el("p.note.warning", unpriced);

  const hotelPrice = hotel && `hotel ${money(hotel.price, currency)}${trip.total_is_estimate ? " a room" : ""}`;
  const actions = el(
    "div.row",
    bookButton(flight.buy_link, "Book flight", `${city}, ${dates}`),
    hotel && bookButton(hotel.link, "Book hotel", hotel.name ?? city),
    el("span.small", dotted(`Flight ${money(fareOf(flight), currency)}`, hotelPrice)),
  );
  const estimate = trip.total_is_estimate && el("span.small", "estimate");
  return card([title], cardTripTotal(trip), [estimate], el("div.wide.stack", legsOf(flight), room, actions));
}

/** @type {(source: Provider | SkippedProvider, state: string) => HTMLElement} */
function sourceLines({ provider }, state) {
  return el("div", el("h3", LISTING_NAMES[provider]), el("p.small", state));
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
