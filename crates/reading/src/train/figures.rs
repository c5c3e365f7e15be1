//! Scores heads on the examples that were held out from them, at the thresholds that are used.

use rosemary_core::Category;

use super::example::Example;
use crate::chat::premise::UNTOLD_CHANCE;
use crate::chat::{Asked, BEARS, COUNTS, Purpose, RIGHT};
use crate::gate::GATE_CHANCE;
use crate::heads::{Chances, Heads, likeliest};
use crate::names::SAME_CHANCE;
use crate::reader::{CHANGE_CHANCE, GLANCE_CHANCE, RETRACTION_CHANCE, SUPPORT_CHANCE, WORTH_CHANCE};
use crate::relation::{Class, Relation, TOUCHES_CHANCE};
use crate::topic;

type Judged<'a> = (&'a Example, Chances);

pub fn of(heads: Heads, judged: &[Judged]) -> String {
    let yes =
        |name: &str, head: usize, least: f32| found(name, judged, head, |class| class == 1, |it| it[head][1] >= least);
    let accuracy = |name: &str, head: usize| {
        let taught = || judged.iter().filter_map(|(example, chances)| Some((example.classes[head]?, chances)));
        let right = taught().filter(|(class, chances)| likeliest(&chances[head]) == *class).count();
        format!("{name}: accuracy {:.2}", right as f32 / taught().count() as f32)
    };
    let sensitive = |head: usize| {
        let is_sensitive = |class: usize| Category::ALL[class].is_sensitive();
        found("sensitive", judged, head, is_sensitive, |it| topic::category(&it[head]).is_sensitive())
    };
    let relation = |name: &str, class: Class, is_given: fn(Relation) -> bool| {
        found(name, judged, 0, |it| it == class as usize, |it| is_given(Relation::read(it)))
    };
    let lines = match heads {
        Heads::Gate => vec![
            yes("holds a fact", 0, GATE_CHANCE),
            yes("another's word", 1, 0.5),
            yes("tells of a change", 2, CHANGE_CHANCE),
            yes("takes back", 3, RETRACTION_CHANCE),
        ],
        Heads::Verify => vec![yes("supported", 0, SUPPORT_CHANCE), yes("worth keeping", 1, WORTH_CHANCE)],
        Heads::Describe => {
            let names = ["category", "kind", "slot", "subject", "weight"];
            names.iter().zip(0..).map(|(name, head)| accuracy(name, head)).chain([sensitive(0)]).collect()
        }
        Heads::Names => {
            let names = found("names someone or something", judged, 0, |it| it > 0, |it| it[0][0] < 0.5);
            vec![names, accuracy("tag", 0), yes("is the one named last", 1, SAME_CHANCE)]
        }
        Heads::Relation => vec![
            relation("ends", Class::Ends, Relation::ends),
            relation("plainly ends", Class::Ends, |it| it == Relation::PlainlyEnds),
            relation("unsure", Class::Ends, |it| it == Relation::Unsure),
            relation("same", Class::Same, |it| it == Relation::Same),
            relation("retracts", Class::Retracts, |it| it == Relation::Retracts),
        ],
        Heads::Matter => vec![yes("touches it", 0, TOUCHES_CHANCE)],
        Heads::Topic => vec![yes("may hold a fact", 0, GLANCE_CHANCE), accuracy("category", 1), sensitive(1)],
        Heads::Purpose => {
            let asks = |name, is_so: fn(Purpose) -> bool| {
                found(name, judged, 0, |class| is_so(Purpose::ALL[class]), |it| is_so(Asked::of(it).purpose))
            };
            vec![
                accuracy("purpose", 0),
                asks("asks memory", Purpose::asks_memory),
                asks("is an order", Purpose::is_order),
                accuracy("working", 1),
                accuracy("category", 2),
                found("follows up", judged, 3, |class| class == 1, |it| Asked::of(it).follows_up),
                found("looks back", judged, 4, |class| class == 1, |it| Asked::of(it).looks_back),
            ]
        }
        Heads::Ordered => vec![yes("is what the order is about", 0, 0.5)],
        Heads::Bearing => vec![yes("bears on the message", 0, BEARS)],
        Heads::Premise => vec![yes("is not told of", 0, UNTOLD_CHANCE)],
        Heads::Verdict => vec![yes("is right", 0, RIGHT)],
        Heads::Tally => vec![yes("counts", 0, COUNTS)],
        Heads::Queries | Heads::ForeignQueries => vec![accuracy("purpose", 0), accuracy("category", 1)],
    };
    lines.join("\n")
}

/// A line for each wrong answer: the head, the right class and its chance, the class given, and the example.
pub fn errors(judged: &[Judged]) -> String {
    let mut lines = Vec::new();
    for (example, chances) in judged {
        for (head, (class, chances)) in example.classes.iter().zip(chances).enumerate() {
            if let Some(class) = class.filter(|&class| class != likeliest(chances)) {
                lines.push(format!(
                    "{head}\t{class}\t{:.2}\t{}\t{}\n",
                    chances[class],
                    likeliest(chances),
                    example.text
                ));
            }
        }
    }
    lines.sort();
    lines.concat()
}

fn found(
    name: &str,
    judged: &[Judged],
    head: usize,
    is_so: impl Fn(usize) -> bool,
    is_given: impl Fn(&Chances) -> bool,
) -> String {
    let marks: Vec<(bool, bool)> = judged
        .iter()
        .filter_map(|(example, chances)| Some((is_so(example.classes[head]?), is_given(chances))))
        .collect();
    let count = |so: bool, given: bool| marks.iter().filter(|&&mark| mark == (so, given)).count() as f32;
    let (hits, misses, alarms) = (count(true, true), count(true, false), count(false, true));
    format!(
        "{name}: precision {:.2}, recall {:.2} of {}, false alarms {:.3}",
        hits / (hits + alarms),
        hits / (hits + misses),
        hits + misses,
        alarms / (alarms + count(false, false)),
    )
}
