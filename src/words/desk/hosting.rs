//! What is said when the trouble is with the host or with Discord, and not with the game.

use super::checkup::{LogReader, mentions};
use crate::intent::Desk;
use crate::rules::model::{EntryId, PersonId};
use crate::words::message::{Message, Tone};
use crate::words::refusal::not_done;
use crate::words::text::person;

/// The answer to anything but `/privacy`, in a chronicle that the host has suspended.
pub fn suspended() -> Message {
    not_done(
        "Whoever hosts Catspaw has suspended this chronicle. Nothing is lost, and `/privacy` \
         still works. A storyteller can ask the host about it.",
    )
}

/// Takes the place of a reply that Discord would not take.
pub fn reply_refused(reply: &Message) -> Message {
    Message::new(Tone::Refused, "The answer could not be shown")
        .line(format!(
            "Discord would not take the answer, which was “{}”.",
            reply.title
        ))
        .line("If that says that something was done, it was. Otherwise try again, or ask for less.")
}

/// Stands for a file that is too large to send.
pub fn file_left_out(name: &str) -> String {
    format!("⚠️ `{name}` is larger than Discord allows, so it is left out. Ask for less at a time.")
}

/// For storytellers, when a timer has failed too often.
pub fn timer_set_aside() -> Message {
    Message::new(Tone::Alert, "A timer failed, and was set aside").line(
        "Something that was due could not be done, and the timers after it wait too. Commands \
         and undo still work. **Check**, in the desk's Settings, can try it again, and the host has been told.",
    )
}

/// The answer to **Try again**.
pub fn after_retrying(failed_again: bool) -> Message {
    if !failed_again {
        return Message::new(Tone::Success, "The timer is running again");
    }
    not_done(
        "The timer failed again. Do its work by hand, with `/st close`, `/st refresh` or \
         `/st window`, or undo what led to it.",
    )
}

/// For storytellers, after the host has restored a backup. It goes by DM too, so it holds no secret.
pub fn restored(newest: EntryId, has_stalled: bool) -> Message {
    Message::new(Tone::Alert, "The chronicle was restored from a backup")
        .line(format!(
            "It stands as it did after entry {}. Whatever was played after the backup is gone, \
             though its messages are still in Discord. Players have not been told of \
             the restore.",
            newest.0
        ))
        .line(
            "Mail that the backup had yet to send is not sent twice: players find it in \
             `/inbox`, and waiting cards are on the desk.",
        )
        .when(has_stalled, |message| {
            message.line(
                "Something fell due after the backup, and players may have been told how it came \
                 out. So it waits for you: the desk says what.",
            )
        })
}

/// For the log, so that the other storytellers know.
pub fn readers_accepted(accepted: &[&LogReader], by: PersonId) -> Message {
    let readers = mentions(accepted.iter().copied());
    Message::new(Tone::Alert, "The log has new readers")
        .line(format!("{} accepted {readers}.", person(by)))
}

/// The answer to **Accept**.
pub fn after_accepting(accepted: &[&LogReader], waiting: &[&LogReader]) -> Message {
    let reply = if accepted.is_empty() {
        not_done("None of them is waiting to be accepted any more.")
    } else {
        let readers = mentions(accepted.iter().copied());
        Message::new(Tone::Success, "Accepted").line(format!("{readers} may read the log."))
    };
    if waiting.is_empty() {
        return reply;
    }
    let others = mentions(waiting.iter().copied());
    reply
        .line(format!(
            "The log still waits, since {others} can now read it too."
        ))
        .button("Check again", Desk::Checkup)
}
