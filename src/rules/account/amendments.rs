//! An entry's changed records, as a storyteller reads them.

use itertools::Itertools;

use super::{request_line, sheets};
use crate::rules::facts::{
    Account, Amendment, CastChange, Casting, Change, Correction, Ending, ListedAs, OrderView,
    RecordView, Step,
};
use crate::rules::model::{
    Aid, Bar, Character, GameTime, HOUR, Limit, ListAction, Matter, Names, Order, OrderState,
    Place, Recess, Refund, Request, Row, Sphere, Verdict,
};
use crate::rules::rulebook::{HouseRule, Rulebook};

/// What an entry changed, the chief of it first. Mere bookkeeping is left out.
pub fn amendments(account: &Account, changes: &[Change], names: Names) -> Vec<Amendment> {
    let reader = ChangeReader { account, names };
    let mut numbers = sheets::renumbered(account, changes, names);
    let mut amendments = Vec::new();
    for change in worth_telling(changes).filter(|change| !is_set_aside(account, change)) {
        match (&change.before, &change.after, change.row()) {
            (_, _, Row::Character(character)) => amendments.push(Amendment::Character {
                name: character.name.clone(),
                change: Some(recast(change, character)),
                numbers: numbers.remove(&character.id).unwrap_or_default(),
            }),
            (Some(Row::Rulebook(was)), Some(Row::Rulebook(is)), _) => {
                amendments.extend(reader.house_rules(was, is));
            }
            (_, Some(Row::ListAction(is)), _) => amendments.extend(reader.list_action(change, is)),
            (None, Some(Row::Refund(refund)), _) => {
                amendments.extend(reader.refund(refund, changes))
            }
            _ => amendments.extend(reader.amendment(change)),
        }
    }
    for (character, numbers) in numbers {
        let name = names.character(character);
        amendments.push(Amendment::Character {
            name,
            change: None,
            numbers,
        });
    }
    // Notes give an entry its title only when they are all that changed.
    amendments
        .sort_by_key(|amendment| matches!(amendment, Amendment::Put(RecordView::Notes { .. })));
    amendments
}

fn worth_telling(changes: &[Change]) -> impl Iterator<Item = &Change> {
    let is_setup = changes
        .iter()
        .any(|change| matches!(change.row(), Row::Settings(_)));
    // Set-up brings a whole starter list, which nobody needs read out.
    let is_starter = move |change: &Change| {
        let is_calendar_or_settings = matches!(change.row(), Row::Settings(_) | Row::Period(_));
        is_setup && change.before.is_none() && !is_calendar_or_settings
    };
    // A changed result is the most of an entry's news, and what became of a request the least.
    let rank = |change: &&Change| match change.row() {
        Row::Deed(_) => 0,
        Row::Request(_) => 2,
        _ => 1,
    };
    changes
        .iter()
        .filter(|change| !is_starter(change))
        .sorted_by_key(rank)
}

/// C3: a reopening counts what it keeps, and lists none of it.
fn is_set_aside(account: &Account, change: &Change) -> bool {
    let reopened = account.steps.iter().filter_map(|step| match step {
        Step::Mended(Correction::Reopened { period, .. }) => Some(*period),
        _ => None,
    });
    let Some(reopened) = reopened.min() else {
        return false;
    };
    match change.row() {
        Row::Order(Order { period, .. })
        | Row::Aid(Aid { period, .. })
        | Row::Recess(Recess { period, .. }) => *period > reopened,
        Row::Period(period) => period.number > reopened + 1,
        Row::Contact(_) => true,
        _ => false,
    }
}

fn recast(change: &Change, character: &Character) -> CastChange {
    let (Some(Row::Character(was)), Some(Row::Character(is))) = (&change.before, &change.after)
    else {
        if change.before.is_none() {
            return CastChange::Added(casting(character));
        }
        return CastChange::Removed(casting(character));
    };
    let same_player = was.player == is.player && was.hint == is.hint;
    if was.name != is.name {
        CastChange::Renamed {
            from: was.name.clone(),
        }
    } else if same_player && is.lingers && is.is_known() {
        CastChange::RetiredSecretly
    } else if same_player && is.is_retired() {
        CastChange::Retired
    } else {
        CastChange::Changed {
            from: casting(was),
            to: casting(is),
        }
    }
}

