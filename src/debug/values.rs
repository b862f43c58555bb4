//! The values that each byte has taken in a part of the run. Parts share the pages in which they are alike.

use std::array;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::machine::Spans;

const PAGE: usize = 256;

/// The least values, and the greatest.
type Page = [[u8; PAGE]; 2];

#[derive(Clone)]
pub struct Values(Vec<Arc<Page>>);

impl Values {
    /// `like` may have many of the same pages.
    pub fn of(spans: &Spans, like: Option<&Self>) -> Self {
        let pages = spans.least.0.as_chunks().0.iter().zip(spans.most.0.as_chunks().0).enumerate();
        Self(
            pages.map(|(page, (&least, &most))| shared([least, most], like.map(|it| &it.0[page]).as_slice())).collect(),
        )
    }

    pub fn union(&self, other: &Self) -> Self {
        let join = |(one, other): (&Arc<Page>, &Arc<Page>)| {
            if Arc::ptr_eq(one, other) {
                return Arc::clone(one);
            }
            let least = array::from_fn(|index| one[0][index].min(other[0][index]));
            shared([least, array::from_fn(|index| one[1][index].max(other[1][index]))], &[one, other])
        };
        Self(self.0.iter().zip(&other.0).map(join).collect())
    }

    pub fn at(&self, address: u16) -> RangeInclusive<u8> {
        let [page, index] = address.to_be_bytes().map(usize::from);
        self.0[page][0][index]..=self.0[page][1][index]
    }

    pub fn has_changed(&self, address: u16) -> bool {
        self.at(address).len() > 1
    }
}

fn shared(page: Page, others: &[&Arc<Page>]) -> Arc<Page> {
    others.iter().find(|other| ****other == page).map_or_else(|| Arc::new(page), |&other| Arc::clone(other))
}
