//! `/connect`: Google sign-in, the stored key, connect URLs and Disconnect.

use super::*;
use crate::support::{MASTER_KEY, ORIGIN, assert_has};
use simulator::{Fault, Listing, Plan, Rule};

#[tokio::test]
async fn only_a_verified_fresh_id_token_for_this_sign_in_is_believed() {
    let app = start(with_sign_in()).await;
    let wrong = "not for this sign-in";
    let cases = [
        (json!({ "iss": "https://accounts.example" }), wrong),
        (json!({ "aud": "another.apps.example" }), wrong),
        (json!({ "nonce": "another" }), wrong),
        (json!({ "exp": 1_700_000_000 }), wrong),
        (json!({ "sub": "" }), wrong),
        (json!({ "email_verified": false }), "not verified"),
    ];
    for (claims, cause) in cases {
        let mut browser = app.browser();
        browser.sign_in_with(EMAIL, claims).await.assert_shows(400, cause);
        browser.get("/connect").await.assert_shows(200, "Sign in with Google");
    }
    let mut browser = app.browser();
    let back = browser.sign_in_with("<i>a</i>@example.com", json!({ "iss": "accounts.google.com" })).await;
    assert_eq!(back.header("location"), "/connect");
    browser.get("/connect").await.assert_shows(200, "Signed in as &#60;i&#62;a");
}

#[tokio::test]
async fn a_callback_counts_once_in_the_browser_that_began_it_and_in_time() {
    let app = start(with_sign_in()).await;
    let (mut browser, mut other) = (app.browser(), app.browser());
    let sent = browser.get("/connect/start").await;
    let back = browser.at_google(&sent, EMAIL, json!({})).await;
    other.get(&back).await.assert_shows(400, "another browser");
    other.get("/connect/start").await;
    other.get(&back).await.assert_shows(400, "another browser");

    let cancelled = format!("/connect/callback?error=access_denied&state={}", sent.redirected_with()["state"]);
    browser.get(&cancelled.replace('"', "")).await.assert_shows(400, "cancelled");
    let (mut replaying, mut late) = (browser.clone(), browser.clone());
    assert_eq!(browser.get(&back).await.status, 302);
    assert!(browser.cookies.keys().eq(["fp_session"]));
    replaying.get(&back).await.assert_shows(400, "did not confirm");
    app.advance(600);
    late.get(&back).await.assert_shows(400, "expired");
    app.advance(3000);
    browser.get("/connect").await.assert_shows(200, "Sign in with Google");
}

#[tokio::test]
async fn pages_cannot_be_framed_or_stored_and_cookies_stay_under_connect() {
    let app = start(with_sign_in()).await;
    let mut browser = app.browser();
    let mut pages = vec![browser.get("/connect").await, browser.get("/connect/callback").await];
    let back = browser.sign_in_with(EMAIL, json!({})).await;
    let session = back.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
    let session = session.filter(|line| line.starts_with("fp_session=")).collect::<String>();
    for attribute in ["HttpOnly", "Secure", "SameSite=Lax", "Path=/connect", "Max-Age=3600"] {
        assert!(session.contains(attribute), "{session}");
    }
    assert_eq!(back.header("cache-control"), "no-store");
    pages.extend([browser.get("/connect").await, app.oauth_client().await.ask(&mut browser, json!({})).await]);
    for page in pages {
        let headers = ["cache-control", "x-frame-options", "access-control-allow-origin"].map(|name| page.header(name));
        assert_eq!(headers, ["no-store", "DENY", ""]);
        assert!(page.header("content-security-policy").contains("frame-ancestors 'none'"));
    }
}

#[tokio::test]
async fn a_form_needs_the_session_its_token_and_our_origin() {
    let app = start(with_sign_in()).await;
    let mut browser = app.signed_in(EMAIL).await;
    let caller = app.anonymous().at(&browser.connect(OWN_KEY).await);
    let request = app.oauth_client().await.query(json!({}));

    let mut strangers = [(); 6].map(|()| browser.clone());
    strangers[0].csrf.clear();
    strangers[1].csrf = app.signed_in(OTHER_EMAIL).await.csrf;
    strangers[2].cookies.clear();
    strangers[3].cookies.get_mut("fp_session").unwrap().pop();
    strangers[4].client = app.anonymous().header("origin", "https://other.example");
    strangers[5].client = app.anonymous().header("origin", "null");
    for stranger in &mut strangers {
        for form in ["save", "remove-key", "reveal", "end-url", "end-app", "disconnect", "signout", "authorize"] {
            let fields = json!({ "rapidapi_key": KEY, "request": request, "decision": "approve", "confirmed": "yes" });
            stranger.post(&format!("/connect/{form}"), fields).await.assert_shows(403, "Nothing was changed");
        }
    }
    assert_eq!((search(&caller).await.status(), last_key_sent(&app)), ("ok", OWN_KEY.into()));
}

