//! Setting a chronicle up, as far as it turns on the server's roles and channels.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serenity::all::{
    Cache, ChannelId, ChannelType, CreateChannel, EditRole, Guild, GuildId, PermissionOverwrite,
    PermissionOverwriteType, Permissions, RoleId,
};

use super::exchange::Exchange;
use super::survey::{self, HARMLESS, NEEDED};
use crate::intent::{Provision, SetupDraft};
use crate::referee::{Answered, Unanswered, Visit, lock};
use crate::roster;
use crate::rules::command::Command;
use crate::rules::desk::Setup;
use crate::rules::facts::Refusal;
use crate::rules::model::{Authority, Game, fold};
use crate::words::desk::checkup::ServerState;
use crate::words::desk::setup::{self, Afterwords, LOG, ROLE, Supply};
use crate::words::message::Message;
use crate::words::refusal::not_done;

/// What storytellers may do in a log that set-up makes.
const IN_THE_LOG: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::SEND_MESSAGES);

/// Stands for a role that is yet to be made.
const NO_ROLE: u64 = u64::MAX;

const UNSEEN: &str = "Catspaw cannot see this server's channels yet. Invite it with the link from its \
                      host, or try again in a minute.";

/// Where the role and the log are to come from, and what the bot may do about it.
struct Plan {
    role: Supply,
    log: Supply,
    allowed: Permissions,
}

/// Asks for whatever the draft leaves open, or else carries it out.
pub async fn set_up(
    exchange: &Exchange<'_>,
    visit: &mut Visit,
    draft: &SetupDraft,
) -> Answered<Message> {
    let host = exchange.host;
    let cache = &exchange.discord.cache;
    let server = exchange.server.ok_or(Refusal::ManagersOnly)?;
    // A second press must not make a second role.
    let _alone = host.setups.lock(server).await;
    visit.chronicle = host.referee.chronicle_of(server.get()).await?;
    if let Some(id) = visit.chronicle
        && host.store.has_cause(id, &visit.cause).await?
    {
        return Err(Unanswered::AlreadyDone);
    }
    // The reply speaks of the channel that was asked for, and not of the one in use.
    visit.server = ServerState::default();

    let game = host.referee.glance(visit.chronicle).await?;
    if draft.is_first && game.is_set_up() {
        return Ok(setup::overtaken(&game));
    }
    let Some(system) = draft.system else {
        return Ok(setup::start(&game));
    };
    let draft = &SetupDraft {
        is_first: !game.is_set_up(),
        ..draft.clone()
    };
    if let Some(question) = next_question(draft, &game) {
        return Ok(question);
    }
    let Some(plan) = plan(cache, server, draft, &game) else {
        return Ok(not_done(UNSEEN));
    };
    if let Some(obstacle) = obstacle(cache, server, draft, &plan) {
        return Ok(obstacle);
    }
    let (role, log) = match provide(exchange, server, &plan).await {
        Ok(provided) => provided,
        Err(lacking) => return Ok(setup::by_hand(draft, lacking.role, lacking.log)),
    };
    let wanted = Setup {
        system,
        book: draft.book,
        role: role.get(),
        log: log.get(),
        zone: draft.zone.clone(),
        city: draft.city.clone(),
        starter: roster::starter(system),
    };
    let reply = found(exchange, visit, server, &game, wanted).await?;

    let has_role = match plan.role {
        Supply::Make => exchange
            .discord
            .http
            .add_member_role(server, exchange.user.id, role, None)
            .await
            .is_ok(),
        _ => exchange
            .member
            .is_some_and(|member| member.roles.contains(&role)),
    };
    if host.registry.refresh(server).await.is_err() {
        host.registry.refresh_soon(server);
    }
    Ok(match reply {
        Ok(done) => setup::with_afterwords(
            done,
            &Afterwords {
                lacks_role: !has_role,
                commands_are_shown: survey::shows_commands(cache, server, role.get()),
                spare: spare(plan.allowed),
            },
        ),
        Err(refused) => refused,
    })
}

fn next_question(draft: &SetupDraft, game: &Game) -> Option<Message> {
    if draft.asks_zone {
        Some(setup::ask_zone(draft, !game.is_set_up()))
    } else if draft.role == Provision::ToPick {
        Some(setup::ask_role(draft))
    } else if draft.log == Provision::ToPick {
        Some(setup::ask_log(draft))
    } else {
        None
    }
}

