//! Facts as the journal and the inboxes store them: JSON, deflated against a dictionary of its
//! usual phrases. Most of an entry is the names of its fields, which the dictionary holds once.

use std::io::{Read, Write};

use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Stored;

/// Part of the stored format: with one byte changed, nothing that was packed could be read.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");

pub(super) fn pack(facts: &impl Serialize) -> Stored<Vec<u8>> {
    let mut deflate = Compress::new(Compression::new(4), false);
    deflate
        .set_dictionary(DICTIONARY)
        .map_err(std::io::Error::from)?;
    let mut packer = ZlibEncoder::new_with_compress(Vec::new(), deflate);
    packer.write_all(&serde_json::to_vec(facts)?)?;
    Ok(packer.finish()?)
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
