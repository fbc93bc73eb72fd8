//! Scratch buffers that only grow.

/// All of `values`, grown with room to spare if it is shorter than `len`.
#[inline(always)]
pub(super) fn at_least<T: Copy + Default>(values: &mut Vec<T>, len: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Copy + Default>(values: &mut Vec<T>, len: usize) {
        values.resize(2 * len, T::default());
    }
    if values.len() < len {
        grow(values, len);
    }
    values
}
