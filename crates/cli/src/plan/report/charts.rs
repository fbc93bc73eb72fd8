//! The page's charts, as SVG with a key in HTML.

use super::{Report, Row};
use crate::plan::numbers::{count, figure, grouped};
use crate::plan::run::Run;
use anyhow::Result;
use hitmask_replay::time::to_millis;
use plotters::coord::Shift;
use plotters::prelude::*;

// These colours can be told apart with any kind of colour vision.
const BLUE: RGBColor = RGBColor(0, 114, 178);
const ORANGE: RGBColor = RGBColor(230, 159, 0);
const GREEN: RGBColor = RGBColor(0, 158, 115);
const RED: RGBColor = RGBColor(179, 38, 30);
const GRID: RGBColor = RGBColor(227, 230, 234);
/// Narrow enough to be read whole on a phone. The page sizes the text to suit the window.
const WIDTH: u32 = 640;
const FONT: (&str, u32) = ("sans-serif", 16);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Metric = fn(&Row) -> f64;

fn svg(height: u32, draw: impl FnOnce(&Area) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(svg)
}

fn frame<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'b, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(10).margin_right(35).x_label_area_size(50).y_label_area_size(100);
    builder
}

/// A chart with its key above it, where that covers nothing.
fn with_key(chart: String, key: &[(&str, RGBColor)]) -> String {
    let entries = key.iter().map(|(name, RGBColor(red, green, blue))| {
        format!("<span><i style=\"background: rgb({red} {green} {blue})\"></i>{name}</span>")
    });
    format!("<p class=key>{}</p>\n{chart}\n", entries.collect::<String>())
}

