//! Asking a zone about skills that take no time.

use super::Zone;
use crate::answer::AnswerChunk;
use crate::geometry::Placement;
use crate::search::CHUNK;
use crate::{
    Batch, Cast, Error, Handle, Hit, Hits, Layers, Mask, Query, Revisit, Targeting, Verdict, error,
};
use arrayvec::ArrayVec;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

impl Zone {
    /// Whom a skill that [takes no time](crate::Skill::takes_no_time) hits, as
    /// [`Crowd::hits`](crate::Crowd::hits) gives them. They are those that starting the cast would hit at once.
    ///
    /// # Errors
    /// Those of [`query`](Self::query).
    #[inline]
    pub fn hits<'h>(&self, cast: Cast, hits: &'h mut Hits) -> Result<&'h [Hit], Error> {
        let mut query = cast.draft_query();
        cast.finish_query(&mut query, &self.crowd)?;
        let hits = self.crowd.hits(&query, hits);
        self.note_asked(std::slice::from_ref(&cast), [hits.iter().copied()]);
        Ok(hits)
    }

    /// [`hits`](Self::hits) as bits.
    pub fn mask(&self, cast: Cast, mask: &mut Mask) -> Result<(), Error> {
        let query = self.query(cast)?;
        self.crowd.mask(&query, mask);
        if query.targeting.hop_revisit == Revisit::Never {
            self.note_asked(&[cast], [self.crowd.resolve(mask)]);
        } else {
            // A playback gets a list, which may have a body twice.
            let list = || self.crowd.hits(&query, &mut Hits::new()).to_vec().into_iter();
            self.note_asked(&[cast], std::iter::once_with(list));
        }
        Ok(())
    }

    /// [`hits`](Self::hits) for each of a tick's casts, in less time.
    ///
    /// # Errors
    /// [`Error::Rows`] names the casts that `hits` refuses. They have no hits, and all others are
    /// answered.
    pub fn batch(&self, casts: &[Cast], batch: &mut Batch) -> Result<(), Error> {
        self.answer_all(casts, batch, Batch::fill)
    }

    /// [`batch`](Self::batch), split among threads as by
    /// [`Crowd::par_batch`](crate::Crowd::par_batch).
    #[cfg(feature = "rayon")]
    pub fn par_batch(&self, casts: &[Cast], batch: &mut Batch) -> Result<(), Error> {
        self.answer_all(casts, batch, Batch::par_fill)
    }

    /// Why [`hits`](Self::hits) has this body or not: see [`Crowd::explain`](crate::Crowd::explain).
    ///
    /// # Errors
    /// Those of [`query`](Self::query).
    pub fn explain(&self, cast: Cast, body: Handle) -> Result<Verdict, Error> {
        Ok(match cast.to_query(&self.crowd)? {
            (_, Some(wall)) if self.crowd.contains(body) => Verdict::Hidden { wall },
            (query, _) => self.crowd.explain(&query, body),
        })
    }

    /// A cast as a query, for the crowd's other ways to ask. A recording does not have those.
    ///
    /// # Errors
    /// [`Error::Conflict`] for a skill that takes time; those of
    /// [`Crowd::check`](crate::Crowd::check); those of
    /// [`Flights::start`](crate::Flights::start) for a pose, a target or a caster that the skill
    /// lacks; and [`Error::NoSuchBody`] if it stands at a body that is gone.
    #[inline]
    pub fn query<'a>(&self, cast: Cast<'a>) -> Result<Query<'a>, Error> {
        cast.to_query(&self.crowd).map(|(query, _)| query)
    }

    fn answer_all(
        &self,
        casts: &[Cast],
        batch: &mut Batch,
        fill: fn(&mut Batch, usize, AnswerChunk),
    ) -> Result<(), Error> {
        let crowd = &self.crowd;
        let skipped = Mutex::new(Vec::new());
        // A query is large, so only a chunk of them is built at a time, which stays in cache.
        fill(batch, casts.len(), &|rows, part| {
            let mut queries = ArrayVec::<_, CHUNK>::new();
            let casts = &casts[rows.clone()];
            queries.extend(casts.iter().map(
                #[inline(always)]
                |cast| cast.draft_query(),
            ));
            for ((cast, query), row) in casts.iter().zip(&mut queries).zip(rows) {
                if let Err(error) = cast.finish_query(query, crowd) {
                    skipped.lock().unwrap_or_else(PoisonError::into_inner).push((row, error));
                    *query = nobody(cast);
                }
            }
            part.append(crowd, &queries);
        });
        let mut skipped = skipped.into_inner().unwrap_or_else(PoisonError::into_inner);
        skipped.sort_unstable_by_key(|&(row, _)| row);

        let mut first = 0;
        for end in skipped.iter().map(|&(row, _)| row).chain([casts.len()]) {
            self.note_asked(&casts[first..end], (first..end).map(|row| batch[row].iter().copied()));
            first = end + 1;
        }
        error::rows(skipped)
    }

    #[inline]
    #[cfg_attr(not(feature = "snapshot"), expect(unused_variables))]
    fn note_asked(
        &self,
        casts: &[Cast],
        answers: impl IntoIterator<Item = impl Iterator<Item = Hit>>,
    ) {
        self.asked.fetch_add(casts.len(), Ordering::Relaxed);
        #[cfg(feature = "snapshot")]
        if let Some(mut log) = self.recorder.lock().filter(|_| !casts.is_empty()) {
            log.ask(casts, super::recording::hash_answers(answers), &self.crowd);
        }
    }
}

/// What stands in a batch for a cast that is refused.
#[cold]
fn nobody<'a>(cast: &Cast<'a>) -> Query<'a> {
    let placement = Placement::plain([0.0; 2], 0.0);
    Query::new(&cast.skill.0.shape, placement, Targeting::new().any_of(Layers::NONE))
}
