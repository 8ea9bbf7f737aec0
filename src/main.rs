/// The system's allocator keeps what each thread has freed, so each large job would add to the last.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    catspaw::main()
}
