//! Two games, played side by side at random.

use std::fmt::Debug;

use itertools::Itertools;

use super::ids::Renumbering;
use super::side::{Happening, Side, Upshot};
use super::{Observer, Tally};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::model::{CharacterId, DAY, Game, HOUR, System};
use crate::rules::rulebook::Book;
use crate::rules::tests::random::{Hand, Luck, Strangers, chronicle, plays, tasks};
use crate::rules::would_accept;

/// The steps that are tried in each pair.
const STEPS: u32 = 48;
/// The observer reads their dossier, and tries what they might do, once in this many steps.
const LOOK_EVERY: u32 = 8;
/// The commands that they try each time. One names what they have never been shown.
const PROBES: u32 = 3;

/// How the observer told the games apart.
pub type Leak = String;

/// Who makes the next step.
#[derive(Clone, Copy, PartialEq)]
enum Mover {
    Observer,
    Rival,
    Storyteller,
    Calendar,
}

pub struct Pair {
    luck: Luck,
    observer: Observer,
    sides: [Side; 2],
    /// Both games as the calendar last left them, and how many steps had been kept by then.
    checkpoint: ([Side; 2], usize),
    kept: Vec<[Happening; 2]>,
}

impl Pair {
    /// Two games with the same house rules and the same observer. All other sheets differ.
    pub fn new(system: System, book: Book, seed: u64) -> Self {
        let mut luck = Luck::new(seed);
        let mut common = chronicle::found(&mut luck, system);
        let observer = Observer::draw(&mut luck, &common);
        if system == System::Influence {
            chronicle::choose_book(&mut common, book, &mut luck);
        }
        let sheets_of = |luck: &mut Luck, game: &Game, observers: bool| {
            let cast = game.characters.all();
            cast.filter(|character| observer.characters.contains(&character.id) == observers)
                .map(|character| chronicle::sheet(luck, game, character.name.as_str()))
                .collect_vec()
        };
        let own = sheets_of(&mut luck, &common, true);
        let import = chronicle::import(&common, own);
        chronicle::arrange(&mut common, import);

        let sides = [(); 2].map(|()| {
            let mut game = common.clone();
            let mut sheets = sheets_of(&mut luck, &game, false);
            if luck.one_in(2) {
                sheets.push(chronicle::hidden_npc(&mut luck, &game));
            }
            let import = chronicle::import(&game, sheets);
            chronicle::arrange(&mut game, import);
            Side::new(game, chronicle::START, Renumbering::after(common.serial))
        });
        Self {
            luck,
            observer,
            checkpoint: (sides.clone(), 0),
            sides,
            kept: Vec::new(),
        }
    }

    pub fn play(&mut self, tally: &mut Tally) -> Result<(), Leak> {
        let close_calls = tally.close_calls;
        for step in 1..=STEPS {
            self.step(tally)?;
            if step % LOOK_EVERY == 0 {
                self.compare_dossiers()?;
                self.probe(tally)?;
            }
        }
        tally.pairs += 1;
        tally.pairs_that_differ += u32::from(self.moves_differ());
        tally.pairs_with_a_close_call += u32::from(tally.close_calls > close_calls);
        Ok(())
    }

    /// The steps that were kept, for whoever must find the leak.
    pub fn story(&self) -> String {
        let mut steps = self
            .kept
            .iter()
            .map(|[first, second]| format!("A: {first:?}\nB: {second:?}"));
        format!("{:?}\n{}", self.observer, steps.join("\n\n"))
    }

