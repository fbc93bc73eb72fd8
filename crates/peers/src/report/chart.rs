//! The bar chart of hitmask's lead in each scene, as SVG.

use super::rows::{Row, fastest_peer, find};
use anyhow::{Result, ensure};
use hitmask_scenes::{Floors, Scene, Sight};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const PANELS: [(&str, &[&str]); 3] = [
    ("Real zones: views, aggro, casters, caps, guilds, flags and deaths", &Scene::REAL_ZONES),
    ("Lines of sight among walls and floors", &[Sight::NAMES[0], Sight::NAMES[1], Floors::NAME]),
    ("Plain scenes: no caster, no cap, two layers", &Scene::PLAIN),
];

// The background is clear, and every colour is a mid-tone that shows on white and on black.
const INK: RGBColor = RGBColor(118, 131, 144);
const SERIES: [(&str, RGBColor); 2] = [
    ("than the fastest other crate", RGBColor(224, 97, 26)),
    ("than scalar_grid, a hand-written grid tuned for the scene", RGBColor(91, 139, 191)),
];

// In pixels.
const WIDTH: u32 = 760;
const MARGIN: i32 = 16;
const HEADER: u32 = 62;
const CAPTION: u32 = 34;
const SCENE: u32 = 42;
const BAR: i32 = 16;
const AXIS: u32 = 20;
const NAMES: i32 = 110;
/// Room for the longest bar's label.
const LABELS: i32 = 170;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// How many times faster hitmask is than another engine.
struct Lead {
    times: f64,
    label: String,
}

struct Panel {
    caption: &'static str,
    /// Each scene with its lead in each of the series, if that ran.
    scenes: Vec<(&'static str, [Option<Lead>; 2])>,
}

impl Panel {
    fn height(&self) -> u32 {
        CAPTION + SCENE * self.scenes.len() as u32 + AXIS
    }
}

fn leads(rows: &[Row], scene: &str) -> Option<[Option<Lead>; 2]> {
    let ours = find(rows, scene, "hitmask")?;
    let lead = |other: &Row, name: &str| {
        let times = other.p50_us / ours.p50_us;
        Lead { times, label: format!("{times:.1}× {name}") }
    };
    let leads = [
        fastest_peer(rows, scene, |row| row.p50_us).map(|peer| lead(peer, &peer.engine)),
        find(rows, scene, "scalar_grid").map(|grid| lead(grid, "")),
    ];
    leads.iter().any(Option::is_some).then_some(leads)
}

pub fn render(rows: &[Row]) -> Result<String> {
    let panel = |(caption, scenes): (_, &[&'static str])| Panel {
        caption,
        scenes: scenes.iter().filter_map(|&scene| Some((scene, leads(rows, scene)?))).collect(),
    };
    let panels: Vec<_> =
        PANELS.into_iter().map(panel).filter(|panel| !panel.scenes.is_empty()).collect();
    ensure!(
        !panels.is_empty(),
        "nothing to draw: no real zone or plain scene has hitmask beside a peer or scalar_grid"
    );
    // The panels share a scale, so that their bars can be compared.
    let all = panels.iter().flat_map(|panel| &panel.scenes).flat_map(|(_, leads)| leads).flatten();
    let longest = all.map(|lead| lead.times).fold(1.0, f64::max);

    let mut svg = String::new();
    let height = HEADER + panels.iter().map(Panel::height).sum::<u32>();
    {
        let whole = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        let (header, mut rest) = whole.split_vertically(HEADER);
        draw_header(&header)?;
        for panel in &panels {
            let area;
            (area, rest) = rest.split_vertically(panel.height());
            draw_panel(&area, panel, longest)?;
        }
        whole.present()?;
    }
    Ok(svg)
}

fn font(size: u32, style: FontStyle, colour: &RGBColor, side: HPos) -> TextStyle<'_> {
    ("sans-serif", size, style).into_font().color(colour).pos(Pos::new(side, VPos::Center))
}

fn draw_header(area: &Area) -> Result<()> {
    let title = "How many times faster hitmask is, by the median tick";
    area.draw_text(title, &font(21, FontStyle::Bold, &INK, HPos::Left), (MARGIN, 18))?;
    for (x, (label, colour)) in [MARGIN, 240].into_iter().zip(SERIES) {
        area.draw(&Rectangle::new([(x, 40), (x + 12, 52)], colour.filled()))?;
        area.draw_text(label, &font(16, FontStyle::Normal, &INK, HPos::Left), (x + 18, 46))?;
    }
    Ok(())
}

fn draw_panel(area: &Area, panel: &Panel, longest: f64) -> Result<()> {
    area.draw_text(panel.caption, &font(17, FontStyle::Bold, &INK, HPos::Left), (MARGIN, 18))?;
    let bottom = panel.scenes.len() as f64;
    let mut chart = ChartBuilder::on(&area.margin(CAPTION, AXIS, NAMES, LABELS))
        .build_cartesian_2d(0.0..longest, bottom..0.0)?;
    chart.draw_series(DashedLineSeries::new([(1.0, 0.0), (1.0, bottom)], 3, 3, INK.into()))?;
    let plot = chart.plotting_area();
    let write = |text: &str, at, offset, style| {
        plot.draw(&(EmptyElement::at(at) + Text::new(text.to_owned(), offset, style)))
    };
    write("1×", (1.0, bottom), (0, 10), font(15, FontStyle::Normal, &INK, HPos::Center))?;

    for (place, (scene, leads)) in panel.scenes.iter().enumerate() {
        let middle = place as f64 + 0.5;
        write(scene, (0.0, middle), (-10, 0), font(17, FontStyle::Normal, &INK, HPos::Right))?;
        for ((lead, (_, colour)), top) in leads.iter().zip(&SERIES).zip([-BAR - 1, 1]) {
            let Some(Lead { times, label }) = lead else { continue };
            let y = |pixels: i32| middle + f64::from(pixels) / f64::from(SCENE);
            plot.draw(&Rectangle::new([(0.0, y(top)), (*times, y(top + BAR))], colour.filled()))?;
            // A short bar's label goes beyond the dashed line, not across it.
            let end = times.max(1.0);
            let style = font(16, FontStyle::Bold, colour, HPos::Left);
            write(label.trim_end(), (end, y(top + BAR / 2)), (6, 0), style)?;
        }
    }
    Ok(())
}
