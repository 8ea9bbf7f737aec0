//! What each form asks.

use super::message::Message;
use super::terms;
use super::text::{count, quote};
use crate::intent::{Answers, CardAction, Desk, Form, Slot, Via};
use crate::rules::limits::{DETAILS, NARRATION, NEWS};
use crate::rules::model::{Level, MAX_NAME, Name, Outsider, System, Writing};
use crate::rules::rulebook::{AlliesNumbers, Rulebook};
use crate::words::player::talk::captioned;
use crate::words::readers::{Player, Readers};
use crate::words::text::{and, clip, escape, label};
use crate::words::{house, readers};

/// Discord's limit on a form's title.
const TITLE: usize = 45;
/// And on a hint.
const HINT: usize = 100;
/// And on what a box holds.
pub const LONGEST_ANSWER: usize = 4_000;
const AS_WRITTEN: &str = "The player reads this as you write it";

/// A form, as it is shown.
pub struct Questions {
    pub title: String,
    pub inputs: Vec<Input>,
}

/// One box of a form.
pub struct Input {
    pub slot: Slot,
    pub label: String,
    pub hint: String,
    pub required: bool,
    /// In characters.
    pub most: usize,
}

impl Input {
    fn optional(slot: Slot, label: impl Into<String>, most: usize) -> Self {
        Self {
            slot,
            label: label.into(),
            hint: String::new(),
            required: false,
            most,
        }
    }

    fn required(slot: Slot, label: &str, most: usize) -> Self {
        Self {
            required: true,
            ..Self::optional(slot, label, most)
        }
    }

    fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }

    /// Whether it takes more than one line.
    pub fn is_paragraph(&self) -> bool {
        self.most > MAX_NAME
    }
}

fn ask<const COUNT: usize>(title: &'static str, inputs: [Input; COUNT]) -> Questions {
    Questions {
        title: title.into(),
        inputs: inputs.into(),
    }
}

impl Questions {
    /// A title stays in sight while its writer types, as a hint does not.
    pub fn read_by(mut self, readers: &Readers) -> Self {
        match readers {
            Readers::AsUsual => {}
            Readers::Person(handle) => self.title = clip(&format!("To {handle}"), TITLE),
            Readers::Staff(writing) => {
                if writing.reaches(Outsider::Narrator) {
                    self.title = "To a narrator (another player)".into();
                }
                self.inputs[0].hint = readers::of(*writing);
            }
            Readers::Character {
                name,
                about,
                player,
                is_held,
            } => {
                self.title = clip(&label(&captioned(&format!("To {name}"), about)), TITLE);
                let hint = &mut self.inputs[0].hint;
                match player {
                    _ if *is_held => *hint = "It is held until a storyteller releases it".into(),
                    Player::Named(handle) => *hint = hint.replace("The player", handle),
                    Player::Nobody => {
                        *hint = "Nobody plays them. Whoever is given them can read this".into()
                    }
                    Player::OnPaper => {
                        *hint = "They are played on paper, so pass it on yourself".into()
                    }
                    Player::Unnamed => {}
                }
            }
        }
        self
    }
}

/// The box for what a storyteller writes.
fn prose(label: &str, hint: &'static str) -> Input {
    Input::required(Slot::Text, label, NARRATION).hint(hint)
}

