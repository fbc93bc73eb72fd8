//! Generated maps: rooms, and a cave of tiles.

use crate::random::Random;
use crate::{Point, Span, Wall};

/// The mean width of an ordinary body.
pub(crate) const BODY_WIDTH: f32 = 1.8;

/// A larger map's rooms might pass the library's limit on walls.
pub(crate) const MAX_SIDE: f32 = 16_000.0;

const ROOM_SIDE: f32 = 22.5;
/// How far a room's corner lies from its place in a square grid, which slants the walls.
const SLANT: f32 = 5.0;
const DOOR_WIDTH: Span = [2.0 * BODY_WIDTH, 4.0 * BODY_WIDTH];
/// The share of sides that have no wall, and so join two rooms into a hall.
const OPEN_SHARE: f32 = 0.25;
/// From a pillar's centre to its corners.
const PILLAR_RADIUS: Span = [1.0, 2.0];

/// Rooms that cover the square from the origin to `side`, each with a pillar, and with a doorway in
/// each of its slanted walls. About 60 walls are within [`Sight::RANGE`](crate::Sight::RANGE) of a point.
pub fn rooms(side: f32, seed: u64) -> Vec<Wall> {
    let count = (side / ROOM_SIDE).ceil() as usize;
    let rng = &mut Random::for_maps(seed);
    let place = |column: usize, row: usize| [column, row].map(|v| v as f32 * ROOM_SIDE);
    let corners: Vec<Vec<Point>> = (0..=count)
        .map(|row| (0..=count).map(|column| rng.near(place(column, row), SLANT)).collect())
        .collect();
    let mut walls = Vec::new();
    for row in 0..=count {
        for column in 0..=count {
            let ends = [corners[row].get(column + 1), corners.get(row + 1).map(|row| &row[column])];
            for &end in ends.into_iter().flatten() {
                if !rng.chance(OPEN_SHARE) {
                    walls.extend(around_doorway([corners[row][column], end], rng));
                }
            }
            if row < count && column < count {
                let middle = place(column, row).map(|v| v + ROOM_SIDE / 2.0);
                walls.extend(pillar(rng.near(middle, SLANT), rng));
            }
        }
    }
    walls
}

fn around_doorway([from, to]: Wall, rng: &mut Random) -> [Wall; 2] {
    let width = rng.within(DOOR_WIDTH) / ROOM_SIDE;
    let start = rng.within([0.1, 0.9 - width]);
    let at = |share: f32| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
    [[from, at(start)], [at(start + width), to]]
}

fn pillar([x, y]: Point, rng: &mut Random) -> [Wall; 4] {
    let radius = rng.within(PILLAR_RADIUS);
    let [dx, dy] = rng.direction().map(|v| v * radius);
    let corners = [[x + dx, y + dy], [x - dy, y + dx], [x - dx, y - dy], [x + dy, y - dx]];
    [0, 1, 2, 3].map(|corner| [corners[corner], corners[(corner + 1) % 4]])
}

/// A square of tiles, each as wide as a body, of which some are rock.
pub(crate) struct Cave {
    columns: usize,
    is_rock: Vec<bool>,
}

impl Cave {
    /// Noise, smoothed by a vote among each tile's neighbours.
    pub fn new(side: f32, seed: u64) -> Self {
        const ROCK_SHARE: f32 = 0.387;
        const VOTES: usize = 2;
        let columns = (side / BODY_WIDTH).ceil() as usize;
        let mut rng = Random::for_maps(seed);
        let tiles = || 0..columns * columns;
        let mut cave = Self { columns, is_rock: tiles().map(|_| rng.chance(ROCK_SHARE)).collect() };
        for _ in 0..VOTES {
            cave.is_rock = tiles().map(|tile| cave.rock_around(tile) >= 5).collect();
        }
        cave
    }

    /// How many tiles of the 3x3 block around this one are rock.
    fn rock_around(&self, tile: usize) -> usize {
        let beside = |at: usize| [at.wrapping_sub(1), at, at + 1];
        let (columns, rows) = (beside(tile % self.columns), beside(tile / self.columns));
        let nine = rows.into_iter().flat_map(|row| columns.map(|column| [column, row]));
        nine.filter(|&tile| self.is_rock(tile)).count()
    }

    /// Tiles outside the cave count as rock.
    fn is_rock(&self, [column, row]: [usize; 2]) -> bool {
        column.max(row) >= self.columns || self.is_rock[row * self.columns + column]
    }

    /// Whether a point within the square is outside the rock.
    pub fn is_free(&self, point: Point) -> bool {
        !self.is_rock(point.map(|v| (v / BODY_WIDTH) as usize))
    }

    pub fn walls(&self) -> Vec<Wall> {
        let walls = hitmask::Wall::around_tiles(&self.is_rock, self.columns, BODY_WIDTH, [0.0; 2]);
        walls.expect("a cave is a small square").iter().map(|wall| [wall.from, wall.to]).collect()
    }
}
