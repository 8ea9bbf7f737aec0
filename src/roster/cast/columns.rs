//! Settling what each column holds, from its heading, its cells and its neighbours.

use itertools::Itertools;

use super::glossary::{Gap, Glossary, Meaning, Usual, is_bare_name, is_skill};
use super::header::{Block, Headed};
use super::label;
use crate::roster::findings::Findings;
use crate::roster::problem::{Problem, excerpt};
use crate::roster::reading::LEFT_OUT_MARK;
use crate::roster::{Column, Vocabulary, cell, items};
use crate::rules::model::{Field, Measure, Standing, System, fold};

/// "Bureaucracy" is this like "Bureaucratic"; "Stealth" is less like "Health".
const LIKENESS: f64 = 0.75;
/// How many of a column's cells are looked at to tell what it holds.
const CELLS_SAMPLED: usize = 200;
/// Numbers that a Vampire sheet has, and that are nobody's Type or category.
const NEVER_SPHERES: &str = "total totals sum count max cap id no number age generation gen xp \
    experience willpower blood potency humanity status physical social mental actions left \
    strength dexterity stamina intelligence wits composure athletics brawl drive firearms larceny \
    stealth survival weaponry empathy expression intimidation subterfuge crafts investigation \
    resources herd haven contacts conscience courage";

/// A column that is read.
pub struct Settled {
    pub column: usize,
    pub heading: String,
    pub meaning: Meaning,
}

/// The columns of a block that are read. The others are reported.
pub fn settle(block: &Block, glossary: &Glossary, findings: &mut Findings) -> Vec<Settled> {
    let mut columns = Vec::new();
    for heading in &block.headings {
        if glossary.deadline.has_passed() {
            break;
        }
        let is_notes = glossary.vocabulary.column(heading.own) == Ok(Column::Notes);
        let meaning = heading.meaning.clone().or_else(|gap| {
            if is_notes {
                Ok(Meaning::Notes)
            } else {
                Err(gap)
            }
        });
        match meaning.and_then(|meaning| by_cells(meaning, heading, block, glossary)) {
            Ok(meaning) => {
                mind_the_group(heading, meaning, block, findings);
                columns.push(Settled {
                    column: heading.column,
                    heading: heading.text.clone(),
                    meaning,
                });
            }
            Err(gap) => report_gap(&gap, heading, block, glossary.vocabulary, findings),
        }
    }
    choose_names(&mut columns);
    tell_types_from_skills(&mut columns, glossary.vocabulary, findings);
    report_unheaded(block, findings);
    without_repeats(columns, block, glossary.vocabulary, findings)
}

/// Some headings are used for several things, and the cells tell which.
fn by_cells(
    meaning: Meaning,
    heading: &Headed,
    block: &Block,
    glossary: &Glossary,
) -> Result<Meaning, Gap> {
    let cells: Vec<&str> = block.cells(heading.column).take(CELLS_SAMPLED).collect();
    let mostly = |test: &dyn Fn(&str) -> bool| {
        2 * cells.iter().filter(|text| test(text)).count() > cells.len()
    };
    let usual = Usual {
        measure: Measure::Level,
        city: glossary.vocabulary.home(),
    };
    // Parting a long cell is slow.
    let items = |text: &str| {
        if glossary.deadline.has_passed() {
            return Vec::new();
        }
        items(text)
    };
    let has_standings = cells.iter().any(|text| Standing::read(text).is_some());
    let names_spheres = cells.iter().any(|text| {
        let listed = items(text);
        listed
            .iter()
            .any(|item| glossary.holding(&item.label, usual).is_ok())
    });
    let is_one_word = |text: &str| matches!(&items(text)[..], [only] if only.amount.is_none());
    let has_amounts = block
        .headings
        .iter()
        .any(|other| matches!(other.meaning, Ok(Meaning::Amount(_))));
    let is_allies = glossary.vocabulary.system == System::Allies;

    Ok(match meaning {
        Meaning::Status | Meaning::Sphere | Meaning::Is(_) if has_standings => Meaning::Status,
        Meaning::Status if is_allies && names_spheres => Meaning::List(Measure::Status),
        Meaning::Status if is_allies && has_amounts && mostly(&cell::is_number) => {
            Meaning::Amount(Measure::Status)
        }
        Meaning::Status => return Err(Gap::Heading),
        Meaning::Sphere if mostly(&|text| glossary.measure(text).is_some()) => Meaning::Source,
        Meaning::Sphere if !has_amounts && !names_spheres => return Err(Gap::Heading),
        Meaning::Sphere if !mostly(&is_one_word) && !has_amounts => Meaning::List(Measure::Level),
        Meaning::List(measure) if mostly(&cell::is_number) => Meaning::Amount(measure),
        Meaning::List(Measure::Level) if has_amounts && mostly(&is_one_word) => Meaning::Sphere,
        // A "Domain" of "Downtown" is a place, and no holding.
        Meaning::List(measure) if measure != Measure::Level && !names_spheres => {
            return Err(Gap::Heading);
        }
        Meaning::Source if !mostly(&|text| glossary.measure(text).is_some()) => {
            return Err(Gap::Heading);
        }
        other => other,
    })
}

/// A heading over several holdings may be a city or a measure, so it is never passed over unsaid.
fn mind_the_group(heading: &Headed, meaning: Meaning, block: &Block, findings: &mut Findings) {
    let Some(group) = heading.unread_group else {
        return;
    };
    let is_title = block.above.and_then(|row| row.only_cell()) == Some(group);
    if !is_title && matches!(meaning, Meaning::Number(Field::Held { .. })) {
        findings.note(format!(
            "The heading \"{}\" is no city or kind of holding of this chronicle. The columns under \
             it are read as plain levels.",
            excerpt(group)
        ));
    }
}

