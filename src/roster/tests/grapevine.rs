use super::*;
use crate::rules::model::Standing;
use crate::rules::model::System::{Allies, Influence};

const GAME: &str = r#"<?xml version="1.0"?>
<grapevine version="3">
  <player name="Sam" phone="555-0100"><address>1 Elm Street</address></player>
  <vampire name="Zoë Lefèvre" player="Sam" physicalmax="11" status="Active">
    <traitlist name="Physical"><trait name="Quick" val="3"/><trait name="Wiry"/></traitlist>
    <traitlist name="Negative Physical"><trait name="Lame"/></traitlist>
    <traitlist name="Social"/>
    <traitlist name="Influences">
      <trait name="Media"/><trait name="Politics" val="4"/><trait name="Tribal" val="2"/>
    </traitlist>
  </vampire>
  <mortal name="The Coroner" npc="yes" status="Torpor"/>
  <item name="Stake"/>
</grapevine>"#;

#[test]
fn characters_bring_their_trait_totals_and_influences() {
    assert_eq!(
        roster(Influence, encoding_rs::WINDOWS_1252.encode(GAME).0)[0],
        "Zoë Lefèvre: Physical 4, Social blank, Mental blank, Influence (Media) 1, \
         Influence (Occult) blank, Influence (Law & Enforcement) blank, Influence (Political) 4"
    );
    let read = sheets(Influence, GAME);
    let who = read
        .iter()
        .map(|sheet| (sheet.player.as_deref(), sheet.standing))
        .collect_vec();
    assert_eq!(
        who,
        [
            (Some("Sam"), Some(Standing::Played)),
            (None, Some(Standing::Npc))
        ]
    );
}

#[test]
fn an_unknown_category_and_an_inactive_character_are_warnings() {
    assert_eq!(
        warnings(Influence, GAME),
        [
            "Zoë Lefèvre, Tribal: This chronicle has no such category. It was left out.",
            "The Coroner, status: Grapevine has them as \"Torpor\". Retire them if they are out of play.",
        ]
    );
}

#[test]
fn no_address_or_telephone_number_is_kept() {
    let kept = format!(
        "{:?}",
        Upload::open("", GAME.as_bytes(), &context(vocabulary(Influence)))
    );
    assert!(kept.contains("Sam") && !kept.contains("555") && !kept.contains("Elm"));
}

#[test]
fn what_is_ambiguous_or_unreadable_names_the_character() {
    let with = |old, new| GAME.replace(old, new);
    assert_refused(
        Influence,
        with("Tribal", "media"),
        "Zoë Lefèvre, media: This Influence is listed twice",
    );
    assert_refused(
        Influence,
        with(r#"val="4""#, r#"val="3-5""#),
        "Zoë Lefèvre, Politics: \"3-5\"",
    );
    assert_refused(
        Influence,
        with(r#"val="3""#, r#"val="99""#),
        "add up to 100",
    );
    assert_refused(
        Influence,
        with("The Coroner", "zoë lefèvre"),
        "Two characters have this name",
    );
    assert_refused(
        Influence,
        with("The Coroner", " "),
        "Character 2: The name is missing",
    );
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    assert_refused(Allies, GAME, "this chronicle runs Allies");
    assert_refused(Influence, &GAME[..100], "damaged");
    assert_refused(Influence, "<grapevine/>", "no characters");
    assert_refused(
        Influence,
        r#"<?xml version="1.0"?><Workbook/>"#,
        "not a Grapevine file",
    );
    assert_refused(
        Influence,
        r#"<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><grapevine/>"#,
        "damaged",
    );
    assert_refused(
        Influence,
        format!("<grapevine>{}", "<a>".repeat(200_000)),
        "damaged",
    );
}

#[test]
fn growth_is_that_of_the_newest_action_however_dates_are_written() {
    for [older, newer] in [
        ["12/5/2026", "1/2/2027"],
        ["1/30/2027", "2/6/2027 7:00:00 PM"],
        ["30.01.2027", "06.02.2027"],
        ["2027-01-30", "2027-02-06"],
    ] {
        let action = |date, growth| {
            format!(
                r#"<action date="{date}" character="Mara"><subaction name="Personal" growth="1"/>
                <subaction name="Media" growth="{growth}"/></action>"#
            )
        };
        let actions = action(newer, 12) + &action(older, 5);
        let file = format!(r#"<grapevine><vampire name="Mara"/>{actions}</grapevine>"#);
        assert!(
            roster(Influence, file)[0].contains("Growth (Media) 12"),
            "{newer}"
        );
    }
}
