//! From the greeting to a chronicle, and the players' panel.

use super::breach::warning;
use super::checkup::{self, ServerState};
use super::{calendar, settings};
use crate::intent::{Desk, Door, Form, Picker, Provision, SetupDraft};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Game, System};
use crate::rules::rulebook::Book;
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::and;

/// What set-up calls the role and the channel that it makes.
pub const ROLE: &str = "Storyteller";
pub const LOG: &str = "storytellers";

/// Where most games are. Any other is typed.
const ZONES: [(&str, &str); 18] = [
    ("Eastern", "America/New_York"),
    ("Central", "America/Chicago"),
    ("Mountain", "America/Denver"),
    ("Arizona", "America/Phoenix"),
    ("Pacific", "America/Los_Angeles"),
    ("Alaska", "America/Anchorage"),
    ("Hawaii", "Pacific/Honolulu"),
    ("Atlantic", "America/Halifax"),
    ("Brazil", "America/Sao_Paulo"),
    ("Britain and Ireland", "Europe/London"),
    ("Central Europe", "Europe/Berlin"),
    ("Eastern Europe", "Europe/Helsinki"),
    ("Western Australia", "Australia/Perth"),
    ("South Australia", "Australia/Adelaide"),
    ("Queensland", "Australia/Brisbane"),
    ("Sydney and Melbourne", "Australia/Sydney"),
    ("New Zealand", "Pacific/Auckland"),
    ("UTC", "UTC"),
];

/// What becomes of the role, or of the log.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    Use(u64),
    /// One has the usual name, and nobody has said that it is the one.
    Offer(u64),
    Make,
}

/// Posted when the bot joins a server, and the first page of `/help` until it is set up.
pub fn greeting() -> Message {
    Message::new(Tone::Plain, "Catspaw")
        .line("I referee the secret downtime politics of Vampire chronicles. There is no chronicle here yet.")
        .line("Anyone with Manage Server can start one. It takes a minute, and only they see the steps.")
        .main_button("Set up", Door::SetUp)
}

/// For a first set-up that someone else has beaten to it.
pub fn overtaken(game: &Game) -> Message {
    start(game).paragraph(["Someone else set it up while you were choosing, so your choices were not used. Its storytellers' role opens `/desk`."])
}

/// The first step: which system or, in a chronicle, what to change.
pub fn start(game: &Game) -> Message {
    let playing = |system| SetupDraft {
        system: Some(system),
        is_first: !game.is_set_up(),
        asks_zone: !game.is_set_up(),
        ..SetupDraft::default()
    };
    if !game.is_set_up() {
        return Message::new(Tone::Plain, "Which rules do you play?")
            .line("**Allies** rolls dice, and each move is ruled on at once.")
            .line("**Influence** has sealed orders, which are ruled on together at each close.")
            .line("**Dark Epics** is Influence as that book has it, with Stealth and Follow.")
            .main_button("Allies", playing(System::Allies))
            .main_button("Influence", playing(System::Influence))
            .main_button(
                "Dark Epics",
                SetupDraft {
                    book: Some(Book::DarkEpics),
                    ..playing(System::Influence)
                },
            );
    }
    let same = playing(game.system());
    let other = match game.system() {
        System::Allies => System::Influence,
        System::Influence => System::Allies,
    };
    Message::new(Tone::Plain, "This server has a chronicle")
        .line(settings::summary(game))
        .button(
            "Time zone",
            SetupDraft {
                asks_zone: true,
                ..same.clone()
            },
        )
        .button(
            "Another role",
            same.with(Provision::ToPick, Provision::Usual),
        )
        .button(
            "Another channel",
            same.with(Provision::Usual, Provision::ToPick),
        )
        .when(game.characters.count() == 0, |screen| {
            screen.button(format!("Play {other}"), playing(other))
        })
}

pub fn ask_zone(draft: &SetupDraft, is_new: bool) -> Message {
    let choices = ZONES.map(|(label, zone)| Choice::new(label, zone, draft.in_zone(zone)));
    let next =
        format!("Then I make the role @{ROLE} and a private #{LOG}, or offer those that you have.");
    Message::new(Tone::Plain, "Which time zone?")
        .line("Deadlines follow it. Players see every time in their own.")
        .lines(is_new.then_some(next))
        .menu("Pick a time zone…", choices)
        .button("Somewhere else", Form::Zone(Box::new(draft.clone())))
}

pub fn ask_role(draft: &SetupDraft) -> Message {
    Message::new(Tone::Plain, "Which role is the storytellers'?")
        .line("Whoever has it sees every secret.")
        .picker("Pick a role…", Picker::Role(Box::new(draft.clone())))
        .button("Make a new one", draft.with(Provision::New, draft.log))
}

pub fn ask_log(draft: &SetupDraft) -> Message {
    Message::new(Tone::Plain, "Which channel is the log?")
        .line("It holds every secret, so it must be private.")
        .picker("Pick a channel…", Picker::Log(Box::new(draft.clone())))
        .button("Make a new one", draft.with(draft.role, Provision::New))
}

