fn main() {
    // `include_dir!` notices a changed file, but not a new one.
    println!("cargo::rerun-if-changed=assets/scenes");
    println!("cargo::rerun-if-changed=assets/lessons");

    // The limits on nesting and recursion assume the 8 MiB stack that other systems give the main thread. Windows gives 1.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        println!(
            "cargo::rustc-link-arg-bins={}{}",
            if is_msvc { "/STACK:" } else { "-Wl,--stack," },
            8 << 20
        );
    }
}
