//! The commands that the page calls. All work in the current profile, but for those on the whole vault.
//!
//! `make bindings` writes `ui/src/commands.ts` from their signatures and comments.

mod chat;
pub mod connections;
mod copies;
mod entities;
mod erase;
mod import;
mod memories;
mod models;
mod native;
mod policy;
mod profiles;
mod queue;
mod review;
mod vault;
mod voice;

use tauri::ipc::Invoke;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        vault::is_encrypted,
        vault::unlock,
        vault::lock,
        vault::change_passphrase,
        vault::is_in_keyring,
        vault::keep_in_keyring,
        vault::remove_all,
        vault::quit,
        vault::storage,
        vault::check_vault,
        voice::addressed,
        native::preferences,
        native::set_preferences,
        native::show_menus,
        native::enable_menu_items,
        native::label_menu_item,
        native::open_link,
        queue::watch,
        queue::queue,
        queue::retry_failed,
        queue::pause,
        queue::preview_reading_again,
        queue::read_again,
        queue::reread_changes,
        queue::undo_reading_again,
        models::models,
        models::pull_models,
        models::cancel_pull,
        models::bench_model,
        models::chat_models,
        models::choose_chat_model,
        models::choose_chat_model_file,
        models::embedder,
        models::choose_embedder,
        profiles::profiles,
        profiles::current_profile,
        profiles::choose_profile,
        chat::conversations,
        chat::conversation,
        chat::transcript,
        chat::find_messages,
        chat::similar_messages,
        chat::send,
        chat::retry_reply,
        chat::end_private_chat,
        chat::stop_reply,
        memories::browse_memories,
        memories::still_listed,
        memories::similar_memories,
        memories::timeline,
        memories::memory_detail,
        memories::replaced_by,
        memories::add_memory,
        memories::learn_from,
        memories::edit_memory,
        review::review,
        review::review_count,
        review::dismiss_suggestions,
        review::decide,
        review::expire_memories,
        review::keep_one,
        review::keep_both,
        review::repair,
        review::undo,
        entities::entities,
        entities::entity_detail,
        entities::merge_entities,
        entities::split_entity,
        entities::rename_entity,
        erase::preview_erasure,
        erase::erase,
        erase::follow_erasures,
        erase::receipts,
        policy::policy,
        policy::set_rule,
        policy::remove_rule,
        policy::forbid,
        policy::allow,
        policy::lifetimes,
        policy::overdue,
        policy::set_lifetimes,
        policy::must_confirm_date,
        copies::export_vault,
        copies::back_up,
        copies::backup_failure,
        copies::choose_backup,
        copies::restore_backup,
        import::watch_drops,
        import::choose_files,
        import::choose_folder,
        import::choose_dropped,
        import::import_chosen,
        import::stop_import,
        import::past_imports,
        connections::server_state,
        connections::serve_on,
        connections::let_clients_in,
        connections::clients,
        connections::add_client,
        connections::revoke_client,
        connections::share_with_client,
        connections::sensitive_categories,
        connections::client_setups,
        connections::visits,
        connections::visited,
        connections::undo_visit,
        connections::undo_update,
    ]
}
