//! `/chronicle check`: what is wrong, and how to mend it.

use itertools::Itertools;

use super::breach::{breach, warning};
use super::news::NewsFault;
use crate::intent::{Desk, Door};
use crate::rules::model::{CharacterId, Names, Time};
use crate::rules::rulebook::Outcomes;
use crate::rules::views::{Checkup, Stall};
use crate::words::message::{Message, Tone, Weight};
use crate::words::text::{count, escape, handle, moment, some_of};

/// Why the log cannot be posted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFault {
    Gone,
    Public,
    OutOfReach,
    /// Someone whom no storyteller has accepted can read it.
    NewReaders,
    /// Discord has not described the server.
    Unseen,
}

impl LogFault {
    /// What is wrong, and how to mend it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Gone => {
                "The log channel has been deleted. **Set up**, in **Settings**, can choose another."
            }
            Self::Public => {
                "Everyone can read the log channel, and it would hold every secret. Deny @everyone \
                 View Channel there, or choose a private channel."
            }
            Self::NewReaders => {
                "Someone new can read the log channel. Take them out of it, or accept them with \
                **Check**, in the desk's **Settings**."
            }
            Self::Unseen => {
                "Discord has not shown Catspaw this server's channels and roles, so it cannot tell \
                 who reads the log. If this lasts, ask its host to restart it."
            }
            Self::OutOfReach => {
                "Catspaw cannot post in the log channel. Add the bot to it, with View Channel, \
                 Send Messages, Embed Links and Attach Files."
            }
        }
    }
}

/// A role or a member that can read the log.
#[derive(Clone, Debug)]
pub struct LogReader {
    /// On Discord.
    pub id: u64,
    pub mention: String,
    pub kind: ReaderKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReaderKind {
    Storytellers,
    /// They read every channel.
    Administrators,
    /// Someone has let them into the channel.
    Guest,
}

pub(super) fn mentions<'a>(readers: impl IntoIterator<Item = &'a LogReader>) -> String {
    some_of(readers.into_iter().map(|reader| &reader.mention), 15)
}

/// What only Discord can say of a chronicle.
#[derive(Clone, Debug, Default)]
pub struct ServerState {
    pub log: Option<LogFault>,
    pub readers: Vec<LogReader>,
    /// Those of them whom no storyteller has accepted.
    pub newcomers: Vec<LogReader>,
    pub role_gone: bool,
    /// The storyteller role cannot read the log.
    pub role_shut_out: bool,
    /// Nor can the storyteller who is asking, by any other way.
    pub caller_shut_out: bool,
    /// No permission sets storytellers apart, so players are offered their commands.
    pub commands_are_shown: bool,
    /// Discord is holding back the whole bot's DMs.
    pub dms_held_back: bool,
    /// What is wrong with the news channel, if there is one.
    pub news: Option<NewsFault>,
}

/// What storytellers are told of once: a fault, and the new readers behind it.
#[derive(Clone, PartialEq, Eq)]
pub struct LogAlarm(LogFault, Vec<u64>);

pub(super) const SHUT_OUT: &str = "The storyteller role cannot read the log channel. Give it View Channel \
                        there.";

impl ServerState {
    /// Of a server that Discord has not described.
    pub fn unseen() -> Self {
        Self {
            log: Some(LogFault::Unseen),
            ..Self::default()
        }
    }

    /// Why the log is held, if it is.
    pub fn alarm(&self) -> Option<LogAlarm> {
        let newcomers = self.newcomers.iter().map(|reader| reader.id).collect();
        Some(LogAlarm(self.log?, newcomers))
    }

    /// What is wrong with the log, to go under a storyteller's reply about something else.
    pub fn warning(&self) -> Option<String> {
        match self.log {
            Some(fault) => Some(warning(format!(
                "{} The log waits until then, and nothing is lost.",
                fault.words()
            ))),
            None if self.caller_shut_out => Some(warning(SHUT_OUT)),
            None => self
                .news
                .map(|fault| warning(format!("{} The news waits until then.", fault.words()))),
        }
    }

