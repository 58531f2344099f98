// The question, as it was asked.

import { counted, day, dotted, el } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { FlightsAsked, Nights, PlaceAsked, StayBody, StaysBody, TripsAsked } from "./replies.d.ts" */

/** @type {(title: string, ...details: Child[]) => HTMLElement} */
export const header = (title, ...details) => el("header", el("h1", title), el("p.muted", dotted(...details)));

/** @param {Partial<Nights>} stay */
export const datesOf = ({ checkin_date: checkin, checkout_date: checkout }) => checkin && checkout && `${day(checkin)} to ${day(checkout)}`;

/** @type {(adults: number, minors: number) => string} */
export function partyOf(adults, minors) {
  const children = minors === 1 ? "1 child" : `${minors} children`;
  return dotted(counted(adults, "adult"), minors > 0 && children);
}

/** @param {PlaceAsked[]} places */
function placeNames(places) {
  if (places.length > 3) return `${places.length} places`;
  return places.map(({ name, code }) => (!name || /airport/i.test(name) ? code : name.split(",")[0])).join(", ");
}

/** @param {FlightsAsked | TripsAsked} query */
export function routeHeading({ from, to, party, cabin, prices }) {
  const minors = party.children + party.infants_on_lap + party.infants_in_seat;
  const title = `${placeNames(from)} → ${to ? placeNames(to) : "anywhere"}`;
  return header(title, partyOf(party.adults, minors), cabin.replace("_", " "), prices);
}

/** @param {StayBody | StaysBody} reply */
export function stayHeading({ query, matched_name: matched }) {
  const asked = "hotel_name" in query ? query.hotel_name : query.destination;
  return header(matched ?? asked, datesOf(query), partyOf(query.party.adults, query.party.children), query.prices);
}
