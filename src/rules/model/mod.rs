//! What a chronicle remembers: its records, and the `Game` that holds the live ones.

mod act;
mod alarm;
mod allies;
mod calendar;
mod caller;
mod contact;
mod corrections;
mod field;
mod game;
mod history;
mod ids;
mod imported;
mod influence;
mod kind;
mod knowledge;
mod lookout;
mod lookup;
mod name;
mod names;
mod narrators;
mod readers;
mod records;
mod request;
mod roll;
mod schedule;
mod sheet;
mod skill;
mod source;
mod story;
mod table;
mod talk;
mod units;
mod values;

pub use act::{Act, Basic, Probe};
pub use alarm::Alarm;
pub use allies::{
    Aim, Attack, Bar, Brace, Clue, Deed, Effect, Gift, How, Lead, Limit, Modifier, Placement,
    Purchase, Spend,
};
pub use calendar::{DAY, GameTime, HOUR, Pause, Period, REMINDER, Stage, Time, WEEK};
pub use caller::{Authority, Caller};
pub use contact::{Contact, Meeting};
pub use corrections::{NoticeKey, ReadReport, RecentTask, Recess, Refund, SetAside, Shift};
pub use field::{Field, FieldName, Measure, System, Trait};
pub use game::{Game, Row};
pub use history::{Need, RECENT};
pub use ids::{ActionId, CharacterId, CityId, EntryId, PassageId, PersonId, RequestId, SphereId};
pub use imported::{Arrival, FileSheet, Imported, Origin};
pub use influence::{Aid, Fate, LateLevel, Leftover, Movement, Order, OrderAim, OrderState};
pub use kind::{Kind, MoveKind};
pub use knowledge::{EarnedName, Found, KnownBlock};
pub use lookout::{Glimpse, Insight, OrderKind, Quarry};
pub use name::{Name, fold, nearest, sure_guess, unaccented};
pub use names::{ActName, AimName, FormerName, Named, Names};
pub use narrators::{Narrator, Remit, Take, Withholding};
pub use readers::{Outsider, Writing};
pub use records::{
    Character, CharacterNote, City, Favourite, Holding, ListAction, Place, Score, Settings, Sphere,
};
pub use request::{Matter, Request, Route, Verdict};
pub use roll::{Blanks, Chance, Outcome, Pool, Roll, Term};
pub use schedule::{PeriodName, Surprise};
pub use sheet::{ListRow, MAX_ACTION_LEVEL, MAX_DESCRIPTION, MAX_NAME, Sheet, Standing};
pub use skill::Skill;
pub use source::Source;
pub use story::{
    Caption, Clipping, LineFate, LinePlace, MoveResult, NewsChannel, OrderKey, Passage,
    PassageKind, PromisedLead, Scene, StockAnswer,
};
pub use table::{EachTable, Record, Table, mark};
pub use talk::{Concern, Conversation, Speaker, Speech};
pub use units::{Actions, Days, Dice, Level, OutOfBounds, Unit, Uses};
