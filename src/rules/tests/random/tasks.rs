//! Random work of storytellers, mostly about the hand's character.

use strum::IntoEnumIterator;

use super::{Hand, Luck, Recipe, chronicle, draw, recipe, rulebook, with_journal};
use crate::rules::desk::{
    Answer, Edit, Laggards, Offered, Placed, Placing, Task, TaskKind, Written,
};
use crate::rules::model::{
    Arrival, Days, Dice, EntryId, FileSheet, Level, ListRow, Matter, Name, Narrator, OrderAim,
    Origin, Outcome, PersonId, Request, Standing, System, Trait,
};
use crate::rules::play::Play;
use crate::rules::rulebook::{Deadline, HouseRule, Setting};

/// Something that a storyteller might do. Ending a period is mostly left to the caller.
pub fn task(luck: &mut Luck, hand: &Hand) -> Task {
    if hand.game.is_paused() {
        return Task::Resume;
    }
    draw(
        TaskKind::iter().flat_map(|kind| recipes(kind, hand)),
        luck,
        hand,
    )
}

/// There is no wildcard here, so that a new task cannot be left out of the generated games.
fn recipes(kind: TaskKind, hand: &Hand) -> Vec<Recipe<Task>> {
    use TaskKind as Kind;
    let is_allies = hand.system() == System::Allies;
    match kind {
        Kind::SetType
        | Kind::Lift
        | Kind::Modifier
        | Kind::EndWindow
        | Kind::Result
        | Kind::Lead
        | Kind::RollAgain
        | Kind::Refund
        | Kind::Refresh
            if !is_allies =>
        {
            Vec::new()
        }
        Kind::Aid
        | Kind::Contact
        | Kind::Resolve
        | Kind::OrderResult
        | Kind::FileOrders
        | Kind::Reopen
        | Kind::City
        | Kind::AddSphere
        | Kind::Close
            if is_allies =>
        {
            Vec::new()
        }

        Kind::Answer => vec![recipe(40, answer)],
        Kind::Story => vec![recipe(14, |luck, hand| {
            Some(Task::Story(super::story::task(luck, hand)?))
        })],
        Kind::HouseRule => vec![
            recipe(3, super::story::hold_or_not),
            recipe(1, |luck, hand| Some(Task::HouseRule(setting(luck, hand)?))),
        ],
        Kind::Place => vec![recipe(10, place)],
        Kind::Undo => [
            vec![recipe(8, |_, hand| {
                Some(Task::Undo {
                    entry: hand.game.newest,
                })
            })],
            with_journal(hand, 12, |luck, hand| {
                Some(Task::Undo {
                    entry: recent(luck, hand),
                })
            }),
        ]
        .concat(),
        Kind::Set => vec![
            recipe(6, |luck, hand| {
                let (field, value) = chronicle::value(luck, hand.game);
                Some(Task::Set {
                    character: hand.character(),
                    edit: Edit::Number(field, value),
                })
            }),
            recipe(3, |luck, hand| {
                let edit = Edit::Name(luck.pick(chronicle::SPARE_NAMES)?.into());
                Some(Task::Set {
                    character: hand.character(),
                    edit,
                })
            }),
            recipe(2, |luck, hand| {
                Some(Task::Set {
                    character: hand.character(),
                    edit: Edit::Notes(luck.words()),
                })
            }),
        ],
        Kind::WriteSheet => vec![recipe(2, |luck, hand| {
            let mut sheet = chronicle::hidden_npc(luck, hand.game);
            sheet.notes = Some(luck.words());
            let character = luck.one_in(2).then(|| hand.character());
            if let Some(character) = character {
                sheet.name = hand.game.names().character(character).to_string();
                sheet.standing = None;
            }
            Some(Task::WriteSheet { character, sheet })
        })],
        Kind::Stand => vec![recipe(3, |luck, hand| {
            let standings = [
                Standing::Played,
                Standing::OnPaper,
                Standing::Npc,
                Standing::Hidden,
                Standing::Retired,
            ];
            Some(Task::Stand {
                character: hand.character(),
                standing: luck.pick(standings)?,
            })
        })],
        Kind::ImportCast => vec![
            recipe(1, |luck, hand| {
                let sheet = chronicle::hidden_npc(luck, hand.game);
                let arrival = Arrival {
                    character: None,
                    said: FileSheet::blank(Name::new(&sheet.name)).and(&sheet),
                    sheet,
                };
                Some(Task::ImportCast {
                    origin: Origin::Spreadsheet,
                    arrivals: vec![arrival],
                })
            }),
            recipe(2, |luck, hand| {
                Some(chronicle::import(
                    hand.game,
                    [chronicle::hidden_npc(luck, hand.game)],
                ))
            }),
        ],
        Kind::AddAction => vec![recipe(2, |luck, hand| {
            Some(Task::AddAction {
                sphere: hand.sphere(luck),
                level: level(luck),
                name: action_name(luck),
                description: None,
            })
        })],
        Kind::Rename => vec![recipe(1, |luck, hand| {
            let sphere = hand.sphere(luck);
            let action = luck.pick(hand.game.list(sphere))?.id;
            Some(Task::Rename {
                sphere,
                action: Some(action),
                name: action_name(luck),
            })
        })],
        Kind::RemoveAction => vec![recipe(1, |luck, hand| {
            let sphere = hand.sphere(luck);
            Some(Task::RemoveAction {
                sphere,
                action: luck.pick(hand.game.list(sphere))?.id,
            })
        })],
        Kind::Extend => vec![recipe(1, |luck, _| {
            Some(Task::Extend {
                days: Days::new(luck.number(1..=9)).ok()?,
            })
        })],
        Kind::Pause => vec![recipe(1, |_, _| Some(Task::Pause))],
        Kind::Deadline => vec![recipe(1, |luck, hand| {
            let today = hand.dossier.public.now().date(&hand.game.zone());
            let day = today.saturating_add(jiff::Span::new().days(luck.number(0..=20)));
            Some(Task::Deadline(Deadline { day, at: None }))
        })],
        Kind::RemoveSphere => {
            let mut any = vec![recipe(1, |luck, hand| {
                Some(Task::RemoveSphere(hand.sphere(luck)))
            })];
            any.extend(with_journal(hand, 8, |_, hand| {
                let newest = hand.game.spheres.last()?.id;
                let mut holdings = hand.game.holdings.all();
                let is_unheld = holdings.all(|held| held.sphere != newest);
                is_unheld.then_some(Task::RemoveSphere(newest))
            }));
            any
        }
        Kind::SetType => vec![recipe(1, |luck, _| {
            let name = luck.pick(["Media", "Street"])?.into();
            let skills = vec![Trait::skill(luck.pick(["Intimidation", "Socialize"])?)?];
            Some(Task::SetType { name, skills })
        })],
        Kind::End if is_allies => vec![recipe(3, |luck, hand| {
            let placements = hand.game.placements.all();
            let own = placements.filter(|placement| placement.owner == hand.character());
            Some(Task::End {
                character: hand.character(),
                effect: luck.pick(own)?.deed.0,
            })
        })],
        Kind::End => vec![recipe(3, |luck, hand| {
            let effect = luck.pick(hand.dossier.orders())?.number;
            Some(Task::End {
                character: hand.character(),
                effect,
            })
        })],
        Kind::Lift => vec![recipe(2, |luck, hand| {
            Some(Task::Lift {
                character: hand.character(),
                sphere: hand.sphere(luck),
            })
        })],
        Kind::Modifier => vec![recipe(3, |luck, hand| {
            let dice = Dice::new(luck.particular([-3, -1, 2, 6])?).ok()?;
            let sphere = luck.one_in(2).then(|| hand.sphere(luck));
            Some(Task::Modifier {
                character: hand.character(),
                dice,
                sphere,
            })
        })],
        Kind::EndWindow => vec![recipe(10, |luck, hand| {
            Some(Task::EndWindow(luck.pick(hand.game.attacks.all())?.entry))
        })],
        Kind::Result => vec![recipe(10, |luck, hand| {
            let outcomes = [Outcome::Failure, Outcome::Success, Outcome::Exceptional];
            Some(Task::Result {
                entry: own_deed(luck, hand)?,
                outcome: luck.pick(outcomes)?,
            })
        })],
        Kind::Lead => vec![recipe(4, |luck, hand| {
            let entry = luck.pick(hand.game.deeds.all())?.entry;
            Some(Task::Lead {
                character: hand.character(),
                entry,
            })
        })],
        Kind::Aid => vec![recipe(4, |luck, hand| {
            Some(Task::Aid {
                character: hand.character(),
                place: hand.place(luck),
                actions: luck.actions(2..=6),
            })
        })],
        Kind::Contact => vec![recipe(25, |luck, hand| {
            let other = match hand.favourite_target {
                Some(favourite) if favourite != hand.character() && luck.one_in(2) => favourite,
                _ => luck.particular(hand.game.characters.all())?.id,
            };
            let character = hand.character();
            Some(Task::Contact {
                character,
                other,
                place: hand.place(luck),
                attack: luck.one_in(2),
            })
        })],
        Kind::Resolve => vec![recipe(6, |luck, hand| {
            let order = luck.pick(hand.dossier.orders())?.number;
            let succeeds = luck.pick([None, None, Some(true), Some(false)])?;
            Some(Task::Resolve {
                character: hand.character(),
                order,
                succeeds,
            })
        })],

        Kind::UndoChain => with_journal(hand, 30, |luck, hand| {
            Some(Task::UndoChain(recent(luck, hand)))
        }),
        Kind::RollAgain => with_journal(hand, 10, |luck, hand| {
            Some(Task::RollAgain(luck.pick(hand.game.deeds.all())?.entry))
        }),
        Kind::Refund => with_journal(hand, 5, |luck, hand| {
            Some(Task::Refund(luck.pick(hand.game.deeds.all())?.entry))
        }),
        Kind::OrderResult => with_journal(hand, 20, overrule_order),
        Kind::SendBack => with_journal(hand, 6, |luck, hand| {
            let card = luck.pick(outcome_cards(hand))?;
            Some(Task::SendBack {
                request: card.id,
                scene: card.scene()?,
                reason: luck.words(),
            })
        }),
        Kind::Reopen => with_journal(hand, 10, |_, hand| hand.game.recess().map(|_| Task::Reopen)),
        Kind::FileOrders => with_journal(hand, 10, paper_sheet),
        Kind::AnswerMany => with_journal(hand, 10, |luck, hand| {
            let written = |card: &Request| Written {
                card: card.id,
                actor: None,
                text: (!luck.one_in(4)).then(|| luck.words()),
                news: luck.one_in(3).then(|| luck.words()),
            };
            let sheet = Vec::from_iter(outcome_cards(hand).map(written));
            (!sheet.is_empty()).then_some(Task::AnswerMany(sheet))
        }),
        Kind::Take => with_journal(hand, 2, |luck, hand| {
            Some(Task::Take(luck.pick(outcome_cards(hand))?.id))
        }),
        Kind::PutBack => with_journal(hand, 4, |luck, hand| {
            Some(Task::PutBack(luck.pick(hand.game.takes.all())?.request))
        }),
        Kind::ApproveClaims => with_journal(hand, 10, |_, hand| {
            hand.game
                .plain_claims()
                .first()
                .map(|_| Task::ApproveClaims)
        }),
        Kind::Appoint => with_journal(hand, 2, |luck, hand| {
            let spheres = luck.one_in(2).then(|| vec![hand.sphere(luck)]);
            Some(Task::Appoint(Narrator {
                person: someone(luck, hand)?,
                spheres,
            }))
        }),
        Kind::Dismiss => with_journal(hand, 1, |luck, hand| {
            Some(Task::Dismiss(luck.pick(hand.game.narrators.all())?.person))
        }),
        Kind::Add => with_journal(hand, 2, |luck, _| {
            Some(Task::Add {
                hidden: luck.one_in(2),
                name: luck.pick(chronicle::SPARE_NAMES)?.into(),
                player: None,
            })
        }),
        Kind::Assign => with_journal(hand, 1, |luck, hand| {
            Some(Task::Assign {
                character: hand.character(),
                player: someone(luck, hand)?,
            })
        }),
        Kind::RetireSecretly => with_journal(hand, 1, |_, hand| {
            Some(Task::RetireSecretly(hand.character()))
        }),
        Kind::EndAffairs => {
            with_journal(hand, 2, |_, hand| Some(Task::EndAffairs(hand.character())))
        }
        Kind::ImportRules => with_journal(hand, 1, |luck, hand| {
            Some(Task::ImportRules(vec![setting(luck, hand)?]))
        }),
        Kind::ImportList => with_journal(hand, 1, |luck, hand| {
            let row = ListRow {
                sphere: hand.sphere(luck),
                level: level(luck).get(),
                name: action_name(luck),
                description: None,
            };
            Some(Task::ImportList {
                rows: vec![row],
                replace: false,
            })
        }),
        Kind::AddPlaces => with_journal(hand, 1, |_, _| {
            Some(Task::AddPlaces {
                spheres: vec![Name::new("Occult")],
                cities: Vec::new(),
            })
        }),
        Kind::AddSphere => with_journal(hand, 1, |_, _| {
            Some(Task::AddSphere {
                name: "Harbour".into(),
            })
        }),
        Kind::City => with_journal(hand, 1, |luck, _| {
            Some(Task::City {
                name: "Away".into(),
                continent: Name::new(luck.pick(["Europe", "Asia"])?),
            })
        }),
        Kind::Remind => with_journal(hand, 1, |luck, _| {
            luck.pick([Laggards::Unstarted, Laggards::Unfinished])
                .map(Task::Remind)
        }),
        Kind::Skip => with_journal(hand, 1, |_, _| Some(Task::Skip)),
        Kind::Refresh => with_journal(hand, 1, |_, _| Some(Task::Refresh)),
        Kind::Close => with_journal(hand, 40, |_, hand| {
            hand.game.set_aside().map(|_| Task::Close)
        }),
        // Nothing else is drawn in a pause.
        Kind::Resume => Vec::new(),
    }
}

