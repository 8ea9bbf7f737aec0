//! Who has filed what in the period in play.

use std::collections::BTreeMap;

use super::Call;
use crate::rules::allies::uses::hours_of_downtime;
use crate::rules::model::System;
use crate::store::Stored;
use crate::words::desk::orders;
use crate::words::message::Message;

impl Call<'_> {
    pub(super) async fn turnout(&self, page: usize) -> Stored<Message> {
        let hours = match self.game.system() {
            System::Allies => hours_of_downtime(&self.store.deeds_this_period(self.id).await?),
            System::Influence => BTreeMap::new(),
        };
        Ok(orders::screen(
            &self.game.turnout(),
            &hours,
            self.game.system(),
            self.game.names(),
            page,
        ))
    }
}
