//! What a character has found out about others. It is gathered from their own leads, contacts and
//! notices, so it holds nothing that they were not told.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Dossier, LeadView};
use crate::rules::facts::{Acted, AimView, ContactView, Finding, Notice, OrderFinding, Report};
use crate::rules::model::{
    ActName, AimName, CharacterId, Glimpse, MoveKind, Name, PeriodName, SphereId, Time,
};

/// All that one character has learned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knowledge {
    /// The one most lately heard of first.
    pub rivals: Vec<Rival>,
    /// What has no name to it: Blocks read, holders counted, and whatever someone unknown did.
    pub unnamed: Vec<Learned>,
}

/// Someone whose name the character has come across.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub name: Name,
    /// `None` if they can no longer be aimed at.
    pub target: Option<CharacterId>,
    /// Newest first.
    pub learned: Vec<Learned>,
}

/// One thing that was learned.
#[derive(Clone, Debug, PartialEq)]
pub struct Learned {
    /// `None` for a contact, which is dated by its month.
    pub at: Option<Time>,
    /// The Type in which it could be followed up.
    pub sphere: Option<SphereId>,
    pub discovery: Discovery,
}

/// What was learned.
#[derive(Clone, Debug, PartialEq)]
pub enum Discovery {
    Lead(Box<LeadView>),
    Contact(ContactView),
    /// The finding of a Check Hold, a Check Type or a Read Block.
    Found {
        sphere: Name,
        action: ActName,
        finding: Finding,
    },
    /// How the character's own Attack on them went.
    Attacked {
        sphere: Name,
        won: bool,
        month: Option<PeriodName>,
    },
    /// D4: what a Follow saw of their Influence.
    Followed {
        sphere: Name,
        orders: Vec<Glimpse<Name>>,
        month: PeriodName,
    },
    /// D5: how their level compared with the character's own.
    Measured {
        sphere: Name,
        is_higher: bool,
        month: PeriodName,
    },
    Gift {
        sphere: Name,
        uses: u32,
    },
}

#[derive(Default)]
struct Gathering {
    about: BTreeMap<Name, Vec<Learned>>,
    ids: BTreeMap<Name, CharacterId>,
    unnamed: Vec<Learned>,
}

impl Dossier<'_> {
    /// What the character knows, given the notices that they were sent, newest first.
    pub fn knowledge<'n>(&self, told: impl IntoIterator<Item = (Time, &'n Notice)>) -> Knowledge {
        let mut gathered = Gathering::default();
        for (at, notice) in told {
            self.gather_notice(&mut gathered, at, notice);
        }
        for lead in self.leads() {
            gathered.add_lead(self, lead);
        }
        for contact in self.contacts() {
            gathered.add_contact(contact);
        }

        gathered.about.remove(&self.name());
        gathered
            .ids
            .extend(self.public.targets().map(|target| (target.name, target.id)));
        let mut rivals = Vec::new();
        for (name, mut learned) in gathered.about {
            learned.sort_by_key(|learned| Reverse(learned.at));
            let id = gathered.ids.get(&name).copied();
            let target = id.filter(|id| self.public.target_name(*id).is_some());
            rivals.push(Rival {
                name,
                target,
                learned,
            });
        }
        rivals.sort_by_key(|rival| Reverse(rival.learned[0].at));
        gathered.unnamed.sort_by_key(|learned| Reverse(learned.at));
        Knowledge {
            rivals,
            unnamed: gathered.unnamed,
        }
    }

    fn gather_notice(&self, gathered: &mut Gathering, at: Time, notice: &Notice) {
        let learned = |sphere, discovery| Learned {
            at: Some(at),
            sphere,
            discovery,
        };
        match notice {
            Notice::Acted(acted) => gathered.add_own_move(at, acted),
            Notice::Report(report) => gathered.add_own_orders(at, report),
            Notice::AttackEnded {
                sphere,
                target,
                won,
                ..
            } => {
                let mut spheres = self.public.spheres().into_iter();
                let id = spheres
                    .find(|known| known.name == *sphere)
                    .map(|known| known.id);
                let attacked = Discovery::Attacked {
                    sphere: sphere.clone(),
                    won: *won,
                    month: None,
                };
                gathered.add(target, learned(id, attacked));
            }
            Notice::Gifted {
                donor,
                sphere,
                uses,
                ..
            } => {
                let gift = Discovery::Gift {
                    sphere: sphere.name.clone(),
                    uses: *uses,
                };
                gathered.add(donor, learned(Some(sphere.id), gift));
            }
            _ => {}
        }
    }
}

