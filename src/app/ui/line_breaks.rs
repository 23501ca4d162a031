//! Mends the line breaks of Chinese text.
//!
//! egui breaks after any Chinese letter, even before `，` or `？`, and has no hook for it. So a text that it has broken
//! wrongly is laid out again, in the room that it was given, once everything is painted.

use std::sync::Arc;

use bevy_egui::egui::{Context, Galley, Shape, layers::ShapeIdx, text::LayoutJob};
use tailchaser_render::scene::is_cjk;

use super::fonts;

/// The type is made smaller by these, if a letter that moves down would need another line.
const SCALES: [f32; 4] = [1.0, 0.96, 0.92, 0.88];

pub fn mend(context: &Context) {
    for layer in fonts::painted_layers(context) {
        let wrong: Vec<(usize, Arc<Galley>)> = context.graphics(|painted| {
            let shapes = painted.get(layer).into_iter().flat_map(|list| list.all_entries()).enumerate();
            let galley = |shape: &Shape| if let Shape::Text(text) = shape { Some(text.galley.clone()) } else { None };
            let galleys = shapes.filter_map(|(index, clipped)| Some((index, galley(&clipped.shape)?)));
            // A text field has its cursor where its own layout puts it.
            galleys.filter(|(_, one)| !one.job.keep_trailing_whitespace && better_break(one).is_some()).collect()
        });
        for (index, galley) in wrong {
            let fits = |new: &Arc<Galley>| new.rows.len() <= galley.rows.len();
            let Some(new) = SCALES.into_iter().map(|scale| broken_well(context, &galley, scale)).find(fits) else {
                continue;
            };
            context.graphics_mut(|painted| {
                painted.entry(layer).mutate_shape(ShapeIdx(index), |clipped| {
                    if let Shape::Text(text) = &mut clipped.shape {
                        text.galley = new;
                    }
                });
            });
        }
    }
}

fn broken_well(context: &Context, galley: &Galley, scale: f32) -> Arc<Galley> {
    let mut job = LayoutJob::clone(&galley.job);
    job.sections.iter_mut().for_each(|section| section.format.font_id.size *= scale);
    loop {
        let galley = context.fonts_mut(|fonts| fonts.layout_job(job.clone()));
        let Some(at) = better_break(&galley) else { return galley };
        job.text.insert(at, '\n');
        let ends = job.sections.iter_mut().flat_map(|one| [&mut one.byte_range.start, &mut one.byte_range.end]);
        ends.filter(|end| end.0 > at).for_each(|end| end.0 += 1);
    }
}

/// The byte before which to break instead, for the first line that ends where Chinese allows no break.
pub fn better_break(galley: &Galley) -> Option<usize> {
    let text = galley.text();
    if galley.rows.len() < 2 || !text.contains(is_cjk) {
        return None;
    }
    let allowed = Vec::from_iter(unicode_linebreak::linebreaks(text).map(|(at, _)| at));
    let mut start = 0;
    galley.rows.iter().find_map(|row| {
        let end = text.get(start..)?.char_indices().nth(row.char_count_including_newline().0)?.0 + start;
        let first = std::mem::replace(&mut start, end);
        allowed[..allowed.partition_point(|&at| at <= end)].last().copied().filter(|&at| at > first && at != end)
    })
}
