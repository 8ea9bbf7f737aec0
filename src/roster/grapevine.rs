//! Grapevine's XML: an exchange file (.gex) or a whole game (.gv3).
//!
//! Only characters are visited, so the players' addresses and telephone numbers are never read.

use std::collections::{BTreeMap, HashSet};

use roxmltree::{Document, Node};

use super::cell;
use super::problem::{Findings, Problem, excerpt};
use super::table::{MAX_CELLS, MAX_ROWS};
use crate::roster::Vocabulary;
use crate::rules::model::{Field, Measure, Sheet, Standing, System, Trait, fold};

pub const BINARY: &str = "This is Grapevine's binary form. Open it in Grapevine, save or export it again with XML as \
                          the file type, and import that.";

const CREATURES: [&str; 12] = [
    "vampire",
    "mortal",
    "werewolf",
    "changeling",
    "wraith",
    "mage",
    "fera",
    "various",
    "mummy",
    "kueijin",
    "hunter",
    "demon",
];

pub fn recognises(file_name: &str, text: &str) -> bool {
    let (file_name, text) = (file_name.to_lowercase(), text.trim_start());
    [".gex", ".gv3"]
        .iter()
        .any(|ending| file_name.ends_with(ending))
        || ["<?xml", "<grapevine"]
            .iter()
            .any(|start| text.starts_with(start))
}

pub fn read(
    text: &str,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Result<Vec<Sheet>, Problem> {
    if text.matches('<').nth(MAX_CELLS).is_some() {
        return Err(Problem::file(format!(
            "The file has more than {MAX_CELLS} XML tags. Import it in parts."
        )));
    }
    let document = Document::parse(text.trim_start()).map_err(Problem::damaged)?;
    let root = document.root_element();
    if !root.has_tag_name("grapevine") {
        return Err(Problem::file(
            "This XML is not a Grapevine file. Save a spreadsheet as xlsx or CSV.",
        ));
    }
    if vocabulary.system != System::Influence {
        return Err(Problem::file(
            "Grapevine files hold Influence, and this chronicle runs Allies. Import a spreadsheet.",
        ));
    }
    let characters: Vec<Node> = root
        .children()
        .filter(|node| CREATURES.contains(&node.tag_name().name()))
        .collect();
    if characters.is_empty() {
        return Err(Problem::file("This Grapevine file holds no characters."));
    }
    if characters.len() > MAX_ROWS {
        return Err(Problem::file(format!(
            "Only {MAX_ROWS} characters can be imported."
        )));
    }

    let mut names = HashSet::new();
    let mut sheets = Vec::new();
    for (number, node) in (1..).zip(characters) {
        let name = cell::name(attribute(node, "name"));
        let name = name.map_err(|why| Problem::file(why).under(&format!("Character {number}")));
        let Some(name) = findings.check(name) else {
            continue;
        };
        if !names.insert(fold(&name)) {
            findings.error(Problem::file("Two characters have this name.").under(&name));
        }
        sheets.push(
            Character {
                node,
                name: &name,
                vocabulary,
            }
            .sheet(findings),
        );
    }
    Ok(sheets)
}

struct Character<'a> {
    node: Node<'a, 'a>,
    name: &'a str,
    vocabulary: &'a Vocabulary,
}

impl<'a> Character<'a> {
    fn sheet(&self, findings: &mut Findings) -> Sheet {
        let status = attribute(self.node, "status");
        if !matches!(fold(status).as_str(), "" | "active") {
            let why = format!(
                "Grapevine has them as \"{}\". Retire them if they are out of play.",
                excerpt(status)
            );
            findings.warn(self.problem("status", why));
        }
        let player =
            cell::player(attribute(self.node, "player")).map_err(|why| self.problem("player", why));
        let mut sheet = Sheet {
            name: self.name.to_owned(),
            player: findings.check(player).flatten(),
            standing: attribute(self.node, "npc")
                .eq_ignore_ascii_case("yes")
                .then_some(Standing::Npc),
            values: Vec::new(),
        };
        for which in Trait::of(System::Influence) {
            sheet.values.push((
                Field::Trait(which),
                findings.check(self.total(which)).flatten(),
            ));
        }
        sheet.values.extend(self.influences(findings));
        sheet
    }

    /// The sum of a list of Traits; unrecorded if the list is empty.
    fn total(&self, which: Trait) -> Result<Option<u32>, Problem> {
        let list = which.to_string();
        let range = self.vocabulary.range(Field::Trait(which));
        let mut total = None;
        for each in self.traits(&list) {
            *total.get_or_insert(0) +=
                cell::number(val(each), range.clone()).map_err(|why| self.problem(&list, why))?;
        }
        match total {
            Some(total) if !range.contains(&total) => Err(self.problem(
                &list,
                format!(
                    "The Traits add up to {total}, and the most is {}.",
                    range.end()
                ),
            )),
            _ => Ok(total),
        }
    }

    /// Grapevine keeps the whole sheet, so a category that it does not list is a blank one.
    fn influences(&self, findings: &mut Findings) -> BTreeMap<Field, Option<u32>> {
        let field = |sphere| Field::Held {
            sphere,
            city: self.vocabulary.home(),
            measure: Measure::Level,
        };
        let mut levels: BTreeMap<_, _> = self
            .vocabulary
            .spheres
            .iter()
            .map(|(id, _)| (field(*id), None))
            .collect();
        for each in self.traits("Influences") {
            let category = attribute(each, "name");
            let Some(field) = self.vocabulary.sphere(category).map(field) else {
                findings.warn(self.problem(
                    category,
                    "This chronicle has no such category. It was left out.",
                ));
                continue;
            };
            let level = cell::number(val(each), self.vocabulary.range(field));
            let level = findings.check(level.map_err(|why| self.problem(category, why)));
            if levels.insert(field, level).flatten().is_some() {
                findings.error(self.problem(category, "This Influence is listed twice."));
            }
        }
        levels
    }

    fn traits(&self, list: &str) -> impl Iterator<Item = Node<'a, 'a>> {
        let lists = self
            .node
            .children()
            .filter(|node| node.has_tag_name("traitlist"));
        let named = lists.filter(move |node| attribute(*node, "name").eq_ignore_ascii_case(list));
        named
            .flat_map(|node| node.children())
            .filter(|node| node.has_tag_name("trait"))
    }

    fn problem(&self, part: &str, why: impl Into<String>) -> Problem {
        Problem::file(why).under(&format!("{}, {part}", self.name))
    }
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.attribute(name).unwrap_or_default().trim()
}

/// Grapevine leaves out a value of 1.
fn val<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("val").unwrap_or("1").trim()
}
