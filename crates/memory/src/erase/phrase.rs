//! Finds a phrase or someone's names in every form, and says how sure each find is.

use rosemary_core::limits::{MEMORY_CHARS, bounded};
use rosemary_core::text::{self, Span};
use rosemary_core::{Error, Result};

use super::place::Place;
use super::spelling::Spelling;

#[derive(Clone)]
pub struct Phrase {
    spellings: Vec<(Spelling, Standing)>,
    /// Those that are a part of it, as in "C++".
    symbols: Vec<char>,
    /// What counts as holding it.
    least: Likeness,
}

/// What a spelling is to the one who is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A phrase, which counts in any letter case.
    Words,
    /// A name of theirs alone.
    Name,
    /// It is theirs unless another surname follows.
    FirstName,
    /// It may be someone else's.
    Shared,
    /// Someone else's name, which may hold one of theirs.
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The same letters inside another word, or as an everyday one.
    Lookalike,
    /// The name, but perhaps of another.
    Doubtful,
    Sure,
}

impl Phrase {
    pub fn text(phrase: &str) -> Result<Self> {
        Ok(Self::of(&[(checked(phrase, "phrase")?.to_owned(), Standing::Words)]))
    }

    pub fn of(names: &[(String, Standing)]) -> Self {
        let own = names.iter().filter(|(_, standing)| *standing != Standing::Foreign);
        let marks =
            own.flat_map(|(name, _)| text::words(name)).filter(|word| !word.text.contains(char::is_alphanumeric));
        let symbols: Vec<char> = marks.flat_map(|word| word.text.chars()).collect();
        let mut spellings = Vec::new();
        for (name, standing) in names {
            let variants = Spelling::new(name, &symbols).into_iter().flat_map(Spelling::with_variants);
            spellings.extend(variants.map(|spelling| (spelling, *standing)));
        }
        Self { spellings, symbols, least: Likeness::Sure }
    }

    /// The same phrase, held also by what is less like it.
    pub fn down_to(&self, least: Likeness) -> Self {
        Self { least, ..self.clone() }
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.likeness(text) >= Some(self.least)
    }

    /// That of the surest find.
    pub fn likeness(&self, text: &str) -> Option<Likeness> {
        self.finds(text).into_iter().map(|(_, likeness)| likeness).max()
    }

    /// The sentences that hold the phrase, or a part of it where it runs over their ends.
    pub fn sentences(&self, text: &str) -> Vec<Span> {
        let mut finds = self.finds(text);
        finds.retain(|(_, likeness)| *likeness >= self.least);
        if finds.is_empty() {
            return Vec::new();
        }
        let (sentences, mut held) = (text::sentences(text), Vec::new());
        for (found, _) in finds {
            let rest = &sentences[sentences.partition_point(|span| span.end <= found.start)..];
            held.extend(rest.iter().take_while(|span| span.start < found.end).cloned());
        }
        held.sort_by_key(|span: &Span| span.start);
        held.dedup();
        held
    }

    fn finds(&self, text: &str) -> Vec<(Span, Likeness)> {
        let letters = text::letters(text, &self.symbols);
        let (mut finds, mut foreign) = (Vec::new(), Vec::new());
        for (spelling, standing) in &self.spellings {
            for place in spelling.places(&letters).map(|run| Place::new(text, &letters, run)) {
                match (standing, judge(spelling, *standing, place)) {
                    (Standing::Foreign, Some(Likeness::Sure)) if !spelling.needs_capitals => foreign.push(place.span()),
                    (Standing::Foreign, _) | (_, None) => {}
                    (_, Some(likeness)) => finds.push((place.span(), likeness)),
                }
            }
        }
        for (span, likeness) in &mut finds {
            if foreign.iter().any(|other| other.start <= span.start && span.end <= other.end) {
                *likeness = Likeness::Doubtful.min(*likeness);
            }
        }
        finds
    }
}

fn judge(spelling: &Spelling, standing: Standing, place: Place) -> Option<Likeness> {
    let words = spelling.word_count();
    if spelling.needs_capitals && !(place.is_written_as_name(words) && place.stands_alone(words)) {
        return None;
    }
    if !place.stands_alone(words) {
        return Some(Likeness::Lookalike);
    }
    let is_everyday = standing != Standing::Words && spelling.is_everyday_word();
    if is_everyday && !place.is_written_as_name(words) {
        return Some(if place.is_grammar() { Likeness::Lookalike } else { Likeness::Doubtful });
    }
    let is_doubtful = standing == Standing::Shared
        || standing == Standing::FirstName && place.is_followed_by_name()
        || is_everyday && place.may_be_verb();
    Some(if is_doubtful { Likeness::Doubtful } else { Likeness::Sure })
}