    /// Tries one step in both games. It is kept only if the observer earns the same from both.
    fn step(&mut self, tally: &mut Tally) -> Result<(), Leak> {
        let mover = match self.luck.number(1..=20) {
            1..=6 => Mover::Observer,
            7..=14 => Mover::Rival,
            15..=18 => Mover::Storyteller,
            _ => Mover::Calendar,
        };
        let happenings = self.draw(mover);
        let first_dice = self.luck.seed();
        let second_dice = if self.luck.one_in(4) {
            self.luck.seed()
        } else {
            first_dice
        };

        let before = self.sides.clone();
        let first = self.sides[0].step(&self.observer, &happenings[0], first_dice);
        let second = self.sides[1].step(&self.observer, &happenings[1], second_dice);
        self.kept.push(happenings);
        if mover == Mover::Observer {
            // G1: a refusal is free, so nothing is earned by it.
            self.compare("a refusal", [&first.refusal, &second.refusal])?;
        }

        let is_same_cast = self
            .sides
            .iter()
            .all(|side| self.observer.is_unchanged_in(&side.game));
        if first.earned != second.earned || !is_same_cast {
            tally.steps_dropped += 1;
            self.kept.pop();
            self.sides = before;
            if mover == Mover::Calendar {
                // This period could never end alike, so it is played again.
                self.sides = self.checkpoint.0.clone();
                self.kept.truncate(self.checkpoint.1);
            }
            return Ok(());
        }

        self.compare("a notice", [&first.told, &second.told])?;
        tally.count_step(
            &first.told,
            !first.told.is_empty() && truth(&first) != truth(&second),
        );
        if mover == Mover::Calendar {
            self.checkpoint = (self.sides.clone(), self.kept.len());
        }
        Ok(())
    }

    /// What happens next in each game: the same thing, the same in outline, two unrelated things,
    /// or something in one game alone. The observer and the calendar always do the same in both.
    fn draw(&mut self, mover: Mover) -> [Happening; 2] {
        let [outline, particulars, other_outline, other_particulars] =
            [(); 4].map(|()| self.luck.seed());
        let likeness = match mover {
            Mover::Observer | Mover::Calendar => 1,
            Mover::Rival | Mover::Storyteller => self.luck.number(1..=6),
        };
        let first = Some(Luck::of(outline, particulars));
        let second = match likeness {
            1 | 2 => Some(Luck::of(outline, particulars)),
            3 | 4 => Some(Luck::of(outline, other_particulars)),
            5 => Some(Luck::of(other_outline, other_particulars)),
            _ => None,
        };
        [(first, &self.sides[0]), (second, &self.sides[1])].map(|(luck, side)| match luck {
            Some(mut luck) => self.happening(&mut luck, side, mover),
            None => Happening::Nothing,
        })
    }

    fn happening(&self, luck: &mut Luck, side: &Side, mover: Mover) -> Happening {
        let game = &side.game;
        let own = *luck.pick(&self.observer.characters).unwrap();
        let is_about_observer =
            mover == Mover::Observer || (mover == Mover::Storyteller && luck.one_in(2));
        let character = if is_about_observer {
            own
        } else {
            luck.particular(self.rivals(game)).unwrap()
        };
        let mut hand = Hand::of(game, character, side.now);
        hand.favourite_target = (!is_about_observer).then_some(own);

        let by_storyteller = |task: Task| Happening::Command(Hand::storyteller(), task.into());
        match mover {
            Mover::Observer | Mover::Rival => {
                Happening::Command(hand.caller(), plays::command(luck, &hand))
            }
            Mover::Storyteller => by_storyteller(tasks::task(luck, &hand)),
            Mover::Calendar => match (game.system(), luck.number(1..=6)) {
                (System::Allies, 1..=3) => Happening::Wait(25 * HOUR),
                (System::Allies, 4 | 5) => by_storyteller(Task::Refresh),
                (System::Influence, 1..=5) => by_storyteller(Task::Close),
                _ => Happening::Wait(i64::from(luck.number(3..=30)) * DAY),
            },
        }
    }

    fn rivals<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = CharacterId> {
        let cast = game.characters.all().map(|character| character.id);
        cast.filter(|character| !self.observer.characters.contains(character))
    }

    fn compare_dossiers(&mut self) -> Result<(), Leak> {
        for character in self.observer.characters.clone() {
            let [first, second] = self
                .sides
                .each_ref()
                .map(|side| self.observer.contents(side, character));
            self.compare("the dossier", [&first, &second])?;
        }
        Ok(())
    }

