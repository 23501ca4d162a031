//! What has been found out about the game's past. It holds for as long as the record only grows.

use bevy::prelude::Component;
use tailchaser_snake::review::{LastChance, Milestone, StrategyRerun};

use crate::app::core::job::Job;

#[derive(Component, Default)]
pub struct Analysis {
    pub rerun: StrategyRerun,
    pub milestones: Vec<(u64, Milestone)>,
    /// The moves that have been looked through for milestones.
    pub moves_seen: u64,
    pub milestone_job: Option<Job<MilestoneRange>>,
    pub last_chance_search: LastChanceSearch,
    pub card: Card,
}

/// The milestones from one move to another.
pub struct MilestoneRange {
    pub since: u64,
    pub until: u64,
    pub milestones: Vec<(u64, Milestone)>,
}

/// The search for the last chance.
#[derive(Default)]
pub enum LastChanceSearch {
    #[default]
    NotBegun,
    Running(Job<Option<LastChance>>),
    Done(Option<LastChance>),
    Failed,
}

/// The card about the last chance.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Card {
    #[default]
    Closed,
    /// It was asked for before the search had ended.
    Awaited,
    Open,
}

impl Analysis {
    pub fn last_chance(&self) -> Option<&LastChance> {
        if let LastChanceSearch::Done(found) = &self.last_chance_search { found.as_ref() } else { None }
    }
}
