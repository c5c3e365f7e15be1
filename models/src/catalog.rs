//! The models that Rosemary uses, pinned to a revision and to the checksum of each file.

#[derive(Debug)]
pub struct Entry {
    pub owner: &'static str,
    pub name: &'static str,
    pub revision: &'static str,
    pub purpose: &'static str,
    pub licence: &'static str,
    pub files: &'static [RemoteFile],
    pub preparation: Preparation,
    /// What the model takes once installed, to the nearest megabyte.
    pub disk_bytes: u64,
}

#[derive(Debug)]
pub struct RemoteFile {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

/// What becomes of the downloaded weights.
#[derive(Clone, Copy, Debug)]
pub enum Preparation {
    AsPublished,
    /// A GGUF with 4-bit weights.
    Quantize,
}

impl Entry {
    pub fn download_bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const CHAT_TEMPLATE: &str = "chat_template.jinja";
pub(crate) const SAFETENSORS: &str = "model.safetensors";
pub(crate) const GGUF: &str = "model.gguf";

const fn file(name: &'static str, bytes: u64, sha256: &'static str) -> RemoteFile {
    RemoteFile { name, bytes, sha256 }
}

const BERT_TOKENIZER: RemoteFile =
    file(TOKENIZER, 711_396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66");

/// Smallest first, so that a fault in the network or the disk shows early.
pub static CATALOG: [&Entry; 5] = [&RERANKER, &EMBEDDER, &MULTILINGUAL, &VERIFIER, &CHAT];

/// Optional, and so not in [`CATALOG`]: it is fetched only for a user who asks for it by itself.
pub static PHOTOS: Entry = Entry {
    owner: "HuggingFaceTB",
    name: "SmolVLM-256M-Instruct",
    revision: "d039ab0d4b9311b617e8ffec1d06c8464364aeb3",
    purpose: "Describes photos",
    licence: "Apache-2.0",
    files: &[
        file(CONFIG, 7_353, "b70fb4bfde88df9eeebc9d8ff523733b8bf70d6c9b06c610325960e06ae9db52"),
        file(TOKENIZER, 3_548_256, "5ece781dc8d2b2f3e2f289ca0ae50b17cfc27dd27bfe7971bb8241e0b964331a"),
        file(SAFETENSORS, 513_028_808, "74dea5904032e5ae99a2e0eef5179e6ac0f1dedc3ab0c7c2a5d4d387c843203e"),
    ],
    preparation: Preparation::AsPublished,
    disk_bytes: 517_000_000,
};

/// The folders of models that earlier releases installed. They go once [`CHAT`] has replaced them.
pub(crate) const RETIRED: [&str; 2] = ["SmolLM2-1.7B-Instruct", "SmolLM2-360M-Instruct"];

pub static CHAT: Entry = Entry {
    owner: "HuggingFaceTB",
    name: "SmolLM3-3B",
    revision: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    purpose: "Reads what you write, and chats",
    licence: "Apache-2.0",
    files: &[
        file(CONFIG, 1_915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"),
        file(CHAT_TEMPLATE, 5_572, "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"),
        file(TOKENIZER, 17_208_819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"),
        file(
            "model-00002-of-00002.safetensors",
            1_183_919_744,
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
        ),
        file(
            "model-00001-of-00002.safetensors",
            4_966_315_264,
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
        ),
    ],
    preparation: Preparation::Quantize,
    disk_bytes: 1_887_000_000,
};

pub static VERIFIER: Entry = Entry {
    owner: "cross-encoder",
    name: "nli-deberta-v3-small",
    revision: "fa2804872c3b4bd748f38c0185cc85775361e735",
    purpose: "Tells which facts fall under a rule's topic",
    licence: "Apache-2.0",
    files: &[
        file(CONFIG, 1_052, "885d0dceae8fa5c136da9209121ec9eb11160488e840de3bc1f29353674e5712"),
        file(TOKENIZER, 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
        file(SAFETENSORS, 567_605_820, "ebc79588dd73ccfb6a3f6078519cfbf512c5305384c5ea1845bc71cd32216e86"),
    ],
    preparation: Preparation::AsPublished,
    disk_bytes: 576_000_000,
};

pub static EMBEDDER: Entry = Entry {
    owner: "intfloat",
    name: "e5-small-v2",
    revision: "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    purpose: "Finds memories by their meaning",
    licence: "MIT",
    files: &[
        file(CONFIG, 615, "5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f"),
        BERT_TOKENIZER,
        file(SAFETENSORS, 133_466_304, "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1"),
    ],
    preparation: Preparation::AsPublished,
    disk_bytes: 134_000_000,
};

pub static MULTILINGUAL: Entry = Entry {
    owner: "sentence-transformers",
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    purpose: "Reads languages other than English",
    licence: "Apache-2.0",
    files: &[
        file(CONFIG, 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        file(TOKENIZER, 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
        file(SAFETENSORS, 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    ],
    preparation: Preparation::AsPublished,
    disk_bytes: 480_000_000,
};

pub static RERANKER: Entry = Entry {
    owner: "cross-encoder",
    name: "ms-marco-MiniLM-L6-v2",
    revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    purpose: "Picks what answers a question",
    licence: "Apache-2.0",
    files: &[
        file(CONFIG, 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
        BERT_TOKENIZER,
        file(SAFETENSORS, 90_870_598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
    ],
    preparation: Preparation::AsPublished,
    disk_bytes: 92_000_000,
};
