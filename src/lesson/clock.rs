//! The time, and the learner's own calendar.

use jiff::Timestamp;
use jiff::tz::Offset;

const DAY: i64 = 24 * 60 * 60;

#[derive(Clone, Copy)]
pub struct Clock {
    /// Gives Unix seconds.
    pub now: fn() -> u64,
    /// Gives the seconds by which local time is ahead of UTC, at a moment.
    pub offset: fn(u64) -> i32,
}

impl Clock {
    #[cfg(feature = "app")]
    pub const SYSTEM: Self = Self {
        now: || std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        offset: |unix| jiff::tz::TimeZone::system().to_offset(moment(unix)).seconds(),
    };

    /// Local days since 1970.
    pub fn day(&self, unix: u64) -> i64 {
        (moment(unix).as_second() + i64::from((self.offset)(unix))).div_euclid(DAY)
    }

    pub fn today(&self) -> i64 {
        self.day((self.now)())
    }

    /// `2026-03-01 09:30:00`, in local time.
    pub fn written(&self, unix: u64) -> String {
        written(unix, Offset::from_seconds((self.offset)(unix)).unwrap_or(Offset::UTC))
    }

    pub fn written_in_utc(unix: u64) -> String {
        written(unix, Offset::UTC)
    }

    /// Undoes [`Self::written_in_utc`], also as a spreadsheet writes it again. A time that has lost its seconds is
    /// refused, and so is a date such as 3/1/2026, which has two meanings.
    #[cfg(feature = "classroom")]
    pub fn read_in_utc(text: &str) -> Option<u64> {
        use jiff::civil::DateTime;
        let text = text.trim_end_matches('Z');
        let as_written = Some(text).filter(|text| text.len() == 19).and_then(|text| text.parse().ok());
        let dates = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d-%b-%Y"];
        let forms = dates.iter().flat_map(|date| [" %T", "T%T", " %I:%M:%S %p"].map(|time| [date, time].concat()));
        let time = as_written.into_iter().chain(forms.flat_map(|form| DateTime::strptime(form, text))).next()?;
        Offset::UTC.to_timestamp(time).ok()?.as_second().try_into().ok()
    }
}

fn moment(unix: u64) -> Timestamp {
    i64::try_from(unix).ok().and_then(|seconds| Timestamp::from_second(seconds).ok()).unwrap_or(Timestamp::MAX)
}

fn written(unix: u64, offset: Offset) -> String {
    format!("{:.0}", offset.to_datetime(moment(unix))).replace('T', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(feature = "classroom")]
    fn a_time_is_read_as_spreadsheets_save_it_unless_it_is_in_doubt() {
        let times =
            "2026-03-01 09:30:05|2026-03-01 9:30:05|2026-03-01T09:30:05Z|01.03.2026 09:30:05|2026/3/1 9:30:05 AM";
        for time in times.split('|').chain(["1 Mar 2026 09:30:05"]) {
            assert_eq!(Clock::read_in_utc(time), Some(1_772_357_405), "{time}");
        }
        assert_eq!(["3/1/2026 9:30:05", "2026-03-01 09:30", "01.03.26 09:30:05"].map(Clock::read_in_utc), [None; 3]);
    }

    #[test]
    fn dates_are_right_across_leap_days_and_an_evening_in_the_west_is_still_that_day() {
        assert_eq!([0, 951_782_400].map(Clock::written_in_utc), ["1970-01-01 00:00:00", "2000-02-29 00:00:00"]);
        let pacific = Clock { now: || 951_782_400, offset: |_| -8 * 3600 };
        assert_eq!((pacific.written(951_782_400), pacific.today()), ("2000-02-28 16:00:00".into(), 11_015));
    }
}
