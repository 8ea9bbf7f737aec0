//! Settling what each column holds, from its heading, its cells and its neighbours.

use itertools::Itertools;

use super::glossary::{Glossary, Meaning, Usual, is_bare_name, is_skill};
use super::header::{Block, Headed};
use super::label;
use crate::roster::findings::{ColumnUse, Findings};
use crate::roster::heading::LEFT_OUT;
use crate::roster::problem::{Problem, excerpt};
use crate::roster::{Column, Unknown, Vocabulary, cell, items, private};
use crate::rules::model::{Field, Measure, Standing, System, fold};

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
pub fn settle(block: &Block, glossary: &Glossary, findings: &mut Findings) -> Vec<Settled> {
    let mut columns = Vec::new();
    for heading in &block.headings {
        if glossary.deadline.has_passed() {
            break;
        }
        let mut cells = block.cells(heading.column).peekable();
        if private::is_heading(heading.own)
            || cells.peek().is_some() && cells.all(|text| text == private::REMOVED)
        {
            findings.leave_out(private::REASON, heading.own);
            continue;
        }
        let said = glossary.said(heading.own);
        let meaning = match heading.meaning.clone() {
            _ if said == LEFT_OUT => {
                findings.column(heading.own, ColumnUse::Unread);
                continue;
            }
            Err(_) if glossary.vocabulary.column(said) == Ok(Column::Notes) => Ok(Meaning::Notes),
            Err(_) if names_sources(heading, block, glossary) => Ok(Meaning::Source),
            meaning => meaning.and_then(|meaning| by_cells(meaning, heading, block, glossary)),
        };
        match meaning {
            Ok(meaning) => {
                mind_the_group(heading, meaning, block, findings);
                findings.column(heading.own, ColumnUse::Read(excerpt(&heading.text)));
                columns.push(Settled {
                    column: heading.column,
                    heading: heading.text.clone(),
                    own: excerpt(heading.own),
                    meaning,
                });
            }
            Err(_) if could_matter(heading, block, glossary) => {
                findings.column(heading.own, ColumnUse::Unclear)
            }
            Err(gap) => report_gap(&gap, heading, block, glossary.vocabulary, findings),
        }
    }
    choose_names(&mut columns);
    tell_types_from_skills(&mut columns, glossary.vocabulary, findings);
    report_unheaded(block, findings);
    without_repeats(columns, block, glossary.vocabulary, findings)
}

/// Whether, beside a column of Types, most of its cells are `Domain`, `Retainer` and the like.
fn names_sources(heading: &Headed, block: &Block, glossary: &Glossary) -> bool {
    glossary.vocabulary.system == System::Allies
        && has_category(block)
        && cell::mostly(block.cells(heading.column), &|text| {
            glossary.measure(text).is_some()
        })
}

/// Whether some column names a sphere in each row, with no number in the same cell.
fn has_category(block: &Block) -> bool {
    block.headings.iter().any(|heading| {
        matches!(heading.meaning, Ok(Meaning::Sphere | Meaning::List(_)))
            && cell::mostly(block.cells(heading.column), &is_one_word)
    })
}

fn is_one_word(text: &str) -> bool {
    matches!(&items(&excerpt(text))[..], [only] if only.amount.is_none())
}

/// Whether a column that is not understood could change what the rest of its row means: how much
/// is held, of what kind, where, or whether players may know of the character.
fn could_matter(heading: &Headed, block: &Block, glossary: &Glossary) -> bool {
    let vocabulary = glossary.vocabulary;
    let mostly = |test: &dyn Fn(&str) -> bool| cell::mostly(block.cells(heading.column), test);
    let is_telling = |text: &str| {
        let text = &excerpt(text);
        Standing::read(text).is_some_and(|standing| standing >= Standing::Npc)
            || text.split(' ').nth(2).is_none()
                && label::hinted_standing(text) == Some(Standing::Hidden)
            || vocabulary
                .city(text)
                .is_some_and(|city| city != vocabulary.home())
            || glossary
                .measure(text)
                .is_some_and(|measure| measure != Measure::Level)
    };
    let is_amount = mostly(&cell::is_number) && !cell::has_any(heading.own, NEVER_SPHERES);
    (is_amount || cell::has_any(heading.own, "where town")) && has_category(block)
        || cell::has_any(heading.own, OF_STANDING) && mostly(&|text| cell::flag(text).is_ok())
        || block
            .cells(heading.column)
            .take(cell::SAMPLED)
            .any(is_telling)
}

/// Some headings are used for several things, and the cells tell which.
fn by_cells(
    meaning: Meaning,
    heading: &Headed,
    block: &Block,
    glossary: &Glossary,
) -> Result<Meaning, Unknown> {
    let cells: Vec<&str> = block.cells(heading.column).take(cell::SAMPLED).collect();
    let mostly = |test: &dyn Fn(&str) -> bool| cell::mostly(cells.iter().copied(), test);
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
        Meaning::Status => return Err(Unknown::Heading),
        Meaning::Sphere if mostly(&|text| glossary.measure(text).is_some()) => Meaning::Source,
        Meaning::Sphere if !has_amounts && !names_spheres => return Err(Unknown::Heading),
        Meaning::Sphere if !mostly(&is_one_word) && !has_amounts => Meaning::List(Measure::Level),
        Meaning::List(measure) if mostly(&cell::is_number) => Meaning::Amount(measure),
        Meaning::List(Measure::Level) if has_amounts && mostly(&is_one_word) => Meaning::Sphere,
        // A "Domain" of "Downtown" is a place, and no holding.
        Meaning::List(measure) if measure != Measure::Level && !names_spheres => {
            return Err(Unknown::Heading);
        }
        Meaning::Source if !mostly(&|text| glossary.measure(text).is_some()) => {
            return Err(Unknown::Heading);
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
        findings.warn(Problem::file(format!(
            "The heading \"{}\" is no city or kind of holding of this chronicle. The columns under \
             it are read as plain levels.",
            excerpt(group)
        )));
    }
}

fn report_gap(
    gap: &Unknown,
    heading: &Headed,
    block: &Block,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) {
    findings.column(heading.own, ColumnUse::Unread);
    let lacks_sphere = format!("This chronicle has no such {}.", vocabulary.sphere_word());
    let holds_levels = holds_levels(block, heading.column, vocabulary);
    let why = match gap {
        Unknown::City(city) if holds_levels => {
            findings.lacks_city(city);
            "This chronicle has no such city.".to_owned()
        }
        Unknown::Sphere(sphere) if holds_levels => {
            findings.lacks_sphere(sphere);
            lacks_sphere
        }
        _ => {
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
    cell::mostly(block.cells(column), &|text| {
        cell::number(text, range.clone()).is_ok()
    })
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
                findings.column(&settled.own, ColumnUse::Unread)
            }
            (Meaning::Name | Meaning::Standing | Meaning::Number(_), Some(earlier)) => {
                findings.error(repeated(block, earlier, &settled));
            }
            (Meaning::City | Meaning::Source, Some(_)) => {
                findings.column(&settled.own, ColumnUse::Unclear)
            }
            (Meaning::Player, Some(_)) => findings.column(&settled.own, ColumnUse::Unread),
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
