// Adds, searches and reads a history, in a vault of its own. It needs the models: `rosemary models pull`.

use rosemary_memory::{Addition, Cancel, Folders, Rosemary, Scope, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let app = Rosemary::open(&Folders { home: folder.path().into(), ..Folders::from_environment()? })?;
    let (ana, cancel) = (Scope::new(Some("ana".into()), None, None, None)?, Cancel::default());

    let added = app.add(Addition::new("I live in Porto. Any tips for Sunday?".into(), ana.clone()), &cancel)?;
    app.add(Addition::new("I live in Lisbon now.".into(), ana.clone()), &cancel)?;

    for hit in app.search_memories(&Search::new("Where do I live?", ana), &cancel)? {
        println!("{:.2} {}", hit.score, hit.item.text);
    }
    for memory in added.results {
        for event in app.history(memory.id)? {
            println!("{:?}: {}", event.action, event.after.text);
        }
    }
    Ok(())
}
