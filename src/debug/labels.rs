//! Names for addresses: the firmware's, and those in the user's label files.

use std::collections::BTreeMap;

use crate::firmware;
use crate::machine::{BASIC_START, Machine};
use crate::text::printable;

#[derive(Default)]
pub struct Labels {
    names: BTreeMap<u16, String>,
    addresses: BTreeMap<String, u16>,
}

impl Labels {
    /// Other ROMs than our own get only the names of the entry points that they share with it.
    pub(super) fn of(machine: &Machine) -> Self {
        let mut labels = Self::default();
        let ours = firmware::roms(machine.tv()).basic;
        let is_ours = (BASIC_START..).zip(*ours).all(|(address, byte)| machine.peek(address) == byte);
        if is_ours {
            labels.add_file(include_str!("../firmware/images/labels.txt"));
        }
        for row in include_str!("../firmware/entry-points.tsv").lines() {
            if let [address, _, name, ..] = row.split('\t').collect::<Vec<_>>()[..] {
                labels.add(address, name);
            }
        }
        labels
    }

    /// Reads VICE's format, such as `al C:1200 .start`, and returns how many labels it found.
    pub fn add_file(&mut self, text: &str) -> usize {
        let add = |line: &&str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["al", address, name] => self.add(address.rsplit(':').next().unwrap_or(address), name),
            _ => false,
        };
        text.lines().filter(add).count()
    }

    pub(crate) fn name_of(&self, address: u16) -> Option<&str> {
        self.names.get(&address).map(String::as_str)
    }

    pub fn address_of(&self, name: &str) -> Option<u16> {
        self.addresses.get(name.trim_start_matches('.')).copied()
    }

    /// Such as `$1200 (start)`.
    pub fn describe(&self, address: u16) -> String {
        format!("${address:04X}{}", self.name_of(address).map(|name| format!(" ({name})")).unwrap_or_default())
    }

    fn add(&mut self, address: &str, name: &str) -> bool {
        let Ok(address) = u16::from_str_radix(address, 16) else { return false };
        let name = printable(name.trim_start_matches('.'));
        self.addresses.insert(name.clone(), address);
        self.names.insert(address, name);
        true
    }
}
