//! A report as one web page, which loads nothing and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::lang::Lang;

pub fn page(title: &str, lang: Lang, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(["en", "it"][lang as usize]) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                (content)
            }
        }
    };
    page.into_string()
}

/// A plot, and what it shows for those who cannot see it.
pub fn figure(svg: &str, description: &str) -> Markup {
    html! { figure.scrolls tabindex="0" role="img" aria-label=(description) { (PreEscaped(svg)) } }
}
