//! Undoing any entry, by putting back each record that it changed. History is never replayed.

use std::collections::{BTreeMap, BTreeSet};

use super::{alterations, cast, corrections};
use crate::rules::facts::{
    Breach, Change, Correction, Event, Extent, History, Notice, Numbered, Refusal, Refused,
    StoryRefusal, Told, Undoing, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Attack, Authority, Character, CharacterId, Clipping, EntryId, Game, Holding, Kind, LineFate,
    Name, Order, OrderState, Passage, PassageKind, Period, REMINDER, Record, Request, Row, Scene,
    Spend, Stage, Verdict,
};
use crate::rules::story::withdrawal;

pub(super) fn undo(ledger: &mut Ledger, entry: EntryId, history: &History) -> Refused {
    let Some(undoing) = &history.undoing else {
        return Err(Refusal::NoSuch {
            noun: Numbered::Entry,
            number: entry.0,
        });
    };
    check_undoable(undoing)?;

    ledger.file_under(match undoing.kind {
        Kind::Undo => Kind::Redo,
        _ => Kind::Undo,
    });
    let undone = Vec::from_iter(undoing.parts().map(|part| part.entry));
    for part in undoing.parts() {
        match &part.closing {
            Some(closing) => corrections::set_close_aside(ledger, part, closing, &undone)?,
            None => take_back(ledger, part)?,
        }
        ledger
            .retractions
            .entries
            .push((part.entry, part.extent.clone()));
    }
    // C3: a reopening tells nobody.
    let taken_back = Vec::from_iter(undoing.parts().filter(|part| part.closing.is_none()));
    let changes = Vec::from_iter(taken_back.iter().rev().flat_map(|part| &part.changes));
    let mut told = Vec::from_iter(taken_back.iter().rev().flat_map(|part| part.told.clone()));
    // Nor does taking one back.
    let was_reopening = changes.iter().any(|change| {
        matches!(
            (&change.before, &change.after),
            (None, Some(Row::SetAside(_)))
        )
    });

    forget_lost_favourites(ledger);
    remove_orphaned_holdings(ledger);
    remove_orphaned_cards(ledger, &changes);
    check_settings(ledger)?;
    for restored in changes.iter().filter_map(|change| change.before.as_ref()) {
        check_unique(ledger, restored)?;
        check_words_fit(ledger, restored)?;
    }
    hold_overdue_period(ledger);
    hold_overdue_attacks(ledger);
    corrections::begin_if_close_undone(ledger, undoing);
    for part in undoing.parts() {
        // An erased person stays erased, whatever the old records say.
        for person in &part.erased {
            cast::unlink(ledger, *person);
        }
        for character in &part.characters {
            ledger.concerns(*character);
        }
    }
    if !was_reopening || !told.is_empty() {
        tell_players(ledger, &changes, &told);
    }
    for close in undoing.parts().filter(|part| part.closing.is_some()) {
        told.extend(
            close
                .told
                .iter()
                .filter(|told| matches!(told.notice, Notice::Report(_)))
                .cloned(),
        );
    }
    ledger.note(Event::Undid {
        entry,
        of: undoing.headline.clone(),
        told,
    });
    if !undoing.chain.is_empty() {
        let chain = undoing.chain.iter().map(Undoing::listed).collect();
        ledger.note(Event::Mended(Correction::UndidChain(chain)));
    }
    for change in &changes {
        if let Some(Row::Spend(restored)) = &change.before {
            note_if_overspent(ledger, restored);
        }
    }
    Ok(())
}

/// An entry can be undone once, while no later play stands on it.
fn check_undoable(undoing: &Undoing) -> Refused {
    if let Some(by) = undoing.undone_by {
        return Err(Refusal::AlreadyUndone { by });
    }
    if is_founding(&undoing.changes) || !undoing.kind.can_be_undone() {
        return Err(match undoing.kind {
            Kind::Talk | Kind::News => StoryRefusal::AlreadySaid.into(),
            Kind::Redo => Refusal::UndoTheOriginal(Box::new(undoing.headline.clone())),
            _ => Refusal::CannotUndo,
        });
    }
    ensure(!undoing.changes.is_empty(), Refusal::NothingToChange)?;
    ensure(
        undoing.stood_on.is_empty(),
        Refusal::StoodOn(undoing.stood_on.clone()),
    )
}

