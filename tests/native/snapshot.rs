//! All that a program or its user can see of a stopped machine, apart from the time.

use std::collections::BTreeMap;

use vicrun::session::{BasicError, Printed, Session, Stop};

pub struct Snapshot {
    pub stop: Stop,
    pub errors: Vec<BasicError>,
    pub printed: Printed,
    /// The VIC's registers are under their addresses.
    memory: Vec<u8>,
    colours: Vec<u8>,
    line_starts: BTreeMap<u16, u64>,
}

/// Leaves out the interpreter's scratch memory, the stack, the clock, the raster and the address of an absent file name.
fn is_compared(address: usize) -> bool {
    !matches!(address, 0x07..=0x12 | 0x14..=0x15 | 0x17..=0x2A | 0x35..=0x36 | 0x43..=0x72 | 0xA0..=0xA2 | 0xFF..=0x1FF)
        && !matches!(address, 0xBB..=0xBC | 0x9003..=0x9004)
}

impl Snapshot {
    pub fn take(session: &mut Session, stop: Stop) -> Self {
        let machine = session.machine();
        let mut memory = machine.memory().0.to_vec();
        memory[0x9000..0x9010].copy_from_slice(&machine.vic_registers().0);
        Self {
            stop,
            memory,
            colours: machine.vic_view().colour_ram.to_vec(),
            line_starts: session.profile().into_iter().flatten().map(|(&line, cost)| (line, cost.count)).collect(),
            errors: session.take_errors(),
            printed: session.take_printed(),
        }
    }

    pub fn text(&self) -> String {
        self.printed.petscii().iter().map(|&code| if code == 0x1D { ' ' } else { code.into() }).collect()
    }

    pub fn difference_from(&self, expected: &Self) -> Option<String> {
        let bytes: Vec<String> = (0..self.memory.len())
            .filter(|&address| self.memory[address] != expected.memory[address] && is_compared(address))
            .take(12)
            .map(|address| format!("${address:04X} is {} not {}", self.memory[address], expected.memory[address]))
            .collect();
        if (self.stop, &self.errors) != (expected.stop, &expected.errors) {
            Some(format!("{:?} {:?}, not {:?} {:?}", self.stop, self.errors, expected.stop, expected.errors))
        } else if self.printed != expected.printed {
            Some(format!("printed {:?}\nnot     {:?}", self.text(), expected.text()))
        } else if !bytes.is_empty() {
            Some(bytes.join(", "))
        } else if self.line_starts != expected.line_starts {
            Some(format!("lines started {:?}, not {:?}", self.line_starts, expected.line_starts))
        } else {
            (self.colours != expected.colours).then(|| "the colours differ".to_owned())
        }
    }
}
