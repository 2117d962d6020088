//! What a class would be told. Each is a title and a text.

use crate::alphabet::Table;

pub type Text = [&'static str; 2];

/// One for each of the first lessons of new letters, in order.
pub const WITH_LETTERS: [Text; 6] = [
    [
        "One shape for each letter",
        "Signers spell names, places and words that have no sign. You are facing the signer. Watch each letter, then make it with the hand that you write with.",
    ],
    [
        "Keep your hand still",
        "Hold your hand in front of your shoulder, with the palm out and the elbow down. Let the fingers do the work, and don't bounce between letters.",
    ],
    [
        "Reading takes longer to learn",
        "Most people can spell well before they can read someone else's spelling. Replay as often as you like. With a real signer, it is fine to ask again.",
    ],
    [
        "Sound it out",
        "Don't say the names of the letters in your head. Say their sounds and run them together, as you did when you learned to read.",
    ],
    [
        "Left-handed signers",
        "A left-handed signer makes the same letters as a mirror image. You can try reading one: choose the left hand in Settings.",
    ],
    [
        "Spelling is not the whole language",
        "A sign language has its own words and grammar, and uses the face and the body too. Learn it from Deaf people. No Deaf signer has reviewed this hand.",
    ],
];

pub const WORDS: Text = [
    "Now for whole words",
    "The hand will spell a word, one letter after another, and you will get a clue. Type what you read. You can replay it, or slow it down.",
];
pub const DIGITS: Text = [
    "Digits, one at a time",
    "A phone number or a code is signed digit by digit, with the palm out. Some digits look just like letters, so you need to know when a number is coming.",
];
pub const DOUBLES: Text = [
    "The same letter twice",
    "For a double letter, the hand slides a little to the side or gives a small bounce. Signers differ on which they use, so watch for either.",
];
pub const SHAPES: Text = [
    "See the whole word",
    "Good readers don't catch every letter. They see the start, the end, the length, and where the fingers go up and down. Watch the outline, and pick the word that fits.",
];
pub const CONTEXT: Text = [
    "Expect the word",
    "In a conversation you know the topic, so the first few letters often give the word away. Read the clue first, and think of what might come.",
];
pub const HOLDS: Text = [
    "Holds and moves",
    "A letter is clearest at the moment when the hand holds it. Look for those moments. If you miss one, let it go and keep watching.",
];
pub const FLOW: Text = [
    "Letters start to blend",
    "As spelling speeds up, the holds get shorter, and fingers set off early for the next letter. The first and last letters stay the clearest.",
];
pub const SIGNERS: Text = [
    "No two people spell alike",
    "Hands differ in size and rhythm, and some letters have more than one form. Look for the fingers that matter, not for a perfect copy. Alphabet shows the other forms.",
];
pub const FLUENT: Text = [
    "One flowing movement",
    "This is close to how people really spell. A word is now one movement, and you won't see every letter. Catch its start and its shape, then make your best guess.",
];
pub const PLACEMENT: Text = [
    "Show what you know",
    "Type each letter that the hand makes. There are no hints. Read nine in ten, and the course moves on past the alphabet.",
];

/// A note, and what is said in its place of an alphabet that takes two hands.
const OF_TWO_HANDS: [(Text, Text); 5] = [
    (
        WITH_LETTERS[0],
        [
            "Two hands for each letter",
            "Signers spell names, places and words that have no sign. The hand that you write with does the pointing, and the other is what it points to. You are facing the signer, so copy from the picture of your own hands.",
        ],
    ),
    (
        WITH_LETTERS[1],
        [
            "Keep your hands together",
            "Spell in front of your chest. Your other hand stays near its place, and your writing hand comes to it. The five vowels are its five fingertips, from the thumb to the little finger.",
        ],
    ),
    (
        WITH_LETTERS[4],
        [
            "Left-handed signers",
            "A left-handed signer points with the left hand, so each letter is a mirror image. Nobody swaps hands within a word. You can try reading one: choose the left hand in Settings.",
        ],
    ),
    (
        DOUBLES,
        [
            "The same letter twice",
            "For a double letter, this signer lifts the hand and makes the letter again. Watch for the second touch.",
        ],
    ),
    (
        FLUENT,
        [
            "One flowing movement",
            "Fluent signers merge letters, and drop some. This signer makes every one, but hardly holds them. Catch the word's start and its pattern, then make your best guess.",
        ],
    ),
];
/// Only the American digits are known to have the palm out and to look like letters.
const OTHER_DIGITS: Text = [
    DIGITS[0],
    "A phone number or a code is signed digit by digit. Notice which way the palm faces. Digits differ from one region to the next, so learn your own community's too.",
];

/// A note as it is for one alphabet.
pub fn suited<'a>(note: [&'a str; 2], table: &Table) -> [&'a str; 2] {
    let own = OF_TWO_HANDS.iter().find(|(usual, _)| table.has_two_hands && *usual == note).map(|(_, own)| *own);
    own.or((note == DIGITS && table.id.as_str() != "asl").then_some(OTHER_DIGITS)).unwrap_or(note)
}
