//! The shapes of what the bot sends: messages, forms and suggestions.

use axum::body::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ids::Id;

pub const EPHEMERAL: u64 = 1 << 6;
const SUPPRESS_NOTIFICATIONS: u64 = 1 << 12;

/// A new message or an edit, as sent. In an edit, what is absent stays as it was.
#[derive(Debug, Default, Deserialize)]
pub struct Draft {
    pub content: Option<String>,
    pub embeds: Option<Vec<Embed>>,
    pub components: Option<Vec<Row>>,
    pub attachments: Option<Vec<Kept>>,
    pub allowed_mentions: Option<Value>,
    pub flags: Option<u64>,
    pub nonce: Option<Value>,
    pub enforce_nonce: Option<bool>,
    #[serde(skip)]
    pub files: Vec<File>,
}

#[derive(Debug, Deserialize)]
pub struct Kept {
    id: Id,
}

impl Draft {
    pub fn parse(json: Value, files: Vec<File>) -> serde_json::Result<Self> {
        Ok(Self {
            files,
            ..serde_json::from_value::<Option<Self>>(json)?.unwrap_or_default()
        })
    }

    pub fn is_ephemeral(&self) -> bool {
        self.flags.is_some_and(|flags| flags & EPHEMERAL != 0)
    }

    /// Whether it asks for no change, and only refreshes the message.
    pub fn is_blank(&self) -> bool {
        self.content.is_none()
            && self.embeds.is_none()
            && self.components.is_none()
            && self.attachments.is_none()
            && self.files.is_empty()
    }

    /// The message that results from applying this draft to `old`.
    pub fn over(&self, old: &Body) -> Body {
        let kept = |file: &&File| {
            self.attachments
                .as_ref()
                .is_none_or(|kept| kept.iter().any(|kept| kept.id == file.id))
        };
        Body {
            content: self.content.as_ref().unwrap_or(&old.content).clone(),
            embeds: self.embeds.as_ref().unwrap_or(&old.embeds).clone(),
            rows: self.components.as_ref().unwrap_or(&old.rows).clone(),
            files: old
                .files
                .iter()
                .filter(kept)
                .chain(&self.files)
                .cloned()
                .collect(),
            silent: old.silent || self.flags.unwrap_or(0) & SUPPRESS_NOTIFICATIONS != 0,
        }
    }
}

/// One version of a message.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub content: String,
    pub embeds: Vec<Embed>,
    pub rows: Vec<Row>,
    pub files: Vec<File>,
    /// It was sent without a notification.
    pub silent: bool,
}

impl Body {
    /// The content, unless it only repeats the embed's opening for those who see no embeds.
    pub fn own_content(&self) -> Option<&str> {
        let mut titles = self
            .embeds
            .iter()
            .filter_map(|embed| embed.title.as_deref());
        let is_headline = titles.any(|title| self.content.starts_with(title));
        let adds_nothing = self.content.is_empty() || (is_headline && !self.content.contains('\n'));
        (!adds_nothing).then_some(&self.content)
    }

    /// As Discord describes them.
    pub(super) fn embeds_json(&self) -> Vec<Value> {
        self.embeds
            .iter()
            .map(|embed| with_fields(embed, json!({ "type": "rich" })))
            .collect()
    }

    /// As Discord describes them, each with a number of its own.
    pub(super) fn rows_json(&self) -> Vec<Value> {
        let mut numbers = 1..;
        let mut rows = Vec::new();
        for row in &self.rows {
            let number = numbers.next();
            let described = row.components.iter().map(|component| match component.kind {
                Component::BUTTON => with_fields(component, json!({ "id": numbers.next() })),
                _ => with_fields(
                    component,
                    json!({ "id": numbers.next(), "min_values": 1, "max_values": 1 }),
                ),
            });
            rows.push(json!({ "type": row.kind, "id": number, "components": described.collect::<Vec<_>>() }));
        }
        rows
    }

    pub fn components(&self) -> impl Iterator<Item = &Component> {
        self.rows.iter().flat_map(|row| &row.components)
    }
}

