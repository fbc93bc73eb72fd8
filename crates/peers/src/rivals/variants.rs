//! The settings that each rival tries, and the scenes that it stays out of.
//!
//! Lengths are before the scene's scale, so a rival is tuned as well in centimetres as in metres.

use super::grid::{BucketedGrid, GridLayout, SortedGrid};
use super::lagged::Lagged;
use super::naive::{FirstExit, Naive};
use super::peer::box2d::{self, Box2d, Upkeep};
use super::peer::flat_spatial::{CellSizes, FlatSpatial};
use super::peer::packed::Packed;
use super::peer::parry::{Parry, UpdateMode};
use super::peer::rstar::{Rstar, Usage};
use super::peer::sprk::Sprk;
use super::peer::static_aabb::StaticAabb;
use super::peer::{Index, Peer, kiddo};
use super::plain::PlainRival;
use super::real_zone::RealZoneRival;
use super::store::{Classes, Layers, Store};
use crate::lineup::TickLineup;
use crate::runner::{Runner, runner};
use hitmask_scenes::{Body, Point, Scene, Simulation};

/// Adds every variant of every rival that can run `scene`.
pub fn enter(lineup: &mut TickLineup, scene: &Scene) {
    let mut entries = Entries { lineup, scene };
    entries.scalar_grid();
    entries.parry();
    entries.box2d();
    entries.rstar();
    entries.kiddo();
    entries.sprk();
    entries.flat_spatial();
    entries.static_aabb();
    entries.packed();
    entries.peer_with_skin();
    entries.naive();
}

/// A rival that is quick enough in any scene.
pub fn untuned_grid(start: &Simulation) -> Box<dyn Runner> {
    let layout = layout(start.scene(), [32.0; 2]);
    rival(start, Layers::Apart, 0, |bodies, classes| BucketedGrid::new(bodies, classes, layout))
}

fn rival<S: Store>(
    start: &Simulation,
    layers: Layers,
    bitmasks: usize,
    store: impl FnOnce(&[Body], Classes) -> S,
) -> Box<dyn Runner> {
    let scene = start.scene();
    if let Some(lag) = scene.lag() {
        let lagged =
            |bodies: &[Body], classes| Lagged::new(store(bodies, classes), bodies, scene, lag);
        runner(RealZoneRival::new(start, layers, bitmasks, lagged), start)
    } else if scene.is_real_zone() {
        runner(RealZoneRival::new(start, layers, bitmasks, store), start)
    } else {
        runner(PlainRival::new(start, layers, store), start)
    }
}

fn layout(scene: &Scene, cell_size: Point) -> GridLayout {
    GridLayout::new(scene.map_side * scene.scale, cell_size.map(|size| size * scene.scale))
}

struct Entries<'a> {
    lineup: &'a mut TickLineup,
    scene: &'a Scene,
}

