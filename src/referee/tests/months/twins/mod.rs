//! Twin months: two generated games side by side, in which one observer must be sent the same
//! words, buttons and files. They are a player, a narrator, or both.
//!
//! Each step is first rehearsed in both games, and is taken only if it earns the observer the same
//! in each. `CATSPAW_TWIN_MONTHS=n` plays that many pairs, from the seed `CATSPAW_FIRST_GAME`.

mod shown;
mod side;

use std::collections::BTreeSet;

use self::side::Side;
use super::steps::{Asking, NARRATOR, by_storyteller, kinds_of, luck_of};
use super::{Played, Step, Table, failure_of, play_both_systems};
use crate::intent::{Answers, CardAction, Privacy, Who};
use crate::referee::Response;
use crate::referee::tests::{Desk, Intent, Own};
use crate::rules::desk::{Edit, Task};
use crate::rules::model::{
    Authority, Caller, Character, EntryId, Field, Narrator, Outcome, Row, System,
};
use crate::rules::tests::random::{Hand, Luck, chronicle, plays};
use crate::rules::tests::twins::{Observer, number_in};
use crate::rules::views::Pile;
use crate::words::message::Message;

/// Of both systems together.
const PAIRS: u64 = 24;
/// Played only for as long as something that must be compared has not come up.
const SPARE_PAIRS: u64 = 100;

struct Pair {
    observer: Observer,
    sides: [Side; 2],
    /// The same button in each game, for every button that the observer has been shown.
    buttons: Vec<[Intent; 2]>,
    /// The newest entry of each game after each step that was taken in both.
    entries: Vec<[EntryId; 2]>,
    script: Vec<String>,
    covered: BTreeSet<String>,
}

impl Pair {
    async fn new(system: System, seed: u64) -> Self {
        let luck = &mut luck_of(seed);
        let mut tables = [
            Table::new(system, seed).await,
            Table::new(system, seed).await,
        ];
        let game = tables[0].bench.game().await;
        let own = luck
            .pick(game.characters.all().filter(|own| own.player.is_some()))
            .unwrap();
        let part = luck.number(1..=4);
        let person = match part {
            1 => {
                tables[0]
                    .bench
                    .referee
                    .meet(NARRATOR, None)
                    .await
                    .unwrap()
                    .id
            }
            _ => own.player.unwrap(),
        };
        let observer = Observer {
            caller: Caller::member(person),
            characters: game.played_by(Some(person)).map(|own| own.id).collect(),
        };
        for table in &mut tables {
            if part == 2 {
                table.make_narrator(own).await;
            }
            table.keep_secrets(luck, &observer).await;
        }
        Self {
            sides: tables.map(|table| Side::new(table, game.serial)),
            observer,
            buttons: Vec::new(),
            entries: Vec::new(),
            script: vec![format!("The observer is person {}", person.0)],
            covered: BTreeSet::new(),
        }
    }

    async fn act(&mut self, seed: u64) {
        let luck = &mut luck_of(seed);
        match luck.number(1..=20) {
            1 => self.wait(luck).await,
            2..=6 => self.observer_acts(luck).await,
            7..=9 => self.observer_presses(luck).await,
            10 => self.undo_in_both(luck).await,
            11 => self.regrade_in_both(luck).await,
            _ => self.others_act(luck).await,
        }
    }

    async fn end_month(&mut self, seed: u64) {
        let luck = &mut luck_of(seed);
        let game = self.sides[0].table.bench.game().await;
        if game.is_paused() {
            self.in_both(by_storyteller(Task::Resume), luck).await;
        }
        if game.system() == System::Allies {
            self.in_both(by_storyteller(Task::Refresh), luck).await;
        } else if self.in_both(by_storyteller(Task::Close), luck).await && luck.one_in(2) {
            self.others_act(luck).await;
            self.look_round(luck).await;
            self.in_both(
                by_storyteller(Intent::LateOrder(game.period().number)),
                luck,
            )
            .await;
            for _ in 0..3 {
                self.others_act(luck).await;
            }
            self.in_both(by_storyteller(Task::Close), luck).await;
        }
        self.look_round(luck).await;
        self.work_on_a_card(luck).await;
    }

