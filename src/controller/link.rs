//! Reads the page's state from a link, and writes it into one.

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use form_urlencoded::Serializer;

use super::own_words::Given;
use super::{Choices, Controller, Page, Setting, preferences};
use crate::diagnostic::{Error, Result};
use crate::lesson::Assignment;
use crate::lesson::list::without_bullet;
use crate::spell::Manner;
use crate::store::{Carrier, Named, Storage, Versioned, one_of};

const MAX_LINK: usize = Assignment::MAX_LINK;
/// Bytes of a list that a link has room for, besides everything else.
const MAX_SHARED: usize = 22_490;
const MAX_QUOTED: usize = 24;
/// Of two names for a page, links are written with the first.
const PAGES: [(&str, Page); 8] = [
    ("spell", Page::Spell),
    ("learn", Page::Course),
    ("alphabet", Page::Alphabet),
    ("practise", Page::Practice),
    ("practice", Page::Practice),
    ("make", Page::Make),
    ("progress", Page::Progress),
    ("teach", Page::Teach),
];
const OF_TEXT: [Setting; 4] = [Setting::Text, Setting::Speed, Setting::Loop, Setting::Caption];
const OF_COMPARISON: [Setting; 2] = [Setting::Compare, Setting::OnlyDifferent];
const OF_DRILL: [Setting; 7] = [
    Setting::Drill,
    Setting::Count,
    Setting::MaxLength,
    Setting::DrillSpeed,
    Setting::FixedSpeed,
    Setting::Seed,
    Setting::NewSigners,
];
const OF_HAND: [Setting; 13] = [
    Setting::Alphabet,
    Setting::Numbers,
    Setting::Symbols,
    Setting::Hand,
    Setting::View,
    Setting::Camera,
    Setting::Look,
    Setting::Tone,
    Setting::Quality,
    Setting::Background,
    Setting::Moves,
    Setting::Signer,
    Setting::Manner,
];

/// Those of them that are no terms of an assignment.
const OF_PICTURE: [Setting; 6] =
    [Setting::Hand, Setting::View, Setting::Camera, Setting::Look, Setting::Tone, Setting::Background];

#[derive(Default)]
pub struct LinkState {
    /// Preferences that the visitor or their link has chosen. A link names them even at their defaults, or whoever opens
    /// it would get their own.
    pub chosen: Vec<Setting>,
    faults: Vec<String>,
}

impl LinkState {
    pub fn note_chosen(&mut self, setting: Setting, preferences: &preferences::Format) {
        if preferences.holds(setting) && !self.chosen.contains(&setting) {
            self.chosen.push(setting);
        }
    }
}

/// The names and values of a link's query and then of its fragment.
struct Values(Vec<(String, String)>);

