//! Ties an engine, and all that it starts, to the life of the referee.
//!
//! A referee that is killed runs no more code, so the system has to do it. The engine also leaves
//! the terminal's process group: else Ctrl-C would reach it first and count as a crash.

pub use system::Tether;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the engine's process group, and kills the group when its input ends.
    /// Only the referee holds that pipe, so it ends when this is dropped or the referee dies.
    pub struct Tether(Child);

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let guard = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; exec >&-; read line; kill -s KILL 0"])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn();
            let mut guard = Self(guard.map_err(|e| io::Error::other(format!("/bin/sh: {e}")))?);
            // Under an emulator `spawn` may return before the group exists. The shell closes its
            // output once it is ready.
            if let Some(mut output) = guard.0.stdout.take() {
                io::copy(&mut output, &mut io::sink())?;
            }
            Ok((command.process_group(guard.0.id() as i32).spawn()?, guard))
        }
    }

    impl Drop for Tether {
        fn drop(&mut self) {
            // `wait` closes the shell's input first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job that ends its processes when its only handle closes, as it does when the referee dies.
    pub struct Tether {
        _job: Job,
    }

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok((child, Self { _job: job }))
        }
    }
}
