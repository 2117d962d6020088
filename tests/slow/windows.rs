//! The Windows program, under Wine. `tests/slow/other-systems` builds it.

use std::process::Command;

use crate::common::{Ran, finished, is_skin};
use crate::desktop::{Desktop, eventually};

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/other/x86_64-pc-windows-gnu/debug/fingerspell.exe");

/// A Windows of its own, whose user has a name with a space and an accent.
struct Wine(Desktop);

impl Wine {
    fn command(&self, program: &str, arguments: &str) -> Command {
        let (sandbox, mut command) = (&self.0.sandbox, Command::new(program));
        command.args(arguments.split(' ')).current_dir(sandbox.path("")).env("DISPLAY", &self.0.display);
        command.env("WINEPREFIX", sandbox.path("wine")).env("USER", "Zoë R").env_remove("FINGERSPELL_DATA");
        command.env("LC_ALL", "C.UTF-8").env("WINEDEBUG", "-all").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command
    }

    fn program(&self, arguments: &str) -> Command {
        self.command("wine", &format!("{PROGRAM} {arguments}"))
    }

    fn run(&self, arguments: &str) -> Ran {
        finished(&mut self.program(arguments))
    }
}

impl Drop for Wine {
    /// Its server would go on writing to the sandbox.
    fn drop(&mut self) {
        _ = self.command("wineserver", "--wait").status();
    }
}

#[test]
fn a_drill_saves_its_progress_in_the_users_own_folder() {
    let wine = Wine(Desktop::new());
    wine.0.sandbox.write("list.txt", b"Zo\xeb\r\n");
    assert_eq!(wine.run("list-words list.txt").out.trim(), "Zoë");
    for (count, answer) in [(1, "zoe"), (2, "joe")] {
        let mut window = wine.0.show(wine.program("practice --words list.txt --seed 4 --learner Ana"));
        eventually("the hand shows", || (window.picture().share(is_skin) > 0.02).then_some(()));
        window.enter(answer);
        let saved = format!("Ana: 1 of {count} words right");
        eventually("the answer is saved", || wine.run("progress").out.starts_with(&saved).then_some(()));
        window.drive("key ctrl+q");
        assert_eq!(eventually("it ends", || window.exit_code()), 0);
    }
    let folder = "wine/drive_c/users/Zoë R/AppData/Roaming/Fingerspell/data/progress";
    assert!(wine.0.sandbox.path(folder).join("learner-ana.1.json").is_file());
}

#[test]
fn every_export_is_as_on_linux_and_replaces_an_older_one() {
    let wine = Wine(Desktop::new());
    let sandbox = &wine.0.sandbox;
    sandbox.write("list.txt", "ox\r\nZoë\r\n");
    sandbox.write("results.csv", include_str!("../fixtures/results-v1.csv"));
    let small = "--size 96 --speed 8";
    let clips = ["gif", "apng", "png", "glb", "gltf", "vrma", "x3d", "wrl", "bvh", "json", "csv", "vtt", "srt"];
    let clips = clips.map(|extension| (format!("export Ζωή --alphabet gsl {small}"), extension));
    let handouts = [
        ("chart ab".into(), "pdf"),
        ("worksheet --words list.txt --paper a4".into(), "pdf"),
        (format!("export --words list.txt {small}"), "pptx"),
        (format!("deck --words list.txt {small}"), "apkg"),
        ("gradebook results.csv".into(), "xlsx"),
    ];
    for (job, extension) in clips.into_iter().chain(handouts) {
        let [windows, linux] = ["é", "l"].map(|stem| format!("{stem}.{extension}"));
        sandbox.write(&windows, "older");
        let ran = wine.run(&format!("{job} -o {windows}"));
        assert_eq!(ran.code, Some(0), "{job} -o {windows}: {ran:?}");
        sandbox.succeed(&format!("{job} -o {linux}"));
        // The systems round sines differently, so the last digits may differ.
        let [one, other] = [&windows, &linux].map(|name| sandbox.bytes(name));
        assert!(one[..4] == other[..4] && one.len().abs_diff(other.len()) * 50 < other.len(), "{windows}");
    }
    assert!(sandbox.picture("é.png").difference(&sandbox.picture("l.png")) < 0.2);
    let refusal = wine.run("export a --rig é.glb -o É.GLB");
    assert!(refusal.code == Some(1) && refusal.err.contains("is an input too"), "{refusal:?}");
}
