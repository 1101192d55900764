//! Each operating system's way of confining a program, behind the same three names: `Jail` starts
//! it under the rules, `software` lists the system folders that it may read, and `usage` measures
//! it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod syscalls;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::{Jail, software, usage};
#[cfg(target_os = "macos")]
pub use macos::{Jail, software, usage};
#[cfg(windows)]
pub use windows::{Jail, software, usage};
