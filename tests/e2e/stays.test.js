import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { assertProgress, checkedCall } from "./support/checks.js";
import { clients } from "./support/clients.js";
import { daysFromToday } from "./support/questions.js";
import { startServer } from "./support/server.js";
import { startSimulator } from "./support/simulator.js";

const PRO_KEY = "a-key-with-the-paid-plans-minute-limits";
const ROOMY_KEY = "a-key-with-no-minute-limit-at-all";
const BOOKING_PER_MINUTE = 25;

/** A day of the 31-day month that these questions are about. */
const day = (number) => daysFromToday(40 + number);
const oneStay = { checkin_date: day(1), checkout_date: day(4) };
const stays = (days) => ({ checkin_date_from: day(1), checkin_date_to: day(days), nights: 3 });
const departures = (days) => ({ departure_date_from: day(1), departure_date_to: day(days), nights: 4 });
const month = { from_airport: "Berlin", to_airport: "Lisbon or Porto", ...departures(31), adults: 2 };

/** Whoever lands before 06:00 needs a room for the night before. */
function firstNight(arrival) {
  const sixHoursEarlier = new Date(Date.parse(`${arrival}Z`) - 6 * 3_600_000);
  return sixHoursEarlier.toISOString().slice(0, 10);
}

const column = (rows, key) => rows.map((row) => row[key]);
const assertRising = (numbers) => assert.deepEqual(numbers, numbers.toSorted((a, b) => a - b));

