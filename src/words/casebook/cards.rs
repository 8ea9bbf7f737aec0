//! The record's cards: a move as it now stands, a change of level, or any other entry. A card's
//! classes are its kinds, and the script finds its characters and spheres from its links.

use itertools::Itertools;

use super::pen::Pen;
use crate::rules::facts::{Correction, Entry, EntryBody, Judgement, Remark, Step, StoryStep};
use crate::rules::model::{
    Act, Basic, CharacterId, Deed, EntryId, Kind, LineFate, MoveResult, Order, OrderAim, Outcome,
    Roll, Row, Speaker, Speech, SphereId,
};
use crate::rules::views::{Annals, EntryMove, MoveFile};
use crate::words::desk::amendment::move_result;
use crate::words::desk::audit::{WordedEntry, knowers};
use crate::words::desk::talk::quoted;
use crate::words::desk::{deed, reckoning, writing};
use crate::words::player::influence;
use crate::words::text::{count, quote, rich_quote};

/// How many lines are kept of an entry that only lists changes.
const LINES_OF_A_LIST: usize = 40;

/// One message of a conversation.
pub struct Spoken {
    pub speech: Speech,
    pub by_narrator: bool,
}

/// What later entries have added to a move.
#[derive(Default)]
pub struct Sequel {
    /// The entries that have no card but the move's, newest first.
    pub entries: Vec<EntryId>,
    pub talk: Vec<Spoken>,
    /// An Attack's rolls, in HTML.
    clash: String,
    /// Its corrections in HTML, newest first.
    pub history: Vec<String>,
}

/// What is known of an entry beside its own facts.
pub struct Margin {
    pub worded: WordedEntry,
    pub sphere: Option<SphereId>,
    /// Whose affairs it touched.
    pub characters: Vec<CharacterId>,
    pub talk: Vec<Spoken>,
}