/// `None` until Discord has described the server.
fn plan(cache: &Cache, server: GuildId, draft: &SetupDraft, game: &Game) -> Option<Plan> {
    let bot = cache.current_user().id;
    let guild = cache.guild(server)?;
    let settings = game.settings.last();
    let role_in_use = settings
        .map(|old| old.role)
        .filter(|role| guild.roles.contains_key(&RoleId::new(*role)));
    let log_in_use = settings
        .map(|old| old.log)
        .filter(|log| guild.channels.contains_key(&ChannelId::new(*log)));
    Some(Plan {
        role: supply(draft.role, role_in_use, usual_role(&guild)),
        log: supply(draft.log, log_in_use, usual_log(&guild)),
        allowed: guild
            .members
            .get(&bot)
            .map(|me| guild.member_permissions(me))
            .unwrap_or_default(),
    })
}

fn supply(wanted: Provision, in_use: Option<u64>, usual: Option<u64>) -> Supply {
    match (wanted, in_use, usual) {
        (Provision::Existing(id), ..) | (Provision::Usual, Some(id), _) => Supply::Use(id),
        (Provision::Usual, None, Some(id)) => Supply::Offer(id),
        _ => Supply::Make,
    }
}

/// In any letter case, singular or plural.
fn is_named(name: &str, usual: &str) -> bool {
    fold(name).trim_end_matches('s') == fold(usual).trim_end_matches('s')
}

/// The newest, if there are several.
fn usual_role(guild: &Guild) -> Option<u64> {
    let roles = guild
        .roles
        .values()
        .filter(|role| !role.managed && is_named(&role.name, ROLE));
    roles.map(|role| role.id.get()).max()
}

fn usual_log(guild: &Guild) -> Option<u64> {
    let channels = guild
        .channels
        .values()
        .filter(|channel| channel.kind == ChannelType::Text && is_named(&channel.name, LOG));
    channels.map(|channel| channel.id.get()).max()
}

/// All that can be known to stand in the way, before anything is made.
fn obstacle(cache: &Cache, server: GuildId, draft: &SetupDraft, plan: &Plan) -> Option<Message> {
    if matches!(plan.role, Supply::Offer(_)) || matches!(plan.log, Supply::Offer(_)) {
        return Some(setup::offer(draft, plan.role, plan.log));
    }
    let role = match plan.role {
        Supply::Use(role) => role,
        _ => NO_ROLE,
    };
    if role == server.get() {
        return Some(not_done(
            "@everyone cannot be the storyteller role: every player would see every secret.",
        ));
    }
    if let Supply::Use(log) = plan.log
        && let Some(fault) = survey::survey(cache, server, role, log)?.log
    {
        return Some(setup::with_other_logs(not_done(fault.words()), draft));
    }
    let lacks_role = plan.role == Supply::Make && !plan.allowed.manage_roles();
    let lacks_log = plan.log == Supply::Make && !plan.allowed.manage_channels();
    (lacks_role || lacks_log).then(|| setup::by_hand(draft, lacks_role, lacks_log))
}

/// What Discord would not make.
struct Lacking {
    role: bool,
    log: bool,
}

