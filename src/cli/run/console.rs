//! The text of a headless run: what the program prints on stdout, and messages and progress on stderr.

use std::io::{self, IsTerminal, Write};

use super::live::Run;
use super::tell;
use vicrun::front::printout::Printout;
use vicrun::host::progress::Progress;

pub struct Console {
    printout: Printout,
    progress: Progress,
    is_terminal: bool,
    ends_in_typed_key: bool,
}

impl Console {
    pub fn open() -> Self {
        Self {
            printout: Printout::default(),
            progress: Progress::default(),
            is_terminal: io::stdout().is_terminal(),
            ends_in_typed_key: false,
        }
    }

    /// Passes on all that the run has produced since the last call.
    pub fn update(&mut self, run: &mut Run) -> io::Result<()> {
        let printed = run.player.session_mut().take_printed();
        self.ends_in_typed_key = printed.runs().next_back().map_or(self.ends_in_typed_key, |(_, last)| last.echo);
        let text = self.printout.text(&printed);
        self.write(&text)?;
        // The two streams may share a terminal or a log, so stderr waits for the end of the line.
        let is_mid_line = self.printout.is_mid_line();
        if !is_mid_line {
            for message in run.take_messages() {
                self.progress.hide();
                tell(message);
            }
        }
        if !(is_mid_line && self.is_terminal) {
            let (seconds, meter) = (run.session().seconds(), run.player.meter());
            self.progress.update(|| format!("{seconds:.0} s on the VIC's clock, at {meter}"));
        }
        Ok(())
    }

    /// Whether the screen editor is in the middle of a line of input.
    pub fn ends_in_typed_key(&self) -> bool {
        self.ends_in_typed_key
    }

    /// Shows the prompt to a user who is about to type a line in the terminal.
    pub fn prompt(&mut self, run: &mut Run) -> io::Result<()> {
        run.player.session_mut().release_prompt();
        self.update(run)?;
        self.progress.hide();
        Ok(())
    }

    /// The terminal has shown that line itself.
    pub fn note_typed_line(&mut self) {
        self.progress.hide();
        if self.is_terminal {
            self.printout.skip_typed_line();
        }
    }

    pub fn close(mut self) -> io::Result<()> {
        let rest = self.printout.end_line();
        self.write(rest)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if self.is_terminal {
            self.progress.hide();
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
        written.map_err(|cause| io::Error::new(cause.kind(), format!("cannot write stdout: {cause}")))
    }
}
