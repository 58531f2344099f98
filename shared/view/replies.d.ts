// Generated from the reply structs by scripts/generate. Do not edit.

/**
 * A question that needs more of the free allowance than is left.
 */
export type Reply = {
  /**
   * Absent where an argument, the key or the plan was at fault, and for one priced hotel stay.
   */
  search_status?: Status;
  /**
   * What was planned and is missing.
   */
  partial?: string;
  /**
   * What else to know, and what to do next.
   */
  message?: string;
  /**
   * The facts that `partial` and `message` are written from.
   */
  notices?: Notice[];
  /**
   * The arguments at fault. `message` has their values and the fixes.
   */
  invalid_arguments?: string[];
  /**
   * The key is missing, wrong or not subscribed; `reason` says which.
   */
  needs_api_key?: boolean;
  /**
   * With `needs_api_key`: no_api_key, disconnected_key, key_rejected, not_subscribed or server_key_refused.
   */
  reason?: string;
  /**
   * The key's plan has nothing left.
   */
  quota_exhausted?: boolean;
  /**
   * False where the free allowance is at fault, so that trying again does not help.
   */
  retry?: boolean;
  combos_requested?: number;
  requests_needed?: number;
  combos_allowed_now?: number;
  remaining_today?: number;
  /**
   * Where to subscribe, or to change plan.
   */
  signup_url?: string;
  /**
   * Where a person can store their key.
   */
  connect_url?: string;
  how_to_get_a_key?: HowToGetAKey;
  /**
   * When the key's per-minute limit has room again.
   */
  retry_after_seconds?: number;
  trial?: Trial;
  api_usage?: ApiUsage;
} & (
  | (FlightsBody & {
      kind: "flights";
    })
  | (DestinationsBody & {
      kind: "destinations";
    })
  | (ToursBody & {
      kind: "tours";
    })
  | (StayBody & {
      kind: "stay";
    })
  | (StaysBody & {
      kind: "stays";
    })
  | (ComparisonBody & {
      kind: "comparison";
    })
  | (TripsBody & {
      kind: "trips";
    })
  | (WatchesBody & {
      kind: "watches";
    })
  | (RefusalBody & {
      kind: "refusal";
    })
);
export type Status =
  /**
   * There are results, and every planned search was answered.
   */
  | "ok"
  /**
   * Nothing that was asked for exists.
   */
  | "empty"
  /**
   * A search failed or did not run, or there are no results and some may exist.
   */
  | "partial"
  /**
   * Every search failed, so nothing is known.
   */
  | "degraded"
  /**
   * The free allowance is used up.
   */
  | "trial_exhausted"
  /**
   * The question needs more of the free allowance than is left.
   */
  | "quota_exceeded";
/**
 * One warning or assumption. New kinds may be added.
 */
