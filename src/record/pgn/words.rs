//! The words of a game, kept in one string so that none needs memory of its own.

use std::ops::Range;

/// Each word has a `T`, which says what it is or where it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words<T> {
    text: String,
    words: Vec<(Range<u32>, T)>,
}

impl<T> Default for Words<T> {
    fn default() -> Self {
        Self { text: String::new(), words: Vec::new() }
    }
}

impl<T: Copy> Words<T> {
    pub const fn len(&self) -> usize {
        self.words.len()
    }

    pub const fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, T)> {
        self.words.iter().map(|(at, tag)| (&self.text[at.start as usize..at.end as usize], *tag))
    }

    pub fn last(&self) -> Option<(&str, T)> {
        self.iter().next_back()
    }

    pub fn truncate(&mut self, count: usize) {
        self.words.truncate(count);
    }

    pub(super) fn remove_first(&mut self, count: usize) {
        self.words.drain(..count);
    }

    pub(super) const fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn reserve(&mut self, words: usize, bytes: usize) {
        self.words.reserve(words);
        self.text.reserve(bytes);
    }

    pub(super) fn push(&mut self, word: &str, tag: T) {
        self.mark(0..word.len(), tag);
        self.text.push_str(word);
    }

    /// Makes the last word longer.
    pub(super) fn extend_last(&mut self, more: &str) {
        if let Some((at, _)) = self.words.last_mut() {
            self.text.truncate(at.end as usize);
            self.text.push_str(more);
            at.end = self.text.len() as u32;
        }
    }

    /// Adds a word by its place in the text that [`Self::supply`] will give next.
    #[inline]
    pub(super) fn mark(&mut self, place: Range<usize>, tag: T) {
        let before = self.text.len();
        self.words.push(((before + place.start) as u32..(before + place.end) as u32, tag));
    }

    pub(super) fn supply(&mut self, text: &str) {
        self.text.push_str(text);
    }
}
