//! Each changed record as a line. This is what an override's entry and an undo's preview say.

use itertools::Itertools;

use super::breach::warning;
use crate::rules::facts::{
    Amendment, CastChange, Casting, Ending, ListedAs, Overdue, RecordView, Renumbered, RequestLine,
    Requester,
};
use crate::rules::model::{MoveResult, Name, Outcome, Period, Stage, Standing, System, Trait};
use crate::words::player::{allies, influence, notice};
use crate::words::refusal::verdict_word;
use crate::words::terms::zone_name;
use crate::words::text::{count, escape, moment, or, person, quote, rich_quote};

/// An amendment's words, in the parts that a title can and cannot show.
pub struct AmendmentWords {
    pub gist: String,
    /// The rest of its line, where that holds a timestamp.
    timing: Option<String>,
    /// What goes under its line.
    more: Option<String>,
}

impl From<String> for AmendmentWords {
    fn from(gist: String) -> Self {
        Self {
            gist,
            timing: None,
            more: None,
        }
    }
}

impl AmendmentWords {
    fn timed(gist: String, timing: String) -> Self {
        Self {
            timing: Some(timing),
            ..gist.into()
        }
    }

    fn explained(gist: String, more: String) -> Self {
        Self {
            more: Some(more),
            ..gist.into()
        }
    }

    /// All of it.
    pub fn lines(self) -> impl Iterator<Item = String> {
        let line = self.gist + &self.timing.unwrap_or_default();
        std::iter::once(line).chain(self.more)
    }

    /// What is left to say under a title that holds its gist.
    pub fn lines_under_title(self) -> Vec<String> {
        let said_in_full = self.timing.is_none();
        self.lines().skip(usize::from(said_in_full)).collect()
    }
}

/// `Kyle · Media 3`.
pub fn request_line(request_line: &RequestLine) -> String {
    let subject = notice::subject(&request_line.subject);
    match &request_line.by {
        Requester::Character(name) => format!("{name} · {subject}"),
        Requester::Person(asker) => format!("{} · {subject}", person(*asker)),
    }
}

/// What changed, and how.
pub fn words(amendment: &Amendment) -> AmendmentWords {
    let line = match amendment {
        Amendment::Put(put) => return record(put),
        Amendment::Removed(removed) => {
            let mut words = record(removed);
            words.gist.insert_str(0, "Removed: ");
            return words;
        }
        Amendment::HouseRule { from, to } => format!("House rule `{}`: {from} → {to}", to.rule()),
        Amendment::Character {
            name,
            change,
            numbers,
        } => character(name, change.as_ref(), numbers),
        Amendment::SphereRenamed { from, to } => format!("{from} is now called {to}"),
        Amendment::SphereRemoved(name) => format!("Removed: {name}, with its action list"),
        Amendment::TypeSet {
            name,
            skills,
            former,
        } => return type_set(name, skills, former.as_deref()),
        Amendment::Described {
            sphere,
            action,
            description,
        } => {
            let Some(description) = description else {
                return format!("{sphere}: “{action}” has no description now").into();
            };
            return AmendmentWords::explained(
                format!("{sphere}: “{action}” is described"),
                quote(description),
            );
        }
        Amendment::ActionEdited { sphere, from, to } => {
            format!("{sphere}: {} → {}", listed_as(from), listed_as(to))
        }
        Amendment::Result {
            actor,
            action,
            entry,
            from,
            to,
        } => {
            format!(
                "{actor}'s {action} (entry {}): {} → {}",
                entry.0,
                result(*from),
                result(*to)
            )
        }
        Amendment::OrderResult {
            character,
            order,
            from,
            to,
        } => format!(
            "{character} · {}: {} → {}",
            influence::order(order),
            move_result(*from),
            move_result(*to)
        ),
        Amendment::GiftRefilled {
            character,
            sphere,
            uses,
        } => format!(
            "{} back in the gift to {character}",
            count(*uses, &format!("{sphere} use"))
        ),
        Amendment::Requeued(asked) => format!("Back in the queue: {}", request_line(asked)),
        Amendment::Unqueued(asked) => format!("Off the queue: {}", request_line(asked)),
        Amendment::Offered(offer) => format!("Offered to {}", request_line(offer)),
        Amendment::OfferedAgain(offer) => format!("Offered again: {}", request_line(offer)),
        Amendment::OfferClosed(offer) => format!("Offer closed: {}", request_line(offer)),
        Amendment::Unpaused => "Play goes on".into(),
        Amendment::PeriodRestored {
            system: System::Allies,
            period,
        } => {
            format!("What was spent in period {} counts again", period.number)
        }
        Amendment::PeriodRestored {
            system: System::Influence,
            period,
        } => {
            format!(
                "{} is the {} again, with its orders",
                period.month.title(),
                period.month.word()
            )
        }
    };
    line.into()
}

