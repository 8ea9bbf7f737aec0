use itertools::Itertools;

use super::{Ask, Draft, Pick, Questioner, Tap};
use crate::rules::allies::plan::{Effort, Verb};
use crate::rules::desk::Task;
use crate::rules::facts::Refusal;
use crate::rules::model::{Act, Basic, CharacterId, Dice, Level, SphereId, Standing, System, Uses};
use crate::rules::tests::table::Table;
use crate::rules::views::{Dossier, Quote};

fn dossier(table: &Table, character: CharacterId) -> Dossier<'_> {
    Dossier::of(&table.game, table.caller(character), character, table.now).unwrap()
}

fn draft(table: &Table, sphere: SphereId, tap: Tap) -> Draft {
    let place = Pick::Place(table.game.home(sphere));
    Draft::default().with(place).with(Pick::Move(tap))
}

fn answers(table: &Table, character: CharacterId, draft: &Draft, ask: Ask) -> Vec<Pick> {
    let questioner = Questioner::new(&dossier(table, character), draft);
    questioner.answers(ask).collect_vec()
}

#[test]
fn a_gift_opens_its_own_action_and_no_other_of_that_level() {
    let mut table = Table::allies();
    let media = table.sphere("Media");
    let donor = table.player("Donor");
    let kyle = table.player("Kyle");
    table.hold(donor, media, 3);
    let [_, given_for, _] = ["Ape", "Bribe", "Con"].map(|name| table.add_action(media, 1, name));
    let action = Act::Basic(Basic::List(given_for));
    table
        .act(
            donor,
            media,
            Verb::Combine { to: kyle, action },
            Effort::default(),
        )
        .unwrap();

    let using = draft(&table, media, Tap::Use);
    assert_eq!(
        answers(&table, kyle, &using, Ask::Action),
        [Pick::Action(action)]
    );
}

#[test]
fn the_actions_offered_are_exactly_those_that_the_rules_accept() {
    for level in 1..=5 {
        let mut table = Table::allies();
        let media = table.sphere("Media");
        let kyle = table.player("Kyle");
        table.hold(kyle, media, level);
        for twin in 1..=5 {
            table.add_action(media, twin, &format!("Twin {twin}"));
        }
        let blocking = draft(&table, media, Tap::Block);
        let is_accepted = |pick: &Pick| {
            let finished = blocking.with(*pick).with(Pick::Uses(Uses::new(1).unwrap()));
            let play = finished.confirmed(System::Allies).unwrap();
            dossier(&table, kyle).accepts(&play).is_ok()
        };
        let all = table.game.acts(media).into_iter().map(Pick::Action);
        let accepted = all.filter(is_accepted).collect_vec();
        assert!(!accepted.is_empty());
        assert_eq!(answers(&table, kyle, &blocking, Ask::Action), accepted);
    }
}

#[test]
fn a_quote_changes_with_the_price_and_the_pool_and_not_with_a_name() {
    let mut table = Table::allies();
    let media = table.sphere("Media");
    let kyle = table.player("Kyle");
    table.hold(kyle, media, 4);
    let action = table.add_action(media, 1, "Bribe");
    let using = draft(&table, media, Tap::Use).with(Pick::Action(Act::Basic(Basic::List(action))));
    let play = using.trial(System::Allies).unwrap();
    let quote = |table: &Table| dossier(table, kyle).quote(&play);
    let shown = quote(&table);

    table.arrange(Task::Rename {
        sphere: media,
        action: None,
        name: "Press".into(),
    });
    assert_eq!(quote(&table), shown);
    table.arrange(Task::Modifier {
        character: kyle,
        dice: Dice::new(-2).unwrap(),
        sphere: None,
    });
    assert_ne!(quote(&table), shown);
    table.arrange(Task::AddAction {
        sphere: media,
        level: Level::new(5).unwrap(),
        name: "Bribe".into(),
        description: None,
    });
    assert!(matches!(quote(&table), Ok(Quote::Move { level: 5, .. })));
    table.arrange(Task::RemoveAction {
        sphere: media,
        action,
    });
    assert_eq!(quote(&table), Err(Refusal::Gone));
}

#[test]
fn a_draft_that_lacks_a_part_confirms_nothing() {
    let table = Table::allies();
    let attack = draft(&table, table.sphere("Media"), Tap::Attack);
    assert_eq!(attack.confirmed(System::Allies), Err(Refusal::Gone));
    assert_eq!(
        Draft::default().confirmed(System::Influence),
        Err(Refusal::Gone)
    );
}

#[test]
fn a_dossier_opens_only_to_its_player_and_names_no_hidden_npc() {
    let mut table = Table::allies();
    let kyle = table.player("Kyle");
    let shade = table.npc("Shade");
    table.stand(shade, Standing::Hidden);
    let anothers = Dossier::of(&table.game, table.caller(kyle), shade, table.now);
    assert_eq!(anothers.err(), Some(Refusal::NoLongerYours));
    assert_eq!(dossier(&table, kyle).public.target_name(shade), None);
    assert!(dossier(&table, shade).public.target_name(shade).is_some());
}
