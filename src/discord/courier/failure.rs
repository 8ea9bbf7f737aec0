//! What a failed request means. Discord's JSON code decides: one status can be final or passing.

use serenity::all::HttpError;

/// It keeps only numbers, since serenity's own errors hold URLs with tokens in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SendError {
    /// Worth trying again. With the HTTP status, if there was one.
    Passing(Option<u16>),
    ClosedDms,
    /// The channel is gone, or we may not post there.
    OutOfReach,
    NotAMember,
    AlreadyAnswered,
    /// Discord will never take it; with its code.
    Rejected(isize),
}

impl SendError {
    pub fn of(error: &serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
                match (response.error.code, response.status_code.as_u16()) {
                    (50_007 | 50_278 | 10_013, _) => Self::ClosedDms,
                    (10_003 | 50_001 | 50_013, _) => Self::OutOfReach,
                    (10_007, _) => Self::NotAMember,
                    (40_060, _) => Self::AlreadyAnswered,
                    // Opening DMs too fast; and an answer with no code is a proxy's, not Discord's.
                    (40_003 | -1, status) | (_, status @ (401 | 408 | 429 | 500..)) => {
                        Self::Passing(Some(status))
                    }
                    (code, _) => Self::Rejected(code),
                }
            }
            serenity::Error::Model(_) => Self::Rejected(0),
            _ => Self::Passing(None),
        }
    }
}
