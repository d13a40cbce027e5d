//! An engine as a child process. Its pipes have threads of their own, so that nothing the engine
//! does or fails to do can block us.

use std::fs::OpenOptions;
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::EngineConfig;
use super::listener::{self, ListenerState, UciMessage};
use super::log::ProcessLogs;
use super::tether::Tether;
use crate::games::excerpt;
use crate::record::decode;

/// How long an engine has to exit before it is killed.
const GRACE: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    input: Sender<String>,
    events: Receiver<UciMessage>,
    shared: Arc<ListenerState>,
    /// The end of the engine's standard error, once that has closed.
    last_words: Receiver<String>,
    _tether: Tether,
}

impl Process {
    pub fn spawn(config: &EngineConfig, forwards_lines: bool) -> io::Result<Self> {
        let (child_input, mut input) = io::pipe()?;
        let (output, child_output) = io::pipe()?;
        let (errors, child_errors) = io::pipe()?;
        let (commands, queue) = mpsc::channel::<String>();
        let (event_sender, events) = mpsc::sync_channel(64);
        let (last_words_sender, last_words) = mpsc::channel();
        let shared = Arc::new(ListenerState {
            heard: false.into(),
            forwards_lines: forwards_lines.into(),
            was_asked: false.into(),
            keeps_lines: config.keeps_lines,
            logs: ProcessLogs { label: label(config), logs: config.logs.clone() },
        });
        let listener_state = Arc::clone(&shared);
        // Each thread ends when its pipe or channel closes.
        let thread = thread::Builder::new;
        thread()
            .spawn(move || queue.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread().spawn(move || listener::listen(output, &event_sender, &listener_state))?;
        thread().spawn(move || last_words_sender.send(tail(errors)))?;

        let mut command = command(config)?;
        command.stdin(child_input).stdout(child_output).stderr(child_errors);
        if let Some(path) = &config.stderr {
            let file = OpenOptions::new().create(true).append(true).open(path);
            command.stderr(file.map_err(|error| io::Error::other(format!("{path}: {error}")))?);
        }
        let (child, tether) = Tether::spawn(&mut command)?;
        Ok(Self { child, input: commands, events, shared, last_words, _tether: tether })
    }

    /// An engine that cannot be written to shows by giving no answer.
    pub fn send(&self, mut lines: String) {
        tracing::trace!(engine = self.child.id(), "{lines}");
        self.shared.logs.write('>', &lines);
        lines.push('\n');
        let _ = self.input.send(lines);
    }

    pub fn receive(&self, timeout: Duration) -> Result<UciMessage, RecvTimeoutError> {
        self.events.recv_timeout(timeout)
    }

    /// Whether the engine has written a line since this was last asked.
    pub fn was_heard(&self) -> bool {
        self.shared.heard.swap(false, Ordering::Relaxed)
    }

    /// From now on every line comes as it is.
    pub fn forward_lines(&self) {
        self.shared.forwards_lines.store(true, Ordering::Relaxed);
        self.shared.was_asked.store(true, Ordering::Relaxed);
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn has_succeeded(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(status)) if status.success())
    }

    /// What became of an engine that has ended, or whose output has.
    pub fn cause_of_death(&mut self) -> String {
        let status = self.wait_briefly().map_or("it closed its output".into(), |s| s.to_string());
        match self.last_words.recv_timeout(GRACE) {
            Ok(words) if !words.is_empty() => format!("{status}; {words}"),
            _ => status,
        }
    }

    /// Asks the engine to exit, and gives it a moment to do so.
    pub fn quit(&mut self) {
        self.send("quit".into());
        self.wait_briefly();
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        while !self.has_exited() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn label(config: &EngineConfig) -> String {
    static PROCESSES: AtomicUsize = AtomicUsize::new(0);
    let name = config.name.as_deref().or(config.command.as_deref()).unwrap_or("kachel");
    format!("{}({})", excerpt(name), PROCESSES.fetch_add(1, Ordering::Relaxed))
}

fn command(config: &EngineConfig) -> io::Result<Command> {
    let directory = config.directory.as_deref().map(Path::new);
    if let Some(missing) = directory.filter(|directory| !directory.is_dir()) {
        return Err(io::Error::other(format!("there is no directory {}", missing.display())));
    }
    let mut command = Command::new(program(config)?);
    command.args(&config.arguments);
    if let Some(directory) = directory {
        command.current_dir(directory);
    }
    Ok(command)
}

/// Systems differ in whether a relative path starts from the child's directory or from ours.
/// Here the child's comes first, and a bare name that is not there is left to `PATH`.
pub fn program(config: &EngineConfig) -> io::Result<PathBuf> {
    let Some(program) = config.command.as_deref().map(Path::new) else {
        return std::env::current_exe();
    };
    let directory = config.directory.as_deref().map(Path::new);
    let exists = |path: &PathBuf| path.is_file() || path.with_extension("exe").is_file();
    match directory.map(|directory| directory.join(program)).filter(exists) {
        Some(inside) => path::absolute(inside),
        None if program.components().count() > 1 => path::absolute(program),
        None => Ok(program.into()),
    }
}

/// Reads a stream to its end, and gives the last few lines as one.
fn tail(mut stream: impl Read) -> String {
    let (mut tail, mut block) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = stream.read(&mut block) {
        tail.extend_from_slice(&block[..length]);
        tail.drain(..tail.len().saturating_sub(block.len()));
    }
    let text = decode(&tail);
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(3)..].iter().map(|l| excerpt(l)).collect::<Vec<_>>().join(" ")
}

/// The file that a name on `PATH`, or an absolute path, stands for.
pub fn find_program(program: &Path) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Joining leaves an absolute path as it is.
    let places = std::env::split_paths(&path).map(|folder| folder.join(program));
    let mut files = places.flat_map(|file| [file.clone(), file.with_added_extension("exe")]);
    files.find(|file| file.is_file())
}