    /// Who has been let into the log without being a storyteller, if anyone.
    pub fn guest_warning(&self) -> Option<String> {
        let is_guest = |reader: &&LogReader| reader.kind == ReaderKind::Guest;
        let guests = mentions(self.readers.iter().filter(is_guest));
        if guests.is_empty() {
            return None;
        }
        Some(format!(
            "{guests} can read the log too, and so every secret. Take out of the channel anyone \
             who is not a storyteller."
        ))
    }
}

/// What has not reached its reader.
pub struct Mailroom {
    pub unsent_dms: u32,
    pub unsent_posts: u32,
    /// When Discord lately refused a message for good.
    pub refused: Option<Time>,
    /// The names of players whose DMs are closed.
    pub closed_dms: Vec<String>,
    /// The characters whose players have left the server.
    pub left: Vec<CharacterId>,
}

/// What only the host can mend.
pub struct HostHealth {
    pub can_write: bool,
    pub clock_is_wrong: bool,
    pub timer_set_aside: bool,
}

/// It does not say why: its reader may no longer be a storyteller, and the cause may be that the
/// log can be read.
pub fn log_alarm() -> Message {
    Message::new(Tone::Alert, "The storytellers' log is waiting").line(
        "The log channel needs a storyteller's attention now. Open the desk in the server, which says \
         why. Nothing is lost.",
    )
}

/// Adds the way to let in the log's new readers, if it has any.
pub(super) fn with_accept(message: Message, server: &ServerState) -> Message {
    let shown = Vec::from_iter(server.newcomers.iter().map(|reader| reader.id));
    message.when(!shown.is_empty(), |message| {
        message.weighted(Weight::Danger, "Accept them", Desk::AcceptReaders(shown))
    })
}

