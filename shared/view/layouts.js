// What each kind of reply is drawn as.

import { boardLayout } from "./board.js";
import { destinationColumns, mergedDestinations } from "./destinations.js";
import { el, redraw } from "./elements.js";
import { flightMarket } from "./flights.js";
import { datesOf, destinationHeading, header, partyOf, routeHeading, stayHeading, tourHeading, tripHeading } from "./headings.js";
import { stayMarket } from "./stay-range.js";
import { comparisonColumns, stayColumns } from "./stays.js";
import { mergedTours, tourColumns } from "./tours.js";
import { tripMarket } from "./trips.js";
import { watchColumns, watchHeading } from "./watches.js";

/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./replies.d.ts" */

/**
 * A ranked list with nothing to choose, which is drawn again when its search is continued.
 * @template Body
 * @param {Body} reply
 * @param {(reply: Body) => Child[]} draw
 * @param {(earlier: Body, rest: Body) => Body} merge
 */
function listLayout(reply, draw, merge) {
  const list = el("div.stack", draw(reply));
  let known = reply;
  function takeRest(/** @type {Reply} */ rest) {
    known = merge(known, /** @type {Body} */ (rest));
    redraw(list, draw(known));
  }
  return { columns: [list], takeRest };
}

/**
 * `takeRest` draws a continued search into the same columns.
 * @type {(reply: Reply) => { heading?: HTMLElement, columns: Child[], takeRest?: (rest: Reply) => void }}
 */
export function layoutOf(reply) {
  switch (reply.kind) {
    case "flights":
      return { heading: routeHeading(reply.query), ...boardLayout(reply, flightMarket) };
    case "destinations":
      return { heading: destinationHeading(reply.query), ...listLayout(reply, destinationColumns, mergedDestinations) };
    case "tours":
      return { heading: tourHeading(reply.query), ...listLayout(reply, tourColumns, mergedTours) };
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
