//! G7, A3 and I5: what waits, what is kept, and what a player hears while they are away.

use super::table::{Table, storyteller};
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::facts::{Doubt, Notice, Refusal};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Actions, CharacterId, DAY, Field, Measure, RequestId, Sheet, SphereId};
use crate::rules::play::{Condition, Play, SealedOrder};

fn conceal(table: &Table, sphere: SphereId, actions: u32) -> Play {
    Play::Order(Filing {
        place: table.game.home(sphere),
        venue: None,
        verb: OrderVerb::Conceal,
        actions: Actions::new(actions).unwrap(),
        stealth: Actions::NONE,
        aid: Actions::NONE,
    })
}

/// Each order's strength, and whether it is kept.
fn orders(table: &Table, character: CharacterId) -> Vec<(u32, bool)> {
    table
        .game
        .orders_of(character)
        .map(|order| (order.effect, order.standing))
        .collect()
}

#[test]
fn g7_only_whoever_asked_can_withdraw_and_others_learn_nothing_by_trying() {
    let mut table = Table::allies();
    let ada = table.npc("Ada");
    let claimant = table.newcomer();
    let stranger = table.newcomer();
    table.personal(claimant, Personal::Claim(ada)).unwrap();
    let claim = table.request();

    for request in [claim, RequestId(9_999)] {
        assert_eq!(
            table.personal(stranger, Personal::Withdraw(request)),
            Err(Refusal::RequestGone)
        );
    }
    assert_eq!(table.personal(claimant, Personal::Withdraw(claim)), Ok(()));
    assert_eq!(table.game.queue().count(), 0);
}

#[test]
fn g7_a_change_of_sheet_that_passes_over_growth_and_a_full_level_is_doubted() {
    let mut table = Table::allies();
    let media = table.sphere("Media");
    let ada = table.player("Ada");
    let bram = table.player("Bram");
    table.hold(bram, media, 5);
    let place = table.game.home(media);
    let field = Field::Held {
        sphere: media,
        city: place.city,
        measure: Measure::Level,
    };
    let sheet = Sheet {
        values: vec![(field, Some(5))],
        ..Sheet::default()
    };
    table
        .play(
            ada,
            Play::ChangeSheet {
                sheet,
                why: String::new(),
            },
        )
        .unwrap();

    let doubts = table.game.doubts(table.game.queue().next().unwrap());
    assert!(doubts.contains(&Doubt::SkipsGrowth {
        place,
        from: 0,
        to: 5
    }));
    assert!(doubts.contains(&Doubt::NoSeat {
        place,
        level: 5,
        seats: 1
    }));
}

#[test]
fn a3_a_player_hears_once_in_a_period_that_uses_lapse_and_return() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    table.hold(ada, table.sphere("Media"), 2);
    table.read(ada);
    let ends = table.game.period().ends.unwrap();

    table.wait_until(ends + -DAY);
    assert!(matches!(&table.read(ada)[..], [Notice::Uses(turn)] if turn.at == ends));
    table.wait_until(ends + DAY);
    assert_eq!(table.read(ada), []);
}

#[test]
fn i5_a_change_that_does_not_fit_leaves_the_old_order() {
    let mut table = Table::influence();
    let media = table.sphere("Media");
    let ada = table.player("Ada");
    table.hold(ada, media, 2);
    table.play(ada, conceal(&table, media, 3)).unwrap();
    let old = Condition::Replacing(SealedOrder {
        month: table.game.period().number,
        number: 1,
    });

    assert!(
        table
            .play(ada, conceal(&table, media, 5).only_while(old))
            .is_err()
    );
    assert_eq!(orders(&table, ada), [(3, false)]);
    table
        .play(ada, conceal(&table, media, 4).only_while(old))
        .unwrap();
    assert_eq!(orders(&table, ada), [(4, false)]);
}

#[test]
fn i5_a_kept_order_is_filed_again_while_it_fits() {
    let mut table = Table::influence();
    let media = table.sphere("Media");
    let ada = table.player("Ada");
    table.hold(ada, media, 2);
    table.play(ada, conceal(&table, media, 3)).unwrap();
    table
        .play(
            ada,
            Play::Keep {
                order: 1,
                standing: true,
            },
        )
        .unwrap();
    let close = Command::from(Task::Close);

    for _ in 0..2 {
        table.command(storyteller(), &close).unwrap();
        assert_eq!(orders(&table, ada), [(3, true)]);
    }
    table.hold(ada, media, 1);
    table.command(storyteller(), &close).unwrap();
    assert_eq!(orders(&table, ada), []);
}
