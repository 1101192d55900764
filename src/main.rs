fn main() -> std::process::ExitCode {
    oneframe::run()
}
