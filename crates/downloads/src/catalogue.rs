//! The models that Atlan can fetch, and the folder that keeps them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub const DEFAULT: &str = "qwen3-1.7b";
pub const FALLBACK: &str = "smollm2-1.7b";

#[derive(Debug, Clone, Copy)]
pub struct Listing {
    pub id: &'static str,
    pub description: &'static str,
    pub repository: &'static str,
    pub revision: &'static str,
    /// One GGUF file, or the files of a checkpoint that Atlan converts.
    pub files: &'static [File],
}

#[derive(Debug, Clone, Copy)]
pub struct File {
    pub name: &'static str,
    /// Approximate where there is no hash.
    pub bytes: u64,
    /// With none, the hub's own hash is checked.
    pub sha256: Option<&'static str>,
}

const fn pinned(name: &'static str, bytes: u64, sha256: &'static str) -> File {
    File { name, bytes, sha256: Some(sha256) }
}

const SMOLLM_TOKENIZER: File =
    pinned("tokenizer.json", 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c");
const SMOLLM_TEMPLATE: File =
    pinned("tokenizer_config.json", 3_764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df");

/// The models of the first release. Its length is part of its type, so later ones are only in [`OFFERED`].
pub const LISTINGS: [Listing; 5] = [OFFERED[0], OFFERED[1], OFFERED[2], OFFERED[4], OFFERED[5]];

/// Where no model is chosen, the first of these that is installed is used.
pub const OFFERED: &[Listing] = &[
    Listing {
        id: DEFAULT,
        description: "Qwen3 1.7B: English and Chinese",
        repository: "bartowski/Qwen_Qwen3-1.7B-GGUF",
        revision: "dcb19155b962dbb6389f4691a982043a8e651022",
        files: &[pinned(
            "Qwen_Qwen3-1.7B-Q4_K_M.gguf",
            1_282_439_584,
            "72c5c3cb38fa32d5256e2fe30d03e7a64c6c79e668ad84057e3bd66e250b24fb",
        )],
    },
    Listing {
        id: "qwen3-0.6b",
        description: "Qwen3 0.6B: for small phones",
        repository: "bartowski/Qwen_Qwen3-0.6B-GGUF",
        revision: "60b85c0e3d8fe0f6474f406922a26d12aca4550d",
        files: &[pinned(
            "Qwen_Qwen3-0.6B-Q4_K_M.gguf",
            484_220_320,
            "9acfc1e001311f34b4252001b626f2e466d592a42065f66571bff3790d4e1b14",
        )],
    },
    Listing {
        id: "qwen3-4b",
        description: "Qwen3 4B: for large phones and tablets",
        repository: "unsloth/Qwen3-4B-Instruct-2507-GGUF",
        revision: "a06e946bb6b655725eafa393f4a9745d460374c9",
        files: &[pinned(
            "Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
            2_497_281_120,
            "3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597",
        )],
    },
    Listing {
        id: "smollm3-3b",
        description: "SmolLM3 3B: English and Chinese; 1.9 GB once converted",
        repository: "HuggingFaceTB/SmolLM3-3B",
        revision: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        files: &[
            pinned("config.json", 1_915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"),
            pinned("tokenizer.json", 17_208_819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"),
            pinned("chat_template.jinja", 5_572, "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"),
            pinned(
                "model-00001-of-00002.safetensors",
                4_966_315_264,
                "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
            ),
            pinned(
                "model-00002-of-00002.safetensors",
                1_183_919_744,
                "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
            ),
        ],
    },
    Listing {
        id: FALLBACK,
        description: "SmolLM2 1.7B: mainly English; 1.06 GB once converted",
        repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        revision: "31b70e2e869a7173562077fd711b654946d38674",
        files: &[
            pinned("config.json", 908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
            SMOLLM_TOKENIZER,
            SMOLLM_TEMPLATE,
            pinned(
                "model.safetensors",
                3_422_777_952,
                "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
            ),
        ],
    },
    Listing {
        id: "smollm2-360m",
        description: "SmolLM2 360M: for trying an engine; too weak for daily use",
        repository: "HuggingFaceTB/SmolLM2-360M-Instruct",
        revision: "a10cc1512eabd3dde888204e902eca88bddb4951",
        files: &[
            pinned("config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
            SMOLLM_TOKENIZER,
            SMOLLM_TEMPLATE,
            pinned(
                "model.safetensors",
                723_674_912,
                "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
            ),
        ],
    },
];

/// Small enough for an emulated processor, and too weak to be offered.
const SMALLEST: Listing = Listing {
    id: "smollm2-135m",
    description: "SmolLM2 135M: for tests",
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    files: &[
        pinned("config.json", 861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
        SMOLLM_TOKENIZER,
        SMOLLM_TEMPLATE,
        pinned("model.safetensors", 269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
    ],
};

const WHISPER_TOKENIZER: File =
    pinned("tokenizer.json", 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566");
const WHISPER_FILTERS: File =
    pinned("preprocessor_config.json", 184_990, "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666");

/// For speech to text. Their files are kept as they come, in a folder.
pub const VOICES: [Listing; 3] = [
    Listing {
        id: "whisper-tiny",
        description: "Whisper tiny: speech to text, the fastest",
        repository: "openai/whisper-tiny",
        revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        files: &[
            pinned("config.json", 1_983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
            WHISPER_TOKENIZER,
            WHISPER_FILTERS,
            pinned(
                "model.safetensors",
                151_061_672,
                "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
            ),
        ],
    },
    Listing {
        id: "whisper-base",
        description: "Whisper base: speech to text, for most phones",
        repository: "openai/whisper-base",
        revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
        files: &[
            pinned("config.json", 1_983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
            WHISPER_TOKENIZER,
            WHISPER_FILTERS,
            pinned(
                "model.safetensors",
                290_403_936,
                "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
            ),
        ],
    },
    Listing {
        id: "whisper-small",
        description: "Whisper small: speech to text, the best in Chinese",
        repository: "openai/whisper-small",
        revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
        files: &[
            pinned("config.json", 1_967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
            WHISPER_TOKENIZER,
            WHISPER_FILTERS,
            pinned(
                "model.safetensors",
                966_995_080,
                "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
            ),
        ],
    },
];

impl Listing {
    pub fn find(id: &str) -> Option<&'static Self> {
        OFFERED.iter().chain(&VOICES).chain([&SMALLEST]).find(|listing| listing.id.eq_ignore_ascii_case(id.trim()))
    }

    pub fn is_voice(&self) -> bool {
        VOICES.iter().any(|voice| voice.id == self.id)
    }

    pub fn download_bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

/// The folder of models, which all data folders share.
#[derive(Debug, Clone)]
pub struct ModelFolder(pub PathBuf);

impl ModelFolder {
    /// `ATLAN_MODELS_DIR`, or else a folder in the system's cache.
    #[allow(clippy::disallowed_methods, reason = "a phone names its own folder")]
    pub fn of_user() -> Self {
        let in_cache = || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("atlan").join("models");
        Self(std::env::var_os("ATLAN_MODELS_DIR").filter(|dir| !dir.is_empty()).map_or_else(in_cache, Into::into))
    }

    pub fn file(&self, listing: &Listing) -> PathBuf {
        if listing.is_voice() { self.0.join(listing.id) } else { self.named(listing.id) }
    }

    pub fn named(&self, id: &str) -> PathBuf {
        self.0.join(format!("{id}.gguf"))
    }

    /// The ids of the GGUF files that the user brought.
    pub fn imported(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|file| file.file_name().into_string().ok());
        let mut ids: Vec<String> = names.filter_map(|name| name.strip_suffix(".gguf").map(Into::into)).collect();
        ids.retain(|id| Listing::find(id).is_none());
        ids.sort();
        ids
    }

    pub fn downloads(&self, listing: &Listing) -> PathBuf {
        self.0.join(format!("{}.partial", listing.id))
    }

    pub fn prefixes(&self) -> PathBuf {
        self.0.join("prefixes")
    }

    pub fn has(&self, listing: &Listing) -> bool {
        self.file(listing).exists()
    }

    /// The file for an id or a path. With neither, the first installed model of the catalogue.
    pub fn locate(&self, choice: &str) -> PathBuf {
        let imported =
            |wanted: &dyn Fn(&String) -> bool| self.imported().into_iter().find(wanted).map(|id| self.named(&id));
        let found = match choice {
            "" => OFFERED
                .iter()
                .find(|listing| self.has(listing))
                .map(|listing| self.file(listing))
                .or_else(|| imported(&|_| true)),
            _ => Listing::find(choice).map(|listing| self.file(listing)).or_else(|| imported(&|id| id == choice)),
        };
        found.unwrap_or_else(|| if choice.is_empty() { self.named(DEFAULT) } else { Path::new(choice).to_owned() })
    }

    /// Returns whether there was anything to remove.
    pub fn remove(&self, listing: &Listing) -> io::Result<bool> {
        let (file, downloads) = (self.file(listing), self.downloads(listing));
        let remove = |path: PathBuf| if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        let removed = [file, downloads].map(|path| path.exists().then(|| remove(path)));
        let found = removed.iter().any(Option::is_some);
        removed.into_iter().flatten().collect::<io::Result<()>>().map(|()| found)
    }
}
