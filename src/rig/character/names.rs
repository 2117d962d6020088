//! Finds a hand's joints by the names that riggers give them: HAnim 1 and 2, WebXR, VRM, Mixamo, Rigify, Unreal,
//! MakeHuman, Biped, and plain descriptions such as `Index_Proximal_R`. A VRM file's own map comes before them.

use std::collections::HashMap;

use glam::Vec3;

use crate::rig::{Digit, Hand, Role};
use crate::scene::{Kind, Scene};

/// A bone with one of these words helps to drive or shape another, or belongs to a foot.
const PASSED_OVER: [&str; 14] = [
    "twist",
    "half",
    "helper",
    "ik",
    "fk",
    "mch",
    "org",
    "ctrl",
    "tweak",
    "master",
    "toe",
    "foot",
    "tarsal",
    "midcarpal",
];
const DIGITS: [(&str, Digit); 9] = [
    ("thumb", Digit::Thumb),
    ("index", Digit::Index),
    ("pointer", Digit::Index),
    ("middle", Digit::Middle),
    ("ring", Digit::Ring),
    ("little", Digit::Little),
    ("small", Digit::Little),
    ("pinky", Digit::Little),
    ("pinkie", Digit::Little),
];

/// The nodes of one arm.
#[derive(Clone, Debug, Default)]
pub struct Arm {
    /// As its names have it, if they say.
    pub side: Option<Hand>,
    /// The elbow's node plays `Role::Forearm`.
    pub nodes: HashMap<Role, usize>,
    pub shoulder: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Guess {
    /// The better names rank lower.
    Shoulder(u8),
    Elbow,
    Wrist(u8),
    Palm(Digit),
    Phalanx(Digit),
    Tip(Digit),
}

/// `mixamorig:RightHandIndex1` gives mixamorig, right, hand, index, 1.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for character in name.chars().take(200) {
        let continues = last.is_alphanumeric()
            && last.is_numeric() == character.is_numeric()
            && !(last.is_lowercase() && character.is_uppercase());
        match words.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some(word) if continues => word.extend(character.to_lowercase()),
            _ => words.push(character.to_lowercase().collect()),
        }
        last = character;
    }
    words
}

fn guess(words: &[String], is_site: bool) -> Option<Guess> {
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    if has(&PASSED_OVER) || words.iter().any(|word| word.contains("tarso")) {
        return None;
    }
    let number = words.iter().rev().find_map(|word| word.parse::<usize>().ok());
    let numbered = |thumb_is: usize| Digit::ALL.get(number?.checked_sub(1)? + 1 - thumb_is).copied();
    let digit = words.iter().find_map(|word| DIGITS.iter().find(|(name, _)| name == word)).map(|&(_, digit)| digit);
    // HAnim 2 numbers the digits from the thumb, and Rigify the bones of the palm from the index.
    let digit = digit.or_else(|| {
        has(&["carpometacarpal", "metacarpophalangeal", "interphalangeal", "phalanx"]).then(|| numbered(1))?
    });
    let digit = digit.or_else(|| has(&["palm", "metacarpal"]).then(|| numbered(0))?);
    // Biped's Finger0, Finger01 and Finger02 are the thumb, and so are MakeHuman's finger1-1 to finger1-3.
    let digit = digit.or_else(|| {
        let first = words.iter().skip_while(|word| *word != "finger").nth(1)?.chars().next()?.to_digit(10)? as usize;
        Digit::ALL.get(first.checked_sub(usize::from(!has(&["bip"])))?).copied()
    });
    let has_named_digit = DIGITS.iter().any(|(name, _)| has(&[name]));
    Some(match digit {
        Some(digit) if has(&["tip", "end", "nub", "leaf"]) || (has(&["pt"]) && has(&["distal"])) => Guess::Tip(digit),
        _ if is_site => return None,
        Some(Digit::Thumb) => Guess::Phalanx(Digit::Thumb),
        Some(digit)
            if has(&["metacarpal", "carpometacarpal", "cmc", "palm", "meta"])
                || (has_named_digit && number == Some(0)) =>
        {
            Guess::Palm(digit)
        }
        Some(digit) => Guess::Phalanx(digit),
        None if has(&["wrist", "radiocarpal"]) => Guess::Wrist(0),
        None if has(&["hand"]) => Guess::Wrist(1),
        None if has(&["elbow", "forearm", "lowerarm"]) || (has(&["arm"]) && has(&["fore", "lower"])) => Guess::Elbow,
        // Where a rig has both, its "shoulder" is the collarbone.
        None if has(&["arm", "upperarm"]) => Guess::Shoulder(0),
        None if has(&["shoulder", "shldr"]) => Guess::Shoulder(1),
        None => return None,
    })
}