/// Whether these are the changes of a set-up that gave a system its first spheres.
fn is_founding(changes: &[Change]) -> bool {
    let sets_up = changes
        .iter()
        .any(|change| matches!(change.row(), Row::Settings(_)));
    let creates = changes.iter().any(|change| {
        change.before.is_none() && matches!(change.row(), Row::Sphere(_) | Row::Settings(_))
    });
    sets_up && creates
}

fn take_back(ledger: &mut Ledger, part: &Undoing) -> Refused {
    corrections::check_not_set_aside(ledger, part)?;
    let turned = scenes_turned_since(ledger, part);
    for change in part.changes.iter().rev() {
        put_back(ledger, change);
        if let Some(Row::Request(card)) = &change.before
            && card.verdict.is_none()
            && card.scene().is_some_and(|scene| turned.contains(&scene))
        {
            ledger.settle(card, Verdict::Lapsed);
        }
    }
    // The store takes back the notices of an entry that goes whole.
    if part.extent != Extent::Whole {
        ledger
            .retractions
            .notices
            .extend(part.told.iter().filter_map(|told| told.key));
    }
    Ok(())
}

/// C3: the moves whose outcome this entry wrote, and a close that was since reopened has withdrawn.
/// Their cards were for a result that no longer stands.
fn scenes_turned_since(game: &Game, part: &Undoing) -> Vec<Scene> {
    let mut turned = Vec::new();
    for change in &part.changes {
        if let Some(Row::Passage(written)) = &change.after
            && written.kind == PassageKind::Outcome
            && game
                .passages
                .get(&written.id)
                .is_some_and(|today| today.kind == PassageKind::Withdrawn)
        {
            turned.extend(written.scene);
        }
    }
    turned
}

/// C1: an outcome and its line are kept as a draft, and a line that is published stays.
fn put_back(ledger: &mut Ledger, change: &Change) {
    // An undo may have put a hold on the record since, and memory knows of that. What memory does
    // not hold is as the entry left it.
    let current = change
        .after
        .as_ref()
        .map(|left| ledger.current(left).unwrap_or_else(|| left.clone()));
    match (&change.before, current) {
        (None, Some(Row::Passage(words)))
            if words.kind != PassageKind::Aside && words.scene.is_some() =>
        {
            reopen_card_answered_ahead(ledger, &words);
            withdrawal::keep_as_draft(ledger, words);
        }
        (was, Some(Row::Clipping(mut line))) if matches!(&change.after, Some(Row::Clipping(left)) if left.fate.is_none()) =>
        {
            // An earlier release kept no record of a line once it was published.
            if ledger.clippings.get(&line.id).is_none() {
                line.fate = Some(LineFate::Published);
            }
            match was {
                Some(Row::Clipping(was)) if line.fate.is_none() => ledger.put(Clipping {
                    place: line.place,
                    ..was.clone()
                }),
                _ => withdrawal::withdraw_line(ledger, line),
            }
        }
        (was, current) => ledger.apply(Change {
            before: current,
            after: was.clone(),
        }),
    }
}

/// An outcome that was written while its order was sealed answered the card that came later.
fn reopen_card_answered_ahead(ledger: &mut Ledger, words: &Passage) {
    let is_answered_by_them = |card: &&Request| {
        card.scene() == words.scene
            && card.verdict == Some(Verdict::Narrated)
            && card.id.0 > words.id.0
    };
    let card = ledger.requests.all().find(is_answered_by_them).cloned();
    if let Some(card) = card.filter(|_| words.kind == PassageKind::Outcome) {
        ledger.put(Request {
            verdict: None,
            decided_by: None,
            ..card
        });
    }
}

