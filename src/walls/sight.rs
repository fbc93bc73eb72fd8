//! Line of sight from one eye to many points.
//!
//! The walls near the eye are gathered once, and each is tested against eight points at a time.
//! Relative to the eye, a wall from `a` to `b`, counter-clockwise, hides a point `p` if `a × p ≥
//! 0`, `p × b ≥ 0`, and their sum exceeds `a × b`. This is computed in `f32`. Only a point within
//! rounding error of a shadow's edge gets the exact test.

use super::WallView;
use super::pieces::bounds_of;
use super::segment::{Segment, side};
use super::tree::Tree;
use crate::Layers;
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, first_lanes, per_lane, set_bits, with_lanes};

/// With more walls than this near the eye, a BVH ray cast for each point is faster.
const MAX_WALLS: usize = 600;

/// The same limit for each point, since a few points need only a few ray casts.
const MAX_WALLS_PER_POINT: usize = 60;

/// Up to this many points are ray cast one by one, without gathering walls.
const MAX_SINGLE_RAYS: usize = 2;

/// How many blocks of points are tested in one pass over the walls.
const BLOCKS_PER_PASS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    pub position: [f32; 2],
    pub elevation: f32,
    pub layers: Option<Layers>,
}

impl Eye {
    #[inline]
    pub fn line_to(&self, [x, y, elevation]: [f32; 3]) -> Segment {
        Segment::new([self.position, [x, y]], [self.elevation, elevation], self.layers)
    }
}

/// The target points of a sight test, its results, and scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sightlines {
    /// Each is `[x, y, elevation]`.
    pub points: Vec<[f32; 3]>,
    /// A bit for each point that is seen.
    seen: Vec<u8>,
    /// The walls that hide everything behind them.
    solid: NearWalls,
    /// The walls that a line may pass over or under.
    partial: NearWalls,
}

impl Sightlines {
    #[inline(always)]
    pub fn is_seen(&self, point: usize) -> bool {
        self.seen[point / BLOCK] >> (point % BLOCK) & 1 != 0
    }
}

#[derive(Clone, Debug, Default)]
struct NearWalls {
    /// The columns x1, y1, x2 and y2, as the bits of `f32`s.
    ends: [List; 4],
    shadows: Vec<Shadows>,
}

/// Eight walls relative to the eye, normalised to size 1: `a.x`, `a.y`, `b.x`, `b.y` and `a × b`.
type Shadows = [[f32; BLOCK]; 5];

