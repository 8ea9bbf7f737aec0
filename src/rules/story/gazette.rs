//! The city's newspaper. Nothing reaches it that a storyteller has not seen as it will be posted.

use itertools::Itertools;

use super::pieces;
use crate::rules::facts::{Article, Event, Refusal, Refused, StoryHeadline, StoryRefusal, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Clipping, Game, Kind, LineFate, LinePlace, NewsChannel, Scene};

const BETWEEN: &str = "\n\n";

/// The clippings of the next issue: as many as one post holds.
///
/// What a storyteller has edited leads, as they left it. The rest are in alphabetical order, since
/// the order in which they were written could betray who acted when.
pub fn next_issue(game: &Game) -> Vec<Clipping> {
    let order = |line: &&Clipping| {
        let position = line.place.as_ref().map(|place| place.position);
        (
            position.is_none(),
            position,
            line.scene.is_some(),
            line.text.to_lowercase(),
        )
    };
    let in_play = game
        .waiting_clippings()
        .filter(|line| !game.is_set_aside(line.scene));
    let in_order = in_play.sorted_by_key(order);
    let mut issue = Vec::new();
    let mut length = 0;
    for clipping in in_order {
        let gap = issue.last().map_or("", |last| gap_between(last, clipping));
        length += gap.len() + clipping.text.encode_utf16().count();
        if length > limits::NEWS && !issue.is_empty() {
            break;
        }

        issue.push(clipping.clone());
    }
    issue
}

/// Lines that a storyteller did not put side by side never share a paragraph.
fn gap_between<'a>(last: &Clipping, line: &'a Clipping) -> &'a str {
    match (&last.place, &line.place) {
        (Some(last), Some(place)) if last.position + 1 == place.position => &place.gap,
        _ => BETWEEN,
    }
}

/// An issue as it is posted: the storytellers' words, and nothing else.
pub fn article(issue: &[Clipping]) -> Article {
    let mut text = String::new();
    let mut last = None;
    for line in issue.iter().dedup_by(|one, next| one.text == next.text) {
        text += last.map_or("", |last| gap_between(last, line));
        text += &line.text;
        last = Some(line);
    }
    Article {
        is_gazette: true,
        text,
    }
}

/// Keeps what the city saw of a scene for the gazette or, with no words, takes it out again.
pub fn clip(ledger: &mut Ledger, scene: Scene, typed: Option<&str>) -> Refused {
    let Some(typed) = typed else {
        return Ok(());
    };
    let text = post_text(typed)?;
    match ledger.clipping_of(scene).cloned() {
        Some(old) if text.is_empty() => ledger.remove(old),
        Some(old) => ledger.put(Clipping { text, ..old }),
        None if text.is_empty() => {}
        None => {
            let has_room = ledger.waiting_clippings().count() < limits::CLIPPINGS;
            ensure(has_room, StoryRefusal::GazetteFull.into())?;
            add(ledger, Some(scene), text, None);
        }
    }
    Ok(())
}

fn add(ledger: &mut Ledger, scene: Option<Scene>, text: String, place: Option<LinePlace>) {
    let id = ledger.new_id();
    ledger.put(Clipping {
        id,
        scene,
        text,
        place,
        fate: None,
    });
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

/// Each line that is still to be found in the edited text stays tied to its move.
pub(super) fn edit(ledger: &mut Ledger, shown: &[Clipping], typed: &str) -> Refused {
    let text = post_text(typed)?;
    take(ledger, shown, LineFate::EditedOut)?;
    let mut end_of_last = 0;
    for (position, piece) in pieces::of(&text, shown).into_iter().enumerate() {
        let gap = text[end_of_last..piece.range.start].to_owned();
        let place = Some(LinePlace { position, gap });
        end_of_last = piece.range.end;
        let words = text[piece.range].to_owned();
        if piece.lines.is_empty() {
            add(ledger, None, words.clone(), place.clone());
        }
        for line in piece.lines {
            ledger.put(Clipping {
                text: words.clone(),
                place: place.clone(),
                ..line.clone()
            });
        }
    }
    ledger.keep_off_record();
    ledger.file_under(Kind::News);
    ledger.title(StoryHeadline::GazetteEdited);
    Ok(())
}

/// Posts just what was shown. Whatever has been written since waits for the next issue.
pub(super) fn publish(ledger: &mut Ledger, shown: &[Clipping]) -> Refused {
    ensure(!shown.is_empty(), Refusal::Blank)?;
    take(ledger, shown, LineFate::Published)?;
    post(ledger, article(shown))
}

/// A move's line is remembered, so that a correction can say what became of it.
fn take(ledger: &mut Ledger, shown: &[Clipping], fate: LineFate) -> Refused {
    for clipping in shown {
        let is_unchanged = ledger.clippings.get(&clipping.id) == Some(clipping);
        ensure(
            is_unchanged && !ledger.is_set_aside(clipping.scene),
            StoryRefusal::GazetteChanged.into(),
        )?;
        match clipping.scene {
            Some(_) => ledger.put(Clipping {
                fate: Some(fate),
                ..clipping.clone()
            }),
            None => ledger.remove(clipping.clone()),
        }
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