    /// A narrator asks about their first card, and then writes it. Chance alone seldom gets so far.
    async fn work_on_a_card(&mut self, luck: &mut Luck) {
        if !self.caller().await.has(Authority::Narrator) {
            return;
        }
        let cards = Intent::from(Desk::Cards(Pile::Everything.into()));
        for action in [CardAction::Ask, CardAction::Narrate] {
            let first = self.buttons.len();
            self.observer_asks([cards.clone(), cards.clone()], luck)
                .await;
            let is_it = |[button, _]: &&[Intent; 2]| matches!(button, Intent::Card(card, _) if card.action == action);
            let Some(button) = self.buttons[first..].iter().find(is_it).cloned() else {
                return;
            };
            let form = self.buttons.len();
            self.observer_asks(button, luck).await;
            if let Some(filled_in) = self.buttons.get(form).cloned() {
                self.observer_asks(filled_in, luck).await;
            }
        }
    }

    async fn in_both(&mut self, asking: Asking, luck: &mut Luck) -> bool {
        self.step([Some(asking.clone()), Some(asking)], luck).await
    }

    /// The same thing in each game, the same in outline, two unrelated things, or one thing alone.
    async fn others_act(&mut self, luck: &mut Luck) {
        let [outline, particulars, other_outline, other_particulars] =
            [(); 4].map(|()| luck.seed());
        let second = match luck.number(1..=8) {
            1..=4 => Some((outline, particulars)),
            5 | 6 => Some((outline, other_particulars)),
            7 => Some((other_outline, other_particulars)),
            _ => None,
        };
        let mut askings = [None, None];
        for (side, seeds) in [Some((outline, particulars)), second]
            .into_iter()
            .enumerate()
        {
            let Some((outline, particulars)) = seeds else {
                continue;
            };
            let mut luck = Luck::of(outline, particulars);
            luck.never_repeats = true;
            let asking = self.sides[side].table.draw(&mut luck).await;
            askings[side] =
                Some(asking).filter(|(caller, _)| caller.person != self.observer.caller.person);
        }
        self.step(askings, luck).await;
    }

    /// What is undone in each game came of the same step, whatever its number there.
    async fn undo_in_both(&mut self, luck: &mut Luck) {
        if let Some(entries) = luck.pick(self.entries.iter().rev().take(6)).copied() {
            self.step(
                entries.map(|entry| Some(by_storyteller(Task::UndoChain(entry)))),
                luck,
            )
            .await;
        }
    }

    /// The observer's newest Allies action is given another result.
    async fn regrade_in_both(&mut self, luck: &mut Luck) {
        let outcome = if luck.one_in(2) {
            Outcome::Failure
        } else {
            Outcome::Exceptional
        };
        let askings = self.sides.each_ref().map(|side| {
            let own = side.table.truth.table("deeds").filter_map(|row| match row {
                Row::Deed(deed) if self.observer.characters.contains(&deed.actor) => {
                    Some(deed.entry)
                }
                _ => None,
            });
            own.max()
                .map(|entry| by_storyteller(Task::Result { entry, outcome }))
        });
        self.step(askings, luck).await;
    }

    async fn observer_acts(&mut self, luck: &mut Luck) {
        let Some(&own) = luck.pick(&self.observer.characters) else {
            return self.observer_presses(luck).await;
        };
        let seed = luck.seed();
        let mut intents = Vec::new();
        for Side { table, .. } in &self.sides {
            let game = table.bench.game().await;
            let hand = Hand::of(&game, own, table.bench.referee.clock.time());
            intents.push(Intent::Do(plays::command(&mut luck_of(seed), &hand)));
        }
        self.observer_asks(intents.try_into().unwrap(), luck).await;
    }

    /// Any button of theirs, however old, and then some of those that it leads to.
    async fn observer_presses(&mut self, luck: &mut Luck) {
        let mut first = 0;
        if luck.one_in(2) {
            first = self.buttons.len();
            let screen = if self.caller().await.has(Authority::Narrator) {
                Intent::from(Desk::Cards(Pile::Everything.into()))
            } else {
                Intent::Own(Who::Active, Own::HOME)
            };
            self.observer_asks([screen.clone(), screen], luck).await;
        }
        for _ in 0..3 {
            let Some(button) = luck.pick(&self.buttons[first..]).cloned() else {
                return;
            };
            first = self.buttons.len();
            self.observer_asks(button, luck).await;
        }
    }

