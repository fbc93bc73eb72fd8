//! A cast of a playback.

use super::stored::{self, BodyRef, RareKeys};
use crate::flight::state::Entry;
use crate::query::{CastFilters, LayerFilter};
use crate::snapshot::error::{Flaw, ensure};
use crate::time::{Epoch, Rewind};
use crate::{Cast, CastHandle, GroupKind, Groups, Handle, Layers, Pose, Skill};
use std::time::Duration;

/// A cast that a recorded zone has started or asked.
///
/// A [`Playback`](crate::Playback) numbers its casts from 0, and gives each its number for a
/// [tag](crate::Event::tag), since the server's own tags may repeat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedCast {
    /// Its number.
    pub number: u64,
    /// The tag that the server gave it.
    pub tag: u64,
    /// Its handle in the playback's zone; `None` if it was asked.
    pub handle: Option<CastHandle>,
    /// One of the playback's [skills](crate::Playback::skills).
    pub skill: Skill,
    /// When it started or was asked. For one that was in flight at the beginning, its launch.
    pub time: Duration,
    /// As it was given.
    pub pose: Pose,
    /// Its caster in the playback's zone, who may be gone.
    pub caster: Option<Handle>,
    /// Its target, likewise.
    pub target: Option<Handle>,
    layers: LayerFilter,
    owner: Option<Handle>,
    seed: Option<u64>,
    rewind: Rewind,
    rare: Option<Box<Rare>>,
}

#[derive(Clone, Debug)]
struct Rare {
    max_targets: Option<u32>,
    wall_layers: Option<Layers>,
    range: Option<f32>,
    speed: Option<f32>,
    scale: Option<f32>,
    except: Vec<Handle>,
    groups: Groups,
}

impl RecordedCast {
    /// The lag that it asked for.
    pub fn rewind(&self) -> Duration {
        Duration::from_nanos(self.rewind.lag(self.time.as_nanos() as u64, Epoch::default()))
    }

    /// Its own filters on layers: the first `any_of`, then `all_of` and `none_of`.
    pub fn filters(&self) -> (Option<Layers>, Layers, Layers) {
        (self.layers.first_any_of(), self.layers.all_of, self.layers.none_of)
    }

    /// The body that it was [attached to](Cast::attached_to).
    pub fn attached_to(&self) -> Option<Handle> {
        self.owner
    }

    /// The cast, for the playback's zone.
    pub fn cast(&self) -> Cast<'_> {
        let cast = Cast {
            filters: CastFilters {
                layers: self.layers,
                caster: self.caster,
                seed: self.seed.unwrap_or(0),
            },
            has_seed: self.seed.is_some(),
            target: self.target,
            owner: self.owner,
            rewind: self.rewind,
            tag: self.number,
            ..self.skill.at(self.pose)
        };
        let Some(rare) = self.rare.as_deref() else { return cast };
        let Rare { wall_layers, range, speed, scale, .. } = *rare;
        let max_targets = rare.max_targets.unwrap_or(cast.max_targets);
        Cast { max_targets, wall_layers, range, speed, scale, ..cast }
            .except(&rare.except)
            .groups(&rare.groups)
    }

    /// [`cast`](Self::cast) with its position and its aim point moved, for a load test.
    pub fn shifted(&self, [dx, dy]: [f32; 2]) -> Cast<'_> {
        let shift = |[x, y]: [f32; 2]| [x + dx, y + dy];
        let (facing, aim, aim_elevation) = self.pose.direction();
        let (position, elevation) = (shift(self.pose.get_position()), self.pose.given_elevation());
        let pose = pose_of(position, elevation, facing, aim.map(shift), aim_elevation);
        Cast { pose, ..self.cast() }
    }

    pub(super) fn restore(
        cast: &stored::Cast,
        skill: &Skill,
        number: u64,
        time: Duration,
        mut body: impl FnMut(BodyRef) -> Result<Handle, Flaw>,
    ) -> Result<Self, Flaw> {
        let is_unit = |[cos, sin]: [f32; 2]| (cos * cos + sin * sin - 1.0).abs() < 1e-3;
        ensure(cast.facing.is_none_or(is_unit), "a cast's pose is out of range")?;
        let pose =
            pose_of(cast.position, cast.elevation, cast.facing, cast.aim, cast.aim_elevation);
        let any_of = cast.any_of.iter().chain(cast.rare.iter().flat_map(|it| &it.further_any_of));
        let mut layers =
            any_of.fold(LayerFilter::OPEN, |all, &set| all.with_any_of(Layers::from_bits(set)));
        layers.all_of |= Layers::from_bits(cast.all_of);
        layers.none_of = Layers::from_bits(cast.none_of);
        Ok(Self {
            number,
            tag: cast.tag,
            handle: None,
            skill: skill.clone(),
            time,
            pose,
            caster: cast.caster.map(&mut body).transpose()?,
            target: cast.target.map(&mut body).transpose()?,
            layers,
            owner: cast.owner.map(&mut body).transpose()?,
            seed: cast.seed,
            rewind: Rewind(cast.rewind),
            rare: cast
                .rare
                .as_ref()
                .map(|rare| Rare::restore(rare, body))
                .transpose()?
                .map(Box::new),
        })
    }

    /// For a family that was in flight at the keyframe. Its root may have ended.
    pub(super) fn of_root(Entry { skill, flight, .. }: &Entry, number: u64, epoch: Epoch) -> Self {
        let request = &flight.request;
        let frame = request.base_frame;
        let pose = Pose::new(frame.origin()).elevation(request.base_elevation);
        let pose = request.aim.map_or(pose, |[x, y, up]| pose.toward([x, y]).aim_elevation(up));
        Self {
            number,
            tag: request.tag,
            handle: Some(flight.handle),
            skill: skill.clone(),
            time: epoch.to_caller_time(flight.launch),
            pose: pose.with_exact_facing([frame.cos, frame.sin]),
            caster: request.filters.caster,
            target: request.target,
            layers: request.filters.layers,
            owner: flight.anchor.filter(|_| flight.is_attached),
            seed: Some(request.filters.seed),
            rewind: Rewind::NONE,
            rare: None,
        }
    }
}

fn pose_of(
    position: [f32; 2],
    elevation: Option<f32>,
    facing: Option<[f32; 2]>,
    aim: Option<[f32; 2]>,
    aim_elevation: Option<f32>,
) -> Pose {
    let pose = Pose::new(position);
    let pose = elevation.map_or(pose, |elevation| pose.elevation(elevation));
    let pose = aim.map_or(pose, |aim| pose.toward(aim));
    let pose = aim_elevation.map_or(pose, |elevation| pose.aim_elevation(elevation));
    facing.map_or(pose, |facing| pose.with_exact_facing(facing))
}

impl Rare {
    fn restore(
        keys: &RareKeys,
        body: impl FnMut(BodyRef) -> Result<Handle, Flaw>,
    ) -> Result<Self, Flaw> {
        let mut groups = Groups::new();
        for (kind, of_kind) in &keys.groups {
            groups = groups.with(GroupKind::nth((*kind).into())?, of_kind.iter().copied());
        }
        let &RareKeys { max_targets, range, speed, scale, .. } = keys;
        Ok(Self {
            max_targets,
            wall_layers: keys.wall_layers.map(Layers::from_bits),
            range,
            speed,
            scale,
            except: keys.except.iter().copied().map(body).collect::<Result<_, _>>()?,
            groups,
        })
    }
}
