//! The words that people write at the head of a column, or of a group of entries.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashMap;

use crate::level::Level;

/// What a title says of its column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Word,
    /// The word or key, unless a column has a better claim.
    Headword,
    Clue,
    Category,
    Level,
    Translation,
    /// The name of a language or of a way to speak one, as `English` and `slang` are.
    Language,
    /// A well-known column that is of no use.
    Other,
}

/// Titles in the singular; a plural in -s is understood.
const TITLES: [(Meaning, &str); 8] = [
    (
        Meaning::Language,
        "american british australian canadian us uk usa gb slang formal informal normal standard \
         plain modern regular casual colloquial archaic shakespearean dialect abbreviation acronym \
         contraction expansion misspelling correction",
    ),
    (
        Meaning::Word,
        "word phrase term wordlist vocabulary palabra palavra wort wörter mot parola parole woord \
         słowo hasło slovo слово слова cuvant kelime",
    ),
    (
        Meaning::Headword,
        "answer solution secret name key front from source original text expression lemma entry \
         puzzle before respuesta",
    ),
    (
        Meaning::Clue,
        "clue hint definition meaning description question tip riddle explanation comment back \
         pista dica definición definição descripción significado hinweis tipp bedeutung indice \
         définition indizio podpowiedź подсказка описание значение",
    ),
    (
        Meaning::Category,
        "category categories topic theme subject group type genre deck lesson categoría categoria \
         tema kategorie thema catégorie thème kategoria категория тема",
    ),
    (
        Meaning::Level,
        "level difficulty difficulties nivel dificultad dificuldade schwierigkeit niveau \
         difficulté livello poziom уровень сложность",
    ),
    (
        Meaning::Translation,
        "translation pirate piratespeak replacement target to value after traducción tradução \
         übersetzung traduction traduzione перевод",
    ),
    (
        Meaning::Other,
        "id no number index rank count frequency freq length score point example sentence note tag \
         pos speech pronunciation ipa synonym antonym image audio url date guid notetype \
         language lang locale age email mail address phone birthday hometown sex gender \
         timestamp phonetic transcription pinyin romaji reading",
    ),
];

/// Languages by their code, and by the names that people give them.
const LANGUAGES: [(&str, &str); 24] = [
    ("en", "english inglés ingles anglais englisch"),
    ("es", "spanish español espanol"),
    ("fr", "french français francais"),
    ("de", "german deutsch"),
    ("it", "italian italiano"),
    ("pt", "portuguese português"),
    ("nl", "dutch nederlands"),
    ("sv", "swedish svenska"),
    ("da", "danish dansk"),
    ("no", "norwegian norsk"),
    ("fi", "finnish suomi"),
    ("pl", "polish polski"),
    ("cs", "czech čeština"),
    ("hu", "hungarian magyar"),
    ("ro", "romanian română"),
    ("tr", "turkish türkçe"),
    ("ru", "russian русский"),
    ("uk", "ukrainian українська"),
    ("el", "greek ελληνικά"),
    ("he", "hebrew עברית"),
    ("ar", "arabic"),
    ("la", "latin"),
    ("ja", "japanese"),
    ("zh", "chinese"),
];

/// What groups of words are most often called, besides their level.
const GROUPS: &str = "animal bird body capital car city cities clothes clothing color colour \
    country countries drink flower food fruit game insect instrument job movie music nature \
    noun verb adjective people pet place plant profession science sport tree vegetable vehicle \
    weather";

/// What the columns of a table of facts are called. Unlike groups, they belong together by rows.
const FACTS: &str = "state country countries capital city cities continent currency flag element \
    symbol formula abbreviation title book author artist inventor invention singular plural \
    opposite";

/// What a course of words is divided into, each with its number.
const SECTIONS: &str = "week list unit lesson chapter level grade year set group part day stage \
    module round section term";

const PARTS_OF_SPEECH: &str = "n noun v vb vt vi verb adj adjective adv adverb pron pronoun prep \
    preposition conj conjunction interj interjection det determiner article phrase";

const LEVELS: [(Level, &str); 3] = [
    (Level::Easy, "easy beginner fácil facil facile leicht einfach łatwy легкий"),
    (Level::Medium, "medium normal moderate intermediate medio médio moyen mittel средний"),
    (Level::Hard, "hard difficult advanced expert difícil dificil difficile schwer сложный"),
];

/// What a column of a roster holds of a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NamePart {
    Whole,
    First,
    Last,
}

