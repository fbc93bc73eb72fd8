//! Numbers as people read them.

pub fn grouped(number: usize) -> String {
    let mut text = number.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

pub fn bodies(number: usize) -> String {
    count(number, "body", "bodies")
}

/// Three digits, or all of those before the point.
pub fn figure(value: f64) -> String {
    if value >= 100.0 || value <= 0.0 {
        return grouped(value.round() as usize);
    }
    let decimals = (2.0 - value.log10().floor()).min(6.0) as usize;
    format!("{value:.decimals$}")
}

pub fn bytes(bytes: f64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB")];
    let (size, unit) = units.into_iter().find(|&(size, _)| bytes >= size).unwrap_or((1e3, "kB"));
    format!("{} {unit}", figure(bytes / size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([0, 999, 1_000, 123_456].map(grouped), ["0", "999", "1,000", "123,456"]);
        assert_eq!([0.0, 0.00123, 4.567, 1234.5].map(figure), ["0", "0.00123", "4.57", "1,235"]);
        assert_eq!([512.0, 2.5e9].map(bytes), ["0.512 kB", "2.50 GB"]);
    }
}
