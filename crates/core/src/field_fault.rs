use std::ops::RangeInclusive;

/// Something wrong with one field of a level's data. Whoever read the level adds the file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldFault {
    /// The field, such as `patrol[2]`. It is empty if the fault is about the whole thing.
    pub field: String,
    /// What is wrong, and what would be right.
    pub cause: String,
}

impl FieldFault {
    /// Of that field, for that cause.
    pub fn new(field: &str, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into() }
    }

    /// The fault of a number that lies outside its range, if it does.
    pub fn of_range(field: &str, number: f32, range: RangeInclusive<f32>) -> Option<Self> {
        let (least, most) = (range.start(), range.end());
        let cause = || format!("{number} is out of range; write a number from {least} to {most}");
        (!range.contains(&number)).then(|| Self::new(field, cause()))
    }
}
