//! `/chronicle check`: what is wrong, and how to mend it.

use itertools::Itertools;

use super::breach::{breach, warning};
use crate::rules::model::Names;
use crate::rules::views::{Checkup, Stall};
use crate::words::message::{Message, Tone};
use crate::words::text::{count, escape, handle, month, some_of};

/// Why the log cannot be posted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFault {
    Gone,
    Public,
    OutOfReach,
}

impl LogFault {
    /// What is wrong, and how to mend it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Gone => {
                "The log channel has been deleted. Choose another with `/chronicle setup`."
            }
            Self::Public => {
                "Everyone can read the log channel, and it would hold every secret. Deny @everyone \
                 View Channel there, or choose a private channel."
            }
            Self::OutOfReach => {
                "Catspaw cannot post in the log channel. Add the bot to it, with View Channel, \
                 Send Messages, Embed Links and Attach Files."
            }
        }
    }

    /// The same, to go under a reply about something else.
    pub fn warning(self) -> String {
        warning(format!(
            "{} The log waits until then, and nothing is lost.",
            self.words()
        ))
    }
}

/// What only Discord can say of a chronicle.
#[derive(Clone, Debug, Default)]
pub struct ServerState {
    pub log: Option<LogFault>,
    /// Who else has been let into the log, as mentions.
    pub guests: Vec<String>,
    pub role_gone: bool,
}

impl ServerState {
    /// Who can read the log without being a storyteller, if anyone.
    pub fn guest_warning(&self) -> Option<String> {
        if self.guests.is_empty() {
            return None;
        }
        Some(format!(
            "{} can read the log too, and so every secret. Take out of the channel anyone who is \
             not a storyteller.",
            some_of(&self.guests, 15)
        ))
    }
}

/// What has not reached its reader.
pub struct Mailroom {
    pub unsent_dms: u32,
    pub unsent_posts: u32,
    /// The names of players whose DMs are closed.
    pub closed_dms: Vec<String>,
}

/// It does not say why: its reader may no longer be a storyteller, and the cause may be that the
/// log can be read.
pub fn log_alarm() -> Message {
    Message::new(Tone::Alert, "The storytellers' log is waiting").line(
        "The log channel needs a storyteller's attention now. Run `/chronicle check` in the \
         server. Nothing is lost.",
    )
}

/// What waits for a storyteller, and the command that moves it.
pub(super) fn stall(stall: &Stall, names: Names) -> String {
    match stall {
        Stall::LockedMonth(locked) => {
            format!("{} is locked. Close it with `/st close`.", month(*locked))
        }
        Stall::RefreshUndone => {
            "The refresh was undone, so uses return only with `/st refresh`.".into()
        }
        Stall::Attack { attacker, entry } => format!(
            "{}'s Attack (entry {}) waits for `/st window` or `/st result`.",
            names.character(*attacker),
            entry.0
        ),
    }
}

enum Check {
    Passed(&'static str),
    Failed(String),
}

/// Every check, passed or failed.
pub fn checkup(game: &Checkup, server: &ServerState, mail: &Mailroom, names: Names) -> Message {
    let mut checks = vec![log_channel(server)];
    if server.log != Some(LogFault::Public) {
        checks.extend(server.guest_warning().map(Check::Failed));
    }
    checks.extend([
        role(server),
        delivery(mail),
        closed_dms(mail),
        claims(game, names),
        limits(game, names),
    ]);
    if game.paused {
        let paused = "The chronicle is paused. `/chronicle resume` starts it again.";
        checks.push(Check::Failed(paused.into()));
    }
    for stalled in &game.stalled {
        checks.push(Check::Failed(stall(stalled, names)));
    }

    let failures = checks
        .iter()
        .filter(|check| matches!(check, Check::Failed(_)));
    let report = match failures.count() {
        0 => Message::new(Tone::Success, "All is well"),
        failed => Message::new(
            Tone::Alert,
            format!("{} to look at", count(failed, "thing")),
        ),
    };
    report.lines(checks.into_iter().map(|check| match check {
        Check::Passed(fine) => format!("✅ {fine}"),
        Check::Failed(trouble) => warning(trouble),
    }))
}

fn log_channel(server: &ServerState) -> Check {
    match server.log {
        Some(fault) => Check::Failed(fault.words().into()),
        None => Check::Passed("The log channel is private, and Catspaw can post there."),
    }
}

fn role(server: &ServerState) -> Check {
    if !server.role_gone {
        return Check::Passed("The storyteller role exists.");
    }
    Check::Failed(
        "The storyteller role has been deleted. Whoever has Manage Server stands in, and can \
         choose another with `/chronicle setup`."
            .into(),
    )
}

fn delivery(mail: &Mailroom) -> Check {
    if mail.unsent_dms == 0 && mail.unsent_posts == 0 {
        return Check::Passed("Every message has been delivered.");
    }
    Check::Failed(format!(
        "Not yet delivered: {} and {}. They are retried until they go.",
        count(mail.unsent_dms, "DM"),
        count(mail.unsent_posts, "log post")
    ))
}

fn closed_dms(mail: &Mailroom) -> Check {
    if mail.closed_dms.is_empty() {
        return Check::Passed("No player's DMs are known to be closed.");
    }
    let players = mail
        .closed_dms
        .iter()
        .map(|name| escape(&handle(Some(name))));
    Check::Failed(format!(
        "DMs are closed for {}. They can read everything in `/inbox`, or allow DMs from this \
         server.",
        some_of(players, 20)
    ))
}

fn claims(game: &Checkup, names: Names) -> Check {
    if game.unclaimed.is_empty() {
        return Check::Passed("No character is unclaimed.");
    }
    let unclaimed = game
        .unclaimed
        .iter()
        .map(|character| names.character(*character));
    Check::Failed(format!(
        "Unclaimed: {}. Have their players use `/character claim`, or use `/st assign` or \
         `/st npc`.",
        some_of(unclaimed, 20)
    ))
}

fn limits(game: &Checkup, names: Names) -> Check {
    if game.breaches.is_empty() {
        return Check::Passed("No game limit is broken.");
    }
    let words = |broken| breach(broken, game.system, &game.rulebook, names);
    let broken = game.breaches.iter().map(words).join("\n⚠️ ");
    Check::Failed(format!(
        "{broken}\nMend a limit with `/st set`, or leave it if you meant it."
    ))
}
