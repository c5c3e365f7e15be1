//! The native menus. The page lays them out, since its palette and its shortcuts offer the same actions.

use std::sync::Mutex;

use serde::Deserialize;
use tauri::ipc::Channel;
use tauri::menu::{AboutMetadata, MenuBuilder, MenuId, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Wry};

use crate::threads::{lock, tell};

#[derive(Default)]
pub struct Menus(Mutex<Option<Shown>>);

struct Shown {
    actions: Vec<MenuItem<Wry>>,
    on_choose: Channel<String>,
}

#[derive(Deserialize)]
pub struct Menu {
    title: String,
    items: Vec<MenuEntry>,
}

/// All but an action are carried out by the system.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum MenuEntry {
    Action { id: String, label: String, accelerator: Option<String> },
    Separator,
    About,
    Cut,
    Copy,
    Paste,
    SelectAll,
}

impl Menus {
    /// Replaces those of a page that has since been reloaded.
    pub fn show(&self, app: &AppHandle, menus: Vec<Menu>, on_choose: Channel<String>) -> tauri::Result<()> {
        let (mut bar, mut actions) = (MenuBuilder::new(app), Vec::new());
        for Menu { title, items } in menus {
            let mut menu = SubmenuBuilder::new(app, title);
            for item in items {
                menu = match item {
                    MenuEntry::Action { id, label, accelerator } => {
                        let action = MenuItem::with_id(app, id, label, true, accelerator)?;
                        actions.push(action.clone());
                        menu.item(&action)
                    }
                    MenuEntry::Separator => menu.separator(),
                    MenuEntry::About => menu.about_with_text("About Rosemary", Some(about(app))),
                    MenuEntry::Cut => menu.cut(),
                    MenuEntry::Copy => menu.copy(),
                    MenuEntry::Paste => menu.paste(),
                    MenuEntry::SelectAll => menu.select_all(),
                };
            }
            bar = bar.item(&menu.build()?);
        }
        app.set_menu(bar.build()?)?;
        *lock(&self.0) = Some(Shown { actions, on_choose });
        Ok(())
    }

    /// Greys out every other action.
    pub fn enable(&self, ids: &[String]) -> tauri::Result<()> {
        let shown = lock(&self.0);
        let mut actions = shown.iter().flat_map(|shown| &shown.actions);
        actions.try_for_each(|action| action.set_enabled(ids.contains(&action.id().0)))
    }

    pub fn label(&self, id: &str, label: &str) -> tauri::Result<()> {
        let shown = lock(&self.0);
        let action = shown.iter().flat_map(|shown| &shown.actions).find(|action| action.id().0 == id);
        // A single one would mark the next letter as the item's key.
        action.map_or(Ok(()), |action| action.set_text(label.replace('&', "&&")))
    }

    pub fn choose(&self, id: &MenuId) {
        if let Some(shown) = &*lock(&self.0) {
            tell(&shown.on_choose, id.0.clone());
        }
    }
}

fn about(app: &AppHandle) -> AboutMetadata<'_> {
    AboutMetadata {
        name: Some(app.package_info().name.clone()),
        version: Some(app.package_info().version.to_string()),
        comments: Some("Private long-term memory for you and your AI assistants.".into()),
        license: Some(env!("CARGO_PKG_LICENSE").into()),
        icon: app.default_window_icon().cloned(),
        ..AboutMetadata::default()
    }
}