export type Notice =
  /**
   * An argument cannot be used. `problem` has its value and the fix.
   */
  | {
      kind: "invalid_argument";
      argument: string;
      problem: string;
    }
  /**
   * The call needs a key, or another key.
   */
  | {
      kind: "key_needed";
      listing: Listing;
      problem: KeyProblem;
    }
  /**
   * The plan refuses requests until it resets.
   */
  | {
      kind: "plan_spent";
      listing: Listing;
    }
  /**
   * Nothing was sent, because it would have been billed as overage.
   */
  | {
      kind: "plan_at_quota";
      listing: Listing;
    }
  /**
   * The plan is past its quota, so each request is billed as overage and a default call sends few.
   */
  | {
      kind: "in_overage";
      listing: Listing;
    }
  | {
      kind: "allowance_spent";
      listing: Listing;
      reason: AllowanceEnd;
      day_cap: number;
    }
  | {
      kind: "allowance_too_small";
      listing: Listing;
      needed: number;
      left: number;
      combinations: number;
      uses_calendars: boolean;
    }
  | {
      kind: "past_dates_left_out";
      today: string;
    }
  | {
      kind: "far_dates_left_out";
      last: string;
      days_ahead: number;
    }
  /**
   * Start dates on or after the fixed end of the trip.
   */
  | {
      kind: "late_dates_left_out";
      argument: string;
      end: string;
    }
  /**
   * No departure dates were given, so those just before the deadline were searched.
   */
  | {
      kind: "dates_implied";
      first: string;
      last: string;
    }
  /**
   * From the weekdays of leaving and returning.
   */
  | {
      kind: "nights_implied";
      nights: number[];
    }
  /**
   * The last day on which a flight can be back in time.
   */
  | {
      kind: "return_implied";
      return_date: string;
    }
  /**
   * Only one room was priced.
   */
  | {
      kind: "rooms_estimated";
      rooms: number;
      priced_room: Guests;
    }
  | {
      kind: "no_airport_nearby";
      km: number;
    }
  /**
   * A town or an area was searched as these airports and cities.
   */
  | {
      kind: "place_taken";
      name: string;
      codes: string[];
      /**
       * For a town: how far each is, in a straight line.
       */
      km?: number[];
    }
  /**
   * The code was searched as given.
   */
  | {
      kind: "unknown_airport";
      code: string;
    }
  | {
      kind: "same_city_routes_left_out";
    }
  /**
   * `passengers` could also have been head counts.
   */
  | {
      kind: "passengers_read_as_codes";
      passengers: number[];
      adults: number;
      minors: number;
    }
  | {
      kind: "searches_failed";
      failed: number;
      searched: number;
      /**
       * The first few.
       */
      searches: string[];
      reasons: string[];
      /**
       * False if the same searches would fail again.
       */
      retry_helps: boolean;
      /**
       * What the upstream says would help.
       */
      hint: string | null;
    }
  | {
      kind: "searches_not_run";
      searches: number;
      cause: Cause;
      budget: number;
    }
  /**
   * Combinations that could change the answer were left out.
   */
  | {
      kind: "truncated";
      unsearched: number;
      requested: number;
      cause: Cause;
      budget: number;
      can_continue: boolean;
    }
  /**
   * A better fare may lie beyond the end of the upstream's list, in every order that it offers.
   */
  | {
      kind: "unsettled";
      combinations: number;
    }
  | {
      kind: "rate_limited";
      retry_after_seconds: number;
    }
  /**
   * Only the rows are live fares.
   */
  | {
      kind: "others_are_estimates";
    }
  /**
   * A cheaper and slower fare may lie beyond the end of the upstream's list.
   */
  | {
      kind: "list_was_cut";
    }
  /**
   * No fare in this reply is below the one that an earlier call found.
   */
  | {
      kind: "nothing_cheaper";
      price_to_beat: Money;
    }
  /**
   * A city's airports that no live search took in. Unless they `could_be_cheaper`, its calendar ruled them out.
   */
  | {
      kind: "airports_not_asked";
      airports: string[];
      could_be_cheaper: boolean;
    }
  /**
   * An earlier call paid for these. `age_seconds` is the oldest one's.
   */
  | {
      kind: "calendars_reused";
      calendars: number;
      age_seconds: number;
    }
  | {
      kind: "no_flights";
    }
  /**
   * `removed` has how many fares each filter ruled out.
   */
  | {
      kind: "all_filtered_out";
      removed: {
        [k: string]: number;
      };
      lowest: Money;
      list_was_cut: boolean;
    }
  | {
      kind: "destination_filtered_out";
      destination: string;
      lowest: Money;
      filters: string[];
    }
  /**
   * Their dates, airports or currency contradict the request.
   */
  | {
      kind: "fares_dropped";
      rows: number;
    }
  | {
      kind: "calendars_failed";
      calendars: number;
      reason: string;
    }
  /**
   * The upstream answered these searches, but not in full.
   */
  | {
      kind: "rows_lost";
      searches: number;
    }
  /**
   * `by_route_table` where we chose them within an area.
   */
  | {
      kind: "candidates_priced";
      priced: number;
      /**
       * Of those, the ones that are known only to cost too much for a row.
       */
      only_a_floor: number;
      /**
       * Those with dates or lengths that could still change the rows.
       */
      in_part: number;
      candidates: number;
      by_route_table: boolean;
    }
  /**
   * Earlier calls priced only some of these destinations' dates or lengths, and went on to others.
   */
  | {
      kind: "earlier_searched_in_part";
      destinations: number;
    }
  /**
   * They were named, and nothing flies there on these dates, in time and with the upstream's filters.
   */
  | {
      kind: "no_flights_to";
      destinations: string[];
    }
  /**
   * `lowest` may be an estimate, or a fare that a filter removed.
   */
  | {
      kind: "no_destination_fits";
      lowest: Money;
    }
  | {
      kind: "estimates_ignore_filters";
    }
  /**
   * Candidates that were left out: as too cold, and for want of any temperature.
   */
  | {
      kind: "chosen_by_temperature";
      too_cold: number;
      unknown: number;
    }
  /**
   * A delay on one ticket is no excuse on the next, and travel between two airports is not priced.
   */
  | {
      kind: "separate_tickets";
    }
  /**
   * `return_ticket` is null where its search found none that fits, failed or did not run.
   */
  | {
      kind: "return_ticket";
      one_ways: Money;
      return_ticket: Money | null;
    }
  /**
   * Why no tour is whole. Legs count from 1.
   */
  | {
      kind: "leg_missing";
      leg: number;
      route: string;
      state: LegState;
    }
  /**
   * Every leg has fares, but none that were seen leave the stays and the time to connect.
   */
  | {
      kind: "tickets_do_not_connect";
    }
  /**
   * The first tour lands in one city and leaves from another.
   */
  | {
      kind: "gap_in_tour";
      lands_at: string;
      leaves_from: string;
    }
  | {
      kind: "no_tour_within";
      max_price: Money;
    }
  /**
   * A fare that lands days late would move the later legs, perhaps to cheaper dates.
   */
  | {
      kind: "long_waits_not_sought";
    }
  /**
   * They cannot be shown to connect, and were not used.
   */
  | {
      kind: "fares_without_times";
      rows: number;
    }
  | {
      kind: "cannot_watch";
      problem: WatchProblem;
    }
  /**
   * The requests are for a month in which nothing drops.
   */
  | {
      kind: "watching";
      is_new: boolean;
      requests_a_check: number;
      days_between_checks: number;
      requests_a_month: number;
      alerts_at: number | null;
    }
  | {
      kind: "already_at_target";
      price: number;
    }
  /**
   * The first check found no live fare. The watch has been started all the same.
   */
  | {
      kind: "no_first_price";
    }
  | {
      kind: "watched_in_turn";
    }
  | {
      kind: "no_mail";
      state: MailState;
    }
  | {
      kind: "watch_stopped";
      watch_id: string;
    }
  | {
      kind: "filters_not_applied";
      filters: string[];
    }
  /**
   * The rows are in another order than price, so the destination has cheaper hotels.
   */
  | {
      kind: "not_in_price_order";
    }
  | {
      kind: "no_properties";
      listing: Listing;
      has_filters: boolean;
    }
  /**
   * Properties were listed, but none with a price.
   */
  | {
      kind: "no_prices";
      listing: Listing;
    }
  | {
      kind: "no_such_hotel";
    }
  | {
      kind: "several_hotels_matched";
      names: string[];
    }
  | {
      kind: "sold_out";
      hotel: string;
    }
  /**
   * It may still have rooms that cannot be cancelled for free.
   */
  | {
      kind: "no_refundable_rate";
      hotel: string;
    }
  /**
   * These rank last and count in no figure.
   */
  | {
      kind: "priced_for_other_dates";
      listing: Listing;
      properties: number;
    }
  /**
   * These were dropped.
   */
  | {
      kind: "priced_in_other_currency";
      listing: Listing;
      properties: number;
      asked: Currency;
    }
  /**
   * Their links put them in another country than `place`. Where they are most of the rows, they were kept.
   */
  | {
      kind: "hotels_elsewhere";
      place: string;
      properties: number;
      were_dropped: boolean;
    }
  /**
   * Every price is in `answered`, and none was converted.
   */
  | {
      kind: "answered_in_other_currency";
      listing: Listing;
      answered: Currency;
      asked: Currency;
    }
  | {
      kind: "source_skipped";
      listing: Listing;
      problem: KeyProblem;
    }
  | {
      kind: "source_failed";
      listing: Listing;
      reason: string;
    }
  | {
      kind: "source_not_searched";
      listing: Listing;
      cause: Cause;
      budget: number;
    }
  /**
   * Only this many flights got a hotel search.
   */
  | {
      kind: "shortlisted";
      flights: number;
      /**
       * Whether the question has dates or places that got none.
       */
      others_left: boolean;
    }
  /**
   * With the upstream's `reason` if a hotel search failed, and otherwise the `cause` of its not being sent.
   */
  | {
      kind: "hotels_unknown";
      trips: number;
      shortlisted: number;
      reason: string | null;
      cause: Cause;
      budget: number;
    }
  | {
      kind: "no_rooms";
      trips: number;
      shortlisted: number;
    }
  | {
      kind: "nothing_left_for_hotel";
      cheapest_flight: Money;
    }
  | {
      kind: "over_max_total";
      trips: number;
      lowest: Money;
    }
  | {
      kind: "no_flight_lands_in_time";
    }
  /**
   * The trips have these numbers of hotel nights.
   */
  | {
      kind: "lengths_differ";
      nights: number[];
    };
