//! What a shell script cannot do, for the tests of confinement, which compile it. It exits with 0 unless it is refused.

use std::env;
use std::ffi::{CString, c_char, c_int, c_long, c_ulong, c_void};
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Error};
use std::net::TcpListener;
use std::os::fd::AsRawFd;
use std::os::unix::net::{UnixDatagram, UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr::null;

unsafe extern "C" {
    fn fcntl(file: c_int, request: c_int, ...) -> c_int;
    fn getegid() -> u32;
    fn geteuid() -> u32;
    fn ioctl(file: c_int, request: c_ulong, ...) -> c_int;
    fn mount(from: *const c_char, to: *const c_char, kind: *const c_char, flags: c_ulong, data: *const c_void)
    -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn prlimit(process: c_int, resource: c_int, new: *const [u64; 2], old: *const c_void) -> c_int;
    fn sched_setaffinity(process: c_int, size: usize, processors: *const [u8; 128]) -> c_int;
    fn sched_setscheduler(process: c_int, policy: c_int, priority: *const c_int) -> c_int;
    fn sem_open(name: *const c_char, flags: c_int, ...) -> *const c_void;
    fn sem_unlink(name: *const c_char) -> c_int;
    fn setpriority(kind: c_int, process: c_int, niceness: c_int) -> c_int;
    fn setsid() -> c_int;
    fn syscall(number: c_long, ...) -> c_long;
    fn unshare(spaces: c_int) -> c_int;
}

const X86: bool = cfg!(target_arch = "x86_64");
const SYS_GETPID: c_long = if X86 { 39 } else { 172 };
const SYS_IOPRIO_SET: c_long = if X86 { 251 } else { 30 };
const SYS_UNSHARE: c_long = if X86 { 272 } else { 97 };
const SYS_LANDLOCK_CREATE_RULESET: c_long = 444;
const X32_BIT: c_long = 1 << 30;
const CLONE_NEWNS: c_int = 0x2_0000;
const CLONE_NEWUSER: c_int = 0x1000_0000;
const CLONE_NEWPID: c_int = 0x2000_0000;
const CLONE_NEWNET: c_int = 0x4000_0000;
const MS_BIND: c_ulong = 0x1000;
const MS_REC_PRIVATE: c_ulong = 0x4_4000;
const RLIMIT_CPU: c_int = 0;
const SCHED_IDLE: c_int = 5;
const IOPRIO_IDLE: c_long = 3 << 13;
const FS_IOC_GETFLAGS: c_ulong = 0x8008_6601;
const FS_IOC_SETFLAGS: c_ulong = 0x4008_6602;
const F_SETLEASE: c_int = 1024;
const O_CREAT: c_int = 0o100;

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let number = |text: &str| text.parse::<c_int>().unwrap();
    // SAFETY: Every pointer is null where the call allows that, or else leads to a live value of the type that it takes.
    unsafe {
        match args[..] {
            ["limit", process] => done(prlimit(number(process), RLIMIT_CPU, &[1000; 2], null())),
            ["nice", process] => done(setpriority(0, number(process), 19)),
            ["pin", process] => done(sched_setaffinity(number(process), 128, &[0xff; 128])),
            ["idle", process] => done(sched_setscheduler(number(process), SCHED_IDLE, &0)),
            ["starve", process] => done(syscall(SYS_IOPRIO_SET, 1 as c_long, number(process) as c_long, IOPRIO_IDLE)),
            ["x32"] => allowed(syscall(X32_BIT | SYS_GETPID)),
            ["lease", path] => allowed(fcntl(File::open(path)?.as_raw_fd(), F_SETLEASE, 0)),
            ["flags", path] => {
                let (file, mut flags) = (File::open(path)?, 0 as c_long);
                ioctl(file.as_raw_fd(), FS_IOC_GETFLAGS, &raw mut flags);
                allowed(ioctl(file.as_raw_fd(), FS_IOC_SETFLAGS, &raw const flags))
            }
            ["send", path] => UnixDatagram::pair()?.0.send_to(b"deal", path).map(drop),
            ["connect", path] => UnixStream::connect(path).map(drop),
            ["serve", path] => UnixListener::bind(path).map(drop),
            ["tcp"] => TcpListener::bind("127.0.0.1:0").map(drop),
            ["semaphore"] => {
                let name = CString::new(format!("/mazzo-test-{}", std::process::id()))?;
                sem_open(name.as_ptr(), O_CREAT, 0o600, 0);
                done(sem_unlink(name.as_ptr()))
            }
            ["hold", mebibytes] => {
                let _held = black_box(vec![1u8; (number(mebibytes) as usize) << 20]);
                loop {
                    std::thread::park();
                }
            }
            ["in-new-session", ref command @ ..] => {
                setsid();
                run(command)
            }

            // These ask about the system, or run a command as another system would.
            ["landlock", version] => {
                done(syscall(SYS_LANDLOCK_CREATE_RULESET, 0usize, 0usize, 1usize) - number(version) as c_long)
            }
            ["in-namespaces", ref command @ ..] => {
                own_mounts(CLONE_NEWPID | CLONE_NEWNET)?;
                Command::new(command[0]).args(&command[1..]).status()?.success().then_some(()).ok_or(Error::other(""))
            }
            ["mount-proc"] => done(mount(c"proc".as_ptr(), c"/proc".as_ptr(), c"proc".as_ptr(), 0, null())),
            ["with-alias", from, to, ref command @ ..] => {
                own_mounts(0)?;
                done(mount(CString::new(from)?.as_ptr(), CString::new(to)?.as_ptr(), null(), MS_BIND, null()))?;
                run(command)
            }
            ["without-namespaces", ref command @ ..] => refuse(SYS_UNSHARE).and_then(|()| run(command)),
            ["without-landlock", ref command @ ..] => refuse(SYS_LANDLOCK_CREATE_RULESET).and_then(|()| run(command)),
            _ => panic!("no such try: {args:?}"),
        }
    }
}

