pub fn run(_: super::arguments::Play) -> super::Outcome {
    Ok(())
}