/// A card that a reopened close made goes with its order.
fn remove_orphaned_cards(ledger: &mut Ledger, changes: &[&Change]) {
    for change in changes {
        if let (None, Some(Row::Order(order))) = (&change.before, &change.after) {
            for card in ledger.story_of(order.scene()) {
                if matches!(card, Row::Request(_)) {
                    ledger.remove(card);
                }
            }
        }
    }
}

/// A number that a reopened close put back goes with its character.
fn remove_orphaned_holdings(ledger: &mut Ledger) {
    let is_orphan = |held: &&Holding| ledger.characters.get(&held.character).is_none();
    for held in Vec::from_iter(ledger.holdings.all().filter(is_orphan).cloned()) {
        ledger.remove(held);
    }
}

/// Switching makes no entry, so nothing in the journal says that it stood on the character.
fn forget_lost_favourites(ledger: &mut Ledger) {
    for favourite in ledger.before.favourites.all() {
        if ledger.characters.get(&favourite.character).is_none() {
            ledger.remove(favourite.clone());
        }
    }
}

/// An undo does nothing that set-up itself would refuse this caller.
fn check_settings(ledger: &Ledger) -> Refused {
    let old = ledger.before.settings();
    let new = ledger.settings();
    if old.role != new.role || old.log != new.log {
        ensure(ledger.caller.has(Authority::Manager), Refusal::ManagersOnly)?;
    }
    if old.system != new.system {
        ensure(
            ledger.characters.count() == 0,
            Refusal::SystemInUse(old.system),
        )?;
    }
    Ok(())
}

/// A name that comes back may have been given to something else since.
fn check_unique(game: &Game, restored: &Row) -> Refused {
    match restored {
        Row::Character(character) => only_once(
            &character.name,
            game.characters.all().map(|other| &other.name),
        ),
        Row::City(city) => only_once(&city.name, game.cities.all().map(|other| &other.name)),
        Row::Sphere(sphere) => only_once(
            &sphere.name,
            game.spheres_in_play().iter().map(|other| &other.name),
        ),
        Row::ListAction(action) => only_once(
            &action.name,
            game.list(action.sphere).iter().map(|other| &other.name),
        ),
        _ => Ok(()),
    }
}

/// C1, C4: words do not come back to a move that has since been sent back, or given another outcome.
fn check_words_fit(ledger: &Ledger, restored: &Row) -> Refused {
    let (Row::Passage(words), Some(scene), Kind::Redo) =
        (restored, restored.scene(), ledger.kind())
    else {
        return Ok(());
    };
    if ledger
        .passages
        .get(&words.id)
        .is_none_or(|words| words.kind == PassageKind::Withdrawn)
    {
        return Ok(());
    }
    ensure(!ledger.has_sent_back(scene), StoryRefusal::SentBack.into())?;
    let is_its_outcome =
        |other: &&Passage| other.scene == Some(scene) && other.kind == PassageKind::Outcome;
    ensure(
        ledger.passages.all().filter(is_its_outcome).count() <= 1,
        StoryRefusal::WrittenSince.into(),
    )
}

fn only_once<'a>(name: &Name, among: impl Iterator<Item = &'a Name>) -> Refused {
    let bearers = among.filter(|other| other.is_same(name)).count();
    ensure(bearers <= 1, Refusal::NameTaken(name.clone()))
}

/// What the timer did, it would do again at once. A period whose end is undone now waits for a
/// storyteller, and a reminder is not sent again.
fn hold_overdue_period(ledger: &mut Ledger) {
    // In a pause, only what was due before it began can have been the timer's doing.
    let now = ledger.pause().since.unwrap_or(ledger.now);
    let period = ledger.period();
    let was_restored = period != ledger.before.period();
    let has_ended = period.ends.is_some_and(|ends| ends <= now);
    let is_due =
        period.stage == Stage::Open && period.ends.is_some_and(|ends| ends + -REMINDER <= now);
    if was_restored && has_ended {
        ledger.put(Period {
            stage: Stage::Waiting,
            ..period
        });
    } else if is_due {
        ledger.put(Period {
            stage: Stage::Reminded,
            ..period
        });
    }
}

