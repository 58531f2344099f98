//! A stand-in for Google's sign-in. It checks the client, the redirect URI and PKCE as Google does.
//!
//! `GET /google/auth` shows a form. The same URL with `&email=...` answers it, and `&claims={...}` then puts those
//! claims over the ID token's. An address is always the same account.

use axum::{
    Form, Json, Router,
    extract::{Query, State},
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

pub const CLIENT_ID: &str = "simulated.apps.example";
pub const CLIENT_SECRET: &str = "simulated-google-client-secret";
pub const AUTH_PATH: &str = "/google/auth";
pub const TOKEN_PATH: &str = "/google/token";

/// The page's script carries the request's own parameters into the form's answer.
const CHOOSER: &str = r#"<!doctype html><meta name="viewport" content="width=device-width"><title>Simulated sign-in</title>
<body style="font:16px system-ui;max-width:24em;margin:4em auto"><h1>Simulated sign-in</h1>
<p>This stands in for Google. Any address will do.</p>
<form onsubmit="location.search += '&email=' + encodeURIComponent(this.email.value); return false">
<label>Email <input name="email" value="traveller@example.com"></label> <button>Continue</button></form>"#;

type Fields = HashMap<String, String>;
/// Each unused code's authorization request.
type Codes = Arc<Mutex<HashMap<String, Fields>>>;

pub(crate) fn router() -> Router {
    Router::new().route(AUTH_PATH, get(authorize)).route(TOKEN_PATH, post(token)).with_state(Codes::default())
}

fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", String::as_str)
}

/// The id of the account that signs in with this address.
pub fn subject(email: &str) -> String {
    digest(email)
}

fn digest(text: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(text))
}

async fn authorize(State(codes): State<Codes>, Query(asked): Query<Fields>) -> Response {
    let expected = [
        ("client_id", CLIENT_ID),
        ("response_type", "code"),
        ("scope", "openid email"),
        ("code_challenge_method", "S256"),
    ];
    if let Some((name, _)) = expected.iter().find(|(name, value)| field(&asked, name) != *value) {
        return (StatusCode::BAD_REQUEST, format!("{name} is wrong")).into_response();
    }
    if !asked.contains_key("email") {
        return Html(CHOOSER).into_response();
    }
    let code = digest(field(&asked, "state"));
    let query =
        serde_urlencoded::to_string([("code", code.as_str()), ("state", field(&asked, "state"))]).expect("a query");
    let back = Redirect::to(&format!("{}?{query}", field(&asked, "redirect_uri")));
    codes.lock().expect("the codes").insert(code, asked);
    back.into_response()
}

async fn token(State(codes): State<Codes>, Form(sent): Form<Fields>) -> Response {
    let asked = codes.lock().expect("the codes").remove(field(&sent, "code")).filter(|asked| {
        (field(&sent, "client_id"), field(&sent, "client_secret")) == (CLIENT_ID, CLIENT_SECRET)
            && field(&sent, "redirect_uri") == field(asked, "redirect_uri")
            && digest(field(&sent, "code_verifier")) == field(asked, "code_challenge")
    });
    let Some(asked) = asked else {
        return (StatusCode::BAD_REQUEST, Json(json!({ "error": "invalid_grant" }))).into_response();
    };
    let mut claims = json!({
        "iss": "https://accounts.google.com",
        "aud": CLIENT_ID,
        // The year 2100, so that it holds on any test's clock.
        "exp": 4_102_444_800_u64,
        "nonce": field(&asked, "nonce"),
        "sub": subject(field(&asked, "email")),
        "email": field(&asked, "email"),
        "email_verified": true,
    });
    for (name, value) in serde_json::from_str::<Map<String, Value>>(field(&asked, "claims")).unwrap_or_default() {
        claims[name] = value;
    }
    let id_token = [json!({ "alg": "RS256" }), claims, json!("unsigned")]
        .map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
    Json(json!({ "id_token": id_token.join("."), "token_type": "Bearer" })).into_response()
}
