//! The kinds of sheet, and which of them a table's headings fit.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::heading::{Heading, LEFT_OUT, Wording};
use super::listing::Listing;
use super::table::Grid;
use super::{FileReader, Vocabulary, cast, cell};
use crate::rules::model::{System, fold};

/// Words in a heading, a title or a tab's name that no roster or action list is taken with.
const OF_RUMOURS: &str = "rumour rumours rumor rumors gossip whisper whispers";
const OF_OTHERS: &str = "order orders doing outcome outcomes";
/// Beside a category, a level with one of these is more likely an action's than a character's.
const OF_ACTIONS: &str = "action actions endeavor endeavors endeavour endeavours";
const TITLES_OF_LISTS: &str = "actions,action list,endeavors,endeavours";

/// What a table can be.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
pub enum SheetKind {
    #[strum(to_string = "a roster")]
    Roster,
    #[strum(to_string = "an action list")]
    ActionList,
    #[strum(to_string = "a sheet of orders")]
    Orders,
    #[strum(to_string = "a sheet of rumours")]
    Rumours,
    #[strum(to_string = "a sheet of outcomes")]
    Outcomes,
    #[strum(to_string = "house rules")]
    HouseRules,
}

impl SheetKind {
    /// Those that a chronicle has a use for.
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |kind| *kind != Self::Orders || system == System::Influence)
    }

    /// Each column, with the words that stand for it where no other heading does.
    pub(super) fn columns(self) -> &'static [(Heading, &'static str)] {
        use Heading::*;
        match self {
            Self::Roster => &[],
            Self::ActionList => &[
                (Category, "type"),
                (Level, "cost"),
                (Action, ""),
                (Name, "title"),
                (Description, "text,details"),
            ],
            Self::Orders => &[
                (Character, "name"),
                (Order, ""),
                (Category, ""),
                (Endeavor, ""),
                (Actions, ""),
                (Details, "description"),
                (Boost, ""),
                (Conceal, "stealth"),
                (Target, ""),
                (Contact, ""),
                (Aid, ""),
                (From, ""),
                (City, ""),
                (In, ""),
                (Note, ""),
                (Timestamp, ""),
            ],
            Self::Rumours => &[
                (Category, "type"),
                (Level, ""),
                (Rumour, "description,text,details"),
                (Timestamp, ""),
            ],
            Self::Outcomes => &[(Card, ""), (Character, ""), (Outcome, ""), (CitySees, "")],
            Self::HouseRules => &[(Rule, ""), (Value, "")],
        }
    }

    /// The columns that it cannot do without, beside one of `substance`.
    pub(super) fn needs(self) -> &'static [Heading] {
        match self {
            Self::Roster => &[],
            Self::ActionList | Self::Rumours => &[Heading::Level],
            Self::Orders => &[Heading::Character, Heading::Order],
            // A number alone could send one player's outcome to another.
            Self::Outcomes => &[Heading::Card, Heading::Character, Heading::Outcome],
            Self::HouseRules => &[Heading::Rule],
        }
    }

    /// A row that fills none of these says nothing.
    pub(super) fn substance(self) -> &'static [Heading] {
        use Heading::*;
        match self {
            Self::Roster => &[],
            Self::ActionList => &[Action, Name, Description],
            Self::Orders => &[Order, Category, Endeavor, Actions, Details, Target, Contact],
            Self::Rumours => &[Rumour],
            Self::Outcomes => &[Outcome, CitySees],
            Self::HouseRules => &[Value],
        }
    }

    /// What may be written once for the rows under it.
    pub(super) fn carries(self) -> &'static [Heading] {
        match self {
            Self::ActionList => &[Heading::Category, Heading::Level],
            Self::Orders => &[Heading::Character],
            Self::Rumours => &[Heading::Category],
            Self::Roster | Self::Outcomes | Self::HouseRules => &[],
        }
    }

    /// What a storyteller can say that a column is, the likeliest first.
    pub fn meanings(self, vocabulary: &Vocabulary) -> Vec<String> {
        let mut meanings = vec![LEFT_OUT.to_owned()];
        let headings = self.columns().iter().map(|(heading, _)| heading);
        meanings.extend(headings.map(|heading| heading.label(vocabulary.system)));
        if self == Self::Roster {
            meanings.extend(cast::meanings(vocabulary));
        }
        meanings
    }
}