    async fn caller(&self) -> Caller {
        let caller = self.observer.caller;
        let is_narrator = self.sides[0]
            .table
            .bench
            .game()
            .await
            .remit(caller.person)
            .is_some();
        if is_narrator {
            caller.with(Authority::Narrator)
        } else {
            caller
        }
    }

    async fn observer_asks(&mut self, intents: [Intent; 2], luck: &mut Luck) {
        let caller = self.caller().await;
        self.step(intents.map(|intent| Some((caller, intent))), luck)
            .await;
    }

    async fn look_round(&mut self, luck: &mut Luck) {
        for screen in shown::screens(&self.observer) {
            self.observer_asks([screen.clone(), screen], luck).await;
        }
        let caller = self.caller().await;
        let first = shown::suggestions(&self.sides[0].table, caller).await;
        let second = shown::suggestions(&self.sides[1].table, caller).await;
        shown::compare("suggestions", [first, second]);
    }

    async fn wait(&mut self, luck: &mut Luck) {
        let (days, dice) = (luck.number(1..=12), luck.seed());
        let first = self.sides[0]
            .rehearse_wait(&self.observer, days, dice)
            .await;
        let second = self.sides[1]
            .rehearse_wait(&self.observer, days, dice)
            .await;
        if first.facts == second.facts {
            self.script.push(format!("@wait {days}d"));
            self.sides[0].wait(days, first).await;
            self.sides[1].wait(days, second).await;
            self.compare_mail();
        }
    }

    /// Says whether it was taken.
    async fn step(&mut self, askings: [Option<Asking>; 2], luck: &mut Luck) -> bool {
        let dice = luck.seed();
        let other_dice = if luck.one_in(4) { luck.seed() } else { dice };
        let first = self.sides[0]
            .rehearse(&self.observer, askings[0].as_ref(), dice)
            .await;
        let second = self.sides[1]
            .rehearse(&self.observer, askings[1].as_ref(), other_dice)
            .await;
        let is_own = askings[0]
            .as_ref()
            .is_some_and(|(caller, _)| caller.person == self.observer.caller.person);
        // G1: a refusal is free, so nothing is earned by one.
        let is_refused_once = is_own && first.is_refused != second.is_refused;
        if !is_refused_once && (first.facts != second.facts || first.recasts || second.recasts) {
            return false;
        }
        let kinds = askings[0]
            .iter()
            .filter(|_| !first.is_refused)
            .flat_map(|(_, intent)| kinds_of(intent));
        let whose = if is_own {
            "own"
        } else if first.facts.is_empty() {
            "unseen"
        } else {
            "seen"
        };
        self.covered
            .extend(kinds.map(|kind| format!("{whose} {kind}")));

        let is_ruled = first.is_ruled && second.is_ruled;
        let mut responses = Vec::new();
        for (side, (asking, rehearsal)) in askings.into_iter().zip([first, second]).enumerate() {
            let Some(asking) = asking.filter(|_| is_own || !rehearsal.is_refused) else {
                continue;
            };
            self.script.push(format!(
                "{} {}> {:?}",
                ["A", "B"][side],
                asking.0.person.unwrap().0,
                asking.1
            ));
            responses.push(self.sides[side].take(asking, rehearsal).await);
        }
        if is_ruled {
            self.entries.push(self.sides.each_ref().map(Side::newest));
        }
        self.compare_mail();
        if is_own {
            self.compare_responses(responses, luck);
        }
        true
    }

    fn compare_mail(&mut self) {
        let reader = self.observer.caller.person;
        let arrivals = self.sides.each_mut().map(|side| {
            let mut all = std::mem::take(&mut side.table.mail.arrivals);
            all.retain(|arrival| Some(arrival.reader) == reader);
            all
        });
        shown::compare(
            "DMs",
            arrivals
                .each_ref()
                .map(|own| own.iter().map(shown::arrival).collect()),
        );
        for (first, second) in arrivals[0].iter().zip(&arrivals[1]) {
            self.covered
                .insert(first.replaced.as_ref().map_or("a DM", |_| "an edit").into());
            for (first, second) in first.parts.iter().zip(&second.parts) {
                self.keep_buttons([first, second]);
            }
        }
    }