#[tokio::test]
async fn sign_in_moves_to_the_products_main_host_and_stays_there() {
    let app = start(with_products()).await;
    for path in ["/connect", "/connect/start", "/connect/authorize?client_id=a&state=b%20c"] {
        let moved = app.browser_on("https://air.example").get(path).await;
        assert_eq!((moved.header("location"), moved.header("set-cookie")), (&*format!("{FLIGHTS}{path}"), ""));
    }
    // Behind a proxy that rewrites Host, a second redirect would never end.
    let mut unknown = app.browser_on("https://preview.example");
    assert_eq!(unknown.get("/connect").await.header("location"), format!("{ORIGIN}/connect?moved=1"));
    assert_eq!(unknown.get("/connect?moved=1").await.status, 200);

    let mut at_hotels = app.browser_on(HOTELS);
    let sent = at_hotels.get("/connect/start").await;
    assert_eq!(sent.redirected_with()["redirect_uri"], format!("{HOTELS}/connect/callback"));
    at_hotels.cookies = app.browser_on(FLIGHTS).signed_in(EMAIL).await.cookies;
    at_hotels.get("/connect").await.assert_shows(200, "Sign in with Google");
}

#[tokio::test]
async fn a_key_is_checked_with_at_most_one_billed_request() {
    let app = with_sign_in().start().await;
    let mut browser = app.signed_in(EMAIL).await;
    for implausible in ["", "short", &format!("{OWN_KEY} too"), &format!("fpk_{OWN_KEY}")] {
        browser.save_key(implausible).await.assert_shows(400, "not a RapidAPI key");
    }
    assert_eq!(app.upstream.counts().received, 0);
    browser.save_key(OWN_KEY).await.assert_shows(400, "does not recognise");
    app.upstream.subscribe(OWN_KEY, Listing::Airbnb, Plan::roomy());
    let page = browser.save_key(OWN_KEY).await;
    page.assert_shows(400, "no subscription");
    assert!(!page.text.contains(OWN_KEY));
    assert_eq!((app.upstream.counts().forwarded, &*app.db().sql("SELECT count(sealed_key) FROM accounts")), (0, "0"));

    app.upstream.subscribe(OWN_KEY, Listing::Booking, Plan::roomy());
    let saved = browser.save_key(&format!(" 'x-rapidapi-key': '{OWN_KEY}',\n")).await;
    let page = browser.get(saved.header("location")).await;
    page.assert_shows(200, "Your key is saved");
    page.assert_shows(200, "<code>4321</code>");
    assert!(!page.text.contains(OWN_KEY) && !page.text.contains("fpk_"));
    assert_eq!(app.upstream.counts().forwarded, 1);

    app.upstream.add_rule(Rule::new(Fault::BadGateway));
    browser.save_key(KEY).await;
    browser.get("/connect").await.assert_shows(200, "could not confirm");
    assert_eq!(app.upstream.counts().forwarded, 2);
}

#[tokio::test]
async fn the_check_can_be_turned_off_and_saving_is_limited() {
    let app = start(with_sign_in().var("MCP_CONNECT_VALIDATE", "off")).await;
    let mut browser = app.signed_in(EMAIL).await;
    for _ in 0..10 {
        assert_eq!(browser.save_key(OWN_KEY).await.status, 303);
    }
    let limited = browser.save_key(OWN_KEY).await;
    assert_eq!((limited.status, limited.header("retry-after"), app.upstream.counts().received), (429, "3600", 0));
}

