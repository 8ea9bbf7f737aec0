//! The city's newspaper. Nothing reaches it that a storyteller has not seen as it will be posted.

use itertools::Itertools;

use crate::rules::facts::{Article, Event, Refusal, Refused, StoryHeadline, StoryRefusal, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Clipping, Game, Kind, NewsChannel, Scene};

const BETWEEN: &str = "\n\n";

/// The clippings of the next issue: as many as one post holds.
///
/// An edited draft leads. The rest are in alphabetical order, since the order in which they were
/// written could betray who acted when.
pub fn next_issue(game: &Game) -> Vec<Clipping> {
    let in_order = game
        .clippings
        .all()
        .sorted_by_key(|clipping| (clipping.scene.is_some(), clipping.text.to_lowercase()));
    let mut issue = Vec::new();
    let mut length = 0;
    for clipping in in_order {
        length += clipping.text.encode_utf16().count();
        if length > limits::NEWS && !issue.is_empty() {
            break;
        }
        length += BETWEEN.len();
        issue.push(clipping.clone());
    }
    issue
}

/// An issue as it is posted: the storytellers' words, and nothing else.
pub fn article(issue: &[Clipping]) -> Article {
    let mut texts = issue.iter().map(|clipping| &clipping.text).dedup();
    Article {
        is_gazette: true,
        text: texts.join(BETWEEN),
    }
}

/// Keeps what the city saw of a scene for the gazette or, with no words, takes it out again.
pub(super) fn clip(ledger: &mut Ledger, scene: Scene, typed: Option<&str>) -> Refused {
    let Some(typed) = typed else {
        return Ok(());
    };
    let text = limits::text(typed, limits::CLIPPING)?;
    match ledger.clipping_of(scene).cloned() {
        Some(old) if text.is_empty() => ledger.remove(old),
        Some(old) => ledger.put(Clipping { text, ..old }),
        None if text.is_empty() => {}
        None => {
            let has_room = ledger.clippings.count() < limits::CLIPPINGS;
            ensure(has_room, StoryRefusal::GazetteFull.into())?;
            add(ledger, Some(scene), text);
        }
    }
    Ok(())
}

fn add(ledger: &mut Ledger, scene: Option<Scene>, text: String) {
    let id = ledger.new_id();
    ledger.put(Clipping { id, scene, text });
}

pub(super) fn choose_channel(ledger: &mut Ledger, channel: u64) -> Refused {
    ensure(
        ledger.news_channel() != Some(channel),
        Refusal::NothingToChange,
    )?;
    ledger.put(NewsChannel { channel });
    ledger.file_under(Kind::Setting);
    ledger.title(StoryHeadline::NewsChannel(channel));
    Ok(())
}

pub(super) fn post_news(ledger: &mut Ledger, typed: &str) -> Refused {
    let article = Article {
        is_gazette: false,
        text: post_text(typed)?,
    };
    ensure(!article.text.is_empty(), Refusal::Blank)?;
    post(ledger, article)
}

/// Text that one post shows whole. Discord counts some characters twice.
fn post_text(typed: &str) -> Refused<String> {
    let most = limits::NEWS;
    let text = limits::text(typed, most)?;
    ensure(
        text.encode_utf16().count() <= most,
        Refusal::TooLong { most },
    )?;
    Ok(text)
}

/// A draft takes the place of the clippings that it was made from. An empty one discards them.
pub(super) fn edit(ledger: &mut Ledger, shown: &[Clipping], typed: &str) -> Refused {
    let text = post_text(typed)?;
    take(ledger, shown)?;
    if !text.is_empty() {
        add(ledger, None, text);
    }
    ledger.keep_off_record();
    ledger.file_under(Kind::News);
    ledger.title(StoryHeadline::GazetteEdited);
    Ok(())
}

/// Posts just what was shown. Whatever has been written since waits for the next issue.
pub(super) fn publish(ledger: &mut Ledger, shown: &[Clipping]) -> Refused {
    ensure(!shown.is_empty(), Refusal::Blank)?;
    take(ledger, shown)?;
    post(ledger, article(shown))
}

fn take(ledger: &mut Ledger, shown: &[Clipping]) -> Refused {
    for clipping in shown {
        let is_unchanged = ledger.clippings.get(&clipping.id) == Some(clipping);
        ensure(is_unchanged, StoryRefusal::GazetteChanged.into())?;
        ledger.remove(clipping.clone());
    }
    Ok(())
}

fn post(ledger: &mut Ledger, article: Article) -> Refused {
    ledger.news_channel().ok_or(StoryRefusal::NoNewsChannel)?;
    let is_gazette = article.is_gazette;
    ledger.keep_off_record();
    ledger.file_under(Kind::News);
    ledger.title(StoryHeadline::Published { is_gazette });
    ledger.note(Event::Published(article));
    Ok(())
}
