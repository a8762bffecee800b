//! The words that people write above a column or a group of entries, and what each one means.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::level::Level;

/// What a title says of its column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Word,
    /// The word or key, unless another column is titled as words.
    Answer,
    Clue,
    /// The clue, unless another column is titled as clues.
    Example,
    Category,
    Level,
    Translation,
    /// A language, or a way to speak one.
    Language,
    /// A subject such as `Capital`, which may be the word or the clue.
    Subject,
    /// A well-known column that is of no use.
    Unused,
}

/// Every known title, in the singular. The names in [`LANGUAGES`] are titles too.
const TITLES: [(Meaning, &str); 10] = [
    (
        Meaning::Word,
        "word phrase term wordlist vocabulary vocab palabra palavra wort wörter mot parola parole \
         woord słowo hasło slovo слово слова cuvant kelime",
    ),
    (
        Meaning::Answer,
        "answer solution secret name key front from source original text expression lemma entry \
         puzzle before respuesta",
    ),
    (
        Meaning::Clue,
        "clue hint definition meaning description question tip riddle explanation comment back \
         pista dica definición definição descripción significado hinweis tipp bedeutung indice \
         définition indizio podpowiedź подсказка описание значение",
    ),
    (Meaning::Example, "sentence example ejemplo exemple beispiel пример"),
    (
        Meaning::Category,
        "category categories topic theme subject group type genre deck lesson week unit categoría \
         categoria tema kategorie thema catégorie thème kategoria категория тема",
    ),
    (
        Meaning::Level,
        "level difficulty nivel dificultad dificuldade schwierigkeit niveau difficulté livello \
         poziom уровень сложность",
    ),
    (
        Meaning::Translation,
        "translation pirate piratespeak replacement target to value after traducción tradução \
         übersetzung traduction traduzione перевод",
    ),
    (
        Meaning::Language,
        "american british australian canadian us uk slang formal informal normal standard plain \
         modern casual colloquial archaic shakespearean dialect abbreviation acronym contraction \
         expansion misspelling correction kanji hanzi",
    ),
    (
        Meaning::Subject,
        "state country countries capital city continent currency element symbol title author \
         singular plural opposite",
    ),
    (
        Meaning::Unused,
        "id no number index rank count frequency freq length score point note tag pos speech \
         pronunciation ipa synonym antonym image audio url date guid notetype language lang \
         locale age email address phone birthday hometown sex gender timestamp phonetic \
         transcription pinyin romaji reading",
    ),
];

/// Languages by their code, and by the names that people give them.
const LANGUAGES: [(&str, &str); 28] = [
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
    ("hi", "hindi"),
    ("id", "indonesian"),
    ("vi", "vietnamese"),
    ("la", "latin"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("zh", "chinese"),
];

const LEVELS: [(Level, &str); 3] = [
    (Level::Easy, "easy beginner fácil facil facile leicht einfach łatwy легкий"),
    (Level::Medium, "medium normal moderate intermediate medio médio moyen mittel средний"),
    (Level::Hard, "hard difficult advanced expert difícil dificil difficile schwer сложный"),
];

/// What a course or a school is divided into, each with its number.
const SECTIONS: &str = "week list unit lesson chapter level grade year set group part day stage \
    module round section term class room period";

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

/// What a gradebook calls a row that sums up the others.
const TOTALS: &str = "total subtotal totale totaal average count point gesamt summe insgesamt \
    razem итого всего";

/// No title is longer, so longer cells need no look.
const MAX_TITLE_BYTES: usize = 40;

/// What `title` says of its column. A short phrase goes by its last word, as `Word count` does.
pub(crate) fn meaning(title: &str) -> Option<Meaning> {
    let words = words_of(title);
    match &words[..] {
        [word] => meaning_of_word(word),
        [first, last] | [first, _, last] if !is_among(first, "a an the") => {
            // `word_en` and `es_word` name a language.
            let meaning_of = |word| {
                meaning_of_word(word).or(is_language_code(word).then_some(Meaning::Language))
            };
            match (meaning_of(first), meaning_of(last)) {
                // `Example translation` is about the example, and not about the word.
                (Some(Meaning::Example), Some(last)) if last != Meaning::Example => {
                    Some(Meaning::Unused)
                }
                // `Pirate word` and `Category name` say it first.
                (
                    Some(first @ (Meaning::Translation | Meaning::Language | Meaning::Category)),
                    Some(Meaning::Word | Meaning::Answer),
                ) => Some(first),
                (_, last) => last.or_else(|| meaning_of_word(&words.concat())),
            }
        }
        _ => None,
    }
}

fn meaning_of_word(word: &str) -> Option<Meaning> {
    static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
        let languages = LANGUAGES.map(|(_, names)| (Meaning::Language, names));
        let mut meanings = HashMap::default();
        for (meaning, titles) in TITLES.into_iter().chain(languages) {
            meanings.extend(titles.split(' ').map(|title| (title, meaning)));
        }
        meanings
    });
    MEANINGS.get(word).or_else(|| MEANINGS.get(word.strip_suffix('s')?)).copied()
}