fn casting(character: &Character) -> Casting {
    Casting {
        standing: character.standing,
        player: character.player,
        hint: character.hint.clone(),
    }
}

fn sphere(was: Option<&Sphere>, is: &Sphere) -> Amendment {
    let name = is.name.clone();
    match was.filter(|was| !was.removed) {
        _ if is.removed => Amendment::SphereRemoved(name),
        Some(was) if was.name != is.name => Amendment::SphereRenamed {
            from: was.name.clone(),
            to: name,
        },
        _ if is.skills.is_empty() => Amendment::Put(RecordView::Sphere(name)),
        was => Amendment::TypeSet {
            name,
            skills: is.skills.clone(),
            former: was.map(|was| was.skills.clone()),
        },
    }
}

fn listed_as(action: &ListAction) -> ListedAs {
    ListedAs {
        name: action.name.clone(),
        level: action.level,
    }
}

impl Account {
    /// One of the entry's orders, as its owner then knew it.
    pub fn order_view(&self, order: &Order, names: Names) -> OrderView {
        let attacked = self.occasion.unmasked.iter().find(|known| {
            known.holder == order.character && Some(known.contact) == order.aim.contact()
        });
        names.order(order, attacked.map(|known| known.other))
    }
}

struct ChangeReader<'a> {
    account: &'a Account,
    names: Names<'a>,
}

