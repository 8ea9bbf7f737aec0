//! G5: written outcomes. A list action that succeeds waits for one; anything else may be given one.

use super::sending::{self, send_or_hold};
use super::{Prose, gazette};
use crate::rules::facts::{Refusal, Refused, StoryHeadline, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    ActName, ActionId, Caption, CharacterId, EntryId, Game, Kind, Matter, Names, Order, OrderAim,
    Passage, PassageKind, PromisedLead, Request, RequestId, Row, Scene, SphereId, StockAnswer,
    Verdict,
};
use crate::rules::story::StoryRefusal;

/// Who did what in a scene, as they know it themselves.
pub struct Doing {
    pub actor: CharacterId,
    pub sphere: SphereId,
    pub caption: Caption,
    pub details: String,
}

impl Doing {
    /// A scene that is in memory, or was recalled.
    pub fn of(game: &Game, scene: Scene) -> Refused<Self> {
        let names = game.names();
        let doing = match scene {
            Scene::Deed(entry) => game.deeds.get(&entry).map(|deed| Self {
                actor: deed.actor,
                sphere: deed.sphere,
                caption: Caption::Action {
                    sphere: names.sphere(deed.sphere),
                    action: names.act(deed.act),
                },
                details: deed.details.clone(),
            }),
            Scene::Order(_) => {
                let order = scene.order().and_then(|key| game.orders.get(&key));
                order.map(|order| Self::of_order(order, names))
            }
            Scene::Card(id) => game
                .requests
                .get(&id)
                .and_then(|card| Self::of_card(card, names)),
        };
        doing.ok_or(Refusal::Gone)
    }

    pub fn of_order(order: &Order, names: Names) -> Self {
        let sphere = names.sphere(order.sphere);
        let mut doing = Self {
            actor: order.character,
            sphere: order.sphere,
            caption: Caption::Order {
                sphere: sphere.clone(),
                number: order.number,
            },
            details: String::new(),
        };
        if let OrderAim::Act {
            action, details, ..
        } = &order.aim
        {
            let action = ActName::Listed(names.action(*action));
            doing.caption = Caption::Action { sphere, action };
            doing.details.clone_from(details);
        }
        doing
    }

    /// `None` for a card that asks for no outcome.
    pub fn of_card(card: &Request, names: Names) -> Option<Self> {
        let Matter::Outcome {
            place,
            action,
            details,
            ..
        } = &card.matter
        else {
            return None;
        };
        Some(Self {
            actor: card.character?,
            sphere: place.sphere,
            caption: Caption::Action {
                sphere: names.sphere(place.sphere),
                action: ActName::Listed(names.action(*action)),
            },
            details: details.clone(),
        })
    }
}

/// A scene has one outcome, so writing it again makes a new version of the same passage.
fn outcome(ledger: &mut Ledger, scene: Scene, doing: Doing, text: Option<String>) -> Passage {
    let earlier = ledger.outcome_of(scene).cloned();
    let passage = earlier.unwrap_or_else(|| {
        sending::passage(ledger, doing.actor, PassageKind::Outcome, Caption::General)
    });
    Passage {
        scene: Some(scene),
        caption: doing.caption,
        details: doing.details,
        text,
        author: ledger.caller.person,
        ..passage
    }
}

/// The outcome that answers a card. The caller settles the card, and sends the outcome.
fn outcome_for(ledger: &mut Ledger, card: &Request, text: Option<String>) -> Refused<Passage> {
    let scene = card.scene().ok_or(Refusal::WrongAnswer)?;
    let doing = Doing::of_card(card, ledger.names()).ok_or(Refusal::WrongAnswer)?;
    Ok(Passage {
        awaited: Some(Box::new(card.clone())),
        ..outcome(ledger, scene, doing, text)
    })
}

