//! The account page: what it shows, and ending one thing at a time.

use super::*;
use crate::support::{Browser, Response};
use simulator::{Fault, Listing, Plan, Rule};

/// The values of the page's "End" buttons: apps, and then connect URLs from the newest.
fn item_ids(page: &Response) -> Vec<String> {
    let after_each = page.text.split("name=\"id\" value=\"").skip(1);
    after_each.map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

async fn post_and_follow(browser: &mut Browser<'_>, path: &str, fields: serde_json::Value) -> Response {
    let posted = browser.post(path, fields).await;
    assert_eq!((posted.status, posted.header("location")), (303, "/connect"));
    browser.get("/connect").await
}

async fn assert_no_banner(browser: &mut Browser<'_>) {
    assert!(!browser.get("/connect").await.text.contains("role=\"status\""));
}

#[tokio::test]
async fn connect_urls_are_listed_and_ended_one_by_one_and_only_by_their_owner() {
    let app = start(with_sign_in()).await;
    let mut browser = app.signed_in(EMAIL).await;
    let leaked = browser.connect(KEY).await;
    app.advance(60);
    let kept = browser.connect(OWN_KEY).await;

    browser.get("/connect").await;
    let reloaded = browser.get("/connect").await;
    assert!(!reloaded.text.contains("fpk_"));
    reloaded.assert_shows(200, "Made 4 Jan 2027. Ends 4 Apr 2027.");
    reloaded.assert_shows(200, &format!("<code>{}</code>", &leaked[leaked.len() - 4..]));
    let ids = item_ids(&reloaded);
    assert_eq!(ids.len(), 2, "a reload makes no URL");

    let mut other = app.signed_in(OTHER_EMAIL).await;
    for id in [&*ids[1], "", "a\0b"] {
        post_and_follow(&mut other, "/connect/end-url", json!({ "id": id })).await.assert_shows(200, "already ended");
    }
    assert_eq!(search(&app.anonymous().at(&leaked)).await.status(), "ok");

    let page = post_and_follow(&mut browser, "/connect/end-url", json!({ "id": ids[1] })).await;
    page.assert_shows(200, "That connect URL is ended.");
    assert_eq!(item_ids(&page), ids[..1]);
    search(&app.anonymous().at(&leaked)).await.assert_says(&["Reveal a new URL"]);
    assert_eq!(search(&app.anonymous().at(&kept)).await.status(), "ok");
}

#[tokio::test]
async fn an_expired_connect_url_says_to_reveal_a_new_one() {
    let app = start(with_sign_in()).await;
    let url = app.signed_in(EMAIL).await.connect(OWN_KEY).await;
    app.advance(90 * DAY);
    let in_june = one_day(json!({ "departure_date": "2027-06-01" }));
    app.anonymous().at(&url).call(ONE_WAY, in_june).await.assert_says(&["Reveal a new URL"]);
    app.browser().get("/support").await.assert_shows(200, "Reveal a new URL");
    assert!(item_ids(&app.signed_in(EMAIL).await.get("/connect").await).is_empty());
}

#[tokio::test]
async fn apps_are_listed_and_ended_one_by_one_with_their_codes() {
    let app = start(with_sign_in()).await;
    let (mut browser, mut other) = (app.signed_in(EMAIL).await, app.signed_in(OTHER_EMAIL).await);
    let unwanted = app.anonymous().registered(json!({ "client_name": "<b>\"Unwanted\"</b>" })).await;
    let wanted = app.oauth_client().await;
    let (ended, kept) = (unwanted.tokens(&mut browser).await, wanted.tokens(&mut browser).await);
    let (code, others) = (unwanted.code(&mut browser, json!({})).await, unwanted.tokens(&mut other).await);

    let page = browser.get("/connect").await;
    page.assert_shows(200, "Ends 3 Feb 2027 unless it is used.");
    page.assert_shows(200, "Approved ");
    assert!(!page.text.contains("<b>") && item_ids(&page).len() == 2);

    post_and_follow(&mut browser, "/connect/end-app", json!({ "id": "a\0b" })).await.assert_shows(200, "already ended");
    let page = post_and_follow(&mut browser, "/connect/end-app", json!({ "id": unwanted.id })).await;
    page.assert_shows(200, "That app is signed out.");
    assert!(!page.text.contains("Unwanted") && !unwanted.is_admitted(&ended).await);
    assert!(wanted.is_admitted(&kept).await && unwanted.is_admitted(&others).await);
    assert_eq!(unwanted.refresh(&ended).await.outcome(), refused(400, "invalid_grant"));
    assert_eq!(unwanted.exchange(&code, json!({})).await.outcome(), refused(400, "invalid_grant"));
}

#[tokio::test]
async fn rows_from_an_older_release_show_and_work() {
    let app = start(with_sign_in()).await;
    let (mut browser, client) = (app.signed_in(EMAIL).await, app.oauth_client().await);
    let (url, tokens) = (browser.connect(OWN_KEY).await, client.tokens(&mut browser).await);
    app.db().sql(
        "UPDATE connect_tokens SET ending = NULL, may_watch = false; DELETE FROM key_checks;
        UPDATE oauth_grants SET created_at = NULL, may_watch = false",
    );
    let page = browser.get("/connect").await;
    for phrase in ["An earlier URL", "Made 4 Jan 2027", "Not checked", "cannot start watches until you approve"] {
        page.assert_shows(200, phrase);
    }
    assert!(client.is_admitted(&tokens).await);
    assert_eq!(search(&app.anonymous().at(&url)).await.status(), "ok");
}

#[tokio::test]
async fn removing_the_key_keeps_the_account_and_shows_the_allowance_left() {
    let app = start(with_allowance(with_sign_in())).await;
    let (caller, mut browser) = (app.authorized(EMAIL).await, app.signed_in(EMAIL).await);
    let url = browser.connect(OWN_KEY).await;
    let page = post_and_follow(&mut browser, "/connect/remove-key", json!({})).await;
    page.assert_shows(200, "Your key is removed");
    page.assert_shows(200, "10 of 10 free requests left today");

    assert_eq!((search(&caller).await.status(), last_key_sent(&app)), ("ok", KEY.into()));
    browser.get("/connect").await.assert_shows(200, "9 of 10 free requests left today");
    browser.save_key(OWN_KEY).await;
    assert_eq!(search(&app.anonymous().at(&url)).await["reason"], "disconnected_key");
}

#[tokio::test]
async fn a_key_is_found_in_sample_code_and_what_cannot_be_one_is_never_saved() {
    let app = start(with_sign_in()).await;
    let mut browser = app.signed_in(EMAIL).await;
    let pastes = [
        "'x-rapidapi-key: KEY'",
        "--header \"x-rapidapi-key: KEY\"",
        "\t--header 'x-rapidapi-key: KEY' \\",
        "curl --url https://api.example/a -H 'X-RapidAPI-Key: KEY' -H 'x-rapidapi-host: api.example'",
        "request.Headers.Add(\"x-rapidapi-key\", \"KEY\");",
        "“KEY”",
    ];
    for paste in pastes {
        app.upstream.clear_record();
        assert_eq!(browser.save_key(&paste.replace("KEY", OWN_KEY)).await.status, 303, "{paste}");
        assert_eq!(last_key_sent(&app), OWN_KEY, "{paste}");
    }
    app.upstream.add_rule(Rule::new(Fault::BadGateway));
    let not_keys = ["x-rapidapi-host: google-flights-live-api.p.rapidapi.com", "x-rapidapi-key: ", &"é".repeat(30)];
    for paste in not_keys {
        browser.save_key(paste).await.assert_shows(400, "not a RapidAPI key");
    }
    browser.get("/connect").await.assert_shows(200, "<code>4321</code>");
}

#[tokio::test]
async fn the_page_says_what_the_check_learned() {
    let app = with_sign_in().start().await;
    let mut browser = app.signed_in(EMAIL).await;
    app.upstream.subscribe(OWN_KEY, Listing::Booking, Plan::roomy());
    browser.save_key(OWN_KEY).await;
    let page = browser.get("/connect").await;
    for phrase in ["some searches may not work", "Not subscribed, so these", "Subscribed (as of 4 Jan 2027)"] {
        page.assert_shows(200, phrase);
    }

    app.upstream.subscribe(OWN_KEY, Listing::Flights, Plan::hard(50).used(50));
    browser.save_key(OWN_KEY).await;
    let page = browser.get("/connect").await;
    page.assert_shows(200, "the plan has no requests left");
    assert!(!page.text.contains("could not confirm") && !page.text.contains("Not subscribed"));

    search(&app.anonymous().at(&browser.connect(KEY).await)).await;
    eventually(async || browser.clone().get("/connect").await.text.contains("Subscribed, with 999")).await;
}

#[tokio::test]
async fn a_banner_shows_once_and_only_while_it_is_true() {
    let app = start(with_sign_in()).await;
    let (mut browser, mut second) = (app.signed_in(EMAIL).await, app.signed_in(EMAIL).await);
    browser.save_key(OWN_KEY).await;
    browser.get("/connect").await.assert_shows(200, "Your key is saved.");
    assert_no_banner(&mut browser).await;
    assert!(!browser.get("/connect?done=saved").await.text.contains("is saved"));

    browser.save_key(OWN_KEY).await;
    second.post("/connect/remove-key", json!({})).await;
    assert_no_banner(&mut browser).await;
}

#[tokio::test]
async fn signing_out_ends_one_session_and_a_confirmed_disconnect_ends_all() {
    let app = start(with_sign_in()).await;
    let mut first = app.signed_in(EMAIL).await;
    let (mut second, mut third) = (app.signed_in(EMAIL).await, app.signed_in(EMAIL).await);
    let (mut copied, mut other) = (first.clone(), app.signed_in(OTHER_EMAIL).await);
    post_and_follow(&mut first, "/connect/signout", json!({})).await.assert_shows(200, "You are signed out");
    copied.save_key(OWN_KEY).await.assert_shows(403, "Nothing was changed");
    copied.get("/connect").await.assert_shows(200, "Sign in with Google");

    second.connect(OWN_KEY).await;
    assert_eq!(second.post("/connect/disconnect", json!({})).await.header("location"), "/connect/disconnect");
    second.get("/connect/disconnect").await.assert_shows(200, "Delete your account?");
    assert_eq!(app.db().sql("SELECT email FROM accounts"), EMAIL);

    second.disconnect().await.assert_shows(200, "Disconnected.");
    assert_no_banner(&mut second).await;
    third.save_key(OWN_KEY).await.assert_shows(403, "Nothing was changed");
    third.get("/connect").await.assert_shows(200, "Sign in with Google");
    other.get("/connect").await.assert_shows(200, "Signed in as");
}

#[tokio::test]
async fn mistyped_keys_hold_up_one_account_and_the_wait_is_given() {
    let app = with_sign_in().start().await;
    let mut browser = app.signed_in(EMAIL).await;
    for _ in 0..10 {
        browser.save_key(OWN_KEY).await.assert_shows(400, "does not recognise");
    }
    app.advance(1200);
    browser.save_key(KEY).await.assert_shows(429, "Try again in 40 minutes.");
    assert_eq!(app.signed_in(OTHER_EMAIL).await.save_key(KEY).await.status, 303);
}

#[tokio::test]
async fn a_forms_address_and_a_mistyped_path_are_pages() {
    let app = start(with_sign_in()).await;
    for form in ["save", "remove-key", "reveal", "end-url", "end-app", "signout"] {
        app.browser().get(&format!("/connect/{form}")).await.assert_shows(405, "Back to your account");
    }
    for path in ["/conect", "/connect/nothing"] {
        app.browser().get(path).await.assert_shows(404, "There is no such page");
    }
}

#[tokio::test]
async fn the_pages_say_what_the_allowance_buys_and_what_watches_do() {
    let app = start(with_allowance(with_products())).await;
    for path in ["/", "/support", "/connect"] {
        app.browser_on(FLIGHTS).get(path).await.assert_shows(200, "One route on one date takes one request");
    }
    for (origin, has_watches) in [(FLIGHTS, true), (HOTELS, false)] {
        let mut browser = app.browser_on(origin).signed_in(EMAIL).await;
        browser.connect(OWN_KEY).await;
        for page in [app.oauth_client().await.ask(&mut browser, json!({})).await, browser.get("/connect").await] {
            page.assert_shows(200, "your email address");
            assert_eq!(page.text.contains("up to half of its flights plan"), has_watches);
        }
        assert_eq!(browser.get("/privacy").await.text.contains("30 days after its last date"), has_watches);
    }
    assert_eq!(app.db().sql("SELECT may_watch FROM connect_tokens ORDER BY 1"), "f\nt");
}
