//! The figures of `docs/performance.md`, all from one run. `benches/run` sets it up. It reads `/proc`, so it needs Linux.
#![allow(clippy::unwrap_used)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

#[path = "../../tests/common/attempts.rs"]
mod attempts;
#[path = "../../tests/common/avatar.rs"]
mod avatar;
mod random_input;

use fingerspell::{Alphabet, Manner, Rig, Speller, Style};

const RUNS: usize = 5;
const PEER: &str = "
from spoken_to_signed.gloss_to_pose.lookup.fingerspelling_lookup import FingerspellingPoseLookup
from pose_format.pose_visualizer import PoseVisualizer
found = FingerspellingPoseLookup().lookup('fingerspelling', 'fingerspelling', 'en', 'ase')
drawing = PoseVisualizer(getattr(found, 'pose', found))
drawing.save_gif('peer.gif', drawing.draw())";

fn program(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fingerspell"));
    command.args(arguments.split(' ')).env("FINGERSPELL_DATA", "data").stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn peak_mib(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// Waits for a process, and returns its peak memory in MiB.
fn finish(child: &mut Child) -> f64 {
    let mut peak = 0.0;
    loop {
        peak = peak_mib(child).unwrap_or(peak);
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success());
            return peak;
        }
        std::thread::sleep(Duration::from_millis(4));
    }
}

/// Seconds and MiB of one whole process.
fn once(command: &mut Command) -> [f64; 2] {
    let start = Instant::now();
    let peak = finish(&mut command.spawn().unwrap());
    [start.elapsed().as_secs_f64(), peak]
}

fn medians<const N: usize>(runs: usize, mut run: impl FnMut() -> [f64; N]) -> [f64; N] {
    let all: Vec<[f64; N]> = (0..runs).map(|_| run()).collect();
    std::array::from_fn(|figure| {
        let mut values: Vec<f64> = all.iter().map(|run| run[figure]).collect();
        values.sort_by(f64::total_cmp);
        values[runs / 2]
    })
}

fn against_the_peer() {
    let mut ours = program("export fingerspelling --speed 1.7 -o x.gif");
    let mut peer = Command::new(std::env::var_os("PEER_PYTHON").expect("benches/run sets PEER_PYTHON"));
    peer.args(["-c", PEER]).stdout(Stdio::null()).stderr(Stdio::null());
    // They take turns, so that a slow spell of the machine falls on both.
    let [seconds, mib, peer_seconds, peer_mib, ratio] = medians(RUNS, || {
        let ([seconds, mib], [peer_seconds, peer_mib]) = (medians(3, || once(&mut ours)), once(&mut peer));
        [seconds, mib, peer_seconds, peer_mib, peer_seconds / seconds]
    });
    let megabytes = |file| std::fs::metadata(file).unwrap().len() as f64 / 1e6;
    println!("GIF: {seconds:.2} s, {mib:.0} MiB, {:.2} MB", megabytes("x.gif"));
    println!(
        "peer: {peer_seconds:.2} s, {peer_mib:.0} MiB, {:.2} MB; ours is {ratio:.1} times as fast",
        megabytes("peer.gif")
    );
}

fn ten_times_the_text() {
    for format in ["gif", "mp4", "glb", "json"] {
        let [short, long] = [2, 20]
            .map(|words| once(&mut program(&format!("export {} -o x.{format}", "fingerspelling".repeat(words)))));
        println!(
            ".{format}, 280 letters against 28: {:.1} times the time ({:.2} s), {:.2} times the memory",
            long[0] / short[0],
            long[0],
            long[1] / short[1]
        );
    }
}

/// Seconds until a window has drawn, the window, and what else it prints.
fn first_frame(command: &mut Command) -> (f64, Child, impl Iterator<Item = std::io::Result<String>> + use<>) {
    let (start, mut child) = (Instant::now(), command.spawn().unwrap());
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "first frame");
    (start.elapsed().as_secs_f64(), child, lines)
}

/// `CHARACTER` names a file to time beside the made one, which has 66,000 triangles and a texture of 2048 pixels.
fn character() {
    std::fs::write("avatar.glb", avatar::Avatar { sides: 40, pixels: 2048, ..Default::default() }.glb()).unwrap();
    let files = ["avatar.glb".into()].into_iter().chain(std::env::var("CHARACTER"));
    for options in files.map(|file| format!("--rig {file}")).chain(["--look skin".into()]) {
        let [seconds, fps, mib] = medians(RUNS, || {
            let (seconds, mut child, mut lines) = first_frame(&mut program(&format!("--measure hello {options}")));
            let peak = finish(&mut child);
            let figures: serde_json::Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            [seconds, figures["fps"].as_f64().unwrap(), peak]
        });
        println!("{options}: first frame in {seconds:.2} s, {fps:.0} frames a second, {mib:.0} MiB");
    }
}

