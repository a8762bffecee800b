//! What the links of a document lead to, which no translation may change.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

/// Hashes stand for the names, as a document may hold millions.
#[derive(Default)]
pub(super) struct Links {
    /// The anchors that links lead to.
    anchors: HashSet<u64>,
    /// The labels that are defined, as by `[label]: target`.
    labels: HashSet<u64>,
}

impl Links {
    pub(super) fn note_target(&mut self, target: &[u8]) {
        if let Some(mark) = memchr::memchr(b'#', target) {
            let anchor = slug(&percent_decoded(&target[mark + 1..]));
            // Headings with the same words are told apart by a number.
            self.anchors.extend([&anchor, anchor.trim_end_matches(char::is_numeric)].map(hash));
        }
    }

    pub(super) fn note_label(&mut self, label: &str) {
        self.labels.insert(hash(label));
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.anchors.extend(other.anchors);
        self.labels.extend(other.labels);
    }

    pub(super) fn lead_to(&self, heading: &[u8]) -> bool {
        !self.anchors.is_empty() && self.anchors.contains(&hash(&slug(heading)))
    }

    pub(super) fn define(&self, label: &str) -> bool {
        self.labels.contains(&hash(label))
    }
}

fn hash(name: &str) -> u64 {
    let folded = match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => caseless::default_case_fold_str(name),
    };
    FixedState::default().hash_one(folded)
}

/// What every site's anchor for a heading has in common: its letters and digits. No anchor is long.
fn slug(wording: &[u8]) -> String {
    let mut slug = String::with_capacity(wording.len());
    slug.extend(String::from_utf8_lossy(wording).chars().filter(|c| c.is_alphanumeric()).take(200));
    slug
}

fn percent_decoded(text: &[u8]) -> Vec<u8> {
    let mut parts = text.split(|&byte| byte == b'%');
    let mut decoded = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let digits = part.get(..2).and_then(|digits| str::from_utf8(digits).ok());
        let byte = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        decoded.extend(byte);
        decoded.extend_from_slice(if byte.is_some() { &part[2..] } else { part });
    }
    decoded
}
