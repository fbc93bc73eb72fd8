//! Leaves out the points of a polyline that make no visible difference.

/// Longer polylines are cut into chunks, since a zigzag takes quadratic time.
const MAX_CHUNK: usize = 1024;

/// `error` says how far an item is from the line between two others.
pub fn douglas_peucker<T: Copy>(
    items: &[T],
    tolerance: f64,
    error: impl Fn(&T, [&T; 2]) -> f64,
) -> Vec<T> {
    let mut kept: Vec<_> = items.first().copied().into_iter().collect();
    let starts = (0..items.len()).step_by(MAX_CHUNK).rev();
    let mut stack: Vec<_> =
        starts.map(|start| &items[start..items.len().min(start + MAX_CHUNK + 1)]).collect();
    while let Some(chunk) = stack.pop() {
        let [from, inner @ .., to] = chunk else { continue };
        let errors = inner.iter().map(|item| error(item, [from, to]));
        match errors.zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((worst, index)) if worst > tolerance => {
                stack.extend([&chunk[index..], &chunk[..=index]]);
            }
            _ => kept.push(*to),
        }
    }
    kept
}