/// An axis's label, without the digits that binary fractions add.
fn short(value: &f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

/// The median and the 99th percentile of every run, and the budget.
pub fn growth(report: &Report) -> Result<String> {
    let most = |figure: Metric| report.runs.iter().map(figure).fold(0.0, f64::max);
    let right = (1.05 * most(|row| row.bodies as f64)).max(5.0);
    // One wild run must not flatten the rest: it is drawn on the upper edge, and told in words.
    let ceiling = (3.0 * report.budget_ms).max(report.p99_ms.unwrap_or(0.0));
    let top = 1.1 * most(|row| row.p99_ms).clamp(report.budget_ms, ceiling);
    let figures: [(_, _, Metric); 2] =
        [("99th percentile", ORANGE, |row| row.p99_ms), ("median", BLUE, |row| row.p50_ms)];
    let chart = svg(300, |area| {
        let mut chart = frame(area).build_cartesian_2d(0.0..right, 0.0..top)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_labels(5)
            .y_labels(7)
            .x_label_formatter(&|&bodies| grouped(bodies as usize))
            .y_label_formatter(&short)
            .x_desc("bodies in a zone")
            .y_desc("ms")
            .draw()?;
        for (_, colour, figure) in figures {
            let point = |row: &Row| (row.bodies as f64, figure(row).min(top));
            let (above, within): (Vec<_>, Vec<_>) =
                report.runs.iter().partition(|row| figure(row) > top);
            chart.draw_series(
                within.iter().map(|row| Circle::new(point(row), 3, colour.filled())),
            )?;
            chart.draw_series(
                above.iter().map(|row| TriangleMarker::new(point(row), 7, colour.filled())),
            )?;
            // The line goes through the middle run of each size, since the majority of runs
            // decides.
            let middles = report.runs.chunk_by(|a, b| a.bodies == b.bodies).map(|runs| {
                let mut points: Vec<_> = runs.iter().map(point).collect();
                points.sort_by(|a, b| a.1.total_cmp(&b.1));
                points[points.len() / 2]
            });
            let line = LineSeries::new(middles, colour.stroke_width(2));
            chart.draw_series(line)?;
        }
        let budget = [0.0, right].map(|x| (x, report.budget_ms));
        let budget = DashedLineSeries::new(budget, 8, 5, RED.stroke_width(2));
        chart.draw_series(budget)?;
        if report.max_bodies > 0 {
            let answer = [0.0, top].map(|y| (report.max_bodies as f64, y));
            let answer = DashedLineSeries::new(answer, 3, 4, GREEN.stroke_width(2));
            chart.draw_series(answer)?;
        }
        Ok(())
    })?;
    let mut key = figures.map(|(name, colour, _)| (name, colour)).to_vec();
    key.push(("budget", RED));
    key.extend((report.max_bodies > 0).then_some(("answer", GREEN)));
    let mut chart = with_key(chart, &key);
    if let above @ 1.. = report.runs.iter().filter(|row| row.p99_ms > top).count() {
        let runs = count(above, "run", "runs");
        let worst = figure(most(|row| row.p99_ms));
        chart += &format!(
            "<p class=legend>▲ Above the chart: {runs}, of up to {worst} ms. The table has each.</p>\n"
        );
    }
    Ok(chart)
}

/// A histogram of one run's ticks. The counts are on a log scale, since the few slowest ticks decide
/// the budget. Ticks beyond its range get a bar of their own at the end.
pub fn spread(run: &Run, budget_ms: f64) -> Result<String> {
    const BARS: usize = 80;
    // Below 1, so that a single tick has a bar.
    const BOTTOM: f64 = 0.5;
    let ceiling = 2.0 * budget_ms.max(to_millis(run.p99()));
    let right = 1.1 * to_millis(run.quantile(1.0)).clamp(budget_ms, ceiling);
    let width = right / BARS as f64;
    let mut counts = [0; BARS + 1];
    for bucket in run.ticks.iter_recorded() {
        let bar = (bucket.value_iterated_to() as f64 / 1e6 / width) as usize;
        counts[bar.min(BARS)] += bucket.count_at_value();
    }
    let top = counts.iter().max().map_or(0.0, |&most| 1.5 * most as f64).max(15.0);
    let chart = svg(230, |area| {
        let mut chart =
            frame(area).build_cartesian_2d(0.0..right + width, (BOTTOM..top).log_scale())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_labels(7)
            .y_labels(6)
            .x_label_formatter(&short)
            .x_desc("ms")
            .y_label_formatter(&short)
            .y_desc("ticks, log scale")
            .draw()?;
        chart.draw_series((0..).zip(counts).filter(|&(_, ticks)| ticks > 0).map(
            |(bar, ticks)| {
                let left = bar as f64 * width;
                let colour = if bar == BARS { ORANGE } else { BLUE };
                Rectangle::new(
                    [(left, BOTTOM), (left + 0.9 * width, ticks as f64)],
                    colour.filled(),
                )
            },
        ))?;
        let budget = [(budget_ms, BOTTOM), (budget_ms, top)];
        chart.draw_series(DashedLineSeries::new(budget, 8, 5, RED.stroke_width(2)))?;
        Ok(())
    })?;
    let ticks = count(counts[BARS] as usize, "tick", "ticks");
    let worst = to_millis(run.quantile(1.0));
    let slower = format!("{ticks} beyond the chart, of up to {} ms", figure(worst));
    let mut key = vec![("ticks", BLUE), ("budget", RED)];
    key.extend((counts[BARS] > 0).then_some((slower.as_str(), ORANGE)));
    Ok(with_key(chart, &key))
}

/// For each size, the shares of upkeep, queries and flights.
pub fn split(report: &Report) -> Result<String> {
    let total = |row: &Row| row.upkeep_ms + row.queries_ms + row.flights_ms;
    let mut rows: Vec<_> = report.runs.iter().filter(|row| total(row) > 0.0).collect();
    rows.dedup_by_key(|row| row.bodies);
    if rows.is_empty() {
        return Ok("<p>No tick came to its end.</p>".into());
    }
    let parts: [(_, _, Metric); 3] = [
        ("upkeep", BLUE, |row| row.upkeep_ms),
        ("queries", ORANGE, |row| row.queries_ms),
        ("flights", GREEN, |row| row.flights_ms),
    ];
    let chart = svg(70 + 24 * rows.len().max(4) as u32, |area| {
        let sizes = -0.6..rows.len() as f64 - 0.4;
        let mut chart = frame(area).build_cartesian_2d(0.0..100.0, sizes)?;
        let size = |&place: &f64| {
            let row =
                rows.get(place.round() as usize).filter(|_| (place - place.round()).abs() < 0.01);
            row.map_or(String::new(), |row| grouped(row.bodies))
        };
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style(FONT)
            .set_tick_mark_size(LabelAreaPosition::Left, 2)
            .x_labels(6)
            .y_labels(rows.len() + 1)
            .x_label_formatter(&|share| format!("{share:.0}%"))
            .y_label_formatter(&size)
            .x_desc("share of the mean tick")
            .y_desc("bodies")
            .draw()?;
        let mut ends = vec![0.0; rows.len()];
        for (_, colour, part) in parts {
            let bars = rows.iter().zip(&mut ends).enumerate().map(|(place, (row, end))| {
                let start = *end;
                let y = place as f64;
                *end += 100.0 * part(row) / total(row);
                Rectangle::new([(start, y - 0.38), (*end, y + 0.38)], colour.filled())
            });
            chart.draw_series(bars)?;
        }
        Ok(())
    })?;
    Ok(with_key(chart, &parts.map(|(name, colour, _)| (name, colour))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::run::Work;
    use std::time::Duration;

    #[test]
    fn one_slow_tick_among_a_thousand_has_a_bar_that_can_be_seen() {
        let mut run = Run::new(10, 1);
        (0..997).for_each(|_| run.record(Duration::from_millis(4), &Work::default()));
        for ms in [6, 9, 300] {
            run.record(Duration::from_millis(ms), &Work::default());
        }
        let chart = spread(&run, 5.0).unwrap();
        let heights = chart.split("<rect").skip(1).map(|rect| {
            let (_, rest) = rect.split_once("height=\"").unwrap();
            rest.split('"').next().unwrap().parse::<u32>().unwrap()
        });
        assert_eq!(heights.filter(|&height| height >= 10).count(), 4);
    }

    #[test]
    fn ticks_beyond_the_histogram_are_counted_in_its_key() {
        let mut run = Run::new(10, 1);
        (0..500).for_each(|_| run.record(Duration::from_millis(4), &Work::default()));
        assert!(!spread(&run, 5.0).unwrap().contains("beyond"));
        for ms in [20, 300] {
            run.record(Duration::from_millis(ms), &Work::default());
        }
        assert!(spread(&run, 5.0).unwrap().contains("2 ticks beyond the chart, of up to 300 ms"));
    }
}