/// A name alone does not say that a role or a channel is meant for every secret.
pub fn offer(draft: &SetupDraft, role: Supply, log: Supply) -> Message {
    let taken = |supply| match supply {
        Supply::Use(id) | Supply::Offer(id) => Provision::Existing(id),
        Supply::Make => Provision::New,
    };
    let declined = |supply| match supply {
        Supply::Offer(_) => Provision::New,
        _ => taken(supply),
    };
    let role_line = match role {
        Supply::Use(id) | Supply::Offer(id) => {
            format!("Storytellers: <@&{id}>. Whoever has it sees every secret.")
        }
        Supply::Make => format!("Storytellers: a new role, @{ROLE}."),
    };
    let log_line = match log {
        Supply::Use(id) | Supply::Offer(id) => format!("Their log: <#{id}>."),
        Supply::Make => format!("Their log: a new private channel, #{LOG}."),
    };
    Message::new(Tone::Plain, "Use what this server has?")
        .lines([role_line, log_line])
        .main_button("Use them", draft.with(taken(role), taken(log)))
        .button("Make new ones", draft.with(declined(role), declined(log)))
        .button("Another role", draft.with(Provision::ToPick, draft.log))
        .button("Another channel", draft.with(draft.role, Provision::ToPick))
}

/// For a channel that cannot be the log.
pub fn with_other_logs(refusal: Message, draft: &SetupDraft) -> Message {
    refusal
        .button("Make a new one", draft.with(draft.role, Provision::New))
        .button("Another channel", draft.with(draft.role, Provision::ToPick))
}

/// For a bot that lacks the permission to make the role, the log, or both.
pub fn by_hand(draft: &SetupDraft, role: bool, log: bool) -> Message {
    let steps = [
        role.then(|| format!("- Without Manage Roles: in Server Settings, make a role called **{ROLE}**, and give it to your storytellers.")),
        log.then(|| format!("- Without Manage Channels: make a private channel called **{LOG}**, and add the storytellers' role and Catspaw to it.")),
    ];
    let usual = |provision| {
        if provision == Provision::New {
            Provision::Usual
        } else {
            provision
        }
    };
    Message::new(Tone::Alert, "Something must be made by hand")
        .line("I lack a permission. Give it to me, or do this yourself, and then go on.")
        .lines(steps.into_iter().flatten())
        .main_button("Go on", draft.with(usual(draft.role), usual(draft.log)))
        .button("Another role", draft.with(Provision::ToPick, draft.log))
        .button("Another channel", draft.with(draft.role, Provision::ToPick))
}

pub const HOW_TO_HIDE: &str = "Players see the storytellers' commands, though they cannot use them. To hide those, give the \
    storyteller role any permission that @everyone lacks, such as View Server Insights.";

/// The reply to a set-up that has gone through.
pub fn done(reply: Message, ruling: &Ruling, server: &ServerState) -> Message {
    let game = &ruling.game;
    let reply = Message {
        title: "The chronicle is set up".into(),
        ..reply
    }
    .lines((game.book() == Book::DarkEpics).then_some("It plays by Dark Epics."))
    .line(calendar::time_there(ruling.at, &game.settings().zone))
    .lines(server.guest_warning().map(warning))
    .lines(server.role_shut_out.then(|| warning(checkup::SHUT_OUT)));
    let reply = checkup::with_accept(reply, server).main_button("Desk", Door::Desk);
    if game.characters.count() > 0 {
        return reply;
    }
    let next = [
        "1. Add your characters, bring a roster with `/chronicle import`, or let players create their own.",
        "2. Post the players' panel. They claim a character there, and play.",
        "3. Run the game from `/desk`, which is also pinned in the log.",
    ];
    reply
        .section("Next", next)
        .section(
            "Worth deciding before play",
            calendar::first_choices(game.system(), game.rulebook()),
        )
        .button("Add a character", Form::sheet_of(None))
        .button("Players' panel", Desk::Choose(Picker::Panel))
}

/// What only Discord can say of a set-up.
pub struct Afterwords {
    pub lacks_role: bool,
    pub commands_are_shown: bool,
    /// The names of the permissions that the bot has and no longer needs.
    pub spare: Vec<&'static str>,
}

pub fn with_afterwords(reply: Message, after: &Afterwords) -> Message {
    let lacks_role =
        warning("You do not have the storyteller role. Give it to yourself to use the desk.");
    let spare = format!(
        "I no longer need {}, so you can take {} from my own role.",
        and(&after.spare),
        if after.spare.len() == 1 { "it" } else { "them" }
    );
    reply
        .paragraph(after.lacks_role.then_some(lacks_role))
        .paragraph(after.commands_are_shown.then_some(HOW_TO_HIDE))
        .paragraph((!after.spare.is_empty()).then_some(spare))
}

/// For a channel that players read.
pub fn panel() -> Message {
    Message::new(Tone::Plain, "Downtime")
        .line("Play from here. Only you see what these buttons open, and nobody sees that you pressed one.")
        .main_button("My character", Door::Home)
        .button("Inbox", Door::Inbox)
        .button("Ask a storyteller", Door::Ask)
}

pub fn panel_posted(channel: u64) -> Message {
    Message::new(Tone::Success, "The panel is posted").line(format!(
        "It is in <#{channel}>, and works for good. Pin it, so that players can find it."
    ))
}
