//! The headings of every kind of sheet but a roster, however they are worded.

use strum::{Display, IntoEnumIterator};

use super::cast::telling_words;
use super::kind::SheetKind;
use super::table::{Grid, GridRow};
use super::{FileReader, cell};
use crate::rules::model::{MAX_NAME, System};

/// What a storyteller says of a column to have it passed over.
pub const LEFT_OUT: &str = "Leave it out";

/// What a form's question adds to the words of a roster's.
const FILLER: &str = "a an any kind this it to for on from chart use using spend spending spent want will if optional";

/// A column of one of those sheets.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    Timestamp,
    Card,
    Character,
    Category,
    Order,
    Endeavor,
    Actions,
    Boost,
    Conceal,
    Details,
    Note,
    Aid,
    City,
    In,
    From,
    Target,
    Contact,
    Level,
    Action,
    Name,
    Description,
    Rumour,
    Outcome,
    #[strum(to_string = "What the city sees")]
    CitySees,
    Rule,
    Value,
}

impl Heading {
    /// In the chronicle's own word.
    pub fn label(self, system: System) -> String {
        match (self, system) {
            (Self::Category, System::Allies) => "Type".into(),
            _ => self.to_string(),
        }
    }

    /// What else people call it.
    pub(super) fn aliases(self) -> &'static str {
        match self {
            Self::Timestamp => "time,date,submitted,completion time",
            Self::Character => "character name,name character,pc,pc name,char",
            Self::Category => "sphere,influence,influence category,allies,area",
            Self::Order => "orders,order type,type order,doing",
            Self::Endeavor => "endeavour",
            Self::Actions => "number actions,action points",
            Self::Details => "describe,detail,plan,describe plan",
            Self::Note => "notes,note storytellers,notes storytellers",
            Self::Target => "to,rival,against",
            Self::Level => "lvl,dots,rating,min level,minimum level",
            Self::Action => "actions,action name,endeavor,endeavour,endeavors,endeavours",
            Self::Description => "effect,effects",
            Self::Rumour => "rumor,rumours,rumors,rumour text,rumor text,gossip",
            Self::Outcome => "outcomes",
            Self::CitySees => "city sees,gazette,gazette line",
            Self::Rule => "rules,house rule,house rules",
            Self::Value => "values,setting",
            _ => "",
        }
    }
}

/// A heading or a keyword as it is compared: whole, and without the words of a question.
pub struct Wording([String; 2]);

impl Wording {
    pub fn of(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(3 * MAX_NAME)];
        let mut telling = telling_words(text);
        telling.retain(|word| !cell::is_among(word, FILLER));
        Self([cell::words(text).join(" "), telling.join(" ")])
    }

    /// Whether it is one of these phrases, which have commas between them.
    pub fn is(&self, phrases: &str) -> bool {
        let mut phrases = phrases.split(',').filter(|phrase| !phrase.is_empty());
        phrases.any(|phrase| self.0.iter().any(|own| own.eq_ignore_ascii_case(phrase)))
    }

    pub fn names(&self, heading: Heading) -> bool {
        self.is(&heading.to_string()) || self.is(heading.aliases())
    }
}

/// Whether any kind of sheet has this heading.
pub fn is_known(text: &str) -> bool {
    let wording = Wording::of(text);
    let mut columns = SheetKind::iter().flat_map(SheetKind::columns);
    columns.any(|(heading, _)| wording.names(*heading))
}

/// How many of a row's cells could only be headings.
pub fn count(row: &GridRow, reader: &FileReader) -> usize {
    let is_heading = |text: &str| is_known(text) || reader.is_of_the_character(text);
    let cells = row.filled().take_while(|_| !reader.deadline.has_passed());
    cells.filter(|(_, text)| is_heading(text)).count()
}

/// The row near the top with the most known headings, or else the most cells. The first wins a tie.
pub fn row<'a>(table: &'a Grid, reader: &FileReader) -> Option<&'a GridRow> {
    let score = |row: &&GridRow| match row.filled().count() {
        // One cell alone is more likely a title.
        1 => (0, 1),
        cells => (count(row, reader), cells),
    };
    table.top().iter().rev().max_by_key(score)
}
