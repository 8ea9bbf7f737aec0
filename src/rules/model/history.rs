//! What stays on disk until a command needs it, so that memory does not grow with the years.

use super::{CharacterId, Contact, EntryId, Game, RequestId, Row, Scene, Time};

/// How many of each character's newest leads and contacts are always in memory.
pub const RECENT: u32 = 3;

/// History that a command or a screen cannot do without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// One lead by its number, with its deed.
    Lead(CharacterId, u32),
    /// This many of the newest leads.
    NewestLeads(CharacterId, u32),
    /// One contact by its number.
    Contact(CharacterId, u32),
    /// This many of the newest contacts.
    NewestContacts(CharacterId, u32),
    /// The contacts that a character knows to be another.
    NamedContacts(CharacterId, CharacterId),
    /// Several contacts, each by its holder and its number.
    Contacts(Vec<(CharacterId, u32)>),
    /// An entry's deed, with the one that it traced and the lead that it followed.
    Deed(EntryId),
    /// A request, answered or not.
    Request(RequestId),
    /// What the journal says of an entry.
    Undo(EntryId),
    /// The same, of an entry together with all that stands on it.
    UndoChain(EntryId),
    /// All that an entry did, and what has come of it since.
    Past(EntryId),
    /// What was done in a scene, and all that was written of it.
    Scene(Scene),
}

impl Game {
    /// A copy that also holds these records from history.
    #[must_use]
    pub fn with(&self, history: &[Row]) -> Self {
        let mut game = self.clone();
        for row in history {
            game.insert(row.clone());
        }
        game
    }

    /// Lets go of a record that was just recalled or written, if it is now history. A new lead or
    /// contact also pushes out an older one.
    pub fn let_go(&mut self, row: &Row) {
        match row {
            Row::Deed(deed) => self.deeds.remove(&deed.entry),
            Row::Passage(passage) => {
                let current = self.passages.get(&passage.id);
                if current
                    .is_some_and(|passage| !passage.held && !self.is_of_this_cycle(passage.scene))
                {
                    self.passages.remove(&passage.id);
                }
            }
            Row::Clipping(line) => {
                let current = self.clippings.get(&line.id);
                if current
                    .is_some_and(|line| line.fate.is_some() && !self.is_of_this_cycle(line.scene))
                {
                    self.clippings.remove(&line.id);
                }
            }
            Row::Order(order) if order.period + 1 < self.period().number => {
                self.orders
                    .remove(&((order.character, order.period), order.number));
            }
            Row::Request(request) => {
                let current = self.requests.get(&request.id);
                if current.is_some_and(|request| request.verdict.is_some()) {
                    self.requests.remove(&request.id);
                }
            }
            Row::Lead(lead) => {
                let leads = self.leads.of(lead.holder).rev();
                let older: Vec<_> = leads
                    .skip(RECENT as usize)
                    .map(|lead| lead.number)
                    .collect();
                for number in older {
                    self.leads.remove(&(lead.holder, number));
                }
            }
            Row::Contact(contact) => {
                let older = self.contacts.of(contact.holder).rev().skip(RECENT as usize);
                let idle = older.filter(|contact| !self.is_pursued(contact));
                for number in idle.map(|contact| contact.number).collect::<Vec<_>>() {
                    self.contacts.remove(&(contact.holder, number));
                }
            }
            _ => {}
        }
    }

    /// What was written of this cycle's orders stays at hand, since a close may withdraw it.
    fn is_of_this_cycle(&self, scene: Option<Scene>) -> bool {
        matches!(scene, Some(Scene::Order(key)) if key.period >= self.period().number)
    }

    /// Whether an order of this month or the last names the contact.
    fn is_pursued(&self, contact: &Contact) -> bool {
        let this_month = self.period().number;
        let mut orders =
            (this_month - 1..=this_month).flat_map(|month| self.orders.of((contact.holder, month)));
        orders.any(|order| order.aim.contact() == Some(contact.number))
    }

    /// Lets go of the effects and limits that have run out.
    pub fn let_expired_go(&mut self, now: Time) {
        let clock = self.game_time(now);
        self.placements.retain(|placement| placement.ends > clock);
        self.limits.retain(|limit| limit.ends > clock);
        self.known_blocks.retain(|known| known.ends > clock);
    }
}
