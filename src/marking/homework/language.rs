//! The languages that homework can be in.

use std::path::Path;

use crate::text::keyword::keywords;

keywords! {
    pub enum ProgrammingLanguage {
        C = "c",
        Cpp = "cpp",
        CSharp = "cs",
        Python = "py",
        JavaScript = "js",
        Rust = "rust",
        Rhai = "rhai",
    }
}

impl ProgrammingLanguage {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "cs" => Self::CSharp,
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "rs" => Self::Rust,
            "rhai" => Self::Rhai,
            _ => return None,
        })
    }
}
