// Flights, stays and trips as cards.

import { bookingUrl, openLink } from "./bridge.js";
import { button, counted, day, dotted, el, money } from "./elements.js";

/** @import { Child, Json } from "./elements.js" */

/** @type {(link: unknown, label: string, subject: string) => Child} */
function bookButton(link, label, subject) {
  const url = bookingUrl(link);
  return url && Object.assign(button("button.book", label, () => openLink(url)), { ariaLabel: `${label}: ${subject}` });
}

/** @type {(details: Child[], price: string, below: Child[], wide?: Child) => HTMLElement} */
const card = (details, price, below, wide) => el("li.card", el("div.stack", details), el("div.buy", el("span.price", price), below), wide);

/** @param {Json} flight */
const fareOf = (flight) => flight.total_price_as_number ?? flight.price_as_number;

/** @param {unknown} label "Rome (FCO)" */
const codeIn = (label) => /\(([A-Z]{3})\)/.exec(String(label))?.[1] ?? String(label ?? "");

/** @type {(flight: Json, leg: "" | "departure" | "return") => HTMLElement} */
function legLine(flight, leg) {
  const field = (/** @type {string} */ name) => flight[leg ? `${leg}_flight_${name}` : name];
  const back = leg === "return";
  const [leaves, lands] = ["departs_at", "arrives_at"].map((key) => flight[back ? `return_${key}` : key]);
  const daysLater = leaves && lands ? Math.round((Date.parse(lands.slice(0, 10)) - Date.parse(leaves.slice(0, 10))) / 864e5) : 0;
  const clock = (/** @type {string | undefined} */ iso, /** @type {string} */ event) => iso?.slice(11, 16) ?? field(`${event}_description`) ?? "?";
  const times = `${clock(leaves, "departure")} – ${clock(lands, "arrival")}${daysLater ? ` (${daysLater > 0 ? "+" : ""}${daysLater})` : ""}`;
  const via = (flight[leg ? `${leg}_stops_info` : "stops_info"] ?? []).map((/** @type {Json} */ stop) => stop?.stop_airport).join(", ");
  const stops = field("stops") === 0 ? "nonstop" : typeof field("stops") === "number" && `${counted(field("stops"), "stop")}${via && ` (${via})`}`;
  const ends = [flight.from_airport, flight.to_airport].map(codeIn);
  return el(
    "div",
    el("p", el("strong", day(back ? flight.return_date : flight.departure_date)), ` ${times}`),
    el("p.small", dotted((back ? ends.reverse() : ends).join(" → "), field("duration"), stops, field("airline"))),
  );
}

/** @param {Json} flight */
const legsOf = (flight) => (flight.return_date ? [legLine(flight, "departure"), legLine(flight, "return")] : [legLine(flight, "")]);

/** Worked out from the band, since a verbose row's own verdict is about its search and not its fare. */
function verdictOf(/** @type {Json} */ flight) {
  const [price, low, high] = [fareOf(flight), flight.price_insights_low, flight.price_insights_high];
  if (![price, low, high].every((figure) => typeof figure === "number" && figure > 0)) return null;
  const share = 0.25 + (0.5 * (price - low)) / Math.max(high - low, 1);
  return { word: price < low ? "low" : price > high ? "high" : "typical", low, high, at: Math.min(0.97, Math.max(0.03, share)) };
}

/** @type {(flight: Json, currency: string) => Child} */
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

/** @type {(flight: Json, currency: string, highlights: Json, showsBand: boolean) => HTMLElement} */
export function flightCard(flight, currency, highlights, showsBand) {
  const names = { cheapest: "Cheapest found", fastest: "Fastest", cheapest_nonstop: "Cheapest nonstop" };
  const tags = Object.entries(names).filter(([key]) => flight.buy_link && highlights[key]?.buy_link === flight.buy_link).map(([, name]) => el("span.tag", name));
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
export function cheapestCard(/** @type {Json} */ flight, /** @type {string} */ currency) {
  const [stops, seconds] = [flight.total_stops ?? flight.stops, flight.total_duration_seconds ?? flight.duration_seconds];
  const dates = [flight.departure_date, flight.return_date].filter(Boolean).map((date) => day(date)).join(" to ");
  const route = [flight.from_airport, flight.to_airport].map(codeIn).join(" → ");
  const details = dotted(route, seconds && `${Math.round(seconds / 3600)} hr of travel`, stops === 0 ? "nonstop" : stops && counted(stops, "stop"));
  const price = money(fareOf(flight), currency);
  const lines = [el("div.row", el("span.tag", "Cheapest found")), el("div", el("p", el("strong", dates)), el("p.small", details))];
  return el("ol", card(lines, price, [bookButton(flight.buy_link, "Book", `${price}, ${dates}`)]));
}

/** @param {Json} stay */
function stayLines(stay) {
  const score = stay.rating ?? stay.review_score;
  const rating = score && `${score}/${stay.rating_scale ?? 10}${stay.review_count ? ` (${counted(stay.review_count, "review")})` : ""}`;
  const source = { booking: "Booking.com", airbnb: "Airbnb" }[String(stay.provider)];
  return el("div", el("h3", stay.name), el("p.small", dotted(source, rating, stay.room_type)));
}

/** @type {(stay: Json, currency: string) => HTMLElement} */
export function stayCard(stay, asked) {
  const currency = stay.currency ?? asked;
  const nightly = stay.price && stay.nights && el("span.small", `${money(Math.round(stay.price / stay.nights), currency)} a night`);
  const shifted = stay.dates_shifted && el("div.row", el("span.tag.warning", `Other dates: ${counted(stay.nights, "night")}`));
  const price = stay.available === false ? "Sold out" : money(stay.price, currency);
  return card([stayLines(stay), shifted], price, [nightly, bookButton(stay.link, "Book", stay.name)]);
}

/** @param {Json} trip */
export function tripCard({ flight, hotel, currency, city, total_price_as_number: total, ...stay }) {
  const dates = `${day(stay.checkin_date)} to ${day(stay.checkout_date)}`;
  const unpriced = ["search_failed", "not_searched"].includes(stay.hotel_reason) ? "The hotel's price is unknown." : "No priced room was found.";
  const parts = dotted(`Flight ${money(fareOf(flight), currency)}`, hotel && `hotel ${money(hotel.price, currency)}`);
  const details = el(
    "div.wide.stack",
    legsOf(flight),
    hotel ? stayLines(hotel) : el("p.note.warning", unpriced),
    el("div.row", bookButton(flight.buy_link, "Book flight", `${city}, ${dates}`), hotel && bookButton(hotel.link, "Book hotel", hotel.name), el("span.small", parts)),
  );
  return card([el("div", el("h3", city), el("p.small", `${counted(stay.hotel_nights, "night")}, ${dates}`))], typeof total === "number" ? money(total, currency) : "No total", [], details);
}

/** One source of a comparison. */
export function sourceCard(/** @type {Json} */ source) {
  const name = source.provider === "airbnb" ? "Airbnb" : "Booking.com";
  const median = source.count && `median ${money(source.median_total, source.currency)} of ${source.count}`;
  const state = source.subscribe_url ? `Not searched: ${String(source.reason).replaceAll("_", " ")}` : source.count === null ? "The search failed" : median || "Nothing priced";
  const taxes = source.count > 0 && (source.taxes_included ? "taxes included" : "taxes unknown");
  const lowest = source.count > 0 ? money(source.cheapest_total, source.currency) : "–";
  return card([el("div", el("h3", name), el("p.small", dotted(state, taxes)))], lowest, [source.count > 0 && el("span.small", "lowest")]);
}
