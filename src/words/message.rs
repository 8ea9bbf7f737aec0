//! A message: one embed, its buttons or menu, and its files.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::text;
use super::text::length;
use crate::intent::{Intent, Lasting, Own, Picker, Who};
use crate::rules::model::{EntryId, Name, RequestId};

/// Under Discord's 4,096, leaving room for a line to be added.
pub const PAGE: usize = 3_700;
/// A page with a line added.
const LONGEST_BODY: usize = PAGE + 300;
/// The entries of a menu, or of a list of suggestions.
pub const MENU: usize = 25;
/// The bytes of an attachment, well under Discord's 10 MiB.
pub const FILE: usize = 7 << 20;

/// What kind of news it is, which gives a message its colour.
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

/// The title and body are markdown; the rest is plain text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub tone: Tone,
    /// Whose affairs it is about.
    pub about: String,
    pub title: String,
    pub body: String,
    pub footer: String,
    #[serde(with = "card_buttons")]
    pub buttons: Vec<Button>,
    #[serde(skip)]
    pub menu: Option<Menu>,
    #[serde(skip)]
    pub files: Vec<File>,
    /// The entry that it is the account of, if it says who was told.
    #[serde(skip)]
    pub entry: Option<EntryId>,
}

/// A button, and what pressing it asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub weight: Weight,
    pub intent: Intent,
}

/// A list to pick one thing from.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    pub prompt: String,
    pub choices: Vec<Choice>,
    /// How many of Discord's menus one page takes.
    rows: usize,
    /// What draws its screen again, for a list that takes more than one page.
    screen: Option<Box<Intent>>,
}

/// One entry of a menu.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub note: String,
    pub intent: Intent,
    /// Markdown for the message's body, on the page that has this entry.
    pub line: String,
}

impl Choice {
    /// The same entry, also listed in the message's body.
    pub fn listed_as(self, line: String) -> Self {
        Self { line, ..self }
    }

    pub fn new(
        label: impl Into<String>,
        note: impl Into<String>,
        intent: impl Into<Intent>,
    ) -> Self {
        Self {
            label: label.into(),
            note: note.into(),
            intent: intent.into(),
            line: String::new(),
        }
    }
}

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Plain,
    Main,
    Danger,
}

/// An attachment.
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
    /// The desk, to be pinned in the log.
    Pinned(Message),
    /// For the public channel.
    News(Message),
    /// Rewrites the line above a card, and its buttons.
    Stamp {
        request: RequestId,
        line: String,
        #[serde(with = "card_buttons")]
        buttons: Vec<Button>,
    },
}

/// A post may wait through an upgrade, so it keeps only the buttons that every release knows.
mod card_buttons {
    use serde::{Deserializer, Serializer};

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct CardButton {
        label: String,
        weight: Weight,
        #[serde(flatten)]
        means: Lasting,
    }

