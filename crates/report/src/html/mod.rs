//! Reports for browsers.

use astragal_results::Document;

use crate::{Context, Format};

pub(crate) fn file(document: &Document, context: &Context) -> String {
    let text = crate::render(document, Format::Text, &Context { colour: false, ..context.clone() });
    maud::html! { (maud::DOCTYPE) meta charset="utf-8"; pre { (text) } }.into_string() + "\n"
}
