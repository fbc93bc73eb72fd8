//! Two ways to remember who is in an area, and to find who has entered and who has left.
//!
//! Both know bodies by number. A *respawned* number has passed to a successor in this tick, so its
//! old body has left every area, and the area that it carried is a new one.

use super::store::each_bit;
use crate::engine::crossing;

/// Takes one area's entries and exits.
pub struct Crossings<'a> {
    pub area: usize,
    pub ids: &'a [u64],
    pub last_ids: &'a [u64],
    pub list: &'a mut Vec<(usize, u64)>,
}

impl Crossings<'_> {
    #[inline(always)]
    fn enter(&mut self, body: usize) {
        self.list.push((crossing(self.area, false), self.ids[body]));
    }

    #[inline(always)]
    fn exit(&mut self, body: usize) {
        self.list.push((crossing(self.area, true), self.last_ids[body]));
    }
}

/// A list for each area. An update's cost grows with the number of members.
pub struct MemberLists {
    lists: Vec<Vec<u32>>,
    /// By body.
    marks: Vec<u8>,
    entered: Vec<u32>,
}

/// Marks a body that was in the current area's previous answer, and is not yet found in the new
/// one.
const MISSING: u8 = 1;
const RESPAWNED: u8 = 2;

impl MemberLists {
    pub fn new(areas: usize, bodies: usize) -> Self {
        let (marks, entered) = (vec![0; bodies], vec![0; bodies + 1]);
        Self { lists: vec![Vec::new(); areas], marks, entered }
    }

    pub fn mark_respawned(&mut self, body: u32, is_respawned: bool) {
        self.marks[body as usize] = if is_respawned { RESPAWNED } else { 0 };
    }

    #[inline(always)]
    pub fn update(
        &mut self,
        carrier: u32,
        touched: &[u32],
        admits: impl Fn(u32) -> bool,
        mut crossings: Crossings,
    ) {
        let (marks, entered) = (&mut self.marks[..], &mut self.entered[..]);
        let members = &mut self.lists[crossings.area];
        if marks[carrier as usize] == RESPAWNED {
            members.drain(..).for_each(|body| crossings.exit(body as usize));
        }
        members.iter().for_each(|&body| marks[body as usize] |= MISSING);
        let (mut stayers, mut entries) = (0, 0);
        for &body in touched {
            let (mark, is_inside) = (&mut marks[body as usize], admits(body));
            let stays = is_inside & (*mark == MISSING);
            *mark -= u8::from(stays);
            stayers += usize::from(stays);
            entered[entries] = body;
            entries += usize::from(is_inside & !stays);
        }
        let mut place = 0;
        while members.len() > stayers {
            let body = members[place] as usize;
            if marks[body] & MISSING == 0 {
                place += 1;
            } else {
                marks[body] &= !MISSING;
                members.swap_remove(place);
                crossings.exit(body);
            }
        }
        for &body in &entered[..entries] {
            members.push(body);
            crossings.enter(body as usize);
        }
    }
}

/// A bit for each area and body, which is compared a word at a time.
pub struct MemberBits {
    /// The areas' masks, one after another.
    masks: Vec<u64>,
    /// The new answer of the area that is being updated.
    found: Vec<u64>,
    respawned: Vec<u64>,
}

impl MemberBits {
    pub fn new(areas: usize, bodies: usize) -> Self {
        let words = bodies.div_ceil(64);
        Self { masks: vec![0; areas * words], found: vec![0; words], respawned: vec![0; words] }
    }

    pub fn mark_respawned(&mut self, body: u32, is_respawned: bool) {
        let word = &mut self.respawned[body as usize / 64];
        *word = *word & !(1 << (body % 64)) | u64::from(is_respawned) << (body % 64);
    }

    #[inline(always)]
    pub fn update(
        &mut self,
        carrier: u32,
        touched: &[u32],
        admits: impl Fn(u32) -> bool,
        mut crossings: Crossings,
    ) {
        let found = &mut self.found[..];
        for &body in touched {
            found[body as usize / 64] |= u64::from(admits(body)) << (body % 64);
        }
        let is_new = self.respawned[carrier as usize / 64] >> (carrier % 64) & 1 == 1;
        let everyone_if_new = if is_new { u64::MAX } else { 0 };
        let mask = &mut self.masks[crossings.area * found.len()..][..found.len()];
        for (word, ((was, found), respawned)) in
            mask.iter_mut().zip(found).zip(&self.respawned).enumerate()
        {
            let now = std::mem::take(found);
            let stayers = *was & now & !(respawned | everyone_if_new);
            if *was | now != stayers {
                each_bit(*was ^ stayers).for_each(|bit| crossings.exit(64 * word + bit));
                each_bit(now ^ stayers).for_each(|bit| crossings.enter(64 * word + bit));
                *was = now;
            }
        }
    }
}