fn result(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("open", |outcome| allies::outcome(outcome).1)
}

/// How a move stands, in a word.
pub fn move_result(result: MoveResult) -> &'static str {
    match result {
        MoveResult::Open => "Open",
        MoveResult::Sealed => "Sealed",
        MoveResult::Decided(outcome) => allies::outcome(outcome).1,
        MoveResult::Stood => "Stood",
        MoveResult::Void => "Void",
        MoveResult::Withdrawn => "Withdrawn",
        MoveResult::SentBack => "Sent back",
        MoveResult::Undone => "Undone",
    }
}

fn type_set(name: &Name, skills: &[Trait], former: Option<&[Trait]>) -> AmendmentWords {
    let gist = match former {
        Some(former) => format!("{name} rolls {} (was {})", or(skills), or(former)),
        None => format!("New Type: {name}, which rolls {}", or(skills)),
    };
    let mut more = Vec::new();
    for skill in skills.iter().filter(|skill| matches!(skill, Trait::Own(_))) {
        more.push(format!(
            "{skill} is a field of the roster, for `/st set` and `/chronicle import`."
        ));
    }
    if former.is_none() {
        more.push("`/chronicle action` adds to its list.".into());
    }
    AmendmentWords::explained(gist, more.join("\n"))
}

fn listed_as(action: &ListedAs) -> String {
    format!("“{}” (level {})", action.name, action.level)
}

fn character(name: &Name, change: Option<&CastChange>, numbers: &[Renumbered]) -> String {
    let line = match change {
        None => name.to_string(),
        Some(CastChange::Added(is)) => format!("{name} ({})", casting(is)),
        Some(CastChange::Removed(was)) => format!("Removed: {name} ({})", casting(was)),
        Some(CastChange::Renamed { from }) => format!("{from} is now called {name}"),
        Some(CastChange::RetiredSecretly) => {
            format!("{name} is out of play, and stays in players' lists")
        }
        Some(CastChange::Retired) => format!("{name} is out of play"),
        Some(CastChange::Changed { from, to }) => {
            format!("{name} · {} (was {})", casting(to), casting(from))
        }
    };
    if numbers.is_empty() {
        return line;
    }
    let is_new = matches!(change, Some(CastChange::Added(_)));
    let shown = |value: Option<u32>| value.map_or("none".into(), |value| value.to_string());
    let numbers = numbers.iter().map(|Renumbered { field, from, to }| {
        if is_new {
            format!("{field} {}", shown(*to))
        } else {
            format!("{field} {} → {}", shown(*from), shown(*to))
        }
    });
    format!("{line} · {}", numbers.format(", "))
}

pub(super) fn casting(casting: &Casting) -> String {
    let mut parts = Vec::new();
    match casting.standing {
        Standing::Played => {}
        Standing::OnPaper => parts.push("on paper".into()),
        Standing::Npc => parts.push("an NPC".into()),
        Standing::Hidden => parts.push("a hidden NPC".into()),
        Standing::Retired => parts.push("retired".into()),
    }
    if let Some(player) = casting.player {
        parts.push(format!("played by {}", person(player)));
    } else if let (Some(hint), Standing::OnPaper) = (&casting.hint, casting.standing) {
        parts.push(format!("played by {hint}"));
    } else if let Some(hint) = &casting.hint {
        parts.push(format!("unclaimed, meant for {hint}"));
    } else if casting.standing == Standing::Played {
        parts.push("unclaimed".into());
    }
    parts.join(", ")
}

