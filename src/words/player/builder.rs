//! Making a character by menus. It ends in the ordinary form, filled in, which adds the name.

use itertools::Itertools;

use super::filled::{self, SheetBox};
use crate::intent::{Builder, Guide};
use crate::rules::facts::AskedSheet;
use crate::rules::model::{Field, System, Trait};
use crate::rules::rulebook::AlliesNumbers;
use crate::rules::views::Public;
use crate::words::message::{Choice, MENU, Message, Tone, Weight};
use crate::words::text::{and, count, escape};

/// The top of the game's scale for Humanity.
const MOST_HUMANITY: u32 = 10;

/// The screen that a new sheet has reached.
pub fn screen(public: &Public, picked: &Builder) -> Message {
    let system = public.system();
    let parts = SheetBox::of(system);
    let step = picked.part.min(parts.len() - 1);
    let known = public.starting_fields();
    let values = picked
        .values
        .iter()
        .filter(|(field, _)| known.contains(field));
    let sheet = AskedSheet {
        system,
        values: values
            .map(|(field, value)| (public.field_name(*field), *value))
            .collect(),
        why: None,
    };

    let title = format!("A new character: {}", heading(parts[step], system));
    let mut message = Message::new(Tone::Plain, title)
        .section("So far", [escape(&filled::typed(&sheet.values))])
        .footer(format!("Step {} of {}", step + 1, parts.len()));
    if let Some(field) = picked.asking.filter(|field| known.contains(field)) {
        return number(message, public, picked, field);
    }

    let choices = fields(public, picked, parts[step]);

    message = message
        .paragraph([advice(public, parts[step])])
        .menu("Choose…", choices);
    for (part, &other) in parts.iter().enumerate().filter(|(part, _)| *part != step) {
        let weight = if part == step + 1 {
            Weight::Main
        } else {
            Weight::Plain
        };
        let there = Builder {
            part,
            ..picked.clone()
        };
        message = message.weighted(weight, heading(other, system), Guide::Build(there));
    }
    let weight = if step + 1 == parts.len() {
        Weight::Main
    } else {
        Weight::Plain
    };
    message.weighted(weight, "Name and send", filled::creation("", &sheet))
}

/// The names that the form's boxes take, for whoever typed one that it could not read.
pub fn vocabulary(message: Message, public: &Public) -> Message {
    let system = public.system();
    let mut lines = Vec::new();
    for &part in SheetBox::of(system) {
        let names = fields_in(public, part)
            .into_iter()
            .map(|field| escape(&name(public, field)));
        lines.push(format!("**{}:** {}.", heading(part, system), and(names)));
    }
    message.paragraph(lines)
}

fn heading(part: SheetBox, system: System) -> &'static str {
    match (part, system) {
        (SheetBox::Traits, System::Allies) => "Attributes",
        (SheetBox::Traits, System::Influence) => "Traits",
        (SheetBox::Skills, _) => "Skills",
        (SheetBox::Holdings, System::Allies) => "Allies",
        (SheetBox::Holdings, System::Influence) => "Influence",
    }
}

fn advice(public: &Public, part: SheetBox) -> String {
    let rulebook = public.rulebook();
    match (part, public.system()) {
        (SheetBox::Traits, _) => {
            "Pick each in turn, and copy its number from your character sheet.".into()
        }
        (SheetBox::Skills, _) => {
            "Pick those that you have dots in. No other Skill is rolled here.".into()
        }
        (SheetBox::Holdings, System::Allies) => format!(
            "Pick up to {} to start with {} in. Pick one again to take it off.",
            count(rulebook.allies.starting_types, "Type"),
            count(AlliesNumbers::STARTING_LEVEL, "dot")
        ),
        (SheetBox::Holdings, System::Influence) => {
            format!(
                "Pick each category that you hold, up to level {}.",
                rulebook.influence.buy_cap
            )
        }
    }
}

fn fields_in(public: &Public, part: SheetBox) -> Vec<Field> {
    let mut fields = public.starting_fields();
    fields.retain(|field| SheetBox::holding(&public.field_name(*field)) == part);
    fields
}

fn name(public: &Public, field: Field) -> String {
    match field.place() {
        Some(place) => public.place_name(place).into(),
        None => public.field_name(field).plain(),
    }
}

fn fields(public: &Public, picked: &Builder, part: SheetBox) -> Vec<Choice> {
    let is_dot = part == SheetBox::Holdings && public.system() == System::Allies;
    let dots = picked
        .values
        .iter()
        .filter(|(field, _)| field.place().is_some())
        .count();
    let has_room = dots < public.rulebook().allies.starting_types as usize;

    let mut choices = Vec::new();
    for field in fields_in(public, part) {
        let value = picked.value(field);
        let next = match value {
            _ if !is_dot => Builder {
                asking: Some(field),
                ..picked.clone()
            },
            0 if has_room => picked.with(field, AlliesNumbers::STARTING_LEVEL),
            0 => continue,
            _ => picked.with(field, 0),
        };
        let note = if value > 0 {
            format!("Now {value}")
        } else {
            String::new()
        };
        choices.push(Choice::new(name(public, field), note, Guide::Build(next)));
    }
    choices
}

fn number(message: Message, public: &Public, picked: &Builder, field: Field) -> Message {
    let most = match (field, public.system()) {
        (Field::Held { .. }, _) => public.rulebook().influence.buy_cap,
        (Field::Trait(Trait::Humanity), _) => MOST_HUMANITY,
        (_, System::Allies) => AlliesNumbers::TOP_LEVEL,
        (_, System::Influence) => MENU as u32 - 1,
    };
    let choices = (0..=most)
        .map(|value| {
            let label = if value == 0 {
                "None".into()
            } else {
                value.to_string()
            };
            Choice::new(label, "", Guide::Build(picked.with(field, value)))
        })
        .collect_vec();
    message
        .paragraph([format!("How much **{}**?", escape(&name(public, field)))])
        .menu("Choose…", choices)
        .button(
            "Back",
            Guide::Build(Builder {
                asking: None,
                ..picked.clone()
            }),
        )
}