/// What the user typed, if it can be sought.
pub fn checked<'a>(phrase: &'a str, what: &str) -> Result<&'a str> {
    let phrase = bounded(phrase, &format!("{what} to erase"), MEMORY_CHARS)?;
    if Phrase::of(&[(phrase.to_owned(), Standing::Words)]).spellings.is_empty() {
        return Err(Error::invalid(format!("The {what} to erase is only punctuation. Give it at least one word.")));
    }
    Ok(phrase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(phrase: &str, text: &'a str) -> Vec<&'a str> {
        Phrase::text(phrase).unwrap().sentences(text).into_iter().map(|span| &text[span]).collect()
    }

    fn wrong<'a>(cases: &[(&'a str, &'a str)], is_held: bool) -> Vec<(&'a str, &'a str)> {
        let each = cases.iter().flat_map(|&(phrase, texts)| texts.split('|').map(move |text| (phrase, text)));
        each.filter(|(phrase, text)| Phrase::text(phrase).unwrap().is_in(text) != is_held).collect()
    }

    #[test]
    fn only_the_sentences_that_hold_it_are_found() {
        assert_eq!(found("café ôde", "Hi. At CAFE\u{301}\u{a0} ÔDE now. Bye."), ["At CAFE\u{301}\u{a0} ÔDE now."]);
        assert_eq!(found("Ottilie Vey", "Hi. I met Ottilie\nVey today. Bye."), ["I met Ottilie", "Vey today."]);
        assert_eq!(found("成都", "我住在成都。你呢？"), ["我住在成都。"]);
    }

    #[test]
    fn no_way_of_writing_hides_it() {
        let cases = [
            ("Jürgen Weiß", "JURGEN WEISS|Juergen Weiss|j%C3%BCrgen+wei%C3%9F|J&uuml;rgen&nbsp;Weiß|Weiß, Jürgen"),
            ("Juergen", "Jürgen|Ju\u{308}rgen|Juergens Hund"),
            ("Ottilie Marsh", "Ottilie K. Marsh|Ottilie Anne Marsh|O. Marsh|omarsh@x.org|marsh.ottilie@x.org"),
            ("Ottilie Marsh", "[Ottilie](https://x.org/a) Marsh|<b>Ottilie</b> Marsh|Otti-\nlie Marsh|@drottiliemarsh"),
            ("Brindle", "#ilovebrindle|#brindlethecat|brindle_2.jpg|IMG2Brindle|Ｂｒｉｎ\u{200b}ｄｌｅ|Brindle™"),
            ("O'Rourke", "O’Rourke|ORourke|O Rourke"),
            ("Annemarie", "Anne-Marie"),
            ("Dr Osei", "Dr. Osei"),
            ("Łucja Işık", "Lucja ISIK"),
            ("Всеволод", "у Всеволода|с ВСЕВОЛОДОМ"),
            ("Σταύρος", "τον Σταύρο|του Σταύρου"),
            ("민준", "김민준이"),
            ("سلمى", "وسلمى"),
            ("020 7946 0018", "02079460018|(020) 79-46-0018"),
            ("quince", "Two quinces."),
            ("C++", "I write c++."),
        ];
        assert_eq!(wrong(&cases, true), [("", ""); 0]);
    }

    #[test]
    fn other_words_with_its_letters_do_not_hold_it() {
        let cases = [
            ("Bert", "Albert|liberty|Bertha|#liberty|albert@x.org"),
            ("Andrea", "Andreas|#andreana"),
            ("William", "We met Robin Williams."),
            ("Donald", "McDonald|MacDonald"),
            ("Don", "I don't."),
            ("Shell", "She'll come."),
            ("Ana", "an apple|an a"),
            ("Al Bum", "an album"),
            ("Mark Brown", "Ask Mark. Brown bread is best.|a brown mark|Mark and Brown"),
            ("3.5", "35|13.5"),
            ("C++", "Vitamin C|C#"),
            ("アン", "アンケート"),
            ("미", "민"),
            ("राम", "आराम|रामायण"),
            ("secret", "It is [secret]."),
            ("a.*%", "a plain sentence"),
        ];
        assert_eq!(wrong(&cases, false), [("", ""); 0]);
    }

    #[test]
    fn a_name_that_is_an_everyday_word_is_sure_only_as_a_name() {
        let likeness = |name: &str, text| Phrase::of(&[(name.into(), Standing::Name)]).likeness(text).unwrap();
        assert_eq!(likeness("Will", "I will call."), Likeness::Lookalike);
        assert_eq!(likeness("Will", "Will you call?"), Likeness::Doubtful);
        assert_eq!(likeness("Mark", "saw mark today"), Likeness::Doubtful);
        assert_eq!([likeness("Will", "Will is late."), likeness("Will", "Ask Will.")], [Likeness::Sure; 2]);
    }
}
