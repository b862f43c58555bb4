//! What a program prints, without the banner, the RUN that started it or the final READY.

use std::mem;
use std::num::NonZeroU8;

/// How characters came to be printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    /// The screen was showing the lower-case character set.
    pub lower_case: bool,
    /// The screen editor was showing a typed key.
    pub echo: bool,
    /// For a cursor movement that TAB made, the column that it was heading for.
    pub tab_stop: Option<NonZeroU8>,
}

/// Runs of characters, each printed in one manner.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    petscii: Vec<u8>,
    /// With the index at which each run starts.
    manners: Vec<(usize, Manner)>,
}

impl Printed {
    pub fn petscii(&self) -> &[u8] {
        &self.petscii
    }

    /// None is empty.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (&[u8], Manner)> {
        self.manners.iter().enumerate().map(|(index, &(start, manner))| {
            let end = self.manners.get(index + 1).map_or(self.petscii.len(), |&(next, _)| next);
            (&self.petscii[start..end], manner)
        })
    }

    #[inline]
    pub(super) fn push(&mut self, petscii: &[u8], manner: Manner) {
        if self.manners.last().is_none_or(|&(_, last)| last != manner) && !petscii.is_empty() {
            self.manners.push((self.petscii.len(), manner));
        }
        self.petscii.extend_from_slice(petscii);
    }
}

#[derive(Clone, Default)]
pub(super) struct Transcript {
    enabled: bool,
    printed: Printed,
    /// A READY message, held back until something follows it.
    pub prompt: Printed,
    pub printing_prompt: bool,
}

impl Transcript {
    pub fn enable(&mut self) {
        self.enabled = true;
    }

    #[inline]
    pub fn push(&mut self, petscii: &[u8], manner: Manner) {
        if !self.enabled {
            return;
        }
        if self.printing_prompt {
            return self.prompt.push(petscii, manner);
        }
        if !self.prompt.petscii.is_empty() {
            self.release_prompt();
        }
        self.printed.push(petscii, manner);
    }

    #[cold]
    pub fn release_prompt(&mut self) {
        mem::take(&mut self.prompt).runs().for_each(|(petscii, manner)| self.printed.push(petscii, manner));
    }

    pub fn take(&mut self) -> Printed {
        mem::take(&mut self.printed)
    }
}
