//! The limit on the command's memory. The allocator counts, so nothing has to be estimated.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);
static HEAP: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
/// The prefix of the error message if memory runs out.
static ERROR_PREFIX: Mutex<String> = Mutex::new(String::new());

/// Limits the heap to what the machine, or the container, has free.
pub fn set_limit() {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free =
        container.into_iter().chain([system.available_memory()]).filter(|&bytes| bytes > 0).min();
    LIMIT.store(free.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX), Relaxed);
}

/// Runs a job that may allocate at most `more_bytes` on top of the present heap.
pub fn with_limit<T>(more_bytes: usize, job: impl FnOnce() -> T) -> T {
    let outer = LIMIT.fetch_min(HEAP.load(Relaxed) + more_bytes, Relaxed);
    let outcome = job();
    LIMIT.store(outer, Relaxed);
    outcome
}

pub fn limit() -> u64 {
    LIMIT.load(Relaxed) as u64
}

pub fn heap_bytes() -> u64 {
    HEAP.load(Relaxed) as u64
}

/// The most that the heap has held since the last call.
pub fn take_peak() -> u64 {
    PEAK.swap(0, Relaxed) as u64
}

/// Sets the file that an out-of-memory error names from now on.
pub fn blame(file: Option<&str>) {
    let prefix = file.map(|file| format!("{file}: ")).unwrap_or_default();
    ERROR_PREFIX.lock().into_iter().for_each(|mut own| own.clone_from(&prefix));
}

/// An allocator that ends the process with the status of bad input when it passes the limit, or the
/// system has no more memory. The standard library would abort, and has no stable hook for that.
struct LimitedAllocator;

#[global_allocator]
static ALLOCATOR: LimitedAllocator = LimitedAllocator;

fn counted(more_bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let heap = HEAP.fetch_add(more_bytes, Relaxed).saturating_add(more_bytes);
    PEAK.fetch_max(heap, Relaxed);
    let block = if heap <= LIMIT.load(Relaxed) { allocate() } else { std::ptr::null_mut() };
    if block.is_null() { refuse(heap) } else { block }
}

#[cold]
fn refuse(heap: usize) -> ! {
    use std::io::Write;
    let prefix = ERROR_PREFIX.try_lock();
    let prefix = prefix.as_deref().map_or("", String::as_str);
    let _ = writeln!(
        std::io::stderr(),
        "error: {prefix}the job would not fit in memory: the limit is about {} MB; split the input",
        heap.min(LIMIT.load(Relaxed)) / 1_000_000
    );
    // What runs at the exit may allocate too.
    LIMIT.store(usize::MAX, Relaxed);
    std::process::exit(crate::BAD_INPUT.into())
}

// SAFETY: every call is passed on to `System` as it came, and none unwinds.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for LimitedAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HEAP.fetch_sub(layout.size(), Relaxed);
        counted(size, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}
