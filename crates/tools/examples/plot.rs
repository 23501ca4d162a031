//! Draws the moves for each food against the fill, from the output of `tailchaser bench --json`.

use std::{env, fmt::Write, fs};

use anyhow::{Result, bail};
use serde::Deserialize;

const COLOURS: [&str; 7] = ["#999999", "#e69f00", "#56b4e9", "#cc79a7", "#d55e00", "#009e73", "#0047ab"];
/// The plot's edges, in pixels.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 604.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 360.0;
/// The moves marked on the logarithmic axis. The first and last are its ends.
const MARKS: [f64; 7] = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];

#[derive(Deserialize)]
struct Report {
    strategy: String,
    moves_per_food: Vec<Option<f64>>,
}

fn x(fill: f64) -> f64 {
    LEFT + (RIGHT - LEFT) * fill
}

fn y(moves: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * (moves / MARKS[0]).log(MARKS[MARKS.len() - 1] / MARKS[0])
}

fn main() -> Result<()> {
    let [_, reports, picture] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: plot REPORTS.json PICTURE.svg")
    };
    let reports: Vec<Report> = serde_json::from_str(&fs::read_to_string(reports)?)?;
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="740" height="410" font-family="sans-serif" font-size="13">"#
    )?;
    writeln!(svg, r#"<rect width="740" height="410" fill="white"/>"#)?;
    for moves in MARKS {
        writeln!(svg, r#"<path d="M{LEFT} {:.1}H{RIGHT}" stroke="gainsboro"/>"#, y(moves))?;
        label(&mut svg, LEFT - 8.0, y(moves), "end", &moves.to_string())?;
    }
    for percent in (0..=100).step_by(20) {
        label(&mut svg, x(f64::from(percent) / 100.0), BOTTOM + 14.0, "middle", &format!("{percent}%"))?;
    }
    label(&mut svg, x(0.5), BOTTOM + 36.0, "middle", "share of the board filled")?;
    writeln!(svg, r#"<g transform="rotate(-90)">"#)?;
    label(&mut svg, -(TOP + BOTTOM) / 2.0, 14.0, "middle", "moves for each food")?;
    writeln!(svg, "</g>")?;

    for (index, (report, colour)) in reports.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let parts = report.moves_per_food.len() as f64;
        let mut points = String::new();
        for (part, moves) in
            report.moves_per_food.iter().enumerate().filter_map(|(part, moves)| Some((part, (*moves)?)))
        {
            let (x, y) = (x((part as f64 + 0.5) / parts), y(moves));
            write!(points, "{x:.1},{y:.1} ")?;
            writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)?;
        }
        let (key, stroke) = (TOP + 22.0 * index as f64, format!(r#"fill="none" stroke="{colour}" stroke-width="2""#));
        writeln!(svg, r#"<polyline points="{}" {stroke}/>"#, points.trim_end())?;
        writeln!(svg, r#"<path d="M{} {key}h22" {stroke}/>"#, RIGHT + 16.0)?;
        label(&mut svg, RIGHT + 44.0, key, "start", &report.strategy)?;
    }
    Ok(fs::write(picture, svg + "</svg>\n")?)
}

fn label(svg: &mut String, x: f64, y: f64, anchor: &str, text: &str) -> Result<()> {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    Ok(writeln!(svg, r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{text}</text>"#, y + 4.5)?)
}
