//! What the fuzz targets share.

use std::num::NonZeroUsize;

use astragal::{Bundle, Catalog, Control, Design, Files, Rules};

/// A catalog that never reads the disk.
pub fn catalog() -> Catalog {
    astragal::catalog(Files::only(Bundle::new()), Default::default())
}

/// Work on this thread alone.
pub fn control() -> Control {
    Control::with_threads(NonZeroUsize::MIN)
}

/// If the rules of `design` are legal, checks that they survive printing and loading.
pub fn check_round_trip(design: &Design) {
    let Ok(rules) = design.check().map_err(|error| error.to_string()) else { return };
    let again = catalog().parse("again.toml", &rules.to_toml()).and_then(|design| design.check());
    let text = |rules: &Rules| rules.to_json().to_string();
    assert_eq!(text(&again.expect("printed rules load")), text(&rules));
}
