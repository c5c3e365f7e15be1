//! Wordings that settle whether a clause may hold a fact, where the heads are known to err.

use std::sync::LazyLock;

use regex::Regex;

use super::context::Context;
use super::{grammar, statement};
use crate::text::{self, english};

/// The first person, in the other languages.
static OWN: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?i)\b(?:mein\w*|unser\w*|mis?|nuestr\w+|soy|tengo|mon|ma|mes|notre|suis|bin|мо[йяеёию]\w*|наш\w*|у меня)\b|我|私|僕|うち",
    )
});

/// The encoders read other languages poorly, so there a statement in the first person gets the benefit of the doubt.
const FOREIGN_CHANCE: f32 = 0.2;

const ORDER_WORDS: usize = 10;

/// The user asks for it to be remembered. Or it is in another language, and opens
/// with where someone lives or works, what they are called, or whom they have.
pub fn is_plainly_a_fact(clause: &str, chance: f32) -> bool {
    static INSISTS: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)^(?:please )?(?:remember|(?:keep|bear) in mind|don['’]t forget)(?: that|[:,])? (?:i|my|we|our)\b",
        )
    });
    static STATES: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)^\W*(?:(?:übrigens|por\ cierto|au\ fait|кстати)\W+)?
              (?: (?:ich|wir)\ (?:wohnen?|leben?|arbeiten?|heiße|studiere|kommen?\ aus|spreche|bin\ allergisch|haben?\ (?:zwei|drei|vier)) \b
                | (?:yo\ )?(?:viv(?:o|imos)\ en|trabajo\ (?:en|de|como|para)|me\ llamo|estudio|soy\ (?:de|alérgic[oa])|tengo\ (?:dos|tres|cuatro)) \b
                | (?:j['’]habite|nous\ habitons|je\ (?:vis|travaille|m['’]appelle|viens\ de\ \p{Lu}|suis\ allergique)|j['’]ai\ (?:deux|trois|quatre)) \b
                | (?:(?:я|мы)\ )?(?:живу|жив[её]м|работаю|учусь|меня\ зовут|у\ меня\ (?:аллергия|двое|трое)) \b
                | 我们?(?:住在|叫|养了|对.{1,8}过敏|在.{1,12}(?:工作|上班))
                | (?:私|僕)は.{1,20}(?:住んで|働いて|勤めて|飼って)い? )",
        )
    });
    let is_own = chance >= FOREIGN_CHANCE && !english::is_english(clause) && OWN.is_match(clause);
    (INSISTS.is_match(clause) || STATES.is_match(clause) || is_own) && !grammar::is_question(clause)
}

/// An answer, or a short "I sold it", cannot be judged until it is restated.
pub fn leans_on_context(clause: &str, context: &Context) -> bool {
    static CHANGES: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)\b(?:i|we)(?:'ve)? (?:\w+ )?(?:live|work|moved|sold|quit|left|bought|adopted|gave|got rid of) (?:it|there|here|them|him|her)\b|\b(?:stand|hate|love) the stuff|\b(?:own|have) one\W*$",
        )
    });
    matches!(context, Context::Question(_)) || *context != Context::None && CHANGES.is_match(clause)
}

/// An order that says neither that it lasts nor how to reply is about the task in hand: "Put that she should knock."
pub fn could_be_standing(order: &str) -> bool {
    static STANDS: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)\b(?: always | never | ever | forever | every\w* | each | any(?:thing|time|more)? | all | wh(?:en|at|ich)ever | when | unless | if
              | from\ (?:now|here|today) | forward | future | henceforth | permanent\w* | for\ good | further\ notice | stop | quit | remember
              | default | rule | habit | policy | standard | standing | general\w* | prefer\w* | rather | like | hate | wants? | (?:with|call|address|treat|to)\ me
              | you | your | u | ur | assistant | answer\w* | repl(?:y|ies) | respon\w+ | explanations | chats | conversations
              | units | metric | imperial | celsius | fahrenheit | spelling | emojis? | bullets? | markdown | jargon | spoilers | sources )\b",
        )
    });
    STANDS.is_match(order) || !english::is_english(order)
}

/// "And no emoji either, please." It has no verb of its own, so it is no new request.
pub fn adds_an_order(sentence: &str) -> bool {
    static ADDS: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)^(?:oh,? )?(?:and|also|plus|same (?:goes )?for)\b|\b(?:too|either|as well)(?:,? please)?\W*$",
        )
    });
    static THANKS: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)^\W*(?:and|also)\W+(?:thank|sorry|happy|good|that)"));
    let words = text::words(sentence);
    ADDS.is_match(sentence)
        && !THANKS.is_match(sentence)
        && !grammar::is_question(sentence)
        && !grammar::has_verb(&words)
        && !statement::is_request(&statement::tidy(sentence, &Default::default()))
        && words.len() <= ORDER_WORDS
        && words.iter().any(grammar::is_telling)
}

/// To the heads, "Ida rows" is about a stranger. After "I have two sons" they read it as "My son Ida rows".
pub fn introduced(clause: &str, previous: &str) -> String {
    let (words, before) = (text::words(clause), text::words(previous));
    let is_own = |at: usize| before[..at].iter().any(|word| grammar::is_first_person(&word.folded));
    let relation = (0..before.len()).rfind(|&at| english::is_relation(before[at].bare()) && is_own(at));
    match relation.filter(|_| grammar::opens_with_name(&words) && !grammar::is_question(clause)) {
        Some(at) => format!("My {} {clause}", english::relation(before[at].bare())),
        None => clause.to_owned(),
    }
}

fn mentions_someone(word: &text::Word) -> bool {
    grammar::is_first_person(&word.folded) || english::is_relation(word.bare())
}

/// Its subject is a thing ("The rota is kept by…"), and the words around it do not bring in the user or a relative.
pub fn is_impersonal(clause: &str, around: &str) -> bool {
    let is_article = |word: &text::Word| matches!(&*word.folded, "the" | "a" | "an" | "each" | "every" | "any" | "all");
    english::is_english(clause)
        && text::words(clause).first().is_some_and(is_article)
        && !text::words(around).iter().any(mentions_someone)
}

/// The heads know prose only, and a question that mentions nobody holds no fact about anybody.
pub fn could_be_personal(clause: &str) -> bool {
    if !english::is_english(clause) && grammar::is_question(clause) {
        return OWN.is_match(clause);
    }
    let (mut words, quoted) = (text::words(clause), grammar::quoted(clause));
    words.retain(|word| !grammar::is_inside(&quoted, word.span.start));
    let is_plain =
        |word: &&text::Word| !word.has_digit() && (word.text.len() > 1 || word.folded == "i" || word.folded == "a");
    let only_asks = grammar::is_question(clause) || statement::is_request(clause) && !quoted.is_empty();
    let is_heading = clause.ends_with(':') && !grammar::has_verb(&words);
    !is_heading && words.iter().any(mentions_someone)
        || 2 * words.iter().filter(is_plain).count() > words.len() && !only_asks && !is_heading
}
