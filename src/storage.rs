//! Copying state in place, and counting its memory.
//!
//! A derived `Clone` has no `clone_from` of its own, so it would allocate every buffer anew.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::hash::Hash;

pub(crate) trait Storage {
    /// Becomes equal to `source`, in the buffers that it already has.
    fn copy_from(&mut self, source: &Self);

    /// The size of its buffers.
    fn heap_bytes(&self) -> usize;
}

/// Implements [`Storage`] for a struct. Every field must be listed: `buffers` are themselves
/// `Storage`, `plain` fields are cloned, and `scratch` is left as it is.
macro_rules! storage {
    ($type:ty {
        buffers: $($buffer:ident),+;
        $(plain: $($plain:ident),+;)?
        $(scratch: $($scratch:ident),+;)?
    }) => {
        impl $crate::storage::Storage for $type {
            fn copy_from(&mut self, source: &Self) {
                let Self { $($buffer,)+ $($($plain,)+)? $($($scratch: _,)+)? } = source;
                $($crate::storage::Storage::copy_from(&mut self.$buffer, $buffer);)+
                $($(self.$plain.clone_from($plain);)+)?
            }

            fn heap_bytes(&self) -> usize {
                0 $(+ $crate::storage::Storage::heap_bytes(&self.$buffer))+
            }
        }
    };
}
pub(crate) use storage;

/// For collections of items that have no buffers of their own.
macro_rules! flat {
    ($($collection:ty, of $item:ty, where [$($bounds:tt)*];)*) => {$(
        impl<T: $($bounds)*> Storage for $collection {
            fn copy_from(&mut self, source: &Self) {
                self.clone_from(source);
            }

            fn heap_bytes(&self) -> usize {
                self.capacity() * size_of::<$item>()
            }
        }
    )*};
}

flat! {
    Vec<T>, of T, where [Clone];
    VecDeque<T>, of T, where [Clone];
    BinaryHeap<Reverse<T>>, of T, where [Clone];
}

impl<T: Copy + Eq + Hash> Storage for HashSet<T> {
    fn copy_from(&mut self, source: &Self) {
        // `clone_from` would allocate whenever the capacities differ.
        self.clear();
        self.extend(source);
    }

    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T: Storage, const N: usize> Storage for [T; N] {
    fn copy_from(&mut self, source: &Self) {
        self.iter_mut().zip(source).for_each(|(item, source)| item.copy_from(source));
    }

    fn heap_bytes(&self) -> usize {
        self.iter().map(T::heap_bytes).sum()
    }
}

impl<T: Storage + Clone> Storage for Option<T> {
    fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Some(item), Some(source)) => item.copy_from(source),
            (this, _) => this.clone_from(source),
        }
    }

    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::heap_bytes)
    }
}

impl<T: Storage> Storage for Box<T> {
    fn copy_from(&mut self, source: &Self) {
        T::copy_from(self, source);
    }

    fn heap_bytes(&self) -> usize {
        size_of::<T>() + T::heap_bytes(self)
    }
}
