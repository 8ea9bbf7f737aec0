//! The storytellers' account of a ruling in words: an audit's entry, a log's post or a preview.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::breach::{breach, warning};
pub use super::title::title;
use super::title::tone;
use super::{amendment, calendar, card, deed, reckoning, writing};
use crate::rules::account::{amendments, new_requests};
use crate::rules::facts::{
    Account, Amendment, Change, Headline, Informed, Label, RecordView, Remark, Seen, Step, Told,
};
use crate::rules::model::{CharacterId, Deed, Name, Names, Row};
use crate::words::message::{Message, Tone};
use crate::words::player::notice;
use crate::words::text::{person, quote, rich_quote, some_of};

/// Whether an account is of what has happened, or of what would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Done,
    Preview,
}

/// The whole of an entry, under the names of its day.
pub fn describe(account: &Account, changes: &[Change], names: Names, tense: Tense) -> Message {
    let mut post = heading(account, tense).lines(change_lines(account, changes, names));
    // C3: the preview of a close that is made again shows only what differs.
    let is_brief = tense == Tense::Preview && account.is_close_made_again();
    for step in &account.steps {
        post = match step {
            Step::Closed { reckoning, .. } if is_brief => {
                reckoning::add_warnings(post, reckoning, account, names)
            }
            _ => add_step(post, step, account, changes, names),
        };
    }
    if let Headline::Story(headline) = &account.headline {
        post = post.lines(writing::summary(headline, changes));
    }
    post = post.lines(writing::changed(changes, names));
    post.lines(closing_lines(account, names, tense))
}

/// A story with only its title.
pub(super) fn heading(account: &Account, tense: Tense) -> Message {
    let title = title(&account.headline);
    match tense {
        Tense::Done => Message::new(tone(&account.headline), title),
        Tense::Preview => Message::new(Tone::Alert, format!("Preview: {title}"))
            .footer("Nothing has been changed or sent yet."),
    }
}

/// The changes, one by one. What the title says in full is not said twice.
pub(super) fn change_lines(account: &Account, changes: &[Change], names: Names) -> Vec<String> {
    if !account.lists_changes() {
        return Vec::new();
    }
    let mut amendments = amendments(account, changes, names).into_iter();
    let mut lines = Vec::new();
    match &account.headline {
        Headline::Erased => return unclaimed(changes),
        Headline::AttackHeld(_) => return vec![HELD.into()],
        Headline::Locked(_) => return vec![LOCKED.into()],
        Headline::Amended {
            label: Label::RolledAgain,
            ..
        } if changes.is_empty() => return lines,
        _ if amendments.len() == 0
            && !changes.is_empty()
            && changes.iter().all(writing::tells_of) =>
        {
            return Vec::new();
        }
        _ if amendments.len() == 0 => return vec!["Everything was already so.".into()],
        Headline::Amended { .. } | Headline::ResolvedEarly { .. } => {
            if let Some(first) = amendments.next() {
                let words = amendment::words(&first);
                let is_beside_title = matches!(
                    (&account.headline, &first),
                    (
                        Headline::ResolvedEarly { .. },
                        Amendment::OrderResult { .. }
                    )
                );
                lines = if is_beside_title {
                    words.lines().collect()
                } else {
                    words.lines_under_title()
                };
            }
        }
        _ => {}
    }
    for amendment in amendments {
        if !is_titles_verdict(&amendment, &account.headline) {
            lines.extend(amendment::words(&amendment).lines());
        }
    }
    lines
}

const HELD: &str = "It fell due after the backup, and its players may have been told a result. Give it \
                    that result with `/st result`, or roll it with `/st window`.";
const LOCKED: &str = "No more orders can be filed. **Close** previews what they come to, and the desk's **Calendar** can give more time.";

fn is_titles_verdict(amendment: &Amendment, headline: &Headline) -> bool {
    let Headline::Decided(decided, asked) = headline else {
        return false;
    };
    let Amendment::Put(RecordView::Request {
        request_line,
        verdict,
    }) = amendment
    else {
        return false;
    };
    request_line == asked && *verdict == Some(*decided)
}

/// An erasure names the characters that it leaves, and never the person.
fn unclaimed(changes: &[Change]) -> Vec<String> {
    let line = |change: &Change| match change.row() {
        Row::Character(character) => Some(format!("{} is now unclaimed.", character.name)),
        _ => None,
    };
    changes.iter().filter_map(line).collect()
}

