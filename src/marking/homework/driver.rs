//! A teacher's `main`, which is built with each student's sources in place of their own.

use std::path::Path;
use std::sync::Arc;

use super::class_file::ClassFile;
use super::imports::add_helpers;
use super::language::ProgrammingLanguage;
use crate::scene::file::folder_of;
use crate::text::{Message, msg};

pub struct Driver {
    pub file: Arc<ClassFile>,
    pub language: ProgrammingLanguage,
    /// The headers beside it that it includes.
    pub headers: Vec<Arc<ClassFile>>,
}

impl Driver {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let name = Path::new(path.file_name().unwrap_or_default());
        let file = ClassFile::new(name, path.to_owned(), Ok(path.to_owned()));
        file.bytes()?;
        let language = file.language().filter(|language| *language != ProgrammingLanguage::Rhai);
        let language = language.ok_or(msg!("driver-unknown-language", file = path))?;
        if language.is_c_or_cpp() && !file.scan().has_main() {
            return Err(msg!("driver-has-no-main", file = path));
        }
        let mut headers = vec![file.clone()];
        add_helpers(&mut headers, &|name| {
            let place = folder_of(path).join(name);
            let header = ClassFile::new(name, place.clone(), Ok(place.clone()));
            // The teacher's own answer may lie there too, and must not stand in for a student's.
            let is_given = header.is_header() && place.is_file() && called(&file, &header) == 0;
            is_given.then_some(header)
        });
        headers.remove(0);
        Ok(Self { file, language, headers })
    }

    /// The driver as one of a student's files, in the folder of `theirs`.
    pub fn beside(&self, theirs: &ClassFile) -> Arc<ClassFile> {
        let path = theirs.path.with_file_name("oneframe-driver");
        self.file.moved_to(&path.with_extension(self.file.path.extension().unwrap_or_default()))
    }

    /// Whether the file has a function that the driver calls.
    pub fn calls(&self, file: &ClassFile) -> bool {
        called(&self.file, file) > 0
    }

    /// The student's file that has most of what the driver calls.
    pub fn called_file(&self, own: &[Arc<ClassFile>]) -> Option<Arc<ClassFile>> {
        let fits = |file: &&Arc<ClassFile>| match file.language() {
            Some(language) => language == self.language || self.language.links_with(language),
            None => file.is_header() && self.language.is_c_or_cpp(),
        };
        let rank = |file: &&Arc<ClassFile>| {
            let calls = std::cmp::Reverse(called(&self.file, file));
            (calls, file.is_header(), file.scan().has_main(), file.path.as_os_str().len())
        };
        own.iter().filter(fits).min_by_key(rank).cloned()
    }
}

/// How many of the functions that the driver lacks are in `file`.
fn called(driver: &ClassFile, file: &ClassFile) -> usize {
    let driver = driver.scan();
    let is_called = |name: &&String| {
        let is_call = driver.text.contains(&format!("{name}("));
        is_call && driver.names.contains(*name) && !driver.functions.contains(*name)
    };
    // A constructor has the name of its type, and is no answer.
    let is_type =
        |name: &str| ["struct", "class"].iter().any(|it| file.scan().has_phrase(it, name));
    file.scan().functions.iter().filter(is_called).filter(|name| !is_type(name)).count()
}
