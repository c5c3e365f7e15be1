//! A row of weights for each token, left in the file: a pass needs only a few of them.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use candle_core::Device;
use candle_core::quantized::gguf_file::TensorInfo;
use candle_core::quantized::{GgmlDType, QTensor, ggml_file};

use crate::lock::lock;
use crate::{Error, Result};

pub(super) struct Table {
    /// Read, not mapped, since a user's own model may change under us.
    file: Mutex<File>,
    path: PathBuf,
    start: u64,
    kind: GgmlDType,
    pub tokens: usize,
    width: usize,
}

impl Table {
    /// `data_start` is where the file's tensors begin.
    pub fn open(path: &Path, info: &TensorInfo, data_start: u64) -> Result<Self> {
        let ((tokens, width), kind) = (info.shape.dims2()?, info.ggml_dtype);
        if !width.is_multiple_of(kind.block_size()) {
            return Err(Error::Inference(format!("its embeddings of {width} are not whole blocks of {kind:?}")));
        }
        let file = Mutex::new(File::open(path).map_err(Error::file(path))?);
        let table =
            Self { file, path: path.to_owned(), start: data_start.saturating_add(info.offset), kind, tokens, width };
        // A file that is cut short fails now, and not in the middle of a reply.
        table.rows(&[tokens.saturating_sub(1) as u32]).map(|_| table)
    }

    /// End to end.
    pub fn rows(&self, tokens: &[u32]) -> Result<Vec<f32>> {
        let mut bytes = vec![0; tokens.len() * self.row_bytes()];
        for (&token, row) in tokens.iter().zip(bytes.chunks_exact_mut(self.row_bytes())) {
            if token as usize >= self.tokens {
                return Err(Error::Inference(format!("it has {} tokens, and so none numbered {token}", self.tokens)));
            }
            self.read(token, row)?;
        }
        Ok(self.tensor(&bytes)?.dequantize(&Device::Cpu)?.flatten_all()?.to_vec1()?)
    }

    pub fn whole(&self) -> Result<QTensor> {
        let mut bytes = vec![0; self.tokens * self.row_bytes()];
        self.read(0, &mut bytes)?;
        self.tensor(&bytes)
    }

    fn read(&self, first: u32, rows: &mut [u8]) -> Result<()> {
        let (mut file, start) =
            (lock(&self.file), self.start.saturating_add(u64::from(first) * self.row_bytes() as u64));
        let read = file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(rows));
        read.map_err(|cause| Error::Inference(format!("{} cannot be read ({cause})", self.path.display())))
    }

    fn tensor(&self, rows: &[u8]) -> Result<QTensor> {
        Ok(ggml_file::qtensor_from_ggml(
            self.kind,
            rows,
            vec![rows.len() / self.row_bytes(), self.width],
            &Device::Cpu,
        )?)
    }

    fn row_bytes(&self) -> usize {
        self.width / self.kind.block_size() * self.kind.type_size()
    }
}