/**
 * One RapidAPI product. Each has its own subscription, quota and rate limit.
 */
export type Listing = "flights" | "booking" | "airbnb";
export type KeyProblem =
  | "rejected"
  | "not_subscribed"
  /**
   * The request had no credential.
   */
  | "none_sent"
  /**
   * The account has no key.
   */
  | "none_stored"
  /**
   * The free allowance does not cover this tool.
   */
  | "not_free"
  /**
   * The connect token is dead, or the stored key no longer opens.
   */
  | "disconnected"
  /**
   * Rejected, and shorter than any real key.
   */
  | "cut_short"
  /**
   * The operator's key is at fault, which the caller cannot fix.
   */
  | "server_key_refused";
export type AllowanceEnd =
  /**
   * This account has used today's.
   */
  | "spent"
  /**
   * All accounts together have.
   */
  | "total_cap"
  /**
   * The counter could not be reached.
   */
  | "unavailable";
/**
 * Why searches were left unsent.
 */
export type Cause =
  | "budget"
  | "allowance_spent"
  | "per_minute_limit"
  | "plan_quota"
  | "deadline"
  | "server_busy"
  | "gateway_refused"
  | "upstream_refused"
  | "failures_in_a_row"
  | "upstream_failing"
  /**
   * The budget was what the free allowance had left.
   */
  | "free_budget"
  /**
   * A default call takes only a share of what the plan has left.
   */
  | "plan_share"
  /**
   * More searches would have taken longer than they were worth.
   */
  | "stopped_short";
/**
 * A positive figure, in a currency that its context names.
 */
export type Amount = number;
/**
 * An ISO 4217 code.
 */
export type Currency = string;
/**
 * What is known of one leg of a tour.
 */
export type LegState =
  | "failed"
  | "no_flights"
  | "not_searched"
  /**
   * It has a live fare.
   */
  | "ok"
  /**
   * Only a calendar has priced it.
   */
  | "estimated"
  /**
   * It has fares, and none passed the filters.
   */
  | "filtered_out";
export type WatchProblem =
  | "not_signed_in"
  | "no_stored_key"
  | "too_many"
  /**
   * The sign-in or the connect URL is from before our pages spoke of watches.
   */
  | "old_approval"
  /**
   * The account's watches have used their half of its plan.
   */
  | "share_used"
  /**
   * The database could not be reached.
   */
  | "unavailable";
export type MailState =
  | "on"
  | "unsubscribed"
  /**
   * This server sends no mail.
   */
  | "not_set_up";
export type Cabin = "economy" | "premium_economy" | "business" | "first";
export type Sort = "best" | "price" | "duration";
/**
 * A live fare. Times are local, as in "2027-05-05T18:55". What the upstream did not state is absent.
 */
export type FareRow = (OneWay | RoundTrip) & {
  /**
   * In a list of choices, what this row is.
   */
  why?: Why[];
  /**
   * "Tel Aviv (TLV)".
   */
  from_airport?: string;
  to_airport?: string;
  departure_date: string;
  return_date?: string;
  currency: Currency;
  /**
   * With several seats: the price shared over them.
   */
  price_per_person?: Amount;
  /**
   * This fare against Google's usual range.
   */
  price_range_in_relation_to_other_periods: Verdict | null;
  price_insights_low: Amount | null;
  price_insights_high: Amount | null;
  departs_at?: string;
  arrives_at?: string;
  /**
   * From the day of leaving to the day of landing, unless they are the same.
   */
  days_later?: number;
  /**
   * Each airline that sells a part of the trip.
   */
  airlines: string[];
  /**
   * "LY 315". Absent where the link could not be read.
   */
  flight_numbers?: string[];
  /**
   * A connection leaves from another airport than it lands at.
   */
  airport_change?: boolean;
  buy_link?: string;
};
/**
 * What makes a row worth showing.
 */
export type Why =
  | "cheapest"
  | "cheapest_nonstop"
  | "fastest"
  /**
   * The best balance of price, time and stops.
   */
  | "best"
  /**
   * The top row, by `sort_by`, to its destination.
   */
  | "destination"
  /**
   * The top row from its origin.
   */
  | "origin"
  /**
   * The top row of its dates.
   */
  | "other_dates"
  /**
   * The next by `sort_by`, where too few rows differ in those ways.
   */
  | "runner_up";
/**
 * A fare against Google's usual range.
 */
export type Verdict = "low" | "typical" | "high";
export type DestinationState =
  | "ok"
  | "search_failed"
  | "estimate_only"
  | "no_flights"
  /**
   * It has fares, and none of them can pass the filters.
   */
  | "filtered_out"
  /**
   * Also where only some of its dates were searched, and had nothing.
   */
  | "not_searched";
export type PriceKind =
  | "live"
  | "estimate"
  /**
   * A live fare that did not pass the filters, where none did.
   */
  | "filtered_out";
export type BudgetSource = "default" | "auto_span" | "explicit" | "trial";
export type Method =
  /**
   * A live search for each cell.
   */
  | "scan"
  /**
   * Calendars first, then live searches of the cells that can win.
   */
  | "scout";
/**
 * A sum is of the last kind that any of its parts is.
 */
export type PriceKind2 =
  /**
   * A live fare.
   */
  | "live"
  /**
   * From a calendar, which knows no filters.
   */
  | "estimate"
  /**
   * A live fare that did not pass the filters.
   */
  | "filtered_out"
  /**
   * It had no row in a list that ended at this price.
   */
  | "at_least";
export type Cheaper = "return_ticket" | "separate_tickets";
export type StaysAsked = (
  | {
      destination: string;
      sort_by: HotelOrder;
      filters: string[];
      budget_per_night: Amount | null;
    }
  | {
      hotel_name: string;
      area: string | null;
      free_cancellation: boolean;
    }
  | {
      destination: string;
      destination_matched: string | null;
    }
) & {
  checkin_date?: string;
  checkout_date?: string;
  /**
   * For several stays.
   */
  dates?: DatesAsked;
  party: Room;
  currency: Currency;
  /**
   * What the prices include.
   */
  prices: string;
  price_as_seen_from?: string;
};
/**
 * Booking sorts the whole destination before it cuts the page.
 */
export type HotelOrder =
  | "price"
  | "rating"
  /**
   * Popularity, whose cheapest row is not the cheapest hotel.
   */
  | "best";
export type Availability =
  | "available"
  | "sold_out"
  | "not_found"
  /**
   * It has no rate with free cancellation, and may have others.
   */
  | "no_such_rate";
/**
 * What became of a stay's search. It describes our process, and is no guess about the hotels.
 */
