//! Random work of storytellers, mostly about the hand's character.

use super::{Hand, Luck, Recipe, chronicle, draw, rulebook};
use crate::rules::desk::{Answer, Edit, Offered, Placed, Placing, Task};
use crate::rules::model::{
    Arrival, Days, Dice, EntryId, FileSheet, Level, Matter, Name, Origin, Outcome, Standing,
    System, Trait,
};
use crate::rules::rulebook::{Deadline, HouseRule, Setting};

/// Something that a storyteller might do. Ending a period is left to the caller.
pub fn task(luck: &mut Luck, hand: &Hand) -> Task {
    if hand.game.is_paused() {
        return Task::Resume;
    }
    let own = match hand.system() {
        System::Allies => ALLIES,
        System::Influence => INFLUENCE,
    };
    draw(&[own, EITHER], luck, hand)
}

const EITHER: &[Recipe<Task>] = &[
    (40, answer),
    (14, |luck, hand| {
        Some(Task::Story(super::story::task(luck, hand)?))
    }),
    (3, super::story::hold_or_not),
    (10, place),
    (8, |_, hand| {
        Some(Task::Undo {
            entry: hand.game.newest,
        })
    }),
    (6, |luck, hand| {
        let (field, value) = chronicle::value(luck, hand.game);
        Some(Task::Set {
            character: hand.character(),
            edit: Edit::Number(field, value),
        })
    }),
    (3, |luck, hand| {
        let standings = [
            Standing::Played,
            Standing::Npc,
            Standing::Hidden,
            Standing::Retired,
        ];
        Some(Task::Stand {
            character: hand.character(),
            standing: luck.pick(standings)?,
        })
    }),
    // A player whose affairs name a character sees a new name even after that character is hidden.
    // The manual says so, and only known characters are renamed here.
    (1, |luck, hand| {
        let edit = Edit::Name(luck.pick(chronicle::SPARE_NAMES)?.into());
        let is_known = hand.game.character(hand.character()).is_known();
        is_known.then(|| Task::Set {
            character: hand.character(),
            edit,
        })
    }),
    (1, |luck, hand| {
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
    (2, |luck, hand| {
        Some(chronicle::import(
            hand.game,
            [chronicle::hidden_npc(luck, hand.game)],
        ))
    }),
    (2, |luck, hand| {
        Some(Task::AddAction {
            sphere: hand.sphere(luck),
            level: level(luck),
            name: action_name(luck),
            description: None,
        })
    }),
    (1, |luck, hand| {
        let sphere = hand.sphere(luck);
        let action = luck.pick(hand.game.list(sphere))?.id;
        Some(Task::Rename {
            sphere,
            action: Some(action),
            name: action_name(luck),
        })
    }),
    (1, |luck, hand| {
        let sphere = hand.sphere(luck);
        Some(Task::RemoveAction {
            sphere,
            action: luck.pick(hand.game.list(sphere))?.id,
        })
    }),
    (1, |luck, hand| Some(Task::HouseRule(setting(luck, hand)?))),
    (1, |luck, _| {
        Some(Task::Extend {
            days: Days::new(luck.number(1..=9)).ok()?,
        })
    }),
    (1, |_, _| Some(Task::Pause)),
    (1, |luck, hand| {
        let today = hand.dossier.public.now().date(&hand.game.zone());
        let day = today.saturating_add(jiff::Span::new().days(luck.number(0..=20)));
        Some(Task::Deadline(Deadline { day, at: None }))
    }),
    (1, |luck, hand| Some(Task::RemoveSphere(hand.sphere(luck)))),
];

const ALLIES: &[Recipe<Task>] = &[
    (1, |luck, _| {
        let name = luck.pick(["Media", "Street"])?.into();
        let skills = vec![Trait::skill(luck.pick(["Intimidation", "Socialize"])?)?];
        Some(Task::SetType { name, skills })
    }),
    (3, |luck, hand| {
        let placements = hand.game.placements.all();
        let own = placements.filter(|placement| placement.owner == hand.character());
        Some(Task::End {
            character: hand.character(),
            effect: luck.pick(own)?.deed.0,
        })
    }),
    (2, |luck, hand| {
        Some(Task::Lift {
            character: hand.character(),
            sphere: hand.sphere(luck),
        })
    }),
    (3, |luck, hand| {
        let dice = Dice::new(luck.particular([-3, -1, 2, 6])?).ok()?;
        let sphere = luck.one_in(2).then(|| hand.sphere(luck));
        Some(Task::Modifier {
            character: hand.character(),
            dice,
            sphere,
        })
    }),
    (10, |luck, hand| {
        Some(Task::EndWindow(luck.pick(hand.game.attacks.all())?.entry))
    }),
    (10, |luck, hand| {
        let outcomes = [Outcome::Failure, Outcome::Success, Outcome::Exceptional];
        Some(Task::Result {
            entry: own_deed(luck, hand)?,
            outcome: luck.pick(outcomes)?,
        })
    }),
    (4, |luck, hand| {
        let entry = luck.pick(hand.game.deeds.all())?.entry;
        Some(Task::Lead {
            character: hand.character(),
            entry,
        })
    }),
];

const INFLUENCE: &[Recipe<Task>] = &[
    (3, |luck, hand| {
        let effect = luck.pick(hand.dossier.orders())?.number;
        Some(Task::End {
            character: hand.character(),
            effect,
        })
    }),
    (4, |luck, hand| {
        Some(Task::Aid {
            character: hand.character(),
            place: hand.place(luck),
            actions: luck.actions(2..=6),
        })
    }),
    (25, |luck, hand| {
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
    }),
    (6, |luck, hand| {
        let order = luck.pick(hand.dossier.orders())?.number;
        let succeeds = luck.pick([None, None, Some(true), Some(false)])?;
        Some(Task::Resolve {
            character: hand.character(),
            order,
            succeeds,
        })
    }),
];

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
