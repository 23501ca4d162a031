//! Giving freed memory back to the system.

/// Once a large block has been freed, glibc takes blocks of up to 32 MB from heaps that it seldom shrinks, one for
/// each thread. Pictures and mazes come and go at such sizes, so the process would only ever grow.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it is called before the window starts any thread.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_ARENA_MAX, 4);
    }
}