export type StayState =
  | "search_failed"
  | "not_searched"
  /**
   * Priced.
   */
  | "ok"
  /**
   * Answered with properties, but no price.
   */
  | "no_price"
  /**
   * Answered with no property.
   */
  | "no_availability";
/**
 * The same words as `search_status`, for one stay of several.
 */
export type StayStatus = "ok" | "empty" | "degraded" | "not_searched";
export type SearchReason = StayState | (string & {});
export type WatchState =
  | "active"
  | "paused_no_key"
  | "paused_key_refused"
  | "paused_plan_spent"
  | "ended"
  /**
   * The account's watches have used their half of the plan. Checks go on as that frees up.
   */
  | "share_used"
  /**
   * This release cannot read its question.
   */
  | "paused_unreadable";
/**
 * What one check found.
 */
export type LastCheck = {
  at: string;
} & (
  | (WatchedFare & {
      outcome: "live";
    })
  | (WatchedFare & {
      outcome: "estimate";
    })
  | {
      outcome: "no_fares";
    }
  /**
   * Nothing is known.
   */
  | {
      outcome: "failed";
      reason: string;
    }
);
export type News =
  /**
   * It was live when it was found.
   */
  | {
      kind: "drop";
      fare: WatchedFare;
    }
  | {
      kind: "paused";
      state: WatchState;
    };

/**
 * Who needs a bed.
 */
export interface Guests {
  adults: number;
  children: number;
}
export interface Money {
  amount: Amount;
  currency: Currency;
}
export interface HowToGetAKey {
  signup_url: string;
  /**
   * The ways to send a key.
   */
  how: string[];
  connect_url?: string;
}
/**
 * The free allowance. It never shows the operator's plan, nor who is signed in.
 */
export interface Trial {
  used_today: number;
  day_cap: number;
  remaining_today: number;
  key_connected: boolean;
  note: string;
  /**
   * Once a fifth or less is left.
   */
  upgrade_hint?: string;
  exhausted?: boolean;
  /**
   * With `exhausted`.
   */
  reason?: AllowanceEnd;
}
export interface ApiUsage {
  /**
   * Requests sent, less those that RapidAPI refused itself.
   */
  requests_used_by_this_call: number;
  /**
   * The same as `requests_used_by_this_call`.
   */
  hub_requests_billed: number;
  by_purpose: ByPurpose;
  /**
   * Negative in paid overage. The plan's figures are absent unless it is the caller's own.
   */
  plan_requests_remaining?: number;
  plan_requests_limit?: number;
  plan_seconds_until_reset?: number;
  note: string;
  /**
   * Where the call used several RapidAPI products, each one's share and plan.
   */
  by_listing?: {
    [k: string]: Usage;
  };
  free_searches_used_today?: number;
  free_searches_day_cap?: number;
  free_searches_remaining_today?: number;
  /**
   * Ties this reply to the server's log.
   */
  call_id: string;
}
export interface ByPurpose {
  /**
   * Price calendars.
   */
  calendar: number;
  live: number;
  /**
   * For Google's usual range of the winning fare.
   */
  band: number;
  retry: number;
  /**
   * Second copies of slow requests.
   */
  hedge: number;
}
export interface Usage {
  /**
   * Requests sent, less those that RapidAPI refused itself.
   */
  requests_used_by_this_call: number;
  /**
   * The same as `requests_used_by_this_call`.
   */
  hub_requests_billed: number;
  by_purpose: ByPurpose;
  /**
   * Negative in paid overage. The plan's figures are absent unless it is the caller's own.
   */
  plan_requests_remaining?: number;
  plan_requests_limit?: number;
  plan_seconds_until_reset?: number;
  note: string;
}
export interface FlightsBody {
  query: FlightsAsked;
  fetched_at: string;
  /**
   * Live prices only.
   */
  results: FareRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  highlights: Highlights;
  by_destination: {
    [k: string]: Destination;
  };
  /**
   * With several origins.
   */
  by_origin?: {
    [k: string]: Origin;
  };
  /**
   * With several months, by "2027-05".
   */
  by_month?: {
    [k: string]: Lowest;
  };
  search_coverage: FlightQueryCoverage;
  /**
   * With several dates.
   */
  price_calendar?: PriceCalendar;
}
export interface FlightsAsked {
  from: PlaceAsked[];
  /**
   * Absent where the destinations are the question.
   */
  to?: PlaceAsked[];
  /**
   * For a tour, those of its first leg.
   */
  dates?: DatesAsked;
  party: Party;
  cabin: Cabin;
  currency: Currency;
  sort_by: Sort;
  /**
   * What the prices include.
   */
  prices: string;
  filters?: FlightFilters;
  /**
   * A city's airports that no live search took in.
   */
  airports_left_out?: string[];
}
export interface PlaceAsked {
  code: string;
  /**
   * Null for a code that our table lacks.
   */
  name: string | null;
  /**
   * For a city.
   */
  airports?: string[];
  /**
   * How to ask for this place again, where `code` alone would mean something else.
   */
  argument?: string;
}
/**
 * With neither `nights` nor `until`, a flight is one-way.
 */
export interface DatesAsked {
  /**
   * The first and last day of departure or check-in.
   */
  first: string;
  last: string;
  /**
   * How many days were asked for, where some between those were not.
   */
  count?: number;
  nights?: number[];
  /**
   * A fixed day of return or checkout.
   */
  until?: string;
}
/**
 * Who is flying.
 */
export interface Party {
  adults: number;
  /**
   * Aged 2 to 11.
   */
  children: number;
  infants_on_lap: number;
  infants_in_seat: number;
}
/**
 * The filters of a flight question, under the names of their arguments.
 */
export interface FlightFilters {
  max_stops?: number;
  max_departure_stops?: number;
  max_return_stops?: number;
  airline_codes?: string[];
  departure_airline_codes?: string[];
  return_airline_codes?: string[];
  exclude_airline_codes?: string[];
  departure_time_min?: number;
  departure_time_max?: number;
  arrival_time_min?: number;
  arrival_time_max?: number;
  return_departure_time_min?: number;
  return_departure_time_max?: number;
  return_arrival_time_min?: number;
  return_arrival_time_max?: number;
  max_price?: Amount;
  max_duration_hours?: number;
  max_layover_hours?: number;
  exclude_layover_airports?: string[];
  arrive_by?: string;
  back_by?: string;
}
export interface OneWay {
  price: string | null;
  /**
   * For the whole party.
   */
  price_as_number: Amount | null;
  duration?: string;
  duration_seconds?: number;
  airline?: string;
  stops?: number;
  stops_info: Stop[];
  departure_description?: string;
  arrival_description?: string;
}
export interface Stop {
  stop_airport: string | null;
  stop_duration_seconds: number | null;
  /**
   * Where the next flight leaves from another airport.
   */
  changes_to?: string;
}
export interface RoundTrip {
  total_price: string | null;
  /**
   * For the whole party, both ways.
   */
  total_price_as_number: Amount | null;
  total_duration_seconds?: number;
  total_stops?: number;
  nights?: number;
  departure_flight_departure_description?: string;
  departure_flight_arrival_description?: string;
  departure_flight_airline?: string;
  departure_flight_stops?: number;
  departure_flight_duration?: string;
  departure_stops_info: Stop[];
  return_flight_departure_description?: string;
  return_flight_arrival_description?: string;
  return_flight_airline?: string;
  return_flight_stops?: number;
  return_flight_duration?: string;
  return_stops_info: Stop[];
  return_departs_at?: string;
  return_arrives_at?: string;
  return_days_later?: number;
  return_flight_numbers?: string[];
}
/**
 * Of all the fares found, whatever `limit` and `sort_by` are.
 */
