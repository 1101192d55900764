# Sourced by the scripts that build for another platform.

# blake3 would otherwise want that platform's assembler.
export CARGO_FEATURE_PURE=1

# Runs `cargo COMMAND --target TARGET …`. If the toolchain has no standard library for it, one is built from rust-src.
cargo_for() {
    local target=$1 command=$2
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "$command" --locked --target "$target" "$@"
    else
        # In a folder of its own, since each change of RUSTC_BOOTSTRAP rebuilds every macro.
        CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/with-std" RUSTC_BOOTSTRAP=1 cargo "$command" -Zbuild-std --locked --target "$target" "$@"
    fi
}
