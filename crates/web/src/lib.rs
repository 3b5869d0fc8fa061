//! Astragal in a browser: a server on loopback, its JSON API, and the page that uses it.
//!
//! The page's files are inside the binary. The server plays no game and draws no chart itself: it
//! reads a request, checks it against its limits, and calls the `astragal` crate.
//!
//! ```
//! use astragal::Control;
//! use astragal_web::{Server, Shelf};
//!
//! let shelf = Shelf::open(&[], Default::default())?;
//! let server = Server::bind(0, shelf)?;
//! println!("http://{}/", server.address());
//!
//! let control = Control::default();
//! control.stop(); // Another thread would do this, at Ctrl-C.
//! server.run(&control)?;
//! # Ok::<(), astragal::Error>(())
//! ```

mod api;
mod assets;
mod fault;
mod guard;
mod job;
mod limits;
mod memo;
mod routes;
mod server;
mod shelf;

pub use api::check_request;
pub use server::Server;
pub use shelf::Shelf;