export interface Highlights {
  cheapest: FareSummary | null;
  fastest: FareSummary | null;
  cheapest_nonstop: FareSummary | null;
}
/**
 * A fare's price, places and dates, and either its `row` or its link.
 */
export interface FareSummary {
  /**
   * Its index in `results`, from 0.
   */
  row?: number;
  from_airport?: string;
  to_airport?: string;
  departure_date: string;
  return_date?: string;
  /**
   * A one-way has the first of each of these pairs, and a round trip the second.
   */
  price_as_number?: Amount;
  total_price_as_number?: Amount;
  /**
   * These come only with a fare that is not in `results`.
   */
  duration_seconds?: number;
  total_duration_seconds?: number;
  stops?: number;
  total_stops?: number;
  buy_link?: string;
}
export interface Destination {
  /**
   * Whether any of its dates was searched live.
   */
  searched: boolean;
  reason: DestinationState;
  /**
   * Its cheapest live fare.
   */
  cheapest: FareSummary | null;
  /**
   * Its lowest estimate, among the dates that were not searched live.
   */
  estimate: Lowest | null;
  /**
   * With `filtered_out`, the lowest fare that was seen.
   */
  lowest_filtered_out?: Amount;
}
/**
 * The lowest price of a group of dates. With none, `price` is null and the other keys are absent.
 */
export interface Lowest {
  price: Amount | null;
  kind?: PriceKind;
  /**
   * "TLV-ROM".
   */
  route?: string;
  departure_date?: string;
  nights?: number;
}
/**
 * The lowest price of a group of dates. With none, `price` is null and the other keys are absent.
 */
export interface Origin {
  price: Amount | null;
  kind?: PriceKind;
  /**
   * "TLV-ROM".
   */
  route?: string;
  departure_date?: string;
  nights?: number;
  /**
   * For an airport that `nearby_km` added.
   */
  distance_km?: number;
}
export interface FlightQueryCoverage {
  requested_combinations: number;
  /**
   * Searched live.
   */
  searched_combinations: number;
  /**
   * A better answer may exist: the budget, the rate limit, the time or the end of a list kept it from being seen.
   */
  truncated: boolean;
  /**
   * This call's budget of upstream requests.
   */
  max_searches_per_request: number;
  max_searches_source?: BudgetSource;
  hub_requests_billed: number;
  /**
   * With `truncated`: what was left out, and why.
   */
  note?: string;
  /**
   * "deadline", if time ran out.
   */
  stopped_early?: string;
  /**
   * How long to wait before sending `continue_with`.
   */
  retry_after_seconds?: number;
  method: Method;
  /**
   * Priced by a calendar, and not searched live.
   */
  estimated_combinations: number;
  departure_dates_searched: string[];
  destinations_searched: string[];
  /**
   * Whole arguments for the same tool, which search what is missing.
   */
  continue_with?: FlightQuery;
}
/**
 * Whole arguments for a flight tool. Defaults are left out.
 */
export interface FlightQuery {
  from_airport: string;
  to_airport: string;
  departure_date_from?: string;
  departure_date_to?: string;
  departure_dates?: string[];
  nights?: number[];
  return_date?: string;
  return_weekdays?: string[];
  max_stops?: number;
  max_departure_stops?: number;
  max_return_stops?: number;
  airline_codes?: string[];
  departure_airline_codes?: string[];
  return_airline_codes?: string[];
  exclude_airline_codes?: string[];
  departure_time_min?: number;
  departure_time_max?: number;
  arrival_time_min?: number;
  arrival_time_max?: number;
  return_departure_time_min?: number;
  return_departure_time_max?: number;
  return_arrival_time_min?: number;
  return_arrival_time_max?: number;
  max_price?: Amount;
  max_duration_hours?: number;
  max_layover_hours?: number;
  exclude_layover_airports?: string[];
  arrive_by?: string;
  back_by?: string;
  adults?: number;
  children?: number;
  infants_on_lap?: number;
  infants_in_seat?: number;
  seat_type?: Cabin;
  currency?: Currency;
  sort_by?: Sort;
  limit?: number;
  max_searches?: number;
  exhaustive?: boolean;
  verbose?: boolean;
  returns_per_outbound?: number;
  use_fallback?: boolean;
  /**
   * An opaque code for the combinations that need no search. It fits only these arguments.
   */
  skip_combinations?: string;
  /**
   * The lowest fare so far.
   */
  price_to_beat?: Amount;
  /**
   * An opaque code for the searches that are done.
   */
  progress?: string;
}
export interface PriceCalendar {
  /**
   * The letters that `series` uses.
   */
  legend: string;
  dates: string[];
  series: PriceSeries[];
  /**
   * By route, as in "TLV-ROM": Google's search for one of its days. We have not priced it.
   */
  links: {
    [k: string]: string;
  };
  /**
   * Says so where dearer series were left out.
   */
  note?: string;
}
/**
 * One route at one length.
 */
