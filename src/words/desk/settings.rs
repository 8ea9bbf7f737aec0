//! The desk's **Settings**: house rules, channels, narrators and files.

use super::narrators;
use crate::intent::{Desk, Door, Form, Guide, Picker, SlipsFor};
use crate::rules::desk::Task;
use crate::rules::facts::Filter;
use crate::rules::model::{Authority, Caller, Game, PersonId};
use crate::rules::rulebook::HouseRule;
use crate::words::house;
use crate::words::message::{Choice, Message, Tone};
use crate::words::terms::zone_name;
use crate::words::text::escape;

pub fn screen(game: &Game, caller: Caller) -> Message {
    Message::new(Tone::Plain, "Settings")
        .line(summary(game))
        .button("House rules", Desk::HouseRules)
        .button("Players' panel", Desk::Choose(Picker::Panel))
        .button("News channel", Desk::Choose(Picker::News))
        .button("Narrators", Desk::Narrators)
        .button("Files", Desk::Files)
        .button("Check", Desk::Checkup)
        .button("Commands", Guide::Commands { storytellers: true })
        .when(caller.has(Authority::Manager), |screen| {
            screen.button("Set up", Door::SetUp)
        })
}

pub(super) fn summary(game: &Game) -> String {
    let settings = game.settings();
    let news = game
        .news_channel()
        .map_or("none".into(), |channel| format!("<#{channel}>"));
    format!(
        "{}, in the {} time zone.\nStorytellers: <@&{}>. Log: <#{}>. News: {news}.",
        game.rulebook().title(settings.system),
        escape(&zone_name(&settings.zone)),
        settings.role,
        settings.log
    )
}

pub fn house_rules(game: &Game) -> Message {
    let rulebook = game.rulebook();
    let rules = || HouseRule::of(game.system());
    let own = rules().filter(|rule| !rulebook.is_as_printed(*rule));
    let choice = |rule: HouseRule| {
        Choice::new(
            format!("{rule}: {}", rulebook.value(rule)),
            house::meaning(rule),
            Desk::HouseRule(rule),
        )
    };
    Message::new(Tone::Plain, "House rules")
        .line("Each is as the book has it until you change it.")
        .section(
            "Changed",
            own.map(|rule| {
                format!(
                    "{}, `{rule}`: **{}**",
                    house::meaning(rule),
                    rulebook.value(rule)
                )
            }),
        )
        .menu("Change a rule…", rules().map(choice))
        .button("Settings", Door::Settings)
}

pub fn house_rule(game: &Game, rule: HouseRule) -> Message {
    let now = game.rulebook().setting(rule);
    let usual = house::examples(rule)
        .into_iter()
        .filter_map(|value| rule.read(&value));
    let choices = usual.filter(|setting| *setting != now).map(|setting| {
        let note =
            if rule != HouseRule::Book && setting == game.rulebook().as_printed().setting(rule) {
                "As the book has it"
            } else {
                ""
            };
        Choice::new(setting.to_string(), note, Task::HouseRule(setting))
    });
    Message::new(Tone::Plain, house::meaning(rule))
        .line(format!(
            "`{rule}` is **{now}**. It can be {}.",
            house::allowed(rule)
        ))
        .menu("Change it to…", choices)
        .when(
            rule.bounds().is_some() || matches!(rule, HouseRule::Refresh | HouseRule::Cycle),
            |screen| screen.button("Another value", Form::HouseRule(rule)),
        )
        .button("House rules", Desk::HouseRules)
}

/// `handle` gives each narrator's name on Discord, for the menu.
pub fn narrators(game: &Game, handle: impl Fn(PersonId) -> String) -> Message {
    let dismiss = |person| {
        Choice::new(
            format!("Dismiss {}", handle(person)),
            "",
            Task::Dismiss(person),
        )
    };
    Message::new(Tone::Plain, "Narrators")
        .line("A narrator is a player who writes outcomes, with whatever touches their own character kept from them.")
        .paragraph(game.narrators.all().map(|narrator| narrators::remit(narrator, game.names())))
        .menu("Dismiss one…", game.narrators.all().map(|narrator| dismiss(narrator.person)))
        .main_button("Appoint", Desk::Choose(Picker::Narrator))
}

pub fn files() -> Message {
    let files = [
        (
            "Roster",
            "Every sheet, to edit and send back",
            Desk::ExportRoster,
        ),
        ("Roster template", "An empty one", Desk::ExportTemplate),
        ("Action list", "To edit and send back", Desk::ExportList),
        (
            "House rules file",
            "To edit, or for another chronicle",
            Desk::ExportRules,
        ),
        (
            "Waiting outcomes",
            "To write in a spreadsheet",
            Desk::ExportQueue,
        ),
        (
            "Changed levels",
            "Since the last import",
            Desk::ExportChanges,
        ),
        (
            "Slips",
            "A page for each player, to print",
            Desk::slips(SlipsFor::ToChoose),
        ),
        (
            "Casebook",
            "The whole story, for a browser",
            Desk::Casebook(None),
        ),
        (
            "Audit file",
            "Every entry and move, as a table",
            Desk::ExportAudit(Filter::default()),
        ),
    ];
    Message::new(Tone::Plain, "Files")
        .line("`/chronicle import` takes a roster, an action list, orders, outcomes, rumours or house rules.")
        .menu("Download…", files.map(|(label, note, export)| Choice::new(label, note, export)))
}

/// The screen around one of Discord's own menus.
pub fn choose(game: &Game, picker: &Picker) -> Message {
    let (title, words, prompt) = match picker {
        Picker::Player(character) => (
            format!("Hand over {}", game.names().character(*character)),
            "Their new player can read all that they know. You confirm after you pick.",
            "Pick a member…",
        ),
        Picker::Narrator => (
            "A narrator".into(),
            "Next you say where they write.",
            "Pick a member…",
        ),
        Picker::News => (
            "The news channel".into(),
            "The gazette, your news and changes of rule go there, for everyone to read.",
            "Pick a channel…",
        ),
        Picker::Panel | Picker::Role(_) | Picker::Log(_) => (
            "The players' panel".into(),
            "It is a post with three buttons, from which a player never has to type. Pick a channel that players read.",
            "Pick a channel…",
        ),
    };
    Message::new(Tone::Plain, title)
        .line(words)
        .picker(prompt, picker.clone())
}
