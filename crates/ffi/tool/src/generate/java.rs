//! The generated layer of `bindings/java`.

use super::File;
use super::header::Header;

pub fn files(_header: &Header) -> Vec<File> {
    Vec::new()
}
