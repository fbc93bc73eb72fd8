//! Each skill of the cookbook does on its stage what the manual says of it.

use crate::manual::root;
use crate::support::Run;
use std::fs;

const STAGES: [(&str, &str); 30] = [
    ("fireball", "orc orc goblin"),
    ("meteor", "ogre imp"),
    ("grenade", "wall:1 gunner"),
    ("cluster_bomb", "raider bandit smuggler"),
    ("fan_of_arrows", "boar wolf fox"),
    ("sword_swing", "squire spearman axeman"),
    ("turning_beam", "monk pilgrim"),
    ("eruptions", "beetle spider scorpion"),
    ("tether", "deer deer badger deer deer"),
    ("boomerang", "emu emu dingo"),
    ("rocket", "runner runner walker"),
    ("charge", "pikeman halberdier captain"),
    ("trap", "bear bear cub"),
    ("growing_pool", "toad toad newt toad newt adder"),
    ("closing_ring", "guard warden"),
    ("chain_heal", "paladin druid rogue"),
    ("bouncing_bolt", "wall:3 rat wall:4 slime wall:3"),
    ("party_aura", "bannerman friend exit:friend latecomer exit:bannerman exit:latecomer"),
    ("backstab", "sleeper"),
    ("tail_swipe", "page"),
    (
        "wild_growth",
        "oak ash elm yew fir birch oak ash elm yew fir birch oak ash elm yew fir birch \
         oak ash elm yew fir birch",
    ),
    ("focused_cleave", "chief grunt peon"),
    ("battle_cry", "marshal ensign veteran farmer miller"),
    ("snipe", "minion lackey duke"),
    ("ball_lightning", "eel eel eel crab"),
    ("frozen_orb", "yeti seal"),
    ("spirits", "ghoul zombie ghoul zombie ghoul zombie"),
    ("fire_trail", "hound jackal hound jackal hound jackal"),
    ("blizzard", "yak yak mammoth ox mammoth moose mammoth mammoth mammoth moose moose"),
    ("bazooka", "ironclad sapper"),
];

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn each_skill_hits_whom_it_should() {
    let files = ["crowd.csv", "skills.toml", "casts.csv", "moves.csv", "walls.csv"];
    let add = |run: Run, name| run.file(name, read(&format!("examples/cookbook/{name}")));
    let rows = files.into_iter().fold(Run::new(), add).rows();
    for (cast, expected) in STAGES {
        let events = rows.iter().filter(|row| row[0] == cast);
        let events: Vec<_> = events.map(|row| format!("{}:{}", row[3], row[1])).collect();
        assert_eq!(events.join(" ").replace("hit:", ""), expected, "{cast}");
    }
}

#[test]
fn the_manual_shows_these_very_skills() {
    let (page, skills) = (read("docs/cookbook.md"), read("examples/cookbook/skills.toml"));
    let mut snippets: Vec<_> = page.split("```toml\n").skip(1).collect();
    let (templates, _) = snippets.remove(0).split_once("```").unwrap();
    assert!(skills.contains(templates), "{templates}");
    assert_eq!(snippets.len(), STAGES.len());
    for (snippet, (cast, _)) in snippets.iter().zip(STAGES) {
        let (keys, after) = snippet.split_once("```").unwrap();
        assert!(skills.contains(keys), "{keys}");
        let picture = format!("img/cookbook/{cast}.svg");
        assert!(after.contains(&picture) && root().join("docs").join(picture).exists(), "{cast}");
    }
}
