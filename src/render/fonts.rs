//! Which fonts set a text. Noto Sans is built in; the program finds others on the system, and the page fetches them.

use std::cell::{LazyCell, RefCell};
use std::sync::Arc;

use parley::FontContext;
use parley::fontique::{Blob, Collection, CollectionOptions, SourceCache};

use super::writing::{Writing, east_asian_language};

type Fonts = LazyCell<RefCell<FontContext>>;

thread_local! {
    /// Listing the system's fonts takes a while, so it waits until one is needed.
    static FONTS: [Fonts; 2] = const { [LazyCell::new(|| collect(false)), LazyCell::new(|| collect(true))] };
}

fn collect(system_fonts: bool) -> RefCell<FontContext> {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
    for font in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
        collection.register_fonts(Blob::new(Arc::new(font)), None);
    }
    // A shared cache gives out the same file for as long as it is in use, so a PDF holds each font once.
    FontContext { collection, source_cache: SourceCache::new_shared() }.into()
}

/// What `set` makes with the fonts at hand, or else, if that is not `whole`, with the system's too.
pub(super) fn with_fewest<T>(set: impl Fn(&mut FontContext) -> T, whole: impl Fn(&T) -> bool) -> T {
    FONTS.with(|[at_hand, all]| {
        Some(set(&mut at_hand.borrow_mut())).filter(whole).unwrap_or_else(|| set(&mut all.borrow_mut()))
    })
}

/// Adds a file as one weight of a family that [`families`] names.
#[cfg(feature = "web-exports")]
pub fn add(family: &str, weight: super::typesetting::Weight, file: Vec<u8>) {
    use parley::fontique::FontInfoOverride;
    let naming = FontInfoOverride { family_name: Some(family), weight: Some(weight.into()), ..Default::default() };
    let file = Blob::from(file);
    FONTS.with(|all| {
        all.iter().for_each(|fonts| _ = fonts.borrow_mut().collection.register_fonts(file.clone(), Some(naming)));
    });
}

/// The language whose shapes a text's Chinese characters take. With no kana or Hangul to tell, it is the user's own
/// if that has them, and else Japanese.
pub(super) fn language(text: &str) -> Option<&'static str> {
    let has_han = || text.chars().any(|character| Writing::of(character) == Some(Writing::Han));
    east_asian_language(text).or_else(|| has_han().then(|| language_of_user().unwrap_or("ja")))
}

#[cfg(feature = "app")]
fn language_of_user() -> Option<&'static str> {
    let locale = sys_locale::get_locale()?;
    let has = |tags: &[&str]| locale.split('-').any(|part| tags.contains(&part));
    has(&["zh"])
        .then(|| if has(&["Hant", "TW", "HK", "MO"]) { "zh-TW" } else { "zh-CN" })
        .or(has(&["ko"]).then_some("ko"))
}

#[cfg(not(feature = "app"))]
fn language_of_user() -> Option<&'static str> {
    None
}

/// The families to try for a text, as CSS lists them: Noto's, and then those of macOS and Windows. With none to try,
/// the system may offer any font of a script, such as a calligraphic one, or Chinese shapes for Japanese.
pub(super) fn families(text: &str) -> String {
    const JAPANESE: &str = "Noto Sans CJK JP, Noto Sans JP, Hiragino Sans, Yu Gothic, ";
    const KOREAN: &str = "Noto Sans CJK KR, Noto Sans KR, Apple SD Gothic Neo, Malgun Gothic, ";
    let regional = match language(text) {
        Some("ja") => [JAPANESE, KOREAN],
        Some("ko") => [KOREAN, JAPANESE],
        Some("zh-TW") => ["Noto Sans CJK TC, Noto Sans TC, PingFang TC, Microsoft JhengHei, ", ""],
        Some(_) => ["Noto Sans CJK SC, Noto Sans SC, PingFang SC, Microsoft YaHei, ", ""],
        None => [""; 2],
    };
    let of = |writing, names| if text.chars().any(|one| Writing::of(one) == Some(writing)) { names } else { "" };
    let arabic = of(Writing::Arabic, "Noto Sans Arabic, Geeza Pro, Segoe UI, ");
    let hebrew = of(Writing::Hebrew, "Noto Sans Hebrew, Arial Hebrew, Segoe UI, ");
    ["Noto Sans, ", arabic, hebrew, regional[0], regional[1], "sans-serif"].concat()
}

/// What to do about a character that no font has, as a clause.
pub fn advice(character: char) -> String {
    const EAST_ASIAN: [&str; 3] = ["fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk"];
    let core = |fedora| ["fonts-noto-core", fedora, "noto-fonts"];
    let (font, [debian, fedora, arch]) = match (Writing::of(character), u32::from(character)) {
        _ if cfg!(target_arch = "wasm32") => return "leave it out, or use the desktop program".into(),
        (Some(Writing::Arabic), _) => ("Noto Sans Arabic", core("google-noto-sans-arabic-fonts")),
        (Some(Writing::Hebrew), _) => ("Noto Sans Hebrew", core("google-noto-sans-hebrew-fonts")),
        (Some(Writing::Kana), _) => ("Noto Sans Japanese", EAST_ASIAN),
        (Some(Writing::Hangul), _) => ("Noto Sans Korean", EAST_ASIAN),
        (Some(Writing::Han), _) => ("Noto Sans CJK", EAST_ASIAN),
        (None, 0x1f000..=0x1faff) => ("Noto Emoji", ["fonts-symbola", "google-noto-emoji-fonts", "noto-fonts-emoji"]),
        (None, _) => ("the Noto font for its script", core("google-noto-fonts-all")),
    };
    if cfg!(target_os = "linux") {
        format!("install {font} (Debian and Ubuntu: {debian}; Fedora: {fedora}; Arch: {arch})")
    } else {
        format!("install {font} from fonts.google.com/noto")
    }
}
