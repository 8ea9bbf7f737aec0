//! One character's own affairs: all that their player's screens are made from.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    ActView, AlliesView, AttackView, GiftView, LeadView, LimitView, Means, ModifierView, Public,
    RequestView, RunningView, SheetLine, SheetView,
};
use crate::rules::facts::{Budget, ContactView, OrderView, Purse, Refused, SentPassage};
use crate::rules::model::{
    Act, ActionId, Attack, Bar, Basic, Caller, CharacterId, Game, GameTime, Lead, ListAction,
    Measure, Name, Named, Passage, Place, RequestId, SphereId, System, Time,
};

/// What one character knows, opened by someone who may see it. Nothing is worked out until it is
/// asked for. Whatever is added here is added to `contents` too, which the twin games compare.
#[derive(Clone, Copy)]
pub struct Dossier<'a> {
    pub public: Public<'a>,
    pub(super) character: CharacterId,
}

impl<'a> Public<'a> {
    /// The dossier of this character or, with none given, of the caller's active one.
    pub fn dossier(&self, character: Option<CharacterId>) -> Refused<Dossier<'a>> {
        let character = self.whose(character)?;
        let public = Public {
            actor: Some(character),
            caller: self.game.caller_for(self.caller, character),
            ..*self
        };
        Ok(Dossier { public, character })
    }
}

impl<'a> Dossier<'a> {
    /// Refused unless the caller plays the character or is a storyteller.
    pub fn of(game: &'a Game, caller: Caller, character: CharacterId, now: Time) -> Refused<Self> {
        Public::of(game, caller, now).dossier(Some(character))
    }

    pub(super) fn game(&self) -> &'a Game {
        self.public.game
    }

    pub fn character(&self) -> CharacterId {
        self.character
    }

    pub fn name(&self) -> Name {
        self.game().names().character(self.character)
    }

    pub fn is_retired(&self) -> bool {
        self.game().character(self.character).is_retired()
    }

    /// G3: refuses while the chronicle is paused, and once the character has retired.
    pub fn may_act(&self) -> Refused {
        self.game().actor(self.public.caller, self.character)?;
        Ok(())
    }

    pub fn sheet(&self) -> SheetView {
        let game = self.game();
        let values = game.sheet(self.character).values.into_iter();
        let lines = values.map(|(field, value)| SheetLine {
            field,
            name: game.names().field(game.system(), field),
            value: value.unwrap_or(0),
        });
        SheetView {
            lines: lines.collect(),
            total_levels: game.total_levels(self.character),
            level_cap: game.level_cap(self.character),
        }
    }

    /// Wherever the character has any number at all, by name.
    pub fn places(&self) -> Vec<Place> {
        self.game().places_of(self.character)
    }

    /// Standard dots, or an Influence's level.
    pub fn level(&self, place: Place) -> u32 {
        self.game().level(self.character, place)
    }

    pub fn means(&self, place: Place) -> Means {
        let level = self.level(place);
        if self.public.system() == System::Influence {
            let budget = self.budget(place);
            return Means {
                place,
                level,
                holds: level > 0,
                has_left: level > 0 && budget.left + budget.aid_left > 0,
            };
        }
        let purses = self.purses(place.sphere);
        let mut gifts = self.game().gifts_left(self.character);
        let has_gift = gifts.any(|(gift, _)| gift.sphere == place.sphere);
        Means {
            place,
            level,
            holds: has_gift || !purses.is_empty(),
            has_left: has_gift || purses.iter().any(|purse| purse.left > 0),
        }
    }

    /// What the character may attempt in a sphere: what a storyteller has offered, then the list.
    pub fn attemptable(&self, sphere: SphereId) -> Vec<&'a ListAction> {
        self.game().attemptable(self.character, sphere)
    }

    /// An action of the list, or one that is on offer to the character.
    pub fn act(&self, act: Act) -> Option<ActView> {
        if let Some(listed) = self.public.act(act) {
            return Some(listed);
        }
        let Act::Basic(Basic::List(id)) = act else {
            return None;
        };
        let sphere = self.game().actions.get(&id)?.sphere;
        self.game()
            .check_attemptable(self.character, sphere, id)
            .ok()?;
        Some(self.public.act_view(act))
    }

    /// The list actions that the character's own gifts and orders name.
    pub fn actions_in_hand(&self) -> BTreeSet<ActionId> {
        let gifts = self.game().gifts_left(self.character);
        let given_for = gifts.filter_map(|(gift, _)| gift.act.list_action());
        let orders = self.game().orders_of(self.character);
        let ordered = orders.filter_map(|order| order.aim.action());
        given_for.chain(ordered).collect()
    }

    /// The character's open requests and offers, oldest first.
    pub fn requests(&self) -> Vec<RequestView> {
        // A card whose outcome is held must look just as it did before that was written.
        let answered = self.held().filter_map(|passage| passage.awaited.as_deref());
        let waiting = self.game().waiting(self.character).chain(answered);
        waiting
            .filter(|request| !self.game().has_set_aside(request))
            .filter(|request| !request.is_for_an_npc())
            .sorted_by_key(|request| request.id)
            .map(|request| RequestView::of(self.game(), request))
            .collect()
    }

    fn held(&self) -> impl Iterator<Item = &'a Passage> + use<'a> {
        let character = self.character;
        self.game()
            .held_passages()
            .filter(move |passage| passage.character == character)
    }

    /// What waits for the character until a release. Only a storyteller is shown any.
    pub fn held_words(&self) -> Vec<SentPassage> {
        if !self.public.caller.is_storyteller() {
            return Vec::new();
        }
        self.held().map(SentPassage::from).collect()
    }

    /// Refuses an offer that is no longer open to the character.
    pub fn check_offer(&self, offer: RequestId) -> Refused {
        self.game().open_offer(self.character, offer)?;
        Ok(())
    }
}

