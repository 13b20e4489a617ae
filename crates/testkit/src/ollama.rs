//! A real Ollama server on loopback, with a GGUF file as its one model.

use std::{
    io,
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use tempfile::TempDir;

/// ChatML with tools. Ollama offers none to a model whose template does not mention them.
const TEMPLATE: &str = include_str!("ollama.tmpl");

pub struct Ollama {
    pub url: String,
    server: Child,
    home: TempDir,
}

impl Ollama {
    pub const MODEL: &str = "small";

    pub fn serve(gguf: &Path) -> io::Result<Self> {
        let (home, address) = (TempDir::new()?, TcpListener::bind("127.0.0.1:0")?.local_addr()?);
        let url = format!("http://{address}");
        let mut ollama = Self { server: command(home.path(), &url).arg("serve").spawn()?, url, home };
        while TcpStream::connect(address).is_err() {
            if ollama.server.try_wait()?.is_some() {
                return Err(io::Error::other("ollama serve ended at once"));
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        let recipe = format!(
            "FROM {}\nTEMPLATE \"\"\"{TEMPLATE}\"\"\"\nPARAMETER stop <|im_end|>\nPARAMETER num_predict 200\nPARAMETER num_ctx 8192\nPARAMETER num_thread {}\n",
            gguf.display(),
            std::thread::available_parallelism()?.get().min(4)
        );
        std::fs::write(ollama.home.path().join("Modelfile"), recipe)?;
        ollama.run("create").map(|()| ollama)
    }

    /// Takes the model out of memory.
    pub fn unload(&self) -> io::Result<()> {
        self.run("stop")
    }

    fn run(&self, verb: &str) -> io::Result<()> {
        let status = command(self.home.path(), &self.url).args([verb, Self::MODEL]).status()?;
        status.success().then_some(()).ok_or_else(|| io::Error::other(format!("ollama {verb} failed")))
    }
}

fn command(home: &Path, url: &str) -> Command {
    let mut command = Command::new("ollama");
    command
        .current_dir(home)
        .env("HOME", home)
        .env("OLLAMA_HOST", url)
        .env("OLLAMA_NO_CLOUD", "1")
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

impl Drop for Ollama {
    fn drop(&mut self) {
        // Its runner would outlive a killed server.
        self.unload().ok();
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}