/// The boxes of a form, in a chronicle with this system and these rules.
pub fn questions(form: &Form, system: System, rulebook: &Rulebook) -> Questions {
    match form {
        Form::Create => creation(system, rulebook),
        Form::Change(_) => change(system),
        Form::Sheet { character, .. } => whole_sheet(system, rulebook, character.is_none()),
        Form::Deadline => ask(
            "Move the deadline",
            [
                Input::required(Slot::Text, "When does this period end?", MAX_NAME)
                    .hint("10 March, or Wed 11:59pm"),
            ],
        ),
        Form::HouseRule(rule) => {
            let hint = clip(&label(&house::allowed(*rule)), HINT);
            ask(
                "A house rule",
                [Input::required(Slot::Text, &rule.to_string(), MAX_NAME).hint(hint)],
            )
        }
        Form::Narrator(_) => ask(
            "A narrator",
            [
                Input::required(Slot::Text, "Where do they write outcomes?", DETAILS)
                    .hint("all, or a list such as Media, Street"),
            ],
        ),
        Form::Zone(_) => zone(),
        Form::Details { draft, .. } => details(Writing::Details {
            system,
            covert: draft.secret || draft.stealth.get() > 0,
        }),
        Form::Question { .. } => ask(
            "To the storytellers",
            [Input::required(
                Slot::Text,
                "What would you like to say?",
                DETAILS,
            )],
        ),
        Form::Card(card, via) => of_card(card.action, *via).unwrap_or_else(narration),
        Form::Ask(_) => say("Ask"),
        Form::Narrate(_) => narration(),
        Form::Held(_) => ask(
            "Edit",
            [prose(
                "What is to be sent?",
                "It stays held until you send it",
            )],
        ),
        Form::Tell { .. } => ask("Tell", [prose("What do they learn?", AS_WRITTEN)]),
        Form::Answer { .. } => ask(
            "One answer for all",
            [prose(
                "What comes of it?",
                "Everyone who succeeds reads this",
            )],
        ),
        Form::Rumour { .. } => ask(
            "A rumour",
            [prose(
                "What is being said?",
                "Nobody learns who else hears it",
            )],
        ),
        Form::Explain { .. } => ask("Explain", [prose("Why was it done?", AS_WRITTEN)]),
        Form::News => ask(
            "News",
            [
                Input::required(Slot::Text, "What does the city hear?", NEWS)
                    .hint("You see a preview first"),
            ],
        ),
        Form::Gazette(_) => ask(
            "The gazette",
            [Input::optional(Slot::Text, "This issue", NEWS)
                .hint("Leave it empty to discard these lines")],
        ),
    }
}

/// The form behind a card's button, if it has one.
pub fn of_card(action: CardAction, via: Via) -> Option<Questions> {
    use CardAction::*;
    Some(match action {
        Approve | Routine | Done | Entry | Take | PutBack | ActFor => return None,
        // The gazette's line may be a storyteller's by now, so a narrator is not shown it.
        Edit if matches!(via, Via::Assignments(_)) => ask("Edit", [prose("What comes of it?", "")]),
        Narrate | Begin | Edit => narration(),
        Ask => say("Ask"),
        Reply => say("Reply"),
        Decline => ask(
            "Decline",
            [Input::optional(Slot::Why, "Why?", DETAILS).hint("The player reads this")],
        ),
        SendBack => ask(
            "Send back",
            [Input::required(Slot::Why, "Why is it sent back?", DETAILS)
                .hint("The player reads this, and is refunded")],
        ),
        Offer => ask(
            "Set a level",
            [
                Input::required(
                    Slot::Level,
                    "Level, or the list action that it amounts to",
                    MAX_NAME,
                )
                .hint("3"),
                Input::optional(
                    Slot::Name,
                    "A name, if it is new (spies may learn it)",
                    MAX_NAME,
                )
                .hint("Bribe the harbour master"),
            ],
        ),
    })
}

fn narration() -> Questions {
    let city_sees = Input::optional(Slot::CitySees, "What the city sees", NEWS)
        .hint("For the gazette. Nothing is public until a storyteller publishes it");
    ask(
        "Narrate",
        [prose("What comes of it?", AS_WRITTEN), city_sees],
    )
}

fn say(title: &'static str) -> Questions {
    ask(
        title,
        [prose(
            "What would you like to say?",
            "The player reads this, without your name",
        )],
    )
}

