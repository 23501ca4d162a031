//! Finding out, in the background, whether a win is guaranteed on a level.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use tailchaser_grid::Grid;
use tailchaser_snake::game::Rules;

use crate::{
    app::{
        core::{
            job::Errand,
            requests::{Request, Requests},
        },
        platform::work,
    },
    level::{self, Guarantee},
};

/// What is known of one level. The search for its tour may take a while, so it starts only when first asked for.
#[derive(Clone, Debug, Default)]
pub struct Survey(Arc<Findings>);

#[derive(Debug, Default)]
struct Findings {
    is_begun: AtomicBool,
    guarantee: OnceLock<Guarantee>,
}

impl Survey {
    pub fn guarantee(&self, grid: &Grid, rules: Rules, requests: &mut Requests) -> Option<Guarantee> {
        if !self.0.is_begun.swap(true, Relaxed) {
            let (findings, grid) = (Arc::clone(&self.0), grid.clone());
            let search = async move || {
                let guarantee = work::apart((grid, rules), |(grid, rules)| Ok(level::guarantee(&grid, rules))).await?;
                findings.guarantee.get_or_init(|| guarantee);
                Ok(Request::nothing())
            };
            requests.send(Request::new(|world| _ = world.spawn(Errand::start("Cannot look for a tour", search))));
        }
        self.0.guarantee.get().copied()
    }
}
