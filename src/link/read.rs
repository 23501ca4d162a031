//! Reading a link, whether the program wrote it or someone typed it.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tailchaser_grid::{Grid, Size};
use tailchaser_maze::{self as maze, Generator, GeneratorOptions, Maze, ReadOptions, SearchOptions, Solver};
use tailchaser_render::scene::{OVERLAYS, OverlayChoice};
use tailchaser_snake::{
    benchmark::{BenchmarkError, MAX_GAMES},
    game::{self, Rules, Seed},
    playthrough::Player,
    replay::Replay,
    strategy::Catalog,
};

use super::{
    CodeLink, DisplayOptions, GameSetup, Link, MAX_LETTERS, MAX_NAME_LETTERS, MazeLink, MazeSource, RaceTerms,
    ReplayLink, VERSION, code, fields::Fields,
};
use crate::{
    language::Language,
    launch::{MazeDisplay, MazeOpening},
    lesson::LessonId,
    level::{self, BUNDLED},
};

const MAZE_KEYS: [&str; 10] =
    ["maze", "generator", "solver", "order", "step", "moves", "heuristic", "weight", "terrain", "view"];

impl Link {
    /// The language that a link asks for, and whether that is all it says.
    pub fn language(text: &str) -> (Option<Language>, bool) {
        let Ok(mut fields) = Self::fields(text) else { return (None, false) };
        (fields.parse("language").ok().flatten(), fields.finish().is_ok())
    }

    fn fields(text: &str) -> Result<Fields> {
        let text = unwrapped(text);
        let fragment = text.split_once('#').map_or("", |(_, fragment)| fragment);
        ensure!(!fragment.is_empty(), tr!("it has nothing after a #, which is where a link says what to open"));
        // Mail breaks long lines.
        let fragment: String =
            fragment.chars().filter(|letter| !letter.is_whitespace()).take(MAX_LETTERS + 1).collect();
        ensure!(fragment.len() <= MAX_LETTERS, tr!("it is over {most} letters long", most = MAX_LETTERS));
        Fields::split(&fragment)
    }

    /// Reads a whole URL, or its part from `#` on.
    pub fn read(text: &str, strategies: &Catalog, mazes: &maze::Catalog) -> Result<Self> {
        let fields = &mut Self::fields(text)?;
        match fields.number("v")?.unwrap_or(1) {
            1..=VERSION => {}
            0 => bail!(tr!("it names no known version")),
            newer => {
                bail!(tr!(
                    "it has version {newer}, and this release reads up to version {version}: upgrade Tailchaser",
                    version = VERSION
                ))
            }
        }
        fields.parse::<Language>("language")?;
        let mode = fields.take("mode", |name| one_of(name, ["snake", "maze", "race", "benchmark"], |mode| mode))?;
        let link = match mode {
            _ if code::KEYS.iter().any(|key| fields.has(key)) => {
                Self::Code(CodeLink::read(fields, mode, strategies, mazes)?)
            }
            Some("race") => race(fields, strategies)?,
            Some("benchmark") => Self::Benchmark(games(fields, strategies)?, game_count(fields)?),
            Some("maze") => Self::Maze(search(fields, mazes)?),
            None if names_maze(fields) => Self::Maze(search(fields, mazes)?),
            _ => snake(fields, strategies)?,
        };
        fields.finish().map(|()| link)
    }
}

/// Without what mail, a chat or a shell puts round a link.
pub(super) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || "<>\"'\u{feff}".contains(letter))
}

pub(super) fn names_maze(fields: &Fields) -> bool {
    MAZE_KEYS.iter().any(|key| fields.has(key))
}

pub(super) fn one_of<T>(
    name: &str,
    all: impl IntoIterator<Item = T> + Clone,
    name_of: impl Fn(&T) -> &str,
) -> Result<T> {
    let found = all.clone().into_iter().find(|one| name_of(one).eq_ignore_ascii_case(name.trim()));
    let known = || all.into_iter().map(|one| name_of(&one).to_owned()).join(", ");
    found.with_context(|| tr!("'{name}' is none of {known}", known = known()))
}

fn list(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').filter(|item| !item.trim().is_empty())
}

