//! Who the user is, in a few lines. It is put together from claims, so each line has its source and goes with it.

use std::cmp::Reverse;

use jiff::civil::Date;
use rosemary_core::{Category, ClaimKind, Error, ErrorCode, Memory, Result, Scope, Slot, Weight, Whom, text};
use serde::Serialize;

use crate::engine::Engine;

/// Of each section of the user's own overview.
const LINES: usize = 10;
/// For so long an event is news, and a plan with no date is still to come.
const RECENT_DAYS: i32 = 120;

#[derive(Clone, Debug, Serialize)]
pub struct Overview<M = Memory> {
    /// None is empty.
    pub sections: Vec<Section<M>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Section<M = Memory> {
    pub title: &'static str,
    pub memories: Vec<M>,
}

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
    (Heading::Work, "Work"),
    (Heading::People, "People and animals"),
    (Heading::Constraints, "Health and diet"),
    (Heading::Interests, "Interests"),
    (Heading::Upcoming, "Coming up"),
    (Heading::Lately, "Lately"),
    (Heading::Instructions, "Standing instructions"),
];

pub fn of_user(engine: &Engine, scope: &Scope) -> Result<Overview> {
    Ok(Overview::of(engine.vault.read(|db| db.memories(Some(scope)))?, engine.now().day))
}

