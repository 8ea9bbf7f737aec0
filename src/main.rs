/// The system's allocator keeps what each thread has freed, so each large job would add to the last.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Otherwise freed memory goes back to the system only when more is wanted, and an idle bot keeps it.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    catspaw::main()
}
