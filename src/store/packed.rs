//! Facts as the journal, the inboxes and the buttons store them: JSON, deflated against a dictionary of its
//! usual phrases. Most of an entry is the names of its fields, which the dictionary holds once.

use std::cell::RefCell;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use flate2::{Compress, Compression, Decompress, FlushCompress, Status};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Stored;
use crate::intent::Intent;

/// Part of the stored format: with one byte changed, nothing that was packed could be read. Deflate
/// counts back from the end, so more can be added at the front.
const DICTIONARY: &str = concat!(
    include_str!("dictionary-names.txt"),
    include_str!("dictionary-actions.txt"),
    include_str!("dictionary.txt")
);

/// The same for buttons, the commonest last. It may change, since this file is part of their version.
const OF_BUTTONS: &str = concat!(
    include_str!("dictionary-names.txt"),
    r#"
{"Import":[{"upload":1,"choices":{"kind":null,"tab":null,"headings":{},"city":null,"alphabet":0,"resolutions":{}},"replaces":false,"without_refused":false},"Preview"]},
{"Confirm":{"command":{"Desk":{"task":"Close","reason":null}},"shown":1}},"Cancel",{"Do":{"Play":{"actor":1,"play":
{"Desk":{"Cards":{"pile":"Everything","narrowing":{"sphere":null,"character":null},"anchor":null}}},{"Desk":"Characters"},{"Desk":"Calendar"},{"Desk":"City"},{"Desk":"Settings"},{"Desk":"Home"}]
{"Orders":{"page":0}}]},{"Inbox":{"skip":0,"part":0}}]},{"Known":{"rival":null,"page":0}}]},{"Sheet":{"page":0}}]},{"Guide":{"Rules":null}},{"Ask":[{"Id":1},null]}]
[{"Own":[{"Id":1},{"Tap":{"sphere":1,"city":1,"tap":"Use","action":{"Basic":{"List":1}}}}]},{"Own":[{"Id":1},{"Home":{"page":0}}]}]
[{"Own":[{"Id":1},{"Tap":{"tap":"Trace","number":1}}]},{"Form":[{"Question":{"character":1,"concern":{"caption":{"Lead":1},"entry":1,"card":null}}},{}]}]
[{"Form":[{"Question":{"character":1,"concern":{"caption":{"Action":{"sphere":"","action":""}},"entry":1,"card":null}}},{}]}]"#
);

/// Past this many bytes, as in a large close, time matters more than size.
const LARGE: usize = 64 << 10;

thread_local! {
    /// Making one costs more than packing an entry.
    static DEFLATE: RefCell<Compress> = RefCell::new(Compress::new(Compression::default(), false));
}

pub(super) fn pack(facts: &impl Serialize) -> Stored<Vec<u8>> {
    pack_against(DICTIONARY, facts)
}

pub(super) fn pack_buttons(intents: &[&Intent]) -> Stored<Vec<u8>> {
    pack_against(OF_BUTTONS, &intents)
}

fn pack_against(dictionary: &str, facts: &impl Serialize) -> Stored<Vec<u8>> {
    let json = serde_json::to_vec(facts)?;
    let packed = DEFLATE.with_borrow_mut(|deflate| -> std::io::Result<_> {
        deflate.reset();
        deflate.set_level(Compression::new(if json.len() > LARGE { 4 } else { 7 }))?;
        deflate.set_dictionary(dictionary.as_bytes())?;
        let mut packed = Vec::new();
        loop {
            packed.reserve(json.len() / 2 + 64);
            let rest = &json[deflate.total_in() as usize..];
            if deflate.compress_vec(rest, &mut packed, FlushCompress::Finish)? == Status::StreamEnd
            {
                return Ok(packed);
            }
        }
    });
    Ok(packed?)
}

pub(super) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Stored<T> {
    Ok(serde_json::from_slice(&inflate(packed)?)?)
}

pub(super) fn unpack_buttons(packed: &[u8]) -> Stored<Vec<Intent>> {
    let json = inflate_against(OF_BUTTONS, packed)?;
    Ok(serde_json::from_slice(&json)?)
}

/// The JSON that was packed.
pub(super) fn inflate(packed: &[u8]) -> Stored<Vec<u8>> {
    inflate_against(DICTIONARY, packed)
}

fn inflate_against(dictionary: &str, packed: &[u8]) -> Stored<Vec<u8>> {
    let mut inflate = Decompress::new(false);
    inflate
        .set_dictionary(dictionary.as_bytes())
        .map_err(std::io::Error::from)?;
    let mut json = Vec::new();
    ZlibDecoder::new_with_decompress(packed, inflate).read_to_end(&mut json)?;
    Ok(json)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::distr::{Alphanumeric, SampleString};

    use super::*;

    #[test]
    fn what_is_packed_comes_back_whatever_was_packed_before_it() {
        let mut luck = rand::rngs::StdRng::seed_from_u64(1);
        for length in [100_000, 0, 1, 300, 5_000] {
            let noise = Alphanumeric.sample_string(&mut luck, length);
            assert_eq!(unpack::<String>(&pack(&noise).unwrap()).unwrap(), noise);
        }
    }
}
