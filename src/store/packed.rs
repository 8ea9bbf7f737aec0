//! Facts as the journal, the inboxes and the buttons store them: JSON, deflated against a dictionary of its
//! usual phrases. Most of an entry is the names of its fields, which the dictionary holds once.

use std::cell::RefCell;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use flate2::{Compress, Compression, Decompress, FlushCompress, Status};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Stored;

/// Part of the stored format: with one byte changed, nothing that was packed could be read.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");

thread_local! {
    /// Making one costs more than packing an entry.
    static DEFLATE: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(4), false));
}

pub(super) fn pack(facts: &impl Serialize) -> Stored<Vec<u8>> {
    let json = serde_json::to_vec(facts)?;
    let packed = DEFLATE.with_borrow_mut(|deflate| -> std::io::Result<_> {
        deflate.reset();
        deflate.set_dictionary(DICTIONARY)?;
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

/// The JSON that was packed.
pub(super) fn inflate(packed: &[u8]) -> Stored<Vec<u8>> {
    let mut inflate = Decompress::new(false);
    inflate
        .set_dictionary(DICTIONARY)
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
