// What each kind of reply is drawn as.

import { tripCard } from "./cards.js";
import { cardList } from "./elements.js";
import { flightColumns } from "./flights.js";
import { datesOf, header, partyOf, routeHeading, stayHeading } from "./headings.js";
import { comparisonColumns, stayList, staysColumns } from "./stays.js";

/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./replies.d.ts" */

/** @type {(reply: Reply) => { heading?: HTMLElement, columns: Child[] }} */
export function layoutOf(reply) {
  switch (reply.kind) {
    case "flights":
      return { heading: routeHeading(reply.query), columns: flightColumns(reply) };
    case "trips": {
      const trips = cardList("Trips, lowest total first", reply.results.map(tripCard));
      return { heading: routeHeading(reply.query), columns: [trips] };
    }
    case "stay":
      return { heading: stayHeading(reply), columns: [stayList(reply.results, reply.query.currency)] };
    case "stays":
      return { heading: stayHeading(reply), columns: staysColumns(reply) };
    case "comparison": {
      const heading = header(reply.destination, datesOf(reply), partyOf(reply.adults, reply.children));
      return { heading, columns: comparisonColumns(reply) };
    }
    default:
      return { columns: [] };
  }
}
