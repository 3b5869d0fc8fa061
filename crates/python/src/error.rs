//! The engine's errors as Python's exceptions.

use astragal::{Error, ErrorKind};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(astragal._errors, InputError);
import_exception!(astragal._errors, RunError);

/// The exception for `error`, with its place as attributes.
pub fn exception(error: Error) -> PyErr {
    let exception = match error.kind() {
        ErrorKind::Interrupted => return PyKeyboardInterrupt::new_err(()),
        ErrorKind::Input => InputError::new_err(error.to_string()),
        _ => RunError::new_err(error.to_string()),
    };
    let described = Python::attach(|py| {
        let value = exception.value(py);
        value.setattr("key", error.key())?;
        value.setattr("file", error.place().map(|place| &place.file))?;
        value.setattr("line", error.place().map(|place| place.line))?;
        value.setattr("game", error.game())
    });
    described.err().unwrap_or(exception)
}
