//! The comparison's command.

fn main() -> std::process::ExitCode {
    hitmask_peers::main()
}
