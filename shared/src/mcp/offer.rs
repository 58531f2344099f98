//! What a server offers: tools, prompts and resources.

use serde::Serialize;
use serde_json::{Value, value::RawValue};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub input_schema: &'static Value,
    pub output_schema: Option<&'static RawValue>,
    pub annotations: Value,
    #[serde(rename = "_meta")]
    pub meta: Value,
}

pub struct ToolResult {
    /// Sent as `structuredContent`, and again as the text block for clients that read only that.
    pub payload: Box<RawValue>,
    pub is_error: bool,
}

#[derive(Serialize)]
pub struct Prompt {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub arguments: &'static [PromptArgument],
    /// With `{name}` for each argument.
    #[serde(skip)]
    pub template: &'static str,
}

#[derive(Serialize)]
pub struct PromptArgument {
    pub name: &'static str,
    pub description: &'static str,
    pub required: bool,
    #[serde(skip)]
    pub default: &'static str,
}

impl Prompt {
    /// The error is the name of a missing argument.
    pub(super) fn render(&self, given: &Value) -> Result<String, &'static str> {
        let mut text = String::new();
        // One pass over the template, so that braces in a value stay text.
        for piece in self.template.split(['{', '}']) {
            let Some(argument) = self.arguments.iter().find(|argument| argument.name == piece) else {
                text.push_str(piece);
                continue;
            };
            match &given[argument.name] {
                Value::String(value) if !value.trim().is_empty() => text.push_str(value.trim()),
                Value::Number(value) => text.push_str(&value.to_string()),
                _ if argument.required => return Err(argument.name),
                _ => text.push_str(argument.default),
            }
        }
        Ok(text)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    pub uri: &'static str,
    /// It is read at these too, and not listed at them.
    #[serde(skip)]
    pub earlier_uris: &'static [&'static str],
    pub name: &'static str,
    pub description: &'static str,
    pub mime_type: &'static str,
    #[serde(rename = "_meta")]
    pub meta: Value,
    #[serde(skip)]
    pub text: &'static str,
}
