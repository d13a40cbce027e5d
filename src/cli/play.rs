//! `kachel play`: serves the board until it is interrupted.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{process, thread};

use directories::ProjectDirs;

use crate::web::{App, Folder, Server};

/// A browser keeps its settings for each port, so the same one is tried first every time.
const USUAL_PORT: u16 = 8640;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one [default: 8640, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The folder for the games and the statistics [default: the user's data folder]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    data_dir: Option<PathBuf>,
    /// Print the address, but do not open the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args) -> super::Outcome {
    let usual_folder = || Some(ProjectDirs::from("", "", "kachel")?.data_dir().to_owned());
    let folder = args.data_dir.clone().or_else(usual_folder);
    let folder = folder.ok_or("this user has no data folder: name one with --data-dir")?;
    let server = match args.port {
        Some(port) => Server::bind(port),
        None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)),
    }?;
    // Every move is saved already, and a save that is cut short leaves the one before.
    super::interrupt::on_interrupt(|| process::exit(0))?;

    let address = server.address();
    writeln!(io::stdout(), "{address}")?;
    let _ = writeln!(io::stderr(), "Saving in {}. Press Ctrl-C to stop.", folder.display());
    if !args.no_open {
        // A text browser would not return until it is closed.
        thread::spawn(move || {
            if let Err(error) = webbrowser::open(&address) {
                let _ = writeln!(io::stderr(), "Open {address} in a browser yourself: {error}");
            }
        });
    }
    match server.serve(App::new(Folder::new(folder)))? {}
}