/// Every kind that a table's headings fit. A mistake for a list shows a secret in `/rules`, and
/// one for a roster changes levels, so any sign of another kind rules those out.
pub fn fitting(table: &Grid, reader: &FileReader) -> Vec<SheetKind> {
    let listing = |kind| Listing::find(table, kind, reader);
    let (Some(list), Some(orders)) = (listing(SheetKind::ActionList), listing(SheetKind::Orders))
    else {
        return Vec::new();
    };
    let headings = || list.headings.filled().map(|(_, text)| reader.said(text));
    let titles = || table.titles(list.headings);
    let is_headed = |words| headings().any(|text| cell::has_any(text, words));
    let says = |words| is_headed(words) || titles().any(|text| cell::has_any(text, words));
    let is_of_others = says(OF_RUMOURS) || says(OF_OTHERS);
    let has_characters = headings().any(|text| reader.is_of_the_character(text));
    let has_numbers = headings().any(|text| reader.is_number(text));
    let names = NamesAre::of(&list, reader);

    let fits = |kind: &SheetKind| match kind {
        SheetKind::Roster => {
            let is_form = orders.has(Heading::Timestamp) && list.has(Heading::Category);
            let may_be_actions = is_form || is_headed(OF_ACTIONS);
            let may_be_list = list.is_whole() && !has_characters && names != NamesAre::Characters;
            !is_of_others
                && (has_numbers || !may_be_actions && !may_be_list)
                && cast::recognises(table, reader)
        }
        SheetKind::ActionList => {
            let is_of_sheets = has_characters || has_numbers && !list.is_grid();
            list.is_whole() && !is_of_others && !is_of_sheets && names == NamesAre::Actions
        }
        SheetKind::Rumours => {
            let is_of_another =
                has_characters || list.has(Heading::Action) || names != NamesAre::Actions;
            // A grid has no heading to say what its cells are, so only a title can.
            let is_titled = titles().any(|text| Wording::of(text).is(TITLES_OF_LISTS));
            let is_bare_grid = list.is_grid() && !is_titled;
            let is_only_text = is_bare_grid || !is_of_another && !list.has(Heading::Name);
            listing(*kind).is_some_and(|own| own.is_whole()) && (says(OF_RUMOURS) || is_only_text)
        }
        _ => listing(*kind).is_some_and(|own| own.is_whole()),
    };
    SheetKind::iter().filter(fits).collect()
}

/// What the names in a table with an action list's headings are.
#[derive(PartialEq)]
enum NamesAre {
    Actions,
    Characters,
    Unsure,
}

impl NamesAre {
    /// `Name` heads either, so its place and its cells must agree.
    fn of(list: &Listing, reader: &FileReader) -> Self {
        let mostly = |heading, test: &dyn Fn(&str) -> bool| cell::mostly(list.cells(heading), test);
        let is_character = |name: &str| reader.has_character(name);
        let is_action = |name: &str| is_phrase(name) || reader.actions.contains(&fold(name));
        let leads = list.position(Heading::Name) < list.position(Heading::Level);
        match (list.has(Heading::Name), list.has(Heading::Action)) {
            (false, _) if !mostly(Heading::Action, &is_character) => Self::Actions,
            (true, false) if mostly(Heading::Name, &is_character) => Self::Characters,
            (true, false) => match (leads, mostly(Heading::Name, &is_action)) {
                (true, false) => Self::Characters,
                (false, true) => Self::Actions,
                _ => Self::Unsure,
            },
            _ => Self::Unsure,
        }
    }
}

/// Whether it reads as a sentence: "Hear a rumor", but not "Anna de Vries" or "Mara the Red".
fn is_phrase(name: &str) -> bool {
    let is_common = |word: &str| word.len() > 3 && word.chars().all(char::is_lowercase);
    let mut rest = name.split_whitespace().skip(1);
    let is_capitalised = name.starts_with(char::is_uppercase);
    rest.any(|word| cell::is_among(&fold(word), "a an") || is_capitalised && is_common(word))
}
