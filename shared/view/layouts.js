// What each kind of reply is drawn as.

import { boardLayout } from "./board.js";
import { destinationColumns } from "./destinations.js";
import { flightMarket } from "./flights.js";
import { datesOf, destinationHeading, header, partyOf, routeHeading, stayHeading, tourHeading, tripHeading } from "./headings.js";
import { stayMarket } from "./stay-range.js";
import { comparisonColumns, stayColumns } from "./stays.js";
import { tourColumns } from "./tours.js";
import { tripMarket } from "./trips.js";
import { watchColumns, watchHeading } from "./watches.js";

/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./replies.d.ts" */

/**
 * `takeRest` draws a continued search into the same columns.
 * @type {(reply: Reply) => { heading?: HTMLElement, columns: Child[], takeRest?: (rest: Reply) => void }}
 */
export function layoutOf(reply) {
  switch (reply.kind) {
    case "flights":
      return { heading: routeHeading(reply.query), ...boardLayout(reply, flightMarket) };
    case "destinations":
      return { heading: destinationHeading(reply.query), columns: destinationColumns(reply) };
    case "tours":
      return { heading: tourHeading(reply.query), columns: tourColumns(reply) };
    case "watches":
      return { heading: watchHeading(reply), columns: watchColumns(reply) };
    case "trips":
      return { heading: tripHeading(reply.query), ...boardLayout(reply, tripMarket) };
    case "stay":
      return { heading: stayHeading(reply), columns: stayColumns(reply) };
    case "stays":
      return { heading: stayHeading(reply), ...boardLayout(reply, stayMarket) };
    case "comparison": {
      const heading = header(reply.destination, datesOf(reply), partyOf(reply));
      return { heading, columns: comparisonColumns(reply) };
    }
    default:
      return { columns: [] };
  }
}
