//! What there is to know about one tool.

use super::context::Context;
use crate::{
    replies::{Reply, Shape},
    search::Refusal,
    settings::{Product, Settings},
};
use futures_util::future::BoxFuture;
use serde_json::Value;
use std::sync::LazyLock;

pub struct Definition {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub input_schema: LazyLock<Value>,
    pub shape: Shape,
    pub offered: fn(Product, &Settings) -> bool,
    pub answer: for<'a> fn(&'a Context<'a>, &'a Value) -> BoxFuture<'a, Result<Reply, Refusal>>,
}
