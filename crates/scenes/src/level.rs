//! A generated level of triangles: rolling terrain, houses of two storeys, and bridges.

use crate::Point;
use crate::random::Random;

/// A point in the plane, and its elevation.
pub type Point3 = [f32; 3];

const CELL: f32 = 2.0;
/// Each square of this side has one house or one bridge, or stays empty.
const PLOT: f32 = 20.0;
const STOREY: f32 = 3.5;
const HOUSE_SHARE: f32 = 0.5;
const BRIDGE_SHARE: f32 = 0.25;

/// The triangles of a square level, and the places on it where a body can stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The corners of each triangle.
    pub triangles: Vec<[Point3; 3]>,
    plots_per_side: usize,
    buildings: Vec<Option<Building>>,
}

/// A rectangle with a floor above the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Building {
    centre: Point,
    facing: Point,
    half: Point,
    /// The elevations of the lower floor, if it has one, and of the upper.
    lower: Option<f32>,
    upper: f32,
}

impl Building {
    /// `along` and `across` run from -1 to 1.
    fn point(&self, [along, across]: Point, elevation: f32) -> Point3 {
        let ([cos, sin], [x, y]) = (self.facing, [along * self.half[0], across * self.half[1]]);
        [self.centre[0] + x * cos - y * sin, self.centre[1] + x * sin + y * cos, elevation]
    }

    fn covers(&self, point: Point) -> bool {
        let ([cos, sin], [x, y]) =
            (self.facing, [0, 1].map(|axis| point[axis] - self.centre[axis]));
        (x * cos + y * sin).abs() < self.half[0] && (y * cos - x * sin).abs() < self.half[1]
    }
}

fn terrain([x, y]: Point) -> f32 {
    let wave = |length: f32, along: f32| libm::sinf(along * std::f32::consts::TAU / length);
    3.0 * wave(130.0, x) * wave(110.0, y) + wave(47.0, x + 0.6 * y) + 0.25 * wave(13.0, y - 0.4 * x)
}

impl Level {
    /// About 100,000 triangles for a side of 400.
    pub fn new(side: f32, seed: u64) -> Self {
        let plots_per_side = (side / PLOT).ceil() as usize;
        let mut level = Self { triangles: Vec::new(), plots_per_side, buildings: Vec::new() };
        let cells = (side / CELL).ceil() as usize;
        for cell in 0..cells * cells {
            level.add_quad([[0, 0], [1, 0], [1, 1], [0, 1]].map(|[right, up]| {
                let [x, y] = [cell % cells + right, cell / cells + up].map(|at| at as f32 * CELL);
                [x, y, terrain([x, y])]
            }));
        }
        let mut rng = Random::for_maps(seed);
        for plot in 0..plots_per_side * plots_per_side {
            let centre =
                [plot % plots_per_side, plot / plots_per_side].map(|at| (at as f32 + 0.5) * PLOT);
            let (ground, facing, kind) = (terrain(centre), rng.direction(), rng.within([0.0, 1.0]));
            let building = if kind < HOUSE_SHARE {
                let half = [rng.within([4.0, 7.0]), rng.within([3.5, 6.0])];
                let lower = ground + 1.0;
                Some(level.add_house(Building {
                    centre,
                    facing,
                    half,
                    lower: Some(lower),
                    upper: lower + STOREY,
                }))
            } else if kind < HOUSE_SHARE + BRIDGE_SHARE {
                let bridge =
                    Building { centre, facing, half: [9.5, 2.5], lower: None, upper: ground + 5.0 };
                Some(level.add_bridge(bridge))
            } else {
                None
            };
            level.buildings.push(building);
        }
        level
    }

    /// The elevation of a body at a point of the level: on the ground, or in a building perhaps above it.
    pub(crate) fn elevation(&self, point: Point, rng: &mut Random) -> f32 {
        let [column, row] = point.map(|at| (at / PLOT) as usize);
        match self.buildings[row * self.plots_per_side + column].filter(|it| it.covers(point)) {
            Some(building) if rng.chance(0.5) => building.upper,
            Some(Building { lower: Some(lower), .. }) => lower.max(terrain(point)),
            _ => terrain(point),
        }
    }

    fn add_quad(&mut self, [a, b, c, d]: [Point3; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }

    /// A level rectangle between two corners in the building's frame.
    fn add_floor(&mut self, building: &Building, [[x1, y1], [x2, y2]]: [Point; 2], elevation: f32) {
        self.add_quad(
            [[x1, y1], [x2, y1], [x2, y2], [x1, y2]].map(|at| building.point(at, elevation)),
        );
    }

    fn add_wall(&mut self, building: &Building, [from, to]: [Point; 2], [bottom, top]: [f32; 2]) {
        let corners = [(from, bottom), (to, bottom), (to, top), (from, top)];
        self.add_quad(corners.map(|(at, elevation)| building.point(at, elevation)));
    }

    /// Each side has a door below and a window above.
    fn add_house(&mut self, house: Building) -> Building {
        const CORNERS: [Point; 5] =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let [lower, upper, eaves] = [house.upper - STOREY, house.upper, house.upper + STOREY];
        self.add_floor(&house, [[-1.0, -1.0], [1.0, 1.0]], lower);
        // The upper floor leaves a corner open for the stairs.
        self.add_floor(&house, [[-1.0, -1.0], [0.5, 1.0]], upper);
        self.add_floor(&house, [[0.5, -1.0], [1.0, 0.3]], upper);
        for side in CORNERS.windows(2) {
            let at = |share: f32| {
                [0, 1].map(|axis| side[0][axis] + share * (side[1][axis] - side[0][axis]))
            };
            for levels in [[lower - 3.0, upper], [upper, eaves]] {
                self.add_wall(&house, [at(0.0), at(0.35)], levels);
                self.add_wall(&house, [at(0.65), at(1.0)], levels);
            }
            for levels in [
                [lower - 3.0, lower],
                [upper - 0.8, upper],
                [upper, upper + 0.9],
                [eaves - 0.8, eaves],
            ] {
                self.add_wall(&house, [at(0.35), at(0.65)], levels);
            }
            let [from, to] = [side[0], side[1]].map(|corner| house.point(corner, eaves));
            self.triangles.push([from, to, house.point([0.0; 2], eaves + 2.5)]);
        }
        house
    }

    /// A deck with parapets, on piers.
    fn add_bridge(&mut self, bridge: Building) -> Building {
        const SPANS: u8 = 6;
        for span in 0..SPANS {
            let [from, to] =
                [span, span + 1].map(|end| 2.0 * f32::from(end) / f32::from(SPANS) - 1.0);
            self.add_floor(&bridge, [[from, -1.0], [to, 1.0]], bridge.upper);
            for side in [-1.0, 1.0] {
                self.add_wall(
                    &bridge,
                    [[from, side], [to, side]],
                    [bridge.upper, bridge.upper + 0.9],
                );
                self.add_wall(
                    &bridge,
                    [[from, side], [from + 0.08, side]],
                    [bridge.upper - 9.0, bridge.upper],
                );
            }
        }
        bridge
    }
}
