//! `/story digest`: who is fighting whom, a line each.

use crate::intent::Desk;
use crate::rules::model::{Names, SphereId, System, Time};
use crate::rules::views::{
    Awareness, Encounter, Hunt, OpenAttack, SeatContest, StrokeKind, WarDigest,
};
use crate::words::message::{Message, Tone};
use crate::words::text::{count, moment, relative, some_of};

/// How many lines a section has before the rest are counted.
const LINES: usize = 6;

/// The digest of one sphere or all, from a moment until now.
pub fn screen(
    digest: &WarDigest,
    sphere: Option<SphereId>,
    since: Time,
    system: System,
    names: Names,
) -> Message {
    let title = match sphere {
        Some(sphere) => format!("Digest: {}", names.sphere(sphere)),
        None => "Digest".into(),
    };
    let idle = digest.idle.iter().map(|holder| names.character(*holder));
    Message::new(Tone::Plain, title)
        .line(format!("Since {}.", moment(since)))
        .when(digest.feuds.is_empty(), |quiet| {
            quiet.paragraph(["No feuds: no Attack has been decided, and no Block met."])
        })
        .section(
            "Feuds",
            first(&digest.feuds, |encounters| feud(encounters, system, names)),
        )
        .section(
            "Open Attacks",
            first(&digest.attacks, |open| attack(open, names)),
        )
        .section(
            "Closing in",
            first(&digest.hunts, |chase| hunt(chase, system, names)),
        )
        .section(
            "Contested seats",
            first(&digest.contests, |seats| contest(seats, names)),
        )
        .section("Idle", [some_of(idle, 12)])
        .button("Casebook", Desk::Casebook(None))
        .button("Board", Desk::Board { sphere })
}

fn first<T>(items: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    let mut lines: Vec<_> = items
        .iter()
        .take(LINES)
        .map(|item| format!("- {}", line(item)))
        .collect();
    if items.len() > LINES {
        lines.push(format!("…and {} more.", items.len() - LINES));
    }
    lines
}

/// `Watts took a Media dot from Kyle, who does not know who`.
pub fn stroke(stroke: &Encounter, system: System, names: Names) -> String {
    let from = names.character(stroke.from);
    let to = names.character(stroke.to);
    let sphere = names.sphere(stroke.sphere);
    let prize = match system {
        System::Allies => "dot",
        System::Influence => "level",
    };
    let article = if sphere.folded().starts_with(['a', 'e', 'i', 'o']) {
        "an"
    } else {
        "a"
    };
    let deed = match (stroke.kind, stroke.worked) {
        (StrokeKind::Attacked, Some(true)) => format!("took {article} {sphere} {prize} from"),
        (StrokeKind::Attacked, Some(false)) => format!("failed in {article} {sphere} Attack on"),
        (StrokeKind::Attacked, None) => format!("is making {article} {sphere} Attack on"),
        (StrokeKind::Blocked, _) => format!("put {article} {sphere} Block in the way of"),
        (StrokeKind::Traced, Some(true)) => format!("followed {article} {sphere} trail to"),
        (StrokeKind::Traced, _) => format!("lost {article} {sphere} trail that leads to"),
        (StrokeKind::Watched, Some(false)) => format!("failed to get {article} {sphere} eye on"),
        (StrokeKind::Watched, _) => format!("had {article} {sphere} eye on"),
        (StrokeKind::Helped, _) => format!("lent {sphere} help to"),
    };
    let awareness = match stroke.awareness {
        Awareness::Unaware => "has not noticed",
        Awareness::Noticed => "does not know who",
        Awareness::Knows => "knows who",
    };
    format!("{from} {deed} {to}, who {awareness}")
}

fn feud(encounters: &[Encounter], system: System, names: Names) -> String {
    let line = stroke(&encounters[0], system, names);
    match encounters.len() - 1 {
        0 => line,
        more => format!("{line} ({} between them)", count(more, "more blow")),
    }
}

fn attack(attack: &OpenAttack, names: Names) -> String {
    format!(
        "{} on {}'s {}, decided {}",
        names.character(attack.from),
        names.character(attack.to),
        names.place(attack.place),
        attack
            .due
            .map_or_else(|| "when a storyteller says".into(), relative)
    )
}

fn hunt(hunt: &Hunt, system: System, names: Names) -> String {
    let trail = match system {
        System::Allies => "nameless lead",
        System::Influence => "nameless contact",
    };
    let line = format!(
        "{} has {} to {}",
        names.character(hunt.hunter),
        count(hunt.trails, trail),
        names.character(hunt.quarry)
    );
    match hunt.traces {
        0 => line,
        traces => format!("{line}, and has tried {}", count(traces, "Trace")),
    }
}

fn contest(contest: &SeatContest, names: Names) -> String {
    let seats = match contest.free {
        0 => "full".into(),
        free => count(free, "free seat"),
    };
    let climbers = contest
        .climbers
        .iter()
        .map(|climber| names.character(*climber));
    format!(
        "{} {}: {seats}, and wanted by {}",
        names.place(contest.place),
        contest.level,
        some_of(climbers, 4)
    )
}
