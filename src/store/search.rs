//! Full-text search of what people wrote. Conversations are indexed by the schema's own triggers.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Account, Change, Remark, Step, StoryStep};
use crate::rules::model::{EntryId, Matter, OrderAim, Row, Scene, unaccented};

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
    let quoted = |word: &str| format!("\"{}\"*", bare(word).replace(['"', '\0'], " "));
    words.unique().map(quoted).collect()
}

/// Text without case or accents. Where words have no spaces between them each letter stands alone,
/// and a word is then found as a phrase.
fn bare(text: &str) -> String {
    let lower = text
        .nfkc()
        .collect::<String>()
        .to_lowercase()
        .replace('ς', "σ");
    let unaccented = unaccented(&lower);
    let mut bare = String::new();
    for c in unaccented.chars().filter(|c| !is_combining_mark(*c)).nfc() {
        // Thai and Lao; Burmese; Khmer; kana and ideographs.
        if matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
        {
            bare.extend([' ', c, ' ']);
        } else {
            bare.push(c);
        }
    }
    bare
}

impl Store {
    /// Indexes afresh whatever has been written beyond ASCII since the last search, a little at a time.
    pub(super) async fn prepare_search(&self, id: ChronicleId) -> Stored {
        let find =
            "SELECT id, text FROM writings INDEXED BY unprepared_writings WHERE chronicle = $1
            AND bare IS NULL AND length(text) <> length(CAST(text AS BLOB)) LIMIT 200";
        // A writing may have been erased meanwhile, and its id given to another.
        let write = "UPDATE writings SET bare = each.value ->> 2 FROM json_each($1) each
            WHERE writings.id = each.value ->> 0 AND text = each.value ->> 1";
        loop {
            let rows: Vec<(i64, String)> = sqlx::query_as(find)
                .bind(id)
                .fetch_all(&self.readers)
                .await?;
            let prepared = Vec::from_iter(rows.iter().map(|(id, text)| (id, text, bare(text))));
            if prepared.is_empty()
                || sqlx::query(write)
                    .bind(json(&prepared)?)
                    .execute(self.writer()?)
                    .await?
                    .rows_affected()
                    == 0
            {
                return Ok(());
            }
        }
    }
}
