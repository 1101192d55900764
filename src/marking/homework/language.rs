//! The languages that homework can be in.

use std::path::Path;

use crate::text::keyword::{Keyword, keywords};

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

    pub fn extension(self) -> &'static str {
        if self == Self::Rust { "rs" } else { self.name() }
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether this language's compiler is also given a project's sources in the `other`. The rest
    /// find a program's files themselves.
    pub fn links_with(self, other: Self) -> bool {
        matches!((self, other), (Self::Cpp, Self::Cpp) | (Self::Cpp | Self::C, Self::C))
            || (self, other) == (Self::CSharp, Self::CSharp)
    }
}
