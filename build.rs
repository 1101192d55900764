//! Rebuilds when a built-in scene is added, and gives the Windows program a larger stack.

const STACK_BYTES: u32 = 8 << 20;

fn main() {
    // `include_dir!` notices a changed file, but not a new one.
    println!("cargo::rerun-if-changed=assets/scenes");
    println!("cargo::rerun-if-changed=assets/lessons");

    // The limits on nesting and recursion assume the 8 MiB stack that other systems give the main
    // thread. Windows gives 1 MiB.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
}