impl Values {
    fn of(link: &str) -> Self {
        let (rest, fragment) = link.split_once('#').unwrap_or((link, ""));
        let query = rest.split_once('?').map_or("", |(_, query)| query);
        Self(
            [query, fragment]
                .into_iter()
                .flat_map(|part| form_urlencoded::parse(part.as_bytes()).into_owned())
                .collect(),
        )
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn implied_page(&self) -> Page {
        let is_drill = ["list", "words", "drill", "seed"].iter().any(|name| self.get(name).is_some());
        if is_drill { Page::Practice } else { Page::Spell }
    }

    fn list(&self) -> Result<Option<Given>> {
        let plain = |words: &str| {
            Given::new(
                self.get("title").unwrap_or_default(),
                words.split([',', '\n']).map(|word| without_bullet(word.trim()).into()),
            )
        };
        let damaged = || Error::new("the link's word list is damaged, perhaps cut short. Ask for the link again");
        self.get("list")
            .map(|list| decode(list).ok_or_else(damaged))
            .or(self.get("words").map(plain).map(Ok))
            .transpose()
    }
}

impl Controller {
    /// Starts with what a link names. Names that it does not know belong to whatever passed the link on. An embedded
    /// hand, which has no `tab` to store anything in, only spells or shows a sign, and loops unless it is told not to.
    pub fn start_at_link(&mut self, link: &str, tab: Option<Rc<dyn Storage>>) {
        let (mut faults, is_embedded) = (Vec::new(), tab.is_none());
        let is_too_long = link.len() > MAX_LINK;
        faults.extend(is_too_long.then(|| format!("the link is longer than {MAX_LINK} characters, and was not read")));
        let values = Values::of(if is_too_long { "" } else { link });
        let list = values.list().unwrap_or_else(|error| {
            faults.push(error.to_string());
            None
        });
        let assignment = values.get("assignment").filter(|_| !is_embedded);
        // An assignment is the same for everyone, whatever signs this browser has stored.
        if assignment.is_none() {
            faults.extend(self.recall_own_signs());
        }
        let signs = values.get("signs").map(|signs| self.use_link_signs(signs)).transpose();
        faults.extend(signs.as_ref().err().map(|cause| format!("the teacher's own signs are not shown: {cause}")));
        let mut page = match values.get("page").map(|asked| (asked, PAGES.iter().find(|(name, _)| *name == asked))) {
            Some((_, Some(&(_, page)))) => page,
            Some((asked, None)) => {
                faults.push(refusal("page", asked, &one_of(PAGES.map(|(name, _)| name))));
                values.implied_page()
            }
            None if values.get("sign").or(values.get("compare")).is_some() => Page::Alphabet,
            None => values.implied_page(),
        };

        let (mut wanted, mut given) = (Choices { looping: is_embedded, ..self.choices.clone() }, Vec::new());
        for (key, value) in &values.0 {
            let name = if key == "speed" && page == Page::Practice { "drill-speed" } else { key };
            let mut all = OF_TEXT.into_iter().chain(OF_DRILL).chain(OF_HAND).chain(OF_COMPARISON);
            let known = all.find(|setting| setting.name() == name && !(is_embedded && OF_COMPARISON.contains(setting)));
            let Some(setting) = known.filter(|setting| !given.contains(setting)) else { continue };
            let set = match setting {
                Setting::Text => self.conventions.check_text(value).and_then(|()| wanted.set(setting, value)),
                Setting::Alphabet => self.ready_alphabet(value).map(|id| wanted.alphabet = id),
                Setting::Compare => self.ready_alphabet(value).map(|id| wanted.compared = Some(id)),
                _ => wanted.set(setting, value),
            };
            match set {
                Ok(()) => given.push(setting),
                Err(error) => faults.push(refusal(key, value, &error)),
            }
        }
        let is_bare =
            given.is_empty() && ["page", "sign", "list", "words"].iter().all(|name| values.get(name).is_none());
        // Any other link that names no alphabet means the usual one, as it always has, and the same for everyone.
        if is_bare && ["alphabet", "assignment", "signs"].iter().all(|name| values.get(name).is_none()) {
            let remembered = self.preferences.alphabet().and_then(|id| self.ready_alphabet(id.as_str()).ok());
            wanted.alphabet = remembered.unwrap_or(wanted.alphabet);
        }
        if !given.contains(&Setting::Manner) {
            wanted.style.manner = implied_manner(is_bare || matches!(page, Page::Course | Page::Progress));
        }
        wanted.signers_tone = wanted.style.signer == 0 || !given.contains(&Setting::Tone);
        faults.truncate(Setting::NAMES.len());
        let speed = wanted.style.speed;
        self.edit(|choices| *choices = wanted);
        if given.contains(&Setting::Speed) {
            self.edit(|choices| choices.style.speed = speed);
        }
        if given.contains(&Setting::DrillSpeed) {
            self.insist_on_drill_speed();
        }
        if let Some(name) = values.get("sign").filter(|name| !name.is_empty()) {
            faults.extend(self.show_sign(self.table().named(name)).err().map(|error| refusal("sign", name, &error)));
        }
        if let Some(Err(cause)) = assignment.map(|packed| self.open_packed_assignment(packed, signs.is_ok())) {
            faults.push(format!("the link's assignment {cause}. Ask for the link again"));
        }
        page = if self.assigned.is_some() { Page::Assignment } else { page };
        if list.is_some() {
            self.give_words(list, !given.contains(&Setting::Count));
        }
        self.link.faults = faults;
        for setting in given.into_iter().chain(self.preferences.stored()) {
            self.link.note_chosen(setting, self.conventions.preferences);
        }
        if let Some(storage) = tab {
            self.resume_tab(storage, link, page);
        }
        let has_sign = values
            .get("sign")
            .is_some_and(|name| self.study.sign().is_some_and(|sign| Some(sign) == self.table().named(name)));
        self.start(if is_embedded && !(page == Page::Alphabet && has_sign) { Page::Spell } else { page });
        if is_embedded {
            self.end_welcome();
            let track = &self.hand.player.spelling().track;
            let why = track.notice.as_deref().unwrap_or("the link has no letters or digits in its text");
            self.link.faults.extend(track.steps.is_empty().then(|| format!("there is nothing to spell: {why}")));
        }
    }