impl WallView<'_> {
    /// Tests each of `lines.points`. Read the results with [`Sightlines::is_seen`].
    pub fn test_sight(&self, eye: &Eye, lines: &mut Sightlines) {
        lines.seen.clear();
        let is_done = lines.points.len() > MAX_SINGLE_RAYS
            && with_lanes!(self.cpu, |lanes| self.test_sight_in_lanes(lanes, eye, lines)).is_some();
        if !is_done {
            let seen =
                |points: &[[f32; 3]]| self.seen_exactly(eye, points, first_lanes(points.len()));
            lines.seen.extend(lines.points.chunks(BLOCK).map(seen));
        }
    }

    /// The exact test for the points whose bits are set. Returns the bits of the visible ones.
    #[inline(never)]
    fn seen_exactly(&self, eye: &Eye, points: &[[f32; 3]], bits: u8) -> u8 {
        let is_seen = |&lane: &usize| self.is_clear(&eye.line_to(points[lane]));
        set_bits(bits).filter(is_seen).fold(0, |seen, lane| seen | 1 << lane)
    }

    /// Returns `None` if there are too many walls nearby.
    #[inline(always)]
    fn test_sight_in_lanes<V: Lanes8>(
        &self,
        lanes: V,
        eye: &Eye,
        lines: &mut Sightlines,
    ) -> Option<()> {
        let Sightlines { points, seen, solid, partial } = lines;
        let bounds = bounds_of(points.iter().map(|&[x, y, _]| [x, y]).chain([eye.position]));
        for near in [&mut *solid, &mut *partial] {
            near.ends.iter_mut().for_each(List::clear);
        }
        let max_walls = MAX_WALLS.min(MAX_WALLS_PER_POINT * points.len());
        for (tree, _) in self.walls.trees() {
            let all_solid =
                !tree.has_height_limits && tree.lifetimes.is_empty() && eye.layers.is_none();
            let levels =
                if tree.has_height_limits { elevation_range(eye, points) } else { [0.0; 2] };
            tree.near_box(
                lanes,
                bounds,
                #[inline(always)]
                |leaf, mut bits| {
                    if !all_solid {
                        let partial_bits;
                        [bits, partial_bits] =
                            classify_by_height(tree, self.tick, &leaf.walls, bits, eye, levels);
                        partial.add(lanes, &leaf.ends, partial_bits);
                    }
                    solid.add(lanes, &leaf.ends, bits);
                    (solid.ends[0].len() + partial.ends[0].len() <= max_walls).then_some(())
                },
            )?;
        }
        solid.cast_shadows(eye.position);
        partial.cast_shadows(eye.position);

        let size = (bounds[1][0] - bounds[0][0]) + (bounds[1][1] - bounds[0][1]);
        let tolerance = 16.0 * f32::EPSILON * size + 1e-30;
        for points in points.chunks(BLOCKS_PER_PASS * BLOCK) {
            let mut columns = [[[0.0; BLOCK]; 2]; BLOCKS_PER_PASS];
            for (i, point) in points.iter().enumerate() {
                let [x, y] = &mut columns[i / BLOCK];
                x[i % BLOCK] = point[0] - eye.position[0];
                y[i % BLOCK] = point[1] - eye.position[1];
            }
            let (hidden, shaded) = match points.len().div_ceil(BLOCK) {
                1 => {
                    (solid.depths::<V, 1>(lanes, &columns), partial.depths::<V, 1>(lanes, &columns))
                }
                2 => {
                    (solid.depths::<V, 2>(lanes, &columns), partial.depths::<V, 2>(lanes, &columns))
                }
                _ => {
                    (solid.depths::<V, 3>(lanes, &columns), partial.depths::<V, 3>(lanes, &columns))
                }
            };
            for ((points, hidden), shaded) in points.chunks(BLOCK).zip(hidden).zip(shaded) {
                let free =
                    hidden.max(shaded).lt(-tolerance).bits() as u8 & first_lanes(points.len());
                let doubtful =
                    !(free | hidden.gt(tolerance).bits() as u8) & first_lanes(points.len());
                seen.push(
                    free | if doubtful == 0 { 0 } else { self.seen_exactly(eye, points, doubtful) },
                );
            }
        }
        Some(())
    }
}

/// The lowest and the highest elevation on any line of sight.
fn elevation_range(eye: &Eye, points: &[[f32; 3]]) -> [f32; 2] {
    points
        .iter()
        .fold([eye.elevation; 2], |[low, high], point| [low.min(point[2]), high.max(point[2])])
}

/// Returns two masks of a leaf's walls: those that block the whole elevation range, and those that
/// block only part of it.
#[inline(never)]
fn classify_by_height(
    tree: &Tree,
    tick: u64,
    walls: &[u32; BLOCK],
    bits: u8,
    eye: &Eye,
    [low, high]: [f32; 2],
) -> [u8; 2] {
    let mut masks = [0; 2];
    for lane in set_bits(bits) {
        let Some(wall) = tree.wall(walls[lane], tick) else { continue };
        if wall.counts_for(eye.layers) && wall.bottom <= high && low <= wall.top {
            masks[usize::from(low < wall.bottom || wall.top < high)] |= 1 << lane;
        }
    }
    masks
}

