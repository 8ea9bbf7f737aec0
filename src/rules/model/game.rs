//! A chronicle's live records. A `Game` is cheap to copy, so a preview or a refusal drops its copy.

use rpds::RedBlackTreeMapSync;
use serde::{Deserialize, Serialize};

use super::table::Keys;
use super::*;
use crate::rules::rulebook::Rulebook;

/// Declares each table: its record, its key, and the records that it cannot exist without.
macro_rules! tables {
    ($(
        $(#[$attribute:meta])*
        $table:ident: $record:ident as $each:ident {
            key: $key:ty = $get:expr,
            $(stands_on: [$($parent:ident($id:expr)),* $(,)?],)?
        }
    )*) => {
        /// All that is live in one chronicle, secrets included.
        #[derive(Clone, Default)]
        pub struct Game {
            /// The newest entry in the journal.
            pub newest: EntryId,
            /// The last id given to any record.
            pub serial: u32,
            /// By id, and by the entry that ended each name. No undo takes one back.
            pub former_names: RedBlackTreeMapSync<(u32, EntryId), Name>,
            /// What those with an open claim are called on Discord. It is no record, so that the
            /// journal holds no name to erase.
            pub claimants: RedBlackTreeMapSync<PersonId, Name>,
            $(pub $table: Table<$record>,)*
        }

        /// A record of any table, as the journal keeps it.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Row {
            $($(#[$attribute])* $record($record),)*
        }

        $(
            impl Record for $record {
                type Key = $key;
                const TABLE: &str = stringify!($table);

                #[allow(unused_variables, clippy::unused_unit, reason = "a lone record has no key")]
                fn key(&self) -> $key {
                    let $each = self;
                    $get
                }
            }

            impl From<$record> for Row {
                fn from(record: $record) -> Self {
                    Self::$record(record)
                }
            }
        )*

        impl Row {
            /// Each table's name, beside that of its record.
            pub const TABLES: &[(&str, &str)] = &[$((stringify!($table), stringify!($record)),)*];

            pub fn each_table(work: &mut impl EachTable) {
                $(work.table::<$record>();)*
            }

            pub fn table(&self) -> &'static str {
                match self {
                    $(Self::$record(_) => $record::TABLE,)*
                }
            }

            pub fn mark(&self) -> String {
                match self {
                    $(Self::$record(record) => mark::<$record>(&record.key()),)*
                }
            }

            /// The marks of the records that this one cannot exist without.
            #[allow(unused_variables, reason = "some records stand on nothing")]
            pub fn stands_on(&self) -> Vec<String> {
                let mut marks = Vec::new();
                match self {
                    $(Self::$record($each) => {
                        $($(
                            for key in Keys::<<$parent as Record>::Key>::keys($id) {
                                marks.push(mark::<$parent>(&key));
                            }
                        )*)?
                    })*
                }
                marks
            }
        }

        impl Game {
            /// The record that has this one's key.
            pub fn current(&self, row: &Row) -> Option<Row> {
                match row {
                    $(Row::$record(record) => self.$table.get(&record.key()).cloned().map(Row::from),)*
                }
            }

            /// For loading. A rule has no `&mut Game`: it changes records through its `Ledger`.
            pub fn insert(&mut self, row: Row) {
                match row {
                    $(Row::$record(record) => self.$table.insert(record),)*
                }
            }

            pub(in crate::rules) fn delete(&mut self, row: &Row) {
                match row {
                    $(Row::$record(record) => self.$table.remove(&record.key()),)*
                }
            }

            /// How many records it holds.
            pub fn size(&self) -> usize {
                0 $(+ self.$table.count())*
            }

            /// Every record, table by table.
            #[cfg(test)]
            pub fn rows(&self) -> Vec<Row> {
                let mut rows = Vec::new();
                $(rows.extend(self.$table.all().cloned().map(Row::from));)*
                rows
            }
        }
    };
}

tables! {
    settings: Settings as settings {
        key: () = (),
        stands_on: [City(settings.home)],
    }
    #[serde(alias = "HouseRules")]
    house_rules: Rulebook as rulebook {
        key: () = (),
    }
    pauses: Pause as pause {
        key: () = (),
    }
    periods: Period as period {
        key: u32 = period.number,
    }
    spheres: Sphere as sphere {
        key: SphereId = sphere.id,
    }
    cities: City as city {
        key: CityId = city.id,
    }
    actions: ListAction as action {
        key: ActionId = action.id,
        stands_on: [Sphere(action.sphere)],
    }
    characters: Character as character {
        key: CharacterId = character.id,
    }
    character_notes: CharacterNote as note {
        key: CharacterId = note.character,
        stands_on: [Character(note.character)],
    }
    scores: Score as score {
        key: (CharacterId, Trait) = (score.character, score.name),
        stands_on: [Character(score.character)],
    }
    holdings: Holding as held {
        key: (CharacterId, SphereId, CityId, Measure) =
            (held.character, held.sphere, held.city, held.measure),
        stands_on: [Character(held.character), Sphere(held.sphere), City(held.city)],
    }
    imports: Imported as imported {
        key: (CharacterId, Origin) = (imported.character, imported.origin),
        stands_on: [Character(imported.character)],
    }
    favourites: Favourite as favourite {
        key: PersonId = favourite.person,
        stands_on: [Character(favourite.character)],
    }
    requests: Request as request {
        key: RequestId = request.id,
        stands_on: [
            Character(request.character),
            Sphere(request.matter.spheres()),
            City(request.matter.cities()),
            ListAction(request.matter.action()),
        ],
    }

    earned_names: EarnedName as earned {
        key: (CharacterId, CharacterId) = (earned.holder, earned.other),
        stands_on: [Character(earned.holder), Character(earned.other)],
    }

    recent_tasks: RecentTask as task {
        key: u32 = task.digest,
    }

    // Narrators
    narrators: Narrator as narrator {
        key: PersonId = narrator.person,
    }
    takes: Take as take {
        key: RequestId = take.request,
    }
    withholdings: Withholding as withheld {
        key: (RequestId, PersonId) = (withheld.request, withheld.person),
    }

    // The story
    passages: Passage as passage {
        key: PassageId = passage.id,
        stands_on: [
            Character(passage.character),
            Deed(passage.scene.and_then(Scene::deed)),
            Order(passage.scene.and_then(Scene::order)),
        ],
    }
    stock_answers: StockAnswer as answer {
        key: ActionId = answer.action,
        stands_on: [ListAction(answer.action)],
    }
    clippings: Clipping as clipping {
        key: u32 = clipping.id,
    }
    news_channels: NewsChannel as news {
        key: () = (),
    }

    // Allies

    known_blocks: KnownBlock as known {
        key: (CharacterId, u32) = (known.character, known.id),
        stands_on: [Character(known.character), ListAction(known.act.list_action())],
    }
    spends: Spend as spend {
        key: (CharacterId, u32) = (spend.character, spend.id),
        stands_on: [
            Character(spend.character),
            Period(spend.period),
            Gift(spend.gift.map(|gift| (spend.character, gift))),
        ],
    }
    gifts: Gift as gift {
        key: (CharacterId, u32) = (gift.recipient, gift.id),
        stands_on: [Character(gift.recipient), Period(gift.period)],
    }
    refunds: Refund as refund {
        key: (CharacterId, u32) = (refund.character, refund.id),
        stands_on: [Character(refund.character), Period(refund.period), Deed(refund.entry)],
    }
    braces: Brace as brace {
        key: (CharacterId, SphereId) = (brace.character, brace.sphere),
        stands_on: [Character(brace.character)],
    }
    deeds: Deed as deed {
        key: EntryId = deed.entry,
        stands_on: [
            Character(deed.actor),
            Character(deed.target()),
            ListAction(deed.list_action()),
        ],
    }
    leads: Lead as lead {
        key: (CharacterId, u32) = (lead.holder, lead.number),
        stands_on: [Character(lead.holder), Deed(lead.deed)],
    }
    placements: Placement as placement {
        key: (SphereId, u32) = (placement.sphere, placement.deed.0),
        stands_on: [Deed(placement.deed)],
    }
    attacks: Attack as attack {
        key: EntryId = attack.entry,
        stands_on: [Deed(attack.entry)],
    }
    limits: Limit as limit {
        key: (CharacterId, u32) = (limit.character, limit.id),
        stands_on: [Character(limit.character)],
    }
    modifiers: Modifier as modifier {
        key: (CharacterId, u32) = (modifier.character, modifier.id),
        stands_on: [Character(modifier.character)],
    }
    purchases: Purchase as purchase {
        key: (CharacterId, SphereId) = (purchase.character, purchase.sphere),
        stands_on: [Character(purchase.character), Period(purchase.period)],
    }

    // Influence

    orders: Order as order {
        key: ((CharacterId, u32), u32) = ((order.character, order.period), order.number),
        stands_on: [
            Character(order.character),
            Period(order.period),
            Sphere(order.sphere),
            City(order.city),
            City(order.venue),
            ListAction(order.aim.action()),
            Character(order.aim.character()),
            Contact(order.aim.contact().map(|number| (order.character, number))),
        ],
    }
    recesses: Recess as recess {
        key: u32 = recess.period,
        stands_on: [Period(recess.period)],
    }
    set_asides: SetAside as aside {
        key: u32 = aside.period,
    }
    late_levels: LateLevel as late {
        key: (CharacterId, u32) = (late.character, late.id),
        stands_on: [Character(late.character), Period(late.period)],
    }
    aids: Aid as aid {
        key: (CharacterId, u32) = (aid.character, aid.id),
        stands_on: [
            Character(aid.character),
            Period(aid.period),
            Sphere(aid.sphere),
            City(aid.city),
        ],
    }
    leftovers: Leftover as leftover {
        key: (u32, CharacterId, Place) = (leftover.period, leftover.character, leftover.place()),
        stands_on: [Character(leftover.character), Period(leftover.period)],
    }
    contacts: Contact as contact {
        key: (CharacterId, u32) = (contact.holder, contact.number),
        stands_on: [
            Character(contact.holder),
            Character(contact.other),
            Character(contact.meeting.giver()),
            Sphere(contact.sphere),
            City(contact.city),
            City(contact.other_city),
        ],
    }
}

impl Row {
    /// The characters whose affairs this record is part of.
    pub fn characters(&self) -> Vec<CharacterId> {
        match self {
            Self::Character(character) => vec![character.id],
            Self::Request(request) => Vec::from_iter(request.character),
            Self::Gift(gift) => vec![gift.recipient, gift.donor],
            Self::Deed(deed) | Self::Attack(Attack { deed, .. }) => {
                let mut involved = vec![deed.actor];
                involved.extend(deed.target());
                involved.extend(&deed.donors);
                involved
            }
            Self::Order(order) => [order.character]
                .into_iter()
                .chain(order.aim.character())
                .collect(),
            Self::Contact(contact) => vec![contact.holder, contact.other],
            Self::Lead(Lead {
                holder: character, ..
            })
            | Self::Placement(Placement {
                owner: character, ..
            })
            | Self::EarnedName(EarnedName {
                holder: character, ..
            })
            | Self::KnownBlock(KnownBlock { character, .. })
            | Self::LateLevel(LateLevel { character, .. })
            | Self::Passage(Passage { character, .. })
            | Self::CharacterNote(CharacterNote { character, .. })
            | Self::Score(Score { character, .. })
            | Self::Holding(Holding { character, .. })
            | Self::Favourite(Favourite { character, .. })
            | Self::Spend(Spend { character, .. })
            | Self::Refund(Refund { character, .. })
            | Self::Brace(Brace { character, .. })
            | Self::Limit(Limit { character, .. })
            | Self::Modifier(Modifier { character, .. })
            | Self::Purchase(Purchase { character, .. })
            | Self::Leftover(Leftover { character, .. })
            | Self::Aid(Aid { character, .. }) => vec![*character],
            Self::Settings(_)
            | Self::Imported(_)
            | Self::Rulebook(_)
            | Self::Pause(_)
            | Self::StockAnswer(_)
            | Self::Clipping(_)
            | Self::NewsChannel(_)
            | Self::Period(_)
            | Self::Recess(_)
            | Self::SetAside(_)
            | Self::RecentTask(_)
            | Self::Narrator(_)
            | Self::Take(_)
            | Self::Withholding(_)
            | Self::Sphere(_)
            | Self::City(_)
            | Self::ListAction(_) => Vec::new(),
        }
    }

    /// The move that it is, or that it belongs to.
    pub fn scene(&self) -> Option<Scene> {
        match self {
            Self::Deed(deed) => Some(Scene::Deed(deed.entry)),
            Self::Order(order) => Some(order.scene()),
            Self::Request(card) => card.scene(),
            Self::Passage(passage) => passage.scene,
            Self::Clipping(line) => line.scene,
            _ => None,
        }
    }

    /// Its id and its name, if history calls it by name.
    pub fn named(&self) -> Option<(u32, &Name)> {
        match self {
            Self::Character(character) => Some((character.id.0, &character.name)),
            Self::Sphere(sphere) => Some((sphere.id.0, &sphere.name)),
            Self::City(city) => Some((city.id.0, &city.name)),
            Self::ListAction(action) => Some((action.id.0, &action.name)),
            _ => None,
        }
    }
}
