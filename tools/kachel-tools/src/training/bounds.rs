//! Readers for flags whose numbers have bounds. Beyond those, a training would spoil its weights.

use anyhow::{Result, ensure};

pub fn share(text: &str) -> Result<f32> {
    let number = text.parse()?;
    ensure!((0.0..=1.0).contains(&number), "it must be from 0 to 1");
    Ok(number)
}

pub fn non_negative(text: &str) -> Result<f32> {
    let number = text.parse()?;
    ensure!((0.0..f32::INFINITY).contains(&number), "it must be finite, and 0 or more");
    Ok(number)
}

pub fn positive(text: &str) -> Result<f32> {
    let number: f32 = text.parse()?;
    ensure!(number > 0.0, "it must be above 0");
    Ok(number)
}
