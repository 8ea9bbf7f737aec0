//! Files for a spreadsheet to open.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, Workbook, XlsxError};
use strum::IntoEnumIterator;

use super::budget::{MAX_COLUMNS, MAX_ROWS};
use super::formula::{guard, name_cell};
use super::{Heading, Problem, SheetKind, SheetRow};
use crate::roster::{Column, Vocabulary};
use crate::rules::model::{
    Field, ListRow, Matter, Names, Outcome, Request, Sheet, Standing, System,
};

/// Without it Excel takes UTF-8 for the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A level that play has changed since it was imported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedInPlay {
    pub character: String,
    pub field: Field,
    pub before: u32,
    pub now: u32,
}

/// One row for each character, less the columns that are empty for everyone.
pub fn roster_csv(sheets: &[Sheet], vocabulary: &Vocabulary) -> Vec<u8> {
    let recorded: HashSet<Field> = sheets
        .iter()
        .flat_map(|sheet| &sheet.values)
        .filter(|(_, value)| value.is_some())
        .map(|(field, _)| *field)
        .collect();
    let mut columns = every_column(vocabulary.fields());
    columns.retain(|column| match column {
        Column::Name => true,
        Column::Player => sheets.iter().any(|sheet| sheet.player.is_some()),
        Column::Standing => sheets.iter().any(|sheet| sheet.standing.is_some()),
        Column::Notes => sheets.iter().any(|sheet| sheet.notes.is_some()),
        Column::Number(field) => recorded.contains(field),
    });

    let headings = columns.iter().map(|column| heading(*column, vocabulary));
    let mut rows = vec![headings.collect()];
    rows.extend(sheets.iter().map(|sheet| roster_row(sheet, &columns)));
    to_csv(rows)
}

fn roster_row(sheet: &Sheet, columns: &[Column]) -> Vec<String> {
    let values: HashMap<Field, Option<u32>> = sheet.values.iter().copied().collect();
    let cell = |column: &Column| match column {
        Column::Name => Some(name_cell(&sheet.name)),
        Column::Player => sheet.player.as_deref().map(name_cell),
        Column::Standing => sheet.standing.map(|standing| standing.to_string()),
        Column::Notes => sheet.notes.clone(),
        Column::Number(field) => values.get(field)?.map(|value| value.to_string()),
    };
    columns
        .iter()
        .map(|column| cell(column).unwrap_or_default())
        .collect()
}

/// The action list, one row for each action.
pub fn list_csv(actions: &[ListRow], vocabulary: &Vocabulary) -> Vec<u8> {
    let mut headings = ["Sphere", "Level", "Name"].map(String::from).to_vec();
    if actions.iter().any(|action| action.description.is_some()) {
        headings.push("Description".into());
    }
    let mut rows = vec![headings];
    for action in actions {
        let mut row = vec![
            name_cell(vocabulary.sphere_name(action.sphere)),
            action.level.to_string(),
            name_cell(&action.name),
        ];
        row.extend(action.description.clone());
        rows.push(row);
    }
    to_csv(rows)
}