    pub fn serialize<S: Serializer>(buttons: &[Button], to: S) -> Result<S::Ok, S::Error> {
        let mut kept = Vec::new();
        for Button {
            label,
            weight,
            intent,
        } in buttons.iter().cloned()
        {
            if let Some(means) = Lasting::of(&intent) {
                kept.push(CardButton {
                    label,
                    weight,
                    means,
                });
            }
        }
        kept.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Button>, D::Error> {
        let restore = |kept: CardButton| Button {
            label: kept.label,
            weight: kept.weight,
            intent: kept.means.into(),
        };
        Ok(Vec::deserialize(from)?.into_iter().map(restore).collect())
    }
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

    /// Says whose affairs it is about.
    pub fn about(self, name: &Name) -> Self {
        Self {
            about: name.as_str().to_owned(),
            ..self
        }
    }

    /// An empty line adds nothing.
    pub fn line(mut self, line: impl AsRef<str>) -> Self {
        let line = line.as_ref();
        if !line.is_empty() && !self.body.is_empty() {
            self.body.push('\n');
        }
        self.body.push_str(line);
        self
    }

    /// Each on a line of its own.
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

    /// A paragraph under a heading, if there is anything to put in it.
    pub fn section(self, heading: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let section = Self::default().lines(lines).body;
        if section.is_empty() {
            self
        } else {
            self.paragraph([format!("**{heading}**"), section])
        }
    }

    /// Small print, in plain text.
    pub fn footer(self, footer: impl Into<String>) -> Self {
        Self {
            footer: footer.into(),
            ..self
        }
    }

    /// Adds a button of any weight.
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

    /// Adds a plain button.
    pub fn button(self, label: impl Into<String>, intent: impl Into<Intent>) -> Self {
        self.weighted(Weight::Plain, label, intent)
    }

    /// Adds the button for the natural next step.
    pub fn main_button(self, label: impl Into<String>, intent: impl Into<Intent>) -> Self {
        self.weighted(Weight::Main, label, intent)
    }

    /// Adds something only if a condition holds.
    pub fn when(self, holds: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if holds { add(self) } else { self }
    }

    /// A menu of any length. `with_menu_page` fits it to Discord's.
    pub fn menu(self, prompt: &str, choices: impl IntoIterator<Item = Choice>) -> Self {
        let menu = Menu {
            prompt: prompt.into(),
            choices: Vec::from_iter(choices),
            rows: 1,
            screen: None,
        };
        Self {
            menu: (!menu.choices.is_empty()).then_some(menu),
            ..self
        }
    }

    /// Lets the menu take so many of the message's five rows, to spare its reader the paging.
    pub fn over_rows(mut self, rows: usize) -> Self {
        if let Some(menu) = &mut self.menu {
            menu.rows = rows;
        }
        self
    }

    /// One of Discord's own menus, in place of ours.
    pub fn picker(self, prompt: &str, picker: Picker) -> Self {
        self.menu(prompt, [Choice::new(prompt, "", Intent::Pick(picker))])
    }

    /// Adds another message, under its own title.
    pub fn followed_by(mut self, next: Self) -> Self {
        const TWO_ROWS: usize = 10;
        for button in next.buttons {
            let is_new = self.buttons.iter().all(|own| own.label != button.label);
            if is_new && self.buttons.len() < TWO_ROWS {
                self.buttons.push(button);
            }
        }
        self.menu = self.menu.or(next.menu);
        self.paragraph([format!("**{}**", next.title), next.body])
    }

    /// Says what draws this screen again, unless that has been said.
    pub fn drawn_by(mut self, screen: impl Into<Intent>) -> Self {
        if let Some(menu) = &mut self.menu {
            menu.screen.get_or_insert_with(|| Box::new(screen.into()));
        }
        self
    }

    /// Leaves one page of the menu, with buttons for the others. A page past the end is the last,
    /// since the list may have shrunk.
    pub fn with_menu_page(mut self, page: usize) -> Self {
        let Some(menu) = &mut self.menu else {
            return self;
        };
        let per_page = MENU * menu.rows;
        let pages = menu.choices.len().div_ceil(per_page);
        let page = page.min(pages - 1);
        menu.choices = menu.choices.split_off(page * per_page);
        menu.choices.truncate(per_page);
        let lines = menu
            .choices
            .iter_mut()
            .map(|choice| std::mem::take(&mut choice.line));
        let lines = Vec::from_iter(lines);
        // Only a notice is not drawn by a screen, and the inbox has its whole menu.
        let inbox = || Box::new(Intent::Own(Who::Active, Own::INBOX));
        let screen = menu.screen.clone().unwrap_or_else(inbox);
        let turn_to = |page| Intent::More {
            screen: screen.clone(),
            page,
        };

        self = self.paragraph(lines);
        if self.footer.is_empty() {
            return self.turning(page, pages, turn_to);
        }
        // Its footer counts something else, so "page" would be taken for that.
        if page > 0 {
            self = self.button("Earlier choices", turn_to(page - 1));
        }
        if page + 1 < pages {
            self = self.button("More choices", turn_to(page + 1));
        }
        self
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

    /// Attaches a file.
    pub fn file(mut self, name: &str, bytes: Vec<u8>) -> Self {
        self.files.push(File {
            name: name.into(),
            bytes,
        });
        self
    }

    /// Numbers one page of several, with buttons for its neighbours.
    pub fn turning<I: Into<Intent>>(
        mut self,
        page: usize,
        pages: usize,
        turn_to: impl Fn(usize) -> I,
    ) -> Self {
        if pages > 1 {
            self = self.footer(format!("Page {} of {pages}", page + 1));
        }
        if page > 0 {
            self = self.button("Previous page", turn_to(page - 1));
        }
        if page + 1 < pages {
            self = self.button("Next page", turn_to(page + 1));
        }
        self
    }

    /// Keeps one page of a long body, with buttons for the others.
    pub fn paged<I: Into<Intent>>(mut self, page: usize, turn_to: impl Fn(usize) -> I) -> Self {
        let mut pages = text::pages(self.body.lines(), PAGE);
        let count = pages.len();
        let page = page.min(count - 1);
        self.body = pages.swap_remove(page);
        self.turning(page, count, turn_to)
    }

    /// As many messages as it takes, with the buttons on the last.
    pub fn split(mut self) -> Vec<Self> {
        if length(&self.body) <= PAGE {
            return vec![self];
        }
        let pages = text::pages(std::mem::take(&mut self.body).lines(), PAGE);
        let count = pages.len();
        let mut parts = Vec::new();
        for (number, body) in (1..).zip(pages) {
            let title = format!("{} ({number} of {count})", self.title);
            let mut part = Self {
                title,
                body,
                ..self.clone()
            };
            if number < count {
                part.buttons.clear();
                part.menu = None;
            }
            parts.push(part);
        }
        parts
    }

    /// One message, whatever its length: a body that does not fit is attached in full.
    pub fn fitted(self, zone: &TimeZone) -> Self {
        if length(&self.body) <= LONGEST_BODY {
            return self;
        }
        let mut whole = text::plain(&format!("{}\n\n{}\n", self.title, self.body), zone);
        let body = text::pages(self.body.lines().take(PAGE), PAGE).swap_remove(0);
        let mut note = "… The whole of it is in the attached file.";
        if whole.len() > FILE {
            whole.truncate(whole.floor_char_boundary(FILE));
            note = "… As much of it as Discord allows is in the attached file.";
        }
        Self { body, ..self }
            .line(note)
            .file("in-full.txt", whole.into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_a_long_menu_can_be_reached() {
        let labels = Vec::from_iter((0..3 * MENU).map(|number| number.to_string()));
        let choices = labels
            .iter()
            .map(|label| Choice::new(label, "", Intent::Cancel));
        let whole = Message::default().menu("Choose…", choices);
        let mut reached = Vec::new();
        let mut next = Some(0);
        while let Some(shown) = next.take() {
            let page = whole.clone().with_menu_page(shown);
            for button in page.buttons {
                if let Intent::More { page, .. } = button.intent {
                    next = (page > shown).then_some(page);
                }
            }
            let menu = page.menu.unwrap();
            assert!(menu.choices.len() <= MENU);
            reached.extend(menu.choices.into_iter().map(|choice| choice.label));
        }
        assert_eq!(reached, labels);
    }
}
