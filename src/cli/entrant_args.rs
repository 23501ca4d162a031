//! The flags that add users' own programs and bots to the strategies.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tailchaser_common::words;
use tailchaser_snake::strategy::{
    Catalog, Entry, MAX_NAME_LETTERS,
    bot::{self, BotCommand},
    external::{self, Program},
};

use super::{python_args::PythonArgs, warn};

#[derive(clap::Args)]
#[command(next_help_heading = "Your own strategies")]
pub(super) struct EntrantArgs {
    /// Add a Python file that defines move(game), or each in a folder, under the file's name; may be repeated
    #[arg(long, value_name = "PATH")]
    program: Vec<PathBuf>,
    /// Add a command in any language, under this name or as `bot`; may be repeated. No shell is used
    #[arg(long, value_name = "[NAME=]COMMAND", value_parser = bot)]
    bot: Vec<Bot>,
    #[command(flatten)]
    pub python: PythonArgs,
}

#[derive(Clone)]
struct Bot {
    name: Option<String>,
    program: String,
    arguments: Vec<String>,
}

impl EntrantArgs {
    pub fn is_empty(&self) -> bool {
        self.program.is_empty() && self.bot.is_empty()
    }

    /// Refuses a limit that has nothing to apply to. The window may open a program later, and does not call this.
    pub fn check_limits_are_used(&self) -> Result<()> {
        ensure!(
            self.python.timeout.is_none() || !self.is_empty(),
            tr!("a time limit needs --program <PATH> or --bot <COMMAND>")
        );
        Ok(())
    }

    /// Adds the programs and then the bots to `catalog`, and gives them in that order. None is started yet.
    pub fn add_to(&self, catalog: &mut Catalog) -> Result<Vec<Entry>> {
        let mut added = Vec::new();
        if !self.program.is_empty() {
            let (programs, python) = (Program::open_all(&self.program)?, self.python.find()?);
            added = external::add_programs(catalog, &programs, &python, self.python.limits());
        }
        for entry in added.iter().filter(|entry| entry.name().ends_with(".py")) {
            warn(tr!("note: your program is called {name}, since another strategy has its name", name = entry.name()));
        }
        for Bot { name, program, arguments } in self.bot.iter().cloned() {
            if let Some(name) = &name {
                ensure!(!catalog.is_taken(name), tr!("another strategy is called {name}: give the bot another name"));
            }
            let name = name.unwrap_or_else(|| catalog.unused_name(bot::NAME));
            let entry = BotCommand { program, arguments, time_limit: self.python.limits().time }.entry(&name);
            catalog.add(entry.clone());
            added.push(entry);
        }
        Ok(added)
    }
}

/// An `=` in the command itself, as in `./bot --depth=3`, comes after a space, a quote or a folder.
fn bot(text: &str) -> Result<Bot> {
    let is_name = |name: &str| !name.contains(|letter: char| letter.is_whitespace() || "'\"/\\".contains(letter));
    let (name, command) = text.split_once('=').filter(|(name, _)| is_name(name)).unzip();
    ensure!(name != Some(""), tr!("the name before = is empty"));
    let words = bot::split_command(command.unwrap_or(text)).context(tr!("a quote or a backslash is left open"))?;
    let (program, arguments) = words.split_first().context(tr!("it names no program"))?;
    let name = name.map(|name| words::plain_line(name, MAX_NAME_LETTERS));
    Ok(Bot { name, program: program.clone(), arguments: arguments.to_vec() })
}

/// Lets the processes of these strategies exit, which they could not once a signal has ended us.
pub(super) fn close<'a>(strategies: impl IntoIterator<Item = &'a Entry>) {
    strategies.into_iter().filter_map(Entry::host).for_each(external::Host::close);
}
