use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// The system's allocator keeps what each thread has freed, so each large job would add to the last.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    thread::spawn(give_memory_back);
    catspaw::main()
}

/// The allocator returns freed memory only while it is busy, so an idle bot would keep its peak.
/// Returning it at each free would slow a large close by a quarter.
fn give_memory_back() {
    // A thread with no heap of its own collects nothing.
    let heap = mimalloc::Heap::new();
    loop {
        thread::sleep(Duration::from_secs(5));
        heap.collect(true);
    }
}
