//! The public channel: what is posted there, and how storytellers see it first.

use crate::intent::{Answers, Form, Intent};
use crate::rules::facts::{Article, Bulletin, Change, Event, PeriodEnd, RuleChange};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Game, Kind, Row};
use crate::rules::rulebook::HouseRule;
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
    let mut posts = Vec::new();
    for event in &ruling.events {
        match event {
            Event::Published(published) => posts.push(article(published)),
            Event::Announced(news) => posts.push(bulletin(news)),
            _ => {}
        }
    }
    if matches!(ruling.kind, Kind::Undo | Kind::Redo) {
        let undone = ruling
            .changes
            .iter()
            .filter_map(|change| undoing(change, &ruling.game));
        posts.extend(undone.map(|news| bulletin(&news)));
    }
    posts
}

/// What must be announced afresh because an undo has changed it back.
fn undoing(change: &Change, game: &Game) -> Option<Bulletin> {
    let is_paused =
        |row: &Option<Row>| matches!(row, Some(Row::Pause(pause)) if pause.since.is_some());
    match (&change.before, &change.after) {
        (was, is) if !is_paused(was) && is_paused(is) => Some(Bulletin::Paused),
        (was, is) if is_paused(was) && !is_paused(is) => Some(Bulletin::Resumed(None)),
        (Some(Row::Period(was)), Some(Row::Period(is))) if was.ends != is.ends => {
            let end = PeriodEnd {
                system: game.system(),
                name: is.month,
                at: is.ends?,
                zone: game.settings().zone.clone(),
            };
            Some(Bulletin::Deadline { end, then: None })
        }
        (Some(Row::Rulebook(was)), Some(Row::Rulebook(is))) => {
            let changes: Vec<RuleChange> = HouseRule::of(game.system())
                .map(|rule| RuleChange {
                    from: was.setting(rule),
                    to: is.setting(rule),
                })
                .filter(|rule| rule.from != rule.to)
                .collect();
            (!changes.is_empty()).then_some(Bulletin::Rules { changes, end: None })
        }
        _ => None,
    }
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
    let mut footer = String::from("A preview. Publish posts this for everyone to read.");
    if gathered > issue.len() {
        let left = count(gathered - issue.len(), "more line");
        footer += &format!(" The next issue has {left}.");
    }
    footer.extend(set_aside.map(|words| format!(" {words}")));
    article(&gazette::article(&issue))
        .footer(footer)
        .weighted(
            Weight::Danger,
            "Publish",
            Intent::Do(StoryTask::Publish(issue.clone()).into()),
        )
        .button("Edit", Form::Gazette(issue))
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
                "Catspaw cannot find the news channel. Choose one with `/chronicle news`."
            }
            Self::IsTheLog => {
                "The news cannot go in the storytellers' log, which players must never read. \
                 Choose a public channel with `/chronicle news`."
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
