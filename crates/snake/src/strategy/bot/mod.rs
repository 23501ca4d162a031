//! Another program as a strategy: it reads a line of JSON for each move, and answers with a line.

mod connection;
mod diagnosis;
mod split;

use std::time::Duration;

use tailchaser_program::Console;

use self::connection::BotConnection;
pub use self::split::split_command;
use super::{Entry, external::Host};

/// The name of a bot that is given none.
pub const NAME: &str = "bot";

/// The program to start, and the time that it has for each move.
#[derive(Clone, Debug)]
pub struct BotCommand {
    /// Its name on the PATH, or its path.
    pub program: String,
    /// The words after the program.
    pub arguments: Vec<String>,
    /// For each move.
    pub time_limit: Duration,
}

impl BotCommand {
    /// The bot as a strategy of this name. It starts when it is first asked for a move.
    pub fn entry(self, name: &str) -> Entry {
        let console = Console::new(name);
        Host::entry(name, msgid!("Your bot, asked for every move"), (console.clone(), None), move || {
            Ok(Box::new(BotConnection::start(&self, &console)?))
        })
    }
}