/// Makes whichever of the role and the log is to be made. A bot can give only what it has itself.
async fn provide(
    exchange: &Exchange<'_>,
    server: GuildId,
    plan: &Plan,
) -> Result<(RoleId, ChannelId), Lacking> {
    let http = &*exchange.discord.http;
    let cache = &exchange.discord.cache;
    let role = match plan.role {
        Supply::Use(role) | Supply::Offer(role) => RoleId::new(role),
        Supply::Make => {
            let role = EditRole::new()
                .name(ROLE)
                .permissions(HARMLESS & plan.allowed);
            let made = server.create_role(http, role).await;
            made.map_err(|_| Lacking {
                role: true,
                log: plan.log == Supply::Make,
            })?
            .id
        }
    };
    let lets_in = |kind, allow| PermissionOverwrite {
        kind,
        allow: allow & plan.allowed,
        deny: Permissions::empty(),
    };
    let storytellers = lets_in(PermissionOverwriteType::Role(role), IN_THE_LOG);
    let mut opens_to_role = false;
    let log = match plan.log {
        Supply::Use(log) | Supply::Offer(log) => {
            let log = ChannelId::new(log);
            // If Discord refuses, the reply says that the role cannot read the log.
            opens_to_role = plan.role == Supply::Make
                && log.create_permission(http, storytellers).await.is_ok();
            log
        }
        Supply::Make => {
            let everyone = PermissionOverwrite {
                kind: PermissionOverwriteType::Role(server.everyone_role()),
                allow: Permissions::empty(),
                deny: Permissions::VIEW_CHANNEL,
            };
            let bot = lets_in(
                PermissionOverwriteType::Member(cache.current_user().id),
                NEEDED,
            );
            let log = CreateChannel::new(LOG)
                .kind(ChannelType::Text)
                .permissions([everyone, storytellers, bot]);
            let made = server.create_channel(http, log).await;
            made.map_err(|_| Lacking {
                role: false,
                log: true,
            })?
            .id
        }
    };
    await_description(cache, server, |guild| {
        let names_role =
            |overwrite: &PermissionOverwrite| overwrite.kind == PermissionOverwriteType::Role(role);
        let channel = guild.channels.get(&log);
        guild.roles.contains_key(&role)
            && channel.is_some_and(|channel| {
                !opens_to_role || channel.permission_overwrites.iter().any(names_role)
            })
    })
    .await;
    Ok((role, log))
}

/// What was made is checked like anything else, once the gateway has told of it.
async fn await_description(cache: &Cache, server: GuildId, is_current: impl Fn(&Guild) -> bool) {
    for _ in 0..250 {
        if cache.guild(server).is_some_and(|guild| is_current(&guild)) {
            return;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// Choosing a channel for the log accepts whoever chose it. Any other reader holds the log until
/// accepted, and the reply names them.
async fn found(
    exchange: &Exchange<'_>,
    visit: &mut Visit,
    server: GuildId,
    before: &Game,
    wanted: Setup,
) -> Answered<Result<Message, Message>> {
    let referee = &exchange.host.referee;
    let store = &exchange.host.store;
    let cache = &exchange.discord.cache;
    let Some(state) = survey::survey(cache, server, wanted.role, wanted.log) else {
        return Ok(Err(not_done(UNSEEN)));
    };
    if let Some(fault) = state.log {
        return Ok(Err(not_done(fault.words())));
    }
    let name = cache.guild(server).map(|guild| guild.name.clone());
    let id = store.found(server.get(), &name.unwrap_or_default()).await?;
    visit.chronicle = Some(id);
    visit.server = state;

    if before
        .settings
        .last()
        .is_none_or(|old| old.log != wanted.log)
    {
        let mut readers = store.log_readers(id).await?.unwrap_or_default();
        readers.insert(visit.person.account);
        store.set_log_readers(id, &readers).await?;
    }
    referee.vet_readers(id, &mut visit.server).await?;
    exchange.host.courier.note_explained(id, &visit.server);
    let call = referee.admit(visit, Authority::Manager).await?;
    let reply = call.submit(&Command::Setup(wanted)).await?;
    call.pin_desk().await;
    Ok(Ok(reply))
}

/// The permissions that were only for set-up, by the names that Discord's app gives them.
fn spare(allowed: Permissions) -> Vec<&'static str> {
    if allowed.administrator() {
        return vec!["Administrator"];
    }
    let for_setup = [
        (Permissions::MANAGE_ROLES, "Manage Roles"),
        (Permissions::MANAGE_CHANNELS, "Manage Channels"),
        (HARMLESS, "View Server Insights"),
    ];
    for_setup
        .into_iter()
        .filter(|(permission, _)| allowed.contains(*permission))
        .map(|(_, name)| name)
        .collect()
}

/// The servers in which a set-up is under way.
#[derive(Default)]
pub struct Setups(Mutex<HashMap<GuildId, Arc<tokio::sync::Mutex<()>>>>);

impl Setups {
    async fn lock(&self, server: GuildId) -> tokio::sync::OwnedMutexGuard<()> {
        let turn = lock(&self.0).entry(server).or_default().clone();
        turn.lock_owned().await
    }
}
