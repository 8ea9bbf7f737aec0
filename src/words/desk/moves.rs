//! A move as one thing: its line in a list, and its file, with every correction that applies to it.

use super::amendment::move_result;
use super::card;
use crate::intent::{CardAction, Desk, Form, Intent, Via};
use crate::rules::desk::Task;
use crate::rules::model::{
    Act, Basic, CharacterId, EntryId, MoveResult, Name, Names, Order, Outcome, Request, Scene,
};
use crate::rules::views::{Annals, EntryMove};
use crate::words::message::{Choice, Message, Tone, Weight};
use crate::words::player::{allies, influence};
use crate::words::text::{clip, label, quote};

/// A move in a list.
pub struct MoveLine {
    scene: Scene,
    actor: Name,
    /// In markdown.
    what: String,
    details: String,
    result: MoveResult,
}

impl MoveLine {
    pub fn of(annals: &Annals, scene: Scene) -> Option<Self> {
        let names = annals.game.names();
        let doing = annals.move_in(scene)?;
        let (what, details) = match doing {
            EntryMove::Deed(deed) => {
                let aim = names
                    .aim(deed.act, deed.aim)
                    .map_or(String::new(), |aim| format!(" ({aim})"));
                (
                    format!(
                        "{} · {}{aim}",
                        names.sphere(deed.sphere),
                        names.act(deed.act)
                    ),
                    deed.details.clone(),
                )
            }
            EntryMove::Order(order) => {
                let view = annals.game.order_view(order);
                (
                    influence::order(&view),
                    influence::details(&view).to_owned(),
                )
            }
        };
        Some(Self {
            scene,
            actor: names.character(doing.actor()),
            what,
            details,
            result: annals.file(doing).result,
        })
    }

    /// `Success: Media · Follow (Kyle)`.
    pub fn words(&self) -> String {
        format!("{}: {}", move_result(self.result), self.what)
    }

    /// `Success: Watts · Media · Follow (Kyle)`.
    pub fn title(&self) -> String {
        format!(
            "{}: {} · {}",
            move_result(self.result),
            self.actor,
            self.what
        )
    }
}

pub(super) fn choice(line: &MoveLine, label: String) -> Choice {
    Choice::new(
        label,
        clip(&line.details.replace('\n', " "), 100),
        Desk::of_move(line.scene),
    )
}

/// Adds a menu of several characters' moves.
pub fn with_menu(screen: Message, moves: &[MoveLine]) -> Message {
    screen
        .menu(
            "Open a move…",
            moves.iter().map(|line| choice(line, label(&line.title()))),
        )
        .over_rows(2)
}

/// The head of an order's file. An action's is its entry.
pub fn order_file(line: &MoveLine, order: &Order, names: Names) -> Message {
    let price = influence::price(&names.order(order, None));
    Message::new(Tone::Plain, line.title())
        .line(format!("Order {} · {price}", order.number))
        .line(quote(&line.details))
        .lines(order.note.as_deref().map(super::writing::note))
}

/// All that can be done to one move.
pub struct Tools {
    pub scene: Scene,
    /// An old card may be all that is left of a move.
    pub actor: Option<CharacterId>,
    pub has_outcome: bool,
    /// One outcome for every success of its action, if that is on the list.
    pub for_all: Option<Form>,
    /// Its card, while that waits.
    pub card: Option<Request>,
    /// Those that the rules would accept.
    pub corrections: Vec<Task>,
}

/// Every correction that a move might take. `judged_in` is the entry of an order's close.
pub fn candidates(doing: EntryMove, judged_in: Option<EntryId>) -> Vec<Task> {
    let character = doing.actor();
    match (doing, judged_in) {
        (EntryMove::Deed(deed), _) => {
            let entry = deed.entry;
            let mut outcomes = vec![Outcome::Success, Outcome::Failure];
            if deed.act != Act::Basic(Basic::Attack) {
                outcomes.extend([Outcome::Exceptional, Outcome::Blocked]);
            }
            let mut tasks = Vec::from_iter(
                outcomes
                    .into_iter()
                    .map(|outcome| Task::Result { entry, outcome }),
            );
            tasks.extend([
                Task::EndWindow(entry),
                Task::RollAgain(entry),
                Task::End {
                    character,
                    effect: entry.0,
                },
                Task::Refund(entry),
            ]);
            tasks
        }
        (EntryMove::Order(order), Some(entry)) => {
            let overrule = |succeeds| Task::OrderResult {
                entry,
                character: Some(character),
                order: Some(order.number),
                succeeds,
            };
            vec![overrule(true), overrule(false)]
        }
        (EntryMove::Order(order), None) => {
            let resolve = |succeeds| Task::Resolve {
                character,
                order: order.number,
                succeeds,
            };
            vec![
                resolve(Some(true)),
                resolve(Some(false)),
                resolve(None),
                Task::End {
                    character,
                    effect: order.number,
                },
            ]
        }
    }
}

/// Adds the ways to write of a move, and to correct it.
pub fn with_tools(mut file: Message, tools: Tools) -> Message {
    let Tools { scene, .. } = tools;
    file = file
        .button(
            if tools.has_outcome { "Edit" } else { "Narrate" },
            Form::Narrate(scene),
        )
        .button("Ask", Form::Ask(scene))
        .button("Also tell…", Desk::AlsoTell(scene));
    if let Some(form) = tools.for_all {
        file = file.button("One answer for all", form);
    }
    let mut results = Vec::new();
    for task in tools.corrections {
        let preview = Intent::Preview(task.clone().into());
        let overrule = |result: &str| Choice::new(result, "After a preview", preview.clone());
        match task {
            Task::Result { outcome, .. } => results.push(overrule(allies::outcome(outcome).1)),
            Task::OrderResult { succeeds, .. }
            | Task::Resolve {
                succeeds: Some(succeeds),
                ..
            } => {
                results.push(overrule(if succeeds { "Success" } else { "Failure" }));
            }
            // Dice are never previewed.
            Task::RollAgain(_) => file = file.weighted(Weight::Danger, "Roll again", task),
            Task::EndWindow(_) => file = file.weighted(Weight::Danger, "Roll it now", task),
            Task::Resolve { .. } => file = file.button("Resolve now", preview),
            Task::Refund(_) => file = file.button("Give back the uses", preview),
            _ if scene.order().is_some() => file = file.button("Strike", preview),
            _ => file = file.button("End it", preview),
        }
    }
    file.buttons.extend(
        tools
            .card
            .map(|waiting| card::button(&waiting, Via::Alone, "Send back", CardAction::SendBack)),
    );
    if let Some(actor) = tools.actor {
        file = file.button("Their file", Desk::file_of(actor));
    }
    file.menu("Change the result…", results)
}
