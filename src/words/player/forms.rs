//! Forms: what each asks, and what its answers mean.

use serde::{Deserialize, Serialize};

use super::tap::Draft;
use crate::intent::{Intent, Press};
use crate::roster::read_number;
use crate::rules::command::{Command, Personal, Play, Who};
use crate::rules::desk::queue::Answer;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::limits;
use crate::rules::limits::{DETAILS, NARRATION};
use crate::rules::model::{
    CharacterId, Field, Game, MAX_ACTION_LEVEL, MAX_NAME, Measure, Name, Sheet, System,
};
use crate::words::message::Message;
use crate::words::refusal;
use crate::words::text::{clip, quote};

/// `typed` is what was in the boxes before, so that a refusal loses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Create {
        typed: Vec<String>,
    },
    Change {
        who: Who,
        typed: Vec<String>,
    },
    Details {
        character: CharacterId,
        draft: Box<Draft>,
    },
}

pub struct Questions {
    pub title: &'static str,
    pub inputs: Vec<Input>,
}

pub struct Input {
    pub label: &'static str,
    pub hint: &'static str,
    pub value: String,
    pub required: bool,
    pub most: usize,
}

impl Input {
    pub fn is_paragraph(&self) -> bool {
        self.most > MAX_NAME
    }
}

fn input(label: &'static str, hint: &'static str, required: bool, most: usize) -> Input {
    Input {
        label,
        hint,
        value: String::new(),
        required,
        most,
    }
}

impl Form {
    pub fn who(&self) -> Option<Who> {
        match self {
            Self::Create { .. } => None,
            Self::Change { who, .. } => Some(who.clone()),
            Self::Details { character, .. } => Some(Who::Id(*character)),
        }
    }

    pub fn questions(&self, system: System) -> Questions {
        let name = input("Name", "", true, MAX_NAME);
        let (title, mut inputs, typed) = match (self, system) {
            (Self::Create { typed }, System::Allies) => {
                let traits = input(
                    "Attributes and Humanity",
                    "Manipulation 3, Presence 2, Resolve 2, Humanity 7",
                    false,
                    DETAILS,
                );
                let skills = input(
                    "Skills",
                    "Persuasion 2, Politics 1, Streetwise 1",
                    false,
                    DETAILS,
                );
                let allies = input(
                    "Allies: up to three Types, at 1 dot",
                    "Media 1, Street 1, Domain (Media) 2",
                    false,
                    DETAILS,
                );
                (
                    "A new character",
                    vec![name, traits, skills, allies],
                    typed.clone(),
                )
            }
            (Self::Create { typed }, System::Influence) => {
                let traits = input("Traits", "Physical 5, Social 7, Mental 3", false, DETAILS);
                let influence = input(
                    "Influence, up to level 5",
                    "Health 3, Media 2, Finance (Chicago) 1",
                    false,
                    DETAILS,
                );
                (
                    "A new character",
                    vec![name, traits, influence],
                    typed.clone(),
                )
            }
            (Self::Change { typed, .. }, _) => {
                let hint = if system == System::Allies {
                    "Persuasion 3, Domain (Media) 2"
                } else {
                    "Social 8, Mental 6"
                };
                let inputs = vec![
                    input("What should your sheet say?", hint, true, DETAILS),
                    input("Why?", "", false, DETAILS),
                ];
                ("Ask for a change", inputs, typed.clone())
            }
            (Self::Details { draft, .. }, _) => {
                let details = input(
                    "What are you trying to do?",
                    "Who, what and why, for the storytellers",
                    true,
                    DETAILS,
                );
                (
                    "Details",
                    vec![details],
                    draft.details.iter().cloned().collect(),
                )
            }
        };
        inputs
            .iter_mut()
            .zip(typed)
            .for_each(|(input, typed)| input.value = typed);
        Questions { title, inputs }
    }

    pub fn answered(&self, game: &Game, typed: &[String]) -> Refused<Intent> {
        let text = |at: usize| typed.get(at).cloned().unwrap_or_default();
        Ok(match self {
            Self::Create { .. } => {
                let last = self.questions(game.system()).inputs.len() - 1;
                let values = (1..=last)
                    .map(|at| read_values(game, &text(at), at == last))
                    .collect::<Refused<Vec<_>>>()?;
                Command::Personal(Personal::Create(Sheet {
                    name: text(0),
                    values: values.concat(),
                    ..Sheet::default()
                }))
                .into()
            }
            Self::Change { who, .. } => {
                let sheet = Sheet {
                    values: read_values(game, &text(0), false)?,
                    ..Sheet::default()
                };
                Command::Play {
                    who: who.clone(),
                    play: Play::ChangeSheet {
                        sheet,
                        why: text(1),
                    },
                }
                .into()
            }
            Self::Details { character, draft } => Draft {
                details: Some(limits::required(&text(0), DETAILS)?),
                ..(**draft).clone()
            }
            .open(*character),
        })
    }

