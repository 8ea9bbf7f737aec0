//! What each form asks.

use crate::intent::Press;
use crate::intent::form::Form;
use crate::rules::facts::Refusal;
use crate::rules::limits::{CLIPPING, DETAILS, NARRATION};
use crate::rules::model::{Level, MAX_NAME, System};
use crate::rules::rulebook::{AlliesNumbers, Rulebook};
use crate::words::message::Message;
use crate::words::text::{count, quote};
use crate::words::{refusal, terms};

/// A form, as it is shown.
pub struct Questions {
    pub title: &'static str,
    pub inputs: Vec<Input>,
}

/// One box of a form.
pub struct Input {
    pub label: String,
    pub hint: &'static str,
    pub value: String,
    pub required: bool,
    /// In characters.
    pub most: usize,
}

impl Input {
    pub fn optional(label: impl Into<String>, most: usize) -> Self {
        Self {
            label: label.into(),
            hint: "",
            value: String::new(),
            required: false,
            most,
        }
    }

    pub fn required(label: &str, most: usize) -> Self {
        Self {
            required: true,
            ..Self::optional(label, most)
        }
    }

    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// Whether it takes more than one line.
    pub fn is_paragraph(&self) -> bool {
        self.most > MAX_NAME
    }
}

/// A player's form, with whatever was typed into it before.
pub fn questions(form: &Form, system: System, rulebook: &Rulebook) -> Questions {
    let (questions, typed) = match form {
        Form::Create { typed } => (creation(system, rulebook), typed.as_slice()),
        Form::Change { typed, .. } => (change(system), typed.as_slice()),
        Form::Details { draft, .. } => (details(system), draft.details.as_slice()),
    };
    questions.holding(typed)
}

impl Questions {
    /// The same form, with these answers already in its boxes.
    #[must_use]
    pub fn holding(mut self, typed: &[String]) -> Self {
        for (input, answer) in self.inputs.iter_mut().zip(typed) {
            input.value.clone_from(answer);
        }
        self
    }
}

/// The form of an outcome.
pub fn narration() -> Questions {
    Questions {
        title: "Narrate",
        inputs: vec![
            Input::required("What comes of it?", NARRATION)
                .hint("The player reads this as you write it"),
            Input::optional("What the city sees", CLIPPING)
                .hint("For the gazette. Nothing is public until a storyteller publishes it"),
        ],
    }
}

/// The form of a storyteller's question or reply.
pub fn say(title: &'static str) -> Questions {
    let input = Input::required("What would you like to say?", NARRATION);
    Questions {
        title,
        inputs: vec![input.hint("The player reads this, from “a storyteller”")],
    }
}

/// The name comes first, and what the character holds comes last.
fn creation(system: System, rulebook: &Rulebook) -> Questions {
    let name = Input::required("Name", MAX_NAME);
    let inputs = match system {
        System::Allies => {
            let types = match rulebook.allies.starting_types {
                1 => "one Type".to_owned(),
                most => format!("{} Types", terms::number(most)),
            };
            let dots = count(AlliesNumbers::STARTING_LEVEL, "dot");
            vec![
                name,
                Input::optional("Attributes and Humanity", DETAILS)
                    .hint("Manipulation 3, Presence 2, Resolve 2, Humanity 7"),
                Input::optional("Skills", DETAILS).hint("Persuasion 2, Politics 1, Streetwise 1"),
                Input::optional(format!("Allies: up to {types}, at {dots}"), DETAILS)
                    .hint("Media 1, Street 1, Domain (Media) 2"),
            ]
        }
        System::Influence => {
            let most = rulebook.influence.buy_cap;
            vec![
                name,
                Input::optional("Traits", DETAILS).hint("Physical 5, Social 7, Mental 3"),
                Input::optional(format!("Influence, up to level {most}"), DETAILS)
                    .hint("Health 3, Media 2, Finance 1"),
            ]
        }
    };
    Questions {
        title: "A new character",
        inputs,
    }
}

fn change(system: System) -> Questions {
    let example = match system {
        System::Allies => "Persuasion 3, Domain (Media) 2",
        System::Influence => "Social 8, Mental 6",
    };
    Questions {
        title: "Ask for a change",
        inputs: vec![
            Input::required("What should your sheet say?", DETAILS).hint(example),
            Input::optional("Why?", DETAILS),
        ],
    }
}

fn details(system: System) -> Questions {
    let hint = match system {
        System::Allies => "Who, what and why. An exceptional Watch or Follow can read this too.",
        System::Influence => "Who, what and why, for the storytellers",
    };
    let details = Input::required("What are you trying to do?", DETAILS).hint(hint);
    Questions {
        title: "Details",
        inputs: vec![details],
    }
}

/// A refusal, with the way back to what was typed.
pub fn refused(form: &Form, why: &Refusal, typed: &[String], rulebook: &Rulebook) -> Message {
    refusal::not_done(refusal::words(why, rulebook))
        .main_button("Back to the form", form.holding(typed))
}

/// The form behind a card's button, if it has one.
pub fn card_questions(press: Press) -> Option<Questions> {
    Some(match press {
        Press::Done | Press::Entry | Press::Approve | Press::Routine => return None,
        Press::Narrate | Press::Begin | Press::Edit => narration(),
        Press::Ask => say("Ask"),
        Press::Reply => say("Reply"),
        Press::Decline => Questions {
            title: "Decline",
            inputs: vec![Input::optional("Why?", DETAILS).hint("The player reads this")],
        },
        Press::Offer => Questions {
            title: "Set a level",
            inputs: vec![
                Input::required("Level, or the list action that it amounts to", MAX_NAME).hint("3"),
                Input::optional("A name, if it is new (spies may learn it)", MAX_NAME)
                    .hint("Bribe the harbour master"),
            ],
        },
    })
}

/// What an offer is called when its storyteller gives only a level.
pub fn unnamed_favour(level: Level) -> String {
    format!("Level {level} favour")
}

/// Gives back what was typed, which may be a long narration.
pub fn card_refused(why: &Refusal, typed: &[String], rulebook: &Rulebook) -> Message {
    refusal::not_done(refusal::words(why, rulebook))
        .section("You wrote", typed.iter().map(|text| quote(text)))
}
