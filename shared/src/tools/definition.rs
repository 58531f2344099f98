//! What there is to know about one tool.

use crate::{
    replies::Shape,
    settings::{Product, Settings},
};
use serde_json::Value;
use std::sync::LazyLock;

pub struct Definition {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub input_schema: LazyLock<Value>,
    pub shape: Shape,
    pub offered: fn(Product, &Settings) -> bool,
}