    fn compare_responses(&mut self, responses: Vec<Response>, luck: &mut Luck) {
        shown::compare(
            "a reply",
            [
                shown::response(&responses[0]),
                shown::response(&responses[1]),
            ],
        );
        match &responses[..] {
            [Response::Message(first), Response::Message(second)] => {
                self.keep_buttons([first, second])
            }
            [
                Response::Form(first, questions, _),
                Response::Form(second, ..),
            ] => {
                let answers = Answers::from_iter(
                    questions
                        .inputs
                        .iter()
                        .map(|input| (input.slot, luck.words())),
                );
                self.buttons.push(
                    [first, second].map(|form| Intent::Submit(form.clone(), answers.clone())),
                );
            }
            _ => unreachable!("they read alike"),
        }
    }

    fn keep_buttons(&mut self, [first, second]: [&Message; 2]) {
        for (first, second) in first.intents().into_iter().zip(second.intents()) {
            if *first != Privacy::Erase.into() {
                self.buttons.push([first.clone(), second.clone()]);
            }
        }
    }
}

impl Table {
    /// They give up one sphere, so that they can be given its cards.
    async fn make_narrator(&mut self, own: &Character) {
        let game = self.bench.game().await;
        let sphere = game.spheres_in_play()[0].id;
        for held in game
            .holdings
            .all()
            .filter(|held| (held.character, held.sphere) == (own.id, sphere))
        {
            let field = Field::Held {
                sphere,
                city: held.city,
                measure: held.measure,
            };
            self.take(by_storyteller(Task::Set {
                character: own.id,
                edit: Edit::Number(field, None),
            }))
            .await;
        }
        let narrator = Narrator {
            person: own.player.unwrap(),
            spheres: None,
        };
        self.take(by_storyteller(Task::Appoint(narrator))).await;
    }

    /// Gives some rivals other sheets, and perhaps adds a hidden NPC.
    async fn keep_secrets(&mut self, luck: &mut Luck, observer: &Observer) {
        let game = self.bench.game().await;
        let mut sheets = Vec::new();
        for rival in game.characters.all() {
            if !observer.characters.contains(&rival.id) && luck.one_in(3) {
                sheets.push(chronicle::sheet(luck, &game, rival.name.as_str()));
            }
        }
        if luck.one_in(2) {
            sheets.push(chronicle::hidden_npc(luck, &game));
        }
        self.take(by_storyteller(chronicle::import(&game, sheets)))
            .await;
    }
}

async fn play(system: System, seed: u64, steps: &[Step]) -> Played {
    let mut pair = Pair::new(system, seed).await;
    let playing = async {
        for step in steps {
            match *step {
                Step::Act(seed) => pair.act(seed).await,
                Step::EndMonth(seed) => pair.end_month(seed).await,
            }
        }
    };
    let broken = failure_of(playing).await;
    Played {
        script: pair.script,
        covered: pair.covered,
        broken,
    }
}

#[test]
fn an_observer_cannot_tell_twin_months_apart() {
    let first = number_in("CATSPAW_FIRST_GAME").unwrap_or(0);
    let end = first
        + number_in("CATSPAW_TWIN_MONTHS")
            .unwrap_or(PAIRS)
            .div_ceil(2);
    let mut covered = play_both_systems(play, first..end);
    let wanted = [
        "a DM",
        "an edit",
        "own CardAction::Narrate",
        "own CardAction::Ask",
        "seen Task::UndoChain",
        "unseen Task::UndoChain",
        "seen Task::Close",
        "seen Task::Result",
        "unseen Task::FileOrders",
        "unseen Task::Set",
        "unseen Task::RetireSecretly",
    ];
    let wanted = BTreeSet::from(wanted.map(String::from));
    for seed in end..end + SPARE_PAIRS {
        if !wanted.is_subset(&covered) {
            println!("Pair {seed} is played for {:?}", &wanted - &covered);
            covered.extend(play_both_systems(play, seed..seed + 1));
        }
    }
    println!("Compared: {covered:?}");
    assert!(
        wanted.is_subset(&covered),
        "these never came up: {:?}",
        &wanted - &covered
    );
}
