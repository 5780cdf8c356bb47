//! The other paths by which mounts lead to a file.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

pub(super) struct Mounts(Vec<Mount>);

/// A folder of a file system, shown at some point.
struct Mount {
    device: PathBuf,
    folder: PathBuf,
    point: PathBuf,
    kind: PathBuf,
}

impl Mounts {
    pub(crate) fn here() -> io::Result<Mounts> {
        fs::read("/proc/self/mountinfo").map(|table| Mounts::parse(&table))
    }

    fn parse(table: &[u8]) -> Mounts {
        let mount = |line: &[u8]| {
            let mut fields = line.split(|&byte| byte == b' ').map(unescaped);
            let (device, folder, point) = (fields.nth(2)?, fields.next()?, fields.next()?);
            let kind = fields.skip_while(|field| field != "-").nth(1)?;
            Some(Mount { device, folder, point, kind })
        };
        Mounts(table.split(|&byte| byte == b'\n').filter_map(mount).collect())
    }

    /// Where the file systems of these kinds are mounted.
    pub(crate) fn points_of(&self, kinds: &[&str]) -> impl Iterator<Item = PathBuf> {
        self.0.iter().filter(|mount| kinds.iter().any(|kind| mount.kind == **kind)).map(|mount| mount.point.clone())
    }

    /// A path and its aliases. Every mount on the way to it counts, and not only the last, because a right on any alias
    /// of a folder holds for all that is mounted beneath the folder itself.
    pub(crate) fn paths_to(&self, path: &Path) -> BTreeSet<PathBuf> {
        let mut paths = BTreeSet::from([path.to_owned()]);
        for mount in &self.0 {
            let Ok(rest) = path.strip_prefix(&mount.point) else { continue };
            let within = mount.folder.join(rest);
            for other in self.0.iter().filter(|other| other.device == mount.device) {
                paths.extend(within.strip_prefix(&other.folder).map(|rest| other.point.join(rest).iter().collect()));
            }
        }
        paths
    }
}

/// The table writes a blank or a backslash as a backslash and three octal digits.
fn unescaped(field: &[u8]) -> PathBuf {
    let mut pieces = field.split(|&byte| byte == b'\\');
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
        bytes.extend(u8::from_str_radix(&String::from_utf8_lossy(digits), 8));
        bytes.extend(rest);
    }
    OsString::from_vec(bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_through_every_mount_on_the_way_to_it() {
        let mounts = Mounts::parse(
            br"1 0 8:1 / / rw shared:1 - ext4 /dev/sda rw
2 1 8:1 / /mnt/distro ro - ext4 /dev/sda rw
3 1 8:2 /homes /home rw shared:2 master:1 - ext4 /dev/sdb rw
4 1 8:2 /homes/ada /srv/a\040b\134c rw - ext4 /dev/sdb rw
5 1 8:2 /homes/ada/saved /srv/file rw - ext4 /dev/sdb rw
6 1 8:2 /homes/bea /srv/other rw - ext4 /dev/sdb rw
7 1 0:5 / /jail/proc rw - proc proc rw
",
        );
        let paths = mounts.paths_to(Path::new("/home/ada/saved"));
        let paths: Vec<_> = paths.iter().flat_map(|path| path.to_str()).collect();
        assert_eq!(paths, ["/home/ada/saved", "/mnt/distro/home/ada/saved", r"/srv/a b\c/saved", "/srv/file"]);
        assert!(mounts.points_of(&["proc"]).eq([Path::new("/jail/proc")]));
    }
}