fn window() {
    std::fs::write("long.txt", "fingerspelling ".repeat(700)).unwrap();
    std::fs::write("longest.txt", &"fingerspelling ".repeat(7000)[..100_000]).unwrap();
    for (name, text, cache) in [
        ("one word", "hello", "false"),
        ("10,000 letters", "--text-file long.txt", "false"),
        ("100,000 characters", "--text-file longest.txt", "false"),
        ("no shader cache", "hello", "true"),
    ] {
        let [seconds] = medians(RUNS, || {
            let (seconds, mut child, _lines) =
                first_frame(program(&format!("--measure {text}")).env("MESA_SHADER_CACHE_DISABLE", cache));
            child.kill().and_then(|()| child.wait()).unwrap();
            [seconds]
        });
        println!("first frame, {name}: {seconds:.2} s");
    }
    for (look, options) in [("skin", "--look skin"), ("bones", "--look bones"), ("two hands", "--alphabet bsl")] {
        let [fps, slow, mib] = medians(3, || {
            let (_, mut child, mut lines) = first_frame(&mut program(&format!("--measure fingerspelling {options}")));
            let peak = finish(&mut child);
            let figures: serde_json::Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            [figures["fps"].as_f64().unwrap(), figures["p95_ms"].as_f64().unwrap(), peak]
        });
        println!("window, {look}: {fps:.0} frames a second, 95% within {slow:.1} ms, {mib:.0} MiB");
    }
    let mut child = program("a").spawn().unwrap();
    let ticks_after = |seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
    };
    let (settled, later) = (ticks_after(4), ticks_after(5));
    println!("idle: {} clock ticks of processor time in 5 s", later - settled);
    child.kill().and_then(|()| child.wait()).unwrap();
}

fn editor() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples");
    for (name, file) in
        [("a fingertip", "asl".into()), ("a spider's foot in its walk", format!("{examples}/spider-walk.json"))]
    {
        let [fps, slow, solve, slow_solve] = medians(3, || {
            // A drag is unsaved work, which the next run would offer to bring back.
            _ = std::fs::remove_dir_all("data/unsaved");
            let printed = program("edit --measure").arg(&file).output().unwrap().stdout;
            let figures: serde_json::Value =
                serde_json::from_str(String::from_utf8(printed).unwrap().lines().last().unwrap()).unwrap();
            ["/fps", "/p95_ms", "/others/solve_median_ms", "/others/solve_p99_ms"]
                .map(|figure| figures.pointer(figure).unwrap().as_f64().unwrap())
        });
        println!(
            "editor, dragging {name}: {fps:.0} frames a second, 95% within {slow:.1} ms; a solve {solve:.3} ms, 99% within {slow_solve:.2} ms"
        );
    }
}

