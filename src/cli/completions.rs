//! `tilescope completions`

use clap::CommandFactory;
use clap::builder::Resettable;
use clap_complete::Shell;

use super::args::Cli;

pub fn script(shell: Shell) -> String {
    let mut command = Cli::command();
    if shell == Shell::Zsh {
        // The generated script expects the subcommand after the browser's paths, so drop the paths.
        let options = command.get_arguments().filter(|argument| !argument.is_positional());
        let options = options.map(|option| {
            option.clone().requires(Resettable::Reset).conflicts_with(Resettable::Reset)
        });
        command = clap::Command::new("tilescope")
            .version(env!("CARGO_PKG_VERSION"))
            .args(options)
            .subcommands(command.get_subcommands().cloned());
    }
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tilescope", &mut script);
    let script = String::from_utf8_lossy(&script);
    match shell {
        // Restore the completion of paths, both in place of a subcommand and after another path.
        Shell::Zsh => script
            .replacen(":_tilescope_commands\"", ":{_tilescope_commands; _files}\"", 1)
            .replacen(
                "        case $line[1] in\n",
                "        [[ -e $line[1] ]] && _files\n        case $line[1] in\n",
                1,
            ),
        _ => script.into_owned(),
    }
}
