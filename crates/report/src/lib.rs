//! Astragal's results as text, CSV, SVG and HTML.
