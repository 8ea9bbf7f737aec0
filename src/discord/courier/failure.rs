//! What a failed request means. Discord's JSON code decides: one status can be final or passing.

use serenity::all::HttpError;

/// It keeps only numbers, since serenity's own errors hold URLs with tokens in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SendError {
    /// Worth trying again. With the HTTP status, if there was one.
    Passing(Option<u16>),
    /// Discord is holding back the whole bot for a while, and not this one message; with its code.
    HeldBack(isize),
    ClosedDms,
    NoSharedServer,
    /// The channel or the server is gone, or we may not post there.
    OutOfReach,
    NotAMember,
    AlreadyAnswered,
    /// The interaction was not answered in time, and its sender has been told that it failed.
    Expired,
    /// Discord will never take it; with its code.
    Rejected(isize),
}

/// What came of sending something. `Ok(None)` is a success whose answer serenity could not parse,
/// which must not be sent again.
pub fn sent<T>(answer: serenity::Result<T>) -> Result<Option<T>, SendError> {
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(serenity::Error::Json(_)) => Ok(None),
        Err(error) => Err(SendError::of(&error)),
    }
}

impl SendError {
    pub fn of(error: &serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
                Self::of_answer(response.error.code, response.status_code.as_u16())
            }
            serenity::Error::Model(_) => Self::Rejected(0),
            _ => Self::Passing(None),
        }
    }

    fn of_answer(code: isize, status: u16) -> Self {
        match code {
            50_007 | 10_013 => Self::ClosedDms,
            50_278 => Self::NoSharedServer,
            10_003 | 10_004 | 50_001 | 50_013 => Self::OutOfReach,
            10_007 => Self::NotAMember,
            10_062 => Self::Expired,
            40_060 => Self::AlreadyAnswered,
            // Barred from DMs, opening them too fast, and sending disabled for now.
            20_026 | 40_003 | 40_004 => Self::HeldBack(code),
            // Slow mode, and the limits on writing to one channel and to one server.
            20_016 | 20_028 | 20_029 => Self::Passing(Some(status)),
            // An answer with no code is a proxy's, and all that it is sure of is a size.
            -1 if status != 413 => Self::Passing(Some(status)),
            _ if matches!(status, 401 | 408 | 429 | 500..) => Self::Passing(Some(status)),
            _ => Self::Rejected(code),
        }
    }
}
