//! Floats as text.

/// A float that any language reads back exactly: as a double, with a point and no exponent.
pub fn exact(number: impl Into<f64>) -> String {
    let text = number.into().to_string();
    if text.contains('.') { text } else { text + ".0" }
}