impl Pen<'_> {
    /// Adds to an Attack the entry that rolled it.
    pub fn note_clash(&self, sequel: &mut Sequel, entry: &Entry) {
        sequel.entries.push(entry.number);
        sequel.clash = self.clash(entry);
    }

    /// A line for a card's history, of an entry that changed what the card shows.
    pub fn correction(&self, entry: &Entry, worded: &WordedEntry) -> String {
        let mut title = self.line(&worded.title);
        if !entry.stands() {
            title = format!("<s>{title}</s>");
        }
        let mut line = format!(
            "<p class=h>{}: {title} ({})",
            self.day(entry.at),
            self.entry(entry.number)
        );
        if let EntryBody::Facts { account, .. } = &entry.body
            && let Some(Remark::Reason(reason)) = &account.remark
        {
            line += &self.lines(&quote(reason));
        }
        for step in entry.steps().iter().filter(|_| entry.stands()) {
            if let Step::Mended(Correction::RolledAgain { roll, defense }) = step {
                line += &dice("New roll: ", roll);
                line.extend(defense.iter().map(|roll| dice("Defense: ", roll)));
            }
        }
        line
    }

    pub fn deed(
        &self,
        annals: &Annals,
        entry: &Entry,
        done: &Deed,
        margin: Margin,
        mut sequel: Sequel,
    ) -> String {
        let names = annals.game.names();
        let file = annals.file(EntryMove::Deed(done));
        let mut what = self.line(&names.act(done.act).to_string());
        match (file.target, names.aim(done.act, done.aim)) {
            (Some(target), _) => what += &format!(" → {}", self.character(target)),
            (None, Some(aim)) => what += &self.line(&format!(" ({aim})")),
            (None, None) => {}
        }
        let mut body = String::new();
        for step in entry.steps() {
            match step {
                Step::Acted(attempt) => {
                    body += &self.lines(&quote(&done.details));
                    body += &self.lines(&deed::payment(done, attempt, names));
                    body += &self.lines(&deed::block_met(attempt, names).unwrap_or_default());
                    body.extend(attempt.roll.iter().map(|roll| dice("", roll)));
                    let was_rolled_so = attempt
                        .roll
                        .as_ref()
                        .is_none_or(|roll| file.result == MoveResult::Decided(roll.outcome()));
                    if was_rolled_so && sequel.history.is_empty() && sequel.clash.is_empty() {
                        body += &self.lines(
                            &deed::learned(done, &attempt.finding, names).unwrap_or_default(),
                        );
                    }
                }
                Step::Story(StoryStep::Noted(note)) => body += &self.lines(&writing::note(note)),
                _ => {}
            }
        }
        if entry.steps().is_empty() {
            body += &self.lines(&margin.worded.story);
        }
        body += &self.clash(entry);
        sequel.talk.extend(margin.talk);
        let head = Head {
            id: format!("e{}", entry.number.0),
            kind: done.act.kind().to_string().replace(' ', ""),
            sphere: done.sphere,
            what,
            when: format!("{} · {}", self.day(entry.at), self.entry(entry.number)),
        };
        self.move_card(head, &file, &body, &sequel)
    }

    /// `blocks` are those of its cycle on its endeavor.
    pub fn order(
        &self,
        annals: &Annals,
        order: &Order,
        blocks: &[&Order],
        sequel: &Sequel,
    ) -> String {
        let file = annals.file(EntryMove::Order(order));
        let view = annals.game.names().order(order, None);
        let mut what = self.line(&influence::aim(&view));
        if let Some(target) = file.target.filter(|_| order.aim.contact().is_some()) {
            what += &format!(" → {}", self.character(target));
        }
        let mut facts = vec![influence::cost(&view)];
        facts.extend(view.city.iter().map(|city| format!("from {city}")));
        facts.extend(view.venue.iter().map(|city| format!("in {city}")));
        let mut facts = self.line(&facts.join(", "));
        match annals.verdict(order) {
            Some(Judgement::Endeavor {
                block: block @ 1.., ..
            }) => {
                let blockers = blocks.iter().map(|block| block.character).unique();
                facts += &format!(
                    " · met a Block of {block}, by {}",
                    self.characters(blockers)
                );
            }
            Some(Judgement::Trace { conceal, .. }) => {
                facts += &format!(" · against a {} of {conceal}", view.book.untraced_word())
            }
            Some(Judgement::Follow { seen, .. }) => {
                facts += &self.line(&format!(
                    " · {}",
                    reckoning::followed(seen, annals.game.names())
                ))
            }
            Some(Judgement::Attack { level, guard, .. }) => {
                facts += &format!(
                    " · against level {level} and a {} of {guard}",
                    view.book.guard_word()
                )
            }
            _ => {}
        }
        let mut body = self.lines(&quote(influence::details(&view))) + "<p>" + &facts;
        body.extend(
            order
                .note
                .iter()
                .map(|note| self.lines(&writing::note(note))),
        );
        let filed = sequel
            .entries
            .last()
            .map(|entry| format!(" · {}", self.entry(*entry)));
        let head = Head {
            id: format!("o{}-{}-{}", order.character.0, order.period, order.number),
            kind: view.book.word(order.aim.kind()),
            sphere: order.sphere,
            what,
            when: crate::words::text::day(order.filed) + &filed.unwrap_or_default(),
        };
        self.move_card(head, &file, &body, sequel)
    }

    fn move_card(&self, head: Head, file: &MoveFile, body: &str, sequel: &Sequel) -> String {
        let Head {
            id,
            kind,
            sphere,
            what,
            when,
        } = head;
        let (actor, sphere) = (self.character(file.actor), self.sphere(sphere));
        let badge = format!(
            "<b class={}>{}</b>",
            tone(file.result),
            move_result(file.result)
        );
        let mut card = format!(
            "<article id={id} class={kind}><h3>{badge} {actor} · {sphere} · {what}</h3><small>{when}</small>{body}{}",
            sequel.clash
        );
        card.extend(sequel.history.iter().rev().map(String::as_str));
        if let Some(outcome) = file.outcome {
            let heading = if outcome.held {
                "Outcome, held"
            } else {
                "Outcome"
            };
            card += &match &outcome.text {
                Some(words) => format!("<h4>{heading}</h4>{}", self.lines(&rich_quote(words))),
                None => format!("<h4>{heading}: routine</h4>"),
            };
        }
        if let Some(line) = file
            .line
            .filter(|line| matches!(line.fate, None | Some(LineFate::Published)))
        {
            let heading = if line.fate.is_some() {
                "In the gazette"
            } else {
                "For the gazette"
            };
            card += &format!("<h4>{heading}</h4>{}", self.lines(&rich_quote(&line.text)));
        }
        card += &self.talk(&sequel.talk);
        for (how, who) in knowers(file) {
            card += &format!("<p class=k>{how} {}", self.characters(who));
        }
        card.extend(
            sequel
                .entries
                .iter()
                .map(|entry| format!("<a id=e{}></a>", entry.0)),
        );
        card + "</article>\n"
    }

    fn clash(&self, entry: &Entry) -> String {
        let mut html = String::new();
        for step in entry.steps() {
            if let Step::Clashed(clash) = step {
                html.extend(clash.attack.iter().map(|roll| dice("Attack: ", roll)));
                html.extend(clash.defense.iter().map(|roll| dice("Defense: ", roll)));
            }
        }
        html
    }

    fn talk(&self, talk: &[Spoken]) -> String {
        let mut html = String::new();
        for Spoken {
            speech,
            by_narrator,
        } in talk.iter().sorted_by_key(|said| said.speech.at)
        {
            let who = match speech.speaker {
                Speaker::Player => "The player",
                Speaker::Storyteller if *by_narrator => "A narrator",
                Speaker::Storyteller => "A storyteller",
            };
            html += &format!(
                "<h4>{who}</h4>{}",
                self.lines(&quoted(speech.speaker, &speech.text))
            );
        }
        html
    }

    /// An entry that is no move. A close's orders have cards of their own.
    pub fn other(
        &self,
        annals: &Annals,
        entry: &Entry,
        margin: &Margin,
        sequel: &Sequel,
    ) -> String {
        let mut kinds = entry.kind.to_string().replace(' ', "");
        if entry.kind == Kind::Override
            && entry.changes().iter().any(|change| is_attack(change.row()))
        {
            kinds += " Attack";
        }
        let mut title = self.line(&margin.worded.title);
        let mut when = format!("{} · {}", self.day(entry.at), self.entry(entry.number));
        if let Some(undo) = entry.undone_by {
            title = format!("<b class=x>Undone</b> <s>{title}</s>");
            when += &format!(" · undone by {}", self.entry(undo));
        }
        when.extend(
            margin
                .sphere
                .map(|sphere| format!(" · {}", self.sphere(sphere))),
        );
        let story = match (&entry.body, entry.kind) {
            (EntryBody::Facts { account, .. }, Kind::Close) => {
                let closed = entry.reckoning();
                closed.map_or(String::new(), |closed| {
                    reckoning::in_brief(closed, account, self.game.names())
                })
            }
            (_, Kind::Import | Kind::Undo | Kind::Redo) => shortened(&margin.worded.story),
            _ => margin.worded.story.clone(),
        };
        let whose = margin
            .characters
            .iter()
            .filter(|_| entry.kind != Kind::Close)
            .map(|id| id.0)
            .join(" ");
        let card = format!(
            "<article id=e{} class=\"{kinds}\" data-c=\"{whose}\"><h3>{title}</h3><small>{when}</small>{}{}{}</article>\n",
            entry.number.0,
            self.lines(&story),
            sequel.history.iter().rev().join(""),
            self.talk(&margin.talk)
        );
        card + &self.levels_changed(annals, entry)
    }
}

