//! Somebody whom Google has vouched for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    /// Google's subject.
    pub id: String,
    pub email: String,
}