impl NearWalls {
    #[inline(always)]
    fn add<V: Lanes8>(&mut self, lanes: V, ends: &[[[f32; BLOCK]; 2]; 2], bits: u8) {
        for (list, column) in self.ends.iter_mut().zip(ends.as_flattened()) {
            list.push_prefix(lanes.load(column).to_ints().pack(bits), bits.count_ones() as usize);
        }
    }

    /// Computes `shadows` from `ends`. Written as plain loops, which the compiler vectorises in
    /// `f64`.
    #[inline(always)]
    fn cast_shadows(&mut self, eye: [f32; 2]) {
        /// As `a × b`, this makes a wall hide nothing.
        const NO_SHADOW: f32 = f32::MAX;
        let len = self.ends[0].len();
        let eye = eye.map(f64::from);
        self.shadows.resize(len.div_ceil(BLOCK), [[0.0; BLOCK]; 5]);
        for (shadows, first) in self.shadows.iter_mut().zip((0..).map(|block| block * BLOCK)) {
            let mut ends = [[0.0; BLOCK]; 4];
            for (column, list) in ends.iter_mut().zip(&mut self.ends) {
                let bits = list.room(first, BLOCK);
                *column = per_lane(|lane| f64::from(f32::from_bits(bits[lane])));
            }
            let mut computed = [[0.0; BLOCK]; 5];
            let mut unsure = [false; BLOCK];
            for lane in 0..BLOCK {
                let [ax, ay] = [ends[0][lane] - eye[0], ends[1][lane] - eye[1]];
                let [bx, by] = [ends[2][lane] - eye[0], ends[3][lane] - eye[1]];
                let cross = ax * by - ay * bx;
                let size = ax.abs() + ay.abs() + bx.abs() + by.abs();
                // Negating the values of a clockwise wall lets it use the same three tests.
                let scale = (1.0 / size as f32).copysign(cross as f32);
                for (shadow, value) in computed.iter_mut().zip([ax, ay, bx, by, cross]) {
                    shadow[lane] = value as f32 * scale;
                }
                unsure[lane] = cross.abs() <= 1e-7 * ((ax * by).abs() + (ay * bx).abs()) + 1e-30;
            }
            *shadows = computed;
            let unsure = (0..BLOCK).fold(0, |bits, lane| bits | u8::from(unsure[lane]) << lane);
            for lane in set_bits(unsure | !first_lanes(len - first)) {
                // The eye is on the wall's line, and the wall hides nothing; or nearly on it, and
                // every point gets the exact test.
                let [a, b] = [0, 2].map(|end| [ends[end][lane], ends[end + 1][lane]]);
                let hides_nothing = first + lane >= len || side(eye, a, b) == 0.0;
                shadows.iter_mut().for_each(|shadow| shadow[lane] = 0.0);
                shadows[4][lane] = if hides_nothing { NO_SHADOW } else { 0.0 };
            }
        }
    }

    /// For each point of the first `N` blocks, its greatest depth in any shadow. Negative if it is
    /// in none.
    #[inline(always)]
    fn depths<V: Lanes8, const N: usize>(
        &self,
        lanes: V,
        columns: &[[[f32; BLOCK]; 2]; BLOCKS_PER_PASS],
    ) -> [V; BLOCKS_PER_PASS] {
        let mut deepest = [lanes.splat(f32::MIN); BLOCKS_PER_PASS];
        let mut points = [[lanes; 2]; N];
        for (point, [x, y]) in points.iter_mut().zip(columns) {
            *point = [lanes.load(x), lanes.load(y)];
        }
        for [ax, ay, bx, by, cross] in &self.shadows {
            for wall in 0..BLOCK {
                for (deepest, &[x, y]) in deepest.iter_mut().zip(&points) {
                    let past_a = y * ax[wall] - x * ay[wall];
                    let before_b = x * by[wall] - y * bx[wall];
                    *deepest =
                        deepest.max(past_a.min(before_b).min(past_a + before_b - cross[wall]));
                }
            }
        }
        deepest
    }
}
