//! What the rules entitle the observer to learn from a ruling.
//!
//! This is read from the storytellers' side alone, the changed records and the events. But for one
//! fact, it never looks at a notice or a dossier, which are what is being tested. Where two rulings earn the
//! same, the observer must be shown the same.

use std::fmt::Debug;
use std::mem::discriminant;

use itertools::Itertools;

use super::Observer;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{
    Audience, Change, Correction, CorrectionNotice, Event, Judged, Judgement, Notice, OrderFinding,
};
use crate::rules::ledger::Ruling;
use crate::rules::model::{
    Aim, Attack, Bar, CharacterId, Contact, Deed, Effect, Game, How, Kind, Matter, MoveKind, Name,
    OrderAim, OrderState, Outcome, Request, Roll, Row, Term,
};
use crate::rules::rulebook::{Blocks, Book};

/// Each fact that a ruling gives the observer, written out. `command` is `None` for the timer.
pub fn earned(
    observer: &Observer,
    before: &Game,
    command: Option<&Command>,
    ruling: &Ruling,
) -> Vec<String> {
    let mut reading = Reading {
        observer,
        before,
        command,
        ruling,
        facts: Vec::new(),
    };
    for change in &ruling.changes {
        reading.change(change);
    }
    for event in &ruling.events {
        reading.event(event);
    }
    // D5: an overruled Trace compares the levels of its own close, which no record here holds.
    for dispatch in ruling
        .dispatches
        .iter()
        .filter(|sent| observer.receives(sent.to))
    {
        if let Notice::Mended(CorrectionNotice::Order {
            finding: OrderFinding::Measured(_, is_higher),
            ..
        }) = &dispatch.notice
        {
            reading.learn(is_higher);
        }
    }
    if matches!(reading.task(), Some(Task::Remind(_))) {
        reading.learn("Each player with anything left may know of a reminder");
    }
    if !reading.facts.is_empty() {
        reading.occasion();
    }
    let person = observer.caller.person.expect("the observer is someone");
    [
        reading.facts,
        super::narrating::earned(person, before, ruling),
    ]
    .concat()
}

struct Reading<'a> {
    observer: &'a Observer,
    before: &'a Game,
    command: Option<&'a Command>,
    ruling: &'a Ruling,
    facts: Vec<String>,
}

fn fact(what: impl Debug) -> String {
    format!("{what:?}")
}

