//! What this system's kernel offers for confining a program.

#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// From Linux 5.13, if it is enabled.
    Landlock,
    /// Landlock guards a file's length, from Linux 6.2.
    GuardedTruncation,
    /// Landlock guards other processes from signals, from Linux 6.12.
    GuardedSignals,
    /// Landlock guards Unix sockets from connections, from Linux 7.1.
    #[cfg(target_os = "linux")]
    GuardedSockets,
    /// seccompiler knows only the 64-bit x86, Arm and RISC-V.
    CallFilter,
    /// `/proc` names each thread's children.
    ListedChildren,
}

impl Feature {
    #[cfg(target_os = "linux")]
    pub(crate) fn is_here(self) -> bool {
        use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};

        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let guards = |access: AccessFs| strict().handle_access(access).and_then(Ruleset::create).is_ok();
        match self {
            Feature::Landlock => guards(AccessFs::ReadFile),
            Feature::GuardedTruncation => guards(AccessFs::Truncate),
            Feature::GuardedSignals => strict().scope(Scope::Signal).and_then(Ruleset::create).is_ok(),
            Feature::GuardedSockets => guards(AccessFs::ResolveUnix),
            Feature::CallFilter => seccompiler::TargetArch::try_from(std::env::consts::ARCH).is_ok(),
            Feature::ListedChildren => std::path::Path::new("/proc/thread-self/children").exists(),
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn is_here(self) -> bool {
        false
    }
}
