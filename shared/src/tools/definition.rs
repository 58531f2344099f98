//! What there is to know about one tool.

use crate::{
    replies::Shape,
    settings::{Product, Settings},
};
use serde_json::{Value, json};
use std::sync::LazyLock;

pub struct Definition {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub input_schema: LazyLock<Value>,
    pub shape: Shape,
    pub effect: Effect,
    pub offered: fn(Product, &Settings) -> bool,
}

/// What a call does, as far as a client should know before it allows one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Searches,
    Lists,
    /// It leads to charges and mail that cannot be recalled.
    Starts,
    Deletes,
}

impl Definition {
    pub fn annotations(&self) -> Value {
        let only_reads = matches!(self.effect, Effect::Searches | Effect::Lists);
        json!({
            "title": self.title,
            "readOnlyHint": only_reads,
            "destructiveHint": !only_reads,
            "idempotentHint": self.effect != Effect::Searches,
            "openWorldHint": matches!(self.effect, Effect::Searches | Effect::Starts),
        })
    }
}
