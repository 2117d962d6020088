//! Fetches the fonts that a download needs. They are the files that the page shows its own text in.

use std::cell::RefCell;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::clip::Clip;
use crate::diagnostic::{Error, Result};
use crate::export::{ExportOptions, Handout, HandoutKind};
use crate::render::typesetting::Weight;
use crate::render::writing::Writing;
use crate::render::{caption, fonts, plate};

#[wasm_bindgen(raw_module = "../scripts/fonts.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = fetchFont)]
    async fn fetch_font(name: &str) -> Result<JsValue, JsValue>;
}

thread_local! {
    static FETCHED: RefCell<Vec<String>> = RefCell::default();
}

/// The name of a script's files on the site, and its family.
fn font_of(writing: Writing) -> (&'static str, &'static str) {
    match writing {
        Writing::Arabic => ("arabic", "Noto Sans Arabic"),
        Writing::Hebrew => ("hebrew", "Noto Sans Hebrew"),
        Writing::Kana | Writing::Han => ("japanese", "Noto Sans JP"),
        Writing::Hangul => ("korean", "Noto Sans KR"),
    }
}

async fn fetch_for(text: &str, weight: Weight) -> Result<()> {
    for (script, family) in text.chars().filter_map(Writing::of).map(font_of) {
        let name = format!("{script}-{}", if weight == Weight::Bold { 700 } else { 400 });
        if FETCHED.with_borrow(|fetched| fetched.contains(&name)) {
            continue;
        }
        let offline =
            |_| Error::new(format!("the font {family} needs the network. Check the connection, and try again"));
        let file = Uint8Array::new(&fetch_font(&name).await.map_err(offline)?).to_vec();
        let file = wuff::decompress_woff2(&file).map_err(|_| Error::new(format!("the site's {family} is damaged")))?;
        fonts::add(family, weight, file);
        plate::forget_fonts();
        FETCHED.with_borrow_mut(|fetched| fetched.push(name));
    }
    Ok(())
}

pub async fn fetch_for_captions(clip: &Clip, options: &ExportOptions) -> Result<()> {
    if options.caption {
        fetch_for(&caption::parts(&clip.track, |_| true).collect::<String>(), Weight::Bold).await?;
        // Letters that have no sign are shown only if they can be.
        _ = fetch_for(&clip.track.text, Weight::Bold).await;
        fetch_for(&clip.track.own_note().unwrap_or_default(), Weight::Regular).await?;
    }
    Ok(())
}

/// Slides and decks hold no font.
pub async fn fetch_for_handout(handout: &Handout) -> Result<()> {
    if handout.kind.extension() != "pdf" {
        return Ok(());
    }
    let table = handout.speller.table();
    let mut text = [&*table.name, &table.review, &table.own_note().unwrap_or_default()].concat();
    match handout.kind {
        HandoutKind::Poster => text.extend(table.ids().map(|sign| &*table[sign].label)),
        _ => text.extend(handout.words.iter().chain(&handout.print.title).map(String::as_str)),
    }
    fetch_for(&text, Weight::Regular).await?;
    fetch_for(&text, Weight::Bold).await
}
