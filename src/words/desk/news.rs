//! The public channel: what is posted there, and how storytellers see it first.

use crate::intent::{Answers, Desk, Form, Intent, Picker};
use crate::rules::desk;
use crate::rules::facts::{Article, Event};
use crate::rules::ledger::Ruling;
use crate::rules::model::Game;
use crate::rules::story::{StoryTask, gazette};
use crate::words::message::{Message, Tone, Weight};
use crate::words::player::notice::bulletin;
use crate::words::text::{count, rich};

/// A storyteller's words under a fixed title. It has no name and no time.
fn article(article: &Article) -> Message {
    let title = if article.is_gazette {
        "The Gazette"
    } else {
        "News"
    };
    Message::new(Tone::Plain, title).line(rich(&article.text))
}

/// What a ruling posts in the news channel, if there is one.
pub fn posts(ruling: &Ruling) -> Vec<Message> {
    if ruling.game.news_channel().is_none() {
        return Vec::new();
    }
    let mut posts = Vec::from_iter(desk::bulletin::of(ruling).iter().map(bulletin));
    for event in &ruling.events {
        if let Event::Published(published) = event {
            posts.push(article(published));
        }
    }
    posts
}

/// News as it will be posted.
pub fn preview(text: &str) -> Message {
    let news = Article {
        is_gazette: false,
        text: text.to_owned(),
    };
    let rewrite = Form::News.holding(Answers::only(text));
    article(&news)
        .footer("A preview. Confirm posts this in the news channel, for everyone to read.")
        .weighted(
            Weight::Danger,
            "Confirm",
            Intent::Do(StoryTask::News(news.text).into()),
        )
        .button("Edit", rewrite)
        .button("Cancel", Intent::Cancel)
}

/// The next issue as it will be posted.
pub fn next_issue(game: &Game) -> Message {
    let issue = gazette::next_issue(game);
    let gathered = game
        .waiting_clippings()
        .filter(|line| !game.is_set_aside(line.scene))
        .count();
    let set_aside = match game.waiting_clippings().count() - gathered {
        0 => None,
        lines => Some(format!(
            "Set aside until you close again: {}.",
            count(lines, "line")
        )),
    };
    if issue.is_empty() {
        return Message::new(Tone::Plain, "The gazette is empty")
            .lines(set_aside)
            .line("What you write under “What the city sees”, as you narrate, gathers here.")
            .button("Edit", Form::Gazette(issue));
    }
    let has_channel = game.news_channel().is_some();
    let mut footer = String::from(if has_channel {
        "A preview. Publish posts this for everyone to read."
    } else {
        "A preview. To publish it, first choose a news channel."
    });
    if gathered > issue.len() {
        let left = count(gathered - issue.len(), "more line");
        footer += &format!(" The next issue has {left}.");
    }
    footer.extend(set_aside.map(|words| format!(" {words}")));
    let mut preview = article(&gazette::article(&issue)).footer(footer);
    preview = if has_channel {
        let publish = Intent::Do(StoryTask::Publish(issue.clone()).into());
        preview.weighted(Weight::Danger, "Publish", publish)
    } else {
        preview.main_button("News channel", Desk::Choose(Picker::News))
    };
    preview.button("Edit", Form::Gazette(issue))
}

/// Why a channel cannot carry the news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewsFault {
    Unknown,
    IsTheLog,
    OutOfReach,
}

impl NewsFault {
    pub fn words(self) -> &'static str {
        match self {
            Self::Unknown => {
                "Catspaw cannot find the news channel. Choose one in the desk's **Settings**."
            }
            Self::IsTheLog => {
                "The news cannot go in the storytellers' log, which players must never read. \
                 Choose a public channel in the desk's **Settings**."
            }
            Self::OutOfReach => {
                "Catspaw cannot post in the news channel. Give it View Channel, Send Messages and \
                 Embed Links there."
            }
        }
    }
}

/// For a news channel that only storytellers seem able to read.
pub const PRIVATE: &str = "⚠️ Players do not seem able to read that channel.";
