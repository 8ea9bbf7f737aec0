//! Who has done what to whom, and how much of it the other side knows.

use super::{Annals, EntryMove};
use crate::rules::facts::{Entry, Judgement, Reckoning, Step};
use crate::rules::model::{
    CharacterId, Contact, Deed, EntryId, How, Meeting, MoveKind, MoveResult, OrderAim, Outcome,
    SphereId,
};

/// One thing that one character did to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encounter {
    pub from: CharacterId,
    pub to: CharacterId,
    pub kind: StrokeKind,
    pub sphere: SphereId,
    pub entry: EntryId,
    /// `None` until it is decided.
    pub worked: Option<bool>,
    pub awareness: Awareness,
}

/// From the gravest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StrokeKind {
    Attacked,
    Blocked,
    Traced,
    Watched,
    Helped,
}

/// How much its target knows of an encounter today.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awareness {
    Unaware,
    /// That it happened, but not who did it.
    Noticed,
    Knows,
}

impl Annals<'_> {
    /// The encounters of these entries, in their order.
    pub fn encounters(&self, entries: &[Entry]) -> Vec<Encounter> {
        let mut encounters = Vec::new();
        for entry in entries.iter().filter(|entry| entry.stands()) {
            if let Some(deed) = self.game.deeds.get(&entry.number) {
                encounters.extend(self.aimed(deed));
                encounters.extend(met(deed, entry, self));
            }
            if let Some(closed) = entry.reckoning() {
                encounters.extend(self.ordered(closed, entry.number));
                let contacts = closed.contacts.iter();
                encounters.extend(contacts.filter_map(|made| self.meeting(made, entry.number)));
            }
        }
        encounters.retain(|encounter| encounter.from != encounter.to);
        encounters
    }

    /// What a deed did to its own target.
    fn aimed(&self, deed: &Deed) -> Option<Encounter> {
        let to = self.target(EntryMove::Deed(deed))?;
        let was_warned = self.has_warned(deed);
        let (kind, least) = match deed.act.kind() {
            MoveKind::Attack if was_warned => (StrokeKind::Attacked, Awareness::Noticed),
            MoveKind::Attack => (StrokeKind::Attacked, Awareness::Unaware),
            MoveKind::Trace => (StrokeKind::Traced, Awareness::Unaware),
            MoveKind::Combine => (StrokeKind::Helped, Awareness::Knows),
            _ => (StrokeKind::Watched, Awareness::Unaware),
        };
        Some(Encounter {
            from: deed.actor,
            to,
            kind,
            sphere: deed.sphere,
            entry: deed.entry,
            worked: deed.outcome.map(|outcome| outcome.succeeded()),
            awareness: self.awareness(to, deed.entry).max(least),
        })
    }

    /// The orders of a close that were aimed at someone.
    fn ordered(&self, closed: &Reckoning, entry: EntryId) -> Vec<Encounter> {
        let mut encounters = Vec::new();
        for judged in &closed.judged {
            let order = &judged.order;
            let result = self.result_of(order, Some(&judged.verdict));
            let (kind, to) = match (&judged.verdict, &order.aim) {
                _ if matches!(result, MoveResult::Void | MoveResult::Withdrawn) => continue,
                (Judgement::Attack { victim, .. }, _) => (StrokeKind::Attacked, *victim),
                (Judgement::Trace { other, .. }, _) => (StrokeKind::Traced, *other),
                (Judgement::Follow { other, .. }, _) => (StrokeKind::Watched, *other),
                (_, OrderAim::Guard(other) | OrderAim::Gift(other)) => (StrokeKind::Helped, *other),
                _ => continue,
            };
            let felt = closed.contacts.iter().find(|made| {
                made.holder == to
                    && made.other == order.character
                    && made.meeting == Meeting::AttackedYou
            });
            let awareness = match (felt, &order.aim) {
                (Some(contact), OrderAim::Attack(_)) => self.awareness_of(contact),
                (_, OrderAim::Gift(_)) => Awareness::Knows,
                (_, OrderAim::Follow(_)) if judged.watchers.contains(&to) => Awareness::Noticed,
                _ => Awareness::Unaware,
            };
            encounters.push(Encounter {
                from: order.character,
                to,
                kind,
                sphere: order.sphere,
                entry,
                worked: result.worked().or(Some(true)),
                awareness,
            });
        }
        encounters
    }

    /// The Watch or the Block that made a contact.
    fn meeting(&self, contact: &Contact, entry: EntryId) -> Option<Encounter> {
        // A storyteller may have ruled since that they never met.
        self.game.contacts.get(&(contact.holder, contact.number))?;
        let watched = Encounter {
            from: contact.holder,
            to: contact.other,
            kind: StrokeKind::Watched,
            sphere: contact.sphere,
            entry,
            worked: Some(true),
            awareness: Awareness::Unaware,
        };
        match contact.meeting {
            seen if seen.is_sighting() => Some(watched),
            Meeting::BlockedYou(_) => Some(Encounter {
                from: contact.other,
                to: contact.holder,
                kind: StrokeKind::Blocked,
                awareness: self.awareness_of(contact),
                ..watched
            }),
            _ => None,
        }
    }

    fn awareness(&self, holder: CharacterId, deed: EntryId) -> Awareness {
        let own = self.leads_to(deed).filter(|lead| lead.holder == holder);
        let levels = own.map(|lead| {
            if lead.is_solved() {
                Awareness::Knows
            } else {
                Awareness::Noticed
            }
        });
        levels.max().unwrap_or(Awareness::Unaware)
    }

    fn awareness_of(&self, made: &Contact) -> Awareness {
        let today = self.game.contacts.get(&(made.holder, made.number));
        if today.unwrap_or(made).named {
            Awareness::Knows
        } else {
            Awareness::Noticed
        }
    }
}

/// The Watches and Blocks that a deed ran into.
fn met(deed: &Deed, entry: &Entry, annals: &Annals) -> Vec<Encounter> {
    let encounter = |from, to, kind, awareness| Encounter {
        from,
        to,
        kind,
        sphere: deed.sphere,
        entry: deed.entry,
        worked: Some(true),
        awareness,
    };
    let mut encounters = Vec::new();
    let has_only_words = entry.steps().is_empty();
    for lead in annals
        .leads_to(deed.entry)
        .filter(|lead| lead.clue.giver.is_none())
    {
        match lead.clue.how {
            How::Watch => encounters.push(encounter(
                lead.holder,
                deed.actor,
                StrokeKind::Watched,
                Awareness::Unaware,
            )),
            // Such an entry shows whom a Block stopped only by their lead to it.
            How::Block if has_only_words => {
                let awareness = annals.awareness(lead.holder, deed.entry);
                encounters.push(encounter(
                    deed.actor,
                    lead.holder,
                    StrokeKind::Blocked,
                    awareness,
                ));
            }
            _ => {}
        }
    }
    for step in entry.steps() {
        let Step::Acted(attempt) = step else { continue };
        for &(owner, placed) in &attempt.blockers {
            let awareness = annals.awareness(deed.actor, placed);
            encounters.push(Encounter {
                worked: Some(deed.outcome == Some(Outcome::Blocked)),
                ..encounter(owner, deed.actor, StrokeKind::Blocked, awareness)
            });
        }
    }
    encounters
}
