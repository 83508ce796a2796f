use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, Expected, IgnoredAny, SeqAccess};

/// Reads a list of exactly two items, for a value that has other forms too.
pub(crate) fn read<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    mut list: A,
    expected: &dyn Expected,
) -> Result<[T; 2], A::Error> {
    let pair = <[T; 2]>::deserialize(SeqAccessDeserializer::new(&mut list))?;
    list.next_element::<IgnoredAny>()?.map_or(Ok(pair), |_| Err(Error::invalid_length(3, expected)))
}
