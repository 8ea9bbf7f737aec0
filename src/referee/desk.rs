//! The storytellers' screens and exports.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Answered, Referee, Visit};
use crate::intent::{Desk, Search};
use crate::roster;
use crate::rules::facts::{Filter, Kind, Noun, Refusal, Refused, read_since};
use crate::rules::model::{EntryId, Game, ListRow, Name, fold, nearest};
use crate::store::people::Person;
use crate::store::{ChronicleId, Stored};
use crate::words::board;
use crate::words::desk::checkup::Mailroom;
use crate::words::desk::{audit, card, checkup, city};
use crate::words::message::{FILE, Message, Tone};
use crate::words::text::count;

fn exported(title: &str, words: String, name: &str, bytes: Vec<u8>) -> Message {
    Message::new(Tone::Plain, title)
        .line(words)
        .file(name, bytes)
}

impl Referee {
    pub(super) async fn desk(&self, visit: &Visit, screen: &Desk) -> Answered<Message> {
        let (id, game) = self.storytelling(visit).await?;
        let now = self.clock.time();
        Ok(match screen {
            Desk::Queue { pile, after } => card::queue(&game, *pile, *after)
                .unwrap_or_else(|| card::empty_queue(&game))
                .section("Also waiting for you", checkup::stalled(&game, now)),
            Desk::Search(search) => {
                self.audit(id, &game, self.filter(&game, search)?, &[])
                    .await?
            }
            Desk::Audit { filter, trail } => self.audit(id, &game, *filter, trail).await?,
            Desk::Entry { number, page } => {
                let entry = self
                    .store
                    .entry(id, *number)
                    .await?
                    .ok_or(Refusal::NoSuch {
                        noun: "entry",
                        number: number.0,
                    })?;
                audit::entry(&self.name_people_in(vec![entry]).await?[0], *page)
            }
            Desk::ExportAudit(filter) => self.export_audit(id, &game, *filter).await?,
            Desk::ExportRoster if game.characters.count() > 0 => self.export_roster(&game).await?,
            Desk::ExportRoster | Desk::ExportTemplate => {
                let words =
                    "Fill in a row for each character, and send it back with `/chronicle import`."
                        .into();
                exported(
                    "Roster template",
                    words,
                    "roster.xlsx",
                    roster::template(&crate::roster::Vocabulary::of(&game)),
                )
            }
            Desk::ExportList => {
                let list = game
                    .spheres_in_play()
                    .into_iter()
                    .flat_map(|sphere| game.list(sphere.id));
                let rows = list
                    .map(|it| ListRow {
                        sphere: it.sphere,
                        level: it.level,
                        name: it.name.clone().into(),
                    })
                    .collect_vec();
                let words = format!(
                    "{}. Edit it, and send it back with `/chronicle import`.",
                    count(rows.len(), "action")
                );
                exported(
                    "Action list",
                    words,
                    "actions.csv",
                    roster::list_csv(&rows, &crate::roster::Vocabulary::of(&game)),
                )
            }
            Desk::Board { sphere } => {
                let board = city::board(
                    &game,
                    sphere
                        .as_deref()
                        .map(|typed| game.find_sphere(typed))
                        .transpose()?,
                    now,
                );
                city::in_words(&board).file("board.png", board::picture(&board))
            }
            Desk::Checkup => {
                let (unsent_dms, unsent_posts) = self.store.backlog(id).await?;
                let closed_dms = self
                    .players(&game)
                    .await?
                    .into_iter()
                    .filter(|it| it.dm_closed)
                    .map(|it| it.name)
                    .sorted()
                    .collect();
                checkup::checkup(
                    &game,
                    &visit.premises,
                    &Mailroom {
                        unsent_dms,
                        unsent_posts,
                        closed_dms,
                    },
                    now,
                )
            }
        })
    }

    fn filter(&self, game: &Game, search: &Search) -> Refused<Filter> {
        let kind = |typed: &str| {
            let names = Kind::iter()
                .map(|kind| Name::new(&kind.to_string()))
                .collect_vec();
            let found = Kind::iter()
                .find(|kind| fold(&kind.to_string()) == fold(typed).replace(['-', '_'], " "));
            found.ok_or_else(|| Refusal::unknown(Noun::Kind, typed, nearest(typed, &names)))
        };
        Ok(Filter {
            character: search
                .character
                .as_deref()
                .map(|typed| game.find_character(typed))
                .transpose()?,
            sphere: search
                .sphere
                .as_deref()
                .map(|typed| game.find_sphere(typed))
                .transpose()?,
            kind: search.kind.as_deref().map(kind).transpose()?,
            since: search
                .since
                .as_deref()
                .map(|typed| read_since(typed, self.clock.time(), &game.zone()))
                .transpose()?,
            from: None,
        })
    }

    async fn audit(
        &self,
        id: ChronicleId,
        game: &Game,
        filter: Filter,
        trail: &[Option<EntryId>],
    ) -> Stored<Message> {
        let entries = self
            .store
            .entries(id, &filter, audit::SHOWN as u32 + 1, audit::GIST)
            .await?;
        Ok(audit::page(
            &self.name_people_in(entries).await?,
            filter,
            trail,
            &game.zone(),
        ))
    }

    async fn export_audit(
        &self,
        id: ChronicleId,
        game: &Game,
        mut filter: Filter,
    ) -> Stored<Message> {
        let (mut rows, mut bytes, zone) = (Vec::new(), 0, game.zone());
        let more = 'reading: loop {
            let entries = self
                .name_people_in(self.store.entries(id, &filter, 200, 1 << 21).await?)
                .await?;
            if entries.is_empty() {
                break false;
            }
            for entry in entries {
                let row = audit::row(&entry, &zone);
                bytes += row.iter().map(|cell| cell.len() + 4).sum::<usize>();
                if bytes > FILE && !rows.is_empty() {
                    break 'reading true;
                }
                rows.push(row);
                filter.from = Some(EntryId(entry.number.0 - 1));
            }
        };
        let words = format!(
            "{}, oldest first, with times in the chronicle's zone.",
            count(rows.len(), "entry")
        );
        let file =
            roster::to_csv(std::iter::once(audit::heading_row()).chain(rows.into_iter().rev()));
        Ok(
            exported("Audit", words, "audit.csv", file).when(more, |it| {
                it.line("There are more than one file can hold.")
                    .button("Export older entries", Desk::ExportAudit(filter))
            }),
        )
    }

    async fn players(&self, game: &Game) -> Stored<Vec<Person>> {
        self.store
            .people(
                &game
                    .characters
                    .all()
                    .filter_map(|character| character.player)
                    .collect_vec(),
            )
            .await
    }

    async fn export_roster(&self, game: &Game) -> Stored<Message> {
        let players: std::collections::HashMap<_, _> = self
            .players(game)
            .await?
            .into_iter()
            .map(|it| (it.id, it.name))
            .collect();
        let sheets = game.characters.all().map(|character| {
            let mut sheet = game.sheet(character.id);
            sheet.player = character
                .player
                .and_then(|player| players.get(&player).cloned())
                .or(sheet.player);
            sheet
        });
        let words = format!(
            "{}. Edit it, and send it back with `/chronicle import`.",
            count(game.characters.count(), "character")
        );
        Ok(exported(
            "Roster",
            words,
            "roster.csv",
            roster::roster_csv(&sheets.collect_vec(), &crate::roster::Vocabulary::of(&game)),
        ))
    }
}
