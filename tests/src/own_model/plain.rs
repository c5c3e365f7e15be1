//! A forward pass in plain floats, with no cache, for what candle has no faithful model of. Its Gemma 3 has the
//! wrong activation and window, and none of its GGUF models scales its positions.
//!
//! It takes only the weights from the file. All else is in the [`Design`], which each test spells out.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use candle_core::quantized::gguf_file::Content;
use candle_core::{Device, Tensor};

use super::tiny::{EPSILON, KEY_HEADS, QUERY_HEADS};

type Rows = Vec<Vec<f32>>;

#[derive(Clone)]
pub struct Design {
    pub layers: Vec<Attention>,
    pub embedding_scale: f32,
    pub activation: fn(f32) -> f32,
    pub logit_limit: Option<f32>,
}

#[derive(Clone)]
pub struct Attention {
    /// Of each pair of dimensions that turns.
    pub rates: Vec<f32>,
    pub magnitude: f32,
    pub pairs_neighbours: bool,
    pub window: usize,
    /// Scores are divided by its root.
    pub scaling_width: f32,
}

struct Weights(HashMap<String, Tensor>);

pub fn silu(x: f32) -> f32 {
    x / (1.0 + (-x).exp())
}

pub fn gelu(x: f32) -> f32 {
    0.5 * x * (1.0 + ((2.0 / std::f32::consts::PI).sqrt() * (x + 0.044_715 * x.powi(3))).tanh())
}

impl Design {
    /// At every position.
    pub fn logits(&self, file: &Path, tokens: &[u32]) -> Rows {
        let weights = Weights::read(file);
        let embeddings: Rows = weights.0["token_embd"].to_vec2().unwrap();
        let embed = |&token: &u32| embeddings[token as usize].iter().map(|x| x * self.embedding_scale).collect();
        let mut states: Rows = tokens.iter().map(embed).collect();
        for (depth, attention) in self.layers.iter().enumerate() {
            let name = |part: &str| format!("blk.{depth}.{part}");
            let normed = weights.norm(&name("attn_norm"), &states);
            let [queries, keys, values] = if weights.0.contains_key(&name("attn_qkv")) {
                columns(&weights.times(&name("attn_qkv"), &normed), [QUERY_HEADS, KEY_HEADS, KEY_HEADS])
            } else {
                ["attn_q", "attn_k", "attn_v"].map(|part| weights.times(&name(part), &normed))
            };
            let queries = attention.turned(weights.norm(&name("attn_q_norm"), &queries), QUERY_HEADS);
            let keys = attention.turned(weights.norm(&name("attn_k_norm"), &keys), KEY_HEADS);
            let attended = weights.times(&name("attn_output"), &attention.attend(&queries, &keys, &values));
            states = joined(&states, &weights.norm(&name("post_attention_norm"), &attended), |a, b| a + b);

            let normed = weights.norm(&name("ffn_norm"), &states);
            let [gates, ups] = if weights.0.contains_key(&name("ffn_gate")) {
                ["ffn_gate", "ffn_up"].map(|part| weights.times(&name(part), &normed))
            } else {
                columns(&weights.times(&name("ffn_up"), &normed), [1, 1])
            };
            let fed = weights.times(&name("ffn_down"), &joined(&gates, &ups, |gate, up| (self.activation)(gate) * up));
            states = joined(&states, &weights.norm(&name("post_ffw_norm"), &fed), |a, b| a + b);
        }
        let output = if weights.0.contains_key("output") { "output" } else { "token_embd" };
        let mut logits = weights.times(output, &weights.norm("output_norm", &states));
        if let Some(limit) = self.logit_limit {
            logits.iter_mut().flatten().for_each(|logit| *logit = (*logit / limit).tanh() * limit);
        }
        logits
    }
}