fn planning() {
    let signs: Vec<char> = ('A'..='Z').chain('0'..='9').collect();
    let text: String = (0..signs.len())
        .flat_map(|a| [a].into_iter().chain((a + 1..signs.len()).flat_map(move |b| [a, b])))
        .map(|sign| signs[sign])
        .collect();
    let styles = [("careful", Style::default()), ("fluent", fluent(0)), ("another signer", fluent(1))];
    for (alphabet, (name, style)) in ["asl", "bsl"].into_iter().flat_map(|id| styles.map(|style| (id, style))) {
        let clip = Speller::new(Alphabet::open(alphabet, Rig::built_in()).unwrap()).spell(&text, &style).unwrap();
        let plan = |sign: fingerspell::TimedSign| milliseconds(|| clip.landmarks(sign.start.midpoint(sign.hold[0])));
        let times: Vec<f64> = clip.signs().map(plan).collect();
        let (mean, worst) = (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
        println!(
            "planning {} new pairs of {alphabet}, {name}: {mean:.2} ms a letter, at worst {worst:.0} ms",
            times.len()
        );
    }
}

fn fluent(signer: u32) -> Style {
    let mut style = Style::default();
    (style.manner, style.speed, style.signer) = (Manner::Fluent, 5.0, signer);
    style
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

fn signers() {
    let speller = Speller::new(Alphabet::asl());
    let plan = |signer| {
        let clip = speller.spell("Kimberly", &fluent(signer)).unwrap();
        clip.signs().map(|sign| clip.landmarks(sign.start.midpoint(sign.hold[0]))).collect::<Vec<_>>()
    };
    let worst = (1..=13).map(|signer| milliseconds(|| plan(signer))).fold(0.0, f64::max);
    println!("a new hand, with a whole name solved and planned: at worst {worst:.0} ms");

    // Shift+F6 asks for the next signer. Insert does nothing here, and costs as much to send.
    for (name, key) in [("one signer", "Insert"), ("13 changes of signer", "shift+F6")] {
        let [middle, worst] = medians(3, || {
            let text = "fingerspelling".repeat(3);
            let mut child = program(&format!("--measure {text} --speed 5")).spawn().unwrap();
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
            lines.next();
            let keys = format!(
                "search --sync --name ^Fingerspell$ windowfocus --sync key --repeat 13 --repeat-delay 500 {key}"
            );
            assert!(Command::new("xdotool").args(keys.split(' ')).status().unwrap().success());
            finish(&mut child);
            let figures: serde_json::Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            ["median_ms", "worst_ms"].map(|figure| figures[figure].as_f64().unwrap())
        });
        println!("window at 5 letters a second, {name}: frames take {middle:.1} ms, and at worst {worst:.1} ms");
    }
}

fn worksheet() {
    let words = include_str!("../../assets/words/en-words.txt").lines().step_by(69).take(30);
    std::fs::write("words.txt", words.collect::<Vec<_>>().join("\n")).unwrap();
    println!(
        "worksheet of 30 words: {:.2} s",
        medians(3, || once(&mut program("worksheet --words words.txt -o x.pdf")))[0]
    );
}

fn answers() {
    let figures: serde_json::Value =
        serde_json::from_slice(&program("progress --measure").output().unwrap().stdout).unwrap();
    let [short, long, opening] =
        [("answer", 0), ("answer", 1), ("opening", 1)].map(|(name, at)| 1000.0 * figures[name][at].as_f64().unwrap());
    println!("an answer: {short:.2} ms after 100, {long:.2} ms after 100,000, which is {:.2} times", long / short);
    println!("opening a drill after 100,000 answers: {opening:.0} ms");
}

/// Each learner has read 100 lists of 20 words, one word in four wrongly, and hands in one results file.
fn gradebook() {
    let words: Vec<&str> = include_str!("../../assets/words/en-words.txt").lines().collect();
    let figures = [20, 200].map(|learners| {
        let folder = format!("class{learners}");
        std::fs::create_dir(&folder).unwrap();
        for learner in 0..learners {
            let row = |number: usize| {
                let (word, is_right) = (words[number], !(number + learner).is_multiple_of(4));
                let (first, letters) = (word[..1].to_uppercase(), word.len());
                let (typed, mistake) = if is_right { (word.into(), String::new()) } else { (word[1..].to_owned(), first + " missed") };
                let time = format!("2026-03-{:02} 09:{:02}:{:02}", 1 + number / 100, number % 100 / 2, learner % 30 + number % 2 * 30);
                let (list, right) = (number / 20, u8::from(is_right));
                format!("Learner {learner},{time},American manual alphabet,Week {list},{word},{typed},{right},1.5,0,{letters},{letters},{mistake}\n")
            };
            let headings = "\u{feff}learner,time_utc,alphabet,drill,word,answer,right,speed,replays,letters,letters_right,mistakes\n";
            std::fs::write(format!("{folder}/{learner}.csv"), (0..2000).map(row).fold(headings.to_owned(), |text, row| text + &row)).unwrap();
        }
        let command = || program(&format!("gradebook {folder} -o x.csv"));
        let summary = String::from_utf8(command().output().unwrap().stdout).unwrap();
        assert_eq!(summary, format!("{learners} learners, {} answers\n", 2000 * learners));
        medians(RUNS, || once(&mut command()))
    });
    let [[few, _], [seconds, mib]] = figures;
    let [workbook, _] = medians(RUNS, || once(&mut program("gradebook class200 -o x.xlsx")));
    println!(
        "gradebook of 200 learners with 2,000 answers each: {seconds:.2} s as .csv, {workbook:.2} s as .xlsx, {mib:.0} MiB"
    );
    println!("that is {:.1} times as long as 20 learners take", seconds / few);
}

/// Each still sign is one frame. A wrong one has more rivals to be set against, and its hints to be worded.
fn marking() {
    for (alphabet, text) in [("asl", "abcdefghiklmnopqrstuvwxy"), ("jsl", "あいうえおかきくけこさしすせそたちつてと")]
    {
        once(&mut program(&format!("export {text} --alphabet {alphabet} -o own.json")));
        let right = attempts::of_holds(&serde_json::from_slice(&std::fs::read("own.json").unwrap()).unwrap(), 0.6);
        let mut wrong = right.clone();
        wrong
            .iter_mut()
            .zip(right.iter().cycle().skip(1))
            .for_each(|(attempt, next)| attempt["sign"] = next["sign"].clone());
        for (kind, some) in [("right", right), ("wrong", wrong)] {
            std::fs::write("tries.json", attempts::file(some.iter().cycle().take(2000).cloned().collect())).unwrap();
            let [prepare, each] = medians(RUNS, || {
                let printed =
                    program(&format!("mark tries.json --alphabet {alphabet} --measure")).output().unwrap().stdout;
                let figures: serde_json::Value = serde_json::from_slice(&printed).unwrap();
                ["prepare_ms", "attempt_ms"].map(|name| figures[name].as_f64().unwrap())
            });
            println!("marking {alphabet}, {kind} letters: {each:.3} ms a frame, after {prepare:.0} ms to prepare");
        }
    }
}

/// An argument runs only the parts whose names hold it.
fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts: [(&str, fn()); 12] = [
        ("peer", against_the_peer),
        ("scale", ten_times_the_text),
        ("window", window),
        ("memory", random_input::memory),
        ("character", character),
        ("editor", editor),
        ("planning", planning),
        ("signers", signers),
        ("worksheet", worksheet),
        ("answers", answers),
        ("gradebook", gradebook),
        ("marking", marking),
    ];
    parts.iter().filter(|(name, _)| name.contains(&wanted)).for_each(|(_, part)| part());
}