export interface PriceSeries {
  from: string;
  to: string;
  nights?: number;
  /**
   * One for each of `dates`.
   */
  prices: (Amount | null)[];
  /**
   * A letter for each of `dates`, as `legend` explains.
   */
  states: string;
}
export interface DestinationsBody {
  query: DestinationsAsked;
  fetched_at: string;
  /**
   * Live prices only.
   */
  results: DestinationRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  /**
   * The other destinations that were priced, cheapest first, for as many as fit.
   */
  estimates: OtherDestination[];
  search_coverage: DestinationCoverage;
}
export interface DestinationsAsked {
  from: PlaceAsked[];
  /**
   * Absent where the destinations are the question.
   */
  to?: PlaceAsked[];
  /**
   * For a tour, those of its first leg.
   */
  dates?: DatesAsked;
  party: Party;
  cabin: Cabin;
  currency: Currency;
  sort_by: Sort;
  /**
   * What the prices include.
   */
  prices: string;
  filters?: FlightFilters;
  /**
   * A city's airports that no live search took in.
   */
  airports_left_out?: string[];
  /**
   * With `meet_from`: how many parties fly, each from its own origin.
   */
  parties?: number;
  /**
   * With `meet_from`: each party's origin, as an argument.
   */
  origins?: string[];
  /**
   * What `destinations` was taken to mean.
   */
  among?: string[];
  min_temperature_c?: number;
  /**
   * What `exclude_destinations` was taken to mean.
   */
  excluded?: string[];
}
export interface DestinationRow {
  destination: NamedPlace;
  /**
   * For every party together.
   */
  total_price_as_number: Amount;
  currency: Currency;
  departure_date: string;
  return_date?: string;
  nights?: number;
  /**
   * The mean of day and night in the month of departure, where it is known.
   */
  temperature_c?: number;
  /**
   * One for each party that has to fly.
   */
  flights: FareRow[];
}
export interface NamedPlace {
  code: string;
  /**
   * Absent for a code that our table lacks.
   */
  name?: string;
  country?: string;
}
export interface OtherDestination {
  code: string;
  name?: string;
  price: Amount;
  kind: PriceKind2;
  /**
   * The dates are absent where the question has only one choice of them.
   */
  departure_date?: string;
  return_date?: string;
  /**
   * How to ask for this place, where `code` alone would mean something else.
   */
  argument?: string;
  /**
   * For the first few, from one origin: Google's search for those dates.
   */
  link?: string;
}
export interface DestinationCoverage {
  requested_combinations: number;
  /**
   * Searched live.
   */
  searched_combinations: number;
  /**
   * A better answer may exist: the budget, the rate limit, the time or the end of a list kept it from being seen.
   */
  truncated: boolean;
  /**
   * This call's budget of upstream requests.
   */
  max_searches_per_request: number;
  max_searches_source?: BudgetSource;
  hub_requests_billed: number;
  /**
   * With `truncated`: what was left out, and why.
   */
  note?: string;
  /**
   * "deadline", if time ran out.
   */
  stopped_early?: string;
  /**
   * How long to wait before sending `continue_with`.
   */
  retry_after_seconds?: number;
  method: Method;
  /**
   * The destinations that were worth pricing, less those of earlier calls.
   */
  candidates: number;
  /**
   * With a live fare, an estimate, or a floor that rules them out.
   */
  candidates_priced: number;
  /**
   * Whole arguments for the same tool, which go on to the next candidates.
   */
  continue_with?: {
    [k: string]: unknown;
  };
}
export interface ToursBody {
  /**
   * `from` and `to` have the legs' places, in the order asked.
   */
  query: FlightsAsked;
  fetched_at: string;
  /**
   * Live prices only.
   */
  results: TourRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  /**
   * Google's search for the first row's legs and dates on one ticket. We have not priced it.
   */
  through_fare_link?: string;
  /**
   * For there and back: the cheapest ordinary return on the first row's dates.
   */
  return_ticket?: FareRow;
  /**
   * With `return_ticket`. A tie goes to the return, which is one ticket.
   */
  cheaper?: Cheaper;
  /**
   * Where no tour is whole: what was found for each leg.
   */
  legs?: LegRow[];
  search_coverage: TourCoverage;
}
export interface TourRow {
  /**
   * All of the tickets, for the whole party.
   */
  total_price_as_number: Amount;
  currency: Currency;
  /**
   * Between each ticket and the next, from the day of landing.
   */
  nights: number[];
  /**
   * In the order flown.
   */
  tickets: FareRow[];
}
export interface LegRow {
  from: string[];
  to: string[];
  state: LegState;
  cheapest?: FareRow;
  /**
   * Without a live fare: the calendar's lowest price, and its date.
   */
  estimate?: Amount;
  estimate_date?: string;
}
export interface TourCoverage {
  requested_combinations: number;
  /**
   * Searched live.
   */
  searched_combinations: number;
  /**
   * A better answer may exist: the budget, the rate limit, the time or the end of a list kept it from being seen.
   */
  truncated: boolean;
  /**
   * This call's budget of upstream requests.
   */
  max_searches_per_request: number;
  max_searches_source?: BudgetSource;
  hub_requests_billed: number;
  /**
   * With `truncated`: what was left out, and why.
   */
  note?: string;
  /**
   * "deadline", if time ran out.
   */
  stopped_early?: string;
  /**
   * How long to wait before sending `continue_with`.
   */
  retry_after_seconds?: number;
  method: Method;
  /**
   * The orders of the stops that were compared.
   */
  orders: number;
  /**
   * Whole arguments for the same tool, which search the start dates that could still win.
   */
  continue_with?: {
    [k: string]: unknown;
  };
}
/**
 * How Booking.com took the question.
 */
export interface StayBody {
  query: StaysAsked;
  /**
   * Where filters were asked for, those that Booking.com says it applied.
   */
  applied_filters?: string[];
  /**
   * The hotel that was priced.
   */
  matched_name?: string | null;
  /**
   * Null where nothing is known.
   */
  availability?: Availability | null;
  /**
   * Airbnb's own account of each filter.
   */
  filters_applied?: {
    [k: string]: unknown;
  };
  /**
   * What became of the search.
   */
  reason: StayState;
  fetched_at: string;
  /**
   * Live prices only.
   */
  results: PropertyRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  /**
   * Where the rows are in another order than price.
   */
  cheapest?: PropertyRow;
}
/**
 * Who needs a bed.
 */
export interface Room {
  adults: number;
  children: number;
  /**
   * For hotels.
   */
  rooms?: number;
}
/**
 * For a hotel by name.
 */
export interface PropertyRow {
  name: string | null;
  /**
   * For the whole stay.
   */
  price: Amount | null;
  price_string: string | null;
  /**
   * `price` over the nights.
   */
  price_per_night: Amount | null;
  /**
   * With several rooms: `price` times their number. The hotel may not have so many at that price.
   */
  estimated_price_for_all_rooms?: Amount;
  currency: Currency;
  nights: number;
  /**
   * It is priced for other dates than were asked, ranks last and counts in no figure.
   */
  dates_shifted?: boolean;
  available?: boolean;
  /**
   * Out of 10 on Booking.com, and out of 5 on Airbnb.
   */
  review_score: number | null;
  review_count: number | null;
  room_type: string | null;
  location?: string;
  link: string | null;
  /**
   * For a home, and in a comparison.
   */
  provider?: Listing;
  rating_scale?: number;
  matched_name?: string | null;
  match_confidence?: number | null;
  matched_via?: string | null;
  /**
   * The same as `price`.
   */
  price_total?: Amount | null;
  /**
   * Airbnb's listed rate. It is before fees and before discounts, so it need not add up to the total.
   */
  nightly_rate_before_fees?: Amount | null;
  /**
   * The total before a discount.
   */
  price_original_total?: Amount | null;
  /**
   * Airbnb never says.
   */
  taxes_included?: boolean | null;
  rating?: number | null;
  bedrooms?: number | null;
  beds?: number | null;
  baths?: number | null;
}
/**
 * How Booking.com took the question.
 */
