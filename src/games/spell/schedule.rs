//! When a word is to be asked for again. It follows from the player's tries alone.

use crate::games::Day;

/// The days that a word rests after each right answer. After the last, it keeps that pace.
const RESTS: [i32; 4] = [1, 3, 7, 21];

/// Words that are more pressing compare less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Due {
    Missed,
    Unseen,
    On(Day),
}

impl Due {
    /// When a word is due after these `tries`, oldest first: each one's day, and whether it was right.
    pub(crate) fn after(tries: impl IntoIterator<Item = (Day, bool)>) -> Self {
        let mut due = Self::Unseen;
        let mut rests_taken = 0;
        for (day, is_right) in tries {
            if !is_right {
                (due, rests_taken) = (Self::Missed, 0);
            } else if due <= Self::On(day) {
                // An answer before the word is due shows little, and changes nothing.
                due = Self::On(day.plus(RESTS[rests_taken.min(RESTS.len() - 1)]));
                rests_taken += 1;
            }
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn right_on(days: &[i32]) -> impl Iterator<Item = (Day, bool)> {
        days.iter().map(|&day| (Day(day), true))
    }

    #[test]
    fn a_word_rests_for_1_3_7_and_then_21_days() {
        let days = [0, 1, 4, 11, 32, 53];
        for tries in 1..days.len() {
            assert_eq!(Due::after(right_on(&days[..tries])), Due::On(Day(days[tries])));
        }
    }

    #[test]
    fn an_early_answer_changes_nothing_and_a_miss_starts_over() {
        assert_eq!(Due::after(right_on(&[0, 0, 0, 1, 2, 3])), Due::On(Day(4)));
        let missed = || right_on(&[0, 1, 4]).chain([(Day(5), false)]);
        assert_eq!(Due::after(missed()), Due::Missed);
        assert_eq!(Due::after(missed().chain(right_on(&[6]))), Due::On(Day(7)));
    }
}
