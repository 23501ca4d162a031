//! Writing a link. A packed file comes last, so that its checksum finds a long link that was cut off.

use std::fmt::Display;

use itertools::Itertools;
use tailchaser_grid::Grid;
use tailchaser_maze::{Format, GeneratorOptions, Maze, SearchOptions, Solver};
use tailchaser_render::scene::{OVERLAYS, OverlayChoice};
use tailchaser_snake::{game::FoodCount, playthrough::Player, race::Handicap, replay::Replay};

use super::{
    DisplayOptions, GameSetup, Link, MAX_LETTERS, MAX_NAME_LETTERS, MazeLink, MazeSource, RaceTerms, ReplayLink,
    VERSION, packing,
};
use crate::level::Bundled;

/// More than the other keys of a link to a replay take.
const ROOM_FOR_KEYS: usize = 200;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("it is too large for a link"))]
pub(crate) struct TooLarge;

pub(super) struct Writer(form_urlencoded::Serializer<'static, String>);

impl Link {
    /// The part of a URL from `#` on.
    pub fn write(&self) -> Result<String, TooLarge> {
        let mut writer = Writer(form_urlencoded::Serializer::new(String::new()));
        writer.put("v", VERSION);
        writer.keys_of(self).ok_or(TooLarge)?;
        // A comma needs no escape in a URL, and lists read better without.
        let fields = writer.0.finish().replace("%2C", ",");
        if fields.len() <= MAX_LETTERS { Ok(format!("#{fields}")) } else { Err(TooLarge) }
    }
}

/// The methods that give an `Option` give `None` for a file that is too large.
impl Writer {
    pub fn put(&mut self, key: &str, value: impl Display) {
        self.0.append_pair(key, &value.to_string());
    }

    fn put_any(&mut self, key: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.put(key, value));
    }

    pub fn keys_of(&mut self, link: &Link) -> Option<()> {
        match link {
            Link::Game(games) => self.games(games)?,
            Link::Race(games, RaceTerms { goal, handicaps }) => {
                self.put("mode", "race");
                self.put_any("goal", goal.food_count());
                let paces: Vec<String> = handicaps.iter().map(|handicap| handicap.percent().to_string()).collect();
                self.put_any("pace", handicaps.iter().any(|&one| one != Handicap::NONE).then(|| paces.join(",")));
                self.games(games)?;
            }
            Link::Benchmark(games, count) => {
                self.put("mode", "benchmark");
                self.put_any("games", *count);
                self.games(games)?;
            }
            Link::Lesson(lesson) => self.put("lesson", lesson.name()),
            Link::Replay(ReplayLink { replay, moves, look }) => {
                self.put_any("move", *moves);
                self.look(*look);
                let pack = |replay: &Replay| packing::pack(&packing::written(|file| replay.write(file))?);
                // A program's notes are far larger than its moves, and a game is worth sharing without them.
                let whole = pack(replay).filter(|packed| packed.len() < MAX_LETTERS - ROOM_FOR_KEYS);
                self.put("replay", whole.or_else(|| pack(&replay.without_notes()))?);
            }
            Link::Maze(search) => self.search(search)?,
            Link::Code(code) => code.write(self)?,
        }
        Some(())
    }

    fn games(&mut self, GameSetup { grid, rules, seed, players, effort, look }: &GameSetup) -> Option<()> {
        let mut walls = None;
        match grid {
            Some((grid, _)) if grid.walls().next().is_none() && grid.start().is_none() => self.put("size", grid.size()),
            Some((grid, name)) if Bundled::find(name).is_some_and(|level| level.grid() == *grid) => {
                self.put("level", name);
            }
            other => walls = other.as_ref(),
        }
        self.put_any("wrap", rules.map(|rules| rules.wraps()).filter(|&wraps| wraps || grid.is_none()));
        self.put_any("foods", rules.map(|rules| rules.foods()).filter(|&foods| foods != FoodCount::MIN));
        self.put_any("seed", *seed);
        let names: Vec<&str> = players.iter().map(Player::name).collect();
        self.put_any("strategy", (!names.is_empty()).then(|| names.join(",")));
        self.put_any("effort", effort.filter(|_| players.iter().any(|player| player.effort().is_some())));
        self.look(*look);
        walls.map_or(Some(()), |(grid, name)| self.walls(grid, name))
    }

    fn walls(&mut self, grid: &Grid, name: &str) -> Option<()> {
        let maze = Maze::new(grid.clone(), grid.floor().next()?, grid.floor().last()).ok()?;
        self.put_any("start", grid.start());
        self.maze("walls", &maze, name)
    }

    fn look(&mut self, DisplayOptions { speed, overlays }: DisplayOptions) {
        self.put_any("speed", speed.map(|speed| speed.as_flag()));
        let on = |choice: OverlayChoice| OVERLAYS.iter().filter(move |info| choice.has(info.overlay));
        self.put_any("overlays", overlays.map(|choice| on(choice).map(|info| info.flag).join(",")));
    }

    fn put_unusual<T: Display + Default + PartialEq>(&mut self, key: &str, value: T) {
        self.put_any(key, Some(value).filter(|value| *value != T::default()));
    }

    fn search(&mut self, MazeLink { source, solvers, options, look, step, speed }: &MazeLink) -> Option<()> {
        let SearchOptions { order, moves, heuristic, weight } = *options;
        self.put("solver", solvers.iter().map(Solver::name).join(","));
        self.put_unusual("order", order);
        self.put_unusual("moves", moves);
        self.put_any("heuristic", heuristic);
        self.put_unusual("weight", weight);
        let view = { *look }.switches().into_iter().filter(|(_, is_on)| **is_on).map(|(name, _)| name).join(",");
        self.put_unusual("view", view);
        self.put("step", step);
        self.look(DisplayOptions { speed: *speed, overlays: None });
        match source {
            MazeSource::Drawn(maze, _) if *maze == Maze::classroom() => {}
            MazeSource::Drawn(maze, name) => {
                self.put_any("start", maze.is_exit(maze.entrance()).then(|| maze.entrance()));
                self.maze("maze", maze, name)?;
            }
            MazeSource::Generated(generator, options) => {
                let GeneratorOptions { size, seed, loop_percent, terrain_percent, has_openings } = *options;
                self.put("generator", generator.name());
                self.put("size", size);
                self.put("loops", loop_percent);
                self.put_unusual("terrain", terrain_percent);
                self.put_unusual("openings", has_openings);
                self.put("seed", seed);
            }
        }
        Some(())
    }

    fn maze(&mut self, key: &str, maze: &Maze, name: &str) -> Option<()> {
        self.put("name", String::from_iter(name.chars().take(MAX_NAME_LETTERS)));
        // An entrance that is an exit too is named by `start`, so only costs need a header.
        let file =
            packing::written(|file| if maze.has_costs() { maze.write(file, Format::Drawn) } else { maze.draw(file) })?;
        self.put(key, packing::pack(&file)?);
        Some(())
    }
}
