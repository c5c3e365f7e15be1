//! The few classes of English words that Rosemary's rules need. Every function takes a folded word.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

pub type WordSet = LazyLock<HashSet<&'static str>>;

pub fn set(words: &'static str) -> HashSet<&'static str> {
    words.split_whitespace().collect()
}

static FUNCTION_WORDS: WordSet = LazyLock::new(|| {
    set("a an the this that these those some any each every all both either neither no not nor other another such
    i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
    it its itself they them their theirs themselves user i'm i've i'd i'll we're we've we'd we'll you're you've
    you'd you'll they're they've they'd they'll im ive who whom whose which what when where why how there here
    and or but so because if then than as while though although also too very just really quite still even ever
    of in on at to from by with without for about into onto over under up down out off around between through
    during before after since until again now more most much many only own same yet already")
});

static AUXILIARIES: WordSet = LazyLock::new(|| {
    set("am is are was were be been being have has had having do does did doing will would can could shall should
    may might must isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't didn't won't wouldn't can't
    cannot couldn't shouldn't dont doesnt didnt cant wont havent")
});

/// Adverbs that may stand between a subject and its verb, beside those in "-ly".
/// Verbs that people often use of themselves, and that are seldom anything else after "and".
static VERBS: WordSet = LazyLock::new(|| {
    set("live work love like hate enjoy prefer own drive ride speak study teach play use want need keep go eat drink
    run swim cook bake read write paint sing take make get know think say tell feel find give buy sell move visit
    try learn manage volunteer collect grow practice practise commute travel watch listen wear avoid plan hope
    spend sleep wake walk build lead attend belong rent dislike adore start stop call turn mean believe help stay
    pay meet leave join earn suffer smoke knit climb hike cycle draw code do have come see")
});

static PAST_TENSES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    "ate:eat became:become began:begin bit:bite blew:blow bought:buy broke:break brought:bring built:build
    came:come caught:catch chose:choose dealt:deal drank:drink drew:draw drove:drive dug:dig fed:feed fell:fall
    felt:feel flew:fly forgave:forgive forgot:forget fought:fight found:find froze:freeze gave:give got:get
    grew:grow heard:hear held:hold hid:hide hung:hang kept:keep knew:know laid:lay learnt:learn led:lead left:leave
    lent:lend lost:lose made:make meant:mean met:meet overcame:overcome paid:pay ran:run rang:ring rebuilt:rebuild
    redid:redo rewrote:rewrite rode:ride said:say sang:sing sat:sit saw:see sent:send shook:shake shot:shoot
    slept:sleep sold:sell sought:seek spent:spend spoke:speak stole:steal stood:stand struck:strike stuck:stick
    swam:swim swore:swear taught:teach thought:think threw:throw told:tell took:take tore:tear understood:understand
    underwent:undergo went:go withdrew:withdraw woke:wake won:win wore:wear wrote:write
    quit:quit put:put set:set cut:cut hit:hit hurt:hurt let:let split:split beat:beat"
        .split_whitespace()
        .filter_map(|pair| pair.split_once(':'))
        .collect()
});

/// The people in someone's life.
static RELATIONS: WordSet = LazyLock::new(|| {
    set("wife husband partner spouse girlfriend boyfriend fiance fiancé fiancee fiancée ex mother mom mum father dad
    parent sister brother sibling twin son daughter kid child children baby toddler grandmother grandma granny nan
    grandfather grandpa grandparent grandson granddaughter aunt uncle cousin niece nephew family stepmother
    stepfather stepson stepdaughter friend buddy mate pal roommate flatmate housemate neighbor neighbour colleague coworker
    boss manager teacher tutor coach doctor dentist therapist landlord client mentor team classmate")
});

static ANIMALS: WordSet =
    LazyLock::new(|| set("dog puppy cat kitten pet rabbit hamster parrot bird horse fish turtle tortoise"));

/// Words too common to give away what an erased memory said.
static COMMONPLACE: WordSet = LazyLock::new(|| {
    set("name time day week weekend month year today yesterday tomorrow morning evening night last next ago recent
    new old good great nice best better bad big small little long short lot few bit couple several one two three
    thing something anything way kind sort type part place home house people person life look seem sound
    ask answer question idea tip advice suggest recommend thank please sorry yes yeah ok okay well sure maybe
    actual current usual always never often sometimes favourite favorite interest wonder consider decide let
    remember mention note change back first second different right able mind january february march april june
    july august september october november december monday tuesday wednesday thursday friday saturday sunday
    live work love like enjoy prefer use want need keep go take make get know think say tell feel find give try
    plan hope start call mean help come see")
});

pub const NUMBERS: &str =
    "one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred";

pub fn is_number(word: &str) -> bool {
    number(word).is_some()
}

pub fn number(word: &str) -> Option<u8> {
    NUMBERS
        .split(' ')
        .zip((1..=12).chain([20, 30, 40, 50, 100]))
        .find(|(name, _)| *name == word)
        .map(|(_, value)| value)
}

pub fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.contains(word) || is_auxiliary(word)
}

pub fn is_auxiliary(word: &str) -> bool {
    AUXILIARIES.contains(word)
}

pub fn is_negation(word: &str) -> bool {
    word.ends_with("n't") || matches!(word, "not" | "no" | "never" | "cannot" | "dont" | "doesnt" | "didnt" | "cant")
}

fn is_plain_verb(word: &str) -> bool {
    VERBS.contains(word)
}

pub fn is_past_tense(word: &str) -> bool {
    PAST_TENSES.contains_key(word) || word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed")
}

/// Whether the word can be the main verb of a clause.
pub fn is_finite_verb(word: &str) -> bool {
    let stems = [word.strip_suffix('s'), word.strip_suffix("es")];
    is_auxiliary(word)
        || is_past_tense(word)
        || is_plain_verb(word)
        || stems.into_iter().flatten().any(is_plain_verb)
        || matches!(word, "studies" | "tries")
}

pub fn present_tense(word: &str) -> &str {
    PAST_TENSES.get(word).unwrap_or(if word == "goes" { &"go" } else { &word })
}

pub fn is_relation(word: &str) -> bool {
    RELATIONS.contains(relation(word)) || is_animal(word)
}

fn is_animal(word: &str) -> bool {
    ANIMALS.contains(relation(word))
}

/// One word for each relation, in the singular.
pub fn relation(word: &str) -> &str {
    match word.strip_suffix('s').filter(|one| RELATIONS.contains(one) || ANIMALS.contains(one)).unwrap_or(word) {
        "mom" | "mum" => "mother",
        "dad" => "father",
        "grandma" | "granny" | "nan" => "grandmother",
        "grandpa" => "grandfather",
        "neighbor" => "neighbour",
        "coworker" => "colleague",
        "manager" => "boss",
        "buddy" | "mate" | "pal" => "friend",
        "puppy" => "dog",
        "kitten" => "cat",
        other => other,
    }
}

/// Whether a text places something in time.
pub fn tells_when(text: &str) -> bool {
    static WHEN: LazyLock<regex::Regex> = LazyLock::new(|| {
        super::pattern(
            r"(?i-u)\b(?:yesterday|today|tomorrow|tonight|ago|recently|since|(?:week|weekend|month|year|night)s?|\w+days?|(?:19|20)\d\d)\b",
        )
    });
    WHEN.is_match(text)
}

pub fn is_commonplace(word: &str) -> bool {
    static STEMS: LazyLock<HashSet<String>> = LazyLock::new(|| COMMONPLACE.iter().map(|w| super::stem(w)).collect());
    is_function_word(word) || is_relation(word) || STEMS.contains(&super::stem(word))
}

/// Whether a third of its words, or more, are among the commonest English ones.
pub fn has_english_words(text: &str) -> bool {
    let words = super::words(text);
    let is_common = |word: &&super::Word| {
        word.text == "I" || word.folded.len() > 1 && (is_commonplace(word.bare()) || is_finite_verb(&word.folded))
    };
    3 * words.iter().filter(is_common).count() >= words.len()
}

/// Short texts fool a language detector, so words that only English has are asked first.
pub fn is_english(text: &str) -> bool {
    static MARKERS: WordSet = LazyLock::new(|| {
        set("i'm i've i'd i'll my mine we're we've our the and is are have has with for from this that it's you your
        she they not don't of at just yesterday today last user user's always never please")
    });
    static FOREIGN: WordSet = LazyLock::new(|| {
        set("ich mein meine meinen wir und ist nicht bitte yo mi mis soy tengo estoy vivo el los las una que por je j'ai
    mon ma mes nous suis est les une pas eu meu minha sou tenho sono mio mia ho ik mijn het een
    en de la del como con un et dans avec pour sur bin habe als mit der das seit bei ein eine")
    });
    let words = super::words(text);
    let is_foreign = || {
        let has_sign = words
            .iter()
            .any(|word| FOREIGN.contains(word.folded.as_str()) || !word.is_capitalised() && !word.folded.is_ascii());
        whatlang::detect(text)
            .is_some_and(|found| found.lang() != whatlang::Lang::Eng && (has_sign || found.is_reliable()))
    };
    let latin = whatlang::detect_script(text).is_none_or(|script| script == whatlang::Script::Latin);
    let opens_in_english = words.first().is_some_and(|word| word.folded == "i" || is_past_tense(&word.folded));
    latin
        && (opens_in_english
            || words.len() < 3
            || words.iter().any(|word| word.text == "I" || MARKERS.contains(word.folded.as_str()))
            || !is_foreign())
}
