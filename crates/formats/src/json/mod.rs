//! Reads every JSON format: the first record that one of them claims decides which the file is in.

mod buffer;
mod outline;
mod paging;
mod records;
mod tree;

use crate::Result;
use crate::importer::Out;

pub use outline::keys;
pub use paging::Paging;
pub use records::{FENCE, Piece, Records};
pub use tree::{Json, Tree, is_named};

/// A format of JSON records. Each file is read by a new value.
pub trait JsonFormat {
    fn name(&self) -> &'static str;

    fn description(&self) -> &'static str;

    /// See [`Importer::is_vendors`].
    fn is_vendors(&self) -> bool {
        false
    }

    fn claims(&self, record: Json) -> bool;

    /// An error costs only this record.
    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()>;

    /// The records that follow are this conversation's messages.
    fn open(&mut self, _conversation: Json, _out: &mut Out) -> Result<()> {
        Ok(())
    }

    /// The records that follow are in a list inside an object.
    fn start_page(&mut self, _paging: Paging) {}

    fn end_list(&mut self, _out: &mut Out) -> Result<()> {
        Ok(())
    }

    fn end_file(&mut self, out: &mut Out) -> Result<()> {
        self.end_list(out)
    }
}
