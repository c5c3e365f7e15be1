//! Runs a model's chat template. It is a program from the model's file, so it gets little fuel, and it is shown
//! stand-ins for what was said: nothing that a user writes can steer it or pass for its markup.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Error, ErrorKind, Value, context};

use super::Checked;
use crate::{Speaker, Turn};

/// Published templates are a few kilobytes, and use a few thousand steps on a long conversation.
const SOURCE_BYTES: usize = 100_000;
const FUEL: u64 = 200_000;
const MARKUP_BYTES: usize = 50_000;
/// On each side of a turn's number. Letters alone pass through any filter that a template may apply.
const STAND_IN: &str = "qzrosemaryzq";
const NAME: &str = "chat";

pub struct Template {
    environment: Environment<'static>,
    /// Otherwise the instructions open the user's first turn.
    has_system: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Markup(String),
    Said(String),
}

impl Template {
    /// `start` and `end` are the texts of those tokens.
    pub fn new(source: &str, start: &str, end: &str) -> Checked<Self> {
        if source.len() > SOURCE_BYTES {
            return Err(format!("its chat template has {} bytes, and the limit is {SOURCE_BYTES}", source.len()));
        }
        let mut environment = Environment::new();
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().map_err(failed)?);
        environment.set_fuel(Some(FUEL));
        environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        environment.add_function("raise_exception", |cause: String| Err::<(), _>(refusal(cause)));
        environment.add_function("strftime_now", today);
        environment.add_global("bos_token", start);
        environment.add_global("eos_token", end);
        environment.add_template_owned(NAME, without_training_tags(source)).map_err(failed)?;

        let mut template = Self { environment, has_system: true };
        let speakers = [Speaker::System, Speaker::User, Speaker::Assistant, Speaker::User];
        let trial = speakers.map(|speaker| Turn::new(speaker, "Hello."));
        template.has_system = template.render(&trial).is_ok();
        template.render(&trial).map(|_| template)
    }

    /// The turns, and the opening of the assistant's next.
    pub fn render(&self, turns: &[Turn]) -> Checked<Vec<Part>> {
        let turns = self.alternating(turns);
        let message = |(at, turn): (usize, &Turn)| {
            context! { role => turn.speaker.role(), content => format!("{STAND_IN}{at}{STAND_IN}") }
        };
        let variables = context! {
            messages => turns.iter().enumerate().map(message).collect::<Value>(),
            add_generation_prompt => true,
            enable_thinking => false,
            // Llama 3.1 otherwise tells the model that it is July 2024.
            date_string => today("%d %b %Y").map_err(failed)?,
        };
        let markup = self.environment.get_template(NAME).and_then(|it| it.render(variables)).map_err(failed)?;
        if markup.len() > MARKUP_BYTES {
            return Err(format!("its chat template writes more than {MARKUP_BYTES} bytes"));
        }

        let (mut parts, mut is_placed) = (Vec::new(), vec![false; turns.len()]);
        for (place, text) in markup.split(STAND_IN).enumerate() {
            match text.parse::<usize>().ok().filter(|&at| place % 2 == 1 && at < turns.len()) {
                Some(at) => {
                    is_placed[at] = true;
                    parts.push(Part::Said(turns[at].text.clone()));
                }
                None => parts.push(Part::Markup(text.to_owned())),
            }
        }
        if is_placed.contains(&false) { Err("its chat template leaves out a turn".into()) } else { Ok(parts) }
    }

    /// Many templates refuse a conversation unless the user opens it and the two take turns.
    fn alternating(&self, turns: &[Turn]) -> Vec<Turn> {
        let has_user = |turns: &[Turn]| turns.iter().any(|turn| turn.speaker == Speaker::User);
        let mut joined: Vec<Turn> = Vec::new();
        for (at, Turn { speaker, text }) in turns.iter().enumerate() {
            let speaker = if *speaker == Speaker::System && !self.has_system { Speaker::User } else { *speaker };
            match joined.last_mut() {
                _ if speaker == Speaker::Assistant && !has_user(&turns[..at]) => {}
                Some(last) if last.speaker == speaker => last.text += &format!("\n\n{}", text.trim()),
                _ => joined.push(Turn::new(speaker, text.trim())),
            }
        }
        joined
    }
}

/// `{% generation %}` marks the part to train on, and only the library that trains knows the tag.
fn without_training_tags(source: &str) -> String {
    let tags = [(" generation ", " if true "), (" endgeneration ", " endif ")];
    let frames = [("{%", "%}"), ("{%-", "%}"), ("{%", "-%}"), ("{%-", "-%}")];
    let mut source = source.to_owned();
    for ((tag, plain), (open, close)) in tags.into_iter().flat_map(|tag| frames.map(|frame| (tag, frame))) {
        source = source.replace(&[open, tag, close].concat(), &[open, plain, close].concat());
    }
    source
}

fn today(format: &str) -> Result<String, Error> {
    jiff::fmt::strtime::format(format, &jiff::ZonedDateTime::now()).map_err(|error| refusal(error.to_string()))
}

fn refusal(cause: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, cause)
}

fn failed(error: Error) -> String {
    format!("its chat template fails ({error})")
}
