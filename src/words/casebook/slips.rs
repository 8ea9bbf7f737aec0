//! Slips to print. Each is made from one dossier, and from what its character was told.
//!
//! Browsers cannot start a section on the front of a sheet, so slips are cut into pages here, and
//! each has an even number of them.

use jiff::tz::TimeZone;
use textwrap::core::display_width;

use super::markdown::{self, text};
use crate::rules::facts::{Edition, Notice, QueueNotice};
use crate::rules::model::{Speaker, Standing, System, Time};
use crate::rules::rulebook::Book;
use crate::rules::views::Dossier;
use crate::words::message::Message;
use crate::words::player::{home, influence, notice};
use crate::words::text::{day, label};

/// What fits on A4 and on Letter, in a wide face. `slips.css` has the sizes.
const ROWS: usize = 54;
const COLUMNS: usize = 100;
const BLANK_ORDERS: usize = 9;
/// Older ones than these are printed only if they can be Attacked.
const EARLIER_CONTACTS: usize = 7;

/// One line of markdown as HTML, with the rows that it takes.
struct Block {
    html: String,
    rows: usize,
    is_heading: bool,
}

/// Whether a notice tells of what happened, and not of the rules, the calendar or the bot.
pub fn is_printed(notice: &Notice) -> bool {
    match notice {
        Notice::Narrated(words) => matches!(words.version, Edition::First | Edition::Revised),
        Notice::Said(said) => said.speaker == Speaker::Storyteller,
        Notice::Team(told) => matches!(told, QueueNotice::SentBack { .. }),
        Notice::Acted(_)
        | Notice::Lead { .. }
        | Notice::AttackEnded { .. }
        | Notice::Defended(_)
        | Notice::Gifted { .. }
        | Notice::BoughtLate { .. }
        | Notice::Aided { .. }
        | Notice::Report(_)
        | Notice::ResolvedEarly { .. }
        | Notice::Contact(_)
        | Notice::Approved(_)
        | Notice::Declined { .. }
        | Notice::Tidings(_)
        | Notice::Offered { .. }
        | Notice::SheetChanged { .. }
        | Notice::Overridden(_)
        | Notice::Mended(_)
        | Notice::TakenBack(_)
        | Notice::Worded(_) => true,
        // The slip opens with the orders, Attacks and braces that stand.
        Notice::Braced { .. }
        | Notice::UnderAttack { .. }
        | Notice::PutBack
        | Notice::Shared { .. }
        | Notice::SharedContact { .. }
        | Notice::Filed { .. }
        | Notice::Withdrawn { .. }
        | Notice::FiledMany { .. }
        | Notice::Kept(_)
        | Notice::Reordered { .. }
        | Notice::Reminder { .. }
        | Notice::Asked(_)
        | Notice::RequestWithdrawn(_)
        | Notice::Uses(_)
        | Notice::OfferDropped
        | Notice::Welcome(_)
        | Notice::Parted(_)
        | Notice::Retired(_)
        | Notice::Switched(_)
        | Notice::Erased
        | Notice::Bulletin { .. } => false,
    }
}

/// One character's pages: what they have, then held words, then what they were told, newest first.
pub fn slip(dossier: &Dossier, standing: Standing, told: &[(Time, &Notice)]) -> String {
    let zone = dossier.public.zone();
    let reader = dossier.character();
    let affairs = with_earlier_contacts(home::affairs(Message::default(), dossier), dossier);
    let mut blocks = blocks_of(&affairs.body, &zone);
    for held in dossier.held_words() {
        blocks.extend(item(
            &notice::printed(&Notice::Narrated(held), reader),
            "New",
            &zone,
        ));
    }
    for (at, told) in told {
        blocks.extend(item(
            &notice::printed(told, reader),
            &day(at.date(&zone)),
            &zone,
        ));
    }
    let mut pages = paged(&blocks);
    if standing == Standing::OnPaper {
        pages.push(order_form(dossier.public.system(), dossier.public.book()));
    }
    let name = text(dossier.name().as_str());
    let mut html = String::new();
    for (number, page) in (1..).zip(&pages) {
        html += &format!(
            "<section><h1>{name}</h1><small>Page {number} of {}</small><div>{page}</div></section>\n",
            pages.len()
        );
    }
    if pages.len() % 2 == 1 {
        html += &format!(
            "<section class=back><h1>{name}</h1><small>Back of page {}, left blank</small></section>\n",
            pages.len()
        );
    }
    html
}

