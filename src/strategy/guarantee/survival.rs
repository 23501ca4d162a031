//! Play on a floor with no tour: grow for as long as it can.
//!
//! The snake takes the cheapest route to the food after which it can live on, and roams while there is none.
//! A game that stalls is over too, so before that it eats whatever comes of it.

use super::moves::{Hunger, after, reaches_tail, spots_of};
use crate::{
    game::{Position, TailReach},
    grid::{Cell, Direction},
    strategy::{
        Answer, Assurance, Decision, Explanation, Strategy,
        routes::{Attempt, Breadth, Ending, FoodBeam, Goal, Lanes, Prices, Roam, SLICE, Trail},
    },
};

const BREADTH: Breadth = Breadth { width: 64, per_cell: 6, finalists: 24 };
/// The routes for which a way on is searched for, when the tail is out of reach after them.
const DOUBTFUL_MEALS: usize = 6;
const AFTER_MEAL: Attempt = Attempt { width: 32, per_cell: 2, may_eat: false };
const FASTING: Attempt = Attempt { width: 64, per_cell: 2, may_eat: false };
const ESCAPING: Attempt = Attempt { width: 256, per_cell: 4, may_eat: true };

enum Stage {
    Moving,
    Searching,
    /// This many finished routes have been looked at.
    Choosing(usize),
    /// Looking for a way on from the meal that ends the route with this index.
    Testing(usize, Box<Position>),
    Fasting,
    Escaping,
}

pub(super) struct Survival {
    stage: Stage,
    hunger: Hunger,
    trail: Trail,
    lanes: Lanes,
    beam: FoodBeam,
    roam: Roam,
    /// The routes that have been tested, and the moves that the snake lives after the best, with its index.
    tested: usize,
    last_meal: Option<(usize, usize)>,
    /// The moves to make, last first, with the one just given.
    plan: Vec<Direction>,
    reason: &'static str,
}

impl Survival {
    pub fn new(position: &Position) -> Self {
        Self {
            stage: Stage::Moving,
            hunger: Hunger::new(position),
            trail: Trail::new(position),
            lanes: Lanes::everywhere(position),
            beam: FoodBeam::new(position, BREADTH),
            roam: Roam::new(position),
            tested: 0,
            last_meal: None,
            plan: Vec::new(),
            reason: "",
        }
    }

    /// Does the next small piece of the search for a plan, and returns the next stage.
    fn advance(&mut self, position: &Position, work: &mut usize) -> Stage {
        match std::mem::replace(&mut self.stage, Stage::Moving) {
            Stage::Moving => {
                self.trail.start(position);
                (self.tested, self.last_meal) = (0, None);
                *work += self.beam.start(position, &self.trail, &self.lanes);
                Stage::Searching
            }
            Stage::Searching => {
                let done = self.beam.step(&self.lanes, &self.lanes, &Prices::CAREFUL);
                *work += done.unwrap_or_default();
                if done.is_some() { Stage::Searching } else { Stage::Choosing(0) }
            }
            Stage::Choosing(index) => {
                *work += 20 * position.floor_cells();
                self.choose(index, position)
            }
            Stage::Testing(index, fed) => match self.roam_on(Goal::SafeLife, &fed, work) {
                None => Stage::Testing(index, fed),
                Some(Ending::Trapped) => {
                    self.last_meal = self.last_meal.max(Some((self.plan.len(), index)));
                    Stage::Choosing(index + 1)
                }
                Some(_) => {
                    self.take_route(index);
                    self.go("a way on after eating")
                }
            },
            Stage::Fasting => match self.roam_on(Goal::Life, position, work) {
                None => Stage::Fasting,
                Some(Ending::Trapped) => self.escape(position),
                Some(_) => {
                    // The longer the food has been out of the question, the less often it looks again.
                    let moves = 2 + position.length() / 4 + self.hunger.moves(position) as usize / 4;
                    self.plan.drain(..self.plan.len().saturating_sub(moves).max(self.plan.len() / 2));
                    self.go("no safe way to the food: roaming")
                }
            },
            Stage::Escaping => match self.roam_on(Goal::Life, position, work) {
                None => Stage::Escaping,
                Some(_) => self.go("tail out of reach: the longest way out"),
            },
        }
    }

    fn choose(&mut self, index: usize, position: &Position) -> Stage {
        if index == self.beam.finishes().len() {
            if let Some((_, index)) = self.last_meal
                && self.hunger.moves(position) > position.stall_limit() / 2
            {
                self.take_route(index);
                return self.go("a last meal, before the game stalls");
            }
            self.roam.start(Goal::Life, position, FASTING, position.floor_cells());
            return Stage::Fasting;
        }
        self.take_route(index);
        let fed = after(position, self.plan.iter().rev().copied());
        if fed.is_won() || reaches_tail(&fed) {
            return self.go("tail reachable after eating");
        } else if self.tested == DOUBTFUL_MEALS {
            return Stage::Choosing(index + 1);
        }
        self.tested += 1;
        // A route as long as the floor is in no dead end.
        self.roam.start(Goal::SafeLife, &fed, AFTER_MEAL, position.floor_cells());
        Stage::Testing(index, Box::new(fed))
    }

    fn take_route(&mut self, index: usize) {
        self.plan.clear();
        self.plan.extend(self.beam.directions_back(self.beam.finishes()[index]));
    }

    /// For when no way was found that keeps off the food.
    fn escape(&mut self, position: &Position) -> Stage {
        let first_step = |route: &[Cell]| position.direction_between(position.head(), *route.first()?);
        if let TailReach::Route(route) = position.tail_reach()
            && route.first().is_some_and(|&first| !position.has_food(position.size().spot(first)))
        {
            self.plan = first_step(&route).into_iter().collect();
            return self.go("following the tail");
        }
        self.roam.start(Goal::Life, position, ESCAPING, position.floor_cells());
        Stage::Escaping
    }

    /// Takes a step of the roaming search. If that ends it, the best route becomes the plan.
    fn roam_on(&mut self, goal: Goal, position: &Position, work: &mut usize) -> Option<Ending> {
        *work += self.roam.next_work(position);
        self.roam.step(goal, position).inspect(|_| self.roam.best(&mut self.plan))
    }

    fn go(&mut self, reason: &'static str) -> Stage {
        self.reason = reason;
        Stage::Moving
    }
}

impl Strategy for Survival {
    fn decide(&mut self, position: &Position) -> Answer {
        let moving = matches!(self.stage, Stage::Moving);
        if moving {
            self.plan.pop();
        }
        if self.hunger.note_meal(position) || self.plan.is_empty() || !moving {
            let mut work = 0;
            loop {
                self.stage = self.advance(position, &mut work);
                match self.stage {
                    Stage::Moving => break,
                    _ if work >= SLICE => return Answer::Thinking,
                    _ => {}
                }
            }
        }
        let direction = self.plan.last().copied().unwrap_or(position.heading());
        Decision::new(direction, self.reason).with_assurance(Assurance::NotOnThisLevel).into()
    }

    fn explain(&self, position: &Position) -> Explanation {
        let spots = spots_of(position, self.plan.iter().rev().copied());
        Explanation::of_route(spots.map(|spot| position.size().cell(spot)).collect())
    }
}