/// One arm for each side that has any part of a hand. `pivot` gives a node's place. A digit's bones are told apart by
/// their order, so those that the user has `given` must be counted among them.
pub fn arms(scene: &Scene, given: &Arm, pivot: impl Fn(usize) -> Vec3) -> Vec<Arm> {
    let has_joints = scene.nodes.iter().any(|node| matches!(node.kind, Kind::Joint(_)));
    let mut guesses: [Vec<(Guess, usize)>; 3] = Default::default();
    let bone = |(role, &node): (&Role, &usize)| match *role {
        Role::Base(digit) | Role::Mid(digit) | Role::End(digit) => Some((node, digit)),
        _ => None,
    };
    let bones: HashMap<usize, Digit> = given.nodes.iter().filter_map(bone).collect();
    for (index, node) in scene.nodes.iter().enumerate().filter(|(_, node)| node.transform().is_some()) {
        if let Some(digit) = bones.get(&index) {
            guesses[2].push((Guess::Phalanx(*digit), index));
            continue;
        }
        let mapped = scene.humanoid.get(&index);
        let Some(words) = mapped.or(node.body_name.as_ref()).or(node.name.as_ref()).map(|name| words(name)) else {
            continue;
        };
        let Some(guess) = guess(&words, matches!(node.kind, Kind::Site(_))) else { continue };
        // Among real joints, a plain Transform of a like name only holds a shape. A tip is often one.
        let is_shape = has_joints && !matches!(node.kind, Kind::Joint(_));
        // A map has no fingertips and no bones of the palm, and all else that it leaves out is no joint of the hand.
        let is_left_out = !scene.humanoid.is_empty() && !matches!(guess, Guess::Palm(_));
        if mapped.is_none() && (is_shape || is_left_out) && !matches!(guess, Guess::Tip(_)) {
            continue;
        }
        let side = [["r", "right"], ["l", "left"]]
            .iter()
            .position(|names| words.iter().any(|word| names.contains(&word.as_str())));
        guesses[side.unwrap_or(2)].push((guess, index));
    }
    // An arm may be named for its side down to the wrist alone.
    let [right, left, unsided] = guesses;
    let sides = [(Some(Hand::Right), &right), (Some(Hand::Left), &left), (None, &Vec::new())].map(|(side, own)| {
        let wrist = own.iter().find(|(guess, _)| matches!(guess, Guess::Wrist(_))).map(|&(_, node)| node);
        let wrist = wrist.or(given.nodes.get(&Role::Wrist).copied());
        let is_under = |node: usize| side.is_none() || scene.lineage(node).any(|above| Some(above) == wrist);
        let mut all: Vec<_> = own.iter().chain(unsided.iter().filter(|(_, node)| is_under(*node))).copied().collect();
        all.sort_by_cached_key(|&(_, node)| scene.lineage(node).count());
        assemble(side, &all, |node| scene.lineage(node).count(), &pivot)
    });
    sides.into_iter().filter(|arm| !arm.nodes.is_empty()).collect()
}

