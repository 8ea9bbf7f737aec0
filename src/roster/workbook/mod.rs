//! xlsx and ods, which are both zips of XML.

mod ods;
mod package;
mod xlsx;

use package::Package;
pub use xlsx::UNSAVED;

use super::table::Grid;
use super::{Problem, TimeLimit};

/// The tabs, in order.
pub fn read(bytes: &[u8], deadline: TimeLimit) -> Result<Vec<Grid>, Problem> {
    let package = Package::measure(bytes, deadline)?;
    let tables = if package.has("content.xml") {
        ods::read(package.file())
    } else if package.has("xl/workbook.xml") {
        xlsx::read(&package)
    } else {
        Err(not_a_workbook())
    };
    // A reader that was cut off takes the file for damaged.
    package.check()?;
    tables
}

fn not_a_workbook() -> Problem {
    Problem::file("This is not an xlsx or ods workbook. Export it as xlsx or CSV.")
}