/// Allies.
impl<'a> Dossier<'a> {
    /// The sources that the character holds in a Type.
    pub fn purses(&self, sphere: SphereId) -> Vec<Purse> {
        self.game().purses(self.character, sphere)
    }

    pub fn allies(&self, sphere: SphereId) -> AlliesView {
        let game = self.game();
        let place = game.home(sphere);
        AlliesView {
            sphere: game.names().sphere(sphere),
            level: game.held(self.character, place, Measure::Level),
            purses: self.purses(sphere),
            banked: game.held(self.character, place, Measure::Growth),
            growth_needed: game.growth_needed(self.character, sphere),
            braced: game.braced(self.character, sphere),
        }
    }

    /// The character's own running effects, the soonest to end first.
    pub fn running(&self) -> Vec<RunningView> {
        let game = self.game();
        let clock = game.game_time(self.public.now);
        let may_see_entries = self.public.caller.is_storyteller();
        game.placements
            .all()
            .filter(|placement| placement.owner == self.character && placement.ends > clock)
            .sorted_by_key(|placement| placement.ends)
            .map(|placement| RunningView {
                name: game.effect_name(placement.owner, placement.sphere, placement.effect),
                ends: self.real_time(placement.ends),
                entry: may_see_entries.then_some(placement.deed),
            })
            .collect()
    }

    /// Open Attacks by the character, and those on them that they were warned of.
    pub fn attacks(&self) -> Vec<AttackView> {
        let attacks = self.game().attacks.all();
        attacks
            .filter_map(|attack| self.attack_view(attack))
            .collect()
    }

    fn attack_view(&self, attack: &Attack) -> Option<AttackView> {
        let is_attacker = attack.deed.actor == self.character;
        let was_warned = attack.told && attack.target() == self.character;
        if !is_attacker && !was_warned {
            return None;
        }
        let names = self.game().names_for(self.character());
        Some(AttackView {
            sphere: names.sphere(attack.deed.sphere),
            target: is_attacker.then(|| names.character(attack.target())),
            due: attack.due.map(|due| self.real_time(due)),
        })
    }

