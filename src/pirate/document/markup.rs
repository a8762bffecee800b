//! The kinds of document.

use std::path::Path;

/// What kind of document a text is, which decides what in it is prose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Markup {
    /// Plain text, which is all prose
    #[default]
    #[value(alias = "txt", alias = "plain")]
    Text,
    /// Markdown, with tables, footnotes and HTML
    #[value(alias = "md")]
    Markdown,
    /// A web page, or part of one
    Html,
    /// Markdown with JavaScript: imports, components and expressions
    Mdx,
}

impl Markup {
    /// The markup that the extension of `path` stands for, and otherwise [`Self::Text`].
    pub(crate) fn of_file(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("md" | "markdown" | "mdown" | "mkd" | "rmd" | "qmd") => Self::Markdown,
            Some("mdx") => Self::Mdx,
            Some("html" | "htm" | "xhtml") => Self::Html,
            _ => Self::Text,
        }
    }
}