/// One row for each changed level.
pub fn changes_csv(changes: &[ChangedInPlay], vocabulary: &Vocabulary) -> Vec<u8> {
    let headings = ["Character", "Field", "Before", "Now"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    for change in changes {
        rows.push(vec![
            name_cell(&change.character),
            vocabulary.heading(change.field),
            change.before.to_string(),
            change.now.to_string(),
        ]);
    }
    to_csv(rows)
}

/// CSV in which no cell runs as a formula.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        writer
            .write_record(row.into_iter().map(guard))
            .expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// An empty roster as xlsx, whose cells accept only what an import does.
pub fn template(vocabulary: &Vocabulary) -> Vec<u8> {
    workbook(vocabulary).expect("the template is within the limits of xlsx")
}

fn workbook(vocabulary: &Vocabulary) -> Result<Vec<u8>, XlsxError> {
    // Levels come before the measures that few characters have.
    let mut fields = vocabulary.fields();
    fields.sort_by_key(|field| match field {
        Field::Trait(_) => None,
        Field::Held { city, measure, .. } => Some((*city != vocabulary.home(), *measure)),
    });

    let mut book = Workbook::new();
    let tab = book
        .add_worksheet()
        .set_name("Roster")?
        .set_freeze_panes(1, 1)?
        .set_row_height(0, 48)?;
    let bold = Format::new().set_bold().set_text_wrap();
    let text = Format::new().set_num_format("@");
    for (at, column) in (0..).zip(every_column(fields)).take(MAX_COLUMNS) {
        tab.write_string_with_format(0, at, heading(column, vocabulary), &bold)?;
        let allowed = match column {
            Column::Name | Column::Player | Column::Notes => {
                tab.set_column_width(at, 28)?.set_column_format(at, &text)?;
                continue;
            }
            Column::Standing => {
                let standings: Vec<String> = Standing::iter()
                    .map(|standing| standing.to_string())
                    .collect();
                DataValidation::new().allow_list_strings(&standings)?
            }
            Column::Number(field) => {
                let (least, most) = vocabulary.range(field).into_inner();
                DataValidation::new()
                    .allow_whole_number(DataValidationRule::Between(least as i32, most as i32))
            }
        };
        tab.set_column_width(at, 16)?.add_data_validation(
            1,
            at,
            MAX_ROWS as u32 - 1,
            at,
            &allowed,
        )?;
    }
    book.save_to_buffer()
}

fn every_column(fields: Vec<Field>) -> Vec<Column> {
    [Column::Name, Column::Player, Column::Standing]
        .into_iter()
        .chain(fields.into_iter().map(Column::Number))
        .chain([Column::Notes])
        .collect()
}

fn heading(column: Column, vocabulary: &Vocabulary) -> String {
    match column {
        Column::Name => "Name".into(),
        Column::Player => "Player".into(),
        Column::Standing => "Standing".into(),
        Column::Notes => "Notes".into(),
        Column::Number(field) => vocabulary.heading(field),
    }
}

/// The cards that wait for an outcome, each with empty cells for it and for its gazette line.
pub fn queue_csv(cards: &[Request], names: Names) -> Vec<u8> {
    let headings =
        "Card,Character,Sphere,Action,Result,Details,Note,Outcome,What the city sees,Noticed by";
    let mut rows = vec![headings.split(',').map(String::from).collect()];
    for card in cards {
        if let Matter::Outcome {
            place,
            action,
            details,
            roll,
            noticed,
            ..
        } = &card.matter
            && let Some(actor) = card.character
        {
            let result = match roll {
                Some(roll) if roll.outcome() == Outcome::Exceptional => "Exceptional success",
                _ => "Success",
            };
            let mut witnesses = noticed
                .iter()
                .flatten()
                .map(|id| String::from(names.character(*id)));
            rows.push(vec![
                card.id.0.to_string(),
                name_cell(names.character(actor).as_str()),
                name_cell(names.place(*place).as_str()),
                name_cell(names.action(*action).as_str()),
                result.to_owned(),
                details.clone(),
                card.note.clone().unwrap_or_default(),
                String::new(),
                String::new(),
                witnesses.join(", "),
            ]);
        }
    }
    to_csv(rows)
}

/// The rows that were refused, each with its reason, as a sheet that can be mended and sent.
pub fn refused_csv(refused: &[(SheetRow, Problem)], kind: SheetKind, system: System) -> Vec<u8> {
    let columns = || kind.columns().iter().map(|(heading, _)| *heading);
    let is_filled = |heading: &Heading| {
        refused
            .iter()
            .any(|(record, _)| record.get(*heading).is_some())
    };
    let is_optional = |heading: &Heading| {
        matches!(
            heading,
            Heading::Action | Heading::Name | Heading::Timestamp
        )
    };
    let columns = columns()
        .filter(|heading| !is_optional(heading) || is_filled(heading))
        .collect_vec();
    let labels = columns.iter().map(|heading| heading.label(system));
    let mut rows = vec![labels.chain(["Problem".into()]).collect()];
    for (record, problem) in refused {
        let cells = columns
            .iter()
            .map(|heading| record.text(*heading).to_owned());
        rows.push(cells.chain([problem.to_string()]).collect());
    }
    to_csv(rows)
}
