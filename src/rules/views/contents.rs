//! All that a dossier can show, as one value, so that two can be compared.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    AlliesView, AttackView, Dossier, GiftView, LeadView, LimitView, Means, ModifierView, Public,
    RequestView, RunningView, SheetView,
};
use crate::rules::facts::{Budget, ContactView, OrderView};
use crate::rules::model::{
    CharacterId, City, CityId, ListAction, Name, Named, Period, Place, Sphere, System,
};
use crate::rules::rulebook::Rulebook;

/// Everything in a `Public`.
#[derive(Clone, Debug, PartialEq)]
pub struct PublicContents {
    pub system: System,
    pub rulebook: Rulebook,
    pub zone: Option<String>,
    pub period: Period,
    pub is_paused: bool,
    pub is_locked: bool,
    pub home_city: CityId,
    pub cities: Vec<City>,
    pub spheres: Vec<Sphere>,
    pub lists: Vec<ListAction>,
    pub targets: Vec<Named<CharacterId>>,
    pub actors: Vec<Named<CharacterId>>,
    pub active: Option<CharacterId>,
    pub requests: Vec<RequestView>,
}

/// Everything in a `Dossier`.
#[derive(Clone, Debug, PartialEq)]
pub struct DossierContents {
    pub public: PublicContents,
    pub name: Name,
    pub is_retired: bool,
    pub sheet: SheetView,
    pub places: Vec<PlaceContents>,
    /// What may be attempted besides the lists.
    pub offered: Vec<ListAction>,
    pub actions_in_hand: BTreeSet<Name>,
    pub requests: Vec<RequestView>,
    pub running: Vec<RunningView>,
    pub attacks: Vec<AttackView>,
    pub limits: Vec<LimitView>,
    pub modifiers: Vec<ModifierView>,
    pub gifts: Vec<GiftView>,
    pub leads: Vec<LeadView>,
    /// As far as it comes from the dossier. The rest is from notices.
    pub knowledge: super::Knowledge,
    pub repeatable: Vec<OrderView>,
    pub influences: Vec<Place>,
    pub orders: Vec<OrderView>,
    pub unfit_orders: Vec<u32>,
    pub contacts: Vec<ContactView>,
}

/// What a dossier says of one sphere in one city.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaceContents {
    pub means: Means,
    pub allies: Option<AlliesView>,
    pub budget: Option<Budget>,
    /// The numbers of the orders that it pays for, and of the contacts that it made.
    pub orders: Vec<u32>,
    pub contacts: Vec<u32>,
}

impl Public<'_> {
    pub fn contents(&self) -> PublicContents {
        let spheres = self.spheres();
        let lists = spheres.iter().flat_map(|sphere| self.list(sphere.id));
        PublicContents {
            system: self.system(),
            rulebook: *self.rulebook(),
            zone: self.zone().iana_name().map(String::from),
            period: self.period(),
            is_paused: self.is_paused(),
            is_locked: self.is_locked(),
            home_city: self.home_city(),
            cities: self.cities().cloned().collect(),
            lists: lists.cloned().collect(),
            spheres: spheres.into_iter().cloned().collect(),
            targets: self
                .targets()
                .sorted_by_key(|target| target.name.clone())
                .collect(),
            actors: self.actors(),
            active: self.whose(None).ok(),
            requests: self.requests(),
        }
    }
}

impl Dossier<'_> {
    pub fn contents(&self) -> DossierContents {
        let mut places = Vec::new();
        let mut offered = Vec::new();
        for sphere in self.public.spheres() {
            let attemptable = self.attemptable(sphere.id).into_iter();
            offered.extend(attemptable.filter(|action| !action.listed).cloned());
            for city in self.public.cities() {
                places.push(self.place_contents(Place {
                    sphere: sphere.id,
                    city: city.id,
                }));
            }
        }
        let names = self.game().names_for(self.character());
        let in_hand = self.actions_in_hand().into_iter();
        DossierContents {
            public: self.public.contents(),
            name: self.name(),
            is_retired: self.is_retired(),
            sheet: self.sheet(),
            places,
            offered,
            actions_in_hand: in_hand.map(|action| names.action(action)).collect(),
            requests: self.requests(),
            running: self.running(),
            attacks: self.attacks(),
            limits: self.limits(),
            modifiers: self.modifiers(),
            gifts: self.gifts(),
            leads: self.leads().collect(),
            knowledge: self.knowledge([]),
            repeatable: self.repeatable_orders(),

            influences: self.influences(),
            orders: self.orders(),
            unfit_orders: self.unfit_orders(),
            contacts: self.contacts().collect(),
        }
    }

    fn place_contents(&self, place: Place) -> PlaceContents {
        let system = self.public.system();
        let orders = self.orders_from(place).into_iter();
        let contacts = self.contacts_of(place);
        PlaceContents {
            means: self.means(place),
            allies: (system == System::Allies).then(|| self.allies(place.sphere)),
            budget: (system == System::Influence).then(|| self.budget(place)),
            orders: orders.map(|order| order.number).collect(),
            contacts: contacts.map(|contact| contact.number).collect(),
        }
    }
}