impl Gathering {
    fn add(&mut self, rival: &Name, learned: Learned) {
        self.about.entry(rival.clone()).or_default().push(learned);
    }

    fn add_own_move(&mut self, at: Time, acted: &Acted) {
        let learned = |discovery| Learned {
            at: Some(at),
            sphere: Some(acted.sphere.id),
            discovery,
        };
        let sphere = acted.sphere.name.clone();
        let found = || {
            learned(Discovery::Found {
                sphere: sphere.clone(),
                action: acted.action.clone(),
                finding: acted.finding.clone(),
            })
        };
        match (&acted.finding, &acted.target) {
            (Finding::Compared { .. } | Finding::Level(_), Some(AimName::Character(target))) => {
                self.add(target, found());
            }
            (Finding::Holders { names, .. }, _) if !names.is_empty() => {
                for holder in names {
                    self.add(holder, found());
                }
            }
            (Finding::Holders { .. } | Finding::Count { .. } | Finding::Strength(_), _) => {
                self.unnamed.push(found());
            }
            // With no defense window, an Attack's result is in its own reply.
            (_, Some(AimName::Character(target))) if acted.kind == MoveKind::Attack => {
                if let Some(outcome) = acted.outcome {
                    let won = outcome.succeeded();
                    self.add(
                        target,
                        learned(Discovery::Attacked {
                            sphere,
                            won,
                            month: None,
                        }),
                    );
                }
            }
            _ => {}
        }
    }

    fn add_own_orders(&mut self, at: Time, report: &Report) {
        for (order, finding) in &report.orders {
            let (sphere, month) = (order.sphere.clone(), report.month);
            let (rival, discovery) = match (&order.aim, finding) {
                (
                    AimView::Attack {
                        name: Some(victim), ..
                    },
                    OrderFinding::Success | OrderFinding::Failure,
                ) => (
                    victim,
                    Discovery::Attacked {
                        sphere,
                        won: finding.is_success(),
                        month: Some(month),
                    },
                ),
                (
                    AimView::Follow {
                        name: Some(rival), ..
                    },
                    OrderFinding::Followed(orders),
                ) => (
                    rival,
                    Discovery::Followed {
                        sphere,
                        orders: orders.clone(),
                        month,
                    },
                ),
                (_, &OrderFinding::Measured(ref rival, is_higher)) => (
                    rival,
                    Discovery::Measured {
                        sphere,
                        is_higher,
                        month,
                    },
                ),
                _ => continue,
            };
            self.add(
                rival,
                Learned {
                    at: Some(at),
                    sphere: None,
                    discovery,
                },
            );
        }
    }

    fn add_lead(&mut self, dossier: &Dossier, lead: LeadView) {
        let mut names = Vec::new();
        for named in lead.named() {
            let name = dossier.public.target_name(named.id).unwrap_or(named.name);
            self.ids.insert(name.clone(), named.id);
            names.push(name);
        }
        // An older lead has a name, and no id.
        if names.is_empty() {
            names.extend(lead.clue.actor.clone());
        }
        let learned = Learned {
            at: Some(lead.clue.at),
            sphere: Some(lead.sphere),
            discovery: Discovery::Lead(Box::new(lead)),
        };
        for name in &names {
            self.add(name, learned.clone());
        }
        if names.is_empty() {
            self.unnamed.push(learned);
        }
    }

    fn add_contact(&mut self, contact: ContactView) {
        let name = contact.name.clone();
        let learned = Learned {
            at: None,
            sphere: None,
            discovery: Discovery::Contact(contact),
        };
        match name {
            Some(name) => self.add(&name, learned),
            None => self.unnamed.push(learned),
        }
    }
}