/// What waits for a storyteller, and the command that moves it.
pub(super) fn stall(stall: &Stall, names: Names) -> String {
    match stall {
        Stall::LockedMonth(locked) => {
            format!("{} is locked. The desk has **Close**.", locked.title())
        }
        Stall::Reopened(month) => format!(
            "{} is reopened, and no player can file. The desk has **Close again**.",
            month.title()
        ),
        Stall::RefreshUndone => {
            "The refresh was undone, so uses return only with **Refresh now**, in **Calendar**."
                .into()
        }
        Stall::Attack { attacker, entry } => format!(
            "{}'s Attack (entry {}) waits on the desk, to be rolled or decided.",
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
pub fn checkup(
    game: &Checkup,
    server: &ServerState,
    mail: &Mailroom,
    host: &HostHealth,
    names: Names,
) -> Message {
    let mut checks = host_troubles(host);
    checks.extend(server_checks(server));
    checks.extend(mail_checks(mail, server, names));
    checks.extend([claims(game, names), limits(game, names)]);
    if game.paused {
        let paused = "The chronicle is paused. The desk has **Resume**.";
        checks.push(Check::Failed(paused.into()));
    }
    if let Some(zone) = &game.unknown_zone {
        checks.push(Check::Failed(format!(
            "Catspaw knows no time zone called {}, so it is using UTC. Choose one with **Set up**, in **Settings**.",
            escape(zone)
        )));
    }
    for stalled in &game.stalled {
        checks.push(Check::Failed(stall(stalled, names)));
    }

    if game.held > 0 && game.rulebook.outcomes == Outcomes::AtOnce {
        checks.push(Check::Failed(
            "New words go out at once, and some from before are still held.".into(),
        ));
    }

    let failures = checks
        .iter()
        .filter(|check| matches!(check, Check::Failed(_)));
    let mut report = match failures.count() {
        0 => Message::new(Tone::Success, "All is well"),
        failed => Message::new(
            Tone::Alert,
            format!("{} to look at", count(failed, "thing")),
        ),
    };
    report = with_accept(report, server);
    report = super::release::with_count(report, game.held);
    if server.role_gone || server.log == Some(LogFault::Gone) {
        report = report.main_button("Set up", Door::SetUp);
    }
    if host.timer_set_aside {
        report = report.button("Try again", Desk::RetryTimer);
    }
    report
        .lines(checks.into_iter().map(|check| match check {
            Check::Passed(fine) => format!("✅ {fine}"),
            Check::Failed(trouble) => warning(trouble),
        }))
        .paragraph(
            server
                .commands_are_shown
                .then_some(super::setup::HOW_TO_HIDE),
        )
}

fn host_troubles(host: &HostHealth) -> Vec<Check> {
    let mut troubles = Vec::new();
    if !host.can_write {
        troubles.push(
            "Catspaw cannot save anything, so no command can be carried out. Its disk may be \
             full: tell its host.",
        );
    }
    if host.clock_is_wrong {
        troubles.push("Timers are waiting, because the host's clock is wrong. Tell the host.");
    }
    if host.timer_set_aside {
        troubles.push(
            "A timer failed and was set aside, and those after it wait too. Try it again, do its \
             work by hand, or undo what led to it.",
        );
    }
    troubles
        .into_iter()
        .map(|trouble| Check::Failed(trouble.into()))
        .collect()
}

/// Nothing is called fine in a server that cannot be seen.
fn server_checks(server: &ServerState) -> Vec<Check> {
    let mut checks = vec![log_channel(server)];
    match server.log {
        Some(LogFault::Unseen) => return checks,
        Some(LogFault::Public | LogFault::NewReaders) => {}
        _ => checks.extend(server.guest_warning().map(Check::Failed)),
    }
    checks.push(role(server));
    checks.extend(server.news.map(|fault| Check::Failed(fault.words().into())));
    checks
}

fn log_channel(server: &ServerState) -> Check {
    match server.log {
        Some(LogFault::NewReaders) => Check::Failed(format!(
            "{} can now read the log channel, and so every secret in it. Take them out of it, or \
             accept them.",
            mentions(&server.newcomers)
        )),
        Some(fault) => Check::Failed(fault.words().into()),
        None => Check::Passed("The log channel is private, and Catspaw can post there."),
    }
}

fn role(server: &ServerState) -> Check {
    if server.role_shut_out {
        return Check::Failed(SHUT_OUT.into());
    }
    if !server.role_gone {
        return Check::Passed("The storyteller role exists.");
    }
    Check::Failed(
        "The storyteller role has been deleted. Whoever has Manage Server stands in, and can \
         choose another with **Set up**."
            .into(),
    )
}

fn mail_checks(mail: &Mailroom, server: &ServerState, names: Names) -> Vec<Check> {
    let mut troubles = Vec::new();
    if mail.unsent_dms > 0 || mail.unsent_posts > 0 {
        troubles.push(format!(
            "Not yet delivered: {} and {}. They are retried until they go.",
            count(mail.unsent_dms, "DM"),
            count(mail.unsent_posts, "log post")
        ));
    }
    if mail.unsent_dms > 0 && server.dms_held_back {
        let held = "Discord is holding back Catspaw's DMs for now. Players can read `/inbox`.";
        troubles.push(held.into());
    }
    if let Some(refused) = mail.refused {
        troubles.push(format!(
            "Discord refused a message for good on {}. What it said is in `/st audit`, or in its \
             reader's `/inbox`. AutoMod can do this.",
            moment(refused)
        ));
    }
    for character in mail.left.iter().take(10) {
        troubles.push(format!(
            "{}'s player has left the server, and is told nothing. In their file, hand them over or change their Standing.",
            names.character(*character)
        ));
    }
    if mail.left.len() > 10 {
        troubles.push(format!("So have those of {} more.", mail.left.len() - 10));
    }
    let mut checks: Vec<_> = troubles.into_iter().map(Check::Failed).collect();
    if checks.is_empty() && mail.closed_dms.is_empty() {
        checks.push(Check::Passed("Every message has been delivered."));
    }
    checks.push(closed_dms(mail));
    checks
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
        "Unclaimed: {}. Their players can claim them from `/home`. In a character's file you can hand \
         them over, or make their Standing On paper or NPC.",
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
        "{broken}\nMend a limit with **Edit** in the character's file, or leave it if you meant it."
    ))
}
