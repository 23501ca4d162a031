//! The flags that the window, `run` and `bench` share.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tailchaser_common::files;
use tailchaser_grid::{Grid, Size};
use tailchaser_snake::{
    game::{self, FoodCount, Rules},
    playthrough::Player,
    replay::Replay,
    strategy::{
        self, Catalog, Effort, Entry,
        bot::{self, BotCommand},
    },
};

use super::{
    cannot_write,
    inputs::{self, ReadArgs},
};
use crate::level::{self, Bundled};

const BOT_SECONDS: std::ops::RangeInclusive<f64> = 0.001..=86_400.0;

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The board, from 3x3 to 256x256: WIDTHxHEIGHT, or one number for a square [default: 20x20]
    #[arg(long, value_name = "S", value_parser = game::parse_size, allow_hyphen_values = true)]
    size: Option<Size>,
    #[arg(long, value_name = "FILE", conflicts_with = "size", group = "source")]
    #[arg(help = format!("Play among walls: any maze file, - for standard input, or one of {}", bundled_names()))]
    #[arg(long_help = format!("Play among walls: any maze file, - for standard input, or one of these:{}", bundled_list()))]
    level: Option<PathBuf>,
    /// Double each cell of the level to 2x2, which makes a maze winnable
    #[arg(long, requires = "level")]
    widen: bool,
    #[command(flatten)]
    read: ReadArgs,
    /// Let the head leave by one edge and come in at the opposite one
    #[arg(long)]
    wrap: bool,
    /// The foods on the board at once, from 1 to 10 [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    foods: Option<FoodCount>,
    /// How hard a searching strategy works, from 1 to 10 [default: 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub effort: Option<Effort>,
    /// Add your own program as the strategy `bot`, and pick it. No shell is used
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    bot: Option<Words>,
    /// The time that a bot has for each move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    #[arg(requires = "bot", allow_negative_numbers = true)]
    bot_timeout: Duration,
}

/// A program and its arguments.
type Words = (String, Vec<String>);

impl GameArgs {
    /// The strategies on offer: these, and `bot` if there is one.
    pub fn catalog(&self, mut catalog: Catalog) -> Catalog {
        if let Some((program, arguments)) = self.bot.clone() {
            catalog.add(BotCommand { program, arguments, time_limit: self.bot_timeout }.entry());
        }
        catalog
    }

    /// The strategy that these flags pick, unless `--strategy` says otherwise.
    pub fn picked(&self) -> Option<&'static str> {
        self.bot.as_ref().map(|_| bot::NAME)
    }

    /// The board and the name of its level, if a flag chooses one.
    #[cfg(feature = "gui")]
    pub fn chosen_grid(&self) -> Result<Option<(Grid, String)>> {
        let name = self.level.as_deref().map(files::stem).unwrap_or_default();
        (self.size.is_some() || self.level.is_some()).then(|| Ok((self.grid()?, name))).transpose()
    }

    /// The rules, if a flag chooses them. One that chooses the board does too, so that it gives the game of `run`.
    #[cfg(feature = "gui")]
    pub fn chosen_rules(&self) -> Option<Rules> {
        (self.wrap || self.foods.is_some() || self.size.is_some() || self.level.is_some()).then(|| self.rules())
    }

    pub fn rules(&self) -> Rules {
        Rules::CLASSIC.with_wrap(self.wrap).with_foods(self.foods.unwrap_or_default())
    }

    pub fn grid(&self) -> Result<Grid> {
        let Some(path) = &self.level else { return Ok(Grid::open(self.size.unwrap_or(game::USUAL_SIZE))) };
        let bundled = path.to_str().and_then(Bundled::find).filter(|_| !path.is_file());
        if bundled.is_none() && path != "-" && matches!(path.try_exists(), Ok(false)) {
            bail!("there is no file {}, and the bundled levels are {}", path.display(), bundled_names());
        }
        self.level(path, bundled).with_context(|| format!("cannot play on {}", inputs::name(path)))
    }

    fn level(&self, path: &Path, bundled: Option<&Bundled>) -> Result<Grid> {
        let grid = match bundled {
            Some(level) => level.grid(),
            None => level::read(inputs::open(path)?, &self.read.options())?,
        };
        Ok(level::playable(grid, self.widen)?)
    }

    /// Refuses an output that would replace the level, or any file that a bot may be made of.
    pub fn refuse_overwrite(&self, output: &Path) -> Result<()> {
        self.level.iter().try_for_each(|level| inputs::refuse_overwrite(level, "the level", output))?;
        // Its command need not name them, as in `python3 -m bot`.
        let is_at_risk = self.bot.is_some() && files::would_replace(output) && Replay::open(output).is_err();
        ensure!(!is_at_risk, "{}: it holds no replay, and may be a part of the bot", cannot_write(output));
        Ok(())
    }

    /// The AI of this name, or the default one, at the chosen effort.
    pub fn strategy(&self, catalog: &Catalog, name: Option<&str>) -> Result<Entry> {
        let name = name.or(self.picked()).unwrap_or(strategy::DEFAULT);
        match catalog.find(name) {
            Ok(entry) => Ok(entry.clone().with_effort(self.effort.unwrap_or_default())),
            Err(unknown) if names_human(name) => bail!("human plays only in the window: {}", unknown.choices()),
            Err(_) if name.trim().eq_ignore_ascii_case(bot::NAME) => bail!("bot needs a program: add --bot COMMAND"),
            Err(unknown) => Err(unknown.into()),
        }
    }
}

pub(super) fn names_human(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(Player::HUMAN)
}

fn bundled_names() -> String {
    level::BUNDLED.iter().map(|level| level.name).join(", ")
}

fn bundled_list() -> String {
    level::BUNDLED.iter().map(|level| format!("\n  {:<9}{}", level.name, level.summary)).collect()
}

fn words(command: &str) -> Result<Words> {
    let mut words = bot::split_command(command).context("a quote or a backslash is left open")?.into_iter();
    Ok((words.next().context("it names no program")?, words.collect()))
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().unwrap_or(f64::NAN);
    ensure!(BOT_SECONDS.contains(&seconds), "it is from {} to {} seconds", BOT_SECONDS.start(), BOT_SECONDS.end());
    Ok(Duration::from_secs_f64(seconds))
}
