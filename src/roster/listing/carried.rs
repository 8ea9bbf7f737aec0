//! What has been written once for the rows under it: in a cell, over them, or on their tab.

use super::Listing;
use crate::roster::heading::Heading;
use crate::roster::problem::excerpt;
use crate::roster::record::SheetRow;
use crate::roster::table::GridRow;

pub(super) struct Carried<'a> {
    listing: &'a Listing<'a>,
    cells: Vec<(Heading, String)>,
    last_row: usize,
}

impl<'a> Carried<'a> {
    pub(super) fn new(listing: &'a Listing<'a>) -> Self {
        let mut carried = Self {
            listing,
            cells: Vec::new(),
            last_row: listing.headings.number,
        };
        let title = listing.table.above(listing.headings).last();
        carried.enter_section(listing.table.tab.as_deref());
        carried.enter_section(title.and_then(GridRow::only_cell));
        carried
    }

    fn enter_section(&mut self, title: Option<&str>) -> bool {
        let vocabulary = &self.listing.reader.vocabulary;
        let has_sections = self.listing.kind.carries().contains(&Heading::Category);
        let is_sphere = |title: &&str| has_sections && vocabulary.sphere(title).is_some();
        let Some(title) = title.filter(is_sphere) else {
            return false;
        };
        self.cells = vec![(Heading::Category, title.to_owned())];
        true
    }

    /// Nothing holds past a title that is not understood. It may be a category that is yet to be added.
    pub(super) fn enter_unknown(&mut self, row: &GridRow) {
        self.last_row = row.number;
        self.cells.clear();
        if let Some(at) = self.listing.position(Heading::Category)
            && self.listing.kind.carries().contains(&Heading::Category)
            && !row.cell(at).is_empty()
        {
            self.cells.push((Heading::Category, excerpt(row.cell(at))));
        }
    }

    /// Fills a record's gaps. `false` is a row that only heads those under it.
    pub(super) fn pass(&mut self, row: &GridRow, record: &mut SheetRow) -> bool {
        let last_row = std::mem::replace(&mut self.last_row, row.number);
        if self.listing.table.hides_between(last_row, row.number) {
            self.cells.clear();
        }
        let is_stamped = record.get(Heading::Timestamp).is_some();
        if is_stamped || !row.continues(last_row) || self.listing.has_new_player(row) {
            self.cells
                .retain(|(heading, _)| *heading != Heading::Character);
        }
        if self.enter_section(row.only_cell()) {
            return false;
        }
        let carries = self.listing.kind.carries();
        let is_head = matches!(&record.cells[..], [(only, _)] if carries.contains(only))
            && row.only_cell().is_some();
        for &heading in carries {
            if let Some(text) = record.get(heading) {
                // A new category ends the level that was in force.
                self.cells.retain(|(own, _)| *own < heading);
                if !row.is_answer() {
                    self.cells.push((heading, excerpt(text)));
                }
            } else {
                let above = self.cells.iter().find(|(own, _)| *own == heading);
                record.cells.extend(above.cloned());
            }
        }
        !is_head
    }
}
