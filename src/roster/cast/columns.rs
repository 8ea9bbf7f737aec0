//! Settling what each column holds, from its heading, its cells and its neighbours.

use itertools::Itertools;

use super::glossary::{Meaning, is_bare_name, is_skill};
use super::header::{Block, Headed};
use super::label;
use crate::roster::problem::{Problem, excerpt};
use crate::roster::{Column, ColumnUse, FileReader, Findings, LEFT_OUT, Unknown, Vocabulary};
use crate::roster::{cell, items, private};
use crate::rules::model::{Field, Measure, SphereId, Standing, System, fold};

/// "Bureaucracy" is this like "Bureaucratic"; "Stealth" is less like "Health".
const LIKENESS: f64 = 0.75;
/// Numbers that a Vampire sheet has, and that are nobody's Type or category.
const NEVER_SPHERES: &str = "before total totals sum count max cap id no number age generation gen xp \
    experience willpower blood potency humanity status physical social mental actions left \
    strength dexterity stamina intelligence wits composure athletics brawl drive firearms larceny \
    stealth survival weaponry empathy expression intimidation subterfuge crafts investigation \
    resources herd haven contacts conscience courage";

/// Over a column of yes and no, these may say who is kept from players or out of play.
const OF_STANDING: &str = "secret hidden public known visible revealed listed dead npc retired";

/// A column that is read.
pub struct Settled {
    pub column: usize,
    /// What its meaning was read from.
    pub heading: String,
    /// Its own cell of the headings.
    pub own: String,
    pub meaning: Meaning,
}

/// The columns of a block that are read. The others are reported.
pub fn settle(block: &Block, reader: &FileReader, findings: &mut Findings) -> Vec<Settled> {
    let mut columns = Vec::new();
    for heading in &block.headings {
        if reader.deadline.has_passed() {
            break;
        }
        let candidate = Candidate {
            heading,
            block,
            reader,
        };
        columns.extend(candidate.settle(findings));
    }
    choose_names(&mut columns);
    tell_types_from_skills(&mut columns, &reader.vocabulary, findings);
    report_unheaded(block, findings);
    without_repeats(columns, block, &reader.vocabulary, findings)
}

/// A column, with all that can tell what it holds.
struct Candidate<'a> {
    heading: &'a Headed<'a>,
    block: &'a Block<'a>,
    reader: &'a FileReader,
}

