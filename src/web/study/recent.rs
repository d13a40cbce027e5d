//! The few engines that are at work for the windows, each under a key.

use crate::web::Refusal;

/// More than the windows that anyone has at work at once.
const CAPACITY: usize = 4;

/// The one that was used last is at the end. The first makes room for a new one.
pub struct Recent<T>(Vec<(String, T)>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Recent<T> {
    pub fn get(&mut self, key: &str) -> Option<&mut T> {
        self.0.iter_mut().find(|(known, _)| known == key).map(|(_, value)| value)
    }

    pub fn remove(&mut self, key: &str) -> Option<T> {
        let place = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(place).1)
    }

    pub fn get_or_insert(
        &mut self,
        key: &str,
        new: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<&mut T, Refusal> {
        let value = self.remove(key).map_or_else(new, Ok)?;
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        let last = self.0.len();
        self.0.push((key.into(), value));
        Ok(&mut self.0[last].1)
    }
}
