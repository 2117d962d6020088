//! What every hand has in common: its joints, their names and their limits.

use std::ops::RangeInclusive;

use glam::{EulerRot, Quat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Digit {
    Thumb,
    Index,
    Middle,
    Ring,
    Little,
}

impl Digit {
    pub const ALL: [Self; 5] = [Self::Thumb, Self::Index, Self::Middle, Self::Ring, Self::Little];
    pub const FINGERS: [Self; 4] = [Self::Index, Self::Middle, Self::Ring, Self::Little];

    pub fn name(self) -> &'static str {
        ["thumb", "index", "middle", "ring", "little"][self as usize]
    }

    /// Its three joints and its tip, from the palm outward.
    pub fn chain(self) -> [Role; 4] {
        [Role::Base(self), Role::Mid(self), Role::End(self), Role::Tip(self)]
    }
}

/// A joint's place in the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Elbow,
    Forearm,
    Wrist,
    /// The root of a finger's metacarpal, inside the palm. The thumb's is its `Base`.
    Palm(Digit),
    /// A finger's MCP, or the thumb's CMC.
    Base(Digit),
    /// A finger's PIP, or the thumb's MCP.
    Mid(Digit),
    /// A finger's DIP, or the thumb's IP.
    End(Digit),
    /// A mark on the skin at the end of a digit.
    Tip(Digit),
}

impl Role {
    pub const COUNT: usize = 27;

    /// Parents before children.
    pub fn all() -> impl Iterator<Item = Self> {
        let arm = [Self::Elbow, Self::Forearm, Self::Wrist].into_iter();
        arm.chain(Digit::FINGERS.map(Self::Palm)).chain(Digit::ALL.into_iter().flat_map(Digit::chain))
    }

    /// The 21 landmarks, in MediaPipe's order.
    pub fn landmarks() -> impl Iterator<Item = Self> {
        std::iter::once(Self::Wrist).chain(Digit::ALL.into_iter().flat_map(Digit::chain))
    }

    /// Its position in [`Self::all`].
    pub fn ordinal(self) -> usize {
        match self {
            Self::Elbow => 0,
            Self::Forearm => 1,
            Self::Wrist => 2,
            Self::Palm(digit) => 2 + digit as usize,
            Self::Base(digit) => 7 + 4 * digit as usize,
            Self::Mid(digit) => 8 + 4 * digit as usize,
            Self::End(digit) => 9 + 4 * digit as usize,
            Self::Tip(digit) => 10 + 4 * digit as usize,
        }
    }

    /// Its DEF name in a rig, and its key in an alphabet.
    pub fn name(self) -> String {
        let of = |digit: Digit, thumb, finger| {
            format!("{}_{}", digit.name(), if digit == Digit::Thumb { thumb } else { finger })
        };
        match self {
            Self::Elbow => "elbow".into(),
            Self::Forearm => "forearm".into(),
            Self::Wrist => "wrist".into(),
            Self::Palm(digit) => of(digit, "cmc", "cmc"),
            Self::Base(digit) => of(digit, "cmc", "mcp"),
            Self::Mid(digit) => of(digit, "mcp", "pip"),
            Self::End(digit) => of(digit, "ip", "dip"),
            Self::Tip(digit) => of(digit, "tip", "tip"),
        }
    }

