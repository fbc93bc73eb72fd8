//! The built-in scenes.

use crate::{Areas, Armies, Firing, Lag, Parties, Scene, SkillMix, Volley};

impl Scene {
    /// The scenes by which speed is judged, the headline first: see [`Armies`].
    pub const REAL_ZONES: [&str; 12] = [
        "zone",
        "views",
        "aggro",
        "realm",
        "dungeon",
        "front",
        "keep",
        "barrage",
        "continent",
        "guild_war",
        "lagged",
        "keep_walls",
    ];

    /// The simplest loads: no caster, no cap, and one layer a body.
    pub const PLAIN: [&str; 7] =
        ["raid", "brawl", "siege", "world", "idle_world", "horde", "volley"];

    /// Variations of `siege` and `brawl` in which an engine tuned for those might fall off a cliff.
    pub const CLIFFS: [&str; 7] =
        ["nearest_five", "eight_layers", "churn", "big_polygon", "tiny", "one_spot", "centimetres"];

    /// Every built-in scene.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::REAL_ZONES.into_iter().chain(Self::PLAIN).chain(Self::CLIFFS)
    }

    /// One of [`Self::names`].
    pub fn named(name: &str) -> Option<Self> {
        Self::real_zone(name).or_else(|| Self::plain(name))
    }

    fn real_zone(name: &str) -> Option<Self> {
        let at_war = |scene| Self {
            armies: Some(Armies::default()),
            moving_share: 0.7,
            churn_share: 0.005,
            ..scene
        };
        let front = at_war(Self::default());
        let keep = at_war(Self::sized(5_000, 300.0, 4, 25.0, 500));
        let (with, usual) =
            (|armies, scene| Self { armies: Some(armies), ..scene }, Armies::default());
        let continent =
            Self { moving_share: 0.3, ..at_war(Self::sized(100_000, 8_000.0, 200, 40.0, 2_000)) };
        let salvos_of = |shots: usize| {
            let guns = shots * Volley::default().ticks_in_flight() as usize;
            Volley { guns, firing: Firing::InSalvos, ..Volley::default() }
        };
        let Areas { views, aggro } = Areas::USUAL;
        Some(match name {
            "zone" => Self { areas: Areas::USUAL, volley: salvos_of(100), ..front },
            "views" => Self { areas: Areas { views, ..Areas::NONE }, casts: 0, ..front },
            "aggro" => Self { areas: Areas { aggro, ..Areas::NONE }, casts: 0, ..front },
            "realm" => Self {
                areas: Areas::with_shares(0.05, 0.3),
                volley: salvos_of(400),
                churn_share: 0.001,
                ..continent
            },
            "dungeon" => {
                with(Armies { guilds: 8, ..usual }, at_war(Self::sized(200, 200.0, 3, 12.0, 30)))
            }
            "front" => front,
            "keep" => keep,
            "barrage" => Self { casts: 0, volley: salvos_of(200), ..front },
            "continent" => continent,
            "guild_war" => {
                let parties = Some(Parties { size: 5, health_change_share: 0.1 });
                with(Armies { guilds: 300, parties, ..usual }, front)
            }
            "lagged" => {
                with(Armies { lag: Some(Lag { history_ms: 250, max_ms: 200 }), ..usual }, front)
            }
            "keep_walls" => with(Armies { has_walls: true, ..usual }, keep),
            _ => return None,
        })
    }

    fn plain(name: &str) -> Option<Self> {
        let siege = Self::default();
        let brawl = Self::sized(5_000, 300.0, 4, 25.0, 500);
        let world = Self::sized(100_000, 8_000.0, 200, 40.0, 2_000);
        let no_skills = SkillMix { circles: 0, sectors: 0, rects: 0, ..SkillMix::default() };
        Some(match name {
            "raid" => Self::sized(256, 200.0, 4, 15.0, 40),
            "brawl" => brawl,
            "siege" => siege,
            "world" => world,
            "idle_world" => Self { moving_share: 0.02, casts: 200, ..world },
            "horde" => Self::sized(1_000_000, 20_000.0, 2_000, 40.0, 10_000),
            "volley" => {
                Self { casts: 0, volley: Volley { guns: 2_000, ..Volley::default() }, ..siege }
            }
            "nearest_five" => Self {
                skills: SkillMix { circles: 64, max_targets: Some(5), ..no_skills },
                ..brawl
            },
            "eight_layers" => Self {
                layers: 8,
                layers_hit: 3,
                height: 12,
                skills: SkillMix { vertical_reach: Some(4.0), ..SkillMix::default() },
                ..brawl
            },
            "churn" => Self { churn_share: 0.05, ..siege },
            "big_polygon" => Self {
                casts: 100,
                skills: SkillMix { polygons: 8, polygon_corners: 200, ..no_skills },
                ..siege
            },
            "tiny" => Self::sized(64, 100.0, 1, 15.0, 10),
            // Every cast hits half of the crowd, so there are fewer. Positions are still written.
            "one_spot" => Self { step: 0.0, ..Self::sized(5_000, 0.0, 1, 0.0, 50) },
            "centimetres" => Self { scale: 100.0, ..siege },
            _ => return None,
        })
    }

    fn sized(bodies: usize, map_side: f32, clusters: usize, sigma: f32, casts: usize) -> Self {
        Self { bodies, map_side, clusters, sigma, casts, ..Self::default() }
    }
}
