//! A message or a form in Discord's own shapes, within its limits.

use serenity::all::{
    ButtonStyle, ChannelType, CreateActionRow, CreateAttachment, CreateButton, CreateEmbed,
    CreateEmbedAuthor, CreateEmbedFooter, CreateInputText, CreateModal, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption, InputTextStyle,
};

use super::buttons::ButtonId;
use super::command_ids::CommandIds;
use crate::intent::{Answers, Intent, Picker};
use crate::words::desk::hosting;
use crate::words::forms::Questions;
use crate::words::message::{Button, MENU, Menu, Message, Tone, Weight};
use crate::words::text::{clip, length};

const DESCRIPTION: usize = 4_096;
/// What Discord takes in one message: so many files, of so many bytes.
const MOST_FILES: usize = 10;
const MOST_BYTES: usize = 10 << 20;

/// All of a message but its buttons.
pub struct Rendered {
    /// A line for those who see no embeds, and for notifications.
    pub content: String,
    pub embed: CreateEmbed,
    pub files: Vec<CreateAttachment>,
}

/// A file that Discord would refuse is left out, and the message says so.
pub fn render(message: &Message, commands: &CommandIds) -> Rendered {
    let mut content = clip(&message.title, 256);
    // A refusal's title says nothing without its reason.
    if message.tone == Tone::Refused
        && let Some(reason) = message.body.lines().next()
    {
        content += &format!(": {}", clip(reason, 300));
    }
    let mut files = Vec::new();
    let mut room = MOST_BYTES;
    for file in &message.files {
        if file.bytes.len() <= room && files.len() < MOST_FILES {
            room -= file.bytes.len();
            files.push(CreateAttachment::bytes(file.bytes.clone(), &file.name));
        } else {
            content += &format!("\n{}", hosting::file_left_out(&file.name));
        }
    }
    Rendered {
        content: clip(&content, 2_000),
        embed: embed(message, commands),
        files,
    }
}

fn embed(message: &Message, commands: &CommandIds) -> CreateEmbed {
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
        // Mentions are longer than names, and no word is cut to make room for them.
        let mut body = commands.mention_in(&message.body);
        if length(&body) > DESCRIPTION {
            body = clip(&message.body, DESCRIPTION);
        }
        embed = embed.description(body);
    }
    if !message.about.is_empty() {
        embed = embed.author(CreateEmbedAuthor::new(clip(&message.about, 256)));
    }
    if !message.footer.is_empty() {
        embed = embed.footer(CreateEmbedFooter::new(clip(&message.footer, 512)));
    }
    embed
}

/// `id` names each button and then each menu entry, by its place among them all.
pub fn rows(
    buttons: &[Button],
    menu: Option<&Menu>,
    id: impl Fn(usize) -> ButtonId,
) -> Vec<CreateActionRow> {
    let menus = menu.map_or(Vec::new(), |menu| menus(menu, |at| id(buttons.len() + at)));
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
    menus
        .into_iter()
        .map(CreateActionRow::SelectMenu)
        .chain(
            buttons
                .chunks(5)
                .map(|row| CreateActionRow::Buttons(row.to_vec())),
        )
        .collect()
}

/// A list that is longer than one of Discord's menus takes several, each named by its range.
fn menus(menu: &Menu, id: impl Fn(usize) -> ButtonId) -> Vec<CreateSelectMenu> {
    if let [only] = &menu.choices[..]
        && let Intent::Pick(picker) = &only.intent
    {
        return vec![
            CreateSelectMenu::new(id(0).to_string(), picker_kind(picker)).placeholder(&menu.prompt),
        ];
    }
    let mut menus = Vec::new();
    for (row, choices) in menu.choices.chunks(MENU).enumerate() {
        let options = choices.iter().zip(row * MENU..).map(|(choice, at)| {
            let option = CreateSelectMenuOption::new(clip(&choice.label, 100), id(at).to_string());
            if choice.note.is_empty() {
                option
            } else {
                option.description(clip(&choice.note, 100))
            }
        });
        let prompt = match choices {
            _ if menu.choices.len() <= MENU => menu.prompt.clone(),
            [first, .., last] => format!("{} – {}", clip(&first.label, 60), clip(&last.label, 60)),
            _ => clip(&choices[0].label, 100),
        };
        let name = if row == 0 {
            "menu".into()
        } else {
            format!("menu{row}")
        };
        let kind = CreateSelectMenuKind::String {
            options: options.collect(),
        };
        menus.push(CreateSelectMenu::new(name, kind).placeholder(prompt));
    }
    menus
}

fn picker_kind(picker: &Picker) -> CreateSelectMenuKind {
    let channels = |kinds: &[ChannelType]| CreateSelectMenuKind::Channel {
        channel_types: Some(kinds.to_vec()),
        default_channels: None,
    };
    match picker {
        Picker::Player(_) | Picker::Narrator => CreateSelectMenuKind::User {
            default_users: None,
        },
        Picker::Role(_) => CreateSelectMenuKind::Role {
            default_roles: None,
        },
        Picker::Log(_) => channels(&[ChannelType::Text]),
        Picker::News | Picker::Panel => channels(&[ChannelType::Text, ChannelType::News]),
    }
}

pub fn form(questions: &Questions, held: &Answers, id: ButtonId) -> CreateModal {
    let inputs = questions.inputs.iter().map(|input| {
        let style = if input.is_paragraph() {
            InputTextStyle::Paragraph
        } else {
            InputTextStyle::Short
        };
        let mut text = CreateInputText::new(style, &input.label, input.slot.to_string())
            .required(input.required)
            .max_length(input.most as u16);
        if !input.hint.is_empty() {
            text = text.placeholder(&input.hint);
        }
        let value = held.text(input.slot);
        if !value.is_empty() {
            text = text.value(value.chars().take(input.most).collect::<String>());
        }
        CreateActionRow::InputText(text)
    });
    CreateModal::new(id.to_string(), &questions.title).components(inputs.collect())
}

#[cfg(test)]
mod tests {
    use jiff::tz::TimeZone;

    use super::*;

    #[test]
    fn no_message_carries_more_than_discord_takes() {
        let commands = CommandIds::default();
        let long = Message::new(Tone::Plain, "Preview").lines(vec!["é".repeat(500); 11_000]);
        let rendered = render(&long.fitted(&TimeZone::UTC), &commands);
        assert!(rendered.files[0].data.len() <= MOST_BYTES);
        assert!(str::from_utf8(&rendered.files[0].data).is_ok());

        let files = Message::new(Tone::Plain, "Export")
            .file("huge.csv", vec![0; MOST_BYTES + 1])
            .file("small.csv", vec![0]);
        let rendered = render(&files, &commands);
        assert_eq!(rendered.files.len(), 1);
        assert!(rendered.content.contains("`huge.csv` is larger"));
    }
}