/// Adds what was sent to the fields that Discord fills in, but for what is null.
fn with_fields(sent: &impl Serialize, mut fields: Value) -> Value {
    for (name, value) in json!(sent).as_object().into_iter().flatten() {
        if !value.is_null() {
            fields[name] = value.clone();
        }
    }
    fields
}

#[derive(Clone, Debug)]
pub struct File {
    pub id: Id,
    pub name: String,
    pub bytes: Bytes,
}

impl File {
    /// As Discord describes an attachment.
    pub(super) fn json(&self, url: &str) -> Value {
        json!({
            "id": self.id, "filename": self.name, "size": self.bytes.len(),
            "url": url, "proxy_url": url,
        })
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Embed {
    pub title: Option<String>,
    pub author: Option<Author>,
    pub description: Option<String>,
    #[serde(default)]
    pub fields: Vec<Field>,
    pub footer: Option<Footer>,
    pub color: Option<u32>,
    pub image: Option<Image>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Author {
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Field {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Footer {
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Image {
    pub url: String,
}

impl Embed {
    /// Every piece of text, in reading order. These are what count towards Discord's 6,000
    /// characters.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let author = self.author.as_ref().map(|author| author.name.as_str());
        let head = [self.title.as_deref(), author, self.description.as_deref()];
        let fields = self
            .fields
            .iter()
            .flat_map(|field| [field.name.as_str(), field.value.as_str()]);
        head.into_iter()
            .flatten()
            .chain(fields)
            .chain(self.footer.as_ref().map(|footer| footer.text.as_str()))
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Row {
    #[serde(rename = "type")]
    pub kind: u8,
    pub components: Vec<Component>,
}

/// A button, a menu or a form's text input.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Component {
    #[serde(rename = "type")]
    pub kind: u8,
    pub custom_id: Option<String>,
    pub label: Option<String>,
    pub style: Option<u8>,
    pub emoji: Option<Value>,
    pub url: Option<String>,
    pub placeholder: Option<String>,
    #[serde(default)]
    pub disabled: bool,
    #[serde(default)]
    pub options: Vec<Entry>,
    pub value: Option<String>,
    pub required: Option<bool>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
}

impl Component {
    pub const BUTTON: u8 = 2;
    pub const MENU: u8 = 3;
    pub const TEXT_INPUT: u8 = 4;
    pub const MEMBER_MENU: u8 = 5;
    pub const ROLE_MENU: u8 = 6;
    pub const CHANNEL_MENU: u8 = 8;

    /// Whether it is a menu that Discord fills with the server's own members, roles or channels.
    pub fn is_picker(&self) -> bool {
        matches!(
            self.kind,
            Self::MEMBER_MENU | Self::ROLE_MENU | Self::CHANNEL_MENU
        )
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub label: String,
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Form {
    pub custom_id: String,
    pub title: String,
    #[serde(rename = "components")]
    pub rows: Vec<Row>,
}

impl Form {
    pub fn inputs(&self) -> impl Iterator<Item = &Component> {
        self.rows.iter().flat_map(|row| &row.components)
    }
}

/// A suggestion, or one of an option's fixed choices.
#[derive(Clone, Debug, Deserialize)]
pub struct Choice {
    pub name: String,
    pub value: Value,
}

impl Choice {
    /// The value as a member would type it.
    pub fn typed(&self) -> String {
        plain(&self.value)
    }
}

/// A string without its quotes, or a number's digits.
pub fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// Writes each mention of a command, such as `</home:12>`, as that command's name in backticks.
pub fn with_plain_commands(markdown: &str) -> String {
    let mut done = String::new();
    let mut rest = markdown;
    while let Some((before, after)) = rest.split_once("</") {
        done += before;
        if let Some((mention, after_mention)) = after.split_once('>')
            && let Some((name, id)) = mention.split_once(':')
            && id.parse::<u64>().is_ok()
        {
            done += &format!("`/{name}`");
            rest = after_mention;
        } else {
            done += "</";
            rest = after;
        }
    }
    done + rest
}
