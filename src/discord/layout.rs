//! A message or a form in Discord's own shapes, within its limits.

use serenity::all::{
    ButtonStyle, CreateActionRow, CreateAttachment, CreateButton, CreateEmbed, CreateEmbedAuthor,
    CreateEmbedFooter, CreateInputText, CreateModal, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, InputTextStyle,
};

use super::buttons::ButtonId;
use crate::words::message::{Button, Menu, Message, Tone, Weight};
use crate::words::player::forms::Questions;
use crate::words::text::clip;

pub fn embed(message: &Message) -> CreateEmbed {
    let colour = match message.tone {
        Tone::Plain => 0x8b1e3f,
        Tone::Success => 0x2e9e5b,
        Tone::Exceptional => 0xe3b341,
        Tone::Failure => 0xd13b3b,
        Tone::Blocked => 0xe07b24,
        Tone::Refused => 0x7d8590,
        Tone::Alert => 0x8957e5,
    };
    let mut embed = CreateEmbed::new()
        .colour(colour)
        .title(clip(&message.title, 256));
    if !message.body.is_empty() {
        embed = embed.description(clip(&message.body, 4_096));
    }
    if !message.about.is_empty() {
        embed = embed.author(CreateEmbedAuthor::new(clip(&message.about, 256)));
    }
    if !message.footer.is_empty() {
        embed = embed.footer(CreateEmbedFooter::new(clip(&message.footer, 512)));
    }
    embed
}

pub fn files(message: &Message) -> Vec<CreateAttachment> {
    message
        .files
        .iter()
        .map(|file| CreateAttachment::bytes(file.bytes.clone(), &file.name))
        .collect()
}

/// `id` names each button and then each menu entry, by its place among them all.
pub fn rows(
    buttons: &[Button],
    menu: Option<&Menu>,
    id: impl Fn(usize) -> ButtonId,
) -> Vec<CreateActionRow> {
    let menu = menu.map(|menu| {
        let options = menu
            .choices
            .iter()
            .zip(buttons.len()..)
            .map(|(choice, at)| {
                let option =
                    CreateSelectMenuOption::new(clip(&choice.label, 100), id(at).to_string());
                if choice.note.is_empty() {
                    option
                } else {
                    option.description(clip(&choice.note, 100))
                }
            });
        let kind = CreateSelectMenuKind::String {
            options: options.collect(),
        };
        CreateActionRow::SelectMenu(CreateSelectMenu::new("menu", kind).placeholder(&menu.prompt))
    });
    let buttons = buttons.iter().enumerate().map(|(at, button)| {
        let style = match button.weight {
            Weight::Plain => ButtonStyle::Secondary,
            Weight::Main => ButtonStyle::Primary,
            Weight::Danger => ButtonStyle::Danger,
        };
        CreateButton::new(id(at).to_string())
            .label(clip(&button.label, 80))
            .style(style)
    });
    let buttons: Vec<_> = buttons.collect();
    menu.into_iter()
        .chain(
            buttons
                .chunks(5)
                .map(|row| CreateActionRow::Buttons(row.to_vec())),
        )
        .collect()
}

pub fn form(questions: &Questions, id: ButtonId) -> CreateModal {
    let inputs = questions.inputs.iter().enumerate().map(|(at, input)| {
        let style = if input.is_paragraph() {
            InputTextStyle::Paragraph
        } else {
            InputTextStyle::Short
        };
        let mut text = CreateInputText::new(style, &input.label, at.to_string())
            .required(input.required)
            .max_length(input.most as u16);
        if !input.hint.is_empty() {
            text = text.placeholder(input.hint);
        }
        if !input.value.is_empty() {
            text = text.value(input.value.chars().take(input.most).collect::<String>());
        }
        CreateActionRow::InputText(text)
    });
    CreateModal::new(id.to_string(), questions.title).components(inputs.collect())
}
