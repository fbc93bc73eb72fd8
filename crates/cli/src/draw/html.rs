//! The pages of `draw`.

use super::svg;
use hitmask_replay::timeline::{self, SkillPreview, Timeline};
use hitmask_web::markup;

pub fn battle(timeline: &Timeline) -> serde_json::Result<String> {
    Ok(hitmask_web::replay(&timeline::json(timeline)?))
}

pub fn sheet(previews: &[SkillPreview]) -> String {
    let cards = previews.iter().map(|preview @ SkillPreview { style, .. }| {
        let facts = style.facts.iter().map(|fact| format!("<span>{}</span>", markup(fact)));
        let (name, facts) = (markup(&style.name), facts.collect::<Vec<_>>().join(" · "));
        let heading = format!(r#"<h2 style="color: {}">{name}</h2>"#, style.colour);
        format!("<section>{}{heading}<p>{facts}</p></section>\n", svg::preview_image(preview))
    });
    let cards: String = cards.collect();
    hitmask_web::skill_sheet(&format!("<main>\n{cards}</main>\n<p>{}</p>", svg::SHEET_NOTE))
}
