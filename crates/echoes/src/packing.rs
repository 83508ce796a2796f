//! How a track is written. As a list, eight long ones would be over the limit of a save.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Track;
use crate::track::bytes;

impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_str(&BASE64_STANDARD.encode(bytes(self.moments()))),
            false => serializer.serialize_u64(self.digest),
        }
    }
}

impl<'de> Deserialize<'de> for Track {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Track;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a packed track, or a list of moments")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Track, E> {
        let moments =
            BASE64_STANDARD.decode(text).ok().and_then(|it| postcard::from_bytes(&it).ok());
        let damaged = || E::custom("this packed track is damaged or cut short");
        Track::of(moments.ok_or_else(damaged)?).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Track, A::Error> {
        let moments = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        let written = Track::of(moments).map_err(A::Error::custom)?;
        Ok(Track::new(written.moments().iter().copied()).unwrap_or(written))
    }
}
