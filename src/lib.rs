//! Who does this skill hit?
