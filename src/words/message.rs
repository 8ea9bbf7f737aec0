//! A message: one embed, its buttons or menu, and its files.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::text;
use super::text::length;
use crate::intent::Intent;
use crate::rules::model::{Name, RequestId};

/// Under Discord's 4,096, leaving room for a line to be added.
pub const PAGE: usize = 3_700;
pub const MENU: usize = 25;
/// The bytes of an attachment, well under Discord's 10 MiB.
pub const FILE: usize = 7 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Success,
    Exceptional,
    Failure,
    Blocked,
    Refused,
    /// Something happened that the reader did not do.
    Alert,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub tone: Tone,
    /// Whose affairs it is about.
    pub about: String,
    pub title: String,
    pub body: String,
    pub footer: String,
    pub buttons: Vec<Button>,
    pub menu: Option<Menu>,
    #[serde(skip)]
    pub files: Vec<File>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub weight: Weight,
    pub intent: Intent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Plain,
    Main,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub prompt: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub label: String,
    pub note: String,
    pub intent: Intent,
}

impl Choice {
    pub fn new(
        label: impl Into<String>,
        note: impl Into<String>,
        intent: impl Into<Intent>,
    ) -> Self {
        Self {
            label: label.into(),
            note: note.into(),
            intent: intent.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What the outbox holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Post {
    Message(Message),
    Card(RequestId, Message),
    /// Rewrites the line above a card, and its buttons.
    Stamp {
        request: RequestId,
        line: String,
        buttons: Vec<Button>,
    },
}

impl From<Message> for Post {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl Message {
    pub fn new(tone: Tone, title: impl Into<String>) -> Self {
        Self {
            tone,
            title: title.into(),
            ..Self::default()
        }
    }

    pub fn about(self, name: &Name) -> Self {
        Self {
            about: name.as_str().to_owned(),
            ..self
        }
    }

    /// An empty line adds nothing.
    pub fn line(mut self, line: impl AsRef<str>) -> Self {
        if !line.as_ref().is_empty() {
            self.body
                .extend([if self.body.is_empty() { "" } else { "\n" }, line.as_ref()]);
        }
        self
    }

    pub fn lines(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        lines.into_iter().fold(self, Self::line)
    }

    /// A new paragraph, if there is anything to put in it.
    pub fn paragraph(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let paragraph = Self::default().lines(lines).body;
        if self.body.is_empty() || paragraph.is_empty() {
            self.line(paragraph)
        } else {
            self.line(format!("\n{paragraph}"))
        }
    }

    pub fn section(self, heading: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let section = Self::default().lines(lines).body;
        if section.is_empty() {
            self
        } else {
            self.paragraph([format!("**{heading}**"), section])
        }
    }

    pub fn footer(self, footer: impl Into<String>) -> Self {
        Self {
            footer: footer.into(),
            ..self
        }
    }

    pub fn weighted(
        mut self,
        weight: Weight,
        label: impl Into<String>,
        intent: impl Into<Intent>,
    ) -> Self {
        self.buttons.push(Button {
            label: label.into(),
            weight,
            intent: intent.into(),
        });
        self
    }

    pub fn button(self, label: impl Into<String>, intent: impl Into<Intent>) -> Self {
        self.weighted(Weight::Plain, label, intent)
    }

    pub fn main_button(self, label: impl Into<String>, intent: impl Into<Intent>) -> Self {
        self.weighted(Weight::Main, label, intent)
    }

    pub fn when(self, holds: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if holds { add(self) } else { self }
    }

    /// The first 25 choices. No menu is shown for none.
    pub fn menu(self, prompt: &str, choices: impl IntoIterator<Item = Choice>) -> Self {
        let choices: Vec<_> = choices.into_iter().take(MENU).collect();
        Self {
            menu: (!choices.is_empty()).then(|| Menu {
                prompt: prompt.into(),
                choices,
            }),
            ..self
        }
    }

    /// Of each button, and then of each menu entry.
    pub fn intents(&self) -> Vec<&Intent> {
        let choices = self
            .menu
            .iter()
            .flat_map(|menu| &menu.choices)
            .map(|choice| &choice.intent);
        self.buttons
            .iter()
            .map(|button| &button.intent)
            .chain(choices)
            .collect()
    }

    pub fn file(mut self, name: &str, bytes: Vec<u8>) -> Self {
        self.files.push(File {
            name: name.into(),
            bytes,
        });
        self
    }

    pub fn turning<I: Into<Intent>>(
        self,
        page: usize,
        pages: usize,
        turn_to: impl Fn(usize) -> I,
    ) -> Self {
        self.when(pages > 1, |it| {
            it.footer(format!("Page {} of {pages}", page + 1))
        })
        .when(page > 0, |it| it.button("Previous page", turn_to(page - 1)))
        .when(page + 1 < pages, |it| {
            it.button("Next page", turn_to(page + 1))
        })
    }

    /// Keeps one page of a long body, with buttons for the others.
    pub fn paged<I: Into<Intent>>(self, page: usize, turn_to: impl Fn(usize) -> I) -> Self {
        let mut pages = text::pages(self.body.lines(), PAGE);
        let (page, count) = (page.min(pages.len() - 1), pages.len());
        Self {
            body: pages.swap_remove(page),
            ..self
        }
        .turning(page, count, turn_to)
    }

    /// As many messages as it takes, with the buttons on the last.
    pub fn split(self) -> Vec<Self> {
        if length(&self.body) <= PAGE {
            return vec![self];
        }
        let pages = text::pages(self.body.lines(), PAGE);
        let count = pages.len();
        let bare = Self {
            body: String::new(),
            buttons: Vec::new(),
            menu: None,
            ..self.clone()
        };
        let part = |(at, body)| Self {
            title: format!("{} ({} of {count})", self.title, at + 1),
            body,
            ..if at + 1 == count {
                self.clone()
            } else {
                bare.clone()
            }
        };
        pages.into_iter().enumerate().map(part).collect()
    }

    /// One message, whatever its length: a body that does not fit is attached in full.
    pub fn fitted(self, zone: &TimeZone) -> Self {
        if length(&self.body) <= PAGE + 300 {
            return self;
        }
        let whole = text::plain(&format!("{}\n\n{}\n", self.title, self.body), zone);
        let body = text::pages(self.body.lines().take(PAGE), PAGE).swap_remove(0);
        Self { body, ..self }
            .line("… The whole of it is in the attached file.")
            .file("in-full.txt", whole.into_bytes())
    }
}