#[tokio::test]
async fn a_connect_token_stands_for_the_current_key_for_90_days() {
    let app = start(with_sign_in()).await;
    let mut browser = app.signed_in(EMAIL).await;
    browser.post("/connect/reveal", json!({})).await.assert_shows(400, "Save a key first");
    let endpoint = browser.connect(KEY).await;
    browser.save_key(OWN_KEY).await;
    let token = endpoint.split_once('=').unwrap().1;
    let callers = [app.anonymous().at(&endpoint), app.with_key(token), app.anonymous().bearer(&token.into())];
    for caller in &callers {
        assert_eq!((search(caller).await.status(), last_key_sent(&app)), ("ok", OWN_KEY.into()));
    }
    search(&app.client().at(&endpoint)).await;
    assert_eq!(last_key_sent(&app), KEY, "a key in the request wins");

    app.advance(90 * DAY - 1);
    let in_june = one_day(json!({ "departure_date": "2027-06-01" }));
    assert_eq!(callers[0].call(ONE_WAY, in_june.clone()).await.status(), "ok");
    app.advance(1);
    assert_eq!(callers[0].call(ONE_WAY, in_june).await["reason"], "disconnected_key");
}

#[tokio::test]
async fn disconnect_ends_every_token_and_code_of_one_account_for_good() {
    let app = start(with_allowance(with_sign_in())).await;
    let (mut browser, client) = (app.signed_in(EMAIL).await, app.oauth_client().await);
    let caller = app.anonymous().at(&browser.connect(OWN_KEY).await);
    let (tokens, code) = (client.tokens(&mut browser).await, client.code(&mut browser, json!({})).await);
    let others = client.tokens(&mut app.signed_in(OTHER_EMAIL).await).await;
    browser.get("/connect").await.assert_shows(200, "<bdi>Example</bdi>");

    browser.disconnect().await;
    let mut browser = app.signed_in(EMAIL).await;
    browser.get("/connect").await.assert_shows(200, "No key is connected");
    assert_eq!(app.db().sql("SELECT email FROM accounts"), OTHER_EMAIL);
    let reconnected = app.anonymous().at(&browser.connect(OWN_KEY).await);

    assert_eq!(search(&reconnected).await.status(), "ok");
    assert_has(&*search(&caller).await, json!({ "needs_api_key": true, "reason": "disconnected_key" }));
    assert_eq!([client.is_admitted(&tokens).await, client.is_admitted(&others).await], [false, true]);
    assert_eq!(client.refresh(&tokens).await.outcome(), refused(400, "invalid_grant"));
    assert_eq!(client.exchange(&code, json!({})).await.outcome(), refused(400, "invalid_grant"));
}

#[tokio::test]
async fn a_key_that_does_not_open_never_falls_back_to_another_payer() {
    let builder = with_allowance(with_sign_in()).var("RAPIDAPI_KEY", KEY).var("ALLOW_ANONYMOUS_SPENDING", "on");
    let app = start(builder).await;
    let mut browser = app.signed_in(EMAIL).await;
    let (endpoint, tokens) = (browser.connect(OWN_KEY).await, app.oauth_client().await.tokens(&mut browser).await);
    let thief = app.anonymous().at(&app.signed_in(OTHER_EMAIL).await.connect(KEY).await);
    let victim = format!("SELECT sealed_key FROM accounts WHERE email = '{EMAIL}'");
    app.db().sql(&format!("UPDATE accounts SET sealed_key = ({victim})"));
    app.upstream.clear_record();

    let rotated = app.sibling().var("MCP_KEY_MASTER", MASTER_KEY.replace('b', "c")).start().await;
    let signed_in = rotated.anonymous().bearer(&tokens["access_token"]);
    for caller in [&thief, &rotated.anonymous().at(&endpoint), &signed_in] {
        search(caller).await.assert_says(&["connect again"]);
    }
    assert_eq!(app.upstream.counts().received, 0);

    let mut browser = rotated.signed_in(EMAIL).await;
    browser.get("/connect").await.assert_shows(200, "can no longer be read");
    let renewed = rotated.anonymous().at(&browser.connect(OWN_KEY).await);
    assert_eq!((search(&renewed).await.status(), last_key_sent(&app)), ("ok", OWN_KEY.into()));
    search(&rotated.anonymous().at(&endpoint)).await.assert_says(&["connect again"]);
    assert_eq!(signed_in.post(&crate::support::request("ping", json!({}))).await.status, 401);
}

#[tokio::test]
async fn two_sign_ins_can_be_under_way_and_a_browser_can_sign_out() {
    let app = start(with_sign_in()).await;
    let mut browser = app.browser();
    let (first, _second) = (browser.get("/connect/start").await, browser.get("/connect/start").await);
    browser.get(&browser.at_google(&first, EMAIL, json!({})).await).await;
    browser.get("/connect").await.assert_shows(200, "Signed in as");
    browser.post("/connect/signout", json!({})).await;
    browser.get("/connect").await.assert_shows(200, "Sign in with Google");
}
