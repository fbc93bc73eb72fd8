//! The colours, texts and lines that all pictures are made of.

use hitmask_tables::escape;
use hitmask_web::markup;
use kurbo::Point;

pub const BACKGROUND: &str = "#10141c";
pub const PANEL: &str = "#171c27";
pub const GRID: &str = "#232b3b";
pub const TEXT_COLOUR: &str = "#e6ebf4";
pub const MUTED: &str = "#95a1b7";

pub fn document(width: f64, height: f64, title: &str, content: &str) -> String {
    let (width, height) = (width.ceil(), height.ceil());
    let title = markup(title);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="12" stroke-linejoin="round" stroke-linecap="round">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="10" fill="{PANEL}"/>
{content}</svg>
"#
    )
}

/// A length on the picture.
pub fn pixels(value: f64) -> String {
    // Adding 0 turns −0 into 0.
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn text(at: impl Into<Point>, colour: &str, attributes: &str, words: &str) -> String {
    let at = at.into();
    let [x, y] = [at.x, at.y].map(pixels);
    let words = markup(words);
    format!("<text x=\"{x}\" y=\"{y}\" fill=\"{colour}\"{attributes}>{words}</text>\n")
}

/// A generous guess at the width in pixels, since the viewer chooses the font.
pub fn text_width(words: &str) -> f64 {
    words.chars().map(|letter| if letter < '\u{1100}' { 6.9 } else { 12.0 }).sum()
}

/// `words`, cut short if they are wider than `room`.
pub fn shortened(words: &str, room: f64) -> String {
    let mut kept: String = escape(words).chars().take(200).collect();
    if text_width(&kept) <= room {
        return kept;
    }
    while text_width(&kept) > room - 8.0 && kept.pop().is_some() {}
    kept + "…"
}

/// `words` in lines no wider than `room`. Only a word that fits no line is broken.
pub fn lines(words: &str, room: f64) -> Vec<String> {
    let mut lines = vec![String::new()];
    let mut push = |piece: &str| match lines.last_mut() {
        Some(line) if text_width(line) + text_width(piece) <= room => *line += piece,
        _ => lines.push(piece.into()),
    };
    for word in escape(words).split_inclusive(' ') {
        if text_width(word) <= room {
            push(word);
        } else {
            word.chars().for_each(|letter| push(letter.encode_utf8(&mut [0; 4])));
        }
    }
    lines
}

/// Path data for a line through points on the picture.
pub fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> String {
    let commands = points.into_iter().enumerate().map(|(index, point)| {
        let Point { x, y } = point.into();
        format!("{}{} {}", if index == 0 { 'M' } else { 'L' }, pixels(x), pixels(y))
    });
    commands.collect()
}

pub fn stroke(data: &str, colour: &str, attributes: &str) -> String {
    format!("<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\"{attributes}/>\n")
}