export interface StaysBody {
  query: StaysAsked;
  /**
   * Where filters were asked for, those that Booking.com says it applied.
   */
  applied_filters?: string[];
  /**
   * The hotel that was priced.
   */
  matched_name?: string | null;
  /**
   * Null where nothing is known.
   */
  availability?: Availability | null;
  fetched_at: string;
  cheapest_overall: StayWithPropertyRow | null;
  /**
   * With several lengths, each one's winner while there is room: the lowest total is nearly always the shortest.
   */
  cheapest_by_nights?: {
    [k: string]: StayWithPropertySummary;
  };
  /**
   * The stay that `results` are for, which is the cheapest.
   */
  results_for_stay: Nights | null;
  /**
   * Live prices only.
   */
  results: PropertyRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  search_coverage: StayCoverage;
  /**
   * By date.
   */
  stays: StayEntry[];
  /**
   * How many stays were not searched, where they are too many for `stays` to list.
   */
  stays_not_searched?: number;
  /**
   * Says so where dearer stays have no `cheapest` row.
   */
  stays_note?: string;
}
export interface StayWithPropertyRow {
  checkin_date: string;
  checkout_date: string;
  nights: number;
  total: Amount;
  price_per_night: Amount;
  currency: Currency;
  property: PropertyRow;
}
export interface StayWithPropertySummary {
  checkin_date: string;
  checkout_date: string;
  nights: number;
  total: Amount;
  price_per_night: Amount;
  currency: Currency;
  property: PropertySummary;
}
export interface PropertySummary {
  name?: string;
  matched_name?: string;
  price?: Amount;
  review_score?: number;
  link?: string;
}
export interface Nights {
  checkin_date: string;
  checkout_date: string;
  nights: number;
}
export interface StayCoverage {
  requested_combinations: number;
  /**
   * Searched live.
   */
  searched_combinations: number;
  /**
   * A better answer may exist: the budget, the rate limit, the time or the end of a list kept it from being seen.
   */
  truncated: boolean;
  /**
   * This call's budget of upstream requests.
   */
  max_searches_per_request: number;
  max_searches_source?: BudgetSource;
  hub_requests_billed: number;
  /**
   * With `truncated`: what was left out, and why.
   */
  note?: string;
  /**
   * "deadline", if time ran out.
   */
  stopped_early?: string;
  /**
   * How long to wait before sending `continue_with`.
   */
  retry_after_seconds?: number;
  checkin_dates_searched: string[];
  stays_searched: Stay[];
  /**
   * Whole arguments for the same tool, which search what is missing.
   */
  continue_with?: HotelQuery;
}
export interface Stay {
  checkin_date: string;
  checkout_date: string;
}
/**
 * Whole arguments for a hotel tool. Defaults are left out.
 */
export interface HotelQuery {
  destination?: string;
  filters?: string[];
  budget_per_night?: Amount;
  sort_by?: HotelOrder;
  hotel_name?: string;
  area?: string;
  free_cancellation?: boolean;
  checkin_date_from?: string;
  checkin_date_to?: string;
  checkin_dates?: string[];
  nights?: number[];
  checkout_date?: string;
  adults?: number;
  children?: number;
  rooms?: number;
  currency?: Currency;
  price_as_seen_from?: string;
  limit?: number;
  max_searches?: number;
  verbose?: boolean;
  /**
   * An opaque code for the stays that need no search. It fits only these arguments.
   */
  skip_combinations?: string;
}
/**
 * Counts are null, not 0, where nothing is known: 0 would read as "no rooms".
 */
export interface StayEntry {
  checkin_date: string;
  checkout_date: string;
  nights: number;
  search_status: StayStatus;
  reason: StayState;
  /**
   * Null where nothing is known.
   */
  availability?: Availability | null;
  property_count: number | null;
  priced_count: number | null;
  cheapest_total: Amount | null;
  price_per_night: Amount | null;
  median_total: Amount | null;
  currency: Currency | null;
  cheapest: PropertyRow | null;
}
/**
 * Who needs a bed.
 */
export interface ComparisonBody {
  /**
   * What to read before calling one source cheaper.
   */
  caveats: string[];
  destination: string;
  checkin_date: string;
  checkout_date: string;
  nights: number;
  adults: number;
  children: number;
  currency: Currency;
  fetched_at: string;
  /**
   * The sources whose keys worked.
   */
  providers: Provider[];
  providers_skipped: SkippedProvider[];
  /**
   * Live prices only.
   */
  results: PropertyRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
}
/**
 * Its figures cover priced rows only, and are null where nothing is known.
 */
