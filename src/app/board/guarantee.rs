//! Finding out, in the background, whether a win is guaranteed on a level.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::prelude::*;
use tailchaser_grid::Grid;
use tailchaser_snake::game::Rules;

use crate::{
    app::{
        core::{
            job::BackgroundJob,
            requests::{Request, Requests},
        },
        tasks,
    },
    level::Guarantee,
};

/// What is known of one level. The search for its tour may take a while, so it starts only when first asked for.
#[derive(Clone, Debug, Default)]
pub struct GuaranteeSearch(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    is_begun: AtomicBool,
    guarantee: OnceLock<Guarantee>,
}

impl GuaranteeSearch {
    pub fn guarantee(&self, grid: &Grid, rules: Rules, requests: &mut Requests) -> Option<Guarantee> {
        if !self.0.is_begun.swap(true, Relaxed) {
            requests.send(StartGuaranteeSearch(self.clone(), grid.clone(), rules));
        }
        self.0.guarantee.get().copied()
    }
}

#[derive(Event, Clone)]
pub struct StartGuaranteeSearch(GuaranteeSearch, Grid, Rules);

pub fn start(asked: On<StartGuaranteeSearch>, mut commands: Commands) {
    let StartGuaranteeSearch(GuaranteeSearch(shared), grid, rules) = asked.clone();
    commands.spawn(BackgroundJob::start(tr!("Cannot look for a tour"), async move || {
        let guarantee = tasks::FIND_GUARANTEE.run((grid, rules)).await?;
        shared.guarantee.get_or_init(|| guarantee);
        Ok(Request::NOTHING)
    }));
}
