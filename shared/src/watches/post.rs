//! Hands a letter to the operator's mail server.

use super::Letter;
use crate::settings::Mail;
use async_trait::async_trait;
use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{
        Mailbox, MultiPart,
        header::{HeaderName, HeaderValue},
    },
};
use secrecy::ExposeSecret;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(15);
/// These refuse the recipient. Any other refusal may be the operator's to mend, so the letter waits.
const NO_SUCH_MAILBOX: [&str; 3] = ["5.1.1", "5.1.2", "5.1.3"];

#[async_trait]
pub trait Post: Send + Sync {
    async fn send(&self, letter: &Letter) -> Result<(), PostError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PostError {
    TryLater,
    BadAddress,
}

pub struct Smtp {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Smtp {
    /// It connects on first use. `None` if the URL is not one for SMTP.
    pub fn new(settings: &Mail) -> Option<Self> {
        let builder = AsyncSmtpTransport::<Tokio1Executor>::from_url(settings.smtp_url.expose_secret()).ok()?;
        Some(Self { transport: builder.timeout(Some(PATIENCE)).build(), from: settings.from.parse().ok()? })
    }

    /// Whether the server greets us and takes our password.
    pub async fn answers(&self) -> bool {
        matches!(tokio::time::timeout(PATIENCE, self.transport.test_connection()).await, Ok(Ok(true)))
    }

    fn message(&self, letter: &Letter) -> Option<Message> {
        let header = |name, value: String| HeaderValue::new(HeaderName::new_from_ascii_str(name), value);
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, letter.to.parse().ok()?))
            .subject(&letter.subject)
            // A mailbox can tell a repeat by it.
            .message_id(Some(format!("<{}@{}>", letter.id, self.from.email.domain())))
            .raw_header(header("List-Unsubscribe", format!("<{}>", letter.unsubscribe_url)))
            .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click".into()))
            .raw_header(header("Auto-Submitted", "auto-generated".into()));
        message.multipart(MultiPart::alternative_plain_html(letter.text.clone(), letter.html.clone())).ok()
    }
}

#[async_trait]
impl Post for Smtp {
    async fn send(&self, letter: &Letter) -> Result<(), PostError> {
        let message = self.message(letter).ok_or(PostError::BadAddress)?;
        // The transport's own limit is only for connecting.
        let error = match tokio::time::timeout(2 * PATIENCE, self.transport.send(message)).await {
            Ok(Ok(_)) => return Ok(()),
            Ok(Err(error)) => error,
            Err(_) => return Err(PostError::TryLater),
        };
        // Its text can quote the address, so only the code is logged.
        tracing::warn!(status = ?error.status().map(|code| code.to_string()), "The mail server did not take an alert");
        let is_bad_address =
            error.is_permanent() && NO_SUCH_MAILBOX.iter().any(|code| error.to_string().contains(code));
        Err(if is_bad_address { PostError::BadAddress } else { PostError::TryLater })
    }
}
