//! Full-text search of what people wrote. Conversations are indexed by the schema's own triggers.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::rules::facts::{Account, Change, Remark, Step, StoryStep};
use crate::rules::model::{EntryId, Matter, OrderAim, Row, Scene};

/// The details, notes, outcomes and reasons in an entry, each with the entry that it finds. An
/// outcome finds its action too.
pub(super) fn writings<'a>(
    entry: EntryId,
    account: &'a Account,
    changes: &'a [Change],
) -> BTreeSet<(EntryId, &'a str)> {
    let mut texts: Vec<&str> = Vec::new();
    let mut writings = BTreeSet::new();
    for row in changes.iter().filter_map(|change| change.after.as_ref()) {
        match row {
            Row::Deed(deed) => texts.push(&deed.details),
            Row::Order(order) => {
                texts.extend(order.note.as_deref());
                if let OrderAim::Act { details, .. } = &order.aim {
                    texts.push(details);
                }
            }
            Row::Request(request) => {
                texts.extend(request.note.as_deref());
                match &request.matter {
                    Matter::Outcome { details, .. }
                    | Matter::OffList { details, .. }
                    | Matter::Offer { details, .. } => texts.push(details),
                    Matter::SheetChange { why, .. } => texts.push(why),
                    _ => {}
                }
            }
            Row::Clipping(line) => texts.push(&line.text),
            Row::Passage(passage) => {
                texts.extend(passage.text.as_deref());
                let action = passage.scene.and_then(Scene::deed);
                writings.extend(action.zip(passage.text.as_deref()));
            }
            _ => {}
        }
    }
    for step in &account.steps {
        if let Step::Story(StoryStep::Noted(text) | StoryStep::Published(text)) = step {
            texts.push(text);
        }
    }
    // An answer is a passage or a line of talk, and is indexed as that.
    if let Some(Remark::Reason(text)) = &account.remark {
        texts.push(text);
    }
    writings.extend(texts.into_iter().map(|text| (entry, text)));
    writings.retain(|(_, text)| !text.is_empty());
    writings
}

/// A query for each typed word as the start of a word. Nothing typed is taken for an operator.
pub(super) fn queries(typed: &str) -> Vec<String> {
    let words = typed
        .split_whitespace()
        .filter(|word| word.chars().any(char::is_alphanumeric));
    let quoted = |word: &str| format!("\"{}\"*", word.replace(['"', '\0'], " "));
    words.unique().map(quoted).collect()
}
