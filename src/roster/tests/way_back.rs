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
