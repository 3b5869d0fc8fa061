use astragal::Result;
use astragal_web::{Server, Shelf};
use clap::Args;

use crate::args::ScriptArgs;
use crate::{Session, progress, terminal};

/// Open the games and the lab in a browser
#[derive(Args)]
#[command(after_help = "Examples:
  astragal serve
  astragal serve mine.toml craps.lua --port 0")]
pub struct Serve {
    /// Your own rule files, Lua games and Pig strategies; no other file is read
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8246)]
    port: u16,

    #[command(flatten)]
    scripts: ScriptArgs,
}

impl Serve {
    pub fn run(self, session: &mut Session) -> Result<()> {
        let server = Server::bind(self.port, Shelf::open(&self.games, self.scripts.limits())?)?;
        progress::exit_on_interrupt();
        session.stdout.print(format!("http://{}/\n", server.address()))?;
        session.stdout.show()?;
        terminal::note("open that address in a browser; Ctrl-C stops the server");
        server.run(&session.control)
    }
}
