//! The pages of `draw`.

use super::svg;
use hitmask_replay::film::{self, Recording, Specimen};
use hitmask_web::markup;

pub fn battle(recording: &Recording) -> serde_json::Result<String> {
    Ok(hitmask_web::replay(&film::json(recording)?))
}

pub fn sheet(specimens: &[Specimen]) -> String {
    let cards = specimens.iter().map(|specimen @ Specimen { look, .. }| {
        let (name, facts) = (markup(&look.name), markup(&look.facts.join(" · ")));
        let heading = format!(r#"<h2 style="color: {}">{name}</h2>"#, look.colour);
        format!("<section>{}{heading}<p>{facts}</p></section>\n", svg::figure(specimen))
    });
    let cards: String = cards.collect();
    hitmask_web::skill_sheet(&format!("<main>\n{cards}</main>\n<p>{}</p>", svg::SHEET_NOTE))
}
