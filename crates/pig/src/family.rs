//! Pig as a kind of game that rule files can name.

use std::sync::Arc;

use astragal_core::Result;
use astragal_files::Files;

use crate::Script;

type Loader = dyn Fn(&str, &Files) -> Result<Arc<dyn Script>> + Send + Sync;

/// Pig and all its variants.
#[derive(Clone, Default)]
pub struct Pig {
    scripts: Option<Arc<Loader>>,
}

impl Pig {
    /// Lets strategies be named `FILE.lua`: `load` makes one from its path.
    #[must_use]
    pub fn with_scripts(
        mut self,
        load: impl Fn(&str, &Files) -> Result<Arc<dyn Script>> + Send + Sync + 'static,
    ) -> Self {
        self.scripts = Some(Arc::new(load));
        self
    }
}