fn add_step(
    post: Message,
    step: &Step,
    account: &Account,
    changes: &[Change],
    names: Names,
) -> Message {
    match step {
        Step::Acted(attempt) => match new_deed(changes) {
            Some(done) => post.lines(deed::attempt(done, attempt, names)),
            None => post,
        },
        Step::Clashed(clash) => post.lines(deed::clash(clash)),
        Step::Asked(briefing) => match new_requests(changes).next() {
            Some(request) => {
                post.lines(card::particulars(request, briefing, account.system, names))
            }
            None => post,
        },
        Step::Closed { reckoning, opens } => {
            reckoning::add(post, reckoning, *opens, account, names)
        }
        Step::ResolvedEarly { block } => post.line(format!(
            "The highest Block filed so far is {block}. Watches will report it at the close."
        )),
        Step::Breach(broken) => post.line(warning(breach(
            broken,
            account.system,
            &account.rulebook(),
            names,
        ))),
        Step::Doubt(doubt) => post.line(super::doubt::doubt(doubt, names)),
        Step::Mended(mended) => super::corrections::add(post, mended, account, names),
        Step::Announced(bulletin) => post.lines(calendar::announced(bulletin)),
        Step::Story(step) => post.lines(writing::step(step)),
        Step::Undid(told) => undone(post, told, names),
    }
}

fn new_deed(changes: &[Change]) -> Option<&Deed> {
    changes
        .iter()
        .find_map(|change| match (&change.before, &change.after) {
            (None, Some(Row::Deed(deed))) => Some(deed),
            _ => None,
        })
}

/// Puts who had already heard of an entry above what its undoing puts back.
fn undone(mut post: Message, told: &[Told], names: Names) -> Message {
    let goes_back = std::mem::take(&mut post.body);
    post.section(
        "Already told",
        told_lines(told.iter().filter(|told| told.seen), names),
    )
    .section(
        "Not yet read, and withdrawn",
        told_lines(told.iter().filter(|told| !told.seen), names),
    )
    .section("What goes back", [goes_back])
}

/// One line for each title that was sent, with its readers.
fn told_lines<'a>(told: impl Iterator<Item = &'a Told>, names: Names) -> Vec<String> {
    let mut readers = BTreeMap::<String, Vec<Name>>::new();
    for told in told {
        let title = notice::notice(&told.notice, told.character.into()).title;
        readers
            .entry(title)
            .or_default()
            .push(names.character(told.character));
    }
    let line = |(title, readers): (_, Vec<Name>)| {
        format!("{}: {title}", some_of(readers.iter().unique(), 15))
    };
    readers.into_iter().map(line).collect()
}

/// The game limits that a ruling left broken, each marked as a warning.
pub(super) fn warnings(account: &Account, names: Names) -> Vec<String> {
    let rulebook = account.rulebook();
    let broken = account.steps.iter().filter_map(|step| match step {
        Step::Breach(broken) => Some(breach(broken, account.system, &rulebook, names)),
        _ => None,
    });
    broken.map(warning).collect()
}

/// Who is told, and what the storyteller wrote.
pub(super) fn closing_lines(account: &Account, names: Names, tense: Tense) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(told_line(&account.told, names, tense));
    match &account.remark {
        Some(Remark::Reason(why)) => lines.push(format!("Reason:\n{}", quote(why))),
        Some(Remark::Answer(words)) => {
            lines.push(format!("In these words:\n{}", rich_quote(words)))
        }
        None => {}
    }
    lines
}

fn told_line(told: &[Informed], names: Names, tense: Tense) -> Option<String> {
    if told.is_empty() {
        return None;
    }
    let readers = some_of(told.iter().map(|told| informed(*told, names)), 15);
    Some(match tense {
        Tense::Done => format!("Told: {readers}"),
        Tense::Preview => format!("To be told: {readers}"),
    })
}

/// Takes the characters whose players have left out of a post's line of who was told.
pub fn correct_told(post: &mut Message, account: &Account, absent: &[CharacterId], names: Names) {
    let Some(claimed) = told_line(&account.told, names, Tense::Done) else {
        return;
    };
    let Some(start) = post.body.rfind(&claimed) else {
        return;
    };
    let mut reached = account.told.clone();
    reached.retain(|told| match told {
        Informed::Character(character) | Informed::Witness(character, _) => {
            !absent.contains(character)
        }
        Informed::Person(_) => true,
    });
    let absent = some_of(
        absent.iter().map(|character| names.character(*character)),
        15,
    );
    let mut lines = Vec::from_iter(told_line(&reached, names, Tense::Done));
    lines.push(warning(format!(
        "Not reached, as the player has left the server: {absent}"
    )));
    post.body
        .replace_range(start..start + claimed.len(), &lines.join("\n"));
}

fn informed(informed: Informed, names: Names) -> String {
    match informed {
        Informed::Character(character) => names.character(character).to_string(),
        Informed::Person(reader) => person(reader),
        Informed::Witness(witness, seen) => {
            let seen = match seen {
                Seen::Action => "not who it was",
                Seen::Actor => "who it was",
                Seen::Everything => "everything",
            };
            format!("{} ({seen})", names.character(witness))
        }
    }
}
