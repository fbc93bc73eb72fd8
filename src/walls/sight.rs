//! Which of many points one eye sees.
//!
//! The walls near the eye are gathered once, and each is held against eight points at a time. Seen
//! from the eye, a wall from `a` to `b`, counter-clockwise, hides a point `p` if `a × p ≥ 0`,
//! `p × b ≥ 0`, and their sum exceeds `a × b`. That is done in `f32`, and only a point for which
//! rounding leaves a doubt is put to the exact test.

use super::WallView;
use super::pieces::around;
use super::segment::{Segment, side};
use super::tree::Tree;
use crate::Layers;
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, first_lanes, per_lane, set_bits, with_lanes};

/// With more walls than this near the eye, following each line through the tree is quicker.
const MAX_WALLS: usize = 600;

/// How many blocks of points are held against each wall together.
const TOGETHER: usize = 3;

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

/// The points that an eye looks at, and scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sightlines {
    /// Each with its elevation.
    pub points: Vec<[f32; 3]>,
    /// A bit for each point that is seen.
    seen: Vec<u8>,
    /// The walls that hide all behind them, and those that a line may pass over or under.
    solid: Gathered,
    partial: Gathered,
}

impl Sightlines {
    #[inline(always)]
    pub fn is_seen(&self, point: usize) -> bool {
        self.seen[point / BLOCK] >> (point % BLOCK) & 1 != 0
    }
}

#[derive(Clone, Debug, Default)]
struct Gathered {
    /// The bits of the x and y of both ends.
    ends: [List; 4],
    shadows: Vec<Shadows>,
}

/// Eight walls as seen from the eye, scaled to a size of 1: `a`, `b`, and `a × b`.
type Shadows = [[f32; BLOCK]; 5];

impl WallView<'_> {
    /// Fills in which of the points are seen.
    pub fn test_sight(&self, eye: &Eye, lines: &mut Sightlines) {
        lines.seen.clear();
        let is_done = lines.points.len() > 2
            && with_lanes!(self.cpu, |lanes| self.test_sight_in_lanes(lanes, eye, lines)).is_some();
        if !is_done {
            let seen =
                |points: &[[f32; 3]]| self.seen_exactly(eye, points, first_lanes(points.len()));
            lines.seen.extend(lines.points.chunks(BLOCK).map(seen));
        }
    }

    /// Of the points whose bits are set, those that are seen.
    #[inline(never)]
    fn seen_exactly(&self, eye: &Eye, points: &[[f32; 3]], bits: u8) -> u8 {
        let is_seen = |&lane: &usize| self.is_clear(&eye.line_to(points[lane]));
        set_bits(bits).filter(is_seen).fold(0, |seen, lane| seen | 1 << lane)
    }

    /// Gives up if there are too many walls.
    #[inline(always)]
    fn test_sight_in_lanes<V: Lanes8>(
        &self,
        lanes: V,
        eye: &Eye,
        lines: &mut Sightlines,
    ) -> Option<()> {
        let Sightlines { points, seen, solid, partial } = lines;
        let bounds = around(points.iter().map(|&[x, y, _]| [x, y]).chain([eye.position]));
        for gathered in [&mut *solid, &mut *partial] {
            gathered.ends.iter_mut().for_each(List::clear);
        }
        let most = MAX_WALLS.min(60 * points.len());
        for (tree, _) in self.walls.trees() {
            let is_plain =
                !tree.has_height_limits && tree.lifetimes.is_empty() && eye.layers.is_none();
            let levels = if tree.has_height_limits { levels(eye, points) } else { [0.0; 2] };
            tree.near_box(
                lanes,
                bounds,
                #[inline(always)]
                |leaf, mut bits| {
                    if !is_plain {
                        let low;
                        [bits, low] =
                            classify_by_height(tree, self.tick, &leaf.walls, bits, eye, levels);
                        partial.add(lanes, &leaf.ends, low);
                    }
                    solid.add(lanes, &leaf.ends, bits);
                    (solid.ends[0].len() + partial.ends[0].len() <= most).then_some(())
                },
            )?;
        }
        solid.cast_shadows(eye.position);
        partial.cast_shadows(eye.position);

        let size = (bounds[1][0] - bounds[0][0]) + (bounds[1][1] - bounds[0][1]);
        let doubt = 16.0 * f32::EPSILON * size + 1e-30;
        for points in points.chunks(TOGETHER * BLOCK) {
            let mut columns = [[[0.0; BLOCK]; 2]; TOGETHER];
            for (number, point) in points.iter().enumerate() {
                let [x, y] = &mut columns[number / BLOCK];
                (x[number % BLOCK], y[number % BLOCK]) =
                    (point[0] - eye.position[0], point[1] - eye.position[1]);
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
                let free = hidden.max(shaded).lt(-doubt).bits() as u8 & first_lanes(points.len());
                let doubtful = !(free | hidden.gt(doubt).bits() as u8) & first_lanes(points.len());
                seen.push(
                    free | if doubtful == 0 { 0 } else { self.seen_exactly(eye, points, doubtful) },
                );
            }
        }
        Some(())
    }
}

