//! What the rows and columns mean.

use super::*;
use crate::rules::model::Standing;
use crate::rules::model::System::{Allies, Influence};

#[test]
fn a_roster_is_read_as_a_storyteller_keeps_it() {
    let file = "Winter court,,,,,\nName,The long night,,,,\n\nCHARACTER,Clan,occult,Occult Allies,law and \
                enforcement,Humanity\n\" Marguerite  Vane \",Daeva,3.0,●●○○○,-,7\n,,,,,\nCHARACTER,Clan,occult,Occult \
                Allies,law and enforcement,Humanity\nTobias,,,• • •,○○○,–\n";
    assert_eq!(
        roster(Allies, file),
        [
            "Marguerite Vane: Humanity 7, Occult 3, Allies (Occult) 2, Allies (Law & Enforcement) 0",
            "Tobias: Humanity blank, Occult blank, Allies (Occult) 3, Allies (Law & Enforcement) 0",
        ]
    );
    assert_eq!(ignored(&import(Allies, file)), ["Clan"]);
}

#[test]
fn players_and_standings_are_read() {
    let read = sheets(
        Allies,
        "Name,Player,Standing\nTobias,sam,\nThe Sheriff,,npc\n",
    );
    assert_eq!(
        (read[0].player.as_deref(), read[0].standing),
        (Some("sam"), None)
    );
    assert_eq!(
        (read[1].player.as_deref(), read[1].standing),
        (None, Some(Standing::Npc))
    );
}

#[test]
fn every_error_is_reported_at_once_by_row_and_column() {
    let file = "Name,Media,Allies (Media),Standing\r\n\r\n\"Shea\nO'Neil\",6,,\r\nshea \
                o’neil,2.5,,torpid\r\n\r\n,1,,\r\nVane,1.000,,\r\n";
    assert_eq!(
        errors(Allies, file),
        [
            "Row 1, Allies (Media): This, in column C, means the same as \"Media\" in \
             column B. Rename or remove one.",
            "Row 3, Media: \"6\" is not a whole number from 0 to 5.",
            "Row 4: \"shea o’neil\" is also in row 3.",
            "Row 4, Media: \"2.5\" is not a whole number from 0 to 5.",
            "Row 4, Standing: \"torpid\" is not Played, NPC, Hidden or Retired.",
            "Row 6, Name: The name is missing.",
            "Row 7, Media: \"1.000\" is not a whole number from 0 to 5.",
        ]
    );
}

#[test]
fn a_flood_of_errors_is_counted() {
    let file = format!(
        "Name,Media\n{}",
        (0..250).map(|n| format!("Ghoul {n},x\n")).join("")
    );
    let errors = import(Allies, file).findings.errors;
    assert_eq!((errors.first.len(), errors.more), (200, 50));
}

#[test]
fn what_the_chronicle_lacks_is_a_warning() {
    let file = "Name,Influence (Tribal),Media (Paris),Media (Chicago),Politcal,\nVane,1,2,3,4,owes a boon\n";
    let import = import(Influence, file);
    assert_eq!(
        shown(&import.findings.warnings.first),
        [
            "Row 1, Influence (Tribal): This chronicle has no such category. The column was left out.",
            "Row 1, Media (Paris): This chronicle has no such city. The column was left out.",
            "Row 1, Politcal: Did you mean \"Political\"? The column was left out.",
        ]
    );
    assert_eq!(
        ignored(&import),
        ["Influence (Tribal)", "Media (Paris)", "Politcal"]
    );
    assert_eq!(left_out(&import), ["No heading: column F"]);
    assert_eq!(
        roster(Influence, file),
        ["Vane: Influence (Media, Chicago) 3"]
    );
}

#[test]
fn a_last_row_that_may_not_be_a_character_is_pointed_out() {
    let summed = "Name,Media\nVane,4\nTobias,３\nTotal,7\n";
    assert_eq!(
        roster(Allies, summed),
        ["Vane: Allies (Media) 4", "Tobias: Allies (Media) 3"]
    );
    assert_eq!(left_out(&import(Allies, summed)), ["Totals: Row 4"]);
    let signed = import(Allies, "Name,Media\nVane,4\nUpdated in May,\n");
    assert_eq!(
        signed.findings.questions[&Ambiguity::BareName].first.len(),
        1
    );
}

#[test]
fn a_file_that_cannot_be_a_roster_says_why() {
    assert_refused(Allies, "", "No row of headings");
    assert_eq!(import(Allies, "Vane,3\nTobias,2\n").kind, None);
    assert_refused(Allies, "Name,Media\n", "nothing under the headings");
    assert_refused(
        Allies,
        format!("Name,Media\n{},1\n", "a".repeat(81)),
        "longer than 80",
    );
    assert_refused(
        Allies,
        "Name,Notes\nVane,\"owes\nTobias,\n",
        "Row 2: A quotation mark",
    );
    assert_refused(
        Allies,
        "Name,Clan\nTobias,Daeva\nVane, Marguerite,Daeva\n",
        "Row 3: This row has more cells",
    );
}

#[test]
fn an_action_list_is_told_by_its_headings() {
    let import = import(
        Influence,
        "Endeavor,Category,Level,Page\nBuy a vote,politics,●●,12\nDig in,Military,1,13\n",
    );
    let row = ListRow {
        sphere: SphereId(4),
        level: 2,
        name: "Buy a vote".into(),
        description: None,
    };
    assert_eq!(import.contents, Some(Contents::ActionList(vec![row])));
    assert_eq!(ignored(&import), ["Page"]);
    assert_eq!(
        shown(&import.findings.warnings.first),
        ["Row 3: This chronicle has no category \"Military\". The row was left out."]
    );
}

#[test]
fn an_action_needs_a_level_and_a_name_of_its_own_in_its_sphere() {
    let levelless = read_with(
        &context(vocabulary(Allies)),
        "Sphere,Name\nMedia,Leak\n",
        &as_kind(SheetKind::ActionList),
    );
    assert!(shown(&levelless.findings.errors.first)[0].contains("needs a Level column"));
    assert_refused(
        Allies,
        "Sphere,Level,Action\nMedia,0,Leak\n",
        "from 1 to 10",
    );
    assert_refused(
        Allies,
        "Sphere,Level,Action\nMedia,1,Leak\nOccult,1,Leak\nMedia,2,LEAK\n",
        "Row 4: \"LEAK\" is also in Row 2",
    );
}
