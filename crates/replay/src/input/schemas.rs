//! The columns of each kind of table.

use super::source::FileKind;
use hitmask_tables::Schema;

pub const ALL: [Schema; 5] = [CROWD, CASTS, MOVES, ATTRIBUTES, WALLS];

pub const CROWD: Schema = Schema::new()
    .kind(FileKind::Crowd.name())
    .numbers(&["x", "y", "z", "radius"])
    .texts(&["id", "layers"]);

pub const MOVES: Schema = Schema::new()
    .kind(FileKind::Moves.name())
    .numbers(&["time_ms", "x", "y", "z", "radius"])
    .texts(&["id", "layers", "teleport", "gone"]);

/// Further columns of both the crowd and the moves.
pub const ATTRIBUTES: Schema =
    Schema::new().numbers(&["height", "facing_deg", "facing_rad"]).texts(&["parts"]);

pub const CASTS: Schema = Schema::new()
    .kind(FileKind::Casts.name())
    .numbers(&[
        "x",
        "y",
        "z",
        "time_ms",
        "facing_deg",
        "facing_rad",
        "toward_x",
        "toward_y",
        "toward_z",
        "rewind_ms",
    ])
    .texts(&["skill", "cast", "caster", "target", "any_of", "all_of", "none_of"])
    .exact(&["facing_rad", "rewind_ms"]);

pub const WALLS: Schema = Schema::new()
    .kind(FileKind::Walls.name())
    .numbers(&["x1", "y1", "z1", "x2", "y2", "z2", "bottom", "top", "from_ms", "until_ms"])
    .texts(&["id", "layers"]);