    /// What the character must wait to do. Whether an Attack of theirs counted is not said (A20).
    pub fn limits(&self) -> Vec<LimitView> {
        let names = self.game().names_for(self.character());
        let limits = self.game().limits_on(self.character, self.public.now);
        limits
            .map(|limit| LimitView {
                sphere: names.sphere(limit.sphere),
                attacked: match limit.bar {
                    Bar::Week { target, .. } => Some(names.character(target)),
                    Bar::LockOut => None,
                },
                ends: self.real_time(limit.ends),
            })
            .collect()
    }

    pub fn modifiers(&self) -> Vec<ModifierView> {
        let names = self.game().names_for(self.character());
        let modifiers = self.game().modifiers.of(self.character);
        modifiers
            .map(|modifier| ModifierView {
                dice: modifier.dice,
                sphere: modifier.sphere.map(|sphere| names.sphere(sphere)),
            })
            .collect()
    }

    /// This period's gifts that are not used up, oldest first.
    pub fn gifts(&self) -> Vec<GiftView> {
        let names = self.game().names_for(self.character());
        let gifts = self.game().gifts_left(self.character);
        gifts
            .map(|(gift, left)| GiftView {
                donor: names.character(gift.donor),
                sphere: Named {
                    id: gift.sphere,
                    name: names.sphere(gift.sphere),
                },
                act: gift.act,
                action: names.act(gift.act),
                left,
            })
            .collect()
    }

    /// The leads that are at hand, newest first. Older ones come with the history.
    pub fn leads(&self) -> impl Iterator<Item = LeadView> + use<'a> {
        self.game().leads.of(self.character).rev().map(lead_view)
    }

    pub fn lead(&self, number: u32) -> Option<LeadView> {
        let lead = self.game().leads.get(&(self.character, number));
        lead.map(lead_view)
    }

    fn real_time(&self, moment: GameTime) -> Time {
        self.game().real_time(moment, self.public.now)
    }
}

fn lead_view(lead: &Lead) -> LeadView {
    LeadView {
        number: lead.number,
        sphere: lead.sphere,
        clue: lead.clue.clone(),
        found: lead.found.clone(),
    }
}

/// Influence.
impl<'a> Dossier<'a> {
    /// Wherever the character has a level, a bank, aid or an order.
    pub fn influences(&self) -> Vec<Place> {
        self.game().influences(self.character)
    }

    pub fn budget(&self, place: Place) -> Budget {
        self.game().budget(self.character, place)
    }

    /// This month's orders that stand, oldest first.
    pub fn orders(&self) -> Vec<OrderView> {
        let orders = self.game().orders_of(self.character);
        orders.map(|order| self.game().order_view(order)).collect()
    }

    /// Those of `orders` that one Influence pays for.
    pub fn orders_from(&self, place: Place) -> Vec<OrderView> {
        self.game()
            .orders_of(self.character)
            .filter(|order| order.place() == place)
            .map(|order| self.game().order_view(order))
            .collect()
    }

    /// The contacts that are at hand, newest first. Older ones come with the history.
    pub fn contacts(&self) -> impl Iterator<Item = ContactView> + use<'a> {
        let game = self.game();
        let contacts = game.contacts.of(self.character).rev();
        contacts.map(|contact| game.contact_view(contact))
    }

    /// Those of `contacts` that one Influence made.
    pub fn contacts_of(&self, place: Place) -> impl Iterator<Item = ContactView> + use<'a> {
        let game = self.game();
        game.contacts
            .of(self.character)
            .rev()
            .filter(move |contact| contact.sphere == place.sphere && contact.city == place.city)
            .map(|contact| game.contact_view(contact))
    }

    pub fn contact(&self, number: u32) -> Option<ContactView> {
        let contact = self.game().contacts.get(&(self.character, number))?;
        Some(self.game().contact_view(contact))
    }
}