/// `guesses` are in the order of their `depth` in the file's tree.
fn assemble(
    side: Option<Hand>,
    guesses: &[(Guess, usize)],
    depth: impl Fn(usize) -> usize,
    pivot: impl Fn(usize) -> Vec3,
) -> Arm {
    let all = |wanted: Guess| guesses.iter().filter(move |(guess, _)| *guess == wanted).map(|&(_, node)| node);
    let best = |ranked: fn(u8) -> Guess| all(ranked(0)).chain(all(ranked(1))).next();
    let mut nodes = HashMap::new();
    nodes.extend(best(Guess::Wrist).map(|node| (Role::Wrist, node)));
    nodes.extend(all(Guess::Elbow).next().map(|node| (Role::Forearm, node)));
    for digit in Digit::ALL {
        let (mut bones, mut last) = (Vec::from_iter(all(Guess::Phalanx(digit))), best(Guess::Wrist));
        // Mixamo's fourth bone is the tip, and any after it is spare.
        for role in digit.chain() {
            // In a flat skeleton only their places tell the order, and each joint is the nearest to the one before.
            let level = bones.iter().take_while(|&&node| depth(node) == depth(bones[0])).count();
            let gap = |at: &usize| last.map_or(0.0, |last| pivot(last).distance(pivot(bones[*at])));
            let Some(next) = (0..level).min_by(|a, b| gap(a).total_cmp(&gap(b))) else { break };
            last = Some(bones.remove(next));
            nodes.extend(last.map(|node| (role, node)));
        }
        all(Guess::Tip(digit)).next().map(|node| nodes.entry(Role::Tip(digit)).or_insert(node));
        nodes.extend(all(Guess::Palm(digit)).next().map(|node| (Role::Palm(digit), node)));
    }
    Arm { side, nodes, shoulder: best(Guess::Shoulder) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Node, Transform};

    #[test]
    fn every_scheme_of_names_gives_the_same_arm() {
        let roles = [
            Role::Forearm,
            Role::Wrist,
            Role::Base(Digit::Thumb),
            Role::Palm(Digit::Little),
            Role::Base(Digit::Little),
            Role::Mid(Digit::Little),
            Role::End(Digit::Little),
            Role::Tip(Digit::Little),
        ];
        for names in [
            "r_shoulder r_elbow r_radiocarpal r_carpometacarpal_1 r_carpometacarpal_5 r_metacarpophalangeal_5 r_carpal_proximal_interphalangeal_5 r_carpal_distal_interphalangeal_5 r_carpal_distal_phalanx_5_tip r_tarsal_proximal_interphalangeal_5",
            "r_shoulder r_elbow r_wrist r_thumb1 r_pinky0 r_pinky1 r_pinky2 r_pinky3 r_pinky_distal_tip",
            "- - wrist thumb-metacarpal pinky-finger-metacarpal pinky-finger-phalanx-proximal pinky-finger-phalanx-intermediate pinky-finger-phalanx-distal pinky-finger-tip",
            "rightUpperArm rightLowerArm rightHand rightThumbMetacarpal - rightLittleProximal rightLittleIntermediate rightLittleDistal - rightShoulder",
            "mixamorig:RightArm mixamorig:RightForeArm mixamorig:RightHand mixamorig:RightHandThumb1 - mixamorig:RightHandPinky1 mixamorig:RightHandPinky2 mixamorig:RightHandPinky3 mixamorig:RightHandPinky4",
            "DEF-upper_arm.R DEF-forearm.R DEF-hand.R DEF-thumb.01.R DEF-palm.04.R DEF-f_pinky.01.R DEF-f_pinky.02.R DEF-f_pinky.03.R - ORG-f_pinky.01.R",
            "upperarm_r lowerarm_r hand_r thumb_01_r pinky_metacarpal_r pinky_01_r pinky_02_r pinky_03_r pinky_04_leaf_r",
            "J_Bip_R_UpperArm J_Bip_R_LowerArm J_Bip_R_Hand J_Bip_R_Thumb1 - J_Bip_R_Little1 J_Bip_R_Little2 J_Bip_R_Little3 J_Bip_R_Little3_end",
            "upperarm01.R lowerarm01.R wrist.R finger1-1.R metacarpal4.R finger5-1.R finger5-2.R finger5-3.R - upperarm02.R",
            "Bip01_R_UpperArm Bip01_R_Forearm Bip01_R_Hand Bip01_R_Finger0 - Bip01_R_Finger4 Bip01_R_Finger41 Bip01_R_Finger42 Bip01_R_Finger4Nub",
        ] {
            let names: Vec<&str> = names.split(' ').collect();
            let node = |name: &&str| Node {
                name: Some((*name).into()),
                ..Node::new("Joint", Kind::Joint(Transform::IDENTITY), None)
            };
            let arms =
                arms(&Scene { nodes: names.iter().map(node).collect(), ..Scene::default() }, &Arm::default(), |_| {
                    Vec3::ZERO
                });
            let found = [arms[0].shoulder].into_iter().chain(roles.map(|role| arms[0].nodes.get(&role).copied()));
            assert!(found.eq((0..9).map(|node| (names[node] != "-").then_some(node))), "{names:?} gave {arms:?}");
        }
    }
}