/// G5: a list action that succeeded gets its written outcome or, with none, is closed as routine.
pub fn answer_card(ledger: &mut Ledger, card: &Request, prose: Option<&Prose>) -> Refused<Verdict> {
    let mut verdict = Verdict::Routine;
    let mut text = None;
    if let Some(prose) = prose {
        verdict = Verdict::Narrated;
        text = Some(limits::required(&prose.text, limits::NARRATION)?);
    }
    let passage = outcome_for(ledger, card, text)?;
    if let (Some(scene), Some(prose)) = (card.scene(), prose) {
        gazette::clip(ledger, scene, prose.news.as_deref())?;
    }
    send_or_hold(ledger, vec![passage]);
    Ok(verdict)
}

impl Game {
    /// The move's card must have been recalled.
    pub fn has_sent_back(&self, scene: Scene) -> bool {
        self.requests
            .all()
            .any(|card| card.scene() == Some(scene) && card.verdict == Some(Verdict::Declined))
    }
}

/// Refuses a move that has no result to change or to write of. C4: one that was sent back is void.
/// C3: one whose close is reopened has yet to be judged again. Its card must have been recalled.
pub fn check_in_play(game: &Game, scene: Scene) -> Refused {
    ensure(!game.has_sent_back(scene), StoryRefusal::SentBack.into())?;
    ensure(
        !game.is_set_aside(Some(scene)),
        StoryRefusal::SetAside.into(),
    )
}

/// Rewrites the outcome that a card was answered with.
pub fn edit_card(ledger: &mut Ledger, id: RequestId, prose: &Prose) -> Refused {
    let card = ledger
        .before
        .requests
        .get(&id)
        .ok_or(Refusal::RequestGone)?;
    let was_answered = matches!(card.verdict, Some(Verdict::Narrated | Verdict::Routine));
    ensure(was_answered, Refusal::WrongAnswer)?;
    let scene = card.scene().ok_or(Refusal::WrongAnswer)?;
    check_in_play(ledger, scene)?;
    // Its outcome may have gone with a result that has since changed.
    let was_withdrawn = ledger
        .passages
        .all()
        .any(|words| words.scene == Some(scene) && words.kind == PassageKind::Withdrawn);
    ensure(
        ledger.outcome_of(scene).is_some() || !was_withdrawn,
        Refusal::RequestGone,
    )?;
    let doing = Doing::of_card(card, ledger.names()).ok_or(Refusal::WrongAnswer)?;
    write(ledger, scene, doing, prose)
}

/// Any action or order can be narrated, whatever its result. C4: one that was sent back has none.
pub(super) fn narrate(ledger: &mut Ledger, scene: Scene, prose: &Prose) -> Refused {
    check_in_play(ledger, scene)?;
    let doing = Doing::of(ledger, scene)?;
    write(ledger, scene, doing, prose)
}

fn write(ledger: &mut Ledger, scene: Scene, doing: Doing, prose: &Prose) -> Refused {
    let game = ledger.before;
    let text = Some(limits::required(&prose.text, limits::NARRATION)?);
    let earlier = game.outcome_of(scene);
    let headline = StoryHeadline::Narrated {
        character: game.name(doing.actor),
        caption: doing.caption.clone(),
        is_edit: earlier.is_some(),
    };
    ledger.concerns_in(doing.actor, doing.sphere);
    gazette::clip(ledger, scene, prose.news.as_deref())?;

    let card = game
        .waiting_card(scene)
        .filter(|card| !game.has_set_aside(card));
    if let Some(card) = card {
        let passage = outcome_for(ledger, card, text)?;
        ledger.settle(card, Verdict::Narrated);
        send_or_hold(ledger, vec![passage]);
    } else if earlier.is_none_or(|earlier| earlier.text != text) {
        // Where only the city's side has changed, the actor hears nothing.
        let passage = outcome(ledger, scene, doing, text);
        send_or_hold(ledger, vec![passage]);
    }
    ensure(ledger.changes().next().is_some(), Refusal::NothingToChange)?;
    ledger.file_under(Kind::Story);
    ledger.title(headline);
    Ok(())
}

