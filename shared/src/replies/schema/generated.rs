//! Holds the files in `schemas/` to the structs. `scripts/generate` rewrites them.

use crate::replies::Reply;
use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Map, Value, json};
use std::path::Path;

/// The `kind`s of reply in each output schema, beside a refusal.
const OUTPUT_SCHEMAS: [(&str, &[&str]); 8] = [
    ("flights", &["flights"]),
    ("destinations", &["destinations"]),
    ("tours", &["tours"]),
    ("hotels", &["stay", "stays"]),
    ("homes", &["stay"]),
    ("comparison", &["comparison"]),
    ("trips", &["trips"]),
    ("watches", &["watches"]),
];

fn reply_schema(is_inlined: bool) -> Value {
    let mut settings = SchemaSettings::draft07().for_serialize().with_transform(RecursiveTransform(tidy));
    settings.inline_subschemas = is_inlined;
    settings.into_generator().into_root_schema_for::<Reply>().to_value()
}

/// A key that may be absent is never null unless it is marked so, and Rust's integer widths mean nothing to a client.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    schema.remove("minimum");
    schema.remove("maximum");
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (name, property) in properties {
        let is_marked = property.as_object_mut().and_then(|property| property.remove("nullable")).is_some();
        if !is_marked && !required.contains(&json!(name)) {
            remove_null(property);
        }
    }
}

fn remove_null(property: &mut Value) {
    if let Some([kind, _null]) = property["type"].as_array().map(Vec::as_slice) {
        property["type"] = kind.clone();
    }
    if let Some(Value::Array(choices)) = property.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::Array(choices)) = property.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}

/// The one JSON type of a schema, if it has one.
fn only_type(schema: &Value) -> Option<&str> {
    if let Some(kind) = schema["type"].as_str() {
        return Some(kind);
    }
    let choices = schema["anyOf"].as_array().or(schema["oneOf"].as_array())?;
    let kind = only_type(choices.first()?)?;
    choices.iter().all(|choice| only_type(choice) == Some(kind)).then_some(kind)
}

/// Some clients refuse unions and references, and all of them pay for every byte of `tools/list`. So a tool's
/// output schema has each top-level key and its type, and leaves out those that can be null.
fn output_schema(whole: &Value, kinds: &[&str]) -> Value {
    let bodies = whole["oneOf"].as_array().unwrap().iter().filter(|body| {
        let kind = body["properties"]["kind"]["const"].as_str().unwrap();
        kind == "refusal" || kinds.contains(&kind)
    });
    let mut properties = Map::new();
    for part in [whole].into_iter().chain(bodies) {
        for (name, property) in part["properties"].as_object().unwrap() {
            match only_type(property) {
                Some("array") => {
                    let items = only_type(&property["items"]).unwrap();
                    properties.insert(name.clone(), json!({ "type": "array", "items": { "type": items } }))
                }
                Some(kind) => properties.insert(name.clone(), json!({ "type": kind })),
                None => None,
            };
        }
    }
    json!({ "type": "object", "properties": properties, "required": ["results"], "additionalProperties": true })
}

fn hold(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas").join(name).with_extension("json");
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap() == text;
    assert!(is_current, "schemas/{name}.json is out of date. Run scripts/generate");
}

#[test]
fn the_schemas_are_those_of_the_structs() {
    hold("reply", &format!("{:#}\n", reply_schema(false)));
    let whole = reply_schema(true);
    for (name, kinds) in OUTPUT_SCHEMAS {
        hold(name, &output_schema(&whole, kinds).to_string());
    }
}
