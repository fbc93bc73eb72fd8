//! The generated layer of `bindings/csharp`.

use super::File;
use super::header::Header;

pub fn files(_header: &Header) -> Vec<File> {
    Vec::new()
}
