//! Refusals that no command or button leads to, and that guard against one that is forged.

use super::table::Table;
use crate::rules::command::Personal;
use crate::rules::desk::Answer;
use crate::rules::facts::Refusal;
use crate::rules::model::System;
use crate::rules::play::Play;

#[test]
fn a_request_takes_only_the_answers_that_its_card_offers() {
    let mut table = Table::allies();
    let kyle = table.player("Kyle");
    let off_list = Play::OffList {
        route: Default::default(),
        system: System::Allies,
        sphere: table.sphere("Media"),
        details: "Get me on the radio".into(),
    };
    table.play(kyle, off_list).unwrap();
    assert_eq!(table.answer(Answer::Approve), Err(Refusal::WrongAnswer));
    table.answer(Answer::Decline("Not tonight".into())).unwrap();

    let newcomer = table.newcomer();
    let watts = table.npc("Watts");
    table.personal(newcomer, Personal::Claim(watts)).unwrap();
    assert_eq!(table.answer(Answer::Routine), Err(Refusal::WrongAnswer));
    table.answer(Answer::Approve).unwrap();
}
