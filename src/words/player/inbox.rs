//! `/inbox`, and what a DM says to someone who wants less.

use super::notice::notice;
use super::talk;
use crate::intent::{Intent, Own, Who};
use crate::rules::facts::{Audience, Lapse, Notice};
use crate::rules::model::{CharacterId, EntryId, Name, RequestId, Time};
use crate::rules::views::Dossier;
use crate::words::message::{Choice, Message, PAGE, Tone};
use crate::words::text::{count, label, length, moment, some_of};

/// The most messages on a page.
pub const SHOWN: usize = 5;

/// A notice as an inbox holds it.
pub struct Letter<'a> {
    pub at: Time,
    pub unread: bool,
    pub lapse: Option<Lapse>,
    /// What it warned of is over, or what it gave has lapsed.
    pub overtaken: bool,
    pub notice: &'a Notice,
    pub to: Audience,
    /// The entry that sent it, which no player is shown.
    pub entry: EntryId,
}

/// Whether a notice's buttons would still work, but no longer answer it.
pub fn is_overtaken(notice: &Notice, dossier: &Dossier) -> bool {
    let now = dossier.public.now();
    match notice {
        Notice::UnderAttack { sphere, .. } => {
            let mut attacks = dossier.attacks().into_iter();
            let is_open = attacks.any(|attack| {
                attack.target.is_none() && attack.sphere == dossier.public.sphere_name(sphere.id)
            });
            !is_open
        }
        Notice::Gifted { sphere, .. } => !dossier
            .gifts()
            .iter()
            .any(|gift| gift.sphere.id == sphere.id),
        Notice::Reminder { locks, .. } => *locks <= now,
        Notice::Uses(uses) => uses.at <= now,
        Notice::Welcome(_) => true,
        _ => false,
    }
}

/// Where a page starts: after so many notices, at this part of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    pub skip: u32,
    pub part: usize,
}

/// One page, from the letters that start at the bookmark, and how many of them it shows to their
/// end. There is an older page if any is left over, so give it one more than `SHOWN`.
/// `trail` is where each newer page began, and `is_open` says whether an offer can still be taken up.
pub fn page(
    letters: &[Letter],
    who: Who,
    from: Bookmark,
    trail: &[(u32, usize)],
    is_open: impl Fn(CharacterId, RequestId) -> bool,
) -> (Message, usize) {
    let mut page = Message::new(Tone::Plain, "Inbox");
    let mut choices = Vec::new();
    let mut left_over = None;
    for (shown, part) in parts(letters, from.part).enumerate() {
        let letter = &letters[part.letter];
        let text = letter.text(&part.message);
        let is_full = shown == SHOWN || length(&page.body) + length(&text) > PAGE;
        if shown > 0 && is_full {
            left_over = Some(part);
            break;
        }
        page = page.paragraph([text]);
        let offer = letter.offer();
        if letter.lapse.is_none()
            && !letter.overtaken
            && offer.is_none_or(|(character, offer)| is_open(character, offer))
        {
            choices.extend(as_choices(part.message));
        }
    }
    if letters.is_empty() {
        page = page.line("Nothing yet. Results, reports and storytellers' answers are kept here.");
    }
    page = page.menu("Act on a message…", choices);
    if let Some((&(skip, part), earlier)) = trail.split_last() {
        let newer = Own::Inbox {
            skip,
            part,
            trail: earlier.to_vec(),
        };
        page = page.button("Newer", Intent::Own(who, newer));
    }
    if from != Bookmark::default() {
        page = page.button("Newest", Intent::Own(who, Own::INBOX));
    }
    let Some(next) = left_over else {
        return (page, letters.len());
    };
    let older = Own::Inbox {
        skip: from.skip + next.letter as u32,
        part: next.number,
        trail: [trail, &[(from.skip, from.part)]].concat(),
    };
    (page.button("Older", Intent::Own(who, older)), next.letter)
}

/// As much of a letter as one message holds. Both numbers count from 0.
struct LetterPart {
    letter: usize,
    number: usize,
    message: Message,
}

/// Every part of every letter, from this part of the first.
fn parts(letters: &[Letter], first_part: usize) -> impl Iterator<Item = LetterPart> {
    letters.iter().enumerate().flat_map(move |(letter, held)| {
        let messages = talk::with_ask(
            notice(held.notice, held.to),
            held.notice,
            held.to,
            held.entry,
        )
        .split();
        // Newer mail may have put a shorter letter where the bookmark was.
        let already_read = if letter == 0 && first_part < messages.len() {
            first_part
        } else {
            0
        };
        let numbered = messages.into_iter().enumerate().skip(already_read);
        numbered.map(move |(number, message)| LetterPart {
            letter,
            number,
            message,
        })
    })
}