/// Mostly one of the last few entries.
fn recent(luck: &mut Luck, hand: &Hand) -> EntryId {
    let reach = if luck.one_in(3) { 40 } else { 8 };
    EntryId(hand.game.newest.0.saturating_sub(luck.number(0..=reach)))
}

fn someone(luck: &mut Luck, hand: &Hand) -> Option<PersonId> {
    luck.pick(
        hand.game
            .characters
            .all()
            .filter_map(|character| character.player),
    )
}

fn outcome_cards<'a>(hand: &Hand<'a>) -> impl Iterator<Item = &'a Request> {
    hand.game.queue().filter(|card| card.scene().is_some())
}

fn overrule_order(luck: &mut Luck, hand: &Hand) -> Option<Task> {
    let closed = hand
        .game
        .orders
        .all()
        .filter(|order| order.period < hand.game.period().number);
    let order = luck.pick(closed.filter(|order| {
        order.aim.contact().is_some() || matches!(order.aim, OrderAim::Act { .. })
    }))?;
    Some(Task::OrderResult {
        entry: hand.last_close?,
        character: Some(order.character),
        order: Some(order.number),
        succeeds: luck.one_in(2),
    })
}

fn paper_sheet(luck: &mut Luck, hand: &Hand) -> Option<Task> {
    let mut orders = Vec::new();
    for _ in 0..2 {
        let character = luck.pick(hand.game.characters.all())?.id;
        let theirs = Hand::of(hand.game, character, hand.dossier.public.now());
        let filing = super::plays::filing(luck, &theirs);
        let play = match luck.number(1..=6) {
            1 => Play::OffList {
                system: System::Influence,
                sphere: filing.place.sphere,
                details: luck.words(),
                route: Default::default(),
            },
            2 => Play::BuyInfluence {
                place: filing.place,
            },
            _ => Play::Order(filing),
        };
        orders.push((character, play));
    }
    Some(Task::FileOrders(orders))
}

