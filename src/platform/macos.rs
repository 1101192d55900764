//! Quitting and failing, as an app that the Finder has started.

use std::ffi::CStr;
use std::sync::OnceLock;

use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};

static MAY_QUIT: OnceLock<Box<dyn Fn() -> bool + Send + Sync>> = OnceLock::new();
/// The class of winit 0.30's application delegate.
const DELEGATE: &CStr = c"WinitApplicationDelegate";

type ShouldTerminate = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> usize;

/// Returns `NSTerminateNow`, which is 1, or `NSTerminateCancel`, which is 0.
extern "C-unwind" fn should_terminate(_: *mut AnyObject, _: Sel, _: *mut AnyObject) -> usize {
    usize::from(MAY_QUIT.get().is_none_or(|may_quit| may_quit()))
}

/// Has the system ask `may_quit` before it ends the program.
///
/// Cmd+Q, the Dock and logging out all send `terminate:`, which winit lets through with no close
/// request. AppKit asks the delegate first, if it has this method.
pub fn intercept_quit(may_quit: impl Fn() -> bool + Send + Sync + 'static) {
    _ = MAY_QUIT.set(Box::new(may_quit));
    let Some(class) = AnyClass::get(DELEGATE) else { return };
    // SAFETY: the function has the signature that the selector and the type string give, and the
    // class has no such method.
    unsafe {
        let method = std::mem::transmute::<ShouldTerminate, Imp>(should_terminate);
        let selector = objc2::sel!(applicationShouldTerminate:);
        objc2::ffi::class_addMethod(
            std::ptr::from_ref(class).cast_mut(),
            selector,
            method,
            c"Q@:@".as_ptr(),
        );
    }
}

/// Shows an error in a box if the Finder started the program, since nobody then reads its standard
/// error. The Finder's programs are children of process 1.
pub fn alert(text: &str) {
    if std::os::unix::process::parent_id() == 1 {
        let script = [
            "on run argv",
            "display alert \"oneframe\" message (item 1 of argv) as critical",
            "end run",
        ];
        let lines = script.into_iter().flat_map(|line| ["-e", line]);
        _ = std::process::Command::new("/usr/bin/osascript")
            .args(lines)
            .args(["--", text])
            .status();
    }
}
