//! What the server refuses.

use std::io::Write;
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

use crate::client::Board;

fn status_with(board: &Board, request: &str, headers: &str) -> u16 {
    board.exchange(&format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n")).status
}

#[test]
fn a_foreign_host_or_origin_is_forbidden() {
    let board = Board::start();
    let port = board.port;
    let host = format!("Host: 127.0.0.1:{port}\r\n");
    for headers in [
        String::new(),
        format!("Host: example.test:{port}\r\n"),
        format!("Host: localhost.example.test:{port}\r\n"),
        "Host: 127.0.0.1\r\n".into(),
        format!("{host}Host: example.test\r\n"),
        format!("{host}Origin: http://example.test:{port}\r\n"),
        format!("{host}Origin: http://127.0.0.1:{}\r\n", port ^ 1),
        format!("{host}Origin: null\r\n"),
    ] {
        for request in ["GET /", "GET /nothing", "POST /api/state", "POST /api/new"] {
            assert_eq!(status_with(&board, request, &headers), 403, "{request} with {headers}");
        }
    }
    let own = format!("Host: LocalHost:{port}\r\nOrigin: http://localhost:{port}\r\n");
    assert_eq!(status_with(&board, "GET /", &own), 200);
}

#[test]
fn only_the_pages_own_files_are_served() {
    let board = Board::start();
    board.begin("chess", "easy", None);
    for path in ["/game.json", "/../Cargo.toml", "/art/../main.js", "/%2e%2e/", "/api/fly", "/art"]
    {
        assert_eq!(board.request(&format!("GET {path}"), "").status, 404, "{path}");
    }
    let page = board.request("GET /?from=bookmark", "");
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
    assert!(page.body.contains("<h3>Levels</h3>"));
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let board = Board::start();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    let index = board.request("GET /", "").body;
    let mut pending = vec![String::new()];
    while let Some(name) = pending.pop() {
        let path = page.join(name.trim_start_matches('/'));
        if path.is_dir() {
            let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
            pending.extend(entries.map(|entry| format!("{name}/{}", entry.display())));
        } else if !["/index.html", "/types.d.ts"].contains(&name.as_str()) {
            let text = std::fs::read_to_string(path).unwrap();
            let is_served = board.request(&format!("GET {name}"), "").body == text;
            assert!(
                is_served
                    || text
                        .lines()
                        .all(|line| line.trim_start().starts_with("<!-- ") || index.contains(line)),
                "{name}"
            );
        }
    }
}

#[test]
fn an_oversized_request_is_refused_and_the_server_goes_on() {
    let board = Board::start();
    let host = format!("Host: 127.0.0.1:{}\r\n", board.port);
    let declared = format!("{host}Content-Length: 99999999999999\r\n");
    assert_eq!(status_with(&board, "POST /api/new", &declared), 413);
    let padded = format!("{host}Padding: {}\r\n", "x".repeat(200_000));
    assert_eq!(status_with(&board, "GET /", &padded), 431);
    let chunks = format!("100000\r\n{}\r\n", " ".repeat(1 << 20)).repeat(5);
    let head = format!("POST /api/new HTTP/1.1\r\n{host}Transfer-Encoding: chunked\r\n\r\n");
    assert_eq!(board.exchange(&(head + &chunks)).status, 413);
    assert_eq!(board.request("GET /", "").status, 200);
}

#[test]
fn a_stalled_request_holds_up_no_other() {
    let board = Board::start();
    let mut stalled = TcpStream::connect(("127.0.0.1", board.port)).unwrap();
    let host = format!("Host: 127.0.0.1:{}", board.port);
    write!(stalled, "POST /api/new HTTP/1.1\r\n{host}\r\nContent-Length: 50\r\n\r\n{{").unwrap();
    assert!(board.begin("chess", "easy", None)["game"].is_object());
}

#[test]
fn a_malformed_request_names_its_fault() {
    let board = Board::start();
    for (action, body, cause) in [
        ("new", "{", "EOF"),
        ("new", "{}", "missing field `settings`"),
        ("new", r#"{"settings": {"variant": "go"}}"#, "unknown variant 'go'"),
        ("look", r#"{"id": "", "ply": -1}"#, "invalid value"),
        ("fly", "{}", "unknown action `fly`"),
    ] {
        let response = board.request(&format!("POST /api/{action}"), body);
        assert_eq!(response.status, 400);
        assert!(response.body.contains(cause), "{}", response.body);
    }
}

#[test]
fn a_port_in_use_is_an_error() {
    let board = Board::start();
    let output = Command::new(env!("CARGO_BIN_EXE_kachel"))
        .args(["play", "--no-open", "--port", &board.port.to_string(), "--data-dir"])
        .arg(&board.folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    let expected = format!("cannot listen on port {}", board.port);
    assert!(String::from_utf8_lossy(&output.stderr).contains(&expected));
}

#[test]
fn head_is_get_without_the_body_and_a_wrong_method_is_told_the_right_ones() {
    let board = Board::start();
    board.begin("chess", "easy", None);
    for path in ["/", "/main.js"] {
        let [get, head] = ["GET", "HEAD"].map(|it| board.request(&format!("{it} {path}"), ""));
        assert_eq!((head.status, head.body.as_str()), (200, ""), "{path}");
        assert!(head.head.contains(&format!("content-length: {}", get.body.len())), "{path}");
    }
    for (request, allowed) in [
        ("DELETE /", "GET, HEAD"),
        ("POST /main.js", "GET, HEAD"),
        ("PUT /api/state", "POST"),
        ("GET /api/reset", "POST"),
    ] {
        let response = board.request(request, "{}");
        assert_eq!(response.status, 405, "{request}");
        assert!(response.head.lines().any(|line| line == format!("allow: {allowed}")), "{request}");
    }
    assert_eq!(board.request("DELETE /nothing", "").status, 404);
}

#[cfg(target_os = "linux")]
#[test]
fn a_request_of_4_mb_takes_bounded_memory() {
    let board = Board::start();
    let many = |part: &str| part.repeat(4_000_000 / part.len());
    let settings = r#""settings":{"variant":"chess","opponent":"easy","side":"white"}"#;
    let mut fields =
        [r#"{"a":0},"#, "[0],", "0,"].map(|it| format!(r#""x":[{}0]"#, many(it))).to_vec();
    for (start, part) in
        [("", "e4 "), ("", "("), ("8/8 ", "a;"), ("8/8 ", "a "), ("", "1/"), ("", "Ka1 ")]
    {
        fields.extend(
            ["text", "move", "pieces"].map(|name| format!(r#""{name}":"{start}{}""#, many(part))),
        );
    }
    for field in fields {
        for action in ["new", "move", "set-up"] {
            let body = format!(r#"{{{settings},"variant":"chess","turn":"white",{field}}}"#);
            assert!(
                [200, 400].contains(&board.request(&format!("POST /api/{action}"), &body).status)
            );
        }
    }
    assert!(board.peak_mebibytes() < 100, "{} MiB", board.peak_mebibytes());
}