/// The titles of such columns, without their spaces and without any of [`NAME_QUALIFIERS`].
const NAME_TITLES: [(NamePart, &str); 3] = [
    (
        NamePart::Whole,
        "name fullname nombre nombrecompleto nome nomecompleto nom naam navn namn isim adsoyad \
         imięinazwisko фио",
    ),
    (
        NamePart::First,
        "first firstname givenname forename vorname prénom prenom voornaam fornavn förnamn imię имя",
    ),
    (
        NamePart::Last,
        "last lastname familyname surname nachname familienname nomdefamille apellido sobrenome \
         cognome achternaam etternavn efternamn nazwisko soyad фамилия",
    ),
];

/// Whom a roster lists. Alone, each is the title of the names.
const PEOPLE: &str = "student pupil player child kid learner participant member schüler élève \
    alumno aluno";

/// Words that make no difference to a title, as in `What is your name?` or `Child's name`.
const NAME_QUALIFIERS: &str = "what is your the of s preferred legal";

/// What a sheet calls the row that sums up the others.
const TOTALS: &str = "total subtotal totale totaal average count gesamt summe insgesamt razem \
    итого всего";

/// No title is longer than this, so longer cells need no look.
const MAX_TITLE_BYTES: usize = 40;

/// The most words in a title, as in `Part of speech`.
const MAX_TITLE_WORDS: usize = 3;

static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let languages = LANGUAGES.into_iter().map(|(_, names)| (Meaning::Language, names));
    let lists = TITLES.into_iter().chain(languages);
    lists.flat_map(|(meaning, words)| words.split(' ').map(move |word| (word, meaning))).collect()
});

/// What `title` says of its column: by all of it, or else by its last word, as in `Word count`.
pub(crate) fn meaning(title: &str) -> Option<Meaning> {
    let known = |word: &str| MEANINGS.get(word).or_else(|| MEANINGS.get(singular(word))).copied();
    let title = spelling(title);
    let Some((others, last)) = title.rsplit_once(' ') else { return known(&title) };
    let first = others.split(' ').next()?;
    if title.split(' ').count() > MAX_TITLE_WORDS || matches!(first, "a" | "an" | "the") {
        return None;
    }
    match (known(first), known(last)) {
        _ if is_among(first, "example sentence") => Some(Meaning::Other),
        // `Pirate word` and `Category name` say it first.
        (
            Some(first @ (Meaning::Translation | Meaning::Language | Meaning::Category)),
            Some(Meaning::Word | Meaning::Headword),
        ) => Some(first),
        (_, last) => last.or_else(|| known(&title.replace(' ', ""))),
    }
}

/// What a cell that is known to be a title says. Elsewhere, a code such as `it` is likelier a word.
pub(crate) fn meaning_as_title(title: &str) -> Option<Meaning> {
    meaning(title).or_else(|| is_language_code(title).then_some(Meaning::Language))
}

fn is_language_code(text: &str) -> bool {
    LANGUAGES.iter().any(|(code, _)| code.eq_ignore_ascii_case(text))
}

/// Whether `cells` are like `en,es`. Without English they could be a pair, as `he,el` is.
fn are_language_codes(cells: &[&str]) -> bool {
    let is_english = |cell: &str| cell.eq_ignore_ascii_case("en");
    matches!(cells, [one, other, ..] if is_english(one) != is_english(other))
        && cells.iter().take(2).all(|cell| is_language_code(cell))
        && cells.iter().all(|cell| meaning_as_title(cell).is_some())
}

/// Whether `cells` are the titles of a list's columns by their words alone, as `clue,word` are.
pub(crate) fn are_titles<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    if are_language_codes(&filled) {
        return true;
    }
    // `secret word` could also be a clue, so a title of several words needs its capital.
    let is_plain = |cell: &&&str| !cell.contains(' ') || cell.starts_with(char::is_uppercase);
    let known: Vec<_> = filled.iter().filter(is_plain).filter_map(|cell| meaning(cell)).collect();
    let [first, _, ..] = known[..] else { return false };
    let is_telling = |meaning: &Meaning| !matches!(meaning, Meaning::Headword | Meaning::Other);
    let cells_for_each_known = if known.contains(&Meaning::Word) { 4 } else { 2 };
    // Two titles that mean the same are a word and its synonym.
    (first == Meaning::Language || known.iter().any(|&meaning| meaning != first))
        && known.iter().any(is_telling)
        && cells_for_each_known * known.len() >= filled.len()
}

/// Whether `cells` are the titles of a roster's columns. An answer such as `Music` may be spelled
/// like a title, but most of a row is not.
pub(crate) fn are_roster_titles<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let is_known = |cell: &&&str| {
        meaning(cell).is_some() || spelling(cell).split(' ').any(|word| is_among(word, GROUPS))
    };
    filled.iter().any(|cell| name_part(cell).is_some())
        || filled.len() > 1 && 2 * filled.iter().filter(is_known).count() > filled.len()
}

