//! What a ruling says, before any words: events for storytellers, and notices and refusals for players.

mod account;
mod allies;
mod amendment;
mod breach;
mod bulletin;
mod caution;
mod corrections;
mod doubt;
mod event;
mod headline;
mod history;
mod influence;
mod journal;
mod notice;
mod queue;
mod reckoning;
mod refusal;
mod story;

pub use account::{
    Account, Attempt, Briefing, Circumstances, Clash, ClockReading, Informed, Payer, Remark,
    RulingBasis, Seating, Seen, SheetSnapshot, SpentTotal, Step, Unmasked,
};
pub use allies::{
    Acted, Cost, Defended, Draw, EffectName, EffectView, Finding, Purse, Readiness, Retry, Shown,
    Withheld,
};
pub use amendment::{
    Amendment, CastChange, Casting, Ending, ListedAs, Overdue, RecordView, Renumbered,
};
pub use breach::Breach;
pub use bulletin::{Bulletin, PeriodEnd, RuleChange, SettingRefusal};
pub use caution::Caution;
pub use corrections::{Correction, CorrectionNotice, Differences};
pub use doubt::Doubt;
pub use event::Event;
pub use headline::{Headline, Label, RequestLine, Requester};
pub use history::{
    Change, Closing, Extent, History, LastClose, Past, Then, Told, Undoing, scenes_in,
};
pub use influence::{
    AimView, Away, Budget, ContactView, LevelChange, OrderFinding, OrderView, Report, Rise,
};
pub use journal::{Entry, EntryBody, Filter};
pub use notice::{
    Alteration, Altered, AskedSheet, Audience, Delivery, Dispatch, Lapse, Mail, Notice, Override,
    Subject, UsesTurn, Worded,
};
pub use queue::{QueueHeadline, QueueNotice};
pub use reckoning::{Flaw, Judged, Judgement, Reckoning, Unfinished};
pub use refusal::{
    Bounded, Counted, Foreign, Needed, Noun, Numbered, Refusal, RefusalKind, Refused, ensure,
};
pub use story::{
    Article, Edition, Said, SentPassage, StoryHeadline, StoryRefusal, StoryStep, Utterance,
};
