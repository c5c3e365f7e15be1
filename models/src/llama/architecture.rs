//! The kinds of model that the forward pass runs, under their names in GGUF.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    Gemma3,
    Llama,
    Phi3,
    Qwen2,
    Qwen3,
    SmolLm3,
}

impl Architecture {
    const ALL: [Self; 6] = [Self::Gemma3, Self::Llama, Self::Phi3, Self::Qwen2, Self::Qwen3, Self::SmolLm3];

    /// The error is a cause.
    pub fn named(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|known| known.name() == name).ok_or_else(|| {
            format!("its architecture is {name}, and Rosemary runs {}", Self::ALL.map(Self::name).join(", "))
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gemma3 => "gemma3",
            Self::Llama => "llama",
            Self::Phi3 => "phi3",
            Self::Qwen2 => "qwen2",
            Self::Qwen3 => "qwen3",
            Self::SmolLm3 => "smollm3",
        }
    }

    /// The full key of one of its settings.
    pub fn key(self, setting: &str) -> String {
        format!("{}.{setting}", self.name())
    }
}
