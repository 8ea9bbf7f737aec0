//! Finding each move's line again in a gazette that a storyteller has edited.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::rules::model::Clipping;

/// How much of its letter pairs a reworded line has to share with the one that it was.
const ALIKE: f64 = 0.5;

/// A stretch of the edited text, with the lines that it stands for. A storyteller's own has none.
pub(super) struct Piece<'a> {
    pub range: Range<usize>,
    pub lines: Vec<&'a Clipping>,
}

/// All of the text but the white space between its pieces, in order.
pub(super) fn of<'a>(text: &str, shown: &'a [Clipping]) -> Vec<Piece<'a>> {
    // Two moves may have one line, which is printed once. A short line may be inside a longer.
    let tied = shown.iter().filter(|line| line.scene.is_some());
    let mut wanted = tied
        .into_group_map_by(|line| line.text.as_str())
        .into_iter()
        .collect_vec();
    wanted.sort_by_key(|(words, _)| (Reverse(words.len()), *words));

    let mut pieces = Vec::new();
    let mut reworded = Vec::new();
    for (words, lines) in wanted {
        match find(text, words, &pieces) {
            Some(range) => pieces.push(Piece { range, lines }),
            None => reworded.push((words, lines)),
        }
    }
    for (words, lines) in reworded {
        if let Some(range) = most_alike(text, words, &pieces) {
            pieces.push(Piece { range, lines });
        }
    }
    pieces.sort_by_key(|piece| piece.range.start);
    take_in_what_was_added(text, &mut pieces);
    for range in unclaimed(text, &pieces) {
        pieces.push(Piece {
            range,
            lines: Vec::new(),
        });
    }
    pieces.sort_by_key(|piece| piece.range.start);
    pieces
}

/// What is written in the same paragraph as a move's line tells of that move, and goes with it.
fn take_in_what_was_added(text: &str, pieces: &mut [Piece]) {
    let mut end_of_last = 0;
    for place in 0..pieces.len() {
        let next = pieces
            .get(place + 1)
            .map_or(text.len(), |next| next.range.start);
        let Range { start, end } = pieces[place].range;
        let from = text[end_of_last..start]
            .rfind('\n')
            .map_or(end_of_last, |at| end_of_last + at);
        let to = text[end..next].find('\n').map_or(next, |at| end + at);
        pieces[place].range = trimmed(text, from..to).unwrap_or(start..end);
        end_of_last = pieces[place].range.end;
    }
}

/// The words as they were, and not as a part of others.
fn find(text: &str, words: &str, taken: &[Piece]) -> Option<Range<usize>> {
    for free in unclaimed(text, taken) {
        for (offset, _) in text[free.clone()].match_indices(words) {
            let start = free.start + offset;
            let end = start + words.len();
            if !text[..start].ends_with(char::is_alphanumeric)
                && !text[end..].starts_with(char::is_alphanumeric)
            {
                return Some(start..end);
            }
        }
    }
    None
}

fn most_alike(text: &str, words: &str, taken: &[Piece]) -> Option<Range<usize>> {
    let mut best = None;
    let mut best_likeness = ALIKE;
    for free in unclaimed(text, taken) {
        let mut start = free.start;
        for line in text[free].split('\n') {
            let likeness = strsim::sorensen_dice(&line.to_lowercase(), &words.to_lowercase());
            if likeness > best_likeness {
                best = trimmed(text, start..start + line.len());
                best_likeness = likeness;
            }
            start += line.len() + 1;
        }
    }
    best
}

/// The stretches between the pieces so far.
fn unclaimed(text: &str, taken: &[Piece]) -> Vec<Range<usize>> {
    let mut free = Vec::new();
    let mut start = 0;
    for piece in taken.iter().sorted_by_key(|piece| piece.range.start) {
        free.extend(trimmed(text, start..piece.range.start));
        start = piece.range.end;
    }
    free.extend(trimmed(text, start..text.len()));
    free
}

fn trimmed(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let words = &text[range.clone()];
    let start = range.end - words.trim_start().len();
    let end = range.start + words.trim_end().len();
    (start < end).then_some(start..end)
}
