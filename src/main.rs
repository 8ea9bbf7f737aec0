fn main() -> std::process::ExitCode {
    catspaw::main()
}
