//! What stands at the end of each command's help.

use clap::Command;

const DISCLAIMER: &str = "This is fingerspelling, not translation. No Deaf signer has reviewed it.";
const FORMATS: &str = "\
Formats:
  pictures  .gif .apng .png (a still, or every frame as f%04d.png)
  video     .mp4 .webm .mov (these need ffmpeg)
  3D        .glb .gltf .vrma .x3d .wrl .bvh
  data      .json .csv (landmarks), .vtt .srt (captions)
  slides    .pptx (a clip for each line, or each entry of a list)

";

/// The arguments of each example. The first of a command's also stands in the program's own help.
const EXAMPLES: [(&str, &[&str]); 19] = [
    ("play", &["\"Hello Jazz 42\"", "play export", "Ada --speed 1 --loop --view mirror", "--text-file story.txt"]),
    ("learn", &["learn", "learn --alphabet dgs --hand left"]),
    (
        "practice",
        &[
            "practice --words week3.csv --learner Ana",
            "practice --quiz --drill names --seed 12",
            "practice --speed 4 --new-signers",
        ],
    ),
    ("progress", &["progress -o class.csv", "progress --learner Ana"]),
    ("list-alphabets", &["list-alphabets", "list-alphabets --json"]),
    ("list-words", &["list-words week3.xlsx", "list-words year.ods --sheet Fall --column Word --where Week=3"]),
    (
        "export",
        &[
            "export Ada -o ada.gif --speed 1 --tone brown",
            "export Ada -o ada.mp4 --speed 5 --manner fluent --signer 3 --motion-blur",
            "export Ada -o ada.webm --background transparent --size 1280x720",
            "export Ada -o ada.glb --rig character.glb",
            "export abcdefghijklmnopqrstuvwxyz -o letters.glb --split signs",
            "export --words week3.csv -o week3.pptx --seed 2",
            "export --words week3.csv -o clips --format mp4",
            "export --clip wave.json -o wave.gif",
        ],
    ),
    ("chart", &["chart Ada -o ada.png", "chart -o poster.pdf --paper letter", "chart -o cards.pdf --cards"]),
    (
        "worksheet",
        &[
            "worksheet --words week3.csv -o week3.pdf",
            "worksheet --words week3.csv -o quiz.pdf --kind answer-sheet --seed 2",
            "worksheet --words week3.csv -o bingo.pdf --kind bingo --players 24",
        ],
    ),
    ("deck", &["deck --words week3.csv -o week3.apkg"]),
    (
        "assignment",
        &[
            "assignment --words week3.csv --title Animals --site https://example.org/hand/",
            "assignment --words week3.csv --title Animals --test --replays 1 --site target/web -o animals.zip",
        ],
    ),
    (
        "gradebook",
        &["gradebook handed-in -o class.xlsx", "gradebook ana.txt ben.csv -o class.csv --next-list week4.txt"],
    ),
    ("mark", &["mark attempts.json", "mark attempts.json --alphabet dgs --json"]),
    ("draft", &["draft my-e.json --sign E -o mine.json", "draft letters.json --new Irish -o irish.json"]),
    ("edit", &["edit", "edit mine.json", "edit robot.x3d", "edit name.json wave.json", "edit --rig character.glb"]),
    ("view", &["view robot.x3d"]),
    ("scene", &["scene character.glb", "scene robot.x3d --json --fraction 0.5", "scene robot.x3d -o tree.svg"]),
    ("check", &["check --alphabet mine.json", "check --rig character.glb --hand left"]),
    (
        "completions",
        &[
            "completions bash > ~/.local/share/bash-completion/completions/fingerspell",
            "completions fish > ~/.config/fish/completions/fingerspell.fish",
            "completions zsh > ~/.zfunc/_fingerspell",
        ],
    ),
];

fn listed<'a>(examples: impl IntoIterator<Item = &'a &'a str>) -> String {
    examples.into_iter().fold("Examples:".into(), |text, arguments| format!("{text}\n  fingerspell {arguments}"))
}

pub fn with_examples(program: Command) -> Command {
    let firsts = EXAMPLES
        .iter()
        .filter(|(name, _)| !["deck", "assignment", "scene", "completions", "list-alphabets"].contains(name));
    let program = program.after_help(format!("{}\n\n{DISCLAIMER}", listed(firsts.map(|(_, examples)| &examples[0]))));
    program.mut_subcommands(|command| {
        let own = EXAMPLES.iter().filter(|(name, _)| *name == command.get_name()).flat_map(|(_, examples)| *examples);
        let text = format!("{}{}", if command.get_name() == "export" { FORMATS } else { "" }, listed(own));
        command.after_help(text)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use clap::CommandFactory;

    use super::*;
    use crate::cli::arguments::Arguments;

    #[test]
    fn every_command_has_examples_and_each_parses() {
        assert!(Arguments::command().get_subcommands().map(Command::get_name).eq(EXAMPLES.map(|(name, _)| name)));
        for example in EXAMPLES.iter().flat_map(|(_, examples)| *examples) {
            let words = ["fingerspell"].into_iter().chain(example.split(' ').take_while(|&word| word != ">"));
            Arguments::command().try_get_matches_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
        }
    }

    #[test]
    fn an_option_has_one_default_and_one_short_form_in_every_command() {
        let (program, mut known) = (Arguments::command(), HashMap::new());
        // A size is a window's, a clip's or a sheet's, and a title a page's or a deck's.
        let is_shared = |option: &&clap::Arg| option.get_long().is_some_and(|name| !["size", "title"].contains(&name));
        for option in program.get_subcommands().flat_map(Command::get_arguments).filter(is_shared) {
            let own = (option.get_default_values(), option.get_short());
            assert_eq!(*known.entry(option.get_long()).or_insert(own), own, "{option}");
        }
    }
}