fn snake(fields: &mut Fields, catalog: &Catalog) -> Result<Link> {
    if let Some(lesson) = fields.take("lesson", |name| one_of(name, LessonId::all(), |lesson| lesson.name()))? {
        return Ok(Link::Lesson(lesson));
    }
    if let Some(replay) = fields.file("replay", |file| Ok(Box::new(Replay::read(file)?)))? {
        let (moves, last) = (fields.number("move")?, replay.move_count());
        ensure!(moves.is_none_or(|moves| moves <= last), tr!("its move is wrong: the game ends at move {last}"));
        return Ok(Link::Replay(ReplayLink { replay, moves, look: look(fields)? }));
    }
    let games = games(fields, catalog)?;
    ensure!(games.players.len() <= 1, tr!("it names several strategies: add mode=race or mode=benchmark"));
    Ok(Link::Game(games))
}

fn race(fields: &mut Fields, catalog: &Catalog) -> Result<Link> {
    let games = games(fields, catalog)?;
    let paces =
        fields.take("pace", |paces| list(paces).map(|pace| pace.parse().map_err(anyhow::Error::msg)).collect())?;
    let terms = RaceTerms { goal: fields.parse("goal")?.unwrap_or_default(), handicaps: paces.unwrap_or_default() };
    let count = terms.handicaps.len();
    ensure!(count == 0 || count == games.players.len(), tr!("its pace is wrong: it must have one for each strategy"));
    Ok(Link::Race(games, terms))
}

pub(super) fn games(fields: &mut Fields, catalog: &Catalog) -> Result<GameSetup> {
    let players = fields.take("strategy", |names| list(names).map(|name| player(name, catalog)).collect())?;
    let (grid, wrap, foods) = (grid(fields)?, switch(fields, "wrap")?, fields.parse("foods")?);
    let rules = Rules::CLASSIC.with_wrap(wrap == Some(true)).with_foods(foods.unwrap_or_default());
    Ok(GameSetup {
        rules: (grid.is_some() || wrap.is_some() || foods.is_some()).then_some(rules),
        grid,
        seed: fields.number("seed")?.map(Seed),
        players: players.unwrap_or_default(),
        effort: fields.parse("effort")?,
        look: look(fields)?,
    })
}

/// A key that is on if it has no value.
fn switch(fields: &mut Fields, key: &str) -> Result<Option<bool>> {
    fields.take(key, |value| Ok(one_of(value, ["true", "false", ""], |word| word)? != "false"))
}

fn player(name: &str, catalog: &Catalog) -> Result<Player> {
    if name.trim().eq_ignore_ascii_case(Player::HUMAN) {
        return Ok(Player::Human);
    }
    catalog.find(name)?;
    catalog.named_by_file(name, None).map(Player::Ai).context(tr!("a link cannot start a program"))
}

fn grid(fields: &mut Fields) -> Result<Option<(Grid, String)>> {
    let boards = ["size", "level", "walls"].into_iter().filter(|key| fields.has(key)).count();
    ensure!(boards <= 1, tr!("it gives more than one of size, level and walls"));
    if let Some(size) = fields.take("size", |size| Ok(game::parse_size(size)?))? {
        return Ok(Some((Grid::open(size), String::new())));
    }
    let level = match fields.file("walls", |file| Ok(Maze::read(file, &ReadOptions::default())?))? {
        Some(maze) => {
            let mut grid = maze.grid().clone();
            let start = fields.parse("start")?;
            let is_floor = |cell| grid.size().contains(cell) && !grid.is_wall(cell);
            ensure!(start.is_none_or(is_floor), tr!("its start is not on the floor"));
            grid.set_start(start);
            Some((grid, name(fields, "level")?))
        }
        None => (fields.take("level", |name| one_of(name, BUNDLED, |level| level.name))?)
            .map(|level| (level.grid(), level.name.to_owned())),
    };
    let Some((grid, name)) = level else { return Ok(None) };
    let checked = level::playable(grid, switch(fields, "widen")? == Some(true));
    Ok(Some((checked.context(tr!("its level is wrong"))?, name)))
}

