//! Readers for a recipe's numbers that have bounds. Beyond those, training would spoil the weights.

use serde::de::{Deserialize, Deserializer, Error};

fn checked<'de, D: Deserializer<'de>>(
    source: D,
    is_valid: impl Fn(f32) -> bool,
    rule: &str,
) -> Result<f32, D::Error> {
    let number = f32::deserialize(source)?;
    if is_valid(number) { Ok(number) } else { Err(Error::custom(format!("it must be {rule}"))) }
}

pub fn share<'de, D: Deserializer<'de>>(source: D) -> Result<f32, D::Error> {
    checked(source, |number| (0.0..=1.0).contains(&number), "from 0 to 1")
}

pub fn non_negative<'de, D: Deserializer<'de>>(source: D) -> Result<f32, D::Error> {
    checked(source, |number| (0.0..f32::INFINITY).contains(&number), "finite, and 0 or more")
}

pub fn positive<'de, D: Deserializer<'de>>(source: D) -> Result<f32, D::Error> {
    checked(source, |number| number > 0.0, "above 0")
}

pub fn some_positive<'de, D: Deserializer<'de>>(source: D) -> Result<Option<f32>, D::Error> {
    positive(source).map(Some)
}