/// An Attack whose rolls are undone waits for a storyteller too.
fn hold_overdue_attacks(ledger: &mut Ledger) {
    let clock = ledger.clock();
    let overdue: Vec<Attack> = ledger
        .attacks
        .all()
        .filter(|attack| attack.due.is_some_and(|due| due <= clock))
        .cloned()
        .collect();
    for attack in overdue {
        ledger.put(Attack {
            due: None,
            ..attack
        });
    }
}

/// A2: uses that a redo spends again may have been spent on something else meanwhile.
fn note_if_overspent(ledger: &mut Ledger, spend: &Spend) {
    let Spend {
        character,
        sphere,
        source,
        ..
    } = *spend;
    let purses = ledger.purses(character, sphere);
    let Some(purse) = purses.iter().find(|purse| purse.source == source) else {
        return;
    };
    if ledger.spent(character, sphere, source) > purse.allowance {
        let place = ledger.home(sphere);
        ledger.note(Event::Breach(Breach::Overspent { character, place }));
    }
}

/// Whoever read of the entry hears that it no longer holds, and whoever filed an order, that it is
/// gone. Nobody hears of it twice.
fn tell_players(ledger: &mut Ledger, changes: &[&Change], told: &[Told]) {
    let handed_over = tell_of_handovers(ledger, changes);

    let mut read = BTreeMap::<CharacterId, Vec<Notice>>::new();
    for told in told {
        if told.seen && !told.notice.is_gathered() && !handed_over.contains(&told.character) {
            read.entry(told.character)
                .or_default()
                .push(told.notice.clone());
        }
    }
    let mut reordered = BTreeMap::<CharacterId, BTreeSet<_>>::new();
    for change in changes {
        if let Row::Order(order) = change.row()
            // One of a closed cycle is on nobody's sheet.
            && order.period >= ledger.period().number
            && !read.contains_key(&order.character)
        {
            reordered
                .entry(order.character)
                .or_default()
                .insert(order.key());
        }
    }
    for (character, notices) in read {
        if ledger.characters.get(&character).is_some() {
            let notice = match ledger.kind() {
                Kind::Redo => Notice::PutBack,
                _ => Notice::TakenBack(notices),
            };
            ledger.tell(character, notice);
        }
    }
    for (character, keys) in reordered {
        tell_of_orders(ledger, character, &keys);
    }
    alterations::tell_of(ledger, changes.iter().map(|change| change.row()));
}

/// Returns the characters who changed hands.
fn tell_of_handovers(ledger: &mut Ledger, changes: &[&Change]) -> BTreeSet<CharacterId> {
    let mut handed_over = BTreeSet::new();
    for change in changes {
        let Row::Character(character) = change.row() else {
            continue;
        };
        // One whom a redo brings back was nobody's in between.
        let former = character.player.filter(|_| change.after.is_some());
        let player = ledger
            .characters
            .get(&character.id)
            .and_then(|restored| restored.player);
        if player != former {
            let old = Character {
                player: former,
                ..character.clone()
            };
            cast::tell_of_handover(ledger, &old, player);
            handed_over.insert(character.id);
        }
    }
    handed_over
}

fn tell_of_orders(
    ledger: &mut Ledger,
    character: CharacterId,
    keys: &BTreeSet<<Order as Record>::Key>,
) {
    let on_sheet = |game: &Game, key| {
        let order = game
            .orders
            .get(key)
            .filter(|order| order.state != OrderState::Withdrawn)?;
        Some(game.order_view(order))
    };
    let mut gone = Vec::new();
    let mut back = Vec::new();
    for key in keys {
        match (on_sheet(ledger.before, key), on_sheet(ledger, key)) {
            (_, Some(order)) => back.push(order),
            (Some(order), None) => gone.push(order),
            (None, None) => {}
        }
    }
    let is_in_play = ledger.characters.get(&character).is_some();
    if is_in_play && !(gone.is_empty() && back.is_empty()) {
        ledger.tell(character, Notice::Reordered { gone, back });
    }
}
