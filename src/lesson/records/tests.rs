use std::fs;

use super::*;

fn records(folder: &std::path::Path) -> Records {
    Records::new(Rc::new(store::Folder(folder.into())))
}

#[test]
fn version_1_opens_as_version_2_does_and_is_upgraded_whole_by_the_next_answer() {
    let [old, new] = [
        include_str!("../../../tests/fixtures/progress-v1.json"),
        include_str!("../../../tests/fixtures/progress-v2.json"),
    ];
    let [upgraded, added_to] = [old, new].map(|fixture| {
        let storage = Rc::new(store::MemoryStorage::default());
        storage.write("progress/learner-ana.1.json", fixture).unwrap();
        Records::new(storage.clone()).add("Ana", &attempt(5)).unwrap();
        storage.read("progress/learner-ana.1.json").unwrap()
    });
    assert_eq!(upgraded, added_to);
    assert!(upgraded.contains(r#""version":3"#) && upgraded.matches(r#""alphabet_id":"asl""#).count() == 2);
}

#[test]
fn every_field_of_the_course_and_of_making_is_restored_and_backed_up_again() {
    for (fixture, answers) in [
        (include_str!("../../../tests/fixtures/progress-v2-course.json"), 2),
        (include_str!("../../../tests/fixtures/progress-v3.json"), 0),
    ] {
        let records = Records::new(Rc::new(store::MemoryStorage::default()));
        assert_eq!(records.restore(fixture, "backup.json").unwrap(), ("Al".into(), answers));
        assert_eq!(records.restore(fixture, "backup.json").unwrap().1, 0);
        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        let mut upgraded = json(fixture);
        upgraded["version"] = VERSION.into();
        assert_eq!(json(&Records::backup("Al", &records.load("Al").0)), upgraded);
    }
}

fn attempt(time: u64) -> [Attempt; 1] {
    [Attempt { time, ..Attempt::default() }]
}

#[test]
fn two_windows_lose_nothing_of_each_others() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for (learner, first) in [("Ana", 0), ("ana", 100)] {
            let folder = folder.path();
            scope.spawn(move || {
                (first..first + 20).for_each(|time| records(folder).add(learner, &attempt(time)).unwrap())
            });
        }
    });
    let (history, faults) = records(folder.path()).load("ANA");
    assert_eq!((history.attempts.len(), faults), (40, vec![]));
}

#[test]
fn any_name_stays_in_the_folder_and_apart_from_others() {
    let folder = tempfile::tempdir().unwrap();
    let (records, names) = (records(folder.path()), ["../x", "a b", "a-b", "con", "Zoë"]);
    names.iter().for_each(|name| records.add(name, &attempt(1)).unwrap());
    assert!(records.everyone().0.iter().map(|(name, _)| name).eq(names));
    assert!(names.iter().all(|name| records.load(name).0.attempts.len() == 1));
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_reported_and_a_killed_save_is_ignored() {
    let fixture = include_str!("../../../tests/fixtures/progress-v1.json");
    for (contents, message) in [
        (&fixture[..200], "is not valid JSON"),
        (&fixture.replace("\"version\": 1", "\"version\": 99"), "install a newer"),
        ("", "is empty"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let records = records(folder.path());
        let path = folder.path().join("progress/learner-ana.1.json");
        fs::create_dir(folder.path().join("progress")).unwrap();
        fs::write(&path, contents).unwrap();
        fs::write(path.with_file_name(".fingerspell-killed.part"), &fixture[..90]).unwrap();
        records.add("Ana", &attempt(5)).unwrap();
        let (history, faults) = records.load("Ana");
        assert_eq!((history.attempts, faults.len()), (attempt(5).into(), 1));
        assert!(faults[0].cause().contains(message));
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }
}

#[test]
fn files_from_other_computers_count_under_any_name_and_a_copy_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let (records, path) = (records(folder.path()), |name: &str| folder.path().join("progress").join(name));
    for (time, name) in [(1, "learner-ben.1 - Copy.json"), (2, "room 4/learner-ben.1.json"), (3, "learner-ben2.1.json")]
    {
        records.add("Ben", &attempt(time)).unwrap();
        fs::create_dir_all(path("room 4")).unwrap();
        fs::rename(path("learner-ben.1.json"), path(name)).unwrap();
    }
    records.add("Ben", &attempt(4)).unwrap();
    fs::copy(path("learner-ben.1.json"), path("learner-ben.1 (1).json")).unwrap();
    records.add("Ben", &attempt(5)).unwrap();
    records.add("Ana", &attempt(6)).unwrap();
    fs::write(path("results.csv"), "learner,word").unwrap();
    fs::write(path("Thumbs.db"), "x").unwrap();

    let (history, faults) = records.load("ben");
    assert!(history.attempts.iter().map(|attempt| attempt.time).eq(1..=5));
    assert!(faults.len() == 1 && faults[0].place().ends_with("results.csv"), "{faults:?}");
    assert_eq!(
        records.everyone().0,
        [("Ana".into(), History { attempts: attempt(6).into(), ..History::default() }), ("Ben".into(), history)]
    );
}

/// Counts the bytes that are read and written.
#[derive(Default)]
struct Metered(store::MemoryStorage, std::cell::Cell<usize>);

impl Storage for Metered {
    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }

    fn has(&self, name: &str) -> bool {
        self.0.has(name)
    }

    fn read(&self, name: &str) -> Result<String> {
        self.0.read(name).inspect(|text| self.1.update(|bytes| bytes + text.len()))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        self.1.update(|bytes| bytes + text.len());
        self.0.write(name, text)
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.0.remove(name)
    }
}

#[test]
fn an_answer_touches_as_many_bytes_after_a_long_history_as_after_a_short_one() {
    let [short, long] = [0, 20].map(|full_files| {
        let storage = Rc::new(Metered::default());
        let earlier = Records::new(storage.clone());
        (0..full_files).for_each(|_| earlier.add("Ana", &vec![Attempt::default(); ATTEMPTS_A_FILE]).unwrap());
        earlier.add("Ana", &vec![Attempt::default(); 100]).unwrap();
        storage.1.set(0);
        Records::new(storage.clone()).add("Ana", &attempt(1)).unwrap();
        storage.1.get()
    });
    assert!(short > 0 && short == long, "{short} and {long}");
}
