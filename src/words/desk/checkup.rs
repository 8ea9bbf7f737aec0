//! `/chronicle check`: what is wrong, and how to mend it.

use super::story;
use crate::rules::model::{Game, Stage, Standing, System, Time};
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
    pub fn words(self) -> &'static str {
        match self {
            Self::Gone => {
                "The log channel has been deleted. Choose another with `/chronicle setup`."
            }
            Self::Public => {
                "Everyone can read the log channel, and it would hold every secret. Deny @everyone View Channel there, \
                 or choose a private channel."
            }
            Self::OutOfReach => {
                "Catspaw cannot post in the log channel. Add the bot to it, with View Channel, Send Messages, Embed \
                 Links and Attach Files."
            }
        }
    }

    pub fn warning(self) -> String {
        format!(
            "⚠️ {} The log waits until then, and nothing is lost.",
            self.words()
        )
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
    pub fn guest_warning(&self) -> Option<String> {
        let guests = some_of(&self.guests, 15);
        let mend = "Take out of the channel anyone who is not a storyteller.";
        (!guests.is_empty())
            .then(|| format!("{guests} can read the log too, and so every secret. {mend}"))
    }
}

pub struct Mailroom {
    pub unsent_dms: u32,
    pub unsent_posts: u32,
    pub closed_dms: Vec<String>,
}

/// It does not say why: its reader may no longer be a storyteller, and the cause may be that the log can be read.
pub fn log_alarm() -> Message {
    Message::new(Tone::Alert, "The storytellers' log is waiting").line(
        "The log channel needs a storyteller's attention now. Run `/chronicle check` in the server. Nothing is lost.",
    )
}

/// What no timer will move, and so waits for a storyteller.
pub fn stalled(game: &Game, now: Time) -> Vec<String> {
    let period = match game.system() {
        System::Influence if game.is_locked(now) => Some(format!(
            "{} is locked. Close it with `/st close`.",
            month(game.period().month)
        )),
        System::Allies if game.period().stage == Stage::Waiting => {
            Some("The refresh was undone, so uses return only with `/st refresh`.".into())
        }
        _ => None,
    };
    let attacks = game
        .attacks
        .all()
        .filter(|attack| attack.due.is_none())
        .map(|it| {
            format!(
                "{}'s Attack (entry {}) waits for `/st window` or `/st result`.",
                game.name(it.deed.actor),
                it.entry.0
            )
        });
    period.into_iter().chain(attacks).collect()
}

pub fn checkup(game: &Game, premises: &ServerState, mail: &Mailroom, now: Time) -> Message {
    let unclaimed: Vec<_> = game
        .characters
        .all()
        .filter(|it| it.standing == Standing::Played && it.player.is_none())
        .collect();
    let unsent = format!(
        "Not yet delivered: {} and {}. They are retried until they go.",
        count(mail.unsent_dms, "DM"),
        count(mail.unsent_posts, "log post")
    );
    let closed = some_of(
        mail.closed_dms
            .iter()
            .map(|name| escape(&handle(Some(name)))),
        20,
    );
    let breaches = game.breaches();
    let broken = breaches
        .iter()
        .map(|it| story::breach(game, it))
        .collect::<Vec<_>>()
        .join("\n⚠️ ");
    let checks = [
        (premises.log.map(|fault| fault.words().into()), "The log channel is private, and Catspaw can post there."),
        (premises.guest_warning().filter(|_| premises.log != Some(LogFault::Public)), ""),
        (
            premises.role_gone.then(|| {
                "The storyteller role has been deleted. Whoever has Manage Server stands in, and can choose another \
                 with `/chronicle setup`."
                    .into()
            }),
            "The storyteller role exists.",
        ),
        ((mail.unsent_dms + mail.unsent_posts > 0).then_some(unsent), "Every message has been delivered."),
        (
            (!closed.is_empty()).then(|| {
                format!(
                    "DMs are closed for {closed}. They can read everything in `/inbox`, or allow DMs from this server."
                )
            }),
            "No player's DMs are known to be closed.",
        ),
        (
            (!unclaimed.is_empty()).then(|| {
                let names = some_of(unclaimed.iter().map(|it| &it.name), 20);
                format!(
                    "Unclaimed: {names}. Have their players use `/character claim`, or use `/st assign` or `/st npc`."
                )
            }),
            "No character is unclaimed.",
        ),
        (
            (!breaches.is_empty())
                .then(|| format!("{broken}\nMend a limit with `/st set`, or leave it if you meant it.")),
            "No game limit is broken.",
        ),
        (game.is_paused().then(|| "The chronicle is paused. `/chronicle resume` starts it again.".into()), ""),
    ];
    let checks: Vec<_> = checks
        .into_iter()
        .chain(stalled(game, now).into_iter().map(|it| (Some(it), "")))
        .collect();
    let troubles = checks
        .iter()
        .filter(|(trouble, _)| trouble.is_some())
        .count();
    let (tone, title) = if troubles == 0 {
        (Tone::Success, "All is well".into())
    } else {
        (
            Tone::Alert,
            format!("{} to look at", count(troubles, "thing")),
        )
    };
    Message::new(tone, title).lines(checks.into_iter().map(
        |(trouble, fine): (Option<String>, &str)| match trouble {
            Some(trouble) => format!("⚠️ {trouble}"),
            None if fine.is_empty() => String::new(),
            None => format!("✅ {fine}"),
        },
    ))
}
