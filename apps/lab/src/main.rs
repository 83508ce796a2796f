//! The `sixfold-lab` program, over the standard subsystems.

fn main() -> std::process::ExitCode {
    sixfold_lab::run(sixfold_game::Registry::standard())
}
