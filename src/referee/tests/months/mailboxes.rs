//! What each person has actually been sent, with every edit made.

use std::collections::HashSet;

use super::super::workbench::Workbench;
use crate::rules::facts::{Audience, Notice};
use crate::rules::model::{EntryId, PersonId};
use crate::store::outbox::{Content, Lane, Outgoing, Receipt, Ticket};
use crate::words::message::Message;

/// This player's DMs are closed, so that some mail stays unread.
const UNREACHED: PersonId = PersonId(3);

pub struct Dm {
    pub to: Audience,
    pub entry: EntryId,
    /// `None` once it has been edited to say that it no longer holds.
    pub notice: Option<Notice>,
    pub text: String,
}

/// A DM as it arrived, or an edit of one.
pub struct Arrival {
    pub reader: PersonId,
    /// The words of the DM that it was put in place of.
    pub replaced: Option<String>,
    pub parts: Vec<Message>,
}

#[derive(Default)]
pub struct Mailboxes {
    /// A message's id is its place here.
    pub dms: Vec<Dm>,
    pub arrivals: Vec<Arrival>,
}

impl Mailboxes {
    /// Does the courier's work, for the lanes that it was told of. Returns how many DMs are new.
    pub async fn deliver(&mut self, bench: &mut Workbench) -> usize {
        let before = self.dms.len();
        let mut seen = HashSet::new();
        while let Ok(Ticket { lane, .. }) = bench.tickets.try_recv() {
            let (Lane::Person(person), true) = (lane, seen.insert(lane)) else {
                continue;
            };
            let store = &bench.referee.store;
            while let Some(letter) = store.next_letter(lane).await.unwrap() {
                let receipt = match person {
                    UNREACHED => Receipt::Dropped,
                    _ => self.receive(
                        person,
                        &letter,
                        bench.referee.dms_of(&letter).await.unwrap(),
                    ),
                };
                store.file_receipt(&letter, receipt).await.unwrap();
                if letter.is_last {
                    break;
                }
            }
        }
        self.dms.len() - before
    }

    fn receive(&mut self, reader: PersonId, letter: &Outgoing, parts: Vec<Message>) -> Receipt {
        let Content::Notice(to, notice) = &letter.content else {
            return Receipt::Dropped;
        };
        let dm = Dm {
            to: *to,
            entry: letter.entry,
            notice: letter.lapse.is_none().then(|| notice.clone()),
            text: parts
                .iter()
                .map(|part| format!("{}\n{}\n", part.title, part.body))
                .collect(),
        };
        match letter.edits.as_deref() {
            Some([message, ..]) => {
                let replaced = Some(std::mem::replace(&mut self.dms[*message as usize], dm).text);
                self.arrivals.push(Arrival {
                    reader,
                    replaced,
                    parts,
                });
            }
            None if !parts.is_empty() => {
                self.dms.push(dm);
                self.arrivals.push(Arrival {
                    reader,
                    replaced: None,
                    parts,
                });
                return Receipt::Part {
                    message: Some(self.dms.len() as u64 - 1),
                    is_last: true,
                };
            }
            _ => {}
        }
        Receipt::Dropped
    }
}
