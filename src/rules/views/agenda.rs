//! Where the period stands, and what in the game waits for a storyteller.

use strum::IntoEnumIterator;

use super::{Pile, Stall, stalled};
use crate::rules::desk::orders::Turnout;
use crate::rules::model::{DAY, Game, Order, OrderState, Period, Standing, System, Time};

/// The game's side of the desk.
pub struct Agenda {
    pub system: System,
    pub period: Period,
    pub is_paused: bool,
    /// Whether players can spend now.
    pub is_open: bool,
    /// Its last week has come, or it has no end.
    pub is_near_its_end: bool,
    pub is_reopened: bool,
    pub cast: usize,
    pub on_paper: usize,
    /// The cards of each pile that wait for a storyteller, and not for their player's reply.
    piles: Vec<(Pile, usize)>,
    pub turnout: Vec<Turnout>,
    pub orders: usize,
    pub stalled: Vec<Stall>,
    /// The texts that wait for a release.
    pub held: usize,
    /// The lines that wait for the gazette.
    pub lines: usize,
}

impl Agenda {
    pub fn of(game: &Game, now: Time) -> Self {
        let period = game.period();
        let waiting = |pile: Pile| {
            game.queue()
                .filter(|card| pile.holds(card) && !game.is_aside(card))
                .count()
        };
        Self {
            system: game.system(),
            period,
            is_near_its_end: period.returns().is_none_or(|ends| ends <= now + 7 * DAY),
            is_reopened: game.recess().is_some(),
            is_paused: game.is_paused(),
            is_open: !game.is_paused() && !game.is_locked(now) && game.recess().is_none(),
            cast: game.characters.count(),
            on_paper: game
                .characters
                .all()
                .filter(|character| character.standing == Standing::OnPaper)
                .count(),
            piles: Pile::iter().map(|pile| (pile, waiting(pile))).collect(),
            turnout: game.turnout(),
            orders: game.filed_orders().count(),
            stalled: stalled(game, now),
            held: game
                .held_passages()
                .filter(|words| !game.is_set_aside(words.scene))
                .count(),
            lines: game
                .waiting_clippings()
                .filter(|line| !game.is_set_aside(line.scene))
                .count(),
        }
    }

    pub fn waiting(&self, pile: Pile) -> usize {
        self.piles
            .iter()
            .find(|(own, _)| *own == pile)
            .map_or(0, |(_, size)| *size)
    }
}

impl Game {
    /// This cycle's orders, but for those that were withdrawn.
    pub fn filed_orders(&self) -> impl Iterator<Item = &Order> {
        let period = self.period().number;
        self.orders
            .all()
            .filter(move |order| order.period == period && order.state != OrderState::Withdrawn)
    }
}