/// The least and the greatest elevation of any line.
fn levels(eye: &Eye, points: &[[f32; 3]]) -> [f32; 2] {
    points
        .iter()
        .fold([eye.elevation; 2], |[low, high], point| [low.min(point[2]), high.max(point[2])])
}

/// Of a leaf's walls, those that block at all of these levels, and those that do at some.
#[inline(never)]
fn classify_by_height(
    tree: &Tree,
    tick: u64,
    walls: &[u32; BLOCK],
    bits: u8,
    eye: &Eye,
    [low, high]: [f32; 2],
) -> [u8; 2] {
    let mut sorted = [0; 2];
    for lane in set_bits(bits) {
        let Some(wall) = tree.wall(walls[lane], tick) else { continue };
        if wall.counts_for(eye.layers) && wall.bottom <= high && low <= wall.top {
            sorted[usize::from(low < wall.bottom || wall.top < high)] |= 1 << lane;
        }
    }
    sorted
}

impl Gathered {
    #[inline(always)]
    fn add<V: Lanes8>(&mut self, lanes: V, ends: &[[[f32; BLOCK]; 2]; 2], bits: u8) {
        for (list, column) in self.ends.iter_mut().zip(ends.as_flattened()) {
            list.push_front_of(lanes.load(column).to_ints().pack(bits), bits.count_ones() as usize);
        }
    }

    /// Plain loops over a block, which the compiler turns into vectors of `f64`.
    #[inline(always)]
    fn cast_shadows(&mut self, eye: [f32; 2]) {
        /// Of a wall that hides nothing.
        const NO_SHADOW: f32 = f32::MAX;
        let (len, eye) = (self.ends[0].len(), eye.map(f64::from));
        self.shadows.resize(len.div_ceil(BLOCK), [[0.0; BLOCK]; 5]);
        for (shadows, first) in self.shadows.iter_mut().zip((0..).map(|block| block * BLOCK)) {
            let mut ends = [[0.0; BLOCK]; 4];
            for (column, list) in ends.iter_mut().zip(&mut self.ends) {
                let bits = list.room(first, BLOCK);
                *column = per_lane(|lane| f64::from(f32::from_bits(bits[lane])));
            }
            let (mut fresh, mut unsure) = ([[0.0; BLOCK]; 5], [false; BLOCK]);
            for lane in 0..BLOCK {
                let [ax, ay] = [ends[0][lane] - eye[0], ends[1][lane] - eye[1]];
                let [bx, by] = [ends[2][lane] - eye[0], ends[3][lane] - eye[1]];
                let (cross, size) = (ax * by - ay * bx, ax.abs() + ay.abs() + bx.abs() + by.abs());
                // Turning both ends about makes a clockwise wall's three tests read the same.
                let scale = (1.0 / size as f32).copysign(cross as f32);
                for (shadow, value) in fresh.iter_mut().zip([ax, ay, bx, by, cross]) {
                    shadow[lane] = value as f32 * scale;
                }
                unsure[lane] = cross.abs() <= 1e-7 * ((ax * by).abs() + (ay * bx).abs()) + 1e-30;
            }
            *shadows = fresh;
            let unsure = (0..BLOCK).fold(0, |bits, lane| bits | u8::from(unsure[lane]) << lane);
            for lane in set_bits(unsure | !first_lanes(len - first)) {
                // The eye is on the wall's line, or all but: it then leaves every point in doubt.
                let [a, b] = [0, 2].map(|end| [ends[end][lane], ends[end + 1][lane]]);
                let hides_nothing = first + lane >= len || side(eye, a, b) == 0.0;
                shadows.iter_mut().for_each(|shadow| shadow[lane] = 0.0);
                shadows[4][lane] = if hides_nothing { NO_SHADOW } else { 0.0 };
            }
        }
    }

    /// How deep each point of the first `N` blocks lies in a shadow; below 0 if in none.
    #[inline(always)]
    fn depths<V: Lanes8, const N: usize>(
        &self,
        lanes: V,
        columns: &[[[f32; BLOCK]; 2]; TOGETHER],
    ) -> [V; TOGETHER] {
        let (mut deepest, mut points) = ([lanes.splat(f32::MIN); TOGETHER], [[lanes; 2]; N]);
        for (point, [x, y]) in points.iter_mut().zip(columns) {
            *point = [lanes.load(x), lanes.load(y)];
        }
        for [ax, ay, bx, by, cross] in &self.shadows {
            for wall in 0..BLOCK {
                for (deepest, &[x, y]) in deepest.iter_mut().zip(&points) {
                    let (past_a, before_b) =
                        (y * ax[wall] - x * ay[wall], x * by[wall] - y * bx[wall]);
                    *deepest =
                        deepest.max(past_a.min(before_b).min(past_a + before_b - cross[wall]));
                }
            }
        }
        deepest
    }
}