    pub fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Elbow => return None,
            Self::Forearm => Self::Elbow,
            Self::Wrist => Self::Forearm,
            Self::Palm(_) | Self::Base(Digit::Thumb) => Self::Wrist,
            Self::Base(digit) => Self::Palm(digit),
            Self::Mid(digit) => Self::Base(digit),
            Self::End(digit) => Self::Mid(digit),
            Self::Tip(digit) => Self::End(digit),
        })
    }

    /// The joint at the far end of its bone.
    pub fn next(self) -> Option<Self> {
        Some(match self {
            Self::Elbow | Self::Tip(_) => return None,
            Self::Forearm => Self::Wrist,
            Self::Wrist => Self::Palm(Digit::Middle),
            Self::Palm(digit) => Self::Base(digit),
            Self::Base(digit) => Self::Mid(digit),
            Self::Mid(digit) => Self::End(digit),
            Self::End(digit) => Self::Tip(digit),
        })
    }

    /// Human limits of flex, spread and twist, in degrees from the rest pose. `docs/alphabets.md` says how well each is founded.
    pub fn limits(self) -> [RangeInclusive<f32>; 3] {
        const FIXED: RangeInclusive<f32> = 0.0..=0.0;
        match self {
            Self::Elbow => [-20.0..=90.0, -45.0..=60.0, FIXED],
            Self::Forearm => [FIXED, FIXED, 0.0..=180.0],
            Self::Wrist => [-70.0..=75.0, -35.0..=20.0, FIXED],
            Self::Palm(Digit::Ring) => [0.0..=15.0, -3.0..=3.0, 0.0..=10.0],
            Self::Palm(Digit::Little) => [0.0..=25.0, -5.0..=5.0, 0.0..=20.0],
            Self::Palm(_) | Self::Tip(_) => [FIXED, FIXED, FIXED],
            Self::Base(Digit::Thumb) => [-32.0..=45.0, -30.0..=25.0, -35.0..=20.0],
            Self::Mid(Digit::Thumb) => [-10.0..=55.0, -12.0..=12.0, FIXED],
            Self::End(Digit::Thumb) => [-15.0..=80.0, FIXED, FIXED],
            Self::Base(Digit::Little) => [-45.0..=90.0, -32.0..=20.0, -10.0..=10.0],
            Self::Base(_) => [-45.0..=90.0, -20.0..=20.0, -10.0..=10.0],
            Self::Mid(_) => [0.0..=100.0, FIXED, FIXED],
            Self::End(_) => [0.0..=85.0, FIXED, FIXED],
        }
    }
}

/// Flex, spread and twist in degrees, applied in that order.
///
/// In a joint's frame y runs along the bone and z out of its palm side. Flex turns y toward z, spread
/// turns y toward x (the thumb's side), and twist turns z toward x.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles(pub [f32; 3]);

impl Angles {
    pub const NAMES: [&str; 3] = ["flex", "spread", "twist"];

    pub fn rotation(self) -> Quat {
        let [flex, spread, twist] = self.0.map(f32::to_radians);
        Quat::from_euler(EulerRot::XZY, flex, -spread, twist)
    }

    pub fn plus(self, other: Self) -> Self {
        Self([0, 1, 2].map(|angle| self.0[angle] + other.0[angle]))
    }

    pub fn of(rotation: Quat) -> Self {
        let (flex, against_spread, twist) = rotation.to_euler(EulerRot::XZY);
        // The forearm twists up to half a turn, so the seam is put well away from there.
        let twist = if twist < -2.0 { twist + std::f32::consts::TAU } else { twist };
        Self([flex, -against_spread, twist].map(f32::to_degrees))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec3;

    #[test]
    fn ordinals_count_the_roles_in_order() {
        assert!(Role::all().map(Role::ordinal).eq(0..Role::COUNT));
    }

    #[test]
    fn angles_turn_the_way_they_are_named() {
        assert!((Angles([90.0, 0.0, 0.0]).rotation() * Vec3::Y).abs_diff_eq(Vec3::Z, 1e-6));
        assert!((Angles([0.0, 90.0, 0.0]).rotation() * Vec3::Y).abs_diff_eq(Vec3::X, 1e-6));
        assert!((Angles([0.0, 0.0, 90.0]).rotation() * Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
        for angles in [[100.0, -15.0, 8.0], [0.0, 0.0, 180.0]] {
            assert!(Vec3::from(Angles::of(Angles(angles).rotation()).0).abs_diff_eq(angles.into(), 1e-2));
        }
    }
}