/// What a move's card opens with, in HTML.
struct Head {
    id: String,
    kind: String,
    sphere: SphereId,
    what: String,
    when: String,
}

/// A success is in bold.
fn dice(whose: &str, roll: &Roll) -> String {
    let face = |face: &u8| {
        if roll.succeeds(*face) {
            format!("<b>{face}</b>")
        } else {
            format!("<i>{face}</i>")
        }
    };
    let pool = if roll.is_chance() {
        "Chance die".into()
    } else {
        format!("Pool {}", roll.pool.dice())
    };
    format!(
        "<p class=d>{whose}{pool} {}",
        roll.faces.iter().map(face).join("")
    )
}

/// Yes, no, blocked, waiting or struck out.
fn tone(result: MoveResult) -> char {
    match result {
        MoveResult::Decided(Outcome::Success | Outcome::Exceptional) => 'y',
        MoveResult::Decided(Outcome::Failure) => 'n',
        MoveResult::Decided(Outcome::Blocked) => 'b',
        MoveResult::Open | MoveResult::Sealed | MoveResult::Stood => 'w',
        MoveResult::Void | MoveResult::Withdrawn | MoveResult::SentBack | MoveResult::Undone => 'x',
    }
}

fn is_attack(row: &Row) -> bool {
    match row {
        Row::Deed(deed) => deed.act == Act::Basic(Basic::Attack),
        Row::Order(order) => matches!(order.aim, OrderAim::Attack(_)),
        _ => false,
    }
}

fn shortened(story: &str) -> String {
    let mut lines = story.lines();
    let start = lines.by_ref().take(LINES_OF_A_LIST).join("\n");
    match lines.count() {
        0 => start,
        more => format!("{start}\n…and {}, in the audit.", count(more, "more line")),
    }
}
