//! Every use and action is spent, left, lapsed or refunded, once.

use std::collections::BTreeMap;

use super::super::Table;
use crate::rules::facts::{Change, Entry, Step};
use crate::rules::model::{EntryId, Gift, ListAction, OrderState, Row, Scene, Verdict, mark};

impl Table {
    pub(super) fn everything_is_spent_once(&self) {
        let truth = &self.truth;
        let period = truth.period();
        for row in truth.table("orders") {
            let Row::Order(order) = row else { continue };
            assert!(
                order.period <= period,
                "{order:?} is in a cycle that is not open"
            );
            let was_judged = truth.verdicts.contains_key(&order.order_key());
            assert!(
                order.period == period || was_judged || order.state == OrderState::Withdrawn,
                "{order:?} was never judged"
            );
        }
        let mut refunded = BTreeMap::<EntryId, u32>::new();
        for row in truth.table("refunds") {
            if let Row::Refund(refund) = row {
                *refunded.entry(refund.entry).or_default() += refund.uses;
            }
        }
        let mut drawn = BTreeMap::<String, i32>::new();
        for entry in truth.entries.iter().filter(|entry| entry.kind.is_move()) {
            let is_undone = !truth.rows.contains_key(&Scene::Deed(entry.number).mark());
            let is_deed = entry
                .steps()
                .iter()
                .any(|step| matches!(step, Step::Acted(_)));
            let mut still_spent = 0;
            let mut paid = 0;
            for change in entry.changes().iter().filter(|_| is_deed) {
                let Some(row @ Row::Spend(spend)) = &change.after else {
                    continue;
                };
                let is_there = truth.rows.contains_key(&row.mark());
                assert!(!(is_undone && is_there), "{spend:?} outlived its action");
                assert!(
                    is_undone || is_there || spend.gift.is_some(),
                    "{spend:?} is gone, and its action stands"
                );
                paid += spend.uses;
                still_spent += if is_there { spend.uses } else { 0 };
                if let Some(gift) = spend.gift.filter(|_| is_there) {
                    *drawn
                        .entry(mark::<Gift>(&(spend.character, gift)))
                        .or_default() += spend.uses;
                }
            }
            let back = refunded
                .get(&entry.number)
                .copied()
                .unwrap_or(0)
                .cast_signed();
            assert!(
                !is_deed || back <= if is_undone { paid } else { still_spent },
                "entry {} paid {paid}, and {back} came back",
                entry.number.0
            );
        }
        for (gift, drawn) in drawn {
            assert!(
                matches!(truth.rows.get(&gift), Some(Row::Gift(gift)) if drawn <= gift.uses.cast_signed()),
                "{gift} is overdrawn"
            );
        }
        self.send_back_carries_nothing_over(truth.entries.last().unwrap());
    }

    fn send_back_carries_nothing_over(&self, entry: &Entry) {
        let mut cost = None;
        let mut back = 0;
        for row in entry
            .changes()
            .iter()
            .filter_map(|change| change.after.as_ref())
            .filter(|_| entry.stands())
        {
            match row {
                Row::Request(card) if card.verdict == Some(Verdict::Declined) => {
                    if let Some(Row::ListAction(action)) = card
                        .matter
                        .action()
                        .and_then(|id| self.truth.rows.get(&mark::<ListAction>(&id)))
                    {
                        cost = Some(action.level);
                    }
                }
                Row::Refund(refund) => {
                    let spent_earlier = |change: &Change| matches!(change.row(), Row::Spend(spend) if spend.period < refund.period);
                    if self
                        .truth
                        .entry(refund.entry)
                        .changes()
                        .iter()
                        .any(spent_earlier)
                    {
                        back += refund.uses;
                    }
                }
                _ => {}
            }
        }
        assert!(
            cost.is_none_or(|cost| back <= cost),
            "{back} uses were carried over"
        );
    }
}