/// Other words, for a victim, a witness or anyone. They carry nothing of the scene but what the
/// storyteller wrote and, if the storyteller chooses, a lead (A33).
pub(super) fn tell(
    ledger: &mut Ledger,
    reader: CharacterId,
    text: &str,
    scene: Option<Scene>,
    lead: Option<EntryId>,
) -> Refused {
    ledger.check_character(reader)?;
    let mut passage = sending::passage(ledger, reader, PassageKind::Aside, Caption::Words);
    passage.text = Some(limits::required(text, limits::NARRATION)?);
    passage.scene = scene.or(lead.map(Scene::Deed));
    if let Some(scene) = scene {
        check_in_play(ledger, scene)?;
        Doing::of(ledger, scene)?;
    }
    if let Some(entry) = lead {
        let deed = ledger.before.deeds.get(&entry);
        let deed = deed.ok_or(Refusal::NotAnAction(entry))?;
        ledger.within(deed.sphere);
        passage.lead = Some(PromisedLead {
            deed: entry,
            sphere: deed.sphere,
            act: deed.act,
        });
    }
    send_or_hold(ledger, vec![passage]);
    sending::check_room(ledger)?;
    let headline = StoryHeadline::Told(ledger.name(reader));
    ledger.file_under(Kind::Story);
    ledger.title(headline);
    Ok(())
}

/// One outcome for every success of an action, waiting or to come, until the period ends.
///
/// An Influence cycle's successes come at its close. So an answer to those of a cycle that has
/// closed belongs to that cycle, and is not given again at the next close.
pub(super) fn answer_all(
    ledger: &mut Ledger,
    sphere: SphereId,
    action: ActionId,
    text: &str,
) -> Refused {
    let game = ledger.before;
    let name = game.check_listed(sphere, action)?.name.clone();
    let waiting: Vec<&Request> = game
        .queue()
        .filter(|card| card.scene().is_some() && card.matter.action() == Some(action))
        .collect();
    let periods = waiting.iter().map(|card| period_of(game, card));
    let answer = StockAnswer {
        action,
        period: periods.min().unwrap_or(game.period().number),
        text: limits::required(text, limits::NARRATION)?,
        author: ledger.caller.person,
    };
    let stands = answer.period == game.period().number;

    let mut passages = Vec::new();
    for card in &waiting {
        passages.push(give_stock_answer(ledger, card, &answer)?);
    }
    send_or_hold(ledger, passages);
    // C3: one for a cycle that has closed is kept for a late order, unless the next has its own.
    let former = game.stock_answers.get(&action);
    if former.is_none_or(|former| former.period <= answer.period) || stands {
        ledger.put(answer);
    }
    ledger.within(sphere);
    let headline = StoryHeadline::Answered {
        sphere: game.sphere_name(sphere),
        action: name,
        waiting: waiting.len(),
        stands,
    };
    ledger.file_under(Kind::Story);
    ledger.title(headline);
    Ok(())
}

fn period_of(game: &Game, card: &Request) -> u32 {
    match card.scene() {
        Some(Scene::Order(order)) => order.period,
        _ => game.period().number,
    }
}

fn give_stock_answer(
    ledger: &mut Ledger,
    card: &Request,
    answer: &StockAnswer,
) -> Refused<Passage> {
    let passage = outcome_for(ledger, card, Some(answer.text.clone()))?;
    ledger.put(Request {
        verdict: Some(Verdict::Narrated),
        decided_by: answer.author,
        ..card.clone()
    });
    Ok(Passage {
        author: answer.author,
        ..passage
    })
}

/// Answers each card that this ruling queued, if its action has an answer for the period.
pub(super) fn use_stock_answers(ledger: &mut Ledger) {
    let game = ledger.before;
    if game.stock_answers.count() == 0 || matches!(ledger.kind(), Kind::Undo | Kind::Redo) {
        return;
    }
    let mut answerable = Vec::new();
    for change in ledger.changes() {
        if let (None, Some(Row::Request(card))) = (&change.before, &change.after)
            && card.is_queued()
            && let Some(action) = card.matter.action()
            && let Some(answer) = game.stock_answers.get(&action)
            && answer.period == period_of(game, card)
        {
            answerable.push((card.clone(), answer));
        }
    }
    let mut passages = Vec::new();
    for (card, answer) in answerable {
        passages.extend(give_stock_answer(ledger, &card, answer).ok());
    }
    send_or_hold(ledger, passages);
}
