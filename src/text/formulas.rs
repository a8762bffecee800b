//! Keeps text from being run as a formula by a spreadsheet, and undoes that on import.

/// `text` with an apostrophe wherever a spreadsheet could see a formula begin.
pub(crate) fn defused(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for piece in possible_cells(text) {
        if is_formula(piece) {
            safe.push('\'');
        }
        safe.push_str(piece);
    }
    safe
}

/// `text` without the apostrophes that [`defused`] adds.
pub(crate) fn rearmed(text: &str) -> String {
    possible_cells(text)
        .map(|piece| piece.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(piece))
        .collect()
}

/// A spreadsheet that splits at semicolons or tabs takes no notice of our quotes, so a cell may
/// begin after any of those.
fn possible_cells(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive([';', '\t', '\n', '\r'])
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
