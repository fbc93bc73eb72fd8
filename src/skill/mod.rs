//! What a skill is, its builder, and its files.

#[cfg(feature = "serde")]
pub(crate) mod data;
