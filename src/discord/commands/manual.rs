//! The pages of `/help`, made from the commands' own definitions.

use std::convert::Infallible;

use itertools::Itertools;

use super::access::access_of;
use super::books::commands_of;
use crate::discord::{Host, SlashCommand};
use crate::referee::{Access, Manual};
use crate::rules::rulebook::Book;
use crate::words::help::{Page, Parameter};

/// A page for each command that can be run.
pub fn manual() -> Manual {
    let pages = |book| {
        commands_of(book)
            .iter()
            .flat_map(super::leaves)
            .map(page)
            .collect()
    };
    Manual {
        walker: pages(Book::Walker),
        dark_epics: pages(Book::DarkEpics),
    }
}

fn page(command: &SlashCommand) -> Page {
    let Access { authority, system } = access_of(command);
    Page {
        name: command.qualified_name.to_string(),
        summary: command.description.as_deref().unwrap_or_default().into(),
        example: command
            .help_text
            .as_deref()
            .unwrap_or_default()
            .replace('\n', " "),
        options: command.parameters.iter().map(parameter).collect(),
        system,
        authority,
        is_anywhere: super::is_anywhere(command),
    }
}

fn parameter(option: &poise::CommandParameter<Host, Infallible>) -> Parameter {
    let mut meaning = option.description.as_deref().unwrap_or_default().to_owned();
    if !option.choices.is_empty() {
        let mut choices = option
            .choices
            .iter()
            .map(|choice| format!("`{}`", choice.name));
        meaning = format!("{meaning} ({})", choices.join(", "));
    }
    Parameter {
        name: option.name.to_string(),
        meaning,
        required: option.required,
    }
}