    /// Tries commands without making them: each must be quoted, accepted or refused alike.
    fn probe(&mut self, tally: &mut Tally) -> Result<(), Leak> {
        let strangers = self.strangers();
        for probe in 0..PROBES {
            let seed = self.luck.seed();
            let [first, second] = self.sides.each_ref().map(|side| {
                let mut luck = Luck::new(seed);
                let character = *luck.pick(&self.observer.characters).unwrap();
                let mut hand = Hand::of(&side.game, character, side.now);
                hand.strangers = (probe == 0).then_some(&strangers);
                let command = plays::command(&mut luck, &hand);
                let quote = match &command {
                    Command::Play { play, .. } => {
                        Some((hand.dossier.quote(play), hand.dossier.cautions(play)))
                    }
                    _ => None,
                };
                (
                    would_accept(
                        &side.game,
                        &Default::default(),
                        hand.caller(),
                        &command,
                        side.now,
                    ),
                    quote,
                    command,
                )
            });
            tally.probes += 1;
            tally.probes_refused += u32::from(first.0.is_err());
            self.compare("a probe", [&first, &second])?;
        }
        Ok(())
    }

    /// Ids that mean something in one game or the other, and nothing to the observer in either.
    fn strangers(&self) -> Strangers {
        let mut strangers = Strangers::default();
        let is_strange = |id: u32| self.sides.iter().all(|side| !side.ids.has_met(id));
        // A gift names its donor with no id, and yet earns the right to aim at them.
        let is_earned = |rival: CharacterId| {
            let mut own = self.observer.characters.iter();
            own.any(|own| {
                self.sides
                    .iter()
                    .any(|side| side.game.has_earned_name(*own, rival))
            })
        };
        for Side { game, .. } in &self.sides {
            let hidden = self
                .rivals(game)
                .filter(|rival| !game.character(*rival).is_known());
            strangers
                .characters
                .extend(hidden.filter(|rival| is_strange(rival.0) && !is_earned(*rival)));
            let actions = game.actions.all().map(|action| action.id);
            strangers
                .actions
                .extend(actions.filter(|action| is_strange(action.0)));
            let requests = game.requests.all().map(|request| request.id);
            strangers
                .requests
                .extend(requests.filter(|request| is_strange(request.0)));
        }
        strangers
    }

    /// Whether different moves were made in the two games, quite apart from their first sheets.
    fn moves_differ(&self) -> bool {
        let [first, second] = self.sides.each_ref().map(|Side { game, .. }| {
            let deeds = game
                .deeds
                .all()
                .map(|deed| (game.names().character(deed.actor), deed.uses));
            let orders = game
                .orders
                .all()
                .map(|order| (game.names().character(order.character), order.effect));
            deeds.chain(orders).sorted().collect_vec()
        });
        first != second
    }

    fn compare<T: Debug + PartialEq>(&self, what: &str, shown: [&T; 2]) -> Result<(), Leak> {
        if shown[0] == shown[1] {
            return Ok(());
        }
        let [first, second] = [0, 1].map(|side| {
            self.sides[side]
                .ids
                .clone()
                .apply(&format!("{:?}", shown[side]))
        });
        if first == second {
            return Ok(());
        }
        let alike = first
            .chars()
            .zip(second.chars())
            .take_while(|(a, b)| a == b)
            .count();
        let excerpt = |text: &str| {
            text.chars()
                .skip(alike.saturating_sub(300))
                .take(700)
                .collect::<String>()
        };
        Err(format!(
            "by {what}:\nA: …{}\nB: …{}",
            excerpt(&first),
            excerpt(&second)
        ))
    }
}

/// What the storytellers know of a step, without the numbers of its entries.
fn truth(upshot: &Upshot) -> String {
    let events = upshot
        .rulings
        .iter()
        .map(|ruling| &ruling.events)
        .collect_vec();
    Renumbering::after(0).apply(&format!("{events:?}").replace("EntryId", "Id"))
}