fn level(luck: &mut Luck) -> Level {
    Level::new(luck.number(1..=3)).unwrap()
}

fn action_name(luck: &mut Luck) -> String {
    format!("Errand {}", luck.number(1..=4))
}

fn setting(luck: &mut Luck, hand: &Hand) -> Option<Setting> {
    let rule = luck.pick(HouseRule::of(hand.system()))?;
    Some(rulebook::setting(luck, rule))
}

fn own_deed(luck: &mut Luck, hand: &Hand) -> Option<EntryId> {
    let deeds = hand.game.deeds.all();
    Some(
        luck.pick(deeds.filter(|deed| deed.actor == hand.character()))?
            .entry,
    )
}

fn answer(luck: &mut Luck, hand: &Hand) -> Option<Task> {
    let queue = hand.game.queue();
    let about_them = queue.filter(|request| {
        request
            .character
            .is_none_or(|character| character == hand.character())
    });
    let request = luck.pick(about_them)?;
    let answer = match request.matter {
        Matter::Question(_) if luck.one_in(3) => Answer::Done,
        Matter::Question(_) => Answer::Say(luck.words()),
        _ if luck.one_in(10) => Answer::Say(luck.words()),
        Matter::Outcome { .. } if luck.one_in(2) => Answer::Routine,
        Matter::Outcome { .. } => Answer::Narrate(luck.words().as_str().into()),
        _ if luck.one_in(4) => Answer::Decline(luck.words()),
        Matter::OffList { sphere, .. } if luck.one_in(3) => {
            Answer::Offer(Offered::Listed(luck.pick(hand.game.list(sphere))?.id))
        }
        Matter::OffList { .. } => Answer::Offer(Offered::New {
            name: action_name(luck),
            level: level(luck),
        }),
        _ if luck.one_in(4) => Answer::BreakLimit,
        _ => Answer::Approve,
    };
    Some(Task::Answer {
        request: request.id,
        answer,
    })
}

fn place(luck: &mut Luck, hand: &Hand) -> Option<Task> {
    let what = luck.pick([Placed::Block, Placed::Defend, Placed::Watch, Placed::Follow])?;
    let place = hand.dossier.public.home(hand.sphere(luck));
    Some(Task::Place(Placing {
        character: hand.character(),
        what,
        place,
        action: hand.act(luck, place.sphere),
        target: hand.target(luck),
        strength: Some(luck.uses(1..=4)),
        exceptional: luck.one_in(3),
        days: None,
    }))
}
