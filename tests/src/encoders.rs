//! Our encoders give what candle's own give in 32-bit floats, on the installed models.

use std::fs;

use candle_core::{DType, Device, IndexOp, Module, Tensor};
use candle_nn::{VarBuilder, linear};
use candle_transformers::models::bert::BertModel;
use candle_transformers::models::debertav2::DebertaV2SeqClassificationModel;
use rosemary_models::{CATALOG, Cancel, Embedder, Embedding, LocalModels, Models, Store};
use serde::de::DeserializeOwned;
use tokenizers::{EncodeInput, Tokenizer};

use crate::harness::{alone, installed_models};

const TEXTS: [&str; 3] =
    ["Hi", "My sister keeps two goats near Tartu.", "The ferry leaves at dawn, unless it storms. "];

#[test]
fn embeddings_agree_with_candle_whatever_shares_their_batch() {
    let (_alone, models) = (alone(), models());
    let long = TEXTS[2].repeat(15);
    let texts = [TEXTS[0], &long, TEXTS[1]];
    for (embedder, prefix) in [(Embedder::English, "passage: "), (Embedder::Multilingual, "")] {
        let published = Published::of(embedder.name());
        let model = BertModel::load(published.variables.clone(), &published.config()).unwrap();
        let ours = models.embed(embedder, Embedding::Passage, &texts, &Cancel::default()).unwrap();
        for (text, ours) in texts.into_iter().zip(ours) {
            let (ids, segments) = published.encode(format!("{prefix}{}", text.trim()));
            let sum = floats(model.forward(&ids, &segments, None).unwrap().sum(1).unwrap());
            let cosine = dot(&sum, &ours) / dot(&sum, &sum).sqrt();
            assert!(cosine > 0.999, "{embedder:?}, {text}: {cosine}");
            assert_eq!(models.embed(embedder, Embedding::Passage, &[text], &Cancel::default()).unwrap(), [ours]);
        }
    }
}

#[test]
fn the_rerankers_scores_agree_with_candle() {
    let (_alone, published, query) = (alone(), Published::of("ms-marco-MiniLM-L6-v2"), "Who keeps goats?");
    let model = BertModel::load(published.variables.pp("bert"), &published.config()).unwrap();
    let pooler = linear(384, 384, published.variables.pp("bert.pooler.dense")).unwrap();
    let classifier = linear(384, 1, published.variables.pp("classifier")).unwrap();
    for (text, ours) in TEXTS.into_iter().zip(models().rerank(query, &TEXTS, &Cancel::default()).unwrap()) {
        let (ids, segments) = published.encode((query, text));
        let first = model.forward(&ids, &segments, None).unwrap().i((.., 0)).unwrap();
        let theirs = floats(classifier.forward(&pooler.forward(&first).unwrap().tanh().unwrap()).unwrap())[0];
        assert!((ours - theirs).abs() < 0.15, "{text}: {ours} for {theirs}");
    }
}

/// The long premise has distances that share a bucket. Unsure cases show a difference best, so logarithms are compared.
#[test]
fn the_verifiers_chances_agree_with_candle() {
    let (_alone, published) = (alone(), Published::of("nli-deberta-v3-small"));
    let variables = published.variables.pp("deberta");
    let model = DebertaV2SeqClassificationModel::load(variables, &published.config(), None).unwrap();
    let long = format!("{} {}", TEXTS[1], TEXTS[2].repeat(20));
    let pairs = [(TEXTS[1], "I have a sister."), (&long, "My sister has animals."), (TEXTS[2], "The ferry is late.")];
    for (pair, ours) in pairs.into_iter().zip(models().entail(&pairs, &Cancel::default()).unwrap()) {
        let logits = model.forward(&published.encode(pair).0, None, None).unwrap();
        let theirs = floats(candle_nn::ops::softmax_last_dim(&logits).unwrap());
        for (ours, theirs) in [(ours.contradicts, theirs[0]), (ours.follows, theirs[1])] {
            assert!((ours / theirs).ln().abs() < 0.3, "{pair:?}: {ours} for {theirs}");
        }
    }
}

struct Published {
    variables: VarBuilder<'static>,
    config: String,
    tokenizer: Tokenizer,
}

impl Published {
    fn of(name: &str) -> Self {
        let entry = CATALOG.into_iter().find(|entry| entry.name == name).unwrap();
        let folder = Store::new(installed_models()).open(entry).unwrap();
        let bytes = fs::read(folder.join("model.safetensors")).unwrap();
        let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json")).unwrap();
        tokenizer.with_padding(None).with_truncation(None).unwrap();
        Self {
            variables: VarBuilder::from_buffered_safetensors(bytes, DType::F32, &Device::Cpu).unwrap(),
            config: fs::read_to_string(folder.join("config.json")).unwrap(),
            tokenizer,
        }
    }

    fn config<T: DeserializeOwned>(&self) -> T {
        serde_json::from_str(&self.config).unwrap()
    }

    /// The ids and the segments of one row.
    fn encode<'a>(&self, input: impl Into<EncodeInput<'a>>) -> (Tensor, Tensor) {
        let encoding = self.tokenizer.encode(input, true).unwrap();
        let row = |ids: &[u32]| Tensor::from_slice(ids, (1, ids.len()), &Device::Cpu).unwrap();
        (row(encoding.get_ids()), row(encoding.get_type_ids()))
    }
}

fn models() -> LocalModels {
    LocalModels::new(Store::new(installed_models()))
}

fn floats(tensor: Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
