//! Maps the ids in files, which are any text, to the library's, which are numbers in the same
//! order.

use hitmask_tables::Id;
use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

/// Collects the ids of the crowd and the moves. They can be numbered only when all are known.
#[derive(Default)]
pub(super) struct IdReader {
    count: usize,
    text: String,
    /// For each id that is not a plain number: its index among all ids, and its range in `text`.
    spellings: Vec<(usize, Range<usize>)>,
}

impl IdReader {
    /// Returns a placeholder for the id, to be passed to [`Self::assign_numbers`].
    #[inline]
    pub fn note(&mut self, id: Id) -> u64 {
        self.count += 1;
        match id {
            Id::Number(number) => number,
            Id::Text(text) => {
                let start = self.text.len();
                self.text.push_str(text);
                self.spellings.push((self.count - 1, start..self.text.len()));
                0
            }
        }
    }

    /// Turns all the placeholders, in the order in which they were given out, into the library's
    /// ids.
    pub fn assign_numbers<'a>(self, placeholders: impl Iterator<Item = &'a mut u64>) -> Ids {
        let Self { mut text, spellings, .. } = self;
        if spellings.is_empty() {
            return Ids::default();
        }
        let mut spellings = spellings.into_iter().peekable();
        let spell = |(place, id): (usize, &'a mut u64)| {
            let noted = spellings.next_if(|&(noted, _)| noted == place);
            let span = noted.map(|(_, span)| span).unwrap_or_else(|| {
                let start = text.len();
                write!(text, "{id}").expect("a string takes any text");
                start..text.len()
            });
            (span, id)
        };
        let spelt: Vec<_> = placeholders.enumerate().map(spell).collect();

        let are_numbers = spelt.iter().all(|(span, _)| number(&text[span.clone()]).is_some());
        let key = |span: &Range<usize>| leading_key(&text[span.clone()], are_numbers);
        let mut spelt: Vec<_> =
            spelt.into_iter().map(|(span, id)| (key(&span), span, id)).collect();
        spelt.sort_unstable_by(|(a_key, a, _), (b_key, b, _)| {
            a_key.cmp(b_key).then_with(|| text[a.clone()].cmp(&text[b.clone()]))
        });
        // `007` can be passed as 7, unless `7` is there too.
        let keep_numbers = are_numbers
            && spelt.windows(2).all(|two| two[0].0 != two[1].0 || two[0].1.len() == two[1].1.len());

        let mut names: Vec<(u64, Range<usize>)> = Vec::new();
        for (key, span, id) in spelt {
            if names.last().is_none_or(|(_, last)| text[last.clone()] != text[span.clone()]) {
                names.push((if keep_numbers { key } else { names.len() as u64 }, span));
            }
            *id = names[names.len() - 1].0;
        }
        Ids { text, names, are_numbers }
    }
}

fn number(text: &str) -> Option<u64> {
    Id::Text(text).as_number()
}

/// A sort key in the order of the ids, which decides most comparisons without their text.
fn leading_key(text: &str, are_numbers: bool) -> u64 {
    if are_numbers {
        return number(text).unwrap_or(u64::MAX);
    }
    u64::from_be_bytes(std::array::from_fn(|i| text.as_bytes().get(i).copied().unwrap_or(0)))
}

/// Translates between the files' ids and the library's.
#[derive(Clone, Debug, Default)]
pub struct Ids {
    text: String,
    /// Each library id with its range in `text`, sorted. Empty if all ids are plain numbers, which
    /// the library gets as they are.
    names: Vec<(u64, Range<usize>)>,
    are_numbers: bool,
}

impl Ids {
    /// The ids that are written like this, and the library's id for each.
    pub(super) fn of_names(names: &[String]) -> (Self, Vec<u64>) {
        let mut reader = IdReader::default();
        let mut numbers = Vec::from_iter(names.iter().map(|name| reader.note(Id::Text(name))));
        (reader.assign_numbers(numbers.iter_mut()), numbers)
    }

    /// An id of the library, as the files write it.
    pub fn name(&self, id: u64) -> Cow<'_, str> {
        match self.names.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => self.text[self.names[place].1.clone()].into(),
            Err(_) => id.to_string().into(),
        }
    }

    /// The library's id for what a file wrote. There need not be a body that has it.
    pub(super) fn find(&self, name: &str) -> Option<u64> {
        if self.names.is_empty() {
            return number(name).filter(|number| number.to_string() == name);
        }
        let key = |text| (leading_key(text, self.are_numbers), text);
        let place =
            self.names.binary_search_by(|(_, span)| key(&self.text[span.clone()]).cmp(&key(name)));
        place.ok().map(|place| self.names[place].0)
    }

    /// The ids as text. There are none if all ids are plain numbers.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(_, span)| &self.text[span.clone()])
    }
}
