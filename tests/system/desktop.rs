//! A private X display, and the program's window on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{Image, Sandbox, finished};

/// Ends its process when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub sandbox: Sandbox,
    pub display: String,
    _server: Process,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    process: Process,
}

/// Waits for something that should come soon. The limit only stops a failing test from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(command.spawn().expect("Xvfb is needed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { sandbox: Sandbox::new(), display: format!(":{number}"), _server: server }
    }

    pub fn tool(&self, program: &str, arguments: &[&str]) -> Option<String> {
        let ran = finished(
            Command::new(program).args(arguments).env("DISPLAY", &self.display).current_dir(self.sandbox.path("")),
        );
        (ran.code == Some(0)).then(|| ran.out.trim().into())
    }

    pub fn open(&self, arguments: &str, environment: &[(&str, &str)]) -> Window<'_> {
        let mut command = self.sandbox.command(arguments);
        command.envs(environment.iter().copied());
        self.show(command)
    }

    pub fn show(&self, mut command: Command) -> Window<'_> {
        let process = Process(command.env("DISPLAY", &self.display).spawn().unwrap());
        let pid = process.0.id().to_string();
        let id = eventually("the window opens", || {
            self.tool("xdotool", &["search", "--all", "--onlyvisible", "--pid", &pid, "--name", "^Fingerspell$"])
        });
        let window = Window { desktop: self, id, process };
        window.drive("windowfocus --sync ID");
        window
    }
}

impl Window<'_> {
    /// Runs xdotool, with `ID` standing for the window.
    pub fn drive(&self, commands: &str) {
        self.desktop.tool("xdotool", &commands.replace("ID", &self.id).split(' ').collect::<Vec<_>>()).unwrap();
    }

    pub fn enter(&self, text: &str) {
        self.type_in(text);
        self.drive("key Return");
    }

    pub fn type_in(&self, text: &str) {
        self.desktop.tool("xdotool", &["type", "--", text]).unwrap();
    }

    pub fn picture(&self) -> Image {
        self.desktop.tool("import", &["-window", &self.id, "PNG24:shot.png"]).unwrap();
        self.desktop.sandbox.picture("shot.png")
    }

    /// The picture, once it has stopped changing and passes `test`.
    #[track_caller]
    pub fn settled(&self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        let mut last = None;
        eventually(what, || {
            std::thread::sleep(Duration::from_millis(300));
            let now = self.picture();
            last.replace(now.clone()).filter(|last| *last == now && test(last))
        })
    }

    /// Whether a library or a file with this in its name is in the program's memory.
    pub fn has_loaded(&self, name: &str) -> bool {
        std::fs::read_to_string(format!("/proc/{}/maps", self.process.0.id())).unwrap().contains(name)
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.process.0.try_wait().unwrap()?.code()
    }

    /// Closes it as Ctrl-C does, and returns its exit code.
    pub fn close(mut self) -> Option<i32> {
        self.desktop.tool("sh", &["-c", &format!("kill -INT {}", self.process.0.id())]).unwrap();
        self.process.0.wait().unwrap().code()
    }
}