/// Paper has no button for the rest, and an order on a contact needs its number.
fn with_earlier_contacts(affairs: Message, dossier: &Dossier) -> Message {
    let earlier = dossier.contacts().skip(home::NEWEST).enumerate();
    let useful = earlier.filter(|(at, contact)| *at < EARLIER_CONTACTS || contact.attackable);
    affairs.section(
        "Earlier contacts",
        useful.map(|(_, contact)| influence::contact_line(&contact)),
    )
}

/// The file of slips.
pub fn file(slips: &str) -> String {
    let choice = "<label><input type=checkbox id=one-sided> I print on one side only: leave out the blank backs</label>\n";
    super::document(
        "Slips",
        include_str!("slips.css"),
        &format!("{choice}{slips}"),
        include_str!("slips.js"),
    )
}

fn item(message: &Message, when: &str, zone: &TimeZone) -> Vec<Block> {
    let title = markdown::inline(&message.title, zone, &text);
    let heading = Block {
        html: format!("<h2>{title} <small>{when}</small></h2>"),
        rows: rows(&format!("{} {when}", message.title)) + 1,
        is_heading: true,
    };
    std::iter::once(heading)
        .chain(blocks_of(&message.body, zone))
        .collect()
}

fn blocks_of(words: &str, zone: &TimeZone) -> Vec<Block> {
    let block = |html: String| Block {
        rows: rows(
            &html
                .split('<')
                .map(|part| part.split_once('>').map_or(part, |(_, shown)| shown))
                .collect::<String>(),
        ),
        is_heading: html.starts_with("<p><b>") && html.ends_with("</b>"),
        html,
    };
    markdown::blocks(words, zone, &text)
        .into_iter()
        .map(block)
        .collect()
}

fn rows(line: &str) -> usize {
    display_width(&label(line)).div_ceil(COLUMNS).max(1)
}

/// A heading stays with what follows it.
fn paged(blocks: &[Block]) -> Vec<String> {
    let mut pages = vec![String::new()];
    let mut used = 0;
    for run in blocks.chunk_by(|block, _| block.is_heading) {
        let rows: usize = run.iter().map(|block| block.rows).sum();
        if used > 0 && used + rows > ROWS {
            pages.push(String::new());
            used = 0;
        }
        used += rows;
        let page = pages.last_mut().expect("there is a page");
        page.extend(run.iter().map(|block| block.html.as_str()));
    }
    pages
}

/// In Influence its columns are those of a sheet of orders.
fn order_form(system: System, book: Book) -> String {
    let (advice, columns): (_, &[&str]) = match system {
        System::Influence => (
            match book {
                Book::Walker => {
                    "An order is Act, Request, Block, Guard, Watch, Grow, Conceal, Trace, Attack, Combine, Assist or Buy."
                }
                Book::DarkEpics => {
                    "An order is Act, Request, Block, Defend, Watch, Follow, Grow, Conceal, Trace, Attack, Combine, Assist, Share or Buy."
                }
            },
            &[
                "Order",
                "Category",
                "Endeavor",
                "Actions",
                "Boost",
                book.cover_word(),
                "Aid",
                "Target",
                "In",
            ],
        ),
        System::Allies => (
            "Name an action from the list, or Attack, Block, Brace, Combine, Defend, Follow, Growth, Trace or Watch.",
            &["Type", "Action", "Uses", "Target", "Secretly?"],
        ),
    };
    let headings: String = columns
        .iter()
        .map(|column| format!("<th>{column}"))
        .collect();
    let row = format!(
        "<tr>{}<tr><td colspan={}>Details",
        "<td>".repeat(columns.len()),
        columns.len()
    );
    format!(
        "<h2>Your next orders</h2><p>{advice}<table><tr>{headings}{}</table>",
        row.repeat(BLANK_ORDERS)
    )
}
