//! Options with a fixed set of values.

use crate::intent::{Desk, Pile, SlipsFor};
use crate::rules::desk::Placed;
use crate::rules::facts::Filter;
use crate::rules::model::{Outcome, Source, System};
use crate::rules::rulebook::Book;

macro_rules! choices {
    ($($choice:ident: $meaning:ty {
        $($variant:ident $name:literal => $value:expr),* $(,)?
    })*) => {$(
        #[derive(Clone, Copy, poise::ChoiceParameter)]
        pub enum $choice {
            $(#[name = $name] $variant,)*
        }

        impl From<$choice> for $meaning {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => $value,)*
                }
            }
        }
    )*};
}

choices! {
    Paying: Source {
        Standard "standard" => Source::Standard,
        Ascendant "ascendant" => Source::Ascendant,
        Domain "domain" => Source::Domain,
        Retainer "retainer" => Source::Retainer,
        Combine "combine" => Source::Combine,
    }
    Playing: (System, Option<Book>) {
        Allies "allies" => (System::Allies, None),
        Influence "influence" => (System::Influence, None),
        DarkEpics "dark-epics" => (System::Influence, Some(Book::DarkEpics)),
    }
    Exporting: Desk {
        Roster "roster" => Desk::ExportRoster,
        Actions "actions" => Desk::ExportList,
        Audit "audit" => Desk::ExportAudit(Filter::default()),
        Queue "queue" => Desk::ExportQueue,
        Rules "rules" => Desk::ExportRules,
        Template "template" => Desk::ExportTemplate,
        Changes "changes" => Desk::ExportChanges,
        Grapevine "grapevine" => Desk::ExportGrapevine,
        Casebook "casebook" => Desk::Casebook(None),
        Reports "reports" => Desk::slips(SlipsFor::Everyone),
    }
    Sorting: Pile {
        Outcomes "outcomes" => Pile::Outcomes,
        Questions "questions" => Pile::Questions,
        Purchases "purchases" => Pile::Purchases,
        Assists "assists" => Pile::Assists,
        Requests "requests" => Pile::Requests,
        Characters "characters" => Pile::Characters,
    }
    Granting: Placed {
        Block "block" => Placed::Block,
        Defend "defend" => Placed::Defend,
        Guard "guard" => Placed::Defend,
        Watch "watch" => Placed::Watch,
        Follow "follow" => Placed::Follow,
    }
    Overruling: Option<Outcome> {
        Success "success" => Some(Outcome::Success),
        Exceptional "exceptional" => Some(Outcome::Exceptional),
        Failure "failure" => Some(Outcome::Failure),
        Blocked "blocked" => Some(Outcome::Blocked),
        Reroll "reroll" => None,
    }
    Deciding: Outcome {
        Success "success" => Outcome::Success,
        Exceptional "exceptional" => Outcome::Exceptional,
        Failure "failure" => Outcome::Failure,
        Blocked "blocked" => Outcome::Blocked,
    }
}