/// The part of a name that stands under `title`, such as `Full name (preferred)` or `Vorname`.
pub(crate) fn name_part(title: &str) -> Option<NamePart> {
    // `Player 1` is a name.
    let title = title.split('(').next().filter(|it| !it.contains(|c: char| c.is_ascii_digit()))?;
    let title = spelling(title);
    let words = title.split(' ').filter(|word| !is_among(word, NAME_QUALIFIERS));
    let rest: String = words.clone().filter(|word| !is_among(word, PEOPLE)).collect();
    if rest.is_empty() {
        return words.clone().any(|word| is_among(word, PEOPLE)).then_some(NamePart::Whole);
    }
    NAME_TITLES.iter().find(|(_, titles)| is_among(&rest, titles)).map(|&(part, _)| part)
}

/// The level that `text` names, in words.
pub(crate) fn level_named(text: &str) -> Option<Level> {
    let text = spelling(text);
    let graded = text.split_once(' ').filter(|(_, kind)| is_among(kind, "word level"));
    let name = graded.map_or(&*text, |(name, _)| name);
    LEVELS.iter().find(|(_, names)| names.split(' ').any(|it| it == name)).map(|&(level, _)| level)
}

/// Whether `text` grades words by their level or length.
pub(crate) fn is_grade(text: &str) -> bool {
    level_named(text).is_some() || is_among(&spelling(text), "short long")
}

/// Whether `text` is a usual name for a group of words, such as `Animals` or `Easy`.
pub(crate) fn names_group(text: &str) -> bool {
    is_grade(text) || is_among(&spelling(text), GROUPS)
}

/// Whether `text` is a usual title in a table of facts, such as `State` or `Capital`.
pub(crate) fn names_fact(text: &str) -> bool {
    is_among(&spelling(text), FACTS)
}

/// Whether `text` is a numbered part of a list, such as `Week 1` or `Unit 4 words`.
pub(crate) fn names_section(text: &str) -> bool {
    let is_filler = |word: &str| word.len() == 1 || is_among(word, "word spelling vocabulary");
    let is_named = |title: Cow<str>| {
        let mut words = title.split(' ');
        words.next().is_some_and(|first| is_among(first, SECTIONS)) && words.all(is_filler)
    };
    text.starts_with(char::is_alphabetic)
        && text.contains(|c: char| c.is_ascii_digit())
        && is_named(spelling(text))
}

/// Whether `text` is like `noun` or `adj.`
pub(crate) fn is_part_of_speech(text: &str) -> bool {
    is_among(&spelling(text), PARTS_OF_SPEECH)
}

/// Whether `text` speaks of a school class, as `Class 3B` does.
pub(crate) fn names_class(text: &str) -> bool {
    let is_telling = |word| is_among(word, "class grade year period room homeroom group");
    spelling(text).split(' ').any(is_telling)
}

/// Whether `text` speaks of a list, as `My spelling words` does.
pub(crate) fn names_list(text: &str) -> bool {
    let text = spelling(text);
    let is_telling = |word| is_among(word, "words list vocabulary vocab hangman spelling roster");
    text.contains(' ') && text.split(' ').any(is_telling)
}

/// Whether `text` is like `Total`, `Total: 25` or `Total students`.
pub(crate) fn names_total(text: &str) -> bool {
    let text = spelling(text);
    let is_filler = |word| is_among(word, PEOPLE) || is_among(word, "grand class number of age");
    text.split(' ').any(|word| is_among(word, TOTALS))
        && text.split(' ').all(|word| is_among(word, TOTALS) || is_filler(word))
}

/// The code of the language that `text` gives, as `es` for `es-MX` or `Spanish`.
pub(crate) fn language_code(text: &str) -> Option<String> {
    let text = text.trim().to_lowercase();
    let code = text.split(['-', '_', '@']).next()?;
    let is_code = matches!(code.len(), 2 | 3) && code.bytes().all(|byte| byte.is_ascii_lowercase());
    let named = || LANGUAGES.iter().find(|(_, names)| names.split(' ').any(|name| name == text));
    if is_code { Some(code.into()) } else { named().map(|&(code, _)| code.into()) }
}

/// The words of `title` in lower case, with one space between.
fn spelling(title: &str) -> Cow<'_, str> {
    if title.len() > MAX_TITLE_BYTES {
        return "".into();
    } else if title.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return title.into();
    }
    let words = title.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase().into()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

fn is_among(word: &str, singulars: &str) -> bool {
    singulars.split(' ').any(|known| known == word || known == singular(word))
}