impl Entries<'_> {
    /// A trial in a huge crowd takes seconds, so only the settings that come close are tried.
    fn is_huge(&self) -> bool {
        self.scene.bodies >= 500_000
    }

    fn choices<'c, T>(&self, usual: &'c [T], if_huge: &'c [T]) -> &'c [T] {
        if self.is_huge() { if_huge } else { usual }
    }

    /// Editing a tree body by body only beats building it anew where few of them move.
    fn is_mostly_still(&self) -> bool {
        self.scene.moving_share <= 0.25
    }

    /// kiddo's mutable tree refuses more points on one spot than a leaf holds, and Box2D's gets too
    /// deep for its stack.
    fn is_one_spot(&self) -> bool {
        self.scene.map_side == 0.0
    }

    /// With several layers, one search and a filter may beat a search for each layer. Plain shots
    /// have no filter.
    fn hits_several_layers(&self) -> bool {
        self.scene.is_real_zone() || self.scene.layers_hit > 1 && self.scene.volley.guns == 0
    }

    /// Whether to use an index's own nearest-n query: both ways where casts are capped.
    fn nearest_options(&self) -> &'static [(bool, &'static str)] {
        match self.scene.skills.max_targets {
            Some(_) => &[(false, ""), (true, ", own nearest-n query")],
            None => &[(false, "")],
        }
    }

    /// How many of the first areas keep a bitmask instead of a list: none, or the widest kind. In a
    /// large crowd a bitmask has many times more words than an area has members.
    fn bitmask_options(&self) -> Vec<(usize, &'static str)> {
        let bitmasks = match self.scene.area_counts() {
            _ if self.scene.bodies >= 100_000 => None,
            [0, 0] => None,
            [0, aggro_ranges] => Some((aggro_ranges, ", bitmasks")),
            [views, _] => Some((views, ", bitmasks for views")),
        };
        [(0, "")].into_iter().chain(bitmasks).collect()
    }

    fn add<S: Store>(
        &mut self,
        engine: &'static str,
        settings: &str,
        store: impl Fn(&[Body], Classes) -> S + Copy + 'static,
    ) {
        let ways = [(Layers::Apart, ""), (Layers::Together, ", layers together")];
        // `naive` searches once however many layers are hit.
        let may_join_layers = self.hits_several_layers() && engine != "naive";
        for &(layers, way) in &ways[..1 + usize::from(may_join_layers)] {
            for (bitmasks, note) in self.bitmask_options() {
                let settings = format!("{settings}{way}{note}");
                self.lineup
                    .add(engine, settings, move |start| rival(start, layers, bitmasks, store));
            }
        }
    }

    fn add_peer<I: Index>(&mut self, engine: &'static str, label: &str, settings: I::Settings) {
        self.add(engine, label, move |bodies, classes| {
            Peer::<I>::new(bodies, classes, settings, 0.0)
        });
    }

    fn add_skinned<I: Index>(&mut self, label: &str, settings: I::Settings, skin: f32) {
        let label = format!("{label}, skin {skin}");
        let skin = skin * self.scene.scale;
        self.add("peer_with_skin", &label, move |bodies, classes| {
            Peer::<I>::new(bodies, classes, settings, skin)
        });
    }

    fn scalar_grid(&mut self) {
        // Empty cells cost memory, and in the sorted grid time as well.
        let max_cells = (2 * self.scene.bodies).max(64);
        for &size in self.choices(&[8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0], &[16.0, 24.0, 32.0]) {
            let layout = layout(self.scene, [size; 2]);
            if layout.cell_count() <= 2 * max_cells || size == 64.0 {
                let store =
                    move |bodies: &[Body], classes| BucketedGrid::new(bodies, classes, layout);
                self.add("scalar_grid", &format!("buckets, cell {size}"), store);
            }
        }
        // Narrow and tall cells give few runs, with little waste at their ends.
        let sizes = [
            [2.0, 16.0],
            [4.0, 8.0],
            [4.0, 16.0],
            [8.0, 8.0],
            [8.0, 16.0],
            [8.0, 32.0],
            [16.0, 32.0],
            [32.0, 64.0],
        ];
        for &size @ [width, height] in self.choices(&sizes, &[]) {
            let layout = layout(self.scene, size);
            if layout.cell_count() <= 2 * max_cells {
                let store =
                    move |bodies: &[Body], classes| SortedGrid::new(bodies, classes, layout);
                self.add("scalar_grid", &format!("counting sort, cell {width}x{height}"), store);
            }
        }
    }

    fn parry(&mut self) {
        let scale = self.scene.scale;
        for margin in self.choices(&[1.0, 2.0, 4.0, 8.0], &[4.0, 8.0]) {
            self.add_peer::<Parry>(
                "parry",
                &format!("widen, margin {margin}"),
                UpdateMode::Widen(margin * scale),
            );
        }
        for margin in self.choices(&[2.0, 4.0], &[]) {
            self.add_peer::<Parry>(
                "parry",
                &format!("reinsert, margin {margin}"),
                UpdateMode::Reinsert(margin * scale),
            );
        }
        if !self.is_huge() {
            self.add_peer::<Parry>("parry", "refit", UpdateMode::Refit);
        }
    }

    fn box2d(&mut self) {
        if self.is_one_spot() {
            return;
        }
        for (upkeep, way, margins) in [
            (Upkeep::Enlarge, "enlarge", self.choices(&[0.5, 1.0, 2.0, 4.0], &[4.0])),
            (Upkeep::Move, "move", self.choices(&[4.0, 8.0], &[])),
        ] {
            for margin in margins {
                let usage = box2d::Usage { upkeep, margin: margin * self.scene.scale };
                self.add_peer::<Box2d>("box2d", &format!("{way}, margin {margin}"), usage);
            }
        }
    }

    fn sprk(&mut self) {
        self.add_peer::<Sprk>("sprk", "16 lanes", ());
    }

    fn rstar(&mut self) {
        let ways = [(true, "rebuild"), (false, "edit")];
        for &(rebuild, way) in &ways[..1 + usize::from(self.is_mostly_still())] {
            for &(nearest_first, note) in self.nearest_options() {
                let usage = Usage { rebuild, nearest_first };
                self.add_peer::<Rstar<12>>("rstar", &format!("{way}, node 12{note}"), usage);
                if !self.is_huge() {
                    self.add_peer::<Rstar<32>>("rstar", &format!("{way}, node 32{note}"), usage);
                }
            }
        }
    }

    fn kiddo(&mut self) {
        for &(nearest_n, note) in self.nearest_options() {
            let label = |leaf| format!("rebuild, leaf {leaf}{note}");
            self.add_peer::<kiddo::Rebuilt<256>>("kiddo", &label(256), nearest_n);
            if !self.is_huge() {
                self.add_peer::<kiddo::Rebuilt<128>>("kiddo", &label(128), nearest_n);
                self.add_peer::<kiddo::Rebuilt<64>>("kiddo", &label(64), nearest_n);
                self.add_peer::<kiddo::Rebuilt<32>>("kiddo", &label(32), nearest_n);
            }
        }
        if self.is_mostly_still() && !self.is_one_spot() {
            self.add_peer::<kiddo::Edited<32>>("kiddo", "edit, leaf 32", ());
            self.add_peer::<kiddo::Edited<64>>("kiddo", "edit, leaf 64", ());
        }
    }

    fn flat_cells(&self, size: f32) -> CellSizes {
        let [ordinary, large] = [size, 512.0].map(|size| (size * self.scene.scale).ceil() as i32);
        CellSizes { ordinary, large }
    }

    fn flat_spatial(&mut self) {
        // The crate visits every cell at every tick, so small cells are hopeless in a large crowd.
        let sizes = [8.0, 16.0, 32.0, 64.0, 128.0, 256.0];
        let sizes = if self.scene.bodies >= 100_000 { &sizes[2..] } else { &sizes };
        for &size in self.choices(sizes, &[128.0, 256.0]) {
            let label = format!("cell {size}");
            let cells = self.flat_cells(size);
            self.add_peer::<FlatSpatial<false>>("flat_spatial", &label, cells);
            self.add_peer::<FlatSpatial<true>>("flat_spatial", &(label + ", box first"), cells);
        }
    }

    fn static_aabb(&mut self) {
        for &node in self.choices(&[16, 32, 64, 128], &[128]) {
            self.add_peer::<StaticAabb>("static_aabb", &format!("node {node}"), node);
        }
    }

    fn packed(&mut self) {
        for &node in self.choices(&[16, 32, 64, 128], &[32, 64]) {
            self.add_peer::<Packed>("packed", &format!("node {node}"), node);
        }
    }

    fn peer_with_skin(&mut self) {
        for &skin in self.choices(&[2.0, 4.0, 8.0], &[8.0]) {
            self.add_skinned::<StaticAabb>("static_aabb, node 16", 16, skin);
            self.add_skinned::<Packed>("packed, node 32", 32, skin);
            if !self.is_one_spot() {
                self.add_skinned::<kiddo::Edited<64>>("kiddo, edit, leaf 64", (), skin);
            }
            if !self.is_huge() {
                let label = "flat_spatial, cell 32";
                let cells = self.flat_cells(32.0);
                self.add_skinned::<FlatSpatial<false>>(label, cells, skin);
                self.add_skinned::<FlatSpatial<true>>(&format!("{label}, box first"), cells, skin);
                self.add_skinned::<Parry>("parry, widen", UpdateMode::Widen(0.0), skin);
            }
        }
    }

    /// `naive` stays out where a tick would take seconds.
    fn naive(&mut self) {
        let areas: usize = self.scene.area_counts().iter().sum();
        let tests = self.scene.bodies * (self.scene.casts + self.scene.volley.guns + areas);
        let exits = [(FirstExit::Range, "range first"), (FirstExit::Layer, "layer first")];
        let affordable = match tests {
            ..5_000_000 => 2,
            5_000_000..1_000_000_000 => 1,
            _ => 0,
        };
        for &(exit, label) in &exits[..affordable] {
            self.add("naive", label, move |bodies, _| Naive::new(bodies, exit));
        }
    }
}
