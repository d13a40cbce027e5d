//! The memory that Linux's control groups leave to this process, in a container or a service.
//!
//! `sysinfo` reads only the group at the root, and so misses the limits of systemd and Slurm.

use std::fs::read_to_string;
use std::path::Path;

/// The bytes that are left under the tightest limit, if there is one. `root` is `/` except in
/// tests.
pub fn available_bytes(root: &Path) -> Option<u64> {
    let groups = read_to_string(root.join("proc/self/cgroup")).ok()?;
    let available = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        // Version 2 has one hierarchy, and version 1 has one for each controller.
        let (mount, limit_file, usage_key) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon "),
            "memory" => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        // The limits of all parents hold too. A container sees its own group as the topmost.
        let parents = Path::new(group.trim_start_matches('/')).ancestors();
        parents.filter_map(|it| left_in(&root.join(mount).join(it), limit_file, usage_key)).min()
    });
    available.min()
}

/// Cached files do not count as used, since the kernel drops them when memory is needed.
fn left_in(group: &Path, limit_file: &str, usage_key: &str) -> Option<u64> {
    let limit: u64 = read_to_string(group.join(limit_file)).ok()?.trim().parse().ok()?;
    let statistics = read_to_string(group.join("memory.stat")).unwrap_or_default();
    let used = statistics.lines().find_map(|line| line.strip_prefix(usage_key)?.parse().ok());
    Some(limit.saturating_sub(used.unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    fn available_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        super::available_bytes(root.path())
    }

    #[test]
    fn the_tightest_limit_counts_less_what_is_in_use() {
        let container = [
            ("proc/self/cgroup", "0::/\n"),
            ("sys/fs/cgroup/memory.max", "5000\n"),
            ("sys/fs/cgroup/memory.stat", "anon_thp 7\nanon 1000\nfile 3900\n"),
        ];
        assert_eq!(available_with(&container), Some(4000));
        let service = [
            ("proc/self/cgroup", "0::/slice/job/step\n"),
            ("sys/fs/cgroup/slice/memory.max", "3000\n"),
            ("sys/fs/cgroup/slice/job/memory.max", "9000\n"),
            ("sys/fs/cgroup/slice/job/step/memory.max", "max\n"),
        ];
        assert_eq!(available_with(&service), Some(3000));
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 500\n"),
        ];
        assert_eq!(available_with(&version_1), Some(1500));
        assert_eq!(available_with(&[container[0], ("sys/fs/cgroup/memory.max", "max\n")]), None);
    }
}