impl Candidate<'_> {
    fn settle(&self, findings: &mut Findings) -> Option<Settled> {
        let (heading, own) = (self.heading, self.heading.own);
        if private::is_heading(own) || private::is_emptied(self.block.cells(heading.column)) {
            findings.leave_out(private::REASON, own);
            return None;
        }
        let said = self.reader.said(own);
        if said == LEFT_OUT {
            findings.column(own, ColumnUse::Unread);
            return None;
        }
        let meaning = match heading.meaning.clone() {
            Ok(meaning) => self.by_cells(meaning).ok_or(Unknown::Heading),
            Err(_) if self.reader.vocabulary.column(said) == Ok(Column::Notes) => {
                Ok(Meaning::Notes)
            }
            Err(_) if self.is_allies() && self.is_beside_spheres() && self.holds_measures() => {
                Ok(Meaning::Source)
            }
            unknown => unknown,
        };
        match meaning {
            Ok(meaning) => {
                self.mind_the_group(meaning, findings);
                findings.column(own, ColumnUse::Read(excerpt(&heading.text)));
                return Some(Settled {
                    column: heading.column,
                    heading: heading.text.clone(),
                    own: excerpt(own),
                    meaning,
                });
            }
            Err(_) if self.could_matter() => findings.column(own, ColumnUse::Unclear),
            Err(gap) => self.report(gap, findings),
        }
        None
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        cell::mostly(self.block.cells(self.heading.column), test)
    }

    fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        let cells = self.block.cells(self.heading.column);
        cells.take(cell::SAMPLED).any(test)
    }

    fn is_allies(&self) -> bool {
        self.reader.vocabulary.system == System::Allies
    }

    /// Whether most of its cells are `Domain`, `Retainer` and the like.
    fn holds_measures(&self) -> bool {
        self.mostly(|text| self.reader.measure(text).is_some())
    }

    /// Whether some column names a sphere in each row, with no number in the same cell.
    fn is_beside_spheres(&self) -> bool {
        self.block.headings.iter().any(|other| {
            matches!(other.meaning, Ok(Meaning::Sphere | Meaning::List(_)))
                && cell::mostly(self.block.cells(other.column), is_one_word)
        })
    }

    /// Whether, not being understood, it could change what the rest of its row means: how much is
    /// held, of what kind, where, or whether players may know of the character.
    fn could_matter(&self) -> bool {
        let vocabulary = &self.reader.vocabulary;
        let is_telling = |text: &str| {
            let text = &excerpt(text);
            let is_short = text.split(' ').nth(2).is_none();
            let (city, measure) = (vocabulary.city(text), self.reader.measure(text));
            Standing::read(text) >= Some(Standing::Npc)
                || is_short && label::hinted_standing(text) == Some(Standing::Hidden)
                || city.is_some_and(|city| city != vocabulary.home())
                || measure.is_some_and(|measure| measure != Measure::Level)
        };
        let says = |words| cell::has_any(self.heading.own, words);
        let is_amount = self.mostly(cell::is_number) && !says(NEVER_SPHERES);
        (is_amount || says("where town")) && self.is_beside_spheres()
            || says(OF_STANDING) && self.mostly(|text| cell::flag(text).is_ok())
            || self.any(is_telling)
    }

    /// Some headings are used for several things, and the cells tell which, if any.
    fn by_cells(&self, meaning: Meaning) -> Option<Meaning> {
        use Meaning::{Amount, Is, List, Source, Sphere, Status};
        let (reader, home) = (self.reader, self.reader.vocabulary.home());
        let is_sphere = |label: &str| reader.holding(label, home, Measure::Level).is_ok();
        // Parting a long cell is slow.
        let names_spheres = || {
            self.any(|text| {
                !reader.deadline.has_passed()
                    && items(text).iter().any(|item| is_sphere(&item.label))
            })
        };
        let has_amounts = self.block.count(Meaning::is_amount) > 0;
        Some(match meaning {
            Status | Sphere | Is(_) if self.any(|text| Standing::read(text).is_some()) => Status,
            Status if self.is_allies() && names_spheres() => List(Measure::Status),
            Status if self.is_allies() && has_amounts && self.mostly(cell::is_number) => {
                Amount(Measure::Status)
            }
            Sphere | Source if self.holds_measures() => Source,
            Status | Source => return None,
            Sphere if !has_amounts && !names_spheres() => return None,
            Sphere if !has_amounts && !self.mostly(is_one_word) => List(Measure::Level),
            List(measure) if self.mostly(cell::is_number) => Amount(measure),
            List(Measure::Level) if has_amounts && self.mostly(is_one_word) => Sphere,
            // A "Domain" of "Downtown" is a place, and no holding.
            List(measure) if measure != Measure::Level && !names_spheres() => return None,
            other => other,
        })
    }

    /// A heading over several holdings may be a city or a measure, so it is never passed over unsaid.
    fn mind_the_group(&self, meaning: Meaning, findings: &mut Findings) {
        let title = self.block.above.and_then(|row| row.only_cell());
        if let Some(group) = self.heading.unread_group
            && title != Some(group)
            && matches!(meaning, Meaning::Number(Field::Held { .. }))
        {
            findings.warn(Problem::file(format!(
                "The heading \"{}\" is no city or kind of holding of this chronicle. The columns \
                 under it are read as plain levels.",
                excerpt(group)
            )));
        }
    }

    /// Leaves it out, with a warning if it may be levels of something.
    fn report(&self, gap: Unknown, findings: &mut Findings) {
        let (own, vocabulary) = (self.heading.own, &self.reader.vocabulary);
        findings.column(own, ColumnUse::Unread);
        let any_level = Field::held(SphereId::default(), vocabulary.home(), Measure::Level);
        let is_level = |text: &str| cell::number(text, vocabulary.range(any_level)).is_ok();
        let holds_levels = self.mostly(is_level);
        let why = if holds_levels && gap != Unknown::Heading {
            findings.lacks(&gap, vocabulary)
        } else if let Some(meant) = near_miss(own, vocabulary) {
            format!("Did you mean \"{meant}\"?")
        } else if holds_levels && may_be_sphere(own) {
            findings.lacks(&Unknown::Sphere(own.into()), vocabulary)
        } else {
            return;
        };
        let problem = self
            .block
            .problem(format!("{why} The column was left out."));
        findings.warn(problem.under(&self.heading.text));
    }
}

fn is_one_word(text: &str) -> bool {
    matches!(&items(&excerpt(text))[..], [only] if only.amount.is_none())
}

fn may_be_sphere(heading: &str) -> bool {
    let words = cell::words(heading);
    let is_plain = |word: &String| {
        word.chars().all(char::is_alphabetic) && !cell::is_among(word, NEVER_SPHERES)
    };
    (1..=3).contains(&words.len()) && words.iter().all(is_plain)
}