    fn open_packed_assignment(&mut self, packed: &str, has_its_signs: bool) -> Result<()> {
        let assignment = Assignment::unpacked(packed, Carrier::Link)?;
        assignment.style().map_err(|cause| Error::new(format!("cannot be done: {cause}")))?;
        if !has_its_signs {
            return Err(Error::new("cannot be done without them"));
        }
        self.edit(|choices| _ = choices.set(Setting::Alphabet, assignment.alphabet.as_str()));
        self.open_assignment(assignment, Rc::clone(&self.kept_lists.0))
    }

    /// The link to the assignment that the list now makes, at the site's `address`.
    pub fn assignment_link(&self, address: &str) -> Result<String> {
        self.link_to(&self.new_assignment()?, address)
    }

    fn link_to(&self, assignment: &Assignment, address: &str) -> Result<String> {
        let (mut query, usual) = (Serializer::new(String::new()), Choices::default());
        let differs =
            |setting: &Setting| self.choices.get(*setting) != usual.get(*setting) || self.link.chosen.contains(setting);
        query.extend_pairs(
            OF_PICTURE.into_iter().filter(differs).map(|setting| (setting.name(), self.choices.get(setting))),
        );
        assignment.link(&joined(address, &query.finish(), ""), self.own_signs().map(|(changes, _)| changes))
    }

    /// What was wrong with the link that it started at.
    pub fn link_faults(&self) -> &[String] {
        &self.link.faults
    }

    /// Why no link would open what is on the page.
    pub fn link_refusal(&self) -> Option<String> {
        let is_too_long = self.own_words.given.as_ref().is_some_and(|list| lines(list).len() > MAX_SHARED);
        match self.page {
            _ if self.own_signs().is_some() && !self.link("", false).contains("signs=") => {
                Some(format!("your own signs make it longer than {MAX_LINK} characters"))
            }
            Page::Spell => self.text_refusal.clone(),
            Page::Practice if is_too_long => Some(
                "the list is too long for a link, which holds about 3,000 short words. Check fewer, or filter it"
                    .into(),
            ),
            Page::Practice if self.own_words.given.is_some() && self.own_words.list().is_none() => {
                Some("the list has no word to ask".into())
            }
            Page::Practice if !self.own_words.typed.is_empty() => self.own_words.refusal.clone(),
            _ => None,
        }
    }

