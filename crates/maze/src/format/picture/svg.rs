//! Draws an SVG large enough for its thinnest line to show.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Group, ImageHrefResolver, Node, Resolvers, Tree, roxmltree};
use tailchaser_common::files;

use super::MAX_SIDE;

/// The longer side and the thinnest line get this many pixels, as far as [`MAX_SIDE`] allows.
const MIN_PIXELS: (f32, f32) = (2000.0, 2.0);
const MAX_NODES: u32 = 2_000_000;
const MAX_DEPTH: u32 = 48;

pub(super) fn text(bytes: &[u8]) -> Option<String> {
    let start = files::text(&bytes[..bytes.len().min(16 << 10)]);
    let prolog = start.split_once("<svg").or(start.split_once(":svg")).map(|(prolog, _)| prolog);
    (start.trim_start().starts_with('<') && !prolog?.contains("<html")).then(|| files::text(bytes).into())
}

/// The drawing on a clear ground, and how many of its pixels stand for one of the SVG's own.
pub(super) fn draw(text: &str) -> Result<(Pixmap, usize), usvg::Error> {
    let limits = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    // A filter takes long and only blurs the walls. Square ends fill the posts at which lines meet.
    let style_sheet = Some("* { filter: none !important; stroke-linecap: square !important }".into());
    let options = usvg::Options { style_sheet, max_depth: MAX_DEPTH, ..Default::default() };
    // The default would open any file that the SVG names.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let xml = roxmltree::Document::parse_with_options(text.trim_start(), limits)?;
    let tree = Tree::from_xmltree(&xml, &options, &Resolvers { image_href })?;

    let side = tree.size().width().max(tree.size().height());
    let wanted = (MIN_PIXELS.0 / side).max(MIN_PIXELS.1 / thinnest_line(tree.root()));
    let scale = wanted.ceil().min(MAX_SIDE as f32 / side);
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or(usvg::Error::InvalidSize)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok((pixmap, scale as usize))
}

fn thinnest_line(group: &Group) -> f32 {
    let widths = group.children().iter().filter_map(|node| match node {
        Node::Group(group) => Some(thinnest_line(group)),
        Node::Path(path) => Some(path.stroke()?.width().get() * path.abs_transform().get_scale().0),
        _ => None,
    });
    widths.fold(f32::INFINITY, f32::min)
}
