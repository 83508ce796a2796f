//! The `sixfold` program: the command line, over the standard subsystems.

fn main() -> std::process::ExitCode {
    sixfold::run(sixfold_game::Registry::standard())
}