for (const [version, connect] of Object.entries(clients)) {
  /** A client on a server and a simulator of its own, so that no test spends another's minute. */
  async function open(t, simulated = {}, key = ROOMY_KEY) {
    const simulator = await startSimulator(simulated);
    t.after(simulator.stop);
    const server = await startServer(simulator, { MCP_HOTEL_COMPARE: "on", MCP_AIRBNB: "on" });
    t.after(server.stop);
    async function withKey(key) {
      const client = await connect(server.url, key);
      t.after(client.close);
      return (name, args, options) => checkedCall(client, simulator, { name, arguments: args }, options);
    }
    return { simulator, call: await withKey(key), withKey };
  }

  describe(`stays and trips through the ${version} client`, () => {
    test("a month in Rome is 25 spread stays at once, and continue_with is the other 6", async (t) => {
      const simulated = { SIMULATOR_PRO_KEY: PRO_KEY, SIMULATOR_LATENCY: "1500" };
      const { simulator, call, withKey } = await open(t, simulated, PRO_KEY);
      const question = { destination: "Rome", ...stays(31) };
      const { reply, updates } = await call("search_hotels", question, { withProgress: true });

      const { forwarded, refused, peak_in_flight: together } = await simulator.counts();
      assert.deepEqual([reply.search_status, forwarded, refused], ["ok", BOOKING_PER_MINUTE, 0]);
      assert.ok(together >= BOOKING_PER_MINUTE - 3, "all go together, once the first three have shown the plan");
      assert.ok(Buffer.byteLength(JSON.stringify(reply)) < 48_000);
      assertProgress(updates);
      const left = column(reply.stays.filter(({ reason }) => reason === "not_searched"), "checkin_date");
      assert.deepEqual(left, [3, 8, 13, 18, 23, 28].map(day));
      assert.equal(reply.cheapest_overall.total, reply.results[0].price);

      // Another key has a minute of its own, which saves waiting for this one's.
      const rest = await (await withKey(ROOMY_KEY))("search_hotels", reply.search_coverage.continue_with);
      assert.deepEqual([rest.reply.search_status, rest.billed], ["ok", 6]);
      assert.deepEqual(column(rest.reply.stays, "checkin_date"), left);
    });

    test("no rooms, no price, a failed search and an unsearched stay are four answers", async (t) => {
      const { call } = await open(t, {
        SIMULATOR_SOLD_OUT: `Rome@${day(2)}`,
        SIMULATOR_UNPRICED: `Rome@${day(4)}`,
        SIMULATOR_FAILING: `Rome@${day(5)}`,
      });
      const { reply, isError } = await call("search_hotels", { destination: "Rome", ...stays(5), max_searches: 4 });

      const reasons = ["ok", "no_availability", "not_searched", "no_price", "search_failed"];
      assert.deepEqual(column(reply.stays, "reason"), reasons);
      assert.deepEqual([reply.search_status, isError], ["partial", false]);

      for (const [number, reason] of [[1, "ok"], [2, "no_availability"], [4, "no_price"], [5, "search_failed"]]) {
        const single = await call("search_hotels", { destination: "Rome", checkin_date: day(number), nights: 3 });
        assert.deepEqual([single.reply.reason, single.isError], [reason, reason === "search_failed"]);
      }
    });

    test("a hotel that is sold out and one that is not found are two answers", async (t) => {
      const { call } = await open(t, { SIMULATOR_SOLD_OUT: "Hotel Full", SIMULATOR_UNLISTED: "Hotel Nowhere" });
      const hotels = { "Hotel Open": "available", "Hotel Full": "sold_out", "Hotel Nowhere": "not_found" };

      for (const [name, availability] of Object.entries(hotels)) {
        const { reply } = await call("find_hotel_by_name", { hotel_name: name, ...oneStay });
        assert.equal(reply.availability, availability);
        assert.equal(reply.matched_name, availability === "not_found" ? null : name);
        const range = await call("find_hotel_by_name", { hotel_name: name, ...stays(2) });
        assert.deepEqual(column(range.reply.stays, "availability"), [availability, availability]);
      }
    });

    test("Berlin to Lisbon or Porto totals flight plus hotel, in at most 25 requests", async (t) => {
      const { call } = await open(t, { SIMULATOR_PRO_KEY: PRO_KEY }, PRO_KEY);
      const { reply, billed, updates } = await call("search_trips", month, { withProgress: true });

      assert.equal(reply.search_status, "ok");
      assert.ok(billed <= 25, `${billed} requests`);
      assert.deepEqual(new Set(column(reply.results, "city")), new Set(["Lisbon, Portugal", "Porto, Portugal"]));
      for (const { total_price_as_number: total, flight, hotel } of reply.results) {
        assert.equal(total, flight.total_price_as_number + hotel.price);
      }
      assertRising(column(reply.results, "total_price_as_number"));
      assertProgress(updates);
    });

    test("an overnight flight checks in on the day it lands, or the day before if it lands before 06:00", async (t) => {
      const { call } = await open(t);
      // No flight on this route lands on the day it left.
      const { reply } = await call("search_trips", { from_airport: "JFK", to_airport: "SIN", ...departures(3) });

      assert.equal(reply.search_status, "ok");
      for (const { checkin_date: checkin, flight, hotel } of reply.results) {
        assert.ok(checkin > flight.departure_date, JSON.stringify(flight));
        assert.equal(checkin, firstNight(flight.arrives_at));
        assert.equal(new URL(hotel.link).searchParams.get("checkin"), checkin);
      }
    });

    test("a failed hotel search does not lose the flight", async (t) => {
      const { call } = await open(t, { SIMULATOR_FAILING: "Porto" });
      const { reply, isError } = await call("search_trips", month);

      assert.deepEqual([reply.search_status, isError], ["partial", false]);
      assert.equal(reply.results[0].city, "Lisbon, Portugal");
      const last = reply.results.at(-1);
      assert.deepEqual([last.total_price_as_number, last.hotel, last.hotel_reason], [null, null, "search_failed"]);
      assert.ok(last.flight.total_price_as_number > 0);
    });

    test("Airbnb's homes rank by the stay's total, and are compared with Booking's hotels", async (t) => {
      const { call } = await open(t);
      const homes = await call("search_airbnb", { destination: "Rome", ...oneStay });
      const totals = column(homes.reply.results, "price_total");
      assert.ok(totals.length > 1 && totals[0] > 0, `totals: ${totals}`);
      assertRising(totals);

      const { reply, billed } = await call("compare_hotel_rates", { destination: "Rome", ...oneStay });
      assert.deepEqual([reply.search_status, billed], ["ok", 2]);
      assert.deepEqual(column(reply.providers, "provider"), ["booking", "airbnb"]);
      assert.deepEqual(column(reply.providers, "rating_scale"), [10, 5]);
      assert.equal(reply.providers[1].cheapest_total, totals[0]);
    });

    test("past dates, a checkout before check-in and an unknown filter cost nothing and give the fix", async (t) => {
      const { simulator, call } = await open(t);
      const past = daysFromToday(-10);
      const rome = { destination: "Rome", ...oneStay };
      const badDates = (name, good) => [
        [name, { ...good, checkin_date: past }, ["checkin_date", past, "Today is"]],
        [name, { ...good, checkout_date: day(0) }, ["checkout_date", day(0), "later"]],
      ];
      const mistakes = [
        ...["search_hotels", "compare_hotel_rates", "search_airbnb"].flatMap((name) => badDates(name, rome)),
        ...badDates("find_hotel_by_name", { hotel_name: "Hotel Open", ...oneStay }),
        ["search_hotels", { ...rome, filters: ["pool"] }, ["filters", "swimming_pool"]],
        ["compare_hotel_rates", { ...rome, filters: ["pool"] }, ["filters", "swimming_pool"]],
        ["search_trips", { ...month, hotel_filters: ["pool"] }, ["hotel_filters", "swimming_pool"]],
        ["search_trips", { ...month, departure_date_from: past, departure_date_to: past }, [past, "Today is"]],
      ];

      for (const [name, args, phrases] of mistakes) {
        const { reply, isError } = await call(name, args);
        assert.equal(isError, true, `${name} ${JSON.stringify(args)}`);
        for (const phrase of phrases) assert.ok(reply.message.includes(phrase), `${name}: ${reply.message}`);
      }
      assert.equal((await simulator.counts()).received, 0);
    });
  });
}
