//! Whether the deployment can fetch Claude's client metadata documents. It does the fetching itself, since their host
//! turns callers away by address.

use super::checker::{Checker, fetch, note};

impl Checker {
    pub(super) async fn client_documents(&mut self) {
        let metadata = fetch(self.get("/.well-known/oauth-authorization-server")).await.json;
        if metadata["client_id_metadata_document_supported"] == false {
            return note("MCP_OAUTH_CLIENT_DOCUMENTS is off, so clients register instead of naming a document.");
        }
        let report = fetch(self.get("/health?probe=client_documents")).await.json;
        let Some(documents) = report["client_documents"].as_array() else {
            return note("The server did not try to fetch Claude's client documents. It may be an older release.");
        };
        for document in documents {
            let id = document["client_id"].as_str().unwrap_or_default();
            match document["outcome"].as_str().unwrap_or_default() {
                "unheard" => note(&format!("The server cannot fetch {id}, so a stored or built-in copy stands in.")),
                "changed" => note(&format!(
                    "The server can fetch {id}, but its built-in copy is out of date. That matters if a fetch fails."
                )),
                outcome => {
                    let cause = document["cause"].as_str().unwrap_or_default();
                    let fix = format!("{cause} Set MCP_OAUTH_CLIENT_DOCUMENTS=off, so that Claude registers instead.");
                    self.expect(outcome == "fetched", &format!("The server can fetch {id}"), &fix);
                }
            }
        }
    }
}
