//! A Grapevine file, brought up to date.

use std::collections::HashMap;

use super::*;
use crate::rules::model::System::Influence;

const BEFORE: &str = r#"<?xml version="1.0"?>
<grapevine version="3">
  <player name="Sam" phone="555-0100"/>
  <vampire name="Anaïs" aura="a" aura="+1">
    <traitlist name="Backgrounds"><trait name="Media" val="1"/></traitlist>
    <traitlist name="Influences" abc="yes" display="1">
      <trait name="Media" note="the Herald"/>
      <trait name="Occult" val="2"/>
      <trait name="Politics" val = '9' />
      <trait name="Tribal" val="2"/>
    </traitlist>
    <notes><![CDATA[<trait name="Media"/> • ]]></notes>
  </vampire>
  <mortal name="Bo">
    <traitlist name="Influences" abc="yes" display="1"/>
  </mortal>
  <mortal name="Cy"/>
  <mortal name="Stranger"/>
</grapevine>
"#;

const AFTER: &str = r#"<?xml version="1.0"?>
<grapevine version="3">
  <player name="Sam" phone="555-0100"/>
  <vampire name="Anaïs" aura="a" aura="+1">
    <traitlist name="Backgrounds"><trait name="Media" val="1"/></traitlist>
    <traitlist name="Influences" abc="yes" display="1">
      <trait name="Law &amp; Enforcement"/>
      <trait name="Media" val="3" note="the Herald"/>
      <trait name="Politics" val = '10' />
      <trait name="Tribal" val="2"/>
    </traitlist>
    <notes><![CDATA[<trait name="Media"/> • ]]></notes>
  </vampire>
  <mortal name="Bo">
    <traitlist name="Influences" abc="yes" display="1">
      <trait name="Media" val="2"/>
    </traitlist>
  </mortal>
  <mortal name="Cy">
    <traitlist name="Influences" abc="yes" display="1">
      <trait name="Occult"/>
    </traitlist>
  </mortal>
  <mortal name="Stranger"/>
</grapevine>
"#;

fn updated(file: &[u8]) -> Result<Rewritten, Problem> {
    let held = |levels: &[(u32, u32)]| {
        levels
            .iter()
            .map(|(sphere, level)| (SphereId(*sphere), *level))
            .collect()
    };
    let levels = HashMap::from([
        ("anaïs".to_owned(), held(&[(1, 3), (3, 1), (4, 10)])),
        ("bo".to_owned(), held(&[(1, 2)])),
        ("cy".to_owned(), held(&[(2, 1)])),
    ]);
    update_grapevine(file, &levels, CityId(1), &vocabulary(Influence))
}

#[test]
fn only_the_levels_change_in_any_encoding_and_with_any_line_end() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for (encode, end) in itertools::iproduct!(encodings, ["\n", "\r\n"]) {
        let after = encode(&AFTER.replace('\n', end));
        let first = updated(&encode(&BEFORE.replace('\n', end))).unwrap();
        assert_eq!(first.bytes, after);
        assert_eq!(first.changes.len(), 6);
        assert_eq!(first.strangers, ["Stranger"]);

        let second = updated(&after).unwrap();
        assert_eq!(second.bytes, after);
        assert_eq!(second.changes, []);
    }
}

#[test]
fn only_a_whole_xml_file_is_brought_up_to_date() {
    let refusal = |file: &[u8]| updated(file).unwrap_err().to_string();
    assert!(refusal(b"\x04\0GVBE").contains("XML as the file type"));
    assert!(refusal(b"Name,Media").contains("XML as the file type"));
    assert!(refusal(&BEFORE.as_bytes()[..300]).contains("damaged"));
}

/// Bo's file, with these entries in the list of Influences.
fn of_bo(traits: &str) -> String {
    format!(
        r#"<grapevine><mortal name="Bo"><traitlist name="Influences">{traits}</traitlist></mortal></grapevine>"#
    )
}

/// The file, once Bo holds only this level in a category of this name.
fn holding(category: &str, level: u32, file: &[u8]) -> Rewritten {
    let mut words = vocabulary(Influence);
    words.spheres[0].1 = Name::new(category);
    let levels = HashMap::from([("bo".to_owned(), [(SphereId(1), level)].into())]);
    update_grapevine(file, &levels, CityId(1), &words).unwrap()
}

#[test]
fn a_new_category_is_spelt_as_grapevine_reads_it() {
    let (before, after) = (of_bo(""), of_bo(r#"<trait name="Café &amp; Bar"/>"#));
    let windows = encoding_rs::WINDOWS_1252.encode(&after).0;
    assert_eq!(holding("Café & Bar", 1, before.as_bytes()).bytes, *windows);
    assert_eq!(holding("Café & Bar", 1, &windows).changes, []);

    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    assert_eq!(
        holding("Café & Bar", 1, &marked(&before)).bytes,
        marked(&after)
    );
}

#[test]
fn a_category_that_the_file_cannot_spell_is_left_out_with_a_warning() {
    let file = holding("Церковь", 1, of_bo("").as_bytes());
    assert_eq!(file.bytes, of_bo("").as_bytes());
    assert_eq!(file.changes, []);
    assert!(shown(&file.warnings)[0].starts_with("Bo, Церковь: This file's alphabet"));
}

#[test]
fn an_influence_that_is_listed_twice_comes_back_once() {
    let twice = of_bo(r#"<trait name="Media" val="2"/><trait name="media" note="the Herald"/>"#);
    for (level, traits, changed_from) in [
        (0, "", Some(3)),
        (2, r#"<trait name="Media" val="2"/>"#, Some(3)),
        (3, r#"<trait name="Media" val="3"/>"#, None),
    ] {
        let file = holding("Media", level, twice.as_bytes());
        assert_eq!(file.bytes, of_bo(traits).as_bytes());
        assert_eq!(
            file.changes.first().map(|change| change.before),
            changed_from
        );
        assert!(shown(&file.warnings)[0].contains("listed more than once"));
    }
}
