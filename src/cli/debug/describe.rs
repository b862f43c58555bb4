//! The state of a stopped run, in words.

use vicrun::debug::{Halt, Instruction, Location, OpenFrame, Point};
use vicrun::front::sources::Sources;
use vicrun::session::Stop;

use super::debuggee::Debuggee;

impl Debuggee<'_, '_> {
    pub fn sources(&self) -> Sources<'_> {
        Sources::of(self.session(), self.run().program.listing())
    }

    /// `None` for the end of a plain step.
    pub fn reason(&self, halt: &Halt) -> Option<String> {
        Some(match halt {
            Halt::Arrived => return None,
            Halt::Breakpoint(id) => format!("Breakpoint {id}"),
            Halt::BadCondition(id, error) => format!("The condition of {id} failed: {error}"),
            Halt::Changed { what, old, new, .. } => format!("{what} changes from {old} to {new}"),
            Halt::Error(error) => self.sources().describe(*error),
            Halt::Ended | Halt::Stopped(Stop::Ready) => "The program has ended".to_owned(),
            Halt::Beginning => "This is the start of the run".to_owned(),
            Halt::Stopped(Stop::Input) => "The program waits for input, such as `type ADA{return}`".to_owned(),
            Halt::Stopped(stop) => format!("Stopped: {stop}"),
        })
    }

    /// The next instruction, unless the run is in BASIC's hands and `at_any_instruction` is false.
    pub fn instruction(&self, at_any_instruction: bool) -> Option<Instruction> {
        let (debugger, session) = (&self.debugger, self.session());
        let next = debugger.disassemble(session.machine(), session.machine().cpu.pc).next();
        next.filter(|_| at_any_instruction || debugger.is_in_machine_code(session))
    }

    /// The next instruction or statement, or nothing at the prompt.
    pub fn place(&self, at_any_instruction: bool) -> Option<String> {
        let statement = || self.debugger.location(self.session()).map(|at| location(&at));
        self.instruction(at_any_instruction).map(|next| instruction(&next)).or_else(statement)
    }
}

pub fn location(at: &Location) -> String {
    format!("{}: {}", at.statement, at.text)
}

pub fn instruction(Instruction { address, bytes, label, text }: &Instruction) -> String {
    let label = label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    format!("${address:04X}  {:8}  {label}{text}", hexadecimal(bytes))
}

pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

pub fn frame(frame: &OpenFrame) -> String {
    match frame {
        OpenFrame::Call(at) => format!("called from {}", location(at)),
        OpenFrame::Loop { head, counter, value, limit, step } => {
            format!("in the loop of {}, with {counter} at {value} of {limit}, step {step}", head.statement)
        }
    }
}

pub fn point(point: &Point) -> String {
    let kind = if point.target.is_watch() { "Watch" } else { "Breakpoint" };
    let condition = point.condition.as_ref().map(|condition| format!(" if {}", condition.text)).unwrap_or_default();
    format!("{kind} {}: {}{condition}", point.id, point.name)
}
