//! The limits on what one file may bring.

use super::table::Table;
use crate::rules::desk::Task;
use crate::rules::facts::{Counted, Refusal, Refused};
use crate::rules::limits;
use crate::rules::model::{
    ActionId, Arrival, Character, CharacterId, Field, FileSheet, Holding, Level, ListAction,
    ListRow, Measure, Name, Origin, Sheet, Standing,
};
use crate::rules::story::{Rumour, StoryTask};

/// Beyond any id that the table gives out.
const FAR: u32 = 1_000_000;

fn too_many(of: Counted, most: usize) -> Refused {
    Err(Refusal::TooMany { of, most })
}

/// A row that gives one level in each of the first so many categories.
fn arrival(table: &Table, name: &str, categories: usize, level: u32) -> Arrival {
    let spheres = table.game.spheres.all().take(categories);
    let fields = spheres.map(|sphere| Field::Held {
        sphere: sphere.id,
        city: table.game.settings().home,
        measure: Measure::Level,
    });
    let sheet = Sheet {
        name: name.into(),
        player: None,
        standing: None,
        notes: None,
        values: fields.map(|field| (field, Some(level))).collect(),
    };
    Arrival {
        character: None,
        said: FileSheet::blank(Name::new(name)).and(&sheet),
        sheet,
    }
}

fn import(table: &mut Table, arrivals: Vec<Arrival>) -> Refused {
    let origin = Origin::Spreadsheet;
    table.desk(Task::ImportCast { origin, arrivals })
}

fn crowd(table: &Table, size: usize, categories: usize, level: u32) -> Vec<Arrival> {
    let one = |who| arrival(table, &format!("Holder {who}"), categories, level);
    (0..size).map(one).collect()
}

#[test]
fn an_import_counts_the_numbers_that_it_would_change_and_no_others() {
    let mut table = Table::influence();
    let full = crowd(&table, 4_001, 10, 1);
    let refused = too_many(Counted::ImportedNumbers, limits::IMPORTED_NUMBERS);
    assert_eq!(import(&mut table, full), refused);
    let blank = crowd(&table, 4_001, 10, 0);
    let refused = too_many(Counted::Characters, limits::CHARACTERS);
    assert_eq!(import(&mut table, blank), refused);
    assert_eq!(table.game.characters.count(), 0);
}

#[test]
fn a_chronicle_past_the_limits_may_change_but_not_grow() {
    let mut table = Table::influence();
    let ada = table.player("Ada");
    let sphere = table.game.spheres.all().next().unwrap().id;
    let city = table.game.settings().home;
    table.hold(ada, sphere, 1);
    for number in FAR..FAR + 5_000 {
        let name = Name::new(&format!("Old {number}"));
        let character = Character {
            id: CharacterId(number),
            name: name.clone(),
            player: None,
            standing: Standing::Npc,
            hint: None,
            lingers: false,
            hidden_since: None,
        };
        table.game.insert(character.into());
        let action = ListAction {
            id: ActionId(number),
            sphere,
            level: 1,
            name,
            listed: true,
            description: None,
        };
        table.game.insert(action.into());
    }

    let adas = |table: &Table, categories, level| {
        let character = Some(ada);
        vec![Arrival {
            character,
            ..arrival(table, "Ada", categories, level)
        }]
    };
    let newcomer = crowd(&table, 1, 0, 0);
    let refused = too_many(Counted::Characters, limits::CHARACTERS);
    assert_eq!(import(&mut table, newcomer), refused);

    let list = |name: &str| Task::ImportList {
        rows: vec![ListRow {
            sphere,
            level: 2,
            name: name.into(),
            description: None,
        }],
        replace: false,
    };
    assert_eq!(table.desk(list("Old 1000000")), Ok(()));
    let refused = too_many(Counted::ListActions, limits::LIST_ENTRIES);
    assert_eq!(table.desk(list("New")), refused);

    let raised = adas(&table, 1, 2);
    assert_eq!(import(&mut table, raised), Ok(()));
    assert_eq!(table.level(ada, sphere), 2);

    for number in (FAR..).take(limits::SHEET_NUMBERS) {
        let holding = Holding {
            character: CharacterId(number),
            sphere,
            city,
            measure: Measure::Growth,
            value: 1,
        };
        table.game.insert(holding.into());
    }
    let wider = adas(&table, 2, 2);
    let refused = too_many(Counted::SheetNumbers, limits::SHEET_NUMBERS);
    assert_eq!(import(&mut table, wider), refused);
}

#[test]
fn a_rumour_counts_once_for_each_who_hears_it() {
    let mut table = Table::influence();
    let hearers = crowd(&table, 400, 1, 1);
    import(&mut table, hearers).unwrap();
    let sphere = table.game.spheres.all().next().unwrap().id;
    let rumour = |text: String| {
        let level = Level::new(1).unwrap();
        Task::Story(StoryTask::Rumours(vec![Rumour {
            sphere,
            level,
            text,
        }]))
    };
    let refused = too_many(Counted::RumourMib, limits::RUMOUR_MIB);
    assert_eq!(table.desk(rumour("🦇".repeat(3_000))), refused);
    assert_eq!(table.desk(rumour("a".repeat(3_000))), Ok(()));
}