impl ChangeReader<'_> {
    fn house_rules(&self, was: &Rulebook, is: &Rulebook) -> Vec<Amendment> {
        HouseRule::of(self.account.system)
            .filter(|rule| was.setting(*rule) != is.setting(*rule))
            .map(|rule| Amendment::HouseRule {
                from: was.setting(rule),
                to: is.setting(rule),
            })
            .collect()
    }

    /// What goes back to several sources of one Type is one line, at the first of them.
    fn refund(&self, refund: &Refund, changes: &[Change]) -> Option<Amendment> {
        let mut parts = Vec::new();
        for change in changes {
            if let Some(Row::Refund(part)) = &change.after
                && (part.character, part.sphere) == (refund.character, refund.sphere)
            {
                parts.push(part);
            }
        }
        let whole = Refund {
            uses: parts.iter().map(|part| part.uses).sum(),
            ..refund.clone()
        };
        let view = self.record(&whole.into()).filter(|_| parts[0] == refund)?;
        Some(Amendment::Put(view))
    }

    /// A description has a line of its own, and may be all that changed.
    fn list_action(&self, change: &Change, is: &ListAction) -> Vec<Amendment> {
        let was = match &change.before {
            Some(Row::ListAction(was)) => Some(was),
            _ => None,
        };
        let mut amendments = Vec::new();
        if was.is_none_or(|was| was.listed != is.listed || listed_as(was) != listed_as(is)) {
            amendments.extend(self.amendment(change));
        }
        if was.and_then(|was| was.description.as_ref()) != is.description.as_ref() {
            amendments.push(Amendment::Described {
                sphere: self.names.sphere(is.sphere),
                action: is.name.clone(),
                description: is.description.clone(),
            });
        }
        amendments
    }

    fn amendment(&self, change: &Change) -> Option<Amendment> {
        let names = self.names;
        let amendment = match (&change.before, &change.after) {
            (Some(Row::Sphere(was)), Some(Row::Sphere(is))) => sphere(Some(was), is),
            (None, Some(Row::Sphere(is))) => sphere(None, is),
            (Some(Row::ListAction(was)), Some(Row::ListAction(is))) if was.listed && is.listed => {
                Amendment::ActionEdited {
                    sphere: names.sphere(is.sphere),
                    from: listed_as(was),
                    to: listed_as(is),
                }
            }
            (Some(Row::Deed(was)), Some(Row::Deed(is))) => Amendment::Result {
                actor: names.character(is.actor),
                action: names.act(is.act),
                entry: is.entry,
                from: was.outcome,
                to: is.outcome,
            },
            (Some(Row::Order(was)), Some(Row::Order(is))) if self.is_overruled(was, is) => {
                let worked = is.ruled() == Some(true);
                Amendment::OrderResult {
                    character: names.character(is.character),
                    order: self.account.order_view(is, names),
                    from: is.result_if(!worked),
                    to: is.result_if(worked),
                }
            }
            (Some(Row::Spend(spend)), None) if spend.gift.is_some() && !self.is_undo() => {
                Amendment::GiftRefilled {
                    character: names.character(spend.character),
                    sphere: names.sphere(spend.sphere),
                    uses: spend.uses.unsigned_abs(),
                }
            }
            (before, Some(Row::Request(is))) => {
                let was_settled =
                    matches!(before, Some(Row::Request(was)) if was.verdict.is_some());
                self.request(is, was_settled)?
            }
            (Some(Row::Request(was)), None) if was.is_queued() => {
                Amendment::Unqueued(request_line(was, names))
            }
            (Some(Row::Recess(_)), None) => Amendment::Put(RecordView::Recess(false)),
            (Some(Row::Pause(_)), None) => Amendment::Unpaused,
            (Some(Row::Period(_)), None) => Amendment::PeriodRestored {
                system: self.account.system,
                period: self.account.occasion.restored?,
            },
            // The dot that was bought already says it.
            (_, Some(Row::Purchase(_))) => return None,
            // An answered card goes with its move, whose own line says it.
            (Some(Row::Request(card)), None) if card.scene().is_some() => return None,
            (_, Some(row)) => Amendment::Put(self.record(row)?),
            (_, None) => Amendment::Removed(self.record(change.row())?),
        };
        Some(amendment)
    }

    fn is_undo(&self) -> bool {
        self.account
            .steps
            .iter()
            .any(|step| matches!(step, Step::Undid(_)))
    }

    /// Whether an order that had a result, by a close or by a storyteller, now has the other.
    fn is_overruled(&self, was: &Order, is: &Order) -> bool {
        let is_early = self
            .account
            .steps
            .iter()
            .any(|step| matches!(step, Step::ResolvedEarly { .. }));
        match (was.ruled(), is.ruled()) {
            (Some(was), Some(is)) => was != is,
            (None, Some(_)) => {
                was.state == OrderState::Sealed
                    && is.state != OrderState::SentBack
                    && !is_early
                    && !self.is_undo()
            }
            (_, None) => false,
        }
    }

    fn request(&self, request: &Request, was_settled: bool) -> Option<Amendment> {
        let request_line = request_line(request, self.names);
        let is_offer = matches!(request.matter, Matter::Offer { .. });
        let amendment = match request.verdict {
            None if was_settled && is_offer => Amendment::OfferedAgain(request_line),
            None if was_settled => Amendment::Requeued(request_line),
            None if is_offer => Amendment::Offered(request_line),
            Some(_) if is_offer => Amendment::OfferClosed(request_line),
            // The character's new player already says it.
            Some(Verdict::Approved) if request.matter == Matter::Claim => return None,
            verdict => Amendment::Put(RecordView::Request {
                request_line,
                verdict,
            }),
        };
        Some(amendment)
    }

    /// A record as it stands. Characters and their numbers are told apart from the rest.
    fn record(&self, row: &Row) -> Option<RecordView> {
        let names = self.names;
        let system = self.account.system;
        let view = match row {
            Row::Settings(settings) => RecordView::Settings {
                system: settings.system,
                zone: settings.zone.clone(),
                role: settings.role,
                log: settings.log,
            },
            Row::Pause(pause) if pause.since.is_some() => RecordView::Paused,
            Row::Pause(_) => RecordView::Resumed(self.account.occasion.overdue),
            Row::Period(period) => RecordView::Period {
                system,
                period: *period,
            },
            Row::Sphere(sphere) => RecordView::Sphere(sphere.name.clone()),
            Row::City(city) => RecordView::City {
                name: city.name.clone(),
                continent: city.continent.clone(),
            },
            Row::ListAction(action) => RecordView::ListAction {
                sphere: names.sphere(action.sphere),
                action: listed_as(action),
                listed: action.listed,
            },
            Row::Favourite(favourite) => RecordView::Favourite {
                person: favourite.person,
                character: names.character(favourite.character),
            },
            Row::Request(request) => RecordView::Request {
                request_line: request_line(request, names),
                verdict: request.verdict,
            },
            Row::Gift(gift) => RecordView::Gift {
                donor: names.character(gift.donor),
                recipient: names.character(gift.recipient),
                uses: gift.uses,
            },
            Row::Refund(refund) => RecordView::Refund {
                character: names.character(refund.character),
                sphere: names.sphere(refund.sphere),
                uses: refund.uses,
            },
            Row::CharacterNote(note) => RecordView::Notes {
                character: names.character(note.character),
                text: note.text.clone(),
            },
            Row::Recess(_) => RecordView::Recess(true),
            Row::Narrator(_)
            | Row::Take(_)
            | Row::Withholding(_)
            | Row::SetAside(_)
            | Row::RecentTask(_) => return None,
            Row::Brace(brace) => RecordView::Brace {
                character: names.character(brace.character),
                sphere: names.sphere(brace.sphere),
                uses: brace.uses,
            },
            Row::Lead(lead) => RecordView::Lead {
                holder: names.character(lead.holder),
                number: lead.number,
                deed: lead.deed,
            },
            Row::Placement(placed) => RecordView::Placement {
                owner: names.character(placed.owner),
                effect: names.effect(placed.sphere, placed.effect, &self.account.rulebook()),
                ends: self.ending(placed.ends)?,
            },
            Row::Attack(attack) => RecordView::Attack {
                attacker: names.character(attack.deed.actor),
                target: names.character(attack.target()),
                sphere: names.sphere(attack.deed.sphere),
                due: attack.due.and_then(|due| self.ending(due)),
            },
            Row::Limit(limit) => self.limit(limit)?,
            Row::Modifier(modifier) => RecordView::Modifier {
                character: names.character(modifier.character),
                sphere: modifier.sphere.map(|sphere| names.sphere(sphere)),
                dice: modifier.dice,
            },
            Row::Purchase(purchase) => RecordView::Purchase {
                character: names.character(purchase.character),
                sphere: names.sphere(purchase.sphere),
            },
            Row::Order(order) => RecordView::Order {
                character: names.character(order.character),
                order: self.account.order_view(order, names),
            },
            Row::Aid(aid) => RecordView::Aid {
                character: names.character(aid.character),
                place: names.place(Place {
                    sphere: aid.sphere,
                    city: aid.city,
                }),
                actions: aid.actions,
            },
            Row::Contact(contact) => RecordView::Contact {
                holder: names.character(contact.holder),
                number: contact.number,
                other: names.character(contact.other),
                named: contact.named,
            },
            Row::Character(_)
            | Row::EarnedName(_)
            | Row::KnownBlock(_)
            | Row::LateLevel(_)
            | Row::Imported(_)
            | Row::Passage(_)
            | Row::StockAnswer(_)
            | Row::Clipping(_)
            | Row::NewsChannel(_)
            | Row::Score(_)
            | Row::Holding(_)
            | Row::Spend(_)
            | Row::Rulebook(_)
            | Row::Leftover(_)
            | Row::Deed(_) => return None,
        };
        Some(view)
    }

    fn limit(&self, limit: &Limit) -> Option<RecordView> {
        let character = self.names.character(limit.character);
        let sphere = self.names.sphere(limit.sphere);
        let ends = self.ending(limit.ends)?;
        Some(match limit.bar {
            Bar::LockOut => RecordView::LockOut {
                character,
                sphere,
                ends,
            },
            Bar::Week { target, .. } => {
                let target = self.names.character(target);
                RecordView::WeeksWait {
                    character,
                    target,
                    sphere,
                    ends,
                }
            }
        })
    }

    fn ending(&self, ends: GameTime) -> Option<Ending> {
        let clock = self.account.occasion.clock?;
        let left = ends.0 - clock.game.0;
        let is_running = left > 0;
        Some(if clock.paused && is_running {
            Ending::HoursAfterResuming(left.unsigned_abs().div_ceil(HOUR.unsigned_abs()))
        } else if clock.paused {
            Ending::EndedBeforePause
        } else if is_running {
            Ending::Until(clock.real + left)
        } else {
            Ending::EndedAt(clock.real + left)
        })
    }
}