    /// A refusal, with the way back to what was typed.
    pub fn refused(&self, refusal: &Refusal, typed: &[String]) -> Message {
        let again = match self.clone() {
            Self::Create { .. } => Self::Create {
                typed: typed.to_vec(),
            },
            Self::Change { who, .. } => Self::Change {
                who,
                typed: typed.to_vec(),
            },
            Self::Details { character, draft } => Self::Details {
                character,
                draft: Box::new(Draft {
                    details: typed.first().cloned(),
                    ..*draft
                }),
            },
        };
        refusal::not_done(refusal::words(refusal)).main_button("Back to the form", again)
    }
}

/// Reads `Manipulation 3, Media: ●●`. Among `holdings` a bare `Occult` is the Type, and a missing number is 1.
fn read_values(game: &Game, typed: &str, holdings: bool) -> Refused<Vec<(Field, Option<u32>)>> {
    let (mut depth, mut after_number) = (0, false);
    // On a phone the commas get left out, so a space after a number parts two values too.
    let parts = typed.split(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let parts =
            c == '\n' || (depth == 0 && (matches!(c, ',' | ';') || (c == ' ' && after_number)));
        after_number = c.is_ascii_digit();
        parts
    });
    let read = |part: &str| {
        let heading = part.trim_end_matches(|c: char| c.is_ascii_digit() || "●•○ ".contains(c));
        let number = Some(&part[heading.len()..])
            .filter(|it| !it.trim().is_empty())
            .unwrap_or(if holdings { "1" } else { "?" });
        let heading = heading.trim_end_matches([':', '=', ' ']);
        let as_sphere = game
            .find_sphere(heading)
            .ok()
            .filter(|_| holdings)
            .map(|sphere| game.home(sphere));
        let field = match as_sphere {
            Some(place) => Field::Held {
                sphere: place.sphere,
                city: place.city,
                measure: Measure::Level,
            },
            None => game.find_field(heading).map_err(|unknown| {
                let nearest = if let Refusal::Unknown { nearest, .. } = unknown {
                    nearest
                } else {
                    None
                };
                Refusal::Unreadable {
                    typed: Name::new(&clip(part, MAX_NAME)),
                    nearest,
                }
            })?,
        };
        Ok((field, game.read_value(field, number)?))
    };
    parts
        .map(str::trim)
        .filter(|part| read_number(part) != Some(None))
        .map(read)
        .collect()
}

/// The form behind a card's button, if it has one.
pub fn card_questions(press: Press) -> Option<Questions> {
    let (title, inputs) = match press {
        Press::Approve | Press::Routine => return None,
        Press::Narrate => (
            "Narrate",
            vec![input(
                "What comes of it?",
                "The player reads this as you write it",
                true,
                NARRATION,
            )],
        ),
        Press::Decline => (
            "Decline",
            vec![input("Why?", "The player reads this", false, DETAILS)],
        ),
        Press::Offer => {
            let level = input(
                "Level, or the list action that it amounts to",
                "3",
                true,
                MAX_NAME,
            );
            (
                "Set a level",
                vec![
                    level,
                    input(
                        "A name, if it is new (spies may learn it)",
                        "Bribe the harbour master",
                        false,
                        MAX_NAME,
                    ),
                ],
            )
        }
    };
    Some(Questions { title, inputs })
}

pub fn card_answer(press: Press, typed: &[String]) -> Refused<Answer> {
    let text = |at: usize| typed.get(at).cloned().unwrap_or_default();
    Ok(match press {
        Press::Approve => Answer::Approve,
        Press::Routine => Answer::Routine,
        Press::Narrate => Answer::Narrate(text(0)),
        Press::Decline => Answer::Decline(text(0)),
        Press::Offer => match read_number(text(0).to_lowercase().trim_start_matches("level")) {
            None => Answer::Offer {
                name: text(0),
                level: None,
            },
            Some(None) => {
                return Err(Refusal::OutOfRange {
                    field: Name::new("The level"),
                    least: 1,
                    most: MAX_ACTION_LEVEL,
                });
            }
            Some(level) => Answer::Offer {
                name: text(1),
                level,
            },
        },
    })
}

/// Gives back what was typed, which may be a long narration.
pub fn card_refused(why: &Refusal, typed: &[String]) -> Message {
    refusal::not_done(refusal::words(why))
        .section("You wrote", typed.iter().map(|text| quote(text)))
}
