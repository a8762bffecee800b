//! Translates text word by word.