/// It is shown, and offered as the name of files, so it holds nothing that a path or a title gives a meaning.
fn name(fields: &mut Fields, usual: &str) -> Result<String> {
    let plain = |letter: char| if letter.is_alphanumeric() || " -_.,()+".contains(letter) { letter } else { '_' };
    let name = fields.take("name", |name| Ok(String::from_iter(name.chars().take(MAX_NAME_LETTERS).map(plain))))?;
    let name = name.as_deref().map(|name| name.trim_matches(['.', ' '])).filter(|name| !name.is_empty());
    Ok(name.unwrap_or(usual).to_owned())
}

fn look(fields: &mut Fields) -> Result<DisplayOptions> {
    let overlay = |name: &str| one_of(name, &OVERLAYS, |info| info.flag).map(|info| info.overlay);
    let overlays = fields.take("overlays", |names| list(names).map(overlay).collect::<Result<Vec<_>>>())?;
    Ok(DisplayOptions { speed: fields.parse("speed")?, overlays: overlays.as_deref().map(OverlayChoice::of) })
}

fn game_count(fields: &mut Fields) -> Result<Option<u32>> {
    let games = fields.number("games")?;
    ensure!(games.is_none_or(|games| (1..=MAX_GAMES).contains(&games)), BenchmarkError::GameCount);
    Ok(games)
}

pub(super) fn search(fields: &mut Fields, catalog: &maze::Catalog) -> Result<MazeLink> {
    let solvers = fields.take("solver", |names| catalog.solvers_side_by_side(names))?;
    let mut look = MazeDisplay::default();
    let mut switch_on = |name: &str| {
        let index = one_of(name, look.switches().map(|(name, _)| name).into_iter().enumerate(), |(_, name)| name)?.0;
        *look.switches()[index].1 = true;
        Ok(())
    };
    fields.take("view", |names| list(names).try_for_each(&mut switch_on))?;
    let source = maze_source(fields, catalog)?;
    match &source {
        MazeSource::Generated(_, options) if look.shows_generation => options.check_animatable()?,
        _ => ensure!(!look.shows_generation, tr!("its view is wrong: only a generated maze can show its generation")),
    }
    Ok(MazeLink {
        source,
        solvers: solvers.map_or_else(|| catalog.solvers_side_by_side(Solver::DEFAULT), Ok)?,
        options: SearchOptions {
            order: fields.parse("order")?.unwrap_or_default(),
            moves: fields.parse("moves")?.unwrap_or_default(),
            heuristic: fields.parse("heuristic")?,
            weight: fields.parse("weight")?.unwrap_or_default(),
        },
        look,
        step: fields.number("step")?.unwrap_or(0),
        speed: fields.parse("speed")?,
    })
}

fn maze_source(fields: &mut Fields, catalog: &maze::Catalog) -> Result<MazeSource> {
    if fields.has("maze") {
        let mut options = ReadOptions::default();
        options.entrance = fields.parse("start")?;
        if let Some(maze) = fields.file("maze", |file| Ok(Maze::read(file, &options)?))? {
            return Ok(MazeSource::Drawn(maze, name(fields, "maze")?));
        }
    }
    if !["generator", "size", "seed", "loops", "terrain", "openings"].iter().any(|key| fields.has(key)) {
        let MazeOpening { maze, name, .. } = MazeOpening::default();
        return Ok(MazeSource::Drawn(maze, name));
    }
    let generator = fields.take("generator", |name| Ok(catalog.generator(name)?))?;
    let mut percent = |key| {
        let percent = fields.number(key)?.unwrap_or(0);
        ensure!(percent <= 100, tr!("its {key} is wrong: a percentage is from 0 to 100"));
        Ok(percent)
    };
    let options = GeneratorOptions {
        loop_percent: percent("loops")?,
        terrain_percent: percent("terrain")?,
        has_openings: switch(fields, "openings")? == Some(true),
        size: fields.parse("size")?.unwrap_or(Size::clamped(21, 21)),
        seed: fields.number("seed")?.map_or_else(Seed::random, Seed),
    };
    Ok(MazeSource::Generated(generator.map_or_else(|| catalog.generator(Generator::DEFAULT), Ok)?.clone(), options))
}