impl Attention {
    fn turned(&self, mut rows: Rows, heads: usize) -> Rows {
        for (position, row) in rows.iter_mut().enumerate() {
            let width = row.len() / heads;
            for head in row.chunks_mut(width) {
                for (pair, rate) in self.rates.iter().enumerate() {
                    let (a, b) =
                        if self.pairs_neighbours { (2 * pair, 2 * pair + 1) } else { (pair, pair + self.rates.len()) };
                    let length = head[a].hypot(head[b]) * self.magnitude;
                    let angle = head[b].atan2(head[a]) + position as f32 * rate;
                    (head[a], head[b]) = (length * angle.cos(), length * angle.sin());
                }
            }
        }
        rows
    }

    fn attend(&self, queries: &Rows, keys: &Rows, values: &Rows) -> Rows {
        let width = queries[0].len() / QUERY_HEADS;
        let mut mixed = vec![vec![0.0; QUERY_HEADS * width]; queries.len()];
        for (position, (queries, mixed)) in queries.iter().zip(&mut mixed).enumerate() {
            let seen: Vec<usize> = (0..=position).filter(|earlier| position - earlier < self.window).collect();
            for (head, (query, mixed)) in queries.chunks(width).zip(mixed.chunks_mut(width)).enumerate() {
                let start = head * KEY_HEADS / QUERY_HEADS * width;
                let product = |at: usize| query.iter().zip(&keys[at][start..]).map(|(a, b)| a * b).sum::<f32>();
                let weights: Vec<f32> =
                    seen.iter().map(|&at| (product(at) / self.scaling_width.sqrt()).exp()).collect();
                let total: f32 = weights.iter().sum();
                for (&at, weight) in seen.iter().zip(weights) {
                    mixed.iter_mut().zip(&values[at][start..]).for_each(|(sum, value)| *sum += weight / total * value);
                }
            }
        }
        mixed
    }
}

impl Weights {
    fn read(path: &Path) -> Self {
        let mut file = File::open(path).unwrap();
        let content = Content::read(&mut file).unwrap();
        let floats = |name: &String| {
            let tensor = content.tensor(&mut file, name, &Device::Cpu).unwrap().dequantize(&Device::Cpu).unwrap();
            (name.trim_end_matches(".weight").to_owned(), tensor)
        };
        Self(content.tensor_infos.keys().map(floats).collect())
    }

    fn times(&self, name: &str, rows: &Rows) -> Rows {
        let rows = Tensor::from_vec(rows.concat(), (rows.len(), ()), &Device::Cpu).unwrap();
        rows.matmul(&self.0[name].t().unwrap()).unwrap().to_vec2().unwrap()
    }

    /// Of each run as long as the norm, if the model has one of that name.
    fn norm(&self, name: &str, rows: &Rows) -> Rows {
        let mut rows = rows.clone();
        let Some(weights) = self.0.get(name).map(|it| it.to_vec1::<f32>().unwrap()) else { return rows };
        for run in rows.iter_mut().flat_map(|row| row.chunks_mut(weights.len())) {
            let size = (run.iter().map(|x| x * x).sum::<f32>() / run.len() as f32 + EPSILON).sqrt();
            run.iter_mut().zip(&weights).for_each(|(x, weight)| *x = *x / size * weight);
        }
        rows
    }
}

fn joined(a: &Rows, b: &Rows, join: impl Fn(f32, f32) -> f32) -> Rows {
    a.iter().zip(b).map(|(a, b)| a.iter().zip(b).map(|(&a, &b)| join(a, b)).collect()).collect()
}

/// Cuts each row into parts of these proportions.
fn columns<const N: usize>(rows: &Rows, shares: [usize; N]) -> [Rows; N] {
    let unit = rows[0].len() / shares.iter().sum::<usize>();
    std::array::from_fn(|part| {
        let start = unit * shares[..part].iter().sum::<usize>();
        rows.iter().map(|row| row[start..][..unit * shares[part]].to_vec()).collect()
    })
}