    /// A link to what is on the page, at the site's `address`.
    pub fn link(&self, address: &str, is_embedded: bool) -> String {
        if let Some(Ok(link)) = self.assigned().map(|assigned| self.link_to(&assigned.assignment, address)) {
            return link;
        }
        let (choices, mut usual, mut query) = (&self.choices, Choices::default(), Serializer::new(String::new()));
        usual.follow(choices.system);
        usual.style.speed = self.speller.usual_speed();
        usual.drill.count = self.own_words.whole_round();
        query.extend_pairs(PAGES[1..].iter().find(|(_, page)| *page == self.page).map(|(name, _)| ("page", name)));
        let own: &[Setting] = match self.page {
            Page::Spell => &OF_TEXT,
            Page::Practice => &OF_DRILL,
            Page::Alphabet if self.comparison().is_some() => &OF_COMPARISON,
            Page::Alphabet => {
                query.extend_pairs(self.study.sign().map(|sign| ("sign", self.table().name_of(sign))));
                &[]
            }
            _ => &[],
        };
        let mut is_bare = self.page == Page::Spell;
        for &setting in own.iter().chain(&OF_HAND) {
            let differs = choices.get(setting) != usual.get(setting) || self.link.chosen.contains(&setting);
            let value = match setting {
                // A speed that has adapted belongs to the learner.
                Setting::DrillSpeed if choices.drill.speed_adapts() => {
                    self.practice.asked_speed().map(|speed| speed.to_string())
                }
                Setting::Loop if is_embedded => None,
                // The signs name it.
                Setting::Alphabet if self.own_signs().is_some() => None,
                Setting::Tone if choices.style.signer > 0 => (!choices.signers_tone).then(|| choices.get(setting)),
                // It comes last, once it is known whether the link names anything else.
                Setting::Manner => (choices.style.manner
                    != implied_manner(is_bare || matches!(self.page, Page::Course | Page::Progress)))
                .then(|| choices.get(setting)),
                _ => differs.then(|| choices.get(setting)),
            };
            let name = if setting == Setting::DrillSpeed { Setting::Speed } else { setting }.name();
            is_bare &= value.is_none();
            query.extend_pairs(value.map(|value| (name, value)));
        }
        if is_embedded {
            query.append_key_only("embed");
        }
        // A fragment never reaches the host, so no host limits its length.
        let list = self
            .own_words
            .given
            .as_ref()
            .filter(|list| matches!(self.page, Page::Practice | Page::Make) && lines(list).len() <= MAX_SHARED);
        let (query, mut fragment) = (query.finish(), Vec::from_iter(list.map(|list| format!("list={}", encode(list)))));
        // Room is left for any site's address.
        let room = (MAX_LINK - 500).saturating_sub(query.len() + fragment.concat().len());
        fragment.extend(
            self.own_signs().filter(|(_, signs)| signs.len() < room).map(|(_, signs)| format!("signs={signs}")),
        );
        joined(address, &query, &fragment.join("&"))
    }
}

/// The manner of a link that names none. One from before there were manners must play as it did, so only the site's
/// bare address and its newer pages are free to choose.
fn implied_manner(is_free: bool) -> Manner {
    if is_free { Manner::Auto } else { Manner::Careful }
}

/// The link to the whole page, for that of an embedded hand.
pub fn without_embed(link: &str) -> String {
    let (rest, fragment) = link.split_once('#').unwrap_or((link, ""));
    let kept = Values::of(rest).0.into_iter().filter(|(name, _)| name != "embed");
    joined(link, &Serializer::new(String::new()).extend_pairs(kept).finish(), fragment)
}

/// `address`, with its query and its fragment replaced.
fn joined(address: &str, query: &str, fragment: &str) -> String {
    let parts = [("?", query), ("#", fragment)].into_iter().filter(|(_, part)| !part.is_empty());
    address.split(['?', '#']).take(1).chain(parts.flat_map(|(mark, part)| [mark, part])).collect()
}

/// The title and then the words, one a line.
fn lines(list: &Given) -> String {
    [&list.title].into_iter().chain(&list.words).map(String::as_str).collect::<Vec<_>>().join("\n")
}

/// Keeps the answers out of the address bar; it is no secret. The number before it is the version, and the dot and
/// the length after it show that nothing was cut off.
fn encode(list: &Given) -> String {
    let text = lines(list);
    format!("1.{}.{}", URL_SAFE_NO_PAD.encode(&text), text.len())
}

fn decode(encoded: &str) -> Option<Given> {
    let ["1", base64, length, ..] = encoded.split('.').collect::<Vec<_>>()[..] else { return None };
    let bytes =
        URL_SAFE_NO_PAD.decode(base64.trim_end_matches('=')).ok().filter(|bytes| length.parse() == Ok(bytes.len()))?;
    let mut lines = str::from_utf8(&bytes).ok()?.split('\n');
    Some(Given::new(lines.next()?, lines.map(Into::into)))
}

fn refusal(name: &str, value: &str, cause: &Error) -> String {
    let quoted: String = value.chars().take(MAX_QUOTED).chain(value.chars().nth(MAX_QUOTED).map(|_| '…')).collect();
    format!("the link's {name} “{quoted}” was not used: {cause}")
}
