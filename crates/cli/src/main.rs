//! The `astragal` command.

fn main() -> std::process::ExitCode {
    astragal_cli::run(std::env::args_os()).into()
}
