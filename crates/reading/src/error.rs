//! Gives a model's failure the code by which programs know it. Neither `core` nor `models` may name the other.

use rosemary_core::{Error, ErrorCode};
use rosemary_models::Error as Model;

pub fn model_error(error: rosemary_models::Error) -> Error {
    let code = match error {
        Model::File { path, source } => return Error::file(&path)(source),
        Model::Missing { .. } => ErrorCode::ModelMissing,
        Model::Damaged { .. } => ErrorCode::ModelDamaged,
        Model::Download { .. } | Model::Busy => ErrorCode::DownloadFailed,
        Model::Folder(_) | Model::TooLong { .. } | Model::Unusable { .. } => ErrorCode::InvalidInput,
        Model::Inference(_) => ErrorCode::ModelFailed,
        Model::Cancelled => ErrorCode::Cancelled,
    };
    Error::new(code, error.to_string())
}
