//! The rows of a sheet of Influence orders, from paper or from a form.

use strum::{Display, EnumIter, IntoEnumIterator};

use super::cell;
use super::findings::Findings;
use super::heading::{Heading, Wording};
use super::problem::{Problem, excerpt};
use super::record::SheetRow;
use crate::rules::rulebook::Book;

/// What is ordered. Each is the name of an `/influence` command.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq)]
pub enum OrderWord {
    Act,
    Request,
    Block,
    Guard,
    Defend,
    Watch,
    Grow,
    Conceal,
    Trace,
    Attack,
    Follow,
    Share,
    Combine,
    Assist,
    Buy,
}

impl OrderWord {
    pub(super) fn read(text: &str) -> Option<Self> {
        let wording = Wording::of(text);
        Self::iter().find(|word| wording.is(&word.to_string()) || wording.is(word.aliases()))
    }

    fn aliases(self) -> &'static str {
        match self {
            Self::Act => "endeavor,endeavour,action,use,attempt,attempt endeavor",
            Self::Block => "block endeavor",
            Self::Share => "share contact,pass on",
            Self::Watch => "watch endeavor",
            Self::Grow => "growth",
            Self::Buy => "purchase",
            _ => "",
        }
    }

    /// D2: whether the Conceal column can give it Stealth.
    fn takes_stealth(self, book: Book) -> bool {
        book == Book::DarkEpics
            && matches!(
                self,
                Self::Attack | Self::Block | Self::Follow | Self::Grow | Self::Watch
            )
    }

    /// Whether it is aimed at a contact, which brings its own category and city.
    pub fn is_on_a_contact(self) -> bool {
        matches!(
            self,
            Self::Trace | Self::Attack | Self::Follow | Self::Share
        )
    }

    /// The cells that it needs, and the others that it can use.
    fn cells(self) -> (&'static [Heading], &'static [Heading]) {
        use Heading::*;
        match self {
            Self::Act => (
                &[Category, Endeavor, Details],
                &[Actions, Boost, Conceal, Aid, In],
            ),
            Self::Request => (&[Category], &[Details, Endeavor, In]),
            Self::Block | Self::Watch => (&[Category, Endeavor, Actions], &[Aid, In]),
            Self::Guard | Self::Defend => (&[Category, Actions], &[Target, Aid, In]),
            Self::Grow | Self::Conceal => (&[Category, Actions], &[Aid]),
            Self::Trace | Self::Attack | Self::Follow => {
                (&[Actions], &[Contact, Target, Category, Aid])
            }
            Self::Share => (&[Contact, Target], &[Category]),
            Self::Combine => (&[Category, Target, Actions], &[In]),
            Self::Assist => (&[Category, Actions], &[Target, From]),
            Self::Buy => (&[Category], &[]),
        }
    }
}

/// What a row orders, once it is known to have what that needs. Words that it has no use for are
/// left out. A number is never dropped, since its writer meant to spend it.
pub fn order_word(
    record: &SheetRow,
    book: Book,
    findings: &mut Findings,
) -> Result<OrderWord, Problem> {
    use Heading::*;
    record.read(Character, |_| Ok(()))?;
    let word = record.read(Order, |text| {
        let why = || {
            format!(
                "\"{}\" is not an order, such as Act, Block or Grow.",
                excerpt(text)
            )
        };
        OrderWord::read(text).ok_or_else(why)
    })?;
    let (needed, optional) = word.cells();
    if let Some(empty) = needed
        .iter()
        .find(|heading| record.get(**heading).is_none())
    {
        return Err(record.problem_in(*empty, format!("{word} needs this cell.")));
    }
    for &(heading, _) in &record.cells {
        let of_any = [Timestamp, Character, Order, City, Note];
        let is_used = [needed, optional, &of_any]
            .iter()
            .any(|used| used.contains(&heading))
            || (heading == Conceal && word.takes_stealth(book));
        if matches!(heading, Actions | Boost | Conceal | Aid) {
            let amount = record.read(heading, |text| cell::number(text, 0..=99))?;
            if amount > 0 && !is_used {
                return Err(
                    record.problem_in(heading, format!("{word} has no use for this number."))
                );
            }
        } else if !is_used {
            findings.leave_out(
                "Of no use to its order",
                &record.problem_in(heading, "").place(),
            );
        }
    }
    Ok(word)
}