fn report_gap(
    gap: &Gap,
    heading: &Headed,
    block: &Block,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) {
    if heading.own.ends_with(LEFT_OUT_MARK) {
        return findings.ignore(heading.own);
    }
    findings.doubt(heading.own);
    let lacks_sphere = format!("This chronicle has no such {}.", vocabulary.sphere_word());
    let holds_levels = holds_levels(block, heading.column, vocabulary);
    let why = match gap {
        Gap::City(city) if holds_levels => {
            findings.lacks_city(city);
            "This chronicle has no such city.".to_owned()
        }
        Gap::Sphere(sphere) if holds_levels => {
            findings.lacks_sphere(sphere);
            lacks_sphere
        }
        _ => {
            findings.ignore(heading.own);
            let may_be_sphere = holds_levels && may_be_sphere(heading.own);
            match near_miss(heading.own, vocabulary) {
                Some(meant) => format!("Did you mean \"{meant}\"?"),
                None if may_be_sphere => {
                    findings.lacks_sphere(heading.own);
                    lacks_sphere
                }
                None => return,
            }
        }
    };
    let problem = block
        .table
        .problem(block.row, format!("{why} The column was left out."));
    findings.warn(problem.under(&heading.text));
}

/// Whether most of a column's cells could be levels.
fn holds_levels(block: &Block, column: usize, vocabulary: &Vocabulary) -> bool {
    let any_level = Usual {
        measure: Measure::Level,
        city: vocabulary.home(),
    };
    let range = vocabulary.range(any_level.field(Default::default()));
    let cells: Vec<&str> = block.cells(column).take(CELLS_SAMPLED).collect();
    let is_level = |text: &&&str| cell::number(text, range.clone()).is_ok();
    2 * cells.iter().filter(is_level).count() > cells.len()
}

fn may_be_sphere(heading: &str) -> bool {
    let words = cell::words(heading);
    let is_plain = |word: &String| {
        word.chars().all(char::is_alphabetic) && NEVER_SPHERES.split(' ').all(|never| never != word)
    };
    (1..=3).contains(&words.len()) && words.iter().all(is_plain)
}

fn near_miss(heading: &str, vocabulary: &Vocabulary) -> Option<String> {
    let heading = fold(&excerpt(heading));
    let traits = vocabulary.traits().map(|which| which.to_string());
    let spheres = vocabulary
        .spheres
        .iter()
        .map(|(_, name)| name.as_str().to_owned());
    traits
        .chain(spheres)
        .find(|word| strsim::normalized_damerau_levenshtein(&heading, &fold(word)) >= LIKENESS)
}

/// Beside "Character", a bare "Name" is the player's.
fn choose_names(columns: &mut [Settled]) {
    let is_explicit =
        |settled: &Settled| settled.meaning == Meaning::Name && !is_bare_name(&settled.heading);
    if !columns.iter().any(is_explicit) {
        return;
    }
    for settled in columns {
        if settled.meaning == Meaning::Name && is_bare_name(&settled.heading) {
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
        let as_type = Meaning::Number(Field::Held {
            sphere,
            city: vocabulary.home(),
            measure: Measure::Level,
        });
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

        let name = vocabulary.sphere_name(sphere);
        findings.doubt(&columns[at].heading);
        if is_all_types && is_only {
            findings.note(format!(
                "{name} is read as a Type, as the sheet has no other Skill."
            ));
            columns[at].meaning = as_type;
        } else if is_among_types || is_second {
            findings.note(format!(
                "{name} is read as a Type where it stands among the Types."
            ));
            columns[at].meaning = as_type;
        } else if is_only {
            findings.note(format!("{name} is read as the Skill, and not as the Type."));
        }
    }
}

fn report_unheaded(block: &Block, findings: &mut Findings) {
    let filled = block.body.iter().flat_map(|row| row.filled());
    for column in filled.map(|(column, _)| column).unique().sorted() {
        if block
            .headings
            .iter()
            .all(|heading| heading.column != column)
        {
            findings.ignore(&format!("{} (no heading)", block.table.column_name(column)));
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
    let has_spheres = columns
        .iter()
        .any(|settled| settled.meaning == Meaning::Sphere)
        || label::names_a_sphere(block, vocabulary);
    let mut kept: Vec<Settled> = Vec::new();
    for settled in columns {
        let earlier = kept
            .iter()
            .find(|earlier| earlier.meaning == settled.meaning);
        match (settled.meaning, earlier) {
            (Meaning::Amount(_), _) if !has_spheres => {
                findings.ignore(&settled.heading);
                findings.doubt(&settled.heading);
            }
            (Meaning::Name | Meaning::Standing | Meaning::Number(_), Some(earlier)) => {
                findings.doubt(&earlier.heading);
                findings.doubt(&settled.heading);
                findings.error(repeated(block, earlier, &settled));
            }
            (Meaning::Player | Meaning::City | Meaning::Source, Some(_)) => {
                findings.ignore(&settled.heading);
            }
            _ => kept.push(settled),
        }
    }
    kept
}

fn repeated(block: &Block, first: &Settled, second: &Settled) -> Problem {
    let why = format!(
        "This, in {}, means the same as \"{}\" in {}. Rename or remove one.",
        block.table.column_name(second.column),
        excerpt(&first.heading),
        block.table.column_name(first.column),
    );
    block.table.problem(block.row, why).under(&second.heading)
}