/// Whether `text` is just a title for words, such as `Words` or `palabra`.
pub(crate) fn is_title_for_words(text: &str) -> bool {
    // `Phrases` may be one category among others.
    text.len() <= MAX_TITLE_BYTES
        && !text.eq_ignore_ascii_case("phrases")
        && meaning_of_word(&text.to_lowercase()) == Some(Meaning::Word)
}

/// Whether `text` is like `es`. Such a code is a title only beside `en`, or in a row of titles.
pub(crate) fn is_language_code(text: &str) -> bool {
    LANGUAGES.iter().any(|(code, _)| code.eq_ignore_ascii_case(text))
}

/// The code of the language that `text` gives, as `es` for `es-MX` or `Spanish`.
pub(crate) fn language_code(text: &str) -> Option<String> {
    let text = text.get(..text.len().min(MAX_TITLE_BYTES))?.trim().to_lowercase();
    let code = text.split(['-', '_', '@']).next()?;
    if matches!(code.len(), 2 | 3) && code.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Some(code.into());
    }
    LANGUAGES.iter().find(|(_, names)| is_among(&text, names)).map(|&(code, _)| code.into())
}

/// The level that `text` names, as `easy` or `Hard words` does.
pub(crate) fn level_named(text: &str) -> Option<Level> {
    let mut words = words_of(text);
    words.retain(|word| !is_among(word, "word level"));
    let [name] = &words[..] else { return None };
    LEVELS.iter().find(|(_, names)| is_among(name, names)).map(|&(level, _)| level)
}

/// Whether `text` opens a numbered part, as `Week 1`, `Unit 4 words` or `Class 3B: Owls` does.
pub(crate) fn names_section(text: &str) -> bool {
    let Some((kind, numbered)) = text.split_once(' ') else { return false };
    if !numbered.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let rest = numbered.trim_start_matches(|c: char| c.is_alphanumeric() || c == '#').trim_start();
    let is_filler = |word: &str| is_among(&word.to_lowercase(), "word spelling vocabulary list");
    let has_subtitle = rest.starts_with([':', '-', '–', '—', '(']) && !rest.contains(',');
    is_among(&kind.to_lowercase(), SECTIONS)
        && (has_subtitle || rest.split_whitespace().all(is_filler))
}

/// The part of a name that stands under `title`, such as `Full name (preferred)` or `Vorname`.
pub(crate) fn name_part(title: &str) -> Option<NamePart> {
    // `Player 1` is a name.
    let title = title.split('(').next().filter(|it| !it.contains(|c: char| c.is_ascii_digit()))?;
    let mut words = words_of(title);
    words.retain(|word| !is_among(word, NAME_QUALIFIERS));
    let (people, rest): (Vec<_>, Vec<_>) = words.into_iter().partition(|it| is_among(it, PEOPLE));
    if rest.is_empty() {
        return (!people.is_empty()).then_some(NamePart::Whole);
    }
    let rest = rest.concat();
    NAME_TITLES.iter().find(|(_, titles)| is_among(&rest, titles)).map(|&(part, _)| part)
}

/// Whether `text` is like `Total`, `Total students: 25` or `Points Possible`.
pub(crate) fn names_total(text: &str) -> bool {
    let mut words = words_of(text);
    words.retain(|it| {
        !is_among(it, PEOPLE) && !is_among(it, "grand class number of age possible max")
    });
    !words.is_empty() && words.iter().all(|word| is_among(word, TOTALS))
}

/// The words of `title` in lower case, without digits or punctuation.
fn words_of(title: &str) -> Vec<String> {
    if title.len() > MAX_TITLE_BYTES {
        return Vec::new();
    }
    let words = title.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether `word` is one of `singulars`, or its plural in -s.
fn is_among(word: &str, singulars: &str) -> bool {
    singulars.split(' ').any(|known| known == word || word.strip_suffix('s') == Some(known))
}
