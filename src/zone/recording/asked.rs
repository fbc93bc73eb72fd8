//! A cast that was asked, told as if it had been started, so that a tool treats the two alike.

use super::Playback;
use crate::{CastHandle, Ending, Event, EventKind, Handle, Hit, Verdict, Whereabouts, limits};

impl Playback {
    /// Right after [`Step::Asked`](crate::Step::Asked): where the cast at this index of
    /// [`casts`](Self::casts) stood. It adds to `events` the cast's hits, a miss for each other body
    /// of `watched` that is in the crowd, and its end. Their handle names no cast.
    pub fn asked_events(
        &self,
        index: usize,
        watched: &[Handle],
        events: &mut Vec<Event>,
    ) -> Option<Whereabouts> {
        let recorded = self.casts().get(index).filter(|it| it.handle.is_none())?;
        let hits = (index < self.answers().len()).then(|| &self.answers()[index])?;
        let (zone, cast) = (self.zone(), recorded.cast());
        let crowd = zone.crowd();
        let (query, wall) = cast.to_placed_query(crowd).ok()?;
        let placement = query.turned_as_caster(crowd).placement;
        let view = crowd.view_for(&query);
        let judged_at = |body: Handle| view.slot(body).map(|slot| view.position(slot));

        let rewind = crowd.real_lag(recorded.rewind()).min(recorded.time);
        let handle = CastHandle(Handle::new(limits::CASTS, 1));
        let caster_id = recorded.caster.and_then(|it| crowd.get(it)).map(|it| it.id);
        let end = Event {
            cast: handle,
            tag: recorded.number,
            time: recorded.time - rewind,
            position: placement.position(),
            kind: EventKind::End { reason: wall.map_or(Ending::Finished, |_| Ending::Wall) },
            root: handle,
            skill: recorded.skill.number(),
            caster: recorded.caster,
            copy: 0,
            caster_id: caster_id.unwrap_or(0),
            rewind: rewind.as_nanos() as u64 | caster_id.map_or(0, |_| Event::HAS_CASTER_ID),
        };

        let is_chain = recorded.skill.targeting().hops > 0;
        let mut from = end.position;
        for (&body, number) in hits.iter().zip(0..) {
            let at = judged_at(body.handle).unwrap_or(from);
            let hop = if is_chain { number } else { 0 };
            let kind = EventKind::Hit { body, distance: query.distance_to(at), hop, at, from };
            events.push(Event { position: if hop > 0 { at } else { end.position }, kind, ..end });
            from = if is_chain { at } else { from };
        }
        events.extend(watched.iter().filter_map(|&handle| {
            let body = crowd.get(handle)?;
            let verdict = zone.explain(cast, handle).ok().filter(|&it| it != Verdict::Hit)?;
            let at = judged_at(handle).unwrap_or(body.position);
            Some(end.of_kind(EventKind::Miss { body: Hit { handle, id: body.id }, verdict, at }))
        }));
        events.push(end);
        Some(Whereabouts {
            position: end.position,
            facing: [placement.frame.cos, placement.frame.sin],
            radius: None,
            is_launched: wall.is_none(),
            elevation: placement.elevation,
            scale: placement.scale,
            aim_distance: placement.aim,
            launch: end.time,
            cast: handle,
            root: handle,
            tag: end.tag,
            skill: end.skill,
            caster: recorded.caster,
            target: recorded.target,
            copy: 0,
        })
    }
}
