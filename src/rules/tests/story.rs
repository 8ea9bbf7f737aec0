//! The story: conversations, held words, rumours and the gazette.

use super::table::{Table, storyteller};
use crate::rules::command::{Command, Personal};
use crate::rules::desk::{Answer, Task};
use crate::rules::facts::{Notice, Refusal, Refused, StoryRefusal};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::limits::{MESSAGES_AN_HOUR, QUESTIONS};
use crate::rules::model::{
    Actions, Caption, CharacterId, Concern, DAY, EntryId, HOUR, Level, Measure, Place, Standing,
};
use crate::rules::play::Play;
use crate::rules::rulebook::{Outcomes, Setting};
use crate::rules::story::{Held, Prose, Rumour, StoryTask, gazette};
use crate::rules::views::Dossier;

fn ask(table: &mut Table, asker: CharacterId, concern: Concern) -> Refused {
    let question = Personal::Ask {
        character: Some(asker),
        concern,
        text: "Why?".into(),
    };
    table.command(table.caller(asker), &Command::Personal(question))
}

fn story(table: &mut Table, task: StoryTask) {
    table.desk(Task::Story(task)).unwrap();
}

/// Files the first Health endeavor, for a character who is given the level for it.
fn order(table: &mut Table, actor: CharacterId) {
    let health = table.sphere("Health");
    table.hold(actor, health, 2);
    let none = Actions::new(0).unwrap();
    let filing = Filing {
        place: table.game.home(health),
        venue: None,
        verb: OrderVerb::Act {
            endeavor: table.action(health, 1),
            details: "Listen.".into(),
            boost: none,
        },
        actions: none,
        stealth: none,
        aid: none,
    };
    table.play(actor, Play::Order(filing)).unwrap();
}

fn answer_all(table: &mut Table) {
    let sphere = table.sphere("Health");
    let action = table.action(sphere, 1);
    let text = "A ward is sealed.".into();
    story(
        table,
        StoryTask::Answer {
            sphere,
            action,
            text,
        },
    );
}

#[test]
fn only_unanswered_messages_of_the_last_hour_count_against_a_player() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    for _ in 0..2 {
        for _ in 0..MESSAGES_AN_HOUR {
            ask(&mut table, ada, Concern::GENERAL).unwrap();
        }
        let refused = ask(&mut table, ada, Concern::GENERAL);
        assert_eq!(refused, Err(StoryRefusal::TooFast.into()));
        table.wait(HOUR);
        ask(&mut table, ada, Concern::GENERAL).unwrap();
        table.answer(Answer::Say("Because.".into())).unwrap();
    }
    assert_eq!(table.game.queue().count(), 1);
}

#[test]
fn a_character_has_only_so_many_questions_waiting() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let about = |entry: usize| Concern::about(Caption::Ruling, EntryId(entry as u32));
    for entry in 0..QUESTIONS {
        ask(&mut table, ada, about(entry)).unwrap();
        table.wait(HOUR);
    }
    let refused = ask(&mut table, ada, about(QUESTIONS));
    assert_eq!(refused, Err(StoryRefusal::TooManyQuestions.into()));
    ask(&mut table, ada, about(0)).unwrap();
}

#[test]
fn nobody_speaks_for_another_s_character() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let question = Personal::Ask {
        character: Some(ada),
        concern: Concern::GENERAL,
        text: "Why?".into(),
    };
    let stranger = table.newcomer();
    assert_eq!(
        table.personal(stranger, question),
        Err(Refusal::NoLongerYours)
    );
}

#[test]
fn a_conversation_leaves_memory_with_its_character_or_after_a_long_silence() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let added = table.entry();
    ask(&mut table, ada, Concern::GENERAL).unwrap();
    table.undo(added).unwrap();
    assert_eq!(table.game.requests.count(), 0);

    let bram = table.player("Bram");
    ask(&mut table, bram, Concern::GENERAL).unwrap();
    table.answer(Answer::Say("Because.".into())).unwrap();
    table.wait(70 * DAY);
    assert_eq!(table.game.requests.count(), 0);
}

#[test]
fn held_words_change_nothing_in_a_dossier_until_they_are_released() {
    let mut table = Table::influence();
    let ada = table.player("Ada");
    table.house_rule(Setting::Outcomes(Outcomes::Held));
    order(&mut table, ada);
    table.desk(Task::Close).unwrap();
    table.read(ada);
    let seen = |table: &Table| {
        let dossier = Dossier::of(&table.game, table.caller(ada), ada, table.now).unwrap();
        (dossier.contents(), dossier.held_words())
    };
    let before = seen(&table);

    table.answer(Answer::Narrate("Done.".into())).unwrap();
    assert_eq!(seen(&table), before);
    assert_eq!(table.read(ada), []);
    let desk = Dossier::of(&table.game, storyteller(), ada, table.now).unwrap();
    assert_eq!(desk.held_words().len(), 1);

    story(&mut table, StoryTask::Release(Held::All));
    assert!(matches!(table.read(ada)[..], [Notice::Narrated(_)]));
    assert_eq!(seen(&table).0.requests, []);
}

#[test]
fn one_answer_for_all_serves_exactly_one_close() {
    for is_given_first in [true, false] {
        let mut table = Table::influence();
        let ada = table.player("Ada");
        order(&mut table, ada);
        if is_given_first {
            answer_all(&mut table);
        }
        table.desk(Task::Close).unwrap();
        if !is_given_first {
            answer_all(&mut table);
        }
        assert_eq!(table.game.queue().count(), 0);
        assert!(matches!(table.read(ada).last(), Some(Notice::Narrated(_))));

        order(&mut table, ada);
        table.desk(Task::Close).unwrap();
        assert_eq!(table.game.queue().count(), 1);
    }
}

#[test]
fn a_rumour_is_heard_at_its_level_in_the_home_city_by_those_in_play() {
    let mut table = Table::influence();
    let sphere = table.sphere("Health");
    let abroad = Place {
        sphere,
        city: table.city("London", "Europe"),
    };
    let cast = ["Ada", "Bram", "Cass", "Dov"].map(|name| table.player(name));
    table.hold(cast[0], sphere, 3);
    table.hold(cast[1], sphere, 2);
    table.set_in(cast[2], abroad, Measure::Level, 5);
    table.hold(cast[3], sphere, 5);
    table.stand(cast[3], Standing::Retired);
    let rumour = Rumour {
        sphere,
        level: Level::new(3).unwrap(),
        text: "Hush.".into(),
    };
    story(&mut table, StoryTask::Rumours(vec![rumour]));
    assert_eq!(cast.map(|reader| table.read(reader).len()), [1, 0, 0, 0]);
}

#[test]
fn the_gazette_reads_the_same_whoever_acted_first() {
    let issue = |lines: [&str; 2]| {
        let mut table = Table::influence();
        for name in ["Ada", "Bram"] {
            let actor = table.player(name);
            order(&mut table, actor);
        }
        table.desk(Task::Close).unwrap();
        for line in lines {
            let prose = Prose {
                text: "Done.".into(),
                news: Some(line.into()),
            };
            table.answer(Answer::Narrate(prose)).unwrap();
        }
        gazette::article(&gazette::next_issue(&table.game)).text
    };
    assert_eq!(issue(["Flood.", "Arson."]), "Arson.\n\nFlood.");
    assert_eq!(issue(["Arson.", "Flood."]), "Arson.\n\nFlood.");
}
