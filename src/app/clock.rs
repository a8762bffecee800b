//! The time of day, which `PARLOR_NOW` can hold still.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::games::Day;
use crate::text::{BadArguments, quoted};

/// Where `check` stops the clock, unless `PARLOR_NOW` has: 2030-01-02T03:04:05Z.
const CHECK_TIME: Timestamp = Timestamp::constant(1_893_553_445, 0);

#[derive(Debug, Clone, Copy)]
pub(crate) enum Clock {
    System,
    /// Stopped, in UTC.
    Fixed(Timestamp),
    /// Stopped, with the date that it is in the zone that `TZ` names.
    FixedInZone(Timestamp),
}

impl Clock {
    pub(crate) fn from_env() -> Result<Self, BadArguments> {
        let Some(value) = std::env::var_os("PARLOR_NOW").filter(|value| !value.is_empty()) else {
            return Ok(Self::System);
        };
        let value = value.to_string_lossy();
        let fixed = if std::env::var_os("TZ").is_some() { Self::FixedInZone } else { Self::Fixed };
        value.parse().map(fixed).map_err(|_| {
            BadArguments(format!("PARLOR_NOW is '{value}', not a time like 2030-01-02T03:04:05Z"))
        })
    }

    /// A clock that reads the same in every run. One that `PARLOR_NOW` has stopped stays as it is.
    pub(crate) fn stopped(self) -> Self {
        match self {
            Self::System => Self::Fixed(CHECK_TIME),
            Self::Fixed(_) | Self::FixedInZone(_) => self,
        }
    }

    /// The present, in whole seconds.
    pub(crate) fn now(self) -> Timestamp {
        let now = match self {
            Self::System => Timestamp::now(),
            Self::Fixed(time) | Self::FixedInZone(time) => time,
        };
        Timestamp::from_second(now.as_second()).unwrap_or(now)
    }

    /// The local date.
    pub(crate) fn today(self) -> Day {
        self.day_of(self.now())
    }

    /// The local date at `time`.
    pub(crate) fn day_of(self, time: Timestamp) -> Day {
        Day::of(self.zone().to_datetime(time).date())
    }

    /// The zone in which days begin and end.
    pub(crate) fn zone(self) -> TimeZone {
        match self {
            Self::Fixed(_) => TimeZone::UTC,
            Self::FixedInZone(_) | Self::System => TimeZone::system(),
        }
    }

    /// `time` for people to read: local, or UTC under a fixed clock so that goldens travel.
    pub(crate) fn show(self, time: Timestamp) -> String {
        let zone = match self {
            Self::System => TimeZone::system(),
            Self::Fixed(_) | Self::FixedInZone(_) => TimeZone::UTC,
        };
        zone.to_datetime(time).strftime("%Y-%m-%d %H:%M:%S").to_string()
    }
}

/// What to tell the user if `TZ` is set to something that cannot be used, which leaves UTC.
pub(crate) fn zone_warning() -> Option<String> {
    let zone = std::env::var_os("TZ")?;
    TimeZone::try_system().is_err().then(|| {
        format!(
            "the time zone {} in TZ is not understood, so dates and times are in UTC; use a name such as Pacific/Auckland",
            quoted(&zone.to_string_lossy())
        )
    })
}