impl Letter<'_> {
    fn text(&self, part: &Message) -> String {
        let new = if self.unread { "🆕 " } else { "" };
        let undone = match self.lapse {
            Some(Lapse::Undone) => " · **since undone**",
            Some(Lapse::Changed) => " · **since changed**",
            None => "",
        };
        let body = part.body.replace("\n\n", "\n");
        format!(
            "{new}**{}** · {}{undone}\n{body}",
            part.title,
            moment(self.at)
        )
    }

    /// The offer that it makes.
    fn offer(&self) -> Option<(CharacterId, RequestId)> {
        match (self.notice, self.to) {
            (Notice::Offered { request, .. }, Audience::Character(character)) => {
                Some((character, *request))
            }
            _ => None,
        }
    }
}

/// A notice's own buttons come along, so that closed DMs lose nothing.
fn as_choices(message: Message) -> Vec<Choice> {
    let title = label(&message.title);
    let mut choices = Vec::new();
    for button in message.buttons {
        choices.push(Choice::new(button.label, &title, button.intent));
    }
    if let Some(menu) = message.menu {
        choices.extend(menu.choices);
    }
    choices
}

/// C6: what stands in place of a DM that no longer holds.
pub fn lapsed(lapse: Lapse) -> Message {
    let done = match lapse {
        Lapse::Undone => "undone",
        Lapse::Changed => "changed",
    };
    Message::new(Tone::Plain, "No longer holds").line(format!(
        "A storyteller has since {done} what this message was about."
    ))
}

/// What stands in place of a later part of a DM that has become shorter.
pub fn emptied() -> Message {
    Message::new(Tone::Plain, "No longer holds").line("See the message above.")
}

/// The DM for someone who wants to hear only that there is mail.
pub fn knock(about: &str) -> Message {
    let message =
        Message::new(Tone::Alert, "You have mail").line("Read it with `/inbox` in the server.");
    Message {
        about: about.into(),
        ..message
    }
}

/// Lines that say what is unread. `others` are the reader's other characters who have mail.
pub fn reminders(unread: u32, others: &[&Name]) -> Vec<String> {
    let mut lines = Vec::new();
    if unread > 0 {
        let messages = count(unread, "unread message");
        lines.push(format!("📬 You have {messages} in `/inbox`."));
    }
    if !others.is_empty() {
        let names = some_of(others, 1);
        lines.push(format!(
            "📬 There is mail for {names}: give `/inbox` a `character`."
        ));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::facts::Said;
    use crate::rules::model::{ActionId, Caption, CityId, Named, Speaker, SphereId, System};

    fn letter(notice: &Notice) -> Letter<'_> {
        Letter {
            at: Time(0),
            entry: EntryId(1),
            unread: true,
            lapse: None,
            overtaken: false,
            notice,
            to: CharacterId(1).into(),
        }
    }

    fn older(page: &Message) -> Option<Bookmark> {
        let button = page.buttons.iter().find(|button| button.label == "Older")?;
        match button.intent {
            Intent::Own(_, Own::Inbox { skip, part, .. }) => Some(Bookmark { skip, part }),
            _ => None,
        }
    }

    #[test]
    fn paging_shows_each_line_of_a_long_notice_once_and_in_order() {
        let lines: Vec<_> = (0..1_200).map(|number| format!("line {number}")).collect();
        let long = Notice::Said(Said {
            asked: Vec::new(),
            with_narrator: false,
            speaker: Speaker::Storyteller,
            caption: Caption::General,
            text: lines.join("\n"),
        });
        let letters = [&Notice::PutBack, &long, &Notice::OfferDropped].map(letter);

        let mut read = String::new();
        let mut finished = 0;
        let mut bookmark = Some(Bookmark::default());
        while let Some(from) = bookmark {
            assert_eq!(from.skip as usize, finished);
            let (page, whole) = page(&letters[finished..], Who::Active, from, &[], |_, _| true);
            read += &format!("{}\n", page.body);
            finished += whole;
            bookmark = older(&page);
        }
        let shown: Vec<_> = read
            .lines()
            .filter(|line| line.starts_with("line "))
            .collect();
        assert_eq!(shown, lines);
        assert_eq!(finished, letters.len());
    }

    #[test]
    fn a_closed_offer_can_be_read_but_not_acted_on() {
        let offer = Notice::Offered {
            book: Default::default(),
            request: RequestId(7),
            sphere: Named {
                id: SphereId(2),
                name: Name::new("Media"),
            },
            action: Named {
                id: ActionId(3),
                name: Name::new("A favour"),
            },
            city: CityId(1),
            away: None,
            level: 2,
            listed: false,
            details: "Find her.".into(),
            system: System::Allies,
        };
        let while_open = |open: u32| {
            let is_open = |_, request| request == RequestId(open);
            page(
                &[letter(&offer)],
                Who::Active,
                Bookmark::default(),
                &[],
                is_open,
            )
            .0
        };
        assert_eq!(while_open(7).menu.unwrap().choices.len(), 4);
        assert_eq!(while_open(8).menu, None);
        assert_eq!(while_open(8).body, while_open(7).body);
    }
}