fn near_miss(heading: &str, vocabulary: &Vocabulary) -> Option<String> {
    let heading = fold(&excerpt(heading));
    let traits = vocabulary.traits().map(|which| which.to_string());
    let spheres = vocabulary.spheres.iter();
    let mut known = traits.chain(spheres.map(|(_, name)| name.as_str().into()));
    known.find(|word| strsim::normalized_damerau_levenshtein(&heading, &fold(word)) >= LIKENESS)
}

/// Beside "Character", a bare "Name" is the player's.
fn choose_names(columns: &mut [Settled]) {
    let names = columns
        .iter_mut()
        .filter(|each| each.meaning == Meaning::Name);
    let (bare, explicit): (Vec<_>, Vec<_>) = names.partition(|each| is_bare_name(&each.heading));
    if !explicit.is_empty() {
        for settled in bare {
            settled.meaning = Meaning::Player;
        }
    }
}

/// A1: Occult and Computers are both Skills and Types. A bare one is the Type where the sheet has
/// other bare Types and no other Skill, or where it stands among the Types.
fn tell_types_from_skills(
    columns: &mut [Settled],
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) {
    let bare_sphere = |settled: &Settled| vocabulary.sphere(&settled.heading);
    let is_skill =
        |settled: &Settled| matches!(settled.meaning, Meaning::Number(field) if is_skill(field));
    let is_type = |settled: &Settled| bare_sphere(settled).is_some() && !is_skill(settled);
    let is_only_skill = |settled: &Settled| is_skill(settled) && bare_sphere(settled).is_none();
    let is_all_types = columns.iter().any(is_type) && !columns.iter().any(is_only_skill);

    for at in 0..columns.len() {
        let Some(sphere) = bare_sphere(&columns[at]).filter(|_| is_skill(&columns[at])) else {
            continue;
        };
        let as_type = Meaning::Number(Field::held(sphere, vocabulary.home(), Measure::Level));
        if columns.iter().any(|other| other.meaning == as_type) {
            continue;
        }
        let before = &columns[..at];
        let after = &columns[at + 1..];
        let is_alike = |other: &Settled| other.meaning == columns[at].meaning;
        let is_among_types =
            before.last().is_some_and(is_type) && after.first().is_some_and(is_type);
        let is_second = before.iter().any(is_alike);
        let is_only = !is_second && !after.iter().any(is_alike);

        let (meaning, how) = if is_all_types && is_only {
            (as_type, "a Type, as the sheet has no other Skill")
        } else if is_among_types || is_second {
            (as_type, "a Type where it stands among the Types")
        } else if is_only {
            (columns[at].meaning, "the Skill, and not as the Type")
        } else {
            continue;
        };
        columns[at].meaning = meaning;
        let name = vocabulary.sphere_name(sphere);
        findings.note(format!("{name} is read as {how}."));
    }
}

fn report_unheaded(block: &Block, findings: &mut Findings) {
    let filled = block.body.iter().flat_map(|row| row.filled());
    for column in filled.map(|(column, _)| column).unique().sorted() {
        if block.headings.iter().all(|each| each.column != column) {
            findings.leave_out("No heading", &block.table.column_name(column));
        }
    }
}

/// Two columns for one value are an error. Of two for the player, the first is read.
fn without_repeats(
    columns: Vec<Settled>,
    block: &Block,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Vec<Settled> {
    let has_spheres = columns.iter().any(|each| each.meaning == Meaning::Sphere)
        || label::names_a_sphere(block, vocabulary);
    let mut kept: Vec<Settled> = Vec::new();
    for settled in columns {
        let earlier = kept.iter().find(|each| each.meaning == settled.meaning);
        let own = &settled.own;
        match (settled.meaning, earlier) {
            (Meaning::Amount(_), _) if !has_spheres => findings.column(own, ColumnUse::Unread),
            (Meaning::Name | Meaning::Standing | Meaning::Number(_), Some(earlier)) => {
                let why = format!(
                    "This, in {}, means the same as \"{}\" in {}. Rename or remove one.",
                    block.table.column_name(settled.column),
                    excerpt(&earlier.heading),
                    block.table.column_name(earlier.column),
                );
                findings.error(block.problem(why).under(&settled.heading));
            }
            (Meaning::City | Meaning::Source, Some(_)) => findings.column(own, ColumnUse::Unclear),
            (Meaning::Player, Some(_)) => findings.column(own, ColumnUse::Unread),
            _ => kept.push(settled),
        }
    }
    kept
}