/// `name` is a name, a relation such as "sister", or an entity's id. Namesakes get a section each.
pub fn of_entity(engine: &Engine, scope: &Scope, name: &str) -> Result<Overview> {
    let (sought, today, mut sections) = (text::fold_accents(name.trim()), engine.now().day, Vec::new());
    engine.vault.read(|db| {
        for entity in db.entities(scope)? {
            let mut names = entity.aliases.iter().chain([&entity.name]).chain(&entity.relation);
            if entity.id.to_string() != sought && !names.any(|it| text::fold_accents(it) == sought) {
                continue;
            }
            let mut memories = entity.memories.iter().map(|&id| db.memory(id)).collect::<Result<Vec<_>>>()?;
            memories.retain(|it| it.validity().holds(today, None) && !it.has_lapsed(today));
            for (title, wanted) in
                [("True now", ClaimKind::State), ("Coming up", ClaimKind::Plan), ("What happened", ClaimKind::Event)]
            {
                let mut memories: Vec<Memory> = memories.iter().filter(|it| kind(it) == wanted).cloned().collect();
                memories.sort_by_key(day);
                sections.extend((!memories.is_empty()).then_some(Section { title, memories }));
            }
        }
        Ok(())
    })?;
    if sections.is_empty() {
        let message = "No believed memory here names them. List the entities to see their names.";
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    Ok(Overview { sections })
}

impl Overview {
    /// Of these memories, in any state, those that are believed today and matter most.
    pub fn of(mut memories: Vec<Memory>, today: Date) -> Self {
        memories.retain(|it| it.validity().holds(today, None) && !it.is_procedure());
        // An event is never ended, so only the last move tells where home is.
        let last_of =
            |slot| memories.iter().filter(|it| own_slot(it) == Some(slot)).map(day).filter(|&day| day <= today).max();
        let latest = Slot::ALL.map(last_of);
        let is_latest =
            |memory: &Memory| own_slot(memory).is_some_and(|slot| latest[slot as usize] == Some(day(memory)));
        memories.sort_by_key(|it| Reverse((it.pinned, weight(it), own_slot(it) == Some(Slot::Name), day(it))));
        let section = |(wanted, title): (Heading, &'static str)| {
            let belongs = |memory: &&Memory| heading(memory, is_latest(memory), today) == Some(wanted);
            let memories: Vec<Memory> = memories.iter().filter(belongs).take(LINES).cloned().collect();
            (!memories.is_empty()).then_some(Section { title, memories })
        };
        Self { sections: HEADINGS.into_iter().filter_map(section).collect() }
    }
}

fn heading(memory: &Memory, is_latest_of_slot: bool, today: Date) -> Option<Heading> {
    let is_of_another = memory.claim.is_some_and(|claim| claim.subject == Whom::Other);
    let by_topic = match memory.categories.first() {
        Some(Category::Instructions) => Heading::Instructions,
        Some(Category::Diet | Category::Health) => Heading::Constraints,
        Some(Category::Work | Category::Education) if !is_of_another => Heading::Work,
        _ if is_of_another => Heading::People,
        Some(Category::Family | Category::Friends | Category::Pets) => Heading::People,
        Some(Category::Home | Category::Address) => Heading::Home,
        Some(Category::Hobbies | Category::Preferences | Category::Possessions | Category::Travel) => {
            Heading::Interests
        }
        _ => Heading::Identity,
    };
    let is_recent = (today - day(memory)).get_days() <= RECENT_DAYS;
    let matters = memory.pinned || weight(memory) > Weight::Detail;
    match kind(memory) {
        ClaimKind::Instruction => Some(Heading::Instructions),
        // A new job whose first day has passed is still the last word on work.
        ClaimKind::Plan if memory.has_lapsed(today) => is_latest_of_slot.then_some(by_topic),
        ClaimKind::Plan => (is_recent || memory.claim.is_some_and(|it| it.time.is_some())).then_some(Heading::Upcoming),
        ClaimKind::Event if is_latest_of_slot => Some(by_topic),
        ClaimKind::Event => (matters && is_recent).then_some(Heading::Lately),
        _ => (matters || own_slot(memory).is_some() || by_topic == Heading::Constraints).then_some(by_topic),
    }
}

/// A memory that has not been read yet counts as a notable state.
fn kind(memory: &Memory) -> ClaimKind {
    memory.claim.map_or(ClaimKind::State, |claim| claim.kind)
}

fn weight(memory: &Memory) -> Weight {
    memory.claim.map_or(Weight::Notable, |claim| claim.weight)
}

fn own_slot(memory: &Memory) -> Option<Slot> {
    memory.claim.filter(|claim| claim.subject == Whom::User)?.slot
}

fn day(memory: &Memory) -> Date {
    memory.valid_from.map_or(memory.standing.said_at.unwrap_or(memory.created_at).day(), |from| from.first())
}

#[cfg(test)]
mod tests {
    use rosemary_core::{Claim, Moment, State};

    use super::*;

    fn memory(text: &str, category: Category, kind: ClaimKind, slot: Option<Slot>, time: &str) -> Memory {
        let said: Moment = "2026-01-10T12:00".parse().unwrap();
        let mut memory = Memory::new(text.into(), Scope::default(), said, said.time);
        let time = time.parse().ok();
        memory.claim = Some(Claim { subject: Whom::User, kind, slot, weight: Weight::Notable, time, born: None });
        (memory.categories, memory.valid_from) = (vec![category], time);
        memory
    }

    #[test]
    fn it_holds_nothing_stale_held_or_trivial() {
        let mut held = memory("User has gout.", Category::Health, ClaimKind::State, None, "");
        held.state = State::Held;
        let mut trivial = memory("User owns a whisk.", Category::Possessions, ClaimKind::State, None, "");
        trivial.claim = trivial.claim.map(|claim| Claim { weight: Weight::Detail, ..claim });
        let memories = vec![
            held,
            trivial,
            memory("User moved to Ghent in 2019.", Category::Home, ClaimKind::Event, Some(Slot::Residence), "2019"),
            memory("User moved to Turku in 2023.", Category::Home, ClaimKind::Event, Some(Slot::Residence), "2023"),
            memory("User will fly to Rome in 2025.", Category::Travel, ClaimKind::Plan, None, "2025"),
            memory("User will fly to Lima in 2027.", Category::Travel, ClaimKind::Plan, None, "2027"),
            memory("User cannot eat sesame.", Category::Diet, ClaimKind::State, None, ""),
        ];
        let sections = Overview::of(memories, "2026-02-01".parse().unwrap()).sections;
        let lines: Vec<String> = sections
            .iter()
            .flat_map(|it| it.memories.iter().map(|memory| format!("{}: {}", it.title, memory.text)))
            .collect();
        assert_eq!(
            lines,
            [
                "Home: User moved to Turku in 2023.",
                "Health and diet: User cannot eat sesame.",
                "Coming up: User will fly to Lima in 2027."
            ]
        );
    }
}
