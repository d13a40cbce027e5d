//! Runs `kachel play` and talks to it. The benchmark uses this too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_kachel");

pub struct Board {
    child: Mutex<Child>,
    pub port: u16,
    pub folder: PathBuf,
    _temporary: Option<TempDir>,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Board {
    /// A server with an empty folder of its own.
    pub fn start() -> Self {
        let temporary = TempDir::new().unwrap();
        Self::launch(Command::new(PROGRAM), temporary.path().to_owned(), Some(temporary))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self::launch(Command::new(PROGRAM), folder.to_owned(), None)
    }

    /// A server that inherits the limits and the ignored signals of a shell that has run `script`.
    #[cfg(unix)]
    pub fn after_shell(script: &str, folder: &Path) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{script}; exec \"$0\" \"$@\""), PROGRAM]);
        Self::launch(shell, folder.to_owned(), None)
    }

    fn launch(mut command: Command, folder: PathBuf, temporary: Option<TempDir>) -> Self {
        let mut child = command
            .args(["play", "--port", "0", "--no-open", "--data-dir"])
            .arg(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").unwrap().strip_suffix("/\n").unwrap();
        Self { port: port.parse().unwrap(), child: child.into(), folder, _temporary: temporary }
    }

    #[cfg(target_os = "linux")]
    pub fn peak_mebibytes(&self) -> u64 {
        let path = format!("/proc/{}/status", self.child.lock().unwrap().id());
        let status = std::fs::read_to_string(path).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<u64>().unwrap() >> 10
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.child.lock().unwrap().id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    #[cfg(unix)]
    pub fn wait(&self) -> std::process::ExitStatus {
        self.child.lock().unwrap().wait().unwrap()
    }

    /// Kills the server outright, as a crash would.
    pub fn kill(&self) {
        let mut child = self.child.lock().unwrap();
        let _ = child.kill();
        let _ = child.wait();
    }

    /// Sends these very bytes, and reads until the server closes the connection.
    fn try_exchange(&self, request: &str) -> Option<Response> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).ok()?;
        // A server that refuses early may close before all is written.
        let _ = stream.write_all(request.as_bytes());
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).ok()?;
        let (head, body) = text.split_once("\r\n\r\n")?;
        Some(Response { status: head[9..12].parse().ok()?, head: head.into(), body: body.into() })
    }

    pub fn exchange(&self, request: &str) -> Response {
        self.try_exchange(request).expect("the server answers")
    }

    fn http(&self, method_and_path: &str, body: &str) -> String {
        let (port, length) = (self.port, body.len());
        format!(
            "{method_and_path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\
             Content-Length: {length}\r\n\r\n{body}"
        )
    }

    pub fn request(&self, method_and_path: &str, body: &str) -> Response {
        self.exchange(&self.http(method_and_path, body))
    }

    /// None if no whole answer comes.
    pub fn try_post(&self, action: &str, fields: &Value) -> Option<Value> {
        let request = self.http(&format!("POST /api/{action}"), &fields.to_string());
        let response = self.try_exchange(&request)?;
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).ok()
    }

    pub fn post(&self, action: &str, fields: &Value) -> Value {
        self.try_post(action, fields).expect("the server answers")
    }

    pub fn library(&self) -> Vec<Value> {
        serde_json::from_value(self.post("library", &json!({}))["library"].take()).unwrap()
    }

    pub fn state(&self) -> Value {
        self.post("state", &json!({}))
    }

    pub fn pgn(&self) -> String {
        self.act("download")["file"]["text"].as_str().unwrap().into()
    }

    /// The PGN of a game of the library.
    pub fn download(&self, id: &Value) -> String {
        self.post("download", &json!({"id": id}))["file"]["text"].as_str().unwrap().into()
    }

    /// Reviews a game to the end, and gives it as the analysis board shows it.
    pub fn review(&self, id: &Value) -> Value {
        loop {
            let mut answer = self.post("review", &json!({"id": id}));
            assert_eq!(answer["refusal"], Value::Null);
            if answer["review"]["game"].is_object() {
                return answer["review"]["game"].take();
            }
        }
    }

    /// Starts a game in which the player has White.
    pub fn begin(&self, variant: &str, opponent: &str, text: Option<&str>) -> Value {
        let settings = json!({"variant": variant, "opponent": opponent, "side": "white"});
        self.post("new", &json!({"settings": settings, "text": text}))
    }

    /// Acts on the state in the answer `seen`.
    pub fn act_on(&self, seen: &Value, action: &str, mut fields: Value) -> Value {
        fields["id"] = seen["game"]["id"].clone();
        fields["revision"] = seen["game"]["revision"].clone();
        self.post(action, &fields)
    }

    pub fn act(&self, action: &str) -> Value {
        self.act_on(&self.state(), action, json!({"side": "white"}))
    }

    pub fn attempt(&self, text: &str) -> Value {
        self.act_on(&self.state(), "move", json!({"move": text}))
    }

    /// Plays moves that must all be accepted, and gives the last answer.
    pub fn play(&self, moves: &str) -> Value {
        moves.split(' ').fold(Value::Null, |_, text| {
            let answer = self.attempt(text);
            assert_eq!(answer["refusal"], Value::Null);
            answer
        })
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kachel does not replace a read-only file, even if it runs as root.
pub fn set_read_only(path: &Path, read_only: bool) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(read_only);
    std::fs::set_permissions(path, permissions).unwrap();
}