impl Reading<'_> {
    fn learn(&mut self, what: impl Debug) {
        self.facts.push(fact(what));
    }

    fn owns(&self, character: CharacterId) -> bool {
        self.observer.characters.contains(&character)
    }

    fn name(&self, character: CharacterId) -> Name {
        self.ruling.game.names().character(character)
    }

    fn task(&self) -> Option<&Task> {
        match self.command? {
            Command::Desk { task, .. } => Some(task),
            _ => None,
        }
    }

    /// Whoever is touched by a ruling knows when, and what a storyteller did and wrote.
    fn occasion(&mut self) {
        let deed = match self.task() {
            Some(Task::Answer { answer, .. }) => fact(answer),
            Some(Task::SendBack { reason, .. }) => fact(reason),
            task => fact(task.map(discriminant)),
        };
        self.learn((self.ruling.at, deed));
    }

    fn change(&mut self, change: &Change) {
        let before = change.before.as_ref().and_then(|row| self.known_part(row));
        let after = change.after.as_ref().and_then(|row| self.known_part(row));
        if before != after {
            self.facts
                .extend([before, after].map(Option::unwrap_or_default));
        }
        if let Some(Row::Passage(sent)) = &change.after
            && !sent.held
            && self.owns(sent.character)
        {
            let was_sent = matches!(&change.before, Some(Row::Passage(was)) if was.sent.is_some());
            let waited = self
                .before
                .passages
                .get(&sent.id)
                .and_then(|held| held.awaited.as_ref());
            self.learn((
                sent.id,
                sent.character,
                sent.kind,
                &sent.caption,
                &sent.details,
                &sent.text,
            ));
            self.learn((was_sent, waited.map(|card| card.id)));
        }
        let is_overruled = matches!(self.task(), Some(Task::Result { .. } | Task::RollAgain(_)));
        let is_correction = is_overruled || matches!(self.ruling.kind, Kind::Undo | Kind::Redo);
        // C2, C5: which leads a correction gives or takes is the rules' word.
        if let (true, Row::Lead(lead)) = (is_correction, change.row())
            && self.owns(lead.holder)
        {
            self.learn((lead.holder, lead.number, &lead.clue, change.after.is_some()));
        }
        if let (true, Some(Row::Deed(deed))) = (is_overruled, &change.after) {
            self.overruled(deed);
        }
    }

    /// G2: what is public, and what is the observer's own. A new kind of record is decided here.
    fn known_part(&self, row: &Row) -> Option<String> {
        let own = |character: CharacterId, what: &dyn Debug| {
            self.owns(character)
                .then(|| fact((row.table(), character, what)))
        };
        match row {
            Row::Settings(_) | Row::Rulebook(_) | Row::Pause(_) | Row::Period(_) => Some(fact(row)),
            // Words are earned as they are sent, in `change`.
            Row::Passage(_) | Row::StockAnswer(_) | Row::Clipping(_) | Row::NewsChannel(_) => None,
            Row::Sphere(_) | Row::City(_) => Some(fact(row)),
            Row::ListAction(action) => action.listed.then(|| fact(action)),
            Row::Character(character) if self.owns(character.id) => Some(fact(character)),
            Row::Character(other) => {
                // G8: whoever has earned a hidden NPC's name goes on knowing it.
                let mut own = self.observer.characters.iter();
                let is_earned = own.any(|own| self.before.has_earned_name(*own, other.id));
                let is_known =
                    other.is_known() || (is_earned && (!other.is_retired() || other.lingers));
                is_known.then(|| fact((other.id, other.is_known().then_some(&other.name))))
            }
            // These keep what is earned through an event.
            Row::EarnedName(_) | Row::KnownBlock(_) => None,
            Row::LateLevel(late) => own(late.character, &(late.sphere, late.city)),
            Row::Favourite(favourite) => own(favourite.character, favourite),
            Row::Request(request) => self.request(request),
            Row::CharacterNote(_)
            | Row::Narrator(_)
            | Row::Take(_)
            | Row::Withholding(_)
            | Row::Imported(_)
            | Row::SetAside(_)
            | Row::RecentTask(_) => None,
            // C3: that the cycle is shut to players is no secret.
            Row::Recess(recess) => Some(fact(recess.period)),
            Row::Refund(refund) => own(
                refund.character,
                &(refund.sphere, refund.source, refund.uses),
            ),
            Row::Score(score) => own(score.character, score),
            Row::Holding(holding) => own(holding.character, holding),

            Row::Spend(spend) => own(spend.character, &(spend.sphere, spend.source, spend.uses)),
            Row::Brace(brace) => own(brace.character, brace),
            Row::Purchase(purchase) => own(purchase.character, purchase),
            Row::Modifier(modifier) => own(modifier.character, &(modifier.sphere, modifier.dice)),
            Row::Gift(gift) => own(
                gift.recipient,
                &(self.name(gift.donor), gift.sphere, gift.act, gift.uses),
            ),
            Row::Placement(placed) => {
                own(placed.owner, &(placed.sphere, placed.effect, placed.ends))
            }
            // A20: an attacker does not learn whether their Attack counted.
            Row::Limit(limit) => match limit.bar {
                Bar::Week { target, .. } => {
                    own(limit.character, &(limit.sphere, target, limit.ends))
                }
                Bar::LockOut => own(limit.character, &(limit.sphere, limit.ends)),
            },
            Row::Attack(attack) => self.open_attack(attack),
            // Any other lead is earned through the event that gives it.
            Row::Lead(lead) if lead.clue.how == How::Granted || lead.clue.giver.is_some() => {
                own(lead.holder, &(&lead.clue, &lead.shared_with))
            }
            Row::Lead(lead) if !lead.shared_with.is_empty() => {
                own(lead.holder, &(lead.number, &lead.shared_with))
            }
            Row::Lead(_) | Row::Deed(_) => None,

            Row::Leftover(kept) => own(kept.character, kept),
            Row::Order(order) => own(order.character, order),
            Row::Aid(aid) => own(
                aid.character,
                &(aid.sphere, aid.city, aid.actions, self.donor()),
            ),
            Row::Contact(contact) => self.contact(contact),
        }
    }

    /// G5: the dice and the witnesses on a card are the storytellers'.
    fn request(&self, request: &Request) -> Option<String> {
        let is_own = match request.audience() {
            Audience::Character(character) => self.owns(character),
            Audience::Person(person) => self.observer.caller.person == Some(person),
        };
        if !is_own {
            return None;
        }
        let matter = match &request.matter {
            Matter::Outcome {
                place,
                action,
                details,
                ..
            } => fact((place, action, details)),
            other => fact(other),
        };
        // A card whose outcome is held is, to its player, still waiting.
        let mut held = self
            .before
            .held_passages()
            .chain(self.ruling.game.held_passages());
        let is_held = held.any(|passage| {
            passage
                .awaited
                .as_ref()
                .is_some_and(|card| card.id == request.id)
        });
        let verdict = request.verdict.filter(|_| !is_held);
        let action = request
            .matter
            .action()
            .and_then(|id| self.ruling.game.actions.get(&id));
        Some(fact((
            request.id,
            request.character,
            verdict,
            matter,
            action,
        )))
    }

    /// I7: the recipient of a gift is told who gave it.
    fn donor(&self) -> Option<Name> {
        match self.command? {
            Command::Play { actor, .. } => Some(self.name(*actor)),
            _ => None,
        }
    }

    /// I13, I14: a contact is anonymous until it is Traced.
    fn contact(&self, contact: &Contact) -> Option<String> {
        let Contact {
            holder,
            number,
            sphere,
            city,
            venue,
            meeting,
            month,
            ..
        } = *contact;
        let giver = meeting
            .giver()
            .map(|giver| self.ruling.game.names_for(holder).character(giver));
        let name = contact
            .named
            .then(|| self.ruling.game.names_for(holder).character(contact.other));
        self.owns(holder).then(|| {
            fact((
                holder,
                number,
                sphere,
                city,
                venue,
                meeting,
                month,
                name,
                giver,
                &contact.shared_with,
            ))
        })
    }

    /// A21: a target with Standard dots in the Type is told that it is under attack, not by whom.
    fn open_attack(&self, attack: &Attack) -> Option<String> {
        let is_attacker = self.owns(attack.deed.actor);
        let is_warned = self.is_warned_of(&attack.deed, attack.void);
        let attacker = is_attacker.then_some(attack.deed.actor);
        (is_attacker || is_warned).then(|| {
            fact((
                attacker,
                attack.target(),
                is_warned,
                attack.deed.sphere,
                attack.due,
            ))
        })
    }

    fn is_warned_of(&self, attack: &Deed, void: bool) -> bool {
        let target = attack.target().unwrap();
        let held = self.before.level(target, self.before.home(attack.sphere));
        let was_told = match self.before.attacks.get(&attack.entry) {
            Some(declared) => declared.told,
            None => held > 0 && !void,
        };
        self.owns(target) && was_told
    }

    fn event(&mut self, event: &Event) {
        match event {
            Event::Announced(bulletin) => self.learn(bulletin),
            Event::Mended(Correction::RolledAgain { roll, defense }) => {
                let Some(&Task::RollAgain(entry)) = self.task() else {
                    return;
                };
                let deed = self.ruling.game.deeds.get(&entry).unwrap();
                if self.owns(deed.actor) && defense.is_none() {
                    self.own_dice(deed, Some(roll));
                }
            }
            Event::Mended(_) => {}
            Event::Acted { deed, roll, .. } => {
                if self.owns(deed.actor) {
                    self.own_result(deed);
                    self.own_dice(deed, roll.as_ref());
                }
                self.witnessed(deed);
            }
            Event::Clashed {
                deed,
                defense,
                void,
                won,
                ..
            } => {
                if self.owns(deed.actor) {
                    self.learn((deed.actor, deed.sphere, deed.aim, won));
                }
                if self.is_warned_of(deed, *void) {
                    self.defended(deed, defense.as_ref(), *won);
                }
            }
            Event::Said(said) if self.observer.receives(said.with) => {
                self.learn((
                    said.with,
                    said.speech.speaker,
                    &said.concern.caption,
                    said.concern.narrator.is_some(),
                    &said.speech.text,
                ));
            }
            Event::Titled(_) | Event::Said(_) | Event::Noted(_) | Event::Published(_) => {}
            Event::Closed(reckoning) => {
                let own = reckoning
                    .judged
                    .iter()
                    .filter(|judged| self.owns(judged.order.character));
                let results = own.map(|judged| {
                    (
                        (judged.order.character, judged.order.number),
                        worked(&judged.verdict),
                        self.found_out(judged, &reckoning.judged),
                    )
                });
                let results = results.sorted().collect_vec();
                self.learn(results);
            }
            Event::ResolvedEarly { .. }
            | Event::Locked
            | Event::AttackHeld(_)
            | Event::Breach(_)
            | Event::Undid { .. } => {}
        }
    }

    /// D4, D5: what a Follow sees, and what a Trace that succeeds says of their level.
    fn found_out(&self, own: &Judged, all: &[Judged]) -> Vec<String> {
        let (game, order) = (self.before, &own.order);
        let contact = order
            .aim
            .contact()
            .and_then(|number| game.contacts.get(&(order.character, number)));
        let Some(contact) = contact.filter(|_| worked(&own.verdict) == Some(true)) else {
            return Vec::new();
        };
        let is_seen = |theirs: &&Judged| {
            let stealth = match theirs.order.aim {
                OrderAim::Act { conceal, .. } => conceal,
                _ => theirs.order.stealth,
            };
            (theirs.order.character, theirs.order.place()) == (contact.other, contact.other_place())
                && worked(&theirs.verdict).is_some()
                && theirs.order.state != OrderState::Granted
                && stealth < order.effect
        };
        let outline = |theirs: &Judged| match &theirs.order.aim {
            OrderAim::Act { action, .. } => fact(
                Some(game.action(*action))
                    .filter(|action| action.listed)
                    .map(|action| action.id),
            ),
            named @ (OrderAim::Block(_) | OrderAim::Watch(_)) => fact(named),
            other => fact(discriminant(other)),
        };
        match order.aim {
            OrderAim::Follow(_) => all.iter().filter(is_seen).map(outline).sorted().collect(),
            OrderAim::Trace(_) if game.book() == Book::DarkEpics => {
                let level = |character, place| game.budget(character, place).level;
                vec![fact(
                    level(contact.other, contact.other_place())
                        > level(order.character, order.place()),
                )]
            }
            _ => Vec::new(),
        }
    }

    /// A storyteller's new result is told to the actor and, for an Attack, to its target.
    fn overruled(&mut self, deed: &Deed) {
        if self.owns(deed.actor) {
            self.own_result(deed);
        }
        let is_over = self.before.attacks.get(&deed.entry).is_none();
        let is_target = deed.target().is_some_and(|target| self.owns(target));
        if deed.act.kind() == MoveKind::Attack && is_over && is_target {
            self.learn((deed.sphere, deed.aim, deed.outcome));
        }
    }

    /// The result of the observer's own action, and what an investigation finds (A26 to A30).
    fn own_result(&mut self, deed: &Deed) {
        let game = self.before;
        let place = game.home(deed.sphere);
        let traced = deed.traces().and_then(|entry| game.deeds.get(&entry));
        let outcome = match deed.outcome {
            // A33: an ordinary success on a secret action reads exactly as a failure.
            Some(Outcome::Success) if traced.is_some_and(|traced| traced.secret) => {
                Some(Outcome::Failure)
            }
            other => other,
        };
        let aim = game.names_for(deed.actor).aim(deed.act, deed.aim);
        self.learn((
            deed.actor,
            deed.sphere,
            deed.act,
            aim,
            &deed.details,
            deed.secret,
            deed.uses,
            outcome,
        ));
        if !outcome.is_some_and(Outcome::succeeded) {
            return;
        }

        let is_exceptional = outcome == Some(Outcome::Exceptional);
        match (deed.act.kind(), deed.aim, traced) {
            (MoveKind::CheckHold, Aim::Character(target), _) if is_exceptional => {
                self.learn(game.level(target, place));
            }
            (MoveKind::CheckHold, Aim::Character(target), _) => {
                self.learn(game.level(target, place).cmp(&deed.acting_level));
            }
            (MoveKind::CheckType, Aim::Level(level), _) if is_exceptional => {
                let holders = game.holders(place, level).map(|holder| self.name(holder));
                self.learn(holders.sorted().collect_vec());
            }
            (MoveKind::CheckType, Aim::Level(level), _) => {
                self.learn(game.holders(place, level).count())
            }
            (MoveKind::ReadBlock, Aim::Action(read), _) => {
                let strengths = self.effects(deed, None).filter_map(|effect| match effect {
                    Effect::Block { act, strength } if act == read => Some(strength),
                    _ => None,
                });
                let strength = match game.rulebook().blocks {
                    Blocks::Sum => strengths.sum(),
                    Blocks::Highest => strengths.max().unwrap_or(0),
                };
                self.learn(strength);
            }
            (MoveKind::Trace, _, Some(traced)) => self.learn(self.responsible(traced)),
            _ => {}
        }
    }

    /// A12: the faces are seen only for a roll that commits exactly its cost, and is no Trace.
    fn own_dice(&mut self, deed: &Deed, roll: Option<&Roll>) {
        let is_bare = deed.uses == self.before.act_level(deed.act);
        if is_bare && deed.act.kind() != MoveKind::Trace {
            self.learn(roll.map(|roll| &roll.faces));
        }
    }

    /// A22, A23: the defender sees their own dice. With a Defend and an exceptional roll, they
    /// learn who it was.
    fn defended(&mut self, attack: &Deed, defense: Option<&Roll>, lost: bool) {
        self.learn((attack.sphere, attack.aim, defense, lost));
        let had_defend =
            defense.is_some_and(|roll| roll.pool.0.iter().any(|(term, _)| *term == Term::Defend));
        if had_defend && defense.map(Roll::outcome) == Some(Outcome::Exceptional) {
            self.learn(self.responsible(attack));
        }
    }

    /// A28, A31, A32: what the observer's Watches and Follows see of another's action.
    fn witnessed(&mut self, deed: &Deed) {
        for &watcher in &self.observer.characters {
            if watcher == deed.actor || self.before.character(watcher).is_retired() {
                continue;
            }
            let mut is_noticed = false;
            let mut sees_who = false;
            let mut sees_all = false;
            let mut sees_donors = false;
            for effect in self.effects(deed, Some(watcher)) {
                let (exceptional, names_actor) = match effect {
                    Effect::Watch { act, exceptional } if act == deed.act => {
                        (exceptional, !deed.secret)
                    }
                    Effect::Follow {
                        target,
                        exceptional,
                    } if target == deed.actor => (exceptional, true),
                    _ => continue,
                };
                is_noticed = true;
                sees_who |= names_actor || exceptional;
                sees_all |= exceptional;
                sees_donors |= exceptional && matches!(effect, Effect::Watch { .. });
            }
            if is_noticed {
                let names = self.ruling.game.names();
                let who =
                    sees_who.then(|| self.ruling.game.names_for(watcher).character(deed.actor));
                let all = sees_all.then(|| (names.aim(deed.act, deed.aim), &deed.details));
                let donors = sees_donors.then(|| self.responsible(deed));
                self.learn((watcher, deed.sphere, names.act(deed.act), who, all, donors));
            }
        }
    }

    /// What was running in a deed's Type, of one owner's or of everyone's.
    fn effects(&self, deed: &Deed, owner: Option<CharacterId>) -> impl Iterator<Item = Effect> {
        let clock = self.before.game_time(self.ruling.at);
        let running = self.before.running(deed.sphere, clock);
        running
            .filter(move |placement| owner.is_none_or(|owner| owner == placement.owner))
            .map(|placement| placement.effect)
    }

    fn responsible(&self, deed: &Deed) -> Vec<Name> {
        let everyone = std::iter::once(&deed.actor).chain(&deed.donors);
        everyone.map(|character| self.name(*character)).collect()
    }
}

/// I17: a report says what worked, and never by how much.
fn worked(verdict: &Judgement) -> Option<bool> {
    match verdict {
        Judgement::Stood | Judgement::Follow { .. } => Some(true),
        Judgement::Endeavor { succeeded, .. }
        | Judgement::Trace { succeeded, .. }
        | Judgement::Attack { succeeded, .. } => Some(*succeeded),
        Judgement::Void(_) => None,
    }
}
