//! The cost of one whole process.

use std::fmt;
use std::io::read_to_string;
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::Result;

pub struct Run {
    pub answer: String,
    /// CPU time, in user code and in the system.
    pub seconds: f64,
    /// The peak resident size.
    pub megabytes: f64,
}

impl Run {
    pub fn of(command: &mut Command) -> Result<Self> {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let answer = read_to_string(child.stdout.take().ok_or("no output")?)?.trim().into();
        let end = child.wait4()?;
        if !end.status.success() {
            return Err(format!("{command:?} failed: {}", end.status).into());
        }
        let seconds = (end.rusage.utime + end.rusage.stime).as_secs_f64();
        Ok(Self { answer, seconds, megabytes: end.rusage.maxrss as f64 / 1e6 })
    }
}

/// Two cells of the table.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.*} | {:.1}",
            if self.seconds < 1.0 { 3 } else { 2 },
            self.seconds,
            self.megabytes
        )
    }
}
