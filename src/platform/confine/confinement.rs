//! Makes sandboxes, and checks that each one holds before it is used.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use super::sandbox::Sandbox;
use super::system::{self, Jail};
use super::{escape_check, readable};
use crate::text::{Message, msg};

/// What all the sandboxes of one run share.
pub struct Confinement {
    is_on: bool,
    /// Holds the scratch folders, and the files that the escape check tries to reach.
    root: Arc<TempDir>,
    /// The user's own folders, which stay closed even if they lie inside a toolchain's.
    private: Vec<PathBuf>,
}

/// What a program gets besides its scratch folder and the system's software.
#[derive(Clone, Default)]
pub struct Access {
    /// Installed software.
    pub toolchain: Vec<PathBuf>,
    /// The user's files and folders that the program may read.
    pub files: Vec<PathBuf>,
    /// Environment variables to set.
    pub variables: Vec<(&'static str, OsString)>,
}

impl Confinement {
    /// If `is_on` is false, a sandbox is only a scratch folder. `private` are folders to keep
    /// closed, besides the home folder and the temporary one.
    pub fn new(is_on: bool, private: &[PathBuf]) -> Result<Self, Message> {
        let temporary = dunce::canonicalize(std::env::temp_dir()).map_err(cannot_write)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root = builder.prefix("oneframe-").tempdir_in(&temporary).map_err(cannot_write)?;
        let mut private = private.to_vec();
        private.extend(std::env::home_dir());
        private.push(temporary);
        Ok(Self { is_on, root: Arc::new(root), private: readable::existing(&private) })
    }

    /// A new sandbox, which has passed the escape check.
    pub fn sandbox(&self, access: &Access) -> Result<Sandbox, Message> {
        let folder = tempfile::tempdir_in(self.root.path()).map_err(cannot_write)?;
        let mut sandbox = Sandbox {
            jail: None,
            folder,
            _root: self.root.clone(),
            variables: access.variables.clone(),
        };
        if self.is_on {
            let software = [system::software(), access.toolchain.clone()].concat();
            let software = readable::without(&software, &self.private);
            let files = readable::without(&access.files, &[self.root.path().to_owned()]);
            let refused = |cause: Message| msg!("cannot-confine", cause = cause);
            let jail = Jail::new(&software, &files, sandbox.folder());
            sandbox.jail = Some(jail.map_err(|error| refused(msg!("as-is", text = error)))?);
            escape_check::verify(&sandbox, self.root.path()).map_err(refused)?;
        }
        Ok(sandbox)
    }
}

fn cannot_write(error: io::Error) -> Message {
    msg!("cannot-write", file = std::env::temp_dir().as_path(), cause = error)
}
