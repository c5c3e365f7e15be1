//! What the tagger sees of a token and its surroundings. Any change here means training again.

use super::hash::{BUCKETS, hash, mix};
use super::lexicon::Role;
use super::place::{AHEAD, BACK, EDGE, Place, RECOVERY_WORDS, ends_sentence, plain_run};
use super::tokens::{self, Gap, Kind, Token};
use crate::text::fold;

/// Buckets of the weights that apply.
#[derive(Default)]
pub struct Features(pub Vec<u32>);

impl Features {
    /// A feature is known by its family, its place in the list, and up to three values.
    fn add(&mut self, family: u32, features: &[[u32; 3]]) {
        for (place, &[first, second, third]) in (0..).zip(features) {
            self.0.push(mix(mix(mix(family * 64 + place, first), second), third) % BUCKETS as u32);
        }
    }
}

impl Place<'_> {
    /// The features of "a secret starts here".
    pub fn describe_start(&self, features: &mut Features) {
        features.0.clear();
        let token = self.next(0);
        let form = self.form();
        let [back1, back2, back3] = [1, 2, 3].map(|steps| self.back(steps));
        let [next1, next2, next3] = [1, 2, 3].map(|steps| self.next(steps));
        let (quoted, gaps) = (u32::from(token.quote.is_some()), token.gap as u32 * 3 + next1.gap as u32);
        self.describe_spelling(features, &form);
        for (family, sort) in [(1, form.broad), (2, form.kind)] {
            features.add(
                family,
                &[
                    [sort, 0, 0],
                    [sort, back1.word, 0],
                    [sort, back2.word, 0],
                    [sort, next1.word, 0],
                    [sort, back1.outline, 0],
                    [sort, next1.outline, 0],
                    [sort, back1.outline, back2.outline],
                    [sort, back1.outline, next1.outline],
                    [sort, next1.outline, next2.outline],
                    [sort, mix(back1.outline, back2.outline), back3.outline],
                    [sort, mix(next1.outline, next2.outline), next3.outline],
                    [sort, quoted, back1.outline],
                    [sort, gaps, next1.outline],
                    [sort, gaps, back1.outline],
                    [sort, form.run, form.after_run],
                    [sort, form.whole, 0],
                    [sort, next1.kind as u32, back1.kind as u32],
                ],
            );
        }
        features.add(
            3,
            &[
                [back1.word, 0, 0],
                [back1.outline, 0, 0],
                [next1.word, 0, 0],
                [next1.outline, 0, 0],
                [back1.word, back2.word, 0],
                [next1.word, next2.word, 0],
                [form.broad, back3.word, 0],
                [form.broad, next2.word, 0],
                [form.shape, back1.outline, 0],
            ],
        );
        if let Some(column) = token.column {
            let fills_cell = u32::from(!back1.is_text() || token.gap == Gap::Wide)
                + 2 * u32::from(!next1.is_text() || next1.gap == Gap::Wide);
            features.add(4, &[[column, 0, 0], [column, form.kind, 0], [column, form.broad, fills_cell]]);
        }
        if self.follows_secret {
            features.add(5, &[[form.kind, 0, 0], [form.shape, 0, 0], [form.kind, form.length, 0]]);
        }
        self.describe_setting(features, &form);
        self.describe_name_behind(features, &form);
        self.describe_name_ahead(features, &form);
        self.describe_neighbourhood(features, &form);
    }

    fn form(&self) -> Form {
        let token = self.next(0);
        let written = self.written(token);
        // A password may hold the signs at which tokens end.
        let joined =
            self.ahead[1..].iter().take(12).take_while(|next| next.gap == Gap::None && next.kind != Kind::Break);
        let last = joined.filter(|next| next.is_text() && next.kind != Kind::Unspaced).last().unwrap_or(token);
        let whole = self.written(&Token { end: last.end, ..*token });
        let is_grammar = token.role == Some(Role::Grammar);
        let (run, after_run) = plain_run(self.ahead);
        Form {
            kind: if is_grammar { 20 } else { token.kind as u32 },
            broad: match token.kind {
                Kind::Count | Kind::Number => 1,
                Kind::Mixed | Kind::Punctuated | Kind::Symbolic | Kind::Random => 2,
                _ => 3,
            },
            shape: shape(written),
            length: step(written.chars().count(), &[1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 27, 39]),
            whole: if last.end == token.end {
                0
            } else {
                mix(tokens::kind_of(whole) as u32, step(whole.len(), &[7, 15]))
            },
            run: step(run, &[0, 1, 2, 3, 4, 7, RECOVERY_WORDS - 1]),
            after_run,
        }
    }

    fn describe_spelling(&self, features: &mut Features, form: &Form) {
        let token = self.next(0);
        let written = self.written(token);
        let folded = fold(written);
        let ending =
            |letters: usize| hash(&folded[folded.char_indices().rev().nth(letters - 1).map_or(0, |it| it.0)..]);
        let vowels = folded.matches(['a', 'e', 'i', 'o', 'u', 'y']).count() * 8 / folded.len().max(1);
        let is_hex = written.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        let is_in_link = self.behind.iter().rev().take(BACK).take_while(|token| token.gap == Gap::None).count() > 3;
        features.add(
            6,
            &[
                [0, 0, 0],
                [form.shape, 0, 0],
                [form.shape, form.length, 0],
                [form.kind, form.length, 0],
                [form.kind, u32::from(is_hex), 0],
                [form.kind, u32::from(is_in_link), 0],
                [form.kind, token.outline, 0],
                [token.outline, 0, 0],
                [
                    form.kind,
                    written.chars().next().map_or(0, |c| tokens::sort_of(c).into()),
                    u32::from(token.quote.is_some()),
                ],
                [form.kind, if folded.is_ascii() { vowels as u32 } else { 9 }, 0],
            ],
        );
        if form.broad == 3 {
            features.add(7, &[[hash(&folded), 0, 0], [token.word, 0, 0], [token.stem, 0, 0]]);
            features.add(8, &[[ending(2), 0, 0], [ending(3), 0, 0], [ending(4), 0, 0]]);
        } else if form.broad == 1 {
            let is_year = written.len() == 4 && (written.starts_with("19") || written.starts_with("20"));
            let is_round = written.ends_with("00");
            features.add(9, &[[u32::from(is_year), u32::from(is_round), 0], [hash(written), 0, 0]]);
        } else if token.kind != Kind::Random {
            let digits = written.bytes().filter(u8::is_ascii_digit).count();
            features.add(
                10,
                &[
                    [hash(&folded), 0, 0],
                    [step(digits, &[0, 1, 2, 4]), step(written.len() - digits, &[1, 2, 3, 5, 8]), 0],
                ],
            );
        }
        if matches!(token.kind, Kind::Hyphenated | Kind::Identifier | Kind::Mixed | Kind::Symbolic) {
            let parts = tokens::parts(&folded);
            features.add(11, &[[form.kind, parts.len().min(5) as u32, 0]]);
            let joints =
                ['_', '-', '.'].into_iter().fold(0, |all, joint| all * 3 + written.matches(joint).count().min(2));
            let last = written.trim_end_matches(|c: char| !c.is_alphanumeric());
            let last_digits = last.len() - last.trim_end_matches(|c: char| c.is_ascii_digit()).len();
            features.add(23, &[[form.kind, joints as u32, 0], [form.kind, last_digits.min(5) as u32, 0]]);
            parts.iter().take(5).for_each(|part| features.add(12, &[[hash(part), 0, 0]]));
        }
    }

    /// Whether the token stands in code or in prose, and whether it stands alone.
    fn describe_setting(&self, features: &mut Features, form: &Form) {
        let token = self.next(0);
        let near = || self.behind.iter().rev().take(8).chain(self.ahead.iter().skip(1).take(6));
        let signs = step(near().filter(|token| token.kind == Kind::Punctuation).count(), &[1, 3, 5]);
        let identifiers = step(near().filter(|token| token.kind == Kind::Identifier).count(), &[0, 1, 3]);
        let alike = step(near().filter(|other| other.kind == token.kind).count(), &[0, 1, 3]);
        let after = self.text[token.end..]
            .chars()
            .next()
            .map_or(0, |c| u32::from(tokens::sort_of(c)) * u32::from(!c.is_whitespace()));
        let before =
            self.text[..token.start].chars().next_back().filter(char::is_ascii_punctuation).map_or(0, u32::from);
        features.add(
            22,
            &[
                [form.kind, signs, 0],
                [form.kind, identifiers, 0],
                [form.kind, alike, 0],
                [form.broad, after, 0],
                [form.broad, before, 0],
                [form.broad, before, after],
                [form.kind, u32::from(token.quote.is_some()), signs],
            ],
        );
    }

    fn describe_name_behind(&self, features: &mut Features, form: &Form) {
        let Some(steps) = self.steps_back(Token::is_name) else {
            return features.add(13, &[[form.kind, 0, 0], [form.shape, 0, 0]]);
        };
        let (token, name) = (self.next(0), self.back(steps));
        let between = &self.behind[self.behind.len() + 1 - steps..];
        let (before, after) = (self.back(steps + 1), between.first().unwrap_or(&EDGE));
        let (qualifier, its_outline) = name.qualifier.unwrap_or((before.word, before.outline));
        let (route, apart) = (route(between), apart(between));
        let distance = step(steps, &[1, 2, 3, 5, 8, 13]);
        let (link, following) = (self.back(1).outline, self.next(1).outline);
        let quoted = u32::from(token.quote.is_some());
        // The words around a name in another sentence say less about this token.
        let class = mix(name.outline, u32::from(apart != 0));
        let is_code = u32::from(name.kind == Kind::Identifier) + 2 * u32::from(name.quote.is_some());
        features.add(
            14,
            &[
                [class, form.broad, 0],
                [class, form.kind, 0],
                [class, form.shape, 0],
                [class, form.broad, form.length],
                [class, form.kind, form.whole],
                [class, form.broad, distance],
                [class, form.broad, route],
                [class, form.kind, route],
                [class, form.broad, link],
                [class, form.kind, link],
                [class, form.broad, following],
                [class, mix(form.broad, link), following],
                [class, mix(form.kind, link), quoted],
                [class, form.broad, mix(link, self.back(2).outline)],
                [class, form.broad, qualifier],
                [class, form.broad, its_outline],
                [class, qualifier, 0],
                [class, its_outline, 0],
                [class, mix(its_outline, route), form.broad],
                [class, form.broad, after.word],
                [class, form.broad, after.outline],
                [class, after.word, 0],
                [class, form.broad, self.back(steps + 2).stem],
                [class, form.run, form.after_run],
                [class, form.run, link],
                [class, form.broad, name.word],
                [class, name.word, 0],
                [class, mix(form.kind, quoted), is_code],
                [name.outline, form.broad, apart],
                [form.broad, route, 0],
                [form.broad, route, following],
                [form.kind, route, quoted],
                [form.kind, apart, 0],
                [form.broad, apart, link],
                [form.broad, distance, apart],
                [route, 0, 0],
            ],
        );
        for token in between.iter().rev().take(8) {
            features.add(15, &[[form.broad, token.stem, 0], [class, form.broad, token.outline]]);
        }
    }

    fn describe_name_ahead(&self, features: &mut Features, form: &Form) {
        let Some(steps) = self.steps_ahead() else { return features.add(16, &[[form.kind, 0, 0]]) };
        let (name, between) = (self.next(steps), &self.ahead[1..steps]);
        let (route, apart) = (route(between), apart(between));
        let class = mix(name.outline, u32::from(apart != 0));
        features.add(
            17,
            &[
                [class, form.kind, 0],
                [class, form.broad, route],
                [class, form.broad, self.next(1).outline],
                [class, form.broad, self.next(steps - 1).outline],
                [class, form.broad, self.next(steps + 1).outline],
                [form.broad, route, 0],
                [form.broad, route, self.back(1).outline],
                [form.broad, apart, step(steps, &[1, 2, 4, 7])],
            ],
        );
    }

    /// Which words are near, in whatever order.
    fn describe_neighbourhood(&self, features: &mut Features, form: &Form) {
        let name = self.steps_back(Token::is_name).map_or(0, |steps| self.back(steps).outline);
        let behind: Vec<&Token> = self.behind.iter().rev().take(BACK).collect();
        let ahead: Vec<&Token> = self.ahead.iter().skip(1).take(AHEAD).collect();
        for (side, tokens) in [(0, behind), (1, ahead)] {
            let mut is_apart = false;
            let mut seen = Vec::new();
            for (steps, token) in tokens.into_iter().enumerate() {
                is_apart |= ends_sentence(token);
                if matches!(token.role, Some(Role::Name | Role::Topic | Role::Other)) && !seen.contains(&token.outline)
                {
                    seen.push(token.outline);
                    let place = side * 2 + u32::from(is_apart);
                    features.add(
                        18,
                        &[
                            [form.broad, token.outline, place],
                            [mix(form.broad, name), token.outline, u32::from(is_apart)],
                        ],
                    );
                }
                if token.is_text() && !is_apart && steps < 8 {
                    features.add(19, &[[form.broad, token.stem, side]]);
                }
            }
        }
        if let Some(steps) = self.steps_back(|token| token.kind == Kind::Masked) {
            let route = route(&self.behind[self.behind.len() + 1 - steps..]);
            features.add(
                20,
                &[[form.kind, 0, 0], [form.kind, route, 0], [form.broad, route, name], [form.shape, route, 0]],
            );
        }
    }

    /// The features of "the secret that starts here and ends with `ahead[last]` goes on with `ahead[next]`".
    pub fn describe_sequel(&self, last: usize, next: usize, features: &mut Features) {
        features.0.clear();
        let (first, previous, token, following) = (self.next(0), self.next(last), self.next(next), self.next(next + 1));
        let between = &self.text[previous.end..token.start];
        let gap = hash(between);
        let spacing = u32::from(between.contains(char::is_whitespace)) + u32::from(between.contains('\n'));
        let quoting = match first.quote {
            None => 0,
            Some(_) if between.contains(|c| tokens::QUOTES.contains(c)) => 1,
            Some(_) => 2,
        };
        let kind = |token: &Token| if token.role == Some(Role::Grammar) { 20 } else { token.kind as u32 };
        let kinds = mix(kind(previous), kind(token));
        let name = self.steps_back(Token::is_name).map_or(0, |steps| self.back(steps).outline);
        let so_far =
            step(self.ahead[..=last].iter().filter(|token| token.is_text()).count(), &[1, 2, 3, 5, 11, 12, 23]);
        let (run, after_run) = plain_run(&self.ahead[next..]);
        let run = step(run, &[0, 1, 2, 3, 7]);
        let whole_run = step(plain_run(self.ahead).0, &[0, 1, 2, 3, 7, RECOVERY_WORDS - 1]);
        let earlier_gap = self.ahead[..last]
            .iter()
            .rfind(|token| token.is_text())
            .map_or(0, |earlier| hash(&self.text[earlier.end..previous.start]));
        let same_length = u32::from(previous.end - previous.start == token.end - token.start);
        features.add(
            21,
            &[
                [0, 0, 0],
                [gap, 0, 0],
                [spacing, 0, 0],
                [quoting, 0, 0],
                [quoting, spacing, 0],
                [quoting, gap, 0],
                [gap, kinds, 0],
                [spacing, kinds, 0],
                [spacing, kinds, same_length],
                [spacing, kind(first), kind(token)],
                [spacing, token.outline, 0],
                [spacing, token.word, 0],
                [spacing, token.stem, 0],
                [spacing, previous.outline, 0],
                [spacing, following.outline, following.gap as u32],
                [spacing, token.outline, following.outline],
                [gap, following.outline, 0],
                [gap, name, kind(token)],
                [spacing, name, kinds],
                [gap, so_far, kind(first)],
                [gap, run, kind(first)],
                [spacing, run, after_run],
                [gap, whole_run, 0],
                [spacing, whole_run, so_far],
                [spacing, whole_run, name],
                [gap, earlier_gap, kind(first)],
                [spacing, self.back(1).outline, kind(token)],
                [gap, u32::from(first.column.is_some()), 0],
                [spacing, u32::from(first.column == token.column), 0],
                [spacing, kind(first), shape(self.written(token))],
            ],
        );
    }
}