fn creation(system: System, rulebook: &Rulebook) -> Questions {
    const NEW: &str = "A new character";
    let name = Input::required(Slot::Name, "Name", MAX_NAME);
    if system == System::Influence {
        let most = rulebook.influence.buy_cap;
        let traits =
            Input::optional(Slot::Traits, "Traits", DETAILS).hint("Physical 5, Social 7, Mental 3");
        let held = Input::optional(
            Slot::Holdings,
            format!("Influence, up to level {most}"),
            DETAILS,
        )
        .hint("Health 3, Media 2, Finance 1");
        return ask(NEW, [name, traits, held]);
    }
    let types = match rulebook.allies.starting_types {
        1 => "one Type".to_owned(),
        most => format!("{} Types", terms::number(most)),
    };
    let dots = count(AlliesNumbers::STARTING_LEVEL, "dot");
    let traits = Input::optional(Slot::Traits, "Attributes and Humanity", DETAILS)
        .hint("Manipulation 3, Presence 2, Resolve 2, Humanity 7");
    let skills = Input::optional(Slot::Skills, "Skills", DETAILS)
        .hint("Persuasion 2, Politics 1, Streetwise 1");
    let held = Input::optional(
        Slot::Holdings,
        format!("Allies: up to {types}, at {dots}"),
        DETAILS,
    )
    .hint("Media 1, Street 1");
    ask(NEW, [name, traits, skills, held])
}

/// A player's form for a new character, without its limits and with the Notes.
fn whole_sheet(system: System, rulebook: &Rulebook, is_new: bool) -> Questions {
    let mut form = creation(system, rulebook);
    if !is_new {
        form.title = "Edit the sheet".into();
    }
    for input in &mut form.inputs[1..] {
        input.most = LONGEST_ANSWER;
        if input.slot == Slot::Holdings {
            input.label = system.to_string();
        }
    }
    form.inputs
        .push(Input::optional(Slot::Notes, "Notes", DETAILS).hint(readers::of(Writing::Note)));
    form
}

pub fn zone() -> Questions {
    let place = Input::required(Slot::Text, "Where does the game meet?", MAX_NAME);
    ask(
        "Time zone",
        [place.hint("A city, a name such as Pacific Time, or UTC+2")],
    )
}

fn change(system: System) -> Questions {
    let example = match system {
        System::Allies => "Persuasion 3, Domain (Media) 2",
        System::Influence => "Social 8, Mental 6",
    };
    let wanted = Input::required(Slot::Text, "What should your sheet say?", DETAILS).hint(example);
    ask(
        "Ask for a change",
        [
            wanted,
            Input::optional(Slot::Why, "Why?", DETAILS).hint(readers::of(Writing::Note)),
        ],
    )
}

fn details(writing: Writing) -> Questions {
    let hint = readers::of(writing);
    ask(
        "Details",
        [Input::required(Slot::Text, "What are you trying to do?", DETAILS).hint(hint)],
    )
}

/// What an offer is called when its storyteller gives only a level.
pub fn unnamed_favour(level: Level) -> String {
    format!("Level {level} favour")
}

/// Adds to a refusal the way back to the form, with all that was in it.
pub fn with_retry(refusal: Message, form: &Form, answers: &Answers) -> Message {
    refusal.main_button("Back to the form", form.clone().holding(answers.clone()))
}

/// Adds to a refusal the way to a narrator's other cards, if it came from among those.
pub fn with_back_to_cards(refusal: Message, via: Via) -> Message {
    match via {
        Via::Assignments(narrowing) => {
            refusal.button("Open my cards", Desk::Assignments(narrowing, None))
        }
        Via::Alone | Via::Queue(_) => refusal,
    }
}

/// Says how each name was read that was not written out.
pub fn with_guesses(reply: Message, guesses: &[(String, Name)]) -> Message {
    let guesses = guesses
        .iter()
        .map(|(typed, meant)| format!("“{}” as {meant}", escape(typed)));
    let guesses = and(guesses);
    reply.when(!guesses.is_empty(), |reply| {
        reply.paragraph([format!("I read {guesses}.")])
    })
}

/// Adds to a refusal what was typed, since the form may never open again.
pub fn with_words_back<'a>(refusal: Message, typed: impl Iterator<Item = &'a str>) -> Message {
    refusal.section("You wrote", typed.map(quote))
}
