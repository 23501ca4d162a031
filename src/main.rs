//! The `tailchaser` program.

fn main() -> std::process::ExitCode {
    tailchaser::cli::main(tailchaser::strategy::Catalog::default())
}
