//! The rows of a sheet of Influence orders, as players hand them in on paper.

use strum::{Display, EnumIter};

use super::cell;
use super::findings::Findings;
use super::listing::{Heading, ListedRow, Listing, heading};
use super::problem::{Problem, excerpt};
use super::table::Grid;

const SHEET: &str = "A sheet of orders";
const MOST_ORDERS: usize = 1_000;

#[derive(Clone, Copy, Display, EnumIter, PartialEq)]
enum OrderColumn {
    Character,
    Category,
    Order,
    Endeavor,
    Actions,
    Boost,
    Conceal,
    Details,
    Aid,
    City,
    In,
    Target,
    Contact,
}

impl Heading for OrderColumn {
    fn also_called(self) -> &'static [&'static str] {
        match self {
            Self::Character => &["name", "character name"],
            Self::Category => &["influence", "sphere"],
            Self::Endeavor => &["endeavour"],
            Self::Details => &["description"],
            Self::Target => &["to"],
            _ => &[],
        }
    }
}

/// What is ordered. Each is the name of an `/influence` command.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq)]
pub enum OrderWord {
    Act,
    Block,
    Guard,
    Watch,
    Grow,
    Conceal,
    Trace,
    Attack,
    Combine,
    Assist,
}

impl Heading for OrderWord {
    fn also_called(self) -> &'static [&'static str] {
        match self {
            Self::Act => &["endeavor", "endeavour", "action", "use"],
            Self::Guard => &["defend"],
            Self::Grow => &["growth"],
            _ => &[],
        }
    }
}

/// One row, with its names as they were typed. What its order has no use for may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct PaperOrder {
    row: Problem,
    pub character: String,
    pub word: OrderWord,
    pub category: String,
    pub endeavor: String,
    pub details: String,
    pub target: String,
    pub city: Option<String>,
    pub venue: Option<String>,
    pub contact: u32,
    pub actions: u32,
    pub boost: u32,
    pub conceal: u32,
    pub aid: u32,
}

impl PaperOrder {
    /// A problem of this row.
    pub fn problem(&self, message: String) -> Problem {
        self.row.clone().saying(message)
    }
}

/// Whether a table has a column of orders beside whose they are.
pub fn recognises(table: &Grid) -> bool {
    Listing::find(table).is_some_and(|listing| {
        listing.has(OrderColumn::Order)
            && (listing.has(OrderColumn::Actions) || listing.has(OrderColumn::Endeavor))
    })
}

/// Reads every row. A character may be written once, for the rows under them.
pub fn read(tables: &[&Grid], findings: &mut Findings) -> Vec<PaperOrder> {
    let mut orders = Vec::new();
    for listing in tables.iter().filter_map(|table| Listing::find(table)) {
        listing.check(findings);
        if findings
            .check(listing.require(OrderColumn::Character, SHEET))
            .is_none()
        {
            continue;
        }
        let mut character = None;
        for record in listing.records() {
            character = record.get(OrderColumn::Character).or(character);
            let is_only_a_name =
                record.row.only_cell().is_some() && record.get(OrderColumn::Character).is_some();
            if !is_only_a_name {
                orders.extend(findings.check(order(&record, character)));
            }
        }
    }
    if orders.len() > MOST_ORDERS {
        findings.error(Problem::file(format!(
            "{SHEET} can hold {MOST_ORDERS} of them."
        )));
    }
    if orders.is_empty() && !findings.has_errors() {
        findings.error(Problem::file(
            "This was taken for a sheet of orders, but it has none.",
        ));
    }
    orders
}

fn order(record: &ListedRow<OrderColumn>, character: Option<&str>) -> Result<PaperOrder, Problem> {
    use OrderWord::{Act, Assist, Attack, Block, Combine, Trace, Watch};

    let character = character.ok_or_else(|| record.problem("The character is missing."))?;
    let word = record.read(OrderColumn::Order, |text| match text {
        "" if record.get(OrderColumn::Endeavor).is_some() => {
            Err("Is it Act, Block or Watch?".to_owned())
        }
        "" => Err("The order is missing.".to_owned()),
        text => heading::<OrderWord>(text).ok_or_else(|| {
            format!(
                "\"{}\" is not an order, such as Act, Block or Grow.",
                excerpt(text)
            )
        }),
    })?;
    let text = |column, is_needed: bool| {
        record.read(column, |text| match text {
            "" if is_needed => Err(format!("{word} needs this cell.")),
            text => Ok(text.to_owned()),
        })
    };
    let number = |column, is_needed: bool, most: u32| {
        if text(column, is_needed)?.is_empty() {
            return Ok(0);
        }
        record.read(column, |text| {
            cell::number(text, u32::from(is_needed)..=most)
        })
    };
    let is_on_a_contact = matches!(word, Trace | Attack);
    Ok(PaperOrder {
        row: record.problem(""),
        character: excerpt(character),
        word,
        category: text(OrderColumn::Category, !is_on_a_contact)?,
        endeavor: text(OrderColumn::Endeavor, matches!(word, Act | Block | Watch))?,
        details: text(OrderColumn::Details, false)?,
        target: text(OrderColumn::Target, matches!(word, Combine | Assist))?,
        city: record.get(OrderColumn::City).map(String::from),
        venue: record.get(OrderColumn::In).map(String::from),
        contact: number(OrderColumn::Contact, is_on_a_contact, 999_999)?,
        // An endeavor's price follows from its level.
        actions: match word {
            Act => 0,
            _ => number(OrderColumn::Actions, true, 99)?,
        },
        boost: number(OrderColumn::Boost, false, 99)?,
        conceal: number(OrderColumn::Conceal, false, 99)?,
        aid: number(OrderColumn::Aid, false, 99)?,
    })
}
