//! Reads glTF's integers, which may be written as `6.0` or `6e0` (glTF 2.0, section 2.7).

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

/// A type that a record's field may have, and the type that its JSON is first read as.
pub trait Field {
    type Written: DeserializeOwned;

    fn of(written: Self::Written) -> Self;
}

pub fn read<'de, D: Deserializer<'de>, T: Field>(json: D) -> Result<T, D::Error> {
    T::Written::deserialize(json).map(T::of)
}

pub struct Integer(u32);

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        match f64::deserialize(json)? {
            // One that is too large is past every limit, whose message says more.
            number if number >= 0.0 && number.fract() == 0.0 => Ok(Self(number as u32)),
            number => Err(D::Error::custom(format!("{number} is no count or index"))),
        }
    }
}

macro_rules! fields {
    ($([$($parameter:tt)*] $type:ty: $written:ty = $of:expr;)*) => {$(
        impl<$($parameter)*> Field for $type {
            type Written = $written;

            fn of(written: Self::Written) -> Self {
                ($of as fn(Self::Written) -> Self)(written)
            }
        }
    )*};
}

fields! {
    [] u32: Integer = |integer| integer.0;
    [] usize: Integer = |integer| integer.0 as usize;
    [] f32: Self = |number| number;
    [] bool: Self = |truth| truth;
    [] serde_json::Value: Self = |value| value;
    [] String: Self = |text| text;
    [] [f32; 2]: Self = |numbers| numbers;
    [] [f32; 3]: Self = |numbers| numbers;
    [] [f32; 4]: Self = |numbers| numbers;
    [] [f32; 16]: Self = |numbers| numbers;
    [T: Field] Box<T>: T::Written = |inner| Box::new(T::of(inner));
    [T: Field] Option<T>: Option<T::Written> = |inner| inner.map(T::of);
    [T: Field] Vec<T>: Vec<T::Written> = |items| items.into_iter().map(T::of).collect();
    [T: Field] BTreeMap<String, T>: BTreeMap<String, T::Written> =
        |items| items.into_iter().map(|(key, item)| (key, T::of(item))).collect();
}