export interface Provider {
  provider: Listing;
  search_status: StayStatus;
  search_reason: SearchReason;
  count: number | null;
  cheapest_total: Amount | null;
  cheapest_name: string | null;
  cheapest_link: string | null;
  median_total: Amount | null;
  currency: Currency | null;
  rating_scale: number;
  taxes_included: boolean | null;
  retrieved_at: string | null;
  /**
   * Its cheapest few.
   */
  top: PropertyRow[];
}
export interface SkippedProvider {
  provider: Listing;
  /**
   * no_key, key_rejected or not_subscribed.
   */
  reason: string;
  subscribe_url: string;
}
export interface TripsBody {
  query: TripsAsked;
  fetched_at: string;
  /**
   * Live prices only.
   */
  results: TripRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  by_destination: {
    [k: string]: TripDestination;
  };
  /**
   * Where the hotel nights differ: the lowest trip of each length, since a shorter one is no better for costing less.
   */
  by_nights?: LowestOfLength[];
  search_coverage: TripCoverage;
}
export interface TripsAsked {
  from: PlaceAsked[];
  /**
   * Absent where the destinations are the question.
   */
  to?: PlaceAsked[];
  /**
   * For a tour, those of its first leg.
   */
  dates?: DatesAsked;
  party: Party;
  cabin: Cabin;
  currency: Currency;
  sort_by: Sort;
  /**
   * What the prices include.
   */
  prices: string;
  filters?: FlightFilters;
  /**
   * A city's airports that no live search took in.
   */
  airports_left_out?: string[];
  hotel_filters?: string[];
  /**
   * For flight and hotel together.
   */
  max_total?: Amount;
  hotel_destination?: string;
  rooms?: number;
}
export interface TripRow {
  /**
   * Flight and hotel together. Null if the hotel has no price.
   */
  total_price_as_number: Amount | null;
  /**
   * The total over the hotel's nights.
   */
  total_per_night: Amount | null;
  /**
   * With several rooms: the total counts the priced room that many times.
   */
  total_is_estimate?: boolean;
  currency: Currency;
  city: string;
  checkin_date: string;
  checkout_date: string;
  hotel_nights: number;
  /**
   * What became of the hotel search.
   */
  hotel_reason: StayState;
  flight: FareRow;
  /**
   * The cheapest that matches.
   */
  hotel: PropertyRow | null;
}
export interface TripDestination {
  /**
   * Whether any of its dates was searched live.
   */
  searched: boolean;
  reason: DestinationState;
  /**
   * Its cheapest live fare.
   */
  cheapest: FareSummary | null;
  /**
   * Its lowest estimate, among the dates that were not searched live.
   */
  estimate: Lowest | null;
  /**
   * With `filtered_out`, the lowest fare that was seen.
   */
  lowest_filtered_out?: Amount;
  lowest_total: Amount | null;
  /**
   * The route and dates of that trip, where it has no row.
   */
  lowest_trip?: Lowest;
}
export interface LowestOfLength {
  hotel_nights: number;
  total_price_as_number: Amount | null;
  total_per_night: Amount | null;
  /**
   * Its index in `results`. Null if `limit` left it out.
   */
  row: number | null;
}
export interface TripCoverage {
  requested_combinations: number;
  /**
   * Searched live.
   */
  searched_combinations: number;
  /**
   * A better answer may exist: the budget, the rate limit, the time or the end of a list kept it from being seen.
   */
  truncated: boolean;
  /**
   * This call's budget of upstream requests.
   */
  max_searches_per_request: number;
  max_searches_source?: BudgetSource;
  hub_requests_billed: number;
  /**
   * With `truncated`: what was left out, and why.
   */
  note?: string;
  /**
   * "deadline", if time ran out.
   */
  stopped_early?: string;
  /**
   * How long to wait before sending `continue_with`.
   */
  retry_after_seconds?: number;
  method: Method;
  /**
   * Priced by a calendar, and not searched live.
   */
  estimated_combinations: number;
  departure_dates_searched: string[];
  destinations_searched: string[];
  /**
   * Whole arguments for the same tool, which search what is missing.
   */
  continue_with?: TripQuery;
  /**
   * Flights that got a hotel search.
   */
  trips_shortlisted: number;
  stays_priced: number;
}
/**
 * Whole arguments for `search_trips`. Defaults are left out.
 */
export interface TripQuery {
  from_airport: string;
  to_airport: string;
  departure_date_from?: string;
  departure_date_to?: string;
  departure_dates?: string[];
  nights?: number[];
  return_date?: string;
  return_weekdays?: string[];
  max_stops?: number;
  max_departure_stops?: number;
  max_return_stops?: number;
  airline_codes?: string[];
  departure_airline_codes?: string[];
  return_airline_codes?: string[];
  exclude_airline_codes?: string[];
  departure_time_min?: number;
  departure_time_max?: number;
  arrival_time_min?: number;
  arrival_time_max?: number;
  return_departure_time_min?: number;
  return_departure_time_max?: number;
  return_arrival_time_min?: number;
  return_arrival_time_max?: number;
  max_price?: Amount;
  max_duration_hours?: number;
  max_layover_hours?: number;
  exclude_layover_airports?: string[];
  arrive_by?: string;
  back_by?: string;
  adults?: number;
  children?: number;
  infants_on_lap?: number;
  infants_in_seat?: number;
  seat_type?: Cabin;
  currency?: Currency;
  sort_by?: Sort;
  limit?: number;
  max_searches?: number;
  exhaustive?: boolean;
  verbose?: boolean;
  returns_per_outbound?: number;
  use_fallback?: boolean;
  /**
   * An opaque code for the combinations that need no search. It fits only these arguments.
   */
  skip_combinations?: string;
  /**
   * The lowest fare so far.
   */
  price_to_beat?: Amount;
  /**
   * An opaque code for the searches that are done.
   */
  progress?: string;
  hotel_filters?: string[];
  /**
   * For flight and hotel together.
   */
  max_total?: Amount;
  hotel_destination?: string;
  rooms?: number;
}
export interface WatchesBody {
  /**
   * Live prices only.
   */
  results: WatchRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
  mail: MailState;
  days_between_checks?: number;
  /**
   * By all of the account's watches, in the last 31 days.
   */
  requests_used?: number;
  /**
   * Half of the plan.
   */
  requests_allowed?: number;
  /**
   * Where a person sees and stops their watches.
   */
  manage_url: string;
}
/**
 * Its prices are as old as their checks.
 */
export interface WatchRow {
  watch_id: string;
  title: string;
  state: WatchState;
  /**
   * Unless it is active: why not, in a traveller's words.
   */
  state_note?: string;
  /**
   * Arguments for the flight tool that answers it now.
   */
  question: {
    [k: string]: unknown;
  };
  currency: string;
  target_price?: number;
  /**
   * A live fare at or under this alerts.
   */
  alerts_at?: number;
  requests_a_check: number;
  next_check?: string;
  last_check?: LastCheck;
  /**
   * The latest checks, oldest first.
   */
  history: PastCheck[];
  /**
   * The latest, oldest first.
   */
  alerts: Alert[];
}
export interface WatchedFare {
  /**
   * For the whole party, in the watch's currency.
   */
  price: number;
  /**
   * "BER-LIS".
   */
  route: string;
  departure_date: string;
  return_date?: string;
  /**
   * These two come only with a live fare.
   */
  airlines?: string;
  stops?: number;
  /**
   * How many other dates had a lower estimate, and no live search in this check.
   */
  dates_that_may_be_lower?: number;
  /**
   * A live fare's booking link, or else its search on Google Flights.
   */
  link: string;
}
export interface PastCheck {
  date: string;
  /**
   * Null where the check failed or found no fare.
   */
  price: number | null;
  /**
   * False for a calendar's estimate.
   */
  is_live: boolean;
}
export interface Alert {
  at: string;
  news: News;
  was_mailed: boolean;
}
/**
 * Nothing was found, because nothing could be searched.
 */
export interface RefusalBody {
  /**
   * Live prices only.
   */
  results: NoRow[];
  /**
   * How many rows `results` has.
   */
  result_count: number;
  /**
   * The same as `result_count`.
   */
  results_returned: number;
  /**
   * How many rows were found, of which `results` shows some.
   */
  results_total: number;
}
export interface NoRow {
  [k: string]: unknown;
}
