//! Answers one request.

use super::{
    Fault, Progress, Prompt, Request, Resource, Tool, ToolResult,
    revision::{Era, LATEST_LEGACY, SUPPORTED, is_legacy},
};
use crate::text::excerpt;
use async_trait::async_trait;
use axum::http::StatusCode;
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};
use std::collections::BTreeMap;
use tokio_util::sync::CancellationToken;

/// Lists change only with a deployment.
const CACHE_MILLISECONDS: u32 = 300_000;

#[async_trait]
pub trait Server: Sync {
    fn info(&self) -> Value;
    fn instructions(&self) -> String;
    fn tools(&self) -> Vec<Tool>;
    fn prompts(&self) -> Vec<&'static Prompt>;
    fn resources(&self) -> Vec<Resource>;
    /// `None` for a tool that is not offered. After `stop`, a tool starts nothing new but still answers.
    async fn call(
        &self,
        name: &str,
        arguments: &Value,
        progress: Progress,
        stop: CancellationToken,
    ) -> Option<ToolResult>;
}

pub struct Answer {
    pub status: StatusCode,
    pub json: String,
}

/// Declares no change notifications, so that no client holds a stream open for them.
pub fn capabilities() -> Value {
    json!({ "tools": {}, "prompts": {}, "resources": {}, "extensions": { "io.modelcontextprotocol/ui": {} } })
}

pub(super) async fn answer(
    request: &Request,
    server: &dyn Server,
    progress: Progress,
    stop: CancellationToken,
) -> Answer {
    match dispatch(&Responder { request, server }, progress, stop).await {
        Ok(json) => Answer { status: StatusCode::OK, json },
        Err(fault) => Answer { status: fault.status, json: fault.to_json(&request.id) },
    }
}

async fn dispatch(responder: &Responder<'_>, progress: Progress, stop: CancellationToken) -> Result<String, Fault> {
    let Responder { request: Request { method, params, era, .. }, server } = responder;
    let name = params["name"].as_str().unwrap_or_default();
    let invalid = |message: String| Fault::new(StatusCode::OK, Fault::INVALID_PARAMS, message);
    match (method.as_str(), era) {
        ("initialize", Era::Legacy) => responder.result(json!({
            "protocolVersion": params["protocolVersion"].as_str().filter(|asked| is_legacy(asked)).unwrap_or(LATEST_LEGACY),
            "capabilities": capabilities(),
            "serverInfo": server.info(),
            "instructions": server.instructions(),
        })),
        ("ping", Era::Legacy) => responder.result(json!({})),
        ("server/discover", Era::Modern) => responder.cacheable(json!({
            "supportedVersions": SUPPORTED,
            "capabilities": capabilities(),
            "instructions": server.instructions(),
        })),
        ("tools/list", _) => responder.cacheable(BTreeMap::from([("tools", server.tools())])),
        ("prompts/list", _) => responder.cacheable(json!({ "prompts": server.prompts() })),
        ("resources/list", _) => responder.cacheable(json!({ "resources": server.resources() })),
        ("resources/templates/list", _) => responder.cacheable(json!({ "resourceTemplates": [] })),
        ("tools/call", _) => {
            let result = server.call(name, &params["arguments"], progress, stop).await;
            let result = result.ok_or_else(|| invalid(format!("Unknown tool: {}.", excerpt(name, 80))))?;
            responder.result(CallResult {
                content: [TextBlock { r#type: "text", text: result.payload.get() }],
                structured_content: &result.payload,
                is_error: result.is_error,
            })
        }
        ("prompts/get", _) => {
            let prompt = server.prompts().into_iter().find(|prompt| prompt.name == name);
            let prompt = prompt.ok_or_else(|| invalid(format!("Unknown prompt: {}.", excerpt(name, 80))))?;
            let text = prompt.render(&params["arguments"]).map_err(|name| invalid(format!("{name} is required.")))?;
            let message = json!({ "role": "user", "content": TextBlock { r#type: "text", text: &text } });
            responder.result(json!({ "description": prompt.description, "messages": [message] }))
        }
        ("resources/read", _) => {
            let uri = params["uri"].as_str().unwrap_or_default();
            let is_asked_for = |resource: &Resource| resource.uri == uri || resource.earlier_uris.contains(&uri);
            let Some(found) = server.resources().into_iter().find(is_asked_for) else {
                let code = if *era == Era::Modern { Fault::INVALID_PARAMS } else { Fault::LEGACY_UNKNOWN_RESOURCE };
                let fault = Fault::new(StatusCode::OK, code, "Resource not found.");
                return Err(fault.with_data(json!({ "uri": params["uri"] })));
            };
            let item = json!({ "uri": uri, "mimeType": found.mime_type, "text": found.text, "_meta": found.meta });
            responder.cacheable(json!({ "contents": [item] }))
        }
        _ => {
            // A legacy client reads 404 as a lost session.
            let status = if *era == Era::Modern { StatusCode::NOT_FOUND } else { StatusCode::OK };
            Err(Fault::new(status, Fault::UNKNOWN_METHOD, format!("Unknown method: {}.", excerpt(method, 80))))
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CallResult<'a> {
    content: [TextBlock<'a>; 1],
    structured_content: &'a RawValue,
    is_error: bool,
}

#[derive(Serialize)]
struct TextBlock<'a> {
    r#type: &'static str,
    text: &'a str,
}

/// Adds what the modern revision asks of every result, in one place.
struct Responder<'a> {
    request: &'a Request,
    server: &'a dyn Server,
}

impl Responder<'_> {
    fn result(&self, result: impl Serialize) -> Result<String, Fault> {
        self.respond(result, json!({}))
    }

    fn cacheable(&self, result: impl Serialize) -> Result<String, Fault> {
        self.respond(result, json!({ "ttlMs": CACHE_MILLISECONDS, "cacheScope": "public" }))
    }

    fn respond<T: Serialize>(&self, fields: T, mut modern: Value) -> Result<String, Fault> {
        #[derive(Serialize)]
        struct Response<'a, T> {
            jsonrpc: &'static str,
            id: &'a Value,
            result: Joined<T>,
        }
        #[derive(Serialize)]
        struct Joined<T> {
            #[serde(flatten)]
            fields: T,
            #[serde(flatten)]
            modern: Option<Value>,
        }
        let modern = (self.request.era == Era::Modern).then(|| {
            modern["resultType"] = "complete".into();
            modern["_meta"] = json!({ "io.modelcontextprotocol/serverInfo": self.server.info() });
            modern
        });
        serde_json::to_string(&Response { jsonrpc: "2.0", id: &self.request.id, result: Joined { fields, modern } })
            .map_err(|_| Fault::http(StatusCode::INTERNAL_SERVER_ERROR, "The result could not be written."))
    }
}