/// A token's form, from coarse to fine.
struct Form {
    /// A number, a word, or a mix.
    broad: u32,
    kind: u32,
    shape: u32,
    length: u32,
    /// The kind of all that follows without a space, taken as one.
    whole: u32,
    /// How many words that are no grammar start here, and what ends them.
    run: u32,
    after_run: u32,
}

/// Which of the ranges that end at `limits` holds the value.
fn step(value: usize, limits: &[usize]) -> u32 {
    limits.partition_point(|&limit| limit < value) as u32
}

/// `Otter!Lamp7` is `Aa!Aa9`. A number keeps its length, as in `999-99-9999`.
fn shape(written: &str) -> u32 {
    let mut sorts: Vec<char> = written.chars().map(tokens::sort_of).collect();
    if written.contains(char::is_alphabetic) {
        sorts.iter_mut().skip(1).filter(|sort| !"aA9-_.".contains(**sort)).for_each(|sort| *sort = '!');
        sorts.dedup();
        sorts.truncate(6);
    }
    sorts.into_iter().take(20).fold(0, |shape, sort| mix(shape, sort.into()))
}

/// The outline of the way from a name to a token, with each run of other words as one step.
fn route(between: &[Token]) -> u32 {
    let step = |token: &Token| {
        if matches!(token.role, Some(Role::Topic | Role::Other)) { Kind::Lower as u32 } else { token.outline }
    };
    let mut steps: Vec<u32> = between.iter().map(step).collect();
    steps.dedup();
    if steps.len() > 4 {
        steps.splice(1..steps.len() - 2, [0]);
    }
    steps.into_iter().fold(0, mix)
}

/// What separates a name from a token: ends of sentences, and another value that the name may have meant.
fn apart(between: &[Token]) -> u32 {
    let ends = between.iter().filter(|token| ends_sentence(token)).count().min(3) as u32;
    ends * 2 + u32::from(between.iter().any(|token| token.kind == Kind::Masked))
}