fn record(record: &RecordView) -> AmendmentWords {
    match record {
        RecordView::Settings {
            system,
            zone,
            role,
            log,
        } => AmendmentWords::explained(
            format!(
                "{system} chronicle, in the {} time zone",
                escape(&zone_name(zone))
            ),
            format!("Storytellers: <@&{role}>. Log: <#{log}>."),
        ),
        RecordView::Notes { character, text } => {
            AmendmentWords::explained(format!("Notes on {character}"), rich_quote(text))
        }
        RecordView::Paused => AmendmentWords::explained(
            "Paused: no timer runs, and players' actions are refused".into(),
            "If the period's end passes meanwhile, resuming gives back the time that it has left."
                .into(),
        ),
        RecordView::Refund {
            character,
            sphere,
            uses,
        } => format!(
            "{} for {character}, on top of this period's",
            count(*uses, &format!("{sphere} use"))
        )
        .into(),
        RecordView::Recess(true) => "Only storytellers can file, strike or give"
            .to_owned()
            .into(),
        RecordView::Recess(false) => "Orders are no longer kept from players".to_owned().into(),
        RecordView::Resumed(overdue) => AmendmentWords {
            gist: "Resumed: timers run on from where they stopped".into(),
            timing: None,
            more: overdue.map(on_resuming).map(warning),
        },
        RecordView::Period {
            system,
            period: open,
        } => period(*system, open),
        RecordView::Sphere(name) => format!("New category: {name}").into(),
        RecordView::City { name, continent } => format!("City: {name}, in {continent}").into(),
        RecordView::ListAction {
            sphere,
            action,
            listed,
        } => {
            let side = if *listed { "On" } else { "Off" };
            format!("{side} the {sphere} list: {}", listed_as(action)).into()
        }
        RecordView::Favourite {
            person: player,
            character,
        } => format!("{} now plays as {character}", person(*player)).into(),
        RecordView::Request {
            request_line: asked,
            verdict: None,
        } => request_line(asked).into(),
        RecordView::Request {
            request_line: asked,
            verdict: Some(verdict),
        } => format!("{}: {}", verdict_word(*verdict), request_line(asked)).into(),
        RecordView::Gift {
            donor,
            recipient,
            uses,
        } => format!("{donor}'s gift of {} to {recipient}", count(*uses, "use")).into(),
        RecordView::Brace {
            character,
            sphere,
            uses,
        } => format!("{character} braces {sphere} with {}", count(*uses, "use")).into(),
        RecordView::Lead {
            holder,
            number,
            deed,
        } => format!("{holder}'s lead {number}, to entry {}", deed.0).into(),
        RecordView::Placement {
            owner,
            effect,
            ends,
        } => running(format!("{owner}'s {effect}"), *ends),
        RecordView::Attack {
            attacker,
            target,
            sphere,
            due,
        } => {
            let window = match due {
                Some(due) => format!("open {}", ending(*due)),
                None => "waiting for `/st window` or `/st result`".into(),
            };
            format!("{attacker}'s Attack on {target}'s {sphere}, {window}").into()
        }
        RecordView::LockOut {
            character,
            sphere,
            ends,
        } => running(format!("{character}'s lock-out in {sphere}"), *ends),
        RecordView::WeeksWait {
            character,
            target,
            sphere,
            ends,
        } => running(
            format!("{character}'s wait to Attack {target} in {sphere}"),
            *ends,
        ),
        RecordView::Modifier {
            character,
            sphere,
            dice,
        } => allies::modifier(*dice, &format!("{character}'s"), sphere.as_ref()).into(),
        RecordView::Purchase { character, sphere } => {
            format!("{character}'s one {sphere} purchase of the period").into()
        }
        RecordView::Order { character, order } => AmendmentWords::explained(
            format!(
                "{character} · {} · {}",
                influence::order(order),
                influence::price(order)
            ),
            quote(influence::details(order)),
        ),
        RecordView::Aid {
            character,
            place,
            actions,
        } => format!("{actions} of aid for {character} in {place}").into(),
        RecordView::Contact {
            holder,
            number,
            other,
            named,
        } => {
            let named = if *named { " (named)" } else { "" };
            format!("{holder}'s contact {number}, with {other}{named}").into()
        }
    }
}

fn on_resuming(overdue: Overdue) -> String {
    match overdue {
        Overdue::Refresh => "The period ended during the pause, so uses return now.".into(),
        Overdue::Close(ended) => {
            format!("{} ended during the pause, and closes now.", ended.title())
        }
        Overdue::Lock(ended) => format!(
            "{} ended during the pause, and locks now. `/st extend` reopens it.",
            ended.title()
        ),
    }
}

fn period(system: System, period: &Period) -> AmendmentWords {
    let name = match system {
        System::Allies => format!("Period {}", period.number),
        System::Influence => period.month.title(),
    };
    match (system, period.returns()) {
        (System::Allies, Some(ends)) => AmendmentWords::timed(
            name,
            format!(" runs until {}, when uses return", moment(ends)),
        ),
        (System::Influence, Some(ends)) => {
            AmendmentWords::timed(name, format!(" takes orders until {}", moment(ends)))
        }
        (System::Influence, None) if period.stage == Stage::Waiting => {
            format!("{name} is locked, and waits for `/st close`").into()
        }
        (System::Influence, None) => {
            format!("{name} takes orders until `/st close`, or a `/chronicle deadline`").into()
        }
        (System::Allies, None) => {
            format!("Period {} runs until `/st refresh`", period.number).into()
        }
    }
}

fn running(what: String, ends: Ending) -> AmendmentWords {
    let until = format!(", {}", ending(ends));
    match ends {
        Ending::Until(_) | Ending::EndedAt(_) => AmendmentWords::timed(what, until),
        Ending::HoursAfterResuming(_) | Ending::EndedBeforePause => (what + &until).into(),
    }
}

fn ending(ending: Ending) -> String {
    match ending {
        Ending::Until(time) => format!("until {}", moment(time)),
        Ending::EndedAt(time) => format!("ended {}", moment(time)),
        Ending::HoursAfterResuming(hours) => {
            format!("for {} after play resumes", count(hours, "hour"))
        }
        Ending::EndedBeforePause => "ended".into(),
    }
}
