//! xlsx, a cell at a time.

use std::borrow::Cow;

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::package::Package;
use crate::roster::Problem;
use crate::roster::budget::Size;
use crate::roster::table::{Grid, Span};

const MAX_SPANS: usize = 500;
/// Stands for a formula that a program has written and no spreadsheet has worked out. It is read as
/// any formula's error is, since a blank would pass for level 0.
pub const UNSAVED: &str = "#NO_SAVED_RESULT!";

pub fn read(package: &Package) -> Result<Vec<Grid>, Problem> {
    let mut book = Xlsx::new(package.file()).map_err(Problem::damaged)?;
    let tabs = book.sheets_metadata().to_vec();
    let mut size = Size::default();
    let mut tables = Vec::new();
    for tab in tabs
        .into_iter()
        .filter(|tab| tab.typ == SheetType::WorkSheet)
    {
        if tab.visible != SheetVisible::Visible {
            tables.push(Grid::hidden_tab(tab.name));
            continue;
        }
        let tab = tab.name;
        let mut table = Grid::default();
        let mut cells = book
            .worksheet_cells_reader(&tab)
            .map_err(Problem::damaged)?;
        let (mut nth, mut struck) = (0, Vec::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(Problem::damaged)? {
            let (row, column) = cell.get_position();
            nth += 1;
            let is_formula = || {
                package
                    .extras()
                    .is_some_and(|own| own.formulas.binary_search(&nth).is_ok())
            };
            let text = match cell.get_value() {
                DataRef::Empty if is_formula() => UNSAVED.into(),
                value => text(value),
            };
            table.set(row as usize + 1, column as usize, &text, &mut size)?;
            let font = cells
                .styles()
                .get(style)
                .and_then(|style| style.font.as_ref());
            if font.is_some_and(|font| font.strikethrough) && !text.trim().is_empty() {
                struck.push(row as usize + 1);
            }
        }
        drop(cells);
        let is_hidden = |row| {
            package
                .extras()
                .is_some_and(|own| own.hidden_rows.contains(&row))
        };
        table.hide(is_hidden, &struck);
        let merged = book.merge_cells_by_sheet_name(&tab);
        table.spans = spans(&table, &merged.map_err(Problem::damaged)?);
        table.tab = Some(tab);
        tables.push(table);
    }
    Ok(tables)
}

/// The merged cells that may be headings over several columns.
fn spans(table: &Grid, merged: &[Dimensions]) -> Vec<Span> {
    let last_row = table.top().last().map_or(0, |row| row.number);
    let spans = merged.iter().map(|cells| Span {
        row: cells.start.0 as usize + 1,
        columns: cells.start.1 as usize..=cells.end.1 as usize,
    });
    spans
        .filter(|span| span.row <= last_row && span.columns.start() < span.columns.end())
        .take(MAX_SPANS)
        .collect()
}

/// A date is written out, since its serial number could pass for a level.
fn text<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::String(text) => text.into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::DateTime(date) if date.is_datetime() => match date.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if date.as_f64() < 1.0 => {
                format!("{hour:02}:{minute:02}").into()
            }
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}").into(),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").into()
            }
        },
        other => Data::from(other.clone()).to_string().into(),
    }
}