fn done(result: impl Into<c_long>) -> io::Result<()> {
    if result.into() < 0 { Err(Error::last_os_error()) } else { Ok(()) }
}

/// For a call that not every kernel or file system knows.
fn allowed(result: impl Into<c_long>) -> io::Result<()> {
    let is_refusal = |kind| [io::ErrorKind::PermissionDenied, io::ErrorKind::ReadOnlyFilesystem].contains(&kind);
    done(result).or_else(|error| if is_refusal(error.kind()) { Err(error) } else { Ok(()) })
}

fn run(command: &[&str]) -> io::Result<()> {
    Err(Command::new(command[0]).args(&command[1..]).exec())
}

/// Becomes root in new namespaces, whose mounts no other process sees.
unsafe fn own_mounts(more_spaces: c_int) -> io::Result<()> {
    // SAFETY: The path ends in a zero, and the other pointers may be null.
    unsafe {
        let (user, group) = (geteuid(), getegid());
        done(unshare(CLONE_NEWUSER | CLONE_NEWNS | more_spaces))?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("0 {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("0 {group} 1"))?;
        done(mount(null(), c"/".as_ptr(), null(), MS_REC_PRIVATE, null()))
    }
}

/// Makes a call fail with ENOSYS from now on.
fn refuse(call: c_long) -> io::Result<()> {
    #[repr(C)]
    struct Step(u16, u8, u8, u32);
    #[repr(C)]
    struct Filter(u16, *const Step);
    const PR_SET_SECCOMP: c_int = 22;
    const PR_SET_NO_NEW_PRIVS: c_int = 38;
    let (load_number, if_it_is_the_call) = (Step(0x20, 0, 0, 0), Step(0x15, 0, 1, call as u32));
    let (fail, allow) = (Step(0x06, 0, 0, 0x5_0026), Step(0x06, 0, 0, 0x7fff_0000));
    let steps = [load_number, if_it_is_the_call, fail, allow];
    // SAFETY: The filter has the layout that the kernel reads, and its steps outlive the call.
    unsafe {
        done(prctl(PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize))?;
        done(prctl(PR_SET_SECCOMP, 2usize, &Filter(4, steps.as_ptr())))
    }
}
