//! How much memory the command uses, and how much more it may.

use cap::Cap;
use std::alloc::System;
use std::fs;
use std::path::Path;

/// Resident size would not do: it keeps what was freed. Counting costs one atomic operation an
/// allocation, and a steady tick makes none.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The address space that a thread's stack takes, and that glibc sets aside for its heap.
const STACK_BYTES: u64 = 2 << 20;
const ARENA_BYTES: u64 = 64 << 20;
/// Further threads share those heaps.
const ARENAS_A_CORE: usize = 8;

/// Whatever takes less is spared the time that it takes to learn what is free.
pub const LITTLE: u64 = 16 << 20;

pub fn heap_bytes() -> u64 {
    HEAP.allocated() as u64
}

/// What the machine, the control groups and the process's own limits all leave.
pub fn free() -> Option<u64> {
    free_on_machine().into_iter().chain(free_in_process(0)).min()
}

/// Whether so many more bytes can be taken, with a little to spare.
pub fn fits(bytes: u64) -> bool {
    bytes < LITTLE || free().is_none_or(|free| bytes + LITTLE <= free)
}

/// What the machine and the process's control groups have free.
pub fn free_on_machine() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    machine.into_iter().chain(free_in_groups(Path::new("/sys/fs/cgroup"), &groups)).min()
}

/// What Linux's `ulimit -v` and `ulimit -d` leave, once so many more threads have started.
pub fn free_in_process(new_threads: usize) -> Option<u64> {
    let (limits, status) = (Path::new("/proc/self/limits"), Path::new("/proc/self/status"));
    let free_under = |limit: &str, usage: &str, reserved: u64| {
        let used = number_in(status, usage)? * 1024 + reserved;
        Some(number_in(limits, limit)?.saturating_sub(used))
    };
    let arenas = new_threads
        .min(ARENAS_A_CORE * std::thread::available_parallelism().map_or(1, usize::from));
    let stacks = new_threads as u64 * STACK_BYTES;
    let addresses =
        free_under("Max address space", "VmSize:", stacks + arenas as u64 * ARENA_BYTES);
    addresses.into_iter().chain(free_under("Max data size", "VmData:", stacks)).min()
}

/// The number that follows `key` at the start of a line; `None` for the likes of `unlimited`.
fn number_in(file: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// The least room under any memory limit of the listed groups or their ancestors. `sysinfo` reads
/// only the root, and so misses the limit of a systemd unit.
fn free_in_groups(root: &Path, listing: &str) -> Option<u64> {
    let free_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limits, usage, cache): (_, &[&str], _, _) = match controllers {
            // Past `memory.high`, the kernel stalls the process.
            "" => ("", &["memory.max", "memory.high"], "memory.current", "inactive_file "),
            "memory" => (
                "memory",
                &["memory.limit_in_bytes"],
                "memory.usage_in_bytes",
                "total_inactive_file ",
            ),
            _ => return None,
        };
        let free_in = |group: &Path| {
            let read =
                |file: &str, key: &str| number_in(&root.join(mount).join(group).join(file), key);
            let reclaimable = read("memory.stat", cache).unwrap_or(0);
            let used = read(usage, "").unwrap_or(0).saturating_sub(reclaimable);
            Some(limits.iter().filter_map(|limit| read(limit, "")).min()?.saturating_sub(used))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(free_in).min()
    };
    listing.lines().filter_map(free_in_hierarchy).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("games/zone/memory.max", "max\n");
        write("games/memory.max", "1000\n");
        write("games/memory.current", "700\n");
        write("games/memory.stat", "anon 500\ninactive_file 200\n");
        write("memory/memory.limit_in_bytes", "300\n");
        assert_eq!(free_in_groups(root.path(), "0::/games/zone\n"), Some(500));
        assert_eq!(free_in_groups(root.path(), "4:memory:/unmounted\n1:cpu:/\n"), Some(300));
        assert_eq!(free_in_groups(root.path(), "0::/\n"), None);
        write("games/zone/memory.high", "400\n");
        assert_eq!(free_in_groups(root.path(), "0::/games/zone\n"), Some(400));
    }
}
