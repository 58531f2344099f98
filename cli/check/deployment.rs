//! What only a real deployment can show. None of it costs an upstream request.

use super::checker::{Checker, fetch, note};
use serde_json::{Value, json};
use std::time::Duration;

const SOURCE_PATHS: [&str; 4] = ["/Cargo.toml", "/shared/src/lib.rs", "/vercel.json", "/.env"];
const REWRITES: &str = "Deploy vercel.json as it is, with the framework preset set to Other.";

impl Checker {
    /// False if the server does not answer at all.
    pub(super) async fn deployment(&mut self, metrics_token: Option<&str>, cron_secret: Option<&str>) -> bool {
        let health = fetch(self.get("/health?probe=a+b")).await;
        let fix = match health.status {
            0 => format!("Nothing answers there: {}", health.text),
            500 => format!("A variable is wrong. Correct it and deploy again: {}", health.text),
            401 | 403 | 300..=399 => {
                "Use the production URL, and turn off Vercel's Deployment Protection for it.".into()
            }
            status => format!("It answered {status}. {REWRITES}"),
        };
        if !self.expect(health.json["status"] == "ok", "/health answers", &fix) {
            return false;
        }
        let (health, endpoint) = (health.json, format!("{}/mcp", self.origin));
        let fix = format!("It advertises {}. Set MCP_PUBLIC_URL={endpoint}", health["mcp_endpoint"]);
        self.expect(health["mcp_endpoint"] == endpoint, "The public URL is this one", &fix);
        let fix = "Something in front of the server rewrites queries (vercel dev does). An OAuth state with a space will break.";
        self.expect(health["probe"] == "a b", "A query string with + arrives unaltered", fix);
        let tools = self.tools().await;
        self.expect(!tools.is_empty(), &format!("/mcp lists its tools: {}", tools.join(", ")), REWRITES);
        self.pages().await;
        self.streaming().await;
        self.database(&health, tools.first(), metrics_token).await;
        self.sign_in(&health).await;
        self.watches(&health, cron_secret).await;
        if health["server_side_key_configured"] == true {
            note("RAPIDAPI_KEY is in use: whoever can reach this URL spends that plan.");
        }
        if health["contact_email"].is_null() {
            note("CONTACT_EMAIL is not set, so the policy pages name no contact.");
        }
        true
    }

    /// The paths that do not answer with `status`.
    async fn other_than(&self, status: u16, paths: &[&str]) -> Vec<String> {
        let mut wrong = Vec::new();
        for path in paths {
            if fetch(self.get(path)).await.status != status {
                wrong.push(path.to_string());
            }
        }
        wrong
    }

    async fn pages(&mut self) {
        let missing = self
            .other_than(200, &["/", "/try", "/privacy", "/terms", "/support", "/.well-known/mcp/server-card.json"])
            .await;
        self.expect(
            missing.is_empty(),
            "The pages and the server card answer",
            &format!("Not {}. {REWRITES}", missing.join(", ")),
        );
        let exposed = self.other_than(404, &SOURCE_PATHS).await;
        let fix = format!(
            "{} should be 404. Keep public/robots.txt and .vercelignore, and change any secret that was shown.",
            exposed.join(", ")
        );
        self.expect(exposed.is_empty(), "No source file is published", &fix);
    }

    async fn streaming(&mut self) {
        let mut chunks = Vec::new();
        if let Ok(mut response) = self.get("/health?probe=stream").send().await {
            while let Ok(Some(chunk)) = response.chunk().await {
                chunks.push(chunk);
            }
        }
        let complete = chunks.concat().ends_with(b"data: 3\n\n");
        let fix = "A proxy buffers or cuts event streams, so progress will not show. Turn its buffering off.";
        self.expect(complete && chunks.len() > 1, "An event stream arrives in pieces, and whole", fix);
    }

    async fn database(&mut self, health: &Value, tool: Option<&String>, metrics_token: Option<&str>) {
        let Some(database) = health.get("database") else {
            return note(
                "DATABASE_URL is not set: there is no sign-in, and call counts last only as long as an instance.",
            );
        };
        let (version, wanted) = (database["schema_version"].as_i64(), database["schema_wanted"].as_i64());
        let Some(version) = version else {
            let fix = "Set DATABASE_URL to Neon's pooled connection string, for a role that may create tables. The function's log has the cause.";
            self.expect(false, "The database answers and its schema is applied", fix);
            return;
        };
        let what = format!("The database answers, with schema version {version} of {}", wanted.unwrap_or_default());
        self.expect(Some(version) >= wanted, &what, "Run the files in migrations/ with psql, in order.");
        note("Run this again after ten idle minutes, to see the database wake.");

        let (Some(token), Some(tool)) = (metrics_token, tool) else {
            return note("With METRICS_TOKEN set here too, this also checks that work done after a reply lands.");
        };
        let calls = async || {
            fetch(self.get("/metrics").header("x-metrics-token", token)).await.json["totals"]["tool_calls"].as_u64()
        };
        let before = calls().await;
        // It has no arguments, so it is refused before the key is looked at, and still counted.
        self.call("farescout-check", tool, json!({})).await;
        tokio::time::sleep(Duration::from_secs(2)).await;
        let landed = before.is_some() && calls().await > before;
        let fix = "Check that METRICS_TOKEN is the deployment's. If it is, the platform suspends instances early; turn on Fluid compute.";
        self.expect(landed, "A count written after the reply lands", fix);
    }

    async fn sign_in(&mut self, health: &Value) {
        let missing: Vec<_> =
            health["connect_missing"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        note(&format!(
            "Google's authorised redirect URI must be exactly {}",
            health["google_redirect_uri"].as_str().unwrap_or_default()
        ));
        if missing.iter().filter(|name| **name != "DATABASE_URL").count() == 3 {
            return note(&format!("Sign-in is off. To turn it on, set {}.", missing.join(", ")));
        }
        if !self.expect(
            missing.is_empty(),
            "Sign-in has its variables",
            &format!("Set {}, and deploy again.", missing.join(", ")),
        ) {
            return;
        }
        let starts = self.other_than(302, &["/connect/start"]).await.is_empty();
        self.expect(starts, "/connect/start sends the browser on", REWRITES);
        if health["oauth_enabled"] != true {
            return note("MCP_OAUTH is off, so clients cannot sign in by themselves.");
        }
        let paths = ["protected-resource", "authorization-server"]
            .map(|kind| ["", "/mcp", "/mcp/oauth"].map(|suffix| format!("/.well-known/oauth-{kind}{suffix}")));
        let missing = self.other_than(200, &paths.as_flattened().iter().map(String::as_str).collect::<Vec<_>>()).await;
        let fix = format!(
            "Not {}. If the platform reserves /.well-known, put these documents in public/.well-known/.",
            missing.join(", ")
        );
        self.expect(missing.is_empty(), "OAuth metadata answers, with and without a path", &fix);
        let challenged = fetch(self.rpc("/mcp/oauth", "tools/list", json!({}))).await.status == 401;
        self.expect(challenged, "/mcp/oauth asks a client to sign in", REWRITES);
        self.client_documents().await;
        match health["trial_day_cap"].as_u64() {
            Some(cap @ 1..) => note(&format!("The free allowance is on, at {cap} requests a day.")),
            _ => note("The free allowance is off. To turn it on, set PAID_TRIAL_DAY_CAP and PAID_TRIAL_RAPIDAPI_KEY."),
        }
    }
}
