//! Chooses what a friend would say of the user: nothing outdated, trivial or said twice.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use rosemary_core::{Category, ClaimKind, Memory, Slot, State, Weight, Whom};

use super::Section;

/// Of each section.
const LINES: usize = 10;
/// For so long an event is news, and a plan with no date is still to come.
const RECENT_DAYS: i32 = 120;

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Identity,
    Home,
    Work,
    People,
    Constraints,
    Interests,
    Upcoming,
    Lately,
    Instructions,
}

const HEADINGS: [(Heading, &str); 9] = [
    (Heading::Identity, "Who you are"),
    (Heading::Home, "Home"),
    (Heading::Work, "Work and study"),
    (Heading::People, "People and animals"),
    (Heading::Constraints, "Health and diet"),
    (Heading::Interests, "Interests"),
    (Heading::Upcoming, "Coming up"),
    (Heading::Lately, "Lately"),
    (Heading::Instructions, "Standing instructions"),
];

/// What fills one of the user's own slots.
#[derive(Clone, Copy, Default)]
struct Filled {
    latest: Option<Date>,
    /// The last move, or the last new job.
    changed: Option<Date>,
    weightiest: Option<Weight>,
}

pub fn sections(mut memories: Vec<Memory>, today: Date) -> Vec<Section> {
    memories.retain(|it| it.validity().holds(today, None) && !it.is_procedure());
    let slots = filled_slots(&memories, today);
    let days: HashMap<_, _> = memories.iter().map(|it| (it.id, day(it))).collect();
    // Until the user decides a conflict, its later side is the last word.
    memories.retain(|it| it.pinned || !it.conflicts_with.iter().any(|other| days.get(other) > Some(&day(it))));
    memories.sort_by_key(|it| {
        Reverse((it.pinned, weight(it), own_slot(it) == Some(Slot::Name), it.slot().is_some(), day(it)))
    });

    let mut told = HashSet::new();
    let mut headed = Vec::new();
    for memory in memories {
        let filled = own_slot(&memory).map_or_else(Filled::default, |slot| slots[slot as usize]);
        let Some(heading) = heading(&memory, filled, today) else { continue };
        // One sentence often gives an event twice, the second time with a detail.
        let event = (memory.sources.first().map(|source| source.message_id)).zip(memory.entities.first().cloned());
        if memory.pinned || event.filter(|_| kind(&memory) == ClaimKind::Event).is_none_or(|it| told.insert(it)) {
            headed.push((heading, memory));
        }
    }

    let section = |(wanted, title): (Heading, &'static str)| {
        let mut memories: Vec<&Memory> = headed.iter().filter(|it| it.0 == wanted).map(|it| &it.1).collect();
        if wanted == Heading::People {
            // Where someone lives outlasts what they are doing this month.
            memories.sort_by_key(|it| Reverse((it.pinned, weight(it) == Weight::Defining, it.slot().is_some())));
            keep_a_line_each(&mut memories);
        }
        memories.truncate(LINES);
        match wanted {
            Heading::Upcoming => memories.sort_by_key(|it| (it.claim.is_none_or(|it| it.time.is_none()), day(it))),
            Heading::Lately => memories.sort_by_key(|it| Reverse(day(it))),
            _ => {}
        }
        (!memories.is_empty()).then(|| Section { title, memories: memories.into_iter().cloned().collect() })
    };
    HEADINGS.into_iter().filter_map(section).collect()
}

fn filled_slots(memories: &[Memory], today: Date) -> [Filled; Slot::ALL.len()] {
    let mut slots = [Filled::default(); Slot::ALL.len()];
    for memory in memories.iter().filter(|it| day(it) <= today) {
        let Some(slot) = own_slot(memory) else { continue };
        let filled = &mut slots[slot as usize];
        filled.weightiest = filled.weightiest.max(Some(weight(memory)));
        // "Lives in a tenement" does not take the place of "moved to Glasgow".
        if kind(memory) != ClaimKind::State || !memory.entities.is_empty() {
            filled.latest = filled.latest.max(Some(day(memory)));
        }
        if kind(memory) == ClaimKind::Event && matches!(slot, Slot::Residence | Slot::Employer) {
            filled.changed = filled.changed.max(Some(day(memory)));
        }
    }
    slots
}

/// Their own pages have the rest.
fn keep_a_line_each(memories: &mut Vec<&Memory>) {
    let mut named = HashSet::new();
    memories.retain(|&it| {
        let is_first = it.entities.first().is_none_or(|name| named.insert(name));
        is_first || it.pinned || weight(it) == Weight::Defining
    });
}

fn heading(memory: &Memory, filled: Filled, today: Date) -> Option<Heading> {
    let by_topic = topic(memory);
    let is_recent = (today - day(memory)).get_days() <= RECENT_DAYS;
    // An event is never ended, so only the last move tells where home is.
    let is_latest = own_slot(memory).is_some() && filled.latest <= Some(day(memory));
    let is_vouched_for = memory.pinned || memory.state == State::Confirmed;
    match kind(memory) {
        ClaimKind::Instruction => Some(Heading::Instructions),
        // A new job whose first day has passed is still the last word on work.
        ClaimKind::Plan if memory.has_lapsed(today) => is_latest.then_some(by_topic),
        ClaimKind::Plan => (is_recent || memory.claim.is_some_and(|it| it.time.is_some())).then_some(Heading::Upcoming),
        ClaimKind::Event if is_latest => Some(by_topic),
        ClaimKind::Event => (is_recent && (memory.pinned || matters(memory))).then_some(Heading::Lately),
        _ if is_vouched_for => Some(by_topic),
        _ if filled.changed > Some(day(memory)) && !memory.entities.is_empty() => None,
        _ => {
            let is_best_of_slot = memory.slot().is_some() && filled.weightiest <= Some(weight(memory));
            (matters(memory) || is_best_of_slot || by_topic == Heading::Constraints).then_some(by_topic)
        }
    }
}

fn topic(memory: &Memory) -> Heading {
    let is_of_another = memory.claim.is_some_and(|claim| claim.subject == Whom::Other);
    match memory.categories.first() {
        Some(Category::Instructions) => Heading::Instructions,
        Some(Category::Diet | Category::Health) => Heading::Constraints,
        _ if is_of_another => Heading::People,
        Some(Category::Work | Category::Education) => Heading::Work,
        Some(Category::Family | Category::Friends | Category::Pets) => Heading::People,
        Some(Category::Home | Category::Address) => Heading::Home,
        Some(Category::Hobbies | Category::Preferences | Category::Possessions | Category::Travel) => {
            Heading::Interests
        }
        _ => Heading::Identity,
    }
}

/// What someone owns says less of them, unless it has a slot, as their car has.
fn matters(memory: &Memory) -> bool {
    let is_belonging = memory.categories.first() == Some(&Category::Possessions) && memory.slot().is_none();
    weight(memory) > if is_belonging && memory.claim.is_some() { Weight::Notable } else { Weight::Detail }
}

/// A memory that has not been read yet counts as a notable state.
pub fn kind(memory: &Memory) -> ClaimKind {
    memory.claim.map_or(ClaimKind::State, |claim| claim.kind)
}

fn weight(memory: &Memory) -> Weight {
    memory.claim.map_or(Weight::Notable, |claim| claim.weight)
}

fn own_slot(memory: &Memory) -> Option<Slot> {
    memory.claim.filter(|claim| claim.subject == Whom::User)?.slot
}

pub fn day(memory: &Memory) -> Date {
    memory.valid_from.map_or(memory.said_at().day(), |from| from.first())
}
