//! The `fingerspell` command.

fn main() -> std::process::ExitCode {
    fingerspell::run()
}
