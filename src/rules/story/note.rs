//! A player's note on a move. Unlike its details, nothing that another player can be told holds it.

use crate::rules::facts::{Event, Refused};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Kind, Order, Request, Row};

/// Puts the note on the order or the card that the move made, and in its entry.
/// The `earlier` changes are those of other rows of a sheet.
pub fn attach_note(ledger: &mut Ledger, typed: &str, earlier: usize) -> Refused {
    let text = limits::details(typed)?;
    if text.is_empty() {
        return Ok(());
    }
    let made: Vec<Row> = ledger
        .changes()
        .skip(earlier)
        .filter(|change| change.before.is_none())
        .map(|change| change.row().clone())
        .collect();
    for row in made {
        let note = Some(text.clone());
        match row {
            Row::Order(order) => ledger.put(Order { note, ..order }),
            Row::Request(request) => ledger.put(Request { note, ..request }),
            _ => {}
        }
    }
    // A request's entry reads as its card, which has the note already.
    if ledger.kind() != Kind::Request {
        ledger.note(Event::Noted(text));
    }
    Ok(())
}
